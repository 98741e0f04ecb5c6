"""summary.json."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from aclnn_cts.results.kinds import Kind
from aclnn_cts.results.model import NOT_HARDWARE, RESULTS_FORMAT
from aclnn_cts.results.summary import Cause, Summary

_BULKY = {"format", "groups", "deselected", "waivers", "left_out", "documented"}


class Totals(BaseModel):
    cases: int = Field(description="The sum of the others.")
    passed: int
    deviated: int
    waived: int
    observed: int
    skipped: int
    not_run: int


class Deviation(BaseModel):
    op: str
    kind: Kind
    rule: str | None
    cases: int
    example: str = Field(description="The id of one case, which `args` and what follows describe.")
    intermittent: int
    dtypes: list[str]
    args: dict[str, Any]
    expected: str | None
    actual: str | None
    library_message: str | None
    reason: str | None
    replay: str
    replay_confirmed: bool | None = Field(description="Whether a fresh process failed so, if that was tried.")
    reproducer: str | None = Field(description="A folder within the run's.")


class Reason(BaseModel):
    outcome: Literal["skipped", "not_run"]
    reason: str
    cases: int


class OpenCallWarning(BaseModel):
    op: str
    rule: str | None
    warning: str
    cases: int


class OperatorError(BaseModel):
    op: str
    dtype: str
    abs: float
    rel: float
    ulp: float


class SummaryFile(BaseModel):
    """summary.json: a run's verdict, and its deviations by cause."""

    format: int
    verdict: Literal["conformant", "deviates", "incomplete"]
    product: str
    hardware: bool
    notice: str | None
    totals: Totals
    deviations: list[Deviation]
    waived: list[Deviation]
    stale_waivers: list[str]
    incomplete_because: list[str]
    unfinished_groups: int
    left_out: list[str]
    reasons: list[Reason]
    warnings: list[OpenCallWarning]
    worst_errors: list[OperatorError]
    run: dict[str, Any] = Field(description="run.json, without its long lists.")


def _deviation(summary: Summary, cause: Cause) -> dict[str, Any]:
    record, offer = cause.example, summary.offer(cause.example)
    return {
        "op": cause.op,
        "kind": cause.kind,
        "rule": cause.rule,
        "cases": cause.cases,
        "example": record["id"],
        "intermittent": cause.intermittent,
        "dtypes": sorted(cause.dtypes),
        **{key: record.get(key) for key in ("args", "expected", "actual", "library_message", "reason")},
        "replay": summary.replay_command(record),
        "replay_confirmed": offer.confirmed if offer else None,
        "reproducer": summary.reproducer(cause),
    }


def summary_json(summary: Summary) -> dict[str, Any]:
    info = summary.info
    fields = {
        "format": RESULTS_FORMAT,
        "verdict": summary.verdict,
        "product": info.product,
        "hardware": info.target.hardware,
        "notice": None if info.target.hardware else NOT_HARDWARE,
        "totals": {"cases": summary.totals.total(), **summary.totals},
        "deviations": [_deviation(summary, cause) for cause in summary.deviations],
        "waived": [_deviation(summary, cause) for cause in summary.waived],
        "stale_waivers": summary.stale_waivers,
        "incomplete_because": summary.incomplete_because,
        "unfinished_groups": len(summary.unfinished),
        "left_out": summary.left_out,
        "reasons": [
            {"outcome": outcome, "reason": why, "cases": n}
            for (outcome, why), n in sorted(summary.reasons.items())
        ],
        "warnings": [
            {"op": op, "rule": rule, "warning": text, "cases": n}
            for (op, rule, text), n in sorted(summary.warnings.items(), key=str)
        ],
        "worst_errors": [{"op": op, **worst} for (op, _), worst in sorted(summary.worst_errors.items())],
        "run": info.model_dump(mode="json", exclude=_BULKY),
    }
    return SummaryFile.model_validate(fields).model_dump()
