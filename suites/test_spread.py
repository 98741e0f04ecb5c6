"""Small tensors whose strides pass 2^31, where a 32-bit offset overflows."""

from collections.abc import Iterator
from dataclasses import replace

from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.sizes import narrowest
from aclnn_cts.checks import (
    Answer,
    Case,
    Generator,
    Group,
    Listed,
    Plan,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
    label_of,
)
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID
from aclnn_cts.tensor.descriptors import Tensor, dense_strides


def spread(generator: Generator, group: Group) -> Iterator[Case]:
    """In the narrowest dtype, each small tensor in turn is spread over a huge storage."""
    builder, dtype = generator.builder, narrowest(generator.dtypes)
    small = builder.valid(Plan(dtype, rest="plain"), seeded(group, "spread", generator.seed))
    for name, tensor in small.args.items() if small else ():
        if small and isinstance(tensor, Tensor) and tensor.numel > 1:
            axis = next(axis for axis, size in enumerate(tensor.shape) if size > 1)
            strides = list(dense_strides(tensor.shape))
            strides[axis] = 2**31 // (tensor.shape[axis] - 1) + 3
            call = Call(small.op, small.args | {name: replace(tensor, strides=tuple(strides))})
            if builder.contract.judge(call) is VALID:
                yield Case(group, label_of(f"{dtype},{name}=spread", call), (call,), VALID)


@check("spread", Listed("2p31", spread, huge=True))
def test_offsets_past_32_bits(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
