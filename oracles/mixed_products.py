"""Sums of products whose operands may also be integers, booleans or DOUBLE."""

import numpy as np
import torch

from aclnn_cts.compare import (
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Scalar,
    Tensor,
    integer_range,
    is_bool,
    is_float,
    is_integer,
    promote,
    sum_bound,
)

from .cube import Bilinear, Estimate, contraction, exactly, result_dtype, scaled_and_added
from .promoted import integer_result, reading
from .vector_products import outer


def _may_overflow(apply: Bilinear, left: Operand, right: Operand, dtype: str) -> torch.Tensor:
    """Where a partial sum may leave an integer dtype. The top half of UINT64 reads negative."""
    sizes = [
        one.wide.double().abs().masked_fill((one.wide < 0) & (one.dtype == "UINT64"), 2.0**63)
        for one in (left, right)
    ]
    return apply(*sizes) >= float(min(integer_range(dtype)[1] + 1, 2**62))


def _by_rows(vectors: torch.Tensor, matrices: torch.Tensor) -> torch.Tensor:
    return (matrices @ vectors[..., None])[..., 0]


def _fitted(
    rng: np.random.Generator, matrices: Operand, vectors: Operand
) -> tuple[torch.Tensor, torch.Tensor] | None:
    """Integers whose sums stay in range, where the given ones do not. The matrices stay wide."""
    dtype = str(promote(matrices, vectors))
    if not is_integer(dtype) or not _may_overflow(_by_rows, vectors, matrices, dtype).any():
        return None
    limit, depth = min(integer_range(dtype)[1], 2**61), vectors.shape[-1]
    terms = min(depth, limit // 16)
    small = vectors.wide.long().abs() % 2 + 1
    small *= torch.from_numpy(rng.permutation(depth) < terms) * (
        vectors.wide.long().sign() if dtype != "UINT64" else 1
    )
    wide = matrices.wide.long()
    return (wide.remainder if dtype == "UINT64" else wide.fmod)(limit // (2 * terms)), small


def fitted_factors(rng: np.random.Generator, matrix: Operand, vector: Operand) -> dict[str, torch.Tensor]:
    return dict(zip(("mat", "vec"), _fitted(rng, matrix, vector) or ()))


def fitted_terms(rng: np.random.Generator, tensors: tuple[Operand, Operand]) -> dict[str, list[torch.Tensor]]:
    fitted = _fitted(rng, tensors[1], tensors[0]) if tensors[1].rank > 1 else None
    return {"tensors": list(fitted[::-1])} if fitted else {}


def einsum(tensors: tuple[Operand, Operand], equation: str, out: Operand) -> Expected:
    left, right = tensors
    apply: Bilinear = torch.outer if equation == "a,b->ab" else _by_rows
    if apply is torch.outer and out.dtype != "UINT64":  # whose top half has no place in int64 to saturate to
        return outer(left, right, out.dtype, out)
    if is_float(out):
        return contraction(apply, left, right, left.shape[-1], out.dtype).expected(None)
    return Exact(apply(left.wide, right.wide), free=_may_overflow(apply, left, right, out.dtype))


def _whole_products(matrix: Operand, vector: Operand) -> tuple[list[torch.Tensor], torch.Tensor]:
    """The readings, and where they are unknown. Booleans may be counted, or joined by `or`."""
    dtype, counts = str(promote(matrix, vector)), matrix.wide.long() @ vector.wide.long()
    if is_bool(dtype):
        return [counts, counts.clamp(max=1)], torch.tensor(False)
    return [counts], _may_overflow(torch.matmul, matrix, vector, dtype)


def _as_real(x: Operand, dtype: str) -> Operand:
    return x if is_float(x) else Operand(Tensor(x.shape, dtype), None).holding(x.to(dtype))


def _real_product(x: Operand, y: Operand, precision: str, start: torch.Tensor | None) -> Estimate:
    if precision != "DOUBLE":
        return contraction(torch.matmul, x, y, x.shape[-1], precision, start)
    left, right, first = (
        one.abs().nan_to_num(0, 0) for one in (x.wide, y.wide, torch.zeros(()) if start is None else start)
    )
    return Estimate(x.wide @ y.wide, sum_bound(left @ right + first, x.shape[-1], "DOUBLE"))


def scaled_sum(
    addend: Operand,
    matrix: Operand,
    vector: Operand,
    beta: Scalar,
    alpha: Scalar,
    out: Operand,
    result: str,
    precision: str,
) -> Expected:
    """`result` is the dtype of the sum, and `precision` what real factors may be converted to."""
    if not is_float(result):
        products, unknown = _whole_products(matrix, vector)
        r = reading(result, addend, beta, alpha)._replace(lost=unknown)
        readings = (r._replace(values=torch.broadcast_tensors(*r.values, one)) for one in products)
        return OneOf(
            integer_result(one, lambda step, x, b, a, y: step(b * x) + step(a * y), out) for one in readings
        )
    b, a, kept = float(beta.value.real), float(alpha.value.real), addend.wide.double()
    inner = str(promote(matrix, vector))
    dtypes = [
        one for one in (inner, result_dtype(precision), result, addend.dtype, out.dtype) if is_float(one)
    ]
    start = kept * (b / a) if a and b else None
    # An integer factor may take the dtype of the other factor, or that of the sum.
    targets = [result, inner] if is_float(matrix) != is_float(vector) and inner != result else [result]
    estimates = [
        _real_product(_as_real(matrix, one), _as_real(vector, one), precision, start) for one in targets
    ]
    if not is_float(inner):  # they need not be converted before they are multiplied
        products, unknown = _whole_products(matrix, vector)
        estimates += [Estimate(one.double(), torch.where(unknown, torch.inf, 0.0)) for one in products]
    return EachOf(
        *(scaled_and_added([(a, one), (b, exactly(kept))], dtypes).expected(None) for one in estimates)
    )
