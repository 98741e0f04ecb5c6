"""Joining, splitting, reordering and copying."""

import math
from collections.abc import Sequence
from typing import Any

import torch

from aclnn_cts.compare import Bits, Chooser, Exact, Expected, Operand, Shape

from .moving import moved

# The dtypes that a list may mix with its own.
_PARTNERS = ("BOOL", "UINT8", "INT8", "INT32", "INT64", "FLOAT16", "BF16", "FLOAT", "DOUBLE")


def cat(tensors: tuple[Operand, ...], dim: int, via: str, dtype: str) -> Expected:
    return moved(lambda parts: torch.cat(parts, dim), tensors, via, dtype)


def stack(tensors: tuple[Operand, ...], dim: int, via: str, dtype: str) -> Expected:
    return moved(lambda parts: torch.stack(parts, dim), tensors, via, dtype)


def split(x: Operand, sizes: tuple[int, ...], dim: int) -> list[Bits]:
    return [Bits(part) for part in x.bits.split_with_sizes(sizes, dim)]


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
