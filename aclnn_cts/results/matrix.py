"""The matrix of operator by run, and its export."""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aclnn_cts.language import Phrase
from aclnn_cts.results.capability import (
    ACCEPTED,
    NOT_TESTED,
    UNDOCUMENTED_WORKS,
    UNDOCUMENTED_WRONG,
    Feature,
    Showing,
    promise_of,
)
from aclnn_cts.results.kinds import LENIENT
from aclnn_cts.results.model import NOT_HARDWARE, RESULTS_FORMAT
from aclnn_cts.results.summary import Cause, Summary, op_of
from aclnn_cts.results.text import joined, printable
from aclnn_cts.spec.products import products

EXPORT_FIELDS = (
    *("op", "product", "run", "cann_version", "target", "hardware", "op_result"),
    *("aspect", "name", "documented", "observed", "reference_result", "evidence", "scope"),
)

# Gravest first.
STATES = (
    "deviates",
    "lenient",
    "incomplete",
    "waived",
    "narrowed",
    "unchecked",
    "conformant",
    "undocumented",
    "not run",
)


class Cell(NamedTuple):
    state: str
    text: str
    detail: str = ""


def kind_name(kind: str) -> Phrase:
    return Phrase(kind.replace("-", " "))


def in_a_row(*parts: str | None) -> str:
    return joined(list(filter(None, parts)))


