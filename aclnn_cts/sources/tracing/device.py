"""Runs ATen's operators on twins, choosing a kernel as PyTorch's dispatcher does on an NPU."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import torch
from torch._C import DispatchKey
from torch.utils._python_dispatch import TorchDispatchMode

from aclnn_cts.sources.collection import Found
from aclnn_cts.sources.recording import name_of
from aclnn_cts.sources.tracing.kernels import KERNELS
from aclnn_cts.sources.tracing.layouts import changed
from aclnn_cts.sources.tracing.mapping import Mapper, Step
from aclnn_cts.sources.tracing.table import table

_ONLY_ALLOCATE = (
    "empty",
    "empty_like",
    "empty_strided",
    "new_empty",
    "new_empty_strided",
    "resize_",
    "set_",
    "_efficientzerotensor",
)
_ONLY_READ = (
    "_local_scalar_dense",
    "_assert_async",
    "_assert_scalar",
    "_assert_tensor_metadata",
    "is_set_to",
)
_RESHAPES = ("view", "_unsafe_view", "_reshape_alias")
_OF_PLACEMENT = ("layout", "device", "pin_memory", "generator")
_FOR_ANY_DEVICE = (DispatchKey.CompositeExplicitAutogradNonFunctional, DispatchKey.CompositeExplicitAutograd)


@cache
def has_kernel(operator: Any, key: DispatchKey) -> bool:
    name = operator.name()
    return torch._C._dispatch_has_kernel(name) and torch._C._dispatch_has_kernel_for_dispatch_key(name, key)


@cache
def is_taken_apart(operator: Any) -> bool:
    """PyTorch composes it of other operators, and torch_npu has no kernel that would replace that."""
    own = name_of(operator) in KERNELS or name_of(operator) in table().calls
    return has_kernel(operator, DispatchKey.CompositeImplicitAutograd) and not (own and is_aten(operator))


def kernel_for_any_device(operator: Any) -> DispatchKey | None:
    """PyTorch's own, made of other operators, which a device gets if it has no better one."""
    return (
        next((key for key in _FOR_ANY_DEVICE if has_kernel(operator, key)), None)
        if is_aten(operator)
        else None
    )


def is_aten(operator: Any) -> bool:
    return bool(operator.namespace == "aten")


@cache
def makes_no_call(operator: Any) -> bool:
    is_view = operator.is_view or torch.Tag.inplace_view in operator.tags
    return bool(is_view or name_of(operator) in (*_ONLY_ALLOCATE, *_ONLY_READ, *_RESHAPES))


