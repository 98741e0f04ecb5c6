"""Elementwise operators whose results are exact, or nearly so."""

from collections.abc import Callable

import torch

from aclnn_cts.compare import (
    Bits,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    float_limits,
    integer_range,
    is_bool,
    is_complex,
    is_float,
    is_integer,
    roundoff,
)

from .cast import converted, outside
from .transcendental import largest_intermediate, square_out_of_range, within

_TIES = Question("a tie is rounded", ["to even", "away from 0"])


def _has_no_negative(x: Operand) -> torch.Tensor:
    """The lowest signed integer, whose negative may wrap or saturate."""
    lowest = integer_range(x.dtype)[0] if is_integer(x) else 0
    return x.wide == lowest if lowest else torch.tensor(False)


def absolute(x: Operand) -> Expected:
    if is_bool(x):
        return Exact(x.wide)
    size = x.wide.abs()
    if is_complex(x):
        return within(size, size, x.dtype, square_out_of_range(x.wide, x.dtype))
    return Exact(size, free=_has_no_negative(x), arithmetic=True, signed_zeros=True)


def negative(x: Operand, out: Operand) -> Expected:
    values, free = -x.wide, _has_no_negative(x)
    return converted(values, out.dtype, free | outside(values, out.dtype) if is_integer(out) else free)


def sign(x: Operand) -> Expected:
    wide = x.wide
    if is_complex(x):
        unit = wide.sgn()
        return within(unit, unit.abs(), x.dtype, square_out_of_range(wide, x.dtype))
    # The page has no case for NaN. PyTorch gives 0, and NumPy gives NaN.
    return Exact(wide.sign(), free=wide.isnan(), arithmetic=True)


def _rounding(function: Callable[[torch.Tensor], torch.Tensor]) -> Callable[[Operand], Expected]:
    return lambda x: Exact(function(x.wide), arithmetic=True) if is_float(x) else Bits(x.bits)


ceil = _rounding(torch.ceil)
floor = _rounding(torch.floor)
round_to_even = _rounding(torch.round)
trunc = _rounding(torch.trunc)


def _round_away(values: torch.Tensor) -> torch.Tensor:
    return values.trunc() + (2 * values.frac().nan_to_num(0)).trunc()


def round_to_decimals(x: Operand, decimals: int, accurate_below: float) -> Expected:
    """The page says half up, where PyTorch takes the even neighbour."""
    wide = x.wide.double()
    if not is_float(x) and decimals == 0:
        return Bits(x.bits)
    if decimals == 0:
        return OneOf((Exact(whole(wide), arithmetic=True) for whole in (torch.round, _round_away)), _TIES)
    dtype = x.dtype if is_float(x) else "FLOAT"
    power = torch.tensor(10.0, dtype=torch.float64) ** abs(decimals)
    scaled = wide * power if decimals > 0 else wide / power
    overflows = torch.maximum(power, scaled.abs()) >= largest_intermediate(dtype) / 2
    free = ((wide.abs() >= accurate_below) | overflows) & ~wide.isnan()

    def reading(side: int) -> Expected:
        """The power, its inverse and the product are rounded, so what is near a tie may go either way."""
        whole = (scaled * (1 + side * 4 * roundoff(dtype))).round()
        values = whole / power if decimals > 0 else whole * power
        if is_float(x):
            return within(values, values.abs(), dtype, free)
        return Exact(values.round().masked_fill(free, 0), free=free)

    return EachOf(reading(-1), reading(1))


def frac(x: Operand) -> Exact:
    return Exact(x.wide.frac(), arithmetic=True) if is_float(x) else Exact(torch.zeros_like(x.wide))


def real(x: Operand) -> Exact:
    return Exact(x.wide.real, signed_zeros=True)


def angle(x: Operand) -> Expected:
    """A zero part may count with its sign, or without."""
    z = x.wide.to(torch.complex128)

    def reading(across: torch.Tensor, up: torch.Tensor) -> Expected:
        values = torch.atan2(up, across)
        return within(values, values.abs(), "FLOAT")

    signed = [(z.real, z.imag), (z.real + 0.0, z.imag), (z.real, z.imag + 0.0), (z.real + 0.0, z.imag + 0.0)]
    return EachOf(*(reading(*parts) for parts in signed[: 4 if is_complex(x) else 2]))


def sign_bit(x: Operand, zero_is_settled: bool = True) -> Exact:
    """A NaN with its sign set has that bit, but is not below 0 as the formula has it."""
    wide = x.wide
    if is_float(x):
        disputed = wide.isnan() if zero_is_settled else ~(wide < 0)
        return Exact(x.bits < 0, free=disputed & (x.bits < 0), arithmetic=not zero_is_settled)
    return Exact((wide < 0) & (x.dtype != "UINT64"))


def bitwise_not(x: Operand) -> Exact:
    return Exact(~x.native)


def logical_not(x: Operand) -> Exact:
    return Exact(x.wide == 0, arithmetic=True)


def is_finite(x: Operand) -> Exact:
    return Exact(x.wide.isfinite())


def is_negative_infinity(x: Operand) -> Exact:
    return Exact(x.wide.isneginf())


def is_positive_infinity(x: Operand) -> Exact:
    return Exact(x.wide.isposinf())


def is_infinite(x: Operand) -> Exact:
    return Exact(x.wide.isinf())


def nan_to_num(x: Operand, nan: float, posinf: float, neginf: float) -> Expected:
    if not is_float(x):
        return Bits(x.bits)
    wide = x.wide
    values = wide
    for places, replacement in ((wide.isnan(), nan), (wide.isposinf(), posinf), (wide.isneginf(), neginf)):
        values = values.masked_fill(places, replacement)
    # A replacement that the dtype cannot hold may overflow or saturate.
    largest = float_limits(x.dtype).largest
    saturated = torch.where(values.isfinite(), values.clamp(-largest, largest), values)
    return EachOf(Exact(values, arithmetic=True), Exact(saturated, arithmetic=True))
