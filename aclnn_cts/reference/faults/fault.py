"""What a fault is, and what general faults know of the operator that they are planted in."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.operator import Operator
from aclnn_cts.reference.types import Array
from aclnn_cts.reference.values import Tensor


class FaultClass(Enum):
    """The kinds into which real operator fixes fall."""

    TAIL = "tail"
    VALIDATION = "validation"
    DISPATCH = "dispatch"
    PRECISION = "precision"
    WIDTH = "integer-width"
    SYNCHRONISATION = "synchronisation"
    DEGENERATE = "degenerate-shape"
    STRIDES = "non-contiguous"
    SPECIAL_VALUES = "special-values"
    SPECIALISED_PATH = "specialised-path"
    BUFFER = "buffer-budget"
    STALE = "stale-state"


@dataclass(frozen=True)
class Fault:
    """Without `act`, it is a switch that a kernel, the Unit or the first phase looks at."""

    id: str
    fault_class: FaultClass
    stage: Literal["accept", "describe", "load", "result", "store"] | None = None
    act: Callable[[Launch], None] | None = None
    kinds: tuple[str, ...] = ("wrong-result", "imprecise")  # the deviations that count as catching it
    inert: str | None = None  # why it cannot change what the operator does


class Subject:
    def __init__(self, op: Operator, product: str) -> None:
        self.op, self.product = op, product
        self.checks = op.checks_on(product)
        tensors = [param for param in op.lead_first() if param.kind.startswith("tensor")]
        self.lead = tensors[0].name
        self.reads = any(param.reads for param in tensors)
        self.has_pure_input = any(not param.writes for param in tensors)
        self.attributes = [param for param in op.params if param not in tensors]
        self.has_nan = product in ("950", "a3", "a2")

    def allowed(self, aspect: str) -> list[str]:
        """The dtypes or formats of the first tensor."""
        lists = [check.allowed for check in self.checks if check.id == f"{self.lead}-{aspect}"]
        return lists[0](self.product) if lists and lists[0] else []


def lead_of(launch: Launch) -> Tensor:
    return (launch.inputs or launch.outputs)[0]


def leave_unwritten(launch: Launch, tensor: Tensor, result: Array, part: slice | Array) -> None:
    result[part] = tensor.window(launch.memory).reshape(-1)[part]


def corrupt(result: Array, part: slice) -> None:
    """As when a copy brings the wrong bytes."""
    result[part].view("u1")[:] ^= 0x41
