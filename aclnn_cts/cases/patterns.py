"""Classes of input data, each made to expose a kind of fault."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, float_limits
from aclnn_cts.tensor.descriptors import Shape
from aclnn_cts.tensor.dtypes import DTYPES, integer_range

# What these expose shows only along a long axis.
LONG_RUN_CLASSES = ("ones", "positive", "unit", "spike-first", "spike-last", "spike-tail", "coarse")


@dataclass(slots=True)
class Canvas:
    """One real-valued array to fill. A pattern may return any NumPy type; the caller converts it.

    For a coded dtype it returns codes, so that each of them comes up.
    """

    rng: np.random.Generator
    shape: Shape
    dtype: str
    points: tuple[float, ...] = ()

    @property
    def kind(self) -> str:
        return DTYPES[self.dtype].kind

    @property
    def numel(self) -> int:
        return math.prod(self.shape)

    def choose(self, values: Any, dtype: Any = None) -> Array:
        table = np.array(values, dtype)
        return np.asarray(table[self.rng.integers(0, len(table), self.shape)])

    def sprinkle(self, values: Any, share: float) -> Array:
        """Ordinary data with some special values, and each of them at least once if there is room."""
        if self.kind == "float":
            base = np.array(_random(self), np.float64)
        else:
            base = _random(self).astype(NUMPY_TYPES[self.dtype])
        table = np.array(values, base.dtype)
        count = min(self.numel, max(len(table), int(share * self.numel)))
        places = self.rng.choice(self.numel, count, replace=False)
        base.reshape(-1)[places] = np.resize(self.rng.permutation(table), count)
        return base


def _random(c: Canvas) -> Array:
    if c.kind == "float":
        return c.rng.standard_normal(c.shape, np.float64 if c.dtype == "DOUBLE" else np.float32)
    low, high = {"bool": (0, 2), "coded": (0, 256), "uint": (0, 120), "int": (-100, 100)}[c.kind]
    return c.rng.integers(low, high, c.shape, np.int16)


def _position(c: Canvas) -> Array:
    """Each element tells where it came from. The period is prime, so that no tile repeats it."""
    if c.kind == "bool" or c.dtype == "UINT1":
        return _random(c)
    digits = DTYPES[c.dtype].bits - (c.kind != "coded")
    exact = 2 / float_limits(c.dtype).epsilon if c.kind == "float" else 2**digits
    period = max(prime for prime in (7, 13, 127, 251, 2039, 32749, 16777213) if prime < exact)
    codes: Array = np.arange(c.numel, dtype=np.int32 if c.numel < 2**30 else np.int64) + int(
        c.rng.integers(3)
    )
    codes %= period
    codes += 1
    return codes.reshape(c.shape)


def _extremes(c: Canvas) -> Array:
    if c.kind != "float":
        low, high = integer_range(c.dtype)
        return c.sprinkle([low, high, low + 1, high - 1, 0, max(low, -1)], 0.5)
    largest, normal, epsilon = float_limits(c.dtype)
    edges = [largest, normal, normal / 2, normal * epsilon, 0.0]
    return c.sprinkle(edges + [-edge for edge in edges], 0.5)


def _large(c: Canvas) -> Array:
    """Values whose sum overflows their own type."""
    if c.kind == "float":
        return np.full(c.shape, 60000.0 if c.dtype == "FLOAT16" else 0.9 * float_limits(c.dtype).largest)
    high = integer_range(c.dtype)[1]
    return c.choose([high, high - 1, high - 7], NUMPY_TYPES[c.dtype])


def _tiny(c: Canvas) -> Array:
    """Normal numbers that are all zero in any narrower type."""
    return np.asarray(float_limits(c.dtype).smallest_normal * c.choose([1, 3, 16, -1, -5]))


def _wide_integers(c: Canvas) -> Array:
    """Odd neighbours just past what float32, or float64, holds exactly."""
    low, high = integer_range(c.dtype)
    base = int(c.rng.choice([power for power in (2**24, 2**53) if power < high]))
    values = [base + 1, base + 1, base, base - 1, base + 3, *([-base - 1] if low else [])]
    return c.choose([*values, 2**24 + 1], NUMPY_TYPES[c.dtype])


def _among_ones(c: Canvas, value: float) -> Array:
    """So that a product stays in range, and no zero hides the value."""
    values = np.ones(c.shape, NUMPY_TYPES[c.dtype])
    values.reshape(-1)[c.rng.integers(c.numel)] = value
    return values


def _lone_wide_integer(c: Canvas) -> Array:
    return _among_ones(c, 2**53 + 1 if DTYPES[c.dtype].size == 8 else 2**24 + 1)


def _lone_largest(c: Canvas) -> Array:
    return _among_ones(c, float_limits(c.dtype).largest if c.kind == "float" else integer_range(c.dtype)[1])


def _magnitudes(c: Canvas) -> Array:
    if c.kind != "float":
        low, high = integer_range(c.dtype)
        dtype = NUMPY_TYPES[c.dtype]
        shifts = c.rng.integers(0, 8 * dtype.itemsize, c.shape).astype(dtype)
        return np.asarray(c.rng.integers(low, high, c.shape, dtype, endpoint=True) >> shifts)
    reach = min(math.log2(float_limits(c.dtype).largest) - 1, 40)
    return np.asarray(np.exp2(c.rng.uniform(-reach, reach, c.shape)) * c.choose([-1, 1]))


def _points(c: Canvas) -> Array:
    """The spec's own special values, with their neighbours on both sides."""
    if c.kind != "float":
        low, high = integer_range(c.dtype)
        near = [int(point) + step for point in c.points if math.isfinite(point) for step in (0, 0, -1, 1)]
        return c.sprinkle([value for value in near if low <= value <= high] or [0], 0.7)
    _, normal, epsilon = float_limits(c.dtype)
    steps = (0, 0, -1, 1, -64, 64)
    return c.sprinkle(
        [p * (1 + step * epsilon) if p else step * normal for p in c.points for step in steps], 0.7
    )


