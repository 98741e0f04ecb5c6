"""A permutation of tables, expanded to their elements."""

import numpy as np
import torch

from aclnn_cts.compare import Array, Exact, Operand, Undefined, Unsafe


def _offsets(rng: np.random.Generator, tables: int, total: int) -> Array:
    inner = np.sort(rng.choice(total - 1, tables - 1, replace=False)) + 1
    return np.concatenate([[0], inner, [total]])


def fitted(rng: np.random.Generator, permute: Operand, total: int) -> dict[str, torch.Tensor]:
    """Mostly each table keeps its length. The formula does not need that, nor does the page's example."""
    if not permute.numel:
        return dict.fromkeys(("inputOffset", "outputOffset"), torch.zeros(1, dtype=torch.int64))
    before = _offsets(rng, permute.numel, total)
    after = np.append(0, np.diff(before)[permute.array].cumsum())
    if after[-1] != total or rng.random() < 0.25:
        after = _offsets(rng, permute.numel, total)
    return {"inputOffset": torch.from_numpy(before), "outputOffset": torch.from_numpy(after)}


def expanded(permute: Operand, before: Operand, after: Operand, total: int) -> Exact | Undefined:
    edges = after.wide
    if edges[0] < 0 or edges[-1] != total or (edges.diff() <= 0).any():
        return Unsafe("outputOffset does not rise to outputSize")
    if edges[0]:
        return Undefined("outputOffset does not start at 0")
    shifts = before.wide[permute.wide] - edges[:-1]
    return Exact(torch.arange(total) + shifts.repeat_interleave(edges.diff()))
