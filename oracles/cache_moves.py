"""Keys and values that move into a paged cache and out of it: their addresses, and their results.

The `layout` of a cache is `plain`, `heads-first` or `nz`.
"""

import math
from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import Bits, Operand, Undefined, Unsafe

from .cache_slots import are_distinct_below, drawn_slots, nz_run, places


def _places(slots: torch.Tensor, rows: Operand, block_size: int, layout: str) -> torch.Tensor:
    width = math.prod(rows.shape[1:])
    run = (
        nz_run(rows.dtype)
        if layout == "nz"
        else math.prod(rows.shape[2:])
        if layout == "heads-first"
        else width
    )
    return places(slots, block_size, width, run)


def telling_slots(
    rng: np.random.Generator, count: int, blocks: int, block_size: int
) -> dict[str, torch.Tensor]:
    return {"slotMapping": drawn_slots(rng, count, blocks, block_size)}


def scatter(
    key: Operand,
    key_cache: Operand,
    value: Operand,
    value_cache: Operand,
    slots: Operand,
    block_size: int,
    layout: str,
) -> tuple[Bits, ...] | Undefined:
    return scatter_each((key, value), (key_cache, value_cache), slots, block_size, layout)


def scatter_each(
    tensors: Sequence[Operand], caches: Sequence[Operand], slots: Operand, block_size: int, layout: str
) -> tuple[Bits, ...] | Undefined:
    """A tensor without axes is none, and one with two has one element for each head."""
    if not are_distinct_below(slots.wide, caches[0].shape[0] * block_size):
        return Unsafe("a slot repeats, or lies outside the cache")

    def written(rows: Operand, cache: Operand) -> Bits:
        bits = cache.bits.reshape(-1).clone()
        if rows.rank:
            bits[_places(slots.wide, rows, block_size, layout)] = rows.bits.flatten(1)
        return Bits(bits.reshape(cache.shape))

    return tuple(map(written, tensors, caches))


def unequal_shares(rng: np.random.Generator, total: int, count: int, most: int) -> torch.Tensor:
    """Unequal lengths that add up to `total`. What passes `most` goes to the first that have room."""
    cuts = np.sort(rng.integers(0, total, count - 1, endpoint=True))
    lengths = np.minimum(np.diff(cuts, prepend=0, append=total), most)
    added = np.minimum(np.cumsum(most - lengths), total - lengths.sum())
    return torch.from_numpy(rng.permutation(lengths + np.diff(added, prepend=0)))


def telling_lengths(
    rng: np.random.Generator, tables: Operand, tokens: int, block_size: int, has_offsets: bool, summed: bool
) -> dict[str, torch.Tensor]:
    """Lengths that fill the output, and offsets that keep each sequence within its row of the table."""
    batch, width = tables.shape
    lengths = unequal_shares(rng, tokens, batch, width * block_size)
    given = {"seqLens": torch.cat((lengths.new_zeros(1), lengths.cumsum(0))) if summed else lengths}
    if has_offsets:
        spare = width - (lengths.clamp(min=1).numpy() + block_size - 1) // block_size
        within = rng.integers(0, block_size, batch) * (rng.random() < 0.3)
        given["seqOffsetOptional"] = torch.from_numpy(rng.integers(0, spare + 1) * block_size + within)
    return given


def gather(
    key_cache: Operand,
    value_cache: Operand,
    tables: Operand,
    lengths: Operand,
    key: Operand,
    value: Operand,
    offsets: Operand | None,
    summed: bool,
    block_size: int,
    layout: str,
) -> tuple[Bits, ...] | Undefined:
    counts = lengths.wide.diff() if summed else lengths.wide
    if (counts < 0).any() or counts.sum() != key.shape[0] or (summed and lengths.wide[0]):
        return Unsafe("the lengths are not those of sequences that fill the output")
    sequences = torch.repeat_interleave(counts)
    steps = torch.arange(key.shape[0]) - (counts.cumsum(0) - counts)[sequences]
    skipped = torch.zeros_like(steps) if offsets is None else offsets.wide[sequences] // block_size
    entries = skipped + steps // block_size
    if ((skipped < 0) | (entries >= tables.shape[1])).any():
        return Unsafe("a sequence leaves its row of the block table")
    blocks = tables.wide[sequences, entries]
    if ((blocks < 0) | (blocks >= key_cache.shape[0])).any():
        return Unsafe("a block lies outside the cache")
    slots = blocks * block_size + steps % block_size
    return tuple(
        Bits(cache.bits.reshape(-1)[_places(slots, rows, block_size, layout)].reshape(rows.shape))
        for cache, rows in ((key_cache, key), (value_cache, value))
    )
