"""QuantScatter in float32, batch by batch, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps


def updated(
    planted: Set[str],
    cache: Operand,
    indices: Operand,
    updates: Operand,
    scales: Operand,
    zero_points: Operand | None,
    axis: int,
    mode: str = "nearest",
) -> torch.Tensor | None:
    if not updates.numel:
        return None
    shift = None if zero_points is None else zero_points.wide.flatten()
    scaled = steps.shifted(planted, updates.wide.float(), scales.wide.flatten(), shift, True)
    codes, result = steps.converted(planted, scaled, cache.dtype, mode), cache.wide
    listed = indices.wide.tolist()
    for number, index in enumerate(listed):
        batch, start = index if indices.rank == 2 else (number, index)
        if "batch-index-ignored" in planted:
            batch = number
        if "place-of-first-batch" in planted:
            start = listed[0][1] if indices.rank == 2 else listed[0]
        length = 1 if "only-first-row-written" in planted else updates.shape[axis]
        rows = codes[number : number + 1].narrow(axis, 0, length)
        result[batch : batch + 1].narrow(axis, start, length).copy_(rows)
    return result
