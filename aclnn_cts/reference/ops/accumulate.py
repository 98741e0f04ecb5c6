"""Reductions that add or multiply, and the running sum."""

import numpy as np

from aclnn_cts.reference.checks import formats, must, rank, same, should, unstated
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts.axes import (
    DIM_RANGE,
    DIM_UNIQUE,
    HAS_AXES,
    ONE_RESULT,
    PRODUCTS,
    REALS,
    RESULT_HAS_AXIS,
    SCALAR_WITHOUT_DIM,
    SCATTERED_AXES,
    WHOLE_TENSOR_IMMUNE,
    is_undisputed,
    lines_of,
    reduced_shape,
    typed,
)
from aclnn_cts.reference.types import COMPLEXES, Array, can_cast, converted
from aclnn_cts.reference.values import Args

_NUMBERS = f"{REALS} COMPLEX64 COMPLEX128"
_OVER_AXES = "tensor self, ints dim, bool keep, dtype dtype, out tensor out"
_OUT_IS_DTYPE = must("out-is-dtype", lambda a: a.out.dtype == a.dtype)
_SELF_CONVERTS = must("self-converts", lambda a: can_cast(a.self.dtype, a.dtype))
_UNDISPUTED = should("self-undisputed", lambda a: is_undisputed(a.self.dtype, a.dtype), computes=True)
_EMPTY_IS_REAL = should("empty-is-real", lambda a: a.self.numel or a.out.dtype not in COMPLEXES)
_DIM_GIVEN = should("dim-given", lambda a: a.dim or not a.self.rank, computes=True)
_WIDENING = {"widens-after-reducing": "precision"}


def _elements(a: Args) -> Array:
    return a.self.x if a.unit.has("widens-after-reducing") else a.self.to(a.dtype)


def _sum(a: Args) -> Array:
    lines = lines_of(a, _elements(a))
    return np.asarray(lines.any(1)) if lines.dtype == bool else a.unit.sum(lines, 1)


