"""The page's operators: a cell for each run, and what is documented and observed of each dtype and format."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aclnn_cts.language import Phrase
from aclnn_cts.results import capability
from aclnn_cts.results.capability import Feature, Showing
from aclnn_cts.results.matrix import STATES, Cell, Column, operators_of
from aclnn_cts.results.report.details import errors_by_size
from aclnn_cts.results.report.words import said

_LOOKS = {
    **dict.fromkeys((capability.WORKS, capability.UNDOCUMENTED_WORKS, capability.IN_PART), "conformant"),
    **dict.fromkeys((capability.BROKEN, capability.UNDOCUMENTED_WRONG, capability.TAGS_BROKEN), "deviates"),
    **dict.fromkeys((capability.ACCEPTED, capability.REFUSED_WRONGLY), "lenient"),
}
_PROMISES = {
    "yes": Phrase("The operator's page lists it for this product."),
    "no": Phrase("The page does not list it for this product."),
    "unclear": Phrase("The page contradicts itself."),
}
OBSERVED = {
    capability.WORKS: Phrase("Its results were checked and right, in a run that left nothing out."),
    capability.REFUSED: Phrase("The library refused it, as the page says."),
    capability.BROKEN: Phrase("The page lists it, and some of its valid calls deviated."),
    capability.ACCEPTED: Phrase(
        "The library accepted it, which no page promises and no whole run confirmed."
    ),
    capability.UNDOCUMENTED_WORKS: Phrase("Its results were right, though no page promises that."),
    capability.UNDOCUMENTED_WRONG: Phrase("The library accepted it unpromised, and then failed."),
    capability.REFUSED_WRONGLY: Phrase(
        "It had to be refused, and the library crashed or gave another status."
    ),
    capability.MISSING: Phrase("No library exports the operator."),
    capability.UNCHECKED: Phrase("The library accepted it, and no result could be checked."),
    capability.NOT_TESTED: Phrase("The run is no evidence either way."),
    capability.IN_PART: Phrase("Some calls were right, and the others were refused."),
    capability.UNPROMISED: Phrase("The library refused it, and no page of its release promises it."),
    capability.TAGS_BROKEN: Phrase("Calls with a framework's format tags deviated."),
}
_OF_REFERENCE = Phrase("What the suite's own software device did. It says nothing of any product.")


class Row(NamedTuple):
    op: str
    cells: list[Cell]

    @property
    def state(self) -> str:
        return min((cell.state for cell in self.cells), key=STATES.index)


def rows_of(columns: Sequence[Column], gravest_first: Sequence[str]) -> list[Row]:
    ranks = {op: rank for rank, op in enumerate(dict.fromkeys(gravest_first))}
    rows = [Row(op, [column.cell(op) for column in columns]) for op in operators_of(columns)]
    return sorted(rows, key=lambda row: (STATES.index(row.state), ranks.get(row.op, len(ranks))))


def _term(label: Phrase, word: str, meaning: str) -> dict[str, Any]:
    return {"label": said(label), "word": said(word), "meaning": said(meaning)}


def _answer(column: Column, promise: str, showing: Showing) -> dict[str, Any]:
    """As in `support`, a reference run observes nothing."""
    state, nature = showing.state, column.info.target.nature
    observed = capability.NOT_TESTED if nature == "reference" else state
    terms = [
        _term(Phrase("documented"), Phrase(promise), _PROMISES[promise]),
        _term(Phrase("observed"), Phrase(observed), OBSERVED[observed]),
    ]
    if nature == "reference" and state != capability.NOT_TESTED:
        terms.append(_term(Phrase("reference"), column.word(state), _OF_REFERENCE))
    look = "deviates" if state == capability.MISSING and promise == "yes" else _LOOKS.get(state, "not run")
    return {
        "look": "not run" if nature == "reference" and look == "conformant" else look,
        "terms": terms,
        "evidence": said(showing.evidence),
        "standIn": nature == "stand-in" and state != capability.NOT_TESTED,
        "dull": promise == "no" and state in (capability.REFUSED, capability.NOT_TESTED),
    }


def operator_data(columns: Sequence[Column], rows: Sequence[Row]) -> dict[str, Any]:
    """Cells and answers repeat, so an operator has only their places in `cells` and `answers`."""
    cells: dict[Cell, int] = {}
    answers: dict[tuple[Column, str, Showing], int] = {}

    def answer(column: Column, op: str, feature: Feature, found: dict[Feature, Showing]) -> int | None:
        if op not in column.info.documented:
            return None
        showing = found.get(feature, Showing(capability.NOT_TESTED))
        return answers.setdefault((column, column.promise(op, feature), showing), len(answers))

    errors = [errors_by_size(column.summary) for column in columns]
    operators: dict[str, dict[str, Any]] = {}
    for op, own in rows:
        found = [column.showings(op) for column in columns]
        operators[op] = {
            "op": op,
            "lead": next((c.info.documented[op].lead for c in columns if op in c.info.documented), ""),
            "cells": [cells.setdefault(cell, len(cells)) for cell in own],
            "features": [
                [*feature, *(answer(column, op, feature, one) for column, one in zip(columns, found))]
                for feature in sorted(
                    {feature for one in found for feature in one}, key=lambda one: one.place
                )
            ],
            "errors": [
                [run, dtype, [number for bits, worst in sizes.items() for number in (bits, *worst)]]
                for run, of_run in enumerate(errors)
                for dtype, sizes in of_run.get(op, {}).items()
            ],
            "ulps": [],
        }
    for run, column in enumerate(columns):
        for (op, dtype), error in column.summary.worst_passing_errors.items():
            if op in operators:
                operators[op]["ulps"].append([run, dtype, float(f"{min(error['ulp'], 1e308):.3g}")])
    return {
        "operators": list(operators.values()),
        "cells": [[cell.state, said(cell.text), said(cell.detail)] for cell in cells],
        "answers": [_answer(*key) for key in answers],
    }
