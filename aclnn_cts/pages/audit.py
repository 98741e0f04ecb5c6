"""Comparing a spec's mechanical facts with its page and header."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from aclnn_cts.acl.headers import spelled
from aclnn_cts.pages.checkout import Checkout
from aclnn_cts.pages.facts import ApiFacts, ParamFacts
from aclnn_cts.spec.model import Param, Spec
from aclnn_cts.spec.rules import DEFAULT_RANKS

_DETERMINISM = re.compile("确定性|determinis", re.I)


@dataclass(frozen=True)
class Difference:
    op: str
    fact: str
    detail: str
    erratum: str | None
    on_page: Any  # the fact as the page has it; of a list, the names that it has and lacks, by product


@dataclass
class Audit:
    """One spec's outcome. Every fact is either agreed, different or unread."""

    spec: Spec
    agreed: int = 0
    differences: list[Difference] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def unexplained(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.erratum is None]

    def record(self, fact: str, details: Iterable[str], on_page: Any, sure: bool = True) -> None:
        if detail := "; ".join(details):
            self.differences.append(
                Difference(self.spec.op, fact, detail, _erratum(self.spec, fact), on_page)
            )
        elif sure:
            self.agreed += 1
        else:
            self.unread.append(fact)

    def compare(self, fact: str, ours: Any, theirs: Any, said: Any = None, source: str = "page") -> None:
        """`said` puts a value in words, and two values that read the same agree."""
        own, other = (None if value is None else (said or _listed)(value) for value in (ours, theirs))
        details = [] if other in (None, own) else [f"the spec has {own}, the {source} {other}"]
        self.record(fact, details, theirs, sure=theirs is not None)


def _erratum(spec: Spec, fact: str) -> str | None:
    keys = [fact, "errors"] if fact == "statuses" else [fact]
    name, _, aspect = fact.partition(".")
    # What a parameter takes from another through `like` is explained there.
    if aspect and (model := spec.params[name].like):
        keys.append(f"{model}.{aspect}")
    wanted = {key.lower() for key in keys}
    return next(
        (text for key, text in spec.errata.items() if wanted & set(re.split(r"[,\s]+", key.lower()))), None
    )


def audit(spec: Spec, checkout: Checkout) -> Audit:
    """Of a spec as the checkout's release has it."""
    result, reading = Audit(spec), checkout.reading(spec.op, spec.page)
    if reading is None and any(one.has_placeholder(spec.op) for one in checkout.repositories.values()):
        result.unread.append("page")
        return result
    if reading is None:
        nowhere = f"nor does any page of {', '.join(checkout.repositories)}"
        gone = [f"{spec.page} is gone or does not declare the API; {nowhere}"]
        result.record("page", gone if spec.products else [], None)
        return result
    if not spec.products:
        result.record(
            "page", [f"the spec has none in this release, but there is {reading.name}"], reading.name
        )
        return result
    if reading.name != spec.page:
        moved = f"{spec.page} is gone or does not declare the API; it is now in {reading.name}"
        result.record("page", [moved], reading.name)
    facts = reading.facts
    source = "header" if reading.has_header else "page"
    result.compare("prototype", spec.prototype, facts.prototype, spelled, source)
    result.compare("products", spec.products, facts.products or None)
    result.compare("statuses", spec.errors, {status for status, _ in facts.errors} or None)
    products = [product for product in spec.products if product in (facts.products or spec.products)]
    if facts.deterministic or not _DETERMINISM.search(reading.page.text):  # silence is no promise
        facts = replace(facts, deterministic=dict.fromkeys(products, False) | facts.deterministic)
    _compare_determinism(result, facts, products)
    for name, param in spec.params.items():
        _compare_param(result, name, param, _counterpart(spec, name, facts), products)
    return result


def _listed(names: Iterable[object]) -> str:
    return " ".join(sorted(set(map(str, names)))) or "none"


def _by_product(details: dict[str, str]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for product, detail in details.items():
        groups.setdefault(detail, []).append(product)
    return [f"on {' '.join(products)}, {detail}" for detail, products in groups.items() if detail]


def _compare_determinism(result: Audit, facts: ApiFacts, products: list[str]) -> None:
    spec, read = result.spec, [product for product in products if product in facts.deterministic]
    promises = {"deterministic": (spec.is_deterministic, [key for key in read if facts.deterministic[key]])}
    if facts.on_request or spec.deterministic_on_request:
        promises["deterministic_on_request"] = spec.is_deterministic_on_request, facts.on_request
    for fact, (in_spec, on_page) in promises.items():
        details = {
            product: f"only the {'page' if product in on_page else 'spec'} promises it"
            for product in read
            if (product in on_page) != in_spec(product)
        }
        promised = [product for product in spec.products if in_spec(product) != (product in details)]
        result.record(fact, _by_product(details), promised, sure=read == products)


def _counterpart(spec: Spec, name: str, facts: ApiFacts) -> ParamFacts:
    """By name or, for a parameter that was only renamed, by position."""
    params, called = facts.params or [], spec.params[name].called or name
    if found := [param for param in params if param.name.lower() == called.lower()]:
        return found[0]
    return params[list(spec.params).index(name)] if len(params) == len(spec.params) else ParamFacts(name, "")


def _compare_param(result: Audit, name: str, param: Param, theirs: ParamFacts, products: list[str]) -> None:
    if param.dtypes:
        _compare_support(result, f"{name}.dtypes", param, theirs, products)
    elif param.is_typed:
        result.unread.append(f"{name}.dtypes")
    if not param.holds_tensors:
        return
    _compare_support(result, f"{name}.formats", param, theirs, products)
    if param.rank or not param.shape:
        own = param.rank or DEFAULT_RANKS
        stated = theirs.rank and (own[0] if theirs.rank[0] is None else theirs.rank[0], theirs.rank[1])
        result.compare(f"{name}.rank", own, stated, lambda ranks: f"{ranks[0]} to {ranks[1]}")
    result.compare(f"{name}.strided", param.strided, theirs.strided, lambda tick: str(tick).lower())


def _compare_support(result: Audit, fact: str, param: Param, theirs: ParamFacts, products: list[str]) -> None:
    column = fact.partition(".")[2]
    details, sure = {}, True
    on_page: dict[str, dict[str, list[str]]] = {"has": {}, "lacks": {}}
    for product in products:
        support = theirs.support(column).get(product)
        if support is None:
            sure = False
            continue
        unclear = set(param.unclear_on(product))
        sure &= set(support.doubts) <= unclear
        left_out = unclear | set(support.doubts)
        ours = set(param.dtypes_on(product) if column == "dtypes" else param.formats_on(product)) - left_out
        stated = set(support.names) - left_out
        on_page["has"][product], on_page["lacks"][product] = sorted(stated - ours), sorted(ours - stated)
        sides = (("spec", ours - stated), ("page", stated - ours))
        details[product] = " and ".join(
            f"only the {side} has {_listed(names)}" for side, names in sides if names
        )
    result.record(fact, _by_product(details), on_page, sure)
