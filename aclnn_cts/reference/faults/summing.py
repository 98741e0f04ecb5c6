"""Faults inside the float32 kernels for sums, which look at them as switches."""

from collections.abc import Iterator

from aclnn_cts.reference.families import kernel_for
from aclnn_cts.reference.families.unit import LOST_OF_A_LONG_SUM
from aclnn_cts.reference.faults.fault import Fault, Subject
from aclnn_cts.spec.fault_class import FaultClass

# Any other is one of precision.
_CLASSES = {
    "sum-drops-tail": FaultClass.TAIL,
    **dict.fromkeys(LOST_OF_A_LONG_SUM, FaultClass.TAIL),
    "count-padded": FaultClass.TAIL,
    "carry-lost": FaultClass.TAIL,
    "duplicates-lose-updates": FaultClass.SYNCHRONISATION,
    "tenth-lost-past-300-arrivals": FaultClass.SYNCHRONISATION,
    "zero-past-2100-arrivals": FaultClass.SYNCHRONISATION,
    "infinity-negated": FaultClass.SPECIAL_VALUES,
    "maximum-not-subtracted": FaultClass.SPECIAL_VALUES,
    "kernel-flipped": FaultClass.SPECIALISED_PATH,
    "window-end-rounds-down": FaultClass.SPECIALISED_PATH,
}


def faults(subject: Subject) -> Iterator[Fault]:
    kernels = filter(None, map(kernel_for, subject.contract.counterparts))
    for name in dict.fromkeys(name for kernel in kernels for name in kernel.faults):
        inert = subject.only_finite if name == "infinity-negated" else None
        yield Fault(name, _CLASSES.get(name, FaultClass.PRECISION), inert=inert, control=("pairwise-sums",))
