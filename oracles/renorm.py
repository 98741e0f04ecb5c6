"""Slices that are scaled down until their norm meets a limit."""

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Bits,
    Close,
    EachOf,
    Expected,
    Operand,
    Partly,
    Tensor,
)

from .estimate import UNIT
from .vector_norm import of_lines

_GUARD = 1e-7  # may be added to a norm before it divides


def slices(x: Operand, order: float, axis: int, limit: float) -> Close:
    """The factor falls as the norm grows, so the ends of the norm's interval give those of its own."""
    values = x.wide
    if not x.numel:
        return Close(values, 0.0)
    others = tuple(one for one in range(x.rank) if one != axis % x.rank)
    norms = of_lines(x, order, others, x)
    assert isinstance(norms, EachOf)
    (norm,) = norms.options  # one, since nothing is converted
    assert isinstance(norm, Close)
    size, error = (part.reshape(-1) for part in (norm.values, torch.as_tensor(norm.bound)))
    low, high = (size - error - FLOAT32_TINY).clamp(min=0), size + error
    factor = torch.where(size > limit, limit / size, 1)
    least = torch.where(high > limit, limit / (high + _GUARD) * (1 - 6 * UNIT) - FLOAT32_TINY, 1)
    most = torch.where(low > limit, limit / low * (1 + 6 * UNIT), 1)
    shape = [-1 if one not in others else 1 for one in range(x.rank)]
    free = ~(high < FLOAT32_MAX) if norm.free is None else ~(high < FLOAT32_MAX) | norm.free.reshape(-1)
    slip = torch.maximum(most - factor, factor - least).reshape(shape)
    bound = values.abs() * slip + FLOAT32_TINY * (values != 0)
    return Close(values * factor.reshape(shape), bound, free=free.reshape(shape))


def listed_rows(table: Operand, indices: Operand, limit: float, order: float) -> Expected:
    """A row is scaled once, however often it is listed, and the others keep their bits."""
    rows, columns = indices.wide.unique(), table.shape[1]
    if not len(rows) * columns:
        return Bits(table.bits)
    listed = Operand(Tensor((len(rows), columns), table.dtype), table.array[rows.numpy()])
    return Partly(
        table.bits, rows[:, None] * columns + torch.arange(columns), slices(listed, order, 0, limit)
    )
