"""Faults in one output of several, in positions and codes, and in a shape that the data decides."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from aclnn_cts.reference.faults.fault import FLOATS, Fault, Subject, corrupt
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.codecs import narrow, widen
from aclnn_cts.tensor.descriptors import dense_strides
from aclnn_cts.tensor.dtypes import DTYPES


def _leave_out(name: str, launch: Launch) -> None:
    launch.results = [pair for pair in launch.results if pair[0] not in launch.tensors[name]]


def _spoil_last(name: str, launch: Launch) -> None:
    for tensor, result in launch.results:
        if tensor in launch.tensors[name] and result.size > 1:
            corrupt(result, slice(-1, None))


def _wrap_positions(names: list[str], limit: int, launch: Launch) -> None:
    for tensor, result in launch.results:
        if any(tensor in launch.tensors[name] for name in names):
            result[result >= limit] %= limit


def _codes_one_off(launch: Launch) -> None:
    """Toward zero, as when a conversion truncates."""
    for tensor, result in launch.results:
        if DTYPES[tensor.dtype].bits <= 8 and (values := widen(result, tensor.dtype)).dtype.kind == "i":
            result[...] = narrow(values - np.sign(values), tensor.dtype)
        elif DTYPES[tensor.dtype].bits <= 8 and values.dtype.kind == "f":
            result.view(np.uint8)[np.isfinite(values) & (values != 0)] -= 1


def _keep_largest_shape(launch: Launch) -> None:
    launch.reshaped = {}


def _one_row_short(launch: Launch) -> None:
    for place, (tensor, result) in enumerate(launch.results):
        if any(tensor in launch.tensors[name] for name in launch.reshaped) and tensor.shape[:1] > (64,):
            rows = result.reshape(tensor.shape)[:-1]
            tensor.shape, tensor.strides = rows.shape, dense_strides(rows.shape)
            launch.results[place] = tensor, rows.reshape(-1)


def faults(subject: Subject) -> Iterator[Fault]:
    outputs = {name: subject.contract.params[name] for name in subject.contract.outputs}
    for name in outputs if len(outputs) > 1 else ():
        yield Fault(f"{name}-unwritten", FaultClass.STALE, "result", partial(_leave_out, name))
        yield Fault(f"{name}-last-wrong", FaultClass.TAIL, "result", partial(_spoil_last, name))
    if set(FLOATS).intersection(subject.allowed("dtype")):
        dtypes = {name: param.dtypes for name, param in outputs.items() if param.dtypes}
        if places := [name for name, own in dtypes.items() if {"INT32", "INT64"}.issuperset(own)]:
            yield Fault(
                "position-within-tile", FaultClass.TAIL, "result", partial(_wrap_positions, places, 2048)
            )
            yield Fault(
                "position-in-16-bits", FaultClass.WIDTH, "result", partial(_wrap_positions, places, 2**15)
            )
        whole_or_small = [own for own in dtypes.values() if not {*FLOATS, "BOOL"}.intersection(own)]
        if any(DTYPES[one].bits <= 8 for own in whole_or_small for one in own):
            yield Fault("codes-one-off", FaultClass.PRECISION, "result", _codes_one_off)
    if any(param.shape_from_data for param in outputs.values()):
        yield Fault("shape-not-updated", FaultClass.STALE, "result", _keep_largest_shape)
        yield Fault("shape-one-short-past-64", FaultClass.TAIL, "result", _one_row_short)
