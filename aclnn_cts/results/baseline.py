"""A baseline: known deviations, which a run waives."""

import datetime
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import translate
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
from aclnn_cts.files import YamlFile, YamlLimits, describe_invalid, lower_keys, read_yaml
from aclnn_cts.results.failure import Failure, is_held_back, is_search
from aclnn_cts.results.kinds import KINDS, WRONG_VALUES, Kind
from aclnn_cts.results.pins import pinned_name, read_pin
from aclnn_cts.spec.model import DtypeName, ProductKey, Text

BASELINE_FORMAT = 2
BASELINE_LIMITS = YamlLimits(size=16 << 20, nodes=500_000)  # room for some 150,000 pins

# Left out, each of these lets a waiver cover more.
_NARROWING_KEYS = ("rule", "cases", "dtypes", "cann", "expires", "pinned")

_COMPARISON = re.compile(r"\s*(>=|<=|==|>|<)?\s*(\d[\w.-]{0,60})\s*")


def _kind(value: Any) -> Any:
    if (text := str(value).strip().lower()) not in KINDS:
        raise ValueError(f"unknown kind `{value}`.{suggest(text, KINDS)}")
    return text


def _version_range(text: str) -> str:
    if not all(map(_COMPARISON.fullmatch, text.split(","))):
        raise ValueError(f"`{text}` is no version range; write one like `>=8.1.RC1, <9.1`")
    return text


def _pin(text: str) -> str:
    read_pin(text, "")
    return text


def op_key(op: str) -> str:
    return op.lower().removeprefix("aclnn")


def _version_key(version: str) -> list[tuple[int, str, int]]:
    """CANN's versions are not Python's: 8.1.RC1 and 8.1.RC1.alpha001 both come before 8.1.0."""
    parts = re.findall(r"([a-z]*)(\d{1,18})", version.lower())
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
    pinned: list[Annotated[str, AfterValidator(_pin)]] | None = Field(
        None, description="The only cases that it covers, each with how badly it may fail. Any, if not given."
    )

    def __str__(self) -> str:
        return " ".join(filter(None, (self.op, self.kind, self.rule, self.cases, *(self.dtypes or ()))))


class Baseline(_Strict):
    """Known deviations, which `run --baseline` waives."""

    format: int
    waivers: Annotated[
        list[Waiver], BeforeValidator(lambda value: value or [], json_schema_input_type=list[Waiver] | None)
    ] = []


