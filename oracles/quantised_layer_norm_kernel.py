"""Norms that take out a mean, and their quantisation in float32, with the mistakes of fusing them."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, Scalar, ceil_div

from . import norm_backward_kernel
from . import quant_steps as steps
from .gated_kernel import swish
from .quantised_norm_kernel import Outputs

_BLOCK = 16


def _flat(one: Operand | None) -> torch.Tensor | None:
    return None if one is None else one.wide.float().flatten()


def _statistics(planted: Set[str], rows: torch.Tensor, eps: float) -> tuple[torch.Tensor, torch.Tensor]:
    """The mean and the inverse root of each row, in two passes."""
    count = rows.shape[1]
    seen = (
        count // steps.TILE * steps.TILE
        if "mean-misses-last-tile" in planted and count > steps.TILE
        else count
    )
    share = 1 / (ceil_div(count, _BLOCK) * _BLOCK if "mean-counts-padding" in planted else count)
    mean = rows[:, :seen].sum(1, keepdim=True) * share
    squares = (rows - mean).square().sum(1, keepdim=True)
    variance = squares / max(count - 1, 1) if "variance-unbiased" in planted else squares * share
    if "epsilon-outside-root" in planted:
        return mean, 1 / (variance.sqrt() + eps)
    return mean, 1 / (variance + (1e-5 if "epsilon-fixed" in planted else eps)).sqrt()


def _normalised(
    planted: Set[str], rows: torch.Tensor, gamma: Operand | None, beta: Operand | None, eps: float
) -> torch.Tensor:
    mean, rstd = _statistics(planted, rows, eps)
    y = (rows - mean) * rstd
    if gamma is not None:
        y = y * steps.by_channel(planted, gamma.wide.flatten())
    if beta is not None and "beta-left-out" not in planted:
        y = y + steps.by_channel(planted, beta.wide.flatten())
    return y


def of_sum(
    planted: Set[str],
    arguments: Sequence[Any],
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    is_static: bool,
    divides: bool,
    gives_sum: bool,
    gives_norm: bool = False,
) -> Outputs:
    x1, x2, gamma, beta, bias, _, eps = arguments
    if not x1.numel:
        return None
    first, second = (one.wide.float().reshape(-1, gamma.numel) for one in (x1, x2))
    total = first + second
    if bias is not None and "bias-left-out" not in planted:
        total = (
            total
            + bias.wide.float().reshape(-1, gamma.numel)[: 1 if "bias-of-first-row" in planted else None]
        )
    y = _normalised(planted, steps.handed_over(planted, total, x1.dtype), gamma, beta, eps)

    def path(number: int) -> tuple[torch.Tensor | None, torch.Tensor | None]:
        if number and scales[number] is None:
            return None, None
        scale = _flat(scales[0 if "second-output-takes-first-scale" in planted else number])
        if not is_static or scale is None:
            return steps.symmetric(planted, steps.smoothed(planted, y, scale), "INT8")
        shift = _flat(zero_points[0 if "second-output-takes-first-zero-point" in planted else number])
        return steps.converted(planted, steps.shifted(planted, y, scale, shift, divides), "INT8"), None

    codes, found = zip(path(0), path(1))
    saved = first if "sum-not-saved" in planted else total
    return *codes, saved if gives_sum else None, *[y] * gives_norm, *found


def static(
    planted: Set[str],
    x: Operand,
    gamma: Operand,
    beta: Operand,
    scale: Operand,
    zero_point: Operand | None,
    eps: float,
) -> Outputs:
    if not x.numel:
        return None
    y = _normalised(planted, x.wide.float().reshape(-1, gamma.numel), gamma, beta, eps)
    y = steps.shifted(planted, steps.handed_over(planted, y, x.dtype), scale.wide, _flat(zero_point), True)
    return steps.converted(planted, y, "INT8"), None


def adaptive(planted: Set[str], inputs: Sequence[Any], eps: float, dtype: str) -> Outputs:
    x, scale, shift, weight, bias, smooth = inputs
    y = _normalised(planted, x.wide.float().reshape(-1, x.shape[-1]), weight, bias, eps)
    batches = torch.arange(len(y)) // x.shape[-2] * ("scale-of-first-batch" not in planted)
    gain, term = (one.wide.float().reshape(-1, x.shape[-1])[batches] for one in (scale, shift))
    y = steps.handed_over(planted, y * (gain + ("one-not-added" not in planted)) + term, x.dtype)
    return *steps.symmetric(planted, steps.smoothed(planted, y, _flat(smooth)), dtype), None


def group_silu(
    planted: Set[str],
    x: Operand,
    gamma: Operand | None,
    beta: Operand | None,
    scale: Operand,
    groups: int,
    eps: float,
) -> Outputs:
    if not x.numel:
        return None
    rows = x.wide.float().reshape(x.shape[0] * groups, -1)
    mean, rstd = _statistics(planted, rows, eps)
    y = ((rows - mean) * rstd).reshape(*x.shape[:2], -1)
    channels = torch.arange(x.shape[1])[:, None]
    if "channels-of-first-group" in planted:
        channels = channels % (x.shape[1] // groups)
    if gamma is not None:
        y = y * gamma.wide.float()[channels]
    if beta is not None and "beta-left-out" not in planted:
        y = y + beta.wide.float()[channels]
    y = steps.handed_over(planted, y if "silu-left-out" in planted else swish(planted, y), x.dtype)
    divisors = scale.wide[channels % (1 if "scale-of-first-channel" in planted else scale.numel)]
    codes = steps.converted(planted, steps.shifted(planted, y, divisors, None, True), "INT8")
    return codes, mean, 1 / rstd if "saves-root" in planted else rstd


def batch(planted: Set[str], inputs: Sequence[Any], numbers: Sequence[Scalar], eps: float) -> torch.Tensor:
    """Folded into a factor and a term for each channel."""
    x, mean, variance, weight, bias = inputs
    in_scale, in_zero, out_scale, out_zero = (torch.tensor(float(one.value.real)) for one in numbers)
    variances = variance.wide.float()
    gain = 1 / (variances.sqrt() + eps if "epsilon-outside-root" in planted else (variances + eps).sqrt())
    gain = gain if weight is None else gain * weight.wide.float()
    term = (0 if bias is None or "beta-left-out" in planted else bias.wide.float()) - mean.wide.float() * gain
    factor = gain * in_scale / out_scale
    term = term / out_scale + out_zero - factor * in_zero * ("input-zero-point-left-out" not in planted)
    values = x.wide.half().float() if "integers-through-float16" in planted else x.wide.float()
    return steps.converted(
        planted, values * factor[:, None, None] + term[:, None, None], x.dtype, packs=False
    )


def root_mean_square_gradient(
    planted: Set[str],
    inputs: Sequence[Any],
    scale: Operand,
    offset: Operand | None,
    divides: bool,
    dtype: str,
) -> Outputs:
    grad, x, rstd, gamma = inputs
    if (found := norm_backward_kernel.gradients(planted, grad, x, None, rstd, gamma)) is None:
        return None
    y = steps.shifted(
        planted, steps.handed_over(planted, found[0], x.dtype), scale.wide, _flat(offset), divides
    )
    return steps.converted(planted, y, dtype), found[1]
