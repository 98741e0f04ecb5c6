"""How much of each operator a run really judged."""

from collections import Counter, defaultdict
from typing import NamedTuple

from aclnn_cts.language import Phrase
from aclnn_cts.results.model import Record, RunInfo


def unchecked_because(record: Record) -> str | None:
    """Why a call that was accepted, and has a known result, was not held against it."""
    if record["outcome"] == "observed" and record.get("status") == 0:
        return record.get("reason")
    if record["outcome"] == "passed" and record["call"] == "valid" and not record.get("launched"):
        return "not launched, although results of format 1 call it passed"
    return None


def result_was_judged(record: Record) -> bool:
    """An empty result shows nothing of a kernel."""
    if not record.get("launched") or record["outcome"] == "observed":
        return False
    if record.get("kind") == "accepts-invalid":
        return record.get("judged_elements", 0) > 0
    return record.get("output_elements") != 0


def exceeds_max_elements(record: Record, info: RunInfo) -> bool:
    return record["outcome"] == "skipped" and 0 < (info.max_elements or 0) < record["elements"]


class Unjudged(NamedTuple):
    why: str
    is_gap: bool = False  # nobody chose it and no deviation tells of it, so the run is incomplete


class Coverage:
    def __init__(self, info: RunInfo) -> None:
        self._info = info
        self._seen: dict[str, set[str]] = defaultdict(set)  # by operator, what became of its ordinary calls
        self.unchecked: Counter[tuple[str, str]] = Counter()  # by operator and reason
        self.output_elements: Counter[tuple[str, str | None]] = Counter()  # by operator and dtype
        self.judged_elements: Counter[tuple[str, str | None]] = Counter()
        self.too_large = 0  # cases that --max-elements left out

    def add(self, record: Record) -> None:
        op, seen = record["op"], self._seen[record["op"]]
        if why := unchecked_because(record):
            self.unchecked[op, why] += 1
        if elements := record.get("output_elements"):
            self.output_elements[op, record["dtype"]] += elements
            self.judged_elements[op, record["dtype"]] += record.get("judged_elements", 0)
        too_large = exceeds_max_elements(record, self._info)
        self.too_large += too_large
        if record["call"] == "valid" or record["rule"] == "product-supported":
            seen.add("too large" if too_large else _fate(record))
        elif self._info.replayed and record["call"] == "open" and _fate(record) == "judged":
            seen.add("judged")  # a model's own calls may all be open, as for their tags

    def judged(self, op: str) -> bool:
        return "judged" in self._seen.get(op, ())

    def _why_unpromised(self, op: str) -> str:
        info = self._info
        if op in info.without_page:
            return Phrase("without a page in CANN {release}", release=info.release)
        if op in info.unsupported:
            return Phrase("not documented for {product}", product=info.product)
        return Phrase("documented only for another release") if op in info.borrowed else ""

    def unjudged(self, op: str, finished: bool, chosen: bool) -> Unjudged | None:
        """`finished`: the run holds all of the operator's groups. `chosen`: it left some out on purpose."""
        seen = self._seen.get(op)
        if self.judged(op):
            return None
        lacking = self._why_unpromised(op)

        def unpromised(fate: Phrase) -> Unjudged:
            return Unjudged(Phrase("{first}, and {last}", first=lacking, last=fate) if lacking else fate)

        if seen and "missing" in seen:
            return unpromised(Phrase("no library exports it"))
        if seen and "wrong-signature" in seen:
            return Unjudged(Phrase("its header disagrees with its spec"))
        if chosen or not finished:
            return Unjudged(
                Phrase("its valid calls were left out") if chosen else Phrase("its cases did not all finish")
            )
        if not seen:
            return Unjudged(
                Phrase("it has no case") if seen is None else Phrase("it has no valid call"), is_gap=True
            )
        if "too large" in seen or (self._info.first_phase_only and "accepted" in seen):
            return Unjudged(Phrase("its results were left out"))
        if op in self._info.without_result and "accepted" in seen:
            return unpromised(Phrase("accepted unchecked, since its page defines no result"))
        if lacking and "refused" in seen and "accepted" not in seen:
            return unpromised(Phrase("refused"))
        if op in self._info.unsupported and "accepted" in seen:
            return unpromised(Phrase("accepted with no result checked"))
        return Unjudged(Phrase("none of its valid calls was judged"), is_gap=True)


def _fate(record: Record) -> str:
    outcome, kind = record["outcome"], record.get("kind")
    if kind == "missing-symbol" or (outcome == "observed" and not kind and "status" not in record):
        return "missing"
    if kind == "wrong-signature":
        return kind
    if outcome in ("deviated", "waived") or (outcome == "passed" and result_was_judged(record)):
        return "judged"
    if outcome in ("skipped", "not_run"):
        return outcome
    if outcome == "passed" and record.get("launched"):
        return "empty"
    return "accepted" if record.get("status") == 0 and kind != "rejects-valid" else "refused"
