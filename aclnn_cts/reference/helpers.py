"""The preparatory APIs that a spec declares, served from that declaration alone."""

import math
from ctypes import c_int32, c_uint64, c_void_p
from dataclasses import replace
from typing import Any

from aclnn_cts.reference.descriptors import DTYPE_NAMES, DeviceTensor, Handles
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import INVALID_PARAMETER, NULL_POINTER, DeviceError, Memory
from aclnn_cts.reference.operator import WORKSPACE_BYTES
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.spec.preparation import Helper, Role, converted
from aclnn_cts.tensor.c_types import new_array
from aclnn_cts.tensor.descriptors import Shape, Tensor, dense_strides
from aclnn_cts.tensor.formats import FORMAT_NAMES, FORMATS


class Served:
    """One helper, for the parameter that it makes."""

    def __init__(
        self, contract: Contract, name: str, helper: Helper, handles: Handles, memory: Memory
    ) -> None:
        self.contract, self.name, self.helper = contract, name, helper
        self.handles, self.memory = handles, memory

    def __call__(self, *values: Any) -> None:
        """A query, or a conversion's first phase."""
        if not all(value for value, c_type in zip(values, self.helper.c_types) if c_type is c_void_p):
            raise DeviceError(NULL_POINTER, f"{self.helper.name}: a pointer is null")
        rest, given = iter(values), {}
        for role in self.helper.arguments:
            given[role] = (next(rest), next(rest)) if role is Role.GIVES_STORAGE else next(rest)
        if not self.helper.converts:
            return self._answer(given)
        size, executor = rest
        c_void_p.from_address(executor).value = self.handles.add("executor", (self, self._accepted(given)))
        c_uint64.from_address(size).value = WORKSPACE_BYTES

    def _to_make(self, shape: Shape, dtype: str | None, given: dict[Any, Any]) -> Tensor:
        """Unless the call says, it has the parameter's first dtype and its first format other than ND."""
        param, product = self.contract.params[self.name], self.contract.product
        dtype = (
            DTYPE_NAMES[given[Role.DTYPE]] if Role.DTYPE in given else dtype or param.dtypes_on(product)[0]
        )
        private = min(param.formats_on(product), key=lambda name: name == "ND")
        tensor_format = FORMAT_NAMES[given[Role.FORMAT]] if Role.FORMAT in given else private
        return self.contract.with_storage(self.name, Tensor(shape, dtype, tensor_format))

    def _answer(self, given: dict[Any, Any]) -> None:
        if source := self.handles.get("tensor", given.get(Role.SOURCE)):
            made = self._to_make(source.shape, source.dtype, given)
        else:
            made = self._to_make(self.handles.get("int_array", given[Role.SHAPE]), None, given)
        if address := given.get(Role.GIVES_ELEMENTS):
            c_uint64.from_address(address).value = math.prod(made.storage_shape)
        if address := given.get(Role.GIVES_FORMAT):
            c_int32.from_address(address).value = FORMATS[made.format]
        if Role.GIVES_STORAGE in given:
            dims, rank = given[Role.GIVES_STORAGE]
            c_void_p.from_address(dims).value = new_array(made.storage_shape)
            c_uint64.from_address(rank).value = len(made.storage_shape)

    def _accepted(self, given: dict[Any, Any]) -> Launch:
        made: DeviceTensor = self.handles.get("tensor", given[Role.MADE])
        source = replace(self.handles.get("tensor", given.get(Role.SOURCE)) or made)
        formats = [recipe.source_format for recipe in self.contract.recipes[self.name]]
        if source.format not in formats or source.shape != made.shape:
            problem = f"the source is not {formats[0]}, or has another shape"
            raise DeviceError(INVALID_PARAMETER, f"{self.helper.name}: {problem}")
        if self.helper.in_place:
            wanted = self._to_make(made.shape, made.dtype, given)
            made.format, made.storage = wanted.format, wanted.storage_shape
            made.strides = dense_strides(made.shape)
        call = Call(self.helper.name, {})
        return Launch(call, VALID, self.memory, {}, [source], [replace(made)], {}, {}, WORKSPACE_BYTES)

    def run(self, launch: Launch) -> None:
        (source,), (made,) = launch.inputs, launch.outputs
        self.memory.span(launch.workspace, launch.workspace_size)[:] = 0
        made.write(self.memory, converted(source.read(self.memory), source.dtype, made.dtype))
