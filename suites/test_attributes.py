"""Each flag, mode and integer attribute, on calls of many tiles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from aclnn_cts.cases.attributes import at_their_ends
from aclnn_cts.cases.case import aim_of
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.sizes import MIDDLING, MODEST, Planner, family_heads
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Case,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
    label_of,
)
from aclnn_cts.checks.grown import Grown


def wide_and_tall(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    planner = Planner(builder, dtype, integer)
    if not all(param.holds_tensors for param in builder.contract.params.values()):
        yield planner.joint(MODEST, evenly=True)
        for short, long in permutations(planner.names[-2:]) if len(planner.names) > 1 else ():
            yield planner.growth({short: integer(24, 48), long: integer(2000, 4000)}, MIDDLING)


def with_other_attributes(
    builder: CallBuilder, growth: Growth, case: Case, integer: Integers
) -> Iterator[Case]:
    for change, call in at_their_ends(builder, case.call, integer):
        passed = builder.described(call, growth.plan)
        yield replace(case, label=label_of(f"{change},{aim_of(case.label)}", passed), calls=(passed,))


@check(
    "attributes",
    Grown(wide_and_tall, lambda generator: family_heads(generator.builder)[:4], with_other_attributes),
)
def test_each_attribute_on_many_tiles(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
