"""A call is right whichever operator ran just before it in the process."""

from aclnn_cts.checks import (
    Answer,
    Following,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)


@check("after", Following("others", smoke=3), finds=("stale-state",))
def test_right_after_each_other_operator(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
