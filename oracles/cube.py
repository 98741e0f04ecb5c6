"""Error bounds for sums of products on the cube unit, shared by matrix products and convolutions."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    Close,
    Operand,
    float_limits,
    grain_of,
    sum_bound,
)

Bilinear = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]

# The pages do not define HFLOAT32. This covers ten or more fraction bits, rounded or cut off.
_HF32_ERROR = 2.0**-10
_LONG_SUM = 1 << 15


class Estimate(NamedTuple):
    """Exact values and how far a device may be from them. Nothing is demanded where the bound is infinite.

    That holds for NaN too, which `estimate.Estimate` demands: here a device may skip the term that has it.
    """

    values: torch.Tensor
    bound: torch.Tensor

    def expected(self, via: str | None) -> Close:
        return Close(self.values, self.bound, via, free=~self.bound.isfinite())


def result_dtype(precision: str) -> str:
    """The dtype in which the cube unit may hand over its result."""
    return "FLOAT" if precision == "HF32" else precision


def largest_operand(precision: str) -> float:
    """Anything larger may be converted to infinity."""
    return float_limits(result_dtype(precision)).largest * (1 - _HF32_ERROR if precision == "HF32" else 1)


def finite_sizes(values: torch.Tensor) -> torch.Tensor:
    return values.abs().nan_to_num_(0, 0, 0)


def _conversion_error(sizes: torch.Tensor, dtype: str, grain: float, precision: str) -> torch.Tensor | None:
    """None where an operand reaches the multiplier unchanged."""
    if precision in (dtype, "FLOAT"):
        return None
    _, normal, epsilon = float_limits(result_dtype(precision))
    step = _HF32_ERROR if precision == "HF32" else epsilon
    if grain and bool((sizes * step <= grain).all()):  # every element has few enough digits
        return None
    return torch.where(sizes < normal, sizes, sizes * (_HF32_ERROR if precision == "HF32" else epsilon / 2))


def contraction(
    apply: Bilinear,
    left: Operand,
    right: Operand,
    terms: int,
    precision: str,
    addend: torch.Tensor | None = None,
) -> Estimate:
    """Each element of `apply(left, right)` is a float32 sum of at most `terms` products.

    Operands that are off by dx and dy move a product by at most (|x| + dx) * (|y| + dy) - |x| * |y|.
    The caller adds `addend` to the values. A device may start the sum from it, as the cube unit does from a
    bias, so it is part of every partial sum that is rounded.
    """
    x, y = left.wide, right.wide
    values, sizes = apply(x, y), (finite_sizes(x), finite_sizes(y))
    magnitude = apply(*sizes)
    if terms > _LONG_SUM:  # adding 0 rounds nothing
        terms = min(terms, int(apply((x != 0).double(), (y != 0).double()).max()) if magnitude.numel() else 0)
    grains = grain_of(x), grain_of(y)
    errors = [
        _conversion_error(size, one.dtype, grain, precision)
        for size, one, grain in zip(sizes, (left, right), grains)
    ]
    start = 0.0 if addend is None else finite_sizes(addend)
    if all(error is None for error in errors):
        grain = grains[0] * grains[1]
        if grain and addend is not None:
            grain *= grain_of(addend / grain)
        return Estimate(values, sum_bound(magnitude + start, terms, "FLOAT", grain))
    reaches = [size if error is None else size + error for size, error in zip(sizes, errors)]
    widest = apply(*reaches)
    bound = sum_bound(widest + start, terms, "FLOAT") + (widest - magnitude)
    largest, normal, _ = float_limits(result_dtype(precision))
    if any((reach > largest).any() for reach in reaches):
        over_x, over_y = ((reach > largest).double() for reach in reaches)
        bound[apply(over_x, torch.ones_like(y)) + apply(torch.ones_like(x), over_y) > 0] = torch.inf
    if values.isinf().any() and any(((size > 0) & (size < normal)).any() for size in sizes):
        bound[values.isinf()] = torch.inf  # a factor that is converted to 0 turns infinity into NaN
    return Estimate(values, bound)


def scaled_and_added(terms: Iterable[tuple[float, Estimate]], dtypes: Iterable[str]) -> Estimate:
    """The sum of factor * term, where any step may be held in any of `dtypes`.

    A term is rounded three times: itself, its factor and their product. Each may be flushed to zero,
    or overflow. The sum is rounded once more.
    """
    limits = [float_limits(dtype) for dtype in dtypes]
    unit = max(limit.epsilon for limit in limits) / 2
    normal, largest = max(limit.smallest_normal for limit in limits), min(limit.largest for limit in limits)
    total = bound = reach = torch.zeros((), dtype=torch.float64)
    for factor, (values, own) in terms:
        size = finite_sizes(values) + own
        roundings = 2 if abs(factor) == 1 else 4
        total = total + factor * values
        bound = bound + abs(factor) * (own + size * ((1 + unit) ** roundings - 1) + normal) + normal
        reach = reach + size * max(abs(factor), 1)
        if factor == 0:  # a device may skip the term, or multiply NaN by 0
            reach = reach.masked_fill(~values.isfinite(), torch.inf)
    return Estimate(total, bound.masked_fill(~(reach + bound < largest), torch.inf))


def exactly(values: torch.Tensor) -> Estimate:
    return Estimate(values, torch.zeros((), dtype=torch.float64))
