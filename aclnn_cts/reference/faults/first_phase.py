"""Checks that are missing or give the wrong status, and valid calls that find no kernel."""

import os
import signal
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product, starmap
from typing import Any

from aclnn_cts.reference.faults.fault import Fault, Need, Subject, lead_of
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import DeviceError
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.rules import Rule
from aclnn_cts.tensor.descriptors import Tensor, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES

_SAME_RANK = ("shape", "same-rank")
# By the end of the id of a limit, the ends of those of the rules that make a tensor like another in that.
_TIES = {"dtype": ("same-dtype",), "format": ("same-format",), "rank-min": _SAME_RANK, "rank-max": _SAME_RANK}


def _refusal(fault_id: str, fault_class: FaultClass, applies: Callable[[Launch], bool]) -> Fault:
    def act(launch: Launch) -> None:
        if applies(launch):
            raise DeviceError(561003, "no kernel was found")

    return Fault(fault_id, fault_class, "accept", act, ("rejects-valid",))


def _refusal_of(subject: Subject, aspect: str, name: str) -> Fault:
    dtypes, formats = ([name] if one == aspect else subject.allowed(one) for one in ("dtype", "format"))
    shapes = [(size,) * rank for rank in range(9) for size in (1, 64)]
    rule = subject.refuses(subject.lead, starmap(Tensor, product(shapes, dtypes, formats)))
    fault = _refusal(
        f"refuse-{name}", FaultClass.DISPATCH, lambda launch: getattr(lead_of(launch), aspect) == name
    )
    return replace(fault, inert=f"every such call breaks {rule.id}" if rule else None)


def _unclear_refusals(subject: Subject) -> Iterator[Fault]:
    contract = subject.contract
    for name in contract.params[subject.lead].unclear_on(contract.product):
        fault = _refusal_of(subject, "dtype" if name in DTYPES else "format", name)
        yield replace(fault, inert="the page contradicts itself on it, so a refusal is no deviation")


def _zeroed(value: Any, size: int, axis: int | None = None) -> Any:
    """With 0 in place of a size, wherever it occurs or on one axis."""
    if isinstance(value, Tensor):
        shape = [0 if own == size and axis in (None, place) else own for place, own in enumerate(value.shape)]
        return Tensor(tuple(shape), value.dtype, value.format)
    if isinstance(value, tuple):
        return tuple(_zeroed(member, size, axis) for member in value)
    return 0 if type(value) is int and value == size else value


def _emptied(call: Call) -> Iterator[dict[str, Any]]:
    tensors = [name for name in call.args if tensors_in(call.args[name])]
    sizes = {
        (size, axis)
        for one in call.tensors()
        for place, size in enumerate(one.shape)
        for axis in (None, place)
    }
    for (size, axis), names in product(sizes, [list(call.args), tensors, *([name] for name in tensors)]):
        change = {
            name: new for name in names if (new := _zeroed(call.args[name], size, axis)) != call.args[name]
        }
        if any(not tensor.numel for new in change.values() for tensor in tensors_in(new)):
            yield change


_EMPTY = Need("the judge allows no empty tensor", lambda probe: probe.accepts(_emptied, resized=True))


def _is_empty(launch: Launch) -> bool:
    return any(tensor.numel == 0 for tensor in launch.inputs + launch.outputs)


def _divide_by_size(launch: Launch) -> None:
    if lead_of(launch).numel == 1:
        os.kill(os.getpid(), signal.SIGFPE)


def _skip(fault_id: str, overlooks: Callable[[Rule, Call], bool]) -> Fault:
    return Fault(
        fault_id, FaultClass.VALIDATION, kinds=("accepts-invalid", "wrong-status"), overlooks=overlooks
    )


def _repeats_of(subject: Subject, rule: Rule) -> set[str]:
    """The same limit on each tensor that must be like another. A library checks it on one of them."""
    name, _, limit = rule.id.partition("-")
    stated = {one.id for one in subject.contract.rules if one.status}
    tied = [
        other
        for other in subject.contract.params
        if any(f"{other}-{tie}" in stated for tie in _TIES.get(limit, ()))
    ]
    return set() if name in tied else {f"{other}-{limit}" for other in tied}


def _is_rule(subject: Subject, skipped: Rule, rule: Rule, call: Call) -> bool:
    if rule.id not in _repeats_of(subject, skipped):
        return rule.id == skipped.id
    return skipped in subject.contract.judge(call).broken


def _is_shared(aspect: str, rule: Rule, call: Call) -> bool:
    """Another parameter's tensor has the same dtype, or all have the same format."""
    if (name := rule.id.removesuffix(f"-{aspect}")) not in call.args:
        return False
    argument = call.args[name]
    own = {getattr(one, aspect, one) for one in (argument if isinstance(argument, tuple) else (argument,))}
    others = {getattr(one, aspect) for key in call.args if key != name for one in tensors_in(call.args[key])}
    return own == others if aspect == "format" else own <= others


def _shared_faults(subject: Subject) -> Iterator[Fault]:
    """Checks that only compare tensors with each other."""
    stated = {rule.id for rule in subject.contract.rules if rule.status}
    for aspect in ("dtype", "format") if len(subject.tensors) > 1 else ():
        if f"{subject.lead}-{aspect}" in stated:
            yield _skip(f"skip-shared-{aspect}", partial(_is_shared, aspect))


def faults(subject: Subject) -> Iterator[Fault]:
    for rule in subject.contract.rules:
        if rule.status and not rule.untestable:
            yield replace(_skip(f"skip-{rule.id}", partial(_is_rule, subject, rule)), rule=rule.id)
            yield Fault(
                f"wrong-status-{rule.id}", FaultClass.VALIDATION, kinds=("wrong-status",), rule=rule.id
            )
    yield from _shared_faults(subject)
    for aspect in ("dtype", "format"):
        if len(names := subject.allowed(aspect)) > 1:
            yield from (_refusal_of(subject, aspect, name) for name in names)
    yield from _unclear_refusals(subject)
    yield replace(_refusal("refuse-empty", FaultClass.DEGENERATE, _is_empty), needs=(_EMPTY,))
    yield _refusal(
        "refuse-long-axis", FaultClass.WIDTH, lambda launch: max(lead_of(launch).shape, default=0) > 65535
    )
    yield Fault("crash-on-one-element", FaultClass.DEGENERATE, "accept", _divide_by_size, ("crash",))