class Waivers:
    """Those in force in a run, indexed so that a look-up costs the same however many there are."""

    def __init__(self, waivers: Sequence[Waiver] = ()) -> None:
        self.all = list(waivers)
        self._pins: dict[tuple[str, str], list[tuple[int, Failure]]] = defaultdict(list)
        # By operator, kind, rule (None for any) and id (None for any, or for a pattern).
        self._by_cause: dict[tuple[str, str, str | None, str | None], list[int]] = defaultdict(list)
        self._patterns: dict[int, re.Pattern[str]] = {}
        for number, waiver in enumerate(self.all):
            op, cases = op_key(waiver.op), waiver.cases and waiver.cases.lower()
            for pin in waiver.pinned or ():
                name, failure = read_pin(pin, waiver.kind)
                self._pins[op, name].append((number, failure))
            one_id = cases if cases and not re.search(r"[*?]", cases) else None
            for kind in WRONG_VALUES if waiver.kind == "wrong-result" else (waiver.kind,):
                self._by_cause[op, kind, _rule_key(waiver), one_id].append(number)

    def applied(self, record: Any) -> Any:
        """The record, marked as waived if one of them covers it."""
        if not (self.all and "kind" in record and record["outcome"] in ("deviated", "not_run")):
            return record
        number, why_not = self.pinning(record)
        if number is None:
            number = min(self.of_whole_cause(record), default=None)
        if number is None:
            record.update({"unwaived": why_not} if why_not else {})
        elif record["outcome"] == "deviated":
            record.update(waiver=number, outcome="waived", reason=self.all[number].reason)
        else:
            record.update(waiver=number, outcome="skipped")  # held back by a fault that is known
        return record

    def of_whole_cause(self, record: Mapping[str, Any]) -> list[int]:
        """The places of those without pins that cover the record."""
        return [number for number in self._of_cause(record) if self.all[number].pinned is None]

    def pinning(self, record: Mapping[str, Any]) -> tuple[int | None, str | None]:
        """The place of one whose pins cover the record, or else why those that come near do not."""
        why_not, pins = None, self._pins.get((op_key(record["op"]), pinned_name(record).lower()), [])
        for number, known in pins:
            seen = Failure.of(record, known.coarse)
            unlike = seen.unlike(known)
            if (unlike and not is_search(record)) or not self._takes_in(number, record):
                why_not = why_not or f"this id is pinned with {unlike or 'another rule or dtype'}"
            elif seen.held_back and seen.kind == known.kind:
                return number, None
            elif worse := seen.worse_than(known, by_measure=not unlike):
                why_not = f"worse than its pin: {worse}"
            else:
                return number, None
        causes = [number for number in self._of_cause(record) if self.all[number].pinned]
        near = min(causes, default=None)
        if near is not None and is_held_back(record):
            # Which cases a fault holds back depends on their order. Those that it struck need pins.
            return near, None
        if near is not None and is_search(record) and pins and not any(n in causes for n, _ in pins):
            return near, None  # a search stops at whichever known cause it meets first
        return None, why_not or (None if near is None else "its cause is waived for other cases only")

    def _of_cause(self, record: Mapping[str, Any]) -> list[int]:
        op, kind = op_key(record["op"]), record["kind"]
        return [
            number
            for rule in ((record["rule"] or "").lower(), None)
            for case in (record["id"].lower(), None)
            for number in self._by_cause.get((op, kind, rule, case), ())
            if self._takes_in(number, record)
        ]

    def _takes_in(self, number: int, record: Mapping[str, Any]) -> bool:
        """By its `dtypes`, `rule` and `cases`."""
        waiver = self.all[number]
        if waiver.dtypes is not None and record["dtype"] and record["dtype"] not in waiver.dtypes:
            return False
        if _rule_key(waiver) not in (None, (record["rule"] or "").lower()):
            return False
        if waiver.cases and number not in self._patterns:
            self._patterns[number] = re.compile(translate(waiver.cases.lower().replace("[", "[[]")))
        return not waiver.cases or bool(self._patterns[number].match(record["id"].lower()))


def _rule_key(waiver: Waiver) -> str | None:
    """Empty for valid calls, and None for any call."""
    return None if waiver.cases and not waiver.rule else (waiver.rule or "").lower()


def read_baseline(path: Path) -> list[Waiver]:
    return waivers_in(read_yaml(path, BASELINE_LIMITS))


def waivers_in(file: YamlFile) -> list[Waiver]:
    file.require_format("baseline", BASELINE_FORMAT)
    _refuse_empty_keys(file)
    try:
        return Baseline.model_validate(file.data).waivers
    except ValidationError as error:
        raise describe_invalid(error, file.place, [*Baseline.model_fields, *Waiver.model_fields]) from None


def _refuse_empty_keys(file: YamlFile) -> None:
    entries = lower_keys(file.data).get("waivers")
    for number, entry in enumerate(entries if isinstance(entries, list) else ()):
        for key, value in lower_keys(entry).items() if isinstance(entry, dict) else ():
            if key in _NARROWING_KEYS and (value.strip() if isinstance(value, str) else value) in (
                None,
                "",
                [],
            ):
                advice = "Fill it in, or remove the waiver. Without the key, the waiver would cover more."
                raise file.error(("waivers", number, key), f"`{key}` is empty. {advice}")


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
