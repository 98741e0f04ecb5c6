"""Filtering logits before sampling: all but the k greatest, and then the least likely, become -inf."""

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Undefined,
    Unsafe,
    rounded,
    roundoff,
)

_UNIT = roundoff("FLOAT")
# Roundoffs allowed to an exp and a division: four ulps each.
_LIBRARY = 16
_USUAL_P = (0.5, 0.8, 0.9, 0.95, 0.99, 1.0, 1.0, 0.0)
_USUAL_K = (1, 2, 20, 40, 50, 1024, 1025)
_MANY_LOGITS = 64


def _below_the_kth(ascending: torch.Tensor, k: Operand) -> torch.Tensor:
    """Whatever equals the k-th greatest stays."""
    size, counts = ascending.shape[-1], k.wide[:, None]
    return ascending < ascending.gather(-1, (size - counts).masked_fill((counts <= 0) | (counts > size), 0))


def error_of_sums(shares: torch.Tensor, depth: torch.Tensor) -> torch.Tensor:
    """Of any running sum of a row's shares, whose logits are `depth` below the greatest.

    An addition errs by no more than a roundoff of 1, nor than its smaller operand. So in any order, the many
    negligible shares of a vocabulary cost no more than their sum. That error comes twice: in the denominator,
    and in the running sum.
    """
    each = shares * (3 * depth + _LIBRARY) * _UNIT + shares.clamp(max=_UNIT) * (1 + shares.shape[-1] * _UNIT)
    return 2 * each.sum(-1, keepdim=True)


def _unlikely(ascending: torch.Tensor, p: Operand) -> list[torch.Tensor]:
    """Where the sum of the shares so far is at most 1 - p: exactly, surely, and possibly.

    1 - p may be rounded to the dtype of p. If it is 0, only underflow drops a logit.
    """
    shares, limit = ascending.softmax(-1), 1 - p.wide[:, None]
    depth = (ascending[:, -1:] - ascending).nan_to_num(0, 0, 0).clamp(max=750)
    error, sums, narrow = error_of_sums(shares, depth), shares.cumsum(-1), rounded(limit, p.dtype)
    masks = [
        sums <= limit,
        (sums <= torch.minimum(limit, narrow) - error) | (shares == 0),
        torch.where(limit > 0, sums <= torch.maximum(limit, narrow) + error, shares < 2 * FLOAT32_TINY),
    ]
    for mask in masks:
        mask[:, -1] = False
    return masks


def _filtered(logits: torch.Tensor, order: torch.Tensor, p: Operand | None, k: Operand | None) -> Expected:
    ascending = logits.gather(-1, order)
    if k is not None:
        ascending = ascending.masked_fill(_below_the_kth(ascending, k), -torch.inf)
    # The page does not say how a NaN ranks, nor what a share of NaN compares to.
    free = (logits.isnan() | (logits.isposinf() & (p is not None))).any(-1, keepdim=True)
    kept = (
        [ascending] if p is None else [ascending.masked_fill(m, -torch.inf) for m in _unlikely(ascending, p)]
    )
    restored = (torch.empty_like(logits).scatter_(-1, order, one) for one in kept)
    return EachOf(*(Exact(one, free=free, arithmetic=True) for one in restored))


def apply(logits: Operand, p: Operand | None, k: Operand | None, most_k: int | None) -> Expected | Undefined:
    """The sort is stable, so of equal logits the first goes first. `most_k` ends a range that starts at 1."""
    if not logits.numel:
        return Undefined("there is no logit")
    if p is not None and not ((p.wide >= 0) & (p.wide <= 1)).all():
        return Undefined("p is outside [0, 1]")
    if k is not None and most_k is not None and not ((k.wide >= 1) & (k.wide <= most_k)).all():
        return Unsafe(f"k is outside [1, {most_k}]")
    values = logits.wide
    keys = [values]
    if p is not None and (minus_zeros := (values == 0) & values.signbit()).any():
        keys.append(values.masked_fill(minus_zeros, -1e-300))  # a radix sort puts them below +0
    return OneOf(_filtered(values, key.argsort(dim=-1, stable=True), p, k) for key in keys)


def telling_inputs(
    rng: np.random.Generator, logits: Operand, p: Operand | None, k: Operand | None, most_k: int | None
) -> dict[str, torch.Tensor]:
    """Each row has thresholds of its own, as requests do. A vocabulary is mostly as peaked as a model's."""
    if not logits.numel:
        return {}
    (rows, size), values = logits.shape, logits.wide
    values[0].nan_to_num_(0, 1, -torch.inf)
    if size >= _MANY_LOGITS and values.nan_to_num(0, 0, 0).abs().max() < _MANY_LOGITS:
        values *= rng.choice((1, 4, 4))
    is_usual = rng.random((2, rows)) < 0.5
    drawn = {}
    if p is not None:
        drawn["p"] = np.where(is_usual[0], rng.choice(_USUAL_P, rows), rng.random(rows))
    if k is not None:
        usual = rng.choice((*_USUAL_K, size - 1, size, size + 1, 0, -1), rows)
        counts = np.where(is_usual[1], usual, rng.integers(1, size + 1, rows))
        drawn["k"] = counts if most_k is None else counts.clip(1, most_k)
    return {"logits": values} | {name: torch.from_numpy(one) for name, one in drawn.items()}
