"""Slices that are read or written where one tensor of indices, or one mask, says."""

import math

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Expected,
    InWindows,
    LongOperand,
    Operand,
    Scalar,
    Shape,
    Shaped,
    Undefined,
    Unsafe,
    Window,
    bits_of,
)

from .scatter import at_positions

OUT_OF_RANGE = Unsafe("an index is out of range")


def positions_of(x: Operand) -> torch.Tensor:
    """Each element's number, in the shape of x."""
    return torch.arange(x.numel).reshape(x.shape)


def overlaps_itself(x: Operand) -> bool:
    """Several elements share an address, and so a value."""
    if x.strides is None:
        return False
    addresses = sum(np.ix_(*(np.arange(size) * step for size, step in zip(x.shape, x.strides))))
    return np.unique(addresses).size < x.numel


def gather_slices(x: Operand, dim: int, index: Operand) -> Bits:
    bits = torch.atleast_1d(x.bits)
    along = dim % bits.ndim
    shape = (*bits.shape[:along], *index.shape, *bits.shape[along + 1 :])
    return Bits(bits.index_select(dim, index.wide.reshape(-1)).reshape(shape))


def copy(x: Operand, dim: int, index: Operand, source: Operand) -> Expected:
    return at_positions(
        x, torch.atleast_1d(positions_of(x)).index_select(dim, index.wide.reshape(-1)), source
    )


def duplicates_agree(
    rng: np.random.Generator, dim: int, index: Operand, source: Operand
) -> dict[str, torch.Tensor]:
    """The page promises the same bits from each launch, but no order among duplicates. So they are equal."""
    _, first, which = np.unique(index.array.reshape(-1), return_index=True, return_inverse=True)
    if len(first) == index.numel:
        return {}
    return {"source": source.wide.index_select(dim, torch.from_numpy(first[which]))}


def _filled(bits: torch.Tensor, dim: int, places: Shape, value: torch.Tensor) -> torch.Tensor:
    lines = torch.atleast_1d(bits).clone()
    lines.movedim(dim, 0)[torch.tensor(places, dtype=torch.int64)] = value
    return lines


def fill(x: Operand, dim: int, index: Shape, value: Scalar) -> Bits:
    return Bits(_filled(x.bits, dim, index, bits_of(value.value, x.dtype)))


def fill_in_windows(x: LongOperand, dim: int, index: Shape, value: Scalar) -> InWindows:
    def expect(window: Window) -> Expected:
        part, places = window[dim], (place % x.shape[dim] for place in index)
        inside = tuple(place - part.start for place in places if part.start <= place < part.stop)
        return Bits(_filled(x.taken(*window).bits, dim, inside, bits_of(value.value, x.dtype)))

    return expect


def coordinates(rng: np.random.Generator, x: Operand, indices: Operand) -> dict[str, torch.Tensor]:
    """Mostly distinct ones, as into a cache, which reach the last slice. Else the drawn ones, wrapped."""
    if not indices.numel:
        return {}
    sizes = x.shape[: indices.shape[-1]]
    count, slices = indices.numel // len(sizes), math.prod(sizes)
    if overlaps_itself(indices):  # one number may serve several axes
        return {"indices": indices.wide % min(sizes)}
    if count > slices or rng.random() < 0.25:
        return {"indices": indices.wide % torch.tensor(sizes)}
    chosen = rng.choice(slices, count, replace=False)
    chosen = (chosen + slices - 1 - rng.choice(chosen)) % slices
    return {"indices": torch.from_numpy(np.stack(np.unravel_index(chosen, sizes), -1))}


def update(x: Operand, indices: Operand, updates: Operand) -> Expected | Undefined:
    points = indices.wide
    if (points >= torch.tensor(x.shape[: indices.shape[-1]])).any():
        return OUT_OF_RANGE
    return at_positions(x, positions_of(x)[points.unbind(-1)], updates)


def masked_select(x: Operand, mask: Operand) -> Shaped | Undefined:
    if (mask.wide > 1).any():
        return Undefined("mask holds more than 0 and 1")
    chosen = x.bits.masked_select(mask.wide != 0)
    return Shaped(chosen.shape, Bits(chosen))
