"""Sinkhorn's scaling in float32, with the rows shared among cores, and the mistakes of kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .sinkhorn import EPSILON, MOST_ROUNDS
from .summing_kernel import added, over_cores, without_tail

_BLOCK = 8


def transport(planted: Set[str], cost: Operand, tolerance: float) -> torch.Tensor:
    weights, (rows, columns) = cost.wide.float().exp(), cost.shape
    of_columns = torch.ones(columns)
    for _ in range(1 if "stops-after-one-round" in planted else MOST_ROUNDS):
        terms = weights * of_columns
        terms = without_tail(terms, 1, _BLOCK) if "last-columns-missed" in planted else terms
        of_rows = (1 / rows) / (added(planted, terms, 1) + EPSILON)
        old, of_columns = of_columns, (1 / columns) / (over_cores(planted, weights * of_rows) + EPSILON)
        if (old - of_columns).abs().mean() <= (1e-4 if "tolerance-ignored" in planted else tolerance):
            break
    return weights * of_rows * of_columns
