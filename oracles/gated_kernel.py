"""Gated linear units in float32, on rows of two halves, with the mistakes of their kernels."""

import math
from collections.abc import Set

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

_TILE = 2048  # elements of a half row that the buffer holds at once
_BLOCK = 8  # float32 elements in 32 bytes
_GROUPS_AT_ONCE = 256


def halves(
    planted: Set[str], x: torch.Tensor, dim: int, interleaved: bool = False
) -> tuple[torch.Tensor, torch.Tensor]:
    """Each as [rows, columns], where a row is all the axes from `dim` on."""
    if "halved-along-last-axis" in planted and x.shape[-1] % 2 == 0:
        dim = -1
    rows = x.reshape(math.prod(x.shape[:dim]), -1)
    half = rows.shape[1] // 2
    left, right = (rows[:, 0::2], rows[:, 1::2]) if interleaved else (rows[:, :half], rows[:, half:])
    if "second-half-starts-on-a-block" in planted and half > _BLOCK:
        right = rows[:, half // _BLOCK * _BLOCK :][:, :half]
    if "last-tile-keeps-second-half" in planted and half > _TILE and (tail := half % _TILE):
        right = torch.cat([right[:, :-tail], right[:, -tail - _TILE : -_TILE]], 1)
    return (right, left) if "halves-swapped" in planted else (left, right)


def _sigmoid(planted: Set[str], x: torch.Tensor) -> torch.Tensor:
    if "sigmoid-overflows" in planted:
        return x.exp() / (1 + x.exp())
    return 1 / (1 + torch.exp(-(x.clamp(min=-16) if "exponent-clamped" in planted else x)))


def swish(planted: Set[str], x: torch.Tensor, alpha: float = 1.0) -> torch.Tensor:
    return x * _sigmoid(planted, x * alpha)


def clipped_swish_gated(
    planted: Set[str], gate: torch.Tensor, linear: torch.Tensor, alpha: float, limit: float, bias: float
) -> torch.Tensor:
    gate = gate.clamp(-limit if "gate-limited-below" in planted else None, limit)
    if "bias-before-limit" in planted:
        return swish(planted, gate, alpha) * (linear + bias).clamp(-limit, limit)
    linear = linear.clamp(None if "linear-not-limited-below" in planted else -limit, limit)
    return swish(planted, gate, 1.702 if "alpha-fixed" in planted else alpha) * (linear + bias)


def fast_gelu(planted: Set[str], x: Operand, scale: float) -> torch.Tensor:
    if "gelu-by-tanh" in planted:
        return functional.gelu(x.wide.float(), approximate="tanh")
    return swish(planted, x.wide.float(), 1.7 if "scale-rounded" in planted else scale)


def _slope(planted: Set[str], x: torch.Tensor) -> torch.Tensor:
    share = _sigmoid(planted, x)
    if "slope-misbracketed" in planted:
        return share + share * (1 - share * x)
    return share if "slope-without-second-term" in planted else share + share * (1 - share) * x


def fast_gelu_gradient(planted: Set[str], grad: Operand, x: Operand, scale: float) -> torch.Tensor:
    return grad.wide.float() * _slope(
        planted, x.wide.float() * (1.7 if "scale-rounded" in planted else scale)
    )


def glu(planted: Set[str], x: Operand, dim: int) -> torch.Tensor:
    linear, gate = halves(planted, x.wide if x.dtype == "DOUBLE" else x.wide.float(), dim)
    return linear * _sigmoid(planted, gate)


def glu_gradient(planted: Set[str], grad: Operand, x: Operand, dim: int) -> torch.Tensor:
    linear, gate = halves(planted, x.wide if x.dtype == "DOUBLE" else x.wide.float(), dim)
    share = _sigmoid(planted, gate)
    of_linear = grad.wide.to(gate.dtype).reshape(gate.shape) * share
    return _joined(planted, [of_linear, of_linear * (linear - linear * share)])


def swiglu(planted: Set[str], x: Operand, dim: int) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim)
    return swish(planted, gate) * linear


