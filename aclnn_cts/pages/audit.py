"""Comparing a spec's mechanical facts with its page and header."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from aclnn_cts.acl.headers import spelled
from aclnn_cts.pages.checkout import Repository
from aclnn_cts.pages.facts import ApiFacts, ParamFacts
from aclnn_cts.pages.reader import Page
from aclnn_cts.spec.model import Param, Spec
from aclnn_cts.spec.rules import DEFAULT_RANKS


@dataclass(frozen=True)
class Difference:
    op: str
    fact: str
    detail: str
    erratum: str | None


@dataclass
class Audit:
    """One spec's outcome. Every fact is either agreed, different or unread."""

    spec: Spec
    agreed: int = 0
    differences: list[Difference] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def record(self, fact: str, details: Iterable[str], sure: bool = True) -> None:
        if detail := "; ".join(details):
            self.differences.append(Difference(self.spec.op, fact, detail, _erratum(self.spec, fact)))
        elif sure:
            self.agreed += 1
        else:
            self.unread.append(fact)

    def compare(self, fact: str, ours: str, theirs: str | None, source: str = "page") -> None:
        details = [] if theirs in (None, ours) else [f"the spec has {ours}, the {source} {theirs}"]
        self.record(fact, details, sure=theirs is not None)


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


def repository_name(spec: Spec) -> str:
    return spec.page.partition("/")[0]


def audit(spec: Spec, repository: Repository, pages: dict[Path, Page]) -> Audit:
    """`pages` keeps what was read, since one page may serve several specs."""
    result = Audit(spec)
    path = repository.root.joinpath(*PurePosixPath(spec.page).parts[1:])
    if path not in pages and path.is_file():
        pages[path] = Page(path)
    if path not in pages or spec.op not in pages[path].apis:
        moved = repository.pages.get(spec.op)
        now = (
            f"it is now in {repository.page_name(moved)}"
            if moved
            else f"nor does any page of {repository.name}"
        )
        result.record("page", [f"{spec.page} is gone or does not declare the API; {now}"])
        if moved is None:
            return result
        path = moved
        pages[path] = Page(path)
    header, declared = repository.declaration(spec.op, path) or (None, None)
    facts = pages[path].facts(spec.op, declared)
    theirs = None if facts.prototype is None else spelled(facts.prototype)
    result.compare("prototype", spelled(spec.prototype), theirs, "header" if header else "page")
    result.compare("products", _listed(spec.products), _listed(facts.products) if facts.products else None)
    statuses = {status for status, _ in facts.errors}
    result.compare("statuses", _listed(spec.errors), _listed(statuses) if statuses else None)
    products = [product for product in spec.products if product in (facts.products or spec.products)]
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
    details = {
        product: f"only the {'page' if promised else 'spec'} promises it"
        for product, promised in facts.deterministic.items()
        if product in products and promised != result.spec.is_deterministic(product)
    }
    sure = set(products) <= set(facts.deterministic)
    result.record("deterministic", _by_product(details), sure)
    on_request = {
        product: f"only the {'page' if product in facts.on_request else 'spec'} promises it"
        for product in products
        if product in facts.deterministic
        and (product in facts.on_request) != result.spec.is_deterministic_on_request(product)
    }
    if facts.on_request or result.spec.deterministic_on_request:
        result.record("deterministic_on_request", _by_product(on_request), sure)


def _counterpart(spec: Spec, name: str, facts: ApiFacts) -> ParamFacts:
    """By name or, for a parameter that was only renamed, by position."""
    params = facts.params or []
    if found := [param for param in params if param.name.lower() == name.lower()]:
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
        least, most = param.rank or DEFAULT_RANKS
        stated = None
        if theirs.rank:
            stated = f"{least if theirs.rank[0] is None else theirs.rank[0]} to {theirs.rank[1]}"
        result.compare(f"{name}.rank", f"{least} to {most}", stated)
    strided = None if theirs.strided is None else str(theirs.strided).lower()
    result.compare(f"{name}.strided", str(param.strided).lower(), strided)


def _compare_support(result: Audit, fact: str, param: Param, theirs: ParamFacts, products: list[str]) -> None:
    column = fact.partition(".")[2]
    details, sure = {}, True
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
        sides = (("spec", ours - stated), ("page", stated - ours))
        details[product] = " and ".join(
            f"only the {side} has {_listed(names)}" for side, names in sides if names
        )
    result.record(fact, _by_product(details), sure)
