"""The scores of a Lightning indexer, their softmax, and how far a device may be from them."""

from typing import NamedTuple

import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, Expected, Filled, Shape, float_limits, sum_bound

from .attention import finite, softmax_drift
from .estimate import UNIT, Estimate, held_in


def products(query: torch.Tensor, key: torch.Tensor) -> Estimate:
    """Over the last axis of both, in float32."""
    return Estimate(query @ key.mT, sum_bound(query.abs() @ key.abs().mT, key.shape[-1], "FLOAT"))


def rectified(x: Estimate) -> Estimate:
    """What is surely negative gives an exact 0."""
    return Estimate(x.value.relu(), torch.minimum(x.error, (x.value + x.error).relu()))


def in_16_bits(x: Estimate, dtype: str) -> Estimate:
    """It may have been rounded on its way to the matrix unit, which keeps subnormal FLOAT16 numbers."""
    largest, normal, epsilon = float_limits(dtype)
    most = x.most
    error = most.clamp(max=normal * epsilon / 2 + FLOAT32_TINY).add_(most, alpha=epsilon / 2 + 4 * UNIT)
    return Estimate(x.value, error.add_(x.error).masked_fill_(most > largest, torch.inf))


def weighed(weights: Estimate, terms: Estimate) -> Estimate:
    """(queries, m), from (queries, n) and (queries, n, m)."""

    def summed(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return (left[:, None] @ right)[:, 0]

    value, most = summed(weights.value, terms.value), summed(weights.most, terms.most)
    inherited = (most - summed(weights.value.abs(), terms.value.abs())).abs()
    return Estimate(value, inherited + sum_bound(most, weights.value.shape[-1] + 2, "FLOAT"))


class Shares(NamedTuple):
    """A softmax over the last axis. `drift` bounds the error of a share's logarithm."""

    logarithms: torch.Tensor
    drift: torch.Tensor
    total: torch.Tensor  # the logarithm of the sum of exponentials

    def estimate(self) -> Estimate:
        value = self.logarithms.exp()
        return Estimate(value, value * self.drift.expm1() + FLOAT32_TINY * (self.logarithms != -torch.inf))


def softmax(scores: Estimate, seen: torch.Tensor) -> Shares:
    """A device may subtract the largest score or the whole logarithm, which it has rounded."""
    values, errors = scores.value.masked_fill(~seen, -torch.inf), scores.error.masked_fill(~seen, 0)
    total = values.logsumexp(-1, keepdim=True)
    drift = softmax_drift(total - values) + errors + errors.amax(-1, keepdim=True) + 4 * UNIT * total.abs()
    return Shares(values - total, drift, total)


def blank(*shape: int) -> Estimate:
    return Estimate(*torch.zeros(2, *shape, dtype=torch.float64))


def put(whole: Estimate, places: torch.Tensor | tuple[torch.Tensor | slice, ...], part: Estimate) -> None:
    whole.value[places], whole.error[places] = part


def within(x: Estimate, shape: Shape, where: torch.Tensor | None = None) -> Expected:
    """The pages say nothing of what is not finite. `where` marks the leading places that have content."""
    error = (
        held_in(x, "FLOAT").error.nan_to_num(torch.inf, torch.inf).masked_fill(~x.value.isfinite(), torch.inf)
    )
    expected = Close(finite(x.value).reshape(shape), error.reshape(shape))
    if where is None or where.all():
        return expected
    where = where.reshape(*where.shape, *[1] * (x.value.dim() - where.dim()))
    return Filled(expected, where.expand_as(x.value).reshape(shape))
