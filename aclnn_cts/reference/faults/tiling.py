"""Faults at tile tails, core splits, buffer limits and integer widths, and in kernels for special shapes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.faults.fault import (
    Fault,
    Subject,
    corrupt,
    lead_of,
    leave_unwritten,
)
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import CORE_EXCEPTION, DeviceError
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.codecs import NUMPY_TYPES

_CORES = 48


def _row_bytes(tensor: DeviceTensor) -> int:
    return (tensor.shape[-1] if tensor.shape else 1) * NUMPY_TYPES[tensor.dtype].itemsize


def _tail_unwritten(launch: Launch) -> None:
    for tensor, result in launch.results:
        if result.nbytes > 256 and (tail := result.nbytes % 32 // result.itemsize):
            leave_unwritten(launch, tensor, result, slice(-tail, None))


def _last_core_idle(launch: Launch) -> None:
    for tensor, result in launch.results:
        if result.size > 8 * _CORES and (remainder := result.size % _CORES):
            leave_unwritten(launch, tensor, result, slice(-remainder, None))


def _tail_overrun(launch: Launch) -> None:
    for tensor, _ in launch.results:
        size = tensor.storage_bytes
        launch.memory.span(tensor.address + size, -size % 256)[:] = 0


def _input_tail_unread(subject: Subject, launch: Launch) -> None:
    for tensor in subject.main_inputs(launch):
        if _row_bytes(tensor) > 256 and _row_bytes(tensor) % 32 and tensor.numel:
            tensor.raw[..., -1] = tensor.raw[..., -2]


def _wrong_where(fault_id: str, fault_class: FaultClass, applies: Callable[[DeviceTensor], bool]) -> Fault:
    """The last element is wrong whenever some tensor has a certain shape."""

    def act(launch: Launch) -> None:
        if any(map(applies, launch.inputs + launch.outputs)):
            for _, result in launch.results:
                corrupt(result, slice(-1, None))

    return Fault(fault_id, fault_class, "result", act)


def _index_wraps(subject: Subject, launch: Launch) -> None:
    for tensor in subject.main_inputs(launch):
        if tensor.numel > 1 << 16:
            tensor.raw = np.resize(tensor.raw.reshape(-1)[: 1 << 16], tensor.shape)


def _buffer_overflows(launch: Launch) -> None:
    if any(
        max(t.shape, default=0) * NUMPY_TYPES[t.dtype].itemsize > 256 << 10
        for t in launch.inputs + launch.outputs
    ):
        raise DeviceError(CORE_EXCEPTION, "a row does not fit the on-chip buffer")


def _workspace_overrun(launch: Launch) -> None:
    if launch.workspace_size and lead_of(launch).numel > 2048:
        launch.memory.span(launch.workspace, launch.workspace_size + 128)[:] = 0


def faults(subject: Subject) -> Iterator[Fault]:
    one_result = subject.one_result  # for which the reference asks no workspace either
    has_rows = any(subject.may_have(name, axes=2) for name in subject.inputs + subject.contract.outputs)
    yield Fault("tail-unwritten", FaultClass.TAIL, "result", _tail_unwritten, inert=one_result)
    yield Fault("last-core-idle", FaultClass.TAIL, "result", _last_core_idle, inert=one_result)
    yield Fault("tail-overrun", FaultClass.TAIL, "store", _tail_overrun, ("stray-write",))
    yield _wrong_where("exactly-2048", FaultClass.TAIL, lambda t: 2048 in t.shape)
    yield _wrong_where(
        "row-one-past-256-bytes",
        FaultClass.TAIL,
        lambda t: _row_bytes(t) == 256 + NUMPY_TYPES[t.dtype].itemsize,
    )
    yield _wrong_where("aligned-row-path", FaultClass.SPECIALISED_PATH, lambda t: _row_bytes(t) == 256)
    column = _wrong_where(
        "column-path", FaultClass.SPECIALISED_PATH, lambda t: t.shape[-1:] == (1,) and t.numel > 2048
    )
    yield replace(column, inert=None if has_rows else "no tensor has two axes")
    yield _wrong_where("single-element", FaultClass.DEGENERATE, lambda t: t.numel == 1)
    yield _wrong_where("copy-above-65535-bytes", FaultClass.WIDTH, lambda t: _row_bytes(t) > 65535)
    yield _wrong_where("plane-above-32768", FaultClass.BUFFER, lambda t: min(t.shape[-2:], default=0) > 181)
    yield Fault("row-above-256-kb", FaultClass.BUFFER, "describe", _buffer_overflows, ("device-error",))
    yield Fault(
        "workspace-overrun", FaultClass.BUFFER, "store", _workspace_overrun, ("stray-write",), one_result
    )
    if subject.reads:
        yield Fault("input-tail-unread", FaultClass.TAIL, "load", partial(_input_tail_unread, subject))
        yield Fault("index-wraps-at-65536", FaultClass.WIDTH, "load", partial(_index_wraps, subject))
