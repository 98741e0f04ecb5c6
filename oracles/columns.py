"""The windows of an image, each as one column."""

import math
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

from aclnn_cts.compare import Bits, Chooser, Close, Expected, InWindows, LongOperand, Operand, Shape, Window

from .accumulate import summed_at


def _columns(
    image: torch.Tensor, kernel: Shape, dilation: Shape, padding: Shape, stride: Shape
) -> torch.Tensor:
    windows = F.pad(image, (padding[1], padding[1], padding[0], padding[0]))
    # Each pass appends an axis, so the height and then the width are last but one.
    for width, gap, step in zip(kernel, dilation, stride):
        windows = windows.unfold(-2, gap * (width - 1) + 1, step)[..., ::gap]
    return windows.movedim((-2, -1), (-4, -3)).flatten(-2).flatten(-4, -2)


def unfold(x: Operand, kernel: Shape, dilation: Shape, padding: Shape, stride: Shape) -> Bits:
    return Bits(_columns(x.bits, kernel, dilation, padding, stride))


def fold(
    gradient: Operand, size: Shape, kernel: Shape, dilation: Shape, padding: Shape, stride: Shape
) -> Close:
    """Each element goes back to the pixel that it came from. Pixels count from 1, and the padding is 0."""
    pixels = size[0] * size[1]
    sources = _columns(torch.arange(1, pixels + 1).reshape(1, *size), kernel, dilation, padding, stride)
    planes = (*gradient.shape[:-2], gradient.shape[-2] // len(sources))
    terms, inside = gradient.wide.reshape(*planes, sources.numel()), sources.reshape(-1) > 0
    return summed_at(terms[..., inside], -1, sources.reshape(-1)[inside] - 1, pixels, (*planes, *size))


def fold_line(gradient: Operand, shape: Shape, dim: int, size: int, step: int) -> Close:
    """The windows of one axis, whose elements are the gradient's last axis."""
    places = torch.arange(shape[dim]).unfold(0, size, step).reshape(-1)
    terms = gradient.wide.movedim(-1, dim + 1).flatten(dim, dim + 1)
    return summed_at(terms, dim, places, shape[dim], shape)


def unfold_in_windows(
    x: LongOperand, kernel: Shape, dilation: Shape, padding: Shape, stride: Shape, counts: Shape
) -> InWindows:
    def expect(window: Window) -> Expected:
        *batch, rows, columns = np.ix_(*(np.arange(part.start, part.stop) for part in window))
        channel, tap = np.divmod(rows, kernel[0] * kernel[1])
        taps, starts = np.divmod(tap, kernel[1]), np.divmod(columns, counts[1])
        h, w = (starts[axis] * stride[axis] + taps[axis] * dilation[axis] - padding[axis] for axis in (0, 1))
        inner_h, inner_w = h.clip(0, x.shape[-2] - 1), w.clip(0, x.shape[-1] - 1)
        bits = x.at(*batch, channel, inner_h, inner_w).bits
        return Bits(bits.masked_fill(torch.from_numpy((h != inner_h) | (w != inner_w)), 0))

    return expect


def sample(choose: Chooser, rank: int) -> dict[str, Any]:
    shape = list(choose.naming("self").shape(rank))
    is_aimed, axes = choose.chance(0.4), []
    for axis in (-2, -1):
        width = choose.naming("kernelSize").size() if is_aimed else choose.pick([1, 1, 2, 3, 3])
        gap = choose.pick([1, 1, 1, 2, 3])
        pad = choose.pick([0, 0, 1, width // 2, min(width + 1, 4)])
        if shape[axis]:  # the image makes room for one window
            shape[axis] = max(shape[axis], gap * (width - 1) + 1 - 2 * pad)
        # Wide windows take long steps, as patches do, which keeps the result in proportion to the input.
        axes.append((width, gap, pad, choose.pick([1 + width // 4, 1 + width // 4, 2 + width // 4, width])))
    return {"self": shape, **dict(zip(("kernelSize", "dilation", "padding", "stride"), zip(*axes)))}


def sample_backward(choose: Chooser, rank: int) -> dict[str, Any]:
    forward = sample(choose, rank + 1)
    image = forward.pop("self")
    windows = zip(
        image[-2:], forward["kernelSize"], forward["dilation"], forward["padding"], forward["stride"]
    )
    count = math.prod(
        (size + 2 * pad - gap * (width - 1) - 1) // step + 1 for size, width, gap, pad, step in windows
    )
    columns = [*image[:-3], image[-3] * math.prod(forward["kernelSize"]), count]
    return {"gradOutput": columns, "inputSize": image[-2:], **forward}
