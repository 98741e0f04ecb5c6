"""Normalisation. Each operator views its input so that the statistics run over whole axes."""

import math
from typing import Any

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Bits,
    Chooser,
    Close,
    EachOf,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    float_limits,
    sum_bound,
)

from .estimate import UNIT, Estimate, inverse, root, unknown_where
from .moments import moments
from .not_finite import or_not_finite

_ZERO = torch.zeros((), dtype=torch.float64)
_NO_STATISTICS = Undefined("an empty input has no statistics")

Result = Expected | Undefined


def _average(values: torch.Tensor, axes: tuple[int, ...]) -> Estimate:
    mean = values.mean(axes, keepdim=True)
    count = values.numel() // mean.numel()
    return Estimate(mean, sum_bound(values.abs().sum(axes, keepdim=True), count, "FLOAT") / count)


def inverse_root(variance: Estimate, eps: float, below: torch.Tensor | None = None) -> Estimate:
    """`below` is how far the variance may fall short, if that is less than its error. It stays positive."""
    total = variance.value + eps
    shortfall = torch.minimum(variance.error if below is None else below, variance.value.abs())
    lowest = total - shortfall - 2 * UNIT * total - FLOAT32_TINY
    value = total.rsqrt()
    error = torch.maximum(lowest.clamp(min=0).rsqrt() - value, value - (total + variance.error).rsqrt())
    return Estimate(
        value, (error + 4 * UNIT * (value + error)).masked_fill(variance.error.isinf(), torch.inf)
    )


def normalised_with(
    x: torch.Tensor,
    mean: Estimate,
    rstd: Estimate,
    weight: torch.Tensor,
    bias: torch.Tensor,
    held_in: str = "FLOAT",
) -> Estimate:
    """(x - mean) * rstd * weight + bias in any order, as in x * scale + (bias - mean * scale).

    The normalised value may be held in the dtype `held_in` before it is weighted.
    """
    centred, span, gain = x - mean.value, x.abs() + mean.value.abs(), weight.abs()
    highest, offset = rstd.value + rstd.error, bias.abs().nan_to_num(0, 0, 0)
    _, normal, epsilon = float_limits(held_in)
    error = centred.abs() * rstd.error + highest * (mean.error + span * (6 * UNIT + epsilon / 2)) + normal
    flushed = FLOAT32_TINY * (span + (highest + 1) * (gain + 1))
    error = error * gain + 2 * UNIT * offset + flushed
    reach = span.clamp(min=1) * highest.clamp(min=1) * gain.clamp(min=1) + offset
    values = centred * rstd.value * weight + bias
    # NaN is demanded where it comes from NaN, and not from infinity times a number that may be 0.
    from_nan = x.isnan() | mean.value.isnan() | rstd.value.isnan() | weight.isnan()
    unknown = ~(reach + error < FLOAT32_MAX) & ~from_nan
    return Estimate(values.masked_fill(unknown & values.isnan(), 0), error.masked_fill(unknown, torch.inf))


def _or_default(tensor: Operand | None, default: float, *shape: int) -> torch.Tensor:
    return _ZERO + default if tensor is None else tensor.wide.reshape(shape)


def _reshaped(statistic: Estimate, shape: tuple[int, ...]) -> Estimate:
    return Estimate(statistic.value.reshape(shape), statistic.error.reshape(shape))


def centred_and_normalised(
    x: Operand,
    view: tuple[int, ...],
    axes: tuple[int, ...],
    weight: torch.Tensor,
    bias: torch.Tensor,
    eps: float,
    correction: int = 0,
) -> tuple[Close, Estimate, Estimate, Estimate]:
    """The result, then the mean, the variance and its inverse root."""
    values = x.wide.reshape(view)
    found = moments(values, axes)
    count = values.numel() // found.mean.numel() - correction
    mean, variance = (
        Estimate(found.mean, found.mean_bound),
        Estimate(found.squares / count, found.above / count),
    )
    rstd = inverse_root(variance, eps, found.below / count)
    result = _reshaped(normalised_with(values, mean, rstd, weight, bias), x.shape).expected()
    # Whether infinities average to infinity or to NaN depends on the method.
    infinite = values.isinf().any(axes, keepdim=True)
    mean = Estimate(mean.value.masked_fill(infinite, 0), mean.error.masked_fill(infinite, torch.inf))
    return result, mean, variance, rstd


