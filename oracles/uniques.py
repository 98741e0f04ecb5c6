"""The distinct elements or slices of a tensor, where each went, and how often each came."""

import math
from collections.abc import Mapping

import numpy as np
import torch

from aclnn_cts.compare import (
    Exact,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Satisfies,
    Shaped,
    Undefined,
    float_limits,
    is_float,
)

Results = tuple[Shaped, Expected | Undefined, Shaped | Undefined]

_UNWANTED = Undefined("the call does not ask for it")
_HAS_NAN = Undefined("self holds a NaN, and no page says whether two are alike")


def _slices(values: torch.Tensor, dim: int | None) -> torch.Tensor:
    """Along the first axis. Without `dim`, they are the elements."""
    return values.reshape(-1) if dim is None else values.movedim(dim, 0)


def _rows(slices: torch.Tensor) -> torch.Tensor:
    return slices.reshape(len(slices), math.prod(slices.shape[1:]))


def with_duplicates(
    rng: np.random.Generator, x: Operand, dim: int | None, in_runs: bool, one_zero: bool = False
) -> dict[str, torch.Tensor]:
    """Most calls get slices that come again, and some that differ from another in one element alone."""
    values = x.wide.masked_fill(x.wide.isnan(), 1)
    if one_zero and is_float(x):  # also where subnormal numbers are flushed
        values = values.where(values.abs() >= float_limits(x.dtype).smallest_normal, values.abs())
    slices = _slices(values, dim)
    rows, count = _rows(slices), len(slices)
    if x.numel and rng.random() < 0.8:
        kinds = max(int(count * rng.choice([0.02, 0.3, 0.7])), min(count, 2))
        picked = rng.integers(kinds, size=count)
        copies = rows[rng.choice(count, kinds)[np.sort(picked) if in_runs else picked]]
        if rows.shape[1] > 1:
            odd = np.flatnonzero(rng.random(count) < 0.2)
            column = rng.choice([0, -1, int(rng.integers(rows.shape[1]))], len(odd))
            copies[odd, column] = rows[odd, column]
        slices = copies.reshape(slices.shape)
    return {"self": slices if dim is None else slices.movedim(0, dim)}


def _ranks(rows: torch.Tensor, dtype: str) -> torch.Tensor:
    """Each row's place among the distinct ones, in the order of a dictionary."""
    keys = (rows ^ -(2**63) if dtype == "UINT64" else rows).numpy()  # its top half reads negative
    order = torch.from_numpy(np.lexsort(keys.T[::-1]))
    return torch.empty_like(order).index_copy_(0, order, _is_new(rows[order]).cumsum(0) - 1)


def _is_new(rows: torch.Tensor) -> torch.Tensor:
    """Which rows differ from the one before."""
    return torch.cat([torch.ones(min(len(rows), 1), dtype=torch.bool), (rows[1:] != rows[:-1]).any(1)])


def _counted(values: torch.Tensor) -> Exact:
    """A device may compare by subtracting, and so read subnormal numbers as zero."""
    return Exact(values, arithmetic=True)


def _kept(x: Operand, dim: int | None, places: torch.Tensor) -> torch.Tensor:
    return x.wide.reshape(-1)[places] if dim is None else x.wide.index_select(dim, places)


def consecutive(x: Operand, dim: int | None, inverse: bool, counts: bool) -> Results | Undefined:
    if x.wide.isnan().any():
        return _HAS_NAN
    is_new = _is_new(_rows(_slices(x.wide, dim)))
    kept, runs = _kept(x, dim, is_new.nonzero()[:, 0]), is_new.cumsum(0) - 1
    return (
        Shaped(kept.shape, _counted(kept)),
        _counted(runs.reshape(x.shape) if dim is None else runs) if inverse else _UNWANTED,
        Shaped((int(is_new.sum()),), _counted(runs.bincount())) if counts else _UNWANTED,
    )


def distinct(
    x: Operand, dim: int | None, ordered: bool, inverse: bool, counts: bool, two_zeros: bool = False
) -> Results | Undefined:
    """Unless `ordered`, the values may come in any order, which the other outputs must then follow."""
    wide = x.wide
    if wide.isnan().any():
        return _HAS_NAN
    if two_zeros and is_float(x) and len(wide[wide == 0].signbit().unique()) > 1:
        return Undefined("self holds both zeros, which this product may keep apart")
    rows = _rows(_slices(wide, dim))
    ranks = _ranks(rows, x.dtype)
    times = ranks.bincount()
    one_of_each = torch.zeros_like(times).scatter_(0, ranks, torch.arange(len(ranks)))
    kept = _kept(x, dim, one_of_each)

    def ranks_of(got: torch.Tensor) -> torch.Tensor | None:
        """Of the target's values, if they are the right ones."""
        own = _rows(_slices(got, dim))
        found = _ranks(own, x.dtype)
        return (
            found
            if found.unique().numel() == len(own) and torch.equal(own, rows[one_of_each[found]])
            else None
        )

    def order_in(outputs: Mapping[str, torch.Tensor]) -> torch.Tensor:
        found = ranks_of(outputs["valueOut"])
        return torch.arange(len(times)) if found is None else found

    values: Expected = _counted(kept)
    if not ordered:
        values = Satisfies(values, lambda got: torch.tensor(ranks_of(got) is not None))
    elif dim is not None:
        # Older PyTorch swaps dim with the first axis, and so compares a slice's elements in another order.
        swapped = _ranks(_rows(kept.transpose(dim, 0)), x.dtype).argsort()
        values = OneOf((values, _counted(kept.index_select(dim, swapped))))
    places = ranks.reshape(x.shape) if dim is None else ranks
    went = Jointly(_counted(places), lambda outputs: _counted(order_in(outputs).argsort()[places]))
    came = Jointly(_counted(times), lambda outputs: _counted(times[order_in(outputs)]))
    return (
        Shaped(kept.shape, values),
        went if inverse else _UNWANTED,
        Shaped(times.shape, came) if counts else _UNWANTED,
    )


def without_counts(
    x: Operand, ordered: bool, inverse: bool, two_zeros: bool
) -> tuple[Shaped, Expected | Undefined] | Undefined:
    results = distinct(x, None, ordered, inverse, False, two_zeros)
    return results if isinstance(results, Undefined) else results[:2]
