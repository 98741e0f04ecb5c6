"""Sums, means and products. An integer result that its dtype cannot hold is free."""

import math
from collections.abc import Callable

import torch

from aclnn_cts.compare import (
    Close,
    EachOf,
    Exact,
    Expected,
    Operand,
    Question,
    Shape,
    counted,
    float_limits,
    grain_of,
    integer_range,
    is_bool,
    is_complex,
    is_float,
    is_floating,
    is_integer,
    roundoff,
    sum_bound,
)

from .cast import cast
from .promoted import OVERFLOW
from .reduce import Dims, as_rows, delivered, out_of_range

_ORDER = Question("another dtype applies", ["to the elements", "to the result"])


def finite_size(values: torch.Tensor) -> torch.Tensor:
    return torch.where(values.isfinite(), values.abs(), 0)


def _lost(x: Operand, dtype: str) -> torch.Tensor:
    """The elements that have no defined value once converted to an integer dtype."""
    if x.dtype == dtype or is_bool(dtype):
        return torch.zeros(x.shape, dtype=torch.bool)
    return out_of_range(x.wide.real, dtype)


def _either_order(x: Operand, dtype: str, reduce: Callable[[torch.Tensor], Expected]) -> Expected:
    """Where dtype is floating. The pages do not say whether the elements or the result are converted."""
    converted = x.to(dtype)
    if x.dtype == dtype:
        return reduce(converted)
    original = x.wide if is_complex(dtype) else x.wide.real
    return EachOf(reduce(converted), reduce(original.to(converted.dtype)), question=_ORDER)


def _flushed_by_conversion(x: Operand, dtype: str) -> float:
    return float_limits(dtype).smallest_normal if is_floating(x.dtype) and x.dtype != dtype else 0.0


def _float_sum(rows: torch.Tensor, x: Operand, dtype: str, divisor: int = 1) -> Close:
    """A mean may scale each term, or run along, so its sum is never taken to be exact."""
    count = rows.shape[-1]
    bound = sum_bound(finite_size(rows).sum(-1), count, dtype, grain_of(rows) if divisor == 1 else 0)
    bound = bound + count * _flushed_by_conversion(x, dtype)
    return Close(rows.sum(-1) / divisor, bound / max(divisor, 1), via=dtype, free=bound.isinf())


def summed_at(terms: torch.Tensor, axis: int, places: torch.Tensor, size: int, shape: Shape) -> Close:
    """In float32, each slice along the axis is added to its place, of which there are `size`."""

    def totals(values: torch.Tensor) -> torch.Tensor:
        lines = values.movedim(axis, -1)
        return lines.new_zeros(*lines.shape[:-1], size).index_add_(-1, places, lines)

    bound = sum_bound(totals(finite_size(terms)), places.bincount(minlength=size), "FLOAT", grain_of(terms))
    values, bound = (one.movedim(-1, axis).reshape(shape) for one in (totals(terms), bound))
    return Close(values, bound, free=bound.isinf())


def whole(wrapped: torch.Tensor, estimate: torch.Tensor, dtype: str, lost: torch.Tensor) -> Expected:
    """An integer result, which is free where it overflows. What the target did there is reported."""
    overflowed = _overflowed(wrapped, estimate, dtype)
    if not overflowed.any():
        return Exact(wrapped, free=lost)
    low, high = integer_range(dtype)
    saturated = torch.where(overflowed, torch.where(estimate > 0, min(high, 2**63 - 1), low), wrapped)
    return EachOf(
        Exact(wrapped, free=lost | overflowed),
        Exact(wrapped, free=lost),
        Exact(saturated, free=lost),
        question=Question(OVERFLOW, [None, "wraps", "saturates"]),
    )


def _overflowed(wrapped: torch.Tensor, estimate: torch.Tensor, dtype: str) -> torch.Tensor:
    """`wrapped` was computed in int64, and `estimate` in float64."""
    return ~((wrapped.double() - estimate).abs() < 2.0**62) | out_of_range(wrapped, dtype)


def total(x: Operand, dims: Dims, dtype: str) -> Expected:
    if is_floating(dtype):
        return _either_order(x, dtype, lambda values: _float_sum(as_rows(values, dims), x, dtype))
    rows = as_rows(x.to(dtype), dims)
    if is_bool(dtype):
        return Exact(rows.any(-1), free=as_rows(_subnormal(x), dims).any(-1))
    sums = whole(rows.sum(-1), rows.double().sum(-1), dtype, as_rows(_lost(x, dtype), dims).any(-1))
    if not is_floating(x.dtype):
        return sums
    truncated_last = _float_sum(as_rows(x.wide.real, dims), x, x.dtype)
    return EachOf(sums, truncated_last, question=_ORDER)


def _subnormal(x: Operand) -> torch.Tensor:
    tiny = float_limits(x.dtype).smallest_normal if is_floating(x.dtype) else 0
    size = x.wide.abs() if is_floating(x.dtype) else torch.zeros(x.shape)
    return (size > 0) & (size < 2 * tiny)


def mean(x: Operand, dims: Dims, dtype: str, out_dtype: str) -> Expected:
    rows = as_rows(x.to(dtype), dims)
    count = rows.shape[-1]
    if is_floating(dtype):
        return _either_order(x, dtype, lambda values: _float_sum(as_rows(values, dims), x, dtype, count))
    sums, estimate = rows.sum(-1), rows.double().sum(-1)
    # Narrow integers are expected to add up in 32 bits.
    free = _overflowed(sums, estimate, "INT64" if dtype == "INT64" else "INT32") | (count == 0)
    free |= as_rows(_lost(x, dtype), dims).any(-1)
    down = sums.div(max(count, 1), rounding_mode="floor")
    up = down + (down * count != sums)
    options = [Exact(down, free=free), *(delivered(one, dtype, out_dtype) for one in (down, up))]
    if is_floating(out_dtype):
        options[0] = Close(estimate / count, (estimate / count).abs() * roundoff(out_dtype), free=free)
    return EachOf(*options)


