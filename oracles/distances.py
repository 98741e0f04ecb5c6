"""The p-norm distances between rows, and their gradient."""

import math
from collections.abc import Iterator
from typing import cast

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, EachOf, Operand, Tensor, float_limits, sum_bound

from .estimate import UNIT
from .vector_norm import of_lines

_AT_ONCE = 1 << 20  # differences
# A power whose logarithm is within this can be multiplied by two others like it before float32 overflows.
_WIDEST_LOGARITHM = 29


def _spans(count: int, each: int) -> Iterator[slice]:
    step = max(_AT_ONCE // max(each, 1), 1)
    return (slice(start, start + step) for start in range(0, count, step))


def _of_pairs(left: torch.Tensor, right: torch.Tensor, pairs: torch.Tensor, p: float) -> Close:
    """`pairs` has the row numbers on each side. A difference is rounded to float32, and may be flushed."""
    values, bound = torch.zeros((2, pairs.shape[1]), dtype=torch.float64)
    free = torch.zeros(pairs.shape[1], dtype=torch.bool)
    for span in _spans(len(values) if left.shape[1] else 0, left.shape[1]):
        differences = left[pairs[0, span]].float() - right[pairs[1, span]].float()
        lines = Operand(Tensor(tuple(differences.shape), "FLOAT"), differences.numpy())
        norms = cast(Close, next(cast(EachOf, of_lines(lines, p, (1,), lines)).options))
        subnormal = ((differences != 0) & (differences.abs() < FLOAT32_TINY)).sum(1)
        values[span], bound[span] = norms.values, norms.bound + (subnormal if p == 0 else 0)
        if norms.free is not None:
            free[span] = norms.free
        if p == math.inf:  # no formula says whether a NaN is the largest
            free[span] = differences.isnan().any(1)
    return Close(values, bound, free=free)


def between(x1: Operand, x2: Operand, p: float) -> Close:
    rows = [math.prod(one.shape[:-1]) for one in (x1, x2)]
    first, second = (torch.arange(count).reshape(one.shape[:-1]) for count, one in zip(rows, (x1, x2)))
    pairs = torch.stack(torch.broadcast_tensors(first[..., None], second[..., None, :]))
    left, right = (one.wide.reshape(count, one.shape[-1]) for count, one in zip(rows, (x1, x2)))
    flat, shape = _of_pairs(left, right, pairs.flatten(1), p), pairs.shape[1:]
    bound, free = (cast(torch.Tensor, one).reshape(shape) for one in (flat.bound, flat.free))
    return Close(flat.values.reshape(shape), bound, free=free)


def within(x: Operand, p: float) -> Close:
    return _of_pairs(x.wide, x.wide, torch.triu_indices(x.shape[0], x.shape[0], 1), p)


def _slopes(
    differences: torch.Tensor, distance: torch.Tensor, p: float, dtype: str
) -> tuple[torch.Tensor, torch.Tensor]:
    """Of the distance, by each coordinate, with their errors. Those are infinite where there is no slope."""
    sizes = differences.abs()
    if p == 0:  # a count is constant, but for its steps
        return torch.zeros_like(sizes), torch.zeros_like(sizes).masked_fill(~sizes.isfinite(), math.inf)
    if p == math.inf:
        largest = sizes.amax(-1, keepdim=True)
        near = sizes >= torch.minimum(largest, distance) * (1 - float_limits(dtype).epsilon)
        in_doubt = near & ((near.sum(-1, keepdim=True) > 1) | (largest != distance) | (largest == 0))
        error = in_doubt.double().masked_fill(~(largest + distance).isfinite(), math.inf)
        return differences.sign() * (sizes == largest), error
    slopes = differences.sign() * (sizes / distance) ** (p - 1)
    logarithms = sizes.log().abs().masked_fill((sizes == 0) & (p > 1), 0) + distance.log().abs()
    logarithms *= max(abs(p - 1), abs(p - 2), 1)
    # As exp(y log x), each of two powers errs in proportion to its logarithm. The difference rounds too.
    error = slopes.abs() * UNIT * (8 * (2 + logarithms) + p + 4)
    return slopes, error.masked_fill(~(logarithms < _WIDEST_LOGARITHM), math.inf)


def gradient(grad: Operand, x1: Operand, x2: Operand, distances: Operand, p: float) -> Close:
    """By x1, from the distances as they are given."""
    left, right, weights, given = (
        x1.wide,
        x2.wide[..., None, :, :],
        grad.wide[..., None],
        distances.wide[..., None],
    )
    values, bound = torch.zeros((2, *x1.shape), dtype=torch.float64)
    count, depth = grad.shape[-1], x1.shape[-1]
    for span in _spans(x1.shape[-2] if x1.numel else 0, math.prod(x1.shape[:-2]) * count * depth):
        slopes, errors = _slopes(left[..., span, None, :] - right, given[..., span, :, :], p, x1.dtype)
        weight = weights[..., span, :, :]
        terms, widest = weight * slopes, math.exp(_WIDEST_LOGARITHM)
        errors = (errors * weight.abs() + FLOAT32_TINY * widest).masked_fill(
            ~(weight.abs() < widest), math.inf
        )
        values[..., span, :] = terms.sum(-2)
        bound[..., span, :] = errors.sum(-2) + sum_bound(terms.abs().sum(-2), count, "FLOAT")
    free = ~bound.isfinite()
    return Close(values, bound.masked_fill(free, 0), free=free)


def forward_results(rng: np.random.Generator, x1: Operand, x2: Operand, p: float) -> dict[str, torch.Tensor]:
    """Up to p = 1 a difference of 0 has no slope, and for the maximum it must be exact in every dtype.

    There the points lie on two grids, half a step apart.
    """
    fitted = {}
    if p <= 1 or p == math.inf:
        for name, one, shift in (("x1", x1, 0), ("x2", x2, 0.5)):
            fitted[name] = torch.from_numpy((rng.integers(-63, 63, one.shape) + shift) / 16)
        x1, x2 = x1.holding(fitted["x1"]), x2.holding(fitted["x2"])
    return fitted | {"cdist": between(x1, x2, p).values}
