"""Quantisers whose rows come in groups, each given by the row at which it ends."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    Exact,
    Expected,
    Filled,
    Jointly,
    NoDataError,
    OneOf,
    Operand,
    Question,
    Tensor,
    Undefined,
    Unsafe,
)

from . import quant_data, quant_mx
from .cube import Estimate, exactly
from .quant import divides_rows, smoothed, static
from .quant_codes import code_dtype, code_range, codes, finite_only, plus, times
from .quant_data import Inputs
from .quant_scales import Uneven, block_maxima, symmetric
from .readings import Results, only_where

BAD_GROUPS = Unsafe("the groups' ends do not rise from 0 or more to the number of rows")
_LAYOUT = Question("the scales of the groups lie", ["with a line to spare for each", "without gaps"])


class Placed(Filled):
    """Readings that differ in which elements have content. `where` is the first's, and serves to count."""

    def judge(self, *arguments: Any, **named: Any) -> Any:
        return self.expected.judge(*arguments, **named)


def _group_of_rows(ends: torch.Tensor, rows: int) -> torch.Tensor:
    return torch.searchsorted(ends, torch.arange(rows), right=True)


def blocks_in_groups(
    ends: torch.Tensor, rows: int, size: int, together: int = 1, packed: bool = False
) -> Uneven:
    """Each group starts a block and a line, which holds the scales of `together` blocks.

    Unless they are `packed`, each has one line to spare, as aclnnGroupedMatmulV5 reads them.
    """
    groups, span = _group_of_rows(ends, rows), size * together
    starts = torch.cat([ends.new_zeros(1), ends[:-1]])
    lines = (ends - starts + span - 1) // span
    first = lines.cumsum(0) - lines if packed else starts // span + torch.arange(len(ends))
    return Uneven(
        first[groups] * together + (torch.arange(rows) - starts[groups]) // size,
        (rows // span + len(ends)) * together,
    )


def _lines_in_use(blocks: Uneven, together: int = 1) -> torch.Tensor:
    return torch.bincount(blocks.blocks // together, minlength=blocks.total // together) > 0


def _in_either_layout(
    laid_out: Callable[[bool], tuple[Expected, Expected, torch.Tensor]], name: str, dtype: str
) -> Results:
    """`laid_out(packed)` gives the codes, the scales, and where those have content.

    The codes must fit the target's scales in the layout that these are nearest to.
    """
    reading = cache(laid_out)

    def misses(packed: bool, own: torch.Tensor) -> int:
        _, scales, where = reading(packed)
        usual = torch.from_numpy(scales.one_answer(Tensor(tuple(own.shape), dtype))).reshape(own.shape)
        return int((where & ~torch.isclose(own.double(), usual.double(), 2.0**-7, 0, True)).sum())

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        spaced = misses(False, outputs[name])
        found = reading(spaced > 0 and misses(True, outputs[name]) < spaced)[0]
        return found.given(outputs) if isinstance(found, Jointly) else found

    found, _, where = reading(False)
    layouts = OneOf((only_where(*reading(packed)[1:]) for packed in (False, True)), _LAYOUT)
    return Jointly(found.usual if isinstance(found, Jointly) else found, fitting), Placed(layouts, where)


def multiplied(
    x: Operand, scale: Operand, ends: Operand, offset: Operand | None, dtype: str
) -> Expected | Undefined:
    if not divides_rows(ends.wide, x.shape[0]):
        return BAD_GROUPS
    product = smoothed(exactly(x.wide), scale.wide, ends.wide)
    return static(plus(product, None if offset is None else offset.wide), dtype)


def with_maxima(
    x: Operand, scale: Operand, ends: Operand | None, mode: str, dtype: str
) -> Results | Undefined:
    """The codes, and the largest size in each group along the first axis, which is free beside NaN."""
    values, rows = x.wide, x.shape[0]
    if ends is not None and not divides_rows(ends.wide, rows):
        return BAD_GROUPS
    groups = torch.zeros(rows, dtype=torch.int64) if ends is None else _group_of_rows(ends.wide, rows)
    factors = scale.wide[groups].reshape(rows, *[1] * (x.rank - 1))
    found = codes(times(exactly(values), factors), dtype, mode, may_overflow=True)
    if not x.numel:
        return found, Undefined("an empty tensor has no maximum")
    tops = block_maxima(values.abs().reshape(rows, -1).amax(1), [Uneven(groups, scale.numel)])
    is_empty = torch.bincount(groups, minlength=scale.numel) == 0
    return found, Exact(tops, free=tops.isnan() | is_empty, arithmetic=True)


def in_blocks(
    x: Operand, ends: Operand, min_scale: float, mode: str, block: tuple[int, int], dtype: str, most: float
) -> Results | Undefined:
    """The lines of scales that no block takes have no content."""
    if not divides_rows(ends.wide, x.shape[-2]):
        return BAD_GROUPS
    if not x.numel:
        return Undefined("an empty input has no blocks")
    values, limits = finite_only(x.wide), (0, 1 / min_scale if min_scale else math.inf)

    def laid_out(packed: bool) -> tuple[Expected, Expected, torch.Tensor]:
        rows = blocks_in_groups(ends.wide, x.shape[-2], block[0], packed=packed)
        found, scales = symmetric(values, dtype, "scaleOut", (rows, block[1]), mode, most, limits)
        return found, scales, _lines_in_use(rows)[:, None]

    return _in_either_layout(laid_out, "scaleOut", "FLOAT")


def down_columns(
    x: Estimate,
    ends: torch.Tensor | None,
    dtype: str,
    name: str,
    mode: str,
    algorithm: int,
    most: float = 0,
    pads: bool = True,
) -> Results:
    """MX along the last axis but one. The pairs of scales that no group takes have no content.

    Nor has the padding of a group's last pair, unless the page says what it `pads` with.
    """
    if ends is None:
        return quant_mx.quantised(x, dtype, name, -2, 32, mode, algorithm, most)

    def laid_out(packed: bool) -> tuple[Expected, Expected, torch.Tensor]:
        rows = blocks_in_groups(ends, len(x.values), 32, 2, packed)
        found, scales = quant_mx.quantised(x, dtype, name, -2, rows, mode, algorithm, most)
        return found, scales, _lines_in_use(rows, 2 if pads else 1).reshape(rows.total // 2, 1, -1)

    return _in_either_layout(laid_out, name, "FLOAT8_E8M0")


def microscaled(
    x: Operand, ends: Operand, mode: str, algorithm: int, dtype: str, most: float = 0
) -> Results | Undefined:
    if not divides_rows(ends.wide, x.shape[0]):
        return BAD_GROUPS
    if not x.numel:
        return Undefined("an empty input has no blocks")
    return down_columns(exactly(x.wide), ends.wide, dtype, "mxscale", mode, algorithm, most)


def static_data(
    rng: np.random.Generator, x: Operand, scale: Operand, offset: Operand | None, dtype: str, name: str | None
) -> Inputs:
    """`name` is that of the groups' ends, which in a groupList must all differ."""
    rows, groups = x.shape[0], scale.shape[0]
    if name == "groupList" and groups > rows:
        raise NoDataError("there are more groups than rows")
    ends = (quant_data.rising_ends if name == "groupList" else quant_data.group_ends)(rng, rows, groups)

    def spread(scales: torch.Tensor) -> torch.Tensor:
        by_row = scales[_group_of_rows(ends, rows)]
        return by_row.reshape(*by_row.shape, *[1] * (x.rank - scale.rank))

    names = ("x", "scale", "offsetOptional")
    fitted = quant_data.for_scales(rng, x, scale, offset, spread, code_dtype(dtype), 1, names)
    return fitted | ({name: ends} if name else {})


def blocks_data(
    rng: np.random.Generator,
    x: Operand,
    groups: Operand,
    name: str,
    block: tuple[int, int],
    dtype: str,
    most: float = 0,
) -> Inputs:
    """Blocks of unlike magnitudes. In a third of the calls their scales are powers of two, with ties."""
    ends, way = quant_data.group_ends(rng, x.shape[-2], groups.numel), rng.integers(3)
    if way == 0 or not x.numel:
        return {name: ends}
    values, rows = x.wide, blocks_in_groups(ends, x.shape[-2], block[0])
    if way == 1:
        values = torch.where(values.abs() < 64, (values * 32).round() / 32, values)
        is_first = rows.blocks.diff(prepend=torch.tensor([-1])) > 0
        values[..., is_first, :: block[1]] = 8 * math.frexp(most or code_range(dtype)[1])[0]
    return {name: ends, "x": quant_data.unlike(rng, values, (rows, block[1]))}
