"""Pooling regions of interest by bilinear samples, as in torchvision and ONNX, and its gradient."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Close, Expected, OneOf, Operand, Question, Shape, Undefined, Unsafe, roundoff

from .interpolate import LINEAR, Taps, mixed, reached, taps_at
from .weighted_sums import finite_part, of_any_inputs

_UNIT = roundoff("FLOAT")
_FARTHEST = 4  # times the axis, past which a box would only cost samples


class _Sampling(NamedTuple):
    plane: Shape
    bins: Shape
    scale: float
    ratio: int  # samples along each axis of a bin, or 0 for as many as it is long
    aligned: bool

    def along(self, axis: int, low: float, high: float) -> tuple[torch.Tensor, float] | None:
        """The positions as [samples, bins], and their drift. None if float32 may take more or fewer."""
        bins, start = self.bins[axis], low * self.scale - self.aligned / 2
        length = max((high - low) * self.scale, 0 if self.aligned else 1)
        # Scaling, shifting and subtracting the ends, then a quotient and a product for bin and sample.
        drift = 12 * _UNIT * ((abs(low) + abs(high)) * self.scale + 1)
        count = self.ratio or math.ceil(length / bins)
        ends = (low * self.scale, high * self.scale)
        is_sure = low == high or all(end * 256 % 1 == 0 and abs(end) < 2**14 for end in ends)
        is_sure |= not self.aligned and ends[1] - ends[0] < 1 - drift
        if not (self.ratio or is_sure) and abs(length - round(length / bins) * bins) <= drift:
            return None
        within = (torch.arange(count, dtype=torch.float64).unsqueeze(1) + 0.5) / max(count, 1)
        return start + (torch.arange(bins) + within) * (length / bins), drift

    def taps(self, axis: int, positions: torch.Tensor, drift: float) -> Taps:
        """Of each sample in turn. One that lies over an element outside the axis is 0."""
        size, at = self.plane[axis], positions.flatten()
        taps = taps_at(axis + 1, size, at.clamp(0, size - 1), torch.full_like(at, drift), LINEAR, "FLOAT")
        beyond = torch.maximum(-1 - at, at - size)
        slack = taps.slack * (beyond <= drift) + taps.weights * (beyond.abs() <= drift)
        return taps._replace(weights=taps.weights * (beyond <= 0), slack=slack)

    def averaging(self, axis: int, positions: torch.Tensor, drift: float) -> Taps:
        count, bins = positions.shape
        taps = self.taps(axis, positions if count else torch.full((1, bins), -math.inf), drift)
        sources, weights, slack = (one.reshape(-1, bins) for one in taps[1:4])
        share = 1 / max(count, 1)
        return Taps(taps.axis, sources, weights * share, slack * share, taps.adrift[:bins])

    def of_boxes(self, boxes: torch.Tensor) -> Iterator[list[tuple[torch.Tensor, float]]]:
        """For each box, its samples along H and W. Empty if they are not known."""
        for left, top, right, bottom in boxes.tolist():
            axes = self.along(0, top, bottom), self.along(1, left, right)
            yield [one for one in axes if one] if all(axes) else []

    def problem(self, boxes: torch.Tensor, images: torch.Tensor, count: int) -> Undefined | None:
        if not ((images >= 0) & (images < count)).all():
            return Unsafe("a box names an image outside the batch")
        if not ((boxes.abs() * self.scale <= _FARTHEST * max(self.plane)).all()):
            return Undefined("a box lies far outside its image")
        return Undefined("a box ends before it starts") if (boxes[:, 2:] < boxes[:, :2]).any() else None


def _split(boxes: Operand, images: Operand | None) -> tuple[torch.Tensor, torch.Tensor]:
    return (boxes.wide, images.wide) if images else (boxes.wide[:, 1:], boxes.wide[:, 0].floor())


def _average(
    x: Operand, boxes: torch.Tensor, images: list[int], sampling: _Sampling, shape: Shape
) -> Expected:
    inputs, values = x.wide, torch.zeros(shape, dtype=torch.float64)
    finite, bound, known = finite_part(inputs), torch.full_like(values, torch.inf), {}
    for number, axes in enumerate(sampling.of_boxes(boxes)):
        if axes:
            passes = known[number] = [sampling.averaging(axis, *one) for axis, one in enumerate(axes)]
            terms = math.prod(taps.terms for taps in passes)
            values[number], bound[number] = mixed(finite[images[number]], passes, terms + 2, x.dtype)

    def reach(marked: torch.Tensor, surely: bool) -> torch.Tensor:
        found = torch.zeros(shape, dtype=torch.bool)
        for number, passes in known.items():
            found[number] = reached(passes, marked[images[number]], surely)
        return found

    samples = sampling.ratio**2 or math.prod(size + 1 for size in sampling.plane)
    return of_any_inputs(Close(values, bound), inputs, x.dtype, reach, samples)


def _greatest_term(image: torch.Tensor, down: Taps, across: Taps) -> torch.Tensor:
    """Of the four products that make up each sample."""
    rows = image[:, down.sources[1:3]] * down.weights[1:3].unsqueeze(-1)
    return (rows[..., across.sources[1:3]] * across.weights[1:3]).amax((1, 3))


def _maximum(
    x: Operand, boxes: torch.Tensor, images: list[int], sampling: _Sampling, shape: Shape, of_terms: bool
) -> Close:
    inputs, values = x.wide, torch.zeros(shape, dtype=torch.float64)
    finite, bound = finite_part(inputs), torch.full_like(values, torch.inf)
    risky = ~(inputs.abs() < torch.finfo(torch.float32).max / 4)
    for number, axes in enumerate(sampling.of_boxes(boxes)):
        if not axes:
            continue
        passes, image = [sampling.taps(axis, *one) for axis, one in enumerate(axes)], images[number]
        samples, errors = mixed(finite[image], passes, 8, x.dtype)
        if of_terms:
            samples = _greatest_term(finite[image], *passes)
        if risky[image].any():
            errors[reached(passes, risky[image], False)] = torch.inf
        by_bin = (-1, *axes[0][0].shape, *axes[1][0].shape)
        values[number], bound[number] = (one.reshape(by_bin).amax((1, 3)) for one in (samples, errors))
    return Close(values, bound)


def pooled(
    x: Operand,
    boxes: Operand,
    images: Operand | None,
    bins: Shape,
    scale: float,
    ratio: int,
    aligned: bool = False,
    mode: str = "avg",
) -> Expected | Undefined:
    """Without `images`, each box starts with the number of its own."""
    sampling = _Sampling(x.shape[2:], bins, float(np.float32(scale)), ratio, aligned)
    corners, numbers = _split(boxes, images)
    if problem := sampling.problem(corners, numbers, x.shape[0]):
        return problem
    call = (x, corners, numbers.long().tolist(), sampling, (len(corners), x.shape[1], *bins))
    if mode == "avg":
        return _average(*call)
    question = Question("the maximum", ["is that of the samples", "is that of their terms, as in ONNX"])
    return OneOf((_maximum(*call, of_terms) for of_terms in (False, True)), question)


def gradient(
    grad: Operand, boxes: Operand, shape: Shape, scale: float, ratio: int, aligned: bool
) -> Expected | Undefined:
    sampling = _Sampling(shape[2:], grad.shape[2:], float(np.float32(scale)), ratio, aligned)
    corners, numbers = _split(boxes, None)
    if problem := sampling.problem(corners, numbers, shape[0]):
        return problem
    inputs, images, values = grad.wide, numbers.long().tolist(), torch.zeros(shape, dtype=torch.float64)
    finite, bound, known, terms = finite_part(inputs), torch.zeros_like(values), {}, [2] * shape[0]
    for number, axes in enumerate(sampling.of_boxes(corners)):
        if not axes:
            left, top, right, bottom = (corners[number] * sampling.scale).long().tolist()
            rows, columns = (slice(max(a - 2, 0), max(b + 3, 2)) for a, b in ((top, bottom), (left, right)))
            bound[images[number], :, rows, columns] = torch.inf
            continue
        passes = [sampling.averaging(axis, *one).transposed(shape[2 + axis]) for axis, one in enumerate(axes)]
        known[number] = passes
        terms[images[number]] += math.prod(taps.terms for taps in passes)
    for number, passes in known.items():
        image = images[number]
        share, error = mixed(finite[number], passes, terms[image], grad.dtype)
        values[image] += share
        bound[image] += error

    def reach(marked: torch.Tensor, surely: bool) -> torch.Tensor:
        found = torch.zeros(shape, dtype=torch.bool)
        for number, passes in known.items():
            found[images[number]] |= reached(passes, marked[number], surely)
        return found

    return of_any_inputs(Close(values, bound), inputs, grad.dtype, reach, max(terms))


def inside(
    rng: np.random.Generator, name: str, boxes: Operand, shape: Shape, scale: float
) -> dict[str, torch.Tensor]:
    """Boxes as the pages demand them, some with whole corners, some empty, and some that reach an edge."""
    count, limits = boxes.shape[0], np.array([shape[3], shape[2]]) / float(np.float32(scale))
    ends = np.sort(rng.uniform(-0.1, 1.1, (count, 2, 2)).clip(0, 1), 1) * limits
    ends[:, 1] = np.where(rng.random((count, 2)) < 0.05, ends[:, 0], ends[:, 1])
    # Where the scale is no power of two, float32 could put such a length on either side of a whole number.
    if math.frexp(scale)[0] == 0.5:
        ends = np.where(rng.random((count, 1, 1)) < 0.3, np.floor(ends), ends)
    else:
        ends *= 0.99
    # Cut to the digits of FLOAT16, so that no rounding takes a corner outside.
    fractions, exponents = np.frexp(ends.reshape(count, 4).clip(max=60000))
    rows = np.ldexp(np.floor(fractions * 2048) / 2048, exponents)
    if boxes.shape[1] == 5:  # the number of an image is rounded down
        images = rng.integers(0, min(shape[0], 2048), (count, 1))
        rows = np.hstack([images + rng.choice([0, 0, 0, 0.75], (count, 1)) * (images < 512), rows])
    return {name: torch.from_numpy(rows)}
