"""Batches of matrix products whose operands and result have their axes in another order."""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Expected, Operand, Shape, Undefined, roundoff

from . import quant_storage as stored
from . import scaled_product_draws as draws
from .cube import Estimate, contraction, result_dtype
from .quant_matmul import GROUPS
from .scaled_product import ScaledProduct, Side, estimate, requantised

_LONGEST = 65535
_PLAIN, _ROWS_FIRST, _COLUMNS_FIRST = (0, 1, 2), (1, 0, 2), (0, 2, 1)
_DTYPE_CODES = {"FLOAT16": 1, "BF16": 27, "HIFLOAT8": 34}


def _arranged(products: torch.Tensor, parts: int) -> torch.Tensor:
    """From (batch, m, n) to (m, batch, n), or to (parts, m, batch / parts * n)."""
    if parts == 1:
        return products.transpose(0, 1)
    return products.unflatten(0, (parts, -1)).transpose(1, 2).flatten(2)


def product(
    x1: Operand, x2: Operand, scale: Operand | None, order1: Shape, order2: Shape, parts: int, precision: str
) -> Expected | Undefined:
    def multiplied(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return _arranged(left.permute(order1) @ right.permute(order2), parts)

    values, bound = result = contraction(multiplied, x1, x2, x1.shape[2], precision)
    if scale is None:
        return result.expected(result_dtype(precision))
    factors, values, bound = stored.scales(scale), values.flatten(1)[:, None], bound.flatten(1)[:, None]
    share = stored.SHORT_SCALE_ERROR if stored.is_cut_short(factors) else roundoff("FLOAT")
    return requantised(
        Estimate(values * factors, (bound + values.abs() * share) * factors.abs()), scale, None
    )


def data(
    rng: np.random.Generator, x1: Operand, x2: Operand, scale: Operand | None, order1: Shape, order2: Shape
) -> dict[str, torch.Tensor]:
    if scale is None:
        return {}
    typical = draws.typical_sum(x1.wide.permute(order1), x2.wide.permute(order2).mT)
    return {"scale": draws.requantising(rng, scale, None, typical)[0]}


def _in_order(shape: Shape, order: Shape) -> Shape:
    return tuple(shape[axis] for axis in order)


def sample(
    choose: Chooser,
    dtype: str,
    product: str,
    is_tiled: bool = False,
    step: int = 1,
    transposes_x2: bool = True,
    quantises: bool = True,
) -> dict[str, Any]:
    """k and n are multiples of `step`."""
    is_limited = product != "950"
    rows_first, columns_first, has_scale, splits, mixes = map(choose.chance, (0.7, 0.3, 0.25, 0.35, 0.15))
    batch = choose.naming("batch").size(1, _LONGEST if is_limited else None)
    m, k, n = draws.product_sizes(choose, (step, step), _LONGEST if is_limited else None)
    k, n = (max(k, 2), max(n, 2)) if is_tiled else (k, n)
    columns_first = columns_first and transposes_x2
    rows_first = rows_first and not (is_limited and not transposes_x2 and batch * k > _LONGEST)
    is_plain = is_limited and (columns_first or (rows_first and batch * k > _LONGEST))
    has_scale = has_scale and quantises and dtype == "FLOAT16" and not is_plain
    has_scale = has_scale and not (is_limited and batch * n > _LONGEST)
    other = (
        dtype
        if has_scale or is_tiled or not mixes
        else {"FLOAT": "FLOAT16", "FLOAT16": "FLOAT"}.get(dtype, dtype)
    )
    promoted = "FLOAT" if other != dtype else dtype
    divisors = [parts for parts in (2, 3, 4, 5, 8, batch) if batch and batch % parts == 0]
    order1 = _ROWS_FIRST if rows_first or (is_plain and columns_first) else _PLAIN
    order2 = _COLUMNS_FIRST if columns_first else _PLAIN
    return {
        "x1": _in_order((batch, m, k), order1),
        "x2": _in_order((batch, k, n), order2),
        "x2.dtype": other,
        "bias": None,
        "scale": (batch * n,) if has_scale else None,
        "permX1": order1,
        "permX2": order2,
        "permY": _ROWS_FIRST,
        "cubeMathType": choose.pick({"FLOAT": (0, 0, 1, 2, 3), "FLOAT16": (0, 1, 2)}.get(promoted, (0, 1))),
        "batchSplitFactor": choose.pick(divisors) if splits and not (is_plain or has_scale) else 1,
        "out.dtype": "INT8" if has_scale else promoted,
    }


def _quantised_sides(x1: Operand, x2: Operand, order2: Shape) -> tuple[Side, Side]:
    return Side(x1.wide.transpose(0, 1), x1.dtype), Side(x2.wide.permute(order2).mT, x2.dtype)


def as_product(
    x1: Operand, x2: Operand, x1_scale: Operand | None, x2_scale: Operand, order2: Shape
) -> ScaledProduct:
    """Of quantised operands, whose x1 is (m, batch, k)."""
    left, right = _quantised_sides(x1, x2, order2)
    if x1_scale and x2_scale.dtype == "FLOAT8_E8M0":
        return ScaledProduct(
            left._replace(scale=stored.mx_scales(x1_scale, False).transpose(0, 1), group=GROUPS["MX"]),
            right._replace(scale=stored.mx_scales(x2_scale, order2 == _PLAIN), group=GROUPS["MX"]),
        )
    columns = stored.scales(x2_scale)[:, None]
    return ScaledProduct(
        left._replace(scale=stored.scales(x1_scale)[:, None] if x1_scale else None),
        right._replace(scale=columns),
        short_scales=x2_scale.dtype in stored.PACKED_SCALES and stored.is_cut_short(columns),
    )


def quantised_product(
    x1: Operand, x2: Operand, x1_scale: Operand | None, x2_scale: Operand, order2: Shape
) -> Expected | Undefined:
    if x2_scale.dtype in stored.PACKED_SCALES and x1_scale and (stored.scales(x1_scale) != 1).any():
        return Undefined("the page does not say what x1Scale does in static quantisation, which needs none")
    values, bound = estimate(as_product(x1, x2, x1_scale, x2_scale, order2))
    return Estimate(_arranged(values, 1), _arranged(bound, 1)).expected(None)


def quantised_data(
    rng: np.random.Generator,
    x1: Operand,
    x2: Operand,
    x1_scale: Operand | None,
    x2_scale: Operand,
    order2: Shape,
) -> dict[str, torch.Tensor]:
    left, right = _quantised_sides(x1, x2, order2)
    x = draws.exactly_summable(left.codes, left.dtype, thinned=True)
    y = draws.exactly_summable(right.codes, right.dtype, thinned=False)
    is_static = x2_scale.dtype in stored.PACKED_SCALES
    rows, columns = draws.paired_scales(
        rng, None if is_static else x1_scale, x2_scale, 2 / draws.typical_sum(x, y)
    )
    if is_static and x1_scale:
        rows = (
            stored.packed_scales(torch.ones(1)) if x1_scale.dtype in stored.PACKED_SCALES else torch.ones(1)
        )
    fitted = {"x1": x.transpose(0, 1), "x2": y.mT.permute(order2), "x2Scale": columns}
    return fitted if rows is None else fitted | {"x1Scale": rows}


def quantised_sample(
    choose: Chooser,
    dtype: str,
    modes: tuple[str, ...],
    static_scales: tuple[str, ...] = (),
    any_sizes: bool = False,
) -> dict[str, Any]:
    """Unless `any_sizes`, K-C has one k and one n."""
    own = {"HIFLOAT8": ("T-C",), "FLOAT8_E5M2": ("K-C",)}.get(dtype, ("MX", "MX", "MX", "K-C"))
    mode = choose.pick([one for one in own if one in modes])
    order2 = _COLUMNS_FIRST if choose.chance(0.5) and mode != "K-C" else _PLAIN
    out = choose.pick(("FLOAT16", "BF16", "HIFLOAT8")[: 2 + (mode == "T-C")])
    other = choose.pick(("FLOAT8_E4M3FN", "FLOAT8_E5M2")) if mode == "K-C" else dtype
    scale = choose.pick(static_scales) if mode == "T-C" else "FLOAT" if mode == "K-C" else "FLOAT8_E8M0"
    group_size = (
        choose.pick((0, 0, 1 << 32, 1 << 16, 1 << 32 | 1 << 16)) | GROUPS["MX"] if mode == "MX" else 0
    )
    batch = choose.naming("batch").size()
    if mode == "K-C" and not any_sizes:
        m, k, n = (
            choose.naming("m").size(),
            choose.naming("k").size(512, 512),
            choose.naming("n").size(128, 128),
        )
    else:
        m, k, n = draws.product_sizes(choose, (64 if mode == "MX" else 1, 1))
    return {
        "x1": (m, batch, k),
        "x2": _in_order((batch, k, n), order2),
        "x2.dtype": other,
        "bias": None,
        "x1Scale": (m, batch, k // 64, 2) if mode == "MX" else (m if mode == "K-C" else 1,),
        "x2Scale": (*_in_order((batch, k // 64, n), order2), 2) if mode == "MX" else (n,),
        "x1Scale.dtype": scale,
        "x2Scale.dtype": scale,
        "dtype": _DTYPE_CODES[out],
        "groupSize": group_size,
        "permX1": _ROWS_FIRST,
        "permX2": order2,
        "permY": _ROWS_FIRST,
        "batchSplitFactor": 1,
        "out.dtype": out,
    }
