"""Descriptors as a framework makes them: 1-D storage, views that keep their parent's, and tags by rank."""

from collections.abc import Iterator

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

_DATA = ("position", "random")
_VIEWS_PER_OPERATOR = 60  # an operator with few dtypes takes each view several times in each


def _dense(builder: CallBuilder, dtype: str, turn: int) -> Iterator[Plan]:
    for number, (tensor_format, rank) in enumerate(builder.formats_and_ranks, start=turn):
        yield Plan(dtype, tensor_format, rank, rest="plain", data=_DATA[number % 2], descriptors="flat")
    for number, (tensor_format, rank) in enumerate(builder.taggable, start=turn + 1):
        yield Plan(dtype, tensor_format, rank, rest="plain", data=_DATA[number % 2], descriptors="tagged")


def _views(builder: CallBuilder, dtype: str, turn: int) -> Iterator[Plan]:
    inputs, outputs = builder.parent_layouts
    views = [(one, "contiguous") for one in inputs] + [("contiguous", one) for one in outputs]
    views *= max(1, _VIEWS_PER_OPERATOR // (len(views) * len(builder.dtypes[builder.lead])))
    for number, (of_inputs, of_outputs) in enumerate(views, start=turn):
        plan = Plan(
            dtype, rest="plain", input_layout=of_inputs, output_layout=of_outputs, data=_DATA[number // 2 % 2]
        )
        yield builder.as_passed(plan, tagged=number % 2 == 1)


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    turn = builder.dtypes[builder.lead].index(dtype)
    yield from _dense(builder, dtype, turn)
    yield from _views(builder, dtype, turn)


def in_smoke_tier(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Each tag, and each fault of a storage's size, meets some dtype. A sample of `plans` may miss one."""
    dtypes, (inputs, _) = builder.dtypes[builder.lead], builder.parent_layouts
    with_rows = [(name, rank) for name, rank in builder.formats_and_ranks if rank > 1]
    by_rank = {rank: name for name, rank in reversed(builder.taggable)}
    ranks = sorted(by_rank, key=lambda rank: abs(rank - 4))[:3]
    few = [Plan(dtype, *pair, rest="plain", descriptors="flat") for pair in with_rows[:1]]
    few += [Plan(dtype, by_rank[rank], rank, rest="plain", descriptors="tagged") for rank in ranks]
    few += [Plan(dtype, rest="plain", input_layout=one, descriptors="flat") for one in inputs[:3]]
    few += [Plan(dtype, rest="plain", output_layout="head", descriptors="flat")]
    return iter(few[dtypes.index(dtype) :: len(dtypes)])


@check(
    "descriptors",
    Planned(in_smoke_tier, smoke=None, beyond_smoke=plans),
    finds=("dispatch", "non-contiguous", "specialised-path"),
)
def test_descriptors_as_a_framework_makes_them(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
