"""Faults to plant, by which the suite's power is measured. They act in the device, out of its sight."""

from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase

from aclnn_cts.errors import suggest
from aclnn_cts.reference.faults import accuracy, first_phase, state, tiling, values, views
from aclnn_cts.reference.faults.fault import Fault, FaultClass, Subject
from aclnn_cts.reference.operator import find_operator
from aclnn_cts.reference.variations import PROFILES, VARIATIONS

__all__ = ["Fault", "FaultClass", "faults_of", "resolve_planted"]


def faults_of(name: str, product: str) -> list[Fault]:
    """Every fault that applies to an operator, those that cannot change what it does included."""
    op = find_operator(name)
    if op is None or product not in op.products:
        return []
    subject = Subject(op, product)
    found = [
        fault
        for module in (first_phase, tiling, values, accuracy, views, state)
        for fault in module.faults(subject)
    ]
    found += [Fault(fault_id, FaultClass(fault_class)) for fault_id, fault_class in op.faults.items()]
    reasons = []
    for key, reason in op.immune.items():
        globs, _, products = key.partition(" on ")
        reasons += [(glob, reason) for glob in globs.split() if product in (products.split() or op.products)]
    return [
        replace(fault, inert=next((why for glob, why in reasons if fnmatchcase(fault.id, glob)), fault.inert))
        for fault in found
    ]


def resolve_planted(planted: Iterable[str], product: str) -> tuple[frozenset[str], dict[str, list[Fault]]]:
    """The legal variations, and each operator's faults. Raises ValueError."""
    variations: set[str] = set()
    faults: dict[str, list[Fault]] = {}
    for name in planted:
        op, _, fault_id = name.rpartition(":")
        known = {fault.id: fault for fault in faults_of(op, product)}
        if name in VARIATIONS or name in PROFILES:
            variations.update(PROFILES.get(name, [name]))
        elif fault_id in known:
            faults.setdefault(op, []).append(known[fault_id])
        else:
            hint = suggest(name, [*VARIATIONS, *PROFILES, *(f"{op}:{other}" for other in known)])
            raise ValueError(
                f"cannot plant `{name}` on {product}.{hint} `aclnn-cts selftest --list` shows what can be."
            )
    return frozenset(variations), faults
