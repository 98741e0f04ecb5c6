"""Norms that take out a mean, and the gradient of the RMS norm, whose results are quantised.

As in `quantised_norm`, each way of rounding to the input's dtype is a reading of its own.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Scalar,
    Tensor,
    Undefined,
    float_limits,
    integer_range,
    rounded,
)

from . import estimate, norm, norm_backward
from .cube import Estimate
from .estimate import UNIT, exact
from .quant import along, shifted, smoothed
from .quant_codes import codes, of_close, over, stored_or_not
from .quant_data import Inputs
from .quant_scales import symmetric
from .quantised_data import for_norm, for_size, typical, within
from .quantised_swiglu import swish_of
from .readings import Results, by_any

_UNUSED = Undefined("the call does not ask for it")
_EMPTY = Undefined("an empty input has no statistics")
_STEPS_OF_BATCH_NORM = 32  # roundoffs: a root, two divisions and a dozen plain operations


def _in_float32(values: torch.Tensor) -> Operand:
    return Operand(Tensor(tuple(values.shape), "FLOAT"), values.float().numpy())


def _normalised(x: Operand, axes: int, gamma: Operand | None, beta: Operand | None, eps: float) -> Estimate:
    return of_close(norm.layer(x, axes, gamma, beta, eps)[0])


def _sums(x1: Operand, x2: Operand, bias: Operand | None) -> Iterator[torch.Tensor]:
    """Each that differs: in any order, rounded at no step, at the last or at each, and perhaps flushed."""
    first, second = x1.wide, x2.wide
    third = torch.zeros(()) if bias is None else bias.wide.reshape(bias.shape[-x1.rank :])
    orders = [(first, second, third), (first, third, second), (second, third, first)][
        : 1 if bias is None else 3
    ]
    seen: list[torch.Tensor] = []
    for inner, outer in dict.fromkeys([("FLOAT", "FLOAT"), ("FLOAT", x1.dtype), (x1.dtype, x1.dtype)]):
        for one, other, last in orders:
            total = rounded(rounded(rounded(one + other, inner) + last, "FLOAT"), outer)
            for each in (total, total.masked_fill(total.abs() < float_limits(outer).smallest_normal, 0)):
                if not any(each.allclose(earlier, 0, 0, equal_nan=True) for earlier in seen):
                    seen.append(each)
                    yield each


def of_sum(
    arguments: Sequence[Any],
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    is_static: bool,
    divides: bool,
    gives_sum: bool,
    gives_norm: bool = False,
) -> Results | Undefined:
    """Two sets of codes, the sum, the norm if the operator has that output, and two sets of scales."""
    x1, x2, gamma, beta, bias, axes, eps = arguments
    if not x1.numel:
        return _EMPTY

    def path(y: Estimate, number: int) -> Results:
        scale = scales[number]
        if scale is None and (is_static or number):
            return _UNUSED, _UNUSED
        if is_static and scale is not None:
            return codes(shifted(y, scale, zero_points[number], divides), "INT8"), _UNUSED
        return symmetric(
            smoothed(y, None if scale is None else scale.wide), "INT8", f"outScales{number + 1}Out"
        )

    def readings() -> Iterator[Results]:
        for total in _sums(x1, x2, bias):
            result = _normalised(_in_float32(total), axes, gamma, beta, eps)
            others = [Close(total, 0.0) if gives_sum else _UNUSED, *[result.expected(None)] * gives_norm]
            for y in stored_or_not(result, x1.dtype):
                first, second = path(y, 0), path(y, 1)
                yield first[0], second[0], *others, first[1], second[1]

    return by_any(readings())


def static(
    x: Operand, gamma: Operand, beta: Operand, scale: Operand, zero_point: Operand | None, eps: float
) -> Results | Undefined:
    if not x.numel:
        return _EMPTY
    each = stored_or_not(_normalised(x, 1, gamma, beta, eps), x.dtype)
    return OneOf(codes(shifted(y, scale, zero_point, True), "INT8") for y in each), _UNUSED


def adaptive(inputs: Sequence[Any], eps: float, dtype: str) -> Results:
    """Each batch has a scale and a shift of its own for the norm's result."""
    x, scale, shift, weight, bias, smooth = inputs
    gain, term = (exact(one.wide.reshape(*x.shape[:-2], 1, -1)) for one in (scale, shift))

    def readings() -> Iterator[Results]:
        for result in stored_or_not(_normalised(x, 1, weight, bias, eps), x.dtype):
            # This also covers the result plus its product with the scale.
            value, error = estimate.times(estimate.Estimate(*result), estimate.plus(gain, exact(1.0)))
            error = error + result.values.abs() * (gain.value.abs() + 1) * UNIT
            adapted = Estimate(*estimate.plus(estimate.Estimate(value, error), term))
            for y in stored_or_not(adapted, x.dtype):
                yield (
                    *symmetric(smoothed(y, None if smooth is None else smooth.wide), dtype, "quantScale"),
                    _UNUSED,
                )

    return by_any(readings())


