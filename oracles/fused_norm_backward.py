"""Gradients of the norms in `fused_norm`, from the statistics that the call gives."""

import math

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Expected, Operand, Shape, Undefined, counted

from .activation_backward import silu_slope
from .estimate import UNIT, Estimate, exact, in_any_arrangement, negated, plus, reshaped, summed, times
from .fused_norm import affine, deep_sums, in_groups, sums
from .modulation import gain
from .readings import Results, by_any
from .transcendental import ROUNDOFFS

_MOST_TERMS = 1024


class _Normalised:
    """(x - mean) * rstd, of an x that is seen as [rows, columns]."""

    def __init__(self, x: Estimate, mean: Operand, rstd: Operand) -> None:
        (values, errors), centre = reshaped(x, rstd.numel, -1), mean.wide.reshape(-1, 1)
        self.shape, self.rstd = x.value.shape, rstd.wide.reshape(-1, 1)
        self._span, steepness = values.abs() + centre.abs(), self.rstd.abs()
        self._values = (values - centre) * self.rstd
        self._errors = errors * steepness + (self._span + steepness + 1) * (2 * FLOAT32_TINY)
        # rstd may be cubed, and applied at any step, so a partial product may reach this.
        self._reach = self._span.amax(1, keepdim=True).clamp(min=1) ** 2 * steepness.clamp(min=1) ** 3

    def among(self, terms: int) -> Estimate:
        """As a factor in a sum. The mean may be taken out of that, so it counts by the size of its parts."""
        errors = self._errors + self._span * self.rstd.abs() * ((counted(terms) + 4) * UNIT)
        unknown = ~(self._span.clamp(min=1) * self.rstd.abs().clamp(min=1) < FLOAT32_MAX)
        return reshaped(Estimate(self._values, errors.masked_fill_(unknown, torch.inf)), *self.shape)

    def of_input(self, weighted: Estimate) -> Estimate:
        """`weighted` is the gradient of the normalised value."""
        rows, count = self._values.shape
        weighted = reshaped(weighted, rows, count)

        def less_mean(terms: Estimate) -> Estimate:
            value, error = reshaped(summed(terms, 1), rows, 1)
            return negated(Estimate(value / count, error / count))

        inner, outer = (reshaped(self.among(terms), rows, count) for terms in (count, 4))
        parts = weighted, less_mean(weighted), times(outer, less_mean(times(weighted, inner)))
        value = sum((one.value for one in parts[1:]), weighted.value)
        error = sum((one.error + one.most * (6 * UNIT) for one in parts), torch.zeros(()))
        reach = self._reach * weighted.most.amax(1, keepdim=True).clamp(min=1)
        error = error * self.rstd.abs() + reach * ((count + 8) * FLOAT32_TINY)
        error.masked_fill_(~(4 * count * reach < FLOAT32_MAX), torch.inf)
        return reshaped(Estimate(value * self.rstd, error), *self.shape)

    def weighing(self, grad: Estimate, axes: tuple[int, ...]) -> Estimate:
        """The terms of a sum over `axes`, to which rstd may be applied last."""
        terms = int(grad.value.count_nonzero(axes).max()) if axes else 1
        value, error = times(grad, self.among(terms))
        early = grad.most * self._span.reshape(self.shape) * terms
        return Estimate(value, error.masked_fill_(early >= FLOAT32_MAX, torch.inf))


def _over_rows(terms: Estimate, shape: Shape) -> Expected:
    return in_any_arrangement(summed(reshaped(terms, -1, math.prod(shape)), 0), shape)


def _layer(
    z: _Normalised, weight: torch.Tensor, shape: Shape, *factors: Estimate
) -> tuple[Estimate, Expected, Expected]:
    """Of the input, the weight and the bias. The incoming gradient is the product of `factors`."""
    grad = times(*factors) if len(factors) > 1 else factors[0]
    of_weight = _over_rows(z.weighing(grad, tuple(range(grad.value.ndim - len(shape)))), shape)
    return z.of_input(times(*factors, exact(weight))), of_weight, _over_rows(grad, shape)


