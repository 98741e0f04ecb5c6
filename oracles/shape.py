"""Joining, splitting, reordering and copying."""

import math
from collections.abc import Sequence
from typing import Any

import torch

from aclnn_cts.compare import Bits, Chooser, Exact, Expected, OneOf, Operand, Question, Shape, ceil_div

from .moving import moved

# The dtypes that a list may mix with its own.
_PARTNERS = ("BOOL", "UINT8", "INT8", "INT32", "INT64", "FLOAT16", "BF16", "FLOAT", "DOUBLE")


def cat(tensors: tuple[Operand, ...], dim: int, via: str, dtype: str) -> Expected:
    return moved(lambda parts: torch.cat(parts, dim), tensors, via, dtype)


def stack(tensors: tuple[Operand, ...], dim: int, via: str, dtype: str) -> Expected:
    return moved(lambda parts: torch.stack(parts, dim), tensors, via, dtype)


def split(x: Operand, sizes: tuple[int, ...], dim: int) -> list[Bits]:
    return [Bits(part) for part in x.bits.split_with_sizes(sizes, dim)]


def chunk_cat(tensors: tuple[Operand, ...], chunks: int, dtype: str) -> Expected:
    """Zeros fill each tensor up to a whole number of chunks, and a row takes one chunk of each."""

    def in_chunks(part: torch.Tensor) -> torch.Tensor:
        filler = part.new_zeros(-len(part) % chunks, *part.shape[1:])
        return torch.cat([part, filler]).reshape(chunks, ceil_div(len(part), chunks) * part[0].numel())

    return moved(lambda parts: torch.cat(list(map(in_chunks, parts)), 1), tensors, tensors[0].dtype, dtype)


def reshape(x: Operand, shape: Shape) -> Bits:
    return Bits(x.bits.reshape(shape))


def expand(x: Operand, shape: Shape) -> Bits:
    return Bits(x.bits.expand(shape))


def reshape_and_permute(x: Operand, dims: Shape, shape: Shape, permute_first: bool) -> Bits:
    return Bits(x.bits.permute(dims).reshape(shape) if permute_first else x.bits.reshape(shape).permute(dims))


