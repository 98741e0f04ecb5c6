"""A float32 sum as a kernel makes it."""

from collections.abc import Set

import numpy as np
import torch

_CORES, _LEAST_SHARE = 40, 16
_MANY_ROWS = 4096


def added(planted: Set[str], terms: torch.Tensor, axis: int) -> torch.Tensor:
    """Along one axis, which is kept. NumPy's running sum stays in float32, and PyTorch's does not."""
    if "sequential-sums" in planted and terms.numel():
        return torch.from_numpy(np.cumsum(terms.numpy(), axis).take([-1], axis))
    return terms.sum(axis, keepdim=True)


def without_tail(terms: torch.Tensor, axis: int, tile: int) -> torch.Tensor:
    """The whole tiles alone, if there is one."""
    return terms.narrow(axis, 0, terms.shape[axis] // tile * tile or terms.shape[axis])


def stored(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """Through a 16-bit dtype, and back in float32."""
    return values.to({"FLOAT16": torch.float16, "BF16": torch.bfloat16}.get(dtype, torch.float32)).float()


def over_cores(planted: Set[str], terms: torch.Tensor) -> torch.Tensor:
    """Along the first axis. Each core adds an equal share of the rows, and one takes those left over."""
    if "last-rows-missed" in planted:
        terms = without_tail(terms, 0, _CORES)
    if "last-row-of-many-missed" in planted and len(terms) > _MANY_ROWS:
        terms = terms[:-1]
    shares = terms.split(max(len(terms) // _CORES, _LEAST_SHARE))
    partial = torch.cat([added(planted, share, 0) for share in shares])
    if "partial-sums-in-16-bits" in planted and len(partial) > 1:
        partial = partial.bfloat16().float()
    return added(planted, partial, 0)[0]
