"""Enough draws to show a distribution. The same stream gives the same bits, and another gives others."""

from collections.abc import Iterator
from itertools import combinations

from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.data import NoDataError, data_source, make_inputs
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
from aclnn_cts.spec.contract import VALID
from aclnn_cts.spec.model import INTEGER_TYPES
from aclnn_cts.tensor.dtypes import integer_range

# How many dimensions are large, their size, and that of the others.
_SIZES = ((1, 20011, 5), (2, 257, 17))
_MOST_SHORT = 2  # further dimensions stay as small as they can be
# Each has a step that is lost in 32 bits. An offset moves past all that a call draws, so that the streams
# do not overlap, and keeps its alignment.
_SEED_STEPS, _OFFSET_STEPS = (1, 2**32), (2**26, 2**36)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Each dimension very long, and each pair of them large."""
    names = builder.dimensions.names
    for count, size, small in _SIZES:
        for large in combinations(names, count):
            short = [name for name in names if name not in large][:_MOST_SHORT]
            yield Plan(dtype, dims={n: size if n in large else small for n in names if n in (*large, *short)})


def other_streams(builder: CallBuilder, plan: Plan, first: Call, integer: Integers) -> Iterator[Call]:
    """The seed, which `random` names first, and each offset, changed alone. Then the first call again."""
    contract = builder.contract
    for number, name in enumerate(contract.spec.random):
        if dtype := INTEGER_TYPES.get(contract.params[name].type):
            low, high = integer_range(dtype)
            for step in _OFFSET_STEPS if number else _SEED_STEPS:
                values = [
                    one for one in (first.args[name] + step, first.args[name] - step) if low <= one <= high
                ]
                calls = [Call(first.op, first.args | {name: value}) for value in values]
                yield from [call for call in calls if contract.judge(call, first_only=True) is VALID][:1]
    yield first


class OnTheSameData(Planned):
    """Every call of a sequence gets the data of the first."""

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


def assert_same_stream_repeats(answer: Answer) -> None:
    review, last = answer.review, len(answer.launches) - 1
    if review and answer.contract.deterministic and (name := review.first_difference(0, last)):
        expected = f"the same bits from the same {' and '.join(answer.contract.spec.random)}"
        raise DeviationError("nondeterministic", expected, f"{name} of call {last + 1} differs from call 1's")


def assert_other_streams_differ(answer: Answer) -> None:
    """Unless two right results may well be equal, as when only one value can be drawn."""
    from aclnn_cts.compare.distributions import FALSE_ALARM, chance_of_recurring

    if not (review := answer.review):
        return
    first = answer.case.call.args
    for number, call in enumerate(answer.case.calls[1:-1], start=1):
        for (output, got, *_), other in zip(review.of_launch(0), review.of_launch(number)):
            if (
                got.tobytes() == other.got.tobytes()
                and chance_of_recurring(output.expected, got, output.tensor, review.policy) < FALSE_ALARM
            ):
                name = next(name for name in answer.contract.spec.random if call.args[name] != first[name])
                raise DeviationError(
                    "wrong-result",
                    f"other draws with {name} = {call.args[name]} than with {first[name]}",
                    f"{output.name} has the same bits in call {number + 1} as in call 1",
                )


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
    assert_other_streams_differ(answer)
