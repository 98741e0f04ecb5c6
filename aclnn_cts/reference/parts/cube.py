"""The cube unit: what cubeMathType does to the operands of a matrix product or a convolution."""

import numpy as np

from aclnn_cts.reference.types import Array, common_type, converted
from aclnn_cts.reference.values import Args, Tensor

KEEP_DTYPE, ALLOW_DOWN_PRECISION, USE_FP16, USE_HF32, USE_FP32_ADD = range(5)
WITHOUT_FLOAT32 = "310p 910"

FAULTS = {"always-hf32": "precision", "hf32-through-half": "precision"}


def _hf32(values: Array) -> Array:
    """Rounded to eleven fraction bits."""
    bits = (values.view(np.uint32) + np.uint32(1 << 11)) & np.uint32(0xFFFFF000)
    return np.where(np.isfinite(values), bits.view(np.float32), values)


def operands(a: Args, left: Tensor, right: Tensor) -> tuple[Array, Array, str]:
    """The two factors as the multiplier sees them, and the dtype in which their product comes back."""
    dtype = common_type(left.dtype, right.dtype) or "FLOAT"
    lowered = a.unit.has("always-hf32") or (a.cube == USE_FP32_ADD and a.unit.has("high-precision-in-hf32"))
    if dtype != "FLOAT" or (a.cube in (KEEP_DTYPE, USE_FP32_ADD) and not lowered):
        return left.x, right.x, dtype
    if a.cube == USE_FP16 or a.product in WITHOUT_FLOAT32.split() or a.unit.has("hf32-through-half"):
        return converted(left.x, "FLOAT16"), converted(right.x, "FLOAT16"), "FLOAT16"
    return _hf32(left.x), _hf32(right.x), dtype
