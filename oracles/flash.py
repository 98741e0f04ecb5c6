"""What FlashAttentionScore and its relatives must give, forward and backward."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined

from .attention import UNIT, attend, unknown
from .attention_gradient import OtherForwardError, Saved, gradients
from .attention_layout import Place
from .cube import Estimate
from .flash_call import Call, Part

_RESERVED = Undefined("the parameter is reserved")
_ABSENT = Undefined("the parameter is reserved, or the call lacks what it is the gradient of")


def _put(whole: Estimate, place: Place, part: Estimate) -> None:
    for into, own in zip(whole, part):
        place.put(into, own)


def _in_any_order(call: Call, options: Iterator[Expected], asks: bool) -> Expected:
    text = f"the order of the statistics, where {call.orders[0]} is usual"
    return OneOf(options, Question(text, call.orders) if asks else None) if call.orders[1:] else next(options)


def forward(
    arguments: Sequence[Any], outputs: Sequence[Operand]
) -> tuple[Expected | Undefined, ...] | Undefined:
    call = Call(*arguments)
    if why := call.why_undefined():
        return Undefined(why)
    output, maximum, total = map(unknown, (call.output_shape, call.statistics_shape, call.statistics_shape))
    for part in call.parts(call.tensors()):
        places = part.queries, part.statistics, part.statistics
        for whole, place, own in zip((output, maximum, total), places, attend(part.batch)):
            _put(whole, place, own)

    def stored(statistic: Estimate, out: Operand) -> Iterator[Expected]:
        for order in call.orders:
            yield Estimate(*(call.stored(one, order).view(out.shape) for one in statistic)).expected(None)

    statistics = [
        _in_any_order(call, stored(one, out), asks=one is total)
        for one, out in zip((maximum, total), outputs)
    ]
    return *statistics, _RESERVED, output.expected(None)


def with_saved(call: Call, operands: Sequence[Operand], order: str) -> Iterator[tuple[Part, Saved]]:
    """`operands` are the specs' `saved`."""
    gradient, output = (one.wide for one in operands[:2])
    statistics = [call.loaded(one, order) for one in operands[2:]]
    for part in call.parts(call.tensors()):
        yield part, Saved(*map(part.queries.take, (gradient, output)), *map(part.statistics.take, statistics))


def backward(
    arguments: Sequence[Any], saved: Sequence[Operand], fields: Sequence[str]
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The statistics must be the forward's in one order. A device that reads them in another that the page
    allows must give what the formula makes of that. `fields` say what each output is the gradient of.
    """
    call = Call(*arguments)
    if why := call.why_undefined():
        return Undefined(why)

    @cache
    def computed(order: str, as_given: bool) -> dict[str, Expected]:
        results = [Estimate(one, one.clone()) for one in call.zero_gradients(torch.float64)]
        for part, own in with_saved(call, saved, order):
            places = part.queries, part.keys, part.keys
            found = gradients(part.batch, own, as_given)
            for whole, place, one in zip(results, places, found):
                _put(whole, place, one)
            for whole, one in zip(results[3:], found[3:]):
                whole.values.add_(one.values)
                whole.bound.add_(one.bound + UNIT * (whole.values.abs() + one.values.abs()))
        values, bounds = map(call.by_field, zip(*results))
        return {field: Estimate(values[field], bounds[field]).expected(None) for field in values}

    def options(output: str, right: str) -> Iterator[Expected]:
        for order in call.orders:
            is_same = all(call.loaded(one, order).equal(call.loaded(one, right)) for one in saved[2:])
            yield (computed(right, False) if is_same else computed(order, True))[output]

    for right in call.orders:
        with suppress(OtherForwardError):
            known = computed(right, False)
            return tuple(
                _in_any_order(call, options(one, right), asks=one == "value") if one in known else _ABSENT
                for one in fields
            )
    return Undefined("the saved statistics are not those of this query and key")
