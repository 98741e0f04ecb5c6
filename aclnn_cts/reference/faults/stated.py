"""Faults of a family, which a spec names and its own kernel commits."""

from collections.abc import Iterator

from aclnn_cts.reference.faults.fault import Fault, Subject


def faults(subject: Subject) -> Iterator[Fault]:
    spec = subject.contract.spec
    for name, fault_class in spec.faults.items() if spec.kernel else ():
        yield Fault(name, fault_class, control=("pairwise-sums",))
