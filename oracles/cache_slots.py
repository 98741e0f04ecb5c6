"""Where the row of a token lies in a cache, and slots on which a wrong address shows.

Slot s is row s % block_size of block s // block_size, and -1 is no slot. A cache that is not paged has one
block for each sequence. A block holds its rows in runs: first the first run of every row, then the second.
A run is the whole row in a plain cache, a head where heads come first, and 32 bytes in NZ.
"""

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Partly, ceil_div, item_size

_NZ_BYTES = 32
_SKIPPED_SHARES = (0, 0, 0.1, 0.4)


def nz_run(dtype: str) -> int:
    return _NZ_BYTES // item_size(dtype)


def places(slots: torch.Tensor, block_size: int, width: int, run: int) -> torch.Tensor:
    """The flat indices in the cache of each slot's row of `width` elements."""
    starts, columns = slots // block_size * block_size * width + slots % block_size * run, torch.arange(width)
    return starts[:, None] + columns // max(run, 1) * block_size * run + columns % max(run, 1)


def are_distinct_below(slots: torch.Tensor, end: int) -> bool:
    return bool(((slots >= 0) & (slots < end)).all()) and len(slots.unique()) == slots.numel()


def slots_of_blocks(blocks: torch.Tensor, length: int, block_size: int) -> torch.Tensor:
    """For sequences of one length, each of which fills the blocks in its row from their start."""
    steps = torch.arange(length)
    own = blocks[:, steps // block_size]
    return torch.where(own < 0, -1, own * block_size + steps % block_size)


def stored(
    cache: Operand, slots: torch.Tensor, block_size: int, width: int, run: int, rows: Expected
) -> Partly:
    """`rows` has one for each slot, none of which is -1. Every other element keeps its bits."""
    return Partly(cache.bits, places(slots, block_size, width, run), rows)


def drawn_slots(rng: np.random.Generator, count: int, blocks: int, block_size: int) -> torch.Tensor:
    """Distinct ones: scattered as when decoding, or as prompts fill shuffled blocks. Any surplus is -1."""
    capacity = blocks * block_size
    taken = min(count, capacity)
    if rng.random() < 0.6:
        slots = rng.choice(capacity, taken, replace=False)
        if taken and capacity - 1 not in slots:  # the furthest address
            slots[rng.integers(taken)] = capacity - 1
    else:
        steps = np.arange(taken) + rng.integers(min(block_size, capacity - taken + 1))
        order = rng.choice(blocks, min(ceil_div(taken, block_size) + 1, blocks), replace=False)
        if taken and blocks - 1 not in order[: steps[-1] // block_size + 1]:  # the furthest block
            order[0] = blocks - 1
        slots = order[steps // block_size] * block_size + steps % block_size
    return torch.from_numpy(np.concatenate((slots, np.full(count - taken, -1))))


def some_skipped(rng: np.random.Generator, slots: torch.Tensor) -> torch.Tensor:
    """Half the time with -1 in some places, as padding has. The furthest slot always stays."""
    skipped = rng.random(slots.numel()) < rng.choice(_SKIPPED_SHARES)
    skipped[int(slots.argmax())] = False
    return slots.masked_fill(torch.from_numpy(skipped).reshape(slots.shape), -1)
