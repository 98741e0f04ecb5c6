"""A float32 sum as a kernel makes it."""

from collections.abc import Set

import numpy as np
import torch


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
