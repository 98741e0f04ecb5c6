"""SignBitsPack as a vector unit does it: a comparison with 0 gives a mask, with the first element lowest."""

from collections.abc import Set

import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand

_TILE = 1024  # bytes


def pack(planted: Set[str], x: Operand) -> torch.Tensor:
    values = x.wide.float()
    if "sign-bits-through-half" in planted:
        values = values.half().float()
    if "sign-bits-lose-partial-byte" in planted:
        values[x.numel // 8 * 8 :] = -1
    rows = F.pad(values, (0, -x.numel % 8), value=-1).reshape(-1, 8)
    if "sign-bits-later-tiles-reversed" in planted:
        rows[_TILE:] = rows[_TILE:].flip(-1)
    mask = rows > 0 if "sign-bits-zero-is-negative" in planted else rows >= 0
    return (mask * 2 ** torch.arange(8)).sum(-1)
