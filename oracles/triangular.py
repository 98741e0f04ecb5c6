"""Triangular systems of equations."""

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    Expected,
    OneOf,
    Operand,
    Question,
    Tensor,
    float_limits,
    is_complex,
    roundoff,
)

_MOST_INVERTED = 256  # rows, past which an inverse costs too much


def _triangle(matrices: torch.Tensor, upper: bool) -> torch.Tensor:
    return matrices.triu() if upper else matrices.tril()


def _inverse_size(t: torch.Tensor, upper: bool, columns: torch.Tensor) -> torch.Tensor:
    """At least |inverse of t| @ columns. With the signs that let nothing cancel, a solve gives that too."""
    eye = torch.eye(t.shape[-1], dtype=torch.float64)
    if t.shape[-1] <= _MOST_INVERTED:
        return torch.linalg.solve_triangular(t, eye.to(t.dtype), upper=upper).abs() @ columns
    return torch.linalg.solve_triangular(t.abs() * (2 * eye - 1), columns, upper=upper)


def _solution(t: torch.Tensor, b: torch.Tensor, upper: bool, dtype: str) -> Close:
    """Substitution in any order solves a system whose entries are each off by n roundoffs.

    So x errs by that share of |T^-1| |T| |x|. A device may multiply by inverted blocks instead, which puts
    |T^-1| |b| in place of |x|. Twice that covers the higher orders, unless T is nearly singular.
    """
    n, limits, sizes = t.shape[-1], float_limits(dtype), t.abs()
    share = 2 * (n + 4) * roundoff(dtype) * (3 if is_complex(dtype) else 1)
    tiny = limits.smallest_normal
    reach = _inverse_size(t, upper, b.abs())
    partial_sums = sizes @ reach
    row_sums = sizes.sum(-1, keepdim=True)
    # Each product, and each element of x, may be flushed.
    bound = _inverse_size(t, upper, share * partial_sums + 2 * tiny * (n + 2 + row_sums))
    is_sound = (share * _inverse_size(t, upper, row_sums) < 0.5).all(-2, keepdim=True)
    # A blocked product spreads an infinity or a NaN over its whole column.
    in_range = (torch.maximum(partial_sums, reach) < limits.largest / 4).all(-2, keepdim=True)
    free = ~(is_sound & in_range)
    values = torch.linalg.solve_triangular(t, b, upper=upper)
    return Close(values, bound.masked_fill(free, 0), free=free)


def solve(
    b: Operand, a: Operand, upper: bool, transpose: bool, unit_diagonal: bool, copy: Tensor
) -> tuple[Expected, Expected]:
    t = _triangle(a.wide, upper)
    if unit_diagonal:
        t.diagonal(0, -2, -1).fill_(1)
    copies = (Bits(one.expand(copy.shape)) for one in (a.bits, _triangle(a.bits, upper)))
    return (
        _solution(t.mT if transpose else t, b.wide, upper != transpose, b.dtype),
        OneOf(copies, Question("the other triangle of mOut", ["is copied", "is zero"])),
    )


def well_conditioned(
    rng: np.random.Generator, a: Operand, upper: bool, unit_diagonal: bool
) -> dict[str, torch.Tensor]:
    """Ordinary triangles are singular to float32 by 30 rows. Here a row adds up to about its diagonal.

    What must not be read, the other triangle and a unit diagonal, holds larger numbers.
    """
    n = a.shape[-1]
    entries = torch.from_numpy(rng.uniform(-1, 1, a.shape))
    if is_complex(a):
        entries = entries * torch.from_numpy(np.exp(1j * rng.uniform(0, np.pi, a.shape)))
    is_read = _triangle(torch.ones(n, n, dtype=torch.bool), upper)
    # In a large matrix a few entries carry the weight, or each would be lost in the bound.
    is_heavy = torch.from_numpy(rng.random((n, n)) * n < 3)
    entries *= torch.where(is_read, torch.where(is_heavy, 0.5, 1 / max(n, 1)), 4)
    diagonal = entries.diagonal(0, -2, -1)
    diagonal.copy_(
        diagonal.sgn() * torch.from_numpy(rng.uniform(0 if unit_diagonal else 1, 3, diagonal.shape))
    )
    return {"A": entries}
