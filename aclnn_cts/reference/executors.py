"""An executor that outlives its launches."""

from collections.abc import Callable
from typing import Any

from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import INTERNAL_ERROR, INVALID_PARAMETER, DeviceError
from aclnn_cts.reference.operator import Operator


class Repeatable:
    """`arguments` looks the caller's handles up again, and fails if one was destroyed."""

    def __init__(self, operator: Operator, first: Launch, arguments: Callable[[], dict[str, Any]]) -> None:
        if first.reshaped or "single-use-executors" in operator.switches:
            raise DeviceError(INTERNAL_ERROR, "this executor cannot be made repeatable")
        self._operator, self._arguments, self._deterministic = operator, arguments, first.deterministic
        self._first_addresses = [tensor.address for tensor in first.inputs + first.outputs]
        self._has_run = False

    def set_address(self, index: int, tensor: DeviceTensor, address: int) -> None:
        values, params = self._arguments(), self._operator.contract.params
        names = sorted((n for n in params if params[n].holds_tensors), key=lambda n: not params[n].is_read)
        numbered = [
            one
            for name in names
            for one in ((values[name] or ()) if params[name].type == "tensor_list" else [values[name]])
        ]
        if index >= len(numbered) or numbered[index] is not tensor:
            raise DeviceError(INVALID_PARAMETER, f"that is not tensor {index} of the executor")
        tensor.address = address

    def next_launch(self) -> Launch:
        launch = self._operator.first_phase(self._arguments())
        launch.deterministic = self._deterministic
        launch.first_addresses, self._has_run = self._first_addresses if self._has_run else None, True
        return launch
