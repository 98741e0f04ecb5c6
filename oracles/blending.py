"""Laying one image over another, or over black."""

import torch

from aclnn_cts.compare import Close, Expected, OneOf, Operand, Question, float_limits

from .estimate import Estimate, in_any_arrangement

_ROUNDING = Question("how a blended pixel becomes a byte", ["truncated", "to the nearest"])


def blended(front: Operand, back: Operand | None, mask: Operand, opaque: float) -> Expected:
    """`opaque` is the mask that hides the back.

    Bytes convert only to FLOAT16 on the one product that has these, so each term may be rounded thrice in it.
    """
    share, near = mask.wide.double() / opaque, front.wide.double()
    far = torch.zeros(()) if back is None else back.wide.double()
    value = near * share + far * (1 - share)
    largest, normal, epsilon = float_limits("FLOAT16")
    size = near.abs() * share.abs() + far.abs() * (share.abs() + (1 - share).abs())
    bound = (size * (3 * epsilon / 2) + 2 * normal).masked_fill_(near.abs() + far.abs() > largest, torch.inf)
    if front.dtype != "UINT8":
        return in_any_arrangement(Estimate(value, bound), tuple(value.shape))
    beyond = (value < 0) | (value > 255)
    return OneOf((Close(value + half, bound, free=beyond) for half in (0, 0.5)), _ROUNDING)
