"""NumPy's view of aclnn dtypes. An array holds one element in each item, however few bits that has."""

import math
from functools import cache
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from aclnn_cts.tensor.code_tables import codes_of, value_range, values_of
from aclnn_cts.tensor.descriptors import Scalar
from aclnn_cts.tensor.dtypes import DTYPES, PART_OF_COMPLEX, integer_range, is_coded_float, is_floating

Array = NDArray[Any]
Payload = bytes | Array  # a tensor's elements in row-major order

_SENT_APART_FROM = 1 << 16

_SPECIAL: dict[str, Any] = {
    "FLOAT": np.float32,
    "DOUBLE": np.float64,
    "BF16": ml_dtypes.bfloat16,
    "FLOAT8_E5M2": ml_dtypes.float8_e5m2,
    "FLOAT8_E4M3FN": ml_dtypes.float8_e4m3fn,
    "COMPLEX32": np.uint32,  # two float16 side by side; see widen and narrow
}

# The elements of a coded dtype are held as their codes.
NUMPY_TYPES: dict[str, np.dtype[Any]] = {
    name: np.dtype(np.uint8 if dtype.kind == "coded" else _SPECIAL.get(name, name.lower()))
    for name, dtype in DTYPES.items()
    if dtype.bits
}


class FloatLimits(NamedTuple):
    largest: float
    smallest_normal: float
    epsilon: float  # the spacing at 1


@cache
def float_limits(dtype: str) -> FloatLimits:
    info = ml_dtypes.finfo(NUMPY_TYPES[PART_OF_COMPLEX.get(dtype, dtype)])
    return FloatLimits(float(info.max), float(info.smallest_normal), float(info.eps))


def widen(array: Array, dtype: str) -> Array:
    """The same values in float64, complex128, int64 or bool. UINT64 keeps its bits."""
    kind = DTYPES[dtype].kind
    if kind == "coded":
        return np.asarray(values_of(dtype)[array])
    if dtype == "COMPLEX32":
        parts = np.ascontiguousarray(array).view(np.float16).astype(np.float64)
        return parts.view(np.complex128).reshape(array.shape)
    return array.astype({"float": np.float64, "complex": np.complex128, "bool": np.bool_}.get(kind, np.int64))


def narrow(array: Array, dtype: str) -> Array:
    """Converted as C would: floats round to nearest, and integers truncate and wrap."""
    is_coded = DTYPES[dtype].kind == "coded"
    if array.dtype == NUMPY_TYPES[dtype] and dtype != "COMPLEX32" and not is_coded:
        return array
    with np.errstate(all="ignore"):
        if dtype == "COMPLEX32":
            parts = np.ascontiguousarray(array, np.complex128).view(np.float64).astype(np.float16)
            return parts.view(np.uint32).reshape(array.shape)
        if array.dtype.kind == "c" and DTYPES[dtype].kind not in ("complex", "bool"):
            array = array.real
        if is_coded:
            return codes_of(array, dtype)
        if array.dtype.kind == "f" and DTYPES[dtype].kind in ("int", "uint") and dtype != "UINT64":
            array = array.astype(np.int64)
        return array.astype(NUMPY_TYPES[dtype])


def scalar_of(value: Any, dtype: str) -> Scalar:
    """The scalar of a dtype nearest to a number, holding exactly what the library will be given."""
    kind = DTYPES[dtype].kind
    if kind == "bool":
        return Scalar(bool(value), dtype)
    if kind in ("float", "complex") or is_coded_float(dtype):
        return Scalar(widen(narrow(np.array(value), dtype), dtype).item(), dtype)
    low, high = (0, 255) if kind == "none" else (value_range if kind == "coded" else integer_range)(dtype)
    number = abs(value.real) if low == 0 else value.real
    return Scalar(0 if math.isnan(number) else int(min(max(number, low), high)), dtype)


def without_subnormals(array: Array, dtype: str) -> Array:
    """With zeros in their place; the array itself if it has none."""
    if not is_floating(dtype):
        return array
    if dtype in ("BF16", "FLOAT16"):  # most have none, which their bits show far sooner
        normal = narrow(np.array(float_limits(dtype).smallest_normal), dtype).view(np.uint16)
        sizes = array.view(np.uint16) & 0x7FFF
        if not ((sizes > 0) & (sizes < normal)).any():
            return array
    values = np.ascontiguousarray(widen(array, dtype))
    parts = values.view(np.float64)
    subnormal = (parts != 0) & (np.abs(parts) < float_limits(dtype).smallest_normal)
    if not subnormal.any():
        return array
    parts[subnormal] *= 0
    return narrow(values, dtype).reshape(array.shape)


def payload_of(array: Array) -> Payload:
    """Small arrays pickle faster as bytes; large ones travel without a copy."""
    if array.nbytes < _SENT_APART_FROM:
        return array.tobytes()
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)
