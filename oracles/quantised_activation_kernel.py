"""Activations and their quantisation in float32, with the mistakes of fusing them."""

import math
from collections.abc import Sequence, Set
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from aclnn_cts.compare import Operand, Tensor

from . import quant_steps as steps
from .gated_kernel import halves, swish
from .quant_mx_axes_kernel import of_both_axes
from .quantised_swiglu import Gate
from .quantised_swiglu_kernel import Outputs, completed, gated, loaded, scaled_input, walk


def gelu(
    planted: Set[str],
    x: Operand,
    scale: Operand | None,
    offset: Operand | None,
    by_tanh: bool,
    is_static: bool,
    mode: str,
    dtype: str,
) -> Outputs:
    values = x.wide.float()
    if by_tanh or "gelu-by-tanh" in planted:
        y = values * (math.sqrt(8 / math.pi) * (values + 0.044715 * values**3)).sigmoid()
    else:
        y = values * ((1 + torch.erf(values * math.sqrt(0.5))) / 2)
    y, factors = steps.handed_over(planted, y, x.dtype), None if scale is None else scale.wide
    if is_static and factors is not None:
        y = steps.shifted(planted, y, factors, None if offset is None else offset.wide, False)
        return steps.converted(planted, y, dtype, mode), None
    return steps.symmetric(planted, steps.smoothed(planted, y, factors), dtype, rounding=mode)


def _groups(planted: Set[str], groups: Operand | None, counts: bool, rows: int) -> torch.Tensor:
    """The group of each row that is computed."""
    if groups is not None and not counts:
        sizes = np.diff(groups.array, prepend=0)
        return walk(planted - {"groups-read-as-ends"}, Operand(Tensor(sizes.shape, "INT64"), sizes), rows)
    return walk(planted, groups, rows)


def smoothed_swiglu(
    planted: Set[str], inputs: Sequence[Any], activates_left: bool, is_static: bool, counts: bool, dtype: str
) -> Outputs:
    x, smooth, offsets, listed = inputs
    rows = math.prod(x.shape[:-1])
    groups = _groups(planted, listed, counts, rows)
    if not len(groups):
        return None
    y = gated(planted, x.wide.float().reshape(rows, -1)[: len(groups)], Gate(activates_left))
    y = steps.handed_over(planted, y, x.dtype)
    if smooth is not None:
        y = y * loaded(planted, smooth, "quant-scale", groups, True)
    if not is_static:
        codes, scales = steps.symmetric(planted, y, dtype)
        return completed(codes, rows), completed(
            scales if "scale-not-inverted" in planted else 1 / scales, rows
        )
    if offsets is not None:
        shift = loaded(planted, offsets, "offset", groups, True)
        y = (y.round() if "offset-after-rounding" in planted else y) + shift
    return completed(steps.converted(planted, y, dtype), rows), None


