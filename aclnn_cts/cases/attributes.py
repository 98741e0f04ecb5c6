"""The kinds of value that a call's attributes have, and the call with others."""

from collections.abc import Iterator
from typing import Any

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Scalar, Tensor

_MOST_GROWTH = 4  # of the largest tensor


def _kind_of(number: Any) -> tuple[int, int]:
    """Its sign, and whether it shrinks or stretches what it multiplies."""
    return (number.real > 0) - (number.real < 0), (abs(number) > 1) - (abs(number) < 1)


def settings(contract: Contract, call: Call, finely: bool = False) -> set[tuple[str, Any]]:
    """What may send a call down another path: flags, modes, what is absent or 0, the width of indices."""
    found: set[tuple[str, Any]] = set()
    for name, param in contract.params.items():
        value = call.args[name]
        if param.type == "bool" or param.choices:
            found.add((name, value))
        elif finely and isinstance(value, Scalar | float | int):
            found.add((name, _kind_of(value.value if isinstance(value, Scalar) else value)))
        elif param.type in ("float", "double") or param.optional:
            found.add((name, bool(value)))
        elif param.values.index_below and isinstance(value, Tensor):
            found.add((name, value.dtype))
    return found


def _places(call: Call, integer: Integers) -> list[int]:
    """At, next to and near both ends of the two longest axes, and in their middle."""
    lengths = sorted({size for tensor in call.tensors() for size in tensor.shape})[-2:]
    inside = [one for n in lengths for one in (n - 1, n - integer(3, 15), n - integer(17, 60), n // 2)]
    return [0, 1, *(sign * place for place in inside if place > 1 for sign in (1, -1))]


def _values(builder: CallBuilder, call: Call, name: str, integer: Integers) -> list[Any]:
    param, value = builder.contract.params[name], call.args[name]
    if param.type == "bool":
        return [not value]
    if param.choices:
        return list(param.choices)
    if param.type in ("int64", "int32"):
        return _places(call, integer)
    if param.type == "int_array" and value and not param.dims:
        place, places = integer(0, len(value) - 1), _places(call, integer)
        return [(*value[:place], one, *value[place + 1 :]) for one in places[integer(0, 2) :: 3]]
    return []


def at_their_ends(builder: CallBuilder, call: Call, integer: Integers) -> Iterator[tuple[str, Call]]:
    """Each flag and mode, and each integer near the ends of an axis. The outputs follow."""
    contract = builder.contract
    for name in contract.params:
        for value in _values(builder, call, name, integer):
            changed = Call(call.op, builder.rederived(call.args | {name: value}, keep=name))
            is_like = contract.size_of(changed) <= _MOST_GROWTH * contract.size_of(call) and all(
                one.numel for one in changed.tensors()
            )
            if is_like and contract.judge(changed, first_only=True) is VALID:
                yield f"{name}={'x'.join(map(str, value)) if isinstance(value, tuple) else value}", changed
