"""Elementwise sums and products."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    EachOf,
    Expected,
    Operand,
    Scalar,
    is_complex,
    is_floating,
    roundoff,
)

from .not_finite import or_not_finite
from .promoted import Input, Reading, by_any_reading, close, integer_result


def sum_with_term(
    r: Reading, term: torch.Tensor, error: torch.Tensor, out: Operand, *free: torch.Tensor
) -> Expected:
    """The first input plus a term that is off by `error`. A half's sum is rounded to float32 first."""
    total = r.values[0] + term
    return close(r, total, error + roundoff(r.dtype) * (total.abs() + error), out, *free)


def sum_with_product(
    r: Reading,
    formula: Callable[..., Any],
    relative: float,
    lost: torch.Tensor | float,
    overflows: torch.Tensor,
    out: Operand,
    *free: torch.Tensor,
) -> Expected:
    """The first input plus `formula` of the others, which errs by `relative` and may lose `lost` to flushing.

    Where a step `overflows`, a device that keeps it wider gives the right sum, and another no finite one.
    """
    term = formula(*r.values[1:])
    if is_complex(r.dtype) or not overflows.any():
        return sum_with_term(r, term, relative * term.abs() + lost, out, overflows, *free)
    # A long double has the range for what overflows DOUBLE, on x86-64 and on aarch64.
    start, *factors = (one.numpy().astype(np.longdouble) for one in r.values)
    exact = formula(*factors)
    total, error = (
        torch.from_numpy(np.array(one, np.float64)) for one in (start + exact, relative * abs(exact))
    )
    bound = error + lost + roundoff(r.dtype) * (total.abs() + error)
    return or_not_finite(close(r, total, bound, out, *free), overflows)


def scaled_sum(r: Reading, sign: int, out: Operand) -> Expected:
    if not is_floating(r.dtype):
        return integer_result(r, lambda step, x, y, alpha: x + sign * step(alpha * y), out)
    _, y, alpha = r.values
    if bool((alpha == 1).all()):
        return sum_with_term(r, y if sign > 0 else -y, torch.zeros(()), out)
    return sum_with_product(r, lambda y, alpha: sign * alpha * y, r.unit, r.tiny, r.overflows(alpha * y), out)


def add(x: Input, y: Input, alpha: Scalar, dtypes: Sequence[str], out: Operand) -> Expected:
    return by_any_reading(dtypes, (x, y, alpha), lambda r: scaled_sum(r, 1, out))


def subtract(x: Operand, y: Input, alpha: Scalar, dtypes: Sequence[str], out: Operand) -> Expected:
    return by_any_reading(dtypes, (x, y, alpha), lambda r: scaled_sum(r, -1, out))


def subtract_from(x: Operand, y: Input, alpha: Scalar, dtypes: Sequence[str], out: Operand) -> Expected:
    return by_any_reading(dtypes, (y, x, alpha), lambda r: scaled_sum(r, -1, out))


def add_to_each(members: Sequence[Operand], scalar: Operand, outs: Sequence[Operand]) -> list[Expected]:
    number = Scalar(scalar.wide.item(), scalar.dtype)
    return [add(x, number, Scalar(1, "INT32"), [x.dtype], out) for x, out in zip(members, outs)]


def multiply(
    x: Operand, y: Input, dtypes: Sequence[str], out: Operand, exact_up_to: int | None = None
) -> Expected:
    def expect(r: Reading) -> Expected:
        if not is_floating(r.dtype):
            return integer_result(r, lambda _, a, b: a * b, out, exact_up_to)
        product = r.values[0] * r.values[1]
        if product.is_complex():  # four real products, each of which rounds and may overflow
            return close(r, product, r.unit * product.abs() + 2 * r.tiny, out, r.overflows(product))
        return close(r, product, roundoff(r.dtype) * product.abs(), out)

    return by_any_reading(dtypes, (x, y), expect)


def add_product(x: Operand, a: Operand, b: Operand, value: Scalar, dtype: str, out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        if not is_floating(dtype):
            return integer_result(r, lambda step, x, a, b, v: x + step(v * step(a * b)), out)
        _, left, right, scale = r.values
        term = scale * left * right
        # Two products in any order. The first may be flushed, and the remaining factor scales that loss.
        lost = r.tiny * (1 + left.abs()) + r.tiny * (right.abs() + scale.abs())
        firsts = (scale * left, scale * right, left * right)
        # A first product that is flushed or overflows can turn an infinity into NaN.
        fragile = (
            ~term.isfinite() & torch.stack([one.abs() < r.tiny for one in firsts]).any(0) & (term == term)
        )
        overflows = r.overflows(term, *firsts)
        return sum_with_product(r, lambda a, b, v: v * a * b, 2.01 * r.unit, lost, overflows, out, fragile)

    return by_any_reading([dtype], (x, a, b, value), expect)


def lerp(start: Operand, end: Operand, weight: Input, out: Operand) -> Expected:
    return by_any_reading([start.dtype], (start, end, weight), lambda r: _interpolated(r, out))


def _interpolated(r: Reading, out: Operand) -> Expected:
    x, y, w = r.values
    span = y - x
    # The page steps from the start. PyTorch steps back from the end for large weights, and both are right.
    reach = span.abs() * torch.where(w.abs() < 0.5, w.abs(), torch.maximum(w.abs(), (1 - w).abs()))
    error = 3.01 * r.unit * reach + r.tiny * (2 + w.abs())
    free = r.overflows(span, reach) | (w.isinf() & (span != 0) & (span.abs() < r.tiny))
    from_start = sum_with_term(r, w * span, error, out, free)
    if not any(one.isinf().any() for one in r.values):
        return from_start
    # On an infinity, one form may give NaN where the other does not.
    return EachOf(from_start, close(r, y - span * (1 - w), torch.zeros(()), out))
