"""Keys that are shortened on their way into a paged cache. Each head's rows lie in consecutive slots.

With offsets, a stretch of rows gives way to its mean. Without, only the last rows are kept.
"""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    Exact,
    Expected,
    Operand,
    Partly,
    Satisfies,
    Undefined,
    Unsafe,
    float_limits,
    is_float,
    sum_bound,
)

from .cache_moves import scatter_each, telling_slots
from .cache_slots import are_distinct_below, places


def telling_inputs(
    rng: np.random.Generator, key: Operand, cache: Operand, averages: bool
) -> dict[str, torch.Tensor]:
    """Each head has a share of the cache to itself, and no stretch is empty."""
    blocks, block_size = cache.shape[:2]
    if key.rank == 3:
        return telling_slots(rng, key.shape[0], blocks, block_size)
    batch, length, heads, _ = key.shape
    room = blocks * block_size // (batch * heads)
    lengths = rng.integers(1, min(length, room), (batch, 1), endpoint=True)
    lengths[rng.integers(batch)] = min(length, room)
    counts = rng.integers(1, lengths, (batch, heads), endpoint=True)
    spare = room - (lengths - counts + 1 if averages else counts)
    given = {
        "slotMapping": rng.permutation(batch * heads).reshape(batch, heads) * room + rng.integers(spare + 1),
        "compressLensOptional": counts if averages else counts.ravel(),
        "seqLensOptional": lengths.ravel(),
    }
    if averages:
        given["compressSeqOffsetOptional"] = rng.integers(lengths - counts + 1).ravel()
    return {name: torch.from_numpy(one) for name, one in given.items()}


def _means(rows: torch.Tensor, inside: torch.Tensor, dtype: str) -> Expected:
    terms, counts = torch.where(inside[..., None], rows, 0).double(), inside.sum(1, keepdim=True)
    means, sizes = terms.sum(1) / counts, terms.abs().sum(1)
    bound = sum_bound(sizes, rows.shape[1] + 2, "FLOAT") / counts
    if not is_float(dtype):  # the page names no rounding
        return Satisfies(Exact(means.trunc().long()), lambda got: (got - means).abs() < 1 + bound)
    finite = terms.abs().nan_to_num(0, 0).sum(1)
    return Close(means, bound, free=finite > float_limits("FLOAT").largest)


def scatter(
    key: Operand, cache: Operand, slots: Operand, compression: Sequence[Operand | None]
) -> Expected | tuple[Expected, ...] | Undefined:
    shortened, offsets, sequences = compression
    if shortened is None or sequences is None:
        return scatter_each([key], [cache], slots, cache.shape[1], "plain")
    _, length, heads, width = key.shape
    steps, first = torch.arange(length), slots.wide.reshape(-1, 1)
    counts, ends = shortened.wide.reshape(-1, 1), sequences.wide.repeat_interleave(heads)[:, None]
    starts = ends - counts if offsets is None else offsets.wide[:, None]
    if ((counts < 0) | (starts < 0) | (starts + counts > ends) | (ends > length)).any():
        return Unsafe("a stretch of rows leaves its sequence")
    inside = (steps >= starts) & (steps < starts + counts)
    if offsets is None:
        moved, targets, averaged = inside, first + steps - starts, first[:0, 0]
    else:
        moved, averaged = ~inside & (steps < ends), (first + starts)[:, 0]
        targets = first + torch.where(steps < starts, steps, steps - counts + 1)
    if not are_distinct_below(torch.cat((targets[moved], averaged)), cache.shape[0] * cache.shape[1]):
        return Unsafe("the rows of two heads overlap, or leave the cache")
    if offsets is not None and not counts.all():
        return Undefined("the page does not say whether the mean of no rows takes a slot")
    bits = cache.bits.reshape(-1, width).clone()
    bits[targets[moved]] = key.bits.transpose(1, 2).flatten(0, 1)[moved]
    if offsets is None:
        return Bits(bits.reshape(cache.shape))
    means = _means(key.wide.transpose(1, 2).flatten(0, 1), inside, key.dtype)
    return Partly(bits.reshape(cache.shape), places(averaged, 1, width, width), means)
