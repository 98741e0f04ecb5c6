"""The windows of an image, each as one column."""

from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

from aclnn_cts.compare import Bits, Chooser, Expected, InWindows, LongOperand, Operand, Shape, Window


def unfold(x: Operand, kernel: Shape, dilation: Shape, padding: Shape, stride: Shape) -> Bits:
    windows = F.pad(x.bits, (padding[1], padding[1], padding[0], padding[0]))
    # Each pass appends an axis, so the height and then the width are last but one.
    for width, gap, step in zip(kernel, dilation, stride):
        windows = windows.unfold(-2, gap * (width - 1) + 1, step)[..., ::gap]
    return Bits(windows.movedim((-2, -1), (-4, -3)).flatten(-2).flatten(-4, -2))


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
