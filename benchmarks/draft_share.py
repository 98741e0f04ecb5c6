"""Measures what docs/drafting.md reports: how much of the vendor's pages `draft` reads, and how rightly."""

import argparse
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aclnn_cts.cases.case import TIERS
from aclnn_cts.checks.generator import Generator
from aclnn_cts.errors import BadInputError
from aclnn_cts.pages.checkout import Checkout, Reading, find_checkout
from aclnn_cts.pages.draft import draft, param_entry, to_yaml
from aclnn_cts.pages.facts import ApiFacts, ParamFacts
from aclnn_cts.pages.marks import is_mark
from aclnn_cts.pages.rows import rule_ids
from aclnn_cts.pages.table import IMPLYING_KEYS, NULL_POINTER, Table
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.callfile import parse_call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import NOT_APPLICABLE
from aclnn_cts.spec.releases import newest, vendor_repositories
from aclnn_cts.spec.rules import Rule

CHECKS = ("example", "dtypes", "mixed", "shape", "layout", "boundary", "attributes")
COLUMNS = ("dtypes", "formats", "rank", "strided")
# These follow from a parameter's lists and limits, which `audit` compares.
OF_THE_TABLE = ("dtype", "format", "rank-min", "rank-max", "contiguous", "finite")


def readings(checkout: Checkout, english: bool = False) -> dict[str, Reading]:
    return {
        op: repository.reading(op, path)
        for repository in checkout.repositories.values()
        for op, paths in repository.pages.items()
        for path in [path for path in paths if path.stem.endswith("_en") == english][:1]
    }


def drafted(reading: Reading) -> dict[str, Any]:
    return draft(reading.facts, reading.name, newest())


def table_of(facts: ApiFacts) -> Table:
    return Table(facts, {param.name: param_entry(param) for param in facts.params or []})


def meaning(rule_id: str, table: Table) -> str:
    name, _, suffix = rule_id.partition("-")
    stated = table.rules.get(rule_id, {})
    key = table.entries.get(name, {}).get(IMPLYING_KEYS.get(suffix, ""), "")
    return " when ".join(stated[part] for part in ("holds", "when") if part in stated) or str(key)


def has_marks(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return is_mark(value) or any(map(has_marks, inner))


def without_marks(value: Any) -> Any:
    if isinstance(value, dict):
        kept = {key: without_marks(item) for key, item in value.items() if not is_mark(item)}
        return {key: item for key, item in kept.items() if item not in ([], {})}
    return [item for item in value if not is_mark(item)] if isinstance(value, list) else value


def contract_of(reading: Reading, product: str | None = None) -> Contract:
    """With the marks deleted, and stand-ins for what a spec cannot do without."""
    document = drafted(reading)
    del document["example"]
    document = {"header": "none.h", "products": ["a2"]} | without_marks(document) | {"oracle": "none.none()"}
    # Without its rows, the template's promise on null pointers would stand in for them.
    document["errors"] = {NULL_POINTER: None} | document.get("errors", {})
    for param in reading.facts.params or []:
        entry = document.setdefault("params", {}).setdefault(param.name, {})
        if not {"in", "out", "inout"} & set(entry):
            entry["in"] = param.type or "int64"
        if param.is_typed:
            entry.setdefault("dtypes", ["FLOAT"])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "draft.yaml").write_text(to_yaml(document), encoding="utf-8")
        catalog = Catalog([folder])
        return Contract(catalog.source(document["op"]), product or document["products"][0])


def show(title: str, counts: Counter[str]) -> None:
    print(f"{title}: {', '.join(f'{name} {count}' for name, count in counts.items())}")


def fact(param: ParamFacts, column: str, products: list[str]) -> Any:
    """None if it is unread or in doubt on one of the products."""
    if column in ("rank", "strided"):
        return getattr(param, column)
    lists = [param.support(column).get(product) for product in products]
    return (
        [set(one.names) for one in lists if one and not one.doubts]
        if all(one and not one.doubts for one in lists)
        else None
    )


