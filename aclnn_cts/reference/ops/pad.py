"""Padding, and its gradients."""

from collections.abc import Callable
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
from aclnn_cts.reference.types import Array, common_type, stored, type_with_scalar
from aclnn_cts.reference.values import Args

_PRODUCTS = "950 a3 a2 310p 910"
_FORWARD = "tensor self, ints padding, out tensor out"
_BACKWARD = "tensor gradOutput, tensor self, ints padding, out tensor gradInput"
_COMMON = "INT8 UINT8 INT16 INT32 INT64 FLOAT16 FLOAT DOUBLE"
_BF16_AND_COMPLEX = "BF16 COMPLEX64 COMPLEX128"
_WIDE_UNSIGNED = "UINT16 UINT32 UINT64"
_BYTE_FLOATS = "HIFLOAT8 FLOAT8_E5M2 FLOAT8_E4M3FN FLOAT8_E8M0"
_NO_CROP = should("no-crop", lambda a: min(a.padding) >= 0, computes=True)
_PADDING_GIVEN = should("padding-null", lambda a: a.padding is not None)


def _pairs(a: Args) -> list[tuple[int, int]]:
    """Before and after, for every axis in the order of the shape."""
    given = list(zip(a.padding[::2], a.padding[1::2]))[::-1]
    return [(0, 0)] * (a.self.rank - len(given)) + given


def _padded_shape(a: Args) -> tuple[int, ...]:
    return tuple(size + sum(pair) for size, pair in zip(a.self.shape, _pairs(a), strict=True))


def _kernel_pairs(a: Args) -> list[tuple[int, int]]:
    pairs = _pairs(a)
    return pairs[:-1] + [pair[::-1] for pair in pairs[-1:]] if a.unit.has("sides-swapped") else pairs


def _cropped(a: Args, grown: Array) -> Array:
    return grown[tuple(slice(max(-before, 0), min(after, 0) or None) for before, after in _kernel_pairs(a))]


def _replicate(a: Args) -> Array:
    widths = np.maximum(_kernel_pairs(a), 0)
    return _cropped(a, np.pad(a.self.raw, widths, "wrap" if a.unit.has("edge-wraps") else "edge"))


def _reflect(a: Args) -> Array:
    widths = np.maximum(_kernel_pairs(a), 0)
    return _cropped(a, np.pad(a.self.raw, widths, "symmetric" if a.unit.has("edge-repeated") else "reflect"))


def _fill(a: Args) -> Array:
    value = a.value.value
    if a.unit.has("value-through-float"):
        value = np.complex64(value)
    widths = [(max(before, 0), max(after, 0)) for before, after in _kernel_pairs(a)]
    sizes = [size + sum(pair) for size, pair in zip(a.self.shape, widths)]
    grown = np.full(sizes, stored(0 if a.unit.has("value-ignored") else value, a.self.dtype))
    grown[tuple(slice(before, before + size) for size, (before, _) in zip(a.self.shape, widths))] = a.self.raw
    return _cropped(a, grown)


def _fold_edges(a: Args, rows: Array, start: int, end: int) -> Array:
    inner = rows[..., start:end].copy()
    inner[..., 0] += a.unit.sum(rows[..., :start], -1)
    inner[..., -1] += a.unit.sum(rows[..., end:], -1)
    return inner


def _fold_mirrors(a: Args, rows: Array, start: int, end: int) -> Array:
    inner, left, right = np.zeros((3, *rows.shape[:-1], end - start), rows.dtype)
    inner[:] = rows[..., start:end]
    left[..., 1 : start + 1] = rows[..., :start][..., ::-1]
    right[..., ::-1][..., 1 : rows.shape[-1] - end + 1] = rows[..., end:]
    return a.unit.sum(np.stack([inner, left, right]), 0)


def _gradient(fold: Callable[[Args, Array, int, int], Array], a: Args) -> Array:
    pairs = _kernel_pairs(a)
    totals = np.pad(a.gradOutput.x, np.maximum(np.negative(pairs), 0))  # what was cropped has no gradient
    for axis, (size, pair) in enumerate(zip(a.self.shape, pairs)):
        if max(pair) > 0:
            start, rows = max(pair[0], 0), np.moveaxis(totals, axis, -1)
            if a.unit.has("far-side-dropped"):
                rows = rows[..., : start + size]
            totals = np.moveaxis(fold(a, rows, start, start + size), -1, axis)
    return totals