def microscaled_swiglu(
    planted: Set[str],
    x: Operand,
    groups: Operand | None,
    counts: bool,
    gate: Sequence[Any],
    axis: int,
    mode: str,
    algorithm: int,
    dtype: str,
) -> Outputs:
    how = Gate(*gate)
    shape = [size // 2 if one == how.dim % x.rank else size for one, size in enumerate(x.shape)]
    y = steps.handed_over(planted, gated(planted, x.wide.float(), how), x.dtype).reshape(-1, shape[-1])
    y[len(_groups(planted, groups, counts, len(y))) :] = 0
    return steps.mx(planted, y.reshape(shape), dtype, axis, 32, mode, algorithm)


def swiglu_on_both_axes(
    planted: Set[str],
    x: Operand,
    ends: Operand | None,
    activates_left: bool,
    mode: str,
    algorithm: int,
    dtype: str,
) -> Outputs:
    y = steps.handed_over(planted, gated(planted, x.wide.float(), Gate(activates_left)), x.dtype)
    return of_both_axes(planted, y, ends, dtype, mode, algorithm)


def _gradients(
    planted: Set[str], gate: torch.Tensor, linear: torch.Tensor, incoming: torch.Tensor
) -> list[torch.Tensor]:
    share = 1 / (1 + torch.exp(-gate))
    slope = share if "slope-without-second-term" in planted else share + share * (1 - share) * gate
    return [incoming * linear * slope, incoming * swish(planted, gate)]


def swiglu_gradient_on_both_axes(
    planted: Set[str],
    x: Operand,
    grad: Operand,
    ends: Operand | None,
    activates_left: bool,
    algorithm: int,
    dtype: str,
) -> Outputs:
    step = 1 if activates_left or "always-activates-left" in planted else -1
    gate, linear = halves(planted, x.wide.float(), -1)[::step]
    parts = _gradients(planted, gate, linear, grad.wide.float().reshape(gate.shape))
    y = torch.cat(parts[:: -step if "gradients-swapped" in planted else step], 1).reshape(x.shape)
    return of_both_axes(planted, steps.handed_over(planted, y, x.dtype), ends, dtype, "rint", algorithm)


def weighted_swiglu_gradient(planted: Set[str], inputs: Sequence[Any], limit: float) -> Outputs:
    grad, x, weight, origin, counts = inputs
    if not x.numel:
        return None
    gate, linear = halves(planted, x.wide.float(), -1)
    plain = incoming = grad.wide.float().reshape(gate.shape)
    if weight is not None and "weight-left-out" not in planted:
        incoming = plain * weight.wide.float().reshape(-1, 1)
    if limit > 0:
        parts = _gradients(planted, gate.clamp(max=limit), linear.clamp(-limit, limit), incoming)
        is_outside = torch.gt if "mask-keeps-the-limit" in planted else torch.ge
        reaches = gate.abs() if "gate-limited-below" in planted else gate, linear.abs()
        parts = [one.masked_fill(is_outside(reach, limit), 0) for one, reach in zip(parts, reaches)]
    else:
        parts = _gradients(planted, gate, linear, incoming)
    used = len(gate) if "rows-past-groups-not-zeroed" in planted else len(walk(planted, counts, len(gate)))
    of_x = completed(torch.cat(parts, 1)[:used], len(gate))
    if weight is None:
        return of_x, None
    products = (incoming if "weight-gradient-weighted" in planted else plain) * origin.wide.float().reshape(
        gate.shape
    )
    tiles = products.split(steps.TILE, 1)[: 1 if "sum-of-first-tile" in planted else None]
    return of_x, completed(torch.stack([tile.sum(1) for tile in tiles]).sum(0)[:used], len(gate))


def _situ(planted: Set[str], x: torch.Tensor, betas: Sequence[float], activates_left: bool) -> torch.Tensor:
    gate, up = halves(planted, x, -1)[:: 1 if activates_left or "always-activates-left" in planted else -1]
    beta, linear_beta = betas
    if linear_beta > 0 and "linear-beta-ignored" not in planted:
        up = linear_beta * (1 - 2 / (torch.exp(up * (2 / linear_beta)) + 1))
    limited = beta * torch.tanh(gate / beta)
    return limited * functional.sigmoid(limited if "sigmoid-of-limited-gate" in planted else gate) * up


def microscaled_situ(
    planted: Set[str], x: Operand, betas: Sequence[float], activates_left: bool, dtype: str
) -> Outputs:
    y = _situ(planted, x.wide.float(), betas, activates_left)
    return steps.mx(planted, steps.handed_over(planted, y, x.dtype), dtype)


def dequantised_situ(
    planted: Set[str], inputs: Sequence[Any], betas: Sequence[float], activates_left: bool, is_static: bool
) -> Outputs:
    x, weight, by_row, bias, scale, offset = inputs
    values = scaled_input(planted, x, weight, by_row, bias, walk(planted, None, math.prod(x.shape[:-1])))
    y = _situ(planted, values, betas, activates_left)
    if is_static:
        y = steps.shifted(planted, y, scale.wide, None if offset is None else offset.wide, True)
        return steps.converted(planted, y, "INT8", "trunc"), None
    y = steps.smoothed(planted, y, None if scale is None else scale.wide)
    return steps.symmetric(planted, y, "INT8", rounding="trunc")
