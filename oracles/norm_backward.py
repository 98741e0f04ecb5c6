"""Gradients of the layer norm and the RMS norm, from the statistics that the call gives."""

import math

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Expected,
    OneOf,
    Operand,
    Question,
    Shape,
    Undefined,
    counted,
    float_limits,
    grain_of,
    rounded,
    sum_bound,
)

from .estimate import UNIT, Estimate, in_any_arrangement

_PRODUCTS = Question("products are held", ["in float32", "in 16 bits"])
_MANY_ROWS = 1024


def _greatest(sizes: torch.Tensor, axis: int) -> torch.Tensor:
    return sizes.amax(axis, keepdim=True).clamp_(min=1)


class _Rows:
    """A call as [rows, columns]. Without a mean it is that of the RMS norm."""

    def __init__(self, grad: Operand, x: Operand, mean: Operand | None, rstd: Operand, axes: Shape) -> None:
        self.shape, self.axes, columns = x.shape, axes, math.prod(axes)
        self.grad, values = grad.wide.reshape(-1, columns), x.wide.reshape(-1, columns)
        self.rstd, self.is_centred = rstd.wide.reshape(-1, 1), mean is not None
        centre = self.rstd.new_zeros(()) if mean is None else mean.wide.reshape(-1, 1)
        self.has_infinity = any(one.isinf().any() for one in (self.grad, values, self.rstd, centre))
        self.grain = grain_of(self.grad) * min(grain_of(values), grain_of(centre)) * grain_of(self.rstd)
        # The mean may be taken out of a sum, as PyTorch does, so x - mean counts by the size of its parts.
        span, self.sizes = values.abs().add_(centre.abs()), self.grad.abs()
        # Of each row: what a partial product of the gradient, x and rstd may reach, and what x and rstd may.
        self.widest, self.steepest = _greatest(span, 1), self.rstd.abs().clamp(min=1)
        self.reach = _greatest(self.sizes, 1) * self.widest * self.steepest
        self.normalised, self.span = values.sub_(centre).mul_(self.rstd), span.mul_(self.rstd.abs())

    def of_input(self, weight: torch.Tensor, held_in: str = "FLOAT") -> Expected:
        """The means err by a roundoff for each term. rstd may be cubed, and applied at any step."""
        weighted, sizes, count = self.grad * weight, self.sizes * weight.abs(), len(weight)
        values = weighted - self.normalised * (weighted * self.normalised).mean(1, keepdim=True)
        means = self.span * (sizes * self.span).mean(1, keepdim=True)
        if self.is_centred:
            values -= weighted.mean(1, keepdim=True)
            means += sizes.mean(1, keepdim=True)
        terms = counted(weighted.count_nonzero(1)[:, None]).double()
        reach = self.reach * _greatest(weight.abs(), 0) * self.widest * self.steepest**2
        bound = (means * (terms * UNIT)).add_(means + sizes, alpha=12 * UNIT)
        if held_in != "FLOAT":
            largest, normal, epsilon = float_limits(held_in)
            spans = _greatest(self.span, 1)
            bound += (means + sizes) * (2 * epsilon) + 3 * normal * spans**2 * _greatest(sizes, 1)
            bound.masked_fill_(torch.maximum(spans, _greatest(sizes, 1)) >= largest, torch.inf)
        bound.mul_(self.rstd.abs()).add_(reach * ((count + 8) * FLOAT32_TINY))
        bound.masked_fill_(~(4 * count * reach < FLOAT32_MAX), torch.inf)
        return in_any_arrangement(
            Estimate(values.mul_(self.rstd), bound),
            self.shape,
            self.has_infinity or bool(weight.isinf().any()),
        )

    def of_weight(self, held_in: str = "FLOAT") -> Expected:
        terms, sizes = self.grad * self.normalised, self.sizes * self.span
        count, reach = self.grad.count_nonzero(0), self.reach.nan_to_num(0, torch.inf).max()
        bound = sum_bound(sizes.sum(0), count + 3, "FLOAT", self.grain) + (count + 1) * FLOAT32_TINY * reach
        if held_in != "FLOAT":
            _, normal, epsilon = float_limits(held_in)
            is_exact = (rounded(self.normalised, held_in) == self.normalised) & (
                rounded(terms, held_in) == terms
            )
            is_exact &= (terms == 0) | (torch.minimum(terms.abs(), self.span) >= normal)
            slips = (sizes * (epsilon * (1 + epsilon)) + normal * (1 + self.sizes)).masked_fill_(is_exact, 0)
            overflows = torch.maximum(sizes, self.span) * (1 + epsilon) > float_limits(held_in).largest
            bound += slips.masked_fill_(overflows, torch.inf).sum(0)
        bound.masked_fill_(reach >= FLOAT32_MAX / 2, torch.inf)
        return in_any_arrangement(Estimate(terms.sum(0), bound), self.axes, self.has_infinity)

    def of_bias(self) -> Expected:
        bound = sum_bound(self.sizes.sum(0), self.grad.count_nonzero(0), "FLOAT", grain_of(self.grad))
        return in_any_arrangement(Estimate(self.grad.sum(0), bound), self.axes, self.has_infinity)


def root_mean_square(
    grad: Operand, x: Operand, rstd: Operand, gamma: Operand
) -> tuple[Expected, ...] | Undefined:
    """The normalised value, and the products with the gradient, may be held in the dtype of x."""
    if not x.numel:
        return Undefined("the page does not say what an empty input gives")
    rows, weight = _Rows(grad, x, None, rstd, gamma.shape), gamma.wide.reshape(-1)
    dtypes = list(dict.fromkeys(("FLOAT", x.dtype)))
    return (
        OneOf((rows.of_input(weight, dtype) for dtype in dtypes), _PRODUCTS),
        OneOf(map(rows.of_weight, dtypes), _PRODUCTS),
    )


def layer(
    grad: Operand, x: Operand, axes: Shape, mean: Operand, rstd: Operand, weight: Operand | None, mask: Shape
) -> tuple[Expected | Undefined, ...]:
    rows, unwanted = _Rows(grad, x, mean, rstd, axes), Undefined("the mask leaves it out")
    gains = torch.ones(axes, dtype=torch.float64) if weight is None else weight.wide
    return (
        rows.of_input(gains.reshape(-1)) if mask[0] else unwanted,
        rows.of_weight() if mask[1] else unwanted,
        rows.of_bias() if mask[2] else unwanted,
    )


def exact_over_rows(
    rng: np.random.Generator, grad: Operand, rstd: Operand, **others: Operand
) -> dict[str, torch.Tensor]:
    """A coarse gradient of many rows gets coarse partners, so that the weight's sum misses no row unseen."""
    if rstd.numel <= _MANY_ROWS or not grain_of(grad.wide):
        return {}
    coarse = {name: (one.wide * 4).round() / 4 for name, one in others.items()}
    return coarse | {"rstd": torch.from_numpy(rng.choice([0.5, 1.0, 2.0], rstd.shape))}
