"""Top-k and top-p as a device computes them: a sort, and a running float32 sum in tiles."""

from collections.abc import Set

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Operand, rounded

_TILE = 2048
_CORES = 48
_SHORT_LIST = 1024  # the greatest logits, which a fast path looks at alone


def of_each_row(planted: Set[str], thresholds: Operand) -> torch.Tensor:
    rows = torch.arange(thresholds.numel)
    return thresholds.wide[rows % _CORES if "thresholds-of-the-first-round" in planted else rows, None]


def _past_k(planted: Set[str], ascending: torch.Tensor, k: torch.Tensor) -> torch.Tensor:
    size = ascending.shape[-1]
    k = k.clamp(min=1) if "k-of-zero-keeps-one" in planted else k.masked_fill(k <= 0, size)
    k = k.clamp(max=_SHORT_LIST) if "k-ends-at-1024" in planted else k
    first = (size - k - int("k-off-by-one" in planted)).clamp(min=0)
    if "ties-with-the-kth-dropped" in planted:
        return torch.arange(size) < first
    return ascending < ascending.gather(-1, first)


def running_sums(planted: Set[str], shares: torch.Tensor) -> torch.Tensor:
    if "sequential-sums" in planted:
        return torch.from_numpy(shares.numpy().cumsum(-1, np.float32))
    size = shares.shape[-1]
    tiles = pad(shares, (0, -size % min(size, _TILE))).view(len(shares), -1, min(size, _TILE)).cumsum(-1)
    totals = tiles[:, :-1, -1]
    carried = totals if "carry-of-one-tile-only" in planted else totals.cumsum(-1)
    return (tiles + pad(carried, (1, 0))[..., None]).flatten(1)[:, :size]


def apply(planted: Set[str], logits: Operand, p: Operand | None, k: Operand | None) -> torch.Tensor | None:
    if not logits.numel:
        return None
    values = logits.wide.float()
    if "unstable-sort" in planted:
        order = values.argsort(dim=-1, descending=True, stable=True).flip(-1)
    else:
        order = values.argsort(dim=-1, stable=True)
    kept = ascending = values.gather(-1, order)
    if k is not None:
        kept = ascending.masked_fill(_past_k(planted, ascending, of_each_row(planted, k)), -torch.inf)
    if p is not None:
        shares = (ascending if "shares-from-before-top-k" in planted else kept).softmax(-1)
        sums, wanted = running_sums(planted, shares), of_each_row(planted, p).float()
        if "sums-in-16-bits" in planted:
            sums = rounded(sums, logits.dtype)
        dropped = (sums - shares if "crossing-logit-dropped" in planted else sums) <= 1 - wanted
        if "greatest-logit-not-spared" not in planted:
            dropped[:, -1] = False
        kept = kept.masked_fill(dropped, -torch.inf)
    if "filled-with-the-least-number" in planted:
        kept = kept.clamp(min=torch.finfo(torch.float32).min)
    if "order-restored-by-gathering" in planted:
        return kept.gather(-1, order)
    return torch.empty_like(kept).scatter_(-1, order, kept)
