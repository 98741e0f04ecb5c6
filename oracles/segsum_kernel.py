"""The decay matrix and its gradient in float32, a row at a time, with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import added, stored

_TILE = 64  # rows


def _carried(planted: Set[str], sums: torch.Tensor, row: int) -> torch.Tensor:
    if "carry-lost-between-tiles" in planted and row % _TILE == 0:
        return torch.zeros_like(sums)
    return stored(sums, "BF16") if "running-sum-in-16-bits" in planted else sums


def decays(planted: Set[str], x: Operand) -> torch.Tensor:
    values, size = x.wide.float(), x.shape[-1]
    sums, result = torch.zeros_like(values), values.new_zeros(*x.shape, size)
    for row in range(size):
        sums = _carried(planted, sums, row)
        sums[..., : row + ("diagonal-counted" in planted)] += values[..., row, None]
        result[..., row, : row + 1] = sums[..., : row + 1].exp()
    return result


def gradient(planted: Set[str], grad: Operand, decay: Operand) -> torch.Tensor:
    terms = grad.wide.float() * decay.wide.float()
    sums, result = terms.new_zeros(2, *grad.shape[:-1])
    for row in range(grad.shape[-1] - 1, 0, -1):
        sums = _carried(planted, sums, row + 1) + terms[..., row, :]
        result[..., row] = added(planted, sums[..., : row + ("diagonal-counted" in planted)], -1)[..., 0]
    return result
