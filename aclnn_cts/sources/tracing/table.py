"""`specs/torch_npu.yaml`: what torch_npu calls, where a spec's `aten` line does not say it."""

from functools import cache
from typing import Any, NamedTuple

from aclnn_cts.files import read_yaml
from aclnn_cts.paths import TORCH_NPU_TABLE
from aclnn_cts.spec.expression import Expression, compile_expression
from aclnn_cts.spec.invocation import split_call


class Entry(NamedTuple):
    op: str  # empty if the operator makes no aclnn call
    arguments: Expression | None  # by default ATen's, and then the results
    when: Expression | None = None
    number: str | None = None  # an argument that must be a number, or a 0-d tensor on the host
    shapes: Expression | None = None
    dtypes: Expression | None = None
    tensors: tuple[tuple[str, Expression], ...] = ()  # that PyTorch lacks or has otherwise: shape and dtype
    at_most: list[int] | None = None  # members of a list in one call, and in one that is in place
    instead: str | None = None  # what torch_npu does, if it makes no call


class Table(NamedTuple):
    calls: dict[str, list[Entry]]
    lets: dict[str, Expression]
    assumes: dict[str, str]  # for each call that uses one of `lets`
    whole: list[str]
    in_float_under_autocast: list[str]


def _compiled(text: str | None) -> Expression | None:
    return None if text is None else compile_expression(text)


def _entry(written: Any) -> Entry:
    fields = dict(written) if isinstance(written, dict) else {"call": written}
    op, arguments = fields.pop("call", ""), None
    if "(" in op:
        op, texts, _, _ = split_call(op)
        arguments = compile_expression(f"[{', '.join(texts)}]")
    for key in ("when", "shapes", "dtypes"):
        fields[key] = _compiled(fields.get(key))
    fields["tensors"] = tuple(
        (name, compile_expression(text)) for name, text in fields.get("tensors", {}).items()
    )
    return Entry(op, arguments, **fields)


@cache
def table() -> Table:
    data = read_yaml(TORCH_NPU_TABLE).data
    calls = {
        name: list(map(_entry, written if isinstance(written, list) else [written]))
        for names, written in data["calls"].items()
        for name in names.split()
    }
    lets = {name: compile_expression(str(text)) for name, text in data["let"].items()}
    return Table(calls, lets, data["assumes"], data["whole"], data["in_float_under_autocast"])