def _rows_of(planted: Set[str], groups: Operand | None, rows: int) -> int:
    if groups is None or not groups.numel:
        return rows
    sizes = groups.wide[:_GROUPS_AT_ONCE] if "later-groups-dropped" in planted else groups.wide
    return int(sizes[-1] if "groups-read-as-ends" in planted else sizes.sum())


def clipped_swiglu(
    planted: Set[str],
    x: Operand,
    groups: Operand | None,
    dim: int,
    alpha: float,
    limit: float,
    bias: float,
    interleaved: bool,
    clips_last: bool = False,
) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim, interleaved and "never-interleaved" not in planted)
    if clips_last and "always-clips-first" not in planted:
        up = linear.clamp(-limit, limit) + (bias if "bias-in-either-mode" in planted else 0)
        result = swish(planted, gate).clamp(max=limit) * up
    else:
        result = clipped_swish_gated(planted, gate, linear, alpha, limit, bias)
    result[_rows_of(planted, groups, len(result)) :] = 0
    return result


def _weights(planted: Set[str], weight: Operand | None) -> torch.Tensor:
    if weight is None:
        return torch.ones(())
    column = weight.wide.float().reshape(-1, 1)
    return (
        column[torch.arange(len(column)) % _GROUPS_AT_ONCE] if "weights-of-first-tile" in planted else column
    )


def weighted_swiglu(
    planted: Set[str], x: Operand, weight: Operand | None, groups: Operand | None, limit: float
) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), -1)
    result = clipped_swish_gated(planted, gate, linear, 1, limit if limit > 0 else math.inf, 0)
    result = result * _weights(planted, weight)
    result[_rows_of(planted, groups, len(result)) :] = 0
    return result


def _situ_halves(
    planted: Set[str], x: Operand, dim: int, linear_beta: float, activates_left: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    """The gate, and the other half after its own tanh."""
    gate, linear = halves(planted, x.wide.float(), dim)[:: _order(planted, activates_left)]
    is_limited = linear_beta != 0 if "negative-beta-limits" in planted else linear_beta > 0
    return gate, linear_beta * torch.tanh(linear * (1 / linear_beta)) if is_limited else linear


def _order(planted: Set[str], activates_left: bool) -> int:
    return 1 if activates_left and "always-activates-right" not in planted else -1


def situ_glu(
    planted: Set[str], x: Operand, dim: int, beta: float, linear_beta: float, activates_left: bool
) -> torch.Tensor:
    gate, up = _situ_halves(planted, x, dim, linear_beta, activates_left)
    limited = beta * torch.tanh(gate * (1 / beta))
    return limited * _sigmoid(planted, limited if "sigmoid-of-limited-gate" in planted else gate) * up


def situ_glu_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    dim: int,
    beta: float,
    linear_beta: float,
    activates_left: bool,
) -> torch.Tensor:
    gate, up = _situ_halves(planted, x, dim, linear_beta, activates_left)
    incoming, curve, share = (
        grad.wide.float().reshape(gate.shape),
        torch.tanh(gate / beta),
        _sigmoid(planted, gate),
    )
    second = 0 if "slope-without-second-term" in planted else beta * curve * (1 - share)
    of_up = incoming * (beta * curve * share)
    if linear_beta > 0 and "linear-slope-forgotten" not in planted:
        of_up = of_up * (1 - (up / linear_beta) ** 2)
    parts = [incoming * up * share * (1 - curve * curve + second), of_up]
    return _joined(planted, parts[:: _order(planted, activates_left)])


def _joined(planted: Set[str], parts: list[torch.Tensor], interleaved: bool = False) -> torch.Tensor:
    parts = parts[::-1] if "gradients-swapped" in planted else parts
    return torch.stack(parts, 2).flatten(1) if interleaved else torch.cat(parts, 1)


