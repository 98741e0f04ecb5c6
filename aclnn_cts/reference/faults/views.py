"""Faults with tensors that are not contiguous."""

from collections.abc import Callable, Iterator

import numpy as np

from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.faults.fault import Fault, Subject
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.descriptors import dense_strides

_WRONG_PLACE = ("wrong-result", "imprecise", "stray-write")


def _ignore_offset(tensor: DeviceTensor) -> None:
    tensor.offset = 0


def _ignore_strides(tensor: DeviceTensor) -> None:
    if 0 not in tensor.strides:
        tensor.strides = dense_strides(tensor.shape)


def _ignore_order(tensor: DeviceTensor) -> None:
    """As when a view without gaps is taken for contiguous."""
    if tensor.capacity == tensor.numel:
        _ignore_strides(tensor)


def _zero_stride_as_one(tensor: DeviceTensor) -> None:
    tensor.strides = tuple(stride or 1 for stride in tensor.strides)


def _misread(fault_id: str, side: str, change: Callable[[DeviceTensor], None], inert: str | None) -> Fault:
    def act(launch: Launch) -> None:
        for tensor in getattr(launch, side):
            change(tensor)

    return Fault(fault_id, FaultClass.STRIDES, "describe", act, _WRONG_PLACE, inert)


def _clear_gaps(launch: Launch) -> None:
    for tensor, _ in launch.results:
        launch.memory.span(tensor.address, tensor.storage_bytes)[:] = 0


def _use_input_as_scratch(launch: Launch) -> None:
    for tensor in launch.inputs:
        if not tensor.described().contiguous and all(tensor is not output for output in launch.outputs):
            tensor.write(launch.memory, np.zeros_like(tensor.raw))


def _no_view(subject: Subject, names: list[str], side: str, axes: int = 0) -> str | None:
    """Why none of some tensors is a view with so many axes."""
    if not (strided := [name for name in names if subject.contract.params[name].strided]):
        return f"every {side} is contiguous"
    if axes and not any(subject.may_have(name, axes) for name in strided):
        return f"no {side} that may be a view has {'two axes' if axes > 1 else 'two elements'}"
    return None


def _any_order(subject: Subject) -> str | None:
    """Why a result is as right with its elements taken in the order of their addresses."""
    spec = subject.contract.spec
    if spec.random and not subject.reads:
        return "the draws are alike and independent"
    if len(subject.tensors) == 1 and subject.inputs and spec.independent == [{"*": "elementwise"}]:
        return "each element is changed by itself, in its place"
    return None


def faults(subject: Subject) -> Iterator[Fault]:
    sides = {"input": subject.inputs if subject.reads else [], "output": subject.contract.outputs}
    changes = {"offset": _ignore_offset, "strides": _ignore_strides, "order": _ignore_order}
    for side, names in sides.items():
        for axes, (what, change) in enumerate(changes.items() if names else ()):
            inert = _no_view(subject, names, side, axes) or (_any_order(subject) if what == "order" else None)
            yield _misread(f"{side}-{what}-ignored", f"{side}s", change, inert)
    inert = _no_view(subject, sides["output"], "output")
    yield Fault("output-gaps-cleared", FaultClass.STRIDES, "result", _clear_gaps, ("stray-write",), inert)
    if subject.pure_inputs:
        inert = _no_view(subject, subject.pure_inputs, "input", axes=1)
        yield _misread("input-zero-stride-as-one", "inputs", _zero_stride_as_one, inert)
        yield Fault(
            "input-as-scratch", FaultClass.STRIDES, "store", _use_input_as_scratch, ("stray-write",), inert
        )
