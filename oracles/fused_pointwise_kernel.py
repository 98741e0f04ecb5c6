"""Gated units of the last axis in float32, with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from . import gated_kernel


def gelu_mul(planted: Set[str], x: Operand, approximate: bool) -> torch.Tensor | None:
    return gated_kernel.geglu(planted, x, -1, approximate, True)[0] if x.numel else None


def fatrelu_mul(planted: Set[str], x: Operand, threshold: Operand) -> torch.Tensor | None:
    if not x.numel:
        return None
    gate, linear = gated_kernel.halves(planted, x.wide.float(), -1)
    limit = 0.0 if "threshold-ignored" in planted else float(threshold.wide)
    return gate.masked_fill(gate <= limit if "threshold-dropped" in planted else gate < limit, 0) * linear
