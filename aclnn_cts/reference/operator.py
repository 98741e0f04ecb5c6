"""One operator on one device: a first phase from the judge, and the work that runs at synchronisation."""

from dataclasses import replace
from typing import Any

import numpy as np

from aclnn_cts.cases.data import Inputs
from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.faults import Fault
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import INTERNAL_ERROR, INVALID_PARAMETER, DeviceError, Memory
from aclnn_cts.reference.orders import Kernels, Order
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract, Verdict
from aclnn_cts.spec.rules import Rule
from aclnn_cts.spec.slicing import MOST_AT_ONCE, SLICED_FROM, Slicing, slicing_of
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, payload_of
from aclnn_cts.tensor.descriptors import dense_strides
from aclnn_cts.tensor.periodic import periodic_form

WORKSPACE_BYTES = 200
_IN_MEMORY: Array = np.empty(0)  # in place of a result that is already stored, and that no fault will see
# Up to here a call is computed whole, and so tests the slices in which the suite judges it.
_COMPUTED_WHOLE = 2 * SLICED_FROM


def _described(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_described, value))
    return value.described() if isinstance(value, DeviceTensor) else value


def _copies(value: Any) -> list[DeviceTensor]:
    return [replace(one) for one in (value if isinstance(value, tuple) else (value,)) if one is not None]


def _repeating(contract: Contract, call: Call, inputs: Inputs) -> tuple[Slicing | None, Inputs]:
    """The inputs' blocks, if every element of a large call repeats as the suite's data does."""
    if call.elements <= _COMPUTED_WHOLE or not (slicing := slicing_of(contract, call)):
        return None, inputs
    if slicing.piecewise and call.elements <= MOST_AT_ONCE:
        return None, inputs
    blocks: Inputs = {}
    for name, arrays in inputs.items():
        for member, array in enumerate(arrays):
            if not (found := periodic_form(array, slicing.periods((name, member)))):
                return None, inputs
            blocks.setdefault(name, []).append(found.block)
    return slicing, blocks


class Operator:
    def __init__(
        self,
        contract: Contract,
        memory: Memory,
        kernels: Kernels,
        variations: frozenset[str],
        faults: list[Fault],
    ) -> None:
        self.contract, self.memory, self.kernels, self.faults = contract, memory, kernels, faults
        self.switches = variations | {fault.id for fault in faults}
        self._remembered: dict[Any, Any] = {}
        self._overlooks = [fault.overlooks for fault in faults if fault.overlooks]
        self._lead_first = sorted(
            contract.params.items(), key=lambda pair: pair[0] != contract.spec.lead_name
        )

    def first_phase(self, values: dict[str, Any]) -> Launch:
        call = Call(self.contract.op, {name: _described(value) for name, value in values.items()})
        verdict = self.contract.judge(call)
        if rule := self._refused_for(call, verdict):
            status = INTERNAL_ERROR if f"wrong-status-{rule.id}" in self.switches else rule.status
            raise DeviceError(status or INVALID_PARAMETER, f"{call.op}: the check {rule.id} failed")
        params = self._lead_first
        tensors = {name: _copies(values[name]) for name, param in params if param.holds_tensors}
        inputs = [one for name, param in params if param.is_read for one in tensors.get(name, ())]
        outputs = [one for name, param in params if param.is_written for one in tensors[name]]
        attributes = {name: value for name, value in values.items() if name not in tensors}
        workspace_size = WORKSPACE_BYTES if outputs and outputs[0].numel > 8 else 0
        launch = Launch(
            call, verdict, self.memory, tensors, inputs, outputs, attributes, self._remembered, workspace_size
        )
        launch.reshaped = {name: values[name] for name, param in params if param.shape_from_data}
        self._plant("accept", launch)
        return launch

    def _refused_for(self, call: Call, verdict: Verdict) -> Rule | None:
        checked = [rule for rule in verdict.broken if not any(skip(rule, call) for skip in self._overlooks)]
        if not checked or checked[0].status:
            return checked[0] if checked else None
        # A library that has lost a check is caught by no other that the page leaves unstated.
        accepts = "accept-open" in self.switches or self._overlooks
        return None if accepts or (verdict.has_result and "refuse-open" not in self.switches) else checked[0]

    def _plant(self, stage: str, launch: Launch) -> None:
        for fault in self.faults:
            if fault.stage == stage and fault.act:
                fault.act(launch)

    def run(self, launch: Launch) -> None:
        self._plant("describe", launch)
        for tensor in launch.inputs:
            tensor.raw = tensor.read(self.memory) if self._acts_at("load") else tensor.seen(self.memory)
        self._plant("load", launch)
        self._compute(launch)
        self._plant("result", launch)
        self._store(launch)
        self._plant("store", launch)

    def _acts_at(self, stage: str) -> bool:
        return any(fault.stage == stage for fault in self.faults)

    def _compute(self, launch: Launch) -> None:
        if not launch.reshaped and not any(tensor.numel for tensor in launch.outputs):
            return
        inputs = {
            name: [tensor.raw for tensor in tensors]
            for name, tensors in launch.tensors.items()
            if tensors and self.contract.params[name].is_read
        }
        call = Call(launch.call.op, launch.call.args | launch.attributes)
        contract = self.contract.on(launch.verdict.elsewhere or self.contract.product)
        slicing, inputs = _repeating(contract, call, inputs)
        payloads = {name: list(map(payload_of, arrays)) for name, arrays in inputs.items()}
        is_valid = launch.verdict.must_survive and not launch.verdict.elsewhere
        order = Order(call, contract.product, is_valid, payloads, self.switches)
        if slicing and slicing.piecewise:
            return self._compute_in_windows(launch, order._replace(piecewise=slicing))
        for name, member, shape, elements, _ in self.kernels(
            order._replace(call=slicing.block) if slicing else order
        ):
            tensor = launch.tensors[name][member]
            if name in launch.reshaped:
                tensor.shape, tensor.strides = shape, dense_strides(shape)
            if not slicing:
                launch.results.append((tensor, np.frombuffer(elements, NUMPY_TYPES[tensor.dtype]).copy()))
            elif self._acts_at("result"):
                launch.results.append(
                    (tensor, slicing.periodic((name, member), elements).whole().reshape(-1))
                )
            else:
                tensor.write_periodic(self.memory, slicing.periodic((name, member), elements))
                launch.results.append((tensor, _IN_MEMORY))

    def _compute_in_windows(self, launch: Launch, order: Order) -> None:
        while results := self.kernels(order):
            ((name, member, _, elements, start),) = results
            tensor, order = launch.tensors[name][member], order._replace(is_first=False, inputs={})
            window = np.frombuffer(elements, NUMPY_TYPES[tensor.dtype])
            tensor.seen(self.memory).reshape(-1)[start : start + window.size] = window
        for tensor in launch.outputs:
            launch.results.append((tensor, tensor.seen(self.memory).reshape(-1)))

    def _store(self, launch: Launch) -> None:
        if launch.workspace_size:
            self.memory.span(launch.workspace, launch.workspace_size)[:] = 0
        for tensor, result in launch.results:
            if result is not _IN_MEMORY:
                tensor.write(self.memory, result)
            if "writes-padding" in self.switches and (size := tensor.storage_bytes):
                self.memory.span(tensor.address + size, self.memory.padded(size) - size)[:] = 0
        for name, descriptor in launch.reshaped.items():
            (own,) = launch.tensors[name]
            descriptor.shape, descriptor.strides, descriptor.storage = own.shape, own.strides, own.shape
