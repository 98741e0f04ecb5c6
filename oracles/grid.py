"""Sampling at the points of a grid, and its gradients."""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Shape,
    Undefined,
    roundoff,
    sum_bound,
)

from .interpolate import CUBIC, LINEAR
from .stencil import Spots, Stencil, is_read, sizes_of, slack_of, weights_of
from .weighted_sums import finite_part, of_any_inputs
from .window_maximum import channels_first, in_format

_BILINEAR, _NEAREST, _BICUBIC = range(3)
_ZEROS, _BORDER, _REFLECTION = range(3)
_MOST_DRIFT = 0.25
_CUBIC_CURVATURE = 4.5  # the most that the cubic's slope changes, for a step of 1
_FARTHEST_DRAWN = 64

Rounding = Callable[[torch.Tensor], torch.Tensor]

_TIES: dict[str, Rounding] = {
    "goes to the even element": torch.round,
    "goes away from 0": lambda at: (at.abs() + 0.5).floor() * at.sign(),
    "goes up": lambda at: (at + 0.5).floor(),
}


class _Axis(NamedTuple):
    """The points along one axis. The tensors are [N, 1, points]."""

    size: int
    stride: int
    padding: int
    corners: bool
    unit: float  # the roundoff
    positions: torch.Tensor
    drift: torch.Tensor  # how far a device's positions may be from these
    lost: torch.Tensor  # it may be anywhere

    @property
    def rate(self) -> float:
        """Of a position, by the grid's coordinate."""
        return (self.size - self.corners) / 2

    def reflected(self, at: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """With the direction in which the result then moves."""
        low, span = (0, self.size - 1) if self.corners else (-0.5, self.size)
        if self.padding != _REFLECTION or not span:
            return at, torch.ones_like(at)
        around = (at - low) % (2 * span)
        return low + span - (around - span).abs(), torch.where(around > span, -1.0, 1.0)

    def padded(self) -> tuple["_Axis", torch.Tensor, torch.Tensor]:
        """With positions inside the axis: their derivative by the former ones, and where that jumps."""
        if self.padding == _ZEROS:
            return self, torch.ones_like(self.drift), torch.zeros_like(self.lost)
        at, direction = self.reflected(self.positions)
        inside = at.clamp(0, self.size - 1)
        clipped = (at - inside).abs() > self.drift
        at_edge = ~clipped & (torch.minimum(inside, self.size - 1 - inside) <= self.drift)
        return self._replace(positions=inside, drift=self.drift * ~clipped), direction * ~clipped, at_edge

    def spots(self, places: torch.Tensor, weights: torch.Tensor, slack: torch.Tensor) -> Spots:
        places = self.reflected(places)[0]
        inside = places.clamp(0, self.size - 1)
        counts = (inside == places) | (self.padding != _ZEROS)
        return Spots(inside.long() * self.stride, weights * counts, slack * counts)

    def around(self, radius: int) -> torch.Tensor:
        """One more than the filter reads, since a drifting position may cross a whole number."""
        return self.positions.round() + torch.arange(-radius, radius + 1).unsqueeze(1)

    def weighing(self, mode: int) -> Spots:
        own, kind = (self, CUBIC) if mode == _BICUBIC else (self.padded()[0], LINEAR)
        places = own.around(kind.radius)
        distances = (places - own.positions).abs()
        slack = (kind.slope * own.drift + kind.roundings * own.unit) * (distances <= kind.radius + own.drift)
        # Padding moves each element that the cubic reads, but only the position of a line.
        return (own if mode == _BICUBIC else own._replace(padding=_ZEROS)).spots(
            places, kind.weight(distances), slack
        )

    def sloping(self, mode: int) -> Spots:
        """The derivatives of the weights by the grid's coordinate."""
        if mode == _BICUBIC:
            places = self.around(2)
            signs, d = (self.positions - places).sign(), (self.positions - places).abs()
            slopes = (
                torch.where(d <= 1, (3.75 * d - 4.5) * d, -0.75 * (d - 2) * (3 * d - 4)) * (d < 2) * signs
            )
            slack = (_CUBIC_CURVATURE * self.drift + CUBIC.roundings * self.unit) * (d <= 2 + self.drift)
            return self.spots(places, slopes * self.rate, slack * self.rate)
        own, direction, at_edge = self.padded()
        places, below = own.around(1), own.positions.floor()
        slopes = ((places == below + 1).double() - (places == below).double()) * direction
        on_kink = at_edge | (own.drift > 0) & ((own.positions - own.positions.round()).abs() <= own.drift)
        # A clipped position is still read, and its slope multiplied by 0.
        slack = torch.where(on_kink, 2, 2 * own.unit * ((places == below) | (places == below + 1)).double())
        return own._replace(padding=_ZEROS).spots(
            places, slopes * self.rate, slack * max(self.rate, own.unit)
        )

    def nearest(self, rounding: Rounding) -> Spots:
        """Where a position may drift across a tie, either neighbour may get all the weight."""
        own = self.padded()[0]
        places = own.positions.floor() + torch.arange(2).unsqueeze(1)
        weights = (places == rounding(own.positions)).double()
        unsure = (own.drift > 0) & ((own.positions % 1 - 0.5).abs() <= own.drift)
        return own._replace(padding=_ZEROS).spots(places, weights, torch.where(unsure, 1, weights * own.unit))

    def either_nearest(self) -> list[tuple[torch.Tensor, torch.Tensor]]:
        """With ties that go down, and up: the places, and whether they lie inside."""
        own = self.padded()[0]
        ends = (own.positions - own.drift - 0.5).ceil(), (own.positions + own.drift + 0.5).floor()
        return [
            (end.clamp(0, self.size - 1).long() * self.stride, (end >= 0) & (end < self.size))
            for end in ends[: 1 if ends[0].equal(ends[1]) else 2]
        ]


def _axes(grid: Operand, plane: Shape, padding: int, corners: bool) -> list[_Axis]:
    """In the grid's order, which starts with the last axis."""
    axes, stride, unit = [], 1, roundoff(grid.dtype)
    for size, coordinates in zip(reversed(plane), grid.wide.flatten(1, -2).unsqueeze(1).unbind(-1)):
        reach = (coordinates.abs() + 1) * size
        # Four roundings, of numbers up to reach / 2. Coarse coordinates need none, unless they are reflected.
        exact = (coordinates * torch.exp2(22 - reach.log2().ceil())) % 1 == 0
        reflected = (coordinates.abs() > 1) & (padding == _REFLECTION)
        drift = torch.where(reflected, 4 * unit * reach, 2 * unit * reach * ~exact)
        lost = ~(drift < _MOST_DRIFT) | ~(reach < 2**24)
        positions = (coordinates + 1) * (size - corners) / 2 - (0 if corners else 0.5)
        tamed = (one.masked_fill(lost, 0) for one in (positions, drift))
        axes.append(_Axis(size, stride, padding, corners, unit, next(tamed), next(tamed), lost))
        stride *= size
    return axes


def _lost(axes: list[_Axis]) -> torch.Tensor:
    return torch.stack([axis.lost for axis in axes]).any(0)


class _Layout(NamedTuple):
    """Brings a tensor's channels first and flattens its plane, and back."""

    x: Operand

    def planes(self, operand: Operand) -> torch.Tensor:
        return channels_first(operand.wide, self.x).flatten(2)

    def restoring(self, plane: Shape) -> Callable[[torch.Tensor], torch.Tensor]:
        return lambda flat: in_format(flat.unflatten(2, plane), self.x)


def sample(x: Operand, grid: Operand, plane: Shape, mode: int, padding: int, corners: bool) -> Expected:
    axes, layout = _axes(grid, plane, padding, corners), _Layout(x)
    planes, restore = layout.planes(x), layout.restoring(grid.shape[1:-1])
    if mode != _NEAREST:
        stencil = Stencil([axis.weighing(mode) for axis in axes], *planes.shape[1:])
        return stencil.expected(planes, x.dtype, False, _lost(axes), restore)
    options = []
    for choice in product(*(axis.either_nearest() for axis in axes)):
        places, inside = map(torch.stack, zip(*choice))
        found = torch.where(inside.all(0), planes.gather(2, places.sum(0).expand(-1, planes.shape[1], -1)), 0)
        options.append(Exact(restore(found), free=restore(_lost(axes).expand(found.shape)), arithmetic=True))
    return EachOf(*options)


def _of_grid(
    grads: torch.Tensor, planes: torch.Tensor, grid: Operand, axes: list[_Axis], mode: int
) -> Expected:
    """For each point and axis, a sum over the channels and the elements around the point."""
    finite, factors = finite_part(planes), finite_part(grads)
    weighing, stencils = [axis.weighing(mode) for axis in axes], []
    for number, axis in enumerate(axes):
        spots = [*weighing[:number], axis.sloping(mode), *weighing[number + 1 :]]
        stencils.append(Stencil(spots, *planes.shape[1:]))

    def total(by: torch.Tensor, values: torch.Tensor, weigh: Callable[[Spots], torch.Tensor]) -> torch.Tensor:
        sums = [(stencil.read(values, weigh) * by).sum(1) for stencil in stencils]
        return torch.stack(sums, -1).reshape(grid.shape)

    sizes, scales = finite.abs(), factors.abs()
    drift = total(scales, sizes, slack_of)
    terms = planes.shape[1] * (4 if mode == _BICUBIC else 2) ** len(axes) + 2 * len(axes)
    bound = drift + sum_bound(total(scales, sizes, sizes_of) + drift, terms, grid.dtype)
    # In any order of the factors, a product may be flushed before the others scale it up, or overflow.
    largest = (scales.amax(1, keepdim=True) + 1) * (sizes.amax((1, 2), keepdim=True) + 1)
    rates = torch.tensor([axis.rate + 1 for axis in axes])
    bound += sum_bound(torch.zeros(()), terms, grid.dtype) * (largest.mT * rates).reshape(grid.shape)
    free = (_lost(axes) | ~grads.isfinite().all(1, keepdim=True)).mT.expand(-1, -1, len(axes))
    free = free.reshape(grid.shape) | sum_bound(total(scales + 1, sizes + 1, is_read), 1, grid.dtype).isinf()

    def reach(marked: torch.Tensor, surely: bool) -> torch.Tensor:
        """No element is sure to count, since its slope may be multiplied by 0 or be set to it."""
        return (total(torch.ones(()), marked.double(), is_read) > 0) & (not surely)

    usual = Close(total(factors, finite, weights_of), bound, free=free)
    return of_any_inputs(usual, planes, grid.dtype, reach)


def gradients(
    grad: Operand,
    x: Operand,
    grid: Operand,
    plane: Shape,
    mode: int,
    padding: int,
    corners: bool,
    mask: Shape,
) -> tuple[Expected | Undefined, Expected | Undefined]:
    axes, layout = _axes(grid, plane, padding, corners), _Layout(x)
    grads, unwanted = layout.planes(grad), Undefined("the mask leaves it out")

    def spread(spots: list[Spots]) -> Expected:
        stencil = Stencil(spots, grads.shape[1], math.prod(plane))
        return stencil.expected(
            grads, x.dtype, True, _lost(axes).any(2, keepdim=True), layout.restoring(plane)
        )

    def of_input() -> Expected:
        if mode != _NEAREST:
            return spread([axis.weighing(mode) for axis in axes])
        options = (spread([axis.nearest(rounding) for axis in axes]) for rounding in _TIES.values())
        return OneOf(options, Question("a position halfway between two", list(_TIES)))

    def of_grid() -> Expected:
        if mode == _NEAREST or not grads.numel():
            return Exact(torch.zeros(grid.shape, dtype=torch.float64))
        return _of_grid(grads, layout.planes(x), grid, axes, mode)

    return of_input() if mask[0] else unwanted, of_grid() if mask[1] else unwanted


def mostly_inside(rng: np.random.Generator, grid: Operand) -> dict[str, torch.Tensor]:
    """Some points stay outside the plane, and a few far outside, but none where float32 loses its place."""
    values, chances = grid.wide, torch.from_numpy(rng.random(grid.shape))
    kept = values.abs() <= torch.where(chances < 0.05, _FARTHEST_DRAWN, torch.where(chances < 0.6, 2.5, 1))
    return {"grid": torch.where(kept, values, torch.from_numpy(rng.uniform(-1.1, 1.1, grid.shape)))}
