"""Attention over selected keys is attention under a mask: that of a selection, and selections to test."""

import numpy as np
import torch

UNUSED = -1  # in the places of a row of indices that select nothing


def hidden_by_indices(indices: torch.Tensor, block: int, keys: int) -> torch.Tensor:
    """..., K to ..., keys. An index selects `block` neighbouring keys; one that is out of range, none."""
    blocks = -(-keys // block)
    places = indices.masked_fill((indices < 0) | (indices >= blocks), blocks)
    hidden = torch.ones(*indices.shape[:-1], blocks + 1, dtype=torch.bool).scatter_(-1, places, False)
    return hidden[..., torch.arange(keys) // block]


def hidden_by_blocks(chosen: torch.Tensor, block: tuple[int, int], queries: int, keys: int) -> torch.Tensor:
    """..., blocks of queries, blocks of keys to ..., queries, keys."""
    return (~chosen)[..., torch.arange(queries) // block[0], :][..., torch.arange(keys) // block[1]]


def repeats(indices: torch.Tensor) -> torch.Tensor:
    """..., 1: the rows that select a block twice, which a mask cannot say."""
    ordered = indices.sort(-1).values
    return ((ordered[..., 1:] == ordered[..., :-1]) & (ordered[..., 1:] >= 0)).any(-1, keepdim=True)


def any_indices(
    rng: np.random.Generator, available: torch.Tensor, count: int, full: bool = True
) -> torch.Tensor:
    """..., count: distinct blocks below each row's `available` in any order, and then `UNUSED`.

    With `full`, a row has as many as it can, as a top-k gives them; otherwise at least one. The last block,
    which may be short, is favoured.
    """
    width, ends = max(int(available.max()), 1), available[..., None]
    ranks = torch.from_numpy(rng.random((*available.shape, width), np.float32))
    places = torch.arange(width)
    ranks = ranks.where(places != ends - 1, ranks**4).masked_fill_(places >= ends, 2)
    best = ranks.topk(min(count, width), largest=False).indices
    used = ends.clamp(max=count)
    if not full:
        used = (torch.from_numpy(1 - rng.random(tuple(used.shape))) * used).ceil()
    best.masked_fill_(places[:count] >= used, UNUSED)
    return torch.nn.functional.pad(best, (0, count - best.shape[-1]), value=UNUSED)
