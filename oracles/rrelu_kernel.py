"""ReLU with a random slope, in float32 and with the mistakes of its kernel."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .stream_kernel import Stream, uniforms


def rrelu(
    planted: Set[str], x: Operand, noise: Operand, low: float, high: float, training: bool, stream: Stream
) -> tuple[torch.Tensor, torch.Tensor]:
    values = x.wide.float()
    if not training:
        return noise.wide, torch.where(values > 0, values, values * ((low + high) / 2))
    slopes = low + (high - low) * uniforms(planted, x.numel, stream).reshape(x.shape)
    factors = slopes.masked_fill(values >= 0 if "noise-is-1-at-0" in planted else values > 0, 1)
    if "result-draws-again" in planted:
        return factors, torch.where(values > 0, values, values * slopes.flatten().roll(1).reshape(x.shape))
    return slopes if "noise-not-masked" in planted else factors, values * factors


def in_place(
    planted: Set[str], x: Operand, noise: Operand, low: float, high: float, training: bool, stream: Stream
) -> tuple[torch.Tensor, torch.Tensor]:
    return rrelu(planted, x, noise, low, high, training, stream)[::-1]
