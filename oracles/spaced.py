"""Numbers at equal distances between two ends, and their powers."""

import math
from fractions import Fraction

import torch

from aclnn_cts.compare import (
    Close,
    Expected,
    InWindows,
    OneOf,
    Tensor,
    float_limits,
    is_float,
    rounded,
    roundoff,
)

from .transcendental import ROUNDOFFS

# Both ends, their difference, a quotient within two ulp, the place as a float, a product and a sum.
_STEP_ROUNDOFFS = 10


def _held(start: float, end: float, dtype: str) -> list[float]:
    return rounded(torch.tensor([start, end], dtype=torch.float64), dtype).tolist()


def _ends(start: float, end: float, out: Tensor) -> list[list[float]]:
    """As they are given, or rounded to the dtype of out."""
    return [[float(start), float(end)], *([_held(start, end, out.dtype)] if is_float(out) else [])]


def _between(start: float, end: float, out: Tensor, part: slice) -> tuple[torch.Tensor, torch.Tensor]:
    """The numbers and their bound. A kernel may step from either end, but the ends are the scalars."""
    places, last = torch.arange(*part.indices(out.numel)).double(), max(out.numel - 1, 1)
    places = places if out.rank == 1 else places.reshape(out.shape)
    step = (Fraction(end) - Fraction(start)) / last
    from_start, from_end = start + places * float(step), end - (last - places) * float(step)
    values = torch.where(2 * places <= last, from_start, from_end)
    working = "DOUBLE" if out.dtype == "DOUBLE" else "FLOAT"
    magnitude = max(abs(start), abs(end), abs(end - start))
    # Nothing rounds if all are whole numbers of one binary grain, which the working dtype holds.
    grains = math.lcm(step.denominator, Fraction(start).denominator)
    is_exact = grains.bit_count() == 1 and magnitude * grains * float_limits(working).epsilon < 1
    inner = 0.0 if is_exact else _STEP_ROUNDOFFS * roundoff(working) * magnitude
    at_ends = (rounded(values, working) - values).abs()
    return values, at_ends.masked_fill((places > 0) & (places < last), inner)


def linear(start: float, end: float, out: Tensor, part: slice = slice(None)) -> Expected:
    return OneOf(Close(*_between(first, last, out, part)) for first, last in _ends(start, end, out))


def linear_in_windows(start: float, end: float, out: Tensor) -> InWindows:
    return lambda window: linear(start, end, out, window[-1])


def powers(start: float, end: float, base: float, out: Tensor, part: slice = slice(None)) -> Expected:
    def expect(first: float, last: float) -> Close:
        exponents, error = _between(first, last, out, part)
        values, rate = base**exponents, abs(math.log(base))
        # As exp(y log b), whose product errs by its size. The base is rounded to float32 first.
        own = ROUNDOFFS * (1 + exponents.abs() * rate / 2) + exponents.abs()
        return Close(values, (rate * error + roundoff("FLOAT") * own).expm1() * values)

    return OneOf(expect(*ends) for ends in _ends(start, end, out))


def powers_in_windows(start: float, end: float, base: float, out: Tensor) -> InWindows:
    return lambda window: powers(start, end, base, out, window[-1])
