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
_LARGEST_SINK = 80  # whose exponential fits float32, beside the made-up maximum of a query that sees no key
_ROPES = "query_rope", "key_rope"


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
        temper_bias(scramble_ramp(rng, bias), call.scale if call.scales_bias else 1, most)
    for batch, queries, keys in call.parts(tensors._replace(bias=None)):
        sharpen(rng, batch, most)
        uncover(rng, batch)
        if call.is_packed:
            queries.put(tensors.query, batch.query)
            keys.put(tensors.key, batch.key)
    made = call.apart(tensors.query, tensors.key) | {"value": tensors.value, "bias": bias, "mask": mask}
    return {field: values for field, values in made.items() if values is not None}


def _holding(call: Call, made: dict[str, torch.Tensor]) -> Call:
    return call._replace(**{field: getattr(call, field).holding(values) for field, values in made.items()})


def _sink(rng: np.random.Generator, call: Call) -> torch.Tensor:
    """About as heavy as all the keys of a head's lightest queries, so that it shows and drowns few."""
    _, maximum, total = attended(frozenset(), call._replace(sink=None))
    weights = (maximum + total.log()).transpose(0, 1).flatten(1).nan_to_num(*[torch.inf] * 3)
    light = finite(weights.kthvalue(weights.shape[1] // 32 + 1).values).clamp(max=_LARGEST_SINK)
    return light + torch.from_numpy(rng.uniform(-1.5, 1.5, call.heads))


def forward(
    rng: np.random.Generator, arguments: Sequence[Any], rope_names: Sequence[str]
) -> dict[str, torch.Tensor]:
    names = {"bias": "realShiftOptional", "mask": "attenMaskOptional", "sink": "sinkOptional"}
    names |= zip(_ROPES, rope_names)
    made = _telling(rng, call := Call(*arguments), rng.choice(LARGEST_SCORES))
    if call.sink is not None:
        made["sink"] = _sink(rng, _holding(call, made))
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


def backward(
    rng: np.random.Generator, arguments: Sequence[Any], dy: Operand, rope_names: Sequence[str]
) -> dict[str, torch.Tensor]:
    """The saved output and statistics are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    call = call._replace(
        query=_confined(call, call.query, call.heads),
        key=_confined(call, call.key, call.key_heads),
        value=_confined(call, call.value, call.key_heads),
    )
    for field in ("bias", *_ROPES):
        if (operand := getattr(call, field)) is not None:
            call = call._replace(**{field: _confined(call, operand, None)})  # type: ignore[arg-type]
    gradient = scramble_ramp(rng, _confined(call, dy, call.heads).wide)
    made = _telling(rng, call, rng.choice(LARGEST_SCORES[:-1]))
    for values in (made[field] for field in made if field != "mask"):
        # The statistics must also fit a device that reads subnormal numbers as zero.
        values[values.abs() < float_limits(dy.dtype).smallest_normal] = 0
    call = _holding(call, made)
    if call.sink is not None:
        made["sink"] = _sink(rng, call)
        call = _holding(call, {"sink": made["sink"]})
    output, maximum, total = attended(frozenset(), call)
    if call.sink is not None:
        # Or the queries' shares of the sink's gradient would cancel.
        rows, outputs = (by_head(one, call.layout, call.heads) for one in (gradient, output))
        rows *= 1 - 2 * ((rows * outputs).sum(-1, keepdim=True) < 0).int()

    # As loss scaling does, or the gradients of many keys would be subnormal in FLOAT16.
    queries, keys = call.longest
    gradient *= 2 ** min((keys // queries).bit_length(), 10)
    slope = _longest_tame(call, gradient, call.heads) * _longest_tame(call, call.value.wide, call.key_heads)
    shrink(gradient, slope * max(abs(call.scale), 1), _LARGEST_SLOPE)
    # A query that sees no key gets statistics that keep its weights finite, and passes nothing back.
    blind = total == 0
    for part in call.parts(call.tensors()._replace(bias=None)) if blind.any() else ():
        part.queries.put(gradient, part.queries.take(gradient).masked_fill(part.statistics.take(blind), 0))
    names = {
        "key": "keyIn",
        "bias": "pseShiftOptional",
        "mask": "attenMaskOptional",
        "sink": "sinkInOptional",
    }
    names |= zip(_ROPES, rope_names)
    return {names.get(field, field): values for field, values in made.items()} | {
        "dy": gradient,
        "attentionInOptional": output,
        "softmaxMaxOptional": call.stored(maximum.masked_fill(blind, 0), call.orders[0]),
        "softmaxSumOptional": call.stored(total.masked_fill(blind, 1), call.orders[0]),
    }
