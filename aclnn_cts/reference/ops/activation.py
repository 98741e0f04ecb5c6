"""Activation functions."""

import math

import numpy as np

from aclnn_cts.reference.checks import dtypes, must, should, unstated
from aclnn_cts.reference.ops.transcendental import erfc
from aclnn_cts.reference.parts.unary import (
    CASTS,
    COMPLEX,
    EVERY,
    FLAT_OUTSIDE_HALF,
    HAS_AXIS,
    ND,
    NEWER_BF16,
    RANK,
    REALS,
    SAME_DTYPE,
    SHAPE,
    SINGLES,
    WHOLE,
    define_function,
    disputed_dtypes,
    unary,
    unary_in_place,
)
from aclnn_cts.reference.types import COMPLEXES, FLOATS, INTEGERS, Array
from aclnn_cts.reference.values import Args

_REAL_SCALARS = " ".join([*FLOATS, *INTEGERS, "BOOL"])
_SELF_DTYPE = dtypes("self", SINGLES, NEWER_BF16)


def sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def normal_distribution(x: Array) -> Array:
    return erfc(np.asarray(x * -math.sqrt(0.5))) / 2


def _gelu(x: Array, approximate: bool) -> Array:
    if not approximate:
        return np.asarray(x * normal_distribution(x))
    return np.asarray(0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))))


def _gelu_as_asked(a: Args) -> Array:
    swapped = a.unit.has("other-form-in-halves") and a.self.dtype != "FLOAT"
    return _gelu(a.self.x, (a.approximate == 1) != swapped or a.unit.has("always-approximate"))


def _elu(a: Args) -> Array:
    x = a.self.x
    alpha, scale, inner = (scalar.to("FLOAT") for scalar in (a.alpha, a.scale, a.input_scale))
    power = x if a.unit.has("input-scale-ignored") else x * inner
    less_one = np.exp(power) - 1 if a.unit.has("cancels-near-zero") else np.expm1(power)
    return np.asarray(np.where(x > 0, x, alpha * less_one) * scale)


def _leaky_relu(a: Args) -> Array:
    x = a.self.x
    sloped = x * a.slope.to("FLOAT")
    return np.asarray(
        np.maximum(x, sloped) if a.unit.has("slope-assumed-small") else np.where(x < 0, sloped, x)
    )


def _softplus(a: Args) -> Array:
    x, beta, threshold = a.self.x, a.beta.to("FLOAT"), a.threshold.to("FLOAT")
    tested = x if a.unit.has("threshold-before-beta") else x * beta
    linear = tested >= threshold if a.unit.has("threshold-inclusive") else tested > threshold
    return np.asarray(np.where(linear, x, np.log1p(np.exp(x * beta)) / beta))


def _hardswish(a: Args) -> Array:
    x = a.self.x
    if a.unit.has("product-overflows"):
        return np.asarray(np.where(x <= -3, 0, x * np.minimum(x + 3, 6) / 6))
    return np.asarray(np.select([x >= 3, x <= -3], [x, np.zeros_like(x)], x * (x + 3) / 6))


def _hardtanh(a: Args) -> Array:
    x, low, high = a.self.x, a.low.to(a.self.dtype), a.high.to(a.self.dtype)
    return np.asarray(np.where(x > high, high, np.where(x < low, low, x)))


def _limits_convert(a: Args) -> bool:
    limits = (a.low, a.high)
    if a.self.dtype in FLOATS:
        return all(np.isfinite(limit.to(a.self.dtype)) for limit in limits)
    return all(limit.dtype not in FLOATS and limit.to(a.self.dtype).item() == limit.value for limit in limits)