def layer(
    x: Operand, count: int, weight: Operand | None, bias: Operand | None, eps: float
) -> tuple[Result, ...]:
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    affine = _or_default(weight, 1, *x.shape[-count:]), _or_default(bias, 0, *x.shape[-count:])
    result, mean, _, rstd = centred_and_normalised(x, x.shape, tuple(range(-count, 0)), *affine, eps)
    return result, mean.expected(x.dtype), rstd.expected(x.dtype)


def layer_in_16_bits(
    x: Operand, count: int, weight: Operand | None, bias: Operand | None, eps: float
) -> tuple[Result, ...]:
    """Every step may round to FLOAT16, in any order, and the variance may be E[x^2] - E[x]^2."""
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    values, axes, (largest, normal, epsilon) = x.wide, tuple(range(-count, 0)), float_limits("FLOAT16")
    centre, squares = values.mean(axes, keepdim=True), values.square().mean(axes, keepdim=True)
    terms = x.numel // centre.numel()
    slip, flushed = math.expm1(min((terms + 4) * epsilon / 2, 1)), (terms + 4) * normal
    overflows = ~(2 * terms * (squares + 1) + eps < largest) | (slip > 1)
    mean = Estimate(centre, values.abs().mean(axes, keepdim=True) * slip + flushed)
    variance = (values - centre).square().mean(axes, keepdim=True)
    error = (squares + eps) * slip + mean.error * (2 * centre.abs() + mean.error) + flushed
    rstd = inverse(root(Estimate(variance + eps, error)))
    rstd.error.add_(rstd.most * (2 * epsilon))
    gain, offset = _or_default(weight, 1, *x.shape[-count:]), _or_default(bias, 0, *x.shape[-count:])
    result = normalised_with(values, mean, rstd, gain, offset)
    span = (values.abs() + mean.most) * rstd.most
    reach = (span + rstd.most + 1) * gain.abs().clamp(min=1) + offset.abs()
    result.error.add_((span * gain.abs() + offset.abs()) * (3 * epsilon) + reach * (4 * normal))
    return (
        unknown_where(result, overflows | ~(reach < largest)).expected(),
        *(unknown_where(one, overflows).expected(x.dtype) for one in (mean, rstd)),
    )


def layer_by_mode(
    x: Operand, count: int, weight: Operand | None, bias: Operand | None, eps: float, mode: int
) -> tuple[Result, ...]:
    """Of the fast mode, 1, the page says only that it is no less accurate than FLOAT16 throughout, 2."""
    return (layer_in_16_bits if mode else layer)(x, count, weight, bias, eps)


def instance(x: Operand, weight: Operand, bias: Operand, layout: str, eps: float) -> tuple[Result, ...]:
    """The formula turns an infinite element's plane into NaN, and the text into infinity."""
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    axes, per_channel = ((2, 3), (-1, 1, 1)) if layout == "NCHW" else ((1, 2), (-1,))
    affine = weight.wide.reshape(per_channel), bias.wide.reshape(per_channel)
    result, mean, variance, _ = centred_and_normalised(x, x.shape, axes, *affine, eps)
    infinite = x.wide.isinf().any(axes, keepdim=True)
    return (
        or_not_finite(result, infinite.expand(x.shape)),
        mean.expected(),
        or_not_finite(variance.expected(), infinite),
    )


