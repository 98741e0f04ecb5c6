"""A convolution whose taps are moved by offsets, sampled bilinearly and scaled by a mask; and its gradients.

The pages give no order for the channels of the offsets, so each of `_orders` passes. The data is made for the
first. Outside the image lie zeros.
"""

from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, OneOf, Operand, Question, Shape, sum_bound

from .estimate import UNIT, Estimate, contracted, exact, held_in, plus, summed, times
from .readings import Results, by_any

_GRID = 16  # sixteenths are added exactly to the positions below
_EXACT_POSITIONS = 2**19
_ORDER = Question(
    "the order of the offsets' channels",
    [
        "every x, every y, every mask",
        "x, y and mask by deformable group",
        "x, y and mask by tap",
        "x and y by tap, then every mask",
        "y and x by tap, then every mask",  # as torchvision has them
    ],
)


def _orders(offset: Operand, kernel: Shape) -> list[torch.Tensor]:
    """For each answer to `_ORDER`, the channel of each [x, y or mask, deformable group and tap]."""
    channels = torch.arange(offset.shape[1])
    planes = channels.view(3, -1)
    by_group = channels.view(-1, 3, kernel[0] * kernel[1]).transpose(0, 1).flatten(1)
    pairs = torch.cat([planes[:2].reshape(-1, 2).T, planes[2:]])
    return [one.flatten() for one in (planes, by_group, channels.view(-1, 3).T, pairs, pairs[[1, 0, 2]])]


class _Axis(NamedTuple):
    """For each [sample, deformable group, 1, tap and output position]."""

    cell: torch.Tensor
    fraction: torch.Tensor
    slip: torch.Tensor  # by rounding, which may reach the edge of the cell but not cross it


class _Corner(NamedTuple):
    place: torch.Tensor
    values: torch.Tensor
    inside: torch.Tensor
    weights: tuple[torch.Tensor, torch.Tensor]  # along x and y
    signs: tuple[int, int]  # of their slopes


