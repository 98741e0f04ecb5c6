"""Gated linear units: an activation of one half of a tensor, times the other half."""

import math
from collections.abc import Callable

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, Operand, Tensor, Undefined, Unsafe

from . import activation
from .activation_backward import silu_slope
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


def swiglu(x: Operand, dim: int) -> Close:
    return _by_rows(lambda rows: swish_gated(*halves(rows.wide, 1)), x, dim).expected()


def clipped_swiglu(
    x: Operand, groups: Operand | None, dim: int, alpha: float, limit: float, bias: float, interleaved: bool
) -> Close | Undefined:
    """The groups count rows, which are the axes before `dim`. Rows past them have no content."""
    result = _by_rows(
        lambda rows: clipped_swish_gated(*halves(rows.wide, 1, interleaved), alpha, limit, bias), x, dim
    ).expected()
    if groups is None:
        return result
    if (groups.wide < 0).any():
        return Unsafe("a group has a negative size")
    if not (used := float(groups.wide.double().sum())):
        return Undefined("the groups have no rows")
    outer = x.shape[:dim]
    rows = torch.arange(math.prod(outer)).reshape(*outer, *[1] * (x.rank - len(outer)))
    assert result.free is not None
    return Close(result.values, result.bound, free=result.free | (rows >= used))


def sizes_of_groups(rng: np.random.Generator, groups: Operand | None, rows: int) -> dict[str, torch.Tensor]:
    """Uneven, some of them empty, and together all of the rows or most."""
    if groups is None or not groups.numel:
        return {}
    used = rows - (rng.integers(rows // 12 + 1) if rng.integers(2) else 0)
    sizes = rng.multinomial(max(used - 1, 0), rng.dirichlet(np.full(groups.numel, 0.5)))
    sizes[-1] += used > 0  # or a kernel that misses the last of many groups would mostly pass
    return {"groupIndexOptional": torch.from_numpy(sizes)}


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
