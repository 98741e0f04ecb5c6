"""Gated linear units: an activation of one half of a tensor, times the other half."""

import math
from collections.abc import Callable

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Close,
    Expected,
    OneOf,
    Operand,
    Tensor,
    Undefined,
    Unsafe,
    float_limits,
)

from . import activation
from .activation_backward import logistic, silu_slope, times_slope
from .estimate import UNIT, Estimate, exact, held_in, plus, times, unknown_where
from .row_blocks import by_rows
from .transcendental import ROUNDOFFS


def swish(x: torch.Tensor, alpha: float = 1.0) -> Estimate:
    """x * sigmoid(alpha * x), which keeps its relative accuracy until the sigmoid is flushed.

    The exponent is rounded with alpha, in its product, and for a change of base. Where infinity meets a
    sigmoid of 0, the formula gives NaN and its limit is 0.
    """
    power = alpha * x
    value = x * power.sigmoid()
    size, depth = value.abs(), power.clamp(-200, 0).neg_()
    error = size * (depth * (4 * UNIT) + ROUNDOFFS * UNIT) + FLOAT32_TINY
    error += torch.minimum(size, x.abs() * (4 * FLOAT32_TINY))
    if (infinite := x.isinf()).any():
        return unknown_where(Estimate(value, error.masked_fill(infinite, 0)), infinite & value.isnan())
    return Estimate(value, error)


def halves(x: torch.Tensor, dim: int, interleaved: bool = False) -> tuple[torch.Tensor, torch.Tensor]:
    """Interleaved ones alternate element by element, whichever axis is halved."""
    left, right = x.tensor_split(2, dim)
    if not interleaved:
        return left, right
    return x.reshape(-1)[0::2].reshape(left.shape), x.reshape(-1)[1::2].reshape(left.shape)


def swish_gated(gate: torch.Tensor, linear: torch.Tensor) -> Estimate:
    return times(swish(gate), exact(linear))


def clipped_swish_gated(
    gate: torch.Tensor, linear: torch.Tensor, alpha: float, limit: float, bias: float
) -> Estimate:
    """The gate is limited from above and the linear half from both sides. The scalars are held in float32."""
    limit, bias = float(np.float32(limit)), float(np.float32(bias))
    return times(swish(gate.clamp(max=limit), alpha), plus(exact(linear.clamp(-limit, limit)), exact(bias)))


