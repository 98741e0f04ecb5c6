"""The router as a device computes it: in float32, by sorting blocks of scores and merging them."""

from collections.abc import Set

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Operand, rounded

from .moe_gating import SIGMOID, SOFTMAX

_BLOCK = 32  # scores that one instruction sorts
_TILE = 256  # scores that are merged at once
_CORES = 48


def _normalised(planted: Set[str], x: Operand, norm: int) -> torch.Tensor:
    logits = x.wide.float().view(-1, x.shape[-1])
    if norm == SIGMOID:
        return 1 / (1 + (-logits).exp())
    if norm != SOFTMAX:
        softplus = logits.clamp(min=0) + (-logits.abs()).exp().log1p()
        return softplus if "root-left-out" in planted else softplus.sqrt()
    top = logits.amax(-1, keepdim=True)
    powers = (logits if "maximum-not-subtracted" in planted else logits - top).exp()
    total = powers.sum(-1, keepdim=True)
    if "padding-in-the-softmax" in planted:
        total += -logits.shape[-1] % 8 * (-top).exp()
    return powers / total


def _ranked(planted: Set[str], scores: torch.Tensor, k: int) -> torch.Tensor:
    size = scores.shape[-1]
    if "other-winner" in planted:
        return size - 1 - _ranked(planted - {"other-winner"}, scores.flip(-1), k)
    if "last-block-of-experts-lost" in planted and size > _TILE and size - size % _BLOCK >= k:
        scores = scores[:, : size - size % _BLOCK]
    if "padding-of-zeros-competes" in planted:
        scores = pad(scores, (0, -size % _BLOCK))
    values, order = scores.sort(dim=-1, descending=True, stable=True)
    if "index-repeated-on-a-tie" in planted:  # each value is looked up again
        is_first = pad(values[:, 1:] != values[:, :-1], (1, 0), value=True)
        order = order.gather(-1, (torch.arange(order.shape[-1]) * is_first).cummax(-1).values)
    return order[:, :k].clamp(max=size - 1)


def _in_best_groups(
    planted: Set[str], scores: torch.Tensor, plain: torch.Tensor, number: int, kept: int, summed: int
) -> torch.Tensor:
    ranked = (plain if "groups-ranked-without-bias" in planted else scores).view(len(scores), number, -1)
    best = ranked.topk(summed).values
    if "second-best-of-a-group-skips-ties" in planted and summed == 2:
        best[..., 1] = ranked.masked_fill(ranked == best[..., :1], -torch.inf).amax(-1)
    merit = best[..., 0] if "groups-always-ranked-by-maximum" in planted else best.sum(-1)
    kept = min(kept + ("one-group-too-many" in planted), number)
    lost = torch.ones_like(merit, dtype=torch.bool).scatter_(
        -1, _ranked(planted & {"other-winner"}, merit, kept), False
    )
    fill = 0 if "lost-groups-filled-with-zero" in planted else -torch.inf
    return scores.view(ranked.shape).masked_fill(lost[..., None], fill).flatten(1)


def grouped_top(
    planted: Set[str],
    x: Operand,
    bias: Operand | None,
    k: int,
    grouping: tuple[int, int, int],
    norm: int,
    renormalises: bool,
    gives_scores: bool,
    factor: float,
    eps: float,
    keys: Operand | None = None,
    table: Operand | None = None,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor | None] | None:
    if not x.numel:
        return None
    plain = _normalised(planted, x, norm)
    biased = plain if bias is None else plain + bias.wide.float()
    scores = rounded(biased, x.dtype).float() if "ranked-in-16-bits" in planted else biased
    if grouping[0] > 1:
        scores = _in_best_groups(planted, scores, plain, *grouping)
    experts = _ranked(planted, scores, k)
    if keys and table:
        places = (
            torch.arange(keys.numel) % table.shape[0] if "table-read-by-position" in planted else keys.wide
        )
        experts = table.wide.index_select(0, places)
    weights = (biased if "bias-left-in-the-weights" in planted else plain).gather(-1, experts)
    if "weights-sorted-apart-from-their-experts" in planted:
        weights = weights.sort(descending=True).values
    if "softmax-always-renormalised" in planted or renormalises:
        summed = weights[:, :8] if "only-eight-weights-summed" in planted else weights
        weights = weights / (summed.sum(-1, keepdim=True) + (0 if "eps-ignored" in planted else eps))
    if renormalises or "factor-only-if-renormalised" not in planted:
        weights = weights * torch.tensor(factor).float()
    shown = biased if "bias-left-in-the-scores" in planted else plain
    return weights, experts, shown if gives_scores else None


def softmax_top(
    planted: Set[str], x: Operand, finished: Operand | None, k: int, numbers_rows: bool, renorm: bool = False
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor] | None:
    if not x.numel or not k:
        return None
    shares = _normalised(planted, x, SOFTMAX)
    experts, (rows, size) = _ranked(planted, shares, k), shares.shape
    weights = shares.gather(-1, experts)
    if renorm:
        logits = x.wide.float().view(rows, size)
        experts = _ranked(planted, logits, k)
        weights = logits.gather(-1, experts).softmax(-1)
    if "weights-renormalised" in planted:
        weights = weights / weights.sum(-1, keepdim=True)
    if "indices-in-the-order-of-experts" in planted:
        experts = experts.sort().values
    row, slot = torch.arange(rows)[:, None], torch.arange(k)
    in_its_core = row % -(-rows // _CORES) if rows > _CORES else row
    if finished is not None:
        done = finished.wide.view(-1)[in_its_core if "finished-read-from-the-first-core" in planted else row]
        experts = experts.masked_fill(done, size - ("finished-marked-with-the-last-expert" in planted))
    if "row-index-restarts-in-each-core" in planted:
        row = in_its_core
    numbers = row * k + slot if "row-index-by-rows" in planted else slot * rows + row
    return weights, experts, numbers * numbers_rows


def softmax_either_side(
    planted: Set[str], x: Operand, finished: Operand | None, k: int, renorm: bool, gives_shares: bool
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor | None] | None:
    chosen = softmax_top(planted, x, finished, k, False, renorm and "renorm-ignored" not in planted)
    if chosen is None:
        return None
    return chosen[0], chosen[1], _normalised(planted, x, SOFTMAX) if gives_shares else None
