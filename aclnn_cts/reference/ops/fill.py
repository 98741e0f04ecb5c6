"""Tensors made from scalars."""

import math

import numpy as np

from aclnn_cts.reference.checks import dtypes, formats, must, rank, should, unstated
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts.immunities import CONTIGUOUS_OUT
from aclnn_cts.reference.parts.moving import BF16, ORDINARY, broadcasts_to
from aclnn_cts.reference.types import INTEGERS, STORAGE, Array, can_cast, common_type, stored
from aclnn_cts.reference.values import Args

_PRODUCTS = "950 a3 a2 310p 910"
_UNIFORM = {"output-order-ignored": "every element gets the same value"}
_NARROW_VALUE = {"value-through-float": "precision"}


def _value(a: Args) -> Array:
    value = a.value.to("FLOAT") if a.unit.has("value-through-float") else a.value.value
    return stored(value, a.self.dtype)


define(
    "aclnnInplaceFillScalar",
    "out tensor self, scalar value",
    _PRODUCTS,
    "moves",
    lambda a: np.full(a.self.shape, _value(a)),
    dtypes("self", f"{ORDINARY} COMPLEX64 COMPLEX128", {"950 a3 a2": "BF16 UINT16 UINT32 UINT64"}),
    rank("self"),
    should("value-converts", lambda a: can_cast(a.value.dtype, a.self.dtype), computes=True),
    should("unsigned-unmixed", lambda a: common_type(a.value.dtype, a.self.dtype), computes=True),
    unstated(formats("self")),
    faults=_NARROW_VALUE,
    immune=_UNIFORM,
)


def _masked_fill(a: Args) -> Array:
    mask = np.resize(a.mask.raw, a.self.shape) if a.unit.has("broadcast-as-cycle") else a.mask.raw
    return np.where(mask, _value(a), a.self.raw)


define(
    "aclnnInplaceMaskedFillScalar",
    "inout tensor self, tensor mask, scalar value",
    _PRODUCTS,
    "moves",
    _masked_fill,
    dtypes("self", "BOOL INT8 INT32 INT64 FLOAT FLOAT16", BF16),
    dtypes("mask", "BOOL"),
    formats("self mask"),
    must("mask-broadcasts", lambda a: broadcasts_to(a.mask.shape, a.self.shape)),
    must("value-converts", lambda a: can_cast(a.value.dtype, a.self.dtype)),
    faults=_NARROW_VALUE | {"broadcast-as-cycle": "specialised-path"},
)

define(
    "aclnnInplaceZero",
    "out tensor self",
    _PRODUCTS,
    "moves",
    lambda a: np.zeros(a.self.shape, STORAGE[a.self.dtype]),
    dtypes(
        "self",
        f"{ORDINARY} UINT16 COMPLEX64 COMPLEX128",
        {"950": "FLOAT8_E5M2 FLOAT8_E4M3FN HIFLOAT8"} | BF16,
    ),
    unstated(formats("self")),
    immune=_UNIFORM,
)


def _arange(a: Args) -> Array:
    dtype = "INT64" if a.out.dtype in INTEGERS else "DOUBLE" if a.out.dtype == "DOUBLE" else "FLOAT"
    if a.unit.has("counts-in-float"):
        dtype = "FLOAT"
    start, step = a.start.to(dtype), a.step.to(dtype)
    if a.unit.has("sequential-sums"):
        return np.cumsum(np.append(start, np.full(a.out.numel - 1, step)), dtype=start.dtype)
    positions = np.arange(a.out.numel).astype(np.float16 if a.unit.has("positions-in-half") else start.dtype)
    return np.asarray(start + positions * step)


define(
    "aclnnArange",
    "scalar start, scalar end, scalar step, out tensor out",
    _PRODUCTS,
    "computes",
    _arange,
    dtypes("start end step", ORDINARY, BF16),
    dtypes("out", "FLOAT16 FLOAT DOUBLE INT32 INT64", BF16),
    must("direction", lambda a: not (a.end.value - a.start.value) * a.step.value < 0),
    should("step-not-zero", lambda a: a.step.value),
    should("out-shape", lambda a: a.out.shape == (math.ceil((a.end.value - a.start.value) / a.step.value),)),
    unstated(formats("out")),
    faults={"counts-in-float": "precision", "positions-in-half": "precision"},
    immune=CONTIGUOUS_OUT
    | {"refuse-empty": "no valid call has an empty range", "column-path": "out has one axis"},
)