def by_name(operator: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """Every argument, with its default."""
    declared = operator._schema.arguments
    defaults = {one.name: one.default_value for one in declared}
    return defaults | dict(zip(defaults, args)) | kwargs


def _dense(tensor: torch.Tensor) -> torch.Tensor:
    return torch.empty(tensor.shape, dtype=tensor.dtype, device="meta")


class Device(TorchDispatchMode):
    """Collects the calls of one operator of the program."""

    def __init__(self, mapper: Mapper) -> None:
        super().__init__()
        self._mapper = mapper
        self.found: list[Found] = []
        self.assumed: list[str] = []  # for all of its calls

    def setting(self, name: str) -> Any:
        """What the table says of the product."""
        if text := table().assumes.get(name):
            self.assumed.append(text.format(product=self._mapper.product))
        return self._mapper.setting(name)

    def launch(self, name: str, /, *results: Any, **values: Any) -> bool:
        """An entry of the table, with the tensors that it writes. False if that makes no call."""
        with torch._C._DisableTorchDispatch():
            found, _ = self._mapper.by_table(Step((name,), values, list(results))) or ([_no_kernel(name)], [])
        self.found += found
        return not any(one.unmapped for one in found)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return self.run(func, args, kwargs or {})

    def run(self, operator: Any, args: Any, kwargs: dict[str, Any], known: Any = None) -> Any:
        """`known` is the result where the program has it, since data may decide its shape."""
        name, values = name_of(operator), by_name(operator, args, kwargs)
        if is_taken_apart(operator):
            return self._by_parts(operator, DispatchKey.CompositeImplicitAutograd, args, kwargs)
        if makes_no_call(operator):
            return self._view(operator, args, kwargs)
        outs = [values.pop(one.name) for one in operator._schema.arguments if one.is_out]
        values = {word: one for word, one in values.items() if word not in _OF_PLACEMENT}
        updates = name.startswith("__i") if name.endswith("__") else name.endswith("_")
        result: Any
        if outs or updates:
            result = (outs[0] if len(outs) == 1 else outs) if outs else args[0]
        elif known is None and name in KERNELS:
            result = None
        else:
            result = operator(*args, **kwargs) if known is None else known
            result = changed(torch.Tensor, _dense, result)
        if not is_aten(operator):
            self.found.append(Found(operator._schema.name, {}, "", unmapped="no operator of ATen"))
            return result
        if name in KERNELS:
            with self:
                made = KERNELS[name](self, result, *values.values())
            if made is not NotImplemented:
                return made if operator._schema.returns else None
            if result is None:
                result = changed(torch.Tensor, _dense, operator(*args, **kwargs))
        is_one = len(operator._schema.returns) <= 1
        step = Step((str(operator).removeprefix("aten."), name), values, [result] if is_one else list(result))
        if self._launched(operator, step) or (updates and self._launched_with_out(operator, step)):
            return (step.results[0] if is_one else step.results) if operator._schema.returns else None
        if key := kernel_for_any_device(operator):
            return self._by_parts(operator, key, args, kwargs)
        self.found.append(_no_kernel(name))
        return result

    def _by_parts(self, operator: Any, key: DispatchKey, args: Any, kwargs: dict[str, Any]) -> Any:
        with self:
            return operator._op_dk(key, *args, **kwargs)

    def _view(self, operator: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if name_of(operator) not in _RESHAPES or isinstance(args[1], torch.dtype):
            return operator(*args, **kwargs)
        try:
            return args[0].view(args[1])
        except RuntimeError:  # here the program's `reshape` or `contiguous` would have copied
            with self:
                copy = args[0].clone(memory_format=torch.contiguous_format)
            return copy.view(args[1])

    def _launched(self, operator: Any, step: Step) -> bool:
        if mapped := self._mapper.by_table(step):
            self.found += mapped[0]
            for place, dtype in enumerate(mapped[1]):
                if dtype and (tensor := step.results[place]) is not None and tensor.dtype != dtype:
                    step.results[place] = self._in_dtype(tensor, dtype, "backward" in step.names[-1])
            return True
        if not any(map(table().calls.get, step.names)):
            found = self._mapper.by_lines(operator, step)
            self.found += [found] if found else []
            return bool(found)
        return False

    def _in_dtype(self, tensor: torch.Tensor, dtype: torch.dtype, is_gradient: bool) -> torch.Tensor:
        """Autograd casts a gradient to the dtype of its tensor."""
        made = torch.empty_like(tensor, dtype=dtype)
        with self:
            return tensor.copy_(made) if is_gradient else made

    def _launched_with_out(self, operator: Any, step: Step) -> bool:
        """With no in-place API of its own, an operator is given `self` as its output."""
        name = step.names[-1]
        if name in table().calls or name.startswith("_foreach_"):
            return False
        names = tuple(one.replace(name, name.removesuffix("_")) for one in step.names)
        return self._launched(operator, step._replace(names=names))

    def calls(self) -> list[Found]:
        return [
            one if one.unmapped else replace(one, assumed=tuple(dict.fromkeys([*one.assumed, *self.assumed])))
            for one in self.found
        ]


def _no_kernel(name: str) -> Found:
    return Found(f"aten::{name}", {}, "", unmapped="no aclnn call is known, so it may fall back to the CPU")
