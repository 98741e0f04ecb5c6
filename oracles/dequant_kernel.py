"""Dequantisation in float32, with the mistakes of unpacking codes and of finding their scales."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps
from .quantised_swiglu_kernel import scaled_input


def loaded_codes(planted: Set[str], x: Operand) -> torch.Tensor:
    codes = x.wide
    if x.dtype == "INT32":
        nibbles = torch.stack([codes // 16**place % 16 for place in range(8)], -1).flatten(-2)
        codes = nibbles - 16 * (nibbles > 7)
    if x.dtype in ("INT4", "INT32") and "nibbles-read-unsigned" in planted:
        codes = codes % 16
    if "codes-nibbles-swapped" in planted and x.dtype.startswith(("INT4", "INT32", "FLOAT4")):
        codes = codes.reshape(-1, 2).flip(-1).reshape(codes.shape)
    return codes.float()


def shifted_and_scaled(
    planted: Set[str], x: Operand, scale: Operand, offset: Operand | None, twice: bool
) -> torch.Tensor:
    factors = steps.by_channel(planted, scale.wide)
    if twice and not ("single-scale-not-squared" in planted and scale.numel == 1):
        factors = factors * factors
    shift = torch.zeros(1) if offset is None else steps.by_channel(planted, offset.wide)
    if "offset-of-first-channel" in planted:
        shift = shift[:1]
    if "offset-after-scale" in planted:
        return loaded_codes(planted, x) * factors + shift
    return (loaded_codes(planted, x) + shift) * factors


def of_sums(
    planted: Set[str], x: Operand, weight: Operand, by_row: Operand | None, bias: Operand | None
) -> torch.Tensor:
    return scaled_input(planted, x, weight, by_row, bias, torch.zeros(x.shape[0], dtype=torch.int64))


def microscaled(planted: Set[str], x: Operand, scales: Operand, axis: int) -> torch.Tensor | None:
    if not x.numel:
        return None
    axis, pairs = axis % x.rank, scales.wide
    blocks = torch.arange(x.shape[axis]) // 32
    if "short-block-takes-previous-scale" in planted:
        blocks = blocks.clamp(max=max(x.shape[axis] // 32 - 1, 0))
    if "mx-scales-not-interleaved" in planted:
        pairs = pairs.reshape(*pairs.shape[: axis + 1], 2, *pairs.shape[axis + 1 : -1]).movedim(axis + 1, -1)
    factors = pairs.movedim(axis, -2)[..., blocks // 2, blocks % 2].movedim(-1, axis)
    if "scales-through-float16" in planted:
        factors = factors.half()
    return loaded_codes(planted, x) * factors.float()
