"""The device's C functions."""

import ctypes
import traceback
from collections.abc import Callable, Iterable
from ctypes import c_int32, c_int64, c_uint64, c_void_p
from functools import cache, partial
from typing import Any

from aclnn_cts.reference.descriptors import ARRAY_KINDS, DTYPE_NAMES, Handles
from aclnn_cts.reference.executors import Repeatable
from aclnn_cts.reference.faults import resolve_planted
from aclnn_cts.reference.helpers import Served
from aclnn_cts.reference.memory import (
    CAPACITY,
    INTERNAL_ERROR,
    INVALID_ARGUMENT,
    NULL_POINTER,
    DeviceError,
    Memory,
)
from aclnn_cts.reference.operator import Operator
from aclnn_cts.reference.orders import Kernels
from aclnn_cts.reference.streams import Streams
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products
from aclnn_cts.tensor.c_types import BY_VALUE, c_type, new_array

_SOCS = {
    "950": "Ascend950PR_9599",
    "a3": "Ascend910_9391",
    "a2": "Ascend910B3",
    "310b": "Ascend310B1",
    "310p": "Ascend310P3",
    "910": "Ascend910A",
}
_DEVICE_COUNT = 8
_P, _I, _U = c_void_p, c_int32, c_uint64

# A function, its result type and its parameter types. One that returns None returns status 0.
_Entry = tuple[Any, ...]


