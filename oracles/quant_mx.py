"""MX quantisation: a power of two for each block along one axis, and codes that must fit the target's own."""

import math
from collections.abc import Mapping

import torch
import torch.nn.functional as F

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Exact, Expected, Jointly, Satisfies, roundoff

from .cube import Estimate
from .quant_codes import code_range, codes, over
from .quant_scales import Block, Uneven, block_maxima, for_each_element, largest
from .readings import only_where

_LOWEST, _HIGHEST = -127, 127  # the exponents of FLOAT8_E8M0; the lowest has the code 0
# A float32 quotient, or a product with a reciprocal, that is this little above a power of two may equal it.
_LOST_EXCESS = 4 * roundoff("FLOAT")


def _floor_log2(sizes: torch.Tensor) -> torch.Tensor:
    return (torch.frexp(sizes).exponent - 1.0).double().masked_fill(sizes <= 0, -math.inf)


def _ceil_log2(sizes: torch.Tensor) -> torch.Tensor:
    return _floor_log2(sizes) + (torch.frexp(sizes).mantissa > 0.5)


def _exponents(size: Estimate, dtype: str, algorithm: int, most: float) -> list[torch.Tensor]:
    """The usual one, the least and the greatest that is right."""
    usual, low, high = size.values, size.values - size.bound, size.values + size.bound
    if algorithm == 0:
        emax = math.floor(math.log2(code_range(dtype)[1]))
        found = [_floor_log2(one) - emax for one in (usual, low, high)]
    else:
        most = most or code_range(dtype)[1]
        usual, low, high = usual / most, low / most * (1 - _LOST_EXCESS), high / most
        low = low.masked_fill(low < FLOAT32_TINY, 0)
        found = [_ceil_log2(one) for one in (usual, low, high)]
        if algorithm == 2 and most in (6, 7, 1.875):  # the pages leave open whether these are rounded up
            found[2] = _floor_log2(high) + 1
    return [one.clamp(_LOWEST, _HIGHEST) for one in found]


def in_pairs(by_block: torch.Tensor, axis: int, padding: float) -> torch.Tensor:
    """An even count along the axis, with each two neighbours along a new last one."""
    lines = by_block.movedim(axis, -1)
    lines = F.pad(lines, (0, lines.shape[-1] % 2), value=padding)
    return lines.unflatten(-1, (lines.shape[-1] // 2, 2)).movedim(-2, axis % by_block.ndim)


def unpadded(scales: Expected, length: int) -> Expected:
    """Pairs for a last axis of this length, whose padding the page gives no value."""
    return only_where(scales, in_pairs(torch.ones(math.ceil(length / 32), dtype=torch.bool), -1, False))


def quantised(
    x: Estimate,
    dtype: str,
    scale_name: str,
    axis: int = -1,
    blocksize: int | Uneven = 32,
    rounding: str = "rint",
    algorithm: int = 0,
    most: float = 0,
    least_size: float = 0,
    paired: bool = True,
    spoilt: torch.Tensor | None = None,
    sizes: Estimate | None = None,
) -> tuple[Expected, Expected]:
    """The codes, and the output `scale_name`, which is `in_pairs` and padded with the code 0 if `paired`.

    `algorithm` is the pages' scaleAlg: 0 takes the exponent of max|x| less that of the largest code, and the
    others round max|x| / `most` up. `least_size` is maxLowBound. A block that is not finite is free, and so
    are the codes under the lowest scale, which is subnormal in float32, unless their values are 0.
    A block with a `spoilt` element has the scale NaN and the codes 0. `sizes` stands for |x| in the maxima.
    """
    shape, axis = x.values.shape, axis % x.values.ndim
    block: Block = (blocksize, *[1] * (len(shape) - 1 - axis))
    if spoilt is not None:
        spoilt = block_maxima(spoilt.double(), block) > 0
        x = Estimate(*(part.masked_fill(for_each_element(spoilt, block, shape), 0) for part in x))
    top, doubt = largest(sizes or Estimate(x.values.abs(), x.bound), block)
    free = ~(top + doubt <= FLOAT32_MAX)
    size = Estimate(top.clamp(min=least_size), doubt)
    usual, low, high = (torch.exp2(one) for one in _exponents(size, dtype, algorithm, most))

    def stored(by_block: torch.Tensor, padding: float = 2.0**_LOWEST) -> torch.Tensor:
        return in_pairs(by_block, axis, padding) if paired else by_block

    def fitting(scale: torch.Tensor, is_free: torch.Tensor) -> Expected:
        values, bound = over(x, for_each_element(scale, block, shape))
        bound = bound.masked_fill((x.values == 0) & (x.bound == 0), 0)
        bound = bound.masked_fill(for_each_element(is_free, block, shape), math.inf)
        return codes(Estimate(values, bound), dtype, rounding)

    def to_its_own_scale(outputs: Mapping[str, torch.Tensor]) -> Expected:
        own = outputs[scale_name].reshape(scales.shape)
        own = own.movedim(-1, axis + 1).flatten(axis, axis + 1) if paired else own
        own = own.narrow(axis, 0, usual.shape[axis])
        is_right = (low <= own) & (own <= high)
        return fitting(torch.where(is_right, own, usual), free | (~is_right & (low != high)))

    def is_within_reach(got: torch.Tensor) -> torch.Tensor:
        got = got.reshape(scales.shape)
        is_right = stored(free, False) | ((stored(low) <= got) & (got <= stored(high)))
        return torch.where(scales.isnan(), got.isnan(), is_right)

    scales = stored(usual if spoilt is None else usual.masked_fill(spoilt, math.nan))
    return (
        Jointly(fitting(usual, free | (low != high)), to_its_own_scale),
        Satisfies(Exact(scales, free=stored(free, False), arithmetic=True), is_within_reach),
    )
