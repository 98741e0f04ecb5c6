"""What an operator's oracle demands of one launch, and holding results against that."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.alternatives import each_by_any
from aclnn_cts.compare.draws import Rejection
from aclnn_cts.compare.expected import Expected, Judgement, Undefined, Unsafe
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.related import Jointly, Shaped
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, widen, without_subnormals
from aclnn_cts.tensor.descriptors import Shape, Tensor, tensors_in


class Output(NamedTuple):
    name: str
    member: int  # its place in a tensor list
    tensor: Tensor
    expected: Expected


class Extent(NamedTuple):
    """What a finding stands for, where its elements are only a block or a window of the output."""

    whole: Tensor
    locate: Callable[[Shape], Shape]  # in the whole output, of an element of the finding
    elements: int
    judged: int  # of a block, in proportion
    wrong: int
    wrong_by: float = 0.0  # of further findings, which it has taken over


class Finding(NamedTuple):
    """An output's elements, and what their expectation makes of them."""

    output: Output
    got: Array
    judgement: Judgement
    extent: Extent | None = None

    @property
    def elements(self) -> int:
        return self.extent.elements if self.extent else self.got.size

    @property
    def judged_elements(self) -> int:
        return self.extent.judged if self.extent else self.judgement.judged

    @property
    def wrong_elements(self) -> int:
        return self.extent.wrong if self.extent else self.wrong.size

    def index_of(self, place: int) -> list[int]:
        """In the whole output."""
        index = tuple(map(int, np.unravel_index(place, self.output.tensor.shape)))
        return list(self.extent.locate(index) if self.extent else index)

    @property
    def wrong(self) -> Array:
        """The flat indices of the wrong elements."""
        return np.flatnonzero(() if self.judgement.wrong is None else self.judgement.wrong)

    def _wide(self, places: Array) -> tuple[Array, Array]:
        tensor, got = self.output.tensor, self.got[places]
        have = got.view(np.uint8) if tensor.dtype == "BOOL" else widen(got, tensor.dtype)
        return have, self.output.expected.one_answer(tensor)[places]

    @property
    def wrong_by(self) -> float:
        """The largest distance of a wrong element; the largest float where one side is not finite."""
        if isinstance(self.judgement, Rejection):  # a random element has no right value
            return 0.0
        have, wanted = (one.astype(np.result_type(one, np.float64)) for one in self._wide(self.wrong))
        distances = np.nan_to_num(np.abs(have - wanted), nan=sys.float_info.max)
        return float(distances.max(initial=self.extent.wrong_by if self.extent else 0))

    def describe(self, others_wrong: int = 0) -> tuple[str, str]:
        """What was expected of the first wrong element, and what happened."""
        name, member, tensor, _ = self.output
        wrong, total = self.wrong, (self.extent.whole if self.extent else tensor).numel
        element = f"{name}{f'[{member}]' if member else ''}{self.index_of(wrong[0])}"
        have, wanted = self._wide(wrong[:1])
        actual = (
            f"{element} = {have.item()}; {self.wrong_elements + others_wrong} of {total} elements are wrong"
        )
        if not isinstance(told := self.judgement, Rejection):
            return f"{element} = {wanted.item()}", actual
        return (
            (f"in {name}, {told.demand}", told.found) if told.found else (f"{element} {told.demand}", actual)
        )