class Device:
    """`planted` holds legal variations, profiles of them, and faults as OPERATOR:FAULT."""

    def __init__(self, catalog: Catalog, product: str, kernels: Kernels, planted: Iterable[str] = ()) -> None:
        self.catalog, self.product, self.kernels = catalog, product, kernels
        self.variations, self.faults = resolve_planted(catalog, planted, product)
        if products()[product].overflow == "saturation":
            self.variations |= {"saturation"}
        self.memory = Memory(products()[product].spare_bytes)
        self._operator = cache(self._make_operator)
        self.handles = Handles()
        self._streams = Streams()
        self._switches = {"process": False, "context": False}  # of determinism
        self._arguments: dict[int, Callable[[], dict[str, Any]]] = {}  # of each executor that has not run
        self._repeatable: dict[int, Repeatable] = {}
        self._bound = False
        self._message = ""
        self._returned_text = ctypes.create_string_buffer(0)
        self._callbacks: dict[tuple[str, str | None], Any] = {}
        self._entries = self._runtime_entries()

    def symbol(self, name: str, helps: str | None = None) -> int | None:
        """A preparatory function is known only from the spec of the operator that it `helps`."""
        if (key := (name, helps)) not in self._callbacks:
            entry = (
                self._helper_entry(name, helps)
                if helps
                else self._entries.get(name) or self._operator_entry(name)
            )
            if not entry:
                return None
            function, result, *params = entry
            self._callbacks[key] = ctypes.CFUNCTYPE(result, *params)(self._guarded(function, result is _P))
        return ctypes.cast(self._callbacks[key], c_void_p).value

    def _guarded(self, function: Callable[..., int | None], gives_pointer: bool) -> Callable[..., int]:
        def call(*arguments: Any) -> int:
            try:
                return function(*arguments) or 0
            except DeviceError as error:
                self._message, status = str(error), error.status
            except Exception:  # ctypes would print it and return an arbitrary status
                self._message, status = traceback.format_exc(-2), INTERNAL_ERROR
            return 0 if gives_pointer else status

        return call

    def _runtime_entries(self) -> dict[str, _Entry]:
        handles = self.handles
        entries: dict[str, _Entry] = {
            "aclnnCtsStandIn": (lambda: 1, _I),
            "aclInit": (lambda config: 0, _I, _P),
            "aclFinalize": (lambda: 0, _I),
            "aclGetRecentErrMsg": (self._recent_error, _P),
            "aclrtGetSocName": (lambda: self._text(_SOCS[self.product]), _P),
            "aclrtGetDeviceCount": (lambda out: _put(_I, out, _DEVICE_COUNT), _I, _P),
            "aclrtGetDeviceSatMode": (lambda out: _put(_I, out, "saturation" not in self.variations), _I, _P),
            "aclrtGetMemInfo": (self._memory_info, _I, _I, _P, _P),
            "aclrtSetDevice": (partial(self._bind, True), _I, _I),
            "aclrtResetDevice": (partial(self._bind, False), _I, _I),
            "aclrtCreateStream": (lambda out: _put(_P, out, self._streams.create()), _I, _P),
            "aclrtDestroyStream": (self._streams.destroy, _I, _P),
            "aclrtSynchronizeStream": (self._streams.synchronise, _I, _P),
            "aclrtSetSysParamOpt": (partial(self._set_switch, "process"), _I, _I, c_int64),
            "aclrtCtxSetSysParamOpt": (partial(self._set_switch, "context"), _I, _I, c_int64),
            "aclSetAclOpExecutorRepeatable": (self._make_repeatable, _I, _P),
            "aclSetTensorAddr": (self._set_address, _I, _P, _U, _P, _P),
            "aclDestroyAclOpExecutor": (self._destroy_executor, _I, _P),
            "aclrtMalloc": (self._allocate, _I, _P, _U, _I),
            "aclrtFree": (self.memory.free, _I, _P),
            "aclrtMemcpy": (self._copy, _I, _P, _U, _P, _U, _I),
            "aclrtMemset": (self._fill, _I, _P, _U, _I, _U),
            "aclCreateTensor": (handles.create_tensor, _P, _P, _U, _I, _P, c_int64, _I, _P, _U, _P),
            "aclGetViewShape": (self._view_shape, _I, _P, _P, _P),
            "aclCreateScalar": (handles.create_scalar, _P, _P, _I),
        }
        names = {"tensor": "Tensor", "scalar": "Scalar"}
        for kind, (name, _) in ARRAY_KINDS.items():
            entries[f"aclCreate{name}"] = (partial(handles.create_array, kind), _P, _P, _U)
            names[kind] = name
        return entries | {
            f"aclDestroy{name}": (partial(handles.destroy, kind), _I, _P) for kind, name in names.items()
        }

    def _text(self, text: str) -> int:
        self._returned_text = ctypes.create_string_buffer(text.encode())
        return ctypes.addressof(self._returned_text)

    def _recent_error(self) -> int:
        message, self._message = self._message, ""
        return self._text(message) if message else 0

    def _memory_info(self, _: int, free: int, total: int) -> None:
        _put(_U, free, self.memory.free_bytes)
        _put(_U, total, CAPACITY)

    def _bind(self, bound: bool, device: int) -> None:
        if not 0 <= device < _DEVICE_COUNT:
            raise DeviceError(107001, f"the reference has devices 0 to {_DEVICE_COUNT - 1}")
        self._bound = bound

    def _allocate(self, out: int, size: int, _: int) -> None:
        if not self._bound:
            raise DeviceError(107002, "no device is set")
        _put(_P, out, self.memory.allocate(size))

    def _copy(self, target: int, capacity: int, source: int, size: int, kind: int) -> None:
        if size > capacity or kind not in (1, 2):
            raise DeviceError(INVALID_ARGUMENT, "a copy goes between host and device, and fits its target")
        on_device = self.memory.span(target if kind == 1 else source, size, INVALID_ARGUMENT).ctypes.data
        ctypes.memmove(*((on_device, source) if kind == 1 else (target, on_device)), size)

    def _fill(self, target: int, capacity: int, value: int, size: int) -> None:
        self.memory.span(target, capacity, INVALID_ARGUMENT)[:size] = value

    def _set_switch(self, scope: str, option: int, value: int) -> None:
        if option != 0 or value not in (0, 1):
            raise DeviceError(INVALID_ARGUMENT, "the reference has only option 0, which is 0 or 1")
        self._switches[scope] = bool(value)

    def _make_repeatable(self, executor: int) -> None:
        if executor not in self._arguments:
            raise DeviceError(INTERNAL_ERROR, "that is no executor fresh from an operator's first phase")
        operator, launch = self.handles.get("executor", executor)
        self._repeatable[executor] = Repeatable(operator, launch, self._arguments.pop(executor))

    def _set_address(self, executor: int, index: int, tensor: int, address: int) -> None:
        if executor not in self._repeatable:
            raise DeviceError(INVALID_ARGUMENT, "that is no repeatable executor")
        self._repeatable[executor].set_address(index, self.handles.get("tensor", tensor or 1), address)

    def _destroy_executor(self, executor: int | None) -> None:
        self.handles.destroy("executor", executor)
        self._arguments.pop(executor or 0, None)
        self._repeatable.pop(executor or 0, None)

    def _view_shape(self, handle: int, dims: int, rank: int) -> None:
        shape = self.handles.get("tensor", handle or 1).shape
        _put(_P, dims, new_array(shape))
        _put(_U, rank, len(shape))

    def _operator_entry(self, name: str) -> _Entry | None:
        if (op := name.removesuffix("GetWorkspaceSize")) != self.catalog.find(op):
            return None
        spec = self.catalog.spec(op)
        if self.product not in spec.products and "accept-undocumented" not in self.variations:
            return None
        if name == op:
            return (self._second_phase, _I, _P, _U, _P, _P)
        return (partial(self._first_phase, op), _I, *[c_type(p.type) for p in spec.params.values()], _P, _P)

    def _helper_entry(self, symbol: str, op: str) -> _Entry | None:
        contract = self._operator(op).contract
        if any(one.spec.op == symbol.removesuffix("GetWorkspaceSize") for one in contract.producers.values()):
            return self._operator_entry(symbol)
        for name, recipes in contract.recipes.items():
            for helper in (helper for recipe in recipes for helper in recipe.helpers):
                if symbol == helper.first_symbol:
                    return (Served(contract, name, helper, self.handles, self.memory), _I, *helper.c_types)
                if symbol == helper.name:
                    return (self._second_phase, _I, _P, _U, _P, _P)
        return None

    def _make_operator(self, op: str) -> Operator:
        contract = Contract(self.catalog.source(op), self.product)
        return Operator(contract, self.memory, self.kernels, self.variations, self.faults.get(op, []))

    def _first_phase(self, op: str, *arguments: Any) -> None:
        *given, size, executor = arguments
        if not (size and executor):
            if "accept-open" in self.variations:
                return
            raise DeviceError(NULL_POINTER, "workspaceSize or executor is null")
        operator = self._operator(op)
        params = operator.contract.params.items()

        def values() -> dict[str, Any]:
            return {name: self._value(p.type, raw) for (name, p), raw in zip(params, given)}

        launch = operator.first_phase(values())
        launch.deterministic = any(self._switches.values())
        _put(_U, size, launch.workspace_size)
        _put(_P, executor, handle := self.handles.add("executor", (operator, launch)))
        self._arguments[handle] = values

    def _value(self, kind: str, raw: Any) -> Any:
        if kind == "dtype":
            return DTYPE_NAMES.get(raw, str(raw))
        if kind == "string":
            return None if raw is None else raw.decode()
        return raw if kind in BY_VALUE else self.handles.get(kind, raw)

    def _second_phase(self, workspace: int | None, size: int, executor: int | None, stream: int) -> None:
        operator, launch = self.handles.get("executor", executor or 1)
        if repeatable := self._repeatable.get(executor or 0):
            launch = repeatable.next_launch()
        else:
            self._destroy_executor(executor)
        if size < launch.workspace_size or bool(size) != bool(workspace):
            raise DeviceError(NULL_POINTER, "the workspace is not what the first phase asked for")
        launch.workspace = workspace or 0
        self._streams.queue(stream).append((operator, launch))
        if launch.reshaped:  # the host must learn the shape
            self._streams.synchronise(stream)


def _put(c_type: Any, address: int, value: int) -> None:
    c_type.from_address(address).value = value
