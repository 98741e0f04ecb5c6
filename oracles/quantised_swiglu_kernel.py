"""SwiGLU and its quantisation in float32, with the mistakes of fusing them and of walking through groups."""

import math
from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps
from .gated_kernel import clipped_swish_gated, halves, swish
from .quantised_swiglu import LEAST_MAXIMUM, Gate

Outputs = tuple[torch.Tensor | None, ...] | None


def walk(planted: Set[str], counts: Operand | None, rows: int) -> torch.Tensor:
    """The group of each row that is computed."""
    if counts is None:
        return torch.zeros(rows, dtype=torch.int64)
    sizes = counts.wide.clamp(0, rows)
    if "groups-read-as-ends" in planted:
        sizes = sizes.cummax(0).values.diff(prepend=sizes.new_zeros(1))
    if "empty-group-not-counted" in planted:
        sizes = sizes[sizes > 0]
    if "later-groups-dropped" in planted:
        sizes = sizes[:256]
    groups = torch.arange(len(sizes)).repeat_interleave(sizes)[:rows]
    return torch.cat([groups[:1], groups[:-1]]) if "group-switches-a-row-late" in planted else groups


def loaded(
    planted: Set[str], table: Operand, name: str, groups: torch.Tensor, by_group: bool = False
) -> torch.Tensor:
    rows = table.wide[:, None] if by_group and table.rank == 1 else torch.atleast_2d(table.wide)
    rows = steps.by_channel(planted, rows)
    return rows[:1] if len(rows) == 1 or f"{name}-of-first-group" in planted else rows[groups]


def gated(planted: Set[str], x: torch.Tensor, gate: Gate) -> torch.Tensor:
    left, right = halves(planted, x, gate.dim, gate.mode == 1 and "never-interleaved" not in planted)
    is_left = gate.activates_left or "always-activates-left" in planted
    active, linear = (left, right) if is_left else (right, left)
    if gate.mode == 0:
        return swish(planted, active) * linear
    if gate.mode == 3:
        return swish(planted, active).clamp(max=gate.limit) * linear.clamp(-gate.limit, gate.limit)
    return clipped_swish_gated(planted, active, linear, gate.alpha, gate.limit, gate.bias)


def completed(computed: torch.Tensor, rows: int, filling: float = 0) -> torch.Tensor:
    return torch.cat([computed, computed.new_full((rows - len(computed), *computed.shape[1:]), filling)])


def scaled_input(
    planted: Set[str],
    x: Operand,
    weight: Operand | None,
    by_row: Operand | None,
    bias: Operand | None,
    groups: torch.Tensor,
) -> torch.Tensor:
    """As [rows, columns], with the rows that `groups` has."""
    values = x.wide.reshape(-1, x.shape[-1])[: len(groups)].float()
    shift = None if bias is None or "bias-left-out" in planted else loaded(planted, bias, "bias", groups)
    is_first = bias is not None and bias.dtype == "INT32" and "integer-bias-after-scales" not in planted
    if shift is not None and (is_first or "float-bias-before-scales" in planted):
        values, shift = values + shift, None
    if "integers-through-float16" in planted and x.dtype == "INT32":
        values = values.half().float()
    if weight is not None:
        values = values * loaded(planted, weight, "weight-scale", groups)
    if by_row is not None:
        places = torch.arange(len(groups))
        if "row-scales-restart-in-each-group" in planted:
            places = places - torch.searchsorted(groups, groups)
        values = values * by_row.wide.float().flatten()[places % by_row.numel, None]
    return values if shift is None else values + shift


def dequantised(
    planted: Set[str],
    inputs: Sequence[Any],
    gate: Sequence[Any],
    is_static: bool,
    by_group: bool,
    dtype: str,
    rounding: str = "nearest",
) -> Outputs:
    x, weight, by_row, bias, scale, offset, counts = inputs
    rows, how = math.prod(x.shape[:-1]), Gate(*gate)
    if not x.numel:
        return None
    groups = walk(planted, counts, rows)
    if not len(groups):
        return None
    values = scaled_input(planted, x, weight, by_row, bias, groups)
    if how.dim % x.rank == x.rank - 1:
        y = gated(planted, values, how._replace(dim=-1))
    else:
        y = gated(planted, values.reshape(x.shape), how).reshape(-1, x.shape[-1])
        rows = len(y)
    factors = 1 if scale is None else loaded(planted, scale, "quant-scale", groups, by_group)
    if not is_static:
        codes, scales = steps.symmetric(planted, y * factors, dtype, rounding=rounding)
        return completed(codes, rows), completed(scales, rows)
    y = y * factors if "other-winner" in planted else y / factors
    if offset is not None:
        shift = loaded(planted, offset, "offset", groups, by_group)
        y = (y.round() if "offset-after-rounding" in planted else y) + shift
    return completed(steps.converted(planted, y, dtype, rounding), rows), None


def _by_group(
    planted: Set[str], y: torch.Tensor, groups: torch.Tensor, count: int, most: float
) -> torch.Tensor:
    tops = y.amax(1).abs() if "maximum-without-abs" in planted else y.abs().amax(1)
    if "maximum-kept-from-last-group" in planted:
        tops = tops.cummax(0).values
    sizes = torch.full((count,), 1e-8).scatter_reduce(0, groups, tops, "amax")
    return sizes / (15 if "largest-code-ignored" in planted else most)


def grouped(
    planted: Set[str],
    inputs: Sequence[Any],
    mode: int,
    rounds_scale: bool,
    limit: float,
    most: float,
    dtype: str,
    gives_origin: bool,
) -> Outputs:
    x, weight, counts, given_scale = inputs
    rows = math.prod(x.shape[:-1])
    groups = walk(planted, counts, rows)
    if not len(groups):
        return None
    gate = Gate(True, mode=2, limit=limit) if limit > 0 else Gate(True)
    y = gated(planted, x.wide.float().reshape(rows, -1)[: len(groups)], gate)
    if weight is not None and "weight-left-out" not in planted:
        y = y * weight.wide.float().reshape(rows, 1)[: len(groups)]
    origin = completed(y, rows) if gives_origin else None
    if mode == 2:
        scaled = y * loaded(planted, given_scale, "quant-scale", groups, True)
        return completed(steps.converted(planted, scaled, dtype), rows), None, origin
    if mode == 3:
        scales = _by_group(planted, y, groups, 1 if counts is None else counts.numel, most)
        return completed(steps.converted(planted, y / scales[groups, None], dtype), rows), scales, origin
    if mode == 0 and "maximum-keeps-infinity" not in planted:
        y = y.nan_to_num(0, 0, 0)
    if mode == 1 or (rounds_scale and "round-scale-ignored" not in planted):
        block = 32 if mode else 128
        codes, scales = steps.mx(planted, y, dtype, -1, block, "rint", 1, 0, LEAST_MAXIMUM, mode == 1)
    else:
        least = LEAST_MAXIMUM / (448 if dtype == "FLOAT8_E4M3FN" else 57344)
        codes, scales = steps.symmetric(planted, y, dtype, (128,), "rint", scale_limits=(least, math.inf))
    return completed(codes, rows), completed(scales, rows, 1), origin
