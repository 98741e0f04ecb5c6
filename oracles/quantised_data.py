"""Inputs for fused quantisation: codes over their whole range, gates near their bend, and uneven groups."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .gated import sizes_of_groups
from .quant_codes import code_dtype, code_range
from .quant_data import Inputs, group_ends

_FAR = 2.0**14


def _fitted(one: Operand, values: torch.Tensor) -> torch.Tensor:
    """Special values stay as they were drawn. An integer has none."""
    if not one.wide.is_floating_point():
        return values.round()
    return torch.where((one.wide.abs() > 1 / _FAR) & (one.wide.abs() < _FAR), values, one.wide)


def _uniform(rng: np.random.Generator, one: Operand, least: float, most: float) -> torch.Tensor:
    return torch.from_numpy(rng.uniform(least, most, one.shape))


def typical(values: torch.Tensor) -> float:
    sizes = values.flatten()[:4096].double().abs()
    sizes = sizes[(sizes > 0) & sizes.isfinite()]
    return float(sizes.median()) if len(sizes) else 1.0


def within(rng: np.random.Generator, ranges: Mapping[str, tuple[Operand | None, float, float]]) -> Inputs:
    """The ordinary elements of each given input, drawn again between two numbers."""
    return {
        name: _fitted(one, _uniform(rng, one, least, most))
        for name, (one, least, most) in ranges.items()
        if one is not None
    }


def _reach(dtype: str) -> float:
    return min(code_range(code_dtype(dtype))[1], 448)


def static_norm(
    rng: np.random.Generator,
    gamma: Operand,
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    divides: bool,
    dtype: str,
) -> Inputs:
    names = ("scales1", "scales2Optional"), ("zeroPoints1Optional", "zeroPoints2Optional")
    return for_norm(rng, gamma, *names, scales, zero_points, divides, dtype)


def for_norm(
    rng: np.random.Generator,
    gamma: Operand | None,
    scale_names: Sequence[str],
    zero_point_names: Sequence[str],
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    divides: bool,
    dtype: str,
) -> Inputs:
    """A normalised value is about 1, so the scales follow from gamma."""
    named = dict(zip(scale_names, scales)), dict(zip(zero_point_names, zero_points))
    return for_size(rng, 1 if gamma is None else typical(gamma.wide), *named, divides, dtype)


def for_size(
    rng: np.random.Generator,
    size: float,
    scales: Mapping[str, Operand | None],
    zero_points: Mapping[str, Operand | None],
    divides: bool,
    dtype: str,
) -> Inputs:
    """Static scales and zero points for values of about this size. A few codes saturate."""
    fitted, reach = {}, _reach(dtype)
    if rng.integers(8) == 0:
        return {}
    gain = min(max(reach / size, 1 / _FAR), _FAR)
    for name, scale in scales.items():
        if scale is not None:
            factors = (_uniform(rng, scale, 0.1, 0.4) * gain).copysign(scale.wide)
            fitted[name] = _fitted(scale, 1 / factors if divides else factors)
    for name, zero_point in zero_points.items():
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
    size = typical(x.wide)
    if x.dtype == "INT32" and size < 1000 and rng.integers(2):  # as the sums of an INT8 product are
        fitted["x"] = (x.wide * 1021 + torch.from_numpy(rng.integers(1021, size=x.shape))).int()
        size = typical(fitted["x"])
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
    return fitted | within(rng, ranges)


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


def _gated_size(x: Operand) -> float:
    return min(max(typical(x.wide) ** 2 / 2, 1 / _FAR), _FAR)


def for_gelu(
    rng: np.random.Generator,
    x: Operand,
    scale: Operand | None,
    offset: Operand | None,
    is_static: bool,
    dtype: str,
) -> Inputs:
    if not is_static:
        return {}
    named = {"inputScaleOptional": scale}, {"inputOffsetOptional": offset}
    return for_size(rng, typical(x.wide) / 2, *named, False, dtype)


def _sorted_counts(rng: np.random.Generator, rows: int, groups: int, least: int) -> torch.Tensor:
    """Together all the rows, or in half the calls most of them."""
    spare = rows - least * groups
    ends = group_ends(rng, spare - int(rng.integers(2) * rng.integers(spare // 4 + 1)), groups)
    return (ends.diff(prepend=ends.new_zeros(1)) + least).sort().values


def _largest_last(rng: np.random.Generator, x: Operand) -> Inputs:
    """In half the calls every third row has its maximum at the end. A spike in one half would meet a 0."""
    if rng.integers(2):
        return {}
    values = x.wide.reshape(-1, 2, x.shape[-1] // 2)
    values[::3, :, -1] = 8 * typical(values)
    return {"x": _fitted(x, values.reshape(x.shape))}


def smoothed_swiglu(
    rng: np.random.Generator, inputs: Sequence[Any], is_static: bool, counts: bool, dtype: str
) -> Inputs:
    """The page has the list rise in both of its modes."""
    x, smooth, offsets, groups = inputs
    named = {"smoothScalesOptional": smooth}, {"offsetsOptional": offsets}
    fitted = for_size(rng, _gated_size(x) * 2, *named, False, dtype) if is_static else _largest_last(rng, x)
    if groups is not None:
        sizes = _sorted_counts(rng, math.prod(x.shape[:-1]), groups.numel, 0)
        fitted["groupIndexOptional"] = sizes if counts else sizes[rng.permutation(len(sizes))].cumsum(0)
    return fitted


def microscaled_swiglu(
    rng: np.random.Generator, x: Operand, groups: Operand | None, counts: bool = False
) -> Inputs:
    """The page limits the sum of the list in both of its modes, so ends are drawn as sizes are."""
    fitted = _unlike_rows(rng, x)
    if groups is not None:
        sizes = _sorted_counts(rng, math.prod(x.shape[:-1]), groups.numel, 1)
        fitted["groupIndexOptional"] = sizes[rng.permutation(len(sizes))] if counts else sizes
    return fitted


def _unlike_rows(rng: np.random.Generator, x: Operand) -> Inputs:
    """Some reach a limit of 7, and no scale would do for its neighbour."""
    factors = torch.from_numpy(np.exp2(rng.integers(-1, 3, (*x.shape[:-1], 1)).astype(float)))
    return {"x": _fitted(x, x.wide * factors)} if typical(x.wide) < 4 and rng.integers(4) else {}


def on_both_axes(rng: np.random.Generator, x: Operand, groups: Operand | None) -> Inputs:
    """The first group has a row. Later ones may be empty, since only their ends must be above 0."""
    if groups is None:
        return _unlike_rows(rng, x)
    return _unlike_rows(rng, x) | {"groupIndexOptional": group_ends(rng, x.shape[0] - 1, groups.numel) + 1}


def swiglu_gradient(rng: np.random.Generator, x: Operand, counts: Operand | None, limit: float) -> Inputs:
    """Some elements lie on the limit."""
    rows = math.prod(x.shape[:-1])
    fitted = {}
    if counts is not None:
        ends = group_ends(
            rng, max(rows - int(rng.integers(2) * rng.integers(rows // 2 + 1)), 0), counts.numel
        )
        fitted["groupIndexOptional"] = ends.diff(prepend=ends.new_zeros(1))
    if limit > 0:
        on_limit = torch.from_numpy(rng.random(x.shape) < 0.02)
        fitted["x"] = _fitted(x, torch.where(on_limit, x.wide.sign() * limit, x.wide))
    return fitted


def for_situ(rng: np.random.Generator, inputs: Sequence[Any], is_static: bool) -> Inputs:
    """The gate's input is about 2."""
    x, weight, by_row, bias, scale, offset = inputs
    if rng.integers(8) == 0:
        return {}
    size = typical(x.wide)
    ranges = {
        "weightScaleOptional": (weight, 0.5 / size, 4 / size),
        "activationScaleOptional": (by_row, 0.4, 2),
        "biasOptional": (bias, -2, 2),
        "quantScaleOptional": (scale, 0.02, 0.2) if is_static else (scale, 0.3, 2),
        "quantOffsetOptional": (offset, -30, 30),
    }
    return within(rng, ranges)
