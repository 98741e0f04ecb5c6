"""The gradient of an embedding table."""

import torch

from aclnn_cts.compare import FLOAT32_TINY, Expected, Operand, Undefined, grain_of, sum_bound

from .estimate import Estimate, in_any_arrangement


def dense(
    grad: Operand, indices: Operand, rows: int, padding: int, by_frequency: bool
) -> Expected | Undefined:
    """Halves add up in float32. With `by_frequency`, each term may be scaled, or their sum."""
    given = indices.wide.reshape(-1)
    if (given.long() != given).any():
        return Undefined("an index is no whole number")
    counts = given.long() != min(padding, rows)
    terms = grad.wide.reshape(len(given), grad.shape[-1])[counts]
    hit, places, arrivals = given.long()[counts].unique(return_inverse=True, return_counts=True)

    def totals(values: torch.Tensor) -> torch.Tensor:
        return values.new_zeros(len(hit), values.shape[1]).index_add_(0, places, values)

    sums, count = totals(terms), totals((terms != 0).any(1, keepdim=True).long())
    error = sum_bound(
        totals(terms.abs()), count + by_frequency, "FLOAT", 0 if by_frequency else grain_of(terms)
    )
    if by_frequency:
        sums, error = sums / arrivals[:, None], error / arrivals[:, None] + count * FLOAT32_TINY
    table = Estimate(
        *(part.new_zeros(rows, part.shape[1]).index_copy_(0, hit, part) for part in (sums, error))
    )
    return in_any_arrangement(table, table.value.shape, bool(terms.isinf().any()))
