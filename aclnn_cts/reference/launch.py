"""An executor: an accepted call, from its first phase to its results."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.memory import Memory
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Verdict
from aclnn_cts.tensor.codecs import Array


@dataclass(slots=True)
class Launch:
    """A planted fault may change it at any stage."""

    call: Call
    verdict: Verdict
    memory: Memory
    tensors: dict[str, list[DeviceTensor]]  # the executor's own copies, by parameter
    inputs: list[DeviceTensor]  # those of the leading parameter first
    outputs: list[DeviceTensor]
    attributes: dict[str, Any]  # the other arguments
    remembered: dict[Any, Any]  # outlives the launch, for faults that keep state
    workspace_size: int
    workspace: int = 0
    reshaped: dict[str, DeviceTensor] = field(default_factory=dict)  # the caller's, for a launch to rewrite
    deterministic: bool = False  # the runtime's switch, as the first phase found it
    first_addresses: list[int] | None = None  # of its inputs and outputs, if its executor has run before
    beside: "Launch | None" = None  # what another stream has under way
    previous: str | None = None  # the operator of the device's last launch
    ever_launched: Set[str] = frozenset()  # the operators that ran before it in this process
    results: list[tuple[DeviceTensor, Array]] = field(default_factory=list)  # flat, as they will be stored
