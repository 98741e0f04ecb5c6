"""Stretches of draws that come again, in their own result or in another.

Whatever stands at some other place, the chance that a stretch equals it is that of the stretch's own values.
So one that is long enough to be very unlikely is found nowhere else. This needs no level of the place where
it comes again, and sees two cores alike among many, or a rare event, which counting pairs does not.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aclnn_cts.tensor.codecs import Array

_MOST_STRETCHES = 128  # evenly spaced, so that each of 64 cores has one
_MOST_SEARCHED = 1 << 25  # bytes, over all stretches. The first is always looked for.


class Repeat(NamedTuple):
    """In elements."""

    start: int
    length: int
    found_at: int


def _unlikely_stretches(got: Array, chances: Array, per_element: int, false_alarm: float) -> Iterator[slice]:
    count = min(max(_MOST_SEARCHED // got.nbytes, 1), _MOST_STRETCHES, chances.size // per_element)
    if not count:
        return
    surprise = np.concatenate([[0], -np.log(chances.clip(1e-300, 1)).cumsum()])
    starts = np.arange(count) * (chances.size // per_element) // count
    enough = math.log(count * got.nbytes / false_alarm)
    for start, end in zip(starts, np.searchsorted(surprise, surprise[starts * per_element] + enough)):
        if end <= chances.size:
            yield slice(int(start), -(-int(end) // per_element))


def repeated_stretch(
    got: Array, chances: Array, per_element: int, false_alarm: float, other: Array | None = None
) -> Repeat | None:
    """One that comes again after its end, or anywhere in `other`. `chances` are those of the first draws."""
    searched = (got if other is None else other).tobytes()
    for stretch in _unlikely_stretches(got, chances, per_element, false_alarm):
        place = searched.find(got[stretch].tobytes(), stretch.stop * got.itemsize if other is None else 0)
        if place >= 0:
            return Repeat(stretch.start, stretch.stop - stretch.start, place // got.itemsize)
    return None
