"""One batch of attention, whatever the API: its operands, and which keys each query sees."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import torch

ENDLESS = 1 << 40
COMPRESSED_SIDE = 2048
_PIECE = 1 << 16  # scores, so that the temporaries of an oracle stay in cache
_FEWEST_ROWS = 64  # below which reading the keys costs more than the scores do


class Band(NamedTuple):
    """A query sees so many keys before and after its own. Either may be negative."""

    before: int
    after: int
    from_end: bool  # the last query's own key is the last key; otherwise the first's is the first


def causal(from_end: bool) -> Band:
    return Band(ENDLESS, 0, from_end)


def band_between(before: int, after: int, from_end: bool) -> Band:
    """Of any two int64s, without overflow in what follows."""
    return Band(max(min(before, ENDLESS), -ENDLESS), max(min(after, ENDLESS), -ENDLESS), from_end)


@cache
def compressed_mask(with_prefix: bool = False) -> torch.Tensor:
    """What the sparse modes take in place of a mask of the scores' size. Do not write to it."""
    triangle = torch.ones(COMPRESSED_SIDE, COMPRESSED_SIDE, dtype=torch.bool).triu(1)
    half = COMPRESSED_SIDE // 2
    return torch.cat([triangle, triangle[half - 1].expand(half, -1)]) if with_prefix else triangle


class Piece(NamedTuple):
    """Some queries of a batch, with all the heads that share a key, and the keys that they may see."""

    sequences: slice
    key_heads: slice
    rows: slice
    keys: slice
    group: int

    def _of(self, whole: torch.Tensor) -> torch.Tensor:
        return whole.unflatten(1, (-1, self.group))[self.sequences, self.key_heads, :, self.rows]

    def of_queries(self, whole: torch.Tensor) -> torch.Tensor:
        """The rows of a group's heads follow each other, so that one product serves them all."""
        return self._of(whole).flatten(2, 3)

    def of_scores(self, whole: torch.Tensor) -> torch.Tensor:
        return self.of_queries(whole[..., self.keys])

    def of_keys(self, whole: torch.Tensor) -> torch.Tensor:
        """A view."""
        return whole[self.sequences, self.key_heads, self.keys]

    def put(self, whole: torch.Tensor, part: torch.Tensor) -> None:
        """The reverse of `of_queries`."""
        self._of(whole).copy_(part.unflatten(2, (self.group, -1)))


class Batch(NamedTuple):
    """softmax(scale * query . key + bias_scale * bias) . value. Neighbouring query heads share a key head.

    A key is seen if `hidden`, `lengths` and `band` all allow it. No axis is empty.
    """

    query: torch.Tensor  # B, N, Sq, D
    key: torch.Tensor  # B, Nkv, Skv, D
    value: torch.Tensor  # B, Nkv, Skv, Dv
    scale: float
    dtype: str  # in which the weights may reach the second product
    hidden: torch.Tensor | None = None  # four axes that broadcast to the scores
    lengths: torch.Tensor | None = None  # B: the keys in use
    band: Band | None = None
    prefix: torch.Tensor | None = None  # B: the first keys, which a causal band does not hide
    bias: torch.Tensor | None = None  # four axes that broadcast to the scores
    bias_scale: float = 1.0
    sink: torch.Tensor | None = None  # 1, N, 1, 1: the score of one more key, whose value is 0

    @property
    def group(self) -> int:
        return self.query.shape[1] // self.key.shape[1]

    @property
    def scores_shape(self) -> tuple[int, ...]:
        return (*self.query.shape[:3], self.key.shape[2])

    def for_each_head(self, of_key_heads: torch.Tensor) -> torch.Tensor:
        return of_key_heads.repeat_interleave(self.group, 1)

    def span(self) -> tuple[torch.Tensor, torch.Tensor]:
        """B, 1, Sq, 1: each query's first key and the one past its last, whatever `hidden` says."""
        count, _, queries, keys = self.scores_shape
        lengths = (torch.full((count,), keys) if self.lengths is None else self.lengths).view(-1, 1, 1, 1)
        before, after, from_end = self.band or Band(ENDLESS, ENDLESS, from_end=False)
        own = torch.arange(queries)[:, None] + (lengths - queries) * from_end
        end = own + after + 1
        if self.prefix is not None:
            end = end.maximum(self.prefix.view(-1, 1, 1, 1))
        return (own - before).clamp(0, keys), end.minimum(lengths).clamp(min=0)

    def pieces(self) -> Iterator[tuple[Piece, torch.Tensor]]:
        """Each with the keys that its queries do not see. Queries that see none may be in no piece."""
        (count, _, queries, keys), group = self.scores_shape, self.group
        first, end = self.span()
        rows = min(max(_PIECE // keys, _FEWEST_ROWS) // group + 1, queries)
        heads = max(_PIECE // (group * rows * keys), 1)
        steps = (max(heads // self.key.shape[1], 1), count), (heads, self.key.shape[1]), (rows, queries)
        slices = [[slice(start, start + step) for start in range(0, size, step)] for step, size in steps]
        for sequences, key_heads, own in product(*slices):
            low, high = first[sequences, :, own], end[sequences, :, own]
            if (start := int(low.min())) < (stop := int(high.max())):
                piece, places = (
                    Piece(sequences, key_heads, own, slice(start, stop), group),
                    torch.arange(start, stop),
                )
                unseen = ((places < low) | (places >= high)).repeat(1, 1, group, 1)
                if self.hidden is not None:
                    unseen = unseen | piece.of_scores(self.hidden.expand(self.scores_shape))
                yield piece, unseen
