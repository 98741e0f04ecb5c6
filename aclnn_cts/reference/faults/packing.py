"""Faults with elements that share a byte, and with matrices that lie in tiles."""

from collections.abc import Iterator

from aclnn_cts.reference.faults.fault import Fault, Subject
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor import storage
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.fractal import FRACTAL_FORMATS


def _swap_nibbles(launch: Launch) -> None:
    for tensor in launch.inputs:
        if DTYPES[tensor.dtype].bits == 4 and tensor.numel:
            stored = launch.memory.span(tensor.address, tensor.storage_bytes)
            tensor.raw = storage.read(stored << 4 | stored >> 4, tensor.described()).copy()


def _read_tiles_as_rows(launch: Launch) -> None:
    for tensor in launch.inputs:
        if tensor.format in FRACTAL_FORMATS:
            tensor.format = "ND"


def faults(subject: Subject) -> Iterator[Fault]:
    def covered(aspect: str) -> set[str]:
        return {one for name in subject.inputs for one in subject.contract.covered(name, aspect)}

    if any(DTYPES[dtype].bits == 4 for dtype in covered("dtype")):
        yield Fault("nibbles-swapped", FaultClass.DISPATCH, "load", _swap_nibbles)
    if FRACTAL_FORMATS.intersection(covered("format")):
        yield Fault("tiles-read-as-rows", FaultClass.STRIDES, "describe", _read_tiles_as_rows)
