"""Two launches that are under way at once, each with its own stream and buffers, do not meet."""

from collections.abc import Iterator

from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Launched,
    Plan,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Views need a workspace, and a long launch is still running when the other starts."""
    yield Plan(dtype, rest="plain")
    yield Plan(dtype, rest="plain", input_layout="any", output_layout="any")
    for slot, (name, size) in zip(builder.slots_in_turn(dtype), (("random", 521), ("random", 4111))):
        yield Plan(dtype, sizes={slot: size}, rest="plain", data=name)


@check("streams", Launched(plans, smoke=1, manner="two-streams", calls=2), finds=("synchronisation",))
def test_two_streams_at_once(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
