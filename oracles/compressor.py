"""Groups of tokens, pooled channel by channel under a softmax of gates. A cache keeps unfinished ones."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Partly, Question, Undefined, Unsafe, sum_bound

from .compressor_call import RING, Batch, Span
from .estimate import Estimate, exact, plus, reshaped, summed, times
from .readings import Results, by_any, in_rows, only_where
from .softmax import of_estimate

_IN_CACHE = {"with Ape": True, "without Ape": False}
_BEFORE_FIRST = {"left out": True, "zeros": False}


def _projected(batch: Batch, weight: Operand, scales: Sequence[Operand]) -> Estimate:
    rows, columns = batch.x.wide.flatten(0, -2), weight.wide.T
    sums = Estimate(rows @ columns, sum_bound(rows.abs() @ columns.abs(), len(columns), "FLOAT"))
    return times(sums, *(exact(one.wide) for one in scales)) if scales else sums


def _slots(table: torch.Tensor, positions: torch.Tensor, block_size: int) -> torch.Tensor:
    """By a sequence's row of the table, or its one block for a ring. They are negative in the block 0."""
    blocks = table[positions // block_size] if table.ndim else table.expand_as(positions)
    return torch.where(blocks == 0, -1, blocks * block_size + positions % block_size)


def _addresses(batch: Batch, spans: list[Span], table: torch.Tensor, block_size: int) -> list[torch.Tensor]:
    """For each token its position and its slot, and for each group its row and the sources of its tokens.

    Sources are numbered through x and then the cache: -1 is before the first token, and -2 in the block 0.
    """
    positions, slots = torch.zeros(batch.tokens, dtype=torch.int64), torch.full((batch.tokens,), -1)
    rows, sources = [], []
    for span, own in zip(spans, table):
        new, places = slice(span.first, span.first + span.end - span.start), batch.positions(span)
        positions[new] = torch.arange(span.start, span.end)
        slots[new] = _slots(own, positions[new], block_size)
        cached = _slots(own, places.clamp(min=0), block_size)
        cached = torch.where(cached < 0, -2, batch.tokens + cached).masked_fill(places < 0, -1)
        sources.append(torch.where(places >= span.start, span.first + places - span.start, cached))
        rows.append(span.row + torch.arange(len(places)))
    return [positions, slots, torch.cat(rows), torch.cat(sources)]


def _needed_later(batch: Batch, spans: list[Span], positions: torch.Tensor) -> torch.Tensor:
    """Of each token's row of the cache, what the next call reads."""
    needed = torch.zeros(batch.tokens, 2, batch.parts, batch.head, dtype=torch.bool)
    for span in spans:
        new = slice(span.first, span.first + span.length)
        for part in range(batch.parts):
            needed[new, :, part] = (positions[new] >= batch.first_needed(span.end + part * batch.ratio))[
                :, None, None
            ]
    return needed.flatten(1)


def compressed(
    operands: Sequence[Any],
    cache: Operand,
    ape: Operand,
    table: Operand,
    mode: int,
    exports: bool | None,
    descales: Sequence[Operand] = (),
) -> tuple[Expected | Undefined, ...]:
    """`exports` is None for an operator that has no outputs for the gradient."""
    batch, (blocks, block_size, width), count = Batch(*operands), cache.shape, 2 if exports is None else 4
    spans, own, axes = batch.spans(), table.wide, batch.group_axes
    if not batch.tokens:
        kept = Partly(cache.bits, torch.zeros(0, dtype=torch.int64), exact(torch.zeros(0)).expected())
        shapes = [(*axes, batch.head), *[(*axes, batch.parts * batch.ratio, batch.head)] * (count - 2)]
        return kept, *(exact(torch.zeros(shape)).expected() for shape in shapes)
    if spans is None or ((own < 0) | (own >= blocks)).any():
        return (Unsafe("a length, a position or a block is out of range"),) * count
    if mode == RING:
        fits = max(span.length for span in spans) + batch.parts * batch.ratio - 1 <= block_size
    else:
        fits = max(span.end for span in spans) <= own.shape[1] * block_size
    if not fits:
        return (Unsafe("a sequence is longer than its blocks"),) * count
    positions, slots, rows, sources = _addresses(batch, spans, own, block_size)
    if (sources == -2).any() or len(own[own > 0].unique()) < (own > 0).sum():
        return (Undefined("a block comes twice, or a history lies in the block 0"),) * count

    kv = _projected(batch, batch.wkv, descales[:2])
    gates = _projected(batch, batch.wgate, descales[::2])
    biased, history = (
        plus(gates, exact(ape.wide[positions % batch.ratio])),
        cache.wide.reshape(-1, 2, width // 2),
    )
    members = torch.arange(batch.parts * batch.ratio)
    is_cached, is_missing = (sources >= batch.tokens)[..., None], (sources < 0)[..., None]

    def halves(each: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
        return each.unflatten(-1, (batch.parts, batch.head))[places, members // batch.ratio]

    def grouped(new: Estimate, old: torch.Tensor) -> Estimate:
        value, error = (halves(part, sources.clamp(0, batch.tokens - 1)) for part in new)
        value = torch.where(is_cached, halves(old, (sources - batch.tokens).clamp(min=0)), value)
        return Estimate(value.masked_fill(is_missing, 0), error.masked_fill(is_cached | is_missing, 0))

    def placed(x: Estimate) -> Expected:
        whole = torch.zeros(2, prod(axes), *x.value.shape[1:], dtype=torch.float64)
        whole[0, rows], whole[1, rows] = x
        return reshaped(Estimate(*whole), *axes, *x.value.shape[1:]).expected()

    values, bias = grouped(kv, history[:, 0]), halves(ape.wide, members % batch.ratio)

    def pooled(has_ape: bool, leaves_out: bool) -> Results:
        scores = plus(grouped(biased, history[:, 1]), exact(bias * (is_cached & (not has_ape))))
        if leaves_out:
            scores = Estimate(scores.value.masked_fill(is_missing, -torch.inf), scores.error)
        shares = Estimate(*(part.mT for part in of_estimate(Estimate(scores.value.mT, scores.error.mT))))
        weighed = times(shares, values)
        if not exports:
            return (placed(summed(weighed, 1)),)
        question = Question("What does kvOut hold?", ["the weighed values", "the values"])
        return placed(summed(weighed, 1)), placed(shares), OneOf(map(placed, (weighed, values)), question)

    readings = list(
        product(
            list(_IN_CACHE)[: 1 + bool(is_cached.any())], list(_BEFORE_FIRST)[: 1 + bool(is_missing.any())]
        )
    )
    question = Question(
        "What stands for the group before the first?",
        [first if is_missing.any() else None for _, first in readings],
    )
    outputs = by_any((pooled(_IN_CACHE[ape], _BEFORE_FIRST[first]) for ape, first in readings), question)
    has_group = torch.zeros(prod(axes), dtype=torch.bool).index_fill(0, rows, True).reshape(axes)
    filled = [
        in_rows(one, has_group, len(axes) + 1 + (place > 0))
        for place, one in enumerate(outputs)
        if isinstance(one, Expected)
    ]

    is_stored = slots >= 0
    places = slots[is_stored, None] * width + torch.arange(width)
    stored = (
        Estimate(
            *(torch.cat(parts, 1)[is_stored] for parts in zip(kv, biased if has_ape else gates))
        ).expected()
        for has_ape in _IN_CACHE.values()
    )
    states: Expected = Partly(
        cache.bits, places, OneOf(stored, Question("How is a score cached?", list(_IN_CACHE)))
    )
    if mode == RING:
        known = torch.ones(cache.numel, dtype=torch.bool)
        known[places] = _needed_later(batch, spans, positions)[is_stored]
        states = only_where(states, known.reshape(cache.shape))
    return states, *filled, *[Undefined("gradEnabled is false")] * (count - 1 - len(filled))
