"""Pooling over windows of one size."""

import math
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Chooser,
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Undefined,
    float_limits,
    is_float,
    sum_bound,
)

from .accumulate import finite_size
from .cube import largest_operand
from .window_maximum import Windows, channels_first, gradient, in_format, maxima_and_indices

Sizes = tuple[int, ...]

_HALF = torch.finfo(torch.float16)
_OVERHANG = Question("a window past the padding", ["is cut short", "counts whole"])


def _half_bound(magnitude: torch.Tensor, terms: torch.Tensor, divisor: torch.Tensor) -> torch.Tensor:
    """What a matrix unit with FLOAT16 operands adds to the error of a mean.

    It rounds or flushes each input, the weight 1 / divisor and perhaps the sum, which may then overflow.
    """
    weight_error = (_HALF.eps / 2 / divisor).clamp(min=_HALF.smallest_normal * _HALF.eps / 2)
    bound = (magnitude * _HALF.eps + terms * _HALF.smallest_normal) / divisor + magnitude * weight_error
    return bound.masked_fill(magnitude >= _HALF.max, torch.inf)


def _hf32_bound(magnitude: torch.Tensor, terms: torch.Tensor, divisor: torch.Tensor) -> torch.Tensor:
    """Likewise with HFLOAT32 operands, which have the range of FLOAT and ten or more fraction bits."""
    bound = (magnitude * ((1 + _HALF.eps) ** 2 - 1) + terms * FLOAT32_TINY) / divisor
    return bound.masked_fill(magnitude > largest_operand("HF32"), torch.inf)


def _for_aten(stride: Sizes) -> Sizes:
    """It takes int32. Any step that is longer than its axis leaves the same one window."""
    return tuple(min(step, 2**30) for step in stride)


class _Averaging(NamedTuple):
    """The attributes of a mean, in ATen's order."""

    kernel: Sizes
    stride: Sizes
    padding: Sizes
    ceil_mode: bool
    counts_padding: bool

    def pooled(self, values: torch.Tensor, by: int | None = 1) -> torch.Tensor:
        axes = len(self.kernel)
        pool = {2: F.avg_pool2d, 3: F.avg_pool3d}[axes]
        planes = pool(values.reshape(-1, 1, *values.shape[-axes:]), *self, by)
        return planes.reshape(values.shape[:-axes] + planes.shape[2:])

    def spread(self, shares: torch.Tensor, plane: Sizes) -> torch.Tensor:
        """For each element, the sum over the windows that hold it."""
        axes, aten = len(plane), torch.ops.aten
        planes = shares.reshape(-1, 1, *shares.shape[-axes:])
        spread = {2: aten.avg_pool2d_backward, 3: aten.avg_pool3d_backward}[axes]
        sums: torch.Tensor = spread(planes, planes.new_empty(len(planes), 1, *plane), *self, 1)
        return sums.reshape(shares.shape[:-axes] + plane)

    def divisors(self, plane: Sizes, divisor: int) -> list[torch.Tensor]:
        """Those of the windows, by each reading."""
        ones = torch.ones(plane, dtype=torch.float64)
        readings = [(self.pooled(ones) / self.pooled(ones, divisor or None)).round()]
        if self.ceil_mode and self.counts_padding and not divisor:
            # PyTorch leaves out the part of a window past the padding, and the pages' formula does not.
            readings.append(torch.tensor(float(math.prod(self.kernel))))
        return readings


def average(
    x: Operand,
    kernel: Sizes,
    stride: Sizes,
    padding: Sizes,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int,
    in_half: bool = False,
    in_hf32: bool = False,
) -> OneOf:
    windows = _Averaging(kernel, _for_aten(stride), padding, ceil_mode, counts_padding)
    values, plane = x.wide, x.shape[-len(kernel) :]
    totals, magnitude, terms = map(windows.pooled, (values, values.abs(), values.new_ones(plane)))

    def mean(by: torch.Tensor) -> Close:
        bound = sum_bound(magnitude, terms, x.dtype) / by.abs()
        if in_hf32:
            bound = bound + _hf32_bound(magnitude, terms, by.abs())
        if not in_half:
            return Close(totals / by, bound)
        overflows = magnitude >= _HALF.max if x.dtype != "FLOAT16" else None
        return Close(totals / by, bound + _half_bound(magnitude, terms, by.abs()), "FLOAT16", overflows)

    return OneOf(map(mean, windows.divisors(plane, divisor)), _OVERHANG)