def _spike(where: str) -> Callable[[Canvas], Array]:
    """A flat field with one outlier in each line of the longest axis, which no tolerance can hide."""

    def pattern(c: Canvas) -> Array:
        field = int(c.rng.integers(2))
        values = np.full(c.shape or (1,), field, np.float32)
        lines = np.moveaxis(values, int(np.argmax(values.shape)), -1)
        length = lines.shape[-1]
        place = {"first": 0, "last": length - 1, "tail": (length - 1) // 8 * 8}[where]
        height = 100 if DTYPES[c.dtype].size == 1 else 8192
        # Among ones, the outlier may also be a lone zero.
        signs = c.rng.choice([1] if c.kind == "uint" else [1, -1, 0][: 2 + field], lines.shape[:-1])
        lines[..., place] = 1 - field if c.kind == "bool" or (c.kind == "uint" and field) else signs * height
        return values.reshape(c.shape)

    return pattern


def _landmarks(c: Canvas) -> Array:
    """Ordinary data in which each line of the longest axis ends in its greatest and its least."""
    values = np.array(_random(c))
    if c.kind in _NUMBERS and max(c.shape, default=0) > 8:
        lines = np.moveaxis(values, int(np.argmax(c.shape)), -1)
        ends = {"float": (7, -7), "int": (111, -111), "uint": (125, 0)}[c.kind]
        lines[..., -2:] = c.rng.permuted(np.broadcast_to(ends, lines[..., -2:].shape), axis=-1)
    return values


def _unit(c: Canvas) -> Array:
    """Mostly 1 and -1, so that long products stay in range."""
    values = c.choose([1, 1, 1, -1] if c.kind != "uint" else [1], np.float32)
    values.reshape(-1)[c.rng.integers(0, c.numel, 3)] = (2, 3, 0.5 if c.kind == "float" else 1)
    values.reshape(-1)[-1] *= 2
    return values


def _coarse(c: Canvas) -> Array:
    """Quarters, whose sums are exact in any order, so that one lost term shows however many there are."""
    return np.asarray(np.round(_random(c) * 4) / 4)


def _nearly_equal(c: Canvas) -> Array:
    """The mean is a thousand deviations or more, so a variance from E[x^2] - E[x]^2 is mostly error."""
    step, rarity = (8, 64) if c.dtype == "BF16" else (4, 16)  # BF16 has no smaller step here
    rarity *= int(c.rng.integers(1, 3))
    return np.asarray(2000.0 - step * (c.rng.random(c.shape) < 1 / rarity) * c.choose([1, 1, -1]))


def _near_zero(c: Canvas) -> Array:
    """Where a formula that adds to 1 loses its digits, and an absolute tolerance would hide it."""
    lowest = max(math.log2(float_limits(c.dtype).smallest_normal), -60 if c.dtype == "DOUBLE" else -30)
    return np.asarray(np.exp2(c.rng.uniform(lowest, -2, c.shape)) * c.choose([-1, 1]))


def _ties(c: Canvas) -> Array:
    if c.kind == "float":
        return c.choose([-2.5, -1.5, -0.5, -0.0, 0.0, 0.5, 1, 1.5, 2.5])
    return c.choose([0, 1] if c.kind == "bool" else [-1, 0, 1, 2] if c.kind == "int" else [0, 1, 2])


_FLOAT, _SIGNED = ("float",), ("float", "int")
_NUMBERS = (*_SIGNED, "uint")
_VALUES = (*_NUMBERS, "bool")

# Each class's kinds of dtype and its pattern. A complex tensor takes a float pattern for each part.
PATTERNS: dict[str, tuple[tuple[str, ...], Callable[[Canvas], Array]]] = {
    "random": ((*_VALUES, "coded"), _random),
    "position": ((*_NUMBERS, "coded"), _position),
    "landmarks": ((*_VALUES, "coded"), _landmarks),
    "negative": (_SIGNED, lambda c: np.asarray(-abs(_random(c)) - 1)),
    "positive": (_FLOAT, lambda c: c.rng.uniform(0.5, 1.5, c.shape)),
    "off-centre": (_FLOAT, lambda c: np.asarray(_random(c) + 50)),
    "equal": (_NUMBERS, lambda c: np.full(c.shape, c.rng.choice([3, 0.1] if c.kind == "float" else [3, 7]))),
    "ones": (_VALUES, lambda c: np.ones(c.shape, np.int8)),
    "zeros": (_VALUES, lambda c: np.zeros(c.shape, np.int8)),
    "unit": (_NUMBERS, _unit),
    "ties": ((*_VALUES, "coded"), _ties),
    "extremes": (_NUMBERS, _extremes),
    "large": (_NUMBERS, _large),
    "tiny": (_FLOAT, _tiny),
    "magnitudes": (_NUMBERS, _magnitudes),
    "wide-integers": (("int", "uint"), _wide_integers),
    "lone-wide-integer": (("int", "uint"), _lone_wide_integer),
    "lone-largest": (_NUMBERS, _lone_largest),
    "fine-doubles": (_FLOAT, lambda c: np.asarray(1 + c.rng.integers(1, 1000, c.shape) * 2.0**-45)),
    "points": (_NUMBERS, _points),
    "nan": (_FLOAT, lambda c: c.sprinkle([math.nan], 0.03)),
    "infinities": (_FLOAT, lambda c: c.sprinkle([math.inf, -math.inf, 0.0, -0.0], 0.3)),
    "minus-infinity": (_FLOAT, lambda c: np.full(c.shape, -math.inf)),
    "spike-first": (_VALUES, _spike("first")),
    "spike-last": (_VALUES, _spike("last")),
    "spike-tail": (_VALUES, _spike("tail")),
    "coarse": (_FLOAT, _coarse),
    "nearly-equal": (_FLOAT, _nearly_equal),
    "near-zero": (_FLOAT, _near_zero),
    "exhaustive": (
        _FLOAT,
        lambda c: np.arange(c.numel).astype(np.uint16).view(NUMPY_TYPES[c.dtype]).reshape(c.shape),
    ),
}
_NONFINITE_CLASSES = ("nan", "infinities", "minus-infinity")


def applies(name: str, dtype: str) -> bool:
    size, kind = DTYPES[dtype].size, DTYPES[dtype].kind
    if name == "fine-doubles":
        return dtype in ("DOUBLE", "COMPLEX128")
    if name == "nearly-equal" and size == 1:
        return False
    if name == "exhaustive":
        return dtype in ("FLOAT16", "BF16")
    return ("float" if kind == "complex" else kind) in PATTERNS[name][0] and (
        "wide-integer" not in name or size >= 4
    )


def classes_for(contract: Contract, dtype: str) -> list[str]:
    left_out = {"exhaustive", "landmarks"}
    if products()[contract.product].overflow == "saturation":
        left_out.update(_NONFINITE_CLASSES)
    if not any("points" in values for values in contract.values.values()):
        left_out.add("points")
    return [name for name in PATTERNS if name not in left_out and applies(name, dtype)]
