"""Gradients of activation functions: the incoming gradient times a slope."""

import math

import torch
from torch import Tensor

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    is_complex,
    is_float,
    promote,
    rounded,
    roundoff,
)

from .activation import GELU_FORM, SELU_ALPHA, SELU_SCALE, as_held, flushed, made_whole, tanh_gate
from .transcendental import exponential, largest_intermediate, square_out_of_range, within

_AT_LIMITS = Question("the slope at a limit", ["is 1", "is 0"])


def times_slope(wide: Tensor, dtype: str, slope: Tensor, terms: Tensor, free: Tensor | bool = False) -> Close:
    """`terms` is the size of what the slope is summed from. The factors may meet in any order."""
    largest = largest_intermediate(dtype)
    scale = wide.abs() * terms
    values = wide * slope
    overflows = (terms >= largest / 2) | (wide.isfinite() & (scale >= largest / 2))
    # An infinite gradient meets a slope whose sign, or whose being 0, depends on rounding.
    undecided = wide.isinf() & (slope.abs() <= terms * 2**-10)
    close = within(values, scale, dtype, overflows | undecided | free)
    close.bound = close.bound + (wide.abs() + terms + 1) * (8 / largest)  # a partial product may be flushed
    return close


def _chained(grad: Operand, x: Operand, slope: Tensor, terms: Tensor, free: Tensor | bool = False) -> Close:
    """For a formula in which an infinite `x` may meet a 0."""
    dtype, free = str(promote(grad, x)), x.wide.isinf() | free
    if is_complex(dtype):
        free = free | square_out_of_range(grad.wide, dtype) | square_out_of_range(x.wide, dtype)
    return times_slope(grad.wide, dtype, slope, terms, free)


def _piecewise(grad: Operand, x: Operand, slope: Tensor, terms: Tensor) -> Close:
    """For a slope chosen by comparisons, all of which a NaN fails. A 0 may be selected or a factor."""
    free = x.wide.isnan() | ((slope == 0) & grad.wide.isnan())
    return times_slope(grad.wide, str(promote(grad, x)), slope, terms, free)


def gelu_slope(x: Tensor, approximate: bool) -> tuple[Tensor, Tensor, Tensor]:
    """The slope, the size of what it is summed from, and where its formula may overflow."""
    if not approximate:
        density = torch.exp(-x * x / 2) / math.sqrt(2 * math.pi)
        return torch.special.ndtr(x) + x * density, torch.ones(()), x.isinf()
    gate = tanh_gate(x)
    steepness = 2 * math.sqrt(2 / math.pi) * x * (1 + 3 * 0.044715 * x * x)
    # 1 - tanh^2 cancels until tanh reaches 1. Far beyond, 0 meets a cube that has overflowed.
    terms = 1 + torch.where(x.abs() < 6, steepness.abs() / 4, 0)
    return gate + steepness * gate * (1 - gate), terms, steepness.abs() > FLOAT32_MAX


def gelu_in_form(grad: Operand, x: Operand, approximate: bool) -> Close:
    return _chained(grad, x, *gelu_slope(x.wide, approximate))


def gelu(grad: Operand, x: Operand) -> Expected:
    return OneOf((gelu_in_form(grad, x, approximate) for approximate in (True, False)), GELU_FORM)


def silu_slope(x: Tensor) -> tuple[Tensor, Tensor]:
    """The slope, and the size of what it is summed from."""
    # x times 1 - sigmoid(x) cancels until the sigmoid reaches 1.
    return x.sigmoid() * (1 + x * torch.sigmoid(-x)), 1 + torch.where(x.abs() < 20, x.abs() / 4, 0)


def silu(grad: Operand, x: Operand) -> Close:
    return _chained(grad, x, *silu_slope(x.wide))


def scaled_silu(grad: Operand, x: Operand, scale: float) -> Close:
    """Of x * sigmoid(scale * x). Where the scaled argument overflows, it meets a 0."""
    scaled = scale * x.wide
    return _chained(grad, x, *silu_slope(scaled), scaled.abs() > FLOAT32_MAX * (1 - 2.0**-20))


def sigmoid(grad: Operand, output: Operand) -> Expected:
    y = output.wide
    slope, terms = y * (1 - y), y.abs() * (1 + y.abs())
    # The page's formula has no conjugate, while the gradient of a complex function does.
    slopes = [slope, slope.conj()] if is_complex(output) else [slope]
    # For a negative y, grad * (1 - y) may overflow before y scales it down. 1 - y is rounded first.
    dtype = str(promote(grad, output))
    partial = (grad.wide * (1 - y)).abs() * (1 + roundoff(dtype))
    overflows = (y.real < 0) & grad.wide.isfinite() & (partial > largest_intermediate(dtype))
    return OneOf(
        (_chained(grad, output, one, terms, overflows) for one in slopes),
        Question("a complex slope", ["as written", "conjugated"]),
    )


def tanh(grad: Operand, output: Operand) -> Close:
    square = output.wide**2
    return _chained(grad, output, 1 - square, 1 + square)


def threshold(grad: Operand, x: Operand, limit: float) -> Exact:
    """As on the page, NaN is not above the limit. PyTorch lets its gradient through."""
    return Exact(torch.where(x.wide > limit, grad.wide, 0), arithmetic=True)


def swish(grad: Operand, x: Operand, beta: float) -> Expected:
    return OneOf(scaled_silu(grad, x, *held) for held in as_held(x, beta))


