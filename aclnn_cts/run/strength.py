"""Whether an oracle can tell a right result from a wrong one, on ordinary data."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from aclnn_cts.cases.arrays import NUMPY_TYPES, Array, narrow, widen
from aclnn_cts.cases.case import Case
from aclnn_cts.compare.expected import is_floating
from aclnn_cts.compare.oracle import Expectation
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.enums import DTYPES

_LEAST_JUDGED = 0.9
# Of the calls, how many a wrong result may pass. For integers it is often another right one, as when
# a difference saturates at 0 or a mean is rounded the other way.
_MOST_PASSED = {True: 0.25, False: 0.9}
_FEWEST_CHANGED = 4  # elements, below which a wrong result may pass by chance
_FEWEST_CALLS = 2


def _wrong_results(right: Array, dtype: str) -> Iterator[tuple[str, Array]]:
    yield "zeros", np.zeros(right.size, NUMPY_TYPES[dtype])
    if is_floating(dtype) and DTYPES[dtype].size > 1:  # 8-bit floats lie further apart than that
        yield "a result that is 10% low", narrow(widen(right, dtype) * 0.9, dtype)
        yield "a result that is 10% high", narrow(widen(right, dtype) * 1.1, dtype)


@dataclass
class _Tally:
    floating: bool = False
    calls: int = 0
    elements: int = 0
    judged: int = 0
    tried: Counter[str] = field(default_factory=Counter)
    passed: Counter[str] = field(default_factory=Counter)

    def weakness(self, name: str) -> str | None:
        if self.judged < _LEAST_JUDGED * self.elements:
            return f"only {self.judged / self.elements:.0%} of the elements of {name} are judged"
        for what, count in self.tried.items():
            if count >= _FEWEST_CALLS and self.passed[what] > _MOST_PASSED[self.floating] * count:
                return f"{what} would pass for {name} in {self.passed[what]} of {count} calls"
        return None


class Strength:
    """Of one operator. Each leading dtype is held to its commonest mix of dtypes, since a rare one may
    convert most results to a dtype that cannot hold them."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._tallies: dict[tuple[str, str], dict[frozenset[str], _Tally]] = defaultdict(
            lambda: defaultdict(_Tally)
        )

    def add(self, case: Case, expectation: Expectation, answers: list[Array]) -> None:
        mix = frozenset(tensor.dtype for tensor in case.call.tensors())
        for number, (output, right) in enumerate(zip(expectation.outputs, answers)):
            tally, dtype = self._tallies[case.group.key, output.name][mix], output.tensor.dtype
            tally.floating = is_floating(dtype)
            tally.calls += 1
            tally.elements += right.size
            tally.judged += expectation.judge(number, right, self._policy).judged
            values = widen(right, dtype)
            for what, wrong in _wrong_results(right, dtype):
                if np.count_nonzero(np.isfinite(values) & (widen(wrong, dtype) != values)) >= _FEWEST_CHANGED:
                    tally.tried[what] += 1
                    tally.passed[what] += expectation.judge(number, wrong, self._policy).wrong is None

    def problems(self) -> Iterator[str]:
        for (dtype, name), by_mix in self._tallies.items():
            usual = max(by_mix, key=lambda mix: (by_mix[mix].calls, -len(mix)))
            if weakness := by_mix[usual].weakness(name):
                yield f"on ordinary {' and '.join(sorted(usual | {dtype}))} data, {weakness}"
