"""The operators that rotate queries and keys, and the gradient."""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import (
    Close,
    Expected,
    Operand,
    Shape,
    Undefined,
    Unsafe,
    float_limits,
    grain_of,
    rounded,
    sum_bound,
)

from .rotation import factors, heads_rotated, rotated, rotated_back


def embedding(x: Operand, cos: Operand, sin: Operand, mode: str) -> Close:
    return rotated(x.wide, cos.wide, sin.wide, mode, x.dtype)


def _table_gradient(terms: torch.Tensor, shape: Shape, dtype: str, grain: float) -> Close:
    """The products may be rounded to `dtype` or flushed, but they are added in float32."""
    largest, normal, _ = float_limits(dtype)
    sizes, total = terms.abs(), terms.sum_to_size(shape)
    bound = sum_bound(sizes.sum_to_size(shape), terms.numel() // max(total.numel(), 1), "FLOAT", grain)
    if dtype != "FLOAT":
        bound += (rounded(terms, dtype) - terms).sum_to_size(shape).abs()
        bound += torch.where(sizes < normal, sizes, 0).sum_to_size(shape)
    # Beside an infinity, finite terms that overflow with the other sign give NaN.
    finite = sizes.nan_to_num(0, 0)
    overflows = (finite > largest).sum_to_size(shape) > 0
    return Close(total, bound, free=overflows | (finite.sum_to_size(shape) > float_limits("FLOAT").largest))


def gradients(
    dy: Operand, cos: Operand, sin: Operand, x: Operand | None, mode: str
) -> tuple[Close | Undefined, ...]:
    upstream = dy.wide
    dx = rotated_back(upstream, cos.wide, sin.wide, mode, dy.dtype)
    if x is None:
        return dx, *[Undefined("it is computed only from x")] * 2
    values = x.wide
    grain = grain_of(upstream) * grain_of(values)
    return dx, *(_table_gradient(upstream * one, cos.shape, dy.dtype, grain) for one in factors(values, mode))


def query_and_key(
    query: Operand, key: Operand, cos: Operand, sin: Operand, mode: str
) -> tuple[Expected, ...]:
    return tuple(heads_rotated(x, x.shape, cos.wide, sin.wide, mode) for x in (query, key))


def by_position(
    positions: Operand,
    query: Operand,
    key: Operand,
    table: Operand,
    sections: Sequence[int] | None,
    head_size: int,
    mode: str,
) -> tuple[Expected, ...] | Undefined:
    """A row of the table has a cosine for each pair, and then a sine. Each section has its own positions."""
    rows, (length, size) = positions.wide.reshape(-1, query.shape[0]), table.shape
    if ((rows < 0) | (rows >= length)).any():
        return Unsafe("a position lies outside the table")
    pairs = torch.arange(size // 2)
    section_of = torch.repeat_interleave(torch.tensor(sections or [size // 2]))
    pair_of = pairs.repeat(2) if mode == "half" else pairs.repeat_interleave(2)
    row_of = rows[section_of[pair_of]].T[:, None]
    cos, sin = (half[row_of, pair_of] for half in table.wide.chunk(2, -1))
    return tuple(
        heads_rotated(x, (x.shape[0], x.shape[1] // head_size, head_size), cos, sin, mode)
        for x in (query, key)
    )