def mish(grad: Operand, x: Operand) -> Close:
    wide = x.wide
    gate, share = wide.exp().log1p().tanh(), wide.sigmoid()
    # Softplus may be the logarithm of a sum with 1, and 1 - tanh^2 cancels until tanh reaches 1.
    terms = 1 + torch.where(wide.abs() < 20, wide.abs() * share / 2, 0)
    return _chained(grad, x, gate + wide * share * (1 - gate * gate), terms)


def logistic(x: Tensor) -> tuple[Tensor, Tensor]:
    """The sigmoid as a slope, and the size that its roundoffs apply to."""
    share = x.sigmoid()
    return share, exponential(x.clamp(max=0), share) + flushed(1)


def log_sigmoid(grad: Operand, x: Operand) -> Close:
    return times_slope(grad.wide, x.dtype, *logistic(-x.wide))


def softplus(grad: Operand, x: Operand, beta: float, limit: float) -> Expected:
    dtype = str(promote(grad, x))

    def reading(held: str) -> Close:
        factor, end = rounded(torch.tensor([beta, limit], dtype=torch.float64), held)
        power = x.wide.double() * factor
        (share, terms), is_linear = logistic(power), power > end
        # The gradient times exp may overflow before it is divided, and an infinite x may meet a beta of 0.
        numerator = grad.wide.abs().nan_to_num(1, 1).clamp(min=1) * power.exp()
        free = ((numerator > largest_intermediate(dtype) / 2) & ~is_linear) | power.isnan()
        close = times_slope(grad.wide, dtype, share.masked_fill(is_linear, 1), terms, free)
        # A product that is rounded may fall on either side of the threshold.
        crosses = ((rounded(power, held) > end) != is_linear) | ((rounded(power, dtype) > end) != is_linear)
        crosses |= (power != 0) & (power.abs() < FLOAT32_TINY) & (end == 0)
        close.bound = close.bound + torch.where(crosses, (grad.wide * (1 - share)).abs(), 0)
        return close

    return OneOf(map(reading, dict.fromkeys(("FLOAT", dtype))))


def _elu(grad: Tensor, x: Tensor, dtype: str, is_result: bool, *scalars: float) -> Close:
    alpha, scale, input_scale = scalars
    if is_result:
        below, terms = input_scale * (x + alpha * scale), abs(input_scale) * (x.abs() + abs(alpha * scale))
        overflows = x.abs() > FLOAT32_MAX / 2
    else:
        power = x * input_scale
        below = input_scale * alpha * scale * power.exp()
        terms = exponential(power, below) + flushed(1 + abs(input_scale * alpha * scale))
        overflows = (power > math.log(FLOAT32_MAX) - 1) | power.isnan()
    # The gradient may meet the scalars before a small factor.
    most = math.prod(max(abs(one), 1) for one in scalars)
    early = grad.isfinite() & (grad.abs() * (terms + 1) * most > FLOAT32_MAX / 2)
    free = ((overflows | early) & (x <= 0)) | x.isnan()
    return times_slope(
        grad, dtype, torch.where(x > 0, scale, below), torch.where(x > 0, abs(scale), terms), free
    )


def elu(
    grad: Operand, x: Operand, is_result: bool, alpha: float, scale: float, input_scale: float
) -> Expected:
    readings = as_held(x, alpha, scale, input_scale)
    return OneOf(_elu(grad.wide, x.wide, x.dtype, is_result, *held) for held in readings)


def selu(grad: Operand, result: Operand) -> Expected:
    close = _elu(grad.wide.double(), result.wide.double(), grad.dtype, True, SELU_ALPHA, SELU_SCALE, 1)
    return close if is_float(grad) else made_whole(close, grad.dtype)


def leaky_relu(grad: Operand, x: Operand, slope: float) -> Expected:
    dtype = str(promote(grad, x))

    def reading(held: str) -> Close:
        below = rounded(torch.tensor(float(slope), dtype=torch.float64), held)
        return _piecewise(grad, x, torch.where(x.wide > 0, 1, below), torch.where(x.wide > 0, 0, below.abs()))

    return OneOf(map(reading, dict.fromkeys(("FLOAT", dtype))))


def hardsigmoid(grad: Operand, x: Operand) -> Close:
    """The page has no formula. At -3 and 3 the slope is PyTorch's, 0."""
    slope = (x.wide.abs() < 3).double() / 6
    return _piecewise(grad, x, slope, slope)


def hardswish(grad: Operand, x: Operand, ends_on_ramp: bool) -> Close:
    wide = x.wide
    on_ramp = wide.abs() <= 3 if ends_on_ramp else wide.abs() < 3
    # The ramp's two terms cancel near -1.5.
    return _piecewise(grad, x, torch.where(on_ramp, wide / 3 + 0.5, wide > 0), on_ramp.double() / 2)


def hardtanh(grad: Operand, x: Operand, low: float, high: float) -> Expected:
    """The formula lets the gradient through at a limit, and PyTorch does not."""
    wide = x.wide

    def reading(is_closed: bool, low: float, high: float) -> Close:
        inside = (wide >= low) & (wide <= high) if is_closed else (wide > low) & (wide < high)
        return _piecewise(grad, x, inside.double(), torch.zeros(()))

    ways = (
        OneOf([reading(is_closed, *held) for held in as_held(x, low, high)]) for is_closed in (True, False)
    )
    return OneOf(ways, _AT_LIMITS)


def shrink(grad: Operand, x: Operand, limit: float) -> Expected:
    """By the formula a NaN stops the gradient, and in PyTorch it does not."""
    wide = x.wide
    passed = (torch.where(wide.abs() > held, grad.wide, 0) for (held,) in as_held(x, max(limit, 0)))
    return OneOf(Exact(values, free=wide.isnan(), arithmetic=True) for values in passed)
