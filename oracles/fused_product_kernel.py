"""Matrix products with a step after them in float32, with the mistakes of their kernels."""

from collections.abc import Set

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

from .summing_kernel import stored

_DEPTH = 64  # of one pass through the cube unit


def multiplied(planted: Set[str], left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    depth = left.shape[-1]
    if "last-block-of-k-missed" in planted:
        depth = depth // _DEPTH * _DEPTH or depth
    return left[..., :depth] @ right[..., :depth, :]


def with_epilogue(
    planted: Set[str],
    x1: Operand,
    x2: Operand,
    bias: Operand | None,
    x3: Operand | None,
    step: str,
    keeps: bool,
) -> torch.Tensor:
    result = multiplied(planted, x1.wide.float(), x2.wide.float())
    offset = 0 if bias is None else bias.wide.float().reshape(-1)
    early, late = (0, offset) if "bias-after-the-step" in planted else (offset, 0)
    result = result + early
    if step != "16cast32" and ("high-precision-ignored" in planted or not keeps):
        result = stored(result, x1.dtype)
    if step.startswith("gelu"):
        is_approximate = step == "gelu_tanh" or "gelu-by-tanh" in planted
        return functional.gelu(result, approximate="tanh" if is_approximate else "none")
    if x3 is not None:
        other = x3.wide.float()
        other = other[:1] if "x3-of-first-batch" in planted and other.ndim == 3 else other
        result = result + other if step == "add" else result * other
    return (result.relu() if step == "relu" else result) + late


def add_lora(
    planted: Set[str],
    y: Operand,
    x: Operand,
    up: Operand,
    indices: Operand,
    down: Operand | None,
    layer: int,
    scale: float,
    at: int,
) -> torch.Tensor:
    """The rows are sorted by adapter, and each run of them is multiplied at once."""
    layer, at = 0 if "layer-ignored" in planted else layer, 0 if "offset-ignored" in planted else at
    adapters, order = indices.wide.sort(stable=True)
    names, counts = adapters.unique_consecutive(return_counts=True)
    ups, downs = (None if one is None else one.wide[:, layer].float().mT for one in (up, down))
    assert ups is not None
    updates = []
    for name, rows in zip(names, x.wide.float()[order].split(counts.tolist())):
        low = rows if downs is None else stored(multiplied(planted, rows, downs[name]), x.dtype)
        updates.append(low @ ups[name] * scale)
    result = y.wide.float()
    if "order-not-restored" in planted:
        order = torch.arange(len(order))
    result[order, at : at + up.shape[2]] += torch.cat(updates)
    return result
