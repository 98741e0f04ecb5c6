"""GELU, SwiGLU, its gradient and Situ, whose results are quantised.

The pages do not say whether the activation is rounded to the input's dtype first, so both readings pass.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Expected,
    Filled,
    Jointly,
    Operand,
    Question,
    Undefined,
    Unsafe,
)

from . import activation, estimate, quant_mx
from .activation_backward import silu_slope
from .cube import Estimate
from .estimate import UNIT, exact, unknown_where
from .gated import halves, swish
from .quant import divides_rows, shifted, smoothed
from .quant_codes import code_range, codes, of_close, over, plus, stored_or_not, times
from .quant_groups import BAD_GROUPS, Placed
from .quant_mx_axes import of_both_axes
from .quant_scales import by_own_maximum, symmetric
from .quantised_swiglu import Gate, gated, scaled_input
from .readings import Results, by_any, in_rows, only_where
from .transcendental import ROUNDOFFS

_NO_SCALE = Undefined("static quantisation finds no scale")
_HANDED_OVER = Question("the activation is quantised", ["in float32", "in 16 bits"])


def _by_any_filled_alike(readings: Iterator[Results], question: Question) -> Results:
    """An output has content in the same places under every reading."""
    first = next(readings)
    usual = (one.usual if isinstance(one, Jointly) else one for one in first)
    return tuple(
        (Placed if isinstance(one, Placed) else only_where)(joined, one.where)
        if isinstance(one, Filled) and isinstance(joined, Expected)
        else joined
        for one, joined in zip(usual, by_any(chain([first], readings), question))
    )


def _either_way(y: Estimate, dtype: str, quantised: Callable[[Estimate], Results]) -> Results:
    return _by_any_filled_alike(map(quantised, stored_or_not(y, dtype)), _HANDED_OVER)


def gelu(
    x: Operand,
    scale: Operand | None,
    offset: Operand | None,
    by_tanh: bool,
    is_static: bool,
    mode: str,
    dtype: str,
) -> Results:
    """The codes and `outScaleOptional`. The dynamic formula has no offset."""

    def quantised(y: Estimate) -> Results:
        if is_static and scale is not None:
            return codes(shifted(y, scale, offset, False), dtype, mode, may_overflow=True), _NO_SCALE
        return symmetric(
            smoothed(y, None if scale is None else scale.wide), dtype, "outScaleOptional", rounding=mode
        )

    return _either_way(of_close(activation.gelu(x, by_tanh)), x.dtype, quantised)


def _group_ends(groups: Operand | None, counts: bool, rows: int) -> torch.Tensor | Undefined:
    """Without groups, one has all the rows."""
    if groups is None:
        return torch.tensor([rows])
    ends = groups.wide.clamp(-1, rows + 1).cumsum(0) if counts else groups.wide
    if not divides_rows(ends, int(ends[-1])) or ends[-1] > rows:
        return Unsafe("a group has a negative size, or the groups have more rows than x")
    return ends if ends[-1] else Undefined("the groups have no rows")


def smoothed_swiglu(
    inputs: Sequence[Any], activates_left: bool, is_static: bool, counts: bool, dtype: str
) -> Results | Undefined:
    """The codes, and the factor that takes a row to them. Rows past the groups have no content."""
    x, smooth, offsets, groups = inputs
    rows = torch.arange(math.prod(x.shape[:-1])).reshape(x.shape[:-1])
    if isinstance(ends := _group_ends(groups, counts, rows.numel()), Undefined):
        return ends
    experts, used = torch.searchsorted(ends, rows, right=True).clamp(max=len(ends) - 1), rows < ends[-1]
    factors, shifts = (
        None if one is None else one.wide.reshape(len(ends), -1)[experts] for one in (smooth, offsets)
    )

    def quantised(y: Estimate) -> Results:
        y = smoothed(y, factors)
        if is_static:
            return in_rows(codes(plus(y, shifts), dtype), used, x.rank), _NO_SCALE
        quotients, scale = by_own_maximum(y, code_range(dtype)[1])
        factor = Estimate(*estimate.inverse(estimate.Estimate(*scale))).expected(None)
        return in_rows(codes(quotients, dtype), used, x.rank), in_rows(factor, used, x.rank - 1)

    return _either_way(gated(exact(x.wide), Gate(activates_left)), x.dtype, quantised)


def microscaled_swiglu(
    x: Operand,
    groups: Operand | None,
    counts: bool,
    gate: Sequence[Any],
    axis: int,
    mode: str,
    algorithm: int,
    dtype: str,
) -> Results | Undefined:
    """With groups both axes are the last, and rows past the groups have no content."""
    y = gated(exact(x.wide), Gate(*gate))
    rows = torch.arange(math.prod(y.values.shape[:-1])).reshape(y.values.shape[:-1])
    if isinstance(ends := _group_ends(groups, counts, rows.numel()), Undefined):
        return ends
    used = rows < ends[-1]

    def quantised(one: Estimate) -> Results:
        found, scales = quant_mx.quantised(one, dtype, "mxscaleOut", axis, 32, mode, algorithm)
        return in_rows(found, used, x.rank), in_rows(scales, used, x.rank + 1)

    return _either_way(y, x.dtype, quantised)


def swiglu_on_both_axes(
    x: Operand, ends: Operand | None, activates_left: bool, mode: str, algorithm: int, dtype: str
) -> Results | Undefined:
    if ends is not None and not divides_rows(ends.wide, x.shape[0]):
        return BAD_GROUPS
    y = gated(exact(x.wide), Gate(activates_left))
    return _either_way(y, x.dtype, lambda one: of_both_axes(one, ends, dtype, mode, algorithm))


def _swiglu_gradients(
    gate: torch.Tensor, linear: torch.Tensor, *incoming: torch.Tensor
) -> list[estimate.Estimate]:
    """Of the gate and of the linear half. An infinite gate meets a 0 in the formula of its slope."""
    (slope, terms), factors = silu_slope(gate), [exact(one) for one in incoming]
    of_gate = estimate.times(estimate.Estimate(slope, terms * (ROUNDOFFS * UNIT)), exact(linear), *factors)
    return [unknown_where(of_gate, gate.isinf()), estimate.times(swish(gate), *factors)]


def swiglu_gradient_on_both_axes(
    x: Operand, grad: Operand, ends: Operand | None, activates_left: bool, algorithm: int, dtype: str
) -> Results | Undefined:
    """Where the right half is activated, the page's formula and the gradient differ in their order."""
    if ends is not None and not divides_rows(ends.wide, x.shape[0]):
        return BAD_GROUPS
    left, right = halves(x.wide, -1)
    parts = _swiglu_gradients(*((left, right) if activates_left else (right, left)), grad.wide)
    orders = [parts] if activates_left else [parts[::-1], parts]
    joined = (Estimate(*(torch.cat(pair, -1) for pair in zip(*order))) for order in orders)
    answers = ["as in x"] * 2 + ["with the gate's first"] * 2
    return _by_any_filled_alike(
        (
            of_both_axes(one, ends, dtype, "rint", algorithm)
            for y in joined
            for one in stored_or_not(y, x.dtype)
        ),
        Question("the halves of the gradient lie", answers),
    )


