"""Combining experts' rows as a device does: slot by slot, into a float32 accumulator."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, rounded

from .moe_combine import Idle

_TILE = 4096  # columns
_SLOTS_AT_ONCE = 8
_MOST_STEPS = 64  # past which the slots that are left come in one step, to save time


def _places(planted: Set[str], places: Operand, k: int, by_rows: bool, is_padded: bool) -> torch.Tensor:
    index = places.wide
    if "indices-taken-for-scattering" in planted and not is_padded:
        index = index.argsort()
    if "indices-in-16-bits" in planted:
        index = torch.where(index < 0, index, index % 2**16)
    by_rows ^= "indices-in-the-other-order" in planted
    by_rows &= not (is_padded and "padded-indices-always-by-columns" in planted)
    return index.view(-1, k) if by_rows else index.view(k, -1).T


def _with_idle(
    planted: Set[str], terms: torch.Tensor, ids: torch.Tensor, idle: Idle
) -> tuple[torch.Tensor, torch.Tensor]:
    """The terms, and the slots that are skipped."""

    def within(span: Sequence[int] | None) -> torch.Tensor:
        members = (
            torch.arange(span[0], span[1] + ("end-of-the-range-included" in planted)) if span else ids[:0]
        )
        return torch.isin(ids, members)[..., None]

    if idle.x:
        x = idle.x.wide.float()[:, None]
        terms = torch.where(within(idle.copy), x, terms)
        if idle.alpha1 and idle.alpha2 and idle.v and idle.constant:
            start = 0 if "constants-counted-from-expert-zero" in planted else idle.constant[0]
            a, b, v = (
                one.wide.float()[(ids - start) % one.shape[0]] for one in (idle.alpha1, idle.alpha2, idle.v)
            )
            terms = torch.where(within(idle.constant), a * x + b * v, terms)
    return terms, within(idle.zero)


def combine(
    planted: Set[str],
    rows: Operand,
    places: Operand,
    skips: tuple[Operand | None, ...],
    bias: Operand | None,
    scales: Operand | None,
    experts: Operand | None,
    by_rows: bool,
    idle_experts: Sequence[Any] = (),
    unweighted_k: int = 1,
) -> torch.Tensor | None:
    if not places.numel or not rows.numel:
        return None
    k = scales.shape[1] if scales else unweighted_k
    index = _places(planted, places, k, by_rows, rows.rank == 3)
    weights = scales.wide.float() if scales else torch.ones(index.shape)
    if "weights-rounded-to-the-rows-dtype" in planted:
        weights = rounded(weights, rows.dtype).float()
    if "weight-from-the-wrong-slot-past-eight" in planted:
        weights = weights[:, torch.arange(k) % _SLOTS_AT_ONCE]
    if "weight-of-a-single-slot-ignored" in planted and k == 1:
        weights = torch.ones_like(weights)
    is_dropped = index <= 0 if "row-zero-taken-for-dropped" in planted and rows.rank == 3 else index < 0
    if "slots-after-a-dropped-one-lost" in planted:
        is_dropped = is_dropped.cumsum(1) > 0
    terms = rows.wide.float().flatten(0, -2)[index]
    if "dropped-slot-reads-the-last-row" not in planted:
        terms.masked_fill_(is_dropped[..., None], 0)
    offsets, is_skipped = torch.zeros(()), torch.tensor(False)
    if experts and idle_experts:
        terms, is_skipped = _with_idle(planted, terms, experts.wide, Idle(*idle_experts))
    if bias and experts:
        owners = experts.wide[:, :1] if "bias-of-the-first-slot" in planted else experts.wide
        offsets = bias.wide.float()[owners]
        if "bias-of-the-first-tile" in planted:
            offsets = offsets[..., torch.arange(rows.shape[-1]) % _TILE]
    if "bias-not-weighted" in planted:
        terms = terms * weights[..., None] + offsets
    else:
        terms = (terms + offsets) * weights[..., None]
    terms.masked_fill_(is_skipped, 0)
    if "last-of-odd-slots-lost" in planted and k > 1:
        terms = terms[:, : k - k % 2]
    total = torch.zeros(len(index), rows.shape[-1])
    for skip in filter(None, skips[:1] if "second-skip-lost" in planted else skips):
        total += skip.wide.float()
    for step in terms.tensor_split(list(range(1, min(terms.shape[1], _MOST_STEPS))), 1):
        total += step.sum(1)
        if "accumulated-in-16-bits" in planted:
            total = rounded(total, rows.dtype).float()
    return total
