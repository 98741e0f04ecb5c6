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
    Undefined,
    is_float,
    rounded,
    roundoff,
)

from .cast import outside
from .transcendental import ROUNDOFFS, exponential, within

GELU_FORM = Question("the form of GELU", ["by tanh", "by erf"])
SELU_ALPHA, SELU_SCALE = 1.6732632423543772, 1.0507009873554805


def as_held(x: Operand, *scalars: float) -> Iterator[list[float]]:
    """A kernel may hold its scalars in float32 or in the tensor's dtype."""
    given = torch.tensor([float(scalar) for scalar in scalars], dtype=torch.float64)
    for dtype in dict.fromkeys(("FLOAT", x.dtype)):
        yield rounded(given, dtype).tolist()


def flushed(factor: Tensor | float) -> Tensor | float:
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

    return OneOf(reading(x.wide, *held) for held in as_held(x, slope))


def _elu(wide: Tensor, dtype: str, alpha: float, scale: float, input_scale: float) -> Close:
    power = wide * input_scale
    y = torch.where(wide > 0, scale * wide, alpha * scale * power.expm1())
    size = torch.where(wide > 0, y.abs(), exponential(power.clamp(min=0), y))
    size = size + flushed(1 + abs(alpha) + abs(scale) + abs(alpha * scale))
    # The exponential may overflow before it is scaled down.
    overflows = (wide < 0) & (power > math.log(FLOAT32_MAX / max(1, abs(alpha), abs(scale))) - 1)
    return within(y, size, dtype, overflows | (wide.isinf() & y.isnan()))


def elu(x: Operand, alpha: float, scale: float, input_scale: float) -> Expected:
    return OneOf(_elu(x.wide, x.dtype, *held) for held in as_held(x, alpha, scale, input_scale))


def celu(x: Operand, alpha: float) -> Expected:
    """A kernel may divide by alpha, or hold its inverse."""
    divided = [_elu(x.wide, x.dtype, held, 1, 1 / held) for (held,) in as_held(x, alpha) if held]
    return OneOf([*divided, elu(x, alpha, 1, 1 / alpha)])


def made_whole(result: Close, dtype: str) -> Expected:
    """An integer result of a real formula, of which the page does not say whether it is truncated."""
    values = result.values
    free = outside(values + values.sign() * (1 + result.bound), dtype)
    return EachOf(*(Close(values + values.sign() * half, result.bound, "FLOAT", free) for half in (0, 0.5)))


def selu(x: Operand) -> Expected:
    result = _elu(x.wide.double(), x.dtype, SELU_ALPHA, SELU_SCALE, 1)
    return result if is_float(x) else made_whole(result, x.dtype)


def squared_relu(x: Operand) -> Close:
    y = x.wide.clamp(min=0) ** 2
    return Close(y, y * roundoff("FLOAT"))


def hardshrink(x: Operand, limit: float) -> Expected:
    """By the formula a NaN becomes 0, and in PyTorch it stays."""
    wide = x.wide
    kept = (torch.where(wide.abs() > held, wide, 0) for (held,) in as_held(x, limit))
    return OneOf(_nan_or_zero(Close(values, 0.0, x.dtype), wide) for values in kept)


def shrink(x: Operand, limit: float, bias: float) -> Expected:
    def reading(wide: Tensor, limit: float, bias: float) -> Expected:
        y = torch.where(wide.abs() > limit, wide - wide.sign() * bias, 0)
        return _nan_or_zero(Close(y, y.abs() * roundoff("FLOAT"), x.dtype), wide)

    return OneOf(reading(x.wide, *held) for held in as_held(x, limit, bias))


def _nan_or_zero(usual: Close, x: Tensor) -> Expected:
    if not (is_nan := x.isnan()).any():
        return usual
    return EachOf(usual, Close(usual.values.masked_fill(is_nan, math.nan), usual.bound, usual.via))


def log_sigmoid(x: Operand) -> Close:
    wide = x.wide
    y = wide.clamp(max=0) - (-wide.abs()).exp().log1p()
    return within(y, exponential(wide.clamp(min=0), y), x.dtype)


def log_sigmoid_and_buffer(x: Operand) -> tuple[Close, Undefined]:
    return log_sigmoid(x), Undefined("the page says that the buffer is not used")


def softplus(x: Operand, beta: float, threshold: float) -> Expected:
    def reading(wide: Tensor, beta: float, threshold: float) -> Close:
        power = wide * beta
        curve = torch.logaddexp(power, torch.zeros(())) / beta
        y = torch.where(power > threshold, wide, curve)
        # exp may overflow below a high threshold.
        overflows = (power > math.log(FLOAT32_MAX) - 1) & (power <= threshold)
        close = within(y, exponential(power.clamp(max=0), y) + flushed(1 / abs(beta)), x.dtype, overflows)
        # A product that is rounded may fall on either side of the threshold.
        crosses = (rounded(power, x.dtype) > threshold) != (power > threshold)
        crosses |= (rounded(power, "FLOAT") > threshold) != (power > threshold)
        crosses |= (power != 0) & (power.abs() < FLOAT32_TINY) & (threshold == 0)
        close.bound = close.bound + torch.where(crosses, (curve - wide).abs(), 0)
        return close

    return OneOf(reading(x.wide, *held) for held in as_held(x, beta, threshold))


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
    scale = exponential(wide.clamp(max=0), y) + flushed(wide.abs().clamp(max=128))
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
