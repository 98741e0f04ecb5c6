"""Calls past 2^30, 2^31 and 2^32 elements or bytes, where 32-bit offsets and counts overflow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.sizes import BUFFER, CORES, MAIN, narrowest
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Generator,
    Plan,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.checks.grown import Grown
from aclnn_cts.spec.slicing import MOST_AT_ONCE
from aclnn_cts.tensor.dtypes import DTYPES


def _of_the_cores(dtypes: list[str]) -> str:
    """The narrowest often goes to the AI CPU, whose kernels are others."""
    return next((one for one in MAIN if one in dtypes), narrowest(dtypes))


def growths(builder: CallBuilder, dtype: str, integer: Integers) -> Iterator[Growth]:
    names, dtypes, size = builder.dimensions.names, builder.dtypes[builder.lead], DTYPES[dtype].size or 1

    def growth(dims: dict[str, int], elements: int, tensor_format: str | None = None) -> Growth:
        plan = Plan(dtype, tensor_format, dims=dims, data="landmarks")
        return Growth(plan, elements, at_once=MOST_AT_ONCE, shrinks=False)

    for tensor_format in builder.formats[builder.lead]:
        whole = replace(growth({}, 9 << 29, tensor_format), shares=dict.fromkeys(names, 1), least=1 << 32)
        yield from (whole, replace(whole, of_outputs=True))
    if dtype != _of_the_cores(dtypes):
        return
    for name in names:
        for power in (30, 31):
            yield growth({name: (1 << power) + integer(1, 99999)}, 9 << (power - 3))
    for pair in pairwise(names):  # from a small input, if these are of an output
        yield replace(growth({name: 46341 + integer(0, 99) for name in pair}, 9 << 28), twice=True)
        yield growth(
            dict(zip(pair, (256 * CORES + integer(1, 99), BUFFER // size + integer(1, 99)))), 9 << 28
        )
    side = int((2**32 / size) ** 0.5) + 1
    for outer, (height, width) in zip(names, pairwise(names[1:])):
        planes = {outer: 2, height: side + integer(0, 9), width: side + integer(0, 9)}
        yield replace(growth(planes, (9 << 30) // size, builder.formats[builder.lead][0]), twice=True)


def dtypes(generator: Generator) -> list[str]:
    return list(dict.fromkeys([_of_the_cores(generator.dtypes), narrowest(generator.dtypes)]))


@check("huge", Grown(growths, dtypes, huge=True))
def test_sizes_past_32_bits(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