class AnswerKey:
    """What one launch must produce."""

    def __init__(self, contract: Contract, oracle: Oracle, call: Call, inputs: Inputs) -> None:
        self._contract, self._oracle, self._call, self._inputs = contract, oracle, call, inputs
        self.undefined: dict[str, str] = {}  # outputs that have elements but no content, with the reason
        self.unsafe_because: str | None = None
        self.outputs = self._consult(inputs)
        # Why the operator has no result. It writes its outputs all the same, so their bits must repeat.
        self.opaque_because = contract.spec.undefined

    def _consult(self, inputs: Inputs) -> list[Output]:
        contract = self._contract
        answers = self._oracle.answers(contract, self._call, inputs)
        outputs = []
        for name, expected in zip(contract.outputs, answers, strict=True):
            tensors = tensors_in(self._call.args[name])
            members = expected if isinstance(expected, list) else [expected] * len(tensors)
            for member, (tensor, one) in enumerate(zip(tensors, members, strict=True)):
                if contract.params[name].shape_from_data and not isinstance(one, Undefined):
                    if not isinstance(one, Shaped):
                        raise TypeError(f"{name} takes its shape from the data, so return Shaped for it")
                    tensor, one = replace(tensor, shape=tuple(one.shape), strides=None), one.expected
                if isinstance(one, Unsafe):
                    self.unsafe_because = one.why
                if isinstance(one, Expected):
                    outputs.append(Output(name, member, tensor, one))
                elif isinstance(one, Undefined) and tensor.numel:
                    self.undefined[name] = one.why
                elif tensor.numel:
                    raise TypeError(
                        f"it gives {'None' if one is None else type(one).__name__} for {name}; return Bits, "
                        "Exact or Close, or Undefined(why) for an output without defined content"
                    )
        return outputs

    @cached_property
    def _flushed(self) -> list[Output] | None:
        """For a device that reads subnormal inputs as zero; None if there are none."""
        inputs = {
            name: [without_subnormals(a, t.dtype) for a, t in zip(arrays, tensors_in(self._call.args[name]))]
            for name, arrays in self._inputs.items()
        }
        changed = any(new is not old for name in inputs for new, old in zip(inputs[name], self._inputs[name]))
        return self._consult(inputs) if changed else None

    @cached_property
    def if_flushed(self) -> list[Output] | None:
        """Another reading of the same elements. There is none where flushing changes a shape."""
        same = self._flushed and [one.tensor for one in self._flushed] == [one.tensor for one in self.outputs]
        return self._flushed if same else None

    def misshapen(self, shapes: Mapping[str, Shape]) -> Output | None:
        """The first output whose launch gave it a wrong shape."""
        outputs = self._of_shapes(shapes)
        return next(
            (one for one in outputs if shapes.get(one.name, one.tensor.shape) != one.tensor.shape), None
        )

    def _of_shapes(self, shapes: Mapping[str, Shape]) -> list[Output]:
        """Subnormal numbers that count as zero may change a shape."""

        def fit(outputs: list[Output]) -> bool:
            return all(shapes.get(one.name, one.tensor.shape) == one.tensor.shape for one in outputs)

        if shapes and not fit(self.outputs) and (flushed := self._flushed) and fit(flushed):
            return flushed if all(one.expected.arithmetic for one in flushed) else self.outputs
        return self.outputs

    def check(
        self, results: Mapping[str, list[Any]], shapes: Mapping[str, Shape], policy: Policy
    ) -> list[Finding]:
        """One for each output that has defined content. `shapes` are those that the launch gave."""
        outputs = self._of_shapes(shapes)
        elements = [
            np.frombuffer(results[name][member], NUMPY_TYPES[tensor.dtype])[: tensor.numel]
            for name, member, tensor, _ in outputs
        ]

        def given_the_others(output: Output) -> Output:
            if not isinstance(output.expected, Jointly):
                return output
            wide = {
                name: torch.from_numpy(widen(got, tensor.dtype).reshape(tensor.shape))
                for (name, member, tensor, _), got in zip(outputs, elements)
                if member == output.member or self._contract.params[name].type == "tensor"
            }
            return output._replace(expected=output.expected.given(wide))

        settled = map(given_the_others, outputs)
        return [
            Finding(output, got, self._judge(number, output, got, policy, given_the_others))
            for number, (output, got) in enumerate(zip(settled, elements))
        ]

    def judge(self, number: int, got: Array, policy: Policy) -> Judgement:
        """Of one output, beside the usual answers for the others."""
        return self._judge(number, self.outputs[number], got, policy, lambda output: output)

    def _judge(
        self, number: int, output: Output, got: Array, policy: Policy, settle: Callable[[Output], Output]
    ) -> Judgement:
        with np.errstate(all="ignore"):
            judgement = output.expected.judge(got, output.tensor, policy)
            if judgement.wrong is None or not (output.expected.arithmetic and self.if_flushed):
                return judgement
            flushed = settle(self.if_flushed[number]).expected.judge(got, output.tensor, policy)
        return flushed if flushed.wrong is None else each_by_any([judgement, flushed])
