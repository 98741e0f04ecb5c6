"""Loading an operator's oracle by path, and holding results against it."""

import importlib
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import starmap, zip_longest
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.cases.arrays import NUMPY_TYPES, Array, float_limits, narrow, widen
from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.alternatives import each_by_any
from aclnn_cts.compare.expected import Expected, Judgement, Undefined
from aclnn_cts.compare.operand import Operand
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import suggest
from aclnn_cts.spec.call import Call, Tensor, tensors_in
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.enums import DTYPES

# One thread gives the same sums on every machine, and leaves the other cores to the workers.
torch.set_num_threads(1)

OracleFunction = Callable[..., Any]


def load_oracle(contract: Contract, folders: Sequence[Path]) -> OracleFunction:
    module_name, function_name = contract.oracle_name.split(".")
    folder = next((folder for folder in folders if (folder / f"{module_name}.py").is_file()), None)
    if folder is None:
        hint = suggest(module_name, [path.stem for folder in folders for path in folder.glob("*.py")])
        raise contract.source.error(("oracle",), f"no oracle module {module_name}.py.{hint}")
    # Each folder is a package of its own, so that its modules can import each other relatively.
    package = f"aclnn_cts_oracles_{zlib.crc32(bytes(folder)):08x}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder)]
    try:
        module = importlib.import_module(f"{package}.{module_name}")
    except Exception as error:  # a user's code may raise anything
        problem = f"{folder / module_name}.py does not load: {type(error).__name__}: {error}"
        raise contract.source.error(("oracle",), problem) from None
    if not callable(function := getattr(module, function_name, None)):
        hint = suggest(function_name, vars(module))
        raise contract.source.error(
            ("oracle",), f"{folder / module_name}.py has no function {function_name}.{hint}"
        )
    return function


class Output(NamedTuple):
    name: str
    member: int  # its place in a tensor list
    tensor: Tensor
    expected: Expected


class Finding(NamedTuple):
    """An output's elements, and what its expectation makes of them."""

    output: Output
    got: Array
    judgement: Judgement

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
        have, wanted = (one.astype(np.result_type(one, np.float64)) for one in self._wide(self.wrong))
        return float(np.nan_to_num(np.abs(have - wanted), nan=sys.float_info.max).max(initial=0))

    def describe(self) -> tuple[str, str]:
        """What was expected of the first wrong element, and what happened."""
        name, member, tensor, _ = self.output
        wrong = self.wrong
        index = [int(axis) for axis in np.unravel_index(wrong[0], tensor.shape)]
        element = f"{name}{f'[{member}]' if member else ''}{index}"
        have, wanted = self._wide(wrong[:1])
        return (
            f"{element} = {wanted.item()}",
            f"{element} = {have.item()}; {wrong.size} of {tensor.numel} elements are wrong",
        )


class Expectation:
    """What one launch must produce."""

    def __init__(self, contract: Contract, oracle: OracleFunction, call: Call, inputs: Inputs) -> None:
        self._contract, self._oracle, self._call, self._inputs = contract, oracle, call, inputs
        self.undefined: dict[str, str] = {}  # outputs that have elements but no content, with the reason
        self.outputs = self._consult(inputs)

    def _consult(self, inputs: Inputs) -> list[Output]:
        """The oracle answers for each output in order."""
        contract, args = self._contract, dict(self._call.args)
        for name, argument in args.items():
            if isinstance(argument, Tensor):
                args[name] = Operand(argument, inputs[name][0] if name in inputs else None)
            elif contract.params[name].holds_tensors and argument:
                args[name] = tuple(starmap(Operand, zip_longest(argument, inputs.get(name, ()))))
        with np.errstate(all="ignore"):
            answer = self._oracle(*contract.oracle_arguments.evaluate(contract.scope(args)))
        answers = answer if isinstance(answer, tuple) else (answer,)
        if answer is None or isinstance(answer, Undefined):
            answers = (answer,) * len(contract.outputs)
        outputs = []
        for name, expected in zip(contract.outputs, answers, strict=True):
            tensors = tensors_in(self._call.args[name])
            members = expected if isinstance(expected, list) else [expected] * len(tensors)
            for member, (tensor, one) in enumerate(zip(tensors, members, strict=True)):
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
    def if_flushed(self) -> list[Output] | None:
        """The expectation for a device that reads subnormal inputs as zero; None if there are none."""
        inputs = {
            name: list(map(_flushed, arrays, tensors_in(self._call.args[name])))
            for name, arrays in self._inputs.items()
        }
        changed = any(new is not old for name in inputs for new, old in zip(inputs[name], self._inputs[name]))
        return self._consult(inputs) if changed else None

    def check(self, results: dict[str, list[Any]], policy: Policy) -> list[Finding]:
        """One for each output that has defined content."""
        findings = []
        for number, output in enumerate(self.outputs):
            got = np.frombuffer(results[output.name][output.member], NUMPY_TYPES[output.tensor.dtype])
            findings.append(Finding(output, got, self.judge(number, got, policy)))
        return findings

    def judge(self, number: int, got: Array, policy: Policy) -> Judgement:
        _, _, tensor, expected = self.outputs[number]
        with np.errstate(all="ignore"):
            judgement = expected.judge(got, tensor, policy)
            if judgement.wrong is None or not (expected.arithmetic and self.if_flushed):
                return judgement
            flushed = self.if_flushed[number].expected.judge(got, tensor, policy)
        return flushed if flushed.wrong is None else each_by_any([judgement, flushed])


def _flushed(array: Array, tensor: Tensor) -> Array:
    if DTYPES[tensor.dtype].kind not in ("float", "complex"):
        return array
    values = np.ascontiguousarray(widen(array, tensor.dtype))
    parts = values.view(np.float64)
    subnormal = (parts != 0) & (np.abs(parts) < float_limits(tensor.dtype).smallest_normal)
    if not subnormal.any():
        return array
    parts[subnormal] *= 0
    return narrow(values, tensor.dtype).reshape(array.shape)
