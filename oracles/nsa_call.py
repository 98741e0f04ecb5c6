"""The sequences of a call of native sparse attention, whether packed, padded or paged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import Operand, ceil_div

from .attention_batch import Batch
from .attention_layout import Place, alike, packed_tokens
from .cache_slots import slots_of_blocks

LANES = 8  # of a statistic, which all hold the same


class Part(NamedTuple):
    """Sequences of one size. Their keys are whole pages, if there are any."""

    batch: Batch
    queries: Place
    keys: Place
    members: list[int]

    @property
    def lengths(self) -> torch.Tensor:
        """B, 1, 1, 1: of the keys."""
        return self.batch.span()[1].amax(2, keepdim=True)

    @property
    def selections(self) -> Place:
        """Of a tensor that has a row for each query and each head of the keys."""
        return self.queries._replace(heads=self.keys.heads)


class Call(NamedTuple):
    query: Operand
    key: Operand
    value: Operand
    scale: float
    heads: int
    key_heads: int
    query_lengths: Sequence[int]
    key_lengths: Sequence[int]
    table: Operand | None = None
    pitch: int = 0  # the queries that each sequence has room for, unless they are packed

    @property
    def tokens(self) -> int:
        return self.query.shape[0] * (self.pitch or 1)

    @property
    def pages(self) -> list[int]:
        """How many each sequence uses."""
        return [ceil_div(length, self.key.shape[1]) for length in self.key_lengths]

    @property
    def has_stray_pages(self) -> bool:
        if self.table is None:
            return False
        used = self.table.wide[torch.arange(self.table.shape[1]) < torch.tensor(self.pages)[:, None]]
        return bool(((used < 0) | (used >= self.key.shape[0])).any())

    def tensors(self) -> list[torch.Tensor]:
        """Query, key and value, each with the axes T, N and D."""
        keys = self.key.shape[0] * (1 if self.table is None else self.key.shape[1])
        of_keys = (one.wide.reshape(keys, self.key_heads, -1) for one in (self.key, self.value))
        return [self.query.wide.reshape(self.tokens, self.heads, -1), *of_keys]

    def output_shape(self) -> tuple[int, int, int]:
        return (
            self.tokens,
            self.heads,
            self.value.numel * self.query.numel // (self.key.numel * self.tokens * self.heads),
        )

    def in_use(self) -> torch.Tensor:
        """T, 1, 1: the queries that are no padding."""
        if not self.pitch:
            return torch.ones(self.tokens, 1, 1, dtype=torch.bool)
        return (torch.arange(self.pitch) < torch.tensor(self.query_lengths)[:, None]).view(-1, 1, 1)

    def parts(self, tensors: Sequence[torch.Tensor] | None = None) -> Iterator[Part]:
        query, key, value = tensors or self.tensors()
        sizes = self.key_lengths if self.table is None else self.pages
        for members in alike(zip(self.query_lengths, sizes)):
            room = [self.pitch] * len(sizes) if self.pitch else self.query_lengths
            rows = packed_tokens(room, members)[:, : self.query_lengths[members[0]]]
            if self.table is None:
                tokens = packed_tokens(sizes, members)
            else:
                page = self.key.shape[1]
                tokens = slots_of_blocks(self.table.wide[members], sizes[members[0]] * page, page)
            queries, keys = Place("TND", self.heads, rows), Place("TND", self.key_heads, tokens)
            operands = queries.take(query), keys.take(key), keys.take(value)
            lengths = torch.tensor([self.key_lengths[one] for one in members])
            yield Part(
                Batch(*operands, self.scale, self.query.dtype, lengths=lengths), queries, keys, members
            )


class Blocks(NamedTuple):
    """How a sequence was compressed, and what is selected of it."""

    window: int
    stride: int
    size: int  # of a block that is selected, in tokens before the compression
    chosen: int
