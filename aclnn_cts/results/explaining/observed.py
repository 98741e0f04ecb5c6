"""Which runs count as observations, and what one shows of a call from a file."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from aclnn_cts.results.capability import (
    ACCEPTED,
    FRAMEWORK_TAGS,
    MISSING,
    NO_RESULT_CHECKED,
    NOT_TESTED,
    UNCHECKED,
    UNDOCUMENTED_WORKS,
    WORKS,
    Capabilities,
    Feature,
    Showing,
    sighting_of,
)
from aclnn_cts.results.coverage import exceeds_max_elements
from aclnn_cts.results.explaining.digests import DigestTable, digest_of
from aclnn_cts.results.kinds import KINDS
from aclnn_cts.results.scope import narrowed_by
from aclnn_cts.results.store import StoredRun

SAME_CALL, SAME_DTYPE = "the same call", "operator and dtype"
RIGHT, ONLY_ACCEPTED = "right result", "accepted, result unchecked"
# What is said of a call for each sighting. Where it was seen more than once, the first of these counts.
_OF_A_CALL = {kind: kind for kind in KINDS} | {
    "missing-symbol": MISSING,
    "rejects-valid": "refused",
    "wrong-status": "refused",
    "refused": "refused",
    "right": RIGHT,
    "accepts-invalid": ONLY_ACCEPTED,
    "accepted": ONLY_ACCEPTED,
    "empty": ONLY_ACCEPTED,
}
_PLACES, _STATES = {sighting: place for place, sighting in enumerate(_OF_A_CALL)}, list(_OF_A_CALL.values())
UNTROUBLED = (RIGHT, ONLY_ACCEPTED, WORKS, UNDOCUMENTED_WORKS, ACCEPTED, UNCHECKED, NOT_TESTED)


def why_no_witness(run: StoredRun, products: Collection[str]) -> str | None:
    if run.info.target.nature == "reference":
        return f"{run.folder} is a reference run, not a hardware result, and does not count."
    if run.info.product not in products:
        return f"{run.folder} ran on {run.info.product}, and does not count."
    return None


def whole_operators(run: StoredRun, recorded: Mapping[str, int], any_too_large: bool) -> set[str]:
    """Those of which a run that is not narrowed finished every group. `recorded` counts cases by group."""
    if narrowed_by(run.info, any_too_large):
        return set()
    unfinished = set(run.info.groups) - run.finished(recorded)
    return set(run.info.operators) - {group.partition("/")[0] for group in unfinished}


@dataclass(frozen=True)
class Observation:
    run: str
    hardware: bool
    state: str
    basis: str | None = None  # what the run's cases have in common with the call
    evidence: str = ""


class Witness:
    """A run, read once."""

    def __init__(self, run: StoredRun) -> None:
        self.info, self.folder = run.info, str(run.folder)
        self._calls, capabilities = DigestTable(), Capabilities(run.info)
        recorded, any_too_large = Counter[str](), False
        for record in run.records():
            capabilities.add(record)
            recorded[record["group"]] += 1
            any_too_large |= exceeds_max_elements(record, run.info)
            if (place := _PLACES.get(sighting_of(record))) is not None:
                self._calls.add(digest_of(record["op"], record["args"]), place)
        whole = whole_operators(run, recorded, any_too_large)
        self._showings = {op: capabilities.showings(op, op in whole) for op in run.info.operators}

    def _saw(self, state: str, basis: str | None = None, evidence: str = "") -> Observation:
        return Observation(self.folder, self.info.target.hardware, state, basis, evidence)

    def of(self, op: str, digest: bytes, dtype: str | None, is_tagged: bool) -> Observation:
        """`dtype` is the leading tensor's, or None if other calls with it say nothing of this one."""
        if (place := self._calls.get(digest)) is not None:
            return self._saw(_STATES[place], SAME_CALL)
        showings = self._showings.get(op, {})
        if any(showing.state == MISSING for showing in showings.values()):
            return self._saw(MISSING, SAME_DTYPE, "no library exports it")
        state, evidence = showings.get(Feature("dtype", dtype or ""), Showing(NOT_TESTED))
        tags = showings.get(FRAMEWORK_TAGS, Showing(NOT_TESTED))
        if dtype and is_tagged and state in UNTROUBLED and tags.state not in UNTROUBLED:
            return self._saw(tags.state, SAME_DTYPE, f"with a framework's tags: {tags.evidence}")
        if evidence == NO_RESULT_CHECKED:
            return self._saw(ONLY_ACCEPTED, SAME_DTYPE)
        if state == NOT_TESTED:
            return self._saw(NOT_TESTED)
        untried = "; none had a framework's tags" if is_tagged and tags.state == NOT_TESTED else ""
        return self._saw(state, SAME_DTYPE, f"{dtype}: {evidence}{untried}")
