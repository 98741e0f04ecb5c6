"""The first phase's checks, and the words in which operators state the usual ones."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from aclnn_cts.reference.values import Args, Tensor, members

NULL_POINTER, INVALID_PARAMETER = 161001, 161002
Test = Callable[[Args], Any]


@dataclass(frozen=True)
class Check:
    id: str
    passes: Test
    status: int | None  # None: the page names no status for it
    products: str = ""  # those that make the check; empty for all
    computes: bool = False  # without a status, yet the kernel has an answer
    allowed: Callable[[str], list[str]] | None = None  # a dtype or format check's list, by product

    def fails(self, args: Args) -> bool:
        try:
            return not self.passes(args)
        except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError):
            return False  # it speaks of a tensor or an axis that this call lacks


def must(check_id: str, passes: Test, on: str = "", status: int = INVALID_PARAMETER) -> list[Check]:
    """A row of the page's error table."""
    return [Check(check_id, passes, status, on)]


def should(check_id: str, passes: Test, on: str = "", computes: bool = False) -> list[Check]:
    """A demand for which the page names no status."""
    return [Check(check_id, passes, None, on, computes)]


def unstated(*checks: Iterable[Check]) -> list[Check]:
    """The same checks, for a page that names no status for them."""
    return [replace(check, status=None) for group in checks for check in group]


def _is_shared(a: Args, name: str, aspect: str) -> bool:
    """Another parameter's tensor has the same dtype, or all have the same format."""
    own = {getattr(one, aspect, one) for one in members(getattr(a, name))}
    others = [
        getattr(one, aspect)
        for key, value in vars(a).items()
        for one in members(value)
        if key != name and isinstance(one, Tensor)
    ]
    return own == set(others) if aspect == "format" else own <= set(others)


def _listed(aspect: str, names: str, allowed: str, extra: Mapping[str, str]) -> list[Check]:
    def on(product: str) -> list[str]:
        return " ".join(
            [allowed, *(more for group, more in extra.items() if product in group.split())]
        ).split()

    def check(name: str) -> Check:
        def passes(a: Args) -> bool:
            if a.unit.has(f"skip-shared-{aspect}") and _is_shared(a, name, aspect):
                return True
            return all(getattr(one, aspect, one) in on(a.product) for one in members(getattr(a, name)))

        return Check(f"{name}-{aspect}", passes, INVALID_PARAMETER, allowed=on)

    return [check(name) for name in names.split()]


def dtypes(names: str, allowed: str, extra: Mapping[str, str] = {}) -> list[Check]:
    """`extra` gives further dtypes by product, as in {"950 a3": "BF16"}."""
    return _listed("dtype", names, allowed, extra)


def formats(names: str, allowed: str = "ND", extra: Mapping[str, str] = {}) -> list[Check]:
    return _listed("format", names, allowed, extra)


def each(names: str, suffix: str, test: Callable[[Any, Args], Any], on: str = "") -> list[Check]:
    """One check for each named parameter, which its value, or every member of its list, must pass."""

    def check(name: str) -> list[Check]:
        return must(f"{name}-{suffix}", lambda a: all(test(one, a) for one in members(getattr(a, name))), on)

    return [one for name in names.split() for one in check(name)]


def rank(names: str, least: int = 0, most: int = 8) -> list[Check]:
    lower = each(names, "rank-min", lambda tensor, _: tensor.rank >= least) if least else []
    return lower + each(names, "rank-max", lambda tensor, _: tensor.rank <= most)


def same(aspect: str, names: str, model: str = "self") -> list[Check]:
    """The named tensors have the dtype, format, rank or shape of another."""
    return each(
        names, f"same-{aspect}", lambda one, a: getattr(one, aspect) == getattr(getattr(a, model), aspect)
    )


def shape(name: str, wanted: Callable[[Args], Iterable[int]]) -> list[Check]:
    return each(name, "shape", lambda tensor, a: tensor.shape == tuple(wanted(a)))


def length(name: str, *counts: int) -> list[Check]:
    return must(f"{name}-length", lambda a: len(getattr(a, name)) in counts)
