"""Elementwise sums, products and powers."""

from collections.abc import Callable

import ml_dtypes
import numpy as np

from aclnn_cts.reference.checks import dtypes, must, same, should
from aclnn_cts.reference.operator import Kernel, define, define_in_place
from aclnn_cts.reference.parts.elementwise import (
    BROADCAST_FAULTS,
    EVERYWHERE,
    NEWER_BF16,
    NO_310,
    NOT_310B,
    NOT_310P,
    PAIR,
    PROMOTION_FAULTS,
    REAL,
    TWO_TENSORS,
    USUAL,
    WIDE_UNSIGNED,
    WITH_SCALAR,
    Inputs,
    casts,
    is_fractional,
    rows,
    scalar_table_on_950,
)
from aclnn_cts.reference.parts.immunities import CONTIGUOUS_OUT
from aclnn_cts.reference.types import INTEGERS, STORAGE, Array, common_type, converted
from aclnn_cts.reference.values import Args

_USUAL_DTYPES = dtypes("self other out", USUAL, NEWER_BF16)
_ALPHA = dtypes("alpha", USUAL, NEWER_BF16) + casts("alpha-cast", lambda a: a.alpha.dtype, PAIR.dtype)


def _scaled(combine: Callable[[Array, Array], Array]) -> Kernel:
    def kernel(a: Args) -> Array:
        dtype = str(PAIR.dtype(a))
        x, y = PAIR.values(a)
        alpha = a.alpha.to(dtype)
        if dtype == "BOOL":
            x = x.astype(np.int8)
        if a.unit.has("alpha-truncated") and alpha.dtype.kind == "f":
            alpha = np.trunc(alpha)
        if a.unit.has("overflow-gives-zero") and dtype == "INT32":
            wide = combine(x.astype(np.int64), alpha * y)
            return np.where(wide == wide.astype(np.int32), wide, 0)
        if a.unit.has("saturating-integers") and dtype in INTEGERS:
            return a.unit.saturated(combine(x.astype(object), int(alpha) * y.astype(object)), x.dtype)
        return converted(combine(x, y if alpha == 1 else alpha * y), dtype)

    return kernel


def _multiply(a: Args) -> Array:
    dtype, (x, y) = str(PAIR.dtype(a)), PAIR.values(a)
    if a.unit.has("saturating-integers") and dtype in INTEGERS:
        return a.unit.saturated(x.astype(object) * y.astype(object), x.dtype)
    return converted(x * y, dtype)


_SUM_FAULTS = {"alpha-truncated": "precision", "overflow-gives-zero": "integer-width"}
for _name, _combine, _products, _scalar_products in (
    ("Add", np.add, NO_310, NOT_310B),
    ("Sub", np.subtract, NOT_310P, NOT_310B),
):
    _plain = define(
        f"aclnn{_name}",
        "tensor self, tensor other, scalar alpha, out tensor out",
        _products,
        "computes",
        _scaled(_combine),
        rows(
            "self-dtype other-dtype ranks cast broadcast alpha-cast out-shape",
            _USUAL_DTYPES,
            PAIR.checks(),
            _ALPHA,
        ),
        faults=BROADCAST_FAULTS | _SUM_FAULTS,
    )
    define_in_place(f"aclnnInplace{_name}", _plain)
    _plain = define(
        f"aclnn{_name}s",
        "tensor self, scalar other, scalar alpha, out tensor out",
        _scalar_products,
        "computes",
        _scaled(_combine),
        rows("self-dtype ranks promotion cast alpha-cast out-shape", _USUAL_DTYPES, PAIR.checks(), _ALPHA),
        must("scalar-table", scalar_table_on_950, on="950") if _name == "Add" else [],
        faults=PROMOTION_FAULTS | _SUM_FAULTS,
    )
    if _name == "Add":
        define_in_place(
            "aclnnInplaceAdds",
            _plain,
            dtypes("self", f"{REAL} BOOL", NEWER_BF16),
            should("ranks", lambda a: a.self.rank <= 8),
            should("other-above-zero", lambda a: a.other.value.real > 0, computes=True),
            drop="out-shape",
            products=NO_310,
        )

_plain = define(
    "aclnnMul",
    TWO_TENSORS,
    NOT_310B,
    "computes",
    _multiply,
    rows("self-dtype other-dtype out-dtype cast broadcast", _USUAL_DTYPES, PAIR.checks()),
    faults=BROADCAST_FAULTS,
)
define_in_place(
    "aclnnInplaceMul",
    _plain,
    rows("self-dtype other-dtype broadcast out-shape", _USUAL_DTYPES, PAIR.checks()),
)
_plain = define(
    "aclnnMuls",
    WITH_SCALAR,
    NOT_310B,
    "computes",
    _multiply,
    rows("self-dtype out-dtype ranks promotion cast out-shape", _USUAL_DTYPES, PAIR.checks()),
    faults=PROMOTION_FAULTS,
    immune={"int*-through-*": "the page warns that INT32 and INT64 lose precision"},
)
define_in_place("aclnnInplaceMuls", _plain, rows("self-dtype ranks promotion", _USUAL_DTYPES, PAIR.checks()))

_TRIPLE = Inputs("self left right")
_TRIPLE_ROWS = (
    "self-dtype left-dtype right-dtype self-format left-format right-format ranks broadcast out-shape"
)


