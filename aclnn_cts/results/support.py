"""What products support of one operator: as its page says, and as runs showed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aclnn_cts.results.capability import (
    FRAMEWORK_TAGS,
    MISSING,
    NOT_TESTED,
    REFUSED,
    Capabilities,
    Feature,
    Finding,
    documented_of,
    leaves_out_tags,
    promise_of,
    promised,
)
from aclnn_cts.results.coverage import exceeds_max_elements
from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.results.scope import narrowed_by
from aclnn_cts.results.store import StoredRun
from aclnn_cts.results.summary import op_of
from aclnn_cts.results.text import printable
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.products import products
from aclnn_cts.spec.releases import age, releases
from aclnn_cts.spec.tags import TAGS


@dataclass(frozen=True)
class Answer:
    product: str
    aspect: str
    name: str
    documented: str  # yes, no or unclear
    since: str | None  # the release from which it has been documented, or the later one that will
    observed: str = NOT_TESTED
    evidence: str = ""
    run: str | None = None
    cann_version: str | None = None
    hardware: bool | None = None


@dataclass(frozen=True)
class LeftOut:
    mode: str
    says: str
    when: str
    products: list[str]


def _findings(run: StoredRun, op: str) -> dict[Feature, Finding]:
    capabilities, recorded = Capabilities(run.info), Counter[str]()
    for record in run.records(op):
        capabilities.add(record)
        recorded[record["group"]] += 1
    groups = {group for group in run.info.groups if op_of(group) == op}
    too_large = run.info.max_elements and any(exceeds_max_elements(one, run.info) for one in run.records())
    narrowed = narrowed_by(run.info, bool(too_large))
    return capabilities.findings(op, whole=not narrowed and groups <= run.finished(recorded))


class Support:
    def __init__(
        self, source: Source, keys: Sequence[str], asked: Sequence[Feature], runs: Sequence[StoredRun]
    ) -> None:
        self.source, self.spec = source, (spec := source.spec)
        self.notes: list[str] = []
        self.answers: list[Answer] = []
        self.left_out = [
            LeftOut(name, mode.says, mode.when, own)
            for name, mode in spec.left_out.items()
            if (own := [key for key in keys if key in spec.products and name in spec.left_out_on(key)])
        ]
        witnesses = [(run, _findings(run, spec.op)) for run in runs if self._counts(run, keys)]
        anywhere = {
            feature
            for release, one in source.in_each_release.items()
            for key in (one.products if age(release) >= age(source.release) else ())
            for feature in promised(documented_of(one, key))
        }
        anywhere.update(feature for _, findings in witnesses for feature in _surprises(findings))
        if any(leaves_out_tags(spec, key) for key in spec.products):
            anywhere.add(FRAMEWORK_TAGS)
        # The answer on such a format leaves out the tensors that a framework gives it to.
        if FRAMEWORK_TAGS in anywhere and any(feature.name in TAGS.values() for feature in asked):
            asked = [*asked, FRAMEWORK_TAGS]
        for key in keys:
            self._answer(key, asked or sorted(anywhere, key=lambda feature: feature.place), witnesses)

    def _counts(self, run: StoredRun, keys: Sequence[str]) -> bool:
        info = run.info
        if info.target.nature == "reference":
            self.notes.append(f"{run.folder} is a reference run, not a hardware result, and does not count.")
        elif info.product not in keys:
            self.notes.append(f"{run.folder} ran on {info.product}, and does not count.")
        elif self.spec.op not in info.operators:
            self.notes.append(f"{run.folder} did not run {self.spec.op}.")
        else:
            self.notes += [] if info.target.hardware else [f"{run.folder}: {NOT_HARDWARE}"]
            if info.release not in (None, self.source.release):
                self.notes.append(
                    f"{run.folder} was judged by the pages of CANN {info.release}; see --release."
                )
            elif info.documented.get(self.spec.op) != documented_of(self.spec, info.product):
                self.notes.append(f"{run.folder} was judged by a spec that lists other dtypes or formats.")
            return True
        return False

    def _answer(
        self, key: str, features: Sequence[Feature], witnesses: list[tuple[StoredRun, dict[Feature, Finding]]]
    ) -> None:
        documented = documented_of(self.spec, key)
        for feature in features:
            question = (
                key,
                feature.aspect,
                feature.name,
                promise_of(documented, feature),
                self._since(key, feature),
            )
            self.answers += [
                Answer(
                    *question,
                    *findings.get(feature, Finding(NOT_TESTED)),
                    run=str(run.folder),
                    cann_version=run.info.target.cann_version,
                    hardware=run.info.target.hardware,
                )
                for run, findings in witnesses
                if run.info.product == key
            ] or [Answer(*question)]

    def _since(self, key: str, feature: Feature) -> str | None:
        if not self.spec.is_vendors:
            return None
        return self.source.since(lambda spec: promise_of(documented_of(spec, key), feature) == "yes")

    def lines(self) -> Iterator[str]:
        spec = self.spec
        yield f"{spec.op}, tensor `{spec.lead_name}`, as documented for CANN {spec.release}"
        if not spec.products:
            yield "That release has no page for it."
        # Names with the same answer share a line.
        rows: dict[str, dict[tuple[str, ...], list[str]]] = defaultdict(lambda: defaultdict(list))
        for answer in self.answers:
            rows[answer.product][answer.aspect, _since(answer), answer.documented, _observed(answer)].append(
                answer.name
            )
        for key, answers in rows.items():
            lacking = "" if key in spec.products else ": the operator is not documented for this product"
            yield f"\n{key} ({products()[key].title}){lacking}"
            for (aspect, since, documented, observed), names in answers.items():
                gloss = ", which PyTorch gives to 3, 4 and 5 axes" if aspect == FRAMEWORK_TAGS.aspect else ""
                yield f"  {aspect} {' '.join(names)}{gloss}{since}"
                yield f"      documented: {documented:<9}observed: {observed}"
        if self.left_out:
            yield "\nThe spec leaves out these modes. No answer covers them, and their calls are open:"
            for one in self.left_out:
                yield printable(f"  {one.mode} ({' '.join(one.products)}): {one.says}")
        if self.notes:
            yield ""
            yield from map(printable, self.notes)


def _surprises(findings: dict[Feature, Finding]) -> list[Feature]:
    return [
        feature
        for feature, finding in findings.items()
        if finding.state not in (REFUSED, NOT_TESTED, MISSING)
    ]


def _since(answer: Answer) -> str:
    if answer.since is None:
        return ""
    if answer.documented != "yes":
        return f" (only from {answer.since})"
    return f" (since {answer.since}{' or before' if answer.since == releases()[0] else ''})"


def _observed(answer: Answer) -> str:
    if answer.run is None:
        return answer.observed
    version = answer.cann_version and f"CANN {answer.cann_version}"
    source = ", ".join(
        filter(None, [answer.run, version, None if answer.hardware else "stand-in, not hardware"])
    )
    return printable(f"{answer.observed} ({'; '.join(filter(None, [answer.evidence, source]))})")
