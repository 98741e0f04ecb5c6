"""What FlashAttentionScore and its relatives must give, forward and backward."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined

from .attention import attend, unknown
from .attention_gradient import OtherForwardError, Saved, gradients
from .attention_layout import Place
from .cube import Estimate
from .flash_call import Call, Part

_RESERVED = Undefined("the parameter is reserved")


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
    arguments: Sequence[Any], saved: Sequence[Operand]
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The statistics must be the forward's in one order. A device that reads them in another that the page
    allows must give what the formula makes of that.
    """
    call = Call(*arguments)
    if why := call.why_undefined():
        return Undefined(why)

    @cache
    def computed(order: str, as_given: bool) -> list[Expected]:
        shapes = call.query.shape, call.key.shape, call.value.shape
        results = [Estimate(*torch.zeros(2, *shape, dtype=torch.float64)) for shape in shapes]
        for part, own in with_saved(call, saved, order):
            places = part.queries, part.keys, part.keys
            for whole, place, one in zip(results, places, gradients(part.batch, own, as_given)):
                _put(whole, place, one)
        return [one.expected(None) for one in results]

    def options(output: int, right: str) -> Iterator[Expected]:
        for order in call.orders:
            is_same = all(call.loaded(one, order).equal(call.loaded(one, right)) for one in saved[2:])
            yield (computed(right, False) if is_same else computed(order, True))[output]

    for right in call.orders:
        with suppress(OtherForwardError):
            computed(right, False)
            return *(_in_any_order(call, options(one, right), asks=one == 2) for one in range(3)), _RESERVED
    return Undefined("the saved statistics are not those of this query and key")
