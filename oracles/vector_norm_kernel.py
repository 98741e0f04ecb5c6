"""The p-norms of a list of tensors in float32, shared among cores, with the mistakes of their kernels."""

import math
from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import over_cores, stored


def norms(planted: Set[str], members: Sequence[Operand], order: float) -> list[torch.Tensor | None]:
    results: list[torch.Tensor | None] = []
    carried = torch.zeros(())
    order = 2 if "always-euclidean" in planted else order
    for x in members:
        values = x.wide.float().reshape(-1)
        sizes = values if "signs-kept" in planted else values.abs()
        if order == math.inf:
            results.append(sizes.max() if x.numel else None)
            continue
        terms = stored(sizes**order, x.dtype) if "powers-in-16-bits" in planted else sizes**order
        total = over_cores(planted, terms)
        if "empty-member-keeps-last-sum" in planted and not x.numel:
            total = carried
        carried = total
        results.append(total ** (1 / order))
    return results
