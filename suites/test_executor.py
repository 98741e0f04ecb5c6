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
    turn = builder.dtypes[builder.lead].index(dtype)
    for number, (name, size) in enumerate((("random", 43), ("position", 1061)) if builder.slots else ()):
        slot = builder.slots[-1 - (turn + number) % len(builder.slots)]
        yield Plan(dtype, sizes={slot: size}, rest="plain", data=name)


def has_fixed_shapes(builder: CallBuilder) -> bool:
    """No executor is repeatable whose launch decides a shape."""
    return not any(param.shape_from_data for param in builder.contract.params.values())


@check(
    "executor",
    Launched(plans, smoke=1, applies=has_fixed_shapes, manner="one-executor", calls=3),
    finds=("stale-state",),
)
def test_executor_follows_new_addresses(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
