"""The dispatch mode. The program's operators run as they would without it, and each is followed on twins."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
import torch._dynamo  # PyTorch would import it under the trace, whose own first use is then circular
from torch._C import DispatchKey
from torch.optim.optimizer import register_optimizer_step_post_hook, register_optimizer_step_pre_hook
from torch.overrides import enable_reentrant_dispatch
from torch.utils._python_dispatch import TorchDispatchMode, _get_current_dispatch_mode_stack

from aclnn_cts.sources.collection import Found
from aclnn_cts.sources.recording import name_of
from aclnn_cts.sources.tracing.conditions import Conditions
from aclnn_cts.sources.tracing.copies import on_an_npu
from aclnn_cts.sources.tracing.device import (
    Device,
    by_name,
    has_kernel,
    is_taken_apart,
    kernel_for_any_device,
)
from aclnn_cts.sources.tracing.following import Followed, Follower, Operation
from aclnn_cts.sources.tracing.kernels import KERNELS
from aclnn_cts.sources.tracing.layouts import Layout, Layouts, changed, is_plain, layout_of, members
from aclnn_cts.sources.tracing.mapping import Mapper
from aclnn_cts.sources.tracing.optimisers import Steps
from aclnn_cts.sources.tracing.overrides import overriding
from aclnn_cts.sources.tracing.replaced_nodes import ReplacedNodes
from aclnn_cts.sources.tracing.table import table
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.products import DEFAULT_PRODUCT

_LIBRARIES = (str(Path(torch.__file__).parent), str(Path(__file__).parent))
_NARROW = (torch.half, torch.bfloat16)
_TAKE_NUMBERS = (
    "fill",
    "masked_fill",
    "index_put",
    "copy",
    "floor_divide",
    "rsub",
)  # and all that are pointwise
_META = torch.device("meta")
aten = torch.ops.aten


def _composed(operator: Any, *args: Any, **kwargs: Any) -> Any:
    """As PyTorch has it. Of some operators torch_npu replaces only the derivative."""
    key = DispatchKey.CompositeImplicitAutograd
    with torch._C.DisableTorchFunction():
        return operator._op_dk(key if has_kernel(operator, key) else DispatchKey.Autograd, *args, **kwargs)


@torch._disable_dynamo
def _override(operator: Any, *args: Any, **kwargs: Any) -> Any:
    modes = _get_current_dispatch_mode_stack()
    if modes and isinstance(npu := modes[-1], Device) and name_of(operator) in KERNELS:
        return KERNELS[name_of(operator)](npu, None, *by_name(operator, args, kwargs).values())
    call: Callable[[], Any] = partial(_composed, operator, *args, **kwargs)
    for mode in modes:
        if isinstance(mode, Tracer):
            call = mode.around_whole(call, operator, args, kwargs)
    return call()


def _can_be_repeated(operator: Any, tensors: list[torch.Tensor]) -> bool:
    has_effects = operator._schema.is_mutable or torch.Tag.nondeterministic_seeded in operator.tags
    return not has_effects and all(one.is_cpu for one in tensors)


def _line_of_program() -> str:
    frame: Any = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_LIBRARIES):
        frame = frame.f_back
    node = torch._C._current_autograd_node()
    line = f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
    return f"{line}, {node.name()}" if node else line


def _under_autocast(name: str, tensors: list[torch.Tensor]) -> tuple[str, ...]:
    with enable_reentrant_dispatch():  # as the program has it, and not as the dispatcher has changed it
        if not (tensors and torch._C._is_any_autocast_enabled()):
            return ()
    if tensors[0].is_meta:
        return ("autocast casts nothing, as on the meta device",)
    if name in table().in_float_under_autocast and tensors[0].dtype in _NARROW:
        return ("autocast leaves the dtype, as on the CPU; torch_npu's would cast to FLOAT",)
    return ()


class Tracer(TorchDispatchMode):
    """Calls `on_found` for each aclnn call. `place` names where it is from; by default the program's line."""

    supports_higher_order_operators = True

    def __init__(self, catalog: Catalog, product: str | None, on_found: Callable[[Found], None]) -> None:
        super().__init__()
        self.place = ""
        self._on_found = on_found
        self._mapper = Mapper(catalog, product or DEFAULT_PRODUCT)
        self._follower, self._layouts = Follower(self._mapper), Layouts()
        self._opened: list[ExitStack] = []
        self._in_whole, self._conditions = False, Conditions()
        self._replaced = ReplacedNodes(self._layouts, self._is_current)
        self._steps = Steps(self._layouts, self._record_all_or_none)

    def __enter__(self) -> "Tracer":
        with ExitStack() as opened:
            if not self._opened:
                opened.enter_context(overriding(_override))
                opened.enter_context(register_optimizer_step_pre_hook(self._before_step))
                opened.enter_context(register_optimizer_step_post_hook(self._steps.after))
            super().__enter__()
            self._opened.append(opened.pop_all())
        return self

    def __exit__(self, *failure: Any) -> None:
        with self._opened.pop():
            super().__exit__(*failure)

    def _is_current(self) -> bool:
        """Hooks are called in any thread, and those of a graph outlive the trace."""
        return self in _get_current_dispatch_mode_stack()

    def _is_muted(self) -> bool:
        """While the CPU does in its own way what has been recorded as torch_npu does it."""
        return self._in_whole or self._steps.is_replaced() or self._replaced.is_running()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        tensors = list(members((args, kwargs)))
        if (
            self._is_muted()
            or func.namespace in ("profiler", "prim")
            or self._is_on_host(func, args, tensors)
        ):
            return func(*args, **kwargs)
        if not isinstance(func, torch._ops.OpOverload):
            return self._unmapped(func, args, kwargs, "an operator of higher order hides what it runs")
        if is_taken_apart(func):  # it comes whole only in inference mode
            with self:
                return _composed(func, *args, **kwargs)
        if not all(map(is_plain, tensors)):
            return self._unmapped(func, args, kwargs, "a tensor is sparse, nested, quantised or a wrapper")
        if func is aten._local_scalar_dense.default:
            answer = self._conditions.answer(args[0], self.place or _line_of_program())
            return func(*args) if answer is None else answer
        with torch._C.DisableTorchFunction():
            given = self._given(func, args, kwargs, tensors)
        result = func(*args, **kwargs)
        with torch._C.DisableTorchFunction():
            self._follow(Operation(func, given[0], given[1], None), args, kwargs, result)
        return result

    def _unmapped(self, func: Any, args: Any, kwargs: Any, why: str) -> Any:
        result = func(*args, **kwargs)
        if not getattr(func, "is_view", False):
            self._report([Found(func.name().partition(".")[0], {}, "", unmapped=why)])
        return result

    def _is_on_host(self, func: Any, args: Any, tensors: list[torch.Tensor]) -> bool:
        """As a new `torch.tensor` and an optimiser's count of steps are."""
        if func is aten.lift_fresh.default:
            return True
        makes_number = func is aten.zeros.default and not args[0]
        has_only_numbers = bool(tensors) and all(map(self._layouts.may_be_on_host, tensors))
        return (makes_number or has_only_numbers) and self._steps.is_running()

    def _given(self, func: Any, args: Any, kwargs: Any, tensors: list[torch.Tensor]) -> Any:
        layouts, name = self._layouts, name_of(func)
        written = args[0] if args and func._schema.is_mutable else None
        takes_numbers = torch.Tag.pointwise in func.tags or name.rstrip("_") in _TAKE_NUMBERS
        takes_numbers = takes_numbers and not all(map(layouts.may_be_on_host, tensors))

        def described(tensor: torch.Tensor) -> Layout:
            layout = layouts.of(tensor)
            if takes_numbers and tensor is not written and layouts.may_be_on_host(tensor):
                return replace(layout, number=tensor.item())
            if "index" in name and tensor.dtype in (torch.bool, torch.uint8) and tensor.is_cpu:
                return replace(layout, selected=int(tensor.count_nonzero()))
            return layout

        if name.startswith("_ctc_loss") and tensors[0].is_cpu:  # an NPU gets the lengths as lists
            args = [
                one.tolist() if declared.name.endswith("_lengths") and isinstance(one, torch.Tensor) else one
                for declared, one in zip(func._schema.arguments, args)
            ]
        given = changed(torch.Tensor, described, (args, kwargs))
        return changed(torch.Generator, lambda _: None, changed(torch.device, lambda _: _META, given))

    def _follow(self, operation: Operation, args: Any, kwargs: Any, result: Any) -> None:
        func, tensors, results = operation.operator, list(members((args, kwargs))), list(members(result))
        if not all(map(is_plain, results)):
            self._report([Found(func._schema.name, {}, "", unmapped="the result is sparse or quantised")])
            return
        outs = {one.name: kwargs[one.name] for one in func._schema.arguments if one.is_out}
        settled = changed(torch.Tensor, self._layouts.of, outs)  # the call may have resized them
        if any(one.name == "device" and one.kwarg_only for one in func._schema.arguments):
            settled["device"] = _META
        known = changed(torch.Tensor, layout_of, result)
        operation = operation._replace(kwargs=operation.kwargs | settled, result=known)
        instead = on_an_npu(operation, tensors, results)
        followed = self._follower.plain(instead) if isinstance(instead, Operation) else instead
        if followed.needs_data and (key := kernel_for_any_device(func)) and _can_be_repeated(func, tensors):
            with self:
                func._op_dk(key, *args, **kwargs)
        else:
            self._record(followed, name_of(func), tensors, results)

    def _record(self, followed: Followed, name: str, tensors: list[Any], results: list[Any]) -> None:
        self._report(followed.calls, _under_autocast(name, tensors))
        for tensor, layout in zip(results, followed.layouts or map(layout_of, results)):
            self._layouts.keep(tensor, layout)
            self._conditions.note(name, tensor)

    def _report(self, calls: Iterable[Found], assumed: tuple[str, ...] = ()) -> None:
        for found in calls:
            more = () if found.unmapped else assumed + self._steps.assumed() + self._conditions.assumed()
            self._on_found(
                replace(found, place=self.place or _line_of_program(), assumed=found.assumed + more)
            )

    @contextmanager
    def _muting(self) -> Iterator[None]:
        self._in_whole = True
        try:
            yield
        finally:
            self._in_whole = False

    def around_whole(self, call: Callable[[], Any], func: Any, args: Any, kwargs: Any) -> Callable[[], Any]:
        """The call of an operator that PyTorch is about to take apart, and torch_npu would not."""
        tensors = list(members((args, kwargs)))
        if self._is_muted() or not all(map(is_plain, tensors)):
            return call

        def described(tensor: torch.Tensor) -> Layout:
            return replace(self._layouts.of(tensor), requires_grad=tensor.requires_grad)

        def recorded() -> Any:
            first = torch._C._autograd._get_sequence_nr()
            given = changed(torch.Tensor, described, (args, kwargs))
            with self._muting():
                result = call()
            nodes = range(first, torch._C._autograd._get_sequence_nr())
            results = list(members(result))
            operation = Operation(func, given[0], given[1], changed(torch.Tensor, layout_of, result))
            self._record(self._follower.whole(operation), name_of(func), tensors, results)
            self._replaced.add([one.grad_fn for one in results], nodes, partial(self._backward, operation))
            return result

        return recorded

    def _backward(self, operation: Operation, grad: Layout) -> list[Layout]:
        followed = self._follower.backward(operation, grad)
        self._report(followed.calls)
        return followed.layouts

    def _before_step(self, optimiser: Any, args: Any, kwargs: Any) -> Any:
        has_foreach = self._mapper.setting("has_foreach")
        return self._steps.before(optimiser, args, kwargs, has_foreach) if self._is_current() else None

    def _record_all_or_none(self, step: Callable[[], Any]) -> bool:
        on_found, held = self._on_found, list[Found]()
        self._on_found = held.append
        try:
            step()
        except Exception:  # it reads its tensors, so the CPU's own step must do
            return False
        finally:
            self._on_found = on_found
        for found in held:
            on_found(found)
        return True
