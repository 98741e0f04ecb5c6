"""Gradients of gated linear units, with one for each half of the input. SwiGLU's plain one is in gated.py."""

import math

import numpy as np
import torch
from torch import Tensor

from aclnn_cts.compare import FLOAT32_MAX, Close, Expected, Operand, Undefined, Unsafe, float_limits

from .activation import flushed, tanh_gate
from .activation_backward import gelu_slope, logistic, silu_slope, times_slope
from .estimate import UNIT, Estimate, exact, in_any_arrangement, plus, summed, times, unknown_where
from .gated import halves, past_the_groups, sigmoid, sigmoid_gated, soft_limit, swish
from .not_finite import or_not_finite
from .transcendental import ROUNDOFFS, largest_intermediate


def _joined(left: Estimate, right: Estimate, dim: int, interleaved: bool = False) -> Estimate:
    def whole(first: Tensor, second: Tensor) -> Tensor:
        parts = [first.expand_as(left.value), second.expand_as(left.value)]
        side_by_side = torch.cat(parts, dim)
        return torch.stack(parts, -1).reshape(side_by_side.shape) if interleaved else side_by_side

    return Estimate(whole(left.value, right.value), whole(left.error, right.error))


def _slope(value: Tensor, terms: Tensor) -> Estimate:
    return Estimate(value, terms * (ROUNDOFFS * UNIT))


def _masked(gradient: Estimate, stopped: Tensor) -> Expected:
    """A mask may be a factor, which leaves NaN of what is not finite, or may overflow on the way."""
    spoilt = stopped & ~gradient.most.isfinite()
    kept = Estimate(gradient.value.masked_fill(stopped, 0), gradient.error.masked_fill(stopped, 0))
    return or_not_finite(kept.expected(), spoilt)


def glu(grad: Operand, x: Operand, dim: int, in_steps: bool) -> Close:
    """`in_steps`, each operation of the formula is rounded to the dtype, and a - a * sigmoid cancels."""
    (linear, gate), incoming = halves(x.wide, dim), grad.wide
    share, size = logistic(gate)
    of_linear = sigmoid_gated(gate, incoming, x.dtype, in_steps)
    # The gradient may meet the linear half before the sigmoid does.
    early = ~((incoming * linear).abs() < largest_intermediate(x.dtype) / 2) | linear.isinf()
    terms = linear.abs() * (size + flushed(1) / incoming.abs().clamp(min=2.0**-100))
    of_gate = times_slope(incoming, x.dtype, linear * share * torch.sigmoid(-gate), terms, early)
    if in_steps:
        _, normal, epsilon = float_limits(x.dtype)
        lost = (incoming * linear).abs() * (share * (share + 2 * (1 - share)) * epsilon + normal)
        of_gate.bound = of_gate.bound + lost + (incoming.abs() + linear.abs()) * normal
    values, bound, free = (
        torch.cat([getattr(one, part) for one in (of_linear, of_gate)], dim)
        for part in ("values", "bound", "free")
    )
    return Close(values, bound, free=free)


def geglu(
    grad: Operand, x: Operand, activated: Operand, dim: int, approximate: bool, activates_left: bool
) -> Close:
    order, incoming = 1 if activates_left else -1, exact(grad.wide)
    gate, linear = halves(x.wide, dim)[::order]
    slope, terms, overflows = gelu_slope(gate, approximate)
    of_gate = unknown_where(times(_slope(slope, terms), incoming, exact(linear)), overflows)
    left, right = (of_gate, times(exact(activated.wide), incoming))[::order]
    return _joined(left, right, dim).expected()


def saved_gelu(
    _: np.random.Generator, x: Operand, dim: int, approximate: bool, activates_left: bool
) -> dict[str, Tensor]:
    """What the forward pass would have saved."""
    gate = halves(x.wide, dim)[0 if activates_left else 1]
    return {"gelu": gate * (tanh_gate(gate) if approximate else torch.special.ndtr(gate))}