def columns_of(param: ParamFacts) -> tuple[str, ...]:
    return COLUMNS if param.holds_tensors else COLUMNS[:1] if param.is_typed else ()


def is_drafted(rule: Rule) -> bool:
    """From a row or a tie, and no list or limit of the parameters' table."""
    suffix = rule.id.partition("-")[2]
    return suffix not in OF_THE_TABLE and bool(rule.status or suffix not in ("null", "member-null"))


def broken_by_example(contract: Contract, facts: ApiFacts) -> list[Rule] | None:
    def described(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: described(item) for key, item in value.items() if key != "data"}
        return list(map(described, value)) if isinstance(value, list) else value

    try:
        call = parse_call(contract.spec, described(facts.example or {}), facts.op)
    except BadInputError:
        return None
    return [rule for rule in contract.rules if is_drafted(rule) and breaks(rule, contract, call)]


def shares(found: dict[str, Reading]) -> None:
    counts: dict[str, Counter[str]] = {}

    def count(name: str, is_read: object) -> None:
        counts.setdefault(name, Counter(read=0)).update(["of", *(["read"] if is_read else [])])

    for op, reading in found.items():
        facts, document = reading.facts, drafted(reading)
        for ids in table_of(facts).converted:
            count("error rows", ids)
        count("determinism", not is_mark(document["deterministic"]))
        count("example arguments", facts.example and not has_marks(facts.example))
        for param in facts.params or []:
            for column in columns_of(param):
                count(column, fact(param, column, facts.products or []) is not None)
            if param.role == "out" and param.type == "tensor":
                count("output shapes", not is_mark(document["params"][param.name]["shape"]))
        try:
            contract = contract_of(reading)
            count("loads", True)
            if (broken := broken_by_example(contract, facts)) is not None:
                count("examples that break no drafted rule", not broken)
                print(
                    *(
                        f"  {op}: its example breaks {rule.id} ({rule.status}): {rule.says}\n"
                        for rule in broken
                    ),
                    end="",
                    sep="",
                )
        except BadInputError as error:
            count("loads", False)
            print(f"  {op} does not load: {str(error).partition(': ')[2]}")
    for name, one in counts.items():
        print(f"{name}: {one['read']} of {one['of']} ({one['read'] / one['of']:.1%})")


def with_specs(found: dict[str, Reading]) -> Iterator[tuple[Reading, Catalog]]:
    catalog = Catalog()
    for op in catalog.names():
        if op in found and [c for _, c in found[op].facts.prototype or []] == [
            c for _, c in catalog.spec(op).prototype
        ]:
            yield found[op], catalog


def breaks(rule: Rule, contract: Contract, call: Call) -> bool:
    try:
        return not rule.holds(contract.scope(dict(zip(contract.params, call.args.values()))))
    except NOT_APPLICABLE:
        return False


def against_specs(found: dict[str, Reading]) -> None:
    """No drafted rule should be broken by a call that the operator's spec calls valid."""
    counts: Counter[str] = Counter()
    for reading, catalog in with_specs(found):
        op, products = reading.facts.op, catalog.spec(reading.facts.op).products
        product = "a2" if "a2" in products else products[0]
        ours, theirs = Contract(catalog.source(op), product), contract_of(reading, product)
        generator = Generator(ours, TIERS["standard"], 0)
        cases = [
            case for group in generator.groups() if group.check in CHECKS for case in generator.cases(group)
        ]
        calls = [
            Call(op, {name: case.call.args[name] for name in ours.params})
            for case in cases
            if case.verdict.call == "valid"
        ]
        counts.update({"operators": 1, "valid calls": len(calls)})
        for rule in filter(is_drafted, theirs.rules):
            kind = "status rules" if rule.status else "open rules"
            counts[kind] += 1
            if broken := [call for call in calls if breaks(rule, theirs, call)]:
                counts[f"{kind} broken"] += 1
                print(f"  {op} {rule.id} ({rule.status}): {rule.says}; {len(broken)} of {len(calls)} calls")
    show("against the specs", counts)


