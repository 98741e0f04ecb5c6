"""Quotients and remainders."""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import (
    Close,
    EachOf,
    Expected,
    Operand,
    Scalar,
    float_limits,
    floated,
    integer_range,
    is_bool,
    is_complex,
    is_floating,
    is_integer,
    roundoff,
)

from .binary import sum_with_product
from .promoted import Input, Reading, any_of, by_any_reading, close, exact, uncastable

_DIVIDER_ROUNDOFFS = 4  # vector dividers are within two ulp, not correctly rounded
_EXACT_IN_FLOAT = 2**23  # below this, a float32 quotient truncates to the right integer


def _complex_quotient(r: Reading, out: Operand) -> Expected:
    """The page's textbook formula: two complex products and a division, which overflow early."""
    x, y = r.values
    quotient, norm = x / y, y.abs() ** 2
    bound = 3 * r.unit * quotient.abs() + 2 * r.tiny * (1 + (1 + quotient.abs()) / norm)
    return close(
        r,
        quotient,
        bound,
        out,
        r.overflows(norm, x * y, quotient),
        ~(norm + (x * y).abs()).isfinite(),
        norm < 4 * r.tiny,
    )


def _integer_quotient(r: Reading, out: Operand) -> Expected:
    """Integers are divided in float32, and an integer output truncates the quotient."""
    x, y = (one.double() for one in r.values)
    quotient = x / y
    bound = (_DIVIDER_ROUNDOFFS + 2) * roundoff("FLOAT") * quotient.abs()
    if is_floating(out):
        return Close(quotient, bound, "FLOAT")
    bound = bound.masked_fill(x.abs() < _EXACT_IN_FLOAT, 0)
    return Close(quotient, bound, free=uncastable(quotient, "FLOAT", out) & (not is_bool(out)))


