"""The gradients of a hyper-connection's projection and of Sinkhorn's steps after it, from what was saved."""

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, Expected, Operand, Undefined

from . import hyper_pre_backward
from .estimate import UNIT, Estimate, exact, plus, times
from .hyper_pre import sigmoid
from .hyper_sinkhorn import iterated

ROUNDS = 20


def saved(
    rng: np.random.Generator, x: Operand, phi: Operand, alpha: Operand, bias: Operand, epsilon: float
) -> dict[str, torch.Tensor]:
    n, made = x.shape[-2], hyper_pre_backward.saved(rng, x, phi, alpha, None, epsilon)
    product, inverse_rms = made["hMix"], made["invRms"][..., None]
    logits = product * inverse_rms * alpha.wide.repeat_interleave(torch.tensor([n, n, n * n])) + bias.wide
    matrices, sums = iterated(logits[..., 2 * n :].unflatten(-1, (n, n)), epsilon, ROUNDS)
    return {
        "phi": made["phi"],
        "hPre": logits[..., :n].sigmoid() + epsilon,
        "hcBeforeNorm": product,
        "invRms": inverse_rms,
        "sumOut": sums,
        "normOut": matrices,
    }


def _of_logits(grad: torch.Tensor, matrices: torch.Tensor, sums: torch.Tensor) -> Estimate:
    """The steps are linear, so what each rounds is carried to the end by the product of those that follow."""
    n = grad.shape[-1]
    axes = [-2 if step % 2 else -1 for step in range(len(matrices))]
    factors = [matrices[0], *(1 / one.unsqueeze(axis) for one, axis in zip(sums[1:], axes[1:]))]
    steps, slips = list(zip(matrices, factors, axes)), []
    for matrix, factor, axis in reversed(steps):
        terms = grad * matrix
        sizes = grad.abs() + terms.abs().sum(axis, keepdim=True)
        slips.append((n + 6) * ((sizes * UNIT + FLOAT32_TINY) * factor.abs() + FLOAT32_TINY))
        grad = (grad - terms.sum(axis, keepdim=True)) * factor
    reach = torch.eye(n * n, dtype=torch.float64).reshape(-1, 1, n, n)
    error = torch.zeros(n * n, len(grad), dtype=torch.float64)
    for (matrix, factor, axis), slip in zip(steps, reversed(slips)):
        error += (reach.abs() * slip).sum((-2, -1))
        reach = reach * factor
        reach = reach - matrix * reach.sum(axis, keepdim=True)
    return Estimate(grad.flatten(1), 2 * error.T)  # twice covers the roundings of the errors themselves


def gradients(
    of_input: Operand,
    of_post: Operand,
    of_mixing: Operand,
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    pre: Operand,
    product: Operand,
    inverse_rms: Operand,
    sums: Operand,
    matrices: Operand,
    epsilon: float,
) -> tuple[Expected | Undefined, ...]:
    if not x.numel:
        return tuple(Close(torch.zeros_like(one.wide), 0) for one in (x, phi, alpha, bias))
    n, steps = x.shape[-2], sums.shape[0]
    of_logits = _of_logits(
        of_mixing.wide.reshape(-1, n, n),
        matrices.wide.reshape(steps, -1, n, n),
        sums.wide.reshape(steps, -1, n),
    )
    scaled = times(exact(product.wide[..., n : 2 * n]), exact(inverse_rms.wide), exact(alpha.wide[1]))
    post = times(sigmoid(plus(scaled, exact(bias.wide[n : 2 * n]))), exact(2.0))
    return hyper_pre_backward.gradients(
        x, phi, alpha, of_input, of_post, of_logits, inverse_rms, product, pre, post, None, None, epsilon
    )[:4]
