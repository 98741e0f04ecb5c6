"""How the reference defines an operator."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from aclnn_cts.reference import ops
from aclnn_cts.reference.checks import NULL_POINTER, Check, must
from aclnn_cts.reference.values import Args

POINTER_KINDS = ("tensor", "tensors", "scalar", "scalars", "ints", "floats", "bools", "string")

# Returns an array for the output, or a tuple of them; a list for a tensor list; None to leave one alone.
Kernel = Callable[[Args], Any]
# `moves` only copies elements, and `selects` also compares them. `converts` has one right result, but may
# flush or saturate it. `computes` rounds, and `sums` does so in the Unit.
Work = Literal["moves", "selects", "converts", "computes", "sums"]


class Parameter(NamedTuple):
    name: str
    kind: str
    reads: bool
    writes: bool
    optional: bool


@dataclass(frozen=True)
class Operator:
    name: str
    params: tuple[Parameter, ...]
    products: tuple[str, ...]
    kernel: Kernel
    checks: tuple[Check, ...]
    work: Work
    faults: Mapping[str, str] = field(default_factory=dict)
    immune: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    lead: str | None = None

    @property
    def rounds(self) -> bool:
        return self.work in ("computes", "sums")

    def lead_first(self) -> list[Parameter]:
        return sorted(self.params, key=lambda param: param.name != self.lead)

    def checks_on(self, product: str) -> list[Check]:
        return [check for check in self.checks if not check.products or product in check.products.split()]


_DEFINED: dict[str, Operator] = {}


def _parameter(text: str) -> Parameter:
    *role, kind, name = text.split()
    return Parameter(name.rstrip("?"), kind, role != ["out"], bool(role), name.endswith("?"))


def _null_check(name: str) -> list[Check]:
    return must(f"{name}-null", lambda a: getattr(a, name) is not None, status=NULL_POINTER)


def define(
    name: str,
    prototype: str,
    products: str,
    work: Work,
    kernel: Kernel,
    *checks: Iterable[Check],
    faults: Mapping[str, str] = {},
    immune: Mapping[str, str] = {},
    lead: str | None = None,
) -> Operator:
    """The prototype reads "tensor self, ints dim, tensor bias?, out tensor out"; `?` may be null.

    A pointer gets its null check by itself, and a later check replaces an earlier one of the same id.
    `faults` gives the class of each fault that the kernel plants through `a.unit.has(id)`.
    `immune` gives the reason why general faults, named by a glob, cannot change what this operator does.
    A key may end in " on " and some products.
    `lead` is the tensor that holds the data, where general faults look, if it is not the first.
    """
    params = tuple(map(_parameter, prototype.split(",")))
    nulls = [
        _null_check(param.name) for param in params if param.kind in POINTER_KINDS and not param.optional
    ]
    by_id = {check.id: check for group in (*nulls, *checks) for check in group}
    _DEFINED[name] = Operator(
        name, params, tuple(products.split()), kernel, tuple(by_id.values()), work, faults, immune, lead=lead
    )
    return _DEFINED[name]


def define_in_place(
    name: str, plain: Operator, *checks: Iterable[Check], drop: str = "", products: str = ""
) -> None:
    """The plain form with `self` for `out`. `drop` names its checks that the in-place page does not have."""
    params = tuple(
        p._replace(writes=True) if p.name == "self" else p for p in plain.params if p.name != "out"
    )
    dropped = {"out-null", "out-same-dtype", "out-same-shape", "out-same-format", *drop.split()}
    by_id = {
        check.id: check for group in (plain.checks, *checks) for check in group if check.id not in dropped
    }
    immune = dict(plain.immune)
    if sum(param.kind.startswith("tensor") for param in params) == 1:
        immune["*-order-ignored"] = "each element is replaced where it lies"
    _DEFINED[name] = replace(
        plain,
        name=name,
        params=params,
        products=tuple(products.split()) or plain.products,
        checks=tuple(by_id.values()),
        immune=immune,
        aliases={"out": "self"},
    )


@cache
def _import_families() -> None:
    for module in pkgutil.iter_modules(ops.__path__):
        importlib.import_module(f"{ops.__name__}.{module.name}")


def find_operator(name: str) -> Operator | None:
    _import_families()
    return _DEFINED.get(name)
