"""The fields that a page defines in the split of an indexer's queries. No argument tells how many cores."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch

from aclnn_cts.compare import Exact, Expected, Filled, OneOf, Undefined, ceil_div

_FIELDS = 64
_CORES = range(64, 0, -1)
_NO_QUERY = Undefined("the page does not say how no queries are split")


def _totals(queries: Sequence[Any]) -> list[int]:
    """Of the queries that are used and then of all, from running totals, used lengths, and B * S1."""
    ends, used, unpacked = queries
    whole = int(ends.wide[-1]) if ends else unpacked
    return [int(used.wide.sum()), whole] if used and used.numel else [whole]


def _any_of(places: Sequence[int], options: Iterable[Sequence[int]]) -> Expected:
    index = torch.tensor(places)
    fields = (
        torch.zeros(_FIELDS, dtype=torch.int64).index_put((index,), torch.tensor(one)) for one in options
    )
    return Filled(
        OneOf(map(Exact, fields)), torch.zeros(_FIELDS, dtype=torch.bool).index_fill(0, index, True)
    )


def total_and_reserved(queries: Sequence[Any], place: int, reserved: Sequence[int]) -> Expected | Undefined:
    """The page has no formula for the other fields, and does not say whether unused queries count."""
    totals, zeros = _totals(queries), range(*reserved)
    if min(totals) <= 0:
        return _NO_QUERY
    return _any_of([place, *zeros], ([total] + [0] * len(zeros) for total in totals))


def sparse(queries: Sequence[Any], is_950: bool) -> Expected | Undefined:
    if not is_950:
        return total_and_reserved(queries, 1, (3, 8))
    if min(totals := _totals(queries)) <= 0:
        return _NO_QUERY

    def dealt(total: int, cores: int) -> list[int]:
        most = ceil_div(total, cores)
        return [total, most, most - 1, most * cores - total, min(total, cores)]

    return _any_of(range(5), (dealt(total, cores) for total in totals for cores in _CORES))


def long_and_short_cores(queries: Sequence[Any]) -> Expected | Undefined:
    """Idle cores may count as short ones or not, which is as if there were a core for each query."""
    if (total := _totals(queries)[0]) <= 0:
        return _NO_QUERY

    def dealt(cores: int) -> list[int]:
        each, left = divmod(total, cores)
        return [left, cores - left, each + 1, each] if left else [cores, 0, each, 0]

    return _any_of(range(4), map(dealt, _CORES))
