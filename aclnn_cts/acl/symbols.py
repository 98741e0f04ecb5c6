"""Where function addresses come from: an install's shared libraries, or the reference."""

import ctypes
import os
import signal
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from aclnn_cts.acl.messages import Channel, TargetSpec, Whereabouts
from aclnn_cts.errors import CannotRunError


class Symbol(NamedTuple):
    address: int
    file: str


class UnloadableError(CannotRunError):
    def __init__(self, library: str, reason: str) -> None:
        self.library, self.reason = library, reason.removeprefix(f"{library}: ")
        hint = "Source the install's set_env.sh, and check that the driver is installed."
        super().__init__(f"cannot load {library}: {self.reason}. {hint}")


def loading_of(library: str) -> str:
    """As a worker's step."""
    return f"the loading of {library}"


class Symbols(Protocol):
    def of_runtime(self, name: str) -> Symbol | None: ...

    def of_operator(self, name: str) -> Symbol | None: ...

    def of_helper(self, name: str, op: str) -> Symbol | None:
        """A function that prepares an argument of that operator."""


def open_symbols(target: TargetSpec, whereabouts: Whereabouts, companion: Channel) -> Symbols:
    return Libraries(target, whereabouts) if target.runtime_libraries else _Reference(target, companion)


class _Reference:
    def __init__(self, target: TargetSpec, companion: Channel) -> None:
        from aclnn_cts.reference.device import Device  # a real target never loads it
        from aclnn_cts.spec.catalog import Catalog

        self._companion = companion
        try:
            catalog = Catalog(target.specs, target.release)
            self._device = Device(catalog, str(target.product), self._compute, target.planted)
        except ValueError as error:
            raise CannotRunError(str(error)) from None

    def _compute(self, order: object) -> Any:
        try:
            self._companion.send(order)
            return self._companion.receive()
        except (EOFError, OSError):  # the kernels were killed, which is no operator's doing
            os.kill(os.getpid(), signal.SIGKILL)

    def of_runtime(self, name: str) -> Symbol | None:
        address = self._device.symbol(name)
        return Symbol(address, "reference") if address else None

    of_operator = of_runtime

    def of_helper(self, name: str, op: str) -> Symbol | None:
        address = self._device.symbol(name, helps=op)
        return Symbol(address, "reference") if address else None


class _DlInfo(ctypes.Structure):
    _fields_ = (
        ("file", ctypes.c_char_p),
        ("base", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
    )


class Libraries:
    """Calls dlopen itself, because ctypes.CDLL binds every symbol at once and torch_npu binds lazily."""

    def __init__(self, target: TargetSpec, whereabouts: Whereabouts) -> None:
        self._target, self._whereabouts = target, whereabouts
        self._handles: dict[str, int] = {}
        self._loader = loader = ctypes.CDLL(None)
        loader.dlopen.restype = loader.dlsym.restype = ctypes.c_void_p
        loader.dlerror.restype = ctypes.c_char_p
        loader.dlsym.argtypes = (ctypes.c_void_p, ctypes.c_char_p)
        loader.dladdr.argtypes = (ctypes.c_void_p, ctypes.POINTER(_DlInfo))
        for path in target.runtime_libraries:
            self._open(path, os.RTLD_GLOBAL)  # as if linked, which is how the pages' examples get them

    def of_runtime(self, name: str) -> Symbol | None:
        return self._first(name, self._target.runtime_libraries)

    def of_operator(self, name: str) -> Symbol | None:
        return self._first(name, self._target.operator_libraries)

    def of_helper(self, name: str, op: str) -> Symbol | None:
        return self.of_operator(name)

    def _open(self, path: str, scope: int) -> int:
        if path not in self._handles:
            self._whereabouts.step = loading_of(path)
            if not (handle := self._loader.dlopen(os.fsencode(path), os.RTLD_LAZY | scope)):
                raise UnloadableError(path, os.fsdecode(self._loader.dlerror() or b""))
            self._handles[path] = handle
        return self._handles[path]

    def _first(self, name: str, paths: Iterable[str]) -> Symbol | None:
        for path in paths:
            if address := self._loader.dlsym(self._open(path, os.RTLD_LOCAL), name.encode()):
                # dlsym also searches a library's dependencies.
                info = _DlInfo()
                found = self._loader.dladdr(address, info) and info.file
                return Symbol(address, os.fsdecode(found) if found else path)
        return None
