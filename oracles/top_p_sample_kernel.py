"""Choosing a token as a device does, by a sort and a running float32 sum, with its kernels' mistakes."""

from collections.abc import Set
from typing import Any

import torch

from .top_p_kernel import of_each_row, running_sums
from .top_p_sample import Request


def sample(planted: Set[str], arguments: list[Any]) -> tuple[torch.Tensor, ...]:
    r = Request(*arguments)
    given, size = r.logits.wide.float(), r.logits.shape[1]
    k, p = of_each_row(planted, r.k), of_each_row(planted, r.p).float()
    if "other-winner" in planted:
        order = given.argsort(dim=-1, stable=True).flip(-1)
    else:
        order = given.argsort(dim=-1, descending=True, stable=True)
    values, places = given.gather(-1, order), torch.arange(size)
    has_k = (k > 0) & (k <= min(size, r.most_k))
    if "large-k-clipped" in planted:
        has_k, k = k > 0, k.clamp(max=r.most_k)
    stays = ~has_k | (places < k + ("k-off-by-one" in planted))
    weighed = values if "shares-from-before-top-k" in planted else values.where(stays, -torch.inf)
    shares = weighed.softmax(-1) if r.are_logits else values * stays
    before = running_sums(planted, shares) - (0 if "crossing-logit-dropped" in planted else shares)
    stays &= (p >= 1) | (before < p) & (p > 0)
    if r.min_p is not None and "min-p-ignored" not in planted:
        least = r.min_p.wide.float()[:, None]
        stays &= (least < 1) & (shares >= shares[:, :1] * least)
    stays[:, 0] = True
    kept, scores = torch.zeros_like(stays).scatter_(-1, order, stays), shares
    if r.q is not None:
        own_places = (kept.cumsum(-1) - 1).clamp(min=0).gather(-1, order)
        columns = order if "q-by-token" in planted else torch.where(has_k | (p < 1), places, own_places)
        scores = shares / (r.q.wide.float().gather(-1, columns) + (0 if "eps-ignored" in planted else r.eps))
    winner = scores.where(stays, -1).argmax(-1, keepdim=True)
    outputs = (
        winner if "place-given-for-token" in planted else order.gather(-1, winner),
        given.where(kept, -torch.inf if r.are_logits else 0),
    )
    return (*outputs, order, shares * stays) if r.is_v2 else outputs
