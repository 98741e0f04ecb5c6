"""A case's launches, held against the answer keys of its calls."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from aclnn_cts.acl.guards import POISONS
from aclnn_cts.acl.messages import StepResult
from aclnn_cts.cases.case import Case
from aclnn_cts.checks.answer import DeviationError
from aclnn_cts.checks.launches import Key, SlicedKey
from aclnn_cts.compare.answer_key import AnswerKey, Finding, Output
from aclnn_cts.compare.draws import Rejection
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.whereabouts import box_of, grid_of
from aclnn_cts.results.model import Measures, WrongElementField, WrongMap
from aclnn_cts.spec.slicing import Member
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.dtypes import is_floating


def _may_be_unwritten(got: Array, blank: Array | None) -> Array:
    """Elements without content, and those that are nothing but poison, as a free one may stay."""
    octets = np.ascontiguousarray(got).view(np.uint8).reshape(got.size, -1)
    is_poison = (octets == octets[:, :1]).all(1) & np.isin(octets[:, 0], POISONS)
    return np.asarray(is_poison if blank is None else is_poison | blank)


def _contents_differ(one: Array, other: Array, blanks: Sequence[Array | None]) -> bool:
    """What neither launch wrote does not count, since each has another poison."""
    if one.size != other.size or one.tobytes() == other.tobytes():
        return one.size != other.size
    written = ~(_may_be_unwritten(one, blanks[0]) & _may_be_unwritten(other, blanks[1]))
    return one[written].tobytes() != other[written].tobytes()


def _first_in_slices(key: SlicedKey, one: StepResult, other: StepResult, found: list[Finding]) -> str | None:
    """An output's first finding is that of the block, whose blanks are those of every slice."""
    firsts: dict[Member, Finding] = {}
    for finding in found:
        firsts.setdefault(finding.output[:2], finding)
    for blocks in key.side_by_side(one, other):
        for (name, member), first in firsts.items():
            mine, theirs = (np.frombuffer(block[name][member], first.got.dtype) for block in blocks)
            if _contents_differ(mine, theirs, [first.judgement.blank] * 2):
                return name
    return None


def _first_of_bytes(one: StepResult, other: StepResult) -> str | None:
    for name, members in (one.outputs or {}).items():
        for pair in zip(members, (other.outputs or {})[name]):
            mine, theirs = (np.frombuffer(member, np.uint8) for member in pair)
            if _contents_differ(mine, theirs, (None, None)):
                return name
    return None


def _map_of(finding: Finding) -> WrongMap:
    name, member, tensor, _ = finding.output
    wrong = np.reshape(np.asarray(finding.judgement.wrong), tensor.shape)
    axis, grid = grid_of(wrong)
    output = f"{name}[{member}]" if member else name
    return WrongMap(output=output, shape=list(tensor.shape), box=box_of(wrong), axis=axis, grid=grid)


