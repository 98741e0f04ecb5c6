"""Inputs of FlashAttentionScore and its relatives that fit each other, and on which a mistake shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand, float_limits

from .attention import finite
from .attention_data import LARGEST_SCORES, any_mask, scramble_ramp, sharpen, shrink, temper_bias, uncover
from .attention_layout import by_head
from .flash_call import ALIBI_ROWS, Call, alibi_rows
from .flash_kernel import attended

_LARGEST_SLOPE = 16384  # of dy . value, so that the scores' gradient fits FLOAT16
_TAME = 2.0**30  # of which three factors, and their sums, fit float32


def _telling(rng: np.random.Generator, call: Call, most: float) -> dict[str, torch.Tensor]:
    """By the fields of the call."""
    tensors, mask = call.tensors(), call.required_mask()
    for operand in tensors[:3]:
        scramble_ramp(rng, operand)
    if mask is None and tensors.hidden is not None:
        tensors = tensors._replace(hidden=(mask := any_mask(rng, tuple(tensors.hidden.shape))))
    elif mask is not None and call.mask is not None:
        tensors, mask = tensors._replace(hidden=None), mask.expand(call.mask.shape)
    if (bias := tensors.bias) is not None and call.has_alibi:
        slopes = torch.from_numpy(2.0 ** -rng.uniform(2, 8, (*bias.shape[:2], 1)))
        bias = alibi_rows(slopes * torch.arange(1 - bias.shape[3], 1), ALIBI_ROWS)
    elif bias is not None:
        temper_bias(scramble_ramp(rng, bias), call.scale, most)
    for batch, queries, keys in call.parts(tensors._replace(bias=None)):
        sharpen(rng, batch, most)
        uncover(rng, batch)
        if call.is_packed:
            queries.put(tensors.query, batch.query)
            keys.put(tensors.key, batch.key)
    made = {"query": tensors.query, "key": tensors.key, "value": tensors.value, "bias": bias, "mask": mask}
    return {field: values for field, values in made.items() if values is not None}


def forward(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    names = {"bias": "realShiftOptional", "mask": "attenMaskOptional"}
    made = _telling(rng, Call(*arguments), rng.choice(LARGEST_SCORES))
    return {names.get(field, field): values for field, values in made.items()}


def _longest_tame(call: Call, values: torch.Tensor, heads: int) -> torch.Tensor:
    """Of the rows of all heads."""
    return by_head(values.where(values.abs() <= _TAME, 0), call.layout, heads).norm(dim=-1).max()


def _confined(call: Call, operand: Operand, heads: int | None) -> Operand:
    """What is not finite, or may overflow, frees the gradients of its whole head. Only the first keeps it."""
    values = operand.wide
    is_wild = ~(values.abs() <= _TAME)
    if heads is not None:
        by_head(is_wild, call.layout, heads)[0, 0] = False
    return operand.holding(torch.where(is_wild, finite(values.sign()), values)) if is_wild.any() else operand


def backward(rng: np.random.Generator, arguments: Sequence[Any], dy: Operand) -> dict[str, torch.Tensor]:
    """The saved output and statistics are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    call = call._replace(
        query=_confined(call, call.query, call.heads),
        key=_confined(call, call.key, call.key_heads),
        value=_confined(call, call.value, call.key_heads),
        bias=None if call.bias is None else _confined(call, call.bias, None),
    )
    gradient = scramble_ramp(rng, _confined(call, dy, call.heads).wide)
    made = _telling(rng, call, rng.choice(LARGEST_SCORES[:-1]))
    for values in (made[field] for field in made if field != "mask"):
        # The statistics must also fit a device that reads subnormal numbers as zero.
        values[values.abs() < float_limits(dy.dtype).smallest_normal] = 0
    call = call._replace(**{field: getattr(call, field).holding(values) for field, values in made.items()})
    output, maximum, total = attended(frozenset(), call)

    # As loss scaling does, or the gradients of many keys would be subnormal in FLOAT16.
    queries, keys = call.longest
    gradient *= 2 ** min((keys // queries).bit_length(), 10)
    slope = _longest_tame(call, gradient, call.heads) * _longest_tame(call, call.value.wide, call.key_heads)
    shrink(gradient, slope * max(abs(call.scale), 1), _LARGEST_SLOPE)
    # A query that sees no key gets statistics that keep its weights finite, and passes nothing back.
    blind = total == 0
    for part in call.parts(call.tensors()._replace(bias=None)) if blind.any() else ():
        part.queries.put(gradient, part.queries.take(gradient).masked_fill(part.statistics.take(blind), 0))
    names = {"key": "keyIn", "bias": "pseShiftOptional", "mask": "attenMaskOptional"}
    return {names.get(field, field): values for field, values in made.items()} | {
        "dy": gradient,
        "attentionInOptional": output,
        "softmaxMaxOptional": call.stored(maximum.masked_fill(blind, 0), call.orders[0]),
        "softmaxSumOptional": call.stored(total.masked_fill(blind, 1), call.orders[0]),
    }
