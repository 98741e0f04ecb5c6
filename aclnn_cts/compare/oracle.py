"""Calling the Python that a spec names on a call's data: its oracle, and its `data` function."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import starmap, zip_longest
from typing import Any

import numpy as np
import torch

from aclnn_cts.cases.data import Inputs, NoDataError, as_stored
from aclnn_cts.compare.expected import Undefined
from aclnn_cts.compare.operand import Operand
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.invocation import Invocation, python_function
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.descriptors import Tensor, tensors_in

# One thread gives the same sums on every machine, and leaves the other cores to the workers.
torch.set_num_threads(1)
# oneDNN in torch 2.13 crashes on some gradients of a convolution whose window is wider than its input.
torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
# Without it, NNPACK would convolve by transforms, which err more than a sum of products does.
torch.backends.nnpack.set_flags(False)


def with_operands(contract: Contract, call: Call, inputs: Inputs) -> dict[str, Any]:
    """The arguments, with an Operand for each tensor."""
    args = dict(call.args)
    for name, argument in args.items():
        if isinstance(argument, Tensor):
            args[name] = Operand(argument, inputs[name][0] if name in inputs else None)
        elif contract.params[name].holds_tensors and argument:
            args[name] = tuple(starmap(Operand, zip_longest(argument, inputs.get(name, ()))))
    return args


def _members(contract: Contract, args: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The arguments once for each place in the lists, with the member in place of its list."""
    lists = [name for name, param in contract.params.items() if param.type.endswith("_list") and args[name]]
    for members in zip(*[args[name] for name in lists], strict=True):
        yield args | dict(zip(lists, members))


class Oracle:
    """Of one operator, on any product. Its functions are anyone's code, and may raise anything."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract

    @cached_property
    def _function(self) -> Callable[..., Any]:
        assert self._contract.oracle
        return python_function(self._contract.source, self._contract.oracle)

    def answers(self, contract: Contract, call: Call, inputs: Inputs) -> tuple[Any, ...]:
        """One for each output in order, and a list for a tensor list."""
        if not (invocation := contract.oracle):
            return (Undefined(str(contract.spec.undefined)),) * len(contract.outputs)
        args = with_operands(contract, call, inputs)
        with np.errstate(all="ignore"):
            if not invocation.each:
                return self._answers(contract, invocation, args)
            each = [self._answers(contract, invocation, one) for one in _members(contract, args)]
        # An optional list that is null has no members.
        return tuple([one[at] for one in each if args[name]] for at, name in enumerate(contract.outputs))

    def _answers(self, contract: Contract, invocation: Invocation, args: dict[str, Any]) -> tuple[Any, ...]:
        arguments, keywords = invocation.arguments(contract.scope(args))
        answer = self._function(*arguments, **keywords)
        if answer is None or isinstance(answer, Undefined):
            return (answer,) * len(contract.outputs)
        return answer if type(answer) is tuple else (answer,)

    def fitted(self, contract: Contract, call: Call, inputs: Inputs, rng: np.random.Generator) -> Inputs:
        """The inputs, with those that the spec's `data` function replaces."""
        invocation: Invocation | None = contract.data
        if invocation is None:
            return inputs
        function, replaced = python_function(contract.source, invocation), dict(inputs)
        try:
            arguments, keywords = invocation.arguments(contract.scope(with_operands(contract, call, inputs)))
            for name, given in function(rng, *arguments, **keywords).items():
                if name not in inputs:
                    raise KeyError(f"{name} is no input of this call")
                each = [given] if isinstance(given, torch.Tensor) else given
                members = zip(tensors_in(call.args[name]), each, strict=True)
                replaced[name] = [
                    as_stored(
                        tensor,
                        np.array(narrow(values.numpy(), tensor.dtype), order="C").reshape(tensor.shape),
                    )
                    for tensor, values in members
                ]
        except NoDataError:
            raise
        except Exception as error:
            problem = f"it fails with {type(error).__name__}: {error}, for {call}"
            raise contract.source.error(("data",), problem) from None
        return replaced
