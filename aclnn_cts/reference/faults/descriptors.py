"""Faults that need a framework's descriptor: a 1-D storage, a parent's storage, or a tag."""

import os
import signal
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from aclnn_cts.cases.framework import has_own_storage
from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.faults.fault import Fault, Need, Subject, corrupt
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import DeviceError
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.rules import Rule
from aclnn_cts.spec.tags import TAGS
from aclnn_cts.tensor.descriptors import Tensor, dense_strides, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES

_TILE = 2048  # elements
_Test = Callable[[DeviceTensor], bool]


def _is_whole(tensor: DeviceTensor) -> bool:
    """Contiguous from the start of a 1-D storage."""
    return len(tensor.storage) == 1 and not tensor.offset and tensor.described().contiguous


def _is_flat(tensor: DeviceTensor) -> bool:
    return len(tensor.shape) > 1 and tensor.capacity == tensor.numel and _is_whole(tensor)


def _is_head(tensor: DeviceTensor) -> bool:
    return tensor.capacity > tensor.numel > 0 and _is_whole(tensor)


def _is_tagged(tensor: DeviceTensor) -> bool:
    return TAGS.get(len(tensor.shape)) == tensor.format


def _has_tag(tag: str, tensor: DeviceTensor) -> bool:
    return tensor.format == tag and _is_tagged(tensor)


def _is_large(test: _Test, tensor: DeviceTensor) -> bool:
    return tensor.numel > _TILE and test(tensor)


def _meets(test: _Test, launch: Launch) -> bool:
    return any(map(test, launch.inputs + launch.outputs))


def _wrong_path(fault_id: str, test: _Test, need: Need) -> Fault:
    """A kernel that only such a tensor selects, and that gets its second half wrong."""

    def act(launch: Launch) -> None:
        for _, result in launch.results if _meets(test, launch) else ():
            corrupt(result, slice(result.size // 2, None))

    return Fault(fault_id, FaultClass.SPECIALISED_PATH, "result", act, needs=(need,))


def _refuse_flat(launch: Launch) -> None:
    if _meets(_is_flat, launch):
        raise DeviceError(161002, "the storage shape has too few axes")


def _is_on_flat_path(rule: Rule, call: Call) -> bool:
    """As when a short cut for dense tensors comes after the checks for null, and before the others."""
    flat = (one for one in call.tensors() if one.rank > 1 and one.storage == (one.numel,))
    return not rule.id.endswith("-null") and any(one.strides is None for one in flat)


def _crash_on_tag(launch: Launch) -> None:
    if _meets(_is_tagged, launch):
        os.kill(os.getpid(), signal.SIGFPE)


def _read_to_storage_end(launch: Launch) -> None:
    """As when the tiles are counted from the storage, and the last one read is the one that stays."""
    for tensor in filter(_is_head, launch.inputs):
        if tensor not in launch.outputs:
            tensor.offset = tensor.capacity - tensor.numel


def _write_to_storage_end(launch: Launch) -> None:
    for tensor in filter(_is_head, launch.outputs):
        used = DTYPES[tensor.dtype].bytes_of(tensor.numel)
        launch.memory.span(tensor.address, tensor.storage_bytes)[used:] = 0


def _slice_as_dense(launch: Launch) -> None:
    """As when a small part of a storage is not worth gathering, and is copied in one piece."""
    for tensor in launch.inputs:
        span = tensor.described().extent - tensor.offset
        if tensor.capacity >= 2 * span + 64 and 0 not in tensor.strides:
            tensor.strides = dense_strides(tensor.shape)


def _read_channels_last(launch: Launch) -> None:
    for tensor in filter(_is_tagged, launch.inputs):
        batch, channels, *plane = tensor.shape
        tensor.raw = np.moveaxis(tensor.raw.reshape(batch, *plane, channels), -1, 1).copy()


def _need(subject: Subject, names: list[str], lack: str, test: Callable[[Tensor], bool]) -> Need:
    """Some valid call has such a tensor, with a storage shape that is the caller's to choose."""

    def as_it_is(call: Call) -> list[dict[str, Any]]:
        pairs = ((name, tensor) for name in names for tensor in tensors_in(call.args[name]))
        return [{}] * any(test(one) and not has_own_storage(subject.contract, n, one) for n, one in pairs)

    return Need(lack, lambda probe: probe.accepts(as_it_is))


def _need_tag(subject: Subject, names: list[str], lack: str, ranks: Collection[int]) -> Need:
    contract, formats = subject.contract, {"ND", *(TAGS[rank] for rank in ranks)}
    names = [name for name in names if formats & set(contract.params[name].formats_on(contract.product))]
    return _need(subject, names, lack, lambda tensor: tensor.rank in ranks)


def _storage_faults(subject: Subject, every: list[str]) -> Iterator[Fault]:
    rows = _need(subject, every, "no tensor has two axes", lambda tensor: tensor.rank > 1)
    yield _wrong_path("flat-storage-wrong", _is_flat, rows)
    yield _wrong_path(f"flat-storage-wrong-past-{_TILE}", partial(_is_large, _is_flat), rows)
    yield Fault(
        "refuse-flat-storage", FaultClass.DISPATCH, "accept", _refuse_flat, ("rejects-valid",), needs=(rows,)
    )
    stated = [rule.id for rule in subject.contract.rules if rule.status and not rule.untestable]
    if not all(name.endswith("-null") for name in stated):
        fault = Fault("flat-storage-unchecked", FaultClass.VALIDATION, overlooks=_is_on_flat_path)
        yield replace(fault, kinds=("accepts-invalid", "wrong-status"), needs=(rows,))
    need = _need(subject, subject.contract.outputs, "each output has a private format", lambda _: True)
    fault = Fault("output-storage-as-count", FaultClass.STRIDES, "store", _write_to_storage_end)
    yield replace(fault, kinds=("stray-write",), needs=(need,))
    if subject.pure_inputs:
        need = _need(subject, subject.pure_inputs, "each input has a private format", lambda _: True)
        yield Fault(
            "input-storage-as-count", FaultClass.STRIDES, "describe", _read_to_storage_end, needs=(need,)
        )
        strided = [name for name in subject.pure_inputs if subject.contract.params[name].strided]
        need = _need(subject, strided, "no input that may be a view has two axes", lambda one: one.rank > 1)
        yield Fault("input-chunk-as-dense", FaultClass.STRIDES, "describe", _slice_as_dense, needs=(need,))


def _tag_faults(subject: Subject, every: list[str]) -> Iterator[Fault]:
    for rank, tag in TAGS.items():
        need = _need_tag(subject, every, f"no tensor that may be {tag} has {rank} axes", [rank])
        yield _wrong_path(f"tag-{tag}-wrong", partial(_has_tag, tag), need)
    need = _need_tag(subject, every, "no tensor that may be tagged has 3 to 5 axes", TAGS)
    yield _wrong_path(f"tag-wrong-past-{_TILE}", partial(_is_large, _is_tagged), need)
    yield Fault("crash-on-tag", FaultClass.DISPATCH, "accept", _crash_on_tag, ("crash",), needs=(need,))
    if subject.reads:
        need = _need_tag(subject, subject.inputs, "no input that may be tagged has 3 to 5 axes", TAGS)
        yield Fault("tag-as-channels-last", FaultClass.DISPATCH, "load", _read_channels_last, needs=(need,))


def faults(subject: Subject) -> Iterator[Fault]:
    every = [name for name, param in subject.contract.params.items() if param.holds_tensors]
    yield from _storage_faults(subject, every)
    yield from _tag_faults(subject, every)
