"""Linear and cubic resizing, one axis after another."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Array,
    Close,
    Expected,
    InWindows,
    LongOperand,
    Operand,
    Shape,
    Tensor,
    Window,
    roundoff,
)

from .not_finite import or_not_finite
from .spatial_axes import spatial_axes


class Filter(NamedTuple):
    weight: Callable[[torch.Tensor], torch.Tensor]  # of a distance
    radius: int
    slope: float  # the steepest of `weight`
    roundings: int  # the error of evaluating `weight`, in roundoffs
    lowest: float  # source positions are raised to this


def _cubic_weight(d: torch.Tensor) -> torch.Tensor:
    inner, outer = (1.25 * d - 2.25) * d * d + 1, -0.75 * (d - 1) * (d - 2) ** 2
    return torch.where(d <= 1, inner, outer).masked_fill(d >= 2, 0)


_LINEAR = Filter(lambda d: (1 - d).clamp(min=0), 1, 1, 2, 0)
# Written out as on the page, the outer cubic has terms that add up to 36, each rounded about twice.
_CUBIC = Filter(_cubic_weight, 2, 1.35, 72, -math.inf)


class Taps(NamedTuple):
    """For each output position: the elements it may read, their weights, and the error of each weight."""

    axis: int
    sources: torch.Tensor
    weights: torch.Tensor
    slack: torch.Tensor
    adrift: torch.Tensor  # float32 may put the position past these elements

    def mix(self, x: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        shape = (-1, *[1] * (x.dim() - 1 - self.axis))
        terms = (x.index_select(self.axis, s) * w.reshape(shape) for s, w in zip(self.sources, weights))
        return sum(terms, x.new_zeros(()))


def _taps(x: Tensor, axis: int, count: int, corners: bool, scale: float, kind: Filter, part: slice) -> Taps:
    size, indices = x.shape[axis], torch.arange(*part.indices(count), dtype=torch.float64)
    if corners:
        step = (size - 1) / (count - 1) if count > 1 else 0
        positions = indices * step
    else:
        step = 1 / scale if scale > 0 else size / count
        positions = ((indices + 0.5) * step - 0.5).clamp(min=kind.lowest)
    # A position may be worked out in float32 for any dtype, with four roundings. A power of two needs none.
    exact = math.frexp(step)[0] in (0, 0.5) and max(size, count) < 2**22
    drift = (positions + 1) * (0 if exact else 4 * roundoff("FLOAT"))
    # One more tap on each side, since a drifting position may cross a whole number.
    places = positions.floor() + torch.arange(-kind.radius, kind.radius + 2).unsqueeze(1)
    distances = (places - positions).abs()
    slack = (kind.slope * drift + kind.roundings * roundoff(x.dtype)) * (distances <= kind.radius + drift)
    return Taps(axis, places.long().clamp(0, size - 1), kind.weight(distances), slack, drift > 1)


def _reached(marked: torch.Tensor, passes: list[Taps], surely: bool) -> torch.Tensor:
    """The outputs that may read a marked element, or that surely give one some weight."""
    counts = marked.float()
    for taps in passes:
        counts = taps.mix(counts, taps.weights.abs() > taps.slack if surely else taps.slack > 0)
    return counts > 0


def _filtered(x: Operand, passes: list[Taps], kind: Filter) -> Expected:
    inputs = x.wide
    values = inputs.nan_to_num(0, 0, 0)
    magnitude, bound = values.abs(), torch.zeros_like(values)
    # Each axis's share of the roundings of one flat sum over all the taps.
    summing = ((2 * kind.radius) ** 2 + 2) * roundoff(x.dtype)
    for taps in passes:
        sizes = taps.weights.abs()
        bound = taps.mix(bound, sizes + taps.slack) + taps.mix(magnitude, taps.slack + summing * sizes)
        values, magnitude = taps.mix(values, taps.weights), taps.mix(magnitude, sizes)
    bound += (2 * kind.radius) ** len(passes) * 2 * FLOAT32_TINY * (x.dtype != "DOUBLE")  # flushed terms
    for taps in passes:
        bound.movedim(taps.axis, 0)[taps.adrift] = torch.inf
    # The difference of two neighbours may overflow, and 0 * infinity may or may not be formed.
    risky = ~(inputs.abs() < (torch.finfo(torch.float64).max if x.dtype == "DOUBLE" else FLOAT32_MAX) / 4)
    if not risky.any():
        return Close(values, bound)
    nan, infinite = (_reached(marked, passes, surely=True) for marked in (inputs.isnan(), inputs.isinf()))
    free = _reached(risky, passes, surely=False) & ~nan & ~infinite
    return or_not_finite(
        Close(values.masked_fill(nan | infinite, torch.nan), bound, free=free), infinite & ~nan
    )


def _resized(
    x: Operand | LongOperand, output_size: Shape, corners: bool, scales: tuple[float, ...], kind: Filter
) -> Expected | InWindows:
    per_axis = list(zip(spatial_axes(x), output_size, scales))
    if isinstance(x, Operand):
        return _filtered(
            x, [_taps(x, axis, n, corners, s, kind, slice(None)) for axis, n, s in per_axis], kind
        )

    def in_window(window: Window) -> Expected:
        places: list[Array | slice] = list(window)
        passes = []
        for axis, count, scale in per_axis:
            taps = _taps(x, axis, count, corners, scale, kind, window[axis])
            first, last = int(taps.sources.min()), int(taps.sources.max())
            if last - first < taps.sources.numel():
                places[axis], sources = slice(first, last + 1), taps.sources - first
            else:
                read, sources = taps.sources.unique(return_inverse=True)
                places[axis] = read.numpy()
            passes.append(taps._replace(sources=sources))
        return _filtered(x.taken(*places), passes, kind)

    return in_window


linear, cubic = partial(_resized, kind=_LINEAR), partial(_resized, kind=_CUBIC)
