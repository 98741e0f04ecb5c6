"""A baseline: known deviations, which a run waives."""

import datetime
import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from aclnn_cts.errors import suggest
from aclnn_cts.files import describe_invalid, lower_keys, read_yaml
from aclnn_cts.results.kinds import KINDS, Kind
from aclnn_cts.spec.model import DtypeName, ProductKey, Text

BASELINE_FORMAT = 1

_COMPARISON = re.compile(r"\s*(>=|<=|==|>|<)?\s*(\d[\w.-]*)\s*")


def _kind(value: Any) -> Any:
    if (text := str(value).strip().lower()) not in KINDS:
        raise ValueError(f"unknown kind `{value}`.{suggest(text, KINDS)}")
    return text


def _version_range(text: str) -> str:
    if not all(map(_COMPARISON.fullmatch, text.split(","))):
        raise ValueError(f"`{text}` is no version range; write one like `>=8.1.RC1, <9.1`")
    return text


def _version_key(version: str) -> list[tuple[int, str, int]]:
    """CANN's versions are not Python's: 8.1.RC1 and 8.1.RC1.alpha001 both come before 8.1.0."""
    parts = re.findall(r"([a-z]*)(\d+)", version.lower())
    return [(not word, word, int(number)) for word, number in parts]


def in_version_range(version: str, wanted: str) -> bool:
    """A bound is compared on as many parts as it has, so `<=9.1` and `9.1` both take in 9.1.2."""
    for operator, bound in _COMPARISON.findall(wanted):
        limit = _version_key(bound)
        own = _version_key(version)[: len(limit)]
        if ("=" if own == limit else "<" if own < limit else ">") not in (operator or "="):
            return False
    return True


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, value: Any) -> Any:
        return lower_keys(value)


class Waiver(_Strict):
    product: ProductKey
    op: str = Field(min_length=1)
    kind: Annotated[Kind, BeforeValidator(_kind)]
    rule: str | None = Field(
        None, description="The rule that the calls break. Without it or `cases`, valid calls."
    )
    cases: str | None = Field(None, description="A pattern for case ids, in which * matches anything.")
    dtypes: list[DtypeName] | None = Field(None, description="Any, if not given.")
    reason: Text = Field(min_length=1)
    link: str | None = None
    cann: Annotated[Text, AfterValidator(_version_range)] | None = None
    expires: Annotated[datetime.date, BeforeValidator(str)] | None = Field(
        None, description="The last day on which it holds."
    )

    def covers(self, record: Mapping[str, Any]) -> bool:
        if self.kind != record.get("kind") or not self.is_for(record["op"]):
            return False
        if self.dtypes is not None and record["dtype"] and record["dtype"] not in self.dtypes:
            return False
        if self.cases and not fnmatchcase(record["id"].lower(), self.cases.lower().replace("[", "[[]")):
            return False
        return (
            bool(self.cases and not self.rule) or (self.rule or "").lower() == (record["rule"] or "").lower()
        )

    def is_for(self, op: str) -> bool:
        return self.op.lower().removeprefix("aclnn") == op.lower().removeprefix("aclnn")

    def __str__(self) -> str:
        return " ".join(filter(None, (self.op, self.kind, self.rule, self.cases, *(self.dtypes or ()))))


class Baseline(_Strict):
    """Known deviations, which `run --baseline` waives."""

    format: int
    waivers: Annotated[
        list[Waiver], BeforeValidator(lambda value: value or [], json_schema_input_type=list[Waiver] | None)
    ] = []


class Waivers:
    """Those in force in a run."""

    def __init__(self, waivers: Sequence[Waiver] = ()) -> None:
        self.all = list(waivers)

    def applied(self, record: Any) -> Any:
        """The record, marked as waived if one of them covers it."""
        if self.all and "kind" in record and record["outcome"] in ("deviated", "not_run"):
            number = next((n for n, waiver in enumerate(self.all) if waiver.covers(record)), None)
            if number is not None:
                record["waiver"] = number
                if record["outcome"] == "deviated":
                    record["outcome"], record["reason"] = "waived", self.all[number].reason
                else:
                    record["outcome"] = "skipped"  # held back by a fault that is known
        return record


def read_baseline(path: Path) -> list[Waiver]:
    file = read_yaml(path)
    file.require_format("baseline", BASELINE_FORMAT)
    try:
        return Baseline.model_validate(file.data).waivers
    except ValidationError as error:
        raise describe_invalid(error, file.place, [*Baseline.model_fields, *Waiver.model_fields]) from None


def in_force(
    waivers: Sequence[Waiver], product: str, cann_version: str | None
) -> tuple[list[Waiver], list[str]]:
    """The waivers that hold for a target today, and a note on each of the product's that does not."""
    holding, notes = [], []
    for waiver in waivers:
        if waiver.product != product:
            continue
        if waiver.expires and waiver.expires < datetime.date.today():
            notes.append(f"The waiver `{waiver}` expired on {waiver.expires}.")
        elif waiver.cann and not (cann_version and in_version_range(cann_version, waiver.cann)):
            notes.append(
                f"The waiver `{waiver}` is for CANN {waiver.cann}, and this is {cann_version or 'unknown'}."
            )
        else:
            holding.append(waiver)
    return holding, notes
