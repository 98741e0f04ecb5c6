"""The sum of each group of rows in float32, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import over_cores


def of_rows(planted: Set[str], grad: Operand, groups: Operand | None, are_sizes: bool) -> torch.Tensor | None:
    if not grad.numel:
        return None
    rows = grad.wide.float()
    if groups is None:
        return over_cores(planted, rows.transpose(0, 1))
    ends = (
        groups.wide.cumsum(0) if are_sizes and "sizes-read-as-ends" not in planted else groups.wide
    ).tolist()
    sums = rows.new_zeros(len(ends), rows.shape[1])
    for group, (start, end) in enumerate(zip([0, *ends], ends)):
        if end > start:
            sums[group] = over_cores(planted, rows[start : end + ("end-row-counted" in planted)])
        elif "empty-group-keeps-last-sum" in planted:
            sums[group] = sums[group - 1]
    return sums
