"""From codes, or the sums of an integer product, back to floats."""

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, Operand

from . import quant_storage
from .estimate import exact, plus, times
from .quant_data import Inputs
from .quant_scales import for_each_element
from .quantised_data import typical, within
from .quantised_swiglu import scaled_input


def shifted_and_scaled(x: Operand, scale: Operand, offset: Operand | None, twice: bool) -> Close:
    total = exact(quant_storage.codes(x))
    if offset is not None:
        total = plus(total, exact(offset.wide))
    return times(total, *[exact(scale.wide)] * (1 + twice)).expected()


def of_sums(x: Operand, weight: Operand, by_row: Operand | None, bias: Operand | None) -> Close:
    return scaled_input(x, weight, by_row, bias, torch.zeros(x.shape[0], dtype=torch.int64)).expected()


def microscaled(x: Operand, scales: Operand, axis: int) -> Close:
    """Each product is exact, unless the scale or the result is subnormal in float32."""
    axis %= x.rank
    by_block = scales.wide.movedim(-1, axis + 1).flatten(axis, axis + 1)
    factors = for_each_element(by_block, (32, *[1] * (x.rank - 1 - axis)), x.shape)
    values = x.wide * factors
    is_lost = (factors < FLOAT32_TINY) | (values.abs() < FLOAT32_TINY)
    return Close(values, torch.where(is_lost, values.abs(), 0), free=is_lost & ~values.isfinite())


def codes_data(rng: np.random.Generator, x: Operand, scale: Operand, offset: Operand | None) -> Inputs:
    """Codes of the whole range, and an offset that matters beside them."""
    if rng.integers(8) == 0:
        return {}
    reach = 128 if x.dtype == "INT8" else 8
    words = quant_storage.with_random_words(rng, x).wide
    codes = words if x.dtype == "INT32" else torch.from_numpy(rng.integers(-reach, reach, x.shape))
    return {"x": codes} | within(rng, {"scale": (scale, 0.02, 2), "offset": (offset, -reach / 2, reach / 2)})


def sums_data(
    rng: np.random.Generator, x: Operand, weight: Operand, by_row: Operand | None, bias: Operand | None
) -> Inputs:
    """Sums too long for FLOAT16, with scales that bring them near 1 and a bias that matters."""
    if rng.integers(8) == 0:
        return {}
    sums = x.wide
    if typical(sums) < 1000 and rng.integers(2):
        sums = (sums * 1021 + torch.from_numpy(rng.integers(1021, size=x.shape))).int().long()
    size = typical(sums)
    reach = size if bias is not None and bias.dtype == "INT32" else 2
    ranges = {
        "weightScale": (weight, 0.5 / size, 4 / size),
        "activateScaleOptional": (by_row, 0.4, 2),
        "biasOptional": (bias, -reach, reach),
    }
    return {"x": sums} | within(rng, ranges)


def microscaled_data(rng: np.random.Generator, scales: Operand, name: str = "mxscale") -> Inputs:
    """Mostly unlike powers of two, under which FLOAT16 holds ordinary codes."""
    if rng.integers(6) == 0:
        return {}
    return {name: torch.from_numpy(np.exp2(rng.integers(-6, 6, scales.shape).astype(float)))}
