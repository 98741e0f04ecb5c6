"""report.html: one self-contained page for one run or several.

The verdict and the matrix are plain HTML. What is long is JSON, which report.js shows on demand.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import jinja2

from aclnn_cts.paths import REPORTS
from aclnn_cts.results.basis import basis_of
from aclnn_cts.results.capability import Feature
from aclnn_cts.results.kinds import KINDS, LENIENT, MEANINGS
from aclnn_cts.results.matrix import STATES, Cell, Column, operators_of
from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.results.summary import Cause
from aclnn_cts.results.text import counted, facts, printable

_MAX_REPRODUCER_BYTES = 128 << 10
_MAX_EMBEDDED_BYTES = 2 << 20
_MAX_FACT = 2000
_WORST_DECADES = 12

_Findings = dict[tuple[str, str, str | None, bool], list[tuple[int, Cause]]]


class Row(NamedTuple):
    op: str
    cells: list[Cell]

    @property
    def state(self) -> str:
        return min((cell.state for cell in self.cells), key=STATES.index)


class _Reproducers:
    """Embeds the programs that it is asked for first, up to a budget."""

    def __init__(self) -> None:
        self._left = _MAX_EMBEDDED_BYTES

    def of(self, column: Column, cause: Cause) -> dict[str, str | None]:
        folder = column.summary.run.folder
        path = folder / cause.reproducer_folder / "reproduce.cpp"
        # A run may come from anyone, and a link in it must not pull a local file into a page that is shared.
        if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):
            return {}
        source = None
        if (size := path.stat().st_size) <= min(self._left, _MAX_REPRODUCER_BYTES):
            self._left -= size
            source = path.read_text("utf-8", errors="replace")
        return {"reproducer": f"{cause.reproducer_folder}/reproduce.cpp", "source": source}


def _findings(columns: Sequence[Column]) -> _Findings:
    """A cause that several runs share is one finding. Gravest first, and the waived last."""
    found: _Findings = defaultdict(list)
    for number, column in enumerate(columns):
        for waived, causes in ((False, column.summary.deviations), (True, column.summary.waived)):
            for cause in causes:
                found[cause.op, cause.kind, cause.rule, waived].append((number, cause))
    return dict(sorted(found.items(), key=lambda item: (item[0][3], item[1][0][1].gravity)))


def _sighting(column: Column, cause: Cause) -> dict[str, Any]:
    record, waivers = cause.example, column.info.waivers
    told = {label: text[:_MAX_FACT] for label, text in facts(record).items()}
    if record.get("waiver", -1) in range(len(waivers)) and (link := waivers[record["waiver"]].link):
        told["link"] = printable(link)
    return {
        "cases": cause.cases,
        "intermittent": cause.intermittent,
        "dtypes": sorted(cause.dtypes),
        "facts": told,
        "replay": printable(column.summary.replay_command(record)),
        "caveat": column.summary.replay_caveat(record),
    }


def _deviations(columns: Sequence[Column], findings: _Findings) -> Iterator[dict[str, Any]]:
    reproducers = _Reproducers()
    for (op, kind, rule, waived), causes in findings.items():
        seen = [
            {"run": number, **_sighting(columns[number], cause), **reproducers.of(columns[number], cause)}
            for number, cause in causes
        ]
        state = "waived" if waived else "lenient" if kind in LENIENT else "deviates"
        yield {"op": op, "kind": kind, "rule": rule, "state": state, "seen": seen}


def _features(columns: Sequence[Column], ops: Sequence[str]) -> dict[str, Any]:
    """By operator, rows of aspect, name and each run's place in `answers`, since most answers repeat."""
    answers: dict[tuple[str, str, str], int] = {}
    rows: dict[str, list[list[Any]]] = {}
    for op in ops:
        found = [column.findings(op) for column in columns]
        rows[op] = []
        for feature in sorted({feature for one in found for feature in one}, key=lambda one: one.place):
            cells = [
                answers.setdefault((column.promise(op, feature), *one[feature]), len(answers))
                if feature in one
                else None
                for column, one in zip(columns, found)
            ]
            rows[op].append([*feature, *cells])
    return {"features": rows, "answers": list(answers)}


def _times(cases: int) -> str:
    return f" ({cases:,} cases)" if cases > 1 else ""


def _observations(columns: Sequence[Column]) -> list[list[Any]]:
    """Rows of operator, rule and a text for each run. Warnings come first."""
    texts: dict[tuple[str, str], list[list[str]]] = defaultdict(lambda: [[] for _ in columns])
    warned = set()
    for number, column in enumerate(columns):
        for (op, rule, warning), cases in column.summary.warnings.items():
            warned.add((op, rule or ""))
            texts[op, rule or ""][number].append(f"Warning: {printable(warning)}{_times(cases)}")
        for (op, rule, status), cases in sorted(column.summary.observations.items(), key=str):
            answer = f"refused with {status}" if status else "accepted"
            texts[op, rule or ""][number].append(answer + _times(cases))
    order = sorted(texts, key=lambda key: (key not in warned, key))
    return [[*key, *map("\n".join, texts[key])] for key in order]


