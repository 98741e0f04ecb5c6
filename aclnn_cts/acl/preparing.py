"""Making the preparatory calls of a launch through the C ABI."""

import math
from collections.abc import Callable, Mapping
from ctypes import CFUNCTYPE, byref, c_int32, c_uint64, c_void_p
from dataclasses import replace
from typing import Any

import numpy as np

from aclnn_cts.acl.arguments import Arguments
from aclnn_cts.acl.messages import Job, Step, Whereabouts
from aclnn_cts.acl.runtime import AclError, Runtime
from aclnn_cts.acl.symbols import Symbols, UnloadableError
from aclnn_cts.spec.preparation import Helper, Preparation, Role
from aclnn_cts.tensor.c_types import take_array
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Payload, payload_of
from aclnn_cts.tensor.descriptors import Tensor, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMAT_NAMES, FORMATS

_MOST_GROWTH = 1024  # an answer this many times what the spec expects is no size to allocate
_MOST_AXES = 64

Placed = list[tuple[str, Tensor, bool]]  # the name, the tensor, and whether the operator writes it


def source_name(name: str) -> str:
    return f"the source of {name}"


def to_place(
    job: Job, step: Step, preparations: Mapping[str, Preparation]
) -> tuple[Placed, dict[str, list[Payload]]]:
    """The buffers of a call, and what they hold at first. Sources come after the arguments."""
    tensors: Placed = []
    sources: Placed = []
    inputs = dict(step.inputs or {})
    for name, _, written in job.params:
        if name in step.aliases:
            continue
        if not (preparation := preparations.get(name)):
            tensors += [(name, tensor, written) for tensor in tensors_in(step.args[name])]
            continue
        argument, (payload,) = step.args[name], inputs.pop(name)
        elements = np.frombuffer(payload, NUMPY_TYPES[argument.dtype]).reshape(argument.shape)
        in_place, room = preparation.conversion.in_place, preparation.room
        inputs[name if in_place else source_name(name)] = [payload_of(preparation.source_elements(elements))]
        tensors.append((name, replace(preparation.source, storage=room.shape) if in_place else room, False))
        sources += [] if in_place else [(source_name(name), preparation.source, False)]
    return tensors + sources, inputs


class Helpers:
    """Raises AclError in a helper's name if it is absent or fails."""

    def __init__(self, symbols: Symbols, runtime: Runtime, whereabouts: Whereabouts) -> None:
        self._symbols, self._runtime, self._whereabouts = symbols, runtime, whereabouts
        self._functions: dict[tuple[str, str], Callable[..., int]] = {}

    def function(self, op: str, name: str, c_types: list[Any]) -> Callable[..., int]:
        if (op, name) not in self._functions:
            try:
                symbol = self._symbols.of_helper(name, op)
            except UnloadableError:
                symbol = None
            if symbol is None:
                raise AclError(name, 0)
            self._functions[op, name] = CFUNCTYPE(c_int32, *c_types)(symbol.address)
        function = self._functions[op, name]

        def called(*values: Any) -> int:
            self._whereabouts.step = name
            return function(*values)

        return called

    def call(
        self,
        op: str,
        helper: Helper,
        made: Tensor,
        arguments: Arguments,
        given: dict[Role, list[Any]],
        *last: Any,
    ) -> None:
        """A query, or a conversion's first phase. `given` holds the tensors, and where answers go."""
        given = given | {Role.DTYPE: [DTYPES[made.dtype].code], Role.FORMAT: [FORMATS[made.format]]}
        if Role.SHAPE in helper.arguments:
            given[Role.SHAPE] = [arguments.convert("int_array", made.shape)]
        values = [
            value for one in helper.arguments for value in (given[one] if isinstance(one, Role) else [one])
        ]
        self._runtime.recent_error()
        if status := self.function(op, helper.first_symbol, helper.c_types)(*values, *last):
            raise AclError(helper.first_symbol, status)

    def answered(self, op: str, preparation: Preparation, arguments: Arguments, address: int) -> Preparation:
        """With what its queries say, as a caller would take it. They see a source with no data yet."""
        most = _MOST_GROWTH * preparation.room.numel
        for query in preparation.queries:
            made = replace(preparation.made)
            elements, dims, rank, code = c_uint64(), c_void_p(), c_uint64(), c_int32(FORMATS[made.format])
            given: dict[Role, list[Any]] = {
                Role.SOURCE: [arguments.tensor(preparation.source, address)],
                Role.GIVES_ELEMENTS: [byref(elements)],
                Role.GIVES_STORAGE: [byref(dims), byref(rank)],
                Role.GIVES_FORMAT: [byref(code)],
            }
            self.call(op, query, made, arguments, given)
            if Role.GIVES_STORAGE in query.arguments:
                made.storage = take_array(dims.value, min(rank.value, _MOST_AXES))
            sizes = (*made.storage_shape, math.prod(made.storage_shape), elements.value)
            if code.value not in FORMAT_NAMES or not 0 <= min(sizes) <= max(sizes) <= most:
                raise AclError(f"a usable answer from {query.name}", 0)
            made.format = FORMAT_NAMES[code.value]
            preparation = preparation._replace(made=made, elements=elements.value or preparation.elements)
        return preparation
