"""A call of attention for inference, as batches of attention. Its sequences are padded, packed or paged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Operand, ceil_div

from .attention_batch import Band, Batch, band_between, causal, compressed_mask
from .attention_layout import alike, by_head
from .cache_slots import slots_of_blocks
from .flash_call import ALL_MASK, BAND, DEFAULT, LEFT_UP, RIGHT_DOWN

TREE = 9  # the value of sparseMode
COMPRESSED = (LEFT_UP, RIGHT_DOWN, BAND)
PER_CHANNEL, PER_TOKEN, PER_HEAD = range(3)  # the modes of a cache's scales; one channel may stand for all
CACHE_LAYOUTS = {3: "BSH", 4: "BNSD", 5: "NZ"}  # by rank, with a block for each B
_BURST = 16  # tokens, up to which a device may read into the next packed sequence


def by_token(whole: torch.Tensor, layout: str, heads: int) -> torch.Tensor:
    """A view of the axes B, S, N and D. In NZ, D is two axes."""
    return whole.permute(0, 3, 1, 2, 4) if layout == "NZ" else by_head(whole, layout, heads).transpose(1, 2)


class Rows(NamedTuple):
    """B, S: where the tokens of some sequences are, in a view `by_token`."""

    outer: torch.Tensor
    inner: torch.Tensor
    own: torch.Tensor  # the others belong to other sequences

    def take(self, view: torch.Tensor) -> torch.Tensor:
        """A copy, with the axes B, N, S and D."""
        return view[self.outer, self.inner].flatten(3).transpose(1, 2).contiguous()

    def put(self, view: torch.Tensor, part: torch.Tensor) -> None:
        tokens = part.transpose(1, 2)[self.own]
        view[self.outer[self.own], self.inner[self.own]] = tokens.view(-1, *view.shape[2:])


class Scaling(NamedTuple):
    """Four axes that broadcast to the keys, or the values."""

    scale: torch.Tensor
    offset: torch.Tensor

    def values(self, codes: torch.Tensor) -> torch.Tensor:
        return (codes + self.offset) * self.scale

    def codes(self, values: torch.Tensor) -> torch.Tensor:
        return values / self.scale - self.offset


class Tensors(NamedTuple):
    query: torch.Tensor
    key: torch.Tensor  # a list is joined, with zeros after its shorter members
    value: torch.Tensor
    query_rope: torch.Tensor | None
    key_rope: torch.Tensor | None
    bias: torch.Tensor | None
    hidden: torch.Tensor | None  # an explicit mask with four axes, or the flat masks of trees
    table: torch.Tensor | None
    scalings: tuple[Scaling, ...]  # of an INT8 key and value


class Part(NamedTuple):
    batch: Batch
    members: torch.Tensor
    queries: Rows
    keys: Rows
    scalings: tuple[Scaling, ...]


def _of_members(whole: torch.Tensor, members: torch.Tensor, rows: int, columns: int | None) -> torch.Tensor:
    """A view, if all sequences share it."""
    corner = whole[:, :, :rows, :columns]
    return corner[members] if len(whole) > 1 else corner


def _of_side(operands: Sequence[Operand | None], side: int) -> torch.Tensor | None:
    """The key's for 0, and the value's for 1."""
    if (own := operands[side % len(operands)]) is None:
        return None
    return own.wide[side] if len(operands) == 1 else own.wide


class Call(NamedTuple):
    """The specs' `call`."""

    query: Operand
    key: Sequence[Operand]
    value: Sequence[Operand]
    query_rope: Operand | None
    key_rope: Operand | None
    bias: Operand | None
    mask: Operand | None
    table: Operand | None
    sink: Operand | None
    scales: Sequence[Operand | None]  # the key's and the value's, or one that holds both
    offsets: Sequence[Operand | None]
    scale_modes: Sequence[int]
    sequences: int
    query_lengths: Sequence[int]  # one may stand for all
    key_lengths: Sequence[int]
    heads: int
    key_heads: int
    scale: float
    window: Sequence[int] | None  # preTokens and nextTokens, unless they have no effect
    source: str  # the layout of the query
    target: str  # and of the output
    mode: int
    is_fast: bool  # the softmax may be computed in FLOAT16

    @property
    def is_packed(self) -> bool:
        return "T" in self.source

    @property
    def is_quantised(self) -> bool:
        return self.key[0].dtype == "INT8"

    @property
    def block_size(self) -> int:
        return self.key[0].shape[self.key[0].rank - 2]

    @property
    def band(self) -> Band | None:
        if self.mask is None or self.window is None or self.mode in (ALL_MASK, TREE):
            return None
        if self.mode in (DEFAULT, BAND):
            return band_between(self.window[0], self.window[1], from_end=self.mode == BAND)
        return causal(from_end=self.mode == RIGHT_DOWN)

    def lengths(self) -> tuple[torch.Tensor, torch.Tensor]:
        queries, keys = (
            torch.tensor(own).expand(self.sequences) for own in (self.query_lengths, self.key_lengths)
        )
        return queries, keys

    def of_queries(self, whole: torch.Tensor) -> torch.Tensor:
        return by_token(whole, self.source, self.heads)

    def of_keys(self, whole: torch.Tensor) -> torch.Tensor:
        return by_token(
            whole, self.source if self.table is None else CACHE_LAYOUTS[whole.ndim], self.key_heads
        )

    def of_output(self, whole: torch.Tensor) -> torch.Tensor:
        return by_token(whole, self.target, self.heads)

    def of_statistic(self, whole: torch.Tensor) -> torch.Tensor:
        return by_token(whole, "TND" if self.is_packed else "BNSD", self.heads)

    def _joined(self, members: Sequence[Operand]) -> torch.Tensor:
        if len(members) == 1:
            return members[0].wide.double()
        joined = torch.zeros(len(members), *max(one.shape for one in members)[1:], dtype=torch.float64)
        for part, one in zip(self.split(joined), members):
            part.copy_(one.wide)
        return joined

    def split(self, joined: torch.Tensor) -> list[torch.Tensor]:
        """Views of the members of a list of keys or values."""
        if len(self.key) == 1:
            return [joined]
        axis = self.source.index("S")
        return [part.narrow(axis, 0, one.shape[axis]) for part, one in zip(joined.split(1), self.key)]

    def _scalings(self) -> Iterator[Scaling]:
        for side, mode in enumerate(self.scale_modes if self.is_quantised else ()):
            scale, offset = _of_side(self.scales, side), _of_side(self.offsets, side)
            assert scale is not None
            heads = min(self.key_heads, scale.numel())
            shape = (self.sequences, 1, -1, 1) if mode == PER_TOKEN else (1, heads, 1, -1)
            yield Scaling(
                scale.view(shape), (torch.zeros_like(scale) if offset is None else offset).view(shape)
            )

    def tensors(self) -> Tensors:
        """Copies."""
        hidden = None
        if self.mask is not None and self.mode not in COMPRESSED:
            rows = 1 if self.window is None or self.mode == TREE else self.mask.shape[-2]
            shape = (-1,) if self.mode == TREE else (-1, 1, rows, self.mask.shape[-1])
            hidden = torch.from_numpy(self.mask.array != 0).view(shape)
        query_rope, key_rope, bias, table = (
            None if one is None else one.wide
            for one in (self.query_rope, self.key_rope, self.bias, self.table)
        )
        key, value, scalings = self._joined(self.key), self._joined(self.value), tuple(self._scalings())
        return Tensors(self.query.wide, key, value, query_rope, key_rope, bias, hidden, table, scalings)

    def required_mask(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Where an explicit mask, or the flat masks of trees, must hide a key; and where it must not."""
        assert self.mask is not None
        if self.mode == TREE:
            steps = [torch.arange(length) for length in self.lengths()[0].tolist()]
            ahead = torch.cat([(own - own[:, None]).flatten() for own in steps])
            return ahead > 0, ahead == 0
        nowhere = torch.tensor(False)
        if (band := self.band) is None:
            return nowhere, nowhere
        rows, columns = (torch.arange(size) for size in self.mask.shape[-2:])
        ahead = columns - rows[:, None]
        return (ahead > band.after) | (-ahead > band.before), nowhere

    def why_undefined(self) -> str | None:
        if self.mask is None:
            return None
        mask = self.mask.array.view(np.uint8)
        if self.mode in COMPRESSED:
            is_right = (mask == compressed_mask().numpy()).all()
        else:
            hidden, shown = (one.numpy() for one in self.required_mask())
            mask = mask.reshape(-1) if self.mode == TREE else mask
            is_right = mask.max() <= 1 and not ((hidden & (mask == 0)) | (shown & (mask == 1))).any()
        return None if is_right else "the mask holds other values than 0 and 1, or than sparseMode calls for"

    def _rows(self, lengths: torch.Tensor, members: torch.Tensor, width: int) -> Rows:
        """Of padded or packed sequences."""
        outer, steps = torch.broadcast_tensors(members[:, None], torch.arange(width))
        if not self.is_packed:
            return Rows(outer, steps, steps >= 0)
        tokens = ((lengths.cumsum(0) - lengths)[outer] + steps).clamp(max=int(lengths.sum()) - 1)
        return Rows(torch.zeros_like(outer), tokens, steps < lengths[outer])

    def _key_rows(self, tensors: Tensors, lengths: torch.Tensor, members: torch.Tensor) -> Rows:
        longest = int(lengths[members].max())
        if tensors.table is None:
            width = (
                ceil_div(longest, _BURST) * _BURST if self.is_packed else self.of_keys(tensors.key).shape[1]
            )
            return self._rows(lengths, members, width)
        size = self.block_size
        slots = slots_of_blocks(tensors.table[members], ceil_div(longest, size) * size, size)
        starts = torch.arange(slots.shape[1]) // size * size
        return Rows(slots // size, slots % size, starts < lengths[members, None])

    def _trees(self, flat: torch.Tensor, members: torch.Tensor, rows: int, columns: int) -> torch.Tensor:
        """A tree's tokens are the last keys, and every query sees the keys before them."""
        queries, keys = self.lengths()
        starts = (queries.square().cumsum(0) - queries.square())[members].view(-1, 1, 1, 1)
        nodes = torch.arange(columns) - (keys[members].view(-1, 1, 1, 1) - rows)
        return flat[starts + torch.arange(rows)[:, None] * rows + nodes.clamp(0, rows - 1)] & (nodes >= 0)

    def _part(self, tensors: Tensors, members: torch.Tensor) -> Part:
        of_queries, of_keys = self.lengths()
        queries = self._rows(of_queries, members, rows := int(of_queries[members[0]]))
        keys = self._key_rows(tensors, of_keys, members)
        query, columns = queries.take(self.of_queries(tensors.query)), keys.inner.shape[1]
        key, value = (keys.take(self.of_keys(one)) for one in (tensors.key, tensors.value))
        scalings = tuple(
            Scaling(*(_of_members(one, members, columns, None) for one in own)) for own in tensors.scalings
        )
        if scalings:
            key, value = scalings[0].values(key), scalings[1].values(value)
        if tensors.query_rope is not None and tensors.key_rope is not None:
            query = torch.cat([query, queries.take(self.of_queries(tensors.query_rope))], -1)
            key = torch.cat([key, keys.take(self.of_keys(tensors.key_rope))], -1)
        if (hidden := tensors.hidden) is not None:
            hidden = (self._trees if self.mode == TREE else _of_members)(hidden, members, rows, columns)
        bias = None if tensors.bias is None else _of_members(tensors.bias, members, rows, columns)
        batch = Batch(
            query, key, value, self.scale, self.query.dtype, hidden, of_keys[members], self.band, bias=bias
        )
        return Part(batch, members, queries, keys, scalings)

    def parts(self, tensors: Tensors) -> Iterator[Part]:
        """Sequences with equally many queries and similar keys make one batch. Empty ones make none."""
        pairs = list(zip(*(own.tolist() for own in self.lengths())))
        for members in alike((queries, keys.bit_length()) for queries, keys in pairs):
            if all(pairs[members[0]]):
                yield self._part(tensors, torch.tensor(members))
