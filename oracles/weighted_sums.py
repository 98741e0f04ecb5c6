"""Weighted sums of elements, some of which may be huge or not finite."""

from collections.abc import Callable

import torch

from aclnn_cts.compare import FLOAT32_MAX, Close, Expected

from .not_finite import or_not_finite

# From marked inputs, the results that may read one, or with True those that surely give one some weight.
Reach = Callable[[torch.Tensor, bool], torch.Tensor]


def finite_part(values: torch.Tensor) -> torch.Tensor:
    return values.nan_to_num(0, 0, 0)


def of_any_inputs(finite: Close, inputs: torch.Tensor, dtype: str, reach: Reach, gain: float = 1) -> Expected:
    """`finite` is for the inputs' finite part, and a partial sum is at most `gain` times an input.

    The difference of two neighbours may overflow, and 0 * infinity may or may not be formed.
    """
    largest = torch.finfo(torch.float64).max if dtype == "DOUBLE" else FLOAT32_MAX
    risky = ~(inputs.abs() < largest / 4 / gain)
    if not risky.any():
        return finite
    nan, infinite = (reach(marked, True) for marked in (inputs.isnan(), inputs.isinf()))
    free = reach(risky, False) & ~nan & ~infinite
    if finite.free is not None:
        free |= finite.free
    values = finite.values.masked_fill(nan | infinite, torch.nan)
    return or_not_finite(Close(values, finite.bound, free=free), infinite & ~nan)
