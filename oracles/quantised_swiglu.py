"""SwiGLU whose result is quantised, on rows that come in groups, one group for each expert."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Operand, Question, Undefined, Unsafe, integer_range, rounded

from . import estimate, quant_mx
from .cube import Estimate
from .estimate import exact
from .gated import halves, swish
from .quant import smoothed
from .quant_codes import code_range, codes, over, plus, times
from .quant_scales import by_groups_of_rows, symmetric
from .readings import Results, by_any, in_rows, only_where

LEAST_MAXIMUM = 1e-4
_STEEPEST_SWISH = 1.1
_NO_SCALE = Undefined("static quantisation finds no scale")
_STATIC = Question("a static scale", ["divides", "multiplies"])


class Gate(NamedTuple):
    """How the halves are found and joined. `mode` is the pages' swigluMode."""

    activates_left: bool
    dim: int = -1
    mode: int = 0
    limit: float = math.inf
    alpha: float = 1.0
    bias: float = 0.0


def _groups_of_rows(x: Operand, counts: Operand | None) -> torch.Tensor | Undefined:
    """In the shape of x without its last axis. A row past all the groups has their number."""
    if counts is None:
        return torch.zeros(x.shape[:-1], dtype=torch.int64)
    if (counts.wide < 0).any():
        return Unsafe("a group has a negative size")
    if not counts.wide.any():
        return Undefined("the groups have no rows")
    rows = torch.arange(math.prod(x.shape[:-1]))
    ends = counts.wide.clamp(max=len(rows)).cumsum(0)
    return torch.searchsorted(ends, rows, right=True).reshape(x.shape[:-1])


def _of_groups(table: Operand, groups: torch.Tensor, by_group: bool) -> torch.Tensor:
    """For each row. A table of one axis has a number for each group if `by_group`, or else one row."""
    rows = table.wide.double().reshape(-1, 1 if by_group and table.rank == 1 else table.shape[-1])
    return rows[0] if len(rows) == 1 else rows[groups.clamp(max=len(rows) - 1)]


def _limited(x: estimate.Estimate, least: float, most: float) -> estimate.Estimate:
    value = x.value.clamp(least, most)
    is_beyond = (x.value - value).abs() > x.error
    return estimate.Estimate(value, torch.where(is_beyond, 0, x.error))


def swish_of(x: estimate.Estimate, alpha: float) -> estimate.Estimate:
    """The slope of x * sigmoid(p) is at most sigmoid(p) * (1 + |p|), so the tail keeps its accuracy."""
    value, error = swish(x.value, alpha)
    if x.error.any():
        power, doubt = x.value * alpha, x.error * abs(alpha)
        slope = ((power + doubt).sigmoid_() * (power.abs() + doubt + 1)).clamp_(max=_STEEPEST_SWISH)
        error = error + (slope * x.error).nan_to_num_(math.inf, math.inf)
    return estimate.Estimate(value, error)


def gated(x: estimate.Estimate, gate: Gate) -> Estimate:
    values, errors = (
        halves(part, gate.dim, gate.mode == 1) if part.ndim else (part, part) for part in (x.value, x.error)
    )
    pair = [estimate.Estimate(*one) for one in zip(values, errors)]
    active, linear = pair if gate.activates_left else pair[::-1]
    if gate.mode == 0:
        return Estimate(*estimate.times(swish_of(active, 1), linear))
    limit, bias = float(np.float32(gate.limit)), float(np.float32(gate.bias))
    linear = _limited(linear, -limit, limit)
    if gate.mode == 3:
        return Estimate(*estimate.times(_limited(swish_of(active, 1), -math.inf, limit), linear))
    active = swish_of(_limited(active, -math.inf, limit), gate.alpha)
    return Estimate(*estimate.times(active, estimate.plus(linear, exact(bias)) if bias else linear))


def scaled_input(
    x: Operand, weight: Operand | None, by_row: Operand | None, bias: Operand | None, groups: torch.Tensor
) -> estimate.Estimate:
    """An INT32 bias is added before the scales, as an integer or in float32, and any other after them."""
    if weight is None:
        return exact(x.wide)
    total = x.wide.double()
    error = (rounded(total, "FLOAT") - total).abs_()
    shift = None if bias is None else _of_groups(bias, groups, False)
    if shift is not None and bias is not None and bias.dtype == "INT32":
        total, error, shift = total + shift, error + (rounded(shift, "FLOAT") - shift).abs(), None
        error += total.abs() * estimate.UNIT
        error.masked_fill_(total.clamp(*integer_range("INT32")) != total, math.inf)
    factors = [exact(_of_groups(weight, groups, False))]
    if by_row is not None:
        factors.append(
            exact(by_row.wide.reshape(*groups.shape, 1) if by_row.numel > 1 else by_row.wide.sum())
        )
    product = estimate.times(estimate.Estimate(total, error), *factors)
    return product if shift is None else estimate.plus(product, exact(shift))


