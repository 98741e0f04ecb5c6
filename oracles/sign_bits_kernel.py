"""Sign bits as a vector unit has them: the mask of a comparison with 0, with the first element lowest."""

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


def unpack(planted: Set[str], x: Operand) -> torch.Tensor:
    mask = x.wide[:, None] >> torch.arange(8) & 1
    if "sign-bits-later-tiles-reversed" in planted:
        mask[_TILE:] = mask[_TILE:].flip(-1)
    if "sign-bits-lose-partial-block" in planted and x.numel > 32:
        mask[x.numel // 32 * 32 :] = 0
    return torch.where(mask == 1, 1.0, 0.0 if "clear-bit-gives-zero" in planted else -1.0)