def _readings(columns: Sequence[Column]) -> dict[tuple[str, str], list[str]]:
    """By operator and question, a text for each run."""
    texts: dict[tuple[str, str], list[str]] = defaultdict(lambda: [""] * len(columns))
    for number, column in enumerate(columns):
        for reading in column.summary.readings.taken():
            texts[reading.op, reading.question][number] = reading.told
    return dict(sorted(texts.items()))


def _error_plot(columns: Sequence[Column]) -> dict[str, Any]:
    worst: dict[str, dict[int, dict[str, Any]]] = defaultdict(dict)
    for number, column in enumerate(columns):
        errors = sorted(
            column.summary.worst_passing_errors.items(), key=lambda item: (item[1]["ulp"], item[0])
        )
        for (op, dtype), error in errors:
            worst[dtype][number] = {"op": op, "column": column, "ulp": error["ulp"]}
    bars = [bar for runs in worst.values() for bar in runs.values()]
    for bar in bars:
        bar["decades"] = min(math.log10(max(bar["ulp"], 0.1)) + 1, _WORST_DECADES)  # the axis starts at 0.1
    return {
        "dtypes": {
            name: list(worst[name].values())
            for name in sorted(worst, key=lambda d: Feature("dtype", d).place)
        },
        "decades": max([2, *(math.ceil(bar["decades"]) for bar in bars)]),
    }


def _provenance(column: Column) -> dict[str, list[str]]:
    info, target = column.info, column.info.target
    fields = {
        "Target": target.target if target.hardware else f"{target.target} (not hardware)",
        "SoC": target.soc,
        "CANN version": target.cann_version,
        "Driver version": target.driver_version,
        "Kernel package": target.kernels_version,
        "Overflow mode": target.overflow_mode,
        "Libraries": [f"{path} {digest}" for path, digest in target.libraries.items()],
        "Planted": target.planted,
        "Started": info.started,
        "Cases": column.summary.tally,
        "Tier and seed": f"{info.tier}, {info.seed}",
        "Accuracy policy": info.accuracy,
        "Shards": f"{len(info.shards)} of {info.shard_count}",
        "Suite version": info.suite_version,
        "Specs follow": [f"CANN {release}" for release in info.page_releases],
        "Digest of the specs": info.specs_digest,
        "Digest of the oracles": info.oracles_digest,
        "Digest of the case list": info.cases_digest,
    }
    return {
        name: value if isinstance(value, list) else [value or "unknown"] for name, value in fields.items()
    }


def _remarks(columns: Sequence[Column]) -> Iterator[tuple[str, str]]:
    """Each with the runs that it is about, unless that is all of them."""
    about: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        summary, info = column.summary, column.info
        stale = [f"Stale waiver, which covered no case: {waiver}" for waiver in summary.stale_waivers]
        other_release = (version := info.target.cann_version) and not info.release
        skew = [f"The target is CANN {version}, whose pages may differ from those that the specs follow."]
        for line in [
            *summary.left_out,
            *summary.unjudged_lines(),
            *(skew if other_release else ()),
            *summary.difference_lines,
            *info.notes,
            *stale,
            *summary.reason_lines,
            *summary.gap_lines,
        ]:
            about[line].append(column.label)
    for line, labels in about.items():
        yield "" if len(labels) == len(columns) else "; ".join(labels), line


def _as_text(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def report_html(columns: Sequence[Column]) -> str:
    ops, findings = operators_of(columns), _findings(columns)
    rows = [Row(op, [column.cell(op) for column in columns]) for op in ops]
    causes = [key for key in findings if not key[3]]
    gravest = {op: KINDS.index(kind) for op, kind, _, _ in reversed(causes)}
    verdicts = {column.summary.verdict for column in columns}
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(REPORTS),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_text,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("report.html.j2").render(
        columns=columns,
        rows=sorted(rows, key=lambda row: (STATES.index(row.state), gravest.get(row.op, 0))),
        verdict=next(verdict for verdict in ("deviates", "incomplete", "conformant") if verdict in verdicts),
        causes=causes,
        kinds=[kind for kind in KINDS if any(key[1] == kind for key in findings)],
        releases=sorted({release for column in columns for release in column.info.page_releases}),
        stand_ins=[column for column in columns if not column.info.target.hardware],
        not_hardware=NOT_HARDWARE,
        remarks=list(_remarks(columns)),
        readings=_readings(columns),
        narrowed_by=list(dict.fromkeys(one for column in columns for one in column.summary.narrowed_by)),
        bases=list(filter(None, dict.fromkeys(basis_of(column.info) for column in columns))),
        unchecked=sum(column.summary.unchecked for column in columns),
        tested=sum(any(column.summary.coverage.judged(op) for column in columns) for op in ops),
        plot=_error_plot(columns),
        provenance=list(map(_provenance, columns)),
        counted=counted,
        data={
            "runs": [{"title": column.title, "label": printable(column.label)} for column in columns],
            "meanings": MEANINGS,
            "deviations": list(_deviations(columns, findings)),
            "observations": _observations(columns),
            **_features(columns, ops),
        },
    )
