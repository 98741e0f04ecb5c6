"""What an NPU would do for one operator of the program, given the layouts of its tensors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

import torch
from torch._functorch import pyfunctorch
from torch.autograd.graph import saved_tensors_hooks
from torch.utils._python_dispatch import _disable_current_modes

from aclnn_cts.errors import BadInputError
from aclnn_cts.sources.arguments import UnmappableError
from aclnn_cts.sources.collection import Found
from aclnn_cts.sources.recording import name_of
from aclnn_cts.sources.tracing.device import Device, by_name
from aclnn_cts.sources.tracing.kernels import KERNELS
from aclnn_cts.sources.tracing.layouts import Layout, changed, layout_of, members
from aclnn_cts.sources.tracing.mapping import Mapper

_MAX_REMEMBERED = 8192


class Operation(NamedTuple):
    """With a `Layout` for each tensor."""

    operator: Any
    args: Any
    kwargs: dict[str, Any]
    result: Any


class Followed(NamedTuple):
    calls: list[Found]
    layouts: list[Layout]  # of the results, or of the gradients
    needs_data: bool = False


def _twins(operation: Operation) -> Operation:
    args, kwargs, result = changed(Layout, Layout.twin, operation[1:])
    return Operation(operation.operator, args, kwargs, result)


@contextmanager
def _unseen() -> Iterator[None]:
    """By the program's own modes and hooks, such as a counter of operations or a checkpoint."""
    may_have_hooks = torch._C._autograd._saved_tensors_hooks_is_enabled()  # type: ignore[attr-defined]
    keeping = saved_tensors_hooks(torch.Tensor.detach, lambda tensor: tensor)
    with (
        getattr(pyfunctorch, "temporarily_clear_interpreter_stack", nullcontext)(),  # from PyTorch 2.4
        _disable_current_modes(),
        torch._C.DisableTorchFunction(),
        keeping if may_have_hooks else nullcontext(),
        torch.autograd.set_detect_anomaly(False),
    ):
        yield


class Follower:
    """Layers repeat, so answers are remembered."""

    def __init__(self, mapper: Mapper) -> None:
        self._mapper = mapper
        self._remembered: dict[str, Followed] = {}

    def plain(self, operation: Operation) -> Followed:
        return self._followed("plain", operation, lambda npu: npu.run(*_twins(operation)))

    def whole(self, operation: Operation) -> Followed:
        return self._followed("whole", operation, lambda npu: _whole(npu, _twins(operation)))

    def backward(self, operation: Operation, grad: Layout) -> Followed:
        """Of an operator that is whole."""

        def differentiate(npu: Device) -> Any:
            twins = _twins(operation)
            inputs = [one for one in members(twins[1:3]) if one.requires_grad]
            if (name := name_of(operation.operator)) not in KERNELS:
                npu.launch(f"{name}_backward", **by_name(*twins[:3]))
                return [one.new_empty(one.shape) for one in inputs]
            twin: Any
            with torch.enable_grad():
                result, twin = _whole(npu, twins), grad.twin()
            npu.found.clear()
            if isinstance(result, tuple):
                npu.assumed.append("each result of the forward call has a gradient")
                twin = [one.new_empty(one.shape) for one in result]
            with npu:
                return torch.autograd.grad(result, inputs, twin, allow_unused=True)

        return self._followed(repr(grad), operation, differentiate)

    def _followed(self, how: str, operation: Operation, run: Callable[[Device], Any]) -> Followed:
        if (key := f"{how}{operation}") not in self._remembered:
            if len(self._remembered) == _MAX_REMEMBERED:
                self._remembered.clear()
            npu, layouts, needs_data = Device(self._mapper), [], False
            try:
                with _unseen():
                    layouts = list(map(layout_of, members(run(npu))))
            except BadInputError:
                raise
            except Exception as error:  # it must not end a program that runs without the trace
                needs_data = not isinstance(error, UnmappableError)
                why = _not_followed(error) if needs_data else str(error)
                npu.found.append(Found(operation.operator._schema.name, {}, "", unmapped=why))
            self._remembered[key] = Followed(npu.calls(), layouts, needs_data)
        return self._remembered[key]


def _not_followed(error: Exception) -> str:
    first_line = str(error).partition("\n")[0]
    return f"it cannot be followed without data ({type(error).__name__}: {first_line:.120})"


def _whole(npu: Device, twins: Operation) -> Any:
    name, values = name_of(twins.operator), by_name(*twins[:3])
    result = changed(torch.Tensor, lambda one: one.new_empty(one.shape), twins.result)
    if name not in KERNELS:
        npu.launch(name, *members(result), **values)
        return result
    with npu:
        return KERNELS[name](npu, result, *values.values())
