"""ReLU with a learnt slope for each channel, which is axis 1, or one for all."""

import torch
from torch import Tensor

from aclnn_cts.compare import Close, Expected, OneOf, Operand, grain_of, promote, rounded, roundoff, sum_bound

from .activation_backward import times_slope


def _slopes(weight: Operand, x: Operand) -> Tensor:
    return weight.wide.reshape(() if weight.numel == 1 else (weight.numel, *[1] * (x.rank - 2)))


def prelu(x: Operand, weight: Operand) -> Close:
    wide, slopes = x.wide, _slopes(weight, x)
    y = torch.where(wide > 0, wide, wide * slopes)
    # The formula also multiplies the slope by the 0 of a positive element, which the summary does not.
    free = ~slopes.isfinite() & (wide > 0)
    return Close(y, torch.where(wide > 0, 0, y.abs() * roundoff("FLOAT")), promote(x, weight), free)


def gradients(grad: Operand, x: Operand, weight: Operand) -> tuple[Close, Expected]:
    wide, incoming = x.wide, grad.wide.expand(x.shape)
    slopes = torch.where(wide > 0, 1, _slopes(weight, x))
    of_input = times_slope(incoming, x.dtype, slopes, torch.where(wide > 0, 0, slopes.abs()), wide.isnan())

    def by_channel(values: Tensor) -> Tensor:
        lines = values if weight.numel == 1 else values.movedim(1, 0)
        return lines.reshape(weight.numel, x.numel // max(weight.numel, 1))

    # A kernel may mask by a product, and a NaN is on neither side of 0.
    free = (
        by_channel(wide.isnan() | ((wide > 0) & ~(incoming * wide).isfinite())).any(1).reshape(weight.shape)
    )
    products = by_channel(torch.where(wide > 0, 0, incoming * wide))

    def total(terms: Tensor) -> Close:
        # Products of quarters are sixteenths.
        bound = sum_bound(terms.abs().sum(1), terms.count_nonzero(1), "FLOAT", grain_of(terms * 4) / 4)
        return Close(terms.sum(1).reshape(weight.shape), bound.reshape(weight.shape), free=free)

    # PyTorch writes the products out in the tensors' dtype, and sums them in a second step.
    held = ("DOUBLE",) if x.dtype == "FLOAT" else ("DOUBLE", x.dtype)
    return of_input, OneOf(total(rounded(products, dtype)) for dtype in held)
