"""How quantised operands and their scales are stored: nibbles in words, and scales in 64-bit integers."""

import numpy as np
import torch

from aclnn_cts.compare import Operand

PACKED_SCALES = ("UINT64", "INT64")
# A word holds eight codes, the first in its lowest bits.
CODES_IN_WORDS = {"INT32": "INT4", "FLOAT": "FLOAT4_E2M1"}
_FLOAT4_SIZES = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6], dtype=torch.float64)
NIBBLE_VALUES = {
    "INT32": ((torch.arange(16) ^ 8) - 8).double(),
    "FLOAT": torch.cat([_FLOAT4_SIZES, -_FLOAT4_SIZES]),
}
# As the page of aclnnTransQuantParamV2 has them: the top 19 bits of a float32, an offset of 9, and a flag.
_SCALE_BITS, _OFFSET_SHIFT, _OFFSET_BITS, _SIGNED_RESULT = 0xFFFFE000, 37, 0x1FF, 1 << 46
SHORT_SCALE_ERROR = 2.0**-10  # of one that is cut to those bits


def code_dtype(operand: Operand) -> str:
    return CODES_IN_WORDS.get(operand.dtype, operand.dtype)


def codes(operand: Operand, word_axis: int = -1) -> torch.Tensor:
    """In float64. Words are unpacked along `word_axis`."""
    if operand.dtype not in CODES_IN_WORDS:
        return operand.wide.double()
    nibbles = (operand.bits.movedim(word_axis, -1)[..., None] >> torch.arange(0, 32, 4)) & 15
    return NIBBLE_VALUES[operand.dtype][nibbles].flatten(-2).movedim(-1, word_axis)


def with_random_words(rng: np.random.Generator, operand: Operand) -> Operand:
    """An ordinary number would leave most nibbles alike. No FLOAT word reads as NaN, or as subnormal."""
    if operand.dtype not in CODES_IN_WORDS:
        return operand
    words = rng.integers(0, 1 << 32, operand.shape, np.uint32)
    if operand.dtype == "FLOAT":
        words = words & np.uint32(0x8FFFFFFF) | rng.integers(1, 7, operand.shape, np.uint32) << np.uint32(28)
    return Operand(operand, words.view(operand.array.dtype))


def scales(operand: Operand) -> torch.Tensor:
    if operand.dtype not in PACKED_SCALES:
        return operand.wide
    return operand.wide.int().view(torch.float32).double()


def is_cut_short(values: torch.Tensor) -> bool:
    """Whether scales would lose bits on their way into 64-bit integers."""
    return bool((values.float().view(torch.int32).long() & (0xFFFFFFFF ^ _SCALE_BITS)).any())


def packed_offsets(operand: Operand) -> torch.Tensor:
    return ((((operand.wide >> _OFFSET_SHIFT) & _OFFSET_BITS) ^ 256) - 256).double()


def gives_signed_codes(operand: Operand) -> bool:
    return bool((operand.wide & _SIGNED_RESULT).all())


def packed_scales(values: torch.Tensor, offsets: torch.Tensor | None = None) -> torch.Tensor:
    words = values.float().view(torch.int32).long() & _SCALE_BITS | _SIGNED_RESULT
    return words if offsets is None else words | (offsets.long() & _OFFSET_BITS) << _OFFSET_SHIFT


def mx_scales(operand: Operand, depth_first: bool) -> torch.Tensor:
    """(..., lines, groups), from (..., lines, pairs, 2) or from (..., pairs, lines, 2) if `depth_first`."""
    values = operand.wide
    return (values.transpose(-3, -2) if depth_first else values).flatten(-2)
