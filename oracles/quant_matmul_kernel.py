"""The kernels of the APIs that multiply quantised matrices, or batches in another order of axes."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, Shape

from . import quant_matmul, quant_storage, transposed_matmul, weight_quant
from .scaled_product import ScaledProduct, Side
from .scaled_product_kernel import as_int8, computed


def both_quantised(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = quant_matmul.Arguments(*arguments)
    if not call.out.numel:
        return torch.zeros(call.out.shape)
    product = quant_matmul.as_product(call, call.bias_is_inner[0])
    if call.y_offset and "y-offset-lost" in planted:
        product = product._replace(inner_bias=None)
    result = computed(planted, product)
    return as_int8(planted, result, call.x2_scale) if call.out.dtype == "INT8" else result


def weight_quantised(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = weight_quant.Arguments(*arguments)
    product, scale = weight_quant.as_product(call)
    result = computed(planted, product)
    if call.result_scale is None or scale is None:
        return result
    return as_int8(planted, result * scale.float(), call.result_scale)


def _stored(planted: Set[str], products: torch.Tensor, parts: int) -> torch.Tensor:
    """Each matrix of (batch, m, n) goes to its columns of one part."""
    batch, m, n = products.shape
    if "batch-stays-outermost" in planted:
        return products.reshape(parts, m, -1)
    places, each = torch.arange(batch), batch // parts
    if "parts-dealt-in-turn" in planted:
        places = places % parts * each + places // parts
    result = products.new_empty(parts, m, each, n)
    result[places // each, :, places % each] = products
    return result.flatten(2)


def transposed(
    planted: Set[str],
    x1: Operand,
    x2: Operand,
    scale: Operand | None,
    order1: Shape,
    order2: Shape,
    parts: int,
) -> torch.Tensor:
    left, right = x1.wide.permute(order1), x2.wide.permute(order2)
    if "x1-order-ignored" in planted:
        left = x1.wide.reshape(left.shape)
    if "x2-order-ignored" in planted:
        right = x2.wide.reshape(right.shape)
    columns = quant_storage.scales(scale).reshape(len(right), -1, 1) if scale else None
    product = ScaledProduct(Side(left, x1.dtype), Side(right.mT, x2.dtype, columns))
    result = _stored(planted, computed(planted, product), parts)
    return as_int8(planted, result, scale) if scale else result


def transposed_quantised(
    planted: Set[str], x1: Operand, x2: Operand, x1_scale: Operand | None, x2_scale: Operand, order2: Shape
) -> torch.Tensor:
    return _stored(
        planted, computed(planted, transposed_matmul.as_product(x1, x2, x1_scale, x2_scale, order2)), 1
    )
