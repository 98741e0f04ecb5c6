"""Faults of precision, and at special values."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from aclnn_cts.reference.faults.fault import FLOATS, Fault, Need, Subject, converted, lead_of
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.codecs import Array, float_limits, narrow, widen
from aclnn_cts.tensor.dtypes import integer_range

_Change = Callable[[Array, str], Array]


def _through(dtype: str) -> _Change:
    return lambda x, _: converted(x, dtype)


def _rounded_through(dtype: str) -> _Change:
    """Of integers. One that would round past its range is spared, since wrapping is easy to see."""

    def change(x: Array, own: str) -> Array:
        rounded = converted(x, dtype)
        return np.where(rounded < float(integer_range(own)[1] + 1), narrow(rounded, own), x)

    return change


def _fewer_digits(x: Array, _: str) -> Array:
    """Those of BF16. A subnormal number is spared, since any device may flush it."""
    return np.where(abs(x) < float_limits("BF16").smallest_normal, x, converted(x, "BF16"))


def _nan_skipped(x: Array, _: str) -> Array:
    """The last number before it stands in for it, as in a running maximum that is kept by comparing."""
    flat, numbers = x.reshape(-1), np.flatnonzero(~np.isnan(x))
    if numbers.size in (0, flat.size):
        return x
    before = np.searchsorted(numbers, np.arange(flat.size), side="right") - 1
    return flat[numbers[before.clip(0)]].reshape(x.shape)


def _lowest_for_infinity(x: Array, dtype: str) -> Array:
    """As when a running extreme starts from the last finite number."""
    return x.clip(-float_limits(dtype).largest, float_limits(dtype).largest)


def _all_negative_as_zero(x: Array, _: str) -> Array:
    """As when a running maximum starts from 0."""
    return np.zeros_like(x) if x.size > 8 and (x < 0).all() else x


def _largest_as_negative(x: Array, dtype: str) -> Array:
    largest = float_limits(dtype).largest if dtype in FLOATS else integer_range(dtype)[1]
    return np.where(x == largest, -x, x)


# The id, the class, the dtypes that it affects, and what happens to their input elements.
_ON_INPUTS: list[tuple[str, FaultClass, tuple[str, ...], _Change]] = [
    ("float-through-bf16", FaultClass.PRECISION, ("FLOAT",), _fewer_digits),
    ("half-through-bf16", FaultClass.PRECISION, ("FLOAT16",), _through("BF16")),
    ("bf16-through-half", FaultClass.PRECISION, ("BF16",), _through("FLOAT16")),
    ("double-through-float", FaultClass.PRECISION, ("DOUBLE",), _through("FLOAT")),
    ("int32-through-float", FaultClass.PRECISION, ("INT32",), _rounded_through("FLOAT")),
    ("int64-through-double", FaultClass.PRECISION, ("INT64",), _rounded_through("DOUBLE")),
    ("int64-through-int32", FaultClass.WIDTH, ("INT64",), _through("INT32")),
    ("uint8-read-as-signed", FaultClass.DISPATCH, ("UINT8",), lambda x, _: np.maximum(x.astype(np.int8), 0)),
    ("imaginary-part-dropped", FaultClass.DISPATCH, ("COMPLEX64",), lambda x, _: x.real),
    ("all-negative-as-zero", FaultClass.SPECIAL_VALUES, (*FLOATS, "INT32"), _all_negative_as_zero),
    ("largest-as-negative", FaultClass.SPECIAL_VALUES, (*FLOATS, "INT32"), _largest_as_negative),
]
_ON_NONFINITE: list[tuple[str, FaultClass, tuple[str, ...], _Change]] = [
    ("nan-as-zero", FaultClass.SPECIAL_VALUES, FLOATS, lambda x, _: np.where(np.isnan(x), 0, x)),
    ("nan-skipped", FaultClass.SPECIAL_VALUES, FLOATS, _nan_skipped),
    ("infinity-as-one", FaultClass.SPECIAL_VALUES, FLOATS, lambda x, _: np.where(np.isinf(x), 1, x)),
]


def _on_inputs(fault_id: str, fault_class: FaultClass, dtypes: tuple[str, ...], change: _Change) -> Fault:
    def act(launch: Launch) -> None:
        for tensor in launch.inputs:
            if tensor.dtype in dtypes:
                tensor.raw = narrow(change(widen(tensor.raw, tensor.dtype), tensor.dtype), tensor.dtype)

    return Fault(fault_id, fault_class, "load", act)


def _wrong_zero_sign(launch: Launch) -> None:
    """Of a result that is -0, or that comes of one."""
    lead = lead_of(launch)
    for tensor, result in launch.results:
        if tensor.dtype in FLOATS:
            negative = np.signbit(y := widen(result, tensor.dtype))
            if lead.dtype in FLOATS and lead.raw.size == y.size:
                negative |= (np.signbit(x := widen(lead.raw, lead.dtype)) & (x == 0)).reshape(-1)
            result.view(f"u{result.itemsize}")[negative & (y == 0)] ^= 1 << 8 * result.itemsize - 1


_SIGNS = Need("the oracle leaves the sign of a zero free", lambda probe: probe.signs_zeros())


def faults(subject: Subject) -> Iterator[Fault]:
    supported, special = set(subject.allowed("dtype")) if subject.reads else set(), FaultClass.SPECIAL_VALUES
    for fault in (one for one in _ON_INPUTS if supported.intersection(one[2])):
        inert = subject.never_negative if fault[3] is _all_negative_as_zero else None
        yield replace(_on_inputs(*fault), inert=inert)
    if supported.intersection(FLOATS):
        yield Fault("wrong-zero-sign", special, "result", _wrong_zero_sign, needs=(_SIGNS,))
    if supported.intersection(FLOATS) and subject.has_nan:
        of_extremes = [("starts-from-lowest-finite", special, FLOATS, _lowest_for_infinity)]
        for fault in _ON_NONFINITE + of_extremes * subject.maps_to(r"a?(max|min|minmax)|\w*max_pool\w+"):
            yield replace(_on_inputs(*fault), inert=subject.only_finite)
