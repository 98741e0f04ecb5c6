"""Moving sequences on one by one, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def advanced(
    planted: Set[str], sampled: Operand, lengths: Operand, tables: Operand, block: int
) -> tuple[torch.Tensor, ...]:
    rows = [(0, 0, 0, -1)] * lengths.numel
    for row, (token, length) in enumerate(zip(sampled.array.flat, lengths.array.flat)):
        page, place = divmod(int(length), block)
        start = 0 if "table-of-first-sequence" in planted else row * tables.shape[1]
        slot = int(tables.array.flat[min(start + page, tables.numel - 1)]) * block + place
        position = length + ("position-after-growing" in planted)
        rows[row] = token, position, length + 1, slot % 2**31 if "slot-in-32-bits" in planted else slot
    return tuple(torch.tensor(rows).T)
