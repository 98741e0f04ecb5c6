"""torch_npu's LSTM and GRU, which keep each layer's gates for the backward pass."""

from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from aclnn_cts.sources.tracing.derivatives import Derived

if TYPE_CHECKING:
    from aclnn_cts.sources.tracing.device import Device

_SETTINGS = ("has_biases", "num_layers", "dropout", "train", "bidirectional", "batch_first")
_KEPT = {"lstm": 7, "gru": 5}


def _like(tensors: Any) -> list[Tensor]:
    return [one.new_empty(one.shape) for one in tensors]


def recurrence(name: str, npu: "Device", outs: Any, x: Tensor, *rest: Any) -> Any:
    """The overload for a packed sequence has `batch_sizes` first, and no `batch_first`."""
    is_packed = isinstance(rest[2], list | tuple)
    given: tuple[Any, ...] = (*rest[1:], False) if is_packed else rest
    hx, params, *settings = given
    states = list(hx) if name == "lstm" else [hx]
    values = dict(zip(_SETTINGS, settings), input=x, hx=hx, params=params, is_packed=is_packed)
    layers, width = states[0].shape[0], states[0].shape[-1]
    shape = (*x.shape[:-1], width * (1 + values["bidirectional"]))
    gate = (shape[1], shape[0], width) if values["batch_first"] else (*shape[:-1], width)
    kept: list[Any] = []

    def run() -> tuple[Tensor, ...]:
        results = x.new_empty(shape), *_like(states)
        lists = [[x.new_empty(gate) for _ in range(layers)] for _ in range(_KEPT[name])]
        if not values["train"]:  # an LSTM still has lists for h and c, whose members have no axes
            stubs = [x.new_empty(()) for _ in range(layers)]
            lists = [[], [], [], [], stubs, stubs, []] if name == "lstm" else [[]] * _KEPT[name]
        is_called = npu.launch(name, *results, *lists, **values)
        kept[:] = [torch.stack(one).unbind() if one and is_called else () for one in lists]
        return results

    def derivative(_: Any, *grads: Tensor) -> list[Tensor]:
        results, of_params = _like([x, *states]), _like(params)
        npu.launch(f"{name}_backward", *results, of_params, grads=grads, kept=kept, **values)
        return results + of_params

    return Derived.apply(run, derivative, x, *states, *params)