def group(
    x: Operand, groups: int, weight: Operand | None, bias: Operand | None, eps: float, correction: int = 0
) -> tuple[Result, ...]:
    if not x.numel:
        return (_NO_STATISTICS,) * 3
    affine = _or_default(weight, 1, groups, -1, 1), _or_default(bias, 0, groups, -1, 1)
    view = (x.shape[0], groups, x.shape[1] // groups, -1)
    result, mean, _, rstd = centred_and_normalised(x, view, (2, 3), *affine, eps, correction)
    return result, mean.expected(), rstd.expected()


def group_by_either_variance(
    x: Operand, groups: int, weight: Operand | None, bias: Operand | None, eps: float
) -> tuple[Result, ...]:
    """For a page whose variance divides by n - 1, where later pages and PyTorch divide by n."""
    biased, unbiased = (group(x, groups, weight, bias, eps, correction) for correction in (0, 1))
    question = Question("the variance divides by", ["n", "n - 1"])
    result, rstd = (
        OneOf([one, other], question) if isinstance(one, Expected) and isinstance(other, Expected) else one
        for one, other in zip(biased[::2], unbiased[::2], strict=True)
    )
    return result, biased[1], rstd


def _updated(
    what: str, running: Operand | None, batch: Estimate, momentum: float, scales: dict[str, float]
) -> Result:
    """The page has no formula, so momentum may weigh either side."""
    if running is None:
        return Undefined("it is absent")
    old, (new, error) = running.wide, _reshaped(batch, running.shape)

    def reading(share: float, scale: float) -> Close:
        # 1 - momentum is rounded, so the roundings are of the whole of each side.
        reach = (old.abs() + new.abs() * scale) * (1 + abs(share))
        bound = abs(share) * scale * error + 6 * UNIT * reach + 3 * FLOAT32_TINY
        values = (1 - share) * old + share * scale * new
        return Close(values, bound, free=~(reach + bound < FLOAT32_MAX))

    shares = {"momentum weighs the batch": momentum, "momentum weighs the past": 1 - momentum}
    return OneOf(
        (reading(share, scale) for share in shares.values() for scale in scales.values()),
        Question(what, [side + remark for side in shares for remark in scales]),
    )


def batch(
    x: Operand,
    channel_axis: int,
    weight: Operand | None,
    bias: Operand | None,
    running_mean: Operand | None,
    running_variance: Operand | None,
    training: bool,
    momentum: float,
    eps: float,
    saves_rstd: bool,
) -> tuple[Result, ...]:
    if not x.numel:
        return (_NO_STATISTICS,) * 5
    channels = x.shape[channel_axis]
    view = (x.shape[0], channels, -1) if channel_axis == 1 else (-1, channels, 1)
    affine = _or_default(weight, 1, -1, 1), _or_default(bias, 0, -1, 1)
    if not training:
        assert running_mean is not None
        assert running_variance is not None
        mean, variance = (Estimate(one.wide[:, None], _ZERO) for one in (running_mean, running_variance))
        values = normalised_with(x.wide.reshape(view), mean, inverse_root(variance, eps), *affine)
        unchanged = Bits(running_mean.bits), Bits(running_variance.bits)
        return *unchanged, _reshaped(values, x.shape).expected(), *[Undefined("only training saves it")] * 2
    result, mean, variance, rstd = centred_and_normalised(x, view, (0, 2), *affine, eps)
    count = x.numel // channels
    return (
        _updated("running mean", running_mean, mean, momentum, {"": 1}),
        _updated(
            "running variance",
            running_variance,
            variance,
            momentum,
            {", unbiased": count / (count - 1), ", biased": 1},
        )
        if count > 1
        else Undefined("one sample has no unbiased variance"),
        result,
        mean.expected(),
        (rstd if saves_rstd else variance).expected(),
    )


def batch_statistics(x: Operand, eps: float) -> tuple[Result, ...]:
    """The mean and the inverse deviation of each channel."""
    if not x.numel:
        return (_NO_STATISTICS,) * 2
    _, mean, _, rstd = centred_and_normalised(x, (*x.shape[:2], -1), (0, 2), _ZERO + 1, _ZERO, eps)
    return mean.expected(), rstd.expected()


def batch_from_statistics(
    x: Operand, weight: Operand | None, bias: Operand | None, mean: Operand, rstd: Operand, eps: float
) -> Result:
    """The formula is written in the variance, so that may be recovered as rstd^-2 - eps, and overflow."""
    if not x.numel:
        return _NO_STATISTICS
    scale = rstd.wide[:, None]
    error = scale * (1 + abs(eps) * scale**2) * (8 * UNIT) + scale * (scale**2 < 4 * FLOAT32_TINY)
    affine = _or_default(weight, 1, -1, 1), _or_default(bias, 0, -1, 1)
    statistics = Estimate(mean.wide[:, None], _ZERO), Estimate(scale, error)
    return _reshaped(
        normalised_with(x.wide.reshape(*x.shape[:2], -1), *statistics, *affine), x.shape
    ).expected()


def sample_batch(choose: Chooser, tensor_format: str, rank: int) -> dict[str, Any]:
    """A format has an axis for each of its letters, and ND is for more axes than any of them has."""
    spatial_axes = (max(rank, 6) if tensor_format == "ND" else len(tensor_format)) - 2
    samples, channels = choose.naming("batch").size(), choose.naming("channels").size()
    # Only the last two spatial axes grow. The others are short, and 1 where both sizes above are.
    outer = [min(choose.pick([1, 2, 2, 3]), samples + channels - 1) for _ in range(spatial_axes - 2)]
    space = [*outer, *choose.naming("plane").shape(min(spatial_axes, 2))]
    channels_last = tensor_format in ("NHWC", "NDHWC")
    return {"input": [samples, *space, channels] if channels_last else [samples, channels, *space]}


def by_root_mean_square(
    values: torch.Tensor, weight: torch.Tensor, eps: float, held_in: str, bias: torch.Tensor = _ZERO
) -> tuple[Estimate, Estimate]:
    """The result and the inverse root, over the axes of `weight`.

    The formula weighs a finished quotient, which may have been rounded to the dtype `held_in`.
    """
    rstd = inverse_root(_average(values * values, tuple(range(-weight.ndim, 0))), eps)
    return normalised_with(values, Estimate(_ZERO, _ZERO), rstd, weight, bias, held_in), rstd


def root_mean_square(x: Operand, weight: Operand, eps: float) -> tuple[Result, ...]:
    return of_root_mean_square(x.wide, weight.wide, eps, x.dtype)


def of_root_mean_square(
    values: torch.Tensor, weight: torch.Tensor, eps: float, dtype: str
) -> tuple[Result, ...]:
    if not values.numel():
        return (_NO_STATISTICS,) * 2
    estimate, rstd = by_root_mean_square(values, weight, eps, dtype)
    result, axes = estimate.expected(), tuple(range(-weight.ndim, 0))
    rows = values.isinf().any(axes, keepdim=True) & ~values.isnan().any(axes, keepdim=True)
    if not rows.any():
        return result, rstd.expected()

    # The page's formula turns an infinite element into NaN and its row into 0. Its text says that infinity
    # gives infinity, but not whether gamma turns the sign, nor what becomes of the row.
    infinite, by_formula = values.isinf(), values * 0 * weight
    in_rows = [
        by_formula,
        *(torch.where(infinite, one, by_formula) for one in (values * weight, values)),
    ]
    in_rows += [by_formula.masked_fill(~infinite, one) for one in (torch.nan, torch.inf, -torch.inf)]
    question = Question("an infinite input", ["gives NaN", "gives infinity", "gives infinity"])
    return (
        EachOf(*(_replaced(result, rows, one) for one in in_rows), question=question),
        EachOf(*(_replaced(rstd.expected(), rows, one) for one in (0.0, torch.inf, torch.nan))),
    )


def _replaced(usual: Close, where: torch.Tensor, values: torch.Tensor | float) -> Close:
    assert usual.free is not None
    return Close(
        torch.where(where, values, usual.values), torch.where(where, 0, usual.bound), free=usual.free & ~where
    )
