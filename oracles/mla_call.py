"""The arguments of attention over original and compressed keys, and the rows that each query takes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Operand

from .attention_batch import ENDLESS

WIDTH, ROPE, GROUP = 512, 64, 64  # columns; a packed row has a scale for each group of those before the rope
CODED = WIDTH - ROPE
CAUSAL, BAND = 3, 4
BY_BLOCK, BY_ROW = 2, 3  # quantMode 2, with the scales after all the keys of a block, or each after its key


class OutsideError(Exception):
    """A length, a block or an index points outside its tensor."""


class OtherLengthError(Exception):
    """The compressed keys do not stand for as many tokens as there are original ones."""


class Side(NamedTuple):
    """One kind of keys, which are their own values."""

    keys: Operand
    indices: Operand | None
    table: Operand | None
    ends: Operand | None
    used: Operand | None
    selected: Operand | None  # how many of each query's indices count
    descale: Operand | None
    mask: int

    @property
    def rows(self) -> int:
        return self.keys.numel // self.keys.shape[-1]


class Call(NamedTuple):
    query: Operand
    ends: Operand | None
    used: Operand | None
    original: Side | None
    compressed: Side | None
    residual: Operand | None
    sinks: Operand | None
    scale: float
    ratio: int
    window: tuple[int, int]
    descale: Operand | None
    packing: int  # the quantMode of packed rows, or 0

    @property
    def sides(self) -> list[Side]:
        return [side for side in (self.original, self.compressed) if side]

    @property
    def heads(self) -> int:
        return self.query.shape[-2]

    @property
    def tokens(self) -> int:
        return self.query.numel // (self.heads * WIDTH)

    @property
    def batch(self) -> int:
        return self.ends.numel - 1 if self.ends else self.query.shape[0]


def _given(argument: Any) -> Any:
    return None if isinstance(argument, Operand) and not argument.numel else argument


def call_of(operands: tuple[Any, ...]) -> Call:
    """An empty optional tensor stands for none."""
    query, ends, used, original, compressed, *rest = operands
    sides = [Side(*map(_given, one)) if one and _given(one[0]) else None for one in (original, compressed)]
    return Call(query, _given(ends), _given(used), sides[0], sides[1], *map(_given, rest))


class Taken(NamedTuple):
    """What the queries of one sequence take of one side: a line for each, with -1 for no key."""

    rows: torch.Tensor  # of the side's tensor, counted over all its leading axes
    first: int  # without indices, the place in the sequence for which the first column stands
    start: int  # without a table, the row at which the sequence starts
    length: int


class Sequence(NamedTuple):
    tokens: slice
    taken: list[Taken]


def _extents(
    whole: Operand, ends: Operand | None, used: Operand | None, table: Operand | None = None
) -> list[tuple[int, int]]:
    """The first row and the length of each sequence."""
    if table:
        rooms = torch.full(table.shape[:1], table.shape[1] * whole.shape[1])
    elif ends:
        rooms = ends.wide.diff()
        if ends.wide[0] != 0 or ends.wide[-1] > whole.shape[0]:
            raise OutsideError
    else:
        rooms = torch.full(whole.shape[:1], whole.shape[1])
    lengths = used.wide if used else rooms
    if ((lengths < 0) | (lengths > rooms)).any():
        raise OutsideError
    return list(zip((rooms.cumsum(0) - rooms).tolist(), lengths.tolist()))


def _original_span(call: Call, mask: int, queries: int, length: int) -> tuple[torch.Tensor, torch.Tensor]:
    reaches = {BAND: call.window, CAUSAL: (-1, 0)}.get(mask, (-1, -1))
    left, right = (ENDLESS if one < 0 else min(one, ENDLESS) for one in reaches)
    own = torch.arange(length - queries, length)[:, None]
    return own - left, own + right + 1


def _compressed_span(call: Call, mask: int, queries: int, before: int) -> tuple[torch.Tensor, torch.Tensor]:
    """`before` is the sequence's length before compression."""
    through = torch.arange(before - queries, before)[:, None] + 1
    return torch.zeros_like(through), through // call.ratio + (0 if mask == CAUSAL else ENDLESS)