def as_numbers(value: Any) -> Any:
    """Specs keep real numbers as they are written."""
    if isinstance(value, list):
        return list(map(as_numbers, value))
    return float(value) if isinstance(value, str) and re.fullmatch(r"[-+]?\d[-+\d.e]*", value) else value


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        whole = {"format": "ND"} | value if "shape" in value else value
        for key, item in whole.items():
            yield from leaves(item, f"{path}.{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}[{index}]")
    else:
        yield path, as_numbers(value)


def examples(found: dict[str, Reading]) -> None:
    counts: Counter[str] = Counter()
    for reading, catalog in with_specs(found):
        spec, example = catalog.spec(reading.facts.op), reading.facts.example
        if not spec.example:
            continue
        stated = dict(leaves(spec.example.args))
        read = dict(leaves(dict(zip(spec.params, (example or {}).values()))))
        outcomes = set()
        for path, value in stated.items():
            outcome = (
                "marked"
                if path not in read or is_mark(read[path])
                else "same"
                if read[path] == value
                else "different"
            )
            outcomes.add(outcome)
            counts[f"values {outcome}"] += 1
            if outcome == "different":
                print(f"  {spec.op}{path}: the spec has {value!s:.60}, the draft {read[path]!s:.60}")
        counts[f"examples {min(outcomes)}"] += 1
    show("examples", counts)


def twins(chinese: dict[str, Reading], english: dict[str, Reading]) -> None:
    counts: dict[str, Counter[str]] = {}

    def compare(name: str, zh: Any, en: Any) -> None:
        outcomes = {(True, True): "neither", (True, False): "only English", (False, True): "only Chinese"}
        outcome = outcomes.get((zh is None, en is None), "same" if zh == en else "different")
        counts.setdefault(name, Counter())[outcome] += 1

    for op in set(chinese) & set(english):
        zh, en = chinese[op].facts, english[op].facts
        shared = [product for product in zh.products or [] if product in (en.products or [])]
        compare("products", zh.products, en.products)
        compare(
            "determinism",
            *(
                [one.deterministic[key] for key in shared if key in one.deterministic] or None
                for one in (zh, en)
            ),
        )
        compare("statuses", *({status for status, _ in one.errors} or None for one in (zh, en)))
        if [status for status, _ in zh.errors] == [status for status, _ in en.errors]:
            for rows in zip(zh.errors, en.errors):
                compare(
                    "error rows",
                    *(
                        set(rule_ids(text, one.params or [])) or None
                        for (_, text), one in zip(rows, (zh, en))
                    ),
                )
        for pair in zip(zh.params or [], en.params or []):
            for column in columns_of(pair[0]):
                compare(column, *(fact(param, column, shared) for param in pair))
    for name, one in counts.items():
        show(name, one)


def sample(found: dict[str, Reading], seed: int) -> None:
    """For reading: 100 converted rows with their rules."""
    rows = []
    for op, reading in sorted(found.items()):
        table = table_of(reading.facts)
        rows += [
            (op, text, ids, table) for (_, text), ids in zip(reading.facts.errors, table.converted) if ids
        ]
    for op, text, ids, table in random.Random(seed).sample(rows, min(100, len(rows))):
        rules = (f"{one}: {meaning(one, table)}".removesuffix(": ") for one in ids)
        print(f"{op}: {text}\n    {'; '.join(rules)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, help="repositories, or folders of them")
    parser.add_argument("--english", action="store_true", help="read the translations, and compare the twins")
    parser.add_argument("--specs", action="store_true", help="compare with the built-in specs")
    parser.add_argument("--sample", type=int, metavar="SEED", help="print 100 converted rows instead")
    args = parser.parse_args()
    checkout = find_checkout(args.checkouts, set(vendor_repositories()))
    found = readings(checkout, args.english)
    if args.sample is not None:
        sample(found, args.sample)
    elif args.specs:
        examples(found)
        against_specs(found)
    else:
        shares(found)
        if args.english:
            twins(readings(checkout), found)


if __name__ == "__main__":
    main()
