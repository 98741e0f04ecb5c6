"""The ATen calls that some Python makes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from aclnn_cts.sources.torch_tensors import snapshot


class AtenCall(NamedTuple):
    operator: Any  # an overload, such as torch.ops.aten.add.Tensor
    args: Sequence[Any]  # as they were before the call; tensors may be on the meta device
    kwargs: Mapping[str, Any]
    result: Any


def name_of(operator: Any) -> str:
    """Without its overload."""
    return str(operator.overloadpacket.__name__)


def copied(value: Any) -> Any:
    """With a snapshot of each tensor in it."""
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(copied, value))
    if isinstance(value, dict):
        return {word: copied(one) for word, one in value.items()}
    return snapshot(value) if isinstance(value, torch.Tensor) else value


class Recorder(TorchDispatchMode):
    """Keeps the calls of the operators that are `wanted`, if they succeed.

    An operator that PyTorch composes of others, such as matmul, shows as its parts. Under
    `torch.inference_mode` it shows whole.
    """

    def __init__(self, wanted: Callable[[Any], bool]) -> None:
        super().__init__()
        self._wanted = wanted
        self.calls: list[AtenCall] = []

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func.namespace != "aten" or not self._wanted(func):
            return func(*args, **kwargs)
        before = copied(args), copied(kwargs)  # this call, or a later one, may write to them
        result = func(*args, **kwargs)
        self.calls.append(AtenCall(func, *before, copied(result)))
        return result
