"""Products of 16-bit floats with quantised weights: x @ ((weight + offset) * scale) + bias."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Undefined, is_opaque

from . import quant_storage as stored
from . import scaled_product_draws as draws
from .cube import Estimate
from .scaled_product import ScaledProduct, Side, estimate, requantised, weight_side


class Arguments(NamedTuple):
    x: Operand
    weight: Operand
    scale: Operand
    offset: Operand | None
    result_scale: Operand | None
    result_offset: Operand | None
    bias: Operand | None
    group: int


def _by_column(factors: torch.Tensor, group: int) -> torch.Tensor:
    return factors.mT if group else factors.reshape(-1, 1)


def _before_quantising(call: Arguments) -> ScaledProduct:
    """The weights may be held in the dtype of x, and so may the product before the bias."""
    x, scales = call.x, stored.scales(call.scale)
    weights = weight_side(call.weight, x.shape[1])._replace(
        scale=_by_column(scales, call.group),
        offset=_by_column(call.offset.wide.double(), call.group) if call.offset else None,
        group=call.group,
        held_in=x.dtype,
    )
    return ScaledProduct(
        Side(x.wide, x.dtype),
        weights,
        outer_bias=call.bias.wide.reshape(-1) if call.bias else None,
        short_scales=call.scale.dtype in stored.PACKED_SCALES and stored.is_cut_short(scales),
        sum_held_in=x.dtype,
    )


def as_product(call: Arguments) -> tuple[ScaledProduct, torch.Tensor | None]:
    """With the scale of a quantised result, which comes after the bias."""
    return _before_quantising(call), stored.scales(call.result_scale).reshape(
        -1
    ) if call.result_scale else None


def product(arguments: Sequence[Any]) -> Expected | Undefined:
    call = Arguments(*arguments)
    unquantised, scale = as_product(call)
    result = estimate(unquantised)
    if not call.result_scale or scale is None:
        return result.expected(None)
    bound = result.bound + result.values.abs() * stored.SHORT_SCALE_ERROR * stored.is_cut_short(scale)
    scaled = Estimate(result.values * scale, bound * scale.abs())
    return requantised(scaled, call.result_scale, call.result_offset)


def _exact_weights(call: Arguments) -> dict[str, torch.Tensor]:
    """Whole offsets, and scales that are powers of two, so that no weight is rounded."""
    scales = call.scale.wide
    powers = torch.exp2(scales.abs().log2().round().clamp(-6, 0) - 2).copysign(scales)
    offsets = {"antiquantOffsetOptional": call.offset.wide.round()} if call.offset else {}
    return {"antiquantScale": powers} | offsets


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call, fitted = Arguments(*arguments), {}
    if call.weight.dtype in stored.CODES_IN_WORDS:
        call = call._replace(weight=stored.with_random_words(rng, call.weight))
        fitted["weight"] = call.weight.native
    if call.scale.dtype in stored.PACKED_SCALES:
        fitted["antiquantScale"] = stored.packed_scales(
            torch.from_numpy(np.exp2(rng.uniform(-8, -2, call.scale.shape)))
        )
    elif (call.x.shape[1] >= draws.LONG_SUM or call.result_scale) and not is_opaque(call.scale):
        fitted |= _exact_weights(call)
    if call.result_scale:
        sums = draws.typical_sum(call.x.wide, weight_side(call.weight, call.x.shape[1]).codes)
        typical = sums * draws.typical_size(fitted["antiquantScale"])
        typical += draws.typical_size(call.bias.wide) if call.bias else 0
        fitted["quantScaleOptional"], offsets = draws.requantising(
            rng, call.result_scale, call.result_offset, typical
        )
        fitted |= {} if offsets is None else {"quantOffsetOptional": offsets}
    return fitted
