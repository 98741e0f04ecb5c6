"""Complex numbers that are made of two real tensors."""

import torch

from aclnn_cts.compare import Close, Exact, Operand

from .transcendental import within


def from_parts(real: Operand, imaginary: Operand) -> Exact:
    return Exact(torch.complex(real.wide, imaginary.wide))


def polar(modulus: Operand, angle: Operand, out: Operand) -> Close:
    radius, turn = modulus.wide, angle.wide
    values = torch.complex(radius * turn.cos(), radius * turn.sin())
    # Range reduction leaves an absolute error in the sine and the cosine, which the modulus scales.
    scale = radius.abs() * (1 + turn.abs().clamp(max=1))
    # An infinite modulus gives infinities or NaN, by whether the last step is a complex product.
    return within(values, scale, out.dtype, free=radius.isinf())
