"""Quantised products with a step before or after them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, float_limits, roundoff, sum_bound

from . import estimate as carried
from . import quant_codes, quant_matmul, quant_mx
from . import quant_storage as stored
from . import scaled_product_draws as draws
from .cube import Estimate
from .fused_product import gelu_of
from .readings import Results, by_any
from .scaled_product import ScaledProduct, Side, any_reading, estimate

FINE_GROUP, COARSE_GROUP = 32, 512
_HANDED_OVER = Question("a product before its activation", ["keeps float32", "is rounded to 16 bits"])
_ADDED = Question("the products of a batch", ["are added in float32", "are added into the output"])
_MOST_ADDED_IN_OUTPUT = 16  # past this, BF16 loses whole terms
_LARGEST_CODE = 127


def _activated(arguments: Sequence[Any], by_tanh: bool, dtype: str) -> Iterator[Estimate]:
    """The pages name the product, so it may be held in `dtype`."""
    call = quant_matmul.Arguments(*arguments)
    product = estimate(quant_matmul.as_product(call, call.bias_is_inner[0]))
    for one in quant_codes.stored_or_not(product, dtype):
        yield Estimate(*gelu_of(carried.Estimate(*one), by_tanh))


def with_gelu(arguments: Sequence[Any], by_tanh: bool, dtype: str) -> Expected:
    return OneOf((one.expected(None) for one in _activated(arguments, by_tanh, dtype)), _HANDED_OVER)


def with_gelu_in_mx(arguments: Sequence[Any], by_tanh: bool, dtype: str, algorithm: int) -> Results:
    """The activation may be held in BF16 too, which is what the MX quantisers take."""
    return by_any(
        quant_mx.quantised(held, dtype, "yScaleOut", algorithm=algorithm)
        for one in _activated(arguments, by_tanh, "BF16")
        for held in quant_codes.stored_or_not(one, "BF16")
    )


def by_batch(x1: Operand, x2: Operand, x1_scale: Operand, x2_scale: Operand) -> ScaledProduct:
    return ScaledProduct(
        Side(x1.wide.double(), x1.dtype, x1_scale.wide[..., None]),
        Side(x2.wide.double().mT, x2.dtype, x2_scale.wide[:, None]),
    )


def summed_over_batch(x1: Operand, x2: Operand, x1_scale: Operand, x2_scale: Operand) -> Expected:
    """A few products may be added into the BF16 output, in an order that differs between launches."""
    terms, errors = estimate(by_batch(x1, x2, x1_scale, x2_scale))
    count, total, magnitude = len(terms), terms.sum(0), terms.abs().sum(0)
    bound = errors.sum(0) + sum_bound(magnitude, count, "FLOAT")
    readings = [Estimate(total, bound)]
    if 1 < count <= _MOST_ADDED_IN_OUTPUT:
        unit = float_limits("BF16").epsilon / 2
        partial = (magnitude + total.abs()) / 2  # the sum of the terms of one sign
        readings.append(
            Estimate(total, bound + (magnitude + (count - 1) * partial) * unit / (1 - count * unit))
        )
    return any_reading([one.expected(None) for one in readings], _ADDED)


def batch_data(
    rng: np.random.Generator, x1: Operand, x2: Operand, x1_scale: Operand, x2_scale: Operand
) -> dict[str, torch.Tensor | None]:
    codes = draws.exactly_summable(x1.wide.double(), x1.dtype, thinned=True)
    size = 2 / draws.typical_sum(codes, x2.wide.double().mT)
    return dict(
        zip(("x1", "x1Scale", "x2Scale"), (codes, *draws.paired_scales(rng, x1_scale, x2_scale, size)))
    )


def in_two_levels(
    x1: Operand, x2: Operand, coarse: Sequence[Operand], fine: Sequence[Operand], bias: Operand | None
) -> Expected:
    def side(codes: Operand, outer: torch.Tensor, inner: Operand) -> Side:
        scales = stored.mx_scales(inner, depth_first=False)
        spread = outer.repeat_interleave(COARSE_GROUP // FINE_GROUP, -1)[:, : scales.shape[-1]]
        return Side(codes.wide, codes.dtype, scales * spread, group=FINE_GROUP)

    left, right = side(x1, coarse[0].wide, fine[0]), side(x2, coarse[1].wide.mT, fine[1])
    return estimate(ScaledProduct(left, right, outer_bias=bias.wide if bias else None)).expected(None)


def two_level_data(
    rng: np.random.Generator, x1: Operand, x2: Operand, coarse: Sequence[Operand], fine: Sequence[Operand]
) -> dict[str, torch.Tensor | None]:
    outer = draws.paired_scales(rng, coarse[0], coarse[1], 1 / draws.typical_sum(x1.wide, x2.wide))
    names = ("x1Level0Scale", "x2Level0Scale", "x1Level1Scale", "x2Level1Scale")
    return dict(zip(names, (*outer, *draws.paired_scales(rng, fine[0], fine[1], 1))))


def quantising_first(
    x: Operand, weight: Operand, weight_scale: Operand, x_scale: Operand | None, smooth: Operand | None
) -> Expected:
    """The smoothed x and its quotient may be held in FLOAT16. The page does not say that codes saturate."""
    unit, normal = float_limits(x.dtype).epsilon / 2, float_limits(x.dtype).smallest_normal
    values = x.wide * smooth.wide if smooth else x.wide
    doubt = torch.where(values.abs() < normal, values.abs(), values.abs() * unit * bool(smooth))
    if x_scale:
        scale, drift = x_scale.wide.reshape(-1, 1), torch.zeros(())
    else:
        top = values.abs().amax(-1, keepdim=True)
        scale, drift = top / _LARGEST_CODE, doubt.amax(-1, keepdim=True) / top + 4 * roundoff("FLOAT")
    quotients = values / scale
    reach = doubt / scale.abs() + quotients.abs() * (unit + drift + 4 * roundoff("FLOAT"))
    codes, low, high = quotients.round(), (quotients - reach - 0.5).ceil(), (quotients + reach + 0.5).floor()
    is_known = (
        (low >= -_LARGEST_CODE - 1)
        & (high <= _LARGEST_CODE)
        & (values.abs() <= float_limits(x.dtype).largest)
    )
    codes, slack = (one.where(is_known, 0) for one in (codes, torch.maximum(high - codes, codes - low)))

    is_packed = weight_scale.dtype in stored.PACKED_SCALES  # it has the scale of x in it
    columns, weights = stored.scales(weight_scale)[:, None], weight.wide.double()
    rows = torch.ones_like(scale) if is_packed else scale.nan_to_num(0, 0, 0)
    left, right = Side(codes, weight.dtype, rows), Side(weights, weight.dtype, columns)
    result, bound = estimate(
        ScaledProduct(left, right, short_scales=is_packed and stored.is_cut_short(columns))
    )
    bound = bound + slack @ weights.abs().mT * (rows * columns.mT).abs() + result.abs() * drift
    return Estimate(result, bound.masked_fill(~is_known.all(-1, keepdim=True), torch.inf)).expected(None)


def quantising_data(
    rng: np.random.Generator,
    x: Operand,
    weight: Operand,
    weight_scale: Operand,
    x_scale: Operand | None,
    smooth: Operand | None,
) -> dict[str, torch.Tensor]:
    """Quotients that keep clear of ties, since each doubtful code widens the bound of a whole row."""
    fitted, factors = {}, torch.ones(())
    steps = torch.from_numpy(np.exp2(rng.uniform(-7, -4, x_scale.shape if x_scale else x.shape[:1])))
    if x_scale:
        steps = fitted["xScaleOptional"] = x_scale.holding(steps).wide
    if smooth:
        drawn = torch.from_numpy(np.exp2(rng.uniform(-1, 1, smooth.shape)))
        factors = fitted["smoothScaleOptional"] = smooth.holding(drawn).wide
    values = x.wide.nan_to_num(0, 0, 0)
    codes = (values / values.abs().amax(-1, keepdim=True) * _LARGEST_CODE).nan_to_num(0).round()
    jitter = torch.from_numpy(rng.uniform(-0.45, 0.45, x.shape)) * (1 - codes.abs() / _LARGEST_CODE)
    fitted["x"] = (codes + jitter * (codes != 0)) * steps[:, None] / factors
    size = 2 / draws.typical_sum(codes, weight.wide.double())
    if weight_scale.dtype in stored.PACKED_SCALES:  # the page's recipe keeps all 32 bits, and sets no flag
        scales = torch.from_numpy(np.exp2(rng.uniform(-1.5, 1.5, weight_scale.shape)) * size)
        return fitted | {"weightScale": scales.float().view(torch.int32).long()}
    return fitted | {"weightScale": draws.varied_scales(rng, weight_scale, size / float(steps.mean()))}
