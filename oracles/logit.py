"""The logarithm of the odds, and its gradient. A chance is first kept `eps` away from 0 and 1."""

import math

import numpy as np
import torch
from torch import Tensor

from aclnn_cts.compare import EachOf, Exact, Expected, OneOf, Operand, rounded

from .activation_backward import times_slope
from .not_finite import or_not_finite
from .transcendental import within


def _ends(eps: float, dtype: str) -> list[tuple[float, float]]:
    """eps and 1 - eps, which may be held in float32 or in the tensor's dtype, or not rounded at all."""
    given = torch.tensor(eps, dtype=torch.float64)
    return list(
        dict.fromkeys(
            (float(rounded(given, held)), float(rounded(1 - low, held)))
            for held in ("FLOAT", dtype, "DOUBLE")
            for low in (rounded(given, held), given)
        )
    )


def logit(x: Operand, eps: float) -> Expected:
    def odds(chance: Tensor) -> Expected:
        y = torch.log(chance / (1 - chance))
        return within(y, y.abs() + 1, x.dtype)  # the ratio is rounded, and near 1 where the result is small

    def reading(low: float, high: float) -> Expected:
        if low <= high:
            return odds(x.wide.clamp(low, high))
        # Two cases of the formula hold at once.
        return EachOf(odds(x.wide.clamp(max=high).clamp(min=low)), odds(x.wide.clamp(low, high)))

    return OneOf(reading(*ends) for ends in _ends(eps, x.dtype))


def gradient(x: Operand, grad: Operand, eps: float) -> Expected:
    wide, incoming = x.wide, grad.wide
    if math.isnan(eps):
        return Exact(torch.full_like(wide, math.nan))

    def reading(low: float, high: float) -> Expected:
        outside = (wide < max(low, 0)) | (wide > min(high, 1))
        slope = (1 / (wide * (1 - wide))).masked_fill(outside, math.nan if eps < 0 else 0)
        at_pole = slope.isinf()
        close = times_slope(incoming, x.dtype, slope, slope.abs().masked_fill(at_pole, 0))
        # The page gives both 0 for what is outside, and no finite result for an input that is not finite.
        spoilt = outside & ~(wide.isfinite() & incoming.isfinite()) & (eps >= 0)
        close.values = close.values.masked_fill(spoilt, 0)
        close.bound = torch.as_tensor(close.bound).masked_fill(spoilt, 0)
        return or_not_finite(close, spoilt | (at_pole & wide.signbit()))

    return OneOf(reading(*ends) for ends in _ends(eps, x.dtype))


def chances(rng: np.random.Generator, x: Operand, name: str) -> dict[str, Tensor]:
    """Most of what lies outside 0 to 1 is moved inside, where the function has a value."""
    wide = x.wide
    moved = ((wide < 0) | (wide > 1)) & (wide.frac().abs() > 0) & torch.as_tensor(rng.random(x.shape) < 0.9)
    return {name: torch.where(moved, wide.sigmoid(), wide)}
