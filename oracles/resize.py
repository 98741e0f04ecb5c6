"""Resizing by a page that names the mode, and does not say where an output position lies."""

from collections.abc import Iterator

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Shape

from . import interpolate, nearest
from .spatial_axes import spatial_axes

_MAPPINGS = ["maps the start of an element", "maps its centre", "aligns the corners"]


def _linear_from_starts(x: Operand, output_size: Shape, scales: tuple[float, ...]) -> Expected:
    passes = []
    for axis, count, scale in zip(spatial_axes(x), output_size, scales):
        size = x.shape[axis]
        step = interpolate.step_of(size, count, False, scale)
        positions = torch.arange(count, dtype=torch.float64) * step
        drift = interpolate.drift_of(positions, step, max(size, count))
        passes.append(interpolate.taps_at(axis, size, positions, drift, interpolate.LINEAR, x.dtype))
    return interpolate.filtered(x, passes)


def by_any_mapping(x: Operand, output_size: Shape, scales: tuple[float, ...], mode: str) -> OneOf:
    """The step may follow the scales or the sizes."""
    steps = (scales, (0, 0))

    def options() -> Iterator[object]:
        if mode == "nearest":
            yield from (nearest.resample(x, output_size, scales, offset, False) for offset in (0, 0.5))
            return
        yield OneOf(_linear_from_starts(x, output_size, one) for one in steps)
        centred = (interpolate.linear(x, output_size, False, one) for one in steps)
        yield OneOf(one for one in centred if isinstance(one, Expected))
        yield interpolate.linear(x, output_size, True, scales)

    return OneOf((one for one in options() if isinstance(one, Expected)), Question("a position", _MAPPINGS))
