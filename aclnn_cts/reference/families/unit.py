"""The arithmetic that devices do in different ways, all of them right, and some wrong ways to plant."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array

Axes = int | Sequence[int] | None
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Of so many terms past 8,200, how many are lost.
LOST_OF_A_LONG_SUM: dict[str, Callable[[Any], Any]] = {
    "sum-drops-last-past-8200": lambda length: 1,
    "sum-drops-tail-past-8200": lambda length: length % 16,
    "sum-drops-256-past-8200": lambda length: 256,
    "sum-drops-half-past-8200": lambda length: length // 2,
}
LONG_SUM = ("sum-drops-tail", *LOST_OF_A_LONG_SUM, "half-accumulator")
MOST_TERMS = 1 << 23  # that a kernel spreads out in memory


class Kernel(NamedTuple):
    """`function` takes a Unit and ATen's arguments, and returns None or the first of ATen's results.

    One more than ATen has is a norm's inverse root, which the vendor calls rstd.
    """

    function: Callable[..., Any]
    faults: tuple[str, ...]  # the switches that it looks at


KERNELS: dict[str, Kernel] = {}


def kernel(names: str, *faults: str) -> Callable[[_Function], _Function]:
    def register(function: _Function) -> _Function:
        KERNELS.update(dict.fromkeys(names.split(), Kernel(function, faults)))
        return function

    return register


def rows_of(x: Array, axes: Axes) -> Array:
    """The given axes as one, at the end. None or no axis stands for all."""
    listed = [axes] if isinstance(axes, int) else axes or range(x.ndim)
    reduced = sorted({axis % x.ndim for axis in listed}) if x.ndim else []
    kept = [axis for axis in range(x.ndim) if axis not in reduced]
    return x.transpose(kept + reduced).reshape([x.shape[axis] for axis in kept] + [-1])


class Unit:
    """It adds along the last axis."""

    def __init__(self, switches: frozenset[str], dtype: str) -> None:
        self.switches = switches
        self.stored = NUMPY_TYPES[dtype]  # the type of the leading tensor
        self._in_order = self.has("sequential-sums") or self.has("half-accumulator")

    def has(self, switch: str) -> bool:
        return switch in self.switches

    def accumulator(self, values: Array) -> Any:
        if not self.has("half-accumulator") or values.dtype != np.float32:
            return values.dtype
        return self.stored if self.stored.itemsize == 2 else np.float16

    def terms(self, length: Any) -> Any:
        """How many of so many are added."""
        if self.has("sum-drops-tail"):
            return length - length % 8 * (length > 64)
        lost = sum(count(length) for switch, count in LOST_OF_A_LONG_SUM.items() if self.has(switch))
        return length - lost * (length > 8200)

    def running_sum(self, rows: Array) -> Array:
        return np.cumsum(rows.astype(self.accumulator(rows)), -1).astype(rows.dtype)

    def sum(self, rows: Array) -> Array:
        """The axis stays, with one element."""
        rows = rows[..., : self.terms(rows.shape[-1])]
        if self._in_order:
            return self.running_sum(rows)[..., -1:]
        return np.asarray(np.ascontiguousarray(rows).sum(-1, keepdims=True))  # NumPy adds pairwise

    def divide(self, values: Array, count: Any) -> Array:
        divisor = np.asarray(count).astype(values.dtype)
        return np.asarray(values * (1 / divisor) if self.has("reciprocal-multiply") else values / divisor)

    def mean(self, rows: Array, lost: int = 0) -> Array:
        count = rows.shape[-1]
        count += -count % 8 * (self.has("count-padded") and count > 8)
        count += self.has("count-plus-one-past-2000") and count > 2000
        count -= self.has("count-less-one-past-500") and count > 500
        return self.divide(self.sum(rows), max(count - lost, 0))

    def moments(self, rows: Array, lost: int = 0) -> tuple[Array, Array]:
        """The mean, and the variance with `lost` fewer degrees of freedom."""
        mean, count = self.mean(rows), rows.shape[-1]
        if self.has("difference-of-squares"):
            spread = np.maximum(self.mean(rows * rows) - mean * mean, 0)
            return mean, self.divide(spread * count, max(count - lost, 0))
        return mean, self.mean(np.square(rows - mean), lost)

    def matmul(self, left: Array, right: Array) -> Array:
        """Of stacks of matrices."""
        depth = self.terms(left.shape[-1])
        left, right = left[..., :depth], right[..., :depth, :]
        batch = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
        if self._in_order and math.prod((*batch, *left.shape[-2:], right.shape[-1])) < MOST_TERMS:
            return self.running_sum(left[..., None, :] * right.swapaxes(-1, -2)[..., None, :, :])[..., -1]
        return np.asarray(left @ right)