def dequantised(
    inputs: Sequence[Any],
    gate: Sequence[Any],
    is_static: bool,
    by_group: bool,
    dtype: str,
    rounding: str = "nearest",
) -> Results | Undefined:
    """The codes and `scaleOut`. With `by_group`, a quantScale of one axis has a number for each group."""
    x, weight, by_row, bias, scale, offset, counts = inputs
    if not x.numel:
        return Undefined("an empty row has no maximum")
    if isinstance(groups := _groups_of_rows(x, counts), Undefined):
        return groups
    if counts is not None and counts.wide.double().sum() > groups.numel():
        return Unsafe("the groups have more rows than x")
    y = gated(scaled_input(x, weight, by_row, bias, groups), Gate(*gate))
    factors, shift = (None if one is None else _of_groups(one, groups, by_group) for one in (scale, offset))
    used = torch.tensor(True) if counts is None else groups < counts.numel
    if not is_static:
        found, scales = symmetric(smoothed(y, factors), dtype, "scaleOut", rounding=rounding)
        return in_rows(found, used, x.rank), in_rows(scales, used, x.rank - 1)
    assert factors is not None
    each = (codes(plus(by(y, factors), shift), dtype, rounding, may_overflow=True) for by in (over, times))
    return by_any(((in_rows(one, used, x.rank), _NO_SCALE) for one in each), _STATIC)


def _in_blocks(y: Estimate, dtype: str, rounds_scale: bool) -> tuple[Any, Any]:
    """The maximum passes over what is not finite, to which the page gives no code."""
    is_passed = y.values.isnan() | (y.values.isinf() & (y.bound == 0))
    y = Estimate(*(part.masked_fill(is_passed, 0) for part in y))
    if rounds_scale:
        found, scales = quant_mx.quantised(
            y, dtype, "yScaleOut", -1, 128, algorithm=1, least_size=LEAST_MAXIMUM, paired=False
        )
    else:
        limits = (LEAST_MAXIMUM / code_range(dtype)[1], math.inf)
        found, scales = symmetric(y, dtype, "yScaleOut", (128,), "rint", scale_limits=limits)
    return only_where(found, ~is_passed), scales


def grouped(
    inputs: Sequence[Any],
    mode: int,
    rounds_scale: bool,
    limit: float,
    most: float,
    dtype: str,
    gives_origin: bool,
) -> Results | Undefined:
    """The codes, `yScaleOut`, and the values before quantisation, with their row's weight or without."""
    x, weight, counts, given_scale = inputs
    if isinstance(groups := _groups_of_rows(x, counts), Undefined):
        return groups
    plain = gated(exact(x.wide), Gate(True, mode=2, limit=limit) if limit > 0 else Gate(True))
    y = plain
    if weight is not None:
        weights = exact(weight.wide.reshape(*groups.shape, 1))
        y = Estimate(*estimate.times(estimate.Estimate(*plain), weights))
    count = 1 if counts is None else counts.numel
    used = groups < count
    if mode == 0:
        found, scales = _in_blocks(y, dtype, rounds_scale)
        scales = in_rows(scales, used, x.rank)
    elif mode == 1:
        found, scales = quant_mx.quantised(y, dtype, "yScaleOut", algorithm=1, least_size=LEAST_MAXIMUM)
        scales = in_rows(scales, used, x.rank + 1)
    elif mode == 2:
        scaled = times(y, _of_groups(given_scale, groups, True))
        found, scales = codes(scaled, dtype, may_overflow=True), _NO_SCALE
    else:
        found, scales = by_groups_of_rows(y, dtype, "yScaleOut", groups, count, most, LEAST_MAXIMUM)
        scales = only_where(scales, torch.bincount(groups.flatten(), minlength=count)[:count] > 0)
    if not gives_origin:
        return in_rows(found, used, x.rank), scales, Undefined("the call does not ask for it")
    origins = ((in_rows(estimate.Estimate(*one).expected(), used, x.rank),) for one in (y, plain))
    question = Question("yOriginOut is", ["weighted", "not weighted"])
    return in_rows(found, used, x.rank), scales, *by_any(origins, question)