def _accumulating(term: Callable[[Array, Array, Array], Array]) -> Kernel:
    def kernel(a: Args) -> Array:
        dtype = str(_TRIPLE.dtype(a))
        x, left, right = _TRIPLE.values(a)
        return converted(x + term(a.value.to(dtype), left, right), dtype)

    return kernel


for _name, _term, _dtypes, _rows in (
    ("Addcmul", lambda v, x, y: v * x * y, "INT32 INT64 INT8 UINT8", "cast not-int16"),
    ("Addcdiv", lambda v, x, y: v * (x / y), "INT64", "cast"),
):
    define(
        f"aclnn{_name}",
        "tensor self, tensor left, tensor right, scalar value, out tensor out",
        NO_310,
        "computes",
        _accumulating(_term),
        rows(
            f"{_TRIPLE_ROWS} {_rows}",
            dtypes("self left right value out", f"FLOAT FLOAT16 DOUBLE {_dtypes}", NEWER_BF16),
            _TRIPLE.checks(),
            must("not-int16", lambda a: _TRIPLE.dtype(a) != "INT16"),
            casts("value-cast", lambda a: a.value.dtype, _TRIPLE.dtype),
        ),
        faults=BROADCAST_FAULTS,
    )

_LERP = Inputs("self end weight")


def _lerp(a: Args) -> Array:
    start, end, weight = _LERP.values(a)
    if a.unit.has("weight-clamped"):
        weight = weight.clip(0, 1)
    return np.asarray(start + weight * (end - start))


define(
    "aclnnLerp",
    "tensor self, tensor end, tensor weight, out tensor out",
    NOT_310B,
    "computes",
    _lerp,
    # The other tensors' dtypes follow from being the same as self's.
    dtypes("self", "FLOAT FLOAT16", NEWER_BF16),
    same("dtype", "end weight out"),
    rows("broadcast out-shape", _LERP.checks()),
    faults={"weight-clamped": "special-values", "broadcast-by-tiling": "specialised-path"},
)


def _power(a: Args) -> Array:
    dtype = str(PAIR.dtype(a))
    base, exponent = PAIR.values(a)
    if a.unit.has("sign-of-base-lost") and base.dtype.kind == "f":
        base = abs(base)
    if is_fractional(dtype):
        return converted(np.power(base, exponent), dtype)
    fraction = (exponent < 0) & (base != 1) & (base != -1)
    power = np.power(base, abs(exponent))
    if a.product in ("310p", "910") and dtype in INTEGERS:
        true_size, limits = np.power(base.astype(np.float64), abs(exponent)), np.iinfo(power.dtype)
        ends = np.where(true_size > 0, limits.max, limits.min).astype(power.dtype)
        power = np.where(np.isclose(power, true_size), power, ends)
    return converted(np.where(fraction, 0, power), dtype)


def _holds_exponent(dtype: str | None, value: complex) -> bool:
    if dtype in INTEGERS:
        return bool(0 <= value.real <= np.iinfo(STORAGE[dtype]).max)
    if not is_fractional(dtype):
        return True
    largest = float(ml_dtypes.finfo(np.float16 if dtype == "COMPLEX32" else STORAGE[str(dtype)]).max)
    return not any(largest < abs(part) < np.inf for part in (value.real, value.imag))


def _exponent_in_range(a: Args) -> bool:
    """The page does not say which of the two promotion tables it means."""
    by_tensor_table = common_type(a.self.dtype, a.other.dtype)
    return any(_holds_exponent(dtype, a.other.value) for dtype in (PAIR.dtype(a), by_tensor_table))


_POWER_CHECKS = (
    dtypes("self other", USUAL, NEWER_BF16),
    dtypes("out", f"{USUAL} {WIDE_UNSIGNED}", NEWER_BF16),
    PAIR.checks(),
    must("not-both-bool", lambda a: PAIR.dtype(a) != "BOOL"),
)
_POWER_FAULTS = {"sign-of-base-lost": "special-values"}
define(
    "aclnnPowTensorTensor",
    TWO_TENSORS,
    EVERYWHERE,
    "computes",
    _power,
    rows("self-dtype other-dtype cast broadcast not-both-bool", *_POWER_CHECKS),
    faults=BROADCAST_FAULTS | _POWER_FAULTS,
)
define(
    "aclnnPowTensorScalar",
    WITH_SCALAR,
    EVERYWHERE,
    "computes",
    _power,
    rows("self-dtype other-dtype out-dtype ranks cast out-shape", *_POWER_CHECKS),
    must("exponent-range", _exponent_in_range),
    should("exponent-in-narrower-range", lambda a: _holds_exponent(PAIR.dtype(a), a.other.value)),
    faults=PROMOTION_FAULTS | _POWER_FAULTS,
    immune=CONTIGUOUS_OUT,
)


def _atan2(a: Args) -> Array:
    y, x = PAIR.values(a)
    if y.dtype.kind != "f":
        y, x = y.astype(np.float32), x.astype(np.float32)
    return np.asarray(np.arctan(y / x) if a.unit.has("quadrant-ignored") else np.arctan2(y, x))


define(
    "aclnnAtan2",
    TWO_TENSORS,
    NOT_310B,
    "computes",
    _atan2,
    dtypes("self other", f"{REAL} BOOL BF16"),
    dtypes("out", "FLOAT FLOAT16 DOUBLE BF16"),
    rows("ranks broadcast out-shape", PAIR.checks()),
    faults=BROADCAST_FAULTS | {"quadrant-ignored": "special-values"},
    immune={
        "int*-through-float": "integers are converted to float32",
        "int64-through-double": "integers are converted to float32",
    },
)
