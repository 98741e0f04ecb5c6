"""The least and greatest right value of each output element, for a reproducer that has no oracle.

An envelope never excludes a right result. Where the right ones are no interval, it admits wrong ones too.
"""

import numpy as np

from aclnn_cts.compare.alternatives import Alternatives
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.close import Close
from aclnn_cts.compare.expected import Bits, Exact, Expected
from aclnn_cts.compare.partly import Partly
from aclnn_cts.compare.policies import VENDOR_OUTLIER_SHARE, Policy, vendor_cap
from aclnn_cts.compare.tolerance import allowance
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, float_limits, narrow
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES, PART_OF_COMPLEX, is_coded_float

Limits = tuple[Array, Array]


def envelope(answer_key: AnswerKey, policy: Policy) -> dict[tuple[str, int], Limits]:
    """By output and member, in the dtype of an element or of a complex part. Low above high frees one."""
    found = {}
    with np.errstate(all="ignore"):
        for number, (name, member, tensor, expected) in enumerate(answer_key.outputs):
            readings = [expected]
            if expected.arithmetic and answer_key.if_flushed:
                if answer_key.if_flushed[number].tensor != tensor:  # its very shape is in doubt
                    continue
                readings.append(answer_key.if_flushed[number].expected)
            if limits := _union(readings, tensor, policy):
                part = PART_OF_COMPLEX.get(tensor.dtype, tensor.dtype)
                low, high = limits
                free = ~(low <= high)
                found[name, member] = (
                    narrow(np.where(free, 1, low), part),
                    narrow(np.where(free, 0, high), part),
                )
    return found


def _union(readings: list[Expected], out: Tensor, policy: Policy) -> Limits | None:
    each = [limits for reading in readings if (limits := _limits(reading, out, policy))]
    if len(each) < len(readings):
        return None
    return np.minimum.reduce([low for low, _ in each]), np.maximum.reduce([high for _, high in each])


def _patched(expected: Partly, out: Tensor, policy: Policy) -> Limits | None:
    kept = _limits(expected.kept, out, policy)
    part = _limits(expected.computed, expected.part_of(out), policy)
    if not (kept and part) or out.dtype in PART_OF_COMPLEX:
        return None
    low, high = kept[0].copy(), kept[1].copy()
    low[expected.places], high[expected.places] = part
    return low, high


def _limits(expected: Expected, out: Tensor, policy: Policy) -> Limits | None:
    if isinstance(expected, Alternatives):
        return _union(list(expected.options), out, policy)
    if isinstance(expected, Partly):
        return _patched(expected, out, policy)
    if not isinstance(expected, Bits | Exact | Close):
        return None
    values, free = expected.one_answer(out), expected.free_mask(out)
    if isinstance(expected, Close) and is_coded_float(out.dtype):
        return expected.coded_limits(out, policy)
    if DTYPES[out.dtype].kind == "coded":
        return None if isinstance(expected, Close) else (np.where(free, np.nan, values), values)
    if DTYPES[out.dtype].kind not in ("float", "complex"):
        exact = values.astype(NUMPY_TYPES[out.dtype])
        return None if isinstance(expected, Close) or free.any() else (exact, exact)
    allowed: Array = np.zeros(values.size)
    if isinstance(expected, Close):
        dtypes = expected.roundings(out)
        allowed = policy.widened(allowance(values, expected.flat_parts(out)[1], dtypes), values, dtypes)
        if policy.accuracy == "vendor" and values.size * VENDOR_OUTLIER_SHARE >= 1:
            allowed = np.maximum(allowed, vendor_cap(values, dtypes))
    if values.dtype.kind == "c":
        free = free | ~np.isfinite(values)
        values, allowed, free = (
            np.ascontiguousarray(values).view(np.float64),
            allowed.repeat(2),
            free.repeat(2),
        )
    allowed = np.where(np.isfinite(values), allowed, 0)
    low, high = values - allowed, values + allowed
    via = getattr(expected, "via", None)
    limits = [
        float_limits(dtype)
        for dtype in (out.dtype, via)
        if dtype and DTYPES[dtype].kind in ("float", "complex")
    ]
    if expected.arithmetic:
        flushable = abs(values) - allowed < max(limit.smallest_normal for limit in limits)
        low, high = (
            np.where(flushable, np.minimum(low, 0), low),
            np.where(flushable, np.maximum(high, 0), high),
        )
        free = free | (
            np.isfinite(values) & (abs(values) + allowed >= min(limit.largest for limit in limits))
        )
    free = free | (policy.saturating & ~np.isfinite(values))
    return np.where(free, np.nan, low), high
