"""Enough draws to show a distribution. The same stream gives the same bits, and another independent ones."""

from collections.abc import Iterator
from itertools import chain, combinations, repeat
from typing import NamedTuple

import numpy as np

from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.data import NoDataError, data_source, make_inputs
from aclnn_cts.cases.streams import ALIGNMENT, Stream, stream_arguments, stream_of
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Case,
    DeviationError,
    Generator,
    Group,
    Plan,
    Planned,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.checks.takes import Drawn
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.spec.model import INTEGER_TYPES
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.dtypes import integer_range

# How many dimensions are large, their size, and that of the others.
_SIZES = ((1, 20011, 5), (2, 257, 17))
_MOST_SHORT = 2  # further dimensions stay as small as they can be
# Each has a step that is lost in 32 bits. An offset keeps its alignment. Its least step, which is about what
# a framework adds for each call, may merely shift the stream; the others move past all that a call draws.
_SEED_STEPS, _OFFSET_STEPS = (1, 2**32), (ALIGNMENT, 2**26, 2**36)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Each dimension very long, and each pair of them large."""
    names = builder.dimensions.names
    for count, size, small in _SIZES:
        for large in combinations(names, count):
            short = [name for name in names if name not in large][:_MOST_SHORT]
            yield Plan(dtype, dims={n: size if n in large else small for n in names if n in (*large, *short)})


def _steps(contract: Contract) -> list[tuple[str, int]]:
    """The seed, which `random` names first, and each offset change alone."""
    return [
        (name, step)
        for number, name in enumerate(contract.spec.random)
        for step in (_OFFSET_STEPS if number else _SEED_STEPS)
    ]


def _stepped(contract: Contract, first: Call, name: str, step: int) -> Call:
    """The call itself if the parameter is a tensor, whose data takes the step, or if it has no room."""
    if dtype := INTEGER_TYPES.get(contract.params[name].type):
        low, high = integer_range(dtype)
        for value in (first.args[name] + step, first.args[name] - step):
            call = Call(first.op, first.args | {name: value})
            if low <= value <= high and contract.judge(call, first_only=True) is VALID:
                return call
    return first


def other_streams(builder: CallBuilder, plan: Plan, first: Call, integer: Integers) -> list[Call]:
    """One call for each step, and then the first again."""
    return [*(_stepped(builder.contract, first, *step) for step in _steps(builder.contract)), first]


class OnTheSameData(Planned):
    """Every call of a sequence gets the data of the first, but for a seed or an offset."""

    def drawn(self, generator: Generator, group: Group) -> Drawn:
        drawn = super().drawn(generator, group)
        for case in drawn.cases:
            _fix_data(generator, case)
        return drawn

    def restore(self, generator: Generator, case: Case) -> str:
        lost = super().restore(generator, case)
        _fix_data(generator, case)
        return lost


def _fix_data(generator: Generator, case: Case) -> None:
    from aclnn_cts.compare.oracle import Oracle  # late, since it imports torch

    contract, rng = generator.builder.contract, data_source(case, 0, generator.seed)
    try:
        inputs = make_inputs(contract, case, 0, rng, finite_only=True)
        case.given = Oracle(contract).fitted(contract, case.call, inputs, rng)
    except NoDataError:
        case.calls = case.calls[:1]  # its trial finds the same, and says so
        return
    if len(case.calls) == len(steps := _steps(contract)) + 2:
        given = case.given
        later = [
            given | {name: [_raised(one, step) for one in given[name]]} if name in given else given
            for name, step in steps
        ]
        case.given_later = (*later, given)


def _raised(elements: Array, step: int) -> Array:
    return np.asarray(elements.astype(np.int64) + step).astype(elements.dtype)


class _Launched(NamedTuple):
    number: int
    stream: Stream
    told: str


def _launched(answer: Answer) -> list[_Launched]:
    case, found = answer.case, []
    for number, (call, given) in enumerate(
        zip(case.calls, chain([case.given], case.given_later, repeat(case.given)))
    ):
        held = ", ".join(
            f"{name} = {n}" for name, n in stream_arguments(answer.contract, call, given).items()
        )
        found.append(
            _Launched(number, stream_of(answer.contract, call, given), f"call {number + 1} ({held})")
        )
    return found


def assert_same_stream_repeats(answer: Answer) -> None:
    """Also where its offset is split between two parameters in another way."""
    if not (answer.review and answer.contract.deterministic):
        return
    launched = _launched(answer)
    for one, other in [(launched[0], launched[-1]), *combinations(launched[:-1], 2)]:
        if one.stream == other.stream and (name := answer.review.first_difference(one.number, other.number)):
            raise DeviationError(
                "nondeterministic" if other is launched[-1] else "wrong-result",
                "the same bits from the same seed and the same sum of offsets",
                f"{name} of {other.told} differs from that of {one.told}",
            )


def assert_other_streams_are_independent(answer: Answer) -> None:
    from aclnn_cts.compare.independence import likeness

    if not (review := answer.review):
        return
    first, *others = _launched(answer)
    for other in {one.stream: one for one in others if one.stream != first.stream}.values():
        is_near = abs(other.stream.offset - first.stream.offset) == ALIGNMENT
        for (output, got, *_), found in zip(review.of_launch(0), review.of_launch(other.number)):
            if alike := likeness(output.expected, got, found.got, output.tensor, review.policy, is_near):
                expected = f"in {output.name} of {first.told} and {other.told}, {alike.demand}"
                raise DeviationError("wrong-result", expected, alike.found)


@check(
    "random",
    OnTheSameData(plans, smoke=8, applies=lambda builder: builder.contract.spec.random, then=other_streams),
    finds=("stale-state", "integer-width", "precision"),
)
def test_seed_and_offset_choose_the_stream(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
    assert_same_stream_repeats(answer)
    assert_other_streams_are_independent(answer)
