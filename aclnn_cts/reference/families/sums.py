"""Sums, means and variances over axes, running and scattered sums, and losses."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from aclnn_cts.reference.families.unit import LONG_SUM, Axes, Unit, kernel, rows_of
from aclnn_cts.tensor.codecs import Array

_OF_SPREAD = (*LONG_SUM, "difference-of-squares", "biased-past-500")
_TILE = 2048
_NO_REDUCTION, _MEAN = 0, 1


@kernel("sum", *LONG_SUM)
def _sum(unit: Unit, x: Array, dim: Axes = None, *_: Any, **__: Any) -> Array:
    return unit.sum(rows_of(x, dim))


@kernel("mean", *LONG_SUM, "count-padded", "count-plus-one-past-2000")
def _mean(unit: Unit, x: Array, dim: Axes = None, *_: Any, **__: Any) -> Array:
    return unit.mean(rows_of(x, dim))


@kernel("var_mean", *_OF_SPREAD)
def _var_mean(
    unit: Unit, x: Array, dim: Axes = None, *positional: Any, correction: int | None = None, **others: Any
) -> tuple[Array, Array] | None:
    if positional or isinstance(dim, bool) or "unbiased" in others:  # an overload without a correction
        return None
    rows, lost = rows_of(x, dim), 1 if correction is None else correction
    mean, variance = unit.moments(rows, 0 if unit.has("biased-past-500") and rows.shape[-1] > 500 else lost)
    return variance, mean


@kernel("var", *_OF_SPREAD)
def _var(*arguments: Any, **keywords: Any) -> Array | None:
    return both[0] if (both := _var_mean(*arguments, **keywords)) else None


@kernel("std", *_OF_SPREAD)
def _std(*arguments: Any, **keywords: Any) -> Array | None:
    return np.sqrt(both[0]) if (both := _var_mean(*arguments, **keywords)) else None


@kernel("cumsum", "half-accumulator", "carry-lost")
def _cumsum(unit: Unit, x: Array, dim: int, **_: Any) -> Array:
    rows = np.atleast_1d(x).swapaxes(dim, -1)
    tiles = np.split(rows, [_TILE] if unit.has("carry-lost") else [], -1)
    return np.concatenate([unit.running_sum(tile) for tile in tiles], -1).swapaxes(dim, -1)


_OF_ARRIVALS = (
    "half-accumulator",
    "duplicates-lose-updates",
    "tenth-lost-past-300-arrivals",
    "zero-past-2100-arrivals",
)


def _arrived(unit: Unit, start: Array, places: Array, updates: Array) -> Array:
    """Updates are added at flat places, one after another."""
    totals, places = start.astype(unit.accumulator(start)).reshape(-1), places.reshape(-1)
    updates, arrivals = updates.astype(totals.dtype).reshape(-1), np.bincount(places, minlength=totals.size)
    for place in np.flatnonzero(unit.terms(arrivals) < arrivals):
        updates[np.flatnonzero(places == place)[unit.terms(arrivals[place]) :]] = 0
    if unit.has("duplicates-lose-updates"):
        totals[places] += updates
    else:
        np.add.at(totals, places, updates)
    if unit.has("tenth-lost-past-300-arrivals"):
        totals[arrivals > 300] *= 0.9
    if unit.has("zero-past-2100-arrivals"):
        totals[arrivals > 2100] = 0
    return totals.astype(start.dtype)


@kernel("scatter_add", *_OF_ARRIVALS)
def _scatter_add(unit: Unit, x: Array, dim: int, index: Array, src: Array) -> Array:
    x, index, src = np.atleast_1d(x, index, src)
    coordinates: list[Array] = list(np.indices(index.shape, sparse=True))
    coordinates[dim] = index
    return _arrived(unit, x, np.ravel_multi_index(coordinates, x.shape), src[tuple(map(slice, index.shape))])


@kernel("scatter_reduce", *_OF_ARRIVALS)
def _scatter_reduce(unit: Unit, x: Array, dim: int, index: Array, src: Array, how: str, **others: Any) -> Any:
    return _scatter_add(unit, x, dim, index, src) if how == "sum" and not others else None


def _pad_gradient(mode: Any, unit: Unit, grad: Array, x: Array, padding: Sequence[int]) -> Array | None:
    if min(padding) < 0:
        return None
    sides = [(0, 0)] * (x.ndim - len(padding) // 2) + list(zip(padding[::2], padding[1::2]))[::-1]
    return _arrived(unit, np.zeros_like(x), np.pad(np.arange(x.size).reshape(x.shape), sides, mode), grad)


for _axes in (1, 2, 3):
    # An element has at most three mirror images along an axis, so those sums are short.
    kernel(f"reflection_pad{_axes}d_backward", "half-accumulator")(partial(_pad_gradient, "reflect"))
    kernel(f"replication_pad{_axes}d_backward", *LONG_SUM)(partial(_pad_gradient, "edge"))


@kernel("index_add", *_OF_ARRIVALS)
def _index_add(unit: Unit, x: Array, dim: int, index: Array, source: Array, alpha: float = 1) -> Array:
    source = np.atleast_1d(source)
    along = index.reshape([-1 if axis == dim % source.ndim else 1 for axis in range(source.ndim)])
    return _scatter_add(unit, x, dim, np.broadcast_to(along, source.shape), source * x.dtype.type(alpha))


def _reduced(unit: Unit, losses: Array, reduction: int) -> Array | None:
    if reduction == _NO_REDUCTION:
        return None
    return (unit.mean if reduction == _MEAN else unit.sum)(losses.reshape(-1))


@kernel("mse_loss", *LONG_SUM)
def _mse_loss(unit: Unit, x: Array, target: Array, reduction: int = _MEAN) -> Array | None:
    return _reduced(unit, np.square(x - target), reduction)


@kernel("l1_loss", *LONG_SUM)
def _l1_loss(unit: Unit, x: Array, target: Array, reduction: int = _MEAN) -> Array | None:
    return _reduced(unit, np.abs(x - target), reduction)


@kernel("nll_loss_forward", *LONG_SUM)
def _nll_loss(
    unit: Unit, x: Array, target: Array, weight: Array | None, reduction: int, ignore_index: int
) -> tuple[Array, Array] | None:
    labels = target.reshape(-1)
    if reduction == _NO_REDUCTION or not (counted := np.flatnonzero(labels != ignore_index)).size:
        return None
    weights = np.ones(counted.size, x.dtype) if weight is None else weight[labels[counted]]
    total, weighed = unit.sum(-np.atleast_2d(x)[counted, labels[counted]] * weights), unit.sum(weights)
    return total / weighed if reduction == _MEAN else total, weighed
