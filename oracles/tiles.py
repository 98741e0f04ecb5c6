"""FRACTAL_NZ, as the bytes of a buffer."""

from aclnn_cts.compare import Bits, Operand, item_size

_ROW_BYTES = 32


def in_place(weight: Operand) -> Bits:
    """Each matrix becomes strips of 32 bytes' width, one after another. It must fill whole tiles."""
    strips = weight.bits.unflatten(-1, (-1, _ROW_BYTES // item_size(weight))).transpose(-3, -2)
    return Bits(strips.reshape(weight.shape))
