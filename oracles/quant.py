"""The operators that only quantise. `quant_codes`, `quant_scales` and `quant_mx` judge their results."""

import math

import torch

from aclnn_cts.compare import Bits, Expected, OneOf, Operand, Question, Undefined, Unsafe, rounded

from . import quant_mx
from .cube import Estimate, exactly
from .quant_codes import codes, finite_only, over, plus, times
from .quant_scales import WHOLE, Block, asymmetric, symmetric

_TIES = Question("where `round` takes a tie", ["to the even code", "away from zero"])
_OFFSET_SHIFT, _MARK = 37, 1 << 46


def along(factors: torch.Tensor, axis: int, rank: int) -> torch.Tensor:
    """One for each place of an axis, or one for all, in a shape that broadcasts."""
    return factors.reshape(factors.numel(), *[1] * (rank - 1 - axis % rank))


def static(quotients: Estimate, dtype: str, mode: str = "round", packs: bool = True) -> Expected:
    """For a page whose `round` has no rule for ties, and which is silent on 8-bit floats that overflow."""
    if mode != "round":
        return codes(quotients, dtype, mode, packs, may_overflow=True)
    return OneOf((codes(quotients, dtype, one, packs, may_overflow=True) for one in ("rint", "round")), _TIES)


def multiplied(
    x: Operand, scale: Operand, offset: Operand | None, twice: bool, mode: str, axis: int, dtype: str
) -> Expected:
    factors = along(scale.wide, axis, x.rank)
    product = times(exactly(x.wide), factors)
    if twice:
        product, squared_first = times(product, factors), times(times(exactly(factors), factors), x.wide)
        product = Estimate(product.values, product.bound.maximum(squared_first.bound))
    return static(plus(product, None if offset is None else along(offset.wide, axis, x.rank)), dtype, mode)


def divided(x: Operand, scales: Operand, zero_points: Operand | None, axis: int, dtype: str) -> Expected:
    quotients = over(exactly(x.wide), along(scales.wide, axis, x.rank))
    if zero_points is not None:
        shift = along(zero_points.wide.double(), axis, x.rank)
        lost = (rounded(shift, "FLOAT") - shift).abs()  # of an INT32
        quotients = plus(Estimate(quotients.values, quotients.bound + lost), shift)
    return static(quotients, dtype, packs=False)


def shifted(y: Estimate, scale: Operand, zero_point: Operand | None, divides: bool) -> Estimate:
    """By a scale and a zero point that broadcast."""
    scaled = (over if divides else times)(y, scale.wide)
    return plus(scaled, None if zero_point is None else zero_point.wide.double())


def block_of(mode: str, rank: int) -> tuple[int, ...]:
    return {"pertoken": (WHOLE,), "perchannel": (WHOLE, 1), "pertensor": (WHOLE,) * rank}[mode]


def smoothed(x: Estimate, smooth: torch.Tensor | None, group_ends: torch.Tensor | None = None) -> Estimate:
    """With `group_ends`, each expert has a row of `smooth`, for the rows of x up to its end."""
    if smooth is None:
        return x
    if group_ends is not None:
        rows = torch.arange(math.prod(x.values.shape[:-1]))
        smooth = smooth[torch.searchsorted(group_ends, rows, right=True)].reshape(x.values.shape)
    return times(x, smooth)


def divides_rows(group_ends: torch.Tensor, rows: int) -> bool:
    ends = [0, *group_ends.tolist()]
    return ends == sorted(ends) and ends[-1] == rows


def dynamic(
    x: Operand,
    smooth: Operand | None,
    dtype: str,
    groups: Operand | None = None,
    is_symmetric: bool = True,
    mode: str = "pertoken",
    most: float = 0,
) -> tuple[Expected | None, ...] | Undefined:
    """The codes, `scaleOut` and `offsetOut`."""
    block, ends = block_of(mode, x.rank), None if groups is None else groups.wide
    if any(size == WHOLE and not length for size, length in zip(block[::-1], x.shape[::-1])):
        return Undefined("an empty row has no maximum")
    if ends is not None and not divides_rows(ends, math.prod(x.shape[:-1])):
        return Unsafe("the group index does not rise from 0 or more to the number of rows")
    factors = None if smooth is None else smooth.wide[:, None] if mode == "perchannel" else smooth.wide
    values = smoothed(exactly(x.wide), factors, ends)
    if is_symmetric:
        return *symmetric(values, dtype, "scaleOut", block, most=most), None
    return asymmetric(values, dtype, "scaleOut", "offsetOut", block, most=most)


def by_row_maximum(x: Operand, smooth: Operand | None, dtype: str) -> tuple[Expected | None, ...] | Undefined:
    """The codes and `scaleOut`."""
    answer = dynamic(x, smooth, dtype)
    return answer if isinstance(answer, Undefined) else answer[:2]


def in_blocks(
    x: Operand, min_scale: float, mode: str, block: Block, dtype: str, most: float = 0
) -> tuple[Expected, Expected]:
    limits = (0, 1 / min_scale if min_scale else math.inf)
    return symmetric(finite_only(x.wide), dtype, "scaleOut", block, mode, most, limits)


def microscaled(
    x: Operand,
    axis: int,
    mode: str,
    blocksize: int,
    algorithm: int,
    dtype: str,
    most: float = 0,
    least_size: float = 0,
) -> tuple[Expected, Expected]:
    return quant_mx.quantised(
        exactly(x.wide), dtype, "mxscaleOut", axis, blocksize, mode, algorithm, most, least_size
    )


def packed_parameters(scale: Operand, offset: Operand | None, out: Operand) -> Expected | Undefined:
    """The 19 highest bits of the scale, and nine of the offset."""
    if not all(one.wide.isfinite().all() for one in (scale, offset) if one is not None):
        return Undefined("the scale or the offset is not finite")
    words = (scale.bits.long() & 0xFFFFE000 | _MARK).reshape(-1)
    if offset is None:
        return Bits(words.reshape(out.shape))
    shift = offset.wide.reshape(-1).clamp(-256, 255)
    wholes = shift.round(), (shift.abs() + 0.5).floor().copysign(shift)
    each = ((words | (one.long() & 0x1FF) << _OFFSET_SHIFT).reshape(out.shape) for one in wholes)
    return OneOf(map(Bits, each), _TIES)
