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

from .estimate import UNIT, Estimate, exact, in_any_arrangement, summed
from .row_blocks import by_rows, row_blocks

_PRODUCTS = Question("products are held", ["in float32", "in 16 bits"])
_MANY_ROWS = 1024


def _greatest(sizes: torch.Tensor, axis: int) -> torch.Tensor:
    return sizes.amax(axis, keepdim=True).clamp_(min=1)


class Rows:
    """A block of rows. Without a mean it is that of the RMS norm."""

    def __init__(self, grad: Operand, x: Operand, rstd: Operand, mean: Operand | None = None) -> None:
        self.grad, values, self.rstd, self.is_centred = grad.wide, x.wide, rstd.wide, mean is not None
        centre = self.rstd.new_zeros(()) if mean is None else mean.wide
        # The mean may be taken out of a sum, as PyTorch does, so x - mean counts by the size of its parts.
        span, self.sizes = values.abs().add_(centre.abs()), self.grad.abs()
        # Of each row: what x and rstd may reach, and what a partial product of them and the gradient may.
        self.widest, self.steepest = _greatest(span, 1), self.rstd.abs().clamp(min=1)
        self.reach = _greatest(self.sizes, 1) * self.widest * self.steepest
        self.normalised, self.span = values.sub_(centre).mul_(self.rstd), span.mul_(self.rstd.abs())

    def of_input(self, weight: torch.Tensor, held_in: str) -> Estimate:
        """The means err by a roundoff for each term. rstd may be cubed, and applied at any step.

        `weight` broadcasts to the rows.
        """
        weighted, count = self.grad * weight, self.grad.shape[1]
        sizes = weighted.abs()
        values = weighted - self.normalised * (weighted * self.normalised).mean(1, keepdim=True)
        means = self.span * (sizes * self.span).mean(1, keepdim=True)
        if self.is_centred:
            values -= weighted.mean(1, keepdim=True)
            means += sizes.mean(1, keepdim=True)
        terms = counted(weighted.count_nonzero(1)[:, None]).double()
        reach = self.reach * _greatest(weight.abs(), -1) * self.widest * self.steepest**2
        bound = (means * ((terms + 12) * UNIT)).add_(sizes, alpha=12 * UNIT)
        if held_in != "FLOAT":
            largest, normal, epsilon = float_limits(held_in)
            spans = _greatest(self.span, 1)
            bound += (means + sizes) * (2 * epsilon) + 3 * normal * spans**2 * _greatest(sizes, 1)
            bound.masked_fill_(torch.maximum(spans, _greatest(sizes, 1)) >= largest, torch.inf)
        bound.mul_(self.rstd.abs()).add_(reach * ((count + 8) * FLOAT32_TINY))
        return Estimate(
            values.mul_(self.rstd), bound.masked_fill_(~(4 * count * reach < FLOAT32_MAX), torch.inf)
        )

    def slips(self, held_in: str) -> torch.Tensor:
        """How far each term of the weight's gradient moves if it and the normalised value are held so."""
        largest, normal, epsilon = float_limits(held_in)
        terms = self.grad * self.normalised
        sizes = terms.abs()
        is_exact = (rounded(self.normalised, held_in) == self.normalised) & (rounded(terms, held_in) == terms)
        is_exact &= (terms == 0) | (torch.minimum(sizes, self.span) >= normal)
        slips = (sizes * (epsilon * (1 + epsilon)) + normal * (1 + self.sizes)).masked_fill_(is_exact, 0)
        return slips.masked_fill_(torch.maximum(sizes, self.span) * (1 + epsilon) > largest, torch.inf)


class _Gradients:
    """`operands` are those of `Rows`, and `axes` the normalised sizes."""

    def __init__(self, axes: Shape, *operands: Operand) -> None:
        self._axes, self._operands, self._rows = axes, operands, operands[2].numel
        self._has_infinity = any(np.isinf(one.array).any() for one in operands)

    def of_input(self, weight: torch.Tensor, held_in: str = "FLOAT") -> Expected:
        (whole,) = by_rows(
            lambda _, *block: [Rows(*block).of_input(weight.reshape(-1), held_in)],
            self._rows,
            *self._operands,
        )
        return in_any_arrangement(
            whole, self._operands[0].shape, self._has_infinity or bool(weight.isinf().any())
        )

    def of_weight(self, held_in: str = "FLOAT") -> Expected:
        total, magnitude, count, slips = torch.zeros(4, math.prod(self._axes), dtype=torch.float64)
        reach, grain = 1.0, 1.0
        for _, block in row_blocks(self._rows, *self._operands):
            rows = Rows(*block)
            total += (rows.grad * rows.normalised).sum(0)
            magnitude += (rows.sizes * rows.span).sum(0)
            count += rows.grad.count_nonzero(0)
            slips += 0 if held_in == "FLOAT" else rows.slips(held_in).sum(0)
            reach = max(reach, float(rows.reach.nan_to_num(0, torch.inf).max()))
            if grain:
                of_grad, of_x, of_rstd, *of_mean = (grain_of(one.wide) for one in block)
                grain = min(grain, of_grad * min([of_x, *of_mean]) * of_rstd)
        bound = sum_bound(magnitude, count + 3, "FLOAT", grain) + slips
        bound += (count + 1) * FLOAT32_TINY * reach if reach < FLOAT32_MAX / 2 else math.inf
        return in_any_arrangement(Estimate(total, bound), self._axes, self._has_infinity)

    def of_bias(self) -> Expected:
        total = summed(exact(self._operands[0].wide.reshape(self._rows, -1)), 0)
        return in_any_arrangement(total, self._axes, self._has_infinity)


def root_mean_square(
    grad: Operand, x: Operand, rstd: Operand, gamma: Operand
) -> tuple[Expected, ...] | Undefined:
    """The normalised value, and the products with the gradient, may be held in the dtype of x."""
    if not x.numel:
        return Undefined("the page does not say what an empty input gives")
    gradients, dtypes = _Gradients(gamma.shape, grad, x, rstd), list(dict.fromkeys(("FLOAT", x.dtype)))
    return (
        OneOf((gradients.of_input(gamma.wide, dtype) for dtype in dtypes), _PRODUCTS),
        OneOf(map(gradients.of_weight, dtypes), _PRODUCTS),
    )


def layer(
    grad: Operand, x: Operand, axes: Shape, mean: Operand, rstd: Operand, weight: Operand | None, mask: Shape
) -> tuple[Expected | Undefined, ...]:
    gradients, unwanted = _Gradients(axes, grad, x, rstd, mean), Undefined("the mask leaves it out")
    gains = torch.ones(axes, dtype=torch.float64) if weight is None else weight.wide
    return (
        gradients.of_input(gains) if mask[0] else unwanted,
        gradients.of_weight() if mask[1] else unwanted,
        gradients.of_bias() if mask[2] else unwanted,
    )


def exact_over_rows(
    rng: np.random.Generator, grad: Operand, rstd: Operand, **others: Operand
) -> dict[str, torch.Tensor]:
    """A coarse gradient of many rows gets coarse partners, so that the weight's sum misses no row unseen."""
    if rstd.numel <= _MANY_ROWS or not grain_of(next(row_blocks(rstd.numel, grad))[1][0].wide):
        return {}
    coarse = {name: one.wide.mul_(4).round_().div_(4) for name, one in others.items()}
    return coarse | {"rstd": torch.from_numpy(rng.choice([0.5, 1.0, 2.0], rstd.shape))}