def _mean(a: Args) -> Array:
    lines = lines_of(a, a.self.to(a.dtype))
    count = lines.shape[1]
    if a.unit.has("count-padded") and count > 8:
        count += -count % 8
    if a.unit.has("count-plus-one-past-2000") and count > 2000:
        count += 1
    if lines.dtype.kind in "iu":
        totals = a.unit.sum(lines.astype(np.int64), 1)
        return np.asarray((totals - np.fmod(totals, count)) // max(count, 1))
    return converted(a.unit.divide(a.unit.sum(lines, 1), count), a.dtype)


def _product(a: Args) -> Array:
    lines = lines_of(a, _elements(a))
    if a.unit.has("product-drops-tail") and lines.shape[1] > 64:
        lines = lines[:, : lines.shape[1] // 8 * 8]
    if a.unit.has("half-product") and lines.dtype == np.float32:
        lines = lines.astype(np.float16)
    return np.asarray(lines.prod(1, dtype=lines.dtype))


def _log_sum_exp(a: Args) -> Array:
    lines = lines_of(a, a.self.x.astype(np.float32))
    shift = lines.max(1, initial=-np.inf)
    if not a.unit.has("shifts-by-infinity"):
        shift[np.isinf(shift)] = 0
    if a.unit.has("no-shift"):
        shift[:] = 0
    return np.asarray(np.log(a.unit.sum(np.exp(lines - shift[:, None]), 1)) + shift)


def _variance_and_mean(a: Args) -> tuple[Array, Array]:
    lines = lines_of(a, a.self.x)
    count = lines.shape[1]
    mean = a.unit.divide(a.unit.sum(lines, 1), count)
    if a.unit.has("difference-of-squares"):
        squares = a.unit.sum(lines * lines, 1) - count * mean * mean
    else:
        squares = a.unit.sum(np.square(lines - mean[:, None]), 1)
    correction = bool(a.correction) if a.unit.has("correction-as-flag") else a.correction
    if a.unit.has("biased-past-500") and count > 500:
        correction = 0
    return a.unit.divide(squares, max(count - correction, 0)), mean


def _running_sum(a: Args) -> Array:
    values = np.moveaxis(np.atleast_1d(_elements(a)), a.dim, -1)
    sums = a.unit.running_sum(values, -1)
    if a.unit.has("carry-lost") and sums.shape[-1] > 2048:
        sums[..., 2048:] = a.unit.running_sum(values[..., 2048:], -1)
    return np.moveaxis(sums, -1, a.dim)


def _has_cast_path(a: Args) -> bool:
    pair = {a.self.dtype, a.dtype}
    return "COMPLEX64" not in pair or pair - {"COMPLEX64"} <= {"FLOAT", "BF16"}


define(
    "aclnnReduceSum",
    _OVER_AXES,
    PRODUCTS,
    "sums",
    _sum,
    typed("self out", f"{_NUMBERS} BOOL"),  # dtype must equal out's, so this covers it
    _OUT_IS_DTYPE + DIM_RANGE + DIM_UNIQUE + reduced_shape("out"),
    unstated(formats("self out"), rank("self")),
    should("self-converts", lambda a: can_cast(a.self.dtype, a.dtype), computes=True),
    _DIM_GIVEN + _EMPTY_IS_REAL,
    faults=SCATTERED_AXES | _WIDENING,
)
define(
    "aclnnMean",
    _OVER_AXES,
    PRODUCTS,
    "sums",
    _mean,
    typed("self dtype out", _NUMBERS),
    formats("self out"),
    DIM_RANGE + DIM_UNIQUE + reduced_shape("out") + _SELF_CONVERTS,
    must("dtype-converts", lambda a: can_cast(a.dtype, a.out.dtype)),
    unstated(rank("self")),
    should("dtype-undisputed", lambda a: is_undisputed(a.dtype, a.out.dtype)),
    _DIM_GIVEN + _UNDISPUTED + _EMPTY_IS_REAL,
    faults={"count-padded": "tail", "count-plus-one-past-2000": "precision", **SCATTERED_AXES},
)

_PRODUCT_CHECKS = [
    *typed("self", f"{_NUMBERS} BOOL"),
    *(_SELF_CONVERTS + _OUT_IS_DTYPE + _UNDISPUTED + _EMPTY_IS_REAL),
    *unstated(typed("out", f"{_NUMBERS} BOOL"), formats("self out")),
]
_PRODUCT_FAULTS = {"product-drops-tail": "tail", "half-product": "precision", **_WIDENING}
define(
    "aclnnProd",
    "tensor self, dtype dtype, out tensor out",
    PRODUCTS,
    "computes",
    _product,
    _PRODUCT_CHECKS,
    rank("self"),  # the check on out's shape covers its rank
    ONE_RESULT + RESULT_HAS_AXIS,
    faults=_PRODUCT_FAULTS,
    immune={"cache-ignores-attributes": "the only attribute is the dtype of out", **WHOLE_TENSOR_IMMUNE},
)
define(
    "aclnnProdDim",
    "tensor self, int64 dim, bool keep, dtype dtype, out tensor out",
    PRODUCTS,
    "computes",
    _product,
    _PRODUCT_CHECKS,
    rank("self out"),
    DIM_RANGE,
    unstated(reduced_shape("out")),
    faults=_PRODUCT_FAULTS,
)
define(
    "aclnnLogSumExp",
    "tensor self, ints dim, bool keep, out tensor out",
    PRODUCTS,
    "sums",
    _log_sum_exp,
    typed("self", "FLOAT FLOAT16 INT8 INT16 INT32 INT64 UINT8 BOOL"),
    typed("out", "FLOAT FLOAT16"),
    rank("self"),  # the check on out's shape covers its rank
    DIM_RANGE + DIM_UNIQUE + reduced_shape("out"),
    unstated(formats("self out")),
    should("out-converts", lambda a: can_cast(a.out.dtype, a.self.dtype), computes=True),
    _DIM_GIVEN,
    faults={"no-shift": "special-values", "shifts-by-infinity": "special-values", **SCATTERED_AXES},
)

_SPREAD = "tensor self, ints dim?, int64 correction, bool keep, out tensor out"
_SPREAD_FAULTS = {
    "difference-of-squares": "precision",
    "correction-as-flag": "dispatch",
    "biased-past-500": "precision",
    **SCATTERED_AXES,
}
define(
    "aclnnStd",
    _SPREAD,
    PRODUCTS,
    "sums",
    lambda a: np.sqrt(_variance_and_mean(a)[0]),
    typed("self out", "FLOAT FLOAT16"),
    DIM_RANGE + DIM_UNIQUE + reduced_shape("out"),
    unstated(formats("self out"), rank("self")),
    SCALAR_WITHOUT_DIM,
    faults=_SPREAD_FAULTS,
)
define(
    "aclnnVarMean",
    f"{_SPREAD}, out tensor mean",
    "950 a3 a2 910",
    "sums",
    _variance_and_mean,
    typed("self out mean", "FLOAT FLOAT16"),
    rank("self"),
    DIM_RANGE + DIM_UNIQUE + reduced_shape("out mean"),
    unstated(formats("self out mean")),
    HAS_AXES,
    faults=_SPREAD_FAULTS,
)
define(
    "aclnnCumsum",
    "tensor self, int64 dim, dtype dtype, out tensor out",
    f"{PRODUCTS} 310b",
    "sums",
    _running_sum,
    typed("out", _NUMBERS),
    _SELF_CONVERTS + _OUT_IS_DTYPE + DIM_RANGE,
    same("shape", "out"),
    rank("self"),  # out has the same shape
    unstated(typed("self", _NUMBERS), formats("self out")),
    _UNDISPUTED,
    should("cast-packed", lambda a: a.self.is_packed or a.self.dtype not in set(COMPLEXES) - {a.dtype}),
    should("cast-path", _has_cast_path, on="950"),
    faults={"carry-lost": "tail", **_WIDENING},
    immune={"sum-drops-*": "a running sum has no last reduction step"},
)
