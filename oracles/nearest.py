"""Nearest-neighbour resizing and its gradient."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, product
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    Array,
    Bits,
    Close,
    Expected,
    InWindows,
    LongOperand,
    OneOf,
    Operand,
    Question,
    Tensor,
    Undefined,
    Window,
    grain_of,
    sum_bound,
)

from .spatial_axes import spatial_axes

Sources = tuple[Array, ...]  # for each axis, the source of each position

_LONGEST_ASKED = 4096
_PRECISIONS: tuple[Any, ...] = (np.float32, np.float64)


class _Axis(NamedTuple):
    size: int
    new_size: int
    scale: float  # 0 or less if none is given
    offset: float = 0  # 0.5 maps the centre of each output element, not its corner
    scale_binds: bool = False  # the page's formula, as it is written, uses the scale
    part: slice = slice(None)  # of the new positions

    @property
    def positions(self) -> Array:
        return np.arange(*self.part.indices(self.new_size))

    @property
    def may_use_sizes(self) -> bool:
        """In place of a scale that binds, only a ratio that is the same but for rounding."""
        ratio = self.new_size / self.size
        return not self.scale_binds or self.scale <= 0 or math.isclose(self.scale, ratio, rel_tol=2**-22)

    def stepped(self, by_scale: bool, exactly: bool) -> Array:
        by_scale = by_scale and self.scale > 0
        halves = 2 * self.positions + int(2 * self.offset)
        if not exactly:
            step = 1 / self.scale if by_scale else self.size / self.new_size
            return self._inside((halves / 2).astype(np.float32) * np.float32(step))
        if not by_scale:
            return self._inside(halves * self.size // (2 * self.new_size))
        numerator, denominator = Fraction(self.scale).as_integer_ratio()
        return self._inside(halves.astype(object) * denominator // (2 * numerator))

    def rounded_otherwise(self) -> Iterator[Array]:
        """PyTorch's ways in float32: it rounds each size first, and finds a centre as interpolation does."""
        single, offset = np.float32, np.float32(self.offset)
        steps = [single(self.size) / single(self.new_size)] * self.may_use_sizes
        positions = self.positions.astype(single) + offset
        for step in steps + ([single(1 / self.scale)] if self.scale > 0 else []):
            yield self._inside(positions * step)
            for dtype in _PRECISIONS if offset else ():  # float64 stands for a fused multiply-add
                corners = (positions.astype(dtype) * step - offset).astype(single).clip(0)
                yield from (self._inside(corners.astype(wide) + offset) for wide in _PRECISIONS)

    def _factors(self) -> list[float]:
        return [self.new_size / self.size] * self.may_use_sizes + [self.scale] * (self.scale > 0)

    def divided(self) -> Iterator[Array]:
        """The further readings of a page that divides by the scale, or that leaves its precision open."""
        for dtype in _PRECISIONS:
            positions = self.positions.astype(dtype) + dtype(self.offset)
            if self.may_use_sizes:
                yield self._inside(positions * dtype(self.size / self.new_size))
            for factor in map(dtype, self._factors()):
                yield self._inside(positions / factor)
                yield self._inside(positions * (dtype(1) / factor))

    def windowed(self) -> Iterator[Array]:
        """The gradient's own formula: the window of source i starts at ceil(i * scale - offset)."""
        for dtype, factor in product(_PRECISIONS, self._factors()):
            starts = np.ceil(np.arange(self.size, dtype=dtype) * dtype(factor) - dtype(self.offset))
            yield np.searchsorted(starts, self.positions, side="right") - 1

    def _inside(self, sources: Array) -> Array:
        return np.minimum(sources, self.size - 1).astype(np.int64)


# Each with whether it steps by the scale, and whether exactly.
_WAYS = {
    "by the scale, in float32": (True, False),
    "by the scale, exactly": (True, True),
    "by the sizes, in float32": (False, False),
    "by the sizes, exactly": (False, True),
}


