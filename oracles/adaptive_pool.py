"""Adaptive pooling."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    Close,
    Exact,
    Operand,
    Satisfies,
    Shape,
    Undefined,
    sum_bound,
)

from .window_maximum import Windows, channels_first, gradient, maxima_and_indices

Pools = dict[int, Callable[..., Any]]  # by the number of pooled axes

_AVERAGES: Pools = {2: F.adaptive_avg_pool2d, 3: F.adaptive_avg_pool3d}
_MAXIMA: Pools = {2: F.adaptive_max_pool2d_with_indices, 3: F.adaptive_max_pool3d_with_indices}


def _windows(size: int, count: int) -> Windows:
    edges = torch.arange(count + 1) * size
    return Windows(edges[:-1] // count, -(-edges[1:] // count))


def _window_sizes(sizes: tuple[int, ...], output_size: tuple[int, ...]) -> torch.Tensor:
    counts = torch.ones((), dtype=torch.int64)
    for windows in map(_windows, sizes, output_size):
        counts = counts.unsqueeze(-1) * (windows.ends - windows.starts)
    return counts


def average(x: Operand, output_size: tuple[int, ...]) -> Close:
    # In float64, because PyTorch accumulates in the input's own dtype.
    pool = _AVERAGES[len(output_size)]
    if not x.numel:
        return Close(torch.zeros(x.shape[: -len(output_size)] + output_size), 0.0)
    values, counts = x.wide, _window_sizes(x.shape[-len(output_size) :], output_size)
    magnitude = pool(values.abs(), list(output_size)) * counts
    return Close(pool(values, list(output_size)), sum_bound(magnitude, counts, x.dtype) / counts)


def average_backward(grad: Operand, x: Operand, axes: int) -> Close:
    aten, like = torch.ops.aten, torch.empty(x.shape, dtype=torch.float64)
    if not x.numel:
        return Close(like, 0.0)
    spread = {2: aten._adaptive_avg_pool2d_backward, 3: aten._adaptive_avg_pool3d_backward}[axes]
    # The windows that hold an element are a window of the opposite resizing. Each share may be scaled
    # axis by axis, by a rounded reciprocal: two roundings for each axis.
    values, terms = grad.wide, _window_sizes(grad.shape[-axes:], x.shape[-axes:])
    terms = terms.minimum(values.count_nonzero(tuple(range(-axes, 0))).max())  # adding 0 rounds nothing
    return Close(spread(values, like), sum_bound(spread(values.abs(), like), terms + 2 * axes, x.dtype))


def maximum(x: Operand, output_size: tuple[int, ...]) -> tuple[Exact, Satisfies]:
    axes, values = len(output_size), channels_first(x.wide, x)
    maxima, indices = _MAXIMA[axes](values, output_size)
    return maxima_and_indices(x, maxima, indices, list(map(_windows, values.shape[-axes:], output_size)))


def maximum_backward(grad: Operand, x: Operand, indices: Operand, axes: int) -> Close | Undefined:
    return gradient(grad, x, indices, list(map(_windows, x.shape[-axes:], grad.shape[-axes:])))


def pooled_indices(rng: np.random.Generator, x: Operand, output_size: Shape) -> dict[str, torch.Tensor]:
    return {"indices": _MAXIMA[len(output_size)](x.wide, output_size)[1]}
