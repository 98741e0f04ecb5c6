"""Faults in how several inputs meet: their order, broadcasting, promotion, indices and lists."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from aclnn_cts.reference.faults.fault import FLOATS, Fault, Need, Subject, converted, lead_of
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.tensor.codecs import float_limits, narrow, scalar_of, widen
from aclnn_cts.tensor.descriptors import Scalar, Tensor, dense_strides, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES

_WITH_TIES = r"(eq|ne|lt|le|gt|ge|round|floor|ceil|trunc|threshold_backward)_?"


def _swap(first: str, second: str, launch: Launch) -> None:
    for one, other in zip(launch.tensors[first], launch.tensors[second]):
        if (one.shape, one.dtype) == (other.shape, other.dtype) and DTYPES[one.dtype].kind != "complex":
            one.raw, other.raw = other.raw, one.raw


def _alike(first: str, second: str, call: Call) -> list[dict[str, Any]]:
    return [{second: call.args[first]}] if call.args[first] and call.args[second] else []


def _cycle(subject: Subject, names: list[str], launch: Launch) -> None:
    """An input is repeated from its start until it fills the output."""
    shape = launch.outputs[0].shape
    for name in names:
        for tensor in launch.tensors[name]:
            fits = len(tensor.shape) <= len(shape) and tensor.shape != shape and tensor.numel
            if fits and all(own in (1, size) for own, size in zip(tensor.shape[::-1], shape[::-1])):
                cycled = np.resize(tensor.raw, shape)
                is_wrong = cycled.tobytes() != np.broadcast_to(tensor.raw, shape).tobytes()
                if is_wrong and subject.recast(launch, {name: Tensor(shape, tensor.dtype, tensor.format)}):
                    tensor.shape, tensor.strides, tensor.raw = shape, dense_strides(shape), cycled


def _as_columns(subject: Subject, names: list[str], call: Call) -> Iterator[dict[str, Any]]:
    out = call.args[subject.contract.outputs[0]]
    if isinstance(out, Tensor) and out.rank > 1 and min(out.shape[-2:]) > 1:
        whole = [name for name in names if call.args[name] and call.args[name].shape == out.shape]
        yield from ({name: replace(call.args[name], shape=(*out.shape[:-1], 1))} for name in whole)


def _cast_to_lead(names: list[str], launch: Launch) -> None:
    dtype = lead_of(launch).dtype
    for name in names:
        if isinstance(scalar := launch.attributes.get(name), Scalar):
            launch.attributes[name] = scalar_of(scalar_of(scalar.value.real, dtype).value.real, scalar.dtype)
        for tensor in launch.tensors.get(name, ()):
            tensor.raw = narrow(converted(widen(tensor.raw, tensor.dtype), dtype), tensor.dtype)


def _retyped(subject: Subject, names: list[str], call: Call) -> Iterator[dict[str, Any]]:
    own = tensors_in(call.args[subject.lead])[0].dtype
    for name in names:
        for dtype in set(subject.contract.params[name].dtypes) - {own}:
            changed = tuple(replace(one, dtype=dtype) for one in tensors_in(call.args[name]))
            yield from (
                [{name: changed if isinstance(call.args[name], tuple) else changed[0]}] if changed else ()
            )


def _reuse_first_batch(launch: Launch) -> None:
    for tensor in launch.inputs[1:]:
        if len(tensor.shape) > 2:
            tensor.raw = np.broadcast_to(tensor.raw[:1], tensor.shape)


def _narrow_indices(names: list[str], launch: Launch) -> None:
    for tensor in (one for name in names for one in launch.tensors[name] if one.raw.itemsize > 2):
        tensor.raw = np.where(tensor.raw > 0, tensor.raw % 2**15, tensor.raw).astype(tensor.raw.dtype)


def _nudge(launch: Launch) -> None:
    """By one ulp, which shows only at a tie."""
    if (tensor := lead_of(launch)).dtype in FLOATS:
        largest, normal, _ = float_limits(tensor.dtype)
        size = abs(widen(tensor.raw, tensor.dtype))
        tensor.raw.view(f"u{tensor.raw.itemsize}")[(size >= normal) & (size < largest)] += 1


def _forget_members(most: int, launch: Launch) -> None:
    for tensors in launch.tensors.values():
        for tensor in tensors[most:]:
            tensor.raw = np.zeros_like(tensor.raw)


def _drop_members(most: int, launch: Launch) -> None:
    late = [tensor for tensors in launch.tensors.values() for tensor in tensors[most:]]
    launch.results = [pair for pair in launch.results if pair[0] not in late]


def _of_lists(subject: Subject) -> Iterator[Fault]:
    lists = [param for param in subject.tensors if param.type == "tensor_list"]
    for most in (8, 32):
        long = [param for param in lists if not param.length or param.length[1] > most]
        if any(param.is_read for param in long):
            yield Fault(f"inputs-stop-at-{most}", FaultClass.BUFFER, "load", partial(_forget_members, most))
        if any(param.is_written for param in long):
            yield Fault(f"outputs-stop-at-{most}", FaultClass.BUFFER, "result", partial(_drop_members, most))


def faults(subject: Subject) -> Iterator[Fault]:
    params, path = subject.contract.params, FaultClass.SPECIALISED_PATH
    indices = [name for name in subject.inputs if params[name].values.index_below]
    operands = [name for name in subject.inputs if name not in indices]
    if len(operands) > 1:
        first, second = operands[:2]
        alike = partial(_alike, first, second)
        need = Need("the judge never lets the two inputs be alike", lambda probe: probe.accepts(alike, True))
        yield Fault("operands-swapped", path, "load", partial(_swap, first, second), needs=(need,))
    if subject.mentions("broadcast") and (
        single := [one for one in operands if params[one].type == "tensor"]
    ):
        columns = partial(_as_columns, subject, single)
        stretches = Need("the judge lets no input stretch along a row", lambda probe: probe.accepts(columns))
        yield Fault("broadcast-by-tiling", path, "load", partial(_cycle, subject, single), needs=(stretches,))
    scalars = [name for name in subject.attributes if params[name].type == "scalar"]
    others = [name for name in operands + scalars if name != subject.lead and not params[name].dtype]
    if subject.mentions("promote") and others:
        mixed, act = partial(_retyped, subject, others), partial(_cast_to_lead, others)
        mixes = Need(
            "the judge lets no input have a dtype of its own", lambda probe: probe.accepts(mixed, True)
        )
        needs = () if set(others) & set(scalars) else (mixes,)
        yield Fault("other-cast-to-self", FaultClass.DISPATCH, "load", act, needs=needs)
    later = sorted(subject.inputs, key=lambda name: name != subject.lead)[1:]
    if any(subject.may_have(name, axes=3) for name in later):
        yield Fault("first-batch-reused", path, "load", _reuse_first_batch)
    if indices:
        yield Fault("indices-as-int16", FaultClass.WIDTH, "load", partial(_narrow_indices, indices))
    if subject.maps_to(_WITH_TIES):
        yield Fault("ties-flipped", FaultClass.SPECIAL_VALUES, "load", _nudge)
    yield from _of_lists(subject)
