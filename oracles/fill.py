"""Tensors made from scalars."""

from fractions import Fraction
from typing import Any

import torch

from aclnn_cts.compare import (
    Bits,
    Chooser,
    Close,
    Exact,
    Expected,
    InWindows,
    Operand,
    Scalar,
    Tensor,
    bits_of,
    float_limits,
    integer_range,
    is_integer,
    rounded,
    roundoff,
)

# The first integers that float32 and float64 cannot hold, for the outputs that can.
_HARD_STARTS = {"INT32": [2**24 + 1], "DOUBLE": [2**24 + 1], "INT64": [2**53 + 1]}


def _bits_of(value: Scalar, dtype: str) -> torch.Tensor:
    return bits_of(value.value, dtype)


def fill(x: Operand, value: Scalar) -> Bits:
    return Bits(_bits_of(value, x.dtype).expand(x.shape))


def masked_fill(x: Operand, mask: Operand, value: Scalar) -> Bits:
    return Bits(torch.where(mask.wide, _bits_of(value, x.dtype), x.bits))


def zero(x: Operand) -> Bits:
    return Bits(torch.zeros_like(x.bits))


def arange_in_windows(start: float, step: float, out: Tensor) -> InWindows:
    return lambda window: arange(start, step, out, window[-1])


def arange(start: float, step: float, out: Tensor, part: slice = slice(None)) -> Expected:
    steps = torch.arange(*part.indices(out.numel))
    if is_integer(out):
        return Exact(int(start) + steps * int(step))
    steps = steps.double()
    given = torch.tensor([float(start), float(step)], dtype=torch.float64)
    # The scalars may be rounded to the dtype of out first.
    start_error, step_error = (rounded(given, out.dtype) - given).abs()
    # The page's formula adds step again and again, and each addition may round, unless every sum so far
    # is a whole number of grains that float32, or float64, holds.
    magnitude = abs(float(start)) + steps * abs(float(step))
    grain = float(Fraction(1, max(Fraction(start).denominator, Fraction(step).denominator)))
    is_exact = magnitude * float_limits("DOUBLE" if out.dtype == "DOUBLE" else "FLOAT").epsilon < grain
    drift = (magnitude * (steps + 2) * roundoff(out.dtype)).masked_fill(is_exact, 0)
    return Close(given[0] + steps * given[1], start_error + steps * step_error + drift)


def _narrow_dtypes(number: float, whole: bool) -> list[str]:
    """Those in which a small scalar may be given."""
    integers = ("UINT8", "INT8", "INT16", "INT32", "BOOL") if whole else ()
    holding = [dtype for dtype in integers if integer_range(dtype)[0] <= number <= integer_range(dtype)[1]]
    return ["FLOAT16", "BF16", "FLOAT", *holding]


def sample_arange(choose: Chooser, dtype: str) -> dict[str, Any]:
    """The scalars of a range of a drawn length, for an output of `dtype`."""
    length = choose.naming("length").size()
    largest = integer_range(dtype)[1] if is_integer(dtype) else float_limits(dtype).largest
    # An empty range needs an end that equals start in any dtype.
    whole = is_integer(dtype) or not length or (length <= largest and choose.chance(0.4))
    start = choose.pick(
        [0, 0, 1, -7, 100, *([] if whole else [0.5, -2.25, 0.1]), *_HARD_STARTS.get(dtype, [])]
    )
    steps = [1, 1, 2, -1, -3, *([] if whole else [0.5, -0.25, 0.1, 2**-10])]
    step = choose.pick([step for step in steps if abs(start + step * length) <= largest])
    # An end between two elements rounds the count up.
    short_by = choose.pick([0, int(step / 2) if whole else step / 2]) if length else 0
    scalars: dict[str, Any] = {"start": start, "end": start + step * length - short_by, "step": step}

    wide = "DOUBLE" if dtype == "DOUBLE" else "INT64" if whole else choose.pick(["FLOAT", "DOUBLE"])
    is_small = abs(start) <= 100 and abs(scalars["end"]) <= 250
    for name, number in list(scalars.items()):
        narrow = _narrow_dtypes(number, whole) if is_small and choose.chance(0.5) else []
        scalars[f"{name}.dtype"] = choose.pick([wide, *narrow])
    return scalars
