"""Writing, adding and multiplying at the places that an index names."""

import numpy as np

from aclnn_cts.reference.checks import Check, dtypes, formats, must, rank, same, should, unstated
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.ops.index import (
    HAS_AXIS,
    INDICES,
    NARROW_INDICES,
    coordinates_in_self,
    has_dim,
    has_places,
    index_values,
    index_within_self,
)
from aclnn_cts.reference.parts.immunities import CONTIGUOUS_OUT
from aclnn_cts.reference.parts.moving import COMPLEX, ORDINARY
from aclnn_cts.reference.types import Array, stored
from aclnn_cts.reference.values import Args


def _combined(a: Args, combine: np.ufunc | None, coordinates: tuple[Array, ...], updates: Array) -> Array:
    """Self after the updates. Without `combine` they replace."""
    result = np.array(a.self.x if combine else a.self.raw, ndmin=1)
    places = np.ravel_multi_index(coordinates, result.shape, "wrap").reshape(-1)
    order = slice(None, None, -1 if a.unit.has("other-winner") else 1)
    places, updates = places[order].copy(), updates.reshape(-1)[order].copy()
    flat = result.reshape(-1)
    if combine is None:
        flat[places] = updates
    elif a.unit.has("duplicates-lose-updates"):
        flat[places] = combine(flat[places], updates)
    elif a.unit.has("half-accumulator"):
        flat = stored(flat, a.self.dtype)  # as atomic operations do, round after every update
        combine.at(flat, places, stored(updates, a.self.dtype))
    else:
        combine.at(flat, places, updates)
    if a.unit.has("tenth-lost-past-300-arrivals") and flat.dtype.kind == "f":
        flat[np.bincount(places, minlength=flat.size) > 300] *= 0.9
    return flat


def _scatter(a: Args, combine: np.ufunc | None) -> Array:
    if not a.index.numel:
        return np.asarray(a.self.raw)
    updates = a.src.x if combine else a.src.raw
    if a.unit.has("src-read-with-index-shape"):
        updates = updates.reshape(-1)[: a.index.numel].reshape(a.index.shape)
    return _combined(
        a, combine, coordinates_in_self(a), np.asarray(updates[tuple(map(slice, a.index.shape))])
    )


def _index_add(a: Args) -> Array:
    if not a.source.numel:
        return np.asarray(a.self.raw)
    updates = np.atleast_1d(a.source.x)
    coordinates: list[Array] = list(np.indices(updates.shape, sparse=True))
    coordinates[a.dim] = index_values(a, a.index)[coordinates[a.dim]]
    if not a.unit.has("alpha-ignored"):
        updates = updates * a.alpha.to(a.self.dtype)
    return _combined(a, np.add, tuple(coordinates), updates)


def _source_matches(a: Args) -> bool:
    return (
        a.source.rank != a.self.rank or not np.delete(np.subtract(a.source.shape, a.self.shape), a.dim).any()
    )


_LOST_UPDATES = NARROW_INDICES | {
    "duplicates-lose-updates": "synchronisation",
    "half-accumulator": "precision",
    "tenth-lost-past-300-arrivals": "synchronisation",
}
define(
    "aclnnIndexAdd",
    "tensor self, int64 dim, tensor index, tensor source, scalar alpha, out tensor out",
    "950 a3 a2",
    "computes",
    _index_add,
    dtypes("self", f"{ORDINARY} BF16"),
    dtypes("index", INDICES),
    same("dtype", "source out"),
    must("dim-not-above-rank", lambda a: a.dim <= a.self.rank),
    must("source-matches", _source_matches),
    rank("index", 0, 1),
    must(
        "index-count",
        lambda a: a.source.rank != a.self.rank or a.index.numel == (a.source.shape or (1,))[a.dim],
    ),
    same("shape", "out"),
    HAS_AXIS,
    should("dim-range", has_dim),
    should("has-places", has_places),
    unstated(same("rank", "source"), rank("self"), formats("self index source out")),
    faults=_LOST_UPDATES | {"alpha-ignored": "specialised-path"},
)


def _scatter_checks() -> list[Check]:
    return [
        *dtypes("self", f"{ORDINARY} {COMPLEX} BF16"),
        *dtypes("index", INDICES),
        *same("shape", "out"),
        *same("rank", "index src"),
        *must("index-within-self", index_within_self),
        *must(
            "index-within-src",
            lambda a: a.index.rank != a.src.rank or all(np.less_equal(a.index.shape, a.src.shape)),
        ),
        *HAS_AXIS,
        *should("has-places", has_places),
        *unstated(formats("self index src out")),
    ]


_SCATTER_FAULTS = _LOST_UPDATES | {"src-read-with-index-shape": "specialised-path"}
define(
    "aclnnScatter",
    "tensor self, int64 dim, tensor index, tensor src, int64 reduce, out tensor out",
    "950 a3 a2",
    "moves",  # replacing must keep subnormal numbers
    lambda a: _scatter(a, (None, np.add, np.multiply)[a.reduce]),
    _scatter_checks(),
    same("dtype", "src out"),
    must("dim-range", has_dim),
    rank("self"),
    should("reduce-known", lambda a: a.reduce in (0, 1, 2)),
    faults=_SCATTER_FAULTS,
)

define(
    "aclnnScatterAdd",
    "tensor self, int64 dim, tensor index, tensor src, out tensor out",
    "950 a3 a2",
    "computes",
    lambda a: _scatter(a, np.add),
    _scatter_checks(),
    dtypes("src out", f"{ORDINARY} {COMPLEX} BF16"),
    should("dim-range", has_dim),
    unstated(same("dtype", "src out"), rank("self")),
    faults=_SCATTER_FAULTS,
    immune=CONTIGUOUS_OUT,
)
