"""What a fault does inside the device, seen beside a clean device and without the suite's judgement."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from aclnn_cts.cases.case import Case
from aclnn_cts.cases.data import Inputs
from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.faults import Fault
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import DeviceError, Memory
from aclnn_cts.reference.operator import Operator
from aclnn_cts.reference.orders import Kernels
from aclnn_cts.run.probe import Probe
from aclnn_cts.run.trial import Trial
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products
from aclnn_cts.tensor.codecs import Array, widen
from aclnn_cts.tensor.descriptors import dense_strides, tensors_in
from aclnn_cts.tensor.dtypes import is_floating

_ENOUGH = 16  # times that a fault must act to no effect


class Evidence(NamedTuple):
    acted: int = 0
    changed: bool = False
    behind: frozenset[str] = frozenset()  # the rules whose checks answered in place of the faulty one

    @property
    def shows_no_effect(self) -> bool:
        return not self.changed and self.acted >= _ENOUGH


def of_rule(fault: Fault, cases: Iterable[Case]) -> Evidence:
    """For a fault in one check, which has no effect if another check always answers for it."""
    acted, behind = 0, set()
    for case in cases:
        stated = [rule for rule in case.verdict.broken if rule.status]
        if own := next((rule for rule in stated if rule.id == fault.rule), None):
            acted += 1
            answering = [
                rule for rule in stated if not (fault.overlooks and fault.overlooks(rule, case.call))
            ]
            if not answering or answering[0] is own:
                return Evidence(acted, changed=True)
            behind.add(answering[0].id)
    return Evidence(acted, behind=frozenset(behind))


class _UntouchedError(Exception):
    """The fault has left this launch alone, so there is nothing to compare."""


def _bits(elements: Array, dtype: str, signed_zeros: bool = True) -> bytes:
    """With one NaN for all."""
    if not is_floating(dtype):
        return elements.tobytes()
    parts = np.ascontiguousarray(widen(elements, dtype)).view(np.float64)
    return np.where(np.isnan(parts), np.nan, parts if signed_zeros else parts + 0.0).tobytes()


def _state(launch: Launch) -> Any:
    tensors = launch.inputs + launch.outputs
    return (
        repr((launch.call.args, launch.attributes, list(launch.reshaped))),
        [(t.shape, t.format, t.strides, t.offset, t.address, _bits(t.raw, t.dtype)) for t in tensors],
        [_bits(result, tensor.dtype) for tensor, result in launch.results],
    )


class Examiner:
    """Launches each call on two devices in this process, one with the fault and one without."""

    def __init__(self, contract: Contract, kernels: Kernels) -> None:
        self._contract, self._kernels, self._product = contract, kernels, products()[contract.product]

    @cached_property
    def _signed_zeros(self) -> bool:
        """Otherwise 0 and -0 are one result, as all NaNs are: which a maximum returns is chance."""
        return Probe(self._contract).signs_zeros()

    def examine(self, fault: Fault, trials: Iterable[Trial]) -> Evidence:
        """It stops at the first output that differs."""

        def watched(launch: Launch) -> None:
            before = _state(launch)
            if not (fault.act and fault.act(launch)) and _state(launch) == before:
                raise _UntouchedError

        faulty, clean, acted = self._operator([replace(fault, act=watched)]), self._operator([]), 0
        for trial in trials:
            for call, inputs in zip(trial.case.calls, () if any(trial.slicings) else trial.inputs):
                if trial.case.verdict.call == "invalid":
                    continue
                try:
                    outcome = self._outcome(faulty, call, inputs)
                except _UntouchedError:
                    continue
                except DeviceError:
                    outcome = None
                acted += 1
                if outcome != self._outcome(clean, call, inputs):
                    return Evidence(acted, changed=True)
        return Evidence(acted)

    def _operator(self, faults: list[Fault]) -> Operator:
        # PyTorch chooses the order of a sum by arguments that do not change it.
        variations = frozenset(["pairwise-sums", *["saturation"] * (self._product.overflow == "saturation")])
        return Operator(self._contract, Memory(0), self._kernels, variations, faults)

    def _outcome(self, operator: Operator, call: Call, inputs: Inputs) -> Any:
        """The outputs, and all other bytes of device memory."""
        operator.memory = memory = Memory(self._product.spare_bytes)
        call = self._contract.as_passed(call)
        values, outputs = dict(call.args), []
        for name, param in self._contract.params.items():
            placed = []
            for member, one in enumerate(tensors_in(call.args[name])):
                strides = dense_strides(one.shape) if one.strides is None else one.strides
                tensor = DeviceTensor(
                    one.shape, one.dtype, one.format, strides, one.offset, one.storage_shape, 0
                )
                tensor.address = memory.allocate(tensor.storage_bytes + 1)
                if name in inputs:
                    tensor.write(memory, inputs[name][member])
                placed.append(tensor)
            outputs += placed if param.is_written else []
            if placed:
                values[name] = placed[0] if param.type == "tensor" else tuple(placed)
        launch = operator.first_phase(values)
        launch.workspace = memory.allocate(launch.workspace_size + 1)
        with np.errstate(all="ignore"):
            operator.run(launch)
            results = [self._taken(tensor, memory) for tensor in outputs]
        return results, [block.tobytes() for block in memory.blocks.values()]

    def _taken(self, tensor: DeviceTensor, memory: Memory) -> Any:
        elements = tensor.read(memory)
        tensor.write(memory, np.zeros_like(elements))
        return tensor.shape, _bits(elements, tensor.dtype, self._signed_zeros)