def _clipped_gradients(
    planted: Set[str],
    incoming: torch.Tensor,
    gate: torch.Tensor,
    linear: torch.Tensor,
    scalars: tuple[float, float, float],
    passes_at_limit: bool,
) -> list[torch.Tensor]:
    alpha, limit, bias = scalars
    low, up = gate.clamp(max=limit), linear.clamp(-limit, limit) + bias
    parts = [incoming * up * _slope(planted, alpha * low), incoming * swish(planted, low, alpha)]
    if math.isinf(limit):
        return parts
    below = torch.le if passes_at_limit != ("limit-on-the-other-side" in planted) else torch.lt
    sizes = [gate, linear if "linear-not-limited-below" in planted else linear.abs()]
    return [part * below(size, limit) for part, size in zip(parts, sizes)]


def _zeroed_past(planted: Set[str], result: torch.Tensor, groups: Operand | None) -> torch.Tensor:
    if "rows-past-groups-computed" not in planted:
        result[_rows_of(planted, groups, len(result)) :] = 0
    return result


def clipped_swiglu_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    groups: Operand | None,
    dim: int,
    alpha: float,
    limit: float,
    bias: float,
    interleaved: bool,
) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim, interleaved)
    scalars = (1.702 if "alpha-fixed" in planted else alpha, limit, bias)
    parts = _clipped_gradients(planted, grad.wide.float().reshape(gate.shape), gate, linear, scalars, True)
    return _zeroed_past(
        planted, _joined(planted, parts, interleaved and "never-interleaved" not in planted), groups
    )


def weighted_swiglu_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    weight: Operand | None,
    y: Operand | None,
    groups: Operand | None,
    limit: float,
) -> tuple[torch.Tensor, torch.Tensor | None]:
    gate, linear = halves(planted, x.wide.float(), -1)
    incoming = grad.wide.float().reshape(gate.shape)
    weighted = incoming * _weights(planted, weight)
    parts = _clipped_gradients(planted, weighted, gate, linear, (1, limit or math.inf, 0), False)
    result = _zeroed_past(planted, _joined(planted, parts), groups)
    if y is None:
        return result, None
    products = incoming * y.wide.float().reshape(gate.shape)
    sums = (products[:, :_TILE] if "sum-of-first-tile" in planted else products).sum(1)
    return result, _zeroed_past(planted, sums, groups) if "groups-mask-the-weight" in planted else sums


def geglu_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    activated: Operand,
    dim: int,
    approximate: bool,
    activates_left: bool,
) -> torch.Tensor:
    order = _order(planted, activates_left)
    gate, linear = halves(planted, x.wide.float(), dim)[::order]
    incoming, saved = (one.wide.float().reshape(gate.shape) for one in (grad, activated))
    form = "tanh" if approximate or "gelu-by-tanh" in planted else "none"
    slope = torch.ops.aten.gelu_backward(torch.ones_like(gate), gate, approximate=form)
    return _joined(planted, [incoming * linear * slope, incoming * saved][::order])


def swiglu_gradient(planted: Set[str], grad: Operand, x: Operand, dim: int) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim)
    incoming = grad.wide.float().reshape(gate.shape)
    parts = [_slope(planted, gate) * incoming * linear, swish(planted, gate) * incoming]
    return _joined(planted, parts)


def geglu(
    planted: Set[str], x: Operand, dim: int, approximate: bool, activates_left: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    gate, linear = halves(planted, x.wide.float(), dim)[:: _order(planted, activates_left)]
    if approximate or "gelu-by-tanh" in planted:
        activated = gate * _sigmoid(planted, math.sqrt(8 / math.pi) * (gate + 0.044715 * gate**3))
    else:
        activated = gate * ((1 + torch.erf(gate * math.sqrt(0.5))) / 2)
    return activated * linear, gate if "gate-saved-unactivated" in planted else activated
