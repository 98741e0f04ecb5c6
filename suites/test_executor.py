"""A repeatable executor follows new addresses and new data, and leaves the old buffers alone."""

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
    """Sizes that no other check takes, since a library may refuse to repeat a call that it has cached."""
    yield Plan(dtype, rest="plain")
    yield Plan(dtype, rest="plain", input_layout="any", output_layout="any")
    for slot, (name, size) in zip(builder.slots_in_turn(dtype), (("random", 43), ("position", 1061))):
        yield Plan(dtype, sizes={slot: size}, rest="plain", data=name)


def is_repeatable(builder: CallBuilder) -> bool:
    """No executor is whose launch decides a shape, or has nothing left to do."""
    return not (builder.contract.reshaped or builder.contract.spec.computes_in_first_phase)


@check(
    "executor",
    Launched(plans, smoke=1, applies=is_repeatable, manner="one-executor", calls=3),
    finds=("stale-state",),
)
def test_executor_follows_new_addresses(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
