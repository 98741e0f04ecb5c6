"""The gradients of attention as a device computes them, from the saved statistics, and its mistakes."""

from collections.abc import Set

import torch

from .attention_batch import Batch
from .attention_gradient import Saved
from .attention_kernel import TILE, key_head_of, narrowed, scale_of, tiles


def _over_groups(planted: Set[str], name: str, batch: Batch, by_head: torch.Tensor) -> torch.Tensor:
    if f"{name}-not-summed-over-group" in planted:
        return by_head[:, batch.group - 1 :: batch.group]
    sums = torch.zeros(*batch.key.shape[:3], by_head.shape[-1])
    return sums.index_add_(1, key_head_of(planted, batch), by_head)


def gradients(planted: Set[str], batch: Batch, saved: Saved) -> tuple[torch.Tensor, ...]:
    gradient, output, maximum, total = (one.float() for one in saved)
    query, scale = batch.query.float(), scale_of(planted, batch)
    (count, heads, queries, keys), dq = batch.scores_shape, torch.zeros(query.shape)
    dk, dv = (torch.zeros(count, heads, keys, one.shape[-1]) for one in (batch.key, batch.value))
    width = TILE if "mean-of-first-columns" in planted else None
    mean = (gradient * output)[..., :width].sum(-1, keepdim=True)
    if "unseen-keys-not-cleared" in planted:
        dk += 1
    for rows, own, key, value, scores in tiles(planted, batch):
        weights = (scores - maximum[:, :, rows]).exp_() / total[:, :, rows]
        slopes = weights * (gradient[:, :, rows] @ value.mT - mean[:, :, rows])
        weights, slopes = narrowed(weights, batch.dtype), narrowed(slopes, batch.dtype)
        if "dq-of-last-tile-only" in planted:
            dq[:, :, rows] = 0
        dq[:, :, rows] += slopes @ key
        if "last-query-tile-dropped" in planted and queries > TILE and queries % TILE:
            weights[:, :, -(queries % TILE) :] = slopes[:, :, -(queries % TILE) :] = 0
        dk[:, :, own] = slopes.mT @ query[:, :, rows]
        dv[:, :, own] = weights.mT @ gradient[:, :, rows]
    dk *= 1 if "dk-not-scaled" in planted else scale
    results = dq * scale, _over_groups(planted, "dk", batch, dk), _over_groups(planted, "dv", batch, dv)
    if batch.sink is None:
        return results
    terms = -mean * (batch.sink.float() - maximum).exp() / total
    terms = terms[:1] if "dsink-of-first-sequence" in planted else terms
    return *results, terms.sum((0, 2, 3))
