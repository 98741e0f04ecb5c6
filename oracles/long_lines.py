"""Piecewise oracles along very long lines, from the distinct elements and how often each comes."""

from collections.abc import Callable

import numpy as np
import torch

from aclnn_cts.compare import (
    Close,
    Exact,
    Expected,
    InWindows,
    LongOperand,
    Operand,
    Satisfies,
    Window,
    grain_of,
    is_float,
    reduced_axes,
    sum_bound,
)

from . import accumulate, order, reduce, vector_norm
from .reduce import Dims, as_rows


def _lines(x: LongOperand, dims: Dims, window: Window) -> Operand:
    """Those that a window of the output is reduced from, each with its distinct elements."""
    axes = reduced_axes(x.rank, dims)
    kept = [axis for axis in range(x.rank) if axis not in axes]
    own = dict(zip(range(x.rank) if len(window) == x.rank else kept, window))
    return x.taken(*(x.distinct(axis).places if axis in axes else own[axis] for axis in range(x.rank)))


def _whatever_repeats(
    oracle: Callable[[Operand, Dims], Expected],
) -> Callable[[LongOperand, Dims], InWindows]:
    return lambda x, dims: lambda window: oracle(_lines(x, dims, window), dims)


amax, amin = _whatever_repeats(reduce.amax), _whatever_repeats(reduce.amin)
all_true, any_true = _whatever_repeats(reduce.all_true), _whatever_repeats(reduce.any_true)


def aminmax(x: LongOperand, dims: Dims) -> tuple[InWindows, InWindows]:
    return amin(x, dims), amax(x, dims)


def greatest(x: LongOperand, out: Operand) -> InWindows:
    return lambda window: reduce.greatest(_lines(x, (), window), out)


def position(x: LongOperand, dim: int, largest: bool) -> InWindows:
    distinct = x.distinct(dim)

    def expect(window: Window) -> Expected:
        among_distinct = reduce.position(_lines(x, (dim,), window), dim, largest)
        first = among_distinct.usual
        assert isinstance(first, Exact)

        def holds_extreme(got: torch.Tensor) -> torch.Tensor:
            inside = got.clamp(0, x.shape[dim] - 1)
            is_extreme = among_distinct.test(torch.as_tensor(distinct.among(inside.numpy())))
            return (got == inside) & is_extreme.reshape(got.shape)

        return Satisfies(Exact(torch.from_numpy(distinct.places)[first.values]), holds_extreme)

    return expect


def extreme_and_position(x: LongOperand, dim: int, largest: bool) -> tuple[InWindows, InWindows]:
    return (amax if largest else amin)(x, (dim,)), position(x, dim, largest)


def _times(x: LongOperand, dims: Dims) -> torch.Tensor:
    """How often each distinct element of a line comes."""
    times = torch.ones((), dtype=torch.int64)
    for axis in reduced_axes(x.rank, dims):
        times = times.unsqueeze(-1) * torch.from_numpy(x.distinct(axis).times)
    return times.reshape(-1)


def norm(x: LongOperand, p: float, dims: Dims, out: Operand) -> InWindows:
    times = _times(x, dims)
    return lambda window: vector_norm.of_lines(_lines(x, dims, window), p, dims, out, times)


def _norm_of_all(x: LongOperand, p: float) -> InWindows:
    expected = vector_norm.of_repeated(_lines(x, (), ()), p, _times(x, ()))
    return lambda _: expected


def norms_of_all(members: tuple[LongOperand, ...], p: float) -> list[InWindows]:
    return [_norm_of_all(x, p) for x in members]


def total(x: LongOperand, dims: Dims, mean: bool = False) -> InWindows:
    """In the dtype of x."""
    times = _times(x, dims)
    count = int(times.sum())

    def expect(window: Window) -> Expected:
        rows = as_rows(_lines(x, dims, window).wide, dims)
        terms, divisor = rows * times, count if mean else 1
        if not is_float(x):
            return accumulate.whole(terms.sum(-1), terms.double().sum(-1), x.dtype, torch.tensor(False))
        bound = sum_bound(terms.abs().sum(-1), count, x.dtype, 0 if mean else grain_of(rows))
        return Close(terms.sum(-1) / divisor, bound / divisor)

    return expect


def dot(left: LongOperand, right: LongOperand) -> InWindows:
    """The two repeat alike, since they are equally long."""
    places, times, *_ = left.distinct(0)
    x, y = left.taken(places).wide, right.taken(places).wide
    terms = x * y * torch.from_numpy(times)
    bound = sum_bound(terms.abs().sum(), left.numel, "FLOAT", grain_of(x) * grain_of(y))
    return lambda _: Close(terms.sum(), bound)


class _Sorted:
    """One line in its stable order. Equal keys come period after period, and those of the tail last."""

    def __init__(self, x: LongOperand, dim: int, descending: bool) -> None:
        self.distinct = distinct = x.distinct(dim)
        self.line = x.taken(
            *(distinct.places if axis == dim % x.rank else slice(None) for axis in range(x.rank))
        )
        self.keys = order.keys_of(self.line).reshape(-1)
        self._order = self.keys.argsort(descending=descending, stable=True).numpy()
        keys, times = self.keys.numpy()[self._order], distinct.times[self._order]
        # A run is the equal keys of the period, or those of the tail.
        self._firsts = np.flatnonzero(np.r_[True, (keys[1:] != keys[:-1]) | (times[1:] != times[:-1])])
        self._widths = np.diff(self._firsts, append=len(keys))
        self._starts = np.r_[0, np.cumsum(self._widths * times[self._firsts])]

    def at(self, ranks: slice) -> tuple[torch.Tensor, torch.Tensor]:
        """Which distinct element has each rank, and its place in the line."""
        wanted = np.arange(ranks.start, ranks.stop)
        run = np.searchsorted(self._starts, wanted, side="right") - 1
        turn, within = np.divmod(wanted - self._starts[run], self._widths[run])
        which = self._order[self._firsts[run] + within]
        return torch.from_numpy(which), torch.from_numpy(
            self.distinct.places[which] + turn * self.distinct.step
        )


def sort(x: LongOperand, dim: int, descending: bool, stable: bool) -> tuple[InWindows, InWindows]:
    """Of a single line without NaN, or of its first elements. Ties of zeros may go by their signs."""
    line, used = _Sorted(x, dim, descending), np.zeros(x.numel, bool)
    elements = line.line.wide.reshape(-1)

    def values(window: Window) -> Expected:
        return Exact(elements[line.at(window[dim])[0]])

    def indices(window: Window) -> Expected:
        which, usual = line.at(window[dim])

        def picks_alike(result: torch.Tensor) -> torch.Tensor:
            got = result.reshape(-1)
            inside, keys = got.clamp(0, x.numel - 1).numpy(), line.keys[which]
            is_new, used[inside] = ~used[inside], True
            if not torch.equal(got, usual):
                is_new &= np.isin(np.arange(inside.size), np.unique(inside, return_index=True)[1])
            alike = line.keys[torch.from_numpy(line.distinct.among(inside))] == keys
            in_order = (got == usual) | (keys == 0 if stable and is_float(x) else not stable)
            return (got == torch.from_numpy(inside)) & torch.from_numpy(is_new) & alike & in_order

        return Satisfies(Exact(usual), picks_alike, always=True)

    return values, indices


def argsort(x: LongOperand, dim: int, descending: bool) -> InWindows:
    return sort(x, dim, descending, stable=False)[1]
