"""QuantScatter: quantised rows are written into a cache, at a place for each of its batches."""

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Partly, Undefined, Unsafe

from . import quant_data
from .cube import exactly
from .quant import static
from .quant_codes import codes, over, plus
from .quant_data import Inputs
from .quantised_data import within


def updated(
    cache: Operand,
    indices: Operand,
    updates: Operand,
    scales: Operand,
    zero_points: Operand | None,
    axis: int,
    mode: str | None = None,
) -> Expected | Undefined:
    """An index is the first place along `axis`, or a batch and that place. Without a mode, ties are open."""
    length, listed = updates.shape[axis], indices.wide
    batches, starts = listed.unbind(1) if indices.rank == 2 else (torch.arange(len(listed)), listed)
    if (
        (batches < 0) | (batches >= cache.shape[0]) | (starts < 0) | (starts > cache.shape[axis] - length)
    ).any():
        return Unsafe("an index is outside the cache")
    every = torch.arange(cache.numel).reshape(cache.shape).movedim(axis, 1)
    places = every[batches[:, None], starts[:, None] + torch.arange(length)].movedim(1, axis)
    if indices.rank == 2 and len(places.unique()) < places.numel():
        return Unsafe("the updates overlap, so that cores race")
    quotients = over(exactly(updates.wide), scales.wide.flatten())
    quotients = plus(quotients, None if zero_points is None else zero_points.wide.double().flatten())
    found = codes(quotients, cache.dtype, mode, may_overflow=True) if mode else static(quotients, cache.dtype)
    return Partly(cache.bits, places, found)


def data(
    rng: np.random.Generator,
    cache: Operand,
    indices: Operand,
    updates: Operand,
    scales: Operand,
    zero_points: Operand | None,
    axis: int,
) -> Inputs:
    """The last place at which an update fits is outside the page's range, unless it is the only one."""
    count, length = updates.shape[0], max(updates.shape[axis], 1)
    room = max(cache.shape[axis] - updates.shape[axis], 1)
    places = torch.from_numpy(rng.integers(room, size=count))
    if indices.rank == 2:  # a batch may take several updates
        slots = max((room - 1) // length, 1)
        picked = torch.from_numpy(rng.choice(cache.shape[0] * slots, count, replace=False))
        first = int(rng.integers(room - (slots - 1) * length))
        places = torch.stack([picked // slots, picked % slots * length + first], 1)
    names = ("updates", "quantScales", "quantZeroPoints")
    fitted = quant_data.for_scales(rng, updates, scales, zero_points, torch.flatten, cache.dtype, -1, names)
    if zero_points is not None and zero_points.dtype == "INT32":
        fitted |= within(rng, {names[2]: (zero_points, -30, 30)})
    return fitted | {"indices": places}
