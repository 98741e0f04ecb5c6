"""A Markdown page as a flat list of lines, tables and code blocks, each under its headings."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Comment, NavigableString, Tag
from markdown_it import MarkdownIt

MAX_SPAN = 64

_MARKDOWN = MarkdownIt("commonmark").enable("table").disable(["code", "lheading"])
_HTML_TABLE = re.compile(r"<table\b.*?</table\s*>", re.S | re.I)
_STAND_IN = re.compile(r"HTMLTABLE(\d+)END")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HEADED = ("li", "details")  # their first line is about all that follows in them
_BLOCKS = ("p", "div", "ul", "ol", "li", "blockquote", "details", "table", "pre", *_HEADINGS)


@dataclass(frozen=True)
class Block:
    headings: tuple[str, ...]
    text: str = ""
    parents: tuple[str, ...] = ()  # the list items that it is nested in, outermost first
    rows: list[list[str]] = field(default_factory=list)  # of a table, with spanning cells repeated
    is_code: bool = False


def read_blocks(markdown: str) -> list[Block]:
    # A blank line or an indent inside an HTML table would end it for a Markdown parser, so set those aside.
    tables: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        tables.append(match[0])
        return f"HTMLTABLE{len(tables) - 1}END"

    # A comment would likewise swallow the Markdown that follows it.
    markdown = re.sub(r"(?m)^[ \t]*<!--.*?-->[ \t]*$", "", markdown)
    # Some translations keep their editor's tags, which Markdown takes for text.
    markdown = re.sub(r"</?idp:\w+[^<>]*>", "", markdown)
    # Past the last closing tag, the search would go to the page's end from each opening one.
    end = max((match.end() for match in re.finditer(r"</table\s*>", markdown, re.I)), default=0)
    html = _MARKDOWN.render(_HTML_TABLE.sub(set_aside, markdown[:end]) + markdown[end:])
    html = _STAND_IN.sub(lambda match: "".join(tables[int(match[1]) :][:1]), html)
    return list(_Walker().blocks(BeautifulSoup(f"<div>{html}</div>", "html.parser"), ()))


def _plain(text: str) -> str:
    """Full-width punctuation becomes ASCII, and runs of blanks one space."""
    lines = unicodedata.normalize("NFKC", text).replace("\u200b", "").split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _text(node: object) -> str:
    if isinstance(node, NavigableString):
        return "" if isinstance(node, Comment) else str(node)
    if not isinstance(node, Tag):
        return ""
    inner = "".join(map(_text, node.children))
    if node.name == "sup":
        return f"^{inner}"
    return f"\n{inner}\n" if node.name in ("br", *_BLOCKS) else inner


def _span(cell: Tag, attribute: str) -> int:
    value = str(cell.get(attribute, "")).strip()
    return min(max(int(value), 1), MAX_SPAN) if re.fullmatch(r"[0-9]{1,6}", value) else 1


def _grid(table: Tag) -> list[list[str]]:
    # Grouped by nearest row, since pages leave tags unclosed and the parser then nests them.
    cells_by_row: dict[int, list[Tag]] = {}
    for cell in table.find_all(["td", "th"]):
        cells_by_row.setdefault(id(cell.find_parent("tr")), []).append(cell)
    for cells in cells_by_row.values():
        for cell in cells:
            cell.extract()
    grid: list[dict[int, str]] = [{} for _ in cells_by_row]
    for index, cells in enumerate(cells_by_row.values()):
        column = 0
        for cell in cells:
            while column in grid[index]:
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            text = _plain(_text(cell))
            for row in grid[index : index + _span(cell, "rowspan")]:
                row.update(dict.fromkeys(columns, text))
    return [[row.get(column, "") for column in range(max(row) + 1)] for row in grid]


class _Walker:
    def __init__(self) -> None:
        self.open_headings: dict[str, str] = {}

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(self.open_headings.values())

    def blocks(self, node: Tag, parents: tuple[str, ...]) -> Iterator[Block]:
        inline = ""
        inner = parents
        for child in [*node.children, None]:
            if child is not None and not (isinstance(child, Tag) and _holds_blocks(child)):
                inline += _text(child)
                continue
            lines = _plain(inline).splitlines()
            # A line that ends in a colon introduces the rest of its paragraph.
            under = tuple(line for line in lines[:1] if line.endswith(":"))
            found = [Block(self.headings, line, inner + under * bool(n)) for n, line in enumerate(lines)]
            inline = ""
            if found and node.name in _HEADED and inner == parents:
                inner = (*parents, found[0].text)
            if isinstance(child, Tag):
                found += self.element(child, inner)
            if found and node.name in _HEADED and inner == parents:
                inner = (*parents, found[0].text)
            yield from found

    def element(self, tag: Tag, parents: tuple[str, ...]) -> Iterator[Block]:
        if tag.name in _HEADINGS:
            above = {level: text for level, text in self.open_headings.items() if level < tag.name}
            self.open_headings = above | {tag.name: _plain(_text(tag))}
        elif tag.name == "table":
            yield Block(self.headings, parents=parents, rows=_grid(tag))
        elif tag.name == "pre":
            for table in tag.find_all("table"):  # a fence that the page forgot to close
                yield from self.element(table.extract(), parents)
            yield Block(self.headings, tag.get_text(), parents, is_code=True)
        else:
            yield from self.blocks(tag, parents)


def _holds_blocks(tag: Tag) -> bool:
    return tag.name in _BLOCKS or tag.find(_BLOCKS) is not None
