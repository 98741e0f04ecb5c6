"""A call of SparseFlashAttention or its gradient: all heads share a key, and each query lists its blocks."""

from collections.abc import Iterator
from typing import NamedTuple

import torch

from aclnn_cts.compare import Operand, Undefined, Unsafe, ceil_div

from .attention_batch import Batch, causal
from .attention_layout import lengths_of
from .selected_attention import UNUSED, hidden_by_indices, repeats
from .token_rows import Group, consecutive, groups, paged, taken

PAGED = "PA_BSND"


def tokens_of(*parts: Operand | None) -> torch.Tensor:
    """T, N, D, with the parts side by side."""
    return torch.cat([one.wide.flatten(0, -3) for one in parts if one is not None], -1)


def _lengths(given: Operand | None, whole: Operand) -> list[int]:
    if given is None:
        return [whole.shape[1]] * whole.shape[0]
    return lengths_of(given.wide.tolist()) if whole.rank == 3 else given.wide.tolist()


def _fits(given: Operand | None, most: int, is_packed: bool) -> bool:
    if given is None:
        return True
    lengths = given.wide
    return bool(
        lengths.min() >= 0 and lengths.max() <= most and not (is_packed and (lengths.diff() < 0).any())
    )


class Call(NamedTuple):
    """The spec's `call`. Packed lengths are running sums."""

    query: Operand
    key: Operand
    value: Operand | None  # the key, if null
    indices: Operand
    table: Operand | None
    query_lengths: Operand | None
    key_lengths: Operand | None
    query_rope: Operand | None
    key_rope: Operand | None
    sinks: Operand | None
    scale: float
    block: int
    is_causal: bool

    @property
    def most_queries(self) -> int:
        return self.query.shape[-3]

    @property
    def most_keys(self) -> int:
        return self.key.shape[-3] * (1 if self.table is None else self.table.shape[1])

    def lengths(self) -> tuple[list[int], list[int]]:
        return _lengths(self.query_lengths, self.query), _lengths(self.key_lengths, self.key)

    def rows(self) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
        queries, keys = self.lengths()
        of_queries = consecutive(queries, None if self.query.rank == 3 else self.most_queries)
        if self.table is not None:
            return of_queries, paged(keys, self.table.wide, self.key.shape[1])
        return of_queries, consecutive(keys, None if self.key.rank == 3 else self.most_keys)

    def tokens(self) -> list[torch.Tensor]:
        """Query and key with their rotary parts, and the value."""
        value = self.key if self.value is None else self.value
        return [tokens_of(self.query, self.query_rope), tokens_of(self.key, self.key_rope), tokens_of(value)]

    def refusal(self) -> Undefined | Unsafe | None:
        sides = (
            (self.query_lengths, self.most_queries, self.query),
            (self.key_lengths, self.most_keys, self.key),
        )
        if not all(_fits(given, most, whole.rank == 3) for given, most, whole in sides):
            return Unsafe("a length does not fit its tensor")
        (queries, keys), indices = self.rows(), tokens_of(self.indices)
        if ((places := torch.cat(keys)) < 0).any() or (places >= self.key.numel // self.key.shape[-1]).any():
            return Unsafe("the block table points outside the cache")
        for group in groups(queries, keys):
            own = indices[group.queries]
            if own.min() < UNUSED or own.max() >= ceil_div(group.keys.shape[1], self.block):
                return Unsafe("a selected block lies outside the keys")
            if repeats(own).any() or ((own[..., :-1] == UNUSED) & (own[..., 1:] != UNUSED)).any():
                return Undefined("a query selects a block twice, or one after an unused place")
        return None

    def batches(self, tokens: list[torch.Tensor]) -> Iterator[tuple[Group, Batch]]:
        indices = tokens_of(self.indices)
        for group in groups(*self.rows()):
            query, key, value = map(taken, tokens, (group.queries, group.keys, group.keys))
            hidden = hidden_by_indices(taken(indices, group.queries), self.block, key.shape[2])
            band = causal(from_end=True) if self.is_causal else None
            sink = None if self.sinks is None else self.sinks.wide.view(1, -1, 1, 1)
            yield group, Batch(query, key, value, self.scale, self.query.dtype, hidden, band=band, sink=sink)
