"""Blending in float32, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def blended(
    planted: Set[str], front: Operand, back: Operand | None, mask: Operand, opaque: float
) -> torch.Tensor:
    near, share = front.wide.float(), mask.wide.float() / (opaque + ("alpha-over-256" in planted))
    if "alpha-of-next-pixel" in planted:
        share = share.roll(-1, -2)
    far = torch.zeros(()) if back is None else back.wide.float()
    mixed = far + (near - far) * share
    return mixed.nan_to_num().round().long() if front.dtype == "UINT8" else mixed
