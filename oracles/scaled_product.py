"""A product of quantised matrices and its bound, whichever API lays out the operands."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    ceil_div,
    float_limits,
    grain_of,
    rounded,
    sum_bound,
)

from . import quant_codes, quant_storage
from .cube import Estimate, finite_sizes

INTEGER_CODES = ("INT8", "INT4")
# Beside the additions: the sum and a bias are converted, and then meet up to three scales.
_FURTHER_ROUNDINGS = 4
_WHICH_OFFSET = "which offset a quantised result gets"


class Side(NamedTuple):
    """An operand that stands for (codes + offset) * scale. A line is a row on the left, and else a column."""

    codes: torch.Tensor  # (..., lines, k), in float64
    dtype: str  # of a code
    scale: torch.Tensor | None = None  # (..., blocks, groups), where a single block serves every line
    block: int = 1  # lines that share a scale
    group: int = 0  # places along k that share a scale; 0 for all
    offset: torch.Tensor | None = None  # as `scale`
    held_in: str | None = None  # it may be dequantised into this dtype before the product
    word_axis: int | None = None  # along which the codes came packed in words

    def spread(self, factors: torch.Tensor) -> torch.Tensor:
        """Scales or offsets, so that they broadcast to the codes."""
        lines, depth = self.codes.shape[-2:]
        if self.block > 1:
            factors = factors.repeat_interleave(self.block, -2)[..., :lines, :]
        return factors.repeat_interleave(self.group, -1)[..., :depth] if self.group else factors


class ScaledProduct(NamedTuple):
    """(left @ right + inner_bias) * result_scale + outer_bias, where leading axes broadcast.

    The inner bias comes after the scales of groups, and before those of whole lines. The last three
    broadcast to (..., m, n).
    """

    left: Side
    right: Side
    inner_bias: torch.Tensor | None = None
    result_scale: torch.Tensor | None = None
    outer_bias: torch.Tensor | None = None
    short_scales: bool = False  # they may be cut to 19 bits, as the cube unit's output stage holds them
    sum_held_in: str | None = None  # a dtype into which the sum may be rounded before the outer bias

    @property
    def is_integer(self) -> bool:
        return self.left.dtype in INTEGER_CODES and self.right.dtype in INTEGER_CODES


def weight_side(weight: Operand, depth: int, depth_axis: int = -2) -> Side:
    """With no scale yet. Words lie along k if that axis is short of `depth`, and else along the lines."""
    along_depth = weight.shape[depth_axis] != depth
    codes = quant_storage.codes(weight, depth_axis if along_depth else -3 - depth_axis)
    word_axis = (-1 if along_depth else -2) if weight.dtype in quant_storage.CODES_IN_WORDS else None
    return Side(codes.movedim(depth_axis, -1), quant_storage.code_dtype(weight), word_axis=word_axis)


def _conversion_error(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """A subnormal number may be flushed."""
    error = (rounded(values, dtype) - values).abs()
    return torch.where(values.abs() < float_limits(dtype).smallest_normal, values.abs(), error)


def _holding_error(shifted: torch.Tensor, scale: torch.Tensor, dtype: str) -> torch.Tensor:
    """Of elements that are rounded after the offset, and again after the scale."""
    (largest, normal, epsilon), values = float_limits(dtype), shifted * scale
    shift_error = _conversion_error(shifted, dtype) * scale.abs()
    reach = values.abs() + shift_error
    is_exact = (shift_error == 0) & (_conversion_error(values, dtype) == 0)
    errors = shift_error + torch.where(values.abs() - shift_error < normal, reach, reach * epsilon / 2)
    return errors.masked_fill(is_exact, 0).masked_fill(reach > largest, torch.inf).nan_to_num(0, torch.inf)


def _dequantised(side: Side) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor | None]:
    """The values; the sizes of their terms, since offsets may have a sum of their own; any errors."""
    shifted, sizes = side.codes, finite_sizes(side.codes)
    if side.offset is not None:
        offset = side.spread(side.offset)
        shifted, sizes = shifted + offset, sizes + finite_sizes(offset)
    if side.scale is None:
        return shifted, sizes, None
    scale = side.spread(side.scale)
    errors = _holding_error(shifted, scale, side.held_in) if side.held_in else None
    return shifted * scale, sizes * finite_sizes(scale), errors


def _roundings(product: ScaledProduct) -> int:
    """Integers are summed exactly within a group, and so are floats whose sums float32 holds."""
    left, right = product.left, product.right
    depth = left.codes.shape[-1]
    if right.held_in or not (left.codes.numel() and right.codes.numel()):
        return depth
    if not product.is_integer:
        grain = grain_of(left.codes) * grain_of(right.codes)
        if not grain or left.codes.abs().sum(-1).max() * right.codes.abs().max() >= grain * 2**24:
            return depth
    return ceil_div(depth, left.group or right.group or depth) * (1 if right.offset is None else 2)


def _overflows_int32(product: ScaledProduct) -> torch.Tensor | None:
    left, right, bias = product.left.codes, product.right.codes, product.inner_bias
    if not product.is_integer or product.right.group:
        return None
    start = torch.zeros(()) if bias is None else bias.abs()
    if left.shape[-1] * 2**14 + start.max() < 2**31:
        return None
    return left.abs() @ right.abs().mT + start >= 2**31


def estimate(product: ScaledProduct) -> Estimate:
    """Each rounding errs by a roundoff of the sum of the terms' sizes. Only the right side may be held."""
    (x, x_sizes, _), (y, y_sizes, y_errors) = _dequantised(product.left), _dequantised(product.right)
    values, magnitude = x @ y.mT, x_sizes @ y_sizes.mT
    bound = torch.zeros_like(values) if y_errors is None else x_sizes @ y_errors.mT
    magnitude = magnitude + bound
    if (addend := product.inner_bias) is not None:
        for side, as_result in ((product.left, False), (product.right, True)):
            if side.scale is not None and not side.group:
                addend = addend * (side.spread(side.scale).mT if as_result else side.spread(side.scale))
        values, magnitude = values + addend, magnitude + finite_sizes(addend)
    if (scale := product.result_scale) is not None:
        values, magnitude, bound = values * scale, magnitude * scale.abs(), bound * scale.abs()
    if product.short_scales:
        bound = bound + (finite_sizes(values) + bound) * quant_storage.SHORT_SCALE_ERROR
    if product.outer_bias is not None:
        if product.sum_held_in:
            (largest, normal, epsilon), reach = (
                float_limits(product.sum_held_in),
                finite_sizes(values) + bound,
            )
            bound = (bound + reach * epsilon / 2 + normal).masked_fill(reach > largest, torch.inf)
        values, magnitude = values + product.outer_bias, magnitude + finite_sizes(product.outer_bias)
    bound = bound + sum_bound(magnitude, _roundings(product) + _FURTHER_ROUNDINGS, "FLOAT")
    overflows = _overflows_int32(product)
    return Estimate(values, bound if overflows is None else bound.masked_fill(overflows, torch.inf))


