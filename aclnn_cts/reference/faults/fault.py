"""What a fault is, and what general faults know of the operator that they are planted in."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product, starmap
from typing import Any, Literal, NamedTuple, Protocol

from aclnn_cts.reference.descriptors import DeviceTensor
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.spec.expression import NOT_APPLICABLE, Scope, variable_name
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.products import products
from aclnn_cts.spec.rules import Rule
from aclnn_cts.tensor.codecs import Array, narrow, widen
from aclnn_cts.tensor.descriptors import Tensor

HALVES = ("FLOAT16", "BF16")
FLOATS = (*HALVES, "FLOAT", "DOUBLE")


class Questions(Protocol):
    """A Probe answers them. It needs torch, which the device must not import."""

    def accepts(self, changes: Callable[[Call], Iterable[dict[str, Any]]], resized: bool = False) -> bool: ...
    def rounds(self) -> bool: ...
    def signs_zeros(self) -> bool: ...
    def gives(self, test: Callable[[Array], Array]) -> bool: ...
    def keeps_zero(self) -> bool: ...


class Need(NamedTuple):
    """What a fault cannot do without."""

    otherwise: str  # why the fault is inert
    is_met: Callable[[Questions], bool]


ROUNDING = Need("the oracle never rounds", lambda probe: probe.rounds())


@dataclass(frozen=True)
class Fault:
    """Without `act`, it is a switch that a kernel or the first phase looks at."""

    id: str
    fault_class: FaultClass
    stage: Literal["accept", "describe", "load", "result", "store"] | None = None
    act: Callable[[Launch], bool | None] | None = None  # true if it acted, where that may leave no trace
    kinds: tuple[str, ...] = ("wrong-result", "imprecise")  # the deviations that count as catching it
    inert: str | None = None  # why, by the spec, it cannot change what the operator does
    needs: tuple[Need, ...] = ()
    rule: str | None = None  # the one whose check is faulty
    overlooks: Callable[[Rule, Call], bool] | None = None  # the broken rules that the first phase misses
    control: tuple[str, ...] = ()  # the variations under which the same kernel runs without the fault
    when: Callable[[Call], bool] | None = None  # the only calls in which it acts, where a call can say
    rounds: int = 1  # the --repeat that it takes to show


class Subject:
    def __init__(self, contract: Contract) -> None:
        self.contract, self.lead = contract, contract.spec.lead_name
        params = contract.params
        self.tensors = [param for param in params.values() if param.holds_tensors]
        self.attributes = [name for name, param in params.items() if not param.holds_tensors]
        read = [name for name, param in params.items() if param.holds_tensors and param.is_read]
        self.inputs = [name for name in read if name not in contract.spec.random]  # a seed is no operand
        self.pure_inputs = [name for name in self.inputs if not params[name].is_written]
        self._operands = self.pure_inputs if contract.spec.random else self.inputs  # draws overwrite the rest
        self.reads = bool(self._operands)
        self.has_nan = products()[contract.product].overflow != "saturation"

    def allowed(self, aspect: str) -> list[str]:
        """The dtypes or formats of the leading tensor."""
        return self.contract.covered(self.lead, aspect)

    def main_inputs(self, launch: Launch) -> list[DeviceTensor]:
        """The first operand too, since a leading one may give nothing but a shape."""
        operands = [tensor for name in self._operands for tensor in launch.tensors[name]]
        leading = launch.tensors[self.lead] if self.lead in self._operands else []
        return list(dict.fromkeys(leading[:1] + operands[:1]))

    def mentions(self, function: str) -> bool:
        """Whether an expression of the spec calls a function whose name starts so."""
        said = self.contract.spec.model_dump_json(include={"params", "let", "rules"})
        return bool(re.search(rf"\b{function}\w*\(", said))

    def maps_to(self, pattern: str) -> bool:
        return any(
            re.fullmatch(pattern, one.call.name.partition(".")[0]) for one in self.contract.counterparts
        )

    def _alone(self, evaluate: Callable[[Scope], Any], arguments: dict[str, Any]) -> Any:
        """None if the value depends on another argument."""
        known = {variable_name(name): value for name, value in arguments.items()}
        with suppress(KeyError, *NOT_APPLICABLE):
            return evaluate(Scope(known | {"product": self.contract.product}, self.contract.lets))
        return None

    def refuses(self, name: str, tensors: Iterable[Tensor]) -> Rule | None:
        """A rule that each of some tensors breaks, whatever the other arguments are."""
        is_list, rules = self.contract.params[name].type == "tensor_list", self.contract.rules
        for tensor in tensors:
            argument = {name: (tensor,) if is_list else tensor}
            rules = [rule for rule in rules if self._alone(rule.holds, argument) is False]
            if not rules:
                return None
        return rules[0]

    def may_have(self, name: str, axes: int) -> bool:
        """At least so many axes, and more than one element."""
        param, key = self.contract.params[name], self.contract.product
        if (like := (param.shape or "").removesuffix(".shape")) != name and like in self.inputs:
            return self.may_have(like, axes)
        shapes = [(size,) * rank for rank in range(axes, 9) for size in (2, 64)]
        kinds = param.dtypes_on(key) or self.allowed("dtype"), param.formats_on(key)
        return not self.refuses(name, starmap(Tensor, product(shapes, *kinds)))

    @property
    def one_result(self) -> str | None:
        """As a reason for a fault to be inert."""
        has_more = any(self.may_have(name, axes=1) for name in self.contract.outputs)
        return None if has_more else "each output has one element"

    def _of_floats(self, key: str) -> list[Any]:
        """What `values` says of each floating input, whatever the call."""
        floats = [name for name in self.inputs if set(FLOATS).intersection(self.contract.params[name].dtypes)]
        stated = [self.contract.values[name].get(key) for name in floats]
        return [one and self._alone(one.evaluate, {}) for one in stated]

    @property
    def only_finite(self) -> str | None:
        is_finite = all(self._of_floats("finite")) or not self.has_nan
        return "the spec admits only finite inputs" if is_finite else None

    @property
    def never_negative(self) -> str | None:
        least = self._of_floats("min") or [None]
        return None if any(one is None or one < 0 for one in least) else "the spec admits no negative input"

    def allows(self, call: Call, arguments: dict[str, Any]) -> bool:
        return self.contract.judge(Call(call.op, call.args | arguments), first_only=True) is VALID

    def recast(self, launch: Launch, arguments: dict[str, Any]) -> bool:
        """Has the kernel compute with other arguments, if the call is valid with them too."""
        if launch.verdict is not VALID or not self.allows(launch.call, arguments):
            return False
        launch.call = call = Call(launch.call.op, launch.call.args | arguments)
        launch.attributes = {name: call.args[name] for name in launch.attributes}
        launch.tensors = {name: own if call.args[name] else [] for name, own in launch.tensors.items()}
        return True


def converted(values: Array, dtype: str) -> Array:
    """Wide values after a trip through a dtype."""
    return widen(narrow(values, dtype), dtype)


def lead_of(launch: Launch) -> DeviceTensor:
    return next(tensor for tensors in launch.tensors.values() for tensor in tensors)


def leave_unwritten(launch: Launch, tensor: DeviceTensor, result: Array, part: slice | Array) -> None:
    result[part] = tensor.read(launch.memory).reshape(-1)[part]


def corrupt(result: Array, part: slice) -> None:
    """As when a copy brings the wrong bytes."""
    result[part].view("u1")[:] ^= 0x41
