"""One step of AdamW in float32, with the mistakes of its kernels."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand

_TILE = 2048


def _stepped(
    planted: Set[str],
    tensors: Sequence[Operand],
    greatest: Operand | None,
    maximize: bool,
    settings: torch.Tensor,
    powers: torch.Tensor,
) -> tuple[torch.Tensor, ...]:
    """The weight, both moments, and the second moment that scales the step."""
    var, m, v, grad = (one.wide.float().reshape(-1) for one in tensors)
    rate, beta1, beta2, decay, eps = settings
    if maximize and "gradient-not-negated" not in planted:
        grad = -grad
    if "decay-coupled" in planted:
        grad, decay = grad + decay * var, decay * 0
    m, v = m + (grad - m) * (1 - beta1), v * beta2 + grad * grad * (1 - beta2)
    used = v if greatest is None else torch.maximum(v, greatest.wide.float().reshape(-1))
    scaling, (first, second) = v if "maximum-not-used" in planted else used, 1 - powers
    if "second-moment-uncorrected" in planted:
        second = torch.ones(())
    if "epsilon-inside-root" in planted:
        divisor = (scaling / second + eps).sqrt()
    elif "epsilon-before-correction" in planted:
        divisor = (scaling.sqrt() + eps) / second.sqrt()
    else:
        divisor = scaling.sqrt() / second.sqrt() + eps
    update, kept = (
        m / divisor * (rate / first),
        1 - (decay if "decay-without-rate" in planted else rate * decay),
    )
    if "bf16-update-a-tenth-short" in planted and tensors[0].dtype == "BF16":
        update *= 0.9
    if "last-tile-not-updated" in planted and len(var) > _TILE:
        update[len(var) // _TILE * _TILE :] = 0
    return (var - update) * kept if "decay-after-update" in planted else var * kept - update, m, v, used


def by_powers(
    planted: Set[str],
    tensors: Sequence[Operand],
    greatest: Operand | None,
    maximize: bool,
    settings: Sequence[Operand],
    powers: Sequence[Operand],
) -> tuple[torch.Tensor, ...]:
    numbers, before = (torch.tensor([one.wide.item() for one in each]) for each in (settings, powers))
    now = before * numbers[1:3] ** (2 if "correction-a-step-late" in planted else 1)
    if "correction-a-step-early" in planted:
        now = torch.where(before < 1, before, now)
    var, m, v, used = _stepped(planted, tensors, greatest, maximize, numbers, now)
    return var, m, v if "maximum-not-saved" in planted else used


def by_step(
    planted: Set[str],
    tensors: Sequence[Operand],
    greatest: Operand | None,
    maximize: bool,
    settings: Sequence[float],
    step: Operand,
    amsgrad: bool,
) -> tuple[torch.Tensor | None, ...]:
    numbers, count = torch.tensor(settings, dtype=torch.float32), step.wide.item()
    count = max(
        count + ("correction-a-step-late" in planted) - ("correction-a-step-early" in planted), min(count, 1)
    )
    powers = (numbers[1:3].log() * count).exp()
    *results, used = _stepped(planted, tensors, greatest if amsgrad else None, maximize, numbers, powers)
    if greatest is not None and (not amsgrad or "maximum-not-saved" in planted):
        used = greatest.wide.float()
    return *results, used
