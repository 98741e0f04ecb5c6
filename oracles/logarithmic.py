"""Logarithms that take two operands: weighted ones, and those of a sum of powers."""

import math
from collections.abc import Sequence

import torch

from aclnn_cts.compare import EachOf, Exact, Expected, Operand, floated, is_bool, is_float, roundoff

from .promoted import Input, Reading, by_any_reading, close
from .transcendental import ROUNDOFFS


def _weighted(r: Reading, values: torch.Tensor, out: Operand) -> Expected:
    """The logarithm may be rounded to the promoted dtype before it is multiplied."""
    if is_bool(out):
        return Exact(values != 0)
    return close(r, values, ((ROUNDOFFS + 1) * roundoff(r.dtype) + r.unit) * values.abs(), out)


def x_log_y(x: Input, y: Input, dtypes: Sequence[str], out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        weight, argument = r.values
        product = weight * argument.log()
        # A weight of 0 gives 0 in PyTorch, whatever the logarithm. The page has the plain product.
        zeroed = product.masked_fill((weight == 0) & ~argument.isnan(), 0)
        return EachOf(_weighted(r, zeroed, out), _weighted(r, product, out))

    # Integers become FLOAT, or what the output is.
    as_output = [out.dtype] if is_float(out) and not all(map(is_float, dtypes)) else []
    return by_any_reading([*map(floated, dtypes), *as_output], (x, y), expect)


def x_log1p_y(x: Operand, y: Operand, out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        weight, argument = r.values
        product = weight * argument.log1p()
        return _weighted(r, product.masked_fill((weight == 0) & ~argument.isnan(), 0), out)

    return by_any_reading([x.dtype], (x, y), expect)


def log_add_exp(x: Operand, y: Operand, base: float | None, dtype: str | None, out: Operand) -> Expected:
    """In the base e, if none is given."""
    rate = math.log(base) if base else 1.0

    def expect(r: Reading) -> Expected:
        largest, gap = torch.maximum(*r.values), (r.values[0] - r.values[1]).abs()
        stepped = largest + (-gap * rate).exp().log1p() / rate
        # The page takes the logarithm of 1 and a power, so a small one keeps the error of 1.
        bound = roundoff(r.dtype) * (ROUNDOFFS + stepped.abs().nan_to_num(0, 0))
        # Its first form gives two like infinities back, and its last one makes NaN of them.
        kept = torch.where(largest.isinf(), largest, stepped)
        return EachOf(close(r, kept, bound, out), close(r, stepped, bound, out))

    # The header promotes the inputs, and the page converts them to the output's dtype.
    return by_any_reading([floated(dtype or "FLOAT"), "FLOAT", out.dtype], (x, y), expect)
