"""The sums of a batch norm on one device, and the statistics that those of several devices join to."""

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    grain_of,
    sum_bound,
)

from .estimate import UNIT, Estimate, exact, inverse, negated, plus, root, summed, times, unknown_where
from .pointwise_loss import expected

_ABSENT = Undefined("it is absent")


def sums(x: Operand) -> tuple[Expected, Expected]:
    """Of each channel's elements, and of their squares."""
    rows = x.wide.movedim(1, 0).flatten(1)
    squares = rows.square().sum(1)
    bound = sum_bound(squares, rows.count_nonzero(1) + 1, "FLOAT", grain_of(rows) ** 2)
    return expected(summed(exact(rows), 1), "FLOAT"), expected(Estimate(squares, bound), "FLOAT")


def _updated(running: Operand, batch: Estimate, momentum: float, via: str) -> Expected:
    """1 - momentum is rounded, so the roundings are of the whole of each side."""
    old = running.wide
    reach = (old.abs() + batch.most) * (1 + abs(momentum))
    error = abs(momentum) * batch.error + 6 * UNIT * reach + 3 * FLOAT32_TINY
    result = Estimate((1 - momentum) * old + momentum * batch.value, error)
    return expected(unknown_where(result, ~(reach < FLOAT32_MAX) & ~old.isnan()), via)


def _unbiased(variance: Estimate, count: Estimate) -> Estimate:
    return times(variance, count, inverse(plus(count, exact(-1))))


def _inverse_root(total: Estimate) -> Estimate:
    return unknown_where(inverse(root(total)), ~(total.value > total.error))


def from_moments(
    means: Operand,
    rstds: Operand,
    counts: Operand,
    running_mean: Operand | None,
    running_variance: Operand | None,
    momentum: float,
    eps: float,
    via: str,
) -> tuple[Expected | Undefined, ...]:
    """The devices may be joined in two passes, or one after another as by Welford."""
    weights, centres, devices = counts.wide[:, None], means.wide, counts.numel
    count, shares = summed(exact(counts.wide), 0), weights / weights.sum()
    own = rstds.wide**-2  # a device's variance and eps
    centre = (shares * centres).sum(0)
    slip, flushed = (2 * devices + 16) * UNIT, (devices + 4) * FLOAT32_TINY
    mean = Estimate(centre, (shares * centres.abs()).sum(0) * slip + flushed)
    spread, squares = ((shares * one.square()).sum(0) for one in (centres - centre, centres))
    total = (shares * own).sum(0) + spread
    error = (total + eps + (spread * squares).sqrt()) * slip + mean.error**2 + flushed
    unknown = ~(4 * count.value * (total + squares) < FLOAT32_MAX)
    variance = unknown_where(Estimate(total - eps, error), unknown)
    mean = unknown_where(mean, ~(2 * count.value * centres.abs().amax(0) < FLOAT32_MAX))
    return (
        _ABSENT if running_mean is None else _updated(running_mean, mean, momentum, via),
        _ABSENT
        if running_variance is None
        else OneOf(
            (
                _updated(running_variance, one, momentum, via)
                for one in (_unbiased(variance, count), variance)
            ),
            Question("the running variance divides by", ["n - 1", "n"]),
        ),
        expected(mean, via),
        expected(_inverse_root(unknown_where(Estimate(total, error), unknown)), via),
    )


def from_sums(
    totals: Operand,
    squares: Operand,
    counts: Operand,
    running_mean: Operand,
    running_variance: Operand,
    momentum: float,
    eps: float,
) -> tuple[Expected, ...]:
    """The variance is the difference that the page writes, and cancels."""
    count = summed(exact(counts.wide), 0)
    mean, mean_square = (times(summed(exact(one.wide), 0), inverse(count)) for one in (totals, squares))
    variance = plus(mean_square, negated(times(mean, mean)))
    return (
        _updated(running_mean, mean, momentum, totals.dtype),
        _updated(running_variance, _unbiased(variance, count), momentum, totals.dtype),
        expected(mean, totals.dtype),
        expected(_inverse_root(plus(variance, exact(eps))), totals.dtype),
    )


def whole_counts(rng: np.random.Generator, name: str, counts: Operand) -> dict[str, torch.Tensor]:
    """Of each device's samples, which every dtype holds. In a third of the calls all devices have as many."""
    drawn = rng.integers(2, rng.choice([5, 257]), counts.shape if rng.integers(3) else ())
    return {name: torch.from_numpy(np.array(drawn)).expand(counts.shape)}


def consistent_sums(
    rng: np.random.Generator, totals: Operand, squares: Operand, counts: Operand
) -> dict[str, torch.Tensor]:
    """The generated elements become each device's mean and variance, so that a variance is positive."""
    given = whole_counts(rng, "sampleCount", counts)
    weights = counts.holding(given["sampleCount"]).wide[:, None]
    means, variances = (one.wide.nan_to_num(1, 1, 1).fmod(5) for one in (totals, squares))
    means = totals.holding(weights * means).wide / weights
    return given | {
        "totalSum": weights * means,
        "totalSquareSum": weights * (means**2 + variances.abs() + 0.5),
    }