def _by_rows(function: Callable[[Operand], Estimate], x: Operand, dim: int) -> Estimate:
    """Of a function that halves rows, which are all the axes from `dim` on."""
    (whole,) = by_rows(lambda _, rows: [function(rows)], math.prod(x.shape[:dim]), x)
    shape = [size // 2 if axis == dim % x.rank else size for axis, size in enumerate(x.shape)]
    return Estimate(*(part.reshape(shape) for part in whole))


def fast_gelu(x: Operand, scale: float) -> Close:
    return swish(x.wide, scale).expected()


def swish_of(x: Operand, beta: float) -> Expected:
    return OneOf(swish(x.wide, *held).expected() for held in activation.as_held(x, beta))


def sigmoid_gated(gate: torch.Tensor, linear: torch.Tensor, dtype: str, in_steps: bool) -> Close:
    """`in_steps`, the sigmoid is a tensor of the dtype."""
    share, size = logistic(gate)
    if not in_steps:
        return times_slope(linear, dtype, share, size)
    _, normal, epsilon = float_limits(dtype)
    result = times_slope(linear, dtype, share, size, linear.isinf() & (share < normal))
    result.bound = result.bound + linear.abs() * (share * epsilon / 2 + (share < normal) * share)
    return result


def glu(x: Operand, dim: int) -> Close:
    """The header chains Sigmoid and Mul with no cast between them."""
    linear, gate = halves(x.wide, dim)
    return sigmoid_gated(gate, linear, x.dtype, in_steps=True)


def sigmoid(x: torch.Tensor) -> Estimate:
    share, size = logistic(x)
    return Estimate(share, size * (ROUNDOFFS * UNIT))


def soft_limit(x: torch.Tensor, limit: float) -> Estimate:
    """limit * tanh(x / limit). The quotient may be flushed."""
    value = limit * (x / limit).tanh()
    return Estimate(value, value.abs() * ((ROUNDOFFS + 4) * UNIT) + (abs(limit) + 1) * FLOAT32_TINY)


def situ_glu(x: Operand, dim: int, beta: float, linear_beta: float, activates_left: bool) -> Close:
    def of_rows(rows: Operand) -> Estimate:
        gate, linear = halves(rows.wide, 1)[:: 1 if activates_left else -1]
        up = soft_limit(linear, linear_beta) if linear_beta > 0 else exact(linear)
        return times(soft_limit(gate, beta), sigmoid(gate), up)

    return _by_rows(of_rows, x, dim).expected()


def swiglu(x: Operand, dim: int) -> Close:
    return _by_rows(lambda rows: swish_gated(*halves(rows.wide, 1)), x, dim).expected()


def past_the_groups(x: Operand, groups: Operand, dim: int) -> torch.Tensor:
    """The groups count rows, which are the axes before `dim`."""
    outer = x.shape[:dim]
    rows = torch.arange(math.prod(outer)).reshape(*outer, *[1] * (x.rank - len(outer)))
    return rows >= groups.wide.double().sum()


def _in_groups(result: Close, x: Operand, groups: Operand | None, dim: int) -> Close | Undefined:
    """Rows past the groups have no content."""
    if groups is None:
        return result
    if (groups.wide < 0).any():
        return Unsafe("a group has a negative size")
    if not groups.wide.any():
        return Undefined("the groups have no rows")
    assert result.free is not None
    return Close(result.values, result.bound, free=result.free | past_the_groups(x, groups, dim))


def _swish_then_clipped(gate: torch.Tensor, linear: torch.Tensor, limit: float) -> Estimate:
    activated, limit = swish(gate), float(np.float32(limit))
    error = activated.error.masked_fill(activated.value - activated.error > limit, 0)
    return times(Estimate(activated.value.clamp(max=limit), error), exact(linear.clamp(-limit, limit)))


def clipped_swiglu(
    x: Operand,
    groups: Operand | None,
    dim: int,
    alpha: float,
    limit: float,
    bias: float,
    interleaved: bool,
    clips_last: bool = False,
) -> Close | Undefined:
    """If it `clips_last`, the activated gate is limited, and alpha and bias have no part."""

    def of_rows(rows: Operand) -> Estimate:
        parts = halves(rows.wide, 1, interleaved)
        return (
            _swish_then_clipped(*parts, limit)
            if clips_last
            else clipped_swish_gated(*parts, alpha, limit, bias)
        )

    return _in_groups(_by_rows(of_rows, x, dim).expected(), x, groups, dim)


def weighted_swiglu(
    x: Operand, weight: Operand | None, groups: Operand | None, limit: float
) -> Close | Undefined:
    """A limit that is not positive limits nothing."""
    (gate, linear), end = halves(x.wide, -1), float(np.float32(limit)) if limit > 0 else math.inf
    factors = [swish(gate.clamp(max=end)), exact(linear.clamp(-end, end))]
    if weight is not None:
        factors.append(exact(weight.wide.reshape(*x.shape[:-1], 1)))
    return _in_groups(times(*factors).expected(), x, groups, -1)


def sizes_of_groups(rng: np.random.Generator, groups: Operand | None, rows: int) -> dict[str, torch.Tensor]:
    """Uneven, some of them empty, and together all of the rows or most."""
    if groups is None or not groups.numel:
        return {}
    used = rows - (rng.integers(rows // 12 + 1) if rng.integers(2) else 0)
    sizes = rng.multinomial(max(used - 1, 0), rng.dirichlet(np.full(groups.numel, 0.5)))
    sizes[-1] += used > 0  # or a kernel that misses the last of many groups would mostly pass
    return {"groupIndexOptional": torch.from_numpy(sizes)}


def any_sizes_of_groups(
    rng: np.random.Generator, groups: Operand | None, rows: int
) -> dict[str, torch.Tensor]:
    """Now and then they count more rows than there are, for a page that takes the smaller number."""
    return sizes_of_groups(rng, groups, rows if rng.integers(4) else 2 * rows + 3)


def swiglu_gradient(grad: Operand, x: Operand, dim: int) -> Close:
    (gate, linear), incoming = halves(x.wide, dim), exact(grad.wide)
    slope, terms = silu_slope(gate)
    of_gate = times(Estimate(slope, terms * (ROUNDOFFS * UNIT)), incoming, exact(linear))
    # An infinite gate meets a 0 in the slope's formula, though the slope has a limit.
    of_gate = unknown_where(of_gate, gate.isinf())
    of_linear = times(swish(gate), incoming)
    return Estimate(*(torch.cat(parts, dim) for parts in zip(of_gate, of_linear))).expected()


def geglu(x: Operand, dim: int, approximate: bool, activates_left: bool) -> tuple[Close, Close]:
    """The product, and the activated half. That is an output, so it may be rounded before the product."""
    gate, linear = (
        Operand(Tensor(half.shape, x.dtype), half)
        for half in np.split(x.array, 2, dim)[:: 1 if activates_left else -1]
    )
    activated = activation.gelu(gate, approximate)
    estimate = unknown_where(
        Estimate(activated.values, torch.as_tensor(activated.bound)), gate.wide.isneginf()
    )
    return times(held_in(estimate, x.dtype), exact(linear.wide)).expected(), activated
