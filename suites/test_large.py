"""The sizes of real models, at which a kernel splits its work over cores and moves it in tiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, permutations, product

from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.sizes import CORES, LARGEST, MAIN, MIDDLING, MODEL_SIZES, SLICED, Planner, family_heads
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.checks.grown import Grown
from aclnn_cts.spec.slicing import MOST_AT_ONCE

_CONTEXTS = (2048, 16384)  # tokens, which a spec that rounds its lengths may never draw exactly


def _of_a_main_dtype(planner: Planner, turn: int, turns: int) -> Iterator[Growth]:
    """Where there are many dimensions, the main dtypes take turns."""
    names = planner.names
    yield from (planner.joint(MIDDLING, aligned=number % 2 == 1) for number in range(min(2 * len(names), 8)))
    yield planner.joint(LARGEST, aligned=True)
    if len(names) > 3:  # the first is mostly a batch, and often 1
        yield planner.joint(LARGEST, evenly=True, aligned=True, but=names[0])
    for two in combinations(names, 2):
        yield planner.growth({name: 301 + planner.integer(0, 99) for name in two}, MIDDLING)
    for three in combinations(names, 3):
        yield planner.growth({name: 65 + planner.integer(0, 16) for name in three}, MIDDLING)
    for number, pair in enumerate(permutations(names, 2)):
        if len(names) <= 3 or number % turns == turn:
            yield from planner.crossed(*pair)
    for number, name in enumerate(names):
        yield planner.beside(name, planner.past_the_buffer(), "spike-last")
        yield planner.beside(name, planner.integer(1100, 60000))
        for place, size in enumerate(MODEL_SIZES):
            yield planner.beside(name, size + (number + place + turn) % 3 - 1)
        if len(names) > 2 and number % turns == turn:
            wide = [other for other in names if other != name][planner.integer(0, len(names) - 3) :][:2]
            yield planner.growth(dict.fromkeys(wide, 65) | {name: planner.integer(8201, 9000)}, LARGEST)
        if len(names) <= 4 or number % turns == turn:
            yield planner.alone(name)
            if len(names) > 2:
                yield planner.among(name, planner.integer(8200, 12000), LARGEST)
                yield planner.joint(LARGEST if len(names) <= 4 else MIDDLING, evenly=True, but=name)


def _still_unreached(builder: CallBuilder, planner: Planner) -> Iterator[Growth]:
    """Where every row is wide, the plans above shrink, and step over these sizes. Here they have room."""
    names = planner.names
    for count, least in ((2, 301), (3, 65)):
        yield from (planner.if_unreached(dict.fromkeys(some, least)) for some in combinations(names, count))
    for sizes in ((1024 * CORES + 1, 65), (256 * CORES + 1, 257), (8201, 65, 65)):
        # Later dimensions are mostly the inner ones, whose size costs least.
        for long, *others in permutations(reversed(names), len(sizes)):
            if others == sorted(others):
                yield planner.if_unreached(dict(zip((long, *others), sizes)), by_any=True)
    for name, size in product(names, (*MODEL_SIZES[:-1], *_CONTEXTS)):
        yield replace(planner.exactly({name: size}), unless=partial(_has, name, size))
    yield from _past_16_bits(builder, planner)


def _has(name: str, size: int, sizes: dict[str, int]) -> bool:
    return sizes.get(name) == size


def _past_16_bits(builder: CallBuilder, planner: Planner) -> Iterator[Growth]:
    """For an index, even where each thing that it names is as wide as a row of a cache."""
    if any(param.values.index_below for param in builder.contract.params.values()):
        yield from (planner.if_unreached({name: planner.integer(35000, 35800)}) for name in planner.names)


def _from_rank_4(format_and_rank: tuple[str, int]) -> float:
    return abs(format_and_rank[1] - 4.1)  # 5 before 3


def _has_only_outputs(builder: CallBuilder) -> bool:
    """Its elements then come from their places, which a kernel may count in float32."""
    return not any(param.is_read and param.holds_tensors for param in builder.contract.params.values())


def growths(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    planner, heads = Planner(builder, dtype, integer), family_heads(builder)
    names, main = (
        planner.names,
        heads[:3] if heads[0] not in MAIN else [one for one in heads if one in MAIN],
    )
    if builder.contract.spec.is_dear:  # it gets the first few plans alone
        together = planner.growth({name: 65 + integer(0, 16) for name in names[:3]}, LARGEST)
        yield replace(together, at_once=MOST_AT_ONCE)
        yield from _past_16_bits(builder, planner) if dtype == main[0] else ()
    yield planner.joint(SLICED if dtype in heads else MIDDLING)
    yield from (planner.beside(name, planner.past_the_buffer()) for name in names)
    if dtype in heads:
        yield planner.joint(LARGEST, evenly=True)
    if dtype in main:
        yield from _of_a_main_dtype(planner, main.index(dtype), len(main))
        for place in sorted(builder.formats_and_ranks, key=_from_rank_4)[:2] * 2 if len(names) > 4 else ():
            yield from (
                planner.layer(wide, *place) for wide in [*pairwise(names[1:]), *[(names[1], names[2])] * 3]
            )
        for layout in [one for one in ("permuted", "stepped") if one in builder.layouts[0]]:
            growth = planner.joint(
                SLICED if layout == "permuted" else MIDDLING, evenly=True, but=names[0] if names[3:] else ""
            )
            growth.plan.input_layout = layout
            yield growth
        for number, (tensor_format, rank) in enumerate(sorted(builder.taggable, key=_from_rank_4)[:3]):
            growth = planner.joint(MIDDLING if number else SLICED)
            growth.plan = replace(growth.plan, format=tensor_format, rank=rank, descriptors="tagged")
            yield growth
    elif dtype in heads and len(names) > 1:
        pairs = list(permutations(names, 2))
        yield next(planner.crossed(*pairs[integer(0, len(pairs) - 1)]))
    if dtype == main[0]:
        yield from _still_unreached(builder, planner)
    if dtype in ("INT32", "INT64") and len(names) == 1 and _has_only_outputs(builder):
        yield planner.alone(names[0], counted=True)


@check("large", Grown(growths))
def test_sizes_that_models_have(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
