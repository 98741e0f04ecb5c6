"""An input that is the output of another operator, such as a private split of the work."""

from typing import Any, NamedTuple

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.expression import Expression, Scope
from aclnn_cts.spec.invocation import split_call
from aclnn_cts.spec.model import Spec

_MADE, _ABSENT = "made", "null"
_COMPUTED_TYPES = {"bool": bool, "float": float, "double": float, "string": str, "dtype": str}
_COMPUTED_TYPES |= dict.fromkeys(("int8", "int32", "int64", "uint64"), int)
_ARRAY_TYPES = ("int_array", "float_array", "bool_array")


class Production(NamedTuple):
    """One call of the other operator. A tensor is given as the name of the argument that it shares."""

    op: str
    args: dict[str, tuple[str, Any]]  # the type and the value
    prototype: tuple[str, ...]

    def call_beside(self, call: Call) -> Call:
        args = {
            name: call.args[value] if kind == "tensor" and value else value
            for name, (kind, value) in self.args.items()
        }
        return Call(self.op, args)


class Producer(NamedTuple):
    spec: Spec
    shared: dict[str, str | None]  # for each of its tensors, the parameter that is passed
    computed: dict[str, Expression]

    def production(self, scope: Scope) -> Production:
        args = {}
        for name, param in self.spec.params.items():
            if name in self.shared:
                args[name] = param.type, self.shared[name]
            elif (value := self.computed[name].evaluate(scope)) is None:
                args[name] = param.type, None
            else:
                args[name] = param.type, _COMPUTED_TYPES.get(param.type, tuple)(value)
        return Production(self.spec.op, args, tuple(c_type for _, c_type in self.spec.prototype))


def producer_named(text: str) -> str:
    """Raises ValueError."""
    return split_call(text)[0]


def bound_arguments(
    text: str, made: str, own: Spec, other: Spec
) -> tuple[dict[str, str | None], dict[str, str]]:
    """The shared tensors, and the expressions of the other arguments. Raises ValueError."""
    _, words, keywords, _ = split_call(text)
    if keywords or len(words) != len(other.params):
        raise ValueError(
            f"{other.op} takes {len(other.params)} arguments in order: {', '.join(other.params)}"
        )
    if [word == _MADE for word in words] != [param.is_written for param in other.params.values()] or (
        words.count(_MADE) != 1
    ):
        raise ValueError(f"`{_MADE}` must stand for the one output of {other.op}")
    inputs = [name for name, param in own.params.items() if param.in_ == "tensor" and not param.made_by]
    shared: dict[str, str | None] = {}
    texts = {}
    for word, (name, param) in zip(words, other.params.items()):
        if param.type in _COMPUTED_TYPES or param.type in _ARRAY_TYPES:
            texts[name] = word
        elif param.type != "tensor":
            raise ValueError(f"{name} of {other.op} is a {param.type}, which cannot be passed on")
        elif word in (_MADE, _ABSENT, *inputs):
            shared[name] = {_MADE: made, _ABSENT: None}.get(word, word)
        else:
            raise ValueError(f"{name} of {other.op} takes `{_ABSENT}` or an input tensor, not `{word:.60}`")
    return shared, texts
