"""The logarithm of the gamma function, and its derivative.

The pages' formulas take the gamma of |x|, while their text and headers name the usual functions, which are
reflected below 0. Either passes.
"""

import math

import torch
from torch import Tensor

from aclnn_cts.compare import Expected, OneOf, Operand, Question

from .not_finite import or_not_finite
from .transcendental import largest_intermediate, within

_BELOW_0 = Question("gamma of a negative number", ["is reflected", "is that of its size"])
# A series holds from about 8 on, and a recurrence leads there. So near the zeros, terms of this size cancel.
_LGAMMA_TERMS, _DIGAMMA_TERMS = 8, 2


def _reflection(x: Tensor) -> tuple[Tensor, Tensor]:
    """The angle of the reflection without its whole turns, and its sine. Neither counts from 0 on."""
    angle = math.pi * x.frac().abs()
    return torch.where(x < 0, angle, 0), torch.where(x < 0, angle.sin(), 1)


def _is_pole(x: Tensor) -> Tensor:
    return (x <= 0) & (x == x.floor())


def lgamma(x: Operand) -> Expected:
    def reading(wide: Tensor) -> Expected:
        y, (angle, sine) = torch.lgamma(wide), _reflection(wide)
        # The rounded angle moves the logarithm of its sine by its cotangent.
        reflected = torch.where(wide < 0, torch.lgamma(1 - wide).abs() - sine.log(), 0) + angle / sine / 4
        scale = torch.where(_is_pole(wide), 0, y.abs() + reflected + _LGAMMA_TERMS)
        # x * log(x) overflows a little before the result does.
        overflows = y.isfinite() & (y > largest_intermediate(x.dtype) / 2)
        return within(y, scale, x.dtype, overflows | wide.isneginf())

    return OneOf(map(reading, (x.wide, x.wide.abs())), _BELOW_0)


def digamma(x: Operand) -> Expected:
    def reading(wide: Tensor, sign: Tensor | int) -> Expected:
        y, (angle, sine) = torch.digamma(wide), _reflection(wide)
        # The rounded angle moves pi times its cotangent by pi over the square of its sine.
        reflected = torch.where(wide < 0, (1 - wide).log(), 0) + angle / sine / sine
        scale = torch.where(_is_pole(wide), 0, y.abs() + reflected + _DIGAMMA_TERMS)
        # A pole has one infinity on each side.
        return or_not_finite(within(y * sign, scale, x.dtype), _is_pole(wide))

    wide = x.wide
    return OneOf((reading(*one) for one in ((wide, 1), (wide.abs(), 1 - 2 * (wide < 0).double()))), _BELOW_0)
