"""Linear and cubic resizing."""

from functools import partial

import numpy as np

from aclnn_cts.reference.checks import Check, dtypes, formats, length, must, rank, same, should, unstated
from aclnn_cts.reference.operator import define
from aclnn_cts.reference.parts.immunities import NEVER_EMPTY
from aclnn_cts.reference.parts.resizing import (
    NOT_EMPTY,
    OUT_HAS_SIZE,
    SAME_BATCH_AND_CHANNELS,
    SAMPLE_NOT_EMPTY,
    SIZE_POSITIVE,
    first_spatial_axis,
    plane,
    scales,
    scales_give,
)
from aclnn_cts.reference.types import Array
from aclnn_cts.reference.values import Args

_FAULTS = {
    "corners-never-aligned": "specialised-path",
    "scales-ignored": "specialised-path",
    "border-wraps": "tail",
    "fraction-in-half-precision": "precision",
}


def _positions(a: Args, size: int, count: int, scale: float, real: type[np.floating]) -> Array:
    indices = np.arange(count).astype(real)
    if a.corners and not a.unit.has("corners-never-aligned"):
        return np.asarray(indices * real((size - 1) / max(count - 1, 1)))
    step = 1 / scale if scale > 0 and not a.unit.has("scales-ignored") else size / count
    return np.asarray((indices + 0.5) * real(step) - 0.5)


def _cubic_weights(t: Array, a: float) -> list[Array]:
    near = [((a + 2) * d - (a + 3)) * d * d + 1 for d in (t, 1 - t)]
    far = [((a * d - 5 * a) * d + 8 * a) * d - 4 * a for d in (t + 1, 2 - t)]
    return [far[0], *near, far[1]]


def _interpolate(a: Args, cubic: bool) -> Array:
    result = a.self.x
    for axis, (count, scale) in enumerate(zip(a.size, scales(a)), start=first_spatial_axis(a.self)):
        lines, size = np.moveaxis(result, axis, -1), result.shape[axis]
        positions = _positions(a, size, count, scale, result.dtype.type)
        whole, t = np.divmod(positions if cubic else np.maximum(positions, 0), 1)
        if a.unit.has("fraction-in-half-precision"):
            t = t.astype(np.float16).astype(t.dtype)
        weights = _cubic_weights(t, -0.5 if a.unit.has("catmull-rom") else -0.75) if cubic else [1 - t, t]
        first = whole.astype(np.int64) - cubic
        border = "wrap" if a.unit.has("border-wraps") else "clip"
        mixed = sum(lines.take(first + tap, -1, mode=border) * weight for tap, weight in enumerate(weights))
        result = np.moveaxis(np.asarray(mixed), -1, axis)
    return np.asarray(result)


def _define(name: str, scale_params: str, products: str, *checks: list[Check], cubic: bool = False) -> None:
    """Whatever `checks` give no status is still refused, as an open call."""
    define(
        f"aclnnUpsample{name}",
        f"tensor self, ints size, bool corners, {scale_params}, out tensor out",
        products,
        "computes",
        partial(_interpolate, cubic=cubic),
        unstated(same("dtype", "out"), same("format", "out"), same("rank", "out")),
        unstated(NOT_EMPTY, SIZE_POSITIVE, SAME_BATCH_AND_CHANNELS, OUT_HAS_SIZE),
        should("scales-fit", lambda a: max(scales(a)) <= 0 or scales_give(plane(a.self), a)),
        *checks,
        faults=_FAULTS | ({"catmull-rom": "precision"} if cubic else {}),
        immune=NEVER_EMPTY,
    )


_define(
    "Linear1d",
    "double scale_w",
    "950 a3 a2 910",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16"}),
    same("dtype", "out"),
    rank("self out", 3, 3),
    length("size", 1),
    SIZE_POSITIVE,
    OUT_HAS_SIZE,
    must("scales-give-size", lambda a: a.scale_w < 0 or scales_give(plane(a.self), a)),
    should("example-scale", lambda a: a.scale_w >= 0 or a.scale_w == -1, computes=True),
    should("listed-format", lambda a: a.self.format in ("ND", "NCL"), computes=True),
)
_define(
    "Bilinear2d",
    "double scale_h, double scale_w",
    "950 a3 a2 310p 910",
    dtypes("self", "FLOAT FLOAT16 DOUBLE", {"950 a3 a2": "BF16"}),
    SAME_BATCH_AND_CHANNELS,
    formats("self out", "NCHW NHWC"),
    must("scales-not-negative", lambda a: not (a.scale_h < 0 or a.scale_w < 0)),
    unstated(rank("self", 4, 4), length("size", 2)),
    should("double-is-nhwc", lambda a: a.self.dtype != "DOUBLE" or a.self.format == "NHWC"),
)
_define(
    "Bicubic2d",
    "double scale_h, double scale_w",
    "950 a3 a2 310b 310p 910",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16"}),
    same("dtype", "out"),
    formats("self", "NCHW ND", {"950": "NHWC"}),
    same("format", "out"),
    rank("self out", 4, 4),
    length("size", 2),
    SAMPLE_NOT_EMPTY,
    SIZE_POSITIVE,
    SAME_BATCH_AND_CHANNELS,
    OUT_HAS_SIZE,
    must("scales-give-size", lambda a: 0 in scales(a) or scales_give(plane(a.self), a)),
    cubic=True,
)
_define(
    "Trilinear3d",
    "double scale_d, double scale_h, double scale_w",
    "950 a3 a2 310p 910",
    dtypes("self", "FLOAT FLOAT16", {"950 a3 a2": "BF16", "a3 a2 910": "DOUBLE"}),
    same("dtype", "out"),
    rank("self", 5, 5),
    length("size", 3),
    SAMPLE_NOT_EMPTY,
    SIZE_POSITIVE,
    unstated(formats("self", "NCDHW NDHWC ND")),
    should("within-50", lambda a: max(*scales(a), *(n / m for n, m in zip(plane(a.self), a.size))) <= 50),
)