class _Sampling:
    def __init__(
        self, x: Operand, offset: torch.Tensor, kernel: Shape, stride: Shape, padding: Shape, dilation: Shape
    ) -> None:
        batch, _, height, width = x.shape
        self.kernel, self.plane = kernel, offset.shape[2:]
        moves = offset.reshape(batch, 3, -1, 1, *kernel, *self.plane)
        self.mask = moves[:, 2].flatten(3)
        self.axes = [
            self._axis(moves[:, 1 - at], at, stride[2 + at], padding[2 * at], dilation[2 + at])
            for at in (1, 0)
        ]
        image = x.wide.reshape(batch, moves.shape[2], -1, height * width)
        self.image_shape, self.corners = image.shape, []
        for steps in product((0, 1), repeat=2):
            column, row = (axis.cell + step for axis, step in zip(self.axes, steps))
            inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
            place = torch.where(inside, row * width + column, 0).expand(-1, -1, image.shape[2], -1)
            along_x, along_y = (
                axis.fraction if step else 1 - axis.fraction for axis, step in zip(self.axes, steps)
            )
            values = torch.where(inside, image.gather(3, place), 0)
            self.corners.append(
                _Corner(place, values, inside, (along_x, along_y), (2 * steps[0] - 1, 2 * steps[1] - 1))
            )
        # Of a weight, which is a product of differences, and of a sum of four weighted values.
        self.slip = self.axes[0].slip + self.axes[1].slip + 10 * UNIT

    def _axis(self, moves: torch.Tensor, at: int, step: int, before: int, gap: int) -> _Axis:
        taps = (torch.arange(self.kernel[at]) * gap).reshape(-1, *[1] * (3 - at))
        starts = (torch.arange(self.plane[at]) * step).reshape(-1, *[1] * (1 - at))
        position, span = moves + (taps + starts - before), moves.abs() + (taps + starts + abs(before))
        is_exact = (moves * _GRID % 1 == 0) & (span < _EXACT_POSITIONS)
        slip = torch.where(is_exact, 0, 3 * UNIT * span).masked_fill(~(span < 2**23), torch.inf)
        position = position.masked_fill(slip.isinf(), 0).flatten(3)
        return _Axis(position.floor().long(), position - position.floor(), slip.flatten(3))

    def interpolated(self, slope_along: int | None = None) -> Estimate:
        """The values, or their slope along an axis. On the edge of a cell there are two slopes."""
        value = size = torch.zeros((), dtype=torch.float64)
        for corner in self.corners:
            x, y = (corner.signs[at] if at == slope_along else corner.weights[at] for at in (0, 1))
            value, size = value + corner.values * x * y, size + corner.values.abs()
        error = size * self.slip + 4 * FLOAT32_TINY
        if slope_along is not None:
            _, fraction, slip = self.axes[slope_along]
            error = error.masked_fill(torch.minimum(fraction, 1 - fraction) <= slip, torch.inf)
        return Estimate(value, error.masked_fill(~(size < 1e38), torch.inf))

    def samples(self) -> Estimate:
        return times(self.interpolated(), exact(self.mask))

    def tiled(self, columns: torch.Tensor) -> torch.Tensor:
        """As an image in which each output position has a patch of the kernel's size."""
        patches = columns.reshape(len(columns), -1, *self.kernel, *self.plane).permute(0, 1, 4, 2, 5, 3)
        return patches.flatten(4).flatten(2, 3)

    def spread(self, shares: Estimate) -> Estimate:
        """Each share goes to the corners that its value came from."""
        value, error, size, count = torch.zeros((4, *self.image_shape), dtype=torch.float64)
        most = shares.most
        for corner in self.corners:
            weight = corner.weights[0] * corner.weights[1]
            terms = (
                shares.value * weight,
                shares.error * weight + most * self.slip,
                most * weight,
                torch.ones_like(most),
            )
            for total, term in zip((value, error, size, count), terms):
                total.scatter_add_(3, corner.place, torch.where(corner.inside, term, 0))
        lost = self.slip.isinf().any(3, keepdim=True)  # it may have gone anywhere
        return Estimate(value, (error + sum_bound(size, count, "FLOAT")).masked_fill(lost, torch.inf))


def _samplings(x: Operand, offset: Operand, *geometry: Shape) -> Iterator[_Sampling]:
    return (_Sampling(x, offset.wide[:, order], *geometry) for order in _orders(offset, geometry[0]))


def _expected(x: Estimate) -> Close:
    """A device may or may not multiply what is not finite by a weight of 0."""
    free = ~(x.value + x.error).isfinite()
    return Close(x.value, x.error.masked_fill(free, 0), free=free)


def _by_group(values: torch.Tensor, groups: int, positions: int) -> torch.Tensor:
    """[sample, group, output position, the rest]."""
    return values.reshape(len(values), groups, -1, positions).mT


def convolve(
    x: Operand, weight: Operand, offset: Operand, bias: Operand | None, groups: int, *geometry: Shape
) -> Results:
    return by_any(
        (_convolved(sampling, x, weight, bias, groups) for sampling in _samplings(x, offset, *geometry)),
        _ORDER,
    )


