"""Linear and cubic resizing, one axis after another, and its gradient."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Array,
    Close,
    Expected,
    InWindows,
    LongOperand,
    OneOf,
    Operand,
    Question,
    Shape,
    Tensor,
    Window,
    counted,
    roundoff,
)

from .spatial_axes import spatial_axes
from .weighted_sums import finite_part, of_any_inputs


class Filter(NamedTuple):
    weight: Callable[[torch.Tensor], torch.Tensor]  # of a distance
    radius: int
    slope: float  # the steepest of `weight`
    roundings: int  # the error of evaluating `weight`, in roundoffs
    lowest: float  # source positions are raised to this


def cubic_weight(d: torch.Tensor) -> torch.Tensor:
    inner, outer = (1.25 * d - 2.25) * d * d + 1, -0.75 * (d - 1) * (d - 2) ** 2
    return torch.where(d <= 1, inner, outer).masked_fill(d >= 2, 0)


LINEAR = Filter(lambda d: (1 - d).clamp(min=0), 1, 1, 2, 0)
# Written out as on the page, the outer cubic has terms that add up to 36, each rounded about twice.
CUBIC = Filter(cubic_weight, 2, 1.35, 72, -math.inf)


class Taps(NamedTuple):
    """For each output position: the elements it may read, their weights, and the error of each weight."""

    axis: int
    sources: torch.Tensor
    weights: torch.Tensor
    slack: torch.Tensor
    adrift: torch.Tensor  # the results for which float32 may put a position past these elements
    backward: bool = False  # each position adds to its sources, in place of reading them

    def mix(self, x: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        axis, together = self.axis, max(len(self.sources) // 6, 1)
        total = x.new_zeros(*x.shape[:axis], len(self.adrift), *x.shape[axis + 1 :])
        for sources, own in zip(self.sources.split(together), weights.split(together)):
            factors = own.reshape(*own.shape, *[1] * (x.dim() - 1 - axis))
            if self.backward:
                total.index_add_(
                    axis, sources.flatten(), (x.unsqueeze(axis) * factors).flatten(axis, axis + 1)
                )
            else:
                terms = x.index_select(axis, sources.flatten()).unflatten(axis, own.shape).mul_(factors)
                total += terms.sum(axis) if together > 1 else terms.squeeze(axis)
        return total

    def transposed(self, size: int) -> "Taps":
        first_lost = self.sources[:, self.adrift].min() if self.adrift.any() else size
        return self._replace(adrift=torch.arange(size) >= first_lost, backward=True)

    @property
    def terms(self) -> int:
        """The most that meet in one result."""
        read = self.slack > 0
        return int((self.sources[read].bincount(minlength=1) if self.backward else read.sum(0)).max())


def step_of(size: int, count: int, corners: bool, scale: float) -> float:
    if corners:
        return (size - 1) / (count - 1) if count > 1 else 0
    return 1 / scale if scale > 0 else size / count


def drift_of(positions: torch.Tensor, step: float, longest: int) -> torch.Tensor:
    """A position may be worked out in float32 for any dtype, with four roundings."""
    exact = math.frexp(step)[0] in (0, 0.5) and longest < 2**22  # a power of two needs none
    return (positions + 1) * (0 if exact else 4 * roundoff("FLOAT"))


def taps_at(
    axis: int, size: int, positions: torch.Tensor, drift: torch.Tensor, kind: Filter, dtype: str
) -> Taps:
    # One more tap on each side, since a drifting position may cross a whole number.
    places = positions.floor() + torch.arange(-kind.radius, kind.radius + 2).unsqueeze(1)
    distances = (places - positions).abs()
    slack = (kind.slope * drift + kind.roundings * roundoff(dtype)) * (distances <= kind.radius + drift)
    return Taps(axis, places.long().clamp(0, size - 1), kind.weight(distances), slack, drift > 1)


def _taps(x: Tensor, axis: int, count: int, corners: bool, scale: float, kind: Filter, part: slice) -> Taps:
    size, indices = x.shape[axis], torch.arange(*part.indices(count), dtype=torch.float64)
    step = step_of(size, count, corners, scale)
    positions = indices * step if corners else ((indices + 0.5) * step - 0.5).clamp(min=kind.lowest)
    return taps_at(axis, size, positions, drift_of(positions, step, max(size, count)), kind, x.dtype)


def reached(passes: list[Taps], marked: torch.Tensor, surely: bool) -> torch.Tensor:
    """The outputs that may read a marked element, or that surely give one some weight."""
    counts = marked.float()
    for taps in passes:
        counts = taps.mix(counts, taps.weights.abs() > taps.slack if surely else taps.slack > 0)
    return counts > 0


def mixed(
    values: torch.Tensor, passes: list[Taps], terms: int, dtype: str
) -> tuple[torch.Tensor, torch.Tensor]:
    """Of finite values, the result and its bound. A kernel may form one flat sum of `terms` products."""
    magnitude, bound = values.abs(), torch.zeros_like(values)
    summing = (counted(terms) / len(passes) + 2) * roundoff(dtype)  # each axis's share of the roundings
    for taps in passes:
        sizes = taps.weights.abs()
        bound = taps.mix(bound, sizes + taps.slack) + taps.mix(magnitude, taps.slack + summing * sizes)
        values, magnitude = taps.mix(values, taps.weights), taps.mix(magnitude, sizes)
    bound += terms * 2 * FLOAT32_TINY * (dtype != "DOUBLE")  # flushed terms
    for taps in passes:
        bound.movedim(taps.axis, 0)[taps.adrift] = torch.inf
    return values, bound


def filtered(x: Operand, passes: list[Taps], terms: int | None = None) -> Expected:
    inputs = x.wide
    # Those that shrink come first, which keeps what lies between the passes small.
    passes = sorted(passes, key=lambda taps: len(taps.adrift) / x.shape[taps.axis])
    if terms is None:  # adding 0 rounds nothing
        nonzero = inputs.count_nonzero([taps.axis for taps in passes])
        repeats = math.prod(len(taps.sources) if taps.backward else 1 for taps in passes)
        terms = min(math.prod(taps.terms for taps in passes), int(nonzero.max()) * repeats if x.numel else 0)
    finite = Close(*mixed(finite_part(inputs), passes, terms, x.dtype))
    gain = max(terms, 1) if passes[0].backward else 1
    return of_any_inputs(finite, inputs, x.dtype, partial(reached, passes), gain)


def _resized(
    x: Operand | LongOperand, output_size: Shape, corners: bool, scales: tuple[float, ...], kind: Filter
) -> Expected | InWindows:
    per_axis = list(zip(spatial_axes(x), output_size, scales))
    terms = (2 * kind.radius) ** 2 * len(per_axis)
    if isinstance(x, Operand):
        return filtered(
            x, [_taps(x, axis, n, corners, s, kind, slice(None)) for axis, n, s in per_axis], terms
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
        return filtered(x.taken(*places), passes, terms)

    return in_window


def _gradient(grad: Operand, x: Tensor, corners: bool, scales: tuple[float, ...], kind: Filter) -> Expected:
    """`x` describes what was resized."""
    passes = [
        _taps(x, axis, grad.shape[axis], corners, scale, kind, slice(None)).transposed(x.shape[axis])
        for axis, scale in zip(spatial_axes(grad), scales)
    ]
    return filtered(grad, passes)


linear, cubic = partial(_resized, kind=LINEAR), partial(_resized, kind=CUBIC)
linear_gradient, cubic_gradient = partial(_gradient, kind=LINEAR), partial(_gradient, kind=CUBIC)


def linear_gradient_by_either(
    grad: Operand, x: Tensor, corners: bool, scales: tuple[float, ...], may_ignore: bool = True
) -> OneOf:
    """For an operator that may ignore its scales, and step by the sizes."""
    readings = dict.fromkeys([scales, (0,) * len(scales) if may_ignore and not corners else scales])
    options = (linear_gradient(grad, x, corners, one) for one in readings)
    return OneOf(options, Question("the step", ["follows the scales", "follows the sizes"]))
