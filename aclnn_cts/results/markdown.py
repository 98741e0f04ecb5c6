"""summary.md, for a pull request. Text from a run is only ever written as code, where it is inert."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.results.summary import Cause, Summary
from aclnn_cts.results.terminal import cause_lines
from aclnn_cts.results.text import counted, printable

# Together these keep a summary within the 65,536 characters of a comment on GitHub.
MAX_ROWS = 50
_MAX_DETAILED = 8
_MAX_REMARKS = 10
_MAX_LINE = 500


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


def _cut(line: str) -> str:
    return line if len(line) <= _MAX_LINE else f"{line[:_MAX_LINE]} ..."


def code(text: str) -> str:
    line = _cut(printable(text))
    fence = _fence(line, 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`" if line else ""


def code_block(lines: Iterable[str]) -> list[str]:
    text = "\n".join(_cut(line if line.isprintable() else printable(line)) for line in lines).rstrip()
    fence = _fence(text, 3)
    return [f"{fence}text", text, fence, ""]


def table(heads: Sequence[str], rows: Sequence[Sequence[str | int]]) -> Iterator[str]:
    yield f"| {' | '.join(heads)} |"
    yield "|---" * len(heads) + "|"
    for row in rows[:MAX_ROWS]:
        # A bar ends a cell even within code, and escaping it goes wrong after a backslash.
        cells = (f"{cell:,}" if isinstance(cell, int) else code(cell.replace("|", "¦")) for cell in row)
        yield f"| {' | '.join(cells)} |"
    yield ""
    if rows[MAX_ROWS:]:
        yield from (f"And {len(rows) - MAX_ROWS:,} more.", "")


def _causes(title: str, causes: list[Cause]) -> Iterator[str]:
    if causes:
        yield from (f"### {title}", "")
        rows: list[Sequence[str | int]] = [
            (cause.op, cause.kind, cause.rule or "", " ".join(sorted(cause.dtypes)), cause.cases)
            for cause in causes
        ]
        yield from table(("Operator", "Kind", "Rule", "Dtypes", "Cases"), rows)


def _remarks(title: str, lines: list[str]) -> Iterator[str]:
    if lines:
        more = [f"... and {len(lines) - _MAX_REMARKS:,} more"] if lines[_MAX_REMARKS:] else []
        yield from (f"### {title}", "", *code_block(lines[:_MAX_REMARKS] + more))


def _unjudged(summary: Summary) -> Iterator[str]:
    """Every one is named, however many."""
    if summary.unjudged:
        lines = (f"{one.why}: {', '.join(ops)}" for one, ops in summary.unjudged.items())
        wrapped = (part for line in lines for part in textwrap.wrap(line, 110, subsequent_indent="  "))
        yield from ("### Operators that were not judged", "", *code_block(wrapped))


def _lines(summary: Summary) -> Iterator[str]:
    info = summary.info
    caveat = f" ({code(summary.caveat)})" if summary.caveat else ""
    yield from (f"## aclnn-cts: {summary.verdict}{caveat} on {code(info.product)}", "")
    if not info.target.hardware:
        yield from (f"**{NOT_HARDWARE}**", "")
    version = f"CANN {code(info.target.cann_version)}, " if info.target.cann_version else ""
    releases = ", ".join(map(code, info.page_releases))
    yield f"{counted(len(info.operators), 'operator')}, {summary.tally}."
    yield from (f"{version}{code(info.tier)} tier, specs of CANN {releases}.", "")
    yield from _remarks("Faults of the machine", info.machine_faults)
    yield from _causes("Deviations", summary.deviations)
    if summary.deviations:
        yield from ("<details><summary>Examples of the gravest deviations</summary>", "")
        yield from code_block(
            line for cause in summary.deviations[:_MAX_DETAILED] for line in cause_lines(summary, cause)
        )
        yield from ("</details>", "")
    yield from _remarks("Incomplete", summary.incomplete_because[len(info.machine_faults) :])
    yield from _unjudged(summary)
    yield from _causes("Waived", summary.waived)
    yield from _causes("Observed, unlike another release's pages", summary.differences)
    yield from _remarks("Stale waivers", summary.stale_waivers)
    yield from _remarks("Warnings", summary.warning_lines)
    yield from _remarks("Unchecked, skipped and not run", summary.reason_lines)
    readings = [f"{one.op}, {one.question}: {one.told}" for one in summary.readings.taken()]
    yield from _remarks("Readings that the target took", readings)
    yield from _remarks("Notes", [*summary.left_out, *summary.gap_lines, *info.notes])


def summary_markdown(summary: Summary) -> str:
    return "\n".join(_lines(summary))
