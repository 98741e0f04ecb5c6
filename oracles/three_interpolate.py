"""The gradient of interpolating each point from three others."""

from collections.abc import Set

import torch

from aclnn_cts.compare import FLOAT32_TINY, Expected, Operand, roundoff

from .stencil import Spots, Stencil

_TILE = 64


def gradient(grad: Operand, indices: Operand, weights: Operand, count: int) -> Expected:
    factors, grads = weights.wide.mT, grad.wide.flatten(2)
    spots = Spots(indices.wide.mT, factors, factors.abs() * roundoff(grad.dtype) + FLOAT32_TINY)
    unbounded = ~factors.isfinite().all(2, keepdim=True).all(1, keepdim=True)
    stencil = Stencil([spots], grads.shape[1], count)
    return stencil.expected(grads, grad.dtype, True, unbounded, lambda sums: sums)


def kernel(planted: Set[str], grad: Operand, indices: Operand, weights: Operand, count: int) -> torch.Tensor:
    grads, places, factors = grad.wide.float().flatten(2), indices.wide, weights.wide.float()
    if "last-tile-of-points-lost" in planted and grads.shape[2] > _TILE:
        grads[..., grads.shape[2] // _TILE * _TILE :] = 0
    sums = grads.new_zeros(*grads.shape[:2], count)
    for neighbour in range(3):
        own = places[:, None, :, neighbour].expand(grads.shape)
        terms = grads * factors[:, None, :, neighbour]
        if "shared-neighbour-overwritten" in planted:
            sums += torch.zeros_like(sums).scatter_(2, own, terms)
        else:
            sums.scatter_add_(2, own, terms)
    return sums
