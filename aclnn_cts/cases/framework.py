"""Descriptors as torch_npu makes them: a storage shape of one axis, and a format that follows the rank."""

import math
from dataclasses import replace
from typing import Any

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.tags import OTHER_ORDERS, TAGS, is_tagged
from aclnn_cts.tensor.descriptors import Tensor

_ONLY_LABELS = {"ND", "NC", *TAGS.values(), *OTHER_ORDERS}  # the other formats are private


def has_own_storage(contract: Contract, name: str, tensor: Tensor) -> bool:
    """Its format or its page says what its storage shape is, so a framework passes that."""
    if tensor.format not in _ONLY_LABELS:
        return True
    return contract.with_storage(name, replace(tensor, storage=None)).storage is not None


def _passed(contract: Contract, name: str, argument: Any, tagged: bool) -> Any:
    if isinstance(argument, tuple):
        return tuple([_passed(contract, name, member, tagged) for member in argument])
    if not isinstance(argument, Tensor) or has_own_storage(contract, name, argument):
        return argument
    if len(argument.storage_shape) != 1:
        argument = replace(argument, storage=(math.prod(argument.storage_shape),))
    if tagged and argument.format == "ND":
        argument = replace(argument, format=TAGS.get(argument.rank, "ND"))
    return argument


def with_flat_storage(contract: Contract, call: Call) -> Call:
    """For a call that is not launched, and so need not be valid."""
    return Call(call.op, {name: _passed(contract, name, one, False) for name, one in call.args.items()})


def as_a_framework_passes(contract: Contract, call: Call, tagged: bool) -> Call:
    """A valid call with 1-D storage shapes, which leave it valid. With tags, judge it again: it may be open.

    It always keeps a result, so it gets no tags where they would leave that in doubt, as beside NHWC.
    What another API makes stays as that API leaves it.
    """
    made = contract.preparations(contract.as_passed(call)) if contract.recipes else {}
    args = {n: one if n in made else _passed(contract, n, one, tagged) for n, one in call.args.items()}
    passed = Call(call.op, args)
    if tagged and not contract.judge(passed).must_survive:
        return as_a_framework_passes(contract, call, tagged=False)
    return passed


def has_tag(call: Call) -> bool:
    return any(map(is_tagged, call.tensors()))


def descriptors_of(call: Call) -> list[str]:
    """What a call has of a framework's descriptors, for the ledger."""
    tensors = [tensor for tensor in call.tensors() if tensor.numel]
    flat = [(tensor, tensor.storage_shape[0]) for tensor in tensors if len(tensor.storage_shape) == 1]
    found = {
        "flat": any(tensor.rank > 1 and tensor.contiguous and size == tensor.numel for tensor, size in flat),
        "parent": any(size >= 2 * (tensor.extent - tensor.offset) + 64 for tensor, size in flat),
        "tagged": bool(flat) and len(flat) == len(tensors) and has_tag(call),
    }
    return [name for name, has in found.items() if has] or ["plain"]
