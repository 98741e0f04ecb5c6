"""Expectations for outputs that have several right answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare.expected import Expected, Judgement, Readings, flat
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.tolerance import Error
from aclnn_cts.tensor.codecs import Array, widen
from aclnn_cts.tensor.descriptors import Tensor

_MOST_ELEMENTS_ASKED = 4096  # smaller cases tell as much, and each answer costs a comparison
_NO_ANSWER = "in another way"


class Question(NamedTuple):
    """What a page leaves open, and the answer that each option stands for, if any."""

    text: str
    answers: Sequence[str | None]


class Alternatives(Expected):
    """With a `question`, the report says which of its answers the target took."""

    def __init__(self, options: Iterable[Expected], question: Question | None = None) -> None:
        self._remaining = iter(options)
        self._made = [next(self._remaining)]
        self.question = question
        self.arithmetic = self._made[0].arithmetic

    @property
    def options(self) -> Iterator[Expected]:
        yield from self._made
        for option in self._remaining:
            self._made.append(option)
            yield option

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        failures: list[Judgement] = []
        for option in self.options:
            judgement = option.judge(got, out, policy)
            if judgement.wrong is None:
                break
            failures.append(judgement)
        else:
            judgement = self._joined(failures)
        if judgement.wrong is None and self.question and got.size <= _MOST_ELEMENTS_ASKED:
            readings = self._readings(self.question, got, out, policy)
            return judgement._replace(readings=judgement.readings | readings)
        return judgement

    def _joined(self, failures: list[Judgement]) -> Judgement:
        """Where no option is right as a whole."""
        raise NotImplementedError

    def _readings(self, question: Question, got: Array, out: Tensor, policy: Policy) -> Readings:
        """Nothing, unless this result tells the answers apart."""
        named = [(answer, option) for answer, option in zip(question.answers, self.options) if answer]
        if len(answers := {answer for answer, _ in named}) < 2:
            return {}
        fitting = {answer for answer, option in named if option.judge(got, out, policy).wrong is None}
        return {} if fitting == answers else {question.text: sorted(fitting) or [_NO_ANSWER]}

    def one_answer(self, out: Tensor) -> Array:
        return self._made[0].one_answer(out)


class OneOf(Alternatives):
    """The whole result must follow one of several readings. Later ones are made only if needed."""

    def _joined(self, failures: list[Judgement]) -> Judgement:
        return min(failures, key=lambda failure: int(np.count_nonzero(failure.wrong)))  # type: ignore[arg-type]


class EachOf(Alternatives):
    """Every element may follow any of several expectations."""

    def __init__(self, *options: Expected, question: Question | None = None) -> None:
        super().__init__(options, question)
        self.arithmetic = any(option.arithmetic for option in options)

    def _joined(self, failures: list[Judgement]) -> Judgement:
        return each_by_any(failures)


def each_by_any(failures: Sequence[Judgement]) -> Judgement:
    """An element is wrong only if it is so in each."""
    wrong = np.logical_and.reduce([one.wrong for one in failures if one.wrong is not None])
    judged, bounded = min(one.judged for one in failures), min(one.bounded for one in failures)
    blanks = [one.blank for one in failures if one.blank is not None]
    blank = np.logical_or.reduce(blanks) if blanks else None
    if wrong.any():
        return Judgement(wrong, min(failure.error for failure in failures), judged, bounded, blank=blank)
    return Judgement(None, Error(), judged, bounded, blank=blank)


class Satisfies(Expected):
    """Where right results are too many to list: `usual`, or whatever `test` marks as right.

    `test` gets the result wide and in the output's shape, and returns a mask. If `always`, it alone decides.
    """

    def __init__(
        self, usual: Expected, test: Callable[[torch.Tensor], torch.Tensor], always: bool = False
    ) -> None:
        self.usual, self.test, self.always = usual, test, always
        self.arithmetic = usual.arithmetic

    def judge(self, got: Array, out: Tensor, policy: Policy) -> Judgement:
        judgement = self.usual.judge(got, out, policy)
        if judgement.wrong is None and not self.always:
            return judgement
        result = torch.from_numpy(widen(got, out.dtype).reshape(out.shape))
        good = flat(self.test(result), out, broadcast=True)
        return (
            judgement._replace(wrong=None, error=Error()) if good.all() else judgement._replace(wrong=~good)
        )

    def one_answer(self, out: Tensor) -> Array:
        return self.usual.one_answer(out)
