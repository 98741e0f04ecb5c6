"""Dispatching tokens as a device does: runs of slots are sorted and merged, counted, and their rows moved."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Array, Operand

_RUN = 2048  # slots that one core sorts
_TILE = 8192  # columns that are moved at once
_STALE = 1  # what a buffer holds that nothing has cleared


class Plan(NamedTuple):
    sorted_slots: Array  # the active ones first
    row_of_slot: Array
    slot_of_row: Array  # -1 for padding, and past the last active slot
    counts: Array  # for each active expert, if they are known


def _sorted_slots(planted: Set[str], ids: Array) -> Array:
    keys, slots = (
        ids.astype(np.float16) if "experts-sorted-as-16-bit-floats" in planted else ids,
        np.arange(len(ids)),
    )
    if "unstable-sort" in planted:
        return np.lexsort((-slots, keys))
    if "unstable-merge-of-runs" in planted:
        return np.lexsort((slots, -(slots // _RUN), keys))
    return keys.argsort(kind="stable")


def plan(planted: Set[str], experts: Operand, active: range | None, capacity: int | None, rows: int) -> Plan:
    ids = experts.array.reshape(-1).astype(np.int64)
    counts, present = np.zeros(0, np.int64), len(ids)
    if active is not None:
        ids = ids - active.start
        is_active = (ids >= 0) & (ids < len(active) + ("end-of-the-range-included" in planted))
        ids, present = np.where(is_active, ids, len(active) + 1), int(is_active.sum())
        counts = np.bincount(ids, minlength=len(active))[: len(active)]
    order = _sorted_slots(planted, ids)
    slots, targets = order[:present], np.arange(present)
    if capacity is not None:
        owners = ids[slots].clip(max=len(counts) - 1)
        turns = targets - (counts.cumsum() - counts)[owners]
        if "capacity-restarts-in-each-run" in planted:
            turns = np.minimum(turns, targets % _RUN)
        if "empty-expert-gets-no-rows" in planted:
            owners = ((counts > 0).cumsum() - 1)[owners]
        room = capacity - ("capacity-one-short" in planted) + ("capacity-one-over" in planted)
        targets = np.where(turns < room, owners * capacity + turns, -1)
    row_of_slot = np.full(len(ids), 0 if "dropped-slot-points-at-row-zero" in planted else -1)
    row_of_slot[slots[targets >= 0]] = targets[targets >= 0]
    if "indices-past-the-kept-rows-dropped" in planted:
        row_of_slot[row_of_slot >= rows] = -1
    slot_of_row, fits = np.full(rows, -1), (targets >= 0) & (targets < rows)
    slot_of_row[targets[fits]] = slots[fits]
    return Plan(order, row_of_slot, slot_of_row, counts)


def moved(planted: Set[str], tokens: torch.Tensor, slots: Array, experts: Operand) -> torch.Tensor:
    if not experts.numel:
        return tokens.new_zeros((len(slots), *tokens.shape[1:]))
    count = experts.shape[0]
    sources = slots % count if "token-of-a-slot-by-columns" in planted else slots // (experts.numel // count)
    rows = tokens[torch.from_numpy(sources)]
    if "last-tile-of-a-long-row-lost" in planted and rows.shape[-1] > _TILE:
        rows[..., rows.shape[-1] // _TILE * _TILE :] = 0
    rows[torch.from_numpy(slots < 0)] = _STALE if "padding-not-cleared" in planted else 0
    return rows


def listed(planted: Set[str], counts: Array, is_cumulative: bool, capacity: int | None) -> torch.Tensor:
    if "counts-after-the-capacity" in planted and capacity is not None:
        counts = counts.clip(max=capacity)
    if "counts-in-16-bit-floats" in planted:
        counts = counts.clip(max=65504).astype(np.float16).astype(np.int64)
    if "empty-expert-skipped-in-the-counts" in planted:
        counts = counts[np.argsort(counts == 0, kind="stable")]
    if is_cumulative:
        sums = counts.cumsum() - (counts if "cumulative-counts-exclusive" in planted else 0)
        counts = sums * (counts > 0) if "cumulative-count-of-an-empty-expert-zero" in planted else sums
    return torch.from_numpy(counts)


def indices(planted: Set[str], made: Plan, scatters: bool = False) -> torch.Tensor:
    scatters ^= "gather-and-scatter-indices-swapped" in planted
    return torch.from_numpy(made.sorted_slots if scatters else made.row_of_slot)


def permute(planted: Set[str], tokens: Operand, experts: Operand, out: Operand) -> tuple[torch.Tensor, ...]:
    made = plan(planted, experts, None, None, out.shape[0])
    slots = made.slot_of_row
    if "first-rows-cut-off" in planted:
        slots = made.sorted_slots[experts.numel - len(slots) :]
    return moved(planted, tokens.native, slots, experts), indices(planted, made)


def init_routing(
    planted: Set[str],
    x: Operand,
    experts: Operand,
    end: int,
    capacity: int | None,
    kind_of_counts: int,
    counts_before_capacity: bool,
    out: Operand,
) -> tuple[torch.Tensor | None, ...]:
    is_padded = capacity is not None
    active = range(end) if is_padded or kind_of_counts else None
    made = plan(planted, experts, active, capacity, int(np.prod(out.shape[:-1])))
    return (
        moved(planted, x.native, made.slot_of_row, experts),
        indices(planted, made),
        listed(planted, made.counts, kind_of_counts == 1, None) if kind_of_counts and not is_padded else None,
        listed(planted, made.counts, False, capacity) if is_padded and counts_before_capacity else None,
    )


def init_numbered(
    planted: Set[str], x: Operand, numbers: Operand, experts: Operand, out: Operand
) -> tuple[torch.Tensor, ...] | None:
    if not experts.numel:
        return None
    slots = torch.from_numpy(_sorted_slots(planted, experts.array.reshape(-1)))
    order = slots if "numbers-of-slots-ignored" in planted else numbers.wide.flatten()[slots]
    rows = torch.empty_like(order).scatter_(0, order, torch.arange(len(order)))
    places = order if "gather-and-scatter-indices-swapped" in planted else rows
    return x.native[order[: out.shape[0]] % x.shape[0]], places, experts.wide.flatten()[slots]


def ends_of_experts(planted: Set[str], experts: Operand, count: int) -> torch.Tensor:
    ends = np.searchsorted(experts.array, np.arange(count), "right")
    return listed(planted, np.diff(ends, prepend=0), True, None)
