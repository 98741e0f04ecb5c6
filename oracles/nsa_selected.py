"""Native sparse attention over the blocks of keys that each query selects, and its gradient."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Shape, Undefined, Unsafe

from .attention import Attended, attend, settled, unknown
from .attention_batch import causal
from .attention_gradient import OtherForwardError, Saved, gradients
from .attention_layout import Place
from .cube import Estimate
from .nsa_call import LANES, Call, Part
from .readings import only_where
from .selected_attention import UNUSED, hidden_by_indices, repeats

STRAY_PAGE = Unsafe("the table names a page outside the cache")
_SEVERAL_TOKENS = Question("each of several new tokens sees", ("all the keys", "those up to its own"))
_STRAY_BLOCK = Unsafe("an index names a block outside its sequence")


def put(whole: Estimate, place: Place, part: Estimate) -> None:
    for into, own in zip(whole, part):
        place.put(into, own)


def joined(call: Call, results: Iterable[tuple[Part, Attended]]) -> Attended:
    """With the axes T, N, and Dv or the lanes."""
    shape = call.output_shape()
    wholes = Attended(unknown(shape), unknown((*shape[:2], LANES)), unknown((*shape[:2], LANES)))
    for part, attended in results:
        for whole, own in zip(wholes, attended):
            put(whole, part.queries, own)
    return wholes


def padded_output(call: Call, readings: Iterable[Estimate], shape: Shape) -> Expected:
    options = (Estimate(*(part.view(shape) for part in one)).expected(None) for one in readings)
    return only_where(
        OneOf(options, _SEVERAL_TOKENS), call.in_use().expand(call.output_shape()).reshape(shape)
    )


def indices_of(call: Call, part: Part, indices: Operand) -> torch.Tensor:
    """B, Nkv, Sq, count."""
    return part.selections.take(indices.wide.reshape(call.tokens, call.key_heads, -1))


def selecting(part: Part, indices: torch.Tensor, block: int) -> Part:
    hidden = hidden_by_indices(indices, block, part.batch.key.shape[2])
    return part._replace(batch=part.batch._replace(hidden=part.batch.for_each_head(hidden)))


def _selected(
    call: Call, indices: Operand, block: int, lowest: int
) -> list[tuple[Part, torch.Tensor]] | None:
    """Each part with the rows that select a block twice, or None if an index is out of range."""
    found = []
    for part in call.parts():
        own = indices_of(call, part, indices)
        if ((own < lowest) | (own * block >= part.lengths)).any():
            return None
        found.append((selecting(part, own, block), part.batch.for_each_head(repeats(own))))
    return found


def _attended(call: Call, parts: list[tuple[Part, torch.Tensor]], is_causal: bool = False) -> Attended:
    def of(part: Part, twice: torch.Tensor) -> tuple[Part, Attended]:
        results = attend(part.batch._replace(band=causal(from_end=True)) if is_causal else part.batch)
        if twice.any():
            results = Attended(*(settled(one, twice | one.values.isnan()) for one in results))
        return part, results

    return joined(call, (of(*one) for one in parts))


def forward(arguments: Sequence[Any], indices: Operand, block: int) -> tuple[Expected, ...] | Unsafe:
    call = Call(*arguments)
    if (parts := _selected(call, indices, block, 0)) is None:
        return _STRAY_BLOCK
    output, maximum, total = _attended(call, parts)
    return maximum.expected(None), total.expected(None), output.expected(None)


def decode(arguments: Sequence[Any], indices: Operand, block: int, shape: Shape) -> Expected | Unsafe:
    call = Call(*arguments)
    if call.has_stray_pages:
        return STRAY_PAGE
    if (parts := _selected(call, indices, block, UNUSED)) is None:
        return _STRAY_BLOCK
    manners = (False, True)[: max(call.query_lengths)]
    return padded_output(call, (_attended(call, parts, is_causal).output for is_causal in manners), shape)


def saved_of(part: Part, saved: Sequence[torch.Tensor]) -> Saved:
    gradient, output, maximum, total = map(part.queries.take, saved)
    return Saved(gradient, output, maximum[..., :1], total[..., :1])


def backward(
    arguments: Sequence[Any], indices: Operand, block: int, saved: Sequence[Operand]
) -> tuple[Expected, ...] | Undefined | Unsafe:
    call, given = Call(*arguments), [one.wide for one in saved]
    if (parts := _selected(call, indices, block, 0)) is None:
        return _STRAY_BLOCK
    if any(twice.any() for _, twice in parts):
        return Undefined("a query selects a block twice")
    results = [unknown(one.shape) for one in call[:3]]
    for part, _ in parts:
        try:
            found = gradients(part.batch, saved_of(part, given))
        except OtherForwardError:
            return Undefined("the saved statistics are not those of this query and key")
        for whole, place, own in zip(results, (part.queries, part.keys, part.keys), found):
            put(whole, place, own)
    return tuple(one.expected(None) for one in results)
