"""The arithmetic that real devices do in different ways, all of them right, and some wrong ways to plant."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from aclnn_cts.reference.types import Array


class Unit:
    def __init__(self, switches: frozenset[str]) -> None:
        self.switches = switches

    def has(self, switch: str) -> bool:
        """Whether a legal variation, or a fault planted in this operator, is on."""
        return switch in self.switches

    def sum(self, values: Array, axes: int | Sequence[int], keep: bool = False) -> Array:
        """In the values' own type."""
        summed = sorted(axis % max(values.ndim, 1) for axis in ([axes] if isinstance(axes, int) else axes))
        summed = summed if values.ndim else []
        kept = [axis for axis in range(values.ndim) if axis not in summed]
        length = math.prod(values.shape[axis] for axis in summed)
        rows = values.transpose(kept + summed).reshape([values.shape[axis] for axis in kept] + [length])
        if self.has("sum-drops-tail") and length > 64:
            rows = rows[..., : length // 8 * 8]
        if self.has("sum-drops-last-past-8200") and length > 8200:
            rows = rows[..., :-1]
        if self.has("saturating-integers") and rows.dtype.kind == "i":
            return self._kept(self.saturated(rows.sum(-1, dtype=object), rows.dtype), summed, keep)
        if length and (self.has("sequential-sums") or self._is_half(rows)):
            totals = self.running_sum(rows, -1)[..., -1]
        else:
            totals = np.ascontiguousarray(rows).sum(-1, dtype=rows.dtype)  # NumPy adds pairwise
        return self._kept(totals, summed, keep)

    def _kept(self, totals: Array, summed: list[int], keep: bool) -> Array:
        return np.expand_dims(totals, summed) if keep else np.asarray(totals)

    def saturated(self, exact: Any, dtype: np.dtype[Any]) -> Array:
        """`exact` holds Python's integers."""
        limits = np.iinfo(dtype)
        return np.asarray(np.clip(exact, limits.min, limits.max)).astype(dtype)

    def _is_half(self, values: Array) -> bool:
        return self.has("half-accumulator") and values.dtype == np.float32

    def running_sum(self, values: Array, axis: int) -> Array:
        return np.cumsum(values, axis, np.float16 if self._is_half(values) else values.dtype).astype(
            values.dtype
        )

    def divide(self, values: Array, count: Any) -> Array:
        """By a count of elements."""
        divisor = np.asarray(count).astype(values.real.dtype)
        return np.asarray(values * (1 / divisor) if self.has("reciprocal-multiply") else values / divisor)

    def matmul(self, left: Array, right: Array) -> Array:
        """Of stacks of matrices."""
        depth = left.shape[-1]
        if self.has("sum-drops-tail") and depth > 64:
            left, right = left[..., : depth // 8 * 8], right[..., : depth // 8 * 8, :]
        if self.has("sum-drops-last-past-8200") and depth > 8200:
            left, right = left[..., :-1], right[..., :-1, :]
        total = left @ right
        if (self.has("sequential-sums") or self._is_half(left)) and 0 < total.size * depth < 1 << 22:
            return self.running_sum(left[..., None] * right[..., None, :, :], -2)[..., -1, :]
        return np.asarray(total)
