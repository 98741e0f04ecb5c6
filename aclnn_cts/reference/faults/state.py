"""Races, and what one launch leaves behind for the next."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from aclnn_cts.reference.faults.attributes import can_vary
from aclnn_cts.reference.faults.fault import (
    FLOATS,
    ROUNDING,
    Fault,
    Need,
    Subject,
    corrupt,
    lead_of,
    leave_unwritten,
)
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.fault_class import FaultClass

_VARIES = ("nondeterministic", "wrong-result", "imprecise")
_SMALL = Need("the oracle gives nothing below 1", lambda probe: probe.gives(lambda y: abs(y) < 1))


def _descriptors(launch: Launch) -> tuple[Any, ...]:
    return tuple((t.shape, t.dtype, t.format, t.strides, t.offset) for t in launch.inputs + launch.outputs)


def _times_seen(launch: Launch) -> int:
    key = _descriptors(launch), str(launch.attributes)
    launch.remembered[key] = launch.remembered.get(key, 0) + 1
    return int(launch.remembered[key])


def _race(launch: Launch) -> None:
    """The third launch of the same large call loses a block."""
    if lead_of(launch).numel > 2048 and _times_seen(launch) % 3 == 0:
        for _, result in launch.results:
            corrupt(result, slice(result.size // 2, result.size // 2 + 8))


def _last_bit_varies(launch: Launch) -> None:
    """As when cores add their parts in the order in which they finish."""
    if _times_seen(launch) % 2 == 0:
        for tensor, result in launch.results:
            if tensor.dtype in FLOATS:
                result.view(f"u{result.itemsize}")[np.isfinite(result) & (result != 0)] ^= 1


def _cache_ignores_attributes(launch: Launch) -> None:
    launch.attributes = launch.remembered.setdefault(_descriptors(launch), launch.attributes)


def _cache_keeps_data(launch: Launch) -> None:
    if lead_of(launch).numel < 4096:
        key = _descriptors(launch), str(launch.attributes)
        for tensor, raw in zip(
            launch.inputs, launch.remembered.setdefault(key, [t.raw for t in launch.inputs])
        ):
            tensor.raw = raw


def _cache_keeps_addresses(launch: Launch) -> None:
    key = _descriptors(launch), str(launch.attributes)
    for tensor, address in zip(
        launch.outputs, launch.remembered.setdefault(key, [t.address for t in launch.outputs])
    ):
        if abs(address - tensor.address) < 4096:  # the same allocation
            tensor.address = address


def _zeros_unwritten(launch: Launch) -> bool:
    has_zeros = any((result == 0).any() for _, result in launch.results)
    for tensor, result in launch.results:
        leave_unwritten(launch, tensor, result, result == 0)
    return has_zeros


def _workspace_assumed_clear(launch: Launch) -> None:
    for _, result in launch.results if launch.workspace_size else ():
        result[:1].view("u1")[:] ^= launch.memory.span(launch.workspace, 1)


def faults(subject: Subject) -> Iterator[Fault]:
    yield Fault("race-on-many-tiles", FaultClass.SYNCHRONISATION, "result", _race, _VARIES)
    yield Fault(
        "last-bit-varies",
        FaultClass.SYNCHRONISATION,
        "result",
        _last_bit_varies,
        _VARIES[:1],
        needs=(ROUNDING,),
    )
    if subject.attributes:
        needs = (can_vary(subject, subject.attributes),)
        yield Fault(
            "cache-ignores-attributes", FaultClass.STALE, "describe", _cache_ignores_attributes, needs=needs
        )
    if subject.reads:
        yield Fault("cache-keeps-data", FaultClass.STALE, "load", _cache_keeps_data)
    yield Fault(
        "cache-keeps-addresses",
        FaultClass.STALE,
        "describe",
        _cache_keeps_addresses,
        (*_VARIES, "stray-write"),
    )
    yield Fault("zeros-unwritten", FaultClass.STALE, "result", _zeros_unwritten, needs=(_SMALL,))
    yield Fault(
        "workspace-assumed-clear",
        FaultClass.STALE,
        "result",
        _workspace_assumed_clear,
        inert=subject.one_result,
    )
