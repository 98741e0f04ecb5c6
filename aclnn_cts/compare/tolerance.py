"""When a floating result is close enough. docs/accuracy.md gives the reasons."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aclnn_cts.cases.arrays import PART_OF_COMPLEX, Array, float_limits

# (rtol, atol) of the vendor's mixed standard. DOUBLE takes FLOAT's, as in the vendor's tools.
VENDOR_TOLERANCES = {
    "FLOAT16": (2.0**-9, 2.0**-9),
    "BF16": (2.0**-6, 2.0**-6),
    "FLOAT": (2.0**-10, 2.0**-16),
    "DOUBLE": (2.0**-10, 2.0**-16),
    "FLOAT8_E4M3FN": (2.0**-2, 2.0**-4),
    "FLOAT8_E5M2": (2.0**-1, 2.0**-3),
}
# A DOUBLE may reach a narrow dtype by way of float32, whose ulp is this much of theirs, and round twice.
_BY_WAY_OF_FLOAT32 = {"FLOAT16": 1 + 2.0**-13, "BF16": 1 + 2.0**-16}
_EXPONENT_BITS = 0x7FF << 52


@dataclass(frozen=True)
class Policy:
    accuracy: str
    saturating: bool  # the device has no NaN or infinity


class Error(NamedTuple):
    abs: float = 0.0
    rel: float = 0.0
    ulp: float = 0.0

    def worst(self, other: "Error") -> "Error":
        return Error(*map(max, self, other))


def ulp(magnitude: Array, dtype: str) -> Array:
    """The spacing of a dtype's values at a float64 magnitude."""
    _, normal, epsilon = float_limits(dtype)
    return (np.maximum(magnitude, normal).view(np.int64) & _EXPONENT_BITS).view(np.float64) * epsilon


def measure(got: Array, wanted: Array, judged: Array, dtype: str) -> Error:
    """The worst error among the judged elements at which both sides are finite."""
    distance, magnitude = np.abs(got - wanted), np.abs(wanted)
    counted = judged & np.isfinite(distance)
    if not counted.all():
        distance, magnitude = distance[counted], magnitude[counted]
    if not distance.size:
        return Error()
    relative = distance / np.maximum(magnitude, float_limits(dtype).smallest_normal)
    worst = (distance.max(), relative.max(), (distance / ulp(magnitude, dtype)).max())
    return Error(*(min(float(value), 1e308) for value in worst))


def allowance(wanted: Array, bound: Array, dtypes: tuple[str, ...], policy: Policy) -> Array:
    """The distance allowed from each element, for a result rounded through each of `dtypes`."""
    magnitude = np.abs(wanted)
    reach = magnitude + bound
    # Half an ulp for each rounding, on each part of a complex number.
    ulps = sum(ulp(reach, dtype) * _BY_WAY_OF_FLOAT32.get(dtype, 1) for dtype in dtypes)
    allowed: Array = bound + ulps * (0.75 if wanted.dtype.kind == "c" else 0.5)
    for dtype in () if policy.accuracy == "strict" else dtypes:
        rtol, atol = VENDOR_TOLERANCES[PART_OF_COMPLEX.get(dtype, dtype)]
        allowed = np.maximum(allowed, atol + rtol * magnitude)
    return allowed


def acceptable(got: Array, wanted: Array, allowed: Array, dtypes: tuple[str, ...], policy: Policy) -> Array:
    """Flat float64 or complex128 arrays. An allowance that is not finite frees a finite element."""
    finite = np.isfinite(wanted)
    good: Array = finite & (np.abs(got - wanted) <= allowed)
    if good.all():
        return good
    magnitude = np.abs(wanted)
    overflows = allowed > min(float_limits(dtype).largest for dtype in dtypes) - magnitude
    subnormal = max(float_limits(dtype).smallest_normal for dtype in dtypes)
    good |= finite & ~np.isfinite(allowed)
    if wanted.dtype.kind == "c":
        # Libraries disagree on which part of a complex result is NaN and which is infinite.
        flushed = [
            np.where((g == 0) & (abs(w) - allowed < subnormal), 0, w)
            for g, w in ((got.real, wanted.real), (got.imag, wanted.imag))
        ]
        good |= np.hypot(got.real - flushed[0], got.imag - flushed[1]) <= np.where(finite, allowed, -1)
        return good | ((overflows | ~finite) & (policy.saturating | ~np.isfinite(got)))
    good |= (got == 0) & (magnitude - allowed < subnormal)
    if policy.saturating:
        return good | ~finite | (overflows & (np.sign(got) == np.sign(wanted)))
    return (
        good
        | (got == wanted)
        | (np.isnan(got) & np.isnan(wanted))
        | (overflows & (got == np.copysign(np.inf, wanted)))
    )
