"""Rows that are quantised, and then multiplied by their expert's INT8 weights."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from aclnn_cts.compare import Close, Expected, Operand, Tensor, Undefined, Unsafe

from . import quant_matmul_fused, quant_matmul_fused_kernel
from .cube import Estimate
from .grouped_call import part
from .grouped_data import _uneven
from .grouped_swiglu import as_matrices


def _groups(
    arguments: Sequence[Any], planted: Set[str] = frozenset()
) -> Iterator[tuple[slice, tuple[Any, ...]]]:
    """The rows of each group that has some, and the arguments of its product."""
    x, weight, weight_scale, group_list, x_scale, smooth = arguments
    matrices, ends = as_matrices(weight), group_list.wide.tolist()
    for place, (start, end) in enumerate(pairwise([0, *ends])):
        if end > start:
            rows, expert = (
                slice(start, end),
                len({0, *ends[:place]}) - 1 if "empty-group-keeps-expert" in planted else place,
            )
            own = slice(end - start) if "token-scales-restart-in-group" in planted else rows
            columns = part(weight_scale, max(expert - ("scale-of-previous-expert" in planted), 0))
            tokens = part(x_scale, own) if x_scale and x_scale.numel > 1 else x_scale
            matrix = part(matrices, (expert, slice(None), slice(x.shape[1])))
            yield rows, (part(x, rows), matrix, columns, tokens, smooth)


def products(arguments: Sequence[Any], out: Tensor) -> Expected | Undefined:
    """The page gives rows past the group list no content."""
    x, weight, _, group_list, *_ = arguments
    if any(end < start for start, end in pairwise([0, *group_list.wide.tolist(), x.shape[0]])):
        return Unsafe("the group list falls, or passes the rows of x")
    if as_matrices(weight).array[..., x.shape[1] :].any():
        return Undefined("the padding of the tiles is not 0")
    values = torch.zeros(out.shape, dtype=torch.float64)
    bound = torch.full_like(values, torch.inf)
    for rows, own in _groups(arguments):
        result = quant_matmul_fused.quantising_first(*own)
        assert isinstance(result, Close)
        values[rows], bound[rows] = result.values, result.bound
    return Estimate(values, bound).expected(None)


def kernel(planted: Set[str], arguments: Sequence[Any], out: Tensor) -> torch.Tensor:
    result = torch.zeros(out.shape)
    for rows, own in _groups(arguments, planted):
        result[rows] = quant_matmul_fused_kernel.quantising_first(planted, *own)
    return result


def _reshaped(operand: Operand, *shape: int) -> Operand:
    array = operand.array.reshape(shape)
    return Operand(Tensor(array.shape, operand.dtype), array)


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    x, weight, weight_scale, group_list, x_scale, smooth = arguments
    m, k = x.shape
    matrices = part(as_matrices(weight), (..., slice(k)))
    found = quant_matmul_fused.quantising_data(
        rng, x, _reshaped(matrices, -1, k), _reshaped(weight_scale, -1), x_scale, smooth
    )
    found["weightScale"] = found["weightScale"].reshape(weight_scale.shape)
    if weight.rank > 3:
        padded = functional.pad(matrices.wide, (0, -k % weight.shape[-1]))
        found["weight"] = padded.unflatten(-1, (-1, weight.shape[-1])).transpose(1, 2).reshape(weight.shape)
    return found | {"groupList": torch.tensor(_uneven(rng, group_list.numel, m, False)).cumsum(0)}
