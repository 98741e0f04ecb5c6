"""The ACL runtime and the descriptor functions, with the life cycle of the pages' examples."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

from aclnn_cts.acl.messages import Whereabouts
from aclnn_cts.acl.symbols import Symbols
from aclnn_cts.errors import CannotRunError
from aclnn_cts.tensor.c_types import take_array

_ALREADY_INITIALISED = 100002
_HOST_TO_DEVICE, _DEVICE_TO_HOST = 1, 2
_HUGE_PAGES_FIRST = 0
_HBM = 1
_DETERMINISTIC = 0
_SWITCHES = ("aclrtSetSysParamOpt", "aclrtCtxSetSysParamOpt")  # of the process, and of the context
_OVERFLOW_MODES = {0: "saturation", 1: "inf-nan"}
_MAX_MESSAGE = 1 << 16

_STATUS, _POINTER = c_int32, c_void_p
_LISTS = ("IntArray", "FloatArray", "BoolArray", "TensorList", "ScalarList")

# The result type, then the parameters.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "aclInit": (_STATUS, c_char_p),
    "aclFinalize": (_STATUS,),
    "aclGetRecentErrMsg": (c_char_p,),
    "aclrtGetSocName": (c_char_p,),
    "aclrtGetDeviceCount": (_STATUS, _POINTER),
    "aclrtGetDeviceSatMode": (_STATUS, _POINTER),
    "aclrtGetMemInfo": (_STATUS, c_int32, _POINTER, _POINTER),
    "aclrtSetDevice": (_STATUS, c_int32),
    "aclrtResetDevice": (_STATUS, c_int32),
    "aclrtSetOpExecuteTimeOut": (_STATUS, c_uint32),
    "aclrtCreateStream": (_STATUS, _POINTER),
    "aclrtDestroyStream": (_STATUS, _POINTER),
    "aclrtSynchronizeStream": (_STATUS, _POINTER),
    "aclrtMalloc": (_STATUS, _POINTER, c_size_t, c_int32),
    "aclrtFree": (_STATUS, _POINTER),
    "aclrtMemcpy": (_STATUS, _POINTER, c_size_t, _POINTER, c_size_t, c_int32),
    "aclrtMemset": (_STATUS, _POINTER, c_size_t, c_int32, c_size_t),
    "aclCreateTensor": (
        _POINTER,
        _POINTER,
        c_uint64,
        c_int32,
        _POINTER,
        c_int64,
        c_int32,
        _POINTER,
        c_uint64,
        _POINTER,
    ),
    **dict.fromkeys(_SWITCHES, (_STATUS, c_int32, c_int64)),
    "aclSetAclOpExecutorRepeatable": (_STATUS, _POINTER),
    "aclSetTensorAddr": (_STATUS, _POINTER, c_size_t, _POINTER, _POINTER),
    "aclGetViewShape": (_STATUS, _POINTER, _POINTER, _POINTER),
    "aclCreateScalar": (_POINTER, _POINTER, c_int32),
    **{f"aclCreate{kind}": (_POINTER, _POINTER, c_uint64) for kind in _LISTS},
    **{f"aclDestroy{kind}": (_STATUS, _POINTER) for kind in ("Tensor", "Scalar", "AclOpExecutor", *_LISTS)},
}
_REQUIRED = (
    "aclInit",
    "aclrtSetDevice",
    "aclrtCreateStream",
    "aclrtSynchronizeStream",
    "aclrtMalloc",
    "aclrtFree",
    "aclrtMemcpy",
    "aclCreateTensor",
)


class AclError(Exception):
    """A runtime function failed. The status is 0 if it is absent, or returned a null handle."""

    def __init__(self, function: str, status: int) -> None:
        super().__init__(function, status)
        self.function, self.status = function, status


class DeviceRefusedError(CannotRunError):
    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason)
        self.status = status


class Runtime:
    def __init__(self, symbols: Symbols, device: int, whereabouts: Whereabouts) -> None:
        self.device, self._whereabouts = device, whereabouts
        self._kernel_seconds = 0
        self.functions: dict[str, Callable[..., Any]] = {}
        self.files: dict[str, str] = {}
        for name, prototype in _PROTOTYPES.items():
            if symbol := symbols.of_runtime(name):
                self.functions[name] = CFUNCTYPE(*prototype)(symbol.address)
                self.files[name] = symbol.file
            elif name in _REQUIRED:
                raise CannotRunError(f"the runtime libraries do not export {name}")
        self.stream, self._second_stream = c_void_p(), c_void_p()
        try:
            if (status := self.optional("aclInit", None)) not in (0, _ALREADY_INITIALISED):
                raise AclError("aclInit", status)
            self.check("aclrtSetDevice", device)
            self.check("aclrtCreateStream", byref(self.stream))
        except AclError as error:
            failure = f"device {device} does not start: {error.function} returned {error.status}"
            raise DeviceRefusedError(f"{failure}. {self.recent_error():.500}".strip(), error.status) from None

    def check(self, name: str, *arguments: Any) -> None:
        self._whereabouts.step = name
        if status := self.functions[name](*arguments):
            raise AclError(name, status)

    def optional(self, name: str, *arguments: Any) -> Any:
        """None if the runtime lacks the function."""
        self._whereabouts.step = name
        function = self.functions.get(name)
        return function(*arguments) if function else None

    def create(self, kind: str, *arguments: Any) -> int:
        if not (handle := self.optional(f"aclCreate{kind}", *arguments)):
            raise AclError(f"aclCreate{kind}", 0)
        return int(handle)

    def view_shape(self, tensor: int) -> tuple[int, ...]:
        dims, rank = c_void_p(), c_uint64()
        if (status := self.optional("aclGetViewShape", tensor, byref(dims), byref(rank))) != 0:
            raise AclError("aclGetViewShape", status or 0)
        return take_array(dims.value, rank.value)

    def recent_error(self) -> str:
        """Reading clears it, so that one call's text does not reach the next."""
        return (
            bytes(self.optional("aclGetRecentErrMsg") or b"").decode(errors="replace")[:_MAX_MESSAGE].strip()
        )

    def limit_kernels(self, seconds: int) -> None:
        """Where the runtime cannot, the parent's own time-out still ends a hang."""
        if seconds != self._kernel_seconds:
            self._kernel_seconds = seconds
            self.optional("aclrtSetOpExecuteTimeOut", seconds)

    def second_stream(self) -> c_void_p:
        if not self._second_stream:
            self.check("aclrtCreateStream", byref(self._second_stream))
        return self._second_stream

    def ask_for_determinism(self, wanted: bool) -> str | None:
        """Sets both switches, as torch_npu does. The answer says why that failed."""
        statuses = {name: self.optional(name, _DETERMINISTIC, wanted) for name in _SWITCHES}
        if all(status is None for status in statuses.values()):
            return f"the runtime lacks {_SWITCHES[-1]}"
        return next((f"{name} returned {status}" for name, status in statuses.items() if status), None)

    def soc_name(self) -> str | None:
        return bytes(self.optional("aclrtGetSocName") or b"").decode(errors="replace") or None

    def device_count(self) -> int | None:
        count = c_uint32()
        return count.value if self.optional("aclrtGetDeviceCount", byref(count)) == 0 else None

    def overflow_mode(self) -> str | None:
        mode = c_int32(-1)
        return (
            _OVERFLOW_MODES.get(mode.value)
            if self.optional("aclrtGetDeviceSatMode", byref(mode)) == 0
            else None
        )

    def free_bytes(self) -> int | None:
        free, total = c_size_t(), c_size_t()
        return free.value if self.optional("aclrtGetMemInfo", _HBM, byref(free), byref(total)) == 0 else None

    def allocate(self, size: int) -> int:
        address = c_void_p()
        self.check("aclrtMalloc", byref(address), size, _HUGE_PAGES_FIRST)
        return address.value or 0

    def upload(self, device_address: int, host_address: int | bytes, size: int) -> None:
        self.check("aclrtMemcpy", device_address, size, host_address, size, _HOST_TO_DEVICE)

    def download(self, host_address: int, device_address: int, size: int) -> None:
        self.check("aclrtMemcpy", host_address, size, device_address, size, _DEVICE_TO_HOST)

    def fill(self, device_address: int, byte: int, size: int) -> None:
        if "aclrtMemset" in self.functions:
            self.check("aclrtMemset", device_address, size, byte, size)
        else:
            self.upload(device_address, bytes([byte]) * size, size)

    def close(self) -> list[tuple[str, int]]:
        """The functions that failed, with their statuses."""
        streams = [self.stream, *filter(None, [self._second_stream])]
        calls: list[tuple[Any, ...]] = [("aclrtDestroyStream", stream) for stream in streams]
        calls += [("aclrtResetDevice", self.device), ("aclFinalize",)]
        return [(call[0], status) for call in calls if (status := self.optional(*call))]
