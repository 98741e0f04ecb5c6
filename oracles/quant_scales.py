"""Dynamic quantisation: a scale for each block of values, and codes that must fit the target's own scale.

The values are an `Estimate`, so that a fused operator can pass on the error of what it computed first.
A block is its sizes along the last axes: `ROWS`, `(WHOLE, 1)` for columns, or `(128, 128)`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    EachOf,
    Expected,
    Jointly,
    ceil_div,
    rounded,
)

from .cube import Estimate
from .quant_codes import TWO_DIVISIONS, code_dtype, code_range, codes, over, plus


class Uneven(NamedTuple):
    """In place of a block's size: the block of each place of the axis. An empty block has the maximum 0."""

    blocks: torch.Tensor
    total: int


Block = Sequence[int | Uneven]
WHOLE = 0
ROWS = (WHOLE,)

# A scale further off than this share is wrong by itself. Held to it, right codes would take the blame.
_USABLE_SCALE = 2.0**-6


def block_maxima(values: torch.Tensor, block: Block) -> torch.Tensor:
    """With all the axes of the values. A last block may be short."""
    for axis, size in enumerate(block, -len(block)):
        if isinstance(size, Uneven):
            lines = values.movedim(axis, -1)
            tops = lines.new_zeros(*lines.shape[:-1], size.total)
            tops.scatter_reduce_(-1, size.blocks.expand_as(lines), lines, "amax", include_self=False)
            values = tops.movedim(-1, axis)
        elif size == WHOLE or size >= values.shape[axis] > 0:
            values = values.amax(axis, keepdim=True)
        elif size > 1:
            lines, count = values.movedim(axis, -1), ceil_div(values.shape[axis], size)
            lines = F.pad(lines, (0, count * size - lines.shape[-1]), value=-math.inf)
            values = lines.unflatten(-1, (count, size)).amax(-1).movedim(-1, axis)
    return values


def for_each_element(by_block: torch.Tensor, block: Block, shape: Sequence[int]) -> torch.Tensor:
    """In a shape that broadcasts to the values'."""
    for axis, size in enumerate(block, -len(block)):
        if isinstance(size, Uneven):
            by_block = by_block.index_select(axis, size.blocks)
        elif size > 1 and by_block.shape[axis] > 1:
            by_block = by_block.repeat_interleave(size, axis).narrow(axis, 0, shape[axis])
    return by_block


def largest(x: Estimate, block: Block) -> Estimate:
    """Of each block. Only the error of an element that may be the largest counts."""
    top = block_maxima(x.values, block)
    if not x.bound.any():
        return Estimate(top, torch.zeros_like(top))
    high, low = block_maxima(x.values + x.bound, block), block_maxima(x.values - x.bound, block)
    is_unknown = block_maxima((~x.bound.isfinite()).double().expand_as(x.values), block) > 0
    return Estimate(
        top, torch.maximum(high - top, top - low).nan_to_num(0, 0).masked_fill(is_unknown, math.inf)
    )


def _readings_of_nan(x: Estimate) -> list[Estimate]:
    """No page says whether a maximum passes over NaN."""
    is_nan = x.values.isnan()
    return [x, Estimate(x.values.masked_fill(is_nan, -math.inf), x.bound)] if is_nan.any() else [x]


def _scale(span: Estimate, steps: float, limits: tuple[float, float] = (0, math.inf)) -> Estimate:
    scale = (span.values / steps).clamp(*limits)
    bound = span.bound / steps + (scale * TWO_DIVISIONS).nan_to_num(0, 0) + FLOAT32_TINY
    overflows = span.values.isfinite() & (span.values.maximum(scale) + span.bound > FLOAT32_MAX)
    return Estimate(scale, bound.masked_fill(overflows, math.inf))


def _any_reading(scales: Sequence[Estimate]) -> Expected:
    options = [one.expected(None) for one in scales]
    return EachOf(*options) if len(options) > 1 else options[0]


def _in_use(right: Estimate, own: torch.Tensor | None) -> Estimate:
    """The target's own, which has no error. Without one, or for a useless one, any that is right."""
    if own is None:
        return Estimate(rounded(right.values, "FLOAT"), right.bound)
    own = own.reshape(right.values.shape)
    is_near = (own - right.values).abs() <= right.values.abs() * _USABLE_SCALE + right.bound
    is_usable = is_near & (right.values + right.bound).isfinite()
    return Estimate(torch.where(is_usable, own, right.values), right.bound.masked_fill(is_usable, 0))


def _quotients(x: Estimate, scale: Estimate, is_exact: torch.Tensor, block: Block) -> Estimate:
    doubt = scale.bound / (scale.values - scale.bound).clamp(min=0)
    divisor, doubt, is_exact = (
        for_each_element(one, block, x.values.shape) for one in (scale.values, doubt, is_exact)
    )
    values, bound = over(x, divisor, is_exact)
    return Estimate(values, bound + (values.abs() + bound) * doubt)


