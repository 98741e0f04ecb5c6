"""What a run shows of each dtype and format of an operator's leading tensor, and of a framework's tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from aclnn_cts.cases.plan import TAGGED
from aclnn_cts.language import Phrase
from aclnn_cts.results.basis import differs_from_page
from aclnn_cts.results.coverage import result_was_judged
from aclnn_cts.results.kinds import FATAL, KINDS, OF_FIRST_PHASE
from aclnn_cts.results.model import Documented, Record, RunInfo
from aclnn_cts.results.text import count_of_cases, joined
from aclnn_cts.spec.model import Spec
from aclnn_cts.spec.tags import TAG_RULE, TAGS
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMATS

WORKS = "works"
REFUSED = "refused as documented"
BROKEN = "documented but broken"
ACCEPTED = "undocumented but accepted"
UNDOCUMENTED_WORKS = "undocumented, works"
UNDOCUMENTED_WRONG = "undocumented and wrong"
REFUSED_WRONGLY = "refused wrongly"
MISSING = "missing"
UNCHECKED = "unchecked"
NOT_TESTED = "not tested"
# Of what no page of the target's release promises or forbids, as a framework's tags.
IN_PART = "works in part"
UNPROMISED = "refused"
TAGS_BROKEN = "broken"
NO_RESULT_CHECKED = Phrase("accepted, but no result was checked")  # an evidence

_ABSENT = Phrase("no library exports it")
_NARROWED = Phrase("in a narrowed or unfinished run")
_WITHOUT_RESULT = {
    "refused": partial(Phrase, "{n:,} refused"),
    "accepted": partial(Phrase, "{n:,} unchecked"),
    "skipped": partial(Phrase, "{n:,} skipped"),
    "not_run": partial(Phrase, "{n:,} not run"),
}

_PLACES = {name: place for place, name in enumerate([*DTYPES, *FORMATS])}


class Feature(NamedTuple):
    aspect: str  # `dtype`, `format` or `tags`
    name: str

    @property
    def place(self) -> tuple[str, int, str]:
        return self.aspect, _PLACES.get(self.name, len(_PLACES)), self.name


FRAMEWORK_TAGS = Feature("tags", "/".join(TAGS.values()))


class Showing(NamedTuple):
    state: str
    evidence: str = ""


def documented_of(spec: Spec, product: str) -> Documented:
    lead = spec.params[spec.lead_name]
    if product not in spec.products:
        return Documented(lead=spec.lead_name)
    return Documented(
        lead=spec.lead_name,
        dtypes=lead.dtypes_on(product),
        formats=lead.formats_on(product),
        unclear=lead.unclear_on(product),
    )


def leaves_out_tags(spec: Spec, product: str) -> bool:
    """The page gives some tensor a rank that a framework tags, and does not list the tag."""
    ranked = [p for p in spec.params.values() if p.holds_tensors and (p.rank or not p.shape)]
    return any(
        (not param.rank or param.rank[0] <= rank <= param.rank[1]) and tag not in param.formats_on(product)
        for param in ranked
        for rank, tag in TAGS.items()
    )


def promised(documented: Documented) -> list[Feature]:
    return [
        *(Feature("dtype", name) for name in documented.dtypes),
        *(Feature("format", name) for name in documented.formats),
    ]


def promise_of(documented: Documented, feature: Feature) -> Literal["yes", "no", "unclear"]:
    if feature.name in (documented.dtypes if feature.aspect == "dtype" else documented.formats):
        return "yes"
    return "unclear" if feature.name in documented.unclear else "no"


def sighting_of(record: Record) -> str:
    """A kind of deviation, or what else became of the case. A waiver does not make a dtype work."""
    outcome = record["outcome"]
    if outcome in ("skipped", "not_run"):
        return "not_run" if "kind" in record else outcome
    if record.get("kind") == "accepts-invalid" and result_was_judged(record):
        return "right"
    if differs_from_page(record) and "status" in record:
        is_refused = record["status"] or record["kind"] == "rejects-valid"
        return "refused" if is_refused else "right" if record.get("judged_elements") else "accepted"
    if "kind" in record:
        return record["kind"]
    if "status" not in record:
        return "missing-symbol"  # an open call that returned nothing and did not crash
    if record.get("launched") and outcome == "passed":
        return "right" if result_was_judged(record) else "empty"
    return "refused" if record["status"] else "accepted"


def _went_wrong(record: Record) -> bool:
    """It deviated in more than what its first phase made of a call that breaks a rule."""
    if record["outcome"] not in ("deviated", "waived") or record["kind"] in OF_FIRST_PHASE:
        return False
    if record["kind"] in FATAL and record["call"] == "invalid":
        return record.get("status") == 0 or record.get("actual", "").endswith("in the launch")
    return True


def _is_about_tags(record: Record) -> bool:
    """On an undocumented product the rule is the same for all calls, so the id tells."""
    rule = record["rule"]
    return rule == TAG_RULE or (rule == "product-supported" and f"{TAGGED}," in record["id"])


def _tags_in(record: Record) -> list[str | None]:
    """For each tensor of a rank that has a tag, that tag, or None if it lacks it."""
    members = (one for arg in record["args"].values() for one in (arg if isinstance(arg, list) else [arg]))
    tensors = (one for one in members if isinstance(one, dict) and "shape" in one)
    pairs = ((TAGS.get(len(tensor["shape"])), tensor.get("format")) for tensor in tensors)
    return [tag if tag == own else None for tag, own in pairs if tag]


class Capabilities:
    def __init__(self, info: RunInfo) -> None:
        self._documented = info.documented
        self._wrong: set[tuple[str, str, str]] = set()  # operator, aspect and name
        self._seen: dict[str, dict[tuple[str, str], Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._tagged: dict[str, Counter[str]] = defaultdict(Counter)
        self._right_tags: dict[str, set[str | None]] = defaultdict(set)

    def _add_tagged(self, record: Record) -> None:
        sighting, tags = sighting_of(record), _tags_in(record)
        # A framework tags all the tensors or none, so only a fault tells anything of a mixture.
        if None not in tags or sighting in KINDS:
            self._tagged[record["op"]][sighting] += 1
            self._right_tags[record["op"]].update(tags if sighting == "right" else ())

    def add(self, record: Record) -> None:
        if _is_about_tags(record):
            self._add_tagged(record)
            return
        rule, dtype, tensor_format = record["rule"], record["dtype"], record["tensor_format"]
        if rule and (documented := self._documented.get(record["op"])):
            # Only a call whose fault is the leading tensor's dtype or format says anything of that.
            fault = rule.removeprefix(f"{documented.lead}-") if rule.startswith(f"{documented.lead}-") else ""
            if rule != "product-supported":
                about_dtype = fault == "dtype" or (fault == "unclear" and dtype in documented.unclear)
                about_format = fault == "format" or (fault == "unclear" and not about_dtype)
                dtype, tensor_format = dtype if about_dtype else None, tensor_format if about_format else None
        elif rule:
            return
        seen, sighting = self._seen[record["op"]], sighting_of(record)
        for key in (("dtype", dtype or ""), ("format", tensor_format or "")):
            if key[1]:
                seen[key][sighting] += 1
                if _went_wrong(record):
                    self._wrong.add((record["op"], *key))

    def showings(self, op: str, whole: bool) -> dict[Feature, Showing]:
        """`whole` says that the run is not narrowed, and finished all of the operator's groups."""
        if op not in self._documented:
            return {}
        listed, seen = promised(self._documented[op]), self._seen[op]
        found = {
            Feature(*key): _of_unlisted(sightings, (op, *key) in self._wrong, whole)
            for key, sightings in seen.items()
        }
        if op in self._tagged:
            found[FRAMEWORK_TAGS] = _of_tags(self._tagged[op], self._right_tags[op], whole)
        return found | {feature: _of_listed(seen.get(feature, Counter()), whole) for feature in listed}


