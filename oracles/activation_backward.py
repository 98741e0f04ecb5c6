"""Gradients of activation functions: the incoming gradient times a slope."""

import math

import torch
from torch import Tensor

from aclnn_cts.compare import (
    FLOAT32_MAX,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    is_complex,
    promote,
    roundoff,
)

from .activation import GELU_FORM, tanh_gate
from .transcendental import largest_intermediate, square_out_of_range, within


def _chained(grad: Operand, x: Operand, slope: Tensor, terms: Tensor, free: Tensor | bool = False) -> Close:
    """`terms` is the size of what the slope is summed from. The factors may meet in any order."""
    dtype, wide = str(promote(grad, x)), grad.wide
    largest = largest_intermediate(dtype)
    scale = wide.abs() * terms
    values = wide * slope
    overflows = (terms >= largest / 2) | (wide.isfinite() & (scale >= largest / 2))
    # An infinite gradient meets a slope whose sign, or whose being 0, depends on rounding.
    undecided = wide.isinf() & (slope.abs() <= terms * 2**-10)
    if is_complex(dtype):
        overflows = overflows | square_out_of_range(wide, dtype) | square_out_of_range(x.wide, dtype)
    close = within(values, scale, dtype, overflows | undecided | x.wide.isinf() | free)
    close.bound = close.bound + (wide.abs() + terms + 1) * (8 / largest)  # a partial product may be flushed
    return close


def gelu(grad: Operand, x: Operand) -> Expected:
    wide = x.wide

    def reading(approximate: bool) -> Close:
        if not approximate:
            density = torch.exp(-wide * wide / 2) / math.sqrt(2 * math.pi)
            return _chained(grad, x, torch.special.ndtr(wide) + wide * density, torch.ones(()))
        gate = tanh_gate(wide)
        steepness = 2 * math.sqrt(2 / math.pi) * wide * (1 + 3 * 0.044715 * wide * wide)
        # 1 - tanh^2 cancels until tanh reaches 1. Far beyond, 0 meets a cube that has overflowed.
        terms = 1 + torch.where(wide.abs() < 6, steepness.abs() / 4, 0)
        return _chained(grad, x, gate + steepness * gate * (1 - gate), terms, steepness.abs() > FLOAT32_MAX)

    return OneOf(map(reading, (True, False)), GELU_FORM)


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