def _clipped(
    gate: Tensor, linear: Tensor, alpha: float, limit: float, bias: float, *incoming: Estimate
) -> tuple[Estimate, Estimate]:
    """Of the two halves, before the limits mask them."""
    gate, linear = gate.clamp(max=limit), linear.clamp(-limit, limit)
    up = plus(exact(linear), exact(float(np.float32(bias)))) if bias else exact(linear)
    of_gate = times(_slope(*silu_slope(alpha * gate)), up, *incoming)
    # An exponent that is infinite meets a 0 in the slope's formula.
    return unknown_where(of_gate, (alpha * gate).abs() > FLOAT32_MAX / 2), times(
        swish(gate, alpha), *incoming
    )


def _stopped(
    x: Operand, groups: Operand | None, dim: int, *outside: Tensor, interleaved: bool = False
) -> Tensor:
    """Where a half is outside its limits, and in the rows past the groups."""
    left, right = (exact(one.double()) for one in outside)
    stopped = _joined(left, right, dim, interleaved).value > 0
    return stopped if groups is None else stopped | past_the_groups(x, groups, dim)


def clipped_swiglu(
    grad: Operand,
    x: Operand,
    groups: Operand | None,
    dim: int,
    alpha: float,
    limit: float,
    bias: float,
    interleaved: bool,
) -> Expected | Unsafe:
    """The gradient passes at a limit."""
    if groups is not None and (groups.wide < 0).any():
        return Unsafe("a group has a negative size")
    (gate, linear), limit = halves(x.wide, dim, interleaved), float(np.float32(limit))
    whole = _joined(*_clipped(gate, linear, alpha, limit, bias, exact(grad.wide)), dim, interleaved)
    return _masked(
        whole, _stopped(x, groups, dim, gate > limit, linear.abs() > limit, interleaved=interleaved)
    )


def weighted_swiglu(
    grad: Operand, x: Operand, weight: Operand | None, y: Operand | None, groups: Operand | None, limit: float
) -> tuple[Expected | Unsafe, Expected | Undefined]:
    """The gradient stops at a limit, and a limit of 0 limits nothing. The groups do not mask the weight's."""
    of_weight: Expected | Undefined = Undefined("there is no weight")
    incoming = [exact(grad.wide)]
    if weight is not None and y is not None:
        incoming.append(exact(weight.wide))
        products = grad.wide * y.wide
        of_weight = in_any_arrangement(summed(exact(products), -1), weight.shape)
    if groups is not None and (groups.wide < 0).any():
        return Unsafe("a group has a negative size"), of_weight
    (gate, linear), end = halves(x.wide, -1), float(np.float32(limit)) or math.inf
    whole = _joined(*_clipped(gate, linear, 1, end, 0, *incoming), -1)
    outside = (~(half < end) & (limit > 0) for half in (gate, linear.abs()))
    return _masked(whole, _stopped(x, groups, -1, *outside)), of_weight


def situ_glu(
    grad: Operand, x: Operand, dim: int, beta: float, linear_beta: float, activates_left: bool
) -> Close:
    order, incoming = 1 if activates_left else -1, exact(grad.wide)
    gate, linear = halves(x.wide, dim)[::order]
    up, of_up = exact(linear), [soft_limit(gate, beta), sigmoid(gate), incoming]
    if linear_beta > 0:
        # 1 - tanh^2 cancels, here and for the gate, as 1 - sigmoid does.
        up = soft_limit(linear, linear_beta)
        of_up.append(_slope((linear / linear_beta).cosh() ** -2, torch.tensor(2.0)))
    limited = beta * (gate / beta).tanh()
    slope = _slope((gate / beta).cosh() ** -2 + limited * torch.sigmoid(-gate), 2 + limited.abs() * 2)
    left, right = (times(slope, sigmoid(gate), up, incoming), times(*of_up))[::order]
    return _joined(left, right, dim).expected()
