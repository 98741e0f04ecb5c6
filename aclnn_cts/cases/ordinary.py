"""Ordinary data for an input whose elements meet many others, drawn so that the results can be judged."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from aclnn_cts.cases.patterns import PATTERNS, Canvas
from aclnn_cts.tensor.codecs import Array, float_limits

_LARGEST_RANDOM_INTEGER = 120
_ROOMY = 2**63 - 1
_LONG_SUM = 1024  # from here on, the bound of a rounded sum nears the sum itself
# A bound grows no further than for so many terms. Past that, data is sparse, so any order still passes.
MOST_ROUNDED_TERMS = 1 << 19
_MOST_DENSE = 50000  # terms, whose sizes still add up to what FLOAT16 holds
_SPARSE_TERMS = 4096
_MANY_SHARES, _PEAKS = 4096, 256
MANY_FACTORS = 16  # so many ordinary numbers multiply to what a 16-bit float holds


def _signs(canvas: Canvas) -> Array:
    return canvas.choose([1] if canvas.kind == "uint" else [1, -1])


def _now_and_then(canvas: Canvas, share: float, values: Any, otherwise: Any) -> Array:
    return np.asarray(np.where(canvas.rng.random(canvas.shape) < share, values, otherwise))


def _sparse(canvas: Canvas, count: int, values: Array) -> Array:
    """Zeros, but for the ends and every so manyth term. The two factors of a product keep the same ones."""
    step, axis = count // _SPARSE_TERMS | 1, int(np.argmax(canvas.shape))
    kept = np.zeros(canvas.shape, values.dtype)
    is_one_axis = 8 * canvas.shape[axis] > min(count, canvas.numel)
    lines, own = (np.moveaxis(one, axis, -1) if is_one_axis else one.reshape(-1) for one in (kept, values))
    lines[..., ::step], lines[..., -1] = own[..., ::step], 8
    return kept


def _terms(canvas: Canvas, count: int, ceiling: float) -> Array | None:
    if ceiling >= _ROOMY:
        if canvas.kind != "float" or count <= _LONG_SUM:
            return None
        quarters = PATTERNS["coarse"][1](canvas)
        return _sparse(canvas, count, quarters) if count > _MOST_DENSE else quarters
    if (most := min(int(ceiling // count), _LARGEST_RANDOM_INTEGER)) >= 2:
        return canvas.rng.integers(0, most, canvas.shape, endpoint=True) * _signs(canvas)
    return _now_and_then(canvas, ceiling / (2 * count), _signs(canvas), 0)


def _factors(canvas: Canvas, count: int, ceiling: float) -> Array | None:
    if ceiling < math.inf and count * math.log(_LARGEST_RANDOM_INTEGER) > math.log(ceiling):
        share = math.log2(ceiling) / (5 * count)
        return _now_and_then(canvas, share, canvas.choose([2, 3]), 1) * _signs(canvas)
    if count > MANY_FACTORS:
        sizes = np.exp2(canvas.rng.standard_normal(canvas.shape) / 2)
        return _now_and_then(canvas, MANY_FACTORS / count, sizes, 1) * _signs(canvas)
    return None


def _peaks(canvas: Canvas, count: int) -> Array:
    """A few take the whole, or else each share is subnormal in FLOAT16 and none is missed in the total."""
    ordinary = PATTERNS["random"][1](canvas)
    values = _now_and_then(canvas, _PEAKS / count, ordinary, ordinary - 20)
    np.moveaxis(values, int(np.argmax(canvas.shape)), -1)[..., -1] = 3
    return values


def fitted(canvas: Canvas, domain: dict[str, Any]) -> Array | None:
    """None where the usual patterns will do. The domain's `ceiling` is the most that an output holds."""
    if canvas.kind not in ("float", "int", "uint"):
        return None
    if not canvas.shape:  # its one element may be broadcast into a long reduction
        line = fitted(replace(canvas, shape=(1,)), domain)
        return None if line is None else line.reshape(())
    if domain.get("summed", 1) > 1:
        return _terms(canvas, domain["summed"], domain["ceiling"])
    most_averaged = _MOST_DENSE if canvas.dtype == "FLOAT16" else MOST_ROUNDED_TERMS
    if domain.get("averaged", 1) > most_averaged and canvas.kind == "float":
        return _sparse(canvas, domain["averaged"], canvas.choose([4, 8, 12], np.float32))
    if domain.get("weighed", 1) > _MANY_SHARES and canvas.kind == "float":
        return _peaks(canvas, domain["weighed"])
    if domain.get("averaged", 1) > _LONG_SUM and canvas.kind == "float":
        return np.asarray(PATTERNS["random"][1](canvas) + 1)  # otherwise the mean is lost in its bound
    if domain.get("multiplied", 1) > 1:
        return _factors(canvas, domain["multiplied"], domain["ceiling"])
    if domain.get("divided", 1) > _LONG_SUM / 4 and canvas.kind == "float":
        # Otherwise the shares are subnormal in FLOAT16, and may be flushed.
        scale = min(domain["divided"], float_limits(canvas.dtype).largest / 8)
        return np.asarray(PATTERNS["random"][1](canvas) * scale)
    return None
