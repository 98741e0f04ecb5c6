"""Inputs of native sparse attention that fit each other, and on which a mistake shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand, ceil_div, float_limits

from . import nsa_kernel
from .attention import finite
from .attention_data import LARGEST_SCORES, scramble_ramp, sharpen, shrink
from .nsa_call import Blocks, Call
from .selected_attention import any_indices

Inputs = dict[str, torch.Tensor]

_OPERANDS = "query", "key", "value"
_LARGEST_SLOPE = 16384  # of dy . value, so that the scores' gradient fits FLOAT16
_PEAKED = 2  # the least standard deviation of the scores
_TAME = 2.0**30  # of which three factors, and their sums, fit float32


def _pages(rng: np.random.Generator, table: Operand, pages: int, used: Sequence[int]) -> torch.Tensor:
    """The first `used` entries of each row differ, as far as there are enough pages."""
    entries = torch.from_numpy(rng.integers(0, pages, table.shape))
    is_used = torch.arange(table.shape[1]) < torch.tensor(used)[:, None]
    entries[is_used] = torch.from_numpy(np.resize(rng.permutation(pages), int(is_used.sum())))
    return entries


def compression(
    rng: np.random.Generator, x: Operand, table: Operand | None, lengths: Sequence[int]
) -> Inputs:
    if table is None:
        return {}
    return {
        "blockTableOptional": _pages(rng, table, x.shape[0], [ceil_div(one, x.shape[1]) for one in lengths])
    }


def _telling(rng: np.random.Generator, call: Call, most: float) -> tuple[Call, Inputs]:
    made = {}
    if call.table is not None:
        made["blockTableOptional"] = table = _pages(rng, call.table, call.key.shape[0], call.pages)
        call = call._replace(table=call.table.holding(table))
    tensors = [scramble_ramp(rng, one) for one in call.tensors()]
    for batch, queries, keys, _ in call.parts(tensors):
        sharpen(rng, batch, most)
        queries.put(tensors[0], batch.query)
        keys.put(tensors[1], batch.key)
    return call, made | {name: one.view(getattr(call, name).shape) for name, one in zip(_OPERANDS, tensors)}


def _selections(rng: np.random.Generator, call: Call, indices: Operand, block: int) -> torch.Tensor:
    room = [call.pitch] * len(call.key_lengths) if call.pitch else call.query_lengths
    blocks = torch.tensor([ceil_div(one, block) for one in call.key_lengths])
    available = blocks.repeat_interleave(torch.tensor(room))[:, None].expand(-1, call.key_heads)
    return any_indices(rng, available, indices.shape[-1]).reshape(indices.shape)


def selected(rng: np.random.Generator, arguments: Sequence[Any], indices: Operand, block: int) -> Inputs:
    call, made = _telling(rng, Call(*arguments), rng.choice(LARGEST_SCORES))
    return made | {"topkIndices": _selections(rng, call, indices, block)}


def tamed(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """What is not finite would free the gradients of its whole head. Saved statistics must also fit a device
    that reads subnormal numbers as zero.
    """
    values = torch.where(values.abs() <= _TAME, values, finite(values.sign()))
    return values.masked_fill_(values.abs() < float_limits(dtype).smallest_normal, 0)


def _holding(call: Call, made: Inputs) -> Call:
    return call._replace(**{name: getattr(call, name).holding(made[name]) for name in _OPERANDS})


def selected_gradients(
    rng: np.random.Generator, arguments: Sequence[Any], indices: Operand, block: int, dy: Operand
) -> Inputs:
    """The saved output and statistics are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    call = _holding(call, {name: tamed(getattr(call, name).wide, dy.dtype) for name in _OPERANDS})
    call, made = _telling(rng, call, rng.choice(LARGEST_SCORES[:-1]))
    made = {name: tamed(values, dy.dtype) for name, values in made.items()}
    call, chosen = _holding(call, made), _selections(rng, call, indices, block)
    maximum, total, output = nsa_kernel.selected(frozenset(), call, indices.holding(chosen), block)
    # As loss scaling does, or the gradients of many keys would be subnormal in FLOAT16.
    gradient = scramble_ramp(rng, tamed(dy.wide, dy.dtype)) * 2 ** min(block * indices.shape[-1] // 16, 10)
    slope = gradient.norm(dim=-1).max() * call.value.wide.norm(dim=-1).max()
    shrink(gradient, slope * max(abs(call.scale), 1), _LARGEST_SLOPE)
    saved = {"attentionOutGrad": gradient, "attentionOut": output, "softmaxMax": maximum, "softmaxSum": total}
    return made | saved | {"topkIndices": chosen}


def _peaked(call: Call) -> Call:
    """Among hundreds of keys of like weight, the output nears the bound of BF16 and the blocks tie."""
    query, key, _ = call.tensors()
    spread = finite(query).norm(dim=-1, keepdim=True) * finite(key).square().mean().sqrt() * abs(call.scale)
    larger = query * (_PEAKED / spread).log2().round().clamp(0, 4).exp2().nan_to_num(1)
    larger = larger.where(larger.abs() <= float_limits(call.query.dtype).largest, query)
    return call._replace(query=call.query.holding(larger))


def compressed(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    sizes: Sequence[int],
    mask: Operand | None,
    block_mask: Operand | None,
) -> Inputs:
    """The masks are causal, as in the paper, for queries that start somewhere after the first window."""
    call, made = _telling(rng, _peaked(Call(*arguments)), rng.choice(LARGEST_SCORES[:-1]))
    blocks = Blocks(*sizes)
    first = blocks.window - 1 + rng.integers(max(call.key_lengths) * blocks.stride)
    places = torch.arange(max(call.query_lengths))[:, None] + int(first)
    if mask is not None:
        made["attenMaskOptional"] = torch.arange(mask.shape[1]) * blocks.stride + blocks.window - 1 > places
    if block_mask is not None:
        made["topkMaskOptional"] = torch.arange(block_mask.shape[1]) * blocks.size > places
    return made
