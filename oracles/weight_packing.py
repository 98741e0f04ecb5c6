"""The APIs that prepare the weights and scales of quantised products."""

from collections.abc import Set

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Expected, OneOf, Operand, Question, Undefined

from . import quant, quant_kernel
from .quant_storage import NIBBLE_VALUES

_DROPPED_BITS = 13
_SCALE_TIES = Question("a scale halfway between two of 19 bits", ["goes to the even one", "goes away from 0"])
_NOT_FINITE = Undefined("the rounded scale or the offset is not finite")
_ABSENT = Undefined("the output is not passed")


def nibbles(weight: Operand, out: Operand) -> Expected | Undefined:
    """A word has the first of its eight codes in its lowest bits."""
    matches = weight.wide[..., None] == NIBBLE_VALUES[weight.dtype]
    if not matches.any(-1).all():
        return Undefined("an element is no 4-bit number")
    if out.dtype != weight.dtype:
        return Exact(weight.wide)
    codes = matches.byte().argmax(-1) | weight.wide.signbit() * 8
    return Bits((codes.unflatten(-1, (-1, 8)) << torch.arange(0, 32, 4)).sum(-1).int())


def nibbles_kernel(planted: Set[str], weight: Operand, out: Operand) -> torch.Tensor | None:
    """Two to a byte. FLOAT words are left to the oracle, as a conversion would change those that are NaN."""
    values = weight.wide
    if "codes-nibbles-swapped" in planted:
        values = values.unflatten(-1, (-1, 2)).flip(-1).flatten(-2)
    if out.dtype != "INT32":
        return None if out.dtype == "FLOAT" else values
    low = values[..., ::2] if "low-nibble-sign-extended" in planted else values[..., ::2] % 16
    return (low | values[..., 1::2] % 16 * 16).to(torch.uint8).contiguous().view(torch.int32)


def nibble_data(rng: np.random.Generator, weight: Operand) -> dict[str, torch.Tensor]:
    codes = rng.integers(0, 16, weight.shape)
    if weight.dtype == "FLOAT":  # no word reads as NaN, for which any other would pass
        codes[..., 7::8] -= codes[..., 7::8] % 8 == 7
    return {"weight": NIBBLE_VALUES[weight.dtype][torch.from_numpy(codes)]}


def preprocessed(weight: Operand, scale: Operand, bias: Operand | None) -> tuple[Expected | Undefined, ...]:
    """Only the layout of the weight changes, and its descriptor says how."""
    return Bits(weight.bits), Bits(scale.bits), _ABSENT, Bits(bias.bits) if bias else _ABSENT


def _with_bits(scale: Operand, bits: torch.Tensor) -> Operand:
    return Operand(scale, bits.int().numpy().view(np.float32))


def rounded_parameters(
    scale: Operand, offset: Operand | None, rounds: bool, out: Operand
) -> Expected | Undefined:
    if not rounds or not scale.wide.isfinite().all():
        return quant.packed_parameters(scale, offset, out)
    bits, half = scale.bits.long(), 1 << _DROPPED_BITS - 1
    ways = (bits + half - 1 + (bits >> _DROPPED_BITS & 1), bits + half)
    readings = [quant.packed_parameters(_with_bits(scale, one), offset, out) for one in ways]
    defined = [one for one in readings if isinstance(one, Expected)]
    return OneOf(defined, _SCALE_TIES) if len(defined) == len(readings) else _NOT_FINITE


def rounded_parameters_kernel(
    planted: Set[str], scale: Operand, offset: Operand | None, rounds: bool
) -> torch.Tensor:
    if rounds and "round-mode-ignored" not in planted:
        planted = {*planted, "scale-rounded-not-cut"}
    return quant_kernel.packed_parameters(planted, scale, offset)
