"""Elementwise operators that do not round: signs, whole numbers, logic and replacement."""

import numpy as np

from aclnn_cts.reference.checks import dtypes, formats, must, should, unstated
from aclnn_cts.reference.operator import Kernel
from aclnn_cts.reference.parts.immunities import CONTIGUOUS_OUT
from aclnn_cts.reference.parts.unary import (
    CASTS,
    COMPLEX,
    EVERY,
    HAS_AXIS,
    ND,
    NEWER_BF16,
    PACKED_OUT,
    RANK,
    REALS,
    SAME_DTYPE,
    SHAPE,
    SINGLES,
    STAYS_COMPLEX,
    WHOLE,
    disputed_dtypes,
    unary,
)
from aclnn_cts.reference.types import INTEGERS, Array
from aclnn_cts.reference.values import Args

_PART = {"COMPLEX32": "FLOAT16", "COMPLEX64": "FLOAT"}
_ZERO_SIGN = {"wrong-zero-sign": "special-values"}
_ROUNDED_INPUT = "float-through-bf16 half-through-bf16 int32-through-float int64-through-double"


def _to_whole(function: np.ufunc) -> Kernel:
    def kernel(a: Args) -> Array:
        x = a.self.x
        if x.dtype.kind != "f":
            return np.asarray(x)
        if a.unit.has("ties-away-from-zero"):
            return np.asarray(np.where(abs(x) % 1 == 0.5, x + np.sign(x) / 2, function(x)))
        if a.unit.has("by-way-of-int32"):
            return np.asarray(np.where(np.isfinite(x), function(x).clip(-(2**31), 2**31), x))
        return np.asarray(function(x))

    return kernel


def _absolute(a: Args) -> Array:
    x = a.self.x
    return np.asarray(
        np.where(x < 0, -x, x) if a.unit.has("wrong-zero-sign") and x.dtype.kind == "f" else abs(x)
    )


def _sign(a: Args) -> Array:
    x = a.self.x
    if a.unit.has("zero-is-positive"):
        x = np.where(x == 0, np.ones_like(x), x)
    if x.dtype.kind == "c":
        return np.asarray(np.where(x == 0, x, x / abs(x)))
    return np.asarray(x if x.dtype.kind == "b" else np.sign(x))


def _nan_to_num(a: Args) -> Array:
    above, below = (a.neginf, a.posinf) if a.unit.has("infinities-swapped") else (a.posinf, a.neginf)
    return np.asarray(np.nan_to_num(a.self.x, nan=a.nan, posinf=above, neginf=below))


unary(
    "aclnnAbs",
    "950 a3 a2 310p 910",
    _absolute,
    dtypes("self", f"{REALS} {WHOLE}", {"950 a3 a2": "BF16 COMPLEX32 COMPLEX64"}),
    formats("self"),
    RANK,
    SHAPE,
    must("out-real-dtype", lambda a: a.out.dtype == _PART.get(a.self.dtype, a.self.dtype)),
    unstated(formats("out")),
    immune={"largest-as-negative": "the function is even"},
    work="converts",
    faults=_ZERO_SIGN,
)
unary(
    "aclnnNeg",
    "950 a3 a2 310b 910",
    lambda a: 0 - a.self.x if a.unit.has("wrong-zero-sign") else -a.self.x,
    dtypes("self out", f"{REALS} {COMPLEX} INT8 INT32 INT64", NEWER_BF16),
    CASTS,
    SHAPE,
    unstated(ND, RANK, STAYS_COMPLEX),
    should("stays-floating", lambda a: a.self.dtype in INTEGERS or a.out.dtype not in INTEGERS),
    work="converts",
    faults=_ZERO_SIGN,
)
unary(
    "aclnnSign",
    "950 a3 a2",
    _sign,
    dtypes("self", f"{REALS} BF16 {COMPLEX} INT32 INT64 BOOL"),
    ND,
    SHAPE,
    SAME_DTYPE,
    unstated(RANK),
    HAS_AXIS,
    faults={"zero-is-positive": "special-values"},
    immune={_ROUNDED_INPUT: "rounding keeps the sign", "nan-as-zero": "the page gives NaN no sign"},
    work="converts",
)

_WIDTH = {"by-way-of-int32": "integer-width"}
unary(
    "aclnnCeil",
    "950 a3 a2 310p 910",
    _to_whole(np.ceil),
    dtypes("self", REALS, NEWER_BF16),
    SAME_DTYPE,
    SHAPE,
    RANK,
    unstated(ND),
    faults=_WIDTH,
    work="converts",
)
unary(
    "aclnnFloor",
    "950 a3 a2 910",
    _to_whole(np.floor),
    dtypes("self", " ".join([REALS, *INTEGERS]), NEWER_BF16),
    ND,
    SAME_DTYPE,
    SHAPE,
    RANK,
    should(
        "wide-unsigned-packed",
        lambda a: (
            a.self.dtype not in ("UINT16", "UINT32", "UINT64") or (a.self.is_packed and a.out.is_packed)
        ),
    ),
    faults=_WIDTH,
    work="converts",
)
unary(
    "aclnnRound",
    "950 a3 a2 910",
    _to_whole(np.rint),
    dtypes("self", f"{REALS} INT32 INT64", NEWER_BF16),
    ND,
    SHAPE,
    SAME_DTYPE,
    unstated(RANK),
    faults=_WIDTH | {"ties-away-from-zero": "precision"},
    work="converts",
)
unary(
    "aclnnTrunc",
    "950 a3 a2 310p 910",
    _to_whole(np.trunc),
    dtypes("self", SINGLES, {"950 a3 a2 310p": "BF16", "950": "INT32 INT8 UINT8"}),
    SAME_DTYPE,
    RANK,
    SHAPE,
    unstated(ND),
    faults=_WIDTH,
    work="converts",
)

unary(
    "aclnnBitwiseNot",
    "950 a3 a2 310p 910",
    lambda a: ~a.self.x,
    dtypes("self", WHOLE),
    SAME_DTYPE,
    SHAPE,
    unstated(ND, RANK),
    PACKED_OUT,
    work="selects",
    immune=CONTIGUOUS_OUT,
)
unary(
    "aclnnLogicalNot",
    "950 a3 a2 310p 910",
    lambda a: a.self.x == 0,
    dtypes("self out", f"{REALS} {WHOLE}", NEWER_BF16),
    SHAPE,
    unstated(ND, RANK),
    immune={f"{_ROUNDED_INPUT} largest-as-negative infinity-as-one": "what is not zero stays so"},
    work="converts",
)
unary(
    "aclnnIsFinite",
    "950 a3 a2 910",
    lambda a: np.isfinite(a.self.x),
    disputed_dtypes("self", REALS, NEWER_BF16, {EVERY: WHOLE}),
    dtypes("out", "BOOL"),
    RANK,
    SHAPE,
    unstated(ND),
    work="selects",
    immune={"all-negative-as-zero largest-as-negative": "what is finite stays so"},
)
unary(
    "aclnnNanToNum",
    "950 a3 a2",
    _nan_to_num,
    dtypes("self", f"{SINGLES} BF16 {WHOLE}"),
    formats("self"),
    SAME_DTYPE,
    SHAPE,
    RANK,
    unstated(formats("out")),
    work="selects",
    attributes="float nan, float posinf, float neginf",
    faults={"infinities-swapped": "special-values"},
)
