"""A call gives the same bits every time, whatever its outputs and workspace held before."""

from collections.abc import Iterator

from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Plan,
    Planned,
    assert_no_stray_write,
    assert_right_result,
    assert_same_bits,
    assert_status,
    check,
)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Calls to launch several times: with ties and duplicates, and large enough to span tiles and cores."""
    for name in ("random", "ties", "ties"):
        yield Plan(dtype, input_layout="any", output_layout="any", data=name)
    aims = (("ties", 97), ("random", 2049), ("random", 4099), ("ties", 8197))
    for slot, (name, size) in zip(builder.slots_in_turn(dtype), aims):
        yield Plan(dtype, sizes={slot: size}, data=name)


@check("repeat", Planned(plans, smoke=4, repeats=3), finds=("synchronisation",))
def test_same_bits_from_every_launch(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_same_bits(answer)
    assert_right_result(answer)
