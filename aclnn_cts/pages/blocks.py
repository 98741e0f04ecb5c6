"""From an audit's differences to the block that says how an earlier release differs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from aclnn_cts.pages.audit import audit
from aclnn_cts.pages.checkout import Checkout
from aclnn_cts.pages.draft import draft
from aclnn_cts.pages.facts import ApiFacts
from aclnn_cts.pages.marks import mark
from aclnn_cts.pages.wording import rules_without_a_row
from aclnn_cts.spec.catalog import DRAFT_MARK, Source
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.earlier import BlockError, by_products, spec_in
from aclnn_cts.spec.inherit import Document, merged, normalise
from aclnn_cts.spec.model import C_TYPES, Earlier, ParamChange, Spec
from aclnn_cts.spec.products import products
from aclnn_cts.spec.releases import vendor_repositories

_ROUNDS = 5  # a page, a prototype and a product each bring further facts into the comparison


def block_for(
    source: Source, release: str, written: Document, checkout: Checkout, later: Checkout | None
) -> Document:
    """What is `written` stays, unless the page says otherwise. It may end with marks for a person."""
    block, stated = normalise(written), source.stated
    for _ in range(_ROUNDS):
        try:
            earlier = stated.earlier | {release: Earlier.model_validate(block)}
            spec = spec_in(stated.model_copy(update={"earlier": earlier}), release)
        except ValueError as error:
            return block | {"errata": block.get("errata", {}) | {"block": mark(_refusal(error))}}
        differences = {one.fact: one.on_page for one in audit(spec, checkout).unexplained}
        reading = checkout.reading(spec.op, spec.page)
        first = {fact: value for fact, value in differences.items() if fact in ("page", "products")}
        unseen = [name for name in vendor_repositories() if name not in checkout.repositories]
        if differences and not reading and stated.is_vendors and unseen:
            block = block | {"page": mark(f"null, unless its page is in {' or '.join(unseen)}")}
        elif reading and "prototype" in differences:  # the other facts may be those of another parameter
            block = _with_prototype(block, spec, reading.facts)
        else:
            block = _with_facts(block, spec, first or differences)
        if DRAFT_MARK in str(block):
            return block
        if not differences:
            break
    newer = later.reading(spec.op, stated.page) if later else None
    if reading and newer:
        lost = rules_without_a_row(reading.facts, newer.facts)
        if opened := _with_a_status(lost, replace(source, spec=spec, release=release), block):
            block["open"] = [*block.get("open", []), *opened]
    return block


def _with_a_status(rule_ids: list[str], source: Source, block: Document) -> list[str]:
    """But not those to which a person gave one in this block."""
    contracts = [Contract(source, product) for product in source.spec.products if rule_ids]
    held = {rule.id for contract in contracts for rule in contract.rules if rule.status}
    held |= {rule[:-4] for rule in held if rule.endswith(("-rank-min", "-rank-max"))}
    held -= {rule for rules in block.get("errors", {}).values() for rule in rules or []}
    return [rule for rule in rule_ids if rule in held]


def _refusal(error: ValueError) -> str:
    cause = error.cause if isinstance(error, BlockError) else error
    said = cause.errors()[0]["msg"] if isinstance(cause, ValidationError) else cause
    return f"the page's facts make no spec: {said}"


def _with_facts(block: Document, spec: Spec, differences: dict[str, Any]) -> Document:
    block, params = dict(block), _by_param(block)
    for fact, value in differences.items():
        name, _, aspect = fact.partition(".")
        if aspect in ("dtypes", "formats"):
            params[name] = _with_support(params.get(name, {}), value)
        elif aspect:
            params[name] = params.get(name, {}) | {aspect: list(value) if aspect == "rank" else value}
        elif fact == "statuses":
            gone = {str(status): None for status in spec.errors if status not in value}
            extra = {str(status): [mark("name its rules")] for status in sorted(value - spec.errors.keys())}
            block["errors"] = block.get("errors", {}) | gone | extra
        elif fact.startswith("deterministic"):
            block[fact] = True if value == spec.products else value or False
        else:
            block[fact] = value
    return _with_params(block, params) if any("." in fact for fact in differences) else block


def _with_support(change: Document, on_page: dict[str, dict[str, list[str]]]) -> Document:
    before = ParamChange.model_validate(change)
    has, lacks = {}, {}
    for product in products():
        more, fewer = on_page["has"].get(product, []), on_page["lacks"].get(product, [])
        had, lacked = before.has_on(product), before.lacks_on(product)
        has[product] = sorted({*had, *more} - {*lacked, *fewer})
        lacks[product] = sorted({*lacked, *fewer} - {*had, *more})
    return merged(merged(change, dict.fromkeys(on_page)), _filled(has=has, lacks=lacks))


def _filled(**tables: dict[str, list[str]]) -> Document:
    return {key: by_products(table) for key, table in tables.items() if any(table.values())}


def _with_prototype(block: Document, spec: Spec, facts: ApiFacts) -> Document:
    """Parameters that only changed their name or type keep their rules. A person settles the others."""
    params, theirs = _by_param(block), {param.name: param for param in facts.params or []}
    ours = {param.called or name: name for name, param in spec.params.items()}
    if len(ours) == len(theirs):  # a name that each side has alone, in the same place, was changed
        ours = {
            new if new not in ours and old not in theirs else old: name
            for (old, name), new in zip(ours.items(), theirs)
        }
    for called, name in ours.items():
        own = spec.params[name]
        if called not in theirs:
            params[name] = None
            block = merged(block, {"let": {name: mark("the value that it has in this release")}})
            continue
        change = {"called": called} if called != (own.called or name) else {}
        if (c_type := theirs[called].c_type) != C_TYPES[own.type]:
            role = "in" if own.in_ else "out" if own.out else "inout"
            change[role] = theirs[called].type or mark(f"no spec type stands for {c_type}")
        params[name] = params.get(name, {}) | change
    for name in [name for name in theirs if name not in ours]:
        params[name] = draft(facts, None, None)["params"][name]
        block = block | {"oracle": mark(f"with what {name} does: {spec.oracle}")}
    signature = [ours.get(called, called) for called in theirs]
    return _with_params(block | ({} if signature == list(spec.params) else {"signature": signature}), params)


def _by_param(block: Document) -> Document:
    params: Document = {}
    for names, change in block.get("params", {}).items():
        for name in names.split():
            params[name] = None if change is None else _joined(params.get(name) or {}, change)
    return params


def _joined(first: Document, second: Document) -> Document:
    """A null stays, since it is the spec's key that it deletes."""
    return first | {
        key: _joined(first[key], value)
        if isinstance(value, dict) and isinstance(first.get(key), dict)
        else value
        for key, value in second.items()
    }


def _with_params(block: Document, params: Document) -> Document:
    """Those that differ alike share a key."""
    shared = {" ".join(_alike(params.items(), change)): change for change in params.values() if change != {}}
    return {key: value for key, value in (block | {"params": shared}).items() if value != {}}


def _alike(params: Iterable[tuple[str, Any]], change: Any) -> list[str]:
    return [name for name, other in params if other == change]
