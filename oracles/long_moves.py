"""Piecewise oracles of operators that move elements: each window is gathered from its sources."""

import math
from collections.abc import Callable

import numpy as np
import torch

from aclnn_cts.compare import (
    Array,
    Bits,
    Expected,
    InWindows,
    LongOperand,
    Satisfies,
    Scalar,
    Shape,
    Window,
    bits_of,
)

from .pad import Source, mirrored, nearest, wrapped
from .unpool import scattered


def _places(window: Window) -> list[Array]:
    return [np.arange(part.start, part.stop) for part in window]


def _gathered(x: LongOperand, source: Callable[[int, Array], Array]) -> InWindows:
    """`source` gets an axis, counted from the end, and places of the output."""

    def expect(window: Window) -> Expected:
        places = _places(window)
        own = x.taken(*(source(axis, places[axis]) for axis in range(-x.rank, 0)))
        return Bits(own.bits.expand([len(one) for one in places]))

    return expect


def flip(x: LongOperand, dims: Shape) -> InWindows:
    flipped = {dim % x.rank - x.rank for dim in dims}
    return _gathered(x, lambda axis, places: x.shape[axis] - 1 - places if axis in flipped else places)


def roll(x: LongOperand, shifts: Shape, dims: Shape) -> InWindows:
    """Without dims, all the elements are along one axis."""
    by_axis = [0] * x.rank
    for shift, dim in zip(shifts, dims or [x.shape.index(x.numel)]):
        by_axis[dim] += shift
    return _gathered(x, lambda axis, places: (places - by_axis[axis] % x.shape[axis]) % x.shape[axis])


def repeat(x: LongOperand) -> InWindows:
    return _gathered(x, lambda axis, places: places % x.shape[axis])


def _along(x: LongOperand, dim: int, source: Callable[[Array], Array]) -> InWindows:
    return _gathered(x, lambda axis, places: places if (axis - dim) % x.rank else source(places))


def repeat_each(x: LongOperand, repeats: int, dim: int) -> InWindows:
    return _along(x, dim, lambda places: places // repeats)


def every(x: LongOperand, dim: int, first: int, step: int) -> InWindows:
    return _along(x, dim, lambda places: first + step * places)


def _before(padding: Shape, axis: int) -> int:
    return sum(padding[-2 * axis - 2 :][:1])


def _padded(x: LongOperand, padding: Shape, source: Source) -> InWindows:
    return _gathered(
        x,
        lambda axis, places: source(torch.from_numpy(places - _before(padding, axis)), x.shape[axis]).numpy(),
    )


def replicate(x: LongOperand, padding: Shape) -> InWindows:
    return _padded(x, padding, nearest)


def reflect(x: LongOperand, padding: Shape) -> InWindows:
    return _padded(x, padding, mirrored)


def circular(x: LongOperand, padding: Shape) -> InWindows:
    return _padded(x, padding, wrapped)


def constant(x: LongOperand, padding: Shape, value: Scalar) -> InWindows:
    def expect(window: Window) -> Expected:
        places = [one - _before(padding, axis) for axis, one in enumerate(_places(window), start=-x.rank)]
        bits = x.taken(*(one.clip(0, size - 1) for one, size in zip(places, x.shape))).bits
        for axis, (one, size) in enumerate(zip(places, x.shape)):
            bits.movedim(axis, 0)[torch.from_numpy((one < 0) | (one >= size))] = bits_of(value.value, x.dtype)
        return Bits(bits)

    return expect


def triangle(x: LongOperand, diagonal: int, upper: bool) -> InWindows:
    def expect(window: Window) -> Expected:
        bits = x.taken(*window).bits
        own = max(-bits.shape[-2], min(diagonal + window[-2].start - window[-1].start, bits.shape[-1]))
        return Bits(bits.triu(own) if upper else bits.tril(own))

    return expect


def max_unpool(x: LongOperand, indices: LongOperand, output_size: Shape) -> InWindows:
    """The input is small. Indices outside a window go to a place of their own, which is dropped."""
    axes = len(output_size)

    def expect(window: Window) -> Satisfies:
        shape, planes = tuple(part.stop - part.start for part in window), window[:-axes]
        first, places = (
            np.ravel_multi_index([part.start for part in window[-axes:]], output_size),
            math.prod(shape[-axes:]),
        )
        index = indices.taken(*planes).wide - int(first)
        return scattered(
            x.taken(*planes), index.masked_fill((index < 0) | (index >= places), places), shape, axes
        )

    return expect
