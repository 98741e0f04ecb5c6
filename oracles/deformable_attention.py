"""Deformable attention: a weighted sum of bilinear samples from several feature maps, and its gradients."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    OneOf,
    Operand,
    Question,
    Shape,
    Unsafe,
    counted,
    rounded,
)

from .estimate import UNIT
from .readings import Results, by_any

_READINGS = list(product((True, False), repeat=2))
_SAMPLING = Question(
    "a location is read",
    [
        f"as {'x, y' if x_first else 'y, x'}, with {'0' if padded else 'the edge'} outside"
        for x_first, padded in _READINGS
    ],
)
_STEPS = 12  # roundings in a term, beside those of its position
_GATHERED = 1 << 18  # elements at a time


class _Samples:
    """A row for each batch, query and head, with its levels, its points and their four corners."""

    def __init__(self, operands: tuple[Operand, ...], x_first: bool, padded: bool) -> None:
        value, shapes, starts, locations, weights = operands
        (batch, keys, heads, channels), queries = value.shape, weights.shape[1]
        self.values, self.weights = value.wide.reshape(-1, channels), weights.wide.flatten(0, 2)[..., None]
        self.sizes = shapes.wide[:, None, :]  # the height, then the width
        shares = locations.wide.flatten(0, 2)
        shares = shares.flip(-1) if x_first else shares
        places = shares * self.sizes - 0.5
        self.slips = 4 * UNIT * (self.sizes + 1) * shares.abs().clamp(min=1)
        is_exact = rounded(shares * self.sizes, "FLOAT") == shares * self.sizes
        self.on_a_line = ((places - places.round()).abs() <= self.slips) & ~(is_exact & (places % 1 == 0))
        corners = torch.tensor([[0, 0], [0, 1], [1, 0], [1, 1]])
        cells = places.floor().nan_to_num(0).clamp(-2, keys).long()[..., None, :] + corners
        inside = torch.minimum(cells.clamp(min=0), self.sizes[..., None, :] - 1)
        fractions = (places - places.floor())[..., None, :]
        self.sides = torch.where(corners == 1, fractions, 1 - fractions)
        self.signs = (2.0 * corners - 1) * (((cells == inside).all(-1, keepdim=True)) | (not padded))
        self.parts = self.sides.prod(-1) * self.signs[..., 0].abs()
        rows = torch.arange(batch * queries * heads)[:, None, None, None]
        key = starts.wide[:, None, None] + inside[..., 0] * self.sizes[..., 1:] + inside[..., 1]
        self.places = (rows // (queries * heads) * keys + key) * heads + rows % heads
        # The largest value that each row can meet, in each channel.
        self.tops = value.wide.abs().amax(1, keepdim=True).expand(-1, queries, -1, -1).flatten(0, 2)
        self.slip = self.slips.sum(-1, keepdim=True)

    def matrix(self, entries: torch.Tensor) -> torch.Tensor:
        """From rows to the values that they sample."""
        rows = torch.arange(len(self.places)).repeat_interleave(self.places[0].numel())
        return torch.sparse_coo_tensor(
            torch.stack([rows, self.places.flatten()]),
            entries.expand_as(self.places).flatten(),
            (len(self.places), len(self.values)),
            check_invariants=False,
        )

    def against(self, rows: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        """The inner product of each corner's value with a vector for each row."""
        step = max(_GATHERED // (self.places[0].numel() * rows.shape[1]), 1)
        blocks = zip(self.places.flatten(1).split(step), rows.split(step))
        return torch.cat([values[places] @ row[..., None] for places, row in blocks]).view_as(self.places)


def _close(
    values: torch.Tensor, bound: torch.Tensor, shape: Shape, terms: int, *factors: torch.Tensor
) -> Close:
    """Nothing is demanded of a call in which a partial product of the factors may overflow."""
    reach = terms * torch.stack([one.abs().max().double().clamp(min=1) for one in factors]).prod()
    bound = bound.reshape(shape) + reach * (8 * FLOAT32_TINY)
    return Close(values.reshape(shape), bound, free=~(bound.isfinite() & (8 * reach < FLOAT32_MAX)))


def _readings(operands: tuple[Operand, ...]) -> Iterator[_Samples]:
    """The table has y before x, and the formula x before y. Neither says what lies outside a map."""
    return (_Samples(operands, *reading) for reading in _READINGS)


def _is_inside(value: Operand, shapes: Operand, starts: Operand) -> bool:
    ends = starts.wide + shapes.wide.double().prod(1)
    return bool((shapes.wide > 0).all() and (starts.wide >= 0).all() and (ends <= value.shape[1]).all())


def attend(*operands: Operand) -> OneOf | Unsafe:
    """Of the values, the maps' shapes and starts, the locations and the weights.

    A position that slips by d moves a sample by at most 2 d times the largest value.
    """
    if not _is_inside(*operands[:3]):
        return Unsafe("a map lies outside the values")
    shape = (*operands[3].shape[:2], operands[0].shape[2] * operands[0].shape[3])

    def reading(s: _Samples) -> Close:
        entries, terms = s.weights * s.parts, s.places[0].numel()
        bound = (s.matrix(entries.abs()) @ s.values.abs()) * ((terms + _STEPS) * UNIT)
        bound += 2 * (s.weights.abs() * s.slip).sum((1, 2)) * s.tops
        return _close(s.matrix(entries) @ s.values, bound, shape, terms, s.values, s.weights)

    return OneOf(map(reading, _readings(operands)), _SAMPLING)


def gradients(grad: Operand, *operands: Operand) -> Results | Unsafe:
    """The slope jumps on the lines of a map's grid, so it is free where rounding may cross one."""
    if not _is_inside(*operands[:3]):
        return Unsafe("a map lies outside the values")
    channels = operands[0].shape[-1]
    incoming = grad.wide.reshape(-1, channels)

    def reading(s: _Samples, x_first: bool) -> Results:
        factors, entries = (incoming, s.values, s.weights, s.sizes), s.weights * s.parts
        counts = counted(torch.bincount(s.places.flatten(), minlength=len(s.values)))[:, None]
        bound = (s.matrix(entries.abs()).t() @ incoming.abs()) * ((counts + _STEPS) * UNIT)
        bound += s.matrix(s.weights.abs() * s.slip).t() @ incoming.abs()
        # Across a line, a sample gives a little to values that are none of its corners.
        strays = (s.weights.abs() * s.slip * s.on_a_line.any(-1, keepdim=True)).sum((1, 2)) * incoming.abs()
        batch, keys, heads, _ = operands[0].shape
        bound += strays.view(batch, -1, heads, channels).sum(1, True).expand(-1, keys, -1, -1).flatten(0, 2)
        of_values = _close(
            s.matrix(entries).t() @ incoming, bound, operands[0].shape, s.places.numel(), *factors
        )

        dots = s.against(incoming, s.values)
        most = (incoming.abs() * s.tops).sum(1)[:, None, None, None]
        sizes = s.against(incoming.abs(), s.values.abs()).sum(-1, keepdim=True)
        error = sizes * ((4 * channels + _STEPS) * UNIT) + 4 * most * s.slip
        of_weights = _close(
            (dots * s.parts).sum(-1), error[..., 0], operands[4].shape, 4 * channels, *factors
        )

        gain = s.weights * s.sizes
        slopes = (dots[..., None] * s.signs * s.sides.flip(-1)).sum(-2) * gain
        errors = (error * gain.abs()).masked_fill(s.on_a_line, torch.inf)
        if x_first:
            slopes, errors = slopes.flip(-1), errors.flip(-1)
        return of_values, _close(slopes, errors, operands[3].shape, 4 * channels, *factors), of_weights

    return by_any(map(reading, _readings(operands), (x_first for x_first, _ in _READINGS)), _SAMPLING)


def maps(rng: np.random.Generator, keys: int, levels: int, locations: Operand) -> dict[str, torch.Tensor]:
    """Maps that fill the keys, mostly oblong, and locations all over them, some on an edge or a line."""
    shapes, left = [], keys
    for later in reversed(range(levels)):
        area = max((left - later) * 3 // 4, 1) if later else left
        heights = [n for n in range(1, int(area**0.5) + 1) if later or area % n == 0]
        height = rng.choice(heights[len(heights) // 2 :])
        shapes.append(rng.permutation([height, area // height]))
        left -= shapes[-1].prod()
    areas = torch.from_numpy(np.prod(shapes, 1))
    usual, special = rng.random(locations.shape), rng.choice([0, 0.25, 0.5, 1], locations.shape)
    return {
        "spatialShape": torch.from_numpy(np.array(shapes)),
        "levelStartIndex": areas.cumsum(0) - areas,
        "location": torch.from_numpy(np.where(rng.random(locations.shape) < 0.1, special, usual)),
    }
