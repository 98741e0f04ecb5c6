"""Lengths of packed sequences, for the inputs that hold them."""

import numpy as np

from aclnn_cts.compare import Array, NoDataError


def with_longest(rng: np.random.Generator, total: int, count: int, longest: int, least: int = 1) -> Array:
    """`count` lengths that add up to `total`, the greatest of which is `longest`."""
    spare, room = total - longest - least * (count - 1), longest - least
    if not 0 <= spare <= room * (count - 1):
        raise NoDataError("no lengths add up to the tokens")
    others = np.zeros(count - 1, np.int64)
    for place in range(count - 1):
        others[place] = rng.integers(max(spare - room * (count - 2 - place), 0), min(room, spare) + 1)
        spare -= others[place]
    return rng.permutation(np.append(others + least, longest))


def edges_of(lengths: Array) -> Array:
    return np.concatenate([[0], lengths.cumsum()])
