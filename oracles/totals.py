"""Sums and means with a step before or after them."""

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Bits,
    Close,
    Expected,
    Operand,
    Tensor,
    grain_of,
    is_float,
    roundoff,
    sum_bound,
)

from . import accumulate
from .reduce import Dims, as_rows
from .transcendental import ROUNDOFFS


def mean_or_same(x: Operand, dims: Dims, unchanged: bool) -> Expected:
    return Bits(x.bits) if unchanged else accumulate.mean(x, dims, x.dtype, x.dtype)


def without_nan(x: Operand, dims: Dims, dtype: str) -> Expected:
    numbers = x.holding(x.wide.masked_fill(x.wide.isnan(), 0)) if is_float(x) else x
    return accumulate.total(numbers, dims, dtype)


def trace(x: Operand, dtype: str) -> Expected:
    diagonal = x.array.diagonal().copy()
    return accumulate.total(Operand(Tensor(diagonal.shape, x.dtype), diagonal), (0,), dtype)


def logarithm_or_same(x: Operand, dims: Dims, unchanged: bool) -> Expected:
    """The relative error of the sum is the absolute error of its logarithm. A sum of unknown sign is free."""
    if unchanged:
        return Bits(x.bits)
    rows = as_rows(x.wide, dims)
    total, size = rows.sum(-1), accumulate.finite_size(rows).sum(-1)
    error = sum_bound(size, rows.count_nonzero(-1), x.dtype, grain_of(rows))
    values = total.log()
    bound = -torch.log1p(-error / total.abs()) + ROUNDOFFS * roundoff(x.dtype) * values.abs() + FLOAT32_TINY
    return Close(values, bound.masked_fill(~values.isfinite(), 0), free=(size > 0) & ~(total.abs() > error))
