"""Inverses, Cholesky factors and determinants, which their defining equations fix uniquely.

A stable method solves those equations for a matrix that is off by some roundoffs of its norm for each row.
The condition number turns that into a bound on the result.
"""

import math
from typing import NamedTuple, cast

import torch

from aclnn_cts.compare import Close, Operand, float_limits, is_complex, roundoff


class _Square(NamedTuple):
    """Nothing is known of a matrix that is not `sound`, and the identity stands in for it."""

    matrices: torch.Tensor
    singular_values: torch.Tensor
    slip: torch.Tensor  # the relative change of the matrix, times its condition number
    sound: torch.Tensor


def backward_error(steps: int, dtype: str) -> float:
    """As a share of the norm: a rounding for each step of factorising, and one for each of substituting."""
    return 2 * (steps + 4) * roundoff(dtype) * (3 if is_complex(dtype) else 1)


def working_range(dtype: str) -> tuple[float, float]:
    """The norms whose squares, and the roundings of those, are normal numbers in the working precision."""
    largest, normal, epsilon = float_limits("DOUBLE" if dtype in ("DOUBLE", "COMPLEX128") else "FLOAT")
    return math.sqrt(normal / epsilon), math.sqrt(largest) / 4


def _square(a: Operand, admitted: torch.Tensor | bool = True) -> _Square:
    matrices, n = a.wide, a.shape[-1]
    eye = torch.eye(n, dtype=matrices.dtype)
    sound = matrices.isfinite().flatten(-2).all(-1) & admitted
    values = torch.linalg.svdvals(torch.where(sound[..., None, None], matrices, eye))
    slip = backward_error(n, a.dtype) * values[..., 0] / values[..., -1]
    least, most = working_range(a.dtype)
    sound &= (slip < 0.25) & (values[..., -1] > least) & (values[..., 0] < most)
    slip = torch.where(sound, slip / (1 - slip), 0)
    return _Square(torch.where(sound[..., None, None], matrices, eye), values, slip, sound)


def inverse(a: Operand) -> Close:
    """A change E of the matrix moves X by X E X."""
    square = _square(a)
    bound = (square.slip / square.singular_values[..., -1]).nan_to_num(0)
    return Close(
        torch.linalg.inv(square.matrices), bound[..., None, None], a.dtype, ~square.sound[..., None, None]
    )


def cholesky(a: Operand, upper: bool) -> Close:
    """A change E moves L by L times a triangle of L^-1 E L^-T. The other triangle of the result is 0."""
    matrices = a.wide
    is_symmetric = (matrices == matrices.mH).flatten(-2).all(-1)
    square = _square(a, is_symmetric & (torch.linalg.cholesky_ex(matrices).info == 0))
    lower = torch.linalg.cholesky(square.matrices)
    bound = (square.slip * square.singular_values[..., 0].sqrt())[..., None, None].expand(a.shape).tril()
    free = ~square.sound[..., None, None]
    return Close(lower.mH, bound.mT, free=free) if upper else Close(lower, bound, free=free)


def signed_log_determinant(a: Operand) -> tuple[Close, Close]:
    """Each of n singular values may slip, and n logarithms are added.

    Rounding hides that a matrix is singular, unless it has a whole line of zeros.
    """
    square, n, matrices = _square(a), a.shape[-1], a.wide
    sign, logarithm = torch.linalg.slogdet(square.matrices)
    of_sum = backward_error(n, a.dtype) * (square.singular_values.log().abs().sum(-1) + n)
    bound = torch.where(square.sound, n * square.slip + of_sum, 0)
    zeros = matrices == 0
    vanishes = zeros.all(-1).any(-1) | zeros.all(-2).any(-1)
    vanishes &= (matrices.abs() < working_range(a.dtype)[1]).flatten(-2).all(-1)
    free = ~(square.sound | vanishes)
    return (
        Close(sign.masked_fill(vanishes, 0), n * square.slip if is_complex(a) else 0.0, a.dtype, free),
        Close(logarithm.masked_fill(vanishes, -math.inf), bound, a.dtype, free),
    )


def log_determinant(a: Operand) -> Close:
    """The principal value. Next to the negative axis a complex one may fall on either side of the cut."""
    sign, size = signed_log_determinant(a)
    if not is_complex(a):
        return Close(size.values.masked_fill(sign.values < 0, math.nan), size.bound, a.dtype, size.free)
    angle = sign.values.angle()
    free = (angle.abs() + sign.bound >= math.pi) | cast(torch.Tensor, size.free)
    return Close(torch.complex(size.values, angle), size.bound + sign.bound, a.dtype, free)
