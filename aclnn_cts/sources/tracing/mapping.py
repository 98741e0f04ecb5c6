"""One ATen call on twins as aclnn calls: by the table, or else by the specs' `aten` lines."""

import ast
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch

from aclnn_cts.sources.arguments import UnmappableError, argument_of
from aclnn_cts.sources.binding import SCALAR_DTYPES, Line, UnmappedError
from aclnn_cts.sources.collection import Found
from aclnn_cts.sources.completing.completion import no_spec
from aclnn_cts.sources.mentions import may_mention
from aclnn_cts.sources.recording import AtenCall
from aclnn_cts.sources.torch_tensors import DTYPE_NAMES, TORCH_DTYPES, descriptor_of
from aclnn_cts.sources.tracing.table import Entry, table
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import Expression, Scope, variable_name
from aclnn_cts.spec.model import Param
from aclnn_cts.spec.tags import TAGS
from aclnn_cts.tensor.descriptors import Scalar, Shape, Tensor

ON_HOST = "a 0-d CPU tensor stays on the host, and is passed as a number"


@dataclass(slots=True, eq=False)
class _OnHost(Tensor):
    value: Any = None


class Step(NamedTuple):
    """What one of torch_npu's kernels is given."""

    names: tuple[str, ...]  # its keys in the table, the most specific first
    values: dict[str, Any]  # by ATen's names, without any `out`
    results: list[Any]


def _new(shape: Shape, dtype: str) -> Tensor:
    return Tensor(shape, dtype, TAGS.get(len(shape), "ND"), storage=(math.prod(shape),))


def _described(value: Any) -> Any:
    """As a value of the spec language."""
    if isinstance(value, list | tuple):
        return tuple(map(_described, value))
    dtype = value.dtype if isinstance(value, torch.Tensor) else value
    if not isinstance(dtype, torch.dtype):
        return value
    if dtype not in DTYPE_NAMES:
        raise UnmappableError(f"no descriptor is known for {dtype}")
    if dtype is value:
        return DTYPE_NAMES[dtype]
    if value.is_cpu:
        return _OnHost((), DTYPE_NAMES[dtype], storage=(1,), value=value.item())
    return replace(descriptor_of(value), format=TAGS.get(value.dim(), "ND"))


def _is_number(value: Any) -> bool:
    return isinstance(value, _OnHost) or type(value) in SCALAR_DTYPES


def _passed(name: str, param: Param, value: Any, like: Tensor | None) -> Any:
    """A number goes in the widest dtype of its kind, or is copied to the device in that of `like`."""
    if isinstance(value, tuple) and param.type == "scalar_list":
        value = [Scalar(one, SCALAR_DTYPES[type(one)]) for one in value]
    elif _is_number(value) and param.type == "tensor" and like:
        value = _new((), getattr(value, "dtype", like.dtype))
    elif _is_number(value) and not param.holds_tensors:
        number = getattr(value, "value", value)
        value = Scalar(number, SCALAR_DTYPES[type(number)])
    try:
        return argument_of(name, param, value)
    except UnmappableError:
        raise UnmappableError(f"PyTorch's argument does not fit {name}, of the type {param.type}") from None


