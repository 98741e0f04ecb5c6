"""Gradients of a convolution, forward or transposed. Each is a sum of products, as the convolution is."""

import math
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    Chooser,
    Close,
    EachOf,
    Expected,
    OneOf,
    Operand,
    Question,
    Tensor,
    Undefined,
    promote,
)

from . import conv
from .conv import Sizes
from .cube import Bilinear, contraction, largest_operand, result_dtype

_ONE = Operand(Tensor((), "FLOAT16"), np.ones((), np.float16))


class _Geometry(NamedTuple):
    """`extra` is the output padding of a transposed call, and None for a forward one."""

    stride: Sizes
    sides: tuple[Sizes, ...]
    dilation: Sizes
    groups: int
    extra: Sizes | None

    def gradient(
        self, number: int, grad: torch.Tensor, x: torch.Tensor, weight: torch.Tensor
    ) -> torch.Tensor:
        """Of the input (0) or the weight (1), of which only the shape is read. Padding is made explicit."""
        amounts, zeros = [amount for pair in reversed(self.sides) for amount in pair], [0] * len(self.stride)
        is_forward = self.extra is None
        grad, x = (grad, F.pad(x, amounts)) if is_forward else (F.pad(grad, amounts), x)
        geometry = self.stride, zeros, self.dilation, not is_forward, self.extra or zeros, self.groups
        mask = [number == 0, number == 1, False]
        result: torch.Tensor = torch.ops.aten.convolution_backward(grad, x, weight, None, *geometry, mask)[
            number
        ]
        return F.pad(result, [-amount for amount in amounts]) if is_forward and number == 0 else result


def _product(
    apply: Bilinear, grad: Operand, other: Operand, terms: int, precision: str, by_sample: bool
) -> Close:
    """A device may or may not multiply what is not finite by the zeros of padding, gaps and other groups.

    So only a NaN that is a factor of a real term is demanded there. `by_sample` says that samples do not mix.
    """
    values, bound = contraction(apply, grad, other, terms, precision)
    left, right = grad.wide, other.wide
    unsafe_left, unsafe_right = (~(one.abs() <= largest_operand(precision)) for one in (left, right))
    if not (unsafe_left.any() or unsafe_right.any()):
        return Close(values, bound, result_dtype(precision), ~bound.isfinite())
    samples = unsafe_left.flatten(1).any(1).reshape(-1, *[1] * (values.ndim - 1))
    unsafe = (samples if by_sample else samples.any()) | unsafe_right.any() | ~bound.isfinite()
    nans = apply(left.isnan().double(), torch.ones_like(right)) + apply(
        torch.ones_like(left), right.isnan().double()
    )
    return Close(values, bound, result_dtype(precision), unsafe & (nans == 0))


def _of_input(
    grad: Operand, x: Operand, weight: Operand, geometry: _Geometry, precision: str, rest_may_be_zero: bool
) -> Expected:
    like = torch.zeros(x.shape, dtype=torch.float64)
    terms = grad.shape[1] // geometry.groups * math.prod(weight.shape[2:])
    usual = _product(lambda g, w: geometry.gradient(0, g, like, w), grad, weight, terms, precision, True)
    if not rest_may_be_zero or geometry.extra is not None:
        return usual
    # The rest that the stride leaves of each axis is the output padding of the transposed convolution.
    zeroed = usual.values.clone()
    for axis, (step, sides, gap) in enumerate(zip(*geometry[:3]), start=2):
        rest = (x.shape[axis] + sum(sides) - gap * (weight.shape[axis] - 1) - 1) % step
        zeroed.movedim(axis, 0)[max(x.shape[axis] - rest, 0) :] = 0
    return EachOf(usual, Close(zeroed, usual.bound, usual.via, usual.free))


def _of_weight(grad: Operand, x: Operand, weight: Operand, geometry: _Geometry, precision: str) -> Expected:
    like = torch.zeros(weight.shape, dtype=torch.float64)
    terms = x.shape[0] * math.prod((grad if geometry.extra is None else x).shape[2:])
    return _product(lambda g, values: geometry.gradient(1, g, values, like), grad, x, terms, precision, False)


def _of_bias(grad: Operand, precision: str) -> Expected:
    """The gradient may have been converted for the cube unit before it is summed."""
    axes = (0, *range(2, grad.rank))
    estimate = contraction(
        lambda g, one: g.sum(axes) * one, grad, _ONE, grad.numel // grad.shape[1], precision
    )
    return estimate.expected(result_dtype(precision))


def gradients(
    grad: Operand,
    x: Operand,
    weight: Operand,
    stride: Sizes,
    readings: tuple[tuple[Sizes, ...], ...],
    dilation: Sizes,
    groups: int,
    extra: Sizes | None,
    mask: Sizes,
    precision: str,
    rest_may_be_zero: bool,
) -> tuple[Expected | Undefined, ...]:
    """Each reading of the padding gives the amounts before and after each axis."""
    unwanted = Undefined("the mask leaves it out")
    if not x.numel:
        sums: list[Expected] = [
            Close(torch.zeros(one, dtype=torch.float64), 0.0)
            for one in (x.shape, weight.shape, grad.shape[1])
        ]
        if grad.numel:
            question = Question("without input channels, the bias gets", ["the sum", "0"])
            sums[2] = OneOf([_of_bias(grad, precision), sums[2]], question)
        return tuple(one if wanted else unwanted for one, wanted in zip(sums, mask))
    ways = [_Geometry(stride, sides, dilation, groups, extra) for sides in readings]
    order = Question("four amounts of padding", ["start with H", "start with W"])
    of_input = (_of_input(grad, x, weight, way, precision, rest_may_be_zero) for way in ways)
    of_weight = (_of_weight(grad, x, weight, way, precision) for way in ways)
    return (
        OneOf(of_input, order) if mask[0] else unwanted,
        OneOf(of_weight, order) if mask[1] else unwanted,
        _of_bias(grad, precision) if mask[2] else unwanted,
    )


def sample(
    choose: Chooser, tensor_format: str, product: str, groups: int, transposed: bool
) -> dict[str, Any]:
    """That of the convolution, within this page's narrower rules for padding and wider ones for the cube."""
    forward = conv.sample(choose, tensor_format, product, groups, transposed)
    drawn = {name: forward[name] for name in ("input", "weight", "stride", "padding", "dilation")}
    if len(drawn["stride"]) == 1:
        drawn["padding"] = [max(drawn["padding"])]
    extras = zip(forward["outputPadding"], drawn["stride"])
    promoted = promote(choose.dtype_of("input"), choose.dtype_of("weight"))
    refused = (0, 3) if promoted == "FLOAT" and product in ("310p", "910") else (2,) * (promoted == "BF16")
    return drawn | {
        "outputPadding": [extra % step if transposed else 0 for extra, step in extras],
        "cubeMathType": choose.pick([mode for mode in (0, 0, 1, 2, 3) if mode not in refused]),
    }
