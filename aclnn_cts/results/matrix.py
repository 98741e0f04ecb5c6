"""The matrix of operator by run, and its export."""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aclnn_cts.results.capability import (
    ACCEPTED,
    NOT_TESTED,
    UNDOCUMENTED_WORKS,
    UNDOCUMENTED_WRONG,
    Feature,
    Finding,
    promise_of,
)
from aclnn_cts.results.kinds import LENIENT
from aclnn_cts.results.model import NOT_HARDWARE, RESULTS_FORMAT
from aclnn_cts.results.summary import Cause, Summary, op_of
from aclnn_cts.results.text import counted, printable
from aclnn_cts.spec.products import products

EXPORT_FIELDS = (
    *("op", "product", "run", "cann_version", "target", "hardware", "op_result"),
    *("aspect", "name", "documented", "observed", "reference_result", "evidence", "scope"),
)

# Gravest first.
STATES = ("deviates", "lenient", "incomplete", "waived", "narrowed", "conformant", "undocumented", "not run")


class Cell(NamedTuple):
    state: str
    text: str
    detail: str = ""


class Column:
    """One run."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self.info = summary, summary.info
        known = products().get(self.info.product)
        self.title = known.title if known else self.info.product
        target = self.info.target
        version = target.cann_version and f"CANN {target.cann_version}"
        self.subtitle = ", ".join(
            filter(None, [self.info.product, version, None if target.hardware else target.nature])
        )
        self._selected = set(self.info.operators)
        self._unfinished = set(map(op_of, summary.unfinished))
        self._unjudged = {op: unjudged for unjudged, ops in summary.unjudged.items() for op in ops}
        self._unchecked = Counter[str]()
        for (op, _), cases in summary.coverage.unchecked.items():
            self._unchecked[op] += cases
        self._causes: dict[tuple[str, bool], list[Cause]] = defaultdict(list)
        for waived, causes in enumerate((summary.deviations, summary.waived)):
            for cause in causes:
                self._causes[cause.op, bool(waived)].append(cause)

    @property
    def label(self) -> str:
        return f"{self.title} ({self.subtitle})"

    def findings(self, op: str) -> dict[Feature, Finding]:
        whole = not self.summary.narrowed_by and op not in self.summary.partial_ops
        return self.summary.capabilities.findings(op, whole)

    def promise(self, op: str, feature: Feature) -> str:
        return promise_of(self.info.documented[op], feature)

    def cell(self, op: str) -> Cell:
        totals = self.summary.op_totals.get(op) or Counter()
        if op not in self._selected:
            return Cell("not run", "not run")
        if causes := self._causes[op, False]:
            kinds = list(dict.fromkeys(cause.kind for cause in causes))
            text = kinds[0].replace("-", " ") + (f" +{len(kinds) - 1}" if kinds[1:] else "")
            detail = f"{totals['deviated']:,} of {counted(totals.total(), 'case')}"
            if op in self.info.unsupported:
                return Cell("deviates", UNDOCUMENTED_WRONG, f"{text}, {detail}")
            return Cell("lenient" if kinds[0] in LENIENT else "deviates", text, detail)
        unjudged = self._unjudged.get(op)
        detail = f"{totals['passed']:,} passed"
        detail += f", {self._unchecked[op]:,} unchecked" if self._unchecked[op] else ""
        if unjudged and unjudged.is_gap:
            return Cell("incomplete", "incomplete", unjudged.why)
        if op in self._unfinished or totals["not_run"]:
            return Cell("incomplete", "incomplete", detail)
        if totals["waived"]:
            text = UNDOCUMENTED_WRONG if op in self.info.unsupported else "known deviation"
            return Cell("waived", text, f"{totals['waived']:,} waived")
        if op in self.info.unsupported:
            states = {finding.state for finding in self.findings(op).values()}
            text = next((one for one in (UNDOCUMENTED_WORKS, ACCEPTED) if one in states), "not documented")
            return Cell("undocumented", text, detail if text != "not documented" else "")
        if unlike := sum(cause.cases for cause in self.summary.differences if cause.op == op):
            said = unjudged.why if unjudged else f"{detail}, {unlike:,} unlike another release's page"
            return Cell("undocumented", "not judged" if unjudged else "no deviation", said)
        if self.summary.narrowed_by:
            return Cell("narrowed", "narrowed, no deviation" if totals else "left out", detail)
        return Cell("conformant", "conforms", detail)


def columns_of(summaries: Sequence[Summary]) -> list[Column]:
    """Runs that look alike are told apart by their folders."""
    columns = list(map(Column, summaries))
    labels = Counter(column.label for column in columns)
    names = Counter((column.label, column.summary.run.folder.resolve().name) for column in columns)
    for column in columns:
        if labels[column.label] > 1:
            folder = column.summary.run.folder
            name = folder.resolve().name
            column.subtitle += f", {name if names[column.label, name] == 1 else folder}"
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
            findings = sorted(column.findings(op).items(), key=lambda item: item[0].place)
            if not findings:
                yield dict(zip(EXPORT_FIELDS, (*run, state, None, None, None, NOT_TESTED, None, "", scope)))
            for feature, finding in findings:
                seen = (NOT_TESTED, finding.state) if target.nature == "reference" else (finding.state, None)
                yield dict(
                    zip(
                        EXPORT_FIELDS,
                        (*run, state, *feature, column.promise(op, feature), *seen, finding.evidence, scope),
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
