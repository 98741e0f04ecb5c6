"""Faults to plant, by which the suite's power is measured. They act in the device, out of its sight."""

import importlib
import pkgutil
from collections.abc import Iterable
from types import ModuleType

from aclnn_cts.errors import suggest
from aclnn_cts.reference.faults.fault import Fault, Subject
from aclnn_cts.reference.variations import PROFILES, VARIATIONS
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.fault_class import FaultClass

__all__ = ["Fault", "FaultClass", "faults_of", "resolve_planted"]


def _modules() -> list[ModuleType]:
    """Those of this package that have a function `faults(subject)`. None may import torch."""
    found = (importlib.import_module(f"{__name__}.{one.name}") for one in pkgutil.iter_modules(__path__))
    return [module for module in found if hasattr(module, "faults")]


def faults_of(contract: Contract) -> list[Fault]:
    """Every fault that applies to an operator, those that cannot change what it does included."""
    subject = Subject(contract)
    modules = _modules() if contract.supported else []
    found = [fault for module in modules for fault in module.faults(subject)]
    return found if subject.tensors else [fault for fault in found if fault.rule]


def resolve_planted(
    catalog: Catalog, planted: Iterable[str], product: str
) -> tuple[frozenset[str], dict[str, list[Fault]]]:
    """The legal variations, and each operator's faults. Raises ValueError."""
    variations: set[str] = set()
    faults: dict[str, list[Fault]] = {}
    for name in planted:
        op, _, fault_id = name.rpartition(":")
        own = faults_of(Contract(catalog.source(op), product)) if op == catalog.find(op) else []
        known = {fault.id: fault for fault in own}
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
