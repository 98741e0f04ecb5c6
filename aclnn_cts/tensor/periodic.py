"""Arrays too large to hold, of which one block says everything."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Shape

_SHORTEST_RUN = 1 << 20  # bytes that lie together, and are worth a copy of their own
_WIDEST_BAND = 1 << 26  # bytes

Window = tuple[slice, ...]
# The elements of a stretch of one axis, with all of the others.
Reader = Callable[[int, slice], Array]


class Period(NamedTuple):
    """An axis repeats its first `length` places, and ends in a tail of its own."""

    size: int
    length: int

    @property
    def repeats(self) -> int:
        return (self.size - 1) // self.length

    @property
    def kept(self) -> int:
        """The size of the axis in a block: one period, and the tail."""
        return self.size - (self.repeats - 1) * self.length

    def stretch(self, first: int, count: int = 1) -> slice:
        """Of some periods. The tail counts as the last."""
        return slice(first * self.length, min((first + count) * self.length, self.size))

    def in_block(self, number: int) -> slice:
        return slice(self.length, None) if number == self.repeats else slice(self.length)

    def sources(self, places: Array) -> Array:
        """Where in the block each place of the axis is."""
        return np.asarray(places % self.length + self.length * (places >= self.repeats * self.length))


Periods = Mapping[int, Period]  # by axis


def along(axis: int, part: slice) -> Window:
    return (*[slice(None)] * axis, part)


def block_of(array: Array, periods: Periods) -> Array:
    """The first period and the tail of some axes."""
    for axis, period in periods.items():
        parts = [array[along(axis, period.stretch(number))] for number in (0, period.repeats)]
        array = np.concatenate(parts, axis)
    return array


def _repeated(block: Array, axis: int, length: int, times: int) -> Array:
    """The first `length` places of an axis so many times, and then the rest."""
    before, after = block.shape[:axis], block.shape[axis + 1 :]
    array = np.empty((*before, block.shape[axis] + (times - 1) * length, *after), block.dtype)
    body = array[along(axis, slice(times * length))].reshape((*before, times, length, *after))
    body[...] = np.expand_dims(block[along(axis, slice(length))], axis)
    array[along(axis, slice(times * length, None))] = block[along(axis, slice(length, None))]
    return array


def as_bits(array: Array) -> Array:
    """Unsigned integers, which compare bit for bit and pickle without a copy."""
    return array.view(f"u{array.itemsize}" if array.itemsize <= 8 else "V16")


def same_bits(one: Array, other: Array) -> bool:
    if one.itemsize > 8:  # NumPy compares those very slowly
        one, other = (np.ascontiguousarray(array).view(np.uint64) for array in (one, other))
    return np.array_equal(as_bits(one), as_bits(other))


def band_axis(shape: Shape, itemsize: int, periods: Periods) -> int:
    """The outermost of which one period is small enough to hold, or else the one with the least."""
    size = math.prod(shape) * itemsize
    return min(periods, key=lambda axis: (max(size // periods[axis].repeats, _WIDEST_BAND), axis))


def bands(shape: Shape, itemsize: int, axis: int, period: Period) -> Iterator[range]:
    """The periods of an axis, a few at a time, and then the tail."""
    run = math.prod(shape[axis + 1 :]) * period.length * itemsize
    count = max(min(_SHORTEST_RUN // run, _WIDEST_BAND // (run * math.prod(shape[:axis]))), 1)
    for first in range(0, period.repeats, count):
        yield range(first, min(first + count, period.repeats))
    yield range(period.repeats, period.repeats + 1)


def windows(shape: Shape, elements: int) -> Iterator[Window]:
    """In row-major order, each of elements that lie together, and of at most so many."""
    if not shape:
        yield ()
        return
    axis = next(axis for axis in range(len(shape)) if math.prod(shape[axis + 1 :]) <= elements)
    step, inner = elements // math.prod(shape[axis + 1 :]), [slice(0, size) for size in shape[axis + 1 :]]
    for *outer, start in product(*map(range, shape[:axis]), range(0, shape[axis], step)):
        yield (*[slice(one, one + 1) for one in outer], slice(start, min(start + step, shape[axis])), *inner)


class Periodic(NamedTuple):
    block: Array
    periods: Periods

    @property
    def shape(self) -> Shape:
        sizes = enumerate(self.block.shape)
        return tuple(self.periods[axis].size if axis in self.periods else size for axis, size in sizes)

    def whole(self) -> Array:
        array = self.block
        for axis, period in sorted(self.periods.items(), reverse=True):
            array = _repeated(array, axis, period.length, period.repeats)
        return array

    def in_block(self, axis: int, places: Array) -> Array:
        return self.periods[axis].sources(places) if axis in self.periods else places

    def band(self, axis: int, numbers: range) -> Array:
        period = self.periods[axis]
        others = {other: own for other, own in self.periods.items() if other != axis}
        one = Periodic(self.block[along(axis, period.in_block(numbers[0]))], others).whole()
        return _repeated(one, axis, one.shape[axis], len(numbers)) if len(numbers) > 1 else one

    def _rows(self, axis: int, step: int) -> Iterator[tuple[int, slice, Array]]:
        others = {other: own for other, own in self.periods.items() if other != axis}
        for start in range(0, size := self.shape[axis], step):
            places = self.in_block(axis, np.arange(start, stop := min(start + step, size)))
            yield axis, slice(start, stop), Periodic(self.block.take(places, axis), others).whole()

    def pieces(self) -> Iterator[tuple[int, slice, Array]]:
        """An axis, a stretch of it, and the elements there. It has at least one axis."""
        if not self.periods:
            yield 0, slice(0, len(self.block)), self.block
            return
        shape, itemsize = self.shape, self.block.itemsize
        period = self.periods[axis := band_axis(shape, itemsize, self.periods)]
        first = next(axis for axis, size in enumerate(shape) if size > 1)
        if axis != first and (row := math.prod(shape[first + 1 :]) * itemsize) <= _WIDEST_BAND:
            yield from self._rows(first, max(_SHORTEST_RUN // row, 1))
            return
        band, made_for = self.block, (0, False)
        for numbers in bands(shape, itemsize, axis, period):
            if made_for != (wanted := (len(numbers), numbers[0] == period.repeats)):
                band, made_for = self.band(axis, numbers), wanted
            yield axis, period.stretch(numbers[0], len(numbers)), band


def periodic_form(array: Array, periods: Periods) -> Periodic | None:
    """None if the array does not repeat so."""
    found = Periodic(block_of(array, periods), periods)
    pieces = found.pieces() if periods else ()
    return found if all(same_bits(array[along(axis, part)], own) for axis, part, own in pieces) else None
