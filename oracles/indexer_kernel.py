"""The Lightning indexers in float32, a query at a time and in tiles of keys, as a device may compute them."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from .attention_kernel import narrowed
from .indexer_layout import CAUSAL, Indexer, by_query
from .indexer_top import Scales, factors, shifts
from .indexer_training import Attention

_TILE = 128


def _queries(planted: Set[str], call: Indexer) -> Iterator[tuple[int, torch.Tensor]]:
    """Each query that sees a key, and where its keys lie."""
    if "blocks-taken-in-order" in planted and call.table is not None:
        call = call._replace(table=call.table.holding(torch.arange(call.table.numel) % call.key.shape[0]))
    if "used-keys-ignored" in planted and call.table is None:
        call = call._replace(used_k=None)
    extra = call.residual.wide.tolist() if call.residual and "residual-ignored" not in planted else []
    for sequence, rows, keys, _ in call.sequences():
        first = len(keys) * call.ratio + (extra[sequence] if extra else 0) - len(rows)
        first = 0 if "mask-from-top-left" in planted else first + ("mask-one-token-late" in planted)
        for place, row in enumerate(rows.tolist(), start=first + 1):
            seen = keys[: max(place, 0) // call.ratio] if call.mask == CAUSAL else keys
            if "last-key-tile-dropped" in planted and len(seen) > _TILE:
                seen = seen[: len(seen) // _TILE * _TILE]
            if len(seen):
                yield row, seen


def _mixed(planted: Set[str], weights: torch.Tensor, raw: torch.Tensor) -> torch.Tensor:
    """Over the heads."""
    if "odd-head-dropped" in planted and len(weights) > 1:
        weights, raw = (one[: len(one) // 2 * 2] for one in (weights, raw))
    scores = (weights @ raw).relu() if "relu-after-the-sum" in planted else weights @ raw.relu()
    return narrowed(scores, "BF16") if "scores-in-16-bits" in planted else scores


def top(
    planted: Set[str],
    arguments: Sequence[Any],
    k: int,
    ranked_in: str,
    scales: Scales | None = None,
    offset: Operand | None = None,
    alone: bool = False,
    scored: bool = True,
) -> tuple[torch.Tensor | None, ...]:
    call = Indexer(*arguments)
    query, key, weights, of_heads, of_keys = (one.float() for one in factors(call, scales))
    if scales:
        of_heads = of_heads[:, :1] if "scale-of-first-head" in planted else of_heads
        weights = narrowed(weights * of_heads, "FLOAT16" if call.query.dtype == "INT8" else "BF16")
    indices = torch.full((call.row_count, k), 0 if "rest-filled-with-zero" in planted else -1)
    values, shift = torch.full(indices.shape, -torch.inf), shifts(call, offset)
    for row, keys in _queries(planted, call):
        scaled = of_keys[: len(keys)] if "key-scales-from-the-start" in planted else of_keys[keys]
        scores = narrowed(_mixed(planted, weights[row], query[row] @ key[keys].T) * scaled, ranked_in)
        best = torch.zeros(0, dtype=torch.int64)
        for tile in torch.arange(len(keys)).split(_TILE):
            rivals = torch.cat(
                [tile, best[:-1] if "merge-loses-a-key" in planted and len(best) == k else best]
            )
            best = rivals[scores[rivals].topk(min(k, len(rivals))).indices]
        indices[row, : len(best)], values[row, : len(best)] = best + shift[row], scores[best]
        if "offset-added-to-the-rest" in planted:
            indices[row, len(best) :] += shift[row]
    shape = (*call.query.shape[:-2], 1, k)
    return (indices.view(shape),) if alone else (indices.view(shape), values.view(shape) if scored else None)


def statistics(
    planted: Set[str], arguments: Sequence[Any], out: Operand, joined: bool
) -> tuple[torch.Tensor, ...]:
    call = Indexer(*arguments)
    query, key, weights = (one.float() for one in call.tensors())
    tops, totals = torch.zeros(2, call.row_count)
    for row, keys in _queries(planted, call):
        largest, total = torch.tensor(-torch.inf), torch.tensor(0.0)
        for tile in _mixed(planted, weights[row], query[row] @ key[keys].T).split(_TILE):
            before, largest = largest, largest.maximum(tile.max())
            if "softmax-not-rescaled" not in planted:
                total = total * (before - largest).exp()
            total = total + (tile - largest).exp().sum()
        tops[row], totals[row] = largest, total
    return tuple(one.view(out.shape) for one in ((tops + totals.log(),) if joined else (tops, totals)))


class _Backward:
    def __init__(self, planted: Set[str], call: Indexer, indices: Operand | None) -> None:
        self._planted, self._call = planted, call
        self._indices = None if indices is None else indices.wide.flatten(0, -2)
        self._operands = [one.float() for one in call.tensors()]
        self._sums = [torch.zeros_like(one) for one in self._operands]

    def queries(self) -> Iterator[tuple[int, torch.Tensor, torch.Tensor, torch.Tensor]]:
        """With the slots that count, their keys, and the scores of those."""
        query, key, weights = self._operands
        for row, keys in _queries(self._planted, self._call):
            slots = torch.arange(len(keys))
            if self._indices is not None:
                own = self._indices[row]
                slots = ((own >= 0) & (own < len(keys))).nonzero()[:, 0]
                keys = keys[slots if "indices-ignored" in self._planted else own[slots]]
            yield row, slots, keys, _mixed(self._planted, weights[row], query[row] @ key[keys].T)

    def add(self, row: int, keys: torch.Tensor, of_scores: torch.Tensor) -> None:
        (query, key, weights), (dq, dk, dw), dtype = self._operands, self._sums, self._call.query.dtype
        raw, slopes = query[row] @ key[keys].T, weights[row].outer(of_scores)
        slopes = narrowed(
            slopes if "relu-passes-every-gradient" in self._planted else slopes * (raw > 0), dtype
        )
        dq[row], dw[row] = slopes @ key[keys], narrowed(raw.relu(), dtype) @ narrowed(of_scores, dtype)
        if "key-gradient-overwritten" in self._planted:
            dk[keys] = 0
        dk.index_add_(0, keys, slopes.T @ query[row])

    def results(self) -> list[torch.Tensor]:
        return [one.view(like.shape) for one, like in zip(self._sums, self._call[:3])]


def gradients(
    planted: Set[str], arguments: Sequence[Any], indices: Operand, dy: Operand
) -> tuple[torch.Tensor, ...]:
    call = Indexer(*arguments)
    backward, given = _Backward(planted, call, indices), dy.wide.float().reshape(call.row_count, -1)
    for row, slots, keys, _ in backward.queries():
        backward.add(row, keys, given[row, slots % given.shape[-1]])
    return tuple(backward.results())


def towards_target(
    planted: Set[str],
    arguments: Sequence[Any],
    target: Operand,
    indices: Operand | None = None,
    saved: Operand | None = None,
) -> tuple[torch.Tensor, ...]:
    backward, wanted = _Backward(planted, Indexer(*arguments), indices), target.wide.float().flatten(0, -2)
    shown, totals = torch.zeros_like(wanted), None if saved is None else saved.wide.float().flatten()
    for row, slots, keys, scores in backward.queries():
        shown[row, slots] = scores.softmax(0) if totals is None else (scores - totals[row]).exp()
        backward.add(row, keys, shown[row, slots] - wanted[row, slots])
    return *backward.results(), shown.view(target.shape)


def towards_attention(
    planted: Set[str], arguments: Sequence[Any], attention: Sequence[Any], indices: Operand | None = None
) -> tuple[torch.Tensor, ...]:
    backward, main = _Backward(planted, Indexer(*arguments), indices), Attention(*attention)
    depth = main.query.shape[-1] if "rope-ignored" in planted else None
    query, key = (one[..., :depth].float() for one in main.tensors())
    tops, totals = (by_query(one.wide.float()) for one in (main.maximum, main.total))
    loss = torch.zeros(1)
    for row, _, keys, scores in backward.queries():
        grouped = query[row].unflatten(0, (key.shape[1], -1))
        raw = torch.einsum("ngd,knd->kng", grouped, key[keys]).flatten(1) * main.scale
        shares = (raw - tops[row]).exp()
        target = (shares if "heads-not-normalised" in planted else shares / totals[row]).sum(-1)
        target /= target.sum()
        backward.add(row, keys, scores.softmax(0) - target)
        own = (target.xlogy(target) - target * scores.log_softmax(0)).sum()
        loss = own.view(1) if "loss-of-last-query" in planted else loss + own
    return *backward.results(), loss


def divergence(
    planted: Set[str], target: Operand, student: Operand, eps: float, weighed_by: str
) -> torch.Tensor:
    scores, others = (one.wide.float().flatten(0, -2) for one in (target, student))
    shares = scores / (scores.sum(-1, keepdim=True) + eps)
    guarded = others.clamp(min=eps) if "student-clamped" in planted else others + eps
    weights = shares if weighed_by == "probs" and "weight-type-ignored" not in planted else scores
    terms = (shares.clamp(min=eps).log() - guarded.log()) * weights
    if "short-tile-dropped" in planted and terms.shape[-1] > 8:
        terms = terms[:, : terms.shape[-1] // 8 * 8]
    return terms.sum(-1).sum().view(1)
