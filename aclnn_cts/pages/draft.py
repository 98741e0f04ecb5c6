"""A draft spec from a page's facts. Whatever needs a person is a string that starts with the draft mark."""

import re
from typing import Any

import yaml

from aclnn_cts.pages.facts import ApiFacts, ParamFacts, Support
from aclnn_cts.pages.notes import params_in, spellings
from aclnn_cts.pages.words import WORD, is_blank, unique
from aclnn_cts.spec.catalog import DRAFT_MARK
from aclnn_cts.spec.model import SPEC_FORMAT

NULL_POINTER = 161001

_CONNECTIVES = re.compile(
    r"传入的?|输入|输出|参数|[的时、,。.和或与及]|\b(?:the|passed|of|and|or|is|are|a)\b|\s", re.I | re.A
)
_UNSUPPORTED = r"(?:不在支持范围之?内|不支持|notsupported|notwithinsupportedrange)"
_DTYPE, _FORMAT = r"(?:数据类型|datatypes?)", r"(?:数据格式|(?:data)?formats?)"
# What is left of an error row without its parameters and connectives, and the rules that it then means.
_ROWS = {
    r"[是为]空指针|nullpointers?": ["null"],
    _DTYPE + _UNSUPPORTED: ["dtype"],
    _FORMAT + _UNSUPPORTED: ["format"],
    _DTYPE + _FORMAT + _UNSUPPORTED: ["dtype", "format"],
    r"(?:维度|维数|shape)(?:大于|超过)8维?|(?:has|have)morethan8dimensions": ["rank-max"],
}


def mark(task: str, wording: str = "") -> str:
    said = "" if is_blank(wording) else f" | page: {' '.join(wording.split())}"
    return f"{DRAFT_MARK} {task}{said}"


def draft(facts: ApiFacts, page: str | None, release: str | None) -> dict[str, Any]:
    params = facts.params or []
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
        "params": {param.name: _param(param) for param in params} or mark("the prototype could not be read"),
        "rules": mark("the conditions in the page's usage notes and constraints"),
        "errors": _errors(facts.errors, params),
        "oracle": mark("module.function(arguments)"),
    }


def to_yaml(document: dict[str, Any]) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        has_marks = any(str(item).startswith(DRAFT_MARK) for item in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=not has_marks)


_Dumper.add_representer(list, _Dumper.represent_list)


def _deterministic(facts: ApiFacts) -> bool | list[str] | str:
    known = facts.deterministic
    promised = [product for product, value in known.items() if value]
    if not known or any(product not in known for product in facts.products or []):
        return mark(
            f"true, false or a list of products; a promise was read for {' '.join(promised) or 'none'}"
        )
    return True if len(promised) == len(known) else promised or False


def _param(param: ParamFacts) -> dict[str, Any]:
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
        for column, key in (("dtypes", "dtype"), ("formats", "format")):
            if column in param.same_as:
                entry[key] = f"{param.same_as[column]}.{key}"
        if param.role == "out":
            entry.setdefault("dtype", mark("an expression, unless any of its dtypes will do"))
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


def _errors(rows: list[tuple[int, str]], params: list[ParamFacts]) -> dict[int, list[str] | None] | str:
    if not rows:
        return mark("each status and its rules; the page has no error table that could be read")
    # Null takes back the template's promise, unless a row makes it.
    table: dict[int, list[str] | None] = {NULL_POINTER: None}
    for status, text in rows:
        rules = _rules_of(text, params)
        taken = {rule for other, listed in table.items() if other != status for rule in listed or []}
        if not rules or taken & set(rules):
            rules = [mark("name the rule", text)]
        table[status] = unique([*(table.get(status) or []), *rules])
    return table


def _rules_of(text: str, params: list[ParamFacts]) -> list[str]:
    named = params_in(text, params)
    names = {spelling for param in named for spelling in spellings(param)}
    rest = _CONNECTIVES.sub("", WORD.sub(lambda word: "" if word[0].lower() in names else word[0], text))
    suffixes = next((rules for form, rules in _ROWS.items() if re.fullmatch(form, rest, re.I)), [])
    pairs = [(param, suffix) for suffix in suffixes for param in named]
    if not all(_has_rule(param, suffix) for param, suffix in pairs):
        return []
    return [f"{param.name}-{suffix}" for param, suffix in pairs]


def _has_rule(param: ParamFacts, suffix: str) -> bool:
    if suffix == "null":
        return param.c_type.endswith("*") and param.optional is False
    if suffix == "rank-max":
        return param.holds_tensors and param.rank is not None and param.rank[1] == 8
    return param.is_typed if suffix == "dtype" else param.holds_tensors
