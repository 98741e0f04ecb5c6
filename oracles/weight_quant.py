"""Products of 16-bit floats with quantised weights: x @ ((weight + offset) * scale) + bias."""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    Chooser,
    Close,
    Operand,
    Shape,
    ceil_div,
    float_limits,
    is_opaque,
    rounded,
    sum_bound,
)

_LONGEST = 65535
_NIBBLES = ("INT4", "FLOAT4_E2M1")
_LONG_SUM = 256  # from here on, the roundings of the weights add up to more than a lost term


def _for_each_weight(factors: Operand, depth: int, group: int) -> torch.Tensor:
    values = factors.wide
    return values.repeat_interleave(group, 0)[:depth] if group else values.reshape(1, -1)


def _conversion_error(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """A subnormal number may be flushed."""
    error = (rounded(values, dtype) - values).abs()
    return torch.where(values.abs() < float_limits(dtype).smallest_normal, values.abs(), error)


def product(
    x: Operand, weight: Operand, scale: Operand, offset: Operand | None, bias: Operand | None, group: int
) -> Close:
    """The weights may be held in the dtype of x after the offset and after the scale, and the product before
    the bias. The sum is made in float32, in which the offsets may have a sum of their own.
    """
    depth, (largest, normal, epsilon) = x.shape[1], float_limits(x.dtype)
    left, whole, scales = x.wide, weight.wide.double(), _for_each_weight(scale, depth, group)
    offsets = _for_each_weight(offset, depth, group) if offset else torch.zeros((), dtype=torch.float64)
    weights = (whole + offsets) * scales
    shift_error = _conversion_error(whole + offsets, x.dtype) * scales.abs()
    reach = weights.abs() + shift_error
    is_exact = (shift_error == 0) & (_conversion_error(weights, x.dtype) == 0)
    errors = shift_error + torch.where(weights.abs() - shift_error < normal, reach, reach * epsilon / 2)
    errors = errors.masked_fill(is_exact, 0).masked_fill(reach > largest, torch.inf).nan_to_num(0, torch.inf)

    values, sizes = left @ weights, left.abs().nan_to_num(0, 0, 0)
    terms = ((whole.abs() + offsets.abs()) * scales.abs()).nan_to_num(0, 0, 0)
    magnitude = sizes @ (terms + errors)
    bound = sizes @ errors
    if bias:
        addend, unbiased = bias.wide.reshape(1, -1), values.abs().nan_to_num(0, 0, 0) + bound
        bound = (bound + unbiased * epsilon / 2 + normal).masked_fill(unbiased > largest, torch.inf)
        values, magnitude = values + addend, magnitude + addend.abs().nan_to_num(0, 0, 0)
    bound = bound + sum_bound(magnitude, depth + 2, "FLOAT")
    return Close(values, bound, free=~bound.isfinite())


def exact_if_long(
    _: np.random.Generator, x: Operand, scale: Operand, offset: Operand | None
) -> dict[str, torch.Tensor]:
    """Whole offsets, and scales that are powers of two, so that no weight is rounded."""
    if x.shape[1] < _LONG_SUM or is_opaque(scale):
        return {}
    scales = scale.wide
    powers = torch.exp2(scales.abs().log2().round().clamp(-6, 0) - 2).copysign(scales)
    return {"antiquantScale": powers} | ({"antiquantOffsetOptional": offset.wide.round()} if offset else {})


def _matrix(name: str, shape: Shape, transposed: bool) -> dict[str, Any]:
    return {name: shape, f"{name}.strides": (1, shape[0]) if transposed and len(shape) == 2 else None}


def _sizes(choose: Chooser) -> tuple[int, int, int]:
    """Small ones often grow, until k has groups and n spans blocks."""
    m = choose.naming("m").size()
    k, n = (choose.naming(name).size(1, _LONGEST) for name in "kn")
    if k < 7 and max(m, n) < 130 and choose.chance(0.7):
        k = choose.pick((33, 64, 65, 96, 100, 128, 160))
    if n < 7 and max(m, k) < 200 and choose.chance(0.5):
        n = choose.pick((16, 17, 32, 33, 64, 65, 80))
    return m, k, n


def sample(
    choose: Chooser,
    dtype: str,
    tensor_format: str,
    product: str,
    float4_groups: bool = False,
    aligned: bool = False,
) -> dict[str, Any]:
    """With `float4_groups`, a FLOAT4 weight may have scales in the dtype of x. With `aligned`, k and n fill
    blocks of 32 bytes, which 950 does not ask of 8-bit weights.
    """
    m, k, n = _sizes(choose)
    if aligned and (dtype in _NIBBLES or product != "950"):
        block = 64 if dtype in _NIBBLES else 32
        k, n = (min(ceil_div(size, block), _LONGEST // block) * block for size in (k, n))
    is_mx, is_integer, is_tiled = dtype == "FLOAT4_E2M1", dtype in ("INT8", "INT4"), tensor_format != "ND"
    transposed, x_transposed = choose.chance(0.5), product != "950" and m <= _LONGEST and choose.chance(0.25)
    group = 32 if is_mx else 0
    if is_mx and float4_groups and k > group and choose.chance(0.4):
        is_mx = transposed = False
    if is_tiled:
        k, n, transposed = max(k, 2), max(n, 2), transposed or dtype == "INT4"
        if dtype == "INT4" and max(m, k, n) < 200 and choose.chance(0.4):
            group, transposed, x_transposed = choose.pick((64, 128)), False, False
            k, n = group * choose.between(2, 256 // group), 64 * choose.between(1, 2)
    elif is_integer and k > 32 and choose.chance(0.5):
        group = 32 * choose.between(1, min((k - 1) // 32, 8))
    if dtype in _NIBBLES:
        k, n = k + k % 2 * transposed, n + n % 2 * (product == "950" or not transposed)
    transposed = transposed and min(k, n) > 1

    scales: Shape = choose.pick(((n,),) if product == "310p" else ((n,), (1, n)))
    if group:
        scales = (ceil_div(k, group), n)
    elif is_integer and not is_tiled and choose.chance(0.3):
        scales = choose.pick(((1,), (1, 1)))
    half = "FLOAT16" if product == "310p" else choose.pick(("FLOAT16", "BF16"))
    widens = half == "BF16" and is_integer and (product != "950" or choose.chance(0.5))
    has_offset = is_integer and choose.maybe(True)
    return {
        **_matrix("x", (m, k), x_transposed and min(m, k) > 1),
        **_matrix("weight", (k, n), transposed),
        **_matrix("antiquantScale", scales, transposed),
        **_matrix("antiquantOffsetOptional", scales, transposed),
        **({} if has_offset else {"antiquantOffsetOptional": None}),
        **dict.fromkeys(("quantScaleOptional", "quantOffsetOptional")),
        **dict.fromkeys(("x.dtype", "antiquantOffsetOptional.dtype", "y.dtype"), half),
        "antiquantScale.dtype": "FLOAT8_E8M0" if is_mx else half,
        "biasOptional": choose.maybe(choose.pick(((n,), (1, n)))),
        "biasOptional.dtype": "FLOAT" if widens else half,
        "antiquantGroupSize": group,
    }
