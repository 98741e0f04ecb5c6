"""The kernels of quantised products with a step before or after them."""

from collections.abc import Sequence, Set
from typing import Any

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

from . import quant_steps
from . import quant_storage as stored
from .quant_matmul_fused import COARSE_GROUP, FINE_GROUP, by_batch
from .quant_matmul_kernel import both_quantised
from .scaled_product import ScaledProduct, Side
from .scaled_product_kernel import computed


def with_gelu(planted: Set[str], arguments: Sequence[Any], by_tanh: bool, dtype: str) -> torch.Tensor:
    product = quant_steps.handed_over(planted, both_quantised(planted, arguments), dtype)
    if "gelu-by-sigmoid" in planted:
        return product * (1.702 * product).sigmoid()
    return functional.gelu(product, approximate="tanh" if by_tanh or "gelu-by-tanh" in planted else "none")


def with_gelu_in_mx(
    planted: Set[str], arguments: Sequence[Any], by_tanh: bool, dtype: str, algorithm: int
) -> tuple[torch.Tensor, torch.Tensor]:
    activated = quant_steps.handed_over(planted, with_gelu(planted, arguments, by_tanh, "BF16"), "BF16")
    return quant_steps.mx(planted, activated, dtype, algorithm=algorithm)


def summed_over_batch(
    planted: Set[str], x1: Operand, x2: Operand, x1_scale: Operand, x2_scale: Operand
) -> torch.Tensor:
    products = computed(planted, by_batch(x1, x2, x1_scale, x2_scale))
    return (products[:-1] if "last-batch-lost" in planted and len(products) > 2 else products).sum(0)


def in_two_levels(
    planted: Set[str],
    x1: Operand,
    x2: Operand,
    coarse: Sequence[Operand],
    fine: Sequence[Operand],
    bias: Operand | None,
) -> torch.Tensor:
    """One MX product for each coarse group, which is then scaled."""
    total = bias.wide.float() if bias else torch.zeros(())
    rows, columns = (one.wide.float() for one in coarse)
    parts = [
        zip(codes.wide.split(COARSE_GROUP, -1), scale.wide.flatten(1).split(COARSE_GROUP // FINE_GROUP, -1))
        for codes, scale in zip((x1, x2), fine)
    ]
    for group, pair in enumerate(zip(*parts)):
        left, right = (Side(codes, x1.dtype, scales, group=FINE_GROUP) for codes, scales in pair)
        at = 0 if "coarse-scales-of-first-group" in planted else group
        total = total + computed(planted, ScaledProduct(left, right)) * rows[:, at, None] * columns[at]
    return total


def quantising_first(
    planted: Set[str],
    x: Operand,
    weight: Operand,
    weight_scale: Operand,
    x_scale: Operand | None,
    smooth: Operand | None,
) -> torch.Tensor:
    values = quant_steps.smoothed(planted, x.wide, smooth.wide if smooth else None)
    sizes = values if "maximum-without-abs" in planted else values.abs()
    scale = x_scale.wide.float()[:, None] if x_scale else sizes.amax(-1, keepdim=True) / 127
    codes = quant_steps.converted(planted, values / scale, "INT8")
    left = Side(codes, "INT8", None if weight_scale.dtype in stored.PACKED_SCALES else scale)
    return computed(
        planted, ScaledProduct(left, Side(weight.wide, "INT8", stored.scales(weight_scale)[:, None]))
    )
