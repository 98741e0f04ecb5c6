"""One operator on one device: its first phase, and the work that runs at synchronisation."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import ml_dtypes
import numpy as np

from aclnn_cts.reference.checks import INVALID_PARAMETER
from aclnn_cts.reference.memory import DeviceError, Memory
from aclnn_cts.reference.operator import Operator
from aclnn_cts.reference.types import COMPLEXES, FLOATS, STORAGE, Array, stored
from aclnn_cts.reference.unit import Unit
from aclnn_cts.reference.values import Args, Tensor, members

if TYPE_CHECKING:
    from aclnn_cts.reference.faults import Fault

WORKSPACE_BYTES = 200
_INTERNAL_ERROR = 561000  # which no page promises


@dataclass(slots=True)
class Launch:
    """An executor. A planted fault may change it at any stage."""

    args: Args
    memory: Memory
    inputs: list[Tensor]
    outputs: list[Tensor]
    attributes: dict[str, Any]
    remembered: dict[Any, Any]  # outlives the launch, for faults that keep state
    workspace_size: int
    workspace: int = 0
    results: list[tuple[Tensor, Array]] = field(default_factory=list)  # flat, as they will be stored


class Engine:
    def __init__(
        self, op: Operator, product: str, memory: Memory, variations: frozenset[str], faults: list["Fault"]
    ) -> None:
        self.op, self.product, self.memory, self.faults = op, product, memory, faults
        self.unit = unit = Unit(variations | {fault.id for fault in faults})
        self._remembered: dict[Any, Any] = {}
        self._lead_first = op.lead_first()
        checks = op.checks_on(product)
        self._checks = [check for check in checks if check.status and not unit.has(f"skip-{check.id}")]
        if not unit.has("accept-open") and not any(fault.id.startswith("skip-") for fault in faults):
            self._checks += [
                c for c in checks if not c.status and (unit.has("refuse-open") or not c.computes)
            ]

    def first_phase(self, values: dict[str, Any]) -> Launch:
        # An executor keeps its own descriptors.
        values = {name: _copied(value) for name, value in values.items()}
        args = Args(
            values | {alias: values[name] for alias, name in self.op.aliases.items()}, self.product, self.unit
        )
        for check in self._checks:
            if check.fails(args):
                status = check.status or INVALID_PARAMETER
                if self.unit.has(f"wrong-status-{check.id}"):
                    status = _INTERNAL_ERROR
                raise DeviceError(status, f"{self.op.name}: the check {check.id} failed")
        inputs: list[Tensor] = []
        outputs: list[Tensor] = []
        attributes = {}
        for param in self._lead_first:
            if not param.kind.startswith("tensor"):
                attributes[param.name] = values[param.name]
                continue
            inputs += members(values[param.name]) if param.reads else ()
            outputs += members(values[param.name]) if param.writes else ()
        workspace_size = WORKSPACE_BYTES if outputs and outputs[0].numel > 8 else 0
        launch = Launch(args, self.memory, inputs, outputs, attributes, self._remembered, workspace_size)
        self._plant("accept", launch)
        return launch

    def _plant(self, stage: str, launch: Launch) -> None:
        for fault in self.faults:
            if fault.stage == stage and fault.act:
                fault.act(launch)

    def run(self, launch: Launch) -> None:
        arithmetic = self.op.rounds or self.op.work == "converts"
        flushes = arithmetic and self.unit.has("flush-subnormals")
        self._plant("describe", launch)
        for tensor in launch.inputs:
            tensor.raw = tensor.window(self.memory).copy()
            if flushes:
                _flush(tensor.raw, tensor.dtype)
        self._plant("load", launch)
        for tensor, values in self._results(launch):
            if self.op.rounds and self.unit.has("four-ulps-off") and all(t.numel for t in launch.inputs):
                values = _ulps_off(values, 4) if tensor.dtype in (*FLOATS, *COMPLEXES) else values
            result = stored(values, tensor.dtype).reshape(tensor.numel)
            if arithmetic and self.unit.has("saturation") and tensor.dtype in FLOATS:
                largest = float(ml_dtypes.finfo(result.dtype).max)
                result = stored(
                    np.nan_to_num(result.astype(np.float64), posinf=largest, neginf=-largest), tensor.dtype
                )
            if flushes or self.faults:
                result = result.copy()
            if flushes:
                _flush(result, tensor.dtype)
            launch.results.append((tensor, result))
        self._plant("result", launch)
        self._store(launch)
        self._plant("store", launch)

    def _results(self, launch: Launch) -> list[tuple[Tensor, Any]]:
        if not any(tensor.numel for tensor in launch.outputs):
            return []
        answer = self.op.kernel(launch.args)
        written = [getattr(launch.args, param.name) for param in self.op.params if param.writes]
        return [
            (tensor, values)
            for target, result in zip(
                written, answer if isinstance(answer, tuple) else (answer,), strict=True
            )
            if result is not None
            for tensor, values in zip(members(target), result if isinstance(result, list) else [result])
        ]

    def _store(self, launch: Launch) -> None:
        if launch.workspace_size:
            self.memory.span(launch.workspace, launch.workspace_size)[:] = 0
        for tensor, result in launch.results:
            tensor.window(self.memory)[...] = result.reshape(tensor.shape)
            if self.unit.has("writes-padding") and (size := tensor.capacity * result.itemsize):
                self.memory.span(tensor.address + size, self.memory.padded(size) - size)[:] = 0


def _copied(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_copied, value))
    return replace(value) if isinstance(value, Tensor) else value


def _ulps_off(values: Any, ulps: int) -> Any:
    """Up or down by the last bit of each value, in the type that the kernel computed in."""
    values = np.array(values, ndmin=1, order="C")
    if values.dtype.char not in "fdFD":
        return values
    parts = values.view(values.real.dtype)
    bits = parts.view(f"i{parts.itemsize}")
    moved = (bits + np.where(bits & 1, ulps, -ulps).astype(bits.dtype)).view(parts.dtype)
    return np.where(np.isfinite(moved) & np.isfinite(parts) & (parts != 0), moved, parts).view(values.dtype)


def _flush(raw: Array, dtype: str) -> None:
    if dtype in (*FLOATS, *COMPLEXES):
        parts = raw.reshape(-1).view(
            np.float16 if dtype == "COMPLEX32" else np.empty(0, STORAGE[dtype]).real.dtype
        )
        parts[abs(parts) < ml_dtypes.finfo(parts.dtype).smallest_normal] *= 0
