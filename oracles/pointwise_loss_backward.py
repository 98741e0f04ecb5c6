"""Gradients of the losses that compare each element with its own target: the incoming one times a slope."""

import math

import torch
from torch import Tensor

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, EachOf, Expected, OneOf, Operand, Question, Shape

from .estimate import UNIT, Estimate, exact, exponential, negated, summed, times, unknown_where
from .pointwise_loss import (
    BATCH_MEAN,
    MEAN,
    expected,
    flushed_factor,
    formula,
    is_subnormal,
    softplus,
    weighted,
    wide_or_none,
)

_LEAST_DIVISOR = 1e-12


def _summed_to(x: Estimate, shape: Shape) -> Estimate:
    """Over the axes along which a tensor of that shape was broadcast."""
    whole = x.value.shape
    if whole == shape:
        return x
    padded = (1,) * (len(whole) - len(shape)) + shape
    axes = [axis for axis, size in enumerate(whole) if size != padded[axis]]
    flat = math.prod(whole[axis] for axis in axes), *shape
    return summed(
        Estimate(*(one.expand(whole).movedim(axes, [*range(len(axes))]).reshape(flat) for one in x)), 0
    )


def _chained(
    slope: Estimate,
    grad: Operand,
    x: Operand,
    target: Operand,
    reduction: int,
    via: str,
    weight: Operand | None = None,
    shape: Shape | None = None,
    overflows: Tensor | bool = False,
) -> Expected:
    """Where tensors broadcast, the pages leave open whose elements a mean counts."""
    pair = torch.broadcast_tensors(x.bits, target.bits)[0]
    whole = torch.broadcast_tensors(pair, grad.bits)[0].shape
    shapes = {"the broadcast inputs": pair.shape, "self": x.shape, "the output": shape or whole}
    divisors: dict[int, str] = {}
    for name, sizes in shapes.items():
        divisors.setdefault(math.prod({MEAN: sizes, BATCH_MEAN: sizes[:1]}.get(reduction, ())) or 1, name)

    def reading(divisor: int) -> Expected:
        terms = weighted(slope, grad.wide, wide_or_none(weight), 1 / divisor if divisor > 1 else None)
        terms = Estimate(*(one.expand(whole) for one in terms))
        return expected(terms if shape is None else _summed_to(terms, shape), via, overflows)

    return OneOf(map(reading, divisors), Question("a mean counts the elements of", list(divisors.values())))


def _sign(difference: Tensor) -> Estimate:
    """NaN has none, and numbers that may be read as 0 may be equal."""
    unknown = difference.isnan() | ((difference != 0) & (difference.abs() < 2 * FLOAT32_TINY))
    return unknown_where(exact(difference.sign()), unknown)


def absolute(grad: Operand, x: Operand, target: Operand, reduction: int, via: str) -> Expected:
    return _chained(_sign(x.wide - target.wide), grad, x, target, reduction, via)


def squared(grad: Operand, x: Operand, target: Operand, reduction: int) -> Expected:
    slope = 2 * (x.wide - target.wide)
    return _chained(formula(slope, slope.abs()), grad, x, target, reduction, x.dtype)


def smooth(grad: Operand, x: Operand, target: Operand, reduction: int, beta: float, via: str) -> Expected:
    difference = x.wide - target.wide
    if beta:
        values = (difference / beta).clamp(-1, 1)
        # The gradient may meet the difference before beta does.
        overflows = grad.wide.abs().nan_to_num(0, 0).amax() * beta >= FLOAT32_MAX / 2 if grad.numel else False
        slope = formula(values, values.abs(), difference.isnan() | overflows)
        slope.error.add_(2 * FLOAT32_TINY / beta)
    else:
        slope = unknown_where(_sign(difference), difference == 0)  # one branch gives 0, and the other 0 / 0
    return _chained(slope, grad, x, target, reduction, via)


def soft_margin(grad: Operand, x: Operand, target: Operand, reduction: int, via: str) -> Expected:
    """The exponential may meet the other factors before it is divided, as in PyTorch, and overflow."""
    logit, label = x.wide, target.wide
    margin = -logit * label
    reach = margin.exp() * label.abs().clamp(min=1) * grad.wide.abs().clamp(min=1)
    slope = formula(-label * margin.sigmoid(), label.abs(), flushed_factor(logit, label) | label.isinf())
    return _chained(slope, grad, x, target, reduction, via, overflows=reach >= FLOAT32_MAX / 4)


