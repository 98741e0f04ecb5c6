"""PyTorch's own kernels, in float32, by way of a spec's mapping to ATen."""

import math
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np
import torch

from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.operand import Operand
from aclnn_cts.compare.oracle import with_operands
from aclnn_cts.reference.families import Kernel, Unit, kernel_for
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.invocation import Counterpart
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Scalar, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES

_COMPUTED_IN = {
    **dict.fromkeys(("FLOAT", "FLOAT16", "BF16"), torch.float32),
    "DOUBLE": torch.float64,
    "BOOL": torch.bool,
    **{name: getattr(torch, name.lower()) for name in ("INT8", "UINT8", "INT16", "INT32", "INT64")},
}

_HALVES = {"FLOAT16": "float16", "BF16": "bfloat16"}
WAYS_TO_ADD = ("pairwise-sums", "sequential-sums", "reciprocal-multiply")

Values = dict[tuple[str, int], Array]  # by output and member


class NoKernelError(Exception):
    """PyTorch does not compute this call."""


def operator_named(name: str) -> Any:
    """Raises AttributeError."""
    return reduce(getattr, name.split("."), torch.ops.aten)


def _has_floats(contract: Contract, name: str) -> bool:
    return any(DTYPES[dtype].kind == "float" for dtype in contract.params[name].dtypes)


def _is_plain(contract: Contract, call: Call) -> bool:
    """Real numbers of one working precision. Elsewhere PyTorch promotes, wraps and traps in its own way."""
    working, on_floats = set(), _has_floats(contract, contract.spec.lead_name)
    read = [one for name, p in contract.params.items() if p.is_read for one in tensors_in(call.args[name])]
    if not on_floats and len({one.dtype for one in read}) > 1 and not all(one.rank for one in read):
        return False  # PyTorch gives the dtype of a 0-d tensor no say
    for name, argument in call.args.items():
        for tensor in tensors_in(argument):
            if tensor.dtype not in _COMPUTED_IN:
                return False
            is_read = contract.params[name].is_read
            if _has_floats(contract, name) and (is_read or (on_floats and tensor.dtype != "BOOL")):
                working.add(_COMPUTED_IN[tensor.dtype])
    return len(working) <= 1 and all(dtype.is_floating_point for dtype in working)


def counterpart_for(contract: Contract, call: Call, inputs: Inputs) -> Counterpart | None:
    if not contract.counterparts or not _is_plain(contract, call):
        return None
    scope = contract.scope(call.args)
    found = next((one for one in contract.counterparts if not one.when or one.when.evaluate(scope)), None)
    if found and found.since and torch.__version__ < found.since:  # it compares as a version
        return None
    if found and found.up_to:
        most = min(found.up_to.evaluate(scope), np.finfo(np.float64).max)
        if not all((abs(one.astype(np.float64)) <= most).all() for each in inputs.values() for one in each):
            return None
    return found


def _for_torch(value: Any, made: dict[int, torch.Tensor], widened: dict[torch.dtype, torch.dtype]) -> Any:
    if isinstance(value, tuple):
        return [_for_torch(member, made, widened) for member in value]
    if isinstance(value, Operand):
        dtype = _COMPUTED_IN[value.dtype]
        elements = (
            value.bits.view(getattr(torch, _HALVES[value.dtype])) if value.dtype in _HALVES else value.native
        )
        return made.setdefault(id(value), elements.to(widened.get(dtype, dtype), copy=True))
    if isinstance(value, Scalar):
        return value.value
    return _COMPUTED_IN[value] if isinstance(value, str) and value in DTYPES else value


def _by_family(kernel: Kernel, unit: Unit, positional: list[Any], named: dict[str, Any], parts: Any) -> Any:
    """PyTorch's results, with those that a family's kernel has in their place."""
    tensors = [one for one in (*positional, parts[0]) if isinstance(one, torch.Tensor)]
    if not (parts[0].is_floating_point() and tensors[0].dtype == parts[0].dtype):
        return parts
    arrays = [one.numpy() if isinstance(one, torch.Tensor) else one for one in positional]
    if not all(one.numel() for one in tensors) or (own := kernel.function(unit, *arrays, **named)) is None:
        return parts
    own = [torch.from_numpy(np.array(one)) for one in (own if isinstance(own, tuple) else (own,))]
    return (*own, *parts[len(own) :])


def computed(
    contract: Contract,
    counterpart: Counterpart,
    call: Call,
    inputs: Inputs,
    switches: frozenset[str] = frozenset(),
) -> Values:
    """The outputs that the counterpart gives, and the inputs that it updates. Raises NoKernelError."""
    args = with_operands(contract, call, inputs)
    made: dict[int, torch.Tensor] = {}
    widened = {torch.float32: torch.float64} if counterpart.in_float64 else {}
    if _has_floats(contract, contract.spec.lead_name):  # then integers are indices, which ATen takes as int64
        widened |= dict.fromkeys((torch.int8, torch.uint8, torch.int16, torch.int32), torch.int64)
    try:
        arguments, keywords = counterpart.call.arguments(contract.scope(args))
        positional = _for_torch(arguments, made, widened)
        named = {word: _for_torch(value, made, widened) for word, value in keywords.items()}
        answer = operator_named(counterpart.call.name)(*positional, **named)
    except Exception as error:  # ATen refuses with errors of many classes
        raise NoKernelError(f"{type(error).__name__}: {str(error).partition(chr(10))[0]}") from None
    parts, gives = answer if isinstance(answer, tuple) else (answer,), counterpart.gives
    if (kernel := kernel_for(counterpart)) and not switches.isdisjoint((*WAYS_TO_ADD, *kernel.faults)):
        if len(gives) == len(parts):
            gives += tuple(name for name in contract.outputs if "rstd" in name and name not in gives)
        unit = Unit(switches, tensors_in(call.args[contract.spec.lead_name])[0].dtype)
        parts = _by_family(kernel, unit, positional, named, parts)
    given = {name: made[id(args[name])] for name in contract.outputs if id(args[name]) in made}
    given |= {name: one for name, one in zip(gives, parts) if name}
    values: Values = {}
    for name, result in given.items():
        pairs = zip(tensors_in(call.args[name]), result if isinstance(result, list) else [result])
        for member, (tensor, one) in enumerate(pairs):
            if contract.params[name].shape_from_data:
                values[name, member] = one.numpy()
            elif one.numel() == math.prod(tensor.shape):
                values[name, member] = one.resolve_conj().numpy().reshape(tensor.shape)
            else:
                raise NoKernelError(f"it gives the shape {list(one.shape)} for {name}")
    return values


def results(contract: Contract, call: Call, inputs: Inputs, switches: frozenset[str]) -> Values:
    """Nothing where PyTorch has no kernel for the call."""
    if counterpart := counterpart_for(contract, call, inputs):
        with suppress(NoKernelError):
            return computed(contract, counterpart, call, inputs, switches)
    return {}
