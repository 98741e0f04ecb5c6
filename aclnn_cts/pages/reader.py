"""One page, and the facts that it gives about each of its APIs."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from aclnn_cts.acl.headers import Prototype, declared
from aclnn_cts.errors import BadInputError
from aclnn_cts.files import read_text
from aclnn_cts.pages.document import Block, read_blocks
from aclnn_cts.pages.example import read_example
from aclnn_cts.pages.facts import ApiFacts, ParamFacts
from aclnn_cts.pages.notes import Note, apply_notes, params_in
from aclnn_cts.pages.params import LIST_ITEM, read_params, read_tick
from aclnn_cts.pages.ties import fill_from_ties, read_ties
from aclnn_cts.pages.words import names_in, products_in, split_scope, unique
from aclnn_cts.spec.products import products

MAX_PAGE_BYTES = 2 << 20

_FIRST_PHASE = re.compile(r"aclnnStatus\s+(aclnn\w+?)GetWorkspaceSize\s*\(", re.A)
_API_NAME = re.compile(r"aclnn[A-Z]\w*", re.A)
_CASE = re.compile("当[^,。]*时:")  # an item that lists what holds in one case
_FOR_ONE_PRODUCT = re.compile(r"(?:^|。)([^,。]+)仅支持(Ascend ?950)(?=[,。]|$)")
_SUPPORT_HEADING = re.compile(r"产品|product", re.I)
_LIMITS_HEADING = re.compile(r"约束|constraint|restriction", re.I)


def apis_in(markdown: str) -> list[str]:
    return unique(_FIRST_PHASE.findall(markdown))


class Page:
    def __init__(self, path: Path | str, text: str | None = None) -> None:
        """With a `text`, the path only names it in messages."""
        self.path = path
        self.text = read_text(Path(path), MAX_PAGE_BYTES) if text is None else text
        self.apis = apis_in(self.text)
        try:
            self.blocks = read_blocks(self.text)
        except RecursionError:
            raise BadInputError(f"{path}: its HTML is nested too deeply to read") from None

    def prototype(self, op: str) -> Prototype | None:
        match = re.search(rf"aclnnStatus\s+{re.escape(op)}GetWorkspaceSize\s*\([^`]*", self.text)
        return declared(match[0], op) if match else None

    def facts(self, op: str, from_header: Prototype | None = None) -> ApiFacts:
        """The parameters follow the header's prototype, if one is given."""
        supported = self._products()
        keys = supported or list(products())
        section, limits = self.section(op), self.limits(op)
        prototype = from_header or self.prototype(op)
        params = None if prototype is None else read_params(prototype, section, keys)
        if params:
            notes = list(_notes(section + limits, params, keys))
            for column in ("dtypes", "formats"):
                apply_notes(notes, params, keys, column)
        by_default, on_request = _determinism(limits, keys)
        facts = ApiFacts(op, self._header(op), supported, params, by_default, _errors(section), on_request)
        if params:
            facts.ties = read_ties(params)
            fill_from_ties(params, facts.ties)
            facts.example = read_example(op, params, self.blocks, self.apis)
        return facts

    def _under(self, heading: re.Pattern[str]) -> list[Block]:
        return [block for block in self.blocks if any(map(heading.search, block.headings))]

    def limits(self, op: str) -> list[Block]:
        return [block for block in self._under(_LIMITS_HEADING) if self._concerns(block, op)]

    def section(self, op: str) -> list[Block]:
        """On the first phase: its parameters and its error table."""
        own = self._under(re.compile(rf"^{re.escape(op)} ?GetWorkspaceSize", re.I))
        if own or len(self.apis) > 1:
            return own
        return self._under(re.compile(r"GetWorkspaceSize|参数说明|返回值|^Parameters|^Return", re.I))

    def _concerns(self, block: Block, op: str) -> bool:
        """Not if the line names only the page's other APIs."""
        named = set(_API_NAME.findall(" ".join((*block.parents, block.text)))) & set(self.apis)
        return op in named or not named

    def _products(self) -> list[str] | None:
        answers: dict[str, bool | None] = {}
        for block in self._under(_SUPPORT_HEADING):
            head, colon, rest = block.text.partition(":")
            for row in block.rows or ([[head, rest]] if colon else []):
                for key in products_in(row[0]):
                    answers.setdefault(key, read_tick(row[-1]))
        if None in answers.values():
            return None
        return [key for key in products() if answers.get(key)] or None

    def _header(self, op: str) -> str | None:
        names = unique(re.findall(r'#include\s*["<](?:[\w/]*/)?(aclnn_[\w.-]+\.h)[">]', self.text, re.A))
        own = [name for name in names if name.replace("_", "").lower() == f"{op.lower()}.h"]
        return own[0] if own else names[0] if len(names) == 1 else None