def _below_size(a: Args) -> bool:
    return all(
        max(pair) < size for pair, size in zip(_pairs(a)[::-1][: len(a.padding) // 2], a.self.shape[::-1])
    )


def _edge_checks(axes: int, tensors: str, filled: int) -> list[Check]:
    """`filled` is the first axis from which none may be 0."""
    return [
        *formats(tensors),
        *rank("self", axes + 1, axes + 2),
        *length("padding", 2 * axes),
        *must("axes-not-empty", lambda a: all(a.self.shape[filled:])),
        *must("padding-small", _below_size),
        *_NO_CROP,
    ]


_EMPTY_AXIS_SHADOWED = {
    "skip-axes-not-empty": "an empty axis also fails the check of padding or of out, with the same status"
}


def _define_replication(axes: int) -> None:
    define(
        f"aclnnReplicationPad{axes}d",
        _FORWARD,
        _PRODUCTS,
        "moves",
        _replicate,
        dtypes("self", f"{_COMMON} {_BF16_AND_COMPLEX}", {"950": f"BOOL {_WIDE_UNSIGNED} {_BYTE_FLOATS}"}),
        same("dtype", "out"),
        same("rank", "out"),
        _edge_checks(axes, "self out", filled=-min(axes + 1, 3)),
        must("out-sizes", lambda a: a.out.shape[-axes:] == _padded_shape(a)[-axes:]),
        should(
            "leading-axes",
            lambda a: a.out.shape[:-axes] == a.self.shape[:-axes] and (axes < 3 or a.out.numel),
        ),
        faults={"sides-swapped": "specialised-path", "edge-wraps": "specialised-path"},
        immune=NEVER_EMPTY | _EMPTY_AXIS_SHADOWED if axes == 3 else {},
    )


def _define_reflection(axes: int, products: str) -> None:
    newer = {"950 a3 a2": _BF16_AND_COMPLEX, "950": f"{_WIDE_UNSIGNED} {_BYTE_FLOATS}"}
    define(
        f"aclnnReflectionPad{axes}d",
        _FORWARD,
        products,
        "moves",
        _reflect,
        _PADDING_GIVEN,
        dtypes("self out", f"BOOL {_COMMON}", newer),
        unstated(same("dtype", "out")),
        _edge_checks(axes, "self out", filled=-axes - 1),
        shape("out", _padded_shape),
        faults={"sides-swapped": "specialised-path", "edge-repeated": "specialised-path"},
    )


def _define_gradient(kind: str, axes: int, filled: int, *checks: list[Check]) -> None:
    mirrors = kind == "Reflection"
    define(
        f"aclnn{kind}Pad{axes}dBackward",
        _BACKWARD,
        _PRODUCTS,
        "sums",
        partial(_gradient, _fold_mirrors if mirrors else _fold_edges),
        dtypes("self", f"FLOAT16 FLOAT DOUBLE {_BF16_AND_COMPLEX}"),
        same("dtype", "gradOutput gradInput"),
        _edge_checks(axes, "gradOutput self gradInput", filled),
        shape("gradOutput", _padded_shape),
        same("shape", "gradInput"),
        should("channels-not-empty", lambda a: a.self.shape[-axes - 1]),
        should("ends-in-time", lambda a: a.gradOutput.numel <= 300 << 20),
        *checks,
        faults={"sides-swapped": "specialised-path", "far-side-dropped": "specialised-path"},
        immune={"sum-drops-*": "an element has at most three mirror images along an axis"} if mirrors else {},
    )


for _axes in (1, 2, 3):
    _define_replication(_axes)
    _define_reflection(_axes, "950 a3 a2 910" if _axes == 3 else _PRODUCTS)

_BF16_LIMIT = must("bf16-padding", lambda a: a.self.dtype != "BF16" or max(a.padding) < 8)
_BF16_BUT_NOT_910 = ("FLOAT16 FLOAT DOUBLE COMPLEX64 COMPLEX128", {"950 a3 a2 310p": "BF16"})
_define_gradient("Reflection", 1, 1)
_define_gradient("Reflection", 2, -3, _BF16_LIMIT)
_define_gradient("Reflection", 3, -4, _PADDING_GIVEN)
_define_gradient("Replication", 1, 1, should("padding-small", _below_size, computes=True))
_define_gradient("Replication", 2, 1, _BF16_LIMIT)
_define_gradient(
    "Replication",
    3,
    -4,
    _PADDING_GIVEN,
    dtypes("self gradOutput", *_BF16_BUT_NOT_910),
    unstated(same("dtype", "gradOutput")),
)


def _types_join(a: Args) -> bool:
    """By the table for scalars or the one for tensors. Neither covers the floats of a byte or less."""
    pair = (a.self.dtype, a.value.dtype)
    return bool(
        any("FLOAT8" in one or "_E" in one for one in pair) or type_with_scalar(*pair) or common_type(*pair)
    )


_FILLED = f"BOOL {_COMMON} {_WIDE_UNSIGNED} COMPLEX64 COMPLEX128"
_FILLED_ON_NEWER = {"950 a3 a2": "BF16", "950": f"{_BYTE_FLOATS} FLOAT4_E2M1 FLOAT4_E1M2"}
define(
    "aclnnConstantPadNd",
    "tensor self, ints padding, scalar value, out tensor out",
    _PRODUCTS,
    "moves",
    _fill,
    dtypes("self", _FILLED, _FILLED_ON_NEWER),
    dtypes("value", f"{_FILLED} FLOAT6_E3M2 FLOAT6_E2M3", _FILLED_ON_NEWER),
    same("dtype", "out"),
    must("types-join", _types_join),
    rank("self"),
    must("whole-pairs", lambda a: len(a.padding) % 2 == 0),
    must("pairs-fit", lambda a: len(a.padding) <= 2 * a.self.rank),
    shape("out", _padded_shape),
    must("grown-not-empty", lambda a: max(a.padding) <= 0 or all(_padded_shape(a))),
    must(
        "tiny-not-cropped",
        lambda a: not a.self.dtype.startswith(("HIF", "FLOAT8", "FLOAT4")) or min(a.padding) >= 0,
        on="950",
    ),
    must("format-kept", lambda a: a.self.format in ("ND", a.out.format)),
    unstated(formats("self out")),
    faults={
        "sides-swapped": "specialised-path",
        "value-ignored": "specialised-path",
        "value-through-float": "precision",
    },
)
