"""The sizes of real models, at which a kernel splits its work over cores and moves it in tiles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from aclnn_cts.cases.attributes import at_their_ends
from aclnn_cts.cases.case import aim_of
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Case,
    Plan,
    assert_no_stray_write,
    assert_right_result,
    assert_same_bits,
    assert_status,
    check,
    label_of,
)
from aclnn_cts.checks.grown import Grown
from aclnn_cts.spec.slicing import MOST_AT_ONCE, SLICED_FROM
from aclnn_cts.tensor.dtypes import DTYPES

_MODEL_SIZES = (512, 768, 1024, 4096, 8192, 11008, 151936)
_SMALLER_MODEL_SIZES = (2, 3, 4, 7, 8, 14, 16, 28, 32, 56, 64, 112, 128, 224, 256)
_CORES = 64  # the most that any product has
_BUFFER = 256 << 10  # bytes on the chip
_LARGEST, _SLICED, _MIDDLING, _MODEST = 1 << 26, 3 * SLICED_FROM // 2, 1 << 20, 1 << 17
_MAIN = ("FLOAT16", "BF16", "FLOAT")
_DATA = "landmarks"


def _family(dtype: str) -> object:
    """The dtypes of one family mostly share a kernel."""
    kind, size = DTYPES[dtype].kind, DTYPES[dtype].size
    if dtype in _MAIN:
        return dtype
    return "wide" if kind == "complex" or dtype == "DOUBLE" else (kind in ("float", "coded"), max(size, 1))


def _heads(builder: CallBuilder) -> list[str]:
    """One dtype of each family, the main ones first."""
    dtypes = sorted(builder.dtypes[builder.lead], key=lambda dtype: (*_MAIN, dtype).index(dtype))
    return [
        next(one for one in dtypes if _family(one) == family)
        for family in dict.fromkeys(map(_family, dtypes))
    ]


class _Planner:
    def __init__(self, builder: CallBuilder, dtype: str, integer: Integers) -> None:
        self.names, self.dtype, self.integer = builder.dimensions.names, dtype, integer

    def growth(self, dims: dict[str, int], elements: int, *filled: str, data: str = _DATA) -> Growth:
        plan = Plan(self.dtype, dims=dims, data=data, descriptors="flat" if self.integer(0, 1) else "plain")
        return Growth(plan, elements, dict.fromkeys(filled, 1))

    def joint(self, elements: int, evenly: bool = False, aligned: bool = False, but: str = "") -> Growth:
        """Every dimension at once."""
        shares = {name: 1 if evenly else self.integer(3, 12) / 10 for name in self.names if name != but}
        sizes = _SMALLER_MODEL_SIZES + _MODEL_SIZES if aligned and len(shares) > 1 else ()
        return replace(
            self.growth({}, elements - self.integer(0, elements // 16)), shares=shares, sizes=sizes
        )

    def past_the_buffer(self) -> int:
        least = _BUFFER // max(DTYPES[self.dtype].size, 1) + 1
        model = _MODEL_SIZES[-1] + self.integer(-1, 1)
        return model if model > least and self.integer(0, 1) else least + self.integer(0, 30000)

    def crossed(self, many: str, long: str) -> Iterator[Growth]:
        """More rows than cores that are each longer than the buffer; and more than 256 rows for each core."""
        yield self.growth({many: _CORES + self.integer(1, 40), long: self.past_the_buffer()}, _LARGEST)
        rows = 256 * _CORES + self.integer(1, 3000)
        yield self.growth({many: rows}, _LARGEST if len(self.names) <= 3 else _SLICED, long)

    def alone(self, name: str) -> Growth:
        """Past 10^7, and in FLOAT past what it counts exactly."""
        length = (1 << 24 if self.dtype == "FLOAT" else 10**7) + self.integer(1, 200000)
        return replace(self.growth({name: length}, _LARGEST), at_once=MOST_AT_ONCE, twice=True)

    def among(self, name: str, size: int, elements: int) -> Growth:
        """With all the other dimensions at once."""
        return self.growth({name: size}, elements, *(other for other in self.names if other != name))

    def beside(self, name: str, size: int, data: str = _DATA) -> Growth:
        """With one other dimension, which is short."""
        others = [other for other in self.names if other != name]
        other = [others[self.integer(0, len(others) - 1)]] if others else []
        return self.growth({name: size}, max(_MODEST, 3 * size), *other, data=data)


def _of_a_main_dtype(planner: _Planner, turn: int, turns: int) -> Iterator[Growth]:
    """Where there are many dimensions, the main dtypes take turns."""
    names = planner.names
    yield from (planner.joint(_MIDDLING, aligned=number % 2 == 1) for number in range(min(2 * len(names), 8)))
    yield planner.joint(_LARGEST, aligned=True)
    if len(names) > 3:  # the first is mostly a batch, and often 1
        yield planner.joint(_LARGEST, evenly=True, aligned=True, but=names[0])
    for three in combinations(names, 3):
        yield planner.growth({name: 65 + planner.integer(0, 16) for name in three}, _MIDDLING)
    for number, pair in enumerate(permutations(names, 2)):
        if len(names) <= 3 or number % turns == turn:
            yield from planner.crossed(*pair)
    for number, name in enumerate(names):
        yield planner.beside(name, planner.past_the_buffer(), "spike-last")
        yield planner.beside(name, planner.integer(1100, 60000))
        for place, size in enumerate(_MODEL_SIZES):
            yield planner.beside(name, size + (number + place + turn) % 3 - 1)
        if len(names) <= 4 or number % turns == turn:
            yield planner.alone(name)
            if len(names) > 2:
                yield planner.among(name, planner.integer(8200, 12000), _LARGEST)
                yield planner.joint(_LARGEST if len(names) <= 4 else _MIDDLING, evenly=True, but=name)


def growths(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    planner, heads = _Planner(builder, dtype, integer), _heads(builder)
    names, main = (
        planner.names,
        heads[:3] if heads[0] not in _MAIN else [one for one in heads if one in _MAIN],
    )
    yield planner.joint(_SLICED if dtype in heads else _MIDDLING)
    yield from (planner.beside(name, planner.past_the_buffer()) for name in names)
    if dtype in heads:
        yield planner.joint(_LARGEST, evenly=True)
    if dtype in main:
        yield from _of_a_main_dtype(planner, main.index(dtype), len(main))
        for layout in [one for one in ("permuted", "stepped") if one in builder.layouts[0]]:
            growth = planner.joint(
                _SLICED if layout == "permuted" else _MIDDLING, evenly=True, but=names[0] if names[3:] else ""
            )
            growth.plan.input_layout = layout
            yield growth
        for number, (tensor_format, rank) in enumerate(
            sorted(builder.taggable, key=lambda pair: abs(pair[1] - 4))[:3]
        ):
            growth = planner.joint(_MIDDLING if number else _SLICED)
            growth.plan = replace(growth.plan, format=tensor_format, rank=rank, descriptors="tagged")
            yield growth
    elif dtype in heads and len(names) > 1:
        pairs = list(permutations(names, 2))
        yield next(planner.crossed(*pairs[integer(0, len(pairs) - 1)]))


@check("large", Grown(growths))
def test_sizes_that_models_have(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)


def wide_and_tall(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    planner = _Planner(builder, dtype, integer)
    if not all(param.holds_tensors for param in builder.contract.params.values()):
        yield planner.joint(_MODEST, evenly=True)
        for short, long in permutations(planner.names[-2:]) if len(planner.names) > 1 else ():
            yield planner.growth({short: integer(24, 48), long: integer(2000, 4000)}, _MIDDLING)


def with_other_attributes(
    builder: CallBuilder, growth: Growth, case: Case, integer: Integers
) -> Iterator[Case]:
    for change, call in at_their_ends(builder, case.call, integer):
        passed = builder.described(call, growth.plan)
        yield replace(case, label=label_of(f"{change},{aim_of(case.label)}", passed), calls=(passed,))


@check(
    "large-attributes",
    Grown(wide_and_tall, lambda generator: _heads(generator.builder)[:4], with_other_attributes),
)
def test_each_attribute_on_many_tiles(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)


def on_every_core(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    yield _Planner(builder, dtype, integer).joint(_SLICED, evenly=True)


def at_once_and_again(builder: CallBuilder, growth: Growth, case: Case, integer: Integers) -> Iterator[Case]:
    yield replace(case, label=f"streams,{case.label}", manner="two-streams")
    yield replace(case, label=f"switch,{case.label}", deterministic=True, repeats=2)


@check(
    "large-state", Grown(on_every_core, lambda generator: _heads(generator.builder)[:3], at_once_and_again)
)
def test_no_race_on_many_tiles(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_same_bits(answer)
    assert_right_result(answer)
