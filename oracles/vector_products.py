"""Outer and cross products, in which each element has one or two terms."""

import torch

from aclnn_cts.compare import Expected, Operand, Scalar, Tensor, is_floating

from .binary import multiply
from .promoted import Reading, by_any_reading, close, integer_result, reading

_ONE = Scalar(1, "INT64")


def _as_column(x: Operand) -> Operand:
    return Operand(Tensor((x.numel, 1), x.dtype), x.array.reshape(x.numel, 1))


def outer(left: Operand, right: Operand, dtype: str, out: Operand) -> Expected:
    return multiply(_as_column(left), right, [dtype], out)


def add_outer(
    x: Operand, left: Operand, right: Operand, beta: Scalar | None, alpha: Scalar | None, out: Operand
) -> Expected:
    def expect(r: Reading) -> Expected:
        if not is_floating(r.dtype):
            return integer_result(r, lambda step, x, u, v, b, a: step(b * x) + step(a * step(u * v)), out)
        start, u, v, b, a = r.values
        kept, added = b * start, a * u * v
        # Three factors in any order. Their first product may be flushed, and the third scales that loss.
        firsts = (u * v, a * u, a * v)
        lost = r.tiny * (2 + u.abs() + v.abs() + a.abs())
        bound = r.unit * (2.01 * kept.abs() + 3.01 * added.abs()) + lost
        fragile = added.isinf() & torch.stack([one.abs() < r.tiny for one in firsts]).any(0)
        skipped = ((b == 0) & ~start.isfinite()) | ((a == 0) & ~firsts[0].isfinite())
        return close(r, kept + added, bound, out, r.overflows(kept, added, *firsts), fragile, skipped)

    return by_any_reading([out.dtype], (x, _as_column(left), right, beta or _ONE, alpha or _ONE), expect)


def cross(x: Operand, y: Operand, axis: int, out: Operand) -> Expected:
    whole = reading(x.dtype, x, y)
    left, right = whole.values
    r = whole._replace(
        values=[one.roll(by, axis) for one, by in ((left, 2), (right, 1), (left, 1), (right, 2))]
    )
    if not is_floating(r.dtype):
        return integer_result(r, lambda step, a, b, c, d: step(a * b) - step(c * d), out)
    first, second = r.values[0] * r.values[1], r.values[2] * r.values[3]
    bound = 1.01 * r.unit * (first.abs() + second.abs()) + 2 * r.tiny
    return close(r, first - second, bound, out, r.overflows(first, second))
