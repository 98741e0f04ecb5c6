"""Runs as a device writes them: each is one stretch of memory for every place of the axes before it."""

import math
from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

_CORES = 48
_BUFFER = 16384  # elements that are copied at once


def _copied(
    planted: Set[str], target: torch.Tensor, offsets: torch.Tensor, updates: torch.Tensor, axis: int
) -> torch.Tensor:
    heads, width = math.prod(target.shape[1:axis]), math.prod(target.shape[axis + 1 :])
    stretches = updates.reshape(len(updates) * heads, -1)
    if "runs-share-first-offset" in planted and heads > 1:
        offsets = offsets[:1].expand(offsets.shape)
    if "run-offset-in-8-bits" in planted:
        offsets = offsets % 256
    if "last-runs-lost" in planted and len(stretches) > _CORES:
        stretches = stretches[: len(stretches) // _CORES * _CORES]
    if "run-loses-its-tail" in planted and stretches.shape[1] > _BUFFER:
        stretches = stretches[:, : stretches.shape[1] // _BUFFER * _BUFFER]
    numbers = torch.arange(len(stretches))
    starts = (numbers * target.shape[axis] + offsets[numbers // heads]) * width
    memory = target.reshape(-1)
    memory[starts[:, None] + torch.arange(stretches.shape[1])] = stretches
    return memory.reshape(target.shape)


def into_batches(
    planted: Set[str], x: Operand, offsets: Operand, updates: Operand, axis: int
) -> torch.Tensor:
    return _copied(planted, x.wide, offsets.wide.reshape(-1), updates.wide, axis)


def into_members(
    planted: Set[str],
    members: tuple[Operand, ...],
    offsets: Operand,
    updates: Operand,
    mask: Operand | None,
    axis: int,
) -> list[torch.Tensor]:
    results = _copied(planted, torch.stack([one.wide for one in members]), offsets.wide, updates.wide, axis)
    if mask is None or "member-mask-ignored" in planted:
        return list(results)
    return [new if is_wanted else old.wide for new, old, is_wanted in zip(results, members, mask.wide)]