def _scoped(blocks: list[Block]) -> Iterator[tuple[Block, list[str], str]]:
    """Each line with the products that it, an item above it or a lone line before it names."""
    standing: list[str] = []
    headings: tuple[str, ...] = ()
    for block in blocks:
        if block.is_code:
            continue
        scope, text = split_scope(block.text)
        if not block.parents:
            if scope or block.headings != headings or re.match("返回值|确定性|Return|Determin", text):
                standing = [] if text else scope
            headings = block.headings
        for parent in reversed(block.parents):
            scope = scope or split_scope(parent)[0]
        yield block, scope or standing, text


def _notes(blocks: list[Block], params: list[ParamFacts], keys: list[str]) -> Iterator[Note]:
    for param in params:
        for line in param.cells.get("notes", "").splitlines():
            yield from _line_notes(*split_scope(line), [param], keys)
    above = ""
    for block, scope, text in _scoped(blocks):
        subjects: list[ParamFacts] = []
        # Markdown takes an item that is indented too far for a further line of the item above.
        is_stray = block.text.startswith("- ")
        above = above if is_stray else block.text
        for parent in (*block.parents, above) if is_stray else block.parents:
            item = LIST_ITEM.match(parent)
            start = re.match(r"(?:入参|出参|参数)?([\w、, ]+)", item[1] if item else parent, re.A)
            subjects = (params_in(start[1], params) if start else []) or subjects
        if (own := LIST_ITEM.match(text)) and (named := params_in(own[1], params)):
            subjects, text = named, own[3]
        if not subjects and any(map(_CASE.fullmatch, block.parents)):
            continue  # it limits one kind of call, and not every parameter
        yield from _line_notes(scope, text, subjects, keys)
        yield from _table_notes(block.rows, scope, params)


def _line_notes(scope: list[str], text: str, subjects: list[ParamFacts], keys: list[str]) -> Iterator[Note]:
    if scope:
        yield Note(text, scope, subjects)
    elif products_in(text):
        # "BFLOAT16 (Atlas A2 only)" is as much about the products that it does not name.
        yield Note(text, keys, subjects, sure=False)
        for names, product in _FOR_ONE_PRODUCT.findall(text):
            yield Note(f"{names}仅支持该产品", products_in(product), subjects)


def _table_notes(rows: list[list[str]], scope: list[str], params: list[ParamFacts]) -> Iterator[Note]:
    """Tables have a column of remarks for each product, or list one product's combinations of dtypes."""
    for title, *cells in zip_longest(*rows, fillvalue=""):
        if named := products_in(title):
            for row, cell in zip(rows[1:], cells):
                for line in cell.splitlines():
                    yield Note(line, named, params_in(row[0], params), sure=False)
        elif scope and (subjects := params_in(title, params)):
            names = names_in(" ".join(cells), "dtypes")
            yield Note(", ".join(names), scope, subjects, sure=False)


def _determinism(limits: list[Block], keys: list[str]) -> tuple[dict[str, bool], list[str]]:
    """What is said of each product's default, and the products on which the switch makes up for that."""
    general: dict[str, tuple[bool, bool]] = {}
    specific: dict[str, tuple[bool, bool]] = {}
    for _, scope, text in _scoped(limits):
        match = re.search(
            r"默认(?:为|是|支持|采用)?(非)?确定性|defaults? to (?:a |the )?(non-?)?deterministic"
            r"|(non-?)?deterministic(?: implementation| mode)?(?: of \w+ is used)? by default"
            r"|default (non-?)?deterministic implementation",
            text,
            re.I,
        )
        if match:
            named = scope or products_in(text)
            by_default = not any(match.groups())
            clauses = re.split(r"[,;。.]", text[match.end() :])
            clause = next((one for one in clauses if "SetSysParamOpt" in one), "")
            refusal = re.search(r"不|无法|not\b", clause.partition("SetSysParamOpt(")[0])
            on_request = bool(clause and not by_default and not refusal)
            (specific if named else general).update(dict.fromkeys(named or keys, (by_default, on_request)))
    said = {key: value for key, value in (general | specific).items() if key in keys}
    return {key: value[0] for key, value in said.items()}, [
        key for key in keys if key in said and said[key][1]
    ]


def _errors(section: list[Block]) -> list[tuple[int, str]]:
    status = re.compile(r"(?<![0-9])[1-5][0-9]{5}(?![0-9])")
    rows: list[tuple[int, str]] = []
    for block in section:
        last = None
        if block.rows and re.search(r"错误码|返回[码值]|error code|return", " ".join(block.rows[0]), re.I):
            either: list[str] = []
            for row in block.rows[1:]:
                match = re.search(rf"{status.pattern}(?:/{status.pattern})*", " ".join(row[:2]))
                either = match[0].split("/") if match else either
                text = row[-1] if not status.fullmatch(row[-1]) else ""
                rows += [(int(one), text) for one in either]
        elif "ACLNN_ERR" in block.text:
            for line in block.text.splitlines():
                match = status.search(line) if "ACLNN_ERR" in line else None
                last = int(match[0]) if match else last
                text = re.sub(r"^(?:.*ACLNN_ERR\w*[)）]?[:：]?)?\s*(?:\d+\.)?", "", line, flags=re.A).strip()
                if last and (text or match):
                    rows.append((last, text))
    return list(dict.fromkeys(rows))