def divide(x: Operand, y: Input, dtypes: Sequence[str], out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        if is_complex(r.dtype):
            return _complex_quotient(r, out)
        if not is_floating(r.dtype):
            return _integer_quotient(r, out)
        quotient = r.values[0] / r.values[1]
        # Dividing by a scalar may be multiplying by its reciprocal, rounded to the promoted dtype.
        relative = _DIVIDER_ROUNDOFFS * roundoff(r.dtype) + (r.unit if isinstance(y, Scalar) else 0)
        return close(r, quotient, relative * quotient.abs(), out)

    return by_any_reading(dtypes, (x, y), expect)


def _rounded_integers(r: Reading, rounding: str, out: Operand) -> Expected:
    x, y = (one.long() for one in r.values)
    overflow = (x == integer_range(r.dtype)[0]) & (y == -1)
    return exact(r, torch.div(x, y.masked_fill(overflow, 1), rounding_mode=rounding), out, overflow)


def _rounded_floats(r: Reading, rounding: str, out: Operand) -> Expected:
    """A quotient that is nearly whole may fall on either side, but a whole one may not."""
    x, y = r.values
    quotient, to_whole = x / y, getattr(torch, rounding)
    error = (r.unit + _DIVIDER_ROUNDOFFS * roundoff(r.dtype)) * quotient.abs()
    reach = torch.where((quotient == quotient.round()) | quotient.isinf(), 0, error + r.tiny * (quotient < 0))
    bound = error.masked_fill(error < 0.5, 0)
    # PyTorch floors the exact quotient, which also differs from the page's formula at infinities.
    options = (
        to_whole(quotient - reach * (quotient.abs() > r.tiny)),
        to_whole(quotient + reach),
        torch.div(x, y, rounding_mode=rounding),
    )
    return EachOf(*(close(r, option, bound, out) for option in options))


def rounded_quotient(x: Operand, y: Input, mode: int, dtypes: Sequence[str], out: Operand) -> Expected:
    """Mode 0 keeps the fraction, 1 truncates and 2 rounds down."""
    if mode == 0:
        return divide(x, y, dtypes, out)

    def expect(r: Reading) -> Expected:
        rounder = _rounded_floats if is_floating(r.dtype) else _rounded_integers
        return rounder(r, "trunc" if mode == 1 else "floor", out)

    return by_any_reading(dtypes, (x, y), expect)


def by_mode(x: Operand, y: Operand, mode: int, dtype: str, out: Operand) -> Expected:
    return rounded_quotient(x, y, mode, [dtype], out)


def _left_of_integers(r: Reading, floors: bool) -> torch.Tensor:
    """A zero divisor leaves the dividend."""
    x, y = r.values
    divisor = y.masked_fill((y == 0) | (y == -1), 1)
    return torch.where(y == 0, x, (torch.remainder if floors else torch.fmod)(x, divisor))


def _left_of_floats(r: Reading, floors: bool, out: Operand, keeps_dividend: bool = False) -> Expected:
    x, y = r.values
    values, period = (torch.remainder(x, y), y) if floors else (torch.fmod(x, y), y.copysign(x))
    # By the page's formula, x less a whole multiple of y, which is as large as x.
    bound = (_DIVIDER_ROUNDOFFS + 2) * roundoff(r.dtype) * (x.abs() + values.abs())
    # A quotient that is nearly whole may fall on the other side, which moves the result by a whole divisor.
    across = torch.where((values != 0) & (values.abs() <= bound), values + period, values)
    across = torch.where((period - values).abs() <= bound, values - period, across)
    if keeps_dividend:
        across = torch.where(y == 0, x, across)
    largest = float_limits("DOUBLE" if r.dtype == "DOUBLE" else "FLOAT").largest
    too_large = (y != 0) & x.isfinite() & (((x / y).abs() >= largest) | (x.abs() + y.abs() >= largest))
    free = any_of(y.isinf(), too_large)
    return EachOf(close(r, values, bound, out, free), close(r, across, bound.nan_to_num(0), out, free))


def modulo(dividend: Input, divisor: Input, dtypes: Sequence[str], out: Operand) -> Expected:
    """With the divisor's sign. The pages leave an integer that is divided by zero as it is."""

    def expect(r: Reading) -> Expected:
        if is_floating(r.dtype):
            return _left_of_floats(r, True, out, keeps_dividend=is_integer(dividend))
        # They vouch for an INT32 dividend only up to 2^24. A scalar becomes one by promotion.
        limited = dividend.dtype == "INT32" or (isinstance(dividend, Scalar) and r.dtype == "INT32")
        return exact(r, _left_of_integers(r, True), out, *(one.abs() > 2**24 for one in r.values if limited))

    return by_any_reading(dtypes, (dividend, divisor), expect)


def remainder(dividend: Operand, divisor: Operand, dtype: str, out: Operand) -> Expected:
    return modulo(dividend, divisor, [dtype], out)


def fmod(dividend: Operand, divisor: Input, dtypes: Sequence[str], out: Operand) -> Expected:
    """With the dividend's sign."""

    def expect(r: Reading) -> Expected:
        if is_floating(r.dtype):
            return _left_of_floats(r, False, out)
        return exact(r, _left_of_integers(r, False), out, r.values[1] == 0)

    return by_any_reading(dtypes, (dividend, divisor), expect)


def add_quotient(x: Operand, a: Operand, b: Operand, value: Scalar, dtype: str, out: Operand) -> Expected:
    def of_floats(r: Reading) -> Expected:
        _, top, bottom, scale = r.values
        term = scale * (top / bottom)
        # A product and a quotient in either order. If the first is flushed, the second scales that loss.
        relative = 2.01 * r.unit + _DIVIDER_ROUNDOFFS * roundoff(dtype)
        lost = r.tiny * (1 + scale.abs()) + r.tiny / bottom.abs()
        fragile = (bottom == 0) & (top != 0) & (scale != 0) & ((scale * top).abs() < r.tiny)
        overflows = r.overflows(scale * top) | (r.overflows(term, top / bottom) & (bottom != 0))
        return sum_with_product(r, lambda a, b, v: v * (a / b), relative, lost, overflows, out, fragile)

    def of_integers(r: Reading) -> Expected:
        # The page does not say where an integer quotient is rounded, nor that it avoids float32.
        start, top, bottom, scale = (one.double() for one in r.values)
        term = scale * top / bottom
        magnitude = start.abs() + term.abs() + (scale * top).abs()
        bound = torch.where(top % bottom == 0, 0, scale.abs() + 1)
        bound = bound + torch.where(magnitude < _EXACT_IN_FLOAT, 0, 8 * roundoff(floated(dtype)) * magnitude)
        return Close(start + term, bound, free=magnitude >= 2.0**62)

    return by_any_reading([dtype], (x, a, b, value), of_floats if is_floating(dtype) else of_integers)
