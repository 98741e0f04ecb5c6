"""Losses that compare each element with its own target."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Close, Expected, OneOf, Operand, Question

from .estimate import UNIT, Estimate, exact, exponential, reshaped, summed, times, unknown_where
from .not_finite import or_not_finite
from .transcendental import ROUNDOFFS

NONE, MEAN, SUM, BATCH_MEAN = range(4)
_EXP_OVERFLOWS = math.log(FLOAT32_MAX) - 1
_LEAST_LOGARITHM = -100.0
_NEVER = torch.tensor(False)


def softplus(x: Tensor) -> Tensor:
    return x.clamp(min=0) + (-x.abs()).exp().log1p()


def is_subnormal(x: Tensor) -> Tensor:
    return (x != 0) & (x.abs() < FLOAT32_TINY)


def formula(values: Tensor, scale: Tensor, unknown: Tensor | bool = False) -> Estimate:
    """A short formula, off by a few roundoffs of `scale`: the size of its terms, which may overflow."""
    error = scale.nan_to_num(0, torch.inf).mul_(ROUNDOFFS * UNIT).add_(4 * FLOAT32_TINY)
    overflows = values.isfinite() & ~(scale < FLOAT32_MAX / 2)
    return unknown_where(Estimate(values, error), overflows | unknown)


def weighted(x: Estimate, *factors: Tensor | float | None) -> Estimate:
    """What is unknown stays so, whatever it is multiplied by."""
    given = [exact(one) for one in factors if one is not None]
    if not given:
        return x
    return unknown_where(times(x, *given), x.error.isinf() & x.value.isfinite())


def expected(x: Estimate, via: str, overflows: Tensor | bool = False) -> Expected:
    """Whether a result that is not finite is infinite or NaN depends on how the formula is arranged."""
    finite, error = x.value.isfinite(), x.error.expand_as(x.value)
    return or_not_finite(Close(x.value, error, via, free=finite & ~error.isfinite()), ~finite | overflows)


def wide_or_none(tensor: Operand | None) -> Tensor | None:
    return None if tensor is None else tensor.wide


def _divided(total: Estimate, divisor: int, terms: int) -> Estimate:
    """The sum's bound covers the division. Each term may be divided first, and flushed."""
    return Estimate(total.value / divisor, total.error / divisor + terms * FLOAT32_TINY)


def _reduced(
    losses: Estimate, reduction: int, via: str, batch: int = 1, overflows: Tensor = _NEVER
) -> Expected:
    if reduction == NONE:
        return expected(losses, via, overflows)
    count = losses.value.numel()
    total = summed(reshaped(losses, count), 0)
    return expected(
        _divided(total, {MEAN: count, SUM: 1, BATCH_MEAN: batch}[reduction], count), via, overflows.any()
    )


def squared_along_first_axis(x: Operand, target: Operand, reduction: int, via: str) -> Expected:
    squares = (x.wide - target.wide).square()
    losses = Estimate(squares, squares.nan_to_num(0, 0) * (3 * UNIT) + FLOAT32_TINY * (squares != 0))
    if reduction == NONE:
        return losses.expected(via)
    count = len(squares)
    return expected(_divided(summed(losses, 0), count if reduction == MEAN else 1, count), via)


def smooth(x: Operand, target: Operand, reduction: int, beta: float, via: str) -> Expected:
    distance = (x.wide - target.wide).abs()
    values = torch.where(distance < beta, distance * distance / (2 * beta), distance - beta / 2)
    losses = formula(values, values, (distance < beta) & (distance * distance >= FLOAT32_MAX))
    if beta:
        losses.error.add_(FLOAT32_TINY / beta)  # the square may be flushed
    return _reduced(losses, reduction, via)


def soft_margin(x: Operand, target: Operand, reduction: int, via: str) -> Expected:
    """The page's formula adds 1 to an exponential, which may overflow."""
    left, right = x.wide, target.wide
    margin = -left * right
    values = softplus(margin)
    losses = formula(values, values + 1, flushed_factor(left, right))
    return _reduced(losses, reduction, via, overflows=margin > _EXP_OVERFLOWS)


def flushed_factor(left: Tensor, right: Tensor) -> Tensor:
    """Where their product is far from 0, though one of them may be read as 0."""
    return (is_subnormal(left) | is_subnormal(right)) & ((left * right).abs() > UNIT)


def binary(x: Operand, target: Operand, weight: Operand | None, reduction: int) -> Expected:
    """The page's formula takes the logarithm of 0 as it comes, and PyTorch stops at -100."""
    chance, label = x.wide, target.wide

    def reading(floor: float) -> Expected:
        hit, miss = chance.log().clamp(min=floor), (-chance).log1p().clamp(min=floor)
        scale = label.abs() * (1 - hit) + (1 - label).abs() * (1 - miss)
        losses = formula(-label * hit - (1 - label) * miss, scale, is_subnormal(chance))
        return _reduced(weighted(losses, wide_or_none(weight)), reduction, x.dtype)

    return OneOf(
        map(reading, (_LEAST_LOGARITHM, -math.inf)),
        Question("the logarithm of 0", ["-100", "minus infinity"]),
    )


def binary_with_logits(
    x: Operand, target: Operand, weight: Operand | None, positive: Operand | None, reduction: int
) -> Expected:
    """One softplus may serve both terms, so that the logit cancels against it."""
    logit, label = x.wide, target.wide
    gain = torch.ones(()) if positive is None else positive.wide
    hit = softplus(-logit)
    values = gain * label * hit + (1 - label) * softplus(logit)
    scale = (1 + label.abs()) * logit.abs() + (1 + (gain.abs() + 1) * label.abs()) * (hit + 1)
    losses = formula(values, scale, logit.isinf() | flushed_factor(gain, label))
    return _reduced(weighted(losses, wide_or_none(weight)), reduction, x.dtype)


def divergence(x: Operand, target: Operand, reduction: int, is_logarithm: bool, via: str) -> Expected:
    """A target of 0 gives NaN by the page's formula, and 0 in PyTorch."""
    logs, given = torch.broadcast_tensors(x.wide, target.wide)
    share, own = (exponential(exact(given)), given) if is_logarithm else (exact(given), given.log())
    # The share may multiply each term before they are subtracted.
    gap = formula(own - logs, own.abs() + logs.abs() + (not is_logarithm))
    unknown = (share.error + gap.error).isinf() & gap.value.isfinite()
    if not is_logarithm:
        unknown |= is_subnormal(given)
    unknown |= (share.value * (own.abs() + logs.abs())).nan_to_num(0, 0) >= FLOAT32_MAX / 2
    losses = unknown_where(times(share, gap), unknown | share.error.isinf())

    def readings() -> Iterator[Estimate]:
        yield losses
        if not is_logarithm and (empty := (given == 0) & logs.isfinite()).any():
            yield Estimate(losses.value.masked_fill(empty, 0), losses.error.masked_fill(empty, 0))

    batch = x.shape[0] if x.rank else 1
    return OneOf(
        (_reduced(one, reduction, via, batch) for one in readings()), Question("a target of 0", ["NaN", "0"])
    )
