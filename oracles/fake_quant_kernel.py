"""Fake quantisation in float32, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .quant import along


def quantised(
    planted: Set[str],
    x: Operand,
    scale: Operand,
    zero_point: Operand,
    axis: int,
    least: int,
    most: int,
    enabled: float = 1,
) -> tuple[torch.Tensor, torch.Tensor]:
    if "channels-along-last-axis" in planted and x.shape[-1:] == scale.shape:
        axis = -1
    values = x.wide.float()
    step, zero = (along(one.wide.float(), axis, max(x.rank, 1)) for one in (scale, zero_point))
    if "offset-of-first-channel" in planted:
        zero = zero[:1]
    if enabled < 1 and not ("any-positive-switch-enables" in planted and enabled > 0):
        return values, torch.ones(x.shape, dtype=torch.bool)
    quotients = values * (1 / step) if "reciprocal-multiply" in planted else values / step
    if "codes-through-float16" in planted:
        quotients = quotients.half().float()
    if "codes-tie-upwards" in planted:
        codes = (quotients + 0.5).floor() + zero
    else:
        codes = (
            (quotients + zero).round()
            if "zero-point-before-rounding" in planted
            else quotients.round() + zero
        )
    limited = codes.clamp(float(least), float(most))
    is_inside = limited == codes
    if "mask-lacks-the-ends" in planted:
        is_inside = (codes > least) & (codes < most)
    return (limited - zero) * step, is_inside
