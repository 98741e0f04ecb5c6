"""Joining and narrowing expectations, also those that must fit another output."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, tee
from typing import Any

import torch

from aclnn_cts.compare import Expected, Filled, Jointly, OneOf, Question, Undefined

Results = tuple[Expected | Undefined, ...]


def by_any(readings: Iterator[Results], question: Question | None = None) -> Results:
    """Each output may follow any of the readings, and later ones are computed only if needed."""
    first = next(readings)
    (kept,) = tee(chain([first], readings), 1)

    def joined(output: int) -> Expected | Undefined:
        def options() -> Iterator[Any]:
            return (one[output] for one in copy(kept))

        if isinstance(first[output], Jointly):
            return Jointly(
                OneOf(one.usual for one in options()),
                lambda outputs: OneOf((one.given(outputs) for one in options()), question),
            )
        return first[output] if isinstance(first[output], Undefined) else OneOf(options(), question)

    return tuple(map(joined, range(len(first))))


def only_where(expected: Expected, where: torch.Tensor) -> Expected:
    """The page gives the other elements no content."""
    if where.all():
        return expected
    if isinstance(expected, Filled):
        return Filled(expected.expected, expected.where & where)
    if isinstance(expected, Jointly):
        given = expected.given
        return Jointly(only_where(expected.usual, where), lambda outputs: only_where(given(outputs), where))
    return Filled(expected, where)


def in_rows(expected: Expected, rows: torch.Tensor, rank: int) -> Expected:
    """With content only in the marked places of the first axes."""
    return only_where(expected, rows.reshape(*rows.shape, *[1] * (rank - rows.ndim)))