def showing_of(records: Iterable[Record], is_listed: bool, whole: bool) -> Showing:
    """Of any cases that have something in common, which the page lists or does not."""
    seen, wrong = Counter[str](), False
    for record in records:
        seen[sighting_of(record)] += 1
        wrong |= _went_wrong(record)
    return _of_listed(seen, whole) if is_listed else _of_unlisted(seen, wrong, whole)


def _faults(seen: Counter[str]) -> str:
    kinds = [Phrase(kind) for kind in KINDS if seen[kind]]
    tried = seen.total() - seen["skipped"] - seen["not_run"]
    if not kinds:
        return ""
    faulty = sum(seen[kind] for kind in kinds)
    return Phrase("{kinds} in {n:,} of {cases}", kinds=joined(kinds), n=faulty, cases=count_of_cases(tried))


def _with_others(right: str, seen: Counter[str]) -> str:
    """With the cases that showed no result."""
    return joined([right, *(said(n=seen[one]) for one, said in _WITHOUT_RESULT.items() if seen[one])])


def _of_listed(seen: Counter[str], whole: bool) -> Showing:
    if seen["missing-symbol"]:
        return Showing(MISSING, _ABSENT)
    if faults := _faults(seen):
        return Showing(BROKEN, faults)
    if seen["not_run"]:
        return Showing(NOT_TESTED, Phrase("{cases} could not be run", cases=count_of_cases(seen["not_run"])))
    if seen["refused"] and not (seen["right"] or seen["accepted"]):
        return Showing(UNPROMISED, count_of_cases(seen["refused"]))
    if seen["accepted"] and not seen["right"]:
        return Showing(UNCHECKED if whole else NOT_TESTED, NO_RESULT_CHECKED)
    if not seen["right"]:
        return Showing(NOT_TESTED)
    right = count_of_cases(seen["right"])
    if not whole:
        return Showing(NOT_TESTED, joined([Phrase("{cases} passed", cases=right), _NARROWED]))
    return Showing(IN_PART if seen["refused"] else WORKS, _with_others(right, seen))


