"""The deterministic switch selects other kernels. They are right, and agree where the page says so."""

from collections.abc import Iterator

from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Launched,
    Plan,
    assert_no_stray_write,
    assert_right_result,
    assert_same_bits,
    assert_status,
    check,
)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """With duplicates, and large enough for cores to share a sum."""
    yield Plan(dtype, rest="plain")
    yield Plan(dtype, input_layout="any", output_layout="any", data="ties")
    for slot, (name, size) in zip(builder.slots_in_turn(dtype), (("ties", 101), ("random", 2053))):
        yield Plan(dtype, sizes={slot: size}, rest="plain", data=name)


@check(
    "switch", Launched(plans, smoke=1, repeats=3, deterministic=True), finds=("synchronisation", "dispatch")
)
def test_under_the_deterministic_switch(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_same_bits(answer)
    assert_right_result(answer)
