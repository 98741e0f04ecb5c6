"""A tensor times a mask, or times factors that lie along some of its axes."""

from aclnn_cts.compare import Expected, Operand, Scalar, Tensor

from .binary import multiply, sum_with_product
from .promoted import close, reading


def masked_scale(x: Operand, mask: Operand, scale: float, out: Operand) -> Expected:
    r = reading("FLOAT", x, mask, Scalar(scale, "FLOAT"))
    a, b, c = r.values
    values = a * b * c
    # Two products in any order. The first may overflow, or be flushed and then scaled by the third factor.
    firsts = (a * b, a * c, b * c)
    lost = sum(
        r.tiny * last.abs() * (first.abs() < r.tiny) * (first != 0) for first, last in zip(firsts, (c, b, a))
    )
    return close(r, values, 2.01 * r.unit * values.abs() + lost, out, r.overflows(*firsts))


def _from_axis(factors: Operand, axis: int, rank: int) -> Operand:
    shape = factors.shape + (1,) * (rank - axis - factors.rank)
    return Operand(Tensor(shape, factors.dtype), factors.array.reshape(shape))


def along_axes(x: Operand, scale: Operand, bias: Operand | None, axis: int, out: Operand) -> Expected:
    factors = _from_axis(scale, axis, x.rank)
    if bias is None:
        return multiply(x, factors, [x.dtype], out)
    r = reading(x.dtype, _from_axis(bias, axis, x.rank), x, factors)
    return sum_with_product(
        r, lambda a, b: a * b, r.unit, r.tiny, r.overflows(r.values[1] * r.values[2]), out
    )
