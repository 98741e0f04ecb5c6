"""The margin loss of samples that have several classes."""

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    sum_bound,
)

from .estimate import UNIT, Estimate, summed, unknown_where
from .pointwise_loss import MEAN, NONE
from .row_blocks import row_blocks

_MOST_PAIRS = 1 << 19
_FEW_LABELS = 3


def _losses(scores: torch.Tensor, times: torch.Tensor) -> Estimate:
    """`times` says how often each class counts as a label. No formula says whether a NaN passes a hinge."""
    total, slips, count = torch.zeros(3, len(scores), dtype=torch.float64)
    often, labels = times.topk(int(times.count_nonzero(1).max()), 1)
    others, sizes = times == 0, scores.abs()
    for counts, label in zip(often.T, labels.T):
        own = scores.gather(1, label[:, None])
        margins, errors = (1 - own) + scores, (1 + own.abs() + sizes) * (2 * UNIT)
        active = others & (margins + errors > 0)
        total += margins.clamp_(min=0).where(active, 0).sum(1) * counts
        slips += errors.where(active, 0).sum(1) * counts
        count += active.sum(1) * counts
    classes = scores.shape[1]
    bound = (slips + sum_bound(total + slips, count, "FLOAT")) / classes + count * FLOAT32_TINY
    return unknown_where(Estimate(total / classes, bound), ~(sizes < FLOAT32_MAX / 4).all(1))


def loss(x: Operand, target: Operand, reduction: int) -> tuple[Expected, Exact] | Undefined:
    """The page sums over a set of classes, and PyTorch over a list, in which one may come twice."""
    if not x.numel:
        return Undefined("the page gives an empty input an empty result")
    labels = target.wide.reshape(-1, x.shape[-1])
    listed = (labels >= 0).long().cumprod(1)
    times = torch.zeros_like(labels).scatter_add_(1, labels.clamp(min=0), listed)

    def reading(counts: torch.Tensor) -> Expected:
        blocks = [_losses(block.wide, counts[rows]) for rows, (block,) in row_blocks(len(labels), x)]
        losses = Estimate(*map(torch.cat, zip(*blocks)))
        if reduction != NONE:
            losses = Estimate(
                *(part / (len(labels) if reduction == MEAN else 1) for part in summed(losses, 0))
            )
        return losses.expected()

    once = times.clamp(max=1)
    readings = [once] if once.equal(times) else [once, times]
    return OneOf(map(reading, readings), Question("a repeated label counts", ["once", "each time"])), Exact(
        once
    )


def label_lists(rng: np.random.Generator, target: Operand) -> dict[str, torch.Tensor]:
    """Lists that mostly repeat no class, and end in -1 with any labels after it. Long rows list few."""
    if not target.numel:
        return {}
    classes = target.shape[-1]
    labels, rows = target.wide.reshape(-1, classes), target.numel // classes
    most = min(classes, max(_MOST_PAIRS // target.numel, _FEW_LABELS))
    if rng.integers(8):
        distinct = rng.choice(classes, most, replace=False)
        shifts = rng.integers(classes, size=(rows, 1))
        shifts[0] = classes - 1 - distinct[0]
        labels[:, :most] = torch.from_numpy((distinct + shifts) % classes)
    ends = rng.integers(1, max(most, 2), (rows, 1))
    ends = np.where(rng.random((rows, 1)) < 0.1, rng.choice([0, most], (rows, 1)), ends)
    return {"target": labels.masked_fill_(torch.arange(classes) == torch.from_numpy(ends), -1)}