def binary(
    grad: Operand, x: Operand, target: Operand, weight: Operand | None, reduction: int, via: str
) -> Expected:
    """The page divides by x (1 - x) as it comes, in one fraction or two. PyTorch keeps it above 1e-12."""
    chance, label = x.wide, target.wide
    spread = chance * (1 - chance)

    def reading(divisor: Tensor) -> Expected:
        scale = ((label * (1 - chance)).abs() + (chance * (1 - label)).abs()) / divisor.abs()
        slope = formula((chance - label) / divisor, scale, is_subnormal(chance))
        slope.error.add_((FLOAT32_TINY / divisor.abs()).nan_to_num(0, 0))  # the numerator may be flushed
        # The gradient may multiply each fraction, and one can overflow where their difference does not.
        factor = grad.wide.abs() * (weight.wide.abs().clamp(min=1) if weight else 1)
        overflows = scale.isfinite() & factor.isfinite() & (scale * factor * (1 + UNIT) >= FLOAT32_MAX / 2)
        return _chained(unknown_where(slope, overflows), grad, x, target, reduction, via, weight)

    if not (spread < _LEAST_DIVISOR).any():
        return reading(spread)
    return EachOf(
        reading(spread.clamp(min=_LEAST_DIVISOR)),
        reading(spread),
        question=Question("x (1 - x) near 0", ["is kept above 1e-12", "divides as it is"]),
    )


def _gain(positive: Operand | None) -> Tensor:
    return torch.ones((), dtype=torch.float64) if positive is None else positive.wide


def binary_with_logits(
    grad: Operand,
    x: Operand,
    target: Operand,
    weight: Operand | None,
    positive: Operand | None,
    reduction: int,
    via: str,
) -> Expected:
    logit, label, gain = x.wide, target.wide, _gain(positive)
    values = (1 - label) * logit.sigmoid() - gain * label * (-logit).sigmoid()
    slope = formula(values, 1 + label.abs() * (1 + 2 * gain.abs()), flushed_factor(gain, label))
    return _chained(slope, grad, x, target, reduction, via, weight)


def binary_with_logits_by_target(
    grad: Operand, x: Operand, weight: Operand | None, positive: Operand | None, reduction: int, via: str
) -> Expected:
    logit, gain = x.wide, _gain(positive)
    hit = softplus(-logit)
    slope = formula(gain * hit - softplus(logit), (1 + gain.abs()) * (hit + 1) + logit.abs(), logit.isinf())
    return _chained(slope, grad, x, x, reduction, via, weight)


def divergence(
    grad: Operand, x: Operand, target: Operand, reduction: int, is_logarithm: bool, via: str
) -> Expected:
    """The loss of a negative target is NaN, and has no gradient."""
    given = target.wide
    share = exponential(exact(given)) if is_logarithm else unknown_where(exact(given), given < 0)
    return _chained(
        negated(unknown_where(share, share.error.isinf())), grad, x, target, reduction, via, shape=x.shape
    )


def divergence_by_target(
    grad: Operand, x: Operand, target: Operand, reduction: int, is_logarithm: bool, via: str
) -> Expected:
    """The loss of a target that is not positive is NaN, and has no gradient."""
    logs, given = x.wide, target.wide
    own = given if is_logarithm else given.log()
    scale = own.abs() + logs.abs() + 1
    slope = formula(own - logs + 1, scale, False if is_logarithm else given < FLOAT32_TINY)
    if is_logarithm:
        share = exponential(exact(given))
        unknown = (slope.error + share.error).isinf()
        slope, scale = unknown_where(times(share, slope), unknown), scale * share.value.clamp(min=1)
    # The gradient may meet each term before they are added.
    slope = unknown_where(slope, scale * grad.wide.abs() * (1 + UNIT) >= FLOAT32_MAX / 2)
    return _chained(slope, grad, x, target, reduction, via, shape=target.shape)
