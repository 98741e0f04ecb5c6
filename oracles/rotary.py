"""The operators that rotate queries and keys, and the gradient."""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    Expected,
    Operand,
    Partly,
    Shape,
    Undefined,
    Unsafe,
    float_limits,
    grain_of,
    rounded,
    sum_bound,
)

from .rotation import alternating_sections, factors, heads_rotated, rotated, rotated_back, sum_of_two


def embedding(x: Operand, cos: Operand, sin: Operand, mode: str) -> Close:
    return rotated(x.wide, cos.wide, sin.wide, mode, x.dtype)


def telling_matrix(rng: np.random.Generator, matrix: Operand | None, mode: str) -> dict[str, torch.Tensor]:
    """That of the mode, for the whole head or for each of up to three parts."""
    if matrix is None or not matrix.numel:
        return {}
    pairs = matrix.shape[0] // 2
    sizes = 2 * np.diff(np.unique([0, *rng.integers(0, pairs, rng.integers(3)), pairs]))
    return {"rotate": torch.block_diag(*(factors(torch.eye(int(size)), mode)[1] for size in sizes))}


def by_matrix(x: Operand, cos: Operand, sin: Operand, matrix: Operand | None, mode: str) -> Close:
    """The product with the matrix may be held in the dtype of x, which is exact if it has one term."""
    if matrix is None:
        return embedding(x, cos, sin, mode)
    values, weights = x.wide.nan_to_num(0, 0, 0), matrix.wide
    result = sum_of_two(values * cos.wide, values @ weights * sin.wide, x.dtype)
    sizes = values.abs() @ weights.abs()
    error = sum_bound(sizes, len(weights), "FLOAT") + sizes * float_limits(x.dtype).epsilon / 2
    only_moves = (weights.abs().sum(0) == 1) & (weights.count_nonzero(0) == 1)
    assert result.free is not None
    # A device may or may not multiply an infinity by the matrix's zeros.
    free = result.free | ~x.wide.isfinite().all(-1, keepdim=True)
    return Close(result.values, result.bound + torch.where(only_moves, 0, error * sin.wide.abs()), free=free)


def of_slice(x: Operand, cos: Operand, sin: Operand, span: Sequence[int], backward: bool) -> Expected:
    """Neighbours pair up within the span of each head, and the rest keeps its bits."""
    part = slice(*span)
    if not (x.wide[..., part].numel() and cos.numel):
        return Bits(x.bits)
    dtype = x.dtype if cos.dtype == x.dtype else "FLOAT"
    result = (rotated_back if backward else rotated)(
        x.wide[..., part], cos.wide, sin.wide, "interleave", dtype
    )
    return Partly(x.bits, torch.arange(x.numel).reshape(x.shape)[..., part], result)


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
    alternate: bool = False,
) -> tuple[Expected, ...] | Undefined:
    """A row of the table has a cosine for each pair, and then a sine. Each section has its own positions."""
    rows, (length, size) = positions.wide.reshape(-1, query.shape[0]), table.shape
    if ((rows < 0) | (rows >= length)).any():
        return Unsafe("a position lies outside the table")
    pairs = torch.arange(size // 2)
    section_of = torch.repeat_interleave(torch.tensor(sections or [size // 2]))
    if alternate and sections:
        section_of = alternating_sections(size // 2, sections)
    pair_of = pairs.repeat(2) if mode == "half" else pairs.repeat_interleave(2)
    row_of = rows[section_of[pair_of]].T[:, None]
    cos, sin = (half[row_of, pair_of] for half in table.wide.chunk(2, -1))
    return tuple(
        heads_rotated(x, (x.shape[0], x.shape[1] // head_size, head_size), cos, sin, mode)
        for x in (query, key)
    )
