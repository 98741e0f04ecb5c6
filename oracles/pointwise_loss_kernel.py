"""Losses in float32 that ATen lacks, and gradients by autograd, with the mistakes of their kernels."""

from collections.abc import Set

import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand, ceil_div

from .summing_kernel import over_cores

_BLOCK = 16


def _floats(*tensors: Operand) -> list[torch.Tensor]:
    return [one.wide.float() for one in tensors]


def _divisor(planted: Set[str], losses: torch.Tensor, reduction: int) -> int:
    count = losses.numel()
    if reduction == 1 and "mean-counts-padding" in planted:
        return ceil_div(count, _BLOCK) * _BLOCK
    if reduction == 3 and "batch-mean-by-count" not in planted:
        return len(losses)
    return count if reduction in (1, 3) or (reduction == 2 and "sum-divided" in planted) else 1


def _gradient(
    planted: Set[str], losses: torch.Tensor, by: torch.Tensor, grad: Operand, reduction: int
) -> torch.Tensor:
    (incoming,) = _floats(grad)
    if "first-gradient-for-all" in planted and grad.numel:
        incoming = incoming.reshape(-1)[0].expand_as(incoming)
    return torch.autograd.grad((losses * (incoming / _divisor(planted, losses, reduction))).sum(), by)[0]


def squared_along_first_axis(planted: Set[str], x: Operand, target: Operand, reduction: int) -> torch.Tensor:
    left, right = torch.broadcast_tensors(*_floats(x, target))
    losses = F.mse_loss(left, right, reduction="none")
    if not reduction:
        return losses
    total = over_cores(planted, losses)
    return (
        total / (losses.numel() if "mean-of-all-axes" in planted else len(losses))
        if reduction == 1
        else total
    )


def absolute_gradient(
    planted: Set[str], grad: Operand, x: Operand, target: Operand, reduction: int
) -> torch.Tensor:
    _, left, right = torch.broadcast_tensors(*_floats(grad, x, target))
    left = left.clone().requires_grad_()
    losses = torch.where(left >= right, left - right, right - left) if "tie-is-positive" in planted else None
    return _gradient(planted, (left - right).abs() if losses is None else losses, left, grad, reduction)


def binary_gradient(
    planted: Set[str], grad: Operand, x: Operand, target: Operand, weight: Operand | None, reduction: int
) -> torch.Tensor:
    chances, labels = _floats(x, target)
    chances.requires_grad_()
    losses = -labels * chances.log() - (1 - labels) * (1 - chances).log()
    return _gradient(
        planted, losses if weight is None else losses * weight.wide.float(), chances, grad, reduction
    )


def logits_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    target: Operand,
    weight: Operand | None,
    positive: Operand | None,
    reduction: int,
    by_target: bool = False,
) -> torch.Tensor:
    logits, labels = _floats(x, target)
    by = (labels if by_target else logits).requires_grad_()
    gain, of_positive = (None if one is None else one.wide.float() for one in (weight, positive))
    if "positive-weight-on-both-terms" in planted and of_positive is not None:
        gain, of_positive = of_positive * (1 if gain is None else gain), None
    if "weight-lost-beside-positive-weight" in planted and of_positive is not None:
        gain = None
    losses = F.binary_cross_entropy_with_logits(
        logits, labels, gain, reduction="none", pos_weight=of_positive
    )
    return _gradient(planted, losses, by, grad, reduction)


def _divergences(
    planted: Set[str], logs: torch.Tensor, given: torch.Tensor, is_logarithm: bool
) -> torch.Tensor:
    if is_logarithm and "logarithm-taken-as-share" in planted:
        return given * (given - logs)
    return F.kl_div(logs, given, reduction="none", log_target=is_logarithm)


def divergence(
    planted: Set[str], x: Operand, target: Operand, reduction: int, is_logarithm: bool
) -> torch.Tensor | None:
    logs, given = _floats(x, target)
    losses = _divergences(planted, logs, given, is_logarithm)
    if not (reduction and losses.numel()):
        return None if reduction else losses
    by_batch = reduction == 3 and "batch-mean-by-count" not in planted
    return over_cores(planted, losses.reshape(-1)) / (
        x.shape[0] if by_batch else _divisor(planted, losses, reduction)
    )


def divergence_gradient(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    target: Operand,
    reduction: int,
    is_logarithm: bool,
    by_target: bool = False,
) -> torch.Tensor:
    logs, given = _floats(x, target)
    by = (given if by_target else logs).requires_grad_()
    return _gradient(planted, _divergences(planted, logs, given, is_logarithm), by, grad, reduction)
