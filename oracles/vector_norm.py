"""The p-norm of all the elements of a tensor."""

import math
from functools import reduce

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Close,
    Expected,
    InWindows,
    LongOperand,
    Operand,
    Undefined,
    grain_of,
    sum_bound,
)

from .estimate import UNIT
from .transcendental import ROUNDOFFS


def _roundoffs(base: torch.Tensor, exponent: float) -> torch.Tensor:
    """Of a power by exp and log, whose error grows with the logarithm of the result."""
    return ROUNDOFFS * (1 + (base.log() * exponent).abs().nan_to_num_(0, 0))


def _of_repeated(sizes: torch.Tensor, repeats: torch.Tensor, order: float) -> Expected:
    if order == math.inf:
        return Close(sizes.max(), 0.0)
    is_plain = order in (1, 2)
    terms = sizes**order * repeats
    total, count = terms.sum(), ((sizes != 0) * repeats).sum()
    error = sum_bound(total, count + 1, "FLOAT", grain_of(sizes) ** order if is_plain else 0)
    if not is_plain:
        error += (terms * _roundoffs(sizes, order)).sum() * UNIT
    value = total ** (1 / order)
    bound = torch.maximum(
        (total + error) ** (1 / order) - value, value - (total - error).clamp(min=0) ** (1 / order)
    )
    bound += value * UNIT * (4 if is_plain else _roundoffs(total, 1 / order)) + FLOAT32_TINY
    return Close(value, bound, free=~bound.isfinite() & sizes.isfinite().all())


def norm(x: Operand, order: float) -> Expected | Undefined:
    if order == math.inf and not x.numel:
        return Undefined("an empty tensor has no greatest element")
    return _of_repeated(x.wide.abs(), torch.ones((), dtype=torch.int64), order)


def _in_windows(x: LongOperand, order: float) -> InWindows:
    axes = [x.distinct(axis) for axis in range(x.rank)]
    one = torch.ones((), dtype=torch.int64)
    repeats = reduce(lambda outer, axis: outer[..., None] * torch.from_numpy(axis.times), axes, one)
    expected = _of_repeated(x.taken(*(axis.places for axis in axes)).wide.abs(), repeats, order)
    return lambda _: expected


def norms_in_windows(members: tuple[LongOperand, ...], order: float) -> list[InWindows]:
    return [_in_windows(x, order) for x in members]
