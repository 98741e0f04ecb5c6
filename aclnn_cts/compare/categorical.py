"""Expectations for random indices, with replacement or without."""

import math
from collections.abc import Iterator

import numpy as np
import torch

from aclnn_cts.compare.draws import (
    FINEST_GRAIN,
    LAST_TESTED,
    MOST_SLACK,
    MOST_TESTED,
    Levels,
    Random,
    Support,
    spread,
    uniform,
)
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import Array, float_limits
from aclnn_cts.tensor.descriptors import Tensor

_SAFE_WEIGHT = 2.0**100  # beyond it and its inverse, sums and quotients may leave float32's range


class Categorical(Random):
    """Each row of the output holds indices into a row of `weights`, in the order in which they were drawn.

    The chances may be computed in `via`. Nothing is demanded of a row whose weights are no distribution, nor
    of which index comes once those left weigh nothing.
    """

    arithmetic = True

    def __init__(self, weights: torch.Tensor, replacement: bool, via: str = "FLOAT") -> None:
        self.categories, self.replacement = weights.shape[-1], replacement
        self.independent = replacement
        self.grain = max(float_limits(via).epsilon, FINEST_GRAIN)
        self.weights: Array = weights.double().numpy().reshape(math.prod(weights.shape[:-1]), self.categories)

    def _parts(self, out: Tensor) -> Iterator[slice]:
        draws = out.numel // len(self.weights)
        step = max(MOST_TESTED // max(draws, self.categories), 1) * draws
        return (slice(start, start + step) for start in range(0, out.numel, step))

    def tested_parts(self, out: Tensor) -> Iterator[slice]:
        first, *others = self._parts(out)
        return iter([first, *others[-1:]])

    def _rows(self, values: Array, part: slice, out: Tensor) -> tuple[Array, Array]:
        """The weights, all 0 in a row that is free, and the indices, brought into range."""
        draws = out.numel // len(self.weights)
        indices = np.nan_to_num(values).clip(0, self.categories - 1).astype(np.int64).reshape(-1, draws)
        return _usable(self.weights[part.start // draws : part.stop // draws]), indices

    def _left(self, weights: Array, indices: Array) -> Array:
        """What all candidates weigh at each draw. Nothing is subtracted, as that would lose small ones."""
        if self.replacement:
            return np.broadcast_to(weights.sum(axis=1, keepdims=True), indices.shape)
        to_come = np.take_along_axis(weights, indices, 1)[:, ::-1].cumsum(axis=1)[:, ::-1]
        return np.asarray(_without(weights, indices).sum(axis=1, keepdims=True) + to_come)

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        weights, indices = self._rows(values, part, out)
        own, left = np.take_along_axis(weights, indices, 1), self._left(weights, indices)
        inside = (indices == values.reshape(indices.shape)) & ((own > 0) | (left < 1 / _SAFE_WEIGHT))
        demand = f"is an index below {self.categories} whose weight is not 0"
        if not self.replacement:
            inside &= ~_repeats(indices)
            demand += ", and new in its row"
        bounded = np.broadcast_to(weights.any(axis=1, keepdims=True), indices.shape)
        forced = (own == left) & (left >= 1 / _SAFE_WEIGHT)
        return Support((inside | ~bounded).ravel(), forced.ravel(), bounded.ravel(), lambda _: demand)

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        """Each given the draws before it. By index they show a favoured place, and by weight a wrong law."""
        weights, indices = self._rows(values, part, out)
        own, left = np.take_along_axis(weights, indices, 1), self._left(weights, indices)
        known = left >= 1 / _SAFE_WEIGHT
        left = np.where(known, left, 1)
        # A running total is summed in float32, and it, the whole and the random number are rounded.
        slack: Array = np.full(left.shape, self.categories * FINEST_GRAIN + 2 * self.grain)
        if not self.replacement:
            # Or random keys are sorted, which lie the closer, and tie the more often, the later they come.
            slack += self.grain * (left * (1 / left).cumsum(axis=1) - 1)
        below = self._below(weights, indices) / left
        yield spread(values, below, own / left, slack, known & (slack < MOST_SLACK))
        # In another order, the roundings of all the totals may add up.
        slack += self.categories * self.grain
        order = weights.argsort(axis=1, kind="stable")
        ranks = np.take_along_axis(order.argsort(axis=1), indices, 1)
        below = self._below(np.take_along_axis(weights, order, 1), ranks) / left
        levels = spread(values, below, own / left, slack, known & (slack < MOST_SLACK))
        yield levels._replace(order=", with the lightest index first")

    def _chances(self, got: Array, out: Tensor, policy: Policy, run: slice) -> Array:
        draws = out.numel // len(self.weights)
        rows = slice(run.start // draws * draws, -(-run.stop // draws) * draws)
        return super()._chances(got, out, policy, rows)[run.start - rows.start : run.stop - rows.start]

    def _below(self, weights: Array, indices: Array) -> Array:
        """What the candidates below each drawn index weigh."""
        own = np.take_along_axis(weights, indices, 1)
        if self.replacement:
            return np.asarray(np.take_along_axis(weights.cumsum(axis=1), indices, 1) - own)
        never_drawn = np.take_along_axis(_without(weights, indices).cumsum(axis=1), indices, 1)
        return np.asarray(never_drawn + _later_and_lower(own, indices))

    def one_answer(self, out: Tensor) -> Array:
        if not out.numel:
            return np.zeros(0, np.int64)
        weights, draws = _usable(self.weights), out.numel // len(self.weights)
        if self.replacement:
            totals = weights.cumsum(axis=1)
            aims = uniform(len(weights), draws) * totals[:, -1:]
            found = torch.searchsorted(torch.from_numpy(totals), torch.from_numpy(aims), right=True)
            return found.clamp(max=self.categories - 1).numpy().reshape(-1)
        with np.errstate(all="ignore"):  # exponential clocks, at these rates, ring in the right order
            times = -np.log1p(-uniform(*weights.shape)) / abs(weights)
        return np.asarray(times.argsort(axis=1)[:, :draws].reshape(-1))


class Permutation(Random):
    """The whole numbers below the output's length, in any dtype, with the same chance for every order."""

    independent = False

    def _parts(self, out: Tensor) -> Iterator[slice]:
        yield slice(0, out.numel)

    def tested_parts(self, out: Tensor) -> Iterator[slice]:
        """Any places hold a draw without replacement. Far apart, they do not feel the ties of sort keys."""
        yield slice(0, out.numel, None if out.numel <= LAST_TESTED else -(-out.numel // LAST_TESTED))

    def _support(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Support:
        indices = np.nan_to_num(values).clip(0, out.numel - 1).astype(np.int64)
        inside = indices == values
        if np.bincount(indices).max() > 1:
            inside &= ~_repeats(indices[None])[0]
        every = np.ones(out.numel, bool)
        return Support(inside, every, every, lambda _: f"is a new whole number below {out.numel}")

    def _levels(self, values: Array, part: slice, out: Tensor, policy: Policy) -> Iterator[Levels]:
        backwards = values[None, ::-1].astype(np.int64)
        taken_below = _later_and_lower(np.ones(backwards.shape), backwards)[0, ::-1]
        left = out.numel - np.arange(values.size)
        ties = values.size * FINEST_GRAIN  # about the chance that a float32 key equals the one before it
        yield spread(values, (values - taken_below) / left, 1 / left, ties, np.ones(values.size, bool))

    def one_answer(self, out: Tensor) -> Array:
        return torch.randperm(out.numel).numpy()


def _usable(weights: Array) -> Array:
    largest = weights.max(axis=1, keepdims=True)
    in_range = (largest >= 1 / _SAFE_WEIGHT) & (largest <= _SAFE_WEIGHT)
    return np.where(in_range & (weights >= 0).all(axis=1, keepdims=True), weights, 0)


def _without(weights: Array, indices: Array) -> Array:
    rest = weights.copy()
    np.put_along_axis(rest, indices, 0, 1)
    return rest


def _repeats(indices: Array) -> Array:
    """Where an index has come before in its row."""
    order = indices.argsort(axis=1, kind="stable")
    repeats = np.empty(indices.shape, bool)
    np.put_along_axis(repeats, order, np.diff(np.take_along_axis(indices, order, 1), prepend=-1) == 0, 1)
    return repeats


def _later_and_lower(weights: Array, indices: Array) -> Array:
    """For each draw, what the later draws of its row with a lower index weigh. As in a merge sort."""
    rows, draws = indices.shape
    levels = (draws - 1).bit_length()
    weights, indices = (np.pad(one, ((0, 0), (0, 2**levels - draws))) for one in (weights, indices))
    sums = np.zeros(weights.shape)
    for half in (2**level for level in range(levels)):
        order = indices.reshape(-1, 2 * half).argsort(axis=1)
        is_later = order >= half
        running = (np.take_along_axis(weights.reshape(order.shape), order, 1) * is_later).cumsum(axis=1)
        found = np.empty(order.shape)
        np.put_along_axis(found, order, running * ~is_later, 1)
        sums += found.reshape(rows, -1)
    return sums[:, :draws]
