"""One step of Adam or AdamW in float32, with the mistakes of its kernels."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand, Tensor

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
) -> tuple[torch.Tensor, ...]:
    numbers, count = torch.tensor(settings, dtype=torch.float32), step.wide.item()
    count = max(
        count + ("correction-a-step-late" in planted) - ("correction-a-step-early" in planted), min(count, 1)
    )
    powers = (numbers[1:3].log() * count).exp()
    *results, used = _stepped(planted, tensors, greatest if amsgrad else None, maximize, numbers, powers)
    if greatest is not None and (not amsgrad or "maximum-not-saved" in planted):
        used = greatest.wide.float()
    return *results, used


def _flat(*operands: Operand) -> list[torch.Tensor]:
    return [one.wide.float().reshape(-1) for one in operands]


def _operand(values: torch.Tensor) -> Operand:
    return Operand(Tensor(tuple(values.shape), "FLOAT"), values.numpy())


def original(
    planted: Set[str],
    tensors: Sequence[Operand],
    numbers: Sequence[Operand],
    powers: Sequence[Operand],
    nesterov: bool,
) -> tuple[torch.Tensor, ...]:
    var, m, v, grad, rate, beta1, beta2, eps, power1, power2 = _flat(*tensors, *numbers, *powers)
    if "correction-a-step-late" in planted:
        power1, power2 = power1 * beta1, power2 * beta2
    m, v = m + (grad - m) * (1 - beta1), v + (grad * grad - v) * (1 - beta2)
    direction = m * beta1 + grad * (1 - beta1) if nesterov and "nesterov-ignored" not in planted else m
    second = (1 - power2).sqrt()
    divisor = v.sqrt() + (eps * second if "epsilon-after-correction" in planted else eps)
    return var - direction * (rate * second / (1 - power1)) / divisor, m, v


def with_average(
    planted: Set[str],
    tensors: Sequence[Operand],
    step: Operand,
    settings: Sequence[float],
    ema_decay: float,
    is_decoupled: bool,
    is_corrected: bool,
) -> tuple[torch.Tensor, ...]:
    var, m, v, average, grad = tensors
    if not is_decoupled and "mode-ignored" not in planted:
        planted = {*planted, "decay-coupled"}
    if not is_corrected and "always-corrected" not in planted:
        step = _operand(torch.tensor(torch.inf))
    weight, first, second, _ = by_step(planted, (var, m, v, grad), None, False, settings, step, False)
    before, old = _flat(var, average)
    followed = before if "average-of-old-weight" in planted else weight
    return weight, first, second, old * ema_decay + followed * (1 - ema_decay)


def of_members(
    planted: Set[str],
    lists: Sequence[Sequence[Operand]],
    maxima: Sequence[Operand] | None,
    steps: Sequence[Operand],
    scale: Operand | None,
    found: Operand | None,
    settings: Sequence[float],
    amsgrad: bool,
    maximize: bool,
) -> tuple[list[torch.Tensor] | None, ...] | None:
    if found is not None and found.wide.item() and "overflow-not-skipped" not in planted:
        return None
    results = []
    for place, (var, grad, m, v) in enumerate(zip(*lists)):
        if scale is not None and "scale-ignored" not in planted:
            grad = _operand(_flat(grad)[0] / _flat(scale)[0])
        step = steps[0 if "first-step-for-all" in planted else place]
        greatest = maxima[place] if maxima else None
        results.append(by_step(planted, (var, m, v, grad), greatest, maximize, settings, step, amsgrad))
    weights, firsts, seconds, greatests = map(list, zip(*results))
    return weights, None, firsts, seconds, greatests if maxima else None


def _requantised(planted: Set[str], moment: torch.Tensor, table: torch.Tensor) -> tuple[torch.Tensor, ...]:
    blocks = torch.cat([moment, moment.new_zeros(-len(moment) % len(table))]).reshape(-1, len(table))
    maxima = (blocks if "maximum-without-abs" in planted else blocks.abs()).amax(1, keepdim=True)
    shares = (blocks / maxima).reshape(-1)[: len(moment)]
    codes = torch.zeros(len(moment), dtype=torch.int64)
    for stride in (128, 64, 32, 16, 8, 4, 2, 1)[: -1 if "search-a-step-short" in planted else None]:
        codes += stride * (table[codes + stride] <= shares)
    return codes, maxima.reshape(-1)


def of_eight_bits(
    planted: Set[str],
    var: Operand,
    grad: Operand,
    states: Sequence[Sequence[Operand]],
    step: Operand,
    settings: Sequence[float],
    grad_scale: float,
) -> tuple[torch.Tensor, ...]:
    block = torch.arange(var.numel) // 256
    if "short-block-takes-previous-maximum" in planted:
        block = block.clamp(max=max(var.numel // 256 - 1, 0))
    tables = _flat(*(table for _, table, _ in states))
    m, v = (
        _operand(table[codes.wide.reshape(-1)] * _flat(maxima)[0][block])
        for table, (codes, _, maxima) in zip(tables, states)
    )
    slope = _operand(_flat(grad)[0] * (1 if "scale-ignored" in planted else grad_scale))
    weight, *moments, _ = by_step(planted, (var, m, v, slope), None, False, settings, step, False)
    codes, maxima = zip(*(_requantised(planted, one, table) for one, table in zip(moments, tables)))
    return weight, *codes, *maxima
