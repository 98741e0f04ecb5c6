"""Softmax, its logarithm, and their gradients."""

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Expected,
    Operand,
    counted,
    roundoff,
    sum_bound,
)

from .estimate import Estimate, unknown_where
from .not_finite import or_not_finite

# Roundoffs allowed to one exp or log: four ulps.
_LIBRARY = 8


def _errors(
    values: torch.Tensor, dtype: str, dim: int, shares: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """The relative error of each exp(x - max), and that of their sum.

    The difference is rounded, and once more if it is scaled for exp2. Both errors grow with its size.
    """
    length = values.shape[dim] if values.ndim else 1
    depth = (values.amax(dim, keepdim=True) - values).nan_to_num(0, 0, 0)
    each = (depth * roundoff(dtype)) * 3 + _LIBRARY * roundoff(dtype)
    return each, (each * shares).sum(dim, keepdim=True) + (counted(length) + 2) * roundoff(dtype)


def softmax(x: Operand, dim: int) -> Close:
    if not x.numel:
        return Close(x.wide, 0.0)
    shares = x.wide.softmax(dim)
    each, total = _errors(x.wide, x.dtype, dim, shares)
    # A subnormal exp has no relative accuracy.
    underflow = torch.finfo(torch.float64).tiny if x.dtype == "DOUBLE" else FLOAT32_TINY
    return Close(shares, (shares * (each + total)).nan_to_num(0) + underflow, via=x.dtype)


def of_estimate(logits: Estimate) -> Estimate:
    """Along the last axis. A share is greatest where its own logit is too high, and the others too low."""
    values = logits.value
    shares, high, low = values.softmax(-1), values + logits.error, values - logits.error
    most, least = (
        (own - rest.logsumexp(-1, keepdim=True)).clamp_(max=0).exp_()
        for own, rest in ((high, low), (low, high))
    )
    each, total = _errors(values, "FLOAT", -1, shares)
    error = torch.maximum(most - shares, shares - least) + most * (each + total) + FLOAT32_TINY
    return unknown_where(Estimate(shares, error), logits.error.isinf().any(-1, keepdim=True))


def log_softmax(x: Operand, dim: int) -> Close:
    """The sum's relative error is the logarithm's absolute one. Nothing is lost to a large maximum."""
    if not x.numel:
        return Close(x.wide, 0.0)
    logs = x.wide.log_softmax(dim)
    _, total = _errors(x.wide, x.dtype, dim, logs.exp())
    bound = total + logs.abs() * (_LIBRARY * roundoff(x.dtype))
    return Close(logs, bound.nan_to_num(0, 0), via=x.dtype)


def _less_scaled_sum(
    grad: Operand, dim: int, terms: torch.Tensor, factors: torch.Tensor, roundings: torch.Tensor | int
) -> Expected:
    """terms - sum(terms) * factors, where a factor is off by `roundings` roundoffs or is flushed."""
    magnitude = terms.abs().sum(dim, keepdim=True)
    values = terms - terms.sum(dim, keepdim=True) * factors
    reach = terms.abs() + magnitude * factors.abs()
    count = (terms != 0).sum(dim, keepdim=True)  # adding 0 rounds nothing
    bound = sum_bound(magnitude, count + 1, grad.dtype) * factors.abs()
    bound += reach * (roundings + 3) * roundoff(grad.dtype) + (magnitude + 2) * FLOAT32_TINY
    # Factored or not, the formula may overflow on the way, and turn an infinity into NaN.
    free = values.isfinite() & (torch.maximum(reach, grad.wide.abs() + magnitude) >= FLOAT32_MAX / 2)
    return or_not_finite(
        Close(values, bound, via=grad.dtype, free=free), values.isinf() | _clashes(terms, dim)
    )


def _clashes(terms: torch.Tensor, dim: int) -> torch.Tensor:
    """Lines with an infinite sum, or a NaN made of infinities."""
    return terms.isinf().any(dim, keepdim=True) & ~terms.isnan().any(dim, keepdim=True)


def softmax_gradient(grad: Operand, output: Operand, dim: int) -> Expected:
    if not grad.numel:
        return Close(grad.wide, 0.0)
    return _less_scaled_sum(grad, dim, grad.wide * output.wide, output.wide, 0)


def log_softmax_gradient(grad: Operand, output: Operand, dim: int) -> Expected:
    if not grad.numel:
        return Close(grad.wide, 0.0)
    # Below -104, exp is 0 in float32.
    logs = output.wide
    return _less_scaled_sum(grad, dim, grad.wide, logs.exp(), 2 * logs.abs().clamp(max=104) + _LIBRARY)
