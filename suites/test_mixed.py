"""Every factor at random."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from aclnn_cts.cases.layouts import ANY_PARENT
from aclnn_cts.cases.patterns import classes_for
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Plan,
    Planned,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)

_MIXED_PER_DTYPE = 30
_MIXED_PER_OPERATOR = 1050
_ONE_IN = 5  # comes again as a framework passes it; odd, since every second plan has ordinary data


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    classes = classes_for(builder.contract, dtype)
    dtype_count = len(builder.dtypes[builder.lead])
    # An operator with few dtypes has few cases in the other checks.
    for number in range(max(_MIXED_PER_DTYPE, (_MIXED_PER_OPERATOR - 70 * dtype_count) // dtype_count)):
        name = classes[number // 2 % len(classes)] if number % 2 else "random"
        yield Plan(dtype, input_layout="any", output_layout="any", data=name)


def as_a_framework(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Some of them again. A library may refuse tags, so these take the place of none."""
    turn = builder.dtypes[builder.lead].index(dtype)
    for number, plan in enumerate(islice(plans(builder, dtype), turn % _ONE_IN, None, _ONE_IN)):
        in_parents = replace(plan, input_layout=ANY_PARENT, output_layout=ANY_PARENT)
        yield builder.as_passed(in_parents, tagged=number % 3 > 0)


@check("mixed", Planned(plans, smoke=10, beyond_smoke=as_a_framework), finds=("specialised-path",))
def test_every_factor_at_random(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
