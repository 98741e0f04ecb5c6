"""aclnnQuantMatmul: both operands are quantised. Modes have the names that its pages give them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Question, Undefined

from . import quant_storage as stored
from . import scaled_product_draws as draws
from .cube import Estimate
from .nibble_product import NIBBLE_SHIFT, correction_miss, nibble_error, shift_correction
from .scaled_product import ScaledProduct, Side, any_reading, estimate, requantised, weight_side, whole_sums

GROUPS = {"K-G": 256, "G-B": 128, "MX": 32, "T-CG": 32}
BLOCK = 128
_BIAS_PLACE = "where a FLOAT bias is added beside a packed scale"
_Y_OFFSET = "what yOffset does"
_FITTED = ("x1Scale", "x2Scale", "x2Offset", "bias")


class Arguments(NamedTuple):
    """K-C stands for every mode with at most one scale for a row or column, and G-B also for B-B."""

    mode: str
    x1: Operand
    x2: Operand
    x1_scale: Operand | None
    x2_scale: Operand
    y_scale: Operand | None
    x2_offset: Operand | None
    y_offset: Operand | None
    bias: Operand | None
    transposes_x1: bool
    transposes_x2: bool
    out: Operand
    bias_is_inner: Sequence[bool]  # by each reading of the page


def _bare_sides(call: Arguments) -> tuple[Side, Side]:
    codes = stored.codes(call.x1)
    left = Side(codes.mT if call.transposes_x1 else codes, stored.code_dtype(call.x1))
    return left, weight_side(call.x2, left.codes.shape[-1], -1 if call.transposes_x2 else -2)


def _with_scale(side: Side, scale: Operand | None, mode: str, depth_first: bool) -> Side:
    if scale is None:
        return side
    if mode == "MX" and scale.rank > 2:
        return side._replace(scale=stored.mx_scales(scale, depth_first), group=GROUPS[mode])
    values = stored.scales(scale)
    if mode == "K-C":
        return side._replace(scale=values.reshape(-1, 1))
    values = values.mT if depth_first else values
    block = 1 if values.shape[-2] == side.codes.shape[-2] else BLOCK
    return side._replace(scale=values, block=block, group=GROUPS[mode])


def _sides(call: Arguments) -> tuple[Side, Side]:
    left, right = _bare_sides(call)
    if call.out.dtype == "INT32":
        return left, right
    in_groups = call.mode == "K-G"
    left = _with_scale(left, call.x1_scale, "K-C" if in_groups else call.mode, call.transposes_x1)
    right = _with_scale(right, call.x2_scale, call.mode, in_groups or not call.transposes_x2)
    if in_groups and call.x2_offset:
        right = right._replace(offset=-call.x2_offset.wide.mT)
    if call.y_offset and not in_groups:  # it is added after the scale, as after those of groups
        right = _in_groups(right)
    return left, right._replace(held_in=left.dtype) if call.mode == "T-CG" else right


def _in_groups(side: Side) -> Side:
    assert side.scale is not None
    group = GROUPS["K-G"]
    return side._replace(scale=side.scale.expand(-1, -(-side.codes.shape[-1] // group)), group=group)


def _has_short_scales(call: Arguments) -> bool:
    """The cube unit applies packed scales itself, and may do so with one for the whole result."""
    packed = [one for one in (call.x2_scale, call.y_scale) if one and one.dtype in stored.PACKED_SCALES]
    if packed:
        return any(stored.is_cut_short(stored.scales(one)) for one in packed)
    return call.mode == "K-C" and all(one.numel == 1 for one in (call.x1_scale, call.x2_scale) if one)


def as_product(call: Arguments, bias_is_inner: bool) -> ScaledProduct:
    left, right = _sides(call)
    if call.y_offset:
        left = left._replace(codes=left.codes - NIBBLE_SHIFT)
    addend = call.y_offset or call.bias
    bias, is_inner = addend.wide.double() if addend else None, bias_is_inner or bool(call.y_offset)
    return ScaledProduct(
        left,
        right,
        inner_bias=bias if is_inner else None,
        result_scale=stored.scales(call.y_scale) if call.y_scale else None,
        outer_bias=None if is_inner else bias,
        short_scales=_has_short_scales(call),
    )


def _with_y_offset(product: ScaledProduct) -> Expected | Undefined:
    """By the formula it is added to the whole product, but its stated value makes up for a shift of x1."""
    given, left, right = product.inner_bias, product.left, product.right
    assert given is not None and left.scale is not None and right.scale is not None
    if (miss := correction_miss(given, right)) is None:
        return Undefined("yOffset is not 8 times the sum of each column of x2 * x2Scale")
    values, bound = estimate(product)
    bound = bound + nibble_error(product) + miss * left.scale.abs()
    readings = [Estimate(one, bound).expected(None) for one in (values, values + given * left.scale)]
    return any_reading(readings, Question(_Y_OFFSET, ["makes up for a shift of x1", "is added"]))


def product(arguments: Sequence[Any]) -> Expected | Undefined:
    call = Arguments(*arguments)
    products = [as_product(call, is_inner) for is_inner in call.bias_is_inner]
    if call.y_offset:
        return _with_y_offset(products[0])
    if call.out.dtype == "INT32":
        return whole_sums(estimate(products[0]))
    if call.out.dtype == "INT8":
        return requantised(estimate(products[0]), call.x2_scale, call.x2_offset)
    readings = [estimate(one).expected(None) for one in products]
    return any_reading(readings, Question(_BIAS_PLACE, ["before the scale", "after it"]))


def _fitted_scales(
    rng: np.random.Generator, call: Arguments, typical: float, size: float
) -> dict[str, torch.Tensor | None]:
    if call.out.dtype == "INT8":
        return dict(
            zip(("x2Scale", "x2Offset"), draws.requantising(rng, call.x2_scale, call.x2_offset, typical))
        )
    if call.y_scale:  # FLOAT8 holds any FLOAT4 times one of these
        shape = call.x2_scale.shape
        scales = torch.from_numpy(rng.choice([1, 1.25, 1.5], shape) * np.exp2(rng.integers(-2, 3, shape)))
        return {"x2Scale": scales, "yScale": draws.varied_scales(rng, call.y_scale, 1 / typical)}
    fitted = dict(
        zip(("x1Scale", "x2Scale"), draws.paired_scales(rng, call.x1_scale, call.x2_scale, size / typical))
    )
    if call.x2_offset:
        fitted["x2Offset"] = torch.from_numpy(rng.integers(-12, 13, call.x2_offset.shape) / 4)
    return fitted


def data(
    rng: np.random.Generator, arguments: Sequence[Any], names: Sequence[str | None] = _FITTED, size: float = 2
) -> dict[str, torch.Tensor]:
    """Scales that bring the results near `size`, that of a floating bias. An API has its `names` for them."""
    call = Arguments(*arguments)
    if not call.out.numel:
        return {}
    call = call._replace(x1=stored.with_random_words(rng, call.x1), x2=stored.with_random_words(rng, call.x2))
    left, right = _bare_sides(call)
    x = draws.exactly_summable(left.codes, left.dtype, thinned=True)
    y = draws.exactly_summable(right.codes, right.dtype, thinned=False)
    typical = draws.typical_sum(x, y)
    fitted = _fitted_scales(rng, call, typical, size)
    for name, operand, codes, lies_so in (
        ("x1", call.x1, x, not call.transposes_x1),
        ("x2", call.x2, y, call.transposes_x2),
    ):
        in_words = operand.dtype in stored.CODES_IN_WORDS
        fitted[name] = operand.native if in_words else codes if lies_so else codes.mT
    if call.bias and call.bias_is_inner[0]:  # an INT32 result gets more digits than float32 has
        fitted["bias"] = draws.bias_like(rng, call.bias, 2.0**26 if call.out.dtype == "INT32" else typical)
    if call.y_offset and (words := fitted["x2Scale"]) is not None:
        fitted["yOffset"] = shift_correction(
            _sides(call._replace(x2_scale=Operand(call.x2_scale, words.numpy())))[1]
        )
    own = dict(zip(_FITTED, names))
    return {
        to: values for name, values in fitted.items() if values is not None and (to := own.get(name, name))
    }
