"""Kinds of dtype, and aclnn's own promotion and cast rules, which are not quite PyTorch's."""

import math
from typing import Any

from aclnn_cts.tensor import dtypes
from aclnn_cts.tensor.code_tables import value_range
from aclnn_cts.tensor.descriptors import Scalar
from aclnn_cts.tensor.dtypes import DTYPES, PART_OF_COMPLEX, integer_range

_CATEGORY = {"bool": 0, "int": 1, "uint": 1, "float": 2, "complex": 3}
_WIDE_UNSIGNED = ("UINT16", "UINT32", "UINT64")
_LARGEST_FLOAT = {"FLOAT16": 65504.0, "BF16": 3.3895313892515355e38, "FLOAT": 3.4028234663852886e38}


def _name(typed: Any) -> str:
    return str(typed if isinstance(typed, str) else typed.dtype)


def is_bool(typed: Any) -> bool:
    """Like its neighbours, takes a dtype, a tensor or a scalar."""
    return _name(typed) == "BOOL"


def is_integer(typed: Any) -> bool:
    """BOOL is not an integer."""
    return DTYPES[_name(typed)].kind in ("int", "uint")


def is_float(typed: Any) -> bool:
    return DTYPES[_name(typed)].kind == "float"


def is_complex(typed: Any) -> bool:
    return DTYPES[_name(typed)].kind == "complex"


def is_floating(typed: Any) -> bool:
    """Real or complex."""
    return dtypes.is_floating(_name(typed))


def is_opaque(typed: Any) -> bool:
    """It is of none of those kinds, as the small dtypes of quantisation are."""
    return DTYPES[_name(typed)].kind in ("coded", "none")


def item_size(typed: Any) -> int:
    """In bytes; 0 where elements are not whole bytes."""
    return DTYPES[_name(typed)].size


def _category(dtype: str) -> int | None:
    """None for a dtype that the promotion and cast documents leave out."""
    return None if dtype.startswith("FLOAT8") else _CATEGORY.get(DTYPES[dtype].kind)


def _of_tensors(a: str | None, b: str) -> str | None:
    if a == b:
        return a
    if a is None or any(_category(dtype) is None or dtype in _WIDE_UNSIGNED for dtype in (a, b)):
        return None
    if {a, b} == {"INT8", "UINT8"}:
        return "INT16"
    if {a, b} == {"FLOAT16", "BF16"}:
        return "FLOAT"
    low, high = sorted((a, b), key=lambda dtype: (_category(dtype), item_size(dtype)))
    if is_complex(high) and is_float(low):
        return f"COMPLEX{8 * max(item_size(high), 2 * item_size(low))}"
    return high


def _with_scalar(tensor: str | None, scalar: str) -> str | None:
    if tensor is None:
        return None
    of_tensor, of_scalar = _category(tensor), _category(scalar)
    if of_tensor is None or of_scalar is None:
        return None
    if (tensor, scalar) == ("COMPLEX32", "DOUBLE") or (tensor, of_scalar) == ("COMPLEX64", 2):
        return "COMPLEX128" if scalar == "DOUBLE" else tensor  # as the vendor's table has it
    if of_scalar <= of_tensor:
        return tensor
    if is_complex(scalar):
        return {"FLOAT16": "COMPLEX32", "DOUBLE": "COMPLEX128"}.get(tensor, "COMPLEX64")
    if tensor in _WIDE_UNSIGNED or scalar in _WIDE_UNSIGNED:
        return None
    return "FLOAT" if is_float(scalar) else scalar


def promote(*operands: Any) -> str | None:
    """The dtype that tensors, tensor lists, dtypes and scalars are computed in; None if there is none."""
    flat = [one for operand in operands for one in (operand if isinstance(operand, tuple) else (operand,))]
    first, *others = [_name(one) for one in flat if not isinstance(one, Scalar)]
    promoted: str | None = first
    for dtype in others:
        promoted = _of_tensors(promoted, dtype)
    for scalar in (one for one in flat if isinstance(one, Scalar)):
        promoted = _with_scalar(promoted, scalar.dtype)
    return promoted


def castable(source: Any, target: Any) -> bool:
    """The conversion document permits it. See `cast_disputed`."""
    if _name(source) == _name(target):
        return True
    categories = (_category(_name(source)), _category(_name(target)))
    return None not in categories and not is_bool(target) and categories != (3, 1)


def cast_disputed(source: Any, target: Any) -> bool:
    """Float to integer, or complex to float: the conversion document permits what opbase refuses."""
    return (is_float(source) and is_integer(target)) or (is_complex(source) and is_float(target))


def fits(number: complex, typed: Any) -> bool:
    """The number is within the dtype's range, and has no part that the dtype would drop."""
    dtype = _name(typed)
    if is_complex(dtype):
        return all(fits(part, PART_OF_COMPLEX[dtype]) for part in (number.real, number.imag))
    if number.imag:
        return False
    if is_float(dtype):
        return not math.isfinite(number.real) or abs(number) <= _LARGEST_FLOAT.get(dtype, math.inf)
    if dtypes.is_coded_float(dtype):
        least, most = value_range(dtype)
        return not math.isfinite(number.real) or least <= number.real <= most
    low, high = integer_range(dtype)
    return low <= number.real <= high and number == int(number.real)


def promotions(tensor: Any, scalar: Scalar, table_named: bool) -> tuple[str, ...]:
    """The dtypes that a tensor and a scalar may be computed in.

    The promotion document has a table for two tensors and one for a tensor with a scalar. Unless a page
    names the second, either may be meant.
    """
    found = (promote(tensor, scalar), None if table_named else promote(tensor, scalar.dtype))
    return tuple(dict.fromkeys(dtype for dtype in found if dtype))


def floated(typed: Any) -> str:
    """FLOAT for an integer or BOOL, and any other dtype itself."""
    return "FLOAT" if is_integer(typed) or is_bool(typed) else _name(typed)


def dtype_code(typed: Any) -> int:
    """Its aclDataType, for a parameter that gives a dtype as an integer."""
    return DTYPES[_name(typed)].code
