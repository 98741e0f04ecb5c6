"""MX quantisation along both of the last axes, in square tiles, and under a second level of scales."""

import math

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Exact, Operand, Undefined

from . import quant_data, quant_mx
from .cube import Estimate, exactly
from .quant import divides_rows, smoothed
from .quant_codes import code_range, codes, stored, stored_or_not
from .quant_data import Inputs
from .quant_groups import BAD_GROUPS, down_columns
from .quant_scales import block_maxima, by_own_maximum, for_each_element
from .readings import Results, by_any

_TILE = (32, 32)
_NAMES = ("mxscale1Out", "mxscale2Out")


def of_both_axes(
    x: Estimate,
    ends: Operand | None,
    dtype: str,
    mode: str,
    algorithm: int,
    most: float = 0,
    names: tuple[str, str] = _NAMES,
    pads: bool = True,
) -> Results:
    """The codes and the scales along the last axis, and then those along the one before it."""
    return (
        *quant_mx.quantised(x, dtype, names[0], -1, 32, mode, algorithm, most),
        *down_columns(x, None if ends is None else ends.wide, dtype, names[1], mode, algorithm, most, pads),
    )


def both_axes(
    x: Operand,
    ends: Operand | None,
    dtype: str,
    mode: str,
    algorithm: int,
    most: float = 0,
    names: tuple[str, str] = _NAMES,
    pads: bool = True,
) -> Results | Undefined:
    if ends is not None and not divides_rows(ends.wide, x.shape[0]):
        return BAD_GROUPS
    if not x.numel:
        return Undefined("an empty input has no blocks")
    return of_both_axes(exactly(x.wide), ends, dtype, mode, algorithm, most, names, pads)


def in_tiles(x: Operand, dtype: str, mode: str, rounds_up: bool, most: float) -> Results:
    """The codes, and each tile's scale for its rows and for its columns."""
    values = exactly(x.wide)
    tops = for_each_element(block_maxima(values.values.abs(), _TILE), _TILE, x.shape).expand(x.shape)
    by_rows, by_columns = (
        quant_mx.quantised(values, dtype, name, axis, 32, mode, int(rounds_up), most, sizes=exactly(tops))
        for name, axis in (("scale1Out", -1), ("scale2Out", -2))
    )
    return *by_rows, by_columns[1]


def widened(x: Operand, scales: Operand, dtype: str) -> Results:
    """FLOAT4 with a scale for each row of a tile becomes FLOAT8 with one for the tile.

    That is the greatest of them, less the exponents that FLOAT8 has to spare. It is free unless normal.
    The padding of a pair has no content.
    """
    spare = math.floor(math.log2(code_range(dtype)[1])) - math.floor(math.log2(code_range(x.dtype)[1]))
    given = scales.wide.flatten(-2)[..., : math.ceil(x.shape[-1] / 32)]
    tiles = block_maxima(given, (32, 1)) / 2.0**spare
    of_rows = for_each_element(tiles, (32, 1), given.shape)
    of_columns = for_each_element(tiles, (1, 32), x.shape).expand(*tiles.shape[:-1], x.shape[-1])
    is_known = (of_rows >= FLOAT32_TINY) & (given >= FLOAT32_TINY)
    ratios, bounds = (
        for_each_element(one, (32,), x.shape) for one in (given / of_rows, torch.where(is_known, 0, math.inf))
    )

    def paired(by_block: torch.Tensor, axis: int) -> Exact:
        free = quant_mx.in_pairs(~(by_block >= FLOAT32_TINY), axis, False)
        return Exact(quant_mx.in_pairs(by_block, axis, 2.0**-127), free=free)

    found = codes(Estimate(x.wide * ratios, bounds.double().expand(x.shape)), dtype)
    return found, quant_mx.unpadded(paired(of_rows, -1), x.shape[-1]), paired(of_columns, -2)


def in_two_levels(x: Operand, smooth: Operand | None, mode: str, outer: int, inner: int) -> Results:
    """Between the levels the values are rounded to the dtype of x. The smoothed ones may be."""

    def quantised(values: Estimate) -> Results:
        quotients, scale = by_own_maximum(values, code_range("FLOAT4_E2M1")[1], (outer,))
        middle = stored(quotients, x.dtype)
        found, scales = quant_mx.quantised(middle, "FLOAT4_E2M1", "level1ScaleOut", -1, inner, mode)
        return found, scale.expected(None), scales

    if smooth is None:
        return quantised(exactly(x.wide))
    return by_any(map(quantised, stored_or_not(smoothed(exactly(x.wide), smooth.wide), x.dtype)))


def grouped_data(rng: np.random.Generator, x: Operand, groups: Operand) -> Inputs:
    return quant_data.in_tiles(rng, x) | {"groupIndex": quant_data.group_ends(rng, x.shape[0], groups.numel)}


def two_levels_data(rng: np.random.Generator, x: Operand, outer: int, inner: int) -> Inputs:
    """In a third of the calls the outer scales are powers of two, so that ties stay."""
    values, way = x.wide, rng.integers(3)
    if way == 0:
        return {}
    if way == 1:
        values = torch.where(values.abs() < 64, (values.clamp(-3, 3) * 8).round() / 8, values)
        values[..., ::outer] = 6
        return {"x": quant_data.unlike(rng, values, (outer,))}
    return {"x": quant_data.unlike(rng, values, (inner,))}