def weighted_swiglu_gradient(inputs: Sequence[Any], limit: float) -> Results | Undefined:
    """Of x and of the rows' weights. A mask may multiply, so what is not finite under it is free."""
    grad, x, weight, origin, counts = inputs
    if counts is not None and (counts.wide < 0).any():
        return Unsafe("a group has a negative size")
    rows = torch.arange(math.prod(x.shape[:-1])).reshape(*x.shape[:-1], 1)
    used = rows < (math.inf if counts is None else counts.wide.double().sum())

    def masked(one: estimate.Estimate, kept: torch.Tensor) -> estimate.Estimate:
        error = torch.where(one.most < FLOAT32_MAX, 0, math.inf)
        return estimate.Estimate(one.value.where(kept, 0), one.error.where(kept, error))

    gate, linear = halves(x.wide, -1)
    kept = [used, used]
    if limit > 0:
        limit = float(np.float32(limit))
        kept = [used & (gate < limit), used & (linear.abs() < limit)]
        is_nan = gate.isnan() | linear.isnan()  # which a minimum may pass over
        gate, linear = gate.clamp(max=limit), linear.clamp(-limit, limit)
    parts = _swiglu_gradients(
        gate, linear, grad.wide, *([] if weight is None else [weight.wide.reshape(rows.shape)])
    )
    parts = [masked(unknown_where(one, is_nan) if limit > 0 else one, mask) for one, mask in zip(parts, kept)]
    of_x = estimate.Estimate(*(torch.cat(pair, -1) for pair in zip(*parts))).expected()
    if weight is None:
        return of_x, Undefined("there is no weight")
    products = grad.wide * origin.wide
    total = estimate.summed(exact(products), -1)
    total = estimate.Estimate(total.value, total.error + (products.abs().sum(-1) * UNIT + FLOAT32_TINY))
    values, bound = (part.reshape(weight.shape) for part in masked(total, used[..., 0]))
    return of_x, Close(values, bound, free=~bound.isfinite())


def _softly_limited(x: estimate.Estimate, limit: float) -> estimate.Estimate:
    """limit * tanh(x / limit), whose slope is at most 1. A tanh by exponentials errs by roundoffs of 1."""
    return estimate.Estimate(limit * (x.value / limit).tanh(), x.error + abs(limit) * ROUNDOFFS * UNIT)


def _situ(x: estimate.Estimate, beta: float, linear_beta: float, activates_left: bool) -> Estimate:
    pair = [
        estimate.Estimate(*one) for one in zip(halves(x.value, -1), halves(x.error.expand_as(x.value), -1))
    ]
    gate, up = pair if activates_left else pair[::-1]
    share, depth = gate.value.sigmoid(), gate.value.clamp(-200, 0).neg_()
    # The logarithm of the sigmoid moves no faster than its argument.
    error = (gate.value + gate.error).sigmoid() * ((depth * 4 + ROUNDOFFS) * UNIT + gate.error) + FLOAT32_TINY
    up = _softly_limited(up, linear_beta) if linear_beta > 0 else up
    return Estimate(*estimate.times(_softly_limited(gate, beta), estimate.Estimate(share, error), up))


def microscaled_situ(x: Operand, betas: Sequence[float], activates_left: bool, dtype: str) -> Results:
    y = _situ(exact(x.wide), betas[0], betas[1], activates_left)

    def quantised(one: Estimate) -> Results:
        found, scales = quant_mx.quantised(one, dtype, "yScaleOut")
        return found, quant_mx.unpadded(scales, x.shape[-1] // 2)

    return _either_way(y, x.dtype, quantised)


def dequantised_situ(
    inputs: Sequence[Any], betas: Sequence[float], activates_left: bool, is_static: bool
) -> Results:
    """It is float32 throughout, and the page's codes are truncated."""
    x, weight, by_row, bias, scale, offset = inputs
    values = scaled_input(x, weight, by_row, bias, torch.zeros(x.shape[:-1], dtype=torch.int64))
    y = _situ(values, betas[0], betas[1], activates_left)
    if is_static:
        quotients = plus(over(y, scale.wide), None if offset is None else offset.wide)
        return codes(quotients, "INT8", "trunc"), _NO_SCALE
    return symmetric(y if scale is None else times(y, scale.wide), "INT8", "yScaleOut", rounding="trunc")
