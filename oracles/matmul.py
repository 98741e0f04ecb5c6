"""Matrix products. `precision` is what cubeMathType lets the operands be converted to."""

from typing import Any

import torch

from aclnn_cts.compare import (
    Chooser,
    Close,
    EachOf,
    Exact,
    Expected,
    Operand,
    Question,
    Shape,
    Tensor,
    ceil_div,
    integer_range,
    is_float,
    promote,
)

from .cube import Estimate, contraction, exactly, result_dtype, scaled_and_added
from .promoted import OVERFLOW

# The pages give no size for the groups of the high-precision mode. It lies between one block of the cube unit
# and the depth from which groups are used.
_SMALLEST_GROUP, _LARGEST_GROUP = 8, 2048


def _product(
    left: Operand, right: Operand, precision: str, grouped: bool, addend: torch.Tensor | None = None
) -> Estimate:
    """A product in a `grouped` sum meets only the additions of its group, and those of the groups' totals."""
    additions = depth = left.shape[-1]
    if grouped and depth > _LARGEST_GROUP:
        additions = max(size + ceil_div(depth, size) for size in (_SMALLEST_GROUP, _LARGEST_GROUP))
    return contraction(torch.matmul, left, right, additions, precision, addend)


def product(
    left: Operand, right: Operand, precision: str, keeps_float32: bool, grouped: bool = False
) -> Close:
    return _product(left, right, precision, grouped).expected(
        None if keeps_float32 else result_dtype(precision)
    )


def scaled_sum(
    addend: Operand,
    left: Operand,
    right: Operand,
    beta: float,
    alpha: float,
    out: Operand,
    precision: str,
    keeps_float32: bool,
    zero_beta_ignores: bool,
    grouped: bool = False,
) -> Close:
    start = addend.wide * (beta / alpha) if beta and alpha else None  # on the scale of the bare product
    terms = [(float(alpha), _product(left, right, precision, grouped, start))]
    if beta or not zero_beta_ignores:
        terms.append((float(beta), exactly(addend.wide)))
    dtypes = [addend.dtype, str(promote(left, right)), result_dtype(precision), out.dtype]
    return scaled_and_added(terms, ["FLOAT"] if keeps_float32 else dtypes).expected(None)


def transposed(x: Operand) -> Operand:
    """With its last two axes swapped."""
    return Operand(Tensor(x.array.swapaxes(-1, -2).shape, x.dtype), x.array.swapaxes(-1, -2).copy())


def gemm(addend: Operand, left: Operand, right: Operand, swaps: tuple[int, int], *rest: Any) -> Close:
    left, right = (transposed(one) if swap else one for one, swap in zip((left, right), swaps))
    return scaled_sum(addend, left, right, *rest)


def sum_of_batches(
    addend: Operand, left: Operand, right: Operand, beta: float, alpha: float, out: Operand, precision: str
) -> Close:
    """Each batch's product may leave the cube unit before they are added. A factor of 0 hides its term."""
    dtypes = [addend.dtype, str(promote(left, right)), result_dtype(precision), out.dtype]
    terms = [(0.0, exactly(torch.zeros(out.shape, dtype=torch.float64)))]
    if alpha:
        depth = max(left.shape[0], right.shape[0]) * left.shape[-1]
        start = addend.wide * (beta / alpha) if beta else None
        total = contraction(lambda x, y: (x @ y).sum(0), left, right, depth, precision, start)
        handed_over = scaled_and_added([(1.0, _product(left, right, precision, False))], dtypes)
        terms.append((float(alpha), Estimate(total.values, total.bound + handed_over.bound.sum(0))))
    if beta:
        terms.append((float(beta), exactly(addend.wide)))
    return scaled_and_added(terms, dtypes).expected(None)


def split_product(x: Operand, high: Operand, low: Operand, scale: float) -> Close:
    """Both products may go into one float32 sum."""
    weights = torch.cat([high.wide, low.wide * scale])
    joined = Operand(Tensor(tuple(weights.shape), "DOUBLE"), weights.numpy())
    values, bound = contraction(lambda a, b: a.repeat(1, 2) @ b, x, joined, 2 * x.shape[-1], "FLOAT")
    # Or the low product is finished before it is scaled, and may overflow.
    return Estimate(values, bound + scale * _product(x, low, "BF16", False).bound).expected(None)


def dot(left: Operand, right: Operand) -> Expected:
    if is_float(left):
        return product(left, right, left.dtype, keeps_float32=False)
    products = left.wide * right.wide
    saturated = products.double().sum().clamp(*integer_range(left.dtype)).long()
    return EachOf(
        Exact(products.sum()), Exact(saturated), question=Question(OVERFLOW, ["wraps", "saturates"])
    )


def sample_mat2(choose: Chooser, left: Shape, columns: int | None, most_axes: int) -> dict[str, Any]:
    """A vector if there are no columns. Otherwise matrices, whose batch may be the smaller or the larger."""
    batch, depth = left[:-2], left[-1]
    if columns is None:
        return {"mat2": [depth]}
    spare_axes = most_axes - len(batch) - 2
    if spare_axes > 0 and choose.chance(0.2):
        outer = [choose.between(1, 3) for _ in range(choose.between(1, spare_axes))]
        return {"mat2": [*outer, *batch, depth, columns]}
    stretched = [
        choose.between(2, 3) if size == 1 and choose.chance(0.3) else size
        for size in choose.broadcastable(batch)
    ]
    return {"mat2": [*stretched, depth, columns]}
