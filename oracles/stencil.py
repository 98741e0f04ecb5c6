"""Points that each read a few places of a plane with weights, or add to them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

import torch

from aclnn_cts.compare import Close, Expected, sum_bound

from .weighted_sums import finite_part, of_any_inputs

_MOST_AT_ONCE = 1 << 21


class Spots(NamedTuple):
    """Each is [N, spots, points]. The slack is the error of a weight, and 0 if a spot is never read."""

    places: torch.Tensor
    weights: torch.Tensor
    slack: torch.Tensor

    def crossed(self, other: "Spots") -> "Spots":
        places, weights, slack = (one.unsqueeze(2) for one in self)
        more_places, factors, more_slack = (one.unsqueeze(1) for one in other)
        joint_slack = slack * (factors.abs() + more_slack) + weights.abs() * more_slack
        return Spots(*(one.flatten(1, 2) for one in (places + more_places, weights * factors, joint_slack)))


Weighing = Callable[[Spots], torch.Tensor]


class Stencil:
    """Every combination of one spot from each axis, in planes of `size` elements. Values are [N, C, *]."""

    def __init__(self, axes: Sequence[Spots], channels: int, size: int) -> None:
        self._axes, self._size = axes, size
        self.spots = math.prod(one.places.shape[1] for one in axes)
        self._is_small = self.spots * channels * axes[0].places[:, 0].numel() <= _MOST_AT_ONCE

    @cached_property
    def _whole(self) -> Spots:
        return reduce(Spots.crossed, self._axes)

    def _parts(self) -> Iterator[Spots]:
        if self._is_small:
            return iter([self._whole])
        singly = ([Spots(*one) for one in zip(*(part.split(1, 1) for part in axis))] for axis in self._axes)
        return (reduce(Spots.crossed, chosen) for chosen in product(*singly))

    def read(self, planes: torch.Tensor, weigh: Weighing) -> torch.Tensor:
        total = planes.new_zeros(())
        for spots in self._parts():
            places = spots.places.flatten(1).unsqueeze(1).expand(-1, planes.shape[1], -1)
            found = planes.gather(2, places).unflatten(2, spots.places.shape[1:])
            total = total + (found * weigh(spots).unsqueeze(1)).sum(2)
        return total

    def spread(self, points: torch.Tensor, weigh: Weighing) -> torch.Tensor:
        total = points.new_zeros(*points.shape[:2], self._size)
        for spots in self._parts():
            terms = (points.unsqueeze(2) * weigh(spots).unsqueeze(1)).flatten(2)
            total.scatter_add_(2, spots.places.flatten(1).unsqueeze(1).expand(terms.shape), terms)
        return total

    def expected(
        self,
        inputs: torch.Tensor,
        dtype: str,
        backward: bool,
        free: torch.Tensor,
        arrange: Callable[[torch.Tensor], torch.Tensor],
    ) -> Expected:
        """Nothing is demanded where `free`, which broadcasts to the result before that is arranged."""
        apply, finite = self.spread if backward else self.read, finite_part(inputs)
        sizes = finite.abs()
        terms = apply((sizes > 0).double(), is_read)  # adding 0 rounds nothing
        values, drift = apply(finite, weights_of), apply(sizes, slack_of)
        bound = drift + sum_bound(apply(sizes, sizes_of) + drift, terms + len(self._axes), dtype)

        def reach(marked: torch.Tensor, surely: bool) -> torch.Tensor:
            return arrange(apply(marked.double(), is_weighed if surely else is_read) > 0)

        usual = Close(arrange(values), arrange(bound), free=arrange(free | bound.isinf()))
        return of_any_inputs(usual, inputs, dtype, reach)


def weights_of(spots: Spots) -> torch.Tensor:
    return spots.weights


def sizes_of(spots: Spots) -> torch.Tensor:
    return spots.weights.abs()


def slack_of(spots: Spots) -> torch.Tensor:
    return spots.slack


def is_read(spots: Spots) -> torch.Tensor:
    return spots.slack > 0


def is_weighed(spots: Spots) -> torch.Tensor:
    return spots.weights.abs() > spots.slack
