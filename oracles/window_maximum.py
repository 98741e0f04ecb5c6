"""What every kind of max pooling with indices expects, and its gradient."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import Close, Exact, Operand, Satisfies, Shape, Undefined, Unsafe, grain_of, sum_bound

from .accumulate import finite_size

_CHANNELS_LAST = ("NHWC", "NDHWC")


class Windows(NamedTuple):
    """Along one axis, window i holds every `gap`-th position of [starts[i], ends[i])."""

    starts: torch.Tensor
    ends: torch.Tensor
    gap: int = 1


def channels_first(values: torch.Tensor, x: Operand) -> torch.Tensor:
    return values.movedim(-1, 1).contiguous() if x.format in _CHANNELS_LAST else values


def in_format(values: torch.Tensor, x: Operand) -> torch.Tensor:
    return values.movedim(1, -1) if x.format in _CHANNELS_LAST else values


def _in_own_window(indices: torch.Tensor, plane: Shape, windows: Sequence[Windows]) -> torch.Tensor:
    good, rest = (indices >= 0) & (indices < math.prod(plane)), indices
    for back, (size, (starts, ends, gap)) in enumerate(zip(reversed(plane), reversed(windows))):
        position, rest = rest % size, rest // size
        first, end = (edges.reshape(-1, *[1] * back) for edges in (starts, ends))
        good &= (first <= position) & (position < end) & ((position - first) % gap == 0)
    return good


def maxima_and_indices(
    x: Operand,
    maxima: torch.Tensor,
    indices: torch.Tensor,
    windows: Sequence[Windows],
    hollow: torch.Tensor | None = None,
) -> tuple[Exact, Satisfies]:
    """From PyTorch's results, channels first. Nothing is demanded of a `hollow` window, which is all padding.

    An index may name any of equal maxima. Where the maximum is not finite it only has to lie in its window,
    since a saturating device orders such values in its own way.
    """
    free = torch.zeros_like(maxima, dtype=torch.bool) if hollow is None else hollow.expand(maxima.shape)

    def names_a_maximum(result: torch.Tensor) -> torch.Tensor:
        values, named = channels_first(x.wide, x), channels_first(result, x)
        planes = values.flatten(-len(windows))
        found = planes.gather(-1, named.clamp(0, planes.shape[-1] - 1).flatten(-len(windows)))
        good = (found.reshape(named.shape) == maxima) | ~maxima.isfinite()
        return in_format(good & _in_own_window(named, values.shape[-len(windows) :], windows) | free, x)

    return Exact(in_format(maxima, x), free=in_format(free, x)), Satisfies(
        Exact(in_format(indices, x)), names_a_maximum
    )


def added_at(terms: torch.Tensor, places: torch.Tensor, length: int, dtype: str) -> tuple[torch.Tensor, ...]:
    """Along the last axis, the sum of the terms that name each place, and its bound."""
    total, magnitude, count = (
        terms.new_zeros(*terms.shape[:-1], length).scatter_add_(-1, places, one)
        for one in (terms, finite_size(terms), (terms != 0).double())
    )
    return total, sum_bound(magnitude, count, dtype, grain_of(terms))


def gradient(grad: Operand, x: Operand, indices: Operand, windows: Sequence[Windows]) -> Close | Undefined:
    """A kernel may follow the indices, or search the windows that hold an element for those that name it."""
    axes, named = len(windows), channels_first(indices.wide, x)
    shape = channels_first(torch.empty(x.shape, device="meta"), x).shape
    places = math.prod(shape[-axes:])
    if ((named < 0) | (named >= places)).any():
        return Unsafe("an index lies outside its plane")
    if not _in_own_window(named, shape[-axes:], windows).all():
        return Undefined("an index lies outside its window, so pooling did not give it")
    sums = added_at(channels_first(grad.wide, x).flatten(-axes), named.flatten(-axes), places, x.dtype)
    total, bound = (in_format(one.reshape(shape), x) for one in sums)
    return Close(total, bound, free=bound.isinf())