def average_backward(
    grad: Operand,
    plane: Sizes,
    kernel: Sizes,
    stride: Sizes,
    padding: Sizes,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int,
    precision: str = "FLOAT",
) -> OneOf:
    """`precision` is that of a matrix unit's operands, which are the gradient and the weight 1 / divisor."""
    windows, values = _Averaging(kernel, _for_aten(stride), padding, ceil_mode, counts_padding), grad.wide
    sizes, nonzero = finite_size(values), (values != 0).double()
    terms = windows.spread(nonzero, plane)  # adding 0 rounds nothing
    # A kernel may add first and divide last.
    largest = _HALF.max if precision == "FLOAT16" else largest_operand(precision)
    overflows = windows.spread(sizes, plane) >= largest

    def shared(by: torch.Tensor) -> Close:
        shares = sizes / by.abs()
        # A share may be scaled axis by axis, by a rounded reciprocal.
        bound = sum_bound(windows.spread(shares, plane), terms + 2 * len(plane), grad.dtype)
        if precision == "BF16":
            bound += windows.spread(shares, plane) * ((1 + float_limits("BF16").epsilon / 2) ** 2 - 1)
        elif precision != "FLOAT":
            each = _half_bound if precision == "FLOAT16" else _hf32_bound
            bound += windows.spread(each(sizes, nonzero, by.abs()), plane)
        via = "FLOAT16" if precision == "FLOAT16" else None
        return Close(windows.spread(values / by, plane), bound, via, overflows)

    return OneOf(map(shared, windows.divisors(plane, divisor)), _OVERHANG)


def _maxima(values: torch.Tensor, kernel: Sizes, stride: Sizes, *rest: Any) -> tuple[torch.Tensor, ...]:
    pool = {2: F.max_pool2d_with_indices, 3: F.max_pool3d_with_indices}[len(kernel)]
    return tuple(pool(values, kernel, _for_aten(stride), *rest))


def _windows(counts: Sizes, kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes) -> list[Windows]:
    windows = []
    for count, width, step, pad, gap in zip(counts, kernel, stride, padding, dilation):
        starts = torch.arange(count) * step - pad
        windows.append(Windows(starts, starts + width * gap, gap))
    return windows


def maximum(
    x: Operand, kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes, ceil_mode: bool
) -> tuple[Exact, Satisfies]:
    values, axes, sliding = channels_first(x.wide, x), len(kernel), (kernel, stride, padding, dilation)
    maxima, indices = _maxima(values, *sliding, ceil_mode)
    hollow = _maxima(torch.zeros(1, *values.shape[-axes:]), *sliding, ceil_mode)[0][0] < 0
    return maxima_and_indices(x, maxima, indices, _windows(maxima.shape[-axes:], *sliding), hollow)


def maximum_and_mask(
    x: Operand, kernel: Sizes, stride: Sizes, padding: Sizes, ceil_mode: bool, in_half: bool
) -> tuple[Expected, Undefined]:
    maxima, mask = _maxima(x.wide, kernel, stride, padding, 1, ceil_mode)[0], Undefined("the mask is private")
    if not in_half:
        return Exact(maxima), mask
    return EachOf(Exact(maxima), Exact(maxima, "FLOAT16", maxima.abs() > _HALF.max, arithmetic=True)), mask


def maximum_backward(
    grad: Operand, x: Operand, indices: Operand, counts: Sizes, *sliding: Sizes
) -> Close | Undefined:
    """`sliding` is the kernel, stride, padding and dilation."""
    return gradient(grad, x, indices, _windows(counts, *sliding))


def pooled_indices(rng: np.random.Generator, x: Operand, *attributes: Any) -> dict[str, torch.Tensor]:
    """As pooling gives them. Half the calls name the last of equal maxima, and the others the first."""
    values = channels_first(x.wide, x)
    if rng.integers(2):
        values = values.flatten().argsort(stable=True).argsort().reshape(values.shape).double()
    return {"indices": in_format(_maxima(values, *attributes)[1], x)}


