"""ScatterNdUpdate as a device does it: coordinates become row numbers, and cores copy the rows."""

import math
from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

_CORES = 48
_BUFFER = 16384  # elements of a row that are copied at once


def update(planted: Set[str], x: Operand, indices: Operand, updates: Operand) -> torch.Tensor | None:
    if not updates.numel:
        return None
    depth = indices.shape[-1]
    width = math.prod(x.shape[depth:])
    table, rows = x.wide.reshape(-1, width), updates.wide.reshape(-1, width)
    steps = [math.prod(x.shape[axis + 1 : depth]) for axis in range(depth)]
    if "nd-update-third-stride-wrong" in planted and depth > 2:
        steps[-3] = x.shape[depth - 2]
    targets = (indices.wide.reshape(-1, depth) * torch.tensor(steps)).sum(-1)
    if "nd-update-offset-in-16-bits" in planted:
        targets %= 1 << 16
    if "nd-update-loses-last-rows" in planted and len(rows) > _CORES:
        targets = targets[: len(rows) // _CORES * _CORES]
    if "nd-update-loses-row-tail" in planted and width > _BUFFER:
        width -= width % _BUFFER
    rows = rows[: len(targets), :width]
    if "nd-update-adds-duplicates" in planted and len(targets.unique()) < len(targets):
        table[targets, :width] = rows.new_zeros(())
        table[:, :width].index_put_((targets,), rows, accumulate=True)
    else:  # from the last to the first, so that another duplicate wins than in the oracle
        table[targets.flip(0), :width] = rows.flip(0)
    return table
