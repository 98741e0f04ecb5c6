"""Fake quantisation: to a limited integer code and back, with a mask of the elements that fitted."""

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, EachOf, Exact, Expected, Operand

from .cube import exactly
from .estimate import UNIT
from .quant import along
from .quant_codes import over
from .quant_data import Inputs
from .quantised_data import typical, within

_WHOLE_NUMBERS = 2**24  # that float32 holds


def quantised(
    x: Operand, scale: Operand, zero_point: Operand, axis: int, least: int, most: int, enabled: float = 1
) -> tuple[Expected, Expected]:
    """Ties go to the even quotient. Near one, a division and a reciprocal may give either neighbour."""
    if enabled < 1:
        return Exact(x.wide, signed_zeros=True), Exact(torch.ones(x.shape, dtype=torch.bool))
    step, zero = (along(one.wide.double(), axis, max(x.rank, 1)) for one in (scale, zero_point))
    quotients, bound = over(exactly(x.wide), step)
    free = quotients.isnan() | ~bound.isfinite()
    codes = [(quotients + side * bound).round() + zero for side in (0, -1, 1)]
    low, high = (one.clamp(least, most) for one in codes[1:])
    reach = torch.maximum(low.abs(), high.abs()) + zero.abs()
    # Long codes are rounded in float32, and have more neighbours within the bound than the two ends.
    rounding = torch.where(reach < _WHOLE_NUMBERS, 0, 4 * UNIT * reach)
    slack = (torch.where(high - low > 1, high - low, 0) + rounding) * step.abs() + FLOAT32_TINY

    def restored(code: torch.Tensor) -> Close:
        values = (code.clamp(least, most) - zero) * step
        return Close(values, slack + values.abs() * UNIT, free=free)

    def is_inside(code: torch.Tensor) -> torch.Tensor:
        return (code >= least) & (code <= most)

    usual, below, above = map(is_inside, codes)
    is_unsure = (below != usual) | (above != usual)
    for end in (least, most):
        is_unsure |= (codes[0] - end).abs() < rounding
    return EachOf(*map(restored, codes)), Exact(usual, free=free | is_unsure, arithmetic=True)


def data(
    rng: np.random.Generator,
    x: Operand,
    scale: Operand,
    zero_point: Operand,
    axis: int,
    least: int,
    most: int,
) -> Inputs:
    """A tenth or so falls outside the codes. A third of the calls has ties."""
    way, span = rng.integers(6), min(most - least + 1, 256)
    if way == 0:
        return {}
    values, step = x.wide, min(8 * typical(x.wide) / span, 1000)
    middle = (least + most) // 2
    fitted = within(rng, {"scale": (scale, step / 2, step * 2)})
    zero = torch.from_numpy(rng.integers(-(span // 4), span // 4 + 1, zero_point.shape)) + middle
    fitted["zeroPoint"] = zero.clamp(least, most)
    if way < 3:
        fitted["scale"] = torch.exp2(fitted["scale"].log2().round())
        half = along(fitted["scale"], axis, max(x.rank, 1)) / 2
        fitted["self"] = ((values / half).round() * half).reshape(x.shape)
    return fitted