def add_layer(
    dy: Operand, x1: Operand, x2: Operand, rstd: Operand, mean: Operand, gamma: Operand, dsum: Operand | None
) -> Results | Undefined:
    if not dy.numel:
        return Undefined("the page does not say what an empty input gives")

    def reading(x: Estimate) -> Results:
        of_input, *others = _layer(_Normalised(x, mean, rstd), gamma.wide, gamma.shape, exact(dy.wide))
        total = of_input if dsum is None else plus(of_input, exact(dsum.wide))
        return in_any_arrangement(total, dy.shape), *others

    return by_any(map(reading, reversed(list(sums(dy.dtype, x1, x2)))))


def deep(
    dy: Operand, x: Operand, gx: Operand, gamma: Operand, mean: Operand, rstd: Operand, alpha: float
) -> Results | Undefined:
    if not dy.numel:
        return Undefined("the page does not say what an empty input gives")

    def reading(total: Estimate, held_alpha: Estimate) -> Results:
        z = _Normalised(total, mean, rstd)
        of_gx, of_gamma, of_beta = _layer(z, gamma.wide, gamma.shape, exact(dy.wide))
        of_x = times(of_gx, held_alpha)
        return in_any_arrangement(of_x, x.shape), in_any_arrangement(of_gx, x.shape), of_beta, of_gamma

    return by_any(reading(*one) for one in deep_sums(x, gx, alpha))


def adaptive(
    grad: Operand,
    x: Operand,
    rstd: Operand,
    mean: Operand,
    scale: Operand,
    shift: Operand,
    weight: Operand | None,
    bias: Operand | None,
) -> Results:
    incoming, z, gains = exact(grad.wide), _Normalised(exact(x.wide), mean, rstd), affine(weight, 1, -1)
    of_input, of_weight, of_bias = _layer(z, gains, x.shape[-1:], incoming, gain(scale, incoming.value))
    # The weight and the bias may be applied to each term, or to two sums.
    offsets, of_shift = exact(affine(bias, 0, -1)), summed(incoming, -2)
    whole = summed(times(incoming, plus(times(z.among(4), exact(gains)), offsets)), -2)
    weighed = times(summed(z.weighing(incoming, (-2,)), -2), exact(gains))
    of_scale = Estimate(
        whole.value, torch.maximum(whole.error, plus(weighed, times(of_shift, offsets)).error)
    )
    return (
        in_any_arrangement(of_input, x.shape),
        in_any_arrangement(of_scale, scale.shape),
        in_any_arrangement(of_shift, shift.shape),
        of_weight,
        of_bias,
    )


def _swish_slope(y: Estimate, scale: float) -> Estimate:
    """The page's formula subtracts t * sigmoid(t) from t. The slope's own slope is at most a half."""
    power = times(y, exact(scale))
    slope, terms = silu_slope(power.value)
    error = (terms + power.value.clamp(min=0)) * (ROUNDOFFS * UNIT) + power.error / 2
    return Estimate(slope, error.masked_fill_(power.value.isinf(), torch.inf))


def group_swish(
    dy: Operand,
    mean: Operand,
    rstd: Operand,
    x: Operand,
    gamma: Operand,
    beta: Operand,
    groups: int,
    scale: float,
    wanted: Shape,
) -> Results:
    view, unwanted = in_groups(x, groups), Undefined("it is not asked for")
    z = _Normalised(exact(x.wide.reshape(view)), mean, rstd)
    weight, bias = (exact(one.wide.reshape(groups, -1, 1)) for one in (gamma, beta))
    grad = times(exact(dy.wide.reshape(view)), _swish_slope(plus(times(z.among(4), weight), bias), scale))

    def by_channel(terms: Estimate) -> Expected:
        lines = Estimate(*(part.movedim(0, 2).reshape(gamma.numel, -1) for part in terms))
        return in_any_arrangement(summed(lines, 1), gamma.shape)

    return (
        in_any_arrangement(z.of_input(times(grad, weight)), x.shape),
        by_channel(z.weighing(grad, (0, 3))) if wanted[0] else unwanted,
        by_channel(grad) if wanted[1] else unwanted,
    )


def thinned(rng: np.random.Generator, terms: int, **gradients: Operand) -> dict[str, torch.Tensor]:
    """Of a long sum about a thousand terms stay, and the last row, so that the bound is below any of them."""
    if terms <= _MOST_TERMS:
        return {}
    thin = {}
    for name, grad in gradients.items():
        dropped = rng.random(grad.shape) > _MOST_TERMS / terms
        dropped.reshape(-1)[-min(grad.numel // terms, 64) :] = False
        thin[name] = grad.wide.masked_fill_(torch.from_numpy(dropped), 0)
    return thin
