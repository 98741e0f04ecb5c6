"""FlatQuant: each token is a matrix, which is multiplied from both sides and then quantised to four bits."""

import math
from collections.abc import Callable

import torch

from aclnn_cts.compare import Expected, Operand, float_limits, sum_bound

from . import quant_mx
from .cube import Estimate, exactly
from .quant_scales import WHOLE, symmetric

LARGEST_INT4 = 7


def _product(apply: Callable[..., torch.Tensor], x: Estimate, factor: torch.Tensor) -> Estimate:
    sizes, carried = factor.abs(), x.bound.expand_as(x.values)
    own = sum_bound(apply(x.values.abs() + carried, sizes), len(factor), "FLOAT")
    return Estimate(apply(x.values, factor), own + apply(carried, sizes))


def _stored(x: Estimate, dtype: str) -> Estimate:
    largest, normal, epsilon = float_limits(dtype)
    reach = x.values.abs() + x.bound
    flushed = torch.where(x.values.abs() - x.bound < normal, reach.clamp(max=normal), 0)
    return Estimate(
        x.values, (x.bound + reach * epsilon / 2 + flushed).masked_fill(reach > largest, math.inf)
    )


def quantised(
    x: Operand, left: Operand, right: Operand, clip_ratio: float, dtype: str, most: float = 0
) -> tuple[Expected, Expected]:
    """The cube unit takes 16-bit operands, so the first product may be rounded to the dtype of x.

    The second may be too, or else to FLOAT16, from which INT4 is converted, or to BF16, as FP4 is.
    """
    half_way = exactly(x.wide)
    if right.numel:
        half_way = _stored(_product(torch.matmul, half_way, right.wide), x.dtype)
    product = _product(lambda values, factor: factor @ values, half_way, left.wide)
    is_mx = dtype == "FLOAT4_E2M1"
    bound = _stored(product, x.dtype).bound.maximum(_stored(product, "BF16" if is_mx else "FLOAT16").bound)
    if is_mx:
        tokens = Estimate(product.values.flatten(1), bound.flatten(1))
        return quant_mx.quantised(
            tokens, dtype, "quantScale", rounding="nearest", algorithm=2 if most else 0, most=most
        )
    tokens = Estimate(product.values, bound)
    return symmetric(tokens, dtype, "quantScale", (WHOLE, WHOLE), most=LARGEST_INT4 / clip_ratio)