def whole_sums(result: Estimate) -> Exact:
    """Of integers with no scale."""
    return Exact(result.values.long(), free=~result.bound.isfinite())


def _shifted_codes(result: Estimate, offset: torch.Tensor) -> Expected:
    """The offset may be rounded by itself."""
    bound = result.bound + (offset - offset.round()).abs()
    return quant_codes.codes(Estimate(result.values + offset, bound), "INT8")


def requantised(result: Estimate, scale: Operand, offset: Operand | None) -> Expected | Undefined:
    """INT8, of a result that has been scaled. Callers pack the offset into the scale, and may pass it too."""
    packed = quant_storage.packed_offsets(scale).reshape(-1)
    given = offset.wide.reshape(-1) if offset else torch.zeros(1, dtype=torch.float64)
    if not quant_storage.gives_signed_codes(scale):
        return Undefined("the scale was not made by aclnnTransQuantParam")
    if not (packed.abs().max() < 128 and given.abs().max() < 128):
        return Undefined("the page does not say whether a result saturates before such an offset")
    readings = [_shifted_codes(result, one) for one in (packed, given)[: 1 + bool((packed != given).any())]]
    return any_reading(readings, Question(_WHICH_OFFSET, ["the packed one", "the argument"]))


def any_reading(readings: Sequence[Expected], question: Question) -> Expected:
    return OneOf(readings, question) if len(readings) > 1 else readings[0]
