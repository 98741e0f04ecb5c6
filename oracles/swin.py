"""The quantised steps of a Swin transformer: the projection of windows, and the attention within them.

The only product that has them converts an INT32 sum to FLOAT16, so each step around a quantiser may round to
FLOAT16. Sums of codes are exact.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Close, Expected, OneOf, Operand, Question, float_limits

from . import norm
from .attention import UNIT
from .attention_weights import softmax
from .cube import Estimate
from .quant_codes import of_close
from .quant_storage import scales

_LARGEST, _NORMAL, _EPSILON = float_limits("FLOAT16")
_HALF = _EPSILON / 2
_SCALE = Question("the scale of quantisation", ("multiplies", "divides"))
_ORDER = Question("within an image come first", ("the windows", "the heads"))


class Attention(NamedTuple):
    query: Operand
    key: Operand
    value: Operand
    scale: Operand
    offset: Operand
    first_scale: Operand
    first_bias: Operand
    second_scale: Operand
    second_bias: Operand
    mask: Operand | None


class Projection(NamedTuple):
    x: Operand
    gamma: Operand
    beta: Operand
    epsilon: float
    scale: Operand
    offset: Operand
    weight: Operand  # 3 * H, H
    bias: Operand
    result_scale: Operand
    heads: int
    image: Sequence[int]
    window: Sequence[int]


def _quantised_product(
    x: Estimate, steps: Sequence[Operand], divides: bool, right: torch.Tensor, result: Sequence[Operand]
) -> Estimate:
    """`steps` are the quantiser's scale and offset, and `result` the product's bias and packed scale."""
    scale, offset = (one.wide.flatten() for one in steps)
    factor = 1 / scale if divides else scale
    values = x.values * factor + offset
    scaled = (x.values.abs() + x.bound) * factor.abs()
    bound = x.bound * factor.abs() + scaled * ((1 + divides) * _HALF) + values.abs() * _HALF + 2 * _NORMAL
    is_known = (scaled < _LARGEST) & bound.isfinite() & (scale.abs() >= _NORMAL)
    low, high = (values - bound - 0.5).ceil_(), (values + bound + 0.5).floor_()
    low, high = (one.clamp_(-128, 127).masked_fill_(~is_known, 0) for one in (low, high))
    bias, factor = result[0].wide.flatten(), scales(result[1]).flatten()
    sums = ((low + high) / 2 @ right + bias) * factor
    bound = (high - low) / 2 @ right.abs() * factor.abs() + 4 * UNIT * sums.abs()
    return Estimate(sums, bound.masked_fill_(~is_known.all(-1, keepdim=True), torch.inf))


def attention(arguments: Sequence[Any]) -> Expected:
    """The softmax may run in FLOAT16, with its sum in a tree."""
    call = Attention(*arguments)
    query, key, value = (one.wide.double() for one in call[:3])
    scores = (query @ key.mT + call.first_bias.wide) * scales(call.first_scale)
    reach = scores.abs()
    if call.mask is not None:
        scores += call.mask.wide
        reach += scores.abs()
    depth = scores.amax(-1, keepdim=True) - scores
    weights = softmax(scores, (reach + depth + 2) * _HALF, "FLOAT16")
    bound = weights.bound.add_(weights.values, alpha=(math.log2(key.shape[2]) + 3) * _HALF).add_(_NORMAL)
    bound.masked_fill_(~(reach < _LARGEST / 2).all(-1, keepdim=True), torch.inf)
    steps, result = (call.scale, call.offset), (call.second_bias, call.second_scale)
    options = (
        _quantised_product(Estimate(weights.values, bound), steps, divides, value, result).expected(None)
        for divides in (False, True)
    )
    return OneOf(options, _SCALE)


def projection(arguments: Sequence[Any]) -> tuple[Expected, ...]:
    """Query, key and value, by image, then window and head in either order, then token and channel."""
    call = Projection(*arguments)
    normalised, beta = of_close(norm.layer(call.x, 1, call.gamma, call.beta, call.epsilon)[0]), call.beta.wide
    weighted = (normalised.values - beta).abs()
    rounding = (2 * weighted + normalised.values.abs()) * _HALF + (call.gamma.wide.abs() + 2) * _NORMAL
    rounding.masked_fill_(~(weighted + beta.abs() < _LARGEST), torch.inf)
    normalised = Estimate(normalised.values, normalised.bound + rounding)
    (height, width), (rows, columns) = call.image, call.window

    def in_windows(tokens: torch.Tensor, third: int, heads_first: bool) -> torch.Tensor:
        own = tokens.chunk(3, -1)[third]
        own = own.reshape(len(own), height // rows, rows, width // columns, columns, call.heads, -1)
        own = own.permute(0, *((5, 1, 3) if heads_first else (1, 3, 5)), 2, 4, 6)
        return own.reshape(-1, call.heads, rows * columns, own.shape[-1])

    weight, steps = call.weight.wide.double().T, (call.scale, call.offset)
    readings = [
        _quantised_product(normalised, steps, divides, weight, (call.bias, call.result_scale))
        for divides in (False, True)
    ]

    def of(result: Estimate, third: int) -> Expected:
        def ordered(heads_first: bool) -> Close:
            return Estimate(*(in_windows(one, third, heads_first) for one in result)).expected(None)

        if call.heads == 1 or (height, width) == (rows, columns):
            return ordered(False)
        return OneOf(map(ordered, (False, True)), _ORDER)

    return tuple(OneOf([of(one, third) for one in readings], _SCALE) for third in range(3))
