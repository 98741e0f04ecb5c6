"""What a page says in words, and how that changed between two releases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aclnn_cts.pages.checkout import Reading
from aclnn_cts.pages.document import Block
from aclnn_cts.pages.facts import ApiFacts
from aclnn_cts.pages.params import LIST_ITEM
from aclnn_cts.pages.rows import rule_ids
from aclnn_cts.pages.words import unique

_FUNCTION = re.compile("功能说明|^Function$")
_OF_ERRORS = re.compile("ACLNN_ERR|aclnnStatus|第一段接口")


class Reworded(NamedTuple):
    part: str  # function, errors, constraints or parameters
    only_here: list[str]
    only_there: list[str]


def _lines(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        yield from (" | ".join(dict.fromkeys(row)) for row in block.rows)
        if not block.is_code:
            yield block.text


def _parts(reading: Reading) -> dict[str, list[str]]:
    facts, page = reading.facts, reading.page
    cells = [
        f"{param.name}: {sentence}"
        for param in facts.params or []
        for sentence in re.split(r"\n|(?<=。)|(?<=\.) ", param.cells.get("notes", ""))
        if sentence.strip()
    ]
    remarks = [
        block
        for block in page.section(facts.op)
        if not (block.rows or LIST_ITEM.match(block.text) or _OF_ERRORS.search(block.text))
    ]
    return {
        "function": list(
            _lines([block for block in page.blocks if any(map(_FUNCTION.search, block.headings))])
        ),
        "errors": [f"{status}: {text}" for status, text in facts.errors],
        "constraints": list(_lines(page.limits(facts.op))),
        "parameters": [*cells, *_lines(remarks)],
    }


def _by_gist(lines: list[str]) -> dict[str, str]:
    """Blanks, letter case and the punctuation of prose make no change."""
    gists = {re.sub(r"[\s`。、:;]|[.,](?![0-9])", "", line).lower(): " ".join(line.split()) for line in lines}
    return {gist: line for gist, line in gists.items() if gist}


def reworded(here: Reading, there: Reading) -> Iterator[Reworded]:
    for (part, ours), theirs in zip(_parts(here).items(), _parts(there).values()):
        own, other = _by_gist(ours), _by_gist(theirs)
        if own.keys() != other.keys():
            yield Reworded(
                part,
                [line for gist, line in own.items() if gist not in other],
                [line for gist, line in other.items() if gist not in own],
            )


def rules_without_a_row(here: ApiFacts, later: ApiFacts) -> list[str]:
    """Those of rows that only the later table has. None if a row that only this one has may be the same."""
    ours, theirs = (_by_gist([text for _, text in facts.errors]) for facts in (here, later))
    rules = {gist: rule_ids(text, later.params or []) for gist, text in (ours | theirs).items()}
    if not ours or not all(rules[gist] for gist in ours.keys() - theirs.keys()):
        return []
    kept = {rule for gist in ours for rule in rules[gist]}
    return unique(rule for gist in theirs for rule in rules[gist] if rule not in kept)
