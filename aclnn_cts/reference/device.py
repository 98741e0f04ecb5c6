"""The device's C functions."""

import ctypes
import traceback
from collections.abc import Callable, Iterable
from ctypes import c_bool, c_char_p, c_double, c_float, c_int8, c_int32, c_int64, c_uint64, c_void_p
from functools import partial
from typing import Any

import numpy as np

from aclnn_cts.reference.checks import NULL_POINTER
from aclnn_cts.reference.descriptors import ARRAY_KINDS, Handles
from aclnn_cts.reference.faults import resolve_planted
from aclnn_cts.reference.launch import Engine, Launch
from aclnn_cts.reference.memory import CAPACITY, INVALID_ARGUMENT, DeviceError, Memory
from aclnn_cts.reference.operator import find_operator
from aclnn_cts.reference.types import DTYPE_NAMES

_SOCS = {
    "950": "Ascend950PR_9599",
    "a3": "Ascend910_9391",
    "a2": "Ascend910B3",
    "310b": "Ascend310B1",
    "310p": "Ascend310P3",
    "910": "Ascend910A",
}
_DEVICE_COUNT = 8
_STREAM = 0x57EA
_INTERNAL_ERROR = 561000
_BY_VALUE: dict[str, Any] = {
    "bool": c_bool,
    "int8": c_int8,
    "int32": c_int32,
    "int64": c_int64,
    "uint64": c_uint64,
    "float": c_float,
    "double": c_double,
    "dtype": c_int32,
    "string": c_char_p,
}
_P, _I, _U = c_void_p, c_int32, c_uint64

# A function, its result type and its parameter types. One that returns None returns status 0.
_Entry = tuple[Any, ...]


class Device:
    """`planted` holds legal variations, profiles of them, and faults as OPERATOR:FAULT."""

    def __init__(self, product: str, planted: Iterable[str] = ()) -> None:
        self.product = product
        self.variations, self.faults = resolve_planted(planted, product)
        if product in ("310b", "310p", "910"):
            self.variations |= {"saturation"}
        self.memory = Memory(spare_bytes=0 if product == "950" else 32)
        self.handles = Handles()
        self._queue: list[tuple[Engine, Launch]] = []
        self._bound = False
        self._message = ""
        self._returned_text = ctypes.create_string_buffer(0)
        self._callbacks: dict[str, Any] = {}
        self._entries = self._runtime_entries()

    def symbol(self, name: str) -> int | None:
        if name not in self._callbacks:
            if not (entry := self._entries.get(name) or self._operator_entry(name)):
                return None
            function, result, *params = entry
            self._callbacks[name] = ctypes.CFUNCTYPE(result, *params)(self._guarded(function, result is _P))
        return ctypes.cast(self._callbacks[name], c_void_p).value

    def _guarded(self, function: Callable[..., int | None], gives_pointer: bool) -> Callable[..., int]:
        def call(*arguments: Any) -> int:
            try:
                return function(*arguments) or 0
            except DeviceError as error:
                self._message, status = str(error), error.status
            except Exception:  # ctypes would print it and return an arbitrary status
                self._message, status = traceback.format_exc(-2), _INTERNAL_ERROR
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
            "aclrtCreateStream": (lambda out: _put(_P, out, _STREAM), _I, _P),
            "aclrtDestroyStream": (self._synchronise, _I, _P),
            "aclrtSynchronizeStream": (self._synchronise, _I, _P),
            "aclrtMalloc": (self._allocate, _I, _P, _U, _I),
            "aclrtFree": (self.memory.free, _I, _P),
            "aclrtMemcpy": (self._copy, _I, _P, _U, _P, _U, _I),
            "aclrtMemset": (self._fill, _I, _P, _U, _I, _U),
            "aclCreateTensor": (handles.create_tensor, _P, _P, _U, _I, _P, c_int64, _I, _P, _U, _P),
            "aclCreateScalar": (handles.create_scalar, _P, _P, _I),
        }
        names = {"tensor": "Tensor", "scalar": "Scalar", "executor": "AclOpExecutor"}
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

    def _synchronise(self, stream: int) -> None:
        if stream != _STREAM:
            raise DeviceError(INVALID_ARGUMENT, "no such stream")
        queue, self._queue = self._queue, []
        with np.errstate(all="ignore"):
            for engine, launch in queue:
                engine.run(launch)

    def _operator_entry(self, name: str) -> _Entry | None:
        op = find_operator(name.removesuffix("GetWorkspaceSize"))
        if op is None or not (self.product in op.products or "accept-undocumented" in self.variations):
            return None
        if name == op.name:
            return (self._second_phase, _I, _P, _U, _P, _P)
        product = self.product if self.product in op.products else op.products[-1]
        engine = Engine(op, product, self.memory, self.variations, self.faults.get(op.name, []))
        return (
            partial(self._first_phase, engine),
            _I,
            *[_BY_VALUE.get(p.kind, _P) for p in op.params],
            _P,
            _P,
        )

    def _first_phase(self, engine: Engine, *arguments: Any) -> None:
        *given, size, executor = arguments
        if not (size and executor):
            if self.variations & {"accept-open"}:
                return
            raise DeviceError(NULL_POINTER, "workspaceSize or executor is null")
        launch = engine.first_phase(
            {p.name: self._value(p.kind, raw) for p, raw in zip(engine.op.params, given)}
        )
        _put(_U, size, launch.workspace_size)
        _put(_P, executor, self.handles.add("executor", (engine, launch)))

    def _value(self, kind: str, raw: Any) -> Any:
        if kind == "dtype":
            return DTYPE_NAMES.get(raw, str(raw))
        if kind == "string":
            return None if raw is None else raw.decode()
        return raw if kind in _BY_VALUE else self.handles.get(kind, raw)

    def _second_phase(self, workspace: int | None, size: int, executor: int | None, stream: int) -> None:
        engine, launch = self.handles.get("executor", executor or 1)
        self.handles.destroy("executor", executor)
        if stream != _STREAM or size < launch.workspace_size or bool(size) != bool(workspace):
            raise DeviceError(
                NULL_POINTER, "the stream or the workspace is not what the first phase asked for"
            )
        launch.workspace = workspace or 0
        self._queue.append((engine, launch))


def _put(c_type: Any, address: int, value: int) -> None:
    c_type.from_address(address).value = value
