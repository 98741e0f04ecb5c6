"""ReLU whose slope below 0 is drawn for each element in training, and written to `noise`."""

import numpy as np
import torch
from torch import Tensor

from aclnn_cts.compare import (
    Bits,
    Close,
    Continuous,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Question,
    float_limits,
)

from .activation import leaky_relu
from .transcendental import within

_IN_INFERENCE = Question("the slope in inference", ["is the middle of its range", None])


def _sloped(x: Operand, slopes: Tensor, error: Tensor | float) -> Close:
    wide = x.wide
    y = torch.where(wide > 0, wide, wide * slopes)
    close = within(y, torch.where(wide > 0, 0, y.abs()), x.dtype)
    close.bound = close.bound + torch.where(wide > 0, 0, wide.abs() * error).nan_to_num(0, 0)
    # Whether it overflows, or is infinity times 0, may depend on the error of the slope.
    close.free = wide.isneginf() & (slopes.abs() <= error)
    return close


def rrelu(x: Operand, noise: Operand, low: float, high: float, training: bool) -> tuple[Expected, Expected]:
    """The noise and the result. The page does not say that inference takes the mean slope."""
    _, normal, epsilon = float_limits(x.dtype)
    if not training:
        middle, reach = (low + high) / 2, (high - low) / 2 + epsilon * max(abs(low), abs(high))
        anywhere = _sloped(x, torch.tensor(middle, dtype=torch.float64), reach)
        return Bits(noise.bits), OneOf([leaky_relu(x, middle), anywhere], _IN_INFERENCE)
    wide = x.wide
    # A NaN is on neither side of 0, so its noise is 1 or a draw.
    first, last = (torch.full_like(wide, end).masked_fill(wide > 0, 1) for end in (low, high))
    least, most = first.where(~wide.isnan(), min(low, 1)), last.where(~wide.isnan(), max(high, 1))
    levels = torch.rand(x.numel, dtype=torch.float64)  # drawn once, so that the two usual answers fit
    drawn = Continuous(lambda z: z.clamp(0, 1), lambda _: levels, first, last - first, least, most)

    def following(slopes: Tensor) -> Close:
        """The product may be taken before the slope is rounded."""
        return _sloped(x, slopes, slopes.abs() * epsilon / 2 + normal)

    usual = noise.holding(torch.from_numpy(drawn.one_answer(noise))).wide
    return drawn, Jointly(following(usual), lambda given: following(given["noise"]))


def stale_noise(_: np.random.Generator, noise: Operand) -> dict[str, Tensor]:
    """Unlike any slope, so that an element which is left unwritten does not pass for a draw."""
    return {"noise": noise.wide.abs().nan_to_num(0).clamp(max=100) + 8}


def in_place(
    x: Operand, noise: Operand, low: float, high: float, training: bool
) -> tuple[Expected, Expected]:
    return rrelu(x, noise, low, high, training)[::-1]
