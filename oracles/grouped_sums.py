"""The gradient of a bias that each group of rows shares: the sum of each group."""

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Unsafe, grain_of, sum_bound

from .estimate import Estimate, in_any_arrangement
from .grouped_data import _uneven


def of_rows(grad: Operand, groups: Operand | None, are_sizes: bool) -> Expected | Unsafe:
    """Without `groups`, the first axis counts them."""
    rows = grad.wide.flatten(0, -2)
    if groups is None:
        sizes = torch.full(grad.shape[:1], grad.shape[1])
    else:
        sizes = groups.wide if are_sizes else groups.wide.diff(prepend=torch.zeros(1, dtype=torch.int64))
    if ((sizes < 0) | (sizes > len(rows))).any() or sizes.sum() != len(rows):
        return Unsafe("the groups do not divide the rows among them")
    owners, shape = torch.repeat_interleave(sizes), (len(sizes), grad.shape[-1])
    total, magnitude, count = (
        rows.new_zeros(shape).index_add_(0, owners, terms)
        for terms in (rows, rows.abs(), (rows != 0).double())
    )
    return in_any_arrangement(Estimate(total, sum_bound(magnitude, count, "FLOAT", grain_of(rows))), shape)


def uneven_groups(
    rng: np.random.Generator, groups: Operand | None, rows: int, are_sizes: bool
) -> dict[str, torch.Tensor]:
    if groups is None or not groups.numel:
        return {}
    sizes = torch.tensor(_uneven(rng, groups.numel, rows, may_fall_short=False))
    return {"groupIdxOptional": sizes if are_sizes else sizes.cumsum(0)}
