"""Variance and standard deviation."""

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Close,
    EachOf,
    Expected,
    Operand,
    roundoff,
)

from .moments import Moments, moments
from .reduce import Dims, as_rows

_ROUNDOFF = roundoff("FLOAT")


def _variance(found: Moments, count: int, correction: int, dtype: str, root: bool) -> Expected:
    squares, bound, divisor = found.squares, found.above, count - correction
    if not count and divisor > 0:  # the formula gives 0, from a mean that is NaN
        return EachOf(Close(squares, 0.0), Close(squares * torch.nan, 0.0))
    if divisor <= 0:  # infinity, or NaN where the squares may add up to 0
        surely_nan = squares.isnan() | (count <= 1)
        infinite = torch.full_like(squares, torch.inf).masked_fill(surely_nan, torch.nan)
        maybe_nan = infinite.masked_fill(~(squares > bound), torch.nan)
        return EachOf(Close(infinite, 0.0), Close(maybe_nan, 0.0))
    values, bound = squares / divisor, bound / divisor + FLOAT32_TINY
    if root:
        below, above = (values - bound).clamp(min=0).sqrt(), (values + bound).sqrt()
        values = values.sqrt()
        bound = torch.maximum(above - values, values - below) + 4 * _ROUNDOFF * above
    return Close(values, bound, via=dtype)


def deviation(x: Operand, dims: Dims | None, correction: int) -> Expected:
    rows = as_rows(x.wide, dims)
    return _variance(moments(rows, (-1,)), rows.shape[-1], correction, x.dtype, root=True)


def variance(x: Operand, dims: Dims | None, correction: int) -> Expected:
    return variance_and_mean(x, dims, correction)[0]


def variance_and_mean(
    x: Operand, dims: Dims | None, correction: int, root: bool = False
) -> tuple[Expected, Expected]:
    rows = as_rows(x.wide, dims)
    found = moments(rows, (-1,))
    mean = Close(found.mean, found.mean_bound, via=x.dtype, free=found.mean_bound.isinf())
    # A running mean turns an infinity into NaN.
    running = Close(mean.values.masked_fill(mean.values.isinf(), torch.nan), mean.bound, via=x.dtype)
    return _variance(found, rows.shape[-1], correction, x.dtype, root), EachOf(mean, running)