def _of_tags(seen: Counter[str], right: set[str | None], whole: bool) -> Showing:
    showing = _of_listed(seen, whole)
    if showing.state == BROKEN:
        return showing._replace(state=TAGS_BROKEN)
    if showing.state in (WORKS, IN_PART):
        tags = ", ".join(tag for tag in TAGS.values() if tag in right)
        said = Phrase("{cases} right with {tags}", cases=count_of_cases(seen["right"]), tags=tags)
        return showing._replace(evidence=_with_others(said, seen))
    return showing


def _of_unlisted(seen: Counter[str], wrong: bool, whole: bool) -> Showing:
    if seen["missing-symbol"]:
        return Showing(MISSING, _ABSENT)
    if seen["wrong-signature"]:
        return Showing(NOT_TESTED, Phrase("its header disagrees with its spec"))
    if wrong:
        return Showing(UNDOCUMENTED_WRONG, _faults(seen))
    if seen["right"]:
        evidence = _with_others(Phrase("{cases} right", cases=count_of_cases(seen["right"])), seen)
        if not whole:
            return Showing(ACCEPTED, joined([evidence, _NARROWED]))
        if seen["not_run"] or any(seen[kind] for kind in FATAL):
            parts = list(filter(None, [evidence, _faults(seen)]))
            return Showing(ACCEPTED, joined(parts, partial(Phrase, "{first}; {last}")))
        return Showing(UNDOCUMENTED_WORKS, evidence)
    # A library may accept an empty call before it looks at the dtype, and refuse every other.
    if seen["accepts-invalid"] or seen["accepted"] or (seen["empty"] and not seen["refused"]):
        return Showing(ACCEPTED, _faults(seen) or Phrase("no result was checked"))
    if faults := _faults(seen):
        return Showing(REFUSED_WRONGLY, faults)
    return Showing(REFUSED, count_of_cases(seen["refused"])) if seen["refused"] else Showing(NOT_TESTED)