def _taken(
    side: Side,
    number: int,
    tokens: slice,
    extent: tuple[int, int],
    span: tuple[torch.Tensor, ...],
    margin: int,
) -> Taken:
    (start, length), first = extent, 0
    low, high = (span[0] - margin).clamp(0, length), (span[1] + margin).clamp(0, length)
    if side.indices:
        slots = side.indices.shape[-1]
        places = side.indices.bits.reshape(-1, slots)[tokens].long()
        if side.selected:
            selected = side.selected.wide.reshape(-1, 1)[tokens]
            if ((selected < 0) | (selected > slots)).any():
                raise OutsideError
            places = places.masked_fill(torch.arange(slots) >= selected + margin, -1)
        if ((places < -1) | (places >= length)).any():
            raise OutsideError
    else:
        first = int(low.min())
        places = torch.arange(first, max(int(high.max()), first)).expand(len(low), -1)
    is_seen, rows = (places >= low) & (places < high), places + start
    if side.table:
        size = side.keys.shape[1]
        rows = side.table.wide[number][places.clamp(min=0) // size] * size + places % size
        if (is_seen & ((rows < 0) | (rows >= side.rows))).any():
            raise OutsideError
    return Taken(rows.masked_fill(~is_seen, -1), first, start, length)


def sequences(call: Call, margin: int = 0) -> Iterator[Sequence]:
    """Those that have a query. With a `margin`, each also takes so many keys past its limits."""
    extents = [_extents(side.keys, side.ends, side.used, side.table) for side in call.sides]
    for number, (start, queries) in enumerate(_extents(call.query, call.ends, call.used)):
        if not queries:
            continue
        tokens, taken = slice(start, start + queries), []
        if side := call.original:
            span = _original_span(call, side.mask, queries, extents[0][number][1])
            taken.append(_taken(side, number, tokens, extents[0][number], span, margin))
        if side := call.compressed:
            row, length = extents[-1][number]
            before = length * call.ratio + (int(call.residual.wide[number]) if call.residual else 0)
            if taken and side.table and not side.used:  # nothing else tells the length
                before, length = taken[0].length, min(taken[0].length // call.ratio, length)
            if taken and side.mask == CAUSAL and before != taken[0].length:
                raise OtherLengthError
            span = _compressed_span(call, side.mask, queries, before)
            taken.append(_taken(side, number, tokens, (row, length), span, margin))
        yield Sequence(tokens, taken)


def _unpacked(keys: Operand, packing: int) -> torch.Tensor:
    """The scaled codes, and then the rope."""
    raw, scales = keys.bits.view(torch.uint8).reshape(-1, keys.shape[-1]), CODED // GROUP
    if packing == 1:
        rope, codes, rest = raw.tensor_split((2 * ROPE, 2 * ROPE + CODED), 1)
        factors = rest[:, : 2 * scales].contiguous().view(torch.bfloat16).double()
    else:
        together = keys.shape[1] if packing == BY_BLOCK else 1
        rows, rest = raw.reshape(len(raw) // together, -1).tensor_split((together * (CODED + 2 * ROPE),), 1)
        codes, rope = rows.reshape(len(raw), -1).tensor_split((CODED,), 1)
        exponents = rest.reshape(len(raw), -1)[:, :scales].double()
        factors = (exponents - 127).exp2().masked_fill(exponents == 255, torch.nan)
    values = codes.contiguous().view(torch.float8_e4m3fn).double() * factors.repeat_interleave(GROUP, 1)
    return torch.cat([values, rope.contiguous().view(torch.bfloat16).double()], 1)


def keys_of(call: Call, side: Side) -> torch.Tensor:
    if call.packing:
        return _unpacked(side.keys, call.packing)
    rows = side.keys.wide.reshape(-1, WIDTH)
    return rows * side.descale.wide if side.descale else rows


def queries_of(call: Call) -> torch.Tensor:
    """With the axes token, head and element."""
    rows = call.query.wide.reshape(-1, call.heads, WIDTH)
    return rows * call.descale.wide if call.descale else rows


def joined_rows(call: Call, sequence: Sequence) -> torch.Tensor:
    """Those of both sides, counted as if the compressed keys followed the original ones."""
    offsets = 0, call.sides[0].rows
    return torch.cat(
        [(one.rows + by).masked_fill(one.rows < 0, -1) for one, by in zip(sequence.taken, offsets)], 1
    )
