"""The first quantised products, whose scales are a number, or are padded to a multiple of 16."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Tensor, Undefined

from . import quant_matmul
from . import quant_storage as stored
from . import scaled_product_draws as draws
from .scaled_product import ScaledProduct, Side, estimate
from .scaled_product_kernel import as_int8, computed


def _vector(values: np.ndarray[Any, Any], dtype: str) -> Operand:
    return Operand(Tensor(values.shape, dtype), values)


def _call(arguments: Sequence[Any]) -> quant_matmul.Arguments:
    x1, x2, scale, bias, transposes_x1, transposes_x2, out = arguments
    if isinstance(scale, Operand):
        scale = _vector(scale.array[: out.shape[-1]], scale.dtype)
    else:
        scale = _vector(np.array([scale], np.float32), "FLOAT")
    offset = _vector(stored.packed_offsets(scale).float().numpy(), "FLOAT") if out.dtype == "INT8" else None
    return quant_matmul.Arguments(
        "K-C", x1, x2, None, scale, None, offset, None, bias, transposes_x1, transposes_x2, out, [True]
    )


def product(arguments: Sequence[Any]) -> Expected | Undefined:
    return quant_matmul.product(_call(arguments))


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = _call(arguments)
    result = computed(planted, quant_matmul.as_product(call, bias_is_inner=True))
    return as_int8(planted, result, call.x2_scale) if call.out.dtype == "INT8" else result


def data(
    rng: np.random.Generator, arguments: Sequence[Any], scale_name: str | None
) -> dict[str, torch.Tensor]:
    fitted = quant_matmul.data(rng, _call(arguments), (None, scale_name, None, "bias"))
    if scale_name:  # the padding repeats the scales
        words = fitted[scale_name]
        fitted[scale_name] = words[torch.arange(arguments[2].numel) % len(words)]
    return fitted


def _weighted(arguments: Sequence[Any]) -> ScaledProduct:
    x1, x2, offset, scale, bias, transposes_x1, transposes_x2 = arguments
    scales = stored.scales(scale).reshape(-1, 1) if scale else torch.ones(1, 1, dtype=torch.float64)
    codes, offsets = x2.wide.double(), offset.wide.double().reshape(-1, 1) if offset else None
    return ScaledProduct(
        Side(x1.wide.mT if transposes_x1 else x1.wide, x1.dtype),
        Side(codes if transposes_x2 else codes.mT, x2.dtype, scales, offset=offsets, held_in=x1.dtype),
        outer_bias=bias.wide if bias else None,
        short_scales=bool(scale and scale.dtype in stored.PACKED_SCALES and stored.is_cut_short(scales)),
        sum_held_in=x1.dtype,
    )


def weight_product(arguments: Sequence[Any], diagonal: Operand | None) -> Expected | Undefined:
    """x1 @ ((x2 + offset) * scale) + bias"""
    if diagonal and not torch.equal(diagonal.wide, torch.eye(diagonal.shape[0]).long()):
        return Undefined("diagonalMatrix is not the identity")
    return estimate(_weighted(arguments)).expected(None)


def weight_kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    return computed(planted, _weighted(arguments))


def weight_data(
    rng: np.random.Generator,
    x1: Operand,
    diagonal: Operand | None,
    offsets: Sequence[Operand | None],
    scales: Sequence[Operand | None],
) -> dict[str, torch.Tensor]:
    """Both forms of the offset say the same, and so do both of the scale. No weight is rounded."""
    fitted = {"diagonalMatrix": torch.eye(diagonal.shape[0])} if diagonal else {}
    counts = [min((one.numel for one in pair if one), default=1) for pair in (offsets, scales)]
    shifts = torch.from_numpy(rng.integers(-8, 9, counts[0])) * (offsets[1] is not None)
    factors = torch.from_numpy(np.exp2(rng.integers(-8, -3, counts[1]) * (scales[1] is not None)))
    forms = (shifts, shifts, stored.packed_scales(factors), factors)
    for name, one, values in zip(
        ("deqOffset", "addOffset", "deqScale", "mulScale"), (*offsets, *scales), forms
    ):
        if one:
            fitted[name] = values.expand(one.numel).reshape(one.shape)
    if max(x1.shape) >= draws.LONG_SUM:
        fitted["x1"] = (x1.wide * 4).round() / 4
    return fitted
