"""Losses."""

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    InWindows,
    LongOperand,
    Operand,
    Tensor,
    Undefined,
    grain_of,
    roundoff,
    sum_bound,
)

from .not_finite import or_not_finite

_NONE, _MEAN, _SUM = range(3)


def _reduced(losses: torch.Tensor, reduction: int, dtype: str, roundings: int) -> Close:
    """Losses are never negative, and each is off by `roundings` roundoffs."""
    if reduction == _NONE:
        return Close(losses, losses.nan_to_num(0, 0) * roundings * roundoff(dtype), via=dtype)
    total, count = losses.sum(), losses.numel()
    bound = sum_bound(total, count + roundings, dtype)
    if reduction == _SUM:
        return Close(total, bound, via=dtype)
    return Close(total / count, bound / count + FLOAT32_TINY * count, via=dtype)  # each share may be flushed


def squared(x: Operand, target: Operand, reduction: int, dtype: str) -> Close:
    return _reduced((x.wide - target.wide).square(), reduction, dtype, 3)


def absolute(x: Operand, target: Operand, reduction: int, dtype: str) -> Expected:
    left, right = x.to(dtype), target.to(dtype)
    losses = (left - right).abs()
    if dtype != "INT64":
        return _reduced(losses, reduction, dtype, 1)
    # The page does not say that integers wrap.
    estimate = (left.double() - right.double()).abs()
    if reduction == _SUM:
        losses, estimate = losses.sum(), estimate.sum()
    return Exact(losses, free=estimate >= 2.0**63 * (1 - 2.0**-30))


def negative_log_likelihood(
    x: Operand, target: Operand, weight: Operand, reduction: int, ignored: int
) -> tuple[Expected, Expected | Undefined]:
    labels = target.wide.reshape(-1)
    scores = x.wide.reshape(len(labels), weight.numel).gather(1, labels.unsqueeze(1)).squeeze(1)
    return _of_scores(x, scores, weight.wide[labels], labels != ignored, reduction)


def negative_log_likelihood_of_planes(
    x: Operand, target: Operand, weight: Operand, reduction: int, ignored: int
) -> tuple[Expected, Expected | Undefined]:
    """Each place of a plane is a sample, and the classes are on axis 1."""
    labels = target.wide
    scores = x.wide.gather(1, labels.unsqueeze(1)).squeeze(1)
    return _of_scores(x, scores, weight.wide[labels], labels != ignored, reduction)


def negative_log_likelihood_in_windows(
    x: LongOperand, target: LongOperand, weight: LongOperand, reduction: int, ignored: int
) -> tuple[InWindows, ...]:
    """Reduced, over few enough samples to hold a score of each."""
    labels = target.taken().wide.reshape(-1)
    scores = x.at(*[np.arange(len(labels)), labels.numpy()][-x.rank :]).wide
    total, total_weight = _of_scores(x, scores, weight.at(labels.numpy()).wide, labels != ignored, reduction)
    assert isinstance(total_weight, Expected)
    return lambda _: total, lambda _: total_weight


def _of_scores(
    x: Tensor, scores: torch.Tensor, weights: torch.Tensor, counted: torch.Tensor, reduction: int
) -> tuple[Expected, Expected | Undefined]:
    # The page multiplies an ignored sample by 0, where PyTorch skips it. They differ if it is not finite.
    disputed = ~counted & ~(scores * weights).isfinite()
    losses, weights = (-weights * scores).where(counted, 0), weights.where(counted, 0)
    if reduction == _NONE:
        bound = losses.abs().nan_to_num(0, 0) * roundoff(x.dtype)
        return Close(losses, bound, via=x.dtype, free=disputed), Undefined(
            "only a reduction has a total weight"
        )

    count, magnitude, free = scores.numel(), losses.abs().sum(), disputed.any()
    total, bound = losses.sum(), sum_bound(magnitude, losses.count_nonzero() + 1, x.dtype)
    divisor, divisor_bound = weights.sum(), sum_bound(weights.abs().sum(), count, x.dtype, grain_of(weights))
    total_weight = or_not_finite(Close(divisor, divisor_bound, x.dtype, free), divisor.isinf())
    if reduction == _MEAN:
        # Nothing is demanded of a divisor that may be 0 or infinite, or of shares that may overflow.
        least = divisor.abs() - divisor_bound
        free = free | ~(least > 0) | (total.isfinite() & (magnitude / least >= FLOAT32_MAX))
        total = total / divisor
        bound = (bound + total.abs() * divisor_bound) / least + (magnitude + count) * FLOAT32_TINY
    # Finite losses may overflow to the other sign beside an infinite one.
    return or_not_finite(Close(total, bound, x.dtype, free), total.isinf()), total_weight
