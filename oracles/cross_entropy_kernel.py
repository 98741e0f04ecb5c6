"""Cross entropy and its gradients in float32, a tile of classes at a time, with the mistakes of kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import added, over_cores, without_tail

_TILE = 8192  # classes that the buffer holds at once


def _log_softmax(planted: Set[str], x: torch.Tensor) -> torch.Tensor:
    """With a running maximum. It starts finite, so that a tile of minus infinity adds nothing."""
    greatest = torch.full((len(x), 1), torch.finfo(torch.float32).min)
    total = torch.zeros(len(x), 1)
    for tile in (without_tail(x, 1, _TILE) if "last-classes-missed" in planted else x).split(_TILE, 1):
        before, greatest = greatest, torch.maximum(greatest, tile.amax(1, keepdim=True))
        if "maximum-not-subtracted" in planted:
            before = greatest = torch.zeros_like(total)
        if "sum-not-rescaled" not in planted:
            total = total * (before - greatest).exp()
        total = total + added(planted, (tile - greatest).exp(), 1)
    return x - greatest - total.log()


class _Samples:
    def __init__(
        self, planted: Set[str], target: Operand, weight: Operand | None, classes: int, ignored: int
    ) -> None:
        labels = target.wide.reshape(-1, 1)
        self.counts = labels != ignored
        if "negative-label-not-ignored" in planted and ignored < 0:
            self.counts = torch.ones_like(self.counts)
        if "class-0-never-ignored" in planted:
            self.counts |= labels == 0
        self.labels = labels.clamp(0, classes - 1)
        if "label-in-16-bits" in planted:
            self.labels %= 2**16
        self.of_classes = torch.ones(classes) if weight is None else weight.wide.float()
        self.weights, self._planted = self.of_classes[self.labels], planted

    def total_weight(self) -> torch.Tensor:
        weights = torch.ones_like(self.weights) if "mean-by-count" in self._planted else self.weights
        counted = weights if "ignored-counted-in-mean" in self._planted else weights.where(self.counts, 0)
        return over_cores(self._planted, counted)


def loss(
    planted: Set[str],
    x: Operand,
    target: Operand,
    weight: Operand | None,
    reduction: str,
    ignored: int,
    smoothing: float,
) -> tuple[torch.Tensor, torch.Tensor]:
    classes = x.shape[1]
    logs, samples = _log_softmax(planted, x.wide.float()), _Samples(planted, target, weight, classes, ignored)
    losses = (-logs.gather(1, samples.labels) * samples.weights).where(samples.counts, 0)
    if smoothing:
        gains = samples.weights if "smoothing-by-label-weight" in planted else samples.of_classes
        spread = -added(planted, logs * gains, 1)
        spread = spread if "ignored-samples-smoothed" in planted else spread.where(samples.counts, 0)
        among = max(classes - 1, 1) if "smoothing-over-other-classes" in planted else classes
        losses = losses * (1 if "label-keeps-its-share" in planted else 1 - smoothing) + spread * (
            smoothing / among
        )
    if reduction != "none":
        losses = over_cores(planted, losses)
    return losses / samples.total_weight() if reduction == "mean" else losses, logs


def gradient(
    planted: Set[str],
    grad: Operand,
    log_probabilities: Operand,
    target: Operand,
    weight: Operand | None,
    reduction: str,
    ignored: int,
) -> torch.Tensor:
    """Without smoothing, which is not supported."""
    samples = _Samples(planted, target, weight, log_probabilities.shape[1], ignored)
    incoming = grad.wide.float().reshape(-1, 1)[: 1 if "first-gradient-for-all" in planted else None]
    scale = (incoming / samples.total_weight() if reduction == "mean" else incoming) * samples.weights
    result = log_probabilities.wide.float().exp() * scale
    in_reach = samples.labels < _TILE if "label-only-in-first-tile" in planted else samples.counts
    result.scatter_add_(1, samples.labels, -scale.where(in_reach, 0))
    return result if "ignored-rows-get-gradient" in planted else result.where(samples.counts, 0)


def likelihood_gradient(
    planted: Set[str],
    grad: Operand,
    target: Operand,
    weight: Operand,
    reduction: int,
    ignored: int,
    total: Operand,
) -> torch.Tensor:
    samples = _Samples(planted, target, weight, weight.numel, ignored)
    incoming = grad.wide.float().reshape(-1, 1)[: 1 if "first-gradient-for-all" in planted else None]
    if reduction == 1 or (reduction == 2 and "sum-divided" in planted):
        incoming = incoming / (target.numel if "mean-by-count" in planted else total.wide.float().reshape(()))
    own = -incoming * samples.weights
    own = own if "ignored-rows-get-gradient" in planted else own.where(samples.counts, 0)
    rows = torch.zeros(target.numel, weight.numel).scatter_(1, samples.labels, own)
    if target.rank < 2 or "classes-left-last" in planted:
        return rows
    return rows.reshape(*target.shape, weight.numel).movedim(-1, 1)


def with_logits(planted: Set[str], x: Operand, labels: Operand) -> tuple[torch.Tensor, torch.Tensor] | None:
    if not x.numel:
        return None
    logs, weights = _log_softmax(planted, x.wide.float()), labels.wide.float()
    if "labels-taken-as-one-hot" in planted:
        weights = torch.zeros_like(weights).scatter_(1, weights.argmax(1, keepdim=True), 1)
    shares = logs.exp() * weights.sum(1, keepdim=True) if "scaled-by-label-total" in planted else logs.exp()
    floor = -87.0 if "logarithm-of-probability" in planted else None
    return -added(planted, weights * (logs.clamp(min=floor) if floor else logs), 1), shares - weights