def shuffle_channels(x: Operand, groups: int) -> OneOf:
    """The channels are the second axis, as in PyTorch, or the third from the end, as the page writes it."""

    def along(axis: int) -> Bits:
        places = torch.arange(x.shape[axis])
        return Bits(x.bits.index_select(axis, places % groups * (len(places) // groups) + places // groups))

    return OneOf(map(along, (1, -3)), Question("the channels are", ["axis 1", "axis -3"]))


def onto_diagonal(x: Operand, diagonal: int) -> Bits:
    places, side = torch.arange(x.numel), x.numel + abs(diagonal)
    square = x.bits.new_zeros(side, side)
    square[places + max(-diagonal, 0), places + max(diagonal, 0)] = x.bits.reshape(-1)
    return Bits(square)


def diag(x: Operand, diagonal: int) -> Bits:
    return onto_diagonal(x, diagonal) if x.rank == 1 else Bits(x.bits.diagonal(_near(diagonal, x)))


def flip(x: Operand, dims: tuple[int, ...]) -> Bits:
    return Bits(x.bits.flip(dims))


def roll(x: Operand, shifts: tuple[int, ...], dims: tuple[int, ...]) -> Bits:
    return Bits(x.bits.roll(shifts, dims))


def repeat(x: Operand, repeats: tuple[int, ...]) -> Bits:
    return Bits(x.bits.repeat(repeats))


def repeat_each(x: Operand, repeats: int, dim: int) -> Bits:
    return Bits(x.bits.index_select(dim, torch.arange(x.shape[dim] * repeats) // max(repeats, 1)))


def permute(x: Operand, dims: tuple[int, ...]) -> Bits:
    return Bits(x.bits.permute(dims))


def every(x: Operand, dim: int, first: int, step: int, count: int) -> Bits:
    return Bits(x.bits.index_select(dim, first + step * torch.arange(count)))


def _near(diagonal: int, x: Operand) -> int:
    """PyTorch adds to the diagonal in int64, which a far one would overflow."""
    return max(-x.shape[-2], min(diagonal, x.shape[-1]))


def tril(x: Operand, diagonal: int) -> Bits:
    return Bits(x.bits.tril(_near(diagonal, x)))


def triu(x: Operand, diagonal: int) -> Bits:
    return Bits(x.bits.triu(_near(diagonal, x)))


def copy(target: Operand, source: Operand) -> Expected:
    if target.dtype == "BOOL" and source.dtype != "BOOL":
        values = source.wide.expand(target.shape)
        # An imaginary part may be dropped first.
        return Exact(values != 0, free=(values.real == 0) & (values != 0), arithmetic=True)
    return moved(lambda parts: parts[0].expand(target.shape), [source], source.dtype, target.dtype)


def _member_count(choose: Chooser, elements: int, most: int = 513) -> int:
    """Kernels take a list in batches, so its length crosses 32, 64 and 512."""
    if choose.chance(0.5):
        return choose.naming("members").size(most=most)
    if elements > 200:
        return int(choose.pick([1, 2, 2, 3])) if elements <= 20000 else 2
    return min(int(choose.pick([1, 2, 2, 2, 3, 3, 4, 17, 32, 33, 65, 513 if elements <= 8 else 2])), most)


def _members(choose: Chooser, shapes: Sequence[Shape], dtype: str) -> dict[str, Any]:
    dtypes = [dtype] * len(shapes)
    if choose.chance(0.2):
        partner = choose.pick(_PARTNERS)
        dtypes[1:] = [choose.pick([partner, partner, dtype]) for _ in shapes[1:]]
    return {"tensors": shapes, "tensors.dtype": dtypes}


def sample_stack(choose: Chooser, shape: Shape, dtype: str) -> dict[str, Any]:
    return _members(choose, [shape] * _member_count(choose, math.prod(shape)), dtype)


def sample_cat(choose: Chooser, shape: Shape, dim: int, dtype: str, most: int = 513) -> dict[str, Any]:
    """One member has the shape, and the others may differ from it along `dim`."""
    shapes = [shape]
    for _ in range(_member_count(choose, math.prod(shape), most) - 1):
        other = list(shape)
        other[dim] = choose.pick([0, 1, 1, 2, 3, 8, shape[dim], shape[dim]])
        shapes.append(tuple(other))
    return _members(choose, choose.shuffled(shapes), dtype)


def sample_chunked(choose: Chooser, shape: Shape) -> dict[str, Any]:
    """The gradients of a model's layers: one tensor has the shape, and the others may have any."""
    others = [
        choose.pick([shape, shape[:1], (choose.between(1, 9), *shape[1:]), (choose.between(1, 40), 3)])
        for _ in range(_member_count(choose, math.prod(shape)) - 1)
    ]
    return {"tensors": choose.shuffled([shape, *others])}


def sample_confusion(choose: Chooser, rank: int) -> dict[str, Any]:
    """Both shapes of the reshape merge neighbours among the same factors."""

    def merged(factors: Shape, count: int) -> Shape:
        cuts = sorted(choose.shuffled(range(1, len(factors)))[: count - 1])
        return tuple(math.prod(factors[start:end]) for start, end in zip([0, *cuts], [*cuts, None]))

    factors = choose.naming("x").shape(min(rank + choose.pick([0, 1, 1, 2]), 8))
    before, after = merged(factors, rank), merged(factors, choose.between(1, len(factors)))
    first = choose.chance(0.5)
    perm = choose.shuffled(range(len(before if first else after)))
    x = [before[perm.index(axis)] for axis in range(len(before))] if first else before
    return {"x": x, "perm": perm, "shape": after, "transpose_first": first}
