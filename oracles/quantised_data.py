"""Inputs for fused quantisation: codes over their whole range, gates near their bend, and uneven groups."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .gated import sizes_of_groups
from .quant_codes import code_range
from .quant_data import Inputs

_FAR = 2.0**14


def _fitted(one: Operand, values: torch.Tensor) -> torch.Tensor:
    """Special values stay as they were drawn. An integer has none."""
    if not one.wide.is_floating_point():
        return values.round()
    return torch.where((one.wide.abs() > 1 / _FAR) & (one.wide.abs() < _FAR), values, one.wide)


def _uniform(rng: np.random.Generator, one: Operand, least: float, most: float) -> torch.Tensor:
    return torch.from_numpy(rng.uniform(least, most, one.shape))


def _typical(values: torch.Tensor) -> float:
    sizes = values.flatten()[:4096].double().abs()
    sizes = sizes[(sizes > 0) & sizes.isfinite()]
    return float(sizes.median()) if len(sizes) else 1.0


def _reach(dtype: str) -> float:
    return min(code_range(dtype)[1], 448)


def static_norm(
    rng: np.random.Generator,
    gamma: Operand,
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    divides: bool,
    dtype: str,
) -> Inputs:
    """A normalised value is about 1, so the scales follow from gamma. A few codes saturate."""
    fitted, reach = {}, _reach(dtype)
    if rng.integers(8) == 0:
        return {}
    gain = min(max(reach / _typical(gamma.wide), 1 / _FAR), _FAR)
    for name, scale in zip(("scales1", "scales2Optional"), scales):
        if scale is not None:
            factors = (_uniform(rng, scale, 0.1, 0.4) * gain).copysign(scale.wide)
            fitted[name] = _fitted(scale, 1 / factors if divides else factors)
    for name, zero_point in zip(("zeroPoints1Optional", "zeroPoints2Optional"), zero_points):
        if zero_point is not None:
            fitted[name] = _fitted(zero_point, _uniform(rng, zero_point, -reach / 4, reach / 4))
    return fitted


def ties_in_beta(rng: np.random.Generator, gamma: Operand, beta: Operand | None) -> Inputs:
    """Where gamma is 0 the result is beta exactly, which is the only way to a tie or a power of two."""
    if beta is None or rng.integers(2):
        return {}
    places = torch.arange(gamma.numel)
    is_exact = places // 32 % 2 == 0
    on_grid = torch.from_numpy(rng.integers(-56, 57, beta.shape)) / 16.0
    on_grid[::32] = 3.5  # 448 and 57,344 times a power of two
    return {
        "gamma": gamma.wide.masked_fill(is_exact, 0),
        "beta": torch.where(is_exact, on_grid.double(), beta.wide),
    }


def dequantised(rng: np.random.Generator, inputs: Sequence[Any], is_static: bool, dtype: str) -> Inputs:
    """The gate's input is about 2, and often past a limit of 7."""
    x, weight, by_row, bias, scale, offset, counts = inputs
    fitted = sizes_of_groups(rng, counts, math.prod(x.shape[:-1]))
    if rng.integers(8) == 0:
        return fitted
    size = _typical(x.wide)
    if x.dtype == "INT32" and size < 1000 and rng.integers(2):  # as the sums of an INT8 product are
        fitted["x"] = (x.wide * 1021 + torch.from_numpy(rng.integers(1021, size=x.shape))).int()
        size = _typical(fitted["x"])
    reach = _reach(dtype)
    gain = reach / 4 / (4 if weight is not None else min(max(size * size / 2, 1 / _FAR), _FAR))
    ranges = {
        "weightScaleOptional": (weight, 0.5 / size, 4 / size),
        "activationScaleOptional": (by_row, 0.4, 2),
        "biasOptional": (bias, *((-size, size) if bias is not None and bias.dtype == "INT32" else (-2, 2))),
        # The pages do not say whether a static scale divides or multiplies.
        "quantScaleOptional": (scale, *(_around(gain ** rng.choice([-1, -1, 1])) if is_static else (0.3, 2))),
        "quantOffsetOptional": (offset, -reach / 4, reach / 4),
    }
    for name, (one, least, most) in ranges.items():
        if one is not None:
            fitted[name] = _fitted(one, _uniform(rng, one, least, most))
    return fitted


def _around(size: float) -> tuple[float, float]:
    return size / 2, size * 2


def grouped(rng: np.random.Generator, inputs: Sequence[Any]) -> Inputs:
    """Rows have weights of many sizes, some below the least maximum. Groups may claim too many rows."""
    x, weight, counts, scale = inputs
    rows = math.prod(x.shape[:-1])
    fitted = sizes_of_groups(rng, counts, rows + 3 * int(rng.integers(5) == 0))
    if weight is not None:
        is_faint = torch.from_numpy(rng.random(weight.shape) < 0.05) & (weight.numel > 8)
        fitted["weightOptional"] = _fitted(weight, _uniform(rng, weight, 0.05, 1) * 1e-6 ** is_faint.double())
    if scale is not None:
        fitted["scaleOptional"] = _fitted(scale, torch.exp2(_uniform(rng, scale, -3, 3)))
    return fitted
