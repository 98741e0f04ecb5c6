"""Normalisation."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from aclnn_cts.reference.checks import (
    Check,
    dtypes,
    each,
    formats,
    must,
    rank,
    same,
    shape,
    should,
    unstated,
)
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.types import Array
from aclnn_cts.reference.values import Args, Tensor, members

_TILING_ERROR = 561002
_FAULTS = {
    "eps-outside-root": "precision",
    "eps-fixed": "stale-state",
    "divides-by-padded-count": "tail",
    "count-less-one-past-500": "precision",
}
_CENTRED_FAULTS = _FAULTS | {
    "difference-of-squares": "precision",
    "sample-variance": "precision",
    "bias-before-weight": "precision",
}


def _floats(names: str) -> list[Check]:
    return dtypes(names, "FLOAT FLOAT16", {"950 a3 a2": "BF16"})


def _mean(a: Args, values: Array, axes: tuple[int, ...], lost: int = 0) -> Array:
    count = math.prod(values.shape[axis] for axis in axes)
    if a.unit.has("divides-by-padded-count") and count > 64:
        count += -count % 8
    if a.unit.has("count-less-one-past-500") and count > 500:
        lost = 1
    return a.unit.divide(a.unit.sum(values, axes, keep=True), count - lost)


def _moments(a: Args, x: Array, axes: tuple[int, ...]) -> tuple[Array, Array]:
    mean = _mean(a, x, axes)
    if a.unit.has("difference-of-squares"):
        return mean, np.maximum(_mean(a, x * x, axes) - mean * mean, 0)
    return mean, _mean(a, np.square(x - mean), axes, lost=a.unit.has("sample-variance"))


def _inverse_root(a: Args, variance: Array) -> Array:
    eps = np.float32(1e-5 if a.unit.has("eps-fixed") else a.eps)
    return np.asarray(
        1 / (np.sqrt(variance) + eps if a.unit.has("eps-outside-root") else np.sqrt(variance + eps))
    )


def _affine(a: Args, values: Array, layout: tuple[int, ...]) -> Array:
    weight = 1 if a.weight is None else a.weight.x.reshape(layout)
    bias = 0 if a.bias is None else a.bias.x.reshape(layout)
    return np.asarray(
        (values + bias) * weight if a.unit.has("bias-before-weight") else values * weight + bias
    )


def _normalise(a: Args, x: Array, axes: tuple[int, ...], layout: tuple[int, ...]) -> tuple[Array, ...]:
    mean, variance = _moments(a, x, axes)
    rstd = _inverse_root(a, variance)
    return _affine(a, (x - mean) * rstd, layout), mean, rstd


def _row_shape(x: Tensor, count: int) -> tuple[int, ...]:
    return x.shape[: x.rank - count] + (1,) * count


define(
    "aclnnLayerNorm",
    "tensor self, ints row, tensor weight?, tensor bias?, double eps, out tensor out, out tensor mean?,"
    " out tensor rstd?",
    "950 a3 a2 310b 910",
    "sums",
    lambda a: _normalise(a, a.self.x, tuple(range(-len(a.row), 0)), a.row),
    _floats("self weight bias out mean rstd"),
    rank("self mean rstd", 0, 8),
    must("row-given", lambda a: a.row),
    must("row-ends-self", lambda a: not a.row or a.self.shape[-len(a.row) :] == a.row),
    shape("weight", lambda a: a.row),
    shape("bias", lambda a: a.row),
    same("shape", "out"),
    unstated(formats("self weight bias out mean rstd"), same("dtype", "out")),
    unstated(each("mean rstd", "shape", lambda one, a: one.shape == _row_shape(a.self, len(a.row)))),
    faults=_CENTRED_FAULTS,
)


def _group_norm(a: Args) -> tuple[Array, ...]:
    per_group = a.channels // a.groups
    x = a.self.x.reshape(a.batch, a.groups, per_group, a.plane)
    if a.unit.has("groups-interleaved"):
        x = x.reshape(a.batch, per_group, a.groups, a.plane).swapaxes(1, 2)
    return _normalise(a, x, (2, 3), (a.groups, per_group, 1))


define(
    "aclnnGroupNorm",
    "tensor self, tensor weight?, tensor bias?, int64 batch, int64 channels, int64 plane, int64 groups,"
    " double eps, out tensor out, out tensor mean, out tensor rstd",
    "950 a3 a2 310p 910",
    "sums",
    _group_norm,
    _floats("self"),
    same("dtype", "weight bias out mean rstd"),
    rank("self", 2, 8),
    must("groups-divide", lambda a: a.groups > 0 and a.channels % a.groups == 0),
    must("eps-positive", lambda a: not a.eps <= 0),
    same("shape", "out"),
    same("format", "out"),
    each("mean rstd", "shape", lambda one, a: one.shape == (a.batch, a.groups)),
    must("batch-matches", lambda a: a.batch == a.self.shape[0]),
    must("channels-match", lambda a: a.channels == a.self.shape[1]),
    must("plane-matches", lambda a: a.plane == math.prod(a.self.shape[2:])),
    each("weight bias", "fits", lambda one, a: one.rank == 1 or one.numel == a.channels),
    unstated(formats("self weight bias mean rstd")),
    unstated(each("weight bias", "shape", lambda one, a: one.shape == (a.channels,))),
    should("affine-given", lambda a: a.weight and a.bias, computes=True),
    faults=_CENTRED_FAULTS | {"groups-interleaved": "specialised-path"},
)


def _channel_axis(a: Args) -> int:
    return a.self.rank - 1 if a.self.format.endswith("C") and len(a.self.format) > 2 else 1


def _batch_norm(a: Args) -> tuple[Any, ...]:
    x, axis = a.self.x, _channel_axis(a)
    layout = (x.shape[axis], *[1] * (x.ndim - 1 - axis))
    if not a.training and not a.unit.has("inference-uses-batch"):
        rstd = _inverse_root(a, a.variance.x.reshape(layout))
        return None, None, _affine(a, (x - a.mean.x.reshape(layout)) * rstd, layout), None, None
    mean, variance = _moments(a, x, tuple(other for other in range(x.ndim) if other != axis))
    rstd, count = _inverse_root(a, variance), np.float32(x.size // x.shape[axis])
    share = np.float32(0 if a.unit.has("running-not-updated") else a.momentum)
    running = [
        None if old is None or not a.training else (1 - share) * old.x + share * new.reshape(-1)
        for old, new in ((a.mean, mean), (a.variance, variance * (count / (count - 1))))
    ]
    saves_rstd = (a.product == "950") != a.unit.has("saves-the-other-statistic")
    saved = (mean, rstd if saves_rstd else variance) if a.training else (None, None)
    return *running, _affine(a, (x - mean) * rstd, layout), *saved


def _is_per_channel(tensor: Tensor, a: Args) -> bool:
    return tensor.shape == (a.self.shape[_channel_axis(a)],)


_PER_CHANNEL, _SAVED = "weight bias mean variance", "saved_mean saved_spread"

define(
    "aclnnBatchNorm",
    "tensor self, tensor weight?, tensor bias?, inout tensor mean?, inout tensor variance?, bool training,"
    " double momentum, double eps, out tensor out, out tensor saved_mean?, out tensor saved_spread?",
    "950 a3 a2 310p 910",
    "sums",
    _batch_norm,
    must("saved-null", lambda a: not a.training or (a.saved_mean and a.saved_spread), status=161001),
    _floats(f"self out {_PER_CHANNEL} {_SAVED}"),
    formats("self", "NC NCL NCHW NCDHW ND", {"950": "NHWC NDHWC"}),
    formats(f"{_PER_CHANNEL} {_SAVED}"),
    rank("self", 2, 8),
    same("format", "out"),
    same("shape", "out"),
    each(_PER_CHANNEL, "shape", _is_per_channel),
    each(_SAVED, "shape", lambda one, a: _is_per_channel(one, a) if a.training else one.rank == 1),
    unstated(same("dtype", "out")),
    should("format-fits-rank", lambda a: a.self.format == "ND" or len(a.self.format) == a.self.rank),
    should("running-given", lambda a: a.training or len([*members((a.mean, a.variance))]) == 2),
    faults=_CENTRED_FAULTS
    | {
        "inference-uses-batch": "dispatch",
        "running-not-updated": "stale-state",
        "saves-the-other-statistic": "dispatch",
    },
)


def _rms_norm(a: Args) -> tuple[Array, Array]:
    x = a.self.x
    rstd = _inverse_root(a, _mean(a, x * x, tuple(range(-a.weight.rank, 0))))
    result = x * rstd * a.weight.x
    if a.unit.has("infinity-negated"):
        result = np.where(np.isinf(x), -x * abs(a.weight.x), result)
    return result, rstd


def _in_tiling(*checks: list[Check]) -> list[Check]:
    return [replace(check, status=_TILING_ERROR) for group in checks for check in group]


define(
    "aclnnRmsNorm",
    "tensor self, tensor weight, double eps, out tensor out, out tensor rstd",
    "950 a3 a2 310p",
    "sums",
    _rms_norm,
    _floats("self weight out"),
    dtypes("rstd", "FLOAT"),
    same("dtype", "out"),
    must(
        "weight-pairs",
        lambda a: a.weight.dtype == a.self.dtype or (a.weight.dtype == "FLOAT" and a.product != "310p"),
    ),
    _in_tiling(
        formats("self weight out rstd"),
        rank("self", 0, 8),
        must(
            "weight-ends-self", lambda a: a.weight.rank and a.self.shape[-a.weight.rank :] == a.weight.shape
        ),
        must("weight-not-empty", lambda a: a.weight.numel),
        same("shape", "out"),
        shape("rstd", lambda a: _row_shape(a.self, a.weight.rank)),
    ),
    faults=_FAULTS | {"infinity-negated": "special-values"},
    immune={"infinity-negated on 310p": "no input is infinite"},
)
