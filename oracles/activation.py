"""Activation functions. Sigmoid and tanh are in transcendental.py."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    is_float,
    rounded,
    roundoff,
)

from .transcendental import ROUNDOFFS, exponential, within

GELU_FORM = Question("the form of GELU", ["by tanh", "by erf"])


def _as_held(x: Operand, *scalars: float) -> Iterator[list[float]]:
    """A kernel may hold its scalars in float32 or in the tensor's dtype."""
    given = torch.tensor([float(scalar) for scalar in scalars], dtype=torch.float64)
    for dtype in dict.fromkeys(("FLOAT", x.dtype)):
        yield rounded(given, dtype).tolist()


def _flushed(factor: Tensor | float) -> Tensor | float:
    """As a scale for `within`: a step that is flushed to zero, and then multiplied by the factor."""
    return factor * (4 * FLOAT32_TINY / (ROUNDOFFS * roundoff("FLOAT")))


def relu(x: Operand) -> Exact:
    return Exact(x.native.clamp(min=0), arithmetic=True)


def hardtanh(x: Operand, low: float, high: float) -> Exact:
    number = float if is_float(x) else int
    return Exact(x.wide.clamp(number(low), number(high)), arithmetic=True)


def leaky_relu(x: Operand, slope: float) -> Expected:
    def reading(wide: Tensor, held: float) -> Close:
        y = torch.where(wide < 0, wide * held, wide)
        # Only the negative side rounds. With a slope of 0, minus infinity may give 0 or NaN.
        return within(y, y.abs() * (wide < 0), x.dtype, wide.isinf() & y.isnan())

    return OneOf(reading(x.wide, *held) for held in _as_held(x, slope))


def elu(x: Operand, alpha: float, scale: float, input_scale: float) -> Expected:
    def reading(wide: Tensor, alpha: float, scale: float, input_scale: float) -> Close:
        power = wide * input_scale
        y = torch.where(wide > 0, scale * wide, alpha * scale * power.expm1())
        size = torch.where(wide > 0, y.abs(), exponential(power.clamp(min=0), y))
        size = size + _flushed(1 + abs(alpha) + abs(scale) + abs(alpha * scale))
        # The exponential may overflow before it is scaled down.
        overflows = (wide < 0) & (power > math.log(FLOAT32_MAX / max(1, abs(alpha), abs(scale))) - 1)
        return within(y, size, x.dtype, overflows | (wide.isinf() & y.isnan()))

    return OneOf(reading(x.wide, *held) for held in _as_held(x, alpha, scale, input_scale))


def softplus(x: Operand, beta: float, threshold: float) -> Expected:
    def reading(wide: Tensor, beta: float, threshold: float) -> Close:
        power = wide * beta
        curve = torch.logaddexp(power, torch.zeros(())) / beta
        y = torch.where(power > threshold, wide, curve)
        # exp may overflow below a high threshold.
        overflows = (power > math.log(FLOAT32_MAX) - 1) & (power <= threshold)
        close = within(y, exponential(power.clamp(max=0), y) + _flushed(1 / abs(beta)), x.dtype, overflows)
        # A product that is rounded may fall on either side of the threshold.
        crosses = (rounded(power, x.dtype) > threshold) != (power > threshold)
        crosses |= (rounded(power, "FLOAT") > threshold) != (power > threshold)
        crosses |= (power != 0) & (power.abs() < FLOAT32_TINY) & (threshold == 0)
        close.bound = close.bound + torch.where(crosses, (curve - wide).abs(), 0)
        return close

    return OneOf(reading(x.wide, *held) for held in _as_held(x, beta, threshold))


def hardsigmoid(x: Operand, truncates: bool = True) -> Expected:
    """Unless the page says that it `truncates`, an integer result may be rounded down or up."""
    wide = x.wide
    if not is_float(x):
        return Exact(wide >= 3) if truncates else EachOf(Exact(wide >= 3), Exact(wide > -3))
    # The two terms cancel near -3.
    return within(functional.hardsigmoid(wide), (wide.abs() < 4).double() / 2, x.dtype)


def hardswish(x: Operand) -> Close:
    wide = x.wide
    y = torch.where(wide <= -3, 0, wide * functional.hardsigmoid(wide))
    return within(y, y.abs() + wide.abs().clamp(max=3) / 2, x.dtype)


def _gated(x: Operand, gate: Tensor) -> Close:
    """x times a gate that falls like exp(x). At minus infinity the formula gives NaN and its limit is 0."""
    wide = x.wide
    y = wide * gate
    scale = exponential(wide.clamp(max=0), y) + _flushed(wide.abs().clamp(max=128))
    return within(y, scale, x.dtype, wide.isneginf())


def tanh_gate(x: Tensor) -> Tensor:
    """GELU's approximation, by (1 + tanh(t)) / 2 = sigmoid(2 t)."""
    return torch.sigmoid(2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))


def gelu(x: Operand, approximate: bool) -> Close:
    """The gate is 1 plus a function that nears -1, as in PyTorch, so its error is absolute until it is 0."""
    wide = x.wide
    y = wide * (tanh_gate(wide) if approximate else torch.special.ndtr(wide))
    return within(y, y.abs() + torch.where(wide > -20, wide.abs(), 0), x.dtype, wide.isneginf())


def gelu_either_way(x: Operand) -> Expected:
    return OneOf((gelu(x, approximate) for approximate in (True, False)), GELU_FORM)


def mish(x: Operand) -> Close:
    return _gated(x, x.wide.exp().log1p().tanh())


def silu(x: Operand) -> Close:
    return _gated(x, x.wide.sigmoid())