class Column:
    """One run."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self.info = summary, summary.info
        known = products().get(self.info.product)
        self.title = Phrase(known.title) if known else self.info.product
        target = self.info.target
        version = target.cann_version and f"CANN {target.cann_version}"
        self.subtitle = in_a_row(
            self.info.product or "?", version, None if target.hardware else Phrase(target.nature)
        )
        self._selected = set(self.info.operators)
        self._unfinished = set(map(op_of, summary.unfinished))
        self._unjudged = {op: unjudged for unjudged, ops in summary.unjudged.items() for op in ops}
        self._faulty = {cause.op for cause in summary.open_faults}
        self._unchecked = Counter[str]()
        for (op, _), cases in summary.coverage.unchecked.items():
            self._unchecked[op] += cases
        self._causes: dict[tuple[str, bool], list[Cause]] = defaultdict(list)
        for waived, causes in enumerate((summary.deviations, summary.waived)):
            for cause in causes:
                self._causes[cause.op, bool(waived)].append(cause)

    @property
    def label(self) -> str:
        return Phrase("{title} ({subtitle})", title=self.title, subtitle=self.subtitle)

    def word(self, state: str) -> Phrase:
        """For a state of a dtype or format. Nothing `works` on the reference, which is no product."""
        return Phrase(state.replace("works", "passes") if self.info.target.nature == "reference" else state)

    def showings(self, op: str) -> dict[Feature, Showing]:
        whole = not self.summary.narrowed_by and op not in self.summary.partial_ops
        return self.summary.capabilities.showings(op, whole)

    def promise(self, op: str, feature: Feature) -> str:
        return promise_of(self.info.documented[op], feature)

    def cell(self, op: str) -> Cell:
        totals = self.summary.op_totals.get(op) or Counter()
        if op not in self._selected:
            return Cell("not run", Phrase("not run"))
        if causes := self._causes[op, False]:
            return self._deviating(op, list(dict.fromkeys(cause.kind for cause in causes)))
        unjudged, unchecked = self._unjudged.get(op), self._unchecked[op]
        detail = in_a_row(
            Phrase("{n:,} passed", n=totals["passed"]),
            Phrase("{n:,} unchecked", n=unchecked) if unchecked else None,
            Phrase("{n:,} not run", n=totals["not_run"]) if totals["not_run"] else None,
            Phrase("fails on an open call") if op in self._faulty else None,
        )
        if unjudged and unjudged.is_gap:
            return Cell("incomplete", Phrase("incomplete"), unjudged.why)
        if op in self._unfinished or totals["not_run"]:
            return Cell("incomplete", Phrase("incomplete"), detail)
        if totals["waived"]:
            text = Phrase(UNDOCUMENTED_WRONG) if op in self.info.unsupported else Phrase("known deviation")
            return Cell("waived", text, Phrase("{n:,} waived", n=totals["waived"]))
        if op in self.info.unsupported:
            states = {showing.state for showing in self.showings(op).values()}
            if state := next((one for one in (UNDOCUMENTED_WORKS, ACCEPTED) if one in states), None):
                return Cell("undocumented", self.word(state), detail)
            return Cell("undocumented", Phrase("not documented"))
        if unlike := sum(cause.cases for cause in self.summary.differences if cause.op == op):
            if unjudged:
                return Cell("undocumented", Phrase("not judged"), unjudged.why)
            detail = in_a_row(detail, Phrase("{n:,} unlike another release's page", n=unlike))
            return Cell("undocumented", Phrase("no deviation"), detail)
        if self.summary.narrowed_by:
            return Cell(
                "narrowed", Phrase("narrowed, no deviation") if totals else Phrase("left out"), detail
            )
        if op in self.info.without_result:
            return Cell("unchecked", Phrase("unchecked"), detail)
        return Cell("conformant", Phrase("conforms"), detail)

    def _deviating(self, op: str, kinds: list[str]) -> Cell:
        totals, text = self.summary.op_totals[op], kind_name(kinds[0])
        if kinds[1:]:
            text = Phrase("{kind} +{n}", kind=text, n=len(kinds) - 1)
        detail = Phrase(
            "{some:,} of {n:,} case", "{some:,} of {n:,} cases", some=totals["deviated"], n=totals.total()
        )
        if op in self.info.unsupported:
            return Cell("deviates", Phrase(UNDOCUMENTED_WRONG), in_a_row(text, detail))
        faulty = Phrase("fails on an open call") if op in self._faulty else None
        return Cell("lenient" if kinds[0] in LENIENT else "deviates", text, in_a_row(detail, faulty))


def columns_of(summaries: Sequence[Summary]) -> list[Column]:
    """Runs that look alike are told apart by their folders."""
    columns = list(map(Column, summaries))
    labels = Counter(column.label for column in columns)
    names = Counter((column.label, column.summary.run.folder.resolve().name) for column in columns)
    for column in columns:
        if labels[column.label] > 1:
            folder = column.summary.run.folder
            name = folder.resolve().name
            column.subtitle = in_a_row(
                column.subtitle, name if names[column.label, name] == 1 else str(folder)
            )
    return columns


def operators_of(columns: Sequence[Column]) -> list[str]:
    return sorted({op for column in columns for op in column.info.operators})


def _rows(columns: Sequence[Column]) -> Iterator[dict[str, Any]]:
    for op in operators_of(columns):
        for column in columns:
            info, state = column.info, column.cell(op).state
            target, scope = info.target, column.summary.scope
            run = (
                op,
                info.product,
                str(column.summary.run.folder),
                target.cann_version,
                target.nature,
                target.hardware,
            )
            showings = sorted(column.showings(op).items(), key=lambda item: item[0].place)
            if not showings:
                yield dict(zip(EXPORT_FIELDS, (*run, state, None, None, None, NOT_TESTED, None, "", scope)))
            for feature, showing in showings:
                seen = (NOT_TESTED, showing.state) if target.nature == "reference" else (showing.state, None)
                yield dict(
                    zip(
                        EXPORT_FIELDS,
                        (*run, state, *feature, column.promise(op, feature), *seen, showing.evidence, scope),
                    )
                )


def matrix_json(columns: Sequence[Column]) -> str:
    notice = None if all(column.info.target.hardware for column in columns) else NOT_HARDWARE
    return json.dumps({"format": RESULTS_FORMAT, "notice": notice, "rows": list(_rows(columns))}) + "\n"


def _csv_field(value: Any) -> str:
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else printable(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text  # a spreadsheet would run it


def matrix_csv(columns: Sequence[Column]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(EXPORT_FIELDS)
    writer.writerows(map(_csv_field, row.values()) for row in _rows(columns))
    return text.getvalue()
