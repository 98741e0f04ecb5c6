"""What a run's folder stores."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, Literal
from zlib import crc32

from pydantic import BaseModel, Field
from typing_extensions import NotRequired, TypedDict  # pydantic refuses typing's own before Python 3.12

from aclnn_cts.language import Phrase
from aclnn_cts.results.baseline import Waiver
from aclnn_cts.results.kinds import Kind

RESULTS_FORMAT = 2

Outcome = Literal["passed", "deviated", "waived", "observed", "skipped", "not_run"]

NOT_HARDWARE = Phrase("This is not a hardware result: the target is a software stand-in.")


class WorstError(TypedDict):
    dtype: str  # of the output
    abs: float
    rel: float
    ulp: float


class _CaseFields(TypedDict):
    id: str
    op: str
    group: str
    outcome: Outcome
    call: Literal["valid", "invalid", "open"]
    dtype: str | None  # of the leading tensor, or of the argument whose dtype breaks the rule
    tensor_format: str | None
    rule: str | None  # the rule that the call breaks; None for a valid call
    elements: int  # of the largest tensor
    args: dict[str, Any]  # so that a line of results.jsonl is also a line of a call file


class WrongElementField(TypedDict):
    """The first wrong element."""

    call: int  # of a sequence, from 0
    output: str
    member: int  # of a tensor list
    index: list[int]
    right: str  # a right value, as a complex number


class WrongMap(TypedDict):
    """Where the wrong elements of one output lie."""

    output: str
    shape: list[int]
    box: list[list[int]]  # for each axis, the first and the last index of a wrong element
    axis: int  # it runs across the grid, and those before it run down
    grid: list[str]  # a digit for each cell: 0 if none of its elements is wrong, 9 if all are


class Measures(TypedDict, total=False):
    launched: bool  # the result was computed, and held against the oracle
    error: WorstError
    output_elements: int  # over all its launches
    judged_elements: int  # those of which something was demanded
    wrong_elements: int  # whatever its kind, so that a graver kind hides no wrong result
    wrong_by: float  # the largest distance of a wrong element from its right value
    of_bound: float  # the worst error in the dtype of `error`, as a multiple of what was allowed
    wrong_map: WrongMap  # none for a call that is judged in slices or windows
    readings: dict[str, list[str]]  # for each question that the page leaves open, the answers that fit


class Record(_CaseFields, Measures, total=False):
    """One line of results.jsonl."""

    status: int  # of the first phase, if it returned
    device: int  # the card that it ran on
    seed: int  # of its data, unless that is 0
    origin: dict[str, Any]  # of a call from a file: what its line said of its id and its launches
    count: int  # of a call from a file: how often its source made it, if more than once
    unmapped: str  # of a line of a file: why its source's call has no aclnn call
    after: str  # the operator whose call comes right before it
    rounds: int  # how often it was to run, if more than once; it stops at a deviation
    kind: Kind  # of a deviation; on a case that was not run, the repeating fault that held it back
    expected: str  # with `kind` on an observed case, it differs from the page of another release
    actual: str
    library_message: str
    intermittent: bool
    warning: str  # an open call crashed or hung in its first phase
    reason: str  # why it was skipped, not run or waived, or why an accepted call's result went unchecked
    waiver: int  # its place in RunInfo.waivers
    unwaived: str  # why a pin of this case does not cover it
    wrong_element: WrongElementField
    wrong_crc: int  # CRC-32 of the output that was wrong, by which a reproducer knows it again
    stray_bytes: int  # changed outside the outputs' elements


class GroupDone(TypedDict):
    """One line of groups.jsonl: all of a group's cases are in results.jsonl, before byte `end`."""

    group: str
    cases: int
    end: int
    undrawn: NotRequired[int]  # plans for which no call could be drawn


class TargetInfo(BaseModel):
    target: str  # `reference`, or the install's root
    hardware: bool  # false for the reference and for any library that says it is a stand-in
    soc: str | None = None
    overflow_mode: str
    cann_version: str | None = None
    driver_version: str | None = None
    kernels_version: str | None = None  # of the kernel package
    libraries: dict[str, str] = {}  # path: SHA-256
    symbols: dict[str, str | None] = {}  # symbol: the file that supplied it
    planted: list[str] = []  # faults and legal variations of the reference

    @property
    def nature(self) -> str:
        return "hardware" if self.hardware else "reference" if self.target == "reference" else "stand-in"

    def identity(self) -> dict[str, Any]:
        """What must be the same wherever one run's cases are run. Paths may differ."""
        return {
            "kind of target": self.nature,
            "SoC": self.soc,
            "CANN version": self.cann_version,
            "driver version": self.driver_version,
            "version of the kernel package": self.kernels_version,
            "overflow mode": self.overflow_mode,
            "set of library hashes": sorted(
                f"{PurePath(p).name} {h[:12]}" for p, h in self.libraries.items()
            ),
            "set of planted faults": sorted(self.planted),
        }


