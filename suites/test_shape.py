"""Sizes at which kernels change their tiling, and degenerate ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise as neighbours
from typing import Any

from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.layouts import ANY_PARENT
from aclnn_cts.cases.pairwise import pairwise
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Plan,
    Planned,
    Slot,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.tensor.dtypes import DTYPES

# A length is (bytes, elements): as many elements as fill those bytes, and that many more.
_BLOCKS = [(size, more) for size in (32, 256) for more in (-1, 0, 1)]  # a copy block; a vector repeat
_CORES = [(0, rows) for rows in (7, 8, 9, 25, 40, 41, 47, 48, 49, 65, 97, 331)]  # 8 to 64 cores
_THRESHOLDS = [(0, size) for size in (2047, 2048, 2049, 32769, 65535, 65536, 65537)]
_PAST_THE_BUFFER = [(256 << 10, 13)]
_LENGTHS = _BLOCKS + _CORES + _THRESHOLDS + _PAST_THE_BUFFER
# Two neighbouring axes: rows past the cores with a tail, and planes past 2,048, 32,768 and 65,536.
_PLANES = [(49, 33), (41, 129), (47, 45), (183, 181), (256, 256), (257, 259)]
# The last three axes: several large planes, which a kernel may move one at a time.
_STACKS = [(4, 256, 256), (3, 183, 181)]
_ONE_IN = 4  # comes again as a framework passes it


@lru_cache(maxsize=2)
def _shape_rows(builder: CallBuilder) -> list[tuple[Any, ...]]:
    """(dtype, format, rest, views, data, slots, lengths), pairwise."""
    inputs, outputs = builder.layouts
    shared: list[Any] = [builder.dtypes[builder.lead], builder.formats[builder.lead], ("small", "ones")]
    shared += [
        ("contiguous", "contiguous", "any") if inputs or outputs else ("contiguous",),
        ("random", "position"),
    ]
    rows = []
    if builder.slots:
        rows += pairwise([*shared, [(slot,) for slot in builder.slots], [(length,) for length in _LENGTHS]])
    if pairs := list(neighbours(builder.slots)):
        rows += pairwise([*shared, pairs, [((0, height), (0, width)) for height, width in _PLANES]])
    with_axes = cache(partial(_format_with_axes, builder))
    return [(row[0], with_axes(row[0], row[1], row[5]), *row[2:]) for row in rows]


def _format_with_axes(builder: CallBuilder, dtype: str, wanted: str, slots: tuple[Slot, ...]) -> str:
    """The wanted format, or the next in which these sizes exist: NCL has no height."""
    formats = builder.formats[builder.lead]
    turn = formats.index(wanted)
    for name in formats[turn:] + formats[:turn] if len(formats) > 1 else ():
        if builder.valid(Plan(dtype, name, sizes=dict.fromkeys(slots, 3)), seeded(name, slots)):
            return name
    return wanted


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    for own, tensor_format, rest, views, pattern, slots, lengths in _shape_rows(builder):
        if own == dtype:
            sizes = {
                slot: size // (DTYPES[dtype].size or 1) + more for slot, (size, more) in zip(slots, lengths)
            }
            yield Plan(dtype, tensor_format, None, {}, sizes, rest, views, views, pattern)
    dtypes = builder.dtypes[builder.lead]
    turn = dtypes.index(dtype)
    last_three = [Slot(builder.lead, axis) for axis in (-3, -2, -1)]
    if last_three[0] in builder.slots:
        stack = _STACKS[turn % len(_STACKS)]
        yield Plan(dtype, sizes=dict(zip(last_three, stack)), rest="ones", data="position")
    for rank in sorted({builder.ranks[0], builder.ranks[-1]}):
        yield Plan(dtype, rank=rank, rest="ones")
    for name in builder.free_dtypes:  # since only some may allow a single element
        for other in builder.dtypes[name][turn :: len(dtypes)]:
            yield Plan(dtype, other_dtypes={name: other}, rest="ones")
    for slot in builder.slots:
        yield Plan(dtype, sizes={slot: 0})


def as_a_framework(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    """Some of them again, other ones in each dtype. A library may refuse tags, so these replace none."""
    integer = seeded(builder.contract.op, dtype, "descriptors")
    for plan in plans(builder, dtype):
        # Most operators have sizes that cannot be 0, which `plans` has already counted.
        if integer(1, _ONE_IN) == 1 and (all(plan.sizes.values()) or builder.valid(plan, seeded(plan.label))):
            views = ANY_PARENT if integer(0, 2) == 2 else "contiguous"
            viewed = replace(plan, input_layout=views, output_layout=views)
            yield builder.as_passed(viewed, tagged=integer(0, 2) > 0)


def further_plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    yield from as_a_framework(builder, dtype)
    # Where a spec mostly picks a model's sizes, lengths of 1 alone seldom give a single element.
    yield Plan(dtype, rank=builder.ranks[0], rest="ones", simplest=True)


@check(
    "shape",
    Planned(plans, smoke=36, beyond_smoke=further_plans),
    finds=("tail", "integer-width", "degenerate-shape", "specialised-path", "buffer-budget"),
)
def test_sizes_at_hardware_limits(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
