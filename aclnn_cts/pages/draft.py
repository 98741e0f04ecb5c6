"""A draft spec from a page's facts. Whatever needs a person is a string that starts with the draft mark."""

from typing import Any

import yaml

from aclnn_cts.pages.facts import ApiFacts, ParamFacts, Support
from aclnn_cts.pages.marks import is_mark, mark
from aclnn_cts.pages.table import Table
from aclnn_cts.pages.words import unique
from aclnn_cts.spec.model import SPEC_FORMAT


def draft(facts: ApiFacts, page: str | None, release: str | None) -> dict[str, Any]:
    entries = {param.name: param_entry(param) for param in facts.params or []}
    table = Table(facts, entries)
    further = mark("the conditions in the page's usage notes and constraints")
    no_table = mark("each status and its rules; the page has no error table that could be read")
    return {
        "format": SPEC_FORMAT,
        "op": facts.op,
        "extends": "aclnn",
        "page": page or mark("the page's path, starting with its repository"),
        "header": facts.header or mark("the header's file name"),
        "release": release or mark("the CANN release"),
        "products": facts.products or mark("the supported products"),
        "deterministic": _deterministic(facts),
        **({"deterministic_on_request": facts.on_request} if facts.on_request else {}),
        "params": entries or mark("the prototype could not be read"),
        "rules": {**table.rules, "further-rules": further} if table.rules else further,
        "errors": table.errors if facts.errors else no_table,
        "oracle": mark("module.function(arguments)"),
        "example": _example(facts),
    }


def _example(facts: ApiFacts) -> dict[str, Any] | str:
    if facts.example is None:
        return mark("args and result; the page has no example that could be read")
    return {"args": facts.example, "result": mark("each output's elements, from the page's formula")}


def to_yaml(document: dict[str, Any]) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        is_long = any(is_mark(item) or isinstance(item, dict) for item in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=not is_long)


_Dumper.add_representer(list, _Dumper.represent_list)


def _deterministic(facts: ApiFacts) -> bool | list[str] | str:
    known = facts.deterministic
    promised = [product for product, value in known.items() if value]
    if not known or any(product not in known for product in facts.products or []):
        return mark(
            f"true, false or a list of products; a promise was read for {' '.join(promised) or 'none'}"
        )
    return True if len(promised) == len(known) else promised or False


def param_entry(param: ParamFacts) -> dict[str, Any]:
    cells = param.cells
    if param.type is None:
        return {"in": mark(f"no spec type stands for {param.c_type}")}
    entry: dict[str, Any] = {param.role or "in": param.type}
    if param.role is None:
        entry["in"] = mark(f"{param.type}, under in, out or inout", cells.get("role", ""))
    if param.optional is not False:
        entry["optional"] = param.optional or mark("true if it may be null", cells.get("notes", ""))
    if param.is_typed:
        _add_support(entry, param, "dtypes")
    if param.holds_tensors:
        _add_support(entry, param, "formats")
        if param.rank:
            least, most = param.rank
            entry["rank"] = most if least == most else [least or 0, most]
        else:
            entry["rank"] = mark("[least, most]", cells.get("rank", ""))
        entry["strided"] = param.strided
        if param.strided is None:
            entry["strided"] = mark("true if it may be non-contiguous", cells.get("strided", ""))
        if param.role == "out":
            entry["dtype"] = mark("an expression, unless any of its dtypes will do")
            entry["shape"] = mark("an expression", cells.get("notes", ""))
    elif param.type.endswith("_array"):
        entry["length"] = mark("[least, most], if limited", cells.get("notes", ""))
    return entry


def _add_support(entry: dict[str, Any], param: ParamFacts, column: str) -> None:
    by_product: dict[str, Support] = param.support(column)
    names = unique(name for support in by_product.values() for name in support.names)
    if not names:
        entry[column] = mark(f"the {column}", param.cells.get(column, ""))
        return
    entry[column] = names
    groups: dict[tuple[str, ...], list[str]] = {}
    for product, support in by_product.items():
        lacking = [name for name in names if name not in support.names and name not in support.doubts]
        for wording in unique(support.doubts.values()):
            doubted = ", ".join(name for name, why in support.doubts.items() if why == wording)
            lacking.append(mark(f"settle {doubted}", wording))
        if lacking:
            groups.setdefault(tuple(lacking), []).append(product)
    for group, products in groups.items():
        entry.setdefault("except", {}).setdefault(" ".join(products), []).extend(group)
