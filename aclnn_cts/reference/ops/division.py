"""Elementwise quotients and remainders."""

from dataclasses import replace

import numpy as np

from aclnn_cts.reference.checks import dtypes, must, should
from aclnn_cts.reference.operator import define, define_in_place
from aclnn_cts.reference.parts.elementwise import (
    BROADCAST_FAULTS,
    COMPLEX,
    NEWER_BF16,
    NO_310,
    NOT_310B,
    NOT_310P,
    PAIR,
    PROMOTION_FAULTS,
    REAL,
    TWO_TENSORS,
    USUAL,
    WHOLE,
    WITH_SCALAR,
    is_fractional,
    rows,
)
from aclnn_cts.reference.types import COMPLEXES, Array, converted
from aclnn_cts.reference.values import Args

_ROWS = "self-dtype other-dtype self-format other-format ranks broadcast"
_FRACTIONAL = f"FLOAT FLOAT16 DOUBLE {COMPLEX}"
_WHOLE_BEFORE_950 = NEWER_BF16 | {"a3 a2 310b 910": f"{WHOLE} BOOL"}
_IN_FLOAT32 = {
    "int32-through-float": "integers are divided in float32",
    "int64-through-double": "integers are divided in float32",
}


def _quotient_type(a: Args) -> str | None:
    dtype = PAIR.dtype(a)
    return "FLOAT" if a.product == "950" and dtype and not is_fractional(dtype) else dtype


def _divide(a: Args) -> Array:
    x, y = PAIR.values(a)
    dtype = str(PAIR.dtype(a))
    if not is_fractional(dtype):
        if a.unit.has("integers-truncated"):
            return np.asarray(np.trunc(x / y))
        return np.asarray(x.astype(np.float32) / y.astype(np.float32))
    if a.unit.has("zero-divisor-gives-zero"):
        return np.where(y == 0, 0, x / y)
    return converted(x / y, dtype)


def _rounded(a: Args, toward_zero: bool) -> Array:
    x, y = PAIR.values(a)
    dtype = str(PAIR.dtype(a))
    toward_zero |= a.unit.has("floor-truncates")
    if is_fractional(dtype):
        return converted(np.trunc(x / y) if toward_zero else np.floor(x / y), dtype)
    floor = x // y
    return converted(floor + ((floor < 0) & (floor * y != x)) if toward_zero else floor, dtype)


_DIVIDE_FAULTS = {"integers-truncated": "dispatch", "zero-divisor-gives-zero": "special-values"}
_FLOOR_FAULTS = {"floor-truncates": "special-values"}

_plain = define(
    "aclnnDiv",
    TWO_TENSORS,
    NOT_310P,
    "computes",
    _divide,
    rows(
        f"{_ROWS} cast",
        dtypes("self other", USUAL, NEWER_BF16),
        dtypes("out", _FRACTIONAL, _WHOLE_BEFORE_950),
        PAIR.checks(_quotient_type),
    ),
    faults=BROADCAST_FAULTS | _DIVIDE_FAULTS,
    immune=_IN_FLOAT32,
)
define_in_place(
    "aclnnInplaceDiv",
    replace(
        _plain, immune=_IN_FLOAT32 | {"integers-truncated": "an integer self truncates the quotient anyway"}
    ),
    rows(
        _ROWS,
        dtypes("self", _FRACTIONAL, _WHOLE_BEFORE_950 | {"310b": "BF16"}),
        dtypes("other", USUAL, {"950 a3 a2 310b": "BF16"}),
        PAIR.checks(_quotient_type),
    ),
)
define(
    "aclnnDivs",
    WITH_SCALAR,
    NO_310,
    "computes",
    _divide,
    rows(
        "self-dtype other-dtype self-format ranks cast",
        dtypes("self", USUAL, NEWER_BF16),
        dtypes("other", f"{USUAL} BF16"),
        dtypes("out", _FRACTIONAL, _WHOLE_BEFORE_950),
        PAIR.checks(_quotient_type),
    ),
    faults=PROMOTION_FAULTS | _DIVIDE_FAULTS,
    immune=_IN_FLOAT32,
)
define(
    "aclnnDivMod",
    "tensor self, tensor other, int32 mode, out tensor out",
    NO_310,
    "computes",
    lambda a: _rounded(a, toward_zero=a.mode == 1) if a.mode else _divide(a),
    rows(
        f"{_ROWS} cast",
        dtypes("self other out", USUAL, NEWER_BF16),
        PAIR.checks(lambda a: PAIR.dtype(a) if a.mode else _quotient_type(a)),
    ),
    must("mode", lambda a: 0 <= a.mode <= 2),
    must("complex-not-rounded", lambda a: a.mode not in (1, 2) or PAIR.dtype(a) not in COMPLEXES),
    should("fractional-out", lambda a: a.mode or is_fractional(a.out.dtype), on="950"),
    faults=BROADCAST_FAULTS | _DIVIDE_FAULTS | _FLOOR_FAULTS,
)
define(
    "aclnnFloorDivide",
    TWO_TENSORS,
    NOT_310B,
    "computes",
    lambda a: _rounded(a, toward_zero=False),
    rows(
        f"{_ROWS} cast",
        dtypes("self other", f"{REAL} BOOL", NEWER_BF16),
        dtypes("out", f"{REAL} {COMPLEX}", NEWER_BF16),
        PAIR.checks(),
    ),
    faults=BROADCAST_FAULTS | _FLOOR_FAULTS,
    immune={"small-results-zero": "every result is a whole number"},
)


def _remainder(a: Args) -> Array:
    x, y = PAIR.values(a)
    values = np.fmod(x, y) if a.unit.has("sign-of-dividend") else np.mod(x, y)
    if x.dtype.kind == "i" and not a.unit.has("zero-divisor-gives-zero"):
        values = np.where(y == 0, x, values)
    return converted(values, str(PAIR.dtype(a)))


def _has_remainder_kernel(a: Args) -> bool:
    newer = ["BF16"] if a.product in ("950", "a3", "a2") else []
    return PAIR.dtype(a) in [None, "INT32", "INT64", "FLOAT16", "FLOAT", "DOUBLE", *newer]


define(
    "aclnnRemainderTensorTensor",
    TWO_TENSORS,
    NOT_310B,
    "computes",
    _remainder,
    rows(
        "ranks promotion cast broadcast out-shape",
        PAIR.checks(),
        dtypes("self other", f"{REAL} BOOL", NEWER_BF16),
        dtypes("out", f"{REAL} {COMPLEX}", NEWER_BF16),
    ),
    must("promoted-dtype", _has_remainder_kernel),
    faults=BROADCAST_FAULTS
    | {"sign-of-dividend": "special-values", "zero-divisor-gives-zero": "special-values"},
)