class Mapper:
    def __init__(self, catalog: Catalog, product: str) -> None:
        self._catalog, self.product = catalog, product
        self._contracts: dict[str, Contract] = {}
        self._own = set(catalog.own_names())

    def setting(self, name: str) -> Any:
        """One of the table's `let`s that depends on the product alone."""
        return Scope({"product": self.product}, table().lets)[name]

    def _lines(self, name: str) -> Iterator[Line]:
        for op in may_mention(self._catalog, "aten", name):
            called = {line.call.partition("(")[0].partition(".")[0] for line in self._catalog.spec(op).aten}
            if name.removesuffix("_") not in {one.strip().removesuffix("_") for one in called}:
                continue
            if op not in self._contracts:
                self._contracts[op] = Contract(self._catalog.source(op), self.product)
            contract = self._contracts[op]
            lines = (Line(contract, counterpart) for counterpart in contract.counterparts)
            yield from (line for line in lines if line.name == name)

    def by_table(self, step: Step) -> tuple[list[Found], list[torch.dtype | None]] | None:
        """The calls, and any other dtypes that torch_npu gives the results. None if no entry applies."""
        entries = [entry for name in step.names for entry in table().calls.get(name, ())]
        if not entries:
            return None
        values = {variable_name(word): _described(value) for word, value in step.values.items()}
        results = _described(step.results)
        for entry in entries:
            if entry.number and not _is_number(values.get(entry.number)):
                continue
            if entry.when and not self._evaluated(entry.when, values, results):
                continue
            if entry.instead:
                return [Found(f"aten::{step.names[-1]}", {}, "", unmapped=entry.instead)], []
            for name, described in entry.tensors:
                values[name] = _new(*self._evaluated(described, values, results))
            shapes = self._evaluated(entry.shapes, values, results) or [None] * len(results)
            dtypes = self._evaluated(entry.dtypes, values, results) or [None] * len(results)
            made = tuple(
                _new(one.shape if shape is None else shape, dtype or one.dtype)
                if shape is not None or (one and dtype)
                else one
                for one, shape, dtype in zip(results, shapes, dtypes, strict=True)
            )
            return list(self._by_entry(entry, values, made, step.names[-1].endswith("_"))), list(
                map(TORCH_DTYPES.get, dtypes)
            )
        return None

    def _evaluated(self, expression: Expression | None, values: dict[str, Any], results: Any) -> Any:
        """An argument that this overload lacks is null."""
        if expression is None:
            return None
        absent = dict.fromkeys(self._names_in(expression) - table().lets.keys())
        known = {"product": self.product, "outs": results, "out": results[0] if results else None}
        return expression.evaluate(Scope(absent | values | known, table().lets))

    def _names_in(self, expression: Expression | None) -> set[str]:
        names = expression.names if expression else frozenset()
        return set(names).union(*(self._names_in(table().lets.get(name)) for name in names))

    def _by_entry(
        self, entry: Entry, values: dict[str, Any], results: Any, in_place: bool
    ) -> Iterator[Found]:
        if (op := self._catalog.find(entry.op)) is None:
            yield Found(entry.op, {}, "", unmapped=no_spec(entry.op))
            return
        params = self._catalog.spec(op).params
        outputs = () if all(param.is_read for param in params.values()) else results
        arguments = self._evaluated(entry.arguments, values, results) or (*values.values(), *outputs)
        if len(arguments) != len(params):
            yield Found(op, {}, "", unmapped="the spec has other parameters than torch_npu passes")
            return
        used = self._names_in(entry.arguments) | self._names_in(entry.when)
        assumed = [
            text.format(product=self.product) for name, text in table().assumes.items() if name in used
        ]
        most = entry.at_most[in_place] if entry.at_most else 0
        members = next((len(one) for one in arguments if isinstance(one, tuple)), 0)
        for start in range(0, members, most) if most else [0]:
            part = [
                one[start : start + most] if most and isinstance(one, tuple) else one for one in arguments
            ]
            yield self._found(op, dict(zip(params, part)), results, assumed)

    def _found(self, op: str, given: dict[str, Any], results: Any, assumed: list[str]) -> Found:
        params = self._catalog.spec(op).params
        like = next((one for one in results if isinstance(one, Tensor)), None)
        try:
            args = {name: _passed(name, param, given[name], like) for name, param in params.items()}
        except UnmappableError as error:
            return Found(op, {}, "", unmapped=str(error))
        if any(isinstance(given[name], _OnHost) and not p.holds_tensors for name, p in params.items()):
            assumed = [*assumed, ON_HOST]
        return Found(op, Call(op, args).json_args(), "", tuple(assumed))

    def by_lines(self, operator: Any, step: Step) -> Found | None:
        """Of the lines that hand every argument on, the one that takes most numbers as numbers."""
        found = []
        # The table has all of torch_npu's foreach kernels, and no entries for what it has no kernel for.
        has_none = step.names[-1].startswith("_foreach_") or any(one in table().calls for one in step.names)
        for line in self._lines(step.names[-1]):
            if has_none and line.contract.op not in self._own:
                continue
            with suppress(UnmappedError):
                found.append(self._by_line(line, AtenCall(operator, (), step.values, None), step))
        return min(found, key=lambda one: one[0])[1] if found else None

    def _by_line(self, line: Line, aten: AtenCall, step: Step) -> tuple[tuple[bool, int], Found]:
        params, wanted, handed = line.contract.params, line.wanted(aten), line.handed_on(aten)
        if wanted.keys() != handed.keys() or not all(
            isinstance(node, ast.Name) for _, node in handed.values()
        ):
            raise UnmappedError("the line fixes or works out an argument")
        results = _described(step.results)
        given = {name: one for name, one in zip(line.counterpart.gives, results) if name}
        given |= {name: _described(wanted[word]) for word, (name, _) in handed.items()}
        for name, param in params.items():
            if name not in given and not param.optional:
                raise UnmappedError(f"ATen has no argument for {name}")
            if given.setdefault(name, None) is None and param.type in ("int_array", "dtype"):
                given[name] = results[0].dtype if param.type == "dtype" else ()
        copied = sum(_is_number(given[name]) for name, param in params.items() if param.holds_tensors)
        is_own = line.contract.op in self._own
        assumed = ["torch_npu calls this operator, as the `aten` line of your spec suggests"] * is_own
        found = self._found(line.contract.op, given, results, assumed)
        return (bool(found.unmapped), copied), found