def by_own_maximum(x: Estimate, most: float, block: Block = ROWS) -> tuple[Estimate, Estimate]:
    """The values over any right scale, and that scale: max|x| / `most`. It is unknown unless finite."""
    top, doubt = largest(Estimate(x.values.abs(), x.bound), block)
    scale = _scale(Estimate(top, doubt.masked_fill(~top.isfinite(), math.inf)), most)
    return _quotients(x, scale, torch.zeros_like(top, dtype=torch.bool), block), scale


def symmetric(
    x: Estimate,
    dtype: str,
    scale_name: str,
    block: Block = ROWS,
    rounding: str = "nearest",
    most: float = 0,
    scale_limits: tuple[float, float] = (0, math.inf),
) -> tuple[Expected, Expected]:
    """The codes, and the output `scale_name`: max|x| / `most`, by default the largest code.

    No block may be empty. Its codes are free where its scale is 0, not finite or subnormal.
    """
    most = most or code_range(code_dtype(dtype))[1]
    sizes = _readings_of_nan(Estimate(x.values.abs(), x.bound))
    scales = [_scale(largest(one, block), most, scale_limits) for one in sizes]

    def fitting(own: torch.Tensor | None) -> Expected:
        scale = _in_use(scales[0], own)
        return codes(_quotients(x, scale, scale.values == scales[0].values, block), dtype, rounding)

    return Jointly(fitting(None), lambda outputs: fitting(outputs[scale_name])), _any_reading(scales)


def by_groups_of_rows(
    x: Estimate, dtype: str, scale_name: str, groups: torch.Tensor, count: int, most: float, least_size: float
) -> tuple[Expected, Expected]:
    """As `symmetric`, with a scale for each of `count` groups. A row in the group `count` is in none.

    Nothing is demanded of a group whose maximum is not finite, or may be below `least_size`.
    """

    def of_groups(sizes: torch.Tensor) -> torch.Tensor:
        tops = sizes.nan_to_num(math.inf, math.inf).amax(-1).flatten()
        return tops.new_zeros(count + 1).scatter_reduce(0, groups.flatten(), tops, "amax")[:count]

    top, low, high = (of_groups(x.values.abs() + side) for side in (0, -x.bound, x.bound))
    is_known = high.isfinite() & (low > least_size)
    doubt = torch.maximum(high - top, top - low).masked_fill(~is_known, math.inf)
    right = _scale(Estimate(top.masked_fill(~is_known, 0), doubt), most)

    def fitting(own: torch.Tensor | None) -> Expected:
        scale = Estimate(*(F.pad(part, (0, 1))[groups, None] for part in _in_use(right, own)))
        return codes(_quotients(x, scale, torch.tensor(False), ()), dtype)

    return Jointly(fitting(None), lambda outputs: fitting(outputs[scale_name])), right.expected(None)


def asymmetric(
    x: Estimate,
    dtype: str,
    scale_name: str,
    offset_name: str,
    block: Block = ROWS,
    rounding: str = "nearest",
    most: float = 0,
) -> tuple[Expected, Expected, Expected]:
    """The codes, the scale and the offset, which take a block's least and greatest to the ends of the codes.

    Those are the dtype's, or else -`most` and `most`. A block of equal values has only its scale, 0.
    """
    first, last = (-most, most) if most else code_range(code_dtype(dtype))
    tops = [largest(one, block) for one in _readings_of_nan(x)]
    depths = [largest(one, block) for one in _readings_of_nan(Estimate(-x.values, x.bound))]
    spans = [Estimate(top.values + deep.values, top.bound + deep.bound) for top, deep in zip(tops, depths)]
    scales = [_scale(span, last - first) for span in spans]
    inexact = torch.zeros_like(tops[0].values, dtype=torch.bool)

    def offset_for(scale: Estimate) -> Estimate:
        # It may as well be found from the least value, with the error of a quotient the size of the codes.
        ratio = _quotients(tops[0], scale, inexact, ())
        return Estimate(last - ratio.values, ratio.bound + (last - first) * TWO_DIVISIONS)

    def offset(outputs: Mapping[str, torch.Tensor]) -> Close:
        values, bound = offset_for(_in_use(scales[0], outputs.get(scale_name)))
        return Close(values, bound, free=~(values + bound).isfinite())

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        scale = _in_use(scales[0], outputs.get(scale_name))
        shift, doubt = _in_use(offset_for(scale), outputs.get(offset_name))
        doubt = doubt + (shift.abs() + last) * TWO_DIVISIONS  # a kernel may subtract before it divides
        shift, doubt = (for_each_element(one, block, x.values.shape) for one in (shift, doubt))
        values, bound = plus(_quotients(x, scale, inexact, block), shift)
        return codes(Estimate(values, bound + doubt), dtype, rounding)

    return Jointly(fitting({}), fitting), _any_reading(scales), Jointly(offset({}), offset)
