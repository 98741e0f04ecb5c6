"""The gradient of the chamfer distance in float32, by autograd, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def gradients(
    planted: Set[str],
    first: Operand,
    second: Operand,
    first_nearest: Operand,
    second_nearest: Operand,
    first_grad: Operand,
    second_grad: Operand,
) -> tuple[torch.Tensor, ...]:
    left, right = (one.wide.float().requires_grad_() for one in (first, second))

    def loss(points: torch.Tensor, others: torch.Tensor, nearest: Operand, grad: Operand) -> torch.Tensor:
        batch = torch.arange(len(points))[:, None] * ("partners-of-first-batch" not in planted)
        places = nearest.wide % 2**15 if "partner-in-16-bits" in planted else nearest.wide
        partners = others[batch, places]
        if "partner-not-pulled" in planted:
            partners = partners.detach()
        return ((points - partners).square().sum(2) * grad.wide.float()).sum()

    total = loss(left, right, first_nearest, first_grad) + loss(right, left, second_nearest, second_grad)
    return torch.autograd.grad(total, (left, right))
