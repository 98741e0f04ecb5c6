"""A call that fills every core: on two streams at once, and twice under the deterministic switch."""

from collections.abc import Iterator
from dataclasses import replace

from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.sizes import MIDDLING, Planner, family_heads
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Case,
    assert_no_stray_write,
    assert_right_result,
    assert_same_bits,
    assert_status,
    check,
)
from aclnn_cts.checks.grown import Grown


def on_every_core(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    """Not so large that it may be judged piecewise, since such a call is launched once."""
    yield Planner(builder, dtype, integer).joint(2 * MIDDLING, evenly=True)


def at_once_and_again(builder: CallBuilder, growth: Growth, case: Case, integer: Integers) -> Iterator[Case]:
    yield replace(case, label=f"streams,{case.label}", manner="two-streams")
    yield replace(case, label=f"switch,{case.label}", deterministic=True, repeats=2)


@check(
    "races", Grown(on_every_core, lambda generator: family_heads(generator.builder)[:3], at_once_and_again)
)
def test_no_race_on_many_tiles(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_same_bits(answer)
    assert_right_result(answer)
