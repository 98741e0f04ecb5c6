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
    Shape,
    Tensor,
    Window,
    bits_of,
    float_limits,
    integer_range,
    is_integer,
    rounded,
    roundoff,
)

from .cast import converted
from .promoted import uncastable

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


def fill_from(x: Operand, value: Operand) -> Expected:
    if value.dtype == x.dtype:
        return Bits(value.bits.reshape(()).expand(x.shape))
    values = value.wide.reshape(()).expand(x.shape)
    return converted(values, x.dtype, uncastable(values, value.dtype, x))


def _places(shape: Shape, window: Window = (slice(None), slice(None))) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows of a matrix, as a column, and its columns."""
    rows, columns = (torch.arange(*part.indices(size)) for part, size in zip(window, shape))
    return rows[:, None], columns


def fill_diagonal(x: Operand, value: Scalar, wrap: bool) -> Bits:
    if x.rank == 2:
        rows, columns = _places(x.shape)
        # Below the square, the diagonal starts again after one row without it.
        chosen = (rows % (x.shape[1] + 1) if wrap else rows) == columns
    else:
        chosen = torch.zeros(x.shape, dtype=torch.bool)
        chosen[(torch.arange(x.shape[0]),) * x.rank] = True
    return Bits(torch.where(chosen, _bits_of(value, x.dtype), x.bits))


def eye(out: Tensor) -> Exact:
    return Exact(torch.eq(*_places(out.shape)))


def eye_in_windows(out: Tensor) -> InWindows:
    return lambda window: Exact(torch.eq(*_places(out.shape, window)))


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


def sample_arange(choose: Chooser, dtype: str, includes_end: bool = False) -> dict[str, Any]:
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
    end = start + step * (length - 1) + short_by if includes_end else start + step * length - short_by
    scalars: dict[str, Any] = {"start": start, "end": end, "step": step}

    wide = "DOUBLE" if dtype == "DOUBLE" else "INT64" if whole else choose.pick(["FLOAT", "DOUBLE"])
    is_small = abs(start) <= 100 and abs(scalars["end"]) <= 250
    for name, number in list(scalars.items()):
        narrow = _narrow_dtypes(number, whole) if is_small and choose.chance(0.5) else []
        scalars[f"{name}.dtype"] = choose.pick([wide, *narrow])
    return scalars
