"""Conversion between dtypes."""

import numpy as np

from aclnn_cts.reference.checks import formats, must, same, should, unstated
from aclnn_cts.reference.parts.unary import COMPLEX, RANK, REALS, SHAPE, disputed_dtypes, unary
from aclnn_cts.reference.types import COMPLEXES, INTEGERS, Array
from aclnn_cts.reference.values import Args

_EVERYWHERE = " ".join([REALS, COMPLEX, "BOOL", *INTEGERS])
_NARROW = "COMPLEX32 HIFLOAT8 FLOAT8_E5M2 FLOAT8_E4M3FN FLOAT4_E2M1 FLOAT4_E1M2"
_DISPUTED = {"310p 910": _NARROW}
_TILING_ERROR = 561002


def _family(dtype: str) -> str:
    return "8-bit" if "FLOAT8" in dtype else "4-bit" if dtype.startswith("FLOAT4") else dtype


# On 950, these convert only to and from their partners.
_PARTNERS = {
    "COMPLEX32": ("COMPLEX64", "FLOAT16"),
    "COMPLEX64": ("COMPLEX32", "FLOAT", "BF16"),
    "8-bit": ("FLOAT", "FLOAT16", "BF16", "4-bit"),
    "4-bit": ("FLOAT", "FLOAT16", "BF16", "8-bit"),
    "INT4": ("INT32",),
}


def _has_path(a: Args) -> bool:
    ends = _family(a.self.dtype), _family(a.dtype)
    return all(other in _PARTNERS[one] for one, other in (ends, ends[::-1]) if one in _PARTNERS)


def _cast(a: Args) -> Array:
    x = a.self.x
    if "HIFLOAT8" in (a.self.dtype, a.dtype):
        return np.zeros(x.shape, np.uint8)  # the reference does not know this encoding
    if a.dtype in INTEGERS and x.dtype.kind in "fc":
        x = np.where(np.isnan(x.real), 1 if a.unit.has("nan-not-zeroed") else 0, x.real)
        return np.asarray(np.rint(x) if a.unit.has("rounds-to-integer") else np.trunc(x))
    if a.dtype == "BF16" and x.dtype == np.float32 and a.unit.has("bf16-ties-away-from-zero"):
        bits = x.view(np.uint32)
        return np.asarray(np.where(bits & 0xFFFF == 0x8000, bits + 1, bits).view(np.float32))
    if a.dtype == "BOOL" and a.unit.has("bool-from-low-byte") and x.dtype.kind in "iu":
        return np.asarray(x.astype(np.uint8))
    return np.asarray(x + 0 if a.unit.has("wrong-zero-sign") and x.dtype.kind == "f" else x)


unary(
    "aclnnCast",
    "950 a3 a2 310p 910",
    _cast,
    disputed_dtypes("self", _EVERYWHERE, {"950 a3 a2": "BF16", "950": _NARROW}, _DISPUTED),
    disputed_dtypes("dtype", _EVERYWHERE, {"950 a3 a2": "BF16", "950": f"{_NARROW} INT4"}, _DISPUTED),
    formats("self"),
    same("format", "out"),
    SHAPE,
    must("int4-packed", lambda a: a.out.dtype != "INT4" or a.self.is_packed, on="950"),
    must("int4-even", lambda a: a.out.dtype != "INT4" or a.self.shape[-1] % 2 == 0, "950", _TILING_ERROR),
    unstated(RANK),
    should("out-as-asked", lambda a: a.out.dtype == a.dtype),
    should("path", _has_path, on="950"),
    should(
        "input-packed",
        lambda a: a.self.is_packed or _family(a.self.dtype) not in ("BOOL", "4-bit", *COMPLEXES),
    ),
    work="converts",
    attributes="dtype dtype",
    faults={
        "wrong-zero-sign": "special-values",
        "nan-not-zeroed": "special-values",
        "rounds-to-integer": "precision",
        "bf16-ties-away-from-zero": "precision",
        "bool-from-low-byte": "integer-width",
    },
    immune={"cache-ignores-attributes": "the descriptor of out repeats the only attribute"},
)