def group_silu(
    x: Operand, gamma: Operand | None, beta: Operand | None, scale: Operand, groups: int, eps: float
) -> Results:
    """The codes, the mean and the inverse root. The page makes an absent beta 1, and its siblings 0."""
    if not x.numel:
        zeros = torch.zeros(x.shape[0], groups, dtype=torch.float64)
        return Exact(x.wide.long()), Exact(zeros), Exact(zeros + torch.nan)
    result, mean, rstd = norm.group(x, groups, gamma, beta, eps)

    def quantised(normalised: Estimate) -> Iterator[Expected]:
        for one in stored_or_not(normalised, x.dtype):
            for y in stored_or_not(Estimate(*swish_of(estimate.Estimate(*one), 1)), x.dtype):
                yield codes(over(y, along(scale.wide, 1, x.rank)), "INT8")

    def options() -> Iterator[Expected]:
        yield OneOf(quantised(of_close(result)))
        if beta is None:
            ones = _in_float32(torch.ones(x.shape[1]))
            yield OneOf(quantised(of_close(norm.group(x, groups, gamma, ones, eps)[0])))

    return OneOf(options(), Question("an absent beta is", ["0", "1"])), mean, rstd


def batch(inputs: Sequence[Any], numbers: Sequence[Scalar], eps: float) -> Expected:
    """The steps may be folded into one factor and one term, so each part counts by its size."""
    x, *others = inputs
    mean, variance, weight, bias = (
        torch.tensor(default) if one is None else one.wide[:, None, None]
        for one, default in zip(others, (0.0, 0.0, 1.0, 0.0))
    )
    in_scale, in_zero, out_scale, out_zero = (torch.tensor(one.value, dtype=torch.float64) for one in numbers)
    in_scale, out_scale = rounded(in_scale, "FLOAT"), rounded(out_scale, "FLOAT")
    total = variance + float(np.float32(eps))
    gain = weight / total.sqrt()
    values = (((x.wide - in_zero) * in_scale - mean) * gain + bias) / out_scale + out_zero
    span = (x.wide.abs() + in_zero.abs()) * in_scale.abs() + mean.abs()
    sizes = (span * gain.abs() + bias.abs()) / out_scale.abs() + out_zero.abs()
    factors = (span, in_scale, weight, total.rsqrt(), 1 / out_scale, x.wide.double())
    reach = torch.stack([one.abs().clamp(min=1).expand(x.shape) for one in factors]).prod(0)
    bound = sizes * (_STEPS_OF_BATCH_NORM * UNIT) + reach * (8 * FLOAT32_TINY)
    is_known = (
        (reach + sizes + bias.abs() < FLOAT32_MAX / 4) & (total >= 2 * FLOAT32_TINY) & (total < FLOAT32_MAX)
    )
    return codes(Estimate(values, bound.masked_fill(~is_known, torch.inf)), x.dtype, packs=False)


def root_mean_square_gradient(
    inputs: Sequence[Any], scale: Operand, offset: Operand | None, divides: bool, dtype: str
) -> Results | Undefined:
    """The codes of the input's gradient, and the gradient of gamma."""
    found = norm_backward.root_mean_square(*inputs)
    if isinstance(found, Undefined):
        return found
    each = stored_or_not(of_close(found[0]), inputs[1].dtype)
    return OneOf(codes(shifted(y, scale, offset, divides), dtype, may_overflow=True) for y in each), found[1]


def sum_data(
    rng: np.random.Generator,
    gamma: Operand,
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    is_static: bool,
    divides: bool,
) -> Inputs:
    names = ("scales1Optional", "scales2Optional"), ("zeroPoints1Optional", "zeroPoints2Optional")
    return for_norm(rng, gamma, *names, scales, zero_points, divides, "INT8") if is_static else {}


def batch_data(rng: np.random.Generator, inputs: Sequence[Any], numbers: Sequence[Scalar]) -> Inputs:
    """Statistics that suit the dequantised input, and weights that spread the result over the codes."""
    x, mean, variance, weight, bias = inputs
    if rng.integers(8) == 0:
        return {}
    least, most = integer_range(x.dtype)
    reach = 128 if x.dtype != "INT32" else int(rng.choice([128, 30000]))
    in_scale, in_zero, out_scale, _ = (float(one.value.real) for one in numbers)
    given = (torch.from_numpy(rng.integers(-reach, reach, x.shape)) + int(in_zero)).clamp(least, most)
    spread, step = abs(in_scale) * reach / 2, abs(out_scale) * reach / 4
    ranges = {
        "mean": (mean, -spread / 2, spread / 2),
        "var": (variance, spread**2 / 2, spread**2 * 2),
        "weight": (weight, step / 2, step * 2),
        "bias": (bias, -step, step),
    }
    return {"input": given} | within(rng, ranges)


def gradient_data(
    rng: np.random.Generator,
    inputs: Sequence[Any],
    scale: Operand,
    offset: Operand | None,
    divides: bool,
    dtype: str,
) -> Inputs:
    grad, x, rstd, gamma = inputs
    coarse = norm_backward.exact_over_rows(rng, grad, rstd, x=x)
    size = typical(grad.wide) * typical(gamma.wide) * typical(coarse.get("rstd", rstd.wide)) * 2
    return coarse | for_size(rng, size, {"scalesX": scale}, {"offsetXOptional": offset}, divides, dtype)