def _by_any_reading(
    axes: list[_Axis], result: Callable[[Sources], Expected], further: Callable[[_Axis], Iterator[Array]]
) -> OneOf:
    """Each axis may take a reading of its own. Those of all axes alike come first, and are reported."""

    def mixed() -> Iterator[Sources]:
        each = []
        for axis in axes:
            usual = (axis.stepped(*way) for way in _WAYS.values() if way[0] or axis.may_use_sizes)
            readings = chain(usual, axis.rounded_otherwise(), further(axis))
            each.append({sources.tobytes(): sources for sources in readings}.values())
        yield from product(*each)

    names = [name for name, way in _WAYS.items() if way[0] or all(axis.may_use_sizes for axis in axes)]
    alike: Iterator[Sources] = (tuple(axis.stepped(*_WAYS[name]) for axis in axes) for name in names)
    question = None
    if max(axis.new_size for axis in axes) <= _LONGEST_ASKED:
        listed = list(alike)
        alike = iter(listed)
        if len({b"".join(map(np.ndarray.tobytes, sources)) for sources in listed}) > 1:
            question = Question("the source of a position", names)
    return OneOf(map(result, chain(alike, mixed())), question)


def _plane(x: Tensor) -> list[int]:
    return [x.shape[axis] for axis in spatial_axes(x)]


def _gathered(
    x: Operand | LongOperand, axes: list[_Axis], further: Callable[[_Axis], Iterator[Array]]
) -> OneOf | InWindows:
    spatial = spatial_axes(x)

    def whole(sources: Sources) -> Bits:
        assert isinstance(x, Operand)
        bits = x.bits
        for axis, index in zip(spatial, sources):
            bits = bits.index_select(axis, torch.from_numpy(index))
        return Bits(bits)

    def in_window(window: Window) -> OneOf:
        def result(sources: Sources) -> Bits:
            assert isinstance(x, LongOperand)
            return Bits(x.taken(*window[: spatial.start], *sources, *window[spatial.stop :]).bits)

        own = [axis._replace(part=window[place]) for place, axis in zip(spatial, axes)]
        return _by_any_reading(own, result, further)

    return in_window if isinstance(x, LongOperand) else _by_any_reading(axes, whole, further)


def upsample(
    x: Operand | LongOperand, output_size: tuple[int, ...], scales: tuple[float, ...]
) -> OneOf | InWindows:
    return _gathered(x, [_Axis(*axis) for axis in zip(_plane(x), output_size, scales)], lambda _: iter(()))


def resample(
    x: Operand | LongOperand,
    output_size: tuple[int, ...],
    scales: tuple[float, ...],
    offset: float = 0,
    scale_binds: bool = True,
) -> OneOf | InWindows | Undefined:
    if not x.numel or 0 in output_size:
        return Undefined("there is no element to take")
    axes = [_Axis(*axis, offset, scale_binds) for axis in zip(_plane(x), output_size, scales)]
    return _gathered(x, axes, _Axis.divided)


def gradient(
    grad: Operand,
    plane: tuple[int, ...],
    scales: tuple[float, ...],
    offset: float = 0,
    scale_binds: bool = True,
) -> OneOf:
    """Each element goes back to its source, by the gradient's formula or by any forward reading."""
    values = grad.wide

    def result(sources: Sources) -> Close:
        sums = torch.stack([values, values.abs(), torch.ones_like(values)], -1)
        for axis, size, index in zip(spatial_axes(grad), plane, sources):
            shape = (*sums.shape[:axis], size, *sums.shape[axis + 1 :])
            sums = sums.new_zeros(shape).index_add_(axis, torch.from_numpy(index), sums)
        total, magnitude, terms = sums.unbind(-1)
        return Close(total, sum_bound(magnitude, terms, grad.dtype, grain_of(values)))

    axes = [_Axis(*axis, offset, scale_binds) for axis in zip(plane, _plane(grad), scales)]
    return _by_any_reading(axes, result, lambda axis: chain(axis.windowed(), axis.divided()))
