"""A call of FlashAttentionScore or its relatives, forward or backward, as batches of attention."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .attention_batch import Band, Batch, band_between, causal, compressed_mask
from .attention_layout import Place, alike, lengths_of, packed_tokens

ALIBI_ROWS = 1024  # the last rows of a bias, which stand for all of it
LANES = 8  # copies of each statistic
# The values of sparseMode.
DEFAULT, ALL_MASK, LEFT_UP, RIGHT_DOWN, BAND, PREFIX, PREFIX_COMPRESSED, CUT_RIGHT_DOWN, CUT_LEFT_UP = range(
    9
)
EXPLICIT = (DEFAULT, ALL_MASK, PREFIX)  # these take a mask of the scores' size
WITH_PREFIX = (PREFIX, PREFIX_COMPRESSED)


class Tensors(NamedTuple):
    query: torch.Tensor
    key: torch.Tensor
    value: torch.Tensor
    bias: torch.Tensor | None
    hidden: torch.Tensor | None  # an explicit mask, with four axes


class Part(NamedTuple):
    batch: Batch
    queries: Place
    keys: Place

    @property
    def statistics(self) -> Place:
        return self.queries if self.queries.layout == "TND" else self.queries._replace(layout="BNSD")


def alibi_rows(by_distance: torch.Tensor, rows: int) -> torch.Tensor:
    """The last rows of a square bias that depends on the distance alone, from the very last."""
    mirrored = torch.cat([by_distance, by_distance.flip(-1)[..., 1:rows]], -1)
    return mirrored.unfold(-1, by_distance.shape[-1], 1).flip(-2)


def statistic_places(lengths: Sequence[int], count: int, order: str) -> torch.Tensor:
    """T, N: where each statistic of packed sequences with `count` heads is stored."""
    tokens, heads = torch.arange(sum(lengths))[:, None], torch.arange(count)
    if order == "TN":
        return tokens * count + heads
    runs = torch.tensor(lengths if order == "NT in each sequence" else [len(tokens)])
    starts, own = (one.repeat_interleave(runs)[:, None] for one in (runs.cumsum(0) - runs, runs))
    return starts * count + heads * own + tokens - starts


class Call(NamedTuple):
    """The specs' `call`."""

    query: Operand
    key: Operand
    value: Operand
    bias: Operand | None
    mask: Operand | None
    prefix: Sequence[int] | None
    query_ends: Sequence[int]  # of packed sequences, and else the one length of all
    key_ends: Sequence[int]
    scale: float
    before: int
    after: int
    heads: int
    key_heads: int
    layout: str
    mode: int
    orders: Sequence[str]  # in which the page lets the statistics lie, the usual one first
    scales_bias: bool
    sink: Operand | None
    query_rope: Operand | None  # further columns of each head
    key_rope: Operand | None

    @property
    def is_packed(self) -> bool:
        return self.layout == "TND"

    @property
    def longest(self) -> tuple[int, int]:
        return max(lengths_of(self.query_ends)), max(lengths_of(self.key_ends))

    @property
    def has_alibi(self) -> bool:
        return (
            self.bias is not None
            and self.bias.rank == 4
            and self.bias.shape[2] == ALIBI_ROWS < self.longest[0]
        )

    @property
    def output_shape(self) -> tuple[int, ...]:
        return (*self.query.shape[:-1], self.query.shape[-1] * self.value.shape[-1] // self.key.shape[-1])

    @property
    def statistics_shape(self) -> tuple[int, ...]:
        """With one lane, and packed ones by token."""
        if self.is_packed:
            return (*self.query.shape[:2], 1)
        return self.query.shape[self.layout.index("B")], self.heads, self.query_ends[0], 1

    def tensors(self) -> Tensors:
        """Copies. Query and key include their rotary parts."""
        hidden = None
        if self.mask is not None and self.mode in EXPLICIT:
            hidden = torch.from_numpy(self.mask.array != 0).view((1, 1, *self.mask.shape)[-4:])
        bias = None if self.bias is None else self.bias.wide
        query = self._joined(self.query, self.query_rope, self.heads)
        key = self._joined(self.key, self.key_rope, self.key_heads)
        return Tensors(query, key, self.value.wide, bias, hidden)

    def _joined(self, plain: Operand, rope: Operand | None, heads: int) -> torch.Tensor:
        if rope is None:
            return plain.wide
        if "H" not in self.layout:
            return torch.cat([plain.wide, rope.wide], -1)
        return torch.cat([one.wide.unflatten(-1, (heads, -1)) for one in (plain, rope)], -1).flatten(-2)

    def apart(self, query: torch.Tensor, key: torch.Tensor) -> dict[str, torch.Tensor]:
        """What is shaped as in `tensors`, by the fields of the call."""
        if self.query_rope is None:
            return {"query": query, "key": key}
        parts: dict[str, torch.Tensor] = {}
        for field, joined, heads in (("query", query, self.heads), ("key", key, self.key_heads)):
            count = heads if "H" in self.layout else 1
            each, size = joined.unflatten(-1, (count, -1)), getattr(self, field).shape[-1] // count
            parts |= {field: each[..., :size].flatten(-2), f"{field}_rope": each[..., size:].flatten(-2)}
        return parts

    def by_field(self, gradients: Sequence[torch.Tensor]) -> dict[str, torch.Tensor]:
        """From those of the joined query and key, the value and any sink."""
        return self.apart(*gradients[:2]) | dict(zip(("value", "sink"), gradients[2:]))

    def zero_gradients(self, dtype: torch.dtype) -> list[torch.Tensor]:
        sink = () if self.sink is None else (self.sink,)
        return [torch.zeros(one.shape, dtype=dtype) for one in (*self.tensors()[:3], *sink)]

    def _band(self, is_cut: bool = False) -> Band | None:
        """`is_cut` is for the one sequence that was cut between two devices."""
        queries, keys = self.longest
        spans_all = self.mode == DEFAULT and self.before >= queries and self.after >= keys
        if self.mask is None or self.mode == ALL_MASK or spans_all:
            return None
        if self.mode in (DEFAULT, BAND) or is_cut:
            return band_between(self.before, self.after, from_end=self.mode != DEFAULT)
        return causal(from_end=self.mode not in (LEFT_UP, CUT_LEFT_UP))

    def _prefix(self, members: slice | list[int] = slice(None)) -> torch.Tensor | None:
        counts = self.mask is not None and self.mode in WITH_PREFIX
        return torch.tensor(self.prefix)[members] if counts else None

    def required_mask(self) -> torch.Tensor | None:
        """What the mask must hold, if the mode leaves no choice. It broadcasts to the mask's shape."""
        if (band := self._band()) is None:
            return None
        if self.mode not in EXPLICIT:
            return compressed_mask(with_prefix=self.mode == PREFIX_COMPRESSED)
        query, key = (torch.empty(1, 1, length, 0) for length in self.longest)
        first, end = Batch(query, key, key, 1, "", band=band, prefix=self._prefix()).span()
        places = torch.arange(key.shape[2])
        return ((places < first) | (places >= end)).squeeze((0, 1) if self.mode == DEFAULT else ())

    def why_undefined(self) -> str | None:
        if self.mask is not None:
            required, mask = self.required_mask(), self.mask.array.view(np.uint8)
            if mask.max() > 1 if required is None else (mask != required.numpy()).any():
                return "the mask holds other values than 0 and 1, or than sparseMode and its limits call for"
        if self.bias is not None and self.has_alibi:
            table = self.bias.wide
            if (table != alibi_rows(table[:, :, -1], ALIBI_ROWS)).tril(table.shape[3] - ALIBI_ROWS).any():
                return "a compressed bias does not depend on the distance alone"
        return None

    def _bias(
        self, bias: torch.Tensor | None, members: list[int], queries: int, keys: int
    ) -> torch.Tensor | None:
        if bias is not None and self.has_alibi:
            own = bias[members] if self.is_packed and len(bias) > 1 else bias
            return alibi_rows(own[:, :, -1, -keys:], queries)
        if bias is None or not self.is_packed:
            return bias
        sizes = [
            self.heads * one * other for one, other in zip(*map(lengths_of, (self.query_ends, self.key_ends)))
        ]
        return bias[packed_tokens(sizes, members)].view(-1, self.heads, queries, keys)

    def parts(self, tensors: Tensors) -> Iterator[Part]:
        """Packed sequences of equal lengths make one batch. Those without queries make none."""
        of_queries, of_keys = lengths_of(self.query_ends), lengths_of(self.key_ends)
        used = [number for number, length in enumerate(of_queries) if length]
        cut = {CUT_RIGHT_DOWN: used[-1], CUT_LEFT_UP: used[0]}.get(self.mode)
        for members in alike((*pair, number == cut) for number, pair in enumerate(zip(of_queries, of_keys))):
            rows, columns = of_queries[members[0]], of_keys[members[0]]
            if not rows:
                continue
            queries, keys = Place(self.layout, self.heads), Place(self.layout, self.key_heads)
            if self.is_packed:
                queries = queries._replace(within=packed_tokens(of_queries, members))
                keys = keys._replace(within=packed_tokens(of_keys, members))
            batch = Batch(
                queries.take(tensors.query),
                keys.take(tensors.key),
                keys.take(tensors.value),
                self.scale,
                self.query.dtype,
                hidden=None if tensors.hidden is None else tensors.hidden[..., :rows, :columns],
                band=self._band(is_cut=members[0] == cut),
                prefix=self._prefix(members if self.is_packed else slice(None)),
                bias=self._bias(tensors.bias, members, rows, columns),
                bias_scale=self.scale if self.scales_bias else 1,
                sink=None if self.sink is None else self.sink.wide.view(1, -1, 1, 1),
            )
            yield Part(batch, queries, keys)

    def _places(self, order: str) -> torch.Tensor:
        return statistic_places(lengths_of(self.query_ends), self.heads, order)

    def stored(self, statistics: torch.Tensor, order: str) -> torch.Tensor:
        """From `statistics_shape` to the flat lanes of the API."""
        flat = statistics.flatten()
        if self.is_packed:
            flat = torch.empty_like(flat).index_copy_(0, self._places(order).flatten(), flat)
        return flat.repeat_interleave(LANES)

    def loaded(self, stored: Operand, order: str) -> torch.Tensor:
        """The reverse of `stored`."""
        flat = stored.wide.flatten()[::LANES]
        return (flat[self._places(order)] if self.is_packed else flat).reshape(self.statistics_shape)
