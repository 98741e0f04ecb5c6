"""A call's arguments as C values and descriptors."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from aclnn_cts.acl.runtime import Runtime
from aclnn_cts.tensor.codecs import NUMPY_TYPES, narrow
from aclnn_cts.tensor.descriptors import Scalar, Tensor, dense_strides
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMATS

_ARRAYS = {
    "int_array": ("IntArray", "q"),
    "float_array": ("FloatArray", "f"),
    "bool_array": ("BoolArray", "?"),
}


def _packed(code: str, values: Sequence[Any]) -> bytes:
    return struct.pack(f"{len(values)}{code}", *values)


def scalar_bytes(scalar: Scalar) -> bytes:
    """Padded to the widest type, since the library copies as many bytes as it thinks the dtype has."""
    known = scalar.dtype in NUMPY_TYPES
    return (narrow(np.array(scalar.value), scalar.dtype).tobytes() if known else b"").ljust(16, b"\0")


class Arguments:
    """Owns the descriptors that it creates."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        # Of the storage of each tensor that is still to be converted.
        self.addresses: Iterator[int] = iter(())
        self.members: dict[int, list[int]] = {}  # of each list
        self._owned: list[tuple[str, int]] = []

    def convert(self, param_type: str, value: Any) -> Any:
        if value is None:
            return None
        if param_type == "tensor":
            return self.tensor(value, next(self.addresses))
        if param_type == "scalar":
            return self._scalar(value)
        if param_type in _ARRAYS:
            kind, code = _ARRAYS[param_type]
            return self._create(kind, _packed(code, value), len(value))
        if param_type.endswith("_list"):
            owned_before = len(self._owned)
            members = [self.convert(param_type.removesuffix("_list"), member) or 0 for member in value]
            kind = "TensorList" if param_type == "tensor_list" else "ScalarList"
            handle = self._create(kind, _packed("P", members), len(members))
            self.members[handle] = members
            del self._owned[owned_before:-1]  # destroying a list destroys its members
            return handle
        if param_type == "dtype":
            return DTYPES[value].code
        return value.encode() if param_type == "string" else value

    def _create(self, kind: str, *arguments: Any) -> int:
        handle = self.runtime.create(kind, *arguments)
        self._owned.append((kind, handle))
        return handle

    def tensor(self, tensor: Tensor, address: int) -> int:
        strides = dense_strides(tensor.shape) if tensor.strides is None else tensor.strides
        storage = tensor.storage_shape
        return self._create(
            "Tensor",
            _packed("q", tensor.shape),
            len(tensor.shape),
            DTYPES[tensor.dtype].code,
            _packed("q", strides),
            tensor.offset,
            FORMATS[tensor.format],
            _packed("q", storage),
            len(storage),
            address,
        )

    def _scalar(self, scalar: Scalar) -> int:
        return self._create("Scalar", scalar_bytes(scalar), DTYPES[scalar.dtype].code)

    def destroy(self) -> None:
        for kind, handle in self._owned:
            self.runtime.optional(f"aclDestroy{kind}", handle)
