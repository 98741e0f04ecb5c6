"""Padding. Amounts come in pairs from the last axis backwards, and negative ones crop."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import torch

from aclnn_cts.compare import (
    Bits,
    Chooser,
    Close,
    Operand,
    Scalar,
    Shape,
    bits_of,
    grain_of,
    is_bool,
    is_complex,
    is_integer,
    sum_bound,
)

# From positions that may lie outside an axis, and its size, to the positions that they read.
Source = Callable[[torch.Tensor, int], torch.Tensor]


def nearest(positions: torch.Tensor, size: int) -> torch.Tensor:
    return positions.clamp(0, size - 1)


def mirrored(positions: torch.Tensor, size: int) -> torch.Tensor:
    return size - 1 - (size - 1 - positions.abs()).abs()


def wrapped(positions: torch.Tensor, size: int) -> torch.Tensor:
    return positions % size


def _positions(x: Operand, padding: tuple[int, ...]) -> Iterator[tuple[int, torch.Tensor]]:
    """Each padded axis, and where the result's elements lie relative to the input's."""
    for pair, (before, after) in enumerate(zip(padding[::2], padding[1::2])):
        yield -1 - pair, torch.arange(-before, x.shape[-1 - pair] + after)


def _gathered(x: Operand, padding: tuple[int, ...], source: Source) -> Bits:
    # By index, since torch.nn.functional.pad has no kernels for some widths and refuses deep crops.
    result = x.bits
    for axis, positions in _positions(x, padding):
        result = result.index_select(axis, source(positions, x.shape[axis]))
    return Bits(result)


def _summed_back(gradient: Operand, x: Operand, padding: tuple[int, ...], source: Source) -> Close:
    def fold(values: torch.Tensor) -> torch.Tensor:
        for axis, positions in _positions(x, padding):
            shape = list(values.shape)
            shape[axis] = x.shape[axis]
            values = values.new_zeros(shape).index_add_(axis, source(positions, x.shape[axis]), values)
        return values

    wide = gradient.wide
    terms = fold(torch.ones(gradient.shape[-(len(padding) // 2) :], dtype=torch.float64))
    # Part by part, or the complex product with index_add's factor of 1 turns infinity into NaN.
    totals = torch.complex(fold(wide.real), fold(wide.imag)) if wide.is_complex() else fold(wide)
    bound = sum_bound(fold(wide.abs().where(wide.isfinite(), 0)), terms, x.dtype, grain_of(wide))
    return Close(totals, bound, free=bound.isinf())  # near the limit of DOUBLE, `totals` itself overflows


def replicate(x: Operand, padding: tuple[int, ...]) -> Bits:
    return _gathered(x, padding, nearest)


def reflect(x: Operand, padding: tuple[int, ...]) -> Bits:
    return _gathered(x, padding, mirrored)


def circular(x: Operand, padding: tuple[int, ...]) -> Bits:
    return _gathered(x, padding, wrapped)


def replicate_backward(gradient: Operand, x: Operand, padding: tuple[int, ...]) -> Close:
    return _summed_back(gradient, x, padding, nearest)


def reflect_backward(gradient: Operand, x: Operand, padding: tuple[int, ...]) -> Close:
    return _summed_back(gradient, x, padding, mirrored)


def circular_backward(gradient: Operand, x: Operand, padding: tuple[int, ...]) -> Close:
    return _summed_back(gradient, x, padding, wrapped)


def constant(x: Operand, padding: tuple[int, ...], value: Scalar) -> Bits:
    fill = bits_of(value.value, x.dtype)
    result = x.bits
    for axis, positions in _positions(x, padding):
        shape = list(result.shape)
        shape[axis] = len(positions)
        inside = ((positions >= 0) & (positions < x.shape[axis])).nonzero()[:, 0]
        kept = result.index_select(axis, positions[inside])
        result = fill.expand(shape).clone().index_copy_(axis, inside, kept)
    return Bits(result)


def _amounts(choose: Chooser, shape: Shape, may_crop: bool) -> list[int]:
    # Growing only, mixed signs, or cropping only.
    signs = choose.pick([[1], [1], [1, 1, -1], [1, -1], [-1]]) if may_crop else [1]

    def amount(size: int) -> int:
        if choose.pick(signs) < 0:
            return -choose.between(0, choose.pick([min(size, 1), size // 2]))
        return int(choose.pick([0, 1, choose.between(0, 3), choose.between(0, 40 if len(shape) < 3 else 2)]))

    axes = choose.pick([choose.between(0, len(shape)), choose.between(1, 3), 2])
    amounts = [amount(size) for size in shape[::-1][:axes] for _ in range(2)]
    if amounts and 1 in signs and choose.chance(0.6):
        amounts[choose.between(0, len(amounts) - 1)] = choose.naming("pad").size()
    return amounts


def _fill_values(dtype: str, is_tiny: bool) -> list[complex]:
    if is_bool(dtype):
        return [0, 1, 1]
    if is_integer(dtype):
        return [0, 1, 7, 100, -3, 2**24 + 1, 2**53 + 1]
    if is_tiny:
        return [0, 1, 2, 56]
    return [0, 1, -2.5, 0.1, 1000, *([1.5 - 2j] if is_complex(dtype) else [-math.inf, math.inf, math.nan])]


def sample_constant(choose: Chooser, shape: Shape, dtype: str, is_tiny: bool) -> dict[str, Any]:
    """Floats of at most 8 bits are never cropped, and take a value of their own dtype."""
    others = ("FLOAT", "DOUBLE", "INT64", "INT32", "FLOAT16", "BOOL", "UINT8")
    return {
        "pad": _amounts(choose, shape, may_crop=not is_tiny),
        "value": choose.pick(_fill_values(dtype, is_tiny)),
        "value.dtype": dtype if is_tiny or choose.chance(0.6) else choose.pick(others),
    }
