"""A feed-forward layer as a device makes it, expert after expert, and the mistakes of such kernels."""

from collections.abc import Callable, Sequence, Set
from typing import Any

import torch
from torch.nn import functional

from . import quant_steps
from .ffn import GATED, Call
from .scaled_product_kernel import computed

_ACTIVATIONS: dict[str, Callable[[torch.Tensor], torch.Tensor]] = {
    "relu": functional.relu,
    "gelu": functional.gelu,
    "silu": functional.silu,
    "fastgelu": lambda x: x / (1 + (-1.702 * x).exp()),
}


def _activated(planted: Set[str], values: torch.Tensor, activation: str) -> torch.Tensor:
    name = GATED.get(activation, activation)
    function = _ACTIVATIONS["silu" if name == "fastgelu" and "gate-factor-lost" in planted else name]
    if activation not in GATED:
        return function(values)
    gate, linear = (
        (values[:, ::2], values[:, 1::2]) if "halves-interleaved" in planted else values.chunk(2, -1)
    )
    return function(gate) * linear


def forward(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call, results = Call(*arguments), list[torch.Tensor]()
    held = torch.float16 if call.dtype == "FLOAT16" else torch.bfloat16
    for place, rows in enumerate(call.rows.split(call.counts)):
        if not len(rows):
            continue
        expert = len(results) if "empty-group-keeps-expert" in planted else place
        first = computed(planted, call.layer(0, expert, rows)).float()
        hidden = _activated(planted, first if call.precise else first.to(held).float(), call.activation).to(
            held
        )
        if call.mode == "A8W8":
            scale, offset = call.code_factors(expert)
            shift = 0 if "code-offset-lost" in planted else offset.float()
            hidden = quant_steps.converted(planted, hidden.float() * scale.float() + shift, "INT8")
        expert = max(expert - 1, 0) if "second-layer-of-previous-expert" in planted else expert
        results.append(computed(planted, call.layer(1, expert, hidden.double())))
    return torch.cat(results).reshape(call.x.shape)
