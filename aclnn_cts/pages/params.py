"""The description of the first phase's parameters: a table on most pages, a list on older ones."""

import re

from aclnn_cts.acl.headers import Prototype
from aclnn_cts.pages.document import Block
from aclnn_cts.pages.facts import ParamFacts, Support
from aclnn_cts.pages.notes import params_in
from aclnn_cts.pages.prose import read_columns
from aclnn_cts.pages.words import WORD, is_bare_list, is_blank, names_in, products_in, read_rank

Cells = dict[str, str]

# The first match wins.
_COLUMNS = {
    "strided": r"连续|conti[gn]uous|consecutive",
    "role": r"输入.?输出|input.?output",
    "formats": r"格式|format",
    "dtypes": r"数据类型|data ?type|dtype",
    "rank": r"维度|shape|dimension",
    "name": r"参数名|^参数$|^parameter(?: name)?$|^name$",
}
LIST_ITEM = re.compile(
    r"([A-Za-z]\w*) ?\(((?=[^()]*(?:输入|输出|入参|出参|input|output|acl[A-Z]))[^()]*)\) ?:?(.*)", re.I
)
_REMARK = re.compile(r"(\w+) ?\([^()]*\)", re.A)
_SAME_AS = re.compile(
    r"(?:数据类型|数据格式|维度|shape)?需?要?[与和同] ?(?:输入|入参)?`?(\w+?)`? ?"
    r"(?:的(?:shape|数据类型|维度))?(?:保持)?(?:一致|相同)?。?|(?:the )?same as (?:that of )?`?(\w+)`?\.?",
    re.I | re.A,
)


def read_params(prototype: Prototype, section: list[Block], products: list[str]) -> list[ParamFacts]:
    table = _table_rows(section)
    params = [ParamFacts(name, c_type, is_in_prose=not table) for name, c_type in prototype]
    rows = table or _list_rows(section)
    rows = [row for row in rows if row["name"].lower() not in ("workspacesize", "executor")]
    by_name = {row["name"].lower(): row for row in reversed(rows)}
    declared = {param.name.lower() for param in params}
    for index, param in enumerate(params):
        param.cells = by_name.get(param.name.lower(), {})
        if not param.cells and len(rows) == len(params) and rows[index]["name"].lower() not in declared:
            param.cells = rows[index]
    for param in params:
        _read_cells(param, params, products)
    for param in params:
        _follow_references(param, {other.name: other for other in params})
    return params


def _table_rows(section: list[Block]) -> list[Cells]:
    for block in section:
        titles = _titles(block.rows[0]) if block.rows else []
        if {"name", "role"} <= set(titles):
            return [cells for row in block.rows[1:] if (cells := _row(titles, row))]
    return []


def _titles(row: list[str]) -> list[str]:
    """Beside the general column of dtypes, one product may have its own."""
    columns = list(map(_column, row))
    owners = [products_in(title) if column == "dtypes" else [] for title, column in zip(row, columns)]
    has_general = ("dtypes", []) in zip(columns, owners)
    return [
        f"dtypes of {own[0]}" if has_general and len(own) == 1 else one for one, own in zip(columns, owners)
    ]


def _column(title: str) -> str:
    return next((column for column, words in _COLUMNS.items() if re.search(words, title, re.I)), "notes")


def _row(titles: list[str], row: list[str]) -> Cells:
    cells = dict(zip(titles, row))
    cells["notes"] = "\n".join(
        text for title, text in zip(titles, row) if title == "notes" and not is_blank(text)
    )
    name = WORD.search(cells.get("name", ""))
    return cells | {"name": name[0]} if name else {}


def _list_rows(section: list[Block]) -> list[Cells]:
    rows = []
    for block in section:
        if not block.is_code and (item := LIST_ITEM.match(block.text)):
            name, role, text = item.groups()
            rows.append({"name": name, "role": role.split(",")[-1], "notes": text} | read_columns(text))
    return rows


def _read_cells(param: ParamFacts, params: list[ParamFacts], products: list[str]) -> None:
    cells = param.cells
    param.role = _role(param)
    param.optional = _optional(param)
    param.rank = read_rank(cells.get("rank", ""))
    param.strided = read_tick(cells.get("strided", ""))
    for column in ("dtypes", "formats", "rank"):
        text = cells.get(column, "")
        match = _SAME_AS.fullmatch(text)
        others = (
            [other for other in params_in(match[1] or match[2], params) if other is not param]
            if match
            else []
        )
        if others:
            param.same_as[column] = others[0].name
        elif column != "rank":
            _read_list(param, column, products)


def _read_list(param: ParamFacts, column: str, products: list[str]) -> None:
    for product in products:
        text = param.cells.get(f"{column} of {product}", param.cells.get(column, ""))
        bare = _REMARK.sub(r"\1", text).removesuffix("注:")
        if names_in(bare, column) and is_bare_list(bare, column):
            qualified = {
                name: remark[0] for remark in _REMARK.finditer(text) for name in names_in(remark[1], column)
            }
            param.support(column)[product] = Support(names_in(bare, column), dict(qualified))


def read_tick(text: str) -> bool | None:
    text = text.strip(" 。.").lower()
    if text in ("√", "✓", "✔", "支持", "是", "yes", "supported"):
        return True
    return False if text in ("×", "x", "✗", "不支持", "否", "no", "not supported", "unsupported") else None


def _role(param: ParamFacts) -> str | None:
    if not param.holds_tensors:
        return "in"
    text = param.cells.get("role", "")
    read, written = (re.search(words, text, re.I) for words in ("输入|入参|input", "输出|出参|output"))
    if read and written:
        return "inout"
    # The vendor names what is changed in place `...Ref`, and some pages still call it an input.
    if param.name.endswith("Ref"):
        return None
    return "in" if read else "out" if written else None


def _optional(param: ParamFacts) -> bool | None:
    if not param.c_type.endswith("*"):
        return False
    if param.name.endswith("Optional") or re.search("可选|optional", param.cells.get("role", ""), re.I):
        return True
    return None if re.search(r"可选|空指针|null|optional", param.cells.get("notes", ""), re.I) else False


def _follow_references(param: ParamFacts, by_name: dict[str, ParamFacts]) -> None:
    for column, name in param.same_as.items():
        if column == "rank":
            param.rank = by_name[name].rank
        else:
            lists = by_name[name].support(column).items()
            param.support(column).update({product: Support(list(one.names)) for product, one in lists})
