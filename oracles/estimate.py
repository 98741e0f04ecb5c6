"""Values with a bound on their error, and float32 arithmetic that carries the bound along."""

from functools import reduce
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Expected,
    Shape,
    float_limits,
    grain_of,
    rounded,
    roundoff,
    sum_bound,
)

from .not_finite import or_not_finite

UNIT = roundoff("FLOAT")
_NEAR_OVERFLOW = FLOAT32_MAX * (1 - 2.0**-20)


class Estimate(NamedTuple):
    """Where the error is not finite, nothing is known of the value, unless that is NaN."""

    value: torch.Tensor
    error: torch.Tensor

    @property
    def most(self) -> torch.Tensor:
        return self.value.abs().add_(self.error)

    def expected(self, via: str | None = None) -> Close:
        return Close(self.value, self.error, via, free=~self.error.isfinite() & ~self.value.isnan())


def exact(value: torch.Tensor | float) -> Estimate:
    return Estimate(torch.as_tensor(value, dtype=torch.float64), torch.zeros((), dtype=torch.float64))


def negated(x: Estimate) -> Estimate:
    return Estimate(-x.value, x.error)


def held_in(x: Estimate, dtype: str) -> Estimate:
    """It may have been rounded to the dtype, or flushed there."""
    largest, normal, epsilon = float_limits(dtype)
    most = x.most
    error = (x.error + most * (epsilon / 2) + normal).masked_fill_(most > largest, torch.inf)
    return Estimate(x.value, torch.where(x.value.isinf(), x.error, error))


def plus(left: Estimate, right: Estimate) -> Estimate:
    value, inherited = left.value + right.value, left.error + right.error
    return held_in(Estimate(value, inherited), "FLOAT")


def times(*factors: Estimate) -> Estimate:
    """In any order, so a partial product may overflow, or be flushed and then scaled up by the rest."""
    value, sizes = reduce(torch.mul, (one.value for one in factors)), [one.most for one in factors]
    reach = reduce(torch.mul, (size.clamp(min=1) for size in sizes))
    error = (reduce(torch.mul, sizes) * (1 + len(factors) * UNIT)).sub_(value.abs())
    error.add_(reach, alpha=len(factors) * FLOAT32_TINY).masked_fill_(reach >= _NEAR_OVERFLOW, torch.inf)
    if (infinite := value.isinf()).any():
        # Infinity stays so if the other factors cannot come to 0.
        least = reduce(torch.mul, ((one.value.abs() - one.error).clamp(0, 1) for one in factors))
        error.masked_fill_(infinite & (least > 2 * FLOAT32_TINY), 0)
    return Estimate(value, error)


def inverse(x: Estimate) -> Estimate:
    """Within two ulps. Nothing is known where `x` may be 0."""
    least = (x.value.abs() - x.error).clamp_(min=0)
    value = x.value.reciprocal()
    error = (least.reciprocal() * (1 + 4 * UNIT)).sub_(value.abs()).add_(FLOAT32_TINY)
    return Estimate(value, error.masked_fill_(~(least > FLOAT32_TINY), torch.inf))


def root(x: Estimate) -> Estimate:
    """Within two ulps, of what is not negative."""
    value = x.value.sqrt()
    error = torch.maximum(x.most.sqrt_() - value, value - (x.value - x.error).clamp_(min=0).sqrt_())
    return Estimate(value, error.add_(value, alpha=4 * UNIT))


def summed(terms: Estimate, axis: int) -> Estimate:
    """In any order. Adding 0 rounds nothing."""
    sizes, is_exact = terms.most, not terms.error.any()
    grain = grain_of(terms.value) if is_exact else 0
    error = sum_bound(sizes.sum(axis), terms.value.count_nonzero(axis), "FLOAT", grain)
    return Estimate(
        terms.value.sum(axis), error if is_exact else error + terms.error.expand_as(sizes).sum(axis)
    )


def in_any_arrangement(x: Estimate, shape: Shape, has_infinity: bool = True) -> Expected:
    """Where a call has an infinite input, one arrangement of a formula gives infinity and another NaN."""
    value, error = x.value.reshape(shape), x.error.expand_as(x.value).reshape(shape)
    if (value.sum() + error.sum()).isfinite():  # far cheaper than the masks
        return Close(value, error)
    usual = Close(value, error, free=~error.isfinite() & value.isfinite())
    return or_not_finite(usual, ~value.isfinite()) if has_infinity else usual


def unknown_where(x: Estimate, where: torch.Tensor) -> Estimate:
    return Estimate(torch.where(where, 0, x.value), torch.where(where, torch.inf, x.error))


def reshaped(x: Estimate, *shape: int) -> Estimate:
    return Estimate(x.value.reshape(shape), x.error.expand_as(x.value).reshape(shape))


def as_stored(x: Estimate, dtype: str) -> Estimate:
    """It has been rounded to the dtype, so an error is left only near a tie, or where it may be flushed."""
    largest, normal, _ = float_limits(dtype)
    value, low, high = (rounded(x.value + side * x.error, dtype) for side in (0, -1, 1))
    error = (high - low).add_(torch.where(value.abs() < normal, value.abs(), 0))
    return Estimate(value, error.masked_fill_(x.most > largest, torch.inf))


def exponential(x: Estimate) -> Estimate:
    """Within four ulps, after the exponent is rounded for a change of base."""
    value = x.value.exp()
    slip = x.error + x.value.abs().clamp_(max=200) * (2 * UNIT)
    most = (x.value + slip).exp_().mul_(1 + 8 * UNIT)
    return Estimate(value, (most - value).add_(FLOAT32_TINY).masked_fill_(most > FLOAT32_MAX, torch.inf))


def contracted(left: Estimate, right: torch.Tensor) -> Estimate:
    """A matrix product, added in any order."""
    sizes = right.abs()
    error = sum_bound(left.most @ sizes, left.value.count_nonzero(-1)[..., None], "FLOAT")
    return Estimate(left.value @ right, error + left.error.expand_as(left.value) @ sizes)
