"""Nearest-neighbour resizing and its gradient."""

from functools import partial

import numpy as np

from aclnn_cts.reference.checks import (
    Check,
    dtypes,
    formats,
    length,
    must,
    rank,
    same,
    shape,
    should,
    unstated,
)
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts.immunities import NEVER_EMPTY
from aclnn_cts.reference.parts.resizing import (
    NOT_EMPTY,
    OUT_HAS_SIZE,
    SAME_BATCH_AND_CHANNELS,
    SAMPLE_NOT_EMPTY,
    SIZE_NOT_ZERO,
    SIZE_POSITIVE,
    first_spatial_axis,
    plane,
    scales,
    scales_give,
)
from aclnn_cts.reference.types import Array
from aclnn_cts.reference.values import Args

_FAULTS = {"rounds-to-nearest": "precision", "step-in-half-precision": "precision"}
_SCALE_DROPPED = {"scale-dropped": "specialised-path"}
_ANY_SCALE = {
    "cache-ignores-attributes": "the descriptors fix outputSize, and every reading of the scales is right"
}
_SCALES_FIT = should("scales-fit", lambda a: not any(scales(a)) or scales_give(plane(a.self), a))


def _sources(
    a: Args, size: int, count: int, scale: float, centred: bool = False, scale_binds: bool = False
) -> Array:
    halves = 2 * np.arange(count) + (centred and not a.unit.has("maps-corners"))
    by_scale = scale > 0 and (
        not a.unit.has("scale-dropped") if scale_binds else a.unit.has("nearest-by-scale")
    )
    if a.unit.has("rounds-to-nearest"):
        sources = np.rint(halves * size / (2 * count))
    elif a.unit.has("step-in-half-precision"):
        sources = halves / 2 * float(np.float16(min(size / count, 60000)))
    elif a.unit.has("nearest-exact"):
        sources = halves // (2 * scale) if by_scale else halves * size // (2 * count)
    else:
        sources = (halves / 2).astype(np.float32) * np.float32(1 / scale if by_scale else size / count)
    return np.minimum(sources.astype(np.int64), size - 1)


def _nearest(a: Args, centred: bool = False, scale_binds: bool = False) -> Array:
    result = a.self.raw
    for axis, (count, scale) in enumerate(zip(a.size, scales(a)), start=first_spatial_axis(a.self)):
        result = result.take(_sources(a, result.shape[axis], count, scale, centred, scale_binds), axis)
    return np.asarray(result)


def _out_fits(a: Args) -> bool:
    wanted, first = list(a.self.shape), first_spatial_axis(a.self)
    wanted[first : first + len(a.size)] = a.size
    return list(a.out.shape) == wanted


define(
    "aclnnUpsampleNearest2dV2",
    "tensor self, ints size, float scale_h, float scale_w, out tensor out",
    "950 a3 a2 310p 910",
    "moves",
    _nearest,
    dtypes("self", "FLOAT16 DOUBLE UINT8", {"950 a3 a2": "FLOAT BF16"}),
    same("dtype", "out"),
    formats("self out", "NCHW NHWC"),
    rank("self", 4, 4),
    SIZE_NOT_ZERO,
    unstated(length("size", 2), same("format", "out")),
    should("out-shape", _out_fits),
    should("plane-not-empty", lambda a: all(plane(a.self))),
    _SCALES_FIT,
    faults=_FAULTS,
    immune=_ANY_SCALE,
)


def _define(name: str, scale_params: str, products: str, *checks: list[Check], empty: bool = False) -> None:
    """Whatever `checks` give no status is still refused, as an open call."""
    centred, scale_binds = "Exact" in name, bool(scale_params) and not name.endswith("V2")
    define(
        f"aclnnUpsample{name}",
        f"tensor self, ints size, {scale_params} out tensor out",
        products,
        "moves",
        partial(_nearest, centred=centred, scale_binds=scale_binds),
        unstated(same("dtype", "out"), same("format", "out"), [] if empty else NOT_EMPTY + SIZE_POSITIVE),
        should("out-shape", _out_fits),
        *checks,
        faults=_FAULTS
        | ({"maps-corners": "specialised-path"} if centred else {})
        | (_SCALE_DROPPED if scale_binds else {}),
        immune=_ANY_SCALE | ({} if empty else NEVER_EMPTY),
    )


