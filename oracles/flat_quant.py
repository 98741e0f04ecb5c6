"""FlatQuant: each token is a matrix, which is multiplied from both sides and then quantised to four bits."""

import math
from collections.abc import Callable

import torch

from aclnn_cts.compare import Expected, Operand, Undefined, Unsafe, float_limits, sum_bound

from . import quant_mx
from .cube import Estimate, exactly
from .quant_scales import WHOLE, symmetric
from .readings import in_rows

LARGEST_INT4 = 7


def product_of(apply: Callable[..., torch.Tensor], x: Estimate, factor: torch.Tensor) -> Estimate:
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
        half_way = _stored(product_of(torch.matmul, half_way, right.wide), x.dtype)
    product = product_of(lambda values, factor: factor @ values, half_way, left.wide)
    is_mx = dtype == "FLOAT4_E2M1"
    bound = _stored(product, x.dtype).bound.maximum(_stored(product, "BF16" if is_mx else "FLOAT16").bound)
    if is_mx:
        tokens = Estimate(product.values.flatten(1), bound.flatten(1))
        codes, scales = quant_mx.quantised(
            tokens, dtype, "quantScale", rounding="nearest", algorithm=2 if most else 0, most=most
        )
        return codes, quant_mx.unpadded(scales, math.prod(x.shape[1:]))
    tokens = Estimate(product.values, bound)
    return symmetric(tokens, dtype, "quantScale", (WHOLE, WHOLE), most=LARGEST_INT4 / clip_ratio)


def tokens_in_groups(groups: Operand, kind: int) -> torch.Tensor:
    """The size of each group. `kind` is the page's groupListType."""
    listed = groups.wide
    return listed.diff(prepend=listed.new_zeros(1)) if kind == 0 else listed if kind == 1 else listed[:, 1]


def grouped(
    x: Operand,
    left: Operand,
    right: Operand,
    groups: Operand | None,
    kind: int,
    clip_ratio: float,
    dtype: str,
    most: float,
) -> tuple[Expected, Expected] | Undefined:
    """Tokens past the groups have no content."""
    found, scales = quantised(x, left, right, clip_ratio, dtype, most)
    if groups is None:
        return found, scales
    sizes = tokens_in_groups(groups, kind)
    if (sizes < 0).any() or sizes.double().sum() > x.shape[0]:
        return Unsafe("a group has a negative size, or the groups have more tokens than x")
    if not sizes.any():
        return Undefined("the groups have no tokens")
    used, is_mx = torch.arange(x.shape[0]) < sizes.sum(), dtype == "FLOAT4_E2M1"
    return in_rows(found, used, 2 if is_mx else 3), in_rows(scales, used, 3 if is_mx else 1)
