"""The maxima of the bins of regions of interest, and their gradient."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

import numpy as np
import torch

from aclnn_cts.compare import (
    Close,
    Exact,
    Expected,
    Jointly,
    Operand,
    Satisfies,
    Shape,
    Undefined,
    Unsafe,
    roundoff,
)

from .window_maximum import added_at

Edges = tuple[torch.Tensor, torch.Tensor]  # where the bins start and end, each [regions, bins]
Maxima = tuple[torch.Tensor, torch.Tensor]  # with their indices


def _edges(low: torch.Tensor, high: torch.Tensor, scale: float, bins: int, size: int) -> list[Edges]:
    """First the exact ones. Float32 may move an edge off a whole number, which widens its bin."""
    start, end = (one.unsqueeze(1) * float(np.float32(scale)) for one in (low, high + 1))
    offsets = torch.arange(bins + 1) * (end - start) / bins
    at, coarse = start + offsets, (start * 256 % 1 == 0) & (end * 256 % 1 == 0) & (end < 2**14)
    exact = coarse & ((offsets == 0) | ((end - start) * 256 % bins == 0))
    drift = 8 * roundoff("FLOAT") * (start.abs() + end.abs()) * ~exact
    starts = [one.floor().clamp(0, size)[:, :-1] for one in (at + drift, at - drift)]
    ends = [one.ceil().clamp(0, size)[:, 1:] * (end > start) for one in (at - drift, at + drift)]
    starts, ends = (pair[: 1 if pair[0].equal(pair[1]) else 2] for pair in (starts, ends))
    return list(product(starts, ends))


def _along_last(values: torch.Tensor, edges: Edges) -> Maxima:
    """The first maximum of each bin, or -inf. The bins become the last axis."""
    places, found = torch.arange(values.shape[-1]), []
    for start, end in zip(*(one.T.reshape(-1, len(values), 1, 1, 1) for one in edges)):
        found.append(values.masked_fill((places < start) | (places >= end), -torch.inf).max(-1))
    maxima, indices = (torch.stack(one, -1) for one in zip(*found))
    return maxima, indices


def _readings(
    planes: torch.Tensor, rois: torch.Tensor, bins: Shape, scales: tuple[float, ...]
) -> Iterator[Maxima]:
    (height, width), (_, left, top, right, bottom) = planes.shape[2:], rois.T
    for across in _edges(left, right, scales[1], bins[1], width):
        in_rows, columns = _along_last(planes, across)
        for down in _edges(top, bottom, scales[0], bins[0], height):
            maxima, rows = (one.mT for one in _along_last(in_rows.mT, down))
            empty = maxima.isneginf()
            yield (
                maxima.masked_fill(empty, 0),
                (rows * width + columns.gather(2, rows)).masked_fill(empty, -1),
            )


def _stray(rois: torch.Tensor, images: int) -> Unsafe | None:
    inside = (rois[:, 0] >= 0) & (rois[:, 0] < images)
    return None if inside.all() else Unsafe("a region names an image outside the batch")


def maxima(
    x: Operand, rois: Operand, bins: Shape, scales: tuple[float, ...]
) -> tuple[Expected, Expected] | Undefined:
    regions = rois.wide
    if stray := _stray(regions, x.shape[0]):
        return stray
    planes = x.wide[regions[:, 0].long()]
    if not (planes.isfinite().all() and regions.isfinite().all()):
        return Undefined("the page does not say how numbers that are not finite compare")
    values, indices = next(_readings(planes, regions, bins, scales))

    @cache
    def every() -> Maxima:
        all_values, all_indices = map(torch.stack, zip(*_readings(planes, regions, bins, scales)))
        return all_values, all_indices

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        def names_the_maximum(got: torch.Tensor) -> torch.Tensor:
            same = every()[0] == outputs["y"]
            return ((every()[1] == got) & (same | ~same.any(0))).any(0)

        return Satisfies(Exact(indices), names_the_maximum, always=not values.equal(outputs["y"]))

    return Satisfies(Exact(values), lambda got: (every()[0] == got).any(0)), Jointly(Exact(indices), fitting)


def gradient(grad: Operand, rois: Operand, indices: Operand, shape: Shape) -> Close | Undefined:
    """The index -1 stands for an empty bin."""
    regions, named, area = rois.wide, indices.wide, shape[2] * shape[3]
    if stray := _stray(regions, shape[0]):
        return stray
    if ((named < -1) | (named >= area)).any():
        return Unsafe("an index lies outside its plane")
    places = regions[:, 0].long().reshape(-1, 1, 1, 1) * area + named.clamp(min=0)
    terms, places = (one.transpose(0, 1).flatten(1) for one in (grad.wide.masked_fill(named < 0, 0), places))
    total, bound = (
        one.unflatten(1, (shape[0], *shape[2:])).transpose(0, 1)
        for one in added_at(terms, places, shape[0] * area, grad.dtype)
    )
    return Close(total, bound, free=bound.isinf())


def regions(
    rng: np.random.Generator, rois: Operand, shape: Shape, scales: tuple[float, ...]
) -> dict[str, torch.Tensor]:
    """Some have whole corners, some reach past the plane, and a few end before they start."""
    count = rois.shape[0]
    ends = rng.uniform(-0.2, 1.1, (count, 2, 2)).clip(0) * (shape[3] / scales[1], shape[2] / scales[0])
    ends = np.where(rng.random((count, 1, 1)) < 0.1, ends, np.sort(ends, 1))
    ends = np.where(rng.random((count, 1, 1)) < 0.5, np.floor(ends), ends).clip(max=60000)
    images = rng.integers(0, min(shape[0], 2048), (count, 1))
    return {"rois": torch.from_numpy(np.hstack([images, ends.reshape(count, 4)]))}


def pooled_indices(
    rng: np.random.Generator, rois: Operand, shape: Shape, bins: Shape, scale: float
) -> dict[str, torch.Tensor]:
    """As pooling gives them, for corners that rise throughout, which fits either page's layout."""
    count = rois.shape[0]
    steps = np.sort(rng.integers(0, min(int(max(shape[2:]) / scale), 2000) + 1, (count, 4))) + np.arange(4)
    steps[:, :2] //= rng.integers(1, 5, (count, 1))
    steps[:, 1] = np.maximum(steps[:, 1], steps[:, 0] + 1)
    rows = torch.from_numpy(np.hstack([rng.integers(0, min(shape[0], 2048), (count, 1)), steps])).double()
    planes = torch.from_numpy(rng.random(shape))[rows[:, 0].long()]
    return {"rois": rows, "argmax": next(_readings(planes, rows, bins, (scale, scale)))[1]}