_LINE = (
    dtypes("self out", "FLOAT FLOAT16 DOUBLE UINT8", {"950 a3 a2": "BF16"}),
    rank("self", 3, 3),
    SIZE_NOT_ZERO,
    unstated(formats("self", "NCL"), length("size", 1)),
)
_define("Nearest1d", "", "950 a3 a2 310p 910", *_LINE)
_define(
    "Nearest1dV2",
    "float scale_w,",
    "950 a3 a2 310p 910",
    [check for group in _LINE for check in group if check.id != "out-dtype"],
    same("dtype", "out"),
    same("format", "out"),
    _SCALES_FIT,
)
_define(
    "NearestExact1d",
    "double scale_w,",
    "950 a3 a2 310p",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16", "a3 a2": "UINT8"}),
    same("dtype", "out"),
    rank("self", 3, 3),
    unstated(formats("self", "NCL ND"), length("size", 1)),
    _SCALES_FIT,
)

_IMAGE = (same("dtype", "out"), rank("self", 4, 4), SAME_BATCH_AND_CHANNELS, unstated(length("size", 2)))
_define(
    "Nearest2d",
    "",
    "950 a3 a2 310p 910",
    dtypes("self", "FLOAT16 DOUBLE UINT8", {"950 a3 a2": "FLOAT BF16"}),
    formats("self out", "NCHW NHWC"),
    SIZE_NOT_ZERO,
    *_IMAGE,
)
_define(
    "NearestExact2d",
    "double scale_h, double scale_w,",
    "950 a3 a2 310p",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16", "a3 a2": "UINT8"}),
    formats("self out", "NCHW NHWC ND"),
    *_IMAGE,
    should("has-sources", lambda a: a.self.numel or not a.out.numel),
    _SCALES_FIT,
    empty=True,
)

_VOLUME = (
    same("dtype", "out"),
    rank("self", 5, 5),
    length("size", 3),
    SAMPLE_NOT_EMPTY,
    SIZE_POSITIVE,
    OUT_HAS_SIZE,
    unstated(formats("self", "NCDHW NDHWC ND")),
)
_define(
    "Nearest3d",
    "double scale_d, double scale_h, double scale_w,",
    "950 a3 a2 310p 910",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16", "950 a3 a2 910": "DOUBLE", "950": "UINT8"}),
    *_VOLUME,
    _SCALES_FIT,
)
_define(
    "NearestExact3d",
    "double scale_d, double scale_h, double scale_w,",
    "950 a3 a2 310p",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16"}),
    *_VOLUME,
    must("out-rank", lambda a: a.out.rank == 5 or a.self.rank != 5),
    SAME_BATCH_AND_CHANNELS,
    should("scales-fit", lambda a: max(scales(a)) <= 0 or scales_give(plane(a.self), a)),
)


def _gradient(a: Args) -> Array:
    totals = a.self.x
    for axis, scale in enumerate(scales(a), start=first_spatial_axis(a.self)):
        size, count = a.out.shape[axis], totals.shape[axis]
        edges = np.searchsorted(_sources(a, size, count, scale, scale_binds=True), np.arange(size + 1))
        width = 1 if a.unit.has("overwrites") else np.diff(edges).max()
        places = edges[:-1, None] + np.arange(width)
        windows = np.moveaxis(totals, axis, -1)[..., np.minimum(places, count - 1)]
        totals = np.moveaxis(a.unit.sum(np.where(places < edges[1:, None], windows, 0), -1), -1, axis)
    return np.asarray(totals)


define(
    "aclnnUpsampleNearest2dBackward",
    "tensor self, ints size, ints input_size, double scale_h, double scale_w, out tensor out",
    "950 a3 a2 310p 910",
    "sums",
    _gradient,
    dtypes("self", "FLOAT16", {"950 a3 a2": "FLOAT BF16"}),
    same("dtype", "out"),
    rank("self", 4, 4),
    length("size", 2),
    SIZE_POSITIVE,
    length("input_size", 4),
    must("input_size-positive", lambda a: a.input_size[2] > 0 and a.input_size[3] > 0),
    must("self-has-size", lambda a: a.self.rank != 4 or all(m == n for m, n in zip(plane(a.self), a.size))),
    SAME_BATCH_AND_CHANNELS,
    unstated(formats("self", "NCHW NHWC"), same("format", "out"), shape("out", lambda a: a.input_size)),
    should("scales-fit", lambda a: not any(scales(a)) or scales_give(plane(a.out), a)),
    faults=_FAULTS | _SCALE_DROPPED | {"overwrites": "specialised-path"},
    immune=_ANY_SCALE,
)
