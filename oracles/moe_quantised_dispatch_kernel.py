"""Dispatching to a range of experts, from the steps in `moe_dispatch_kernel` and `quant_steps`."""

from collections.abc import Set

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Array, Operand

from . import moe_dispatch_kernel as plain
from . import quant_steps as steps
from .moe_dispatch_kernel import indices, listed, moved, plan
from .moe_quantised_dispatch import BLOCKS, CUMULATIVE, KEYS_AND_VALUES, Mode


def _pairs(planted: Set[str], counts: Array, start: int, room: int) -> torch.Tensor:
    busy = np.flatnonzero((counts > 0) | ("empty-experts-among-the-keys" in planted))
    keys = busy if "keys-counted-from-the-range" in planted else busy + start
    return pad(torch.from_numpy(np.stack([keys, counts[busy]], 1)), (0, 0, 0, room - len(busy)))


def _quantised(
    planted: Set[str], rows: torch.Tensor, mode: int, offset: Operand | None, dtype: str, scales_out: Operand
) -> tuple[torch.Tensor, torch.Tensor | None]:
    if mode in (Mode.STATIC, Mode.HIFLOAT8_CAST, Mode.HIFLOAT8_STATIC):
        rows = rows.round() if offset and "offset-after-rounding" in planted else rows
        return steps.converted(planted, rows + (offset.wide.float() if offset else 0), dtype), None
    if mode not in BLOCKS:
        return steps.symmetric(planted, rows, dtype)
    if scales_out.dtype != "FLOAT":
        return steps.mx(planted, rows, dtype)
    codes, scales = steps.symmetric(planted, rows, dtype, (BLOCKS[mode],))
    return codes, pad(scales, (0, scales.shape[-1] % 2))


def init_routing(
    planted: Set[str],
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    limits: tuple[int, int],
    capacity: int | None,
    kind_of_counts: int | None,
    mode: int,
    scatters: bool,
    outputs: tuple[Operand, Operand, Operand],
) -> tuple[torch.Tensor | None, ...] | None:
    (out, counts_out, scales_out), active = outputs, range(*limits)
    if not out.numel:
        return None
    made = plan(planted, experts, active, capacity, int(np.prod(out.shape[:-1])))
    slots, counts, scales = made.slot_of_row, None, None
    if kind_of_counts == KEYS_AND_VALUES:
        counts = _pairs(planted, made.counts, active.start, counts_out.shape[0])
    elif kind_of_counts is not None:
        counts = listed(planted, made.counts, kind_of_counts == CUMULATIVE, capacity)
    rows = moved(planted, x.native, slots, experts)
    if mode == Mode.NONE and scale:
        unsorted = np.arange(len(slots)) % experts.numel
        scales = moved(
            planted, scale.native, unsorted if "scales-left-unsorted" in planted else slots, experts
        )
    elif mode != Mode.NONE:
        owners = experts.wide.flatten()[torch.from_numpy(slots)]
        owners -= 0 if "smoothing-counted-from-expert-zero" in planted else active.start
        factors = scale.wide[owners % scale.shape[0]].view(len(rows), -1) if scale else None
        smoothed = steps.smoothed(planted, rows, factors)
        rows, scales = _quantised(planted, smoothed, mode, offset, out.dtype, scales_out)
        if "padding-is-quantised" not in planted and "padding-not-cleared" not in planted:
            rows[torch.from_numpy(slots < 0)] = 0
    return rows, indices(planted, made, scatters), counts, scales


def with_weights(
    planted: Set[str],
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    limits: tuple[int, int],
    capacity: int | None,
    kind_of_counts: int | None,
    mode: int,
    scatters: bool,
    outputs: tuple[Operand, Operand, Operand],
    weights: Operand | None,
) -> tuple[torch.Tensor | None, ...] | None:
    routed = init_routing(
        planted, x, experts, scale, offset, limits, capacity, kind_of_counts, mode, scatters, outputs
    )
    if routed is None or not weights:
        return routed and (*routed, None)
    slots = plan(planted, experts, range(*limits), capacity, int(np.prod(outputs[0].shape[:-1]))).slot_of_row
    sources = np.arange(len(slots)) % experts.numel if "weights-left-unsorted" in planted else slots
    return *routed, torch.from_numpy(np.where(slots < 0, 0, weights.array.reshape(-1)[sources]))


def init_quantised(
    planted: Set[str],
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    end: int,
    capacity: int | None,
    kind_of_counts: int,
    counts_before_capacity: bool,
    mode: int,
    out: Operand,
) -> tuple[torch.Tensor | None, ...] | None:
    if not out.numel or not experts.numel:
        return None
    rows, places, *counts = plain.init_routing(
        planted, x, experts, end, capacity, kind_of_counts, counts_before_capacity, out
    )
    assert rows is not None
    slots = torch.from_numpy(
        plan(planted, experts, range(end) if capacity else None, capacity, len(rows)).slot_of_row
    )
    factors = (
        scale.wide[experts.wide.flatten()[slots] % scale.shape[0]].view(len(rows), -1) if scale else None
    )
    rows, scales = _quantised(planted, steps.smoothed(planted, rows, factors), mode, offset, out.dtype, out)
    if "padding-is-quantised" not in planted and "padding-not-cleared" not in planted:
        rows[slots < 0] = 0
    return rows, places, *counts, scales


def init_numbered(
    planted: Set[str],
    x: Operand,
    numbers: Operand,
    experts: Operand,
    scale: float,
    offset: float,
    out: Operand,
) -> tuple[torch.Tensor, ...] | None:
    routed = plain.init_numbered(planted, x, numbers, experts, out)
    return routed and (steps.converted(planted, routed[0].float() * scale + offset, "INT8"), *routed[1:])


def permute_in_blocks(
    planted: Set[str], tokens: Operand, experts: Operand, is_quantised: bool, out: Operand
) -> tuple[torch.Tensor | None, ...] | None:
    if not out.numel:
        return None
    rows, places = plain.permute(planted, tokens, experts, out)
    rows, scales = steps.mx(planted, rows.float(), out.dtype) if is_quantised else (rows, None)
    return rows, places, scales
