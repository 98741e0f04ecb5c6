"""Faults of a stream of random numbers, most of which leave every element a possible one."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from aclnn_cts.reference.faults.fault import Fault, Subject
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.model import INTEGER_TYPES

_TILE = 4096


def _misread(name: str, change: Callable[[int], int]) -> Callable[[Launch], None]:
    def act(launch: Launch) -> None:
        launch.attributes = launch.attributes | {name: change(launch.attributes[name])}

    return act


def _misloaded(name: str, change: Callable[[int], int]) -> Callable[[Launch], None]:
    def act(launch: Launch) -> None:
        for tensor in launch.tensors[name]:
            tensor.raw.flat[:] = [change(int(one)) for one in tensor.raw.flat]

    return act


def _keeps_state(name: str) -> Callable[[Launch], None]:
    def act(launch: Launch) -> None:
        launches = launch.remembered["launches"] = launch.remembered.get("launches", 0) + 1
        _misread(name, lambda value: value + 4 * launches)(launch)

    return act


def _repeats_after_a_tile(has_parameters: bool, launch: Launch) -> None:
    """Within each row, where rows may have distributions of their own."""
    for tensor, result in launch.results:
        if result.size > _TILE:
            rows = result.reshape(-1, tensor.shape[-1] if has_parameters else result.size)
            rows[...] = rows[:, np.arange(rows.shape[1]) % _TILE]


def _leans_high(launch: Launch) -> None:
    """One draw in eight is the larger of two. A short row, or one with no repeated integer, would show it."""
    for tensor, result in launch.results:
        if result.size and tensor.shape and tensor.shape[-1] > 8:
            rows = result.reshape(-1, tensor.shape[-1])
            if result.dtype.kind not in "iu" or np.unique(rows[0]).size < rows.shape[1]:
                rows[:, :-1:8] = np.maximum(rows[:, :-1:8], rows[:, 1::8])


def faults(subject: Subject) -> Iterator[Fault]:
    contract = subject.contract
    numbers = [name for name in contract.spec.random if contract.params[name].type in INTEGER_TYPES]
    for name in numbers:
        yield Fault(f"{name}-ignored", FaultClass.STALE, "describe", _misread(name, lambda _: 0))
        if contract.params[name].type.endswith("64"):
            cut = _misread(name, lambda value: value % 2**32)
            yield Fault(f"{name}-cut-to-32-bits", FaultClass.WIDTH, "describe", cut)
    for name in [name for name in contract.spec.random if contract.params[name].holds_tensors]:
        yield Fault(f"{name}-ignored", FaultClass.STALE, "load", _misloaded(name, lambda _: 0))
        cut = _misloaded(name, lambda value: value % 2**32)
        yield Fault(f"{name}-cut-to-32-bits", FaultClass.WIDTH, "load", cut)
    if numbers:
        act = _keeps_state(numbers[-1])
        yield Fault("stream-keeps-state", FaultClass.STALE, "describe", act, ("nondeterministic",))
    if contract.spec.random:
        repeats = partial(_repeats_after_a_tile, subject.reads)
        yield Fault("stream-repeats-after-4096", FaultClass.STALE, "result", repeats)
        yield Fault("draws-lean-high", FaultClass.PRECISION, "result", _leans_high)
