"""Whether an oracle can tell a right result from a wrong one, on ordinary data."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from aclnn_cts.cases.case import Case
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.draws import FEWEST_TO_JUDGE
from aclnn_cts.compare.filled import with_content
from aclnn_cts.compare.policies import Policy
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, narrow, widen
from aclnn_cts.tensor.dtypes import DTYPES, is_floating

_LEAST_JUDGED = 0.9
_MOST_PASSED = 0.25  # of the calls with floating results
_FEWEST_CHANGED = 4  # elements, below which a wrong result may pass by chance
_FEWEST_CALLS = 2
# So many draws are judged by their distribution, which shows an error of a quarter, but not yet of a tenth.
_MIDDLING_DRAWS = range(FEWEST_TO_JUDGE, 1 << 14)


def _wrong_results(right: Array, dtype: str) -> Iterator[tuple[str, Array]]:
    yield "zeros", np.zeros(right.size, NUMPY_TYPES[dtype])
    if is_floating(dtype) and DTYPES[dtype].size > 1:  # 8-bit floats lie further apart than that
        yield "a result that is 10% low", narrow(widen(right, dtype) * 0.9, dtype)
        yield "a result that is 10% high", narrow(widen(right, dtype) * 1.1, dtype)


@dataclass
class _Tally:
    elements: int = 0
    judged: int = 0
    tried: Counter[str] = field(default_factory=Counter)
    passed: Counter[str] = field(default_factory=Counter)

    def weakness(self, name: str, most_passed: float) -> str | None:
        if self.judged < _LEAST_JUDGED * self.elements:
            return f"only {self.judged / self.elements:.0%} of the elements of {name} are judged"
        for what, count in self.tried.items():
            if count >= _FEWEST_CALLS and self.passed[what] > most_passed * count:
                return f"{what} would pass for {name} in {self.passed[what]} of {count} calls"
        return None


class Strength:
    """Of one operator, on one product."""

    def __init__(self, policy: Policy, is_random: bool) -> None:
        self._policy, self._is_random = policy, is_random
        # By leading dtype and output, and then by the dtypes of the call.
        self._tallies: dict[tuple[str, str], dict[frozenset[str], _Tally]] = defaultdict(
            lambda: defaultdict(_Tally)
        )
        # By output alone. In one dtype zeros may well be right, as when a difference saturates.
        self._of_integers: dict[str, _Tally] = defaultdict(_Tally)

    def add(self, case: Case, answer_key: AnswerKey, answers: list[Array]) -> None:
        tensors, args = case.call.tensors(), case.call.args.values()
        if any(0 in (tensor.strides or ()) for tensor in tensors):  # it repeats one value along an axis
            return
        mix = frozenset([*(one.dtype for one in tensors), *(one for one in args if one in DTYPES)])
        for number, (output, right) in enumerate(zip(answer_key.outputs, answers)):
            judged = answer_key.judge(number, right, self._policy).judged
            if self._is_random and not judged:  # too few draws to tell; the check of randomness has enough
                continue
            tally, dtype = self._tallies[case.group.key, output.name][mix], output.tensor.dtype
            tally.elements += with_content(output.expected, output.tensor)
            tally.judged += judged
            tally, values = (
                tally if is_floating(dtype) else self._of_integers[output.name],
                widen(right, dtype),
            )
            only_zeros = self._is_random and right.size in _MIDDLING_DRAWS
            for what, wrong in islice(_wrong_results(right, dtype), 1 if only_zeros else None):
                if np.count_nonzero(np.isfinite(values) & (widen(wrong, dtype) != values)) >= _FEWEST_CHANGED:
                    tally.tried[what] += 1
                    tally.passed[what] += answer_key.judge(number, wrong, self._policy).wrong is None

    def problems(self) -> Iterator[str]:
        """A dtype is held to its plainest calls, since a conversion may have no defined result."""
        if self._is_random and not self._tallies:
            yield "on ordinary data, no random element is judged"
        for (dtype, name), by_mix in self._tallies.items():
            fewest = min(map(len, by_mix))
            found = [one.weakness(name, _MOST_PASSED) for mix, one in by_mix.items() if len(mix) == fewest]
            if all(found):
                yield f"on ordinary {dtype} data, {found[0]}"
        for name, tally in self._of_integers.items():
            if weakness := tally.weakness(name, 1 - _MOST_PASSED):
                yield f"on ordinary data, {weakness}"
