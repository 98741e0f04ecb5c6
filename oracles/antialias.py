"""Antialiased resizing and its gradient: the filter widens with the step, and its weights add up to 1."""

import math
from functools import partial

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Tensor, counted, roundoff

from .interpolate import LINEAR, Filter, Taps, drift_of, filtered, step_of

_CORNERS = Question("alignCorners", ["changes the step alone, as in PyTorch", "aligns the corners"])


def _cubic_weight(d: torch.Tensor) -> torch.Tensor:
    inner, outer = (1.5 * d - 2.5) * d * d + 1, -0.5 * (d - 1) * (d - 2) ** 2
    return torch.where(d <= 1, inner, outer).masked_fill(d >= 2, 0)


# Written out as on the page, the outer cubic has terms that add up to 24, each rounded about twice.
_CUBIC = Filter(_cubic_weight, 2, 1.39, 48, -math.inf)


def _taps(axis: int, size: int, count: int, step: float, offset: float, kind: Filter) -> Taps:
    """Only elements inside the axis count."""
    unit, stretch = roundoff("FLOAT"), max(step, 1)
    positions = (torch.arange(count, dtype=torch.float64) + offset) * step - offset
    drift = drift_of(positions, step, max(size, count))
    reach = math.ceil(kind.radius * stretch) + 1
    width = min(2 * reach, size)
    places = (positions.floor() - reach + 1).clamp(0, size - width) + torch.arange(width).unsqueeze(1)
    # A distance takes two sums, and a product with the rounded reciprocal of a rounded step.
    distances, error = (places - positions).abs() / stretch, drift / stretch + 5 * kind.radius * unit
    weights = kind.weight(distances)
    slack = (kind.slope * error + kind.roundings * unit) * (distances <= kind.radius + error)
    total = weights.sum(0)
    total_error = slack.sum(0) + (counted(width) + 2) * unit * weights.abs().sum(0)
    weights = weights / total
    slack = (slack + weights.abs() * total_error) / (total.abs() - total_error).clamp(min=unit)
    return Taps(axis, places.long(), weights, slack, drift > 1)


def _resized(
    values: Operand,
    out: Tensor,
    corners: bool,
    scales: tuple[float, ...],
    kind: Filter,
    backward: bool = False,
) -> OneOf:
    source, result = (out, values) if backward else (values, out)

    def by(offset: float) -> Expected:
        passes = []
        for axis, scale in zip((2, 3), scales):
            size, count = source.shape[axis], result.shape[axis]
            taps = _taps(axis, size, count, step_of(size, count, corners, scale), offset, kind)
            passes.append(taps.transposed(size) if backward else taps)
        return filtered(values, passes)

    return OneOf(map(by, (0.5, 0) if corners else (0.5,)), _CORNERS)


linear, cubic = partial(_resized, kind=LINEAR), partial(_resized, kind=_CUBIC)
linear_gradient, cubic_gradient = partial(linear, backward=True), partial(cubic, backward=True)
