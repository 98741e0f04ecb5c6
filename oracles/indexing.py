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

from .scatter import at_positions, into_rows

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


def gather_in_batches(x: Operand, dim: int, index: Operand, batch_axes: int) -> Bits:
    """x and index share their first axes, and each such batch is gathered from by its own indices."""
    batch, outer, inner = x.shape[:batch_axes], x.shape[batch_axes:dim], x.shape[dim + 1 :]
    own = index.shape[batch_axes:]
    batches, before, after, count = map(math.prod, (batch, outer, inner, own))
    places = index.wide.reshape(batches, 1, count, 1).expand(-1, before, -1, after)
    taken = x.bits.reshape(batches, before, x.shape[dim], after).gather(2, places)
    return Bits(taken.reshape(*batch, *outer, *own, *inner))


def take(x: Operand, index: Operand) -> Bits:
    return Bits(x.bits.reshape(-1)[index.wide])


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


def fill_skipping(x: Operand, dim: int, index: Operand, value: Scalar) -> Bits:
    """An index outside the axis fills nothing."""
    size, places = x.shape[dim] if x.rank else 1, index.wide.reshape(-1)
    return fill(x, dim, tuple(places[(-size <= places) & (places < size)].unique().tolist()), value)


def places_to_fill(rng: np.random.Generator, index: Operand, size: int) -> dict[str, torch.Tensor]:
    """They leave some of the axis as it is. One call in four has indices outside it too."""
    count = index.numel
    if not (size and count):
        return {}
    pool = np.r_[rng.choice([0, size - 1]), rng.integers(0, size, max(size - 2, 0))]
    places = rng.permutation(np.resize(pool, count)) - size * (rng.random(count) < 0.25)
    if rng.random() < 0.25:
        wide = [2**32, 2**32 + size - 1] if index.dtype == "INT64" else []
        outside = rng.choice([size, size + 1, 2 * size, -size - 1, -2 * size, 2**31 - 1, *wide], count)
        places = np.where(rng.random(count) < 0.3, outside, places)
    return {"index": torch.from_numpy(places)}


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


def signed_coordinates(
    rng: np.random.Generator, x: Operand, indices: Operand, negative: bool
) -> dict[str, torch.Tensor]:
    """With `negative`, a third of them count from the end."""
    fitted = coordinates(rng, x, indices)
    if not (fitted and negative) or overlaps_itself(indices):
        return fitted
    backwards = torch.from_numpy(rng.random(indices.shape) < 1 / 3)
    sizes = torch.tensor(x.shape[: indices.shape[-1]])
    return {"indices": fitted["indices"].reshape(indices.shape) - sizes * backwards}


def _is_outside(x: Operand, indices: Operand) -> bool:
    points, sizes = indices.wide, torch.tensor(x.shape[: indices.shape[-1]])
    return bool(((points >= sizes) | (points < -sizes)).any())


def gather_points(x: Operand, indices: Operand) -> Bits | Undefined:
    return OUT_OF_RANGE if _is_outside(x, indices) else Bits(x.bits[indices.wide.unbind(-1)])


def update(x: Operand, indices: Operand, updates: Operand, accumulate: bool = False) -> Expected | Undefined:
    if _is_outside(x, indices):
        return OUT_OF_RANGE
    return at_positions(x, positions_of(x)[indices.wide.unbind(-1)], updates, accumulate)


def rows_or_coordinates(
    rng: np.random.Generator, x: Operand, indices: Operand, by_rows: bool
) -> dict[str, torch.Tensor]:
    return {} if by_rows else coordinates(rng, x, indices)


def add_slices(x: Operand, indices: Operand, updates: Operand, by_rows: bool) -> Expected | Undefined:
    return into_rows(x, indices, updates, "sum") if by_rows else update(x, indices, updates, accumulate=True)


def mask_within(
    rng: np.random.Generator, x: Operand, mask: Operand, source: Operand
) -> dict[str, torch.Tensor]:
    """A mask that selects too many is thinned, until it takes source to its end or nearly so."""
    if not x.numel:
        return {}
    flags, most = mask.wide.reshape(-1), source.numel // (x.numel // mask.numel)
    chosen = flags.nonzero()[:, 0]
    if len(chosen) <= most:
        return {}
    flags[chosen[rng.choice(len(chosen), len(chosen) - most, replace=False)]] = 0
    return {"mask": flags}


def masked_scatter(x: Operand, mask: Operand, source: Operand) -> Bits | Undefined:
    if (mask.wide > 1).any():
        return Undefined("mask holds more than 0 and 1")
    chosen, result = (mask.wide != 0).expand(x.shape).reshape(-1), x.bits.reshape(-1).clone()
    if (count := int(chosen.sum())) > source.numel:
        return Unsafe("mask selects more elements than source has")
    result[chosen] = source.bits.reshape(-1)[:count]
    return Bits(result.reshape(x.shape))


def masked_select(x: Operand, mask: Operand) -> Shaped | Undefined:
    if (mask.wide > 1).any():
        return Undefined("mask holds more than 0 and 1")
    chosen = x.bits.masked_select(mask.wide != 0)
    return Shaped(chosen.shape, Bits(chosen))
