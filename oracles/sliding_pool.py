"""Pooling over windows of one size."""

import math
from itertools import cycle
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Chooser,
    Close,
    EachOf,
    Exact,
    OneOf,
    Operand,
    Question,
    Satisfies,
    float_limits,
    is_float,
    sum_bound,
)

from .cube import largest_operand
from .window_maximum import Windows, channels_first, maxima_and_indices

Sizes = tuple[int, ...]

_HALF = torch.finfo(torch.float16)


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
    axes = len(kernel)
    pool = {2: F.avg_pool2d, 3: F.avg_pool3d}[axes]

    def pooled(values: torch.Tensor, by: int | None) -> torch.Tensor:
        planes = pool(
            values.reshape(-1, 1, *x.shape[-axes:]), kernel, stride, padding, ceil_mode, counts_padding, by
        )
        return planes.reshape(values.shape[:-axes] + planes.shape[2:])

    values, ones = x.wide, torch.ones(x.shape[-axes:], dtype=torch.float64)
    totals, magnitude, terms = (pooled(one, 1) for one in (values, values.abs(), ones))
    divisors = [(terms / pooled(ones, divisor or None)).round()]
    if ceil_mode and counts_padding and not divisor:
        # PyTorch leaves out the part of a window past the padding, and the pages' formula does not.
        divisors.append(torch.tensor(float(math.prod(kernel))))

    def mean(by: torch.Tensor) -> Close:
        bound = sum_bound(magnitude, terms, x.dtype) / by.abs()
        if in_hf32:
            bound = bound + _hf32_bound(magnitude, terms, by.abs())
        if not in_half:
            return Close(totals / by, bound)
        overflows = magnitude >= _HALF.max if x.dtype != "FLOAT16" else None
        return Close(totals / by, bound + _half_bound(magnitude, terms, by.abs()), "FLOAT16", overflows)

    return OneOf(map(mean, divisors), Question("a window past the padding", ["is cut short", "counts whole"]))


def maximum(
    x: Operand, kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes, ceil_mode: bool
) -> tuple[Exact, Satisfies]:
    values = channels_first(x.wide, x)
    attributes = (kernel, stride, padding, dilation, ceil_mode)
    maxima, indices = F.max_pool2d_with_indices(values, *attributes)
    hollow = F.max_pool2d(torch.zeros(1, *values.shape[-2:]), *attributes)[0] < 0
    windows = []
    for count, width, step, pad, gap in zip(maxima.shape[-2:], kernel, stride, padding, dilation):
        starts = torch.arange(count) * step - pad
        windows.append(Windows(starts, starts + width * gap, gap))
    return maxima_and_indices(x, maxima, indices, windows, hollow)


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


def sample_average_2d(choose: Chooser, rank: int) -> dict[str, Any]:
    shape, kernel, stride, padding = _sliding(choose, rank, slice(-2, None), may_overhang=True)
    return {"self": shape, "kernelSize": kernel, "strides": stride, "paddings": padding}


def sample_average_3d(choose: Chooser, rank: int) -> dict[str, Any]:
    shape, kernel, stride, padding = _sliding(choose, rank, slice(-3, None), may_overhang=False)
    return {"self": shape, "kernelSize": kernel, "stride": stride, "padding": padding}


def sample_maximum(choose: Chooser, rank: int, channels_last: bool, may_dilate: bool) -> dict[str, Any]:
    pooled = slice(-3, -1) if channels_last else slice(-2, None)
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
