"""Checks that are missing or give the wrong status, and valid calls that find no kernel."""

import os
import signal
from collections.abc import Callable, Iterator

from aclnn_cts.reference.faults.fault import Fault, FaultClass, Subject, lead_of
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import DeviceError


def _refusal(fault_id: str, fault_class: FaultClass, applies: Callable[[Launch], bool]) -> Fault:
    def act(launch: Launch) -> None:
        if applies(launch):
            raise DeviceError(561003, "no kernel was found")

    return Fault(fault_id, fault_class, "accept", act, ("rejects-valid",))


def _refusal_of(aspect: str, name: str) -> Fault:
    return _refusal(
        f"refuse-{name}", FaultClass.DISPATCH, lambda launch: getattr(lead_of(launch), aspect) == name
    )


def _is_empty(launch: Launch) -> bool:
    return any(tensor.numel == 0 for tensor in launch.inputs + launch.outputs)


def _divide_by_size(launch: Launch) -> None:
    if lead_of(launch).numel == 1:
        os.kill(os.getpid(), signal.SIGFPE)


def _shared_faults(subject: Subject) -> Iterator[Fault]:
    """Checks that only compare tensors with each other. The switch is read in `checks`."""
    if sum(param.kind.startswith("tensor") for param in subject.op.params) < 2:
        return
    stated = {check.id for check in subject.checks if check.status and check.allowed}
    for aspect in ("dtype", "format"):
        if f"{subject.lead}-{aspect}" in stated:
            kinds = ("accepts-invalid", "wrong-status")
            yield Fault(f"skip-shared-{aspect}", FaultClass.VALIDATION, kinds=kinds)


def faults(subject: Subject) -> Iterator[Fault]:
    for check in subject.checks:
        if check.status:
            yield Fault(f"skip-{check.id}", FaultClass.VALIDATION, kinds=("accepts-invalid", "wrong-status"))
            yield Fault(f"wrong-status-{check.id}", FaultClass.VALIDATION, kinds=("wrong-status",))
    yield from _shared_faults(subject)
    for aspect in ("dtype", "format"):
        if len(names := subject.allowed(aspect)) > 1:
            yield from (_refusal_of(aspect, name) for name in names)
    yield _refusal("refuse-empty", FaultClass.DEGENERATE, _is_empty)
    yield _refusal(
        "refuse-long-axis", FaultClass.WIDTH, lambda launch: max(lead_of(launch).shape, default=0) > 65535
    )
    yield Fault("crash-on-one-element", FaultClass.DEGENERATE, "accept", _divide_by_size, ("crash",))