def padded_maximum(x: Operand, kernel: Sizes, stride: Sizes, before: Sizes, counts: Sizes) -> EachOf:
    """No page says what the padding holds: -inf, or the lowest number. A window of nothing else is free."""

    def pooled(values: torch.Tensor, filler: float) -> torch.Tensor:
        for axis, width, step, pad, count in zip((-2, -1), kernel, stride, before, counts):
            lines = values.movedim(axis, -1)
            padded = lines.new_full((*lines.shape[:-1], (count - 1) * step + width), filler)
            inside = padded[..., pad : pad + lines.shape[-1]]
            inside.copy_(lines[..., : inside.shape[-1]])
            values = padded.unfold(-1, width, step).amax(-1).movedim(-1, axis)
        return values

    values, hollow = x.wide, pooled(torch.ones(x.shape[-2:]), 0) == 0
    fillers: list[float] = [-math.inf if is_float(x) else -(2**63)]
    if is_float(x) and values.isneginf().any():
        fillers.append(-float_limits(x.dtype).largest)
    return EachOf(*(Exact(pooled(values, filler), free=hollow) for filler in fillers))


class _Sliding(NamedTuple):
    """An input and its windows. As in a call, a single number may stand for every axis."""

    shape: list[int]
    kernel: list[int]
    stride: list[int]
    padding: list[int]


def _sliding(choose: Chooser, rank: int, pooled: slice, may_overhang: bool) -> _Sliding:
    shape = list(choose.naming("self").shape(rank))
    if choose.chance(0.4):  # the windows come first, so that they can be aimed, and the input makes room
        widths = [choose.naming("kernelSize").size() for _ in shape[pooled]]
        shape[pooled] = [n + width - 1 if 0 < n < width else n for n, width in zip(shape[pooled], widths)]
        kernel = widths
    else:
        widths = []
        for n in shape[pooled]:
            widest = n + (may_overhang and choose.chance(0.25))
            widths.append(min(choose.pick([1, 2, 2, 3, 3, 5, choose.between(1, n), n]), widest))
        kernel = [min(widths)] if choose.chance(0.4) else widths
        widths = kernel * (len(widths) // len(kernel))
    # Wide windows take long steps, which keeps the work in proportion to the input.
    steps = [choose.between(1 + width // 6, width + 1) for width in widths]
    pads = [choose.between(0, width // 2) for width in widths]
    stride = choose.pick([steps, steps, steps, [max(steps)], []])
    return _Sliding(shape, kernel, stride, choose.pick([pads, pads, pads, [min(pads)], [0]]))


def sample_average_2d(choose: Chooser, rank: int, suffix: str = "s") -> dict[str, Any]:
    shape, kernel, stride, padding = _sliding(choose, rank, slice(-2, None), may_overhang=True)
    return {"self": shape, "kernelSize": kernel, f"stride{suffix}": stride, f"padding{suffix}": padding}


def sample_average_3d(choose: Chooser, rank: int) -> dict[str, Any]:
    shape, kernel, stride, padding = _sliding(choose, rank, slice(-3, None), may_overhang=False)
    return {"self": shape, "kernelSize": kernel, "stride": stride, "padding": padding}


def sample_maximum(
    choose: Chooser, rank: int, channels_last: bool, may_dilate: bool, axes: int = 2
) -> dict[str, Any]:
    pooled = slice(-axes - 1, -1) if channels_last else slice(-axes, None)
    shape, kernel, stride, padding = _sliding(choose, rank, pooled, may_overhang=True)
    gaps = [
        choose.between(1, min(max(n // width, 1), 4)) if may_dilate else 1
        for n, width in zip(shape[pooled], cycle(kernel))
    ]
    dilation = [min(gaps)] if choose.chance(0.3) else gaps
    return {"self": shape, "kernelSize": kernel, "stride": stride, "padding": padding, "dilation": dilation}


def sample_padded_maximum(choose: Chooser, rank: int) -> dict[str, Any]:
    """Four paddings are those before each axis, and then those after. No strides mean steps of 1."""
    shape, kernel, stride, padding = _sliding(choose, rank, slice(-2, None), may_overhang=True)
    widths = (kernel * 2)[:2]
    before = [choose.between(0, width - 1) for width in widths]
    after = [choose.between(0, min(width - low, width - 1)) for width, low in zip(widths, before)]
    pads = choose.pick([padding, padding, [], [0] * 4, before + after, before + after])
    return {
        "self": shape,
        "kernelShape": kernel,
        "strides": stride or kernel * (max(kernel) > 5),
        "pads": pads,
    }