def _convolved(
    sampling: _Sampling, x: Operand, weight: Operand, bias: Operand | None, groups: int
) -> Results:
    """The samples, and the sum before its bias, may be held in the dtype of the call."""
    samples, positions = sampling.samples(), sampling.plane.numel()
    columns = Estimate(*(_by_group(one, groups, positions) for one in held_in(samples, x.dtype)))
    filters = weight.wide.reshape(groups, weight.shape[0] // groups, -1).mT
    total = contracted(columns, filters)
    if bias is not None:
        start = bias.wide.reshape(groups, 1, -1)
        carried = sum_bound(start.abs(), filters.shape[1], "FLOAT")  # the sum may start from it
        total = plus(held_in(total, x.dtype), Estimate(start, carried))
    return (
        _expected(Estimate(*(one.mT.reshape(x.shape[0], -1, *sampling.plane) for one in total))),
        _expected(Estimate(*map(sampling.tiled, samples))),
    )


def gradients(
    x: Operand,
    grad: Operand,
    samples: Operand,
    weight: Operand,
    offset: Operand,
    groups: int,
    *geometry: Shape,
) -> Results:
    """Of the input, weight, offsets and bias. That of the samples may be held in the call's dtype."""
    rows, columns = offset.shape[2:]
    incoming = _by_group(grad.wide, groups, rows * columns)
    by_tap = contracted(exact(incoming), weight.wide.reshape(groups, weight.shape[0] // groups, -1))

    def shaped(result: Estimate, shape: Shape) -> Close:
        return _expected(Estimate(*(part.reshape(shape) for part in result)))

    def through(sampling: _Sampling, order: torch.Tensor) -> Results:
        of_samples = Estimate(
            *(one.mT.reshape(*sampling.image_shape[:3], -1) for one in held_in(by_tap, x.dtype))
        )
        mask = exact(sampling.mask)
        by_channel = [times(of_samples, mask, sampling.interpolated(at)) for at in (0, 1)]
        by_channel.append(times(of_samples, sampling.interpolated()))
        stacks = (torch.stack(parts, 1) for parts in zip(*(summed(one, 2) for one in by_channel)))
        of_offset = Estimate(*(one.reshape(offset.shape)[:, order.argsort()] for one in stacks))
        return shaped(sampling.spread(times(of_samples, mask)), x.shape), _expected(of_offset)

    def whole_batch(values: torch.Tensor) -> torch.Tensor:
        return _by_group(values, groups, rows * columns).transpose(0, 1).flatten(1, 2)

    def of_weight(taken: Estimate) -> Close:
        total = contracted(Estimate(*(whole_batch(one).mT for one in taken)), whole_batch(grad.wide))
        return shaped(Estimate(*(one.mT for one in total)), weight.shape)

    of_input, of_offset = by_any(
        map(through, _samplings(x, offset, *geometry), _orders(offset, geometry[0])), _ORDER
    )
    patches = samples.wide.reshape(*x.shape[:2], rows, weight.shape[2], columns, -1).permute(0, 1, 3, 5, 2, 4)
    # The formula takes the samples from the input again, though the call is given them.
    again = (held_in(sampling.samples(), x.dtype) for sampling in _samplings(x, offset, *geometry))
    of_weights = OneOf(map(of_weight, chain([Estimate(patches, torch.zeros_like(patches))], again)))
    return of_input, of_weights, of_offset, shaped(summed(exact(whole_batch(grad.wide)), 1), weight.shape[:1])


def offsets(rng: np.random.Generator, offset: Operand, off_edges: bool = False) -> dict[str, torch.Tensor]:
    """Odd sixteenths of a few pixels. Unless `off_edges`, some are whole, on no grid, or far outside."""
    shape = (offset.shape[0], 3, offset.numel // max(3 * offset.shape[0], 1))
    reach = rng.choice((_GRID // 2, _GRID, 4 * _GRID), shape, p=(0.6, 0.3, 0.1))
    moves = (2 * rng.integers(-reach, reach) + 1) / _GRID
    if not off_edges:
        kinds = [moves, moves.round(), moves + rng.uniform(-0.5, 0.5, shape), moves * 100]
        moves = np.choose(rng.choice(4, shape, p=(0.4, 0.2, 0.38, 0.02)), kinds)
    moves[:, 2] = rng.uniform(0.1, 1, moves[:, 2].shape)
    return {"offset": torch.from_numpy(moves.reshape(offset.shape))}


def forward_results(
    rng: np.random.Generator, x: Operand, offset: Operand, *geometry: Shape
) -> dict[str, torch.Tensor]:
    if not (x.numel and offset.numel):
        return {}
    fitted = offsets(rng, offset, off_edges=True)
    sampling = _Sampling(x, offset.holding(fitted["offset"]).wide, *geometry)
    return fitted | {"offsetOut": sampling.tiled(sampling.interpolated().value * sampling.mask)}