unary(
    "aclnnElu",
    "950 a3 a2 310p 910",
    _elu,
    disputed_dtypes("self", SINGLES, {"950 a3 a2 310p": "BF16"}, {EVERY: "DOUBLE"}),
    disputed_dtypes("alpha scale input_scale", _REAL_SCALARS, {}, {EVERY: " ".join(COMPLEXES)}),
    CASTS,
    SHAPE,
    RANK,
    unstated(ND, dtypes("out", REALS, {"950 a3 a2 310p": "BF16"})),
    attributes="scalar alpha, scalar scale, scalar input_scale",
    faults={"input-scale-ignored": "specialised-path", "cancels-near-zero": "precision"},
)
unary(
    "aclnnGelu",
    "950 a3 a2 310p 910",
    lambda a: _gelu(a.self.x, approximate=True),
    _SELF_DTYPE,
    ND,
    SAME_DTYPE,
    SHAPE,
    RANK,
)
unary(
    "aclnnGeluV2",
    "950 a3 a2 310p 910",
    _gelu_as_asked,
    _SELF_DTYPE,
    ND,
    SAME_DTYPE,
    SHAPE,
    unstated(RANK),
    should("known-algorithm", lambda a: a.approximate in (0, 1)),
    attributes="int64 approximate",
    faults={"always-approximate": "specialised-path", "other-form-in-halves": "dispatch"},
)
define_function(
    "aclnnHardsigmoid",
    "950 a3 a2 910",
    lambda x: np.clip(x / 6 + 0.5, 0, 1),
    dtypes("self", f"{SINGLES} INT32", NEWER_BF16),
    ND,
    SAME_DTYPE,
    SHAPE,
    RANK,
    wrong={"slope-of-a-fifth": lambda x: np.clip(x / 5 + 0.5, 0, 1)},
    immune=FLAT_OUTSIDE_HALF,
)
unary(
    "aclnnHardswish",
    "950 a3 a2 910",
    _hardswish,
    dtypes("self out", SINGLES, NEWER_BF16),
    ND,
    SHAPE,
    unstated(RANK),
    faults={"product-overflows": "special-values"},
)
unary(
    "aclnnHardtanh",
    "950 a3 a2 310p 910",
    _hardtanh,
    dtypes("self", f"{REALS} BF16 INT8 UINT8 INT16 INT32 INT64"),
    SAME_DTYPE,
    SHAPE,
    must("limits-in-order", lambda a: not a.low.value > a.high.value),
    unstated(ND, RANK, dtypes("low high", f"{REALS} BF16 {WHOLE}")),
    HAS_AXIS,
    should("limits-convert", _limits_convert),
    work="selects",
    attributes="scalar low, scalar high",
)
unary(
    "aclnnLeakyRelu",
    "950 a3 a2 910",
    _leaky_relu,
    disputed_dtypes("self", SINGLES, NEWER_BF16 | {"910": "DOUBLE"}, {"950 a3 a2": "DOUBLE"}),
    RANK,
    CASTS,
    SHAPE,
    unstated(ND, dtypes("out", REALS, NEWER_BF16)),
    unstated(disputed_dtypes("slope", "FLOAT", {}, {EVERY: "INT32 INT64"})),
    attributes="scalar slope",
    faults={"slope-assumed-small": "specialised-path"},
)
define_function(
    "aclnnMish",
    "950 a3 a2 910",
    lambda x: x * np.tanh(np.log1p(np.exp(x))),
    _SELF_DTYPE,
    SAME_DTYPE,
    SHAPE,
    unstated(ND, RANK),
    wrong={"exp-overflows": lambda x: x * (np.exp(x) * (np.exp(x) + 2)) / (np.exp(x) * (np.exp(x) + 2) + 2)},
)
define_function(
    "aclnnSilu",
    "950 a3 a2 310p 910",
    lambda x: x * sigmoid(x),
    _SELF_DTYPE,
    SAME_DTYPE,
    SHAPE,
    unstated(ND, RANK),
)
unary(
    "aclnnSoftplus",
    "a3 a2 310p 910",
    _softplus,
    _SELF_DTYPE,
    dtypes("beta threshold", _REAL_SCALARS),
    CASTS,
    unstated(ND, RANK, SHAPE, dtypes("out", SINGLES, NEWER_BF16)),
    should("beta-divides", lambda a: a.beta.value),
    attributes="scalar beta, scalar threshold",
    faults={"threshold-before-beta": "specialised-path", "threshold-inclusive": "special-values"},
)

_RELU = unary(
    "aclnnRelu",
    "950 a3 a2 910",
    lambda a: np.maximum(a.self.x, 0),
    disputed_dtypes("self", f"{SINGLES} INT8 INT32 INT64", NEWER_BF16, {EVERY: "UINT8"}),
    SAME_DTYPE,
    RANK,
    SHAPE,
    unstated(ND),
    work="selects",
    immune={"all-negative-as-zero": "negative numbers give 0"},
)
unary_in_place(
    "aclnnInplaceRelu",
    _RELU,
    dtypes("self", f"{SINGLES} INT8 INT32 INT64 UINT8", NEWER_BF16),
    drop="self-dtype-undisputed",
)

_SIGMOID = define_function(
    "aclnnSigmoid",
    "950 a3 a2 310p 910",
    sigmoid,
    dtypes("self out", f"{SINGLES} BF16"),
    ND,
    SHAPE,
    unstated(RANK),
    wrong={"exp-overflows": lambda x: np.exp(x) / (1 + np.exp(x))},
    immune=FLAT_OUTSIDE_HALF,
)
unary_in_place(
    "aclnnInplaceSigmoid",
    _SIGMOID,
    dtypes("self", f"{REALS} {COMPLEX}", NEWER_BF16),
    unstated(ND),
    HAS_AXIS,
    drop="out-dtype",
)

_TANH = define_function(
    "aclnnTanh",
    "950 a3 a2 910",
    np.tanh,
    dtypes("self", f"{SINGLES} {WHOLE}", NEWER_BF16),
    dtypes("out", SINGLES, NEWER_BF16),
    ND,
    RANK,
    SHAPE,
    wrong={
        "exp-overflows": lambda x: (np.exp(2 * x) - 1) / (np.exp(2 * x) + 1),
        "cancels-near-zero": lambda x: 2 * sigmoid(2 * x) - 1,
    },
)
unary_in_place("aclnnInplaceTanh", _TANH, _SELF_DTYPE, unstated(ND, RANK), drop="out-dtype", keeps_zero=True)