class Documented(BaseModel):
    """What a page lists for an operator's leading tensor on one product."""

    lead: str
    dtypes: list[str] = []
    formats: list[str] = []
    unclear: list[str] = []  # dtypes and formats on which the page contradicts itself


class Offer(BaseModel):
    """How to meet a cause again in a fresh process."""

    case: str  # the id of one of its cases
    after: list[str] = []  # the cases that must run before it, in order
    confirmed: bool  # a fresh process did fail so


def _contrast(mine: Any, theirs: Any) -> str:
    """Of lists, only what they do not share, since a long one would be cut before it differs."""
    sides = (("first", mine, set(theirs)), ("second", theirs, set(mine))) if isinstance(mine, list) else ()
    extras = [
        f"only the {side} has {', '.join(map(str, extra)):.200}"
        for side, own, other in sides
        if (extra := [item for item in own if item not in other])
    ]
    return "; ".join(extras) or f"{mine!s:.200} against {theirs!s:.200}"


class RunInfo(BaseModel):
    """run.json: what was asked of which target. Written before the first case."""

    format: int = Field(default=RESULTS_FORMAT, ge=1)
    product: str
    target: TargetInfo
    suite_version: str
    release: str | None = None  # whose pages it was judged by; runs of format 1 do not say
    asked_release: str | None = None  # with --release
    installed_release: str | None = None
    borrowed: list[str] = []  # the operators whose page is of another release than the target
    without_page: list[str] = []  # in this release; they are among `unsupported`
    without_result: list[str] = []  # their pages define none
    specs_releases: list[str]
    specs_digest: str
    oracles_digest: str | None = None
    cases_digest: str  # of everything that decides the case list; the same in every shard
    tier: str
    seed: int
    accuracy: str
    started: str  # ISO 8601, UTC
    operators: list[str]  # selected, the unsupported ones included
    unsupported: list[str]  # selected, but not documented for this product
    documented: dict[str, Documented] = {}  # by operator, so that a report needs no specs
    modes_left_out: dict[str, list[str]] = {}  # by operator, those that its spec does not judge
    left_out: list[str] = []  # one sentence for each filter that narrowed the run
    groups: list[str]  # of the whole run, in every shard
    shard_count: int = Field(default=1, ge=1, le=1 << 20)
    shards: list[int] = Field(default=[1], min_length=1)  # shard I holds groups[I - 1 :: shard_count]
    replay_options: list[str] = []  # what `aclnn-cts replay CASE_ID` needs to meet the same case again
    max_elements: int | None = None
    first_phase_only: bool = False
    replayed: bool = False  # it holds cases of the user's choice, in place of a tier's
    huge: bool = False
    repeat: int = Field(default=1, ge=1)  # rounds of each launched case
    fail_on: list[Kind] = []  # the kinds that give exit status 1; with none named, all do
    lang: str = "en"  # of summary.md, and the one in which report.html opens
    waivers: list[Waiver] = []  # those of the baseline that were in force
    notes: list[str] = []  # what befell the run: a card set aside, an expired waiver, why it stopped
    machine_faults: list[str] = []  # what was wrong with the install or a card; they make a run incomplete
    offers: dict[str, Offer] = {}  # by a cause's reproducer folder; without one, its smallest case stands
    deselected: list[str] = []  # groups that pytest's own filters left out
    merged: bool = False  # it stands for the whole run, so a missing shard makes it incomplete

    @property
    def page_releases(self) -> list[str]:
        return [self.release] if self.release else self.specs_releases

    @property
    def own_groups(self) -> list[str]:
        """The groups that this folder must hold to be complete."""
        skipped = set(self.deselected)
        return [
            group
            for number, group in enumerate(self.groups)
            if (self.merged or number % self.shard_count + 1 in self.shards) and group not in skipped
        ]

    def mismatch(self, other: "RunInfo") -> str | None:
        """The first difference that keeps two runs from being parts of one."""
        return next(self.differences(other), None)

    def differences(self, other: "RunInfo") -> Iterator[str]:
        for (what, mine), theirs in zip(self._identity().items(), other._identity().values()):
            if mine != theirs:
                yield f"the {what} differs: {_contrast(mine, theirs)}"

    def _identity(self) -> dict[str, Any]:
        return {
            "results format": self.format,
            "product": self.product,
            **self.target.identity(),
            "release of the pages": self.release,
            "number of operators judged by another release's page": len(self.borrowed),
            "suite version": self.suite_version,
            "tier": self.tier,
            "seed": self.seed,
            "accuracy policy": self.accuracy,
            "choice of operators": self.operators,
            "--max-elements": self.max_elements,
            "--first-phase-only": self.first_phase_only,
            "--huge": self.huge,
            "--repeat": self.repeat,
            "--fail-on": " ".join(sorted(set(self.fail_on))) or "every kind",
            "shard count": self.shard_count,
            "digest of the specs": self.specs_digest,
            "digest of the oracles": self.oracles_digest,
            "digest of the case list": self.cases_digest,
            "baseline": [f"{one} ({crc32(one.model_dump_json().encode()):08x})" for one in self.waivers],
        }
