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


def swiglu(planted: Set[str], x: Operand, dim: int) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim)
    return swish(planted, gate) * linear


def clipped_swiglu(
    planted: Set[str],
    x: Operand,
    groups: Operand | None,
    dim: int,
    alpha: float,
    limit: float,
    bias: float,
    interleaved: bool,
) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim, interleaved and "never-interleaved" not in planted)
    result = clipped_swish_gated(planted, gate, linear, alpha, limit, bias)
    if groups is not None and groups.numel:
        sizes = groups.wide[:_GROUPS_AT_ONCE] if "later-groups-dropped" in planted else groups.wide
        result[int(sizes[-1] if "groups-read-as-ends" in planted else sizes.sum()) :] = 0
    return result


def swiglu_gradient(planted: Set[str], grad: Operand, x: Operand, dim: int) -> torch.Tensor:
    gate, linear = halves(planted, x.wide.float(), dim)
    incoming = grad.wide.float().reshape(gate.shape)
    parts = [_slope(planted, gate) * incoming * linear, swish(planted, gate) * incoming]
    return torch.cat(parts[::-1] if "gradients-swapped" in planted else parts, 1)


def geglu(
    planted: Set[str], x: Operand, dim: int, approximate: bool, activates_left: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    left, right = halves(planted, x.wide.float(), dim)
    gate, linear = (
        (left, right) if activates_left and "always-activates-right" not in planted else (right, left)
    )
    if approximate or "gelu-by-tanh" in planted:
        activated = gate * _sigmoid(planted, math.sqrt(8 / math.pi) * (gate + 0.044715 * gate**3))
    else:
        activated = gate * ((1 + torch.erf(gate * math.sqrt(0.5))) / 2)
    return activated * linear, gate if "gate-saved-unactivated" in planted else activated
