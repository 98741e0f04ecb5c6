"""Handles: the descriptors and executors that the device has given out."""

import ctypes
import math
import struct
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aclnn_cts.reference.memory import CORE_EXCEPTION, INVALID_ARGUMENT, DeviceError, Memory
from aclnn_cts.tensor import storage
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, widen
from aclnn_cts.tensor.descriptors import Scalar, Shape, Tensor, dense_strides
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMAT_NAMES
from aclnn_cts.tensor.fractal import has_tiles
from aclnn_cts.tensor.periodic import Periodic, along

DTYPE_NAMES = {dtype.code: name for name, dtype in DTYPES.items()}
_UNREAD: Array = np.empty(0)

# Each kind's name in the C functions, and the struct code of its elements.
ARRAY_KINDS = {
    "int_array": ("IntArray", "q"),
    "float_array": ("FloatArray", "f"),
    "bool_array": ("BoolArray", "?"),
    "tensor_list": ("TensorList", "P"),
    "scalar_list": ("ScalarList", "P"),
}
_MEMBERS = {"tensor_list": "tensor", "scalar_list": "scalar"}


def _read(code: str, address: int | None, count: int) -> tuple[Any, ...]:
    layout = f"{count}{code}"
    return struct.unpack(layout, ctypes.string_at(address, struct.calcsize(layout))) if address else ()


@dataclass(slots=True, eq=False)
class DeviceTensor:
    """A descriptor with its address. A planted fault may change how a launch reads it."""

    shape: Shape
    dtype: str
    format: str
    strides: Shape
    offset: int
    storage: Shape
    address: int
    raw: Array = field(default_factory=lambda: _UNREAD)  # an input's elements, once it is launched

    @property
    def numel(self) -> int:
        return math.prod(self.shape)

    @property
    def capacity(self) -> int:
        return math.prod(self.storage)

    def described(self) -> Tensor:
        """As the judge takes it, with nothing stated that goes without saying."""
        strides = None if self.strides == dense_strides(self.shape) else self.strides
        tensor = Tensor(self.shape, self.dtype, self.format, strides, self.offset)
        tensor.storage = None if self.storage == tensor.storage_shape else self.storage
        return tensor

    @property
    def storage_bytes(self) -> int:
        return DTYPES[self.dtype].bytes_of(self.capacity)

    def read(self, memory: Memory) -> Array:
        """A copy of the elements."""
        return self.seen(memory).copy()

    def seen(self, memory: Memory) -> Array:
        """The elements, which may be the device's own bytes."""
        if 0 in self.shape:
            return np.empty(self.shape, NUMPY_TYPES[self.dtype])
        tensor = self.described()
        return storage.read(self._reached(memory, tensor), tensor)

    def write(self, memory: Memory, elements: Array) -> None:
        if 0 not in self.shape:
            tensor = self.described()
            storage.write(self._reached(memory, tensor), tensor, elements)

    def write_periodic(self, memory: Memory, elements: Periodic) -> None:
        if not DTYPES[self.dtype].size or has_tiles(self.described()):
            return self.write(memory, elements.whole())
        own = self.seen(memory)
        for axis, part, piece in elements.pieces():
            own[along(axis, part)] = piece

    def _reached(self, memory: Memory, tensor: Tensor) -> Array:
        if self.address % 32:
            raise DeviceError(CORE_EXCEPTION, "a tensor's address is not a multiple of 32")
        count = max(self.capacity if has_tiles(tensor) else 0, tensor.extent)
        return memory.span(self.address, DTYPES[self.dtype].bytes_of(count))


class Handles:
    def __init__(self) -> None:
        self.live: dict[int, tuple[str, Any]] = {}
        self._last = 0x00E0_0000_0000_0000

    def add(self, kind: str, value: Any) -> int:
        self._last += 16
        self.live[self._last] = kind, value
        return self._last

    def get(self, kind: str, handle: int | None) -> Any:
        if not handle:
            return None
        own_kind, value = self.live.get(handle, (None, None))
        if own_kind != kind:
            raise DeviceError(INVALID_ARGUMENT, f"{handle:#x} is no live handle of the kind `{kind}`")
        return (
            tuple([self.get(_MEMBERS[kind], member) for member in value or ()]) if kind in _MEMBERS else value
        )

    def destroy(self, kind: str, handle: int | None) -> None:
        if handle:
            self.get(kind, handle)
            _, value = self.live.pop(handle)
            for member in value if kind in _MEMBERS else ():
                self.destroy(_MEMBERS[kind], member)

    def create_array(self, kind: str, address: int | None, count: int) -> int:
        return self.add(kind, _read(ARRAY_KINDS[kind][1], address, count))

    def create_scalar(self, address: int, code: int) -> int:
        dtype, value = DTYPE_NAMES[code], 0
        if dtype in NUMPY_TYPES:
            raw = np.frombuffer(ctypes.string_at(address, NUMPY_TYPES[dtype].itemsize), NUMPY_TYPES[dtype])
            value = (raw if dtype == "UINT64" else widen(raw, dtype)).item()
        return self.add("scalar", Scalar(value, dtype))

    def create_tensor(
        self,
        dims: int,
        rank: int,
        code: int,
        strides: int,
        offset: int,
        layout: int,
        storage: int,
        count: int,
        data: int,
    ) -> int:
        shape = _read("q", dims, rank)
        tensor = DeviceTensor(
            shape,
            DTYPE_NAMES[code],
            FORMAT_NAMES[layout],
            _read("q", strides, rank) or dense_strides(shape),
            offset,
            _read("q", storage, count),
            data or 0,
        )
        return self.add("tensor", tensor)
