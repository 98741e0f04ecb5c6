"""Whether numbers that are known only within intervals can be independent and uniform on [0, 1].

Every test counts events of a known chance, so its tail is exactly binomial, at any size and depth. An
interval that leaves an event in doubt counts in the target's favour, and the tests share one budget.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from aclnn_cts.tensor.codecs import Array

_TAILS = 2.0 ** -np.array([20, 16, 13, 11, 9, 8, 7, 6])
_EDGES = np.concatenate([_TAILS, np.arange(1, 32) / 32, 1 - _TAILS[::-1]])
# The ranges that are counted: all below an edge, as in Kolmogorov's test, and all between two neighbours.
_STARTS = np.concatenate([np.zeros(_EDGES.size), _EDGES[:-1]])
_ENDS = np.concatenate([_EDGES, _EDGES[1:]])
_SHORTEST_LINE = 32
_BLOCK = 512
_TESTS = 6  # five ways of grouping, and the lags


class Objection(NamedTuple):
    demand: str
    found: str


def objection(least: Array, most: Array, false_alarm: float) -> Objection | None:
    """For matrices of the intervals' ends. Right numbers get one with a chance below `false_alarm`."""
    share = false_alarm / _TESTS
    if found := _dependence(least.reshape(-1), most.reshape(-1), share):
        return found
    bins = np.searchsorted(_EDGES, np.stack([least, most]))
    for place, groups in _groupings(bins):
        if found := _imbalance(place, groups, share):
            return found
    return None


def _groupings(bins: Array) -> Iterator[tuple[str, Array]]:
    """A fault in one row, one tile or the tail is lost in the whole."""
    _, rows, columns = bins.shape
    every = bins.reshape(2, 1, -1)
    yield "", every
    if rows > 1 and columns >= _SHORTEST_LINE:
        yield " in row {}", bins
    if columns > 1 and rows >= _SHORTEST_LINE:
        yield " in column {}", bins.swapaxes(1, 2)
    if (blocks := rows * columns // _BLOCK) > 1:
        yield " in block {}", every[..., : blocks * _BLOCK].reshape(2, blocks, _BLOCK)
    if rows * columns > _SHORTEST_LINE:
        yield " at the end", every[..., -_SHORTEST_LINE:]


def _at_least(count: Array, trials: int, chance: Array | float) -> Array:
    from scipy.special import bdtrc

    return np.where(count > 0, bdtrc(np.maximum(count - 1, 0), trials, chance), 1)


def _up_to_each_edge(bins: Array) -> Array:
    """For each group, how many of its numbers."""
    groups, width = len(bins), _EDGES.size + 1
    counts = np.bincount((bins + width * np.arange(groups)[:, None]).reshape(-1), minlength=groups * width)
    return counts.reshape(groups, width).cumsum(axis=1)[:, :-1]


def _imbalance(place: str, bins: Array, false_alarm: float) -> Objection | None:
    _, groups, size = bins.shape
    perhaps, surely = map(_up_to_each_edge, bins)
    at_least = np.hstack([surely, surely[:, 1:] - perhaps[:, :-1]])
    at_most = np.hstack([perhaps, perhaps[:, 1:] - surely[:, :-1]])
    widths = _ENDS - _STARTS
    too_many = _at_least(at_least.max(axis=0), size, widths)
    too_few = _at_least(size - at_most.min(axis=0), size, 1 - widths)
    worst = int(np.minimum(too_many, too_few).argmin())
    if min(too_many[worst], too_few[worst]) * 2 * widths.size * groups >= false_alarm:
        return None
    if too_many[worst] < too_few[worst]:
        group, found = at_least[:, worst].argmax(), f"at least {at_least[:, worst].max()} do"
    else:
        group, found = at_most[:, worst].argmin(), f"at most {at_most[:, worst].min()} do"
    return Objection(
        f"about {size * widths[worst]:.6g} of the {size} draws{place.format(group)} lie between the "
        f"quantiles {_STARTS[worst]:.6g} and {_ENDS[worst]:.6g}",
        found,
    )


def _sums_by_lag(one: Array, other: Array) -> Array:
    """Of the products of an element of one and the other's that lies 0, 1, 2, ..., -2, -1 further on."""
    length = 2 << (one.size - 1).bit_length()
    spectrum = np.fft.rfft(one, length)
    product = spectrum.conj() * (spectrum if other is one else np.fft.rfft(other, length))
    return np.asarray(np.rint(np.fft.irfft(product, length)))


def _sides(least: Array, most: Array) -> Array:
    """1 above the median, -1 below it, and 0 where that is in doubt."""
    return np.asarray((least > 0.5).astype(np.float64) - (most < 0.5))


def _unfair_lag(one: Array, other: Array, lags: Array, false_alarm: float) -> tuple[int, str] | None:
    """A lag whose pairs of sides agree too often or too seldom for fair coins, and what they do."""
    pairs, excess = one.size - abs(lags), _sums_by_lag(one, other)[lags]
    certain = pairs if one.all() and other.all() else _sums_by_lag(abs(one), abs(other))[lags]
    commoner = (certain + abs(excess)).astype(np.int64) // 2
    worst = int(((2 * commoner - pairs) / np.sqrt(pairs)).argmax())
    if _at_least(commoner[worst], int(pairs[worst]), 0.5) * 2 * pairs.size >= false_alarm:
        return None
    return int(lags[worst]), f"at least {commoner[worst]} {'do' if excess[worst] > 0 else 'do not'}"


def _dependence(least: Array, most: Array, false_alarm: float) -> Objection | None:
    """A stream that repeats, by tile, row or core, shows at the lag of its period. Every lag is tried.

    The pairs of one lag form no cycle, so whether each lies on one side of the median is a fair coin,
    independent of the others.
    """
    if least.size <= _SHORTEST_LINE:
        return None
    sides = _sides(least, most)
    if not (unfair := _unfair_lag(sides, sides, np.arange(1, sides.size), false_alarm)):
        return None
    lag, found = unfair
    return Objection(
        f"the draws are independent, so about half of the {sides.size - lag} pairs that are {lag} apart "
        "lie on one side of the median",
        found,
    )


def correlation(one: Sequence[Array], other: Sequence[Array], false_alarm: float) -> Objection | None:
    """Between two equally long results, each given by its intervals' ends, under any shift."""
    size = one[0].size
    if not (unfair := _unfair_lag(_sides(*one), _sides(*other), np.arange(1 - size, size), false_alarm)):
        return None
    lag, found = unfair
    return Objection(
        f"about half of {size - abs(lag)} draws lie on the same side of the median as the other call's "
        f"draw {lag} further on",
        found,
    )
