"""Attributes and optional inputs that a kernel misreads, so that it computes another valid call."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from aclnn_cts.reference.faults.fault import HALVES, Fault, Need, Subject, converted, lead_of
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.model import Param
from aclnn_cts.tensor.codecs import Array, scalar_of
from aclnn_cts.tensor.descriptors import Scalar, tensors_in

# The values to take in place of an argument, in order of preference.
_Misreading = Callable[[Param, Any], Iterable[Any]]

# It only allows a lower precision, so a kernel that ignores it may be right.
_CUBE_MODE = "cubeMathType"
_KEEP_DTYPE, _ALLOW_LOWER, _USE_HF32, _USE_FP32_ADD = 0, 1, 3, 4


def _neutral(param: Param, value: Any) -> Iterable[Any]:
    if param.optional:
        return [None]
    if param.type == "scalar":
        return [scalar_of(number, value.dtype) for number in (1, 0)]
    if param.type == "scalar_list":
        return [value[:1] * len(value)]
    if param.type.endswith("_array"):
        return [tuple(type(one)(number) for one in value) for number in (1, 0)] + [value[:1]]
    plain: dict[str, list[Any]] = {
        "bool": [False],
        "float": [0.0, 1.0, -1.0],
        "double": [0.0, 1.0, -1.0],
        "uint64": [0, 1],
    }
    return param.choices or plain.get(param.type, [0, 1, -1] if param.type.startswith("int") else [])


def _truncated(_: Param, value: Scalar) -> Iterable[Any]:
    return [scalar_of(np.trunc(value.value), value.dtype)] if isinstance(value.value, float) else []


def _swapped(_: Param, value: tuple[Any, ...]) -> Iterable[Any]:
    return [(*value[1::-1], *value[2:])]


def _in_32_bits(_: Param, value: int) -> Iterable[Any]:
    return [(value + 2**31) % 2**32 - 2**31]


def _another_choice(param: Param, value: Any) -> Iterable[Any]:
    return [choice for choice in param.choices or () if choice != value]


def _others(param: Param, value: Any) -> Iterable[Any]:
    """For a probe, which must not rely on what the spec happens to draw."""
    near: list[Any] = list(param.dtypes) if param.type == "dtype" else []
    if param.type == "bool":
        near = [not value]
    elif param.type == "scalar":
        near = [scalar_of(2.5, value.dtype)]
    elif param.type == "int_array" and value:
        near = [value[::-1], (value[0] + 1, *value[1:])]
    elif isinstance(value, int | float):
        near = [value + 1, *[value + 2**32] * (param.type == "int64")]
    return [other for other in (*_neutral(param, value), *near) if other != value]


def _misread_as(subject: Subject, call: Call, name: str, misreading: _Misreading) -> dict[str, Any]:
    """The first of its values that leaves the call valid, unless that is the argument's own."""
    value = call.args[name]
    for other in () if value is None else misreading(subject.contract.params[name], value):
        if other == value:
            break
        if subject.allows(call, {name: other}):
            return {name: other}
    return {}


def can_vary(subject: Subject, names: list[str], misreading: _Misreading = _others) -> Need:
    def changes(call: Call) -> Iterator[dict[str, Any]]:
        has_elements = any(tensor.numel > 1 for tensor in call.tensors())
        for name in names if has_elements else ():
            value, param = call.args[name], subject.contract.params[name]
            for start in () if value is None else (value, *_others(param, value)):
                if _misread_as(subject, Call(call.op, call.args | {name: start}), name, misreading):
                    yield {name: start}

    reason = f"the judge allows no such change of {' or '.join(names)} while the tensors stay the same"
    return Need(reason, lambda probe: probe.accepts(changes))


def _misread(subject: Subject, names: list[str], misreading: _Misreading, launch: Launch) -> None:
    for name in names:
        if change := _misread_as(subject, launch.call, name, misreading):
            subject.recast(launch, change)


def _in_halves(act: Callable[[Launch], None], launch: Launch) -> None:
    if lead_of(launch).dtype in HALVES:
        act(launch)


def _as_hf32(x: Array) -> Array:
    """Ten bits of fraction."""
    return np.where(np.isfinite(x), (x.view(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32), x)


def _lowered(
    subject: Subject, fault_id: str, modes: tuple[int, ...], lower: Callable[[Array], Array]
) -> Fault:
    def act(launch: Launch) -> None:
        for tensor in launch.inputs if launch.attributes[_CUBE_MODE] in modes else ():
            if tensor.dtype == "FLOAT" and len(tensor.shape) > 1:
                tensor.raw = lower(tensor.raw).astype(np.float32)

    def changes(call: Call) -> list[dict[str, Any]]:
        is_float = any(tensor.dtype == "FLOAT" for tensor in tensors_in(call.args[subject.lead]))
        return [{_CUBE_MODE: mode} for mode in modes if is_float]

    need = Need(
        f"the judge allows no FLOAT call with that {_CUBE_MODE}", lambda probe: probe.accepts(changes)
    )
    return Fault(fault_id, FaultClass.PRECISION, "load", act, needs=(need,))


def faults(subject: Subject) -> Iterator[Fault]:
    def fault(fault_id: str, fault_class: FaultClass, names: list[str], how: _Misreading) -> Fault:
        act = partial(_misread, subject, names, how)
        act = partial(_in_halves, act) if how is _another_choice else act
        return Fault(fault_id, fault_class, "describe", act, needs=(can_vary(subject, names, how),))

    params = {
        name: param
        for name, param in subject.contract.params.items()
        if (not param.holds_tensors or (param.optional and not param.is_written))
        and name not in (_CUBE_MODE, *subject.contract.spec.random)
        and param.type != "dtype"
    }
    scales = [
        name for name, p in params.items() if name.startswith("scale") and p.type in ("float", "double")
    ]
    if scales:
        yield fault("scale-dropped", FaultClass.SPECIALISED_PATH, scales, _neutral)
    if modes := [name for name, param in params.items() if len(param.choices or ()) > 1]:
        yield fault("other-form-in-halves", FaultClass.DISPATCH, modes[:1], _another_choice)
    for name, param in params.items():
        if name not in scales:
            yield fault(f"{name}-ignored", FaultClass.SPECIALISED_PATH, [name], _neutral)
        if param.type == "scalar" and {"FLOAT", "DOUBLE"}.intersection(param.dtypes):
            yield fault(f"{name}-truncated", FaultClass.PRECISION, [name], _truncated)
        if param.type == "int_array":
            yield fault(f"{name}-swapped", FaultClass.SPECIALISED_PATH, [name], _swapped)
        if param.type == "int64" and not param.choices:
            yield fault(f"{name}-as-int32", FaultClass.WIDTH, [name], _in_32_bits)
    if _CUBE_MODE in subject.attributes:
        yield _lowered(subject, "always-hf32", (_KEEP_DTYPE,), _as_hf32)
        yield _lowered(subject, "high-precision-in-hf32", (_USE_FP32_ADD,), _as_hf32)
        yield _lowered(
            subject, "hf32-through-half", (_ALLOW_LOWER, _USE_HF32), lambda x: converted(x, "FLOAT16")
        )
