"""Turns an ATen call into an operator's call, by reading the spec's `aten` line backwards.

The line is then evaluated forwards on that call, and must give ATen the same arguments.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

import torch

from aclnn_cts.sources.binding import Held, Line, UnmappedError, for_aten, is_same, lists_of_axes, results_of
from aclnn_cts.sources.recording import AtenCall, copied, name_of
from aclnn_cts.sources.torch_tensors import DTYPE_NAMES
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract, Verdict
from aclnn_cts.spec.expression import NOT_APPLICABLE, Expression, variable_name
from aclnn_cts.spec.functions.basic import f32
from aclnn_cts.spec.invocation import Counterpart
from aclnn_cts.spec.rules import for_each_member
from aclnn_cts.tensor.codecs import scalar_of
from aclnn_cts.tensor.descriptors import Tensor, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES

_MAX_READINGS = 256  # of one call by one line
_CHANNELS_FIRST = {"NC": 2, "NCL": 3, "NCHW": 4, "NCDHW": 5}  # ATen's order of axes, with the rank

Tensors = dict[str, list[torch.Tensor]]  # by parameter, and then by member


class Mapped(NamedTuple):
    call: Call
    verdict: Verdict
    counterpart: Counterpart
    inputs: Tensors
    results: Tensors  # PyTorch's own, of the outputs that it gives


def _members(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _bare(argument: Any) -> Any:
    if isinstance(argument, tuple):
        return tuple(map(_bare, argument))
    return argument.bare() if isinstance(argument, Held) else argument


def _are_equal(ours: Any, theirs: Any) -> bool:
    """Of two results. On the meta device that is their shapes and dtypes."""
    if isinstance(ours, list | tuple):
        return len(ours) == len(theirs) and all(map(_are_equal, ours, theirs))
    if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
        return False
    return ours.is_meta or bool(((ours == theirs) | ((ours != ours) & (theirs != theirs))).all())


class Inverter:
    """For one operator on one product."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._lines = [Line(contract, counterpart) for counterpart in contract.counterparts]
        self.names = list(dict.fromkeys(line.name for line in self._lines))  # of ATen's operators

    def invert(self, aten: AtenCall) -> Mapped:
        """A valid call if there is one, else one with a known result, else any. Raises UnmappedError."""
        name, found, reasons = name_of(aten.operator), [], []
        for line in [line for line in self._lines if line.name == name]:
            try:
                for mapped in self._by_line(line, aten):
                    if mapped.verdict.call == "valid":
                        return mapped
                    found.append(mapped)
            except UnmappedError as error:
                reasons.append(str(error))
        if not found:
            raise UnmappedError("; ".join(dict.fromkeys(reasons)) or f"the spec does not map to {name}")
        return min(found, key=lambda one: (not one.verdict.has_result, len(one.verdict.broken)))

    def _by_line(self, line: Line, aten: AtenCall) -> Iterator[Mapped]:
        """Raises UnmappedError if it has given none."""
        params, wanted = self._contract.params, line.wanted(aten)
        readings = line.readings(aten, wanted)
        unsaid = [name for name, param in params.items() if param.is_read and name not in readings]
        readings |= {name: self._unsaid(name, aten) for name in unsaid}
        given = {name: _members(one) for name, one in zip(line.counterpart.gives, results_of(aten)) if name}
        refusals, any_mapped = [], False
        for tag, *values in islice(product(self._lead_formats(readings), *readings.values()), _MAX_READINGS):
            args = self._completed(dict(zip(readings, values)), tag, given)
            if not self._applies(line, args, unsaid):
                continue
            try:
                self._require_same_arguments(line, aten, wanted, args)
                mapped = self._mapped(line, args, given)
            except UnmappedError as error:
                refusals.append(error)
            else:
                any_mapped = True
                yield mapped
        if not any_mapped:
            when = line.counterpart.when
            limit = f"only when {when.text}" if when else "only where no earlier entry applies"
            raise refusals[0] if refusals else UnmappedError(f"it is {line.counterpart.call.name} {limit}")

    def _unsaid(self, name: str, aten: AtenCall) -> list[Any]:
        """Of a parameter that ATen lacks. The line's `when` and the rules choose among these."""
        param = self._contract.params[name]
        if param.optional:
            return [None]
        if param.type == "int_array":
            return lists_of_axes(aten)
        if param.choices or param.type == "bool":
            return list(param.choices or (False, True))
        if param.is_pointer or param.is_typed:
            raise UnmappedError(f"ATen has no argument for {name}")
        if param.type in ("float", "double"):
            return [0.0]
        # A count that ATen reads from a shape, as that of heads.
        shape = next((one.shape for one in aten.args if isinstance(one, torch.Tensor)), ())
        return list(dict.fromkeys([0, *shape]))

    def _formats(self, name: str, rank: int) -> list[str]:
        """Those of a parameter in which the axes keep ATen's order, the best for the rank first."""
        listed = self._contract.params[name].formats_on(self._contract.product)
        tags = sorted(_CHANNELS_FIRST, key=lambda tag: abs(_CHANNELS_FIRST[tag] - rank - 0.1))
        return [tag for tag in ("ND", *tags) if tag in listed] or ["ND"]

    def _lead_formats(self, readings: dict[str, list[Any]]) -> list[str]:
        lead = self._contract.spec.lead_name
        tensors = tensors_in(readings[lead][0]) if lead in readings else ()
        return self._formats(lead, tensors[0].rank if tensors else 0)

    def _evaluated(self, expression: Expression | None, args: dict[str, Any]) -> Any:
        """None where it does not apply, as in a call that breaks a rule."""
        try:
            return expression.evaluate(self._contract.scope(args)) if expression else None
        except NOT_APPLICABLE:
            return None

    def _completed(self, read: dict[str, Any], lead_format: str, given: Tensors) -> dict[str, Any]:
        """With formats and outputs. What the spec requires of them wins over what PyTorch made."""
        contract = self._contract
        args = {name: read.get(name) for name in contract.params}
        for name, results in given.items():
            if name not in read:
                self._set(args, name, [Tensor(tuple(one.shape), DTYPE_NAMES[one.dtype]) for one in results])
        for name in contract.params:
            if tensors_in(args[name]):
                self._tag(args, name, lead_format)
        for name, param in contract.params.items():
            if not param.is_read:
                self._derive(args, name)
            elif param.type == "scalar" and (scalar := args[name]):
                dtype = self._evaluated(contract.required[name].get("dtype"), args)
                args[name] = scalar_of(scalar.value, dtype) if dtype else scalar
            if tensors_in(args[name]):
                self._tag(
                    args, name, self._evaluated(contract.required[name].get("format"), args) or lead_format
                )
        return args

    def _set(self, args: dict[str, Any], name: str, tensors: list[Tensor]) -> None:
        args[name] = tuple(tensors) if self._contract.params[name].type == "tensor_list" else tensors[0]

    def _tag(self, args: dict[str, Any], name: str, wanted: Any) -> None:
        tensors, tagged = tensors_in(args[name]), []
        for tensor, tag in zip(tensors, for_each_member(wanted, len(tensors)), strict=False):
            allowed = self._formats(name, tensor.rank)
            tagged.append(replace(tensor, format=tag if tag in allowed else allowed[0]))
        self._set(args, name, tagged)

    def _derive(self, args: dict[str, Any], name: str) -> None:
        """An output, dense. One that PyTorch does not give has the shape of its draw, if that is fixed."""
        contract, made = self._contract, tensors_in(args[name])
        param, required, draw = contract.params[name], contract.required[name], contract.draws.get(name)
        known = {*map(variable_name, contract.params), *contract.lets, "product"}
        is_fixed = draw and not made and not draw.draws and draw.names <= known
        shapes = self._evaluated(required.get("shape") or (draw if is_fixed else None), args)
        if shapes is not None and param.type == "tensor":
            shapes = [shapes]
        if shapes is None or any(size < 0 for shape in shapes for size in shape):
            shapes = [one.shape for one in made]
        lead = tensors_in(args[contract.spec.lead_name])
        dtypes = self._evaluated(required.get("dtype"), args) or tuple(
            self._listed_dtype(name, one.dtype) for one in made
        )
        pairs = zip(shapes, for_each_member(dtypes or (lead[0].dtype if lead else ()), len(shapes)))
        tensors = [
            Tensor(shape, dtype, storage=None if param.shape_from_data else (math.prod(shape),))
            for shape, dtype in pairs
        ]
        if tensors:
            self._set(args, name, tensors)

    def _listed_dtype(self, name: str, dtype: str) -> str:
        """PyTorch's indices are INT64, where a page may have only INT32."""
        listed = self._contract.params[name].dtypes_on(self._contract.product)
        integers = [one for one in listed if DTYPES[one].kind == "int"]
        return dtype if dtype != "INT64" or dtype in listed or not integers else integers[0]

    def _applies(self, line: Line, args: dict[str, Any], unsaid: list[str]) -> bool:
        """A guess at a parameter must not be one that an earlier entry claims for another ATen call."""
        guessed = set(map(variable_name, unsaid))
        for earlier in self._lines[: self._lines.index(line)]:
            when = earlier.counterpart.when
            if when and when.names & guessed and self._evaluated(when, args):
                return False
        return not line.counterpart.when or bool(self._evaluated(line.counterpart.when, args))

    def _require_same_arguments(
        self, line: Line, aten: AtenCall, wanted: dict[str, Any], args: dict[str, Any]
    ) -> None:
        """One that only stands for ATen's, as 0 may for None, must give the same result on these tensors."""
        try:
            by_position, keywords = line.counterpart.call.arguments(self._contract.scope(args))
        except NOT_APPLICABLE as error:
            raise UnmappedError(f"the spec's mapping fails with {type(error).__name__}: {error}") from None
        ours = {word: for_aten(one) for word, one in line.by_name(aten, by_position, keywords).items()}
        first = _members(results_of(aten)[0])[0]
        floats = {args[name] for name, param in self._contract.params.items() if param.type == "float"}

        def agrees(word: str) -> bool:
            theirs = wanted[word]
            if theirs is None and isinstance(ours[word], torch.dtype):
                theirs = first.dtype
            rounds_to_it = isinstance(theirs, float) and f32(theirs) in floats and f32(theirs) == ours[word]
            return rounds_to_it or is_same(ours[word], theirs)

        if not (others := [word for word in ours if not agrees(word)]):
            return
        # A result without elements shows which axes were meant, but nothing of a number.
        of_axes = all(isinstance(ours[word], list) and wanted[word] is None for word in others)
        if line.handed_on(aten).keys() >= set(others) and (of_axes or not first.is_meta):
            with suppress(Exception):  # ATen refuses with errors of many classes
                if _are_equal(line.operator(aten)(**copied(ours)), aten.result):
                    return
        words = ", ".join(f"`{word}`" for word in others)
        raise UnmappedError(f"no call gives {line.counterpart.call.name} this {words}")

    def _mapped(self, line: Line, args: dict[str, Any], given: Tensors) -> Mapped:
        contract = self._contract
        call = Call(contract.op, {name: _bare(argument) for name, argument in args.items()})
        verdict = contract.judge(call)
        for name, results in given.items() if verdict.has_result else ():
            for tensor, result in zip(tensors_in(call.args[name]), results):
                if tensor.numel != result.numel() and not contract.params[name].shape_from_data:
                    shapes = f"{list(tensor.shape)} by the spec, and {list(result.shape)} in PyTorch"
                    raise UnmappedError(f"{name} has the shape {shapes}")
        inputs = {
            name: [one.wide for one in held]
            for name, argument in args.items()
            if (held := [one for one in tensors_in(argument) if isinstance(one, Held)])
        }
        return Mapped(call, verdict, line.counterpart, inputs, given)
