"""After the experts: each token is the weighted sum of its rows."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    Unsafe,
    item_size,
    rounded,
    sum_bound,
)

from .not_finite import or_not_finite

_SKIPPED, _KEEPS_BIAS = "adds nothing", "adds its weighted bias"


class Idle(NamedTuple):
    """Experts that compute no row: they give nothing, the token, or a blend of it with a constant."""

    x: Operand | None = None
    alpha1: Operand | None = None
    alpha2: Operand | None = None
    v: Operand | None = None
    zero: Sequence[int] | None = None
    copy: Sequence[int] | None = None
    constant: Sequence[int] | None = None

    def slots(self, experts: torch.Tensor) -> list[torch.Tensor]:
        """Those of each of the three kinds."""
        spans = (one or (0, 0) for one in (self.zero, self.copy, self.constant))
        return [(experts >= start) & (experts < end) for start, end in spans]


def telling_experts(
    rng: np.random.Generator,
    places: Operand,
    experts: Operand | None,
    count: int,
    by_rows: bool,
    spans: Sequence[Sequence[int] | None],
) -> dict[str, torch.Tensor]:
    """The last expert occurs, since no range may pass the largest. No slot of an idle expert is dropped."""
    if not experts or not experts.numel or not any(spans):
        return {}
    ends = [end + step for span in spans for end in span or () for step in (-1, 0)]
    ids = torch.from_numpy(
        np.where(rng.random(experts.shape) < 0.4, rng.choice(ends, experts.shape), experts.wide)
    )
    ids[-1, -1] = count - 1
    is_idle = torch.stack(Idle(None, None, None, None, *spans).slots(ids)).any(0)
    is_idle = (is_idle if by_rows else is_idle.T).flatten()
    return {"expertIdxOptional": ids, "expandedRowIdx": places.wide.where(~is_idle, places.wide.clamp(min=0))}


def _sum(terms: torch.Tensor, sizes: torch.Tensor, weights: torch.Tensor, free: torch.Tensor) -> Expected:
    """Along axis 1. `sizes` bound each term's parts, which may be weighted and added one by one."""
    values, magnitude = terms.sum(1), sizes.nan_to_num(0, 0, 0).sum(1)
    bound = sum_bound(magnitude, 2 * terms.shape[1], "FLOAT")
    bound += weights.abs().nan_to_num(0, 0, 0).sum(1) * FLOAT32_TINY
    may_clash = bound.isinf() | weights.isinf().any(1)
    return or_not_finite(Close(values, bound, free=free), values.isinf() & may_clash)


def unpermute(rows: Operand, places: Operand, probs: Operand | None) -> Expected | Undefined:
    if not torch.equal(places.wide.sort().values, torch.arange(places.numel)):
        return Unsafe("sortedIndices is no permutation")
    gathered = rows.wide[places.wide]
    if probs is None:
        return Exact(gathered, arithmetic=True)
    weights = probs.wide[..., None]
    terms = gathered.unflatten(0, probs.shape) * weights
    return _sum(terms, terms.abs(), weights, torch.tensor(False))


def finalize(
    rows: Operand,
    places: Operand,
    skips: tuple[Operand | None, ...],
    bias: Operand | None,
    scales: Operand | None,
    experts: Operand | None,
    by_rows: bool,
    idle_experts: Sequence[Any] = (),
    unweighted_k: int = 1,
) -> Expected | Undefined:
    """The skips, plus the sum of scale * (row + bias). With rows for each expert, the place -1 is dropped.

    No page says whether a dropped slot keeps its bias. A term may be rounded to 16 bits after each of its
    two steps, as the formula is in PyTorch; the sum may not.
    """
    if not places.numel or not rows.numel:
        return Undefined("there is no row to add")
    k, table, dtype = scales.shape[1] if scales else unweighted_k, rows.wide.flatten(0, -2), rows.dtype
    index = places.wide.view(-1, k) if by_rows else places.wide.view(k, -1).T
    if not (index.min() >= 2 - rows.rank and index.max() < len(table)):
        return Unsafe("expandedRowIdx is out of range")
    dropped = (index < 0)[..., None]
    weights = scales.wide[..., None] if scales else torch.ones(dropped.shape, dtype=torch.float64)
    gathered = table[index].masked_fill_(dropped, 0)
    offsets = torch.zeros((1, 1, 1), dtype=torch.float64)
    if bias and experts:
        if not (experts.wide.min() >= 0 and experts.wide.max() < bias.shape[0]):
            return Unsafe("an expert is out of range")
        offsets = bias.wide[experts.wide]
    added = [one.wide[:, None] for one in skips if one]
    reach, idle = gathered.abs(), Idle(*idle_experts)
    if experts and idle_experts:
        gives_zero, copies, blends = idle.slots(experts.wide)
        if idle.x:
            own = idle.x.wide[:, None].expand_as(gathered)
            gathered[copies], reach[copies] = own[copies], own[copies].abs()
        if idle.x and idle.alpha1 and idle.alpha2 and idle.v and idle.constant:
            place = experts.wide[blends] - idle.constant[0]
            left, right = idle.alpha1.wide[place] * own[blends], (idle.alpha2.wide * idle.v.wide)[place]
            # A blend doubles the roundings of a term, and either of its products may be flushed.
            gathered[blends], reach[blends] = left + right, 2 * (left.abs() + right.abs()) + 2.0**-100
        dropped = dropped & ~(copies | blends)[..., None]
        gathered[gives_zero], reach[gives_zero], weights[gives_zero] = 0, 0, 0
        offsets = offsets.masked_fill(gives_zero[..., None], 0)
    reach = reach + offsets.abs()
    sizes = torch.cat([reach * weights.abs(), *(one.abs() for one in added)], 1)
    # A sum may overflow before it is weighted, and what is dropped may have been multiplied by 0.
    free = ((reach.isfinite() & (reach >= FLOAT32_MAX)) | (dropped & ~sizes[:, :k].isfinite())).any(1)
    ways = [_KEEPS_BIAS, _SKIPPED] if bias and dropped.any() else [_KEEPS_BIAS]

    def readings() -> Iterator[Expected]:
        shifted = [(gathered + offsets).masked_fill_(dropped & (way == _SKIPPED), 0) for way in ways]
        for one in shifted:
            yield _sum(torch.cat([one * weights, *added], 1), sizes, weights, free)
        for one in shifted if item_size(dtype) == 2 else ():
            terms = rounded((rounded(one, dtype) * weights).float().double(), dtype)
            joined = [rounded(added[0] + added[1], dtype)] if len(added) == 2 else added
            yield _sum(torch.cat([terms, *joined], 1), sizes, weights, free)

    return OneOf(readings(), Question("a dropped slot", ways))
