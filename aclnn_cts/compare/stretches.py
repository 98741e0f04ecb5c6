"""Stretches of draws that come again, in their own result or in another.

Whatever stands at some other place, the chance that a stretch equals it is that of the stretch's own values.
So one that is long enough to be very unlikely is found nowhere else. This needs no level of the place where
it comes again, and sees two cores alike among many, or a rare event, which counting pairs does not.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from aclnn_cts.tensor.codecs import Array

_MOST_STRETCHES = 128  # evenly spaced, so that each of 64 cores has one
_MOST_SEARCHED = 1 << 25  # bytes, over all stretches. The first is always looked for.
_WORDS_OF_BLOCK = 4  # of 8 bytes; a kernel writes 32 bytes at a time
_MOST_RUNS, _MOST_OF_RUN = 8, 1 << 16  # that are weighed, and elements of each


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


def _longest_runs(got: Array) -> list[slice]:
    """Of whole blocks that repeat one word. Each word has one, or a likely value would hide the others."""
    octets, size = np.ascontiguousarray(got).view(np.uint8), 8 * _WORDS_OF_BLOCK
    words = octets[: octets.size // size * size].view(np.uint64).reshape(-1, _WORDS_OF_BLOCK)
    blocks = np.flatnonzero(words[:, 0] == words[:, -1])
    if not (blocks := blocks[(words[blocks] == words[blocks, :1]).all(axis=1)]).size:
        return []
    own = words[blocks, 0]
    firsts = np.flatnonzero(np.append(True, (np.diff(blocks) > 1) | (own[1:] != own[:-1])))
    lengths = np.diff(firsts, append=blocks.size)
    order = np.argsort(-lengths, kind="stable")
    longest = order[np.sort(np.unique(own[firsts[order]], return_index=True)[1])[:_MOST_RUNS]]
    step = size // got.itemsize
    return [
        slice(start * step, (start + length) * step)
        for start, length in zip(blocks[firsts[longest]].tolist(), lengths[longest].tolist())
    ]


def stuck_run(got: Array, chances_of: Callable[[slice], Array], false_alarm: float) -> slice | None:
    """A tile that nothing wrote, or that got one value. It shows where no other test looks."""
    for run in _longest_runs(got):
        # The first word may be any, and the chance is that of its coming again and again.
        rest = slice(run.start + max(8 // got.itemsize, 1), min(run.stop, run.start + _MOST_OF_RUN))
        if -np.log(chances_of(rest).clip(1e-300, 1)).sum() > math.log(got.size / false_alarm):
            return run
    return None
