"""A call of attention in which each block of queries chooses its blocks of keys."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import Operand, ceil_div

from .attention_batch import Batch
from .selected_attention import hidden_by_blocks, hidden_by_indices
from .token_rows import Group, as_tokens, consecutive, groups, taken

FLOAT16_SOFTMAX, MIXED_SOFTMAX = 1, 4


class Call(NamedTuple):
    """The spec's `call`."""

    query: Operand
    key: Operand
    value: Operand
    selection: Operand | None  # a mask of blocks, or lists of them
    counts: Operand | None  # of the lists
    block: tuple[int, int]
    query_lengths: Sequence[int]
    key_lengths: Sequence[int]
    layout: str
    scale: float
    precision: int
    dtype: str  # of the results
    scales: Sequence[Operand]  # by block, of query, key and value

    @property
    def is_narrow(self) -> bool:
        return self.precision == MIXED_SOFTMAX

    def rows(self) -> list[list[torch.Tensor]]:
        """Of the queries and of the keys."""
        sides = (self.query, self.query_lengths), (self.key, self.key_lengths)
        axis = self.layout.find("S")
        return [consecutive(lengths, None if axis < 0 else one.shape[axis]) for one, lengths in sides]

    def blocks(self, side: int) -> list[int]:
        return [ceil_div(one, self.block[side]) for one in (self.query_lengths, self.key_lengths)[side]]

    def tokens(self) -> list[torch.Tensor]:
        return [as_tokens(one.wide, self.layout) for one in self[:3]]

    def chosen(self) -> torch.Tensor:
        """B, N, blocks of queries, blocks of keys."""
        if self.selection is None:
            shape = len(self.query_lengths), 1, max(self.blocks(0)), max(self.blocks(1))
            return torch.ones(shape, dtype=torch.bool)
        if self.counts is None:
            return self.selection.wide != 0
        listed = ~hidden_by_indices(self.selection.wide, 1, max(self.blocks(1)))
        return torch.nn.utils.rnn.pad_sequence(list(listed.split(self.blocks(0))), True).transpose(1, 2)

    def batches(self, tokens: Sequence[torch.Tensor]) -> Iterator[tuple[Group, Batch]]:
        """With the values that the scales give."""
        chosen, scales = self.chosen(), [one.wide for one in self.scales]
        for group in groups(*self.rows()):
            operands = list(map(taken, tokens, (group.queries, group.keys, group.keys)))
            for operand, scale, size in zip(operands, scales, (*self.block, self.block[1])):
                operand *= scale[group.members][:, :, torch.arange(operand.shape[2]) // size]
            query, key, value = operands
            hidden = hidden_by_blocks(chosen[group.members], self.block, query.shape[2], key.shape[2])
            yield group, Batch(query, key, value, self.scale, self.dtype, hidden)