def running_total(
    x: Operand, dim: int, out: Operand, product: str, exclusive: bool = False, reverse: bool = False
) -> Expected:
    """The page says that the elements are converted first, and only as exactly as aclnnCast promises."""

    def running(terms: torch.Tensor) -> torch.Tensor:
        sums = (terms.flip(dim) if reverse else terms).cumsum(dim)
        if exclusive and sums.numel():
            sums = sums.roll(1, dim).index_fill(dim, torch.tensor([0]), 0)
        return sums.flip(dim) if reverse else sums

    dtype = out.dtype
    values = torch.atleast_1d(x.to(dtype))
    sums = running(values)
    lost = _lost(x, dtype) if is_integer(dtype) else torch.zeros(x.shape, dtype=torch.bool)
    if (
        x.dtype != dtype
        and isinstance(conversion := cast(x, out, product), Exact)
        and conversion.free is not None
    ):
        lost = lost | conversion.free
    free = running(torch.atleast_1d(lost)) > 0
    if is_integer(dtype):
        return whole(sums, running(values.double()), dtype, free)
    counts = running(torch.ones(values.shape, dtype=torch.float64))
    bound = sum_bound(running(finite_size(values)), counts, dtype, grain_of(values))
    return Close(sums, bound + counts * _flushed_by_conversion(x, dtype), free=free | bound.isinf())


def _float_product(rows: torch.Tensor, x: Operand, dtype: str, dim: int | None = None) -> Close:
    """Each multiplication errs by a roundoff, or by three for complex numbers.

    In some order, a partial product is that of all the factors above 1, or of all those below. If the first
    overflows, the result is free. If the second underflows, what is flushed may be scaled up by the first.
    A factor that its conversion flushes makes the product 0. With `dim`, these are the running products.
    """

    def multiplied(factors: torch.Tensor) -> torch.Tensor:
        return factors.prod(-1) if dim is None else factors.cumprod(dim)

    def among(marks: torch.Tensor) -> torch.Tensor:
        return marks.any(-1) if dim is None else marks.cumsum(dim) > 0

    limits = float_limits("DOUBLE" if dtype in ("DOUBLE", "COMPLEX128") else "FLOAT")
    count = (
        torch.tensor(rows.shape[-1]) if dim is None else torch.ones(rows.shape, dtype=torch.int64).cumsum(dim)
    )
    sizes = rows.abs()
    ordinary = torch.where(rows.isfinite() & (sizes > 0), sizes, 1)
    highest, lowest = multiplied(ordinary.clamp(min=1)), multiplied(ordinary.clamp(max=1))
    values = multiplied(rows)
    relative = torch.expm1((counted(count).double() + 2) * roundoff(dtype) * (3 if is_complex(dtype) else 1))
    tiny = limits.smallest_normal
    flushed = among(ordinary < _flushed_by_conversion(x, dtype))
    underflows = lowest < 4 * tiny
    bound = values.abs() * (relative + flushed.double()) + torch.where(underflows, highest * (4 * tiny), 0)
    free = highest * (2 + 2 * relative) >= limits.largest
    free |= among(~rows.isfinite()) & (underflows | flushed | is_complex(dtype))
    return Close(values, bound, free=free)


def product(x: Operand, dims: Dims, dtype: str) -> Expected:
    if is_floating(dtype):
        return _either_order(x, dtype, lambda values: _float_product(as_rows(values, dims), x, dtype))
    rows = as_rows(x.to(dtype), dims)
    # A zero factor gives 0, whether the others wrap or saturate.
    estimate = rows.double().prod(-1).masked_fill((rows == 0).any(-1), 0)
    return whole(rows.prod(-1), estimate, dtype, as_rows(_lost(x, dtype), dims).any(-1))


def running_product(x: Operand, dim: int, dtype: str) -> Expected:
    """The page says that the elements are converted first."""
    factors = torch.atleast_1d(x.to(dtype))
    if is_floating(dtype):
        return _float_product(factors, x, dtype, dim)
    # The top half of UINT64 reads negative here.
    lost = torch.atleast_1d(_lost(x, dtype) | (x.wide < 0 if x.dtype == "UINT64" else False))
    estimate = factors.double().cumprod(dim).masked_fill((factors == 0).cumsum(dim) > 0, 0)
    return whole(factors.cumprod(dim), estimate, dtype, lost.cumsum(dim) > 0)


def log_sum_exp(x: Operand, dims: Dims, out_dtype: str) -> Expected:
    """The relative error of the sum, a roundoff for each term, is the absolute error of its logarithm.

    Sixteen more roundoffs cover exp. The shift by the greatest element, the logarithm and shifting back
    err in proportion to the result and to log(n).
    """

    def reduce(values: torch.Tensor) -> Close:
        rows = as_rows(values, dims)
        count, result = rows.shape[-1], rows.logsumexp(-1)
        roundoffs = counted(count) + 16 + 8 * math.log(count + 1) + 4 * finite_size(result)
        bound = roundoffs * roundoff("FLOAT") + _flushed_by_conversion(x, out_dtype)
        return Close(result, bound, via=x.dtype if is_float(x) else None)

    return _either_order(x, out_dtype, reduce)
