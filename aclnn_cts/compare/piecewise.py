"""What a spec's `piecewise` oracle demands of a launch, a window at a time."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from aclnn_cts.compare.answer_key import Output
from aclnn_cts.compare.expected import Expected
from aclnn_cts.compare.operand import LongOperand
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.invocation import python_function
from aclnn_cts.spec.slicing import Member
from aclnn_cts.tensor.descriptors import Tensor, dense_strides, tensors_in
from aclnn_cts.tensor.periodic import Periodic, Window, windows

_WINDOW = 1 << 19  # elements

# What a piecewise oracle returns for an output. It is asked for each window once, in row-major order.
InWindows = Callable[[Window], Expected]


class Piece(NamedTuple):
    output: Output  # whose tensor is the window
    corner: tuple[int, ...]  # the index of its first element
    part: slice  # of the whole output, in row-major order


def pieces(
    contract: Contract, call: Call, inputs: Mapping[Member, Periodic], elements: int = _WINDOW
) -> Iterator[Piece]:
    """Output after output, each from its start to its end. May raise whatever the oracle does."""
    assert contract.piecewise
    args = dict(call.args)
    for name, argument in call.args.items():
        if tensors := tensors_in(argument):
            own = tuple(LongOperand(one, inputs.get((name, n))) for n, one in enumerate(tensors))
            args[name] = own[0] if isinstance(argument, Tensor) else own
    arguments, keywords = contract.piecewise.arguments(contract.scope(args))
    answer = python_function(contract.source, contract.piecewise)(*arguments, **keywords)
    for name, given in zip(contract.outputs, answer if type(answer) is tuple else (answer,), strict=True):
        for member, tensor in enumerate(tensors_in(call.args[name])):
            for window in windows(tensor.shape, elements):
                own_tensor = Tensor(
                    tuple(one.stop - one.start for one in window), tensor.dtype, tensor.format
                )
                corner = tuple(one.start for one in window)
                start = int(np.dot(corner, dense_strides(tensor.shape)))
                expected = (given[member] if isinstance(given, list) else given)(window)
                yield Piece(
                    Output(name, member, own_tensor, expected), corner, slice(start, start + own_tensor.numel)
                )
