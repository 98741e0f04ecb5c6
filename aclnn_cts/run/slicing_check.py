"""Whether a spec's `independent` and `piecewise` agree with its oracle, on small calls."""

from collections.abc import Iterator

import numpy as np

from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.answer_key import AnswerKey, Finding, Output
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.piecewise import pieces
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.slicing import Member, independent_axes, may_be_piecewise, with_size
from aclnn_cts.tensor.codecs import Array, narrow
from aclnn_cts.tensor.periodic import Periodic, along

_MOST_CALLS = 40
_WINDOWS = 5  # into about so many an output is cut


def _answer(output: Output) -> Array:
    return narrow(output.expected.one_answer(output.tensor), output.tensor.dtype).reshape(output.tensor.shape)


class SlicingCheck:
    """The reference computes the largest calls by the same slices, so a run would not show a wrong one."""

    def __init__(self, contract: Contract, policy: Policy) -> None:
        self._contract, self._oracle, self._policy = contract, Oracle(contract), policy
        self._calls = 0
        self.problems: dict[str, str] = {}  # by the spec's key

    def add(self, call: Call, inputs: Inputs, key: AnswerKey) -> None:
        if self._calls == _MOST_CALLS or not all(tensor.numel for tensor in call.tensors()):
            return
        self._calls += 1
        answers = {output[:2]: _answer(output) for output in key.outputs}
        for name, parts in (("independent", self._slices), ("piecewise", self._windows)):
            for output, got in parts(call, inputs, answers):
                got = np.ascontiguousarray(got).reshape(-1)
                if (judgement := output.expected.judge(got, output.tensor, self._policy)).wrong is not None:
                    wanted, actual = Finding(output, got, judgement).describe()
                    problem = f"for a part of {call} it wants {wanted}, and the whole has {actual}"
                    self.problems.setdefault(name, problem)

    def _slices(
        self, call: Call, inputs: Inputs, answers: dict[Member, Array]
    ) -> Iterator[tuple[Output, Array]]:
        for size, axes in independent_axes(self._contract, call):
            part = slice(size // 2, size)
            own = {
                name: [
                    np.ascontiguousarray(array[along(axes[name, n], part)]) if (name, n) in axes else array
                    for n, array in enumerate(arrays)
                ]
                for name, arrays in inputs.items()
            }
            key = AnswerKey(self._contract, self._oracle, with_size(call, axes, size - part.start), own)
            yield from ((one, answers[one[:2]][along(axes[one[:2]], part)]) for one in key.outputs)

    def _windows(
        self, call: Call, inputs: Inputs, answers: dict[Member, Array]
    ) -> Iterator[tuple[Output, Array]]:
        if (
            answers
            and all(tensor.rank for tensor in call.tensors()[:1])
            and may_be_piecewise(self._contract, call)
        ):
            own = {
                (name, n): Periodic(one, {})
                for name, arrays in inputs.items()
                for n, one in enumerate(arrays)
            }
            for output, _, part in pieces(
                self._contract, call, own, max(one.size for one in answers.values()) // _WINDOWS + 1
            ):
                yield output, answers[output[:2]].reshape(-1)[part]