class Review:
    def __init__(self, case: Case, keys: Sequence[Key], results: list[StepResult], policy: Policy) -> None:
        self.case, self.keys, self.results, self.policy = case, keys, results, policy
        self.findings: list[tuple[int, Finding]] = []  # with the number of the launch
        self.misshapen: list[tuple[int, Output]] = []
        for launch, result in enumerate(results):
            key = keys[launch // case.repeats]
            if not isinstance(key, AnswerKey):
                self.findings += [(launch, one) for one in key.check(result, policy)]
            elif result.shapes and (output := key.misshapen(result.shapes)):
                self.misshapen.append((launch, output))
            else:
                self.findings += [
                    (launch, one) for one in key.check(result.outputs or {}, result.shapes, policy)
                ]
        self.wrong = [pair for pair in self.findings if pair[1].judgement.wrong is not None]

    @property
    def is_wrong(self) -> bool:
        return bool(self.wrong or self.misshapen)

    @property
    def is_always_wrong(self) -> bool:
        return len({pair[0] for pairs in (self.wrong, self.misshapen) for pair in pairs}) == len(self.results)

    def measures(self) -> Measures:
        findings = [finding for _, finding in self.findings]
        measures: Measures = {
            "launched": True,
            "output_elements": sum([finding.elements for finding in findings]),
            "judged_elements": sum([finding.judged_elements for finding in findings]),
        }
        if floating := [finding for finding in findings if is_floating(finding.output.tensor.dtype)]:
            worst = max(floating, key=lambda finding: finding.judgement.error.ulp)
            error = worst.judgement.error
            measures["error"] = {
                "dtype": worst.output.tensor.dtype,
                "abs": error.abs,
                "rel": error.rel,
                "ulp": error.ulp,
            }
            telling = [finding for _, finding in self.wrong] or floating
            alike = [one for one in telling if one.output.tensor.dtype == worst.output.tensor.dtype]
            if of_bound := max([one.judgement.error.of_bound for one in alike], default=0):
                measures["of_bound"] = float(f"{of_bound:.3g}")
        if self.wrong:
            measures["wrong_elements"] = sum(finding.wrong_elements for _, finding in self.wrong)
            measures["wrong_by"] = max(finding.wrong_by for _, finding in self.wrong)
            first = self.wrong[0][1]
            if not first.extent and not isinstance(first.judgement, Rejection):
                measures["wrong_map"] = _map_of(first)
        elif readings := {text: fits for one in findings for text, fits in one.judgement.readings.items()}:
            measures["readings"] = readings
        return measures

    def of_launch(self, number: int) -> list[Finding]:
        """One for each output with defined content. The others may keep their poison."""
        return [finding for launch, finding in self.findings if launch == number]

    def first_difference(self, one: int, other: int, of: "Review | None" = None) -> str | None:
        """The name of an output whose bits differ between two launches. The other may be `of` another."""
        of = of or self
        for name, shape in self.results[one].shapes.items():
            if shape != of.results[other].shapes[name]:
                return name
        key = self.keys[one // self.case.repeats]
        if isinstance(key, SlicedKey):
            return _first_in_slices(key, self.results[one], of.results[other], self.of_launch(one))
        if isinstance(key, AnswerKey) and key.opaque_because:
            return _first_of_bytes(self.results[one], of.results[other])
        for mine, theirs in zip(self.of_launch(one), of.of_launch(other)):
            if _contents_differ(mine.got, theirs.got, (mine.judgement.blank, theirs.judgement.blank)):
                return mine.output.name
        return None

    def mistake(self) -> DeviationError | None:
        """Wrong values are `imprecise` if the vendor's standard passes them all."""
        for launch, (name, _, tensor, _) in self.misshapen:
            actual = f"it has the shape {list(self.results[launch].shapes[name])}{self._which_call(launch)}"
            return DeviationError(
                "wrong-result", f"the launch gives {name} the shape {list(tensor.shape)}", actual
            )
        if not (gross := self.wrong):
            return None
        if self.policy.accuracy != "vendor":
            gross = Review(self.case, self.keys, self.results, replace(self.policy, accuracy="vendor")).wrong
        outputs = [(launch, finding.output[:2]) for launch, finding in gross]
        launch, finding = next(
            (one for one in self.wrong if (one[0], one[1].output[:2]) in outputs), self.wrong[0]
        )
        alike = [one for n, one in self.wrong if (n, one.output[:2]) == (launch, finding.output[:2])]
        expected, actual = finding.describe(sum(one.wrong_elements for one in alike[1:]))
        return DeviationError(
            "wrong-result" if gross else "imprecise",
            expected,
            actual + self._which_call(launch),
            crc32(finding.got.tobytes()),
            self._first_wrong(launch, finding),
        )

    def _which_call(self, launch: int) -> str:
        number = launch // self.case.repeats
        return f" (call {number + 1} of the sequence: {self.case.calls[number]})" if number else ""

    def _first_wrong(self, launch: int, finding: Finding) -> WrongElementField | None:
        if isinstance(finding.judgement, Rejection):  # a random element has no right value
            return None
        name, member, tensor, expected = finding.output
        place = finding.wrong[0]
        return {
            "call": launch // self.case.repeats,
            "output": name,
            "member": member,
            "index": finding.index_of(place),
            "right": str(complex(expected.one_answer(tensor)[place])),
        }

    def unchecked_because(self) -> str | None:
        for _, finding in self.findings:
            if finding.got.size and not finding.judgement.bounded:
                return f"launched, but nothing could be demanded of {finding.output.name} on this data"
        if dropped := sum(result.folded.dropped for result in self.results if result.folded):
            return f"launched, but {dropped} slices with bits of their own found no room to be judged"
        key = self.keys[0].key if isinstance(self.keys[0], SlicedKey) else self.keys[0]
        if isinstance(key, AnswerKey) and key.opaque_because:
            return f"launched, but the page defines no result: {key.opaque_because}"
        if isinstance(key, AnswerKey) and not any(finding.got.size for _, finding in self.findings):
            for name, why in key.undefined.items():
                return f"launched, but {name} has no defined content: {why}"
        return None
