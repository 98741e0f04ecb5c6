"""The prolog of latent attention as a device runs it, with BF16 between its units, and its usual mistakes."""

from collections.abc import Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, Tensor, ceil_div

from .cache_kernel import store
from .prolog_call import LATENT, ROPE, TILE, Prolog
from .quant_steps import converted, symmetric
from .rotary_kernel import rotate, single

_STEP = 128  # tokens in one round
_DEPTH = 256  # rows of a weight in one tile
_LONG_DEPTH = 1024
_CORES = 24
_VECTOR = 64


def _held(x: torch.Tensor) -> torch.Tensor:
    return x.bfloat16().float()


def _matrix(weight: Operand) -> torch.Tensor:
    return weight.bits if weight.dtype == "INT8" else weight.bits.view(torch.bfloat16)


def _product(planted: Set[str], x: torch.Tensor, weight: Operand) -> torch.Tensor:
    tiles = list(zip(x.split(_DEPTH, -1), _matrix(weight).split(_DEPTH, -2)))
    if "prolog-depth-in-whole-kilos" in planted and weight.shape[-2] > _LONG_DEPTH:
        del tiles[weight.shape[-2] // _LONG_DEPTH * _LONG_DEPTH // _DEPTH :]
    # The sum of one tile of codes is below 2^24, so float32 has it exactly.
    total = torch.zeros((), dtype=torch.int32 if weight.dtype == "INT8" else torch.float32)
    for left, right in tiles:
        total = total + (left @ right.float()).to(total.dtype)
    if "prolog-sum-of-codes-through-float16" in planted and weight.dtype == "INT8":
        total = total.half()
    return total.float()


def _down(planted: Set[str], call: Prolog, weight: Operand, scale: Operand | None) -> torch.Tensor:
    total = _product(planted, single(call.x).reshape(call.tokens, -1), weight)
    if not (call.x_scale and scale):
        return _held(total)
    by_token = single(call.x_scale)
    if "prolog-token-scales-of-first-round" in planted:
        by_token = by_token[torch.arange(call.tokens) % _STEP]
    return total * by_token * single(scale)


def _normalised(planted: Set[str], x: torch.Tensor, gamma: Operand, epsilon: float) -> torch.Tensor:
    kept = x if "prolog-norm-takes-rotated-part" in planted else x[:, : gamma.numel]
    counted = kept[:, :-_VECTOR] if "prolog-norm-drops-last-vector" in planted else kept
    mean = counted.square().sum(-1, keepdim=True) / kept.shape[-1]
    root = mean.sqrt() + epsilon if "prolog-epsilon-outside-root" in planted else (mean + epsilon).sqrt()
    return x[:, : gamma.numel] / root * single(gamma)


def _rotated(planted: Set[str], x: torch.Tensor, call: Prolog) -> torch.Tensor:
    """x has the axes token, head and element."""
    if call.cos is None or call.sin is None:
        return (
            torch.cat((x[..., ::2], x[..., 1::2]), -1) if "prolog-unrotated-pairs-gathered" in planted else x
        )
    cos, sin = (single(one).reshape(-1, 1, ROPE) for one in (call.cos, call.sin))
    if "prolog-angles-of-first-sequence" in planted and call.x.rank == 3:
        cos, sin = (one[torch.arange(call.tokens) % call.x.shape[1]] for one in (cos, sin))
    return rotate(planted, x, cos, sin, "interleave-half", "BF16")


def _up(planted: Set[str], call: Prolog, latent: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """The heads, and what the product was given: the latent or its codes, and their scales."""
    if not call.query_up_scale:
        return _product(planted, _held(latent), call.query_up), latent, latent[:, :0]
    if call.smoothing and "prolog-smoothing-ignored" not in planted:
        latent = latent * single(call.smoothing)
    coded, scale = symmetric(planted, latent, "INT8")
    by_channel = single(call.query_up_scale)
    if "prolog-channel-scales-of-first-head" in planted:
        by_channel = by_channel.chunk(call.key_up.shape[0], -1)[0].repeat(1, call.key_up.shape[0])
    return _product(planted, coded.float(), call.query_up) * scale * by_channel, coded, scale


def _queries(planted: Set[str], call: Prolog) -> tuple[torch.Tensor | None, ...]:
    down = _down(planted, call, call.query_down, call.query_down_scale)
    latent = _normalised(planted, down, call.query_gamma, call.query_epsilon)
    is_late = "prolog-factor-misses-rotated-query" in planted
    up, *of_latent = _up(planted, call, latent if is_late else latent * call.query_factor)
    heads, size, _ = call.key_up.shape
    absorbed, rope = _held(up).reshape(call.tokens, heads, -1).split((size, ROPE), -1)
    if "prolog-rotated-columns-after-all-heads" in planted:
        absorbed, rope = (one.unflatten(1, (heads, -1)) for one in _held(up).tensor_split((heads * size,), 1))
    if "prolog-head-size-taken-as-128" in planted:
        absorbed = absorbed * (torch.arange(size) < 128)
    query = _product(planted, absorbed.transpose(0, 1), call.key_up).transpose(0, 1)
    query, rope = _held(query * call.query_factor if is_late else query), _rotated(planted, rope, call)
    if "prolog-heads-past-even-share-lost" in planted and heads > _CORES:
        query[:, heads - heads % _CORES :] = 0
    if "prolog-last-short-round-lost" in planted and call.tokens > _STEP:
        query[call.tokens - call.tokens % _STEP :] = 0
    if not (call.quantises_query and call.latent_scale):
        return query, rope, None, *of_latent
    coded, scale = symmetric(planted, query, "INT8")
    divisor = scale[:, :1] if "prolog-rotated-query-over-first-scale" in planted else scale
    return coded, _held(rope) * single(call.latent_scale).flatten()[0] / divisor, scale, *of_latent


def _slots(planted: Set[str], call: Prolog) -> torch.Tensor:
    if not call.slots:
        return torch.arange(call.tokens)
    index, size = call.slots.wide.flatten(), call.block_size
    if "BLK" not in call.mode:
        return index
    ends = call.ends.wide.tolist() if call.ends else range(call.x.shape[1], call.tokens + 1, call.x.shape[1])
    slots, start, first = [], 0, 0
    for end in ends:
        if "prolog-blocks-counted-over-batch" in planted:
            first = start // size
        count = ceil_div(end - start, size)
        slots.append(
            (index[first : first + count, None] * size + torch.arange(size)).flatten()[: end - start]
        )
        start, first = end, first + count
    return torch.cat(slots)


def _coded(planted: Set[str], rows: torch.Tensor, scale: Operand | None) -> torch.Tensor:
    if not scale:
        return rows
    factors = single(scale).flatten()[: 1 if "prolog-first-cache-scale-for-all" in planted else None]
    return converted(planted, rows * factors, "INT8")


def _packed(planted: Set[str], latent: torch.Tensor, rope: torch.Tensor) -> torch.Tensor:
    is_whole = "prolog-one-scale-for-all-tiles" in planted
    coded, scales = symmetric(planted, latent, "INT8", (0 if is_whole else TILE,))
    halves = rope.half() if "prolog-packed-rotation-in-float16" in planted else rope.bfloat16()
    parts = coded.to(torch.int8), halves, scales.expand(-1, LATENT // TILE)
    return torch.cat([one.contiguous().view(torch.int8) for one in parts], 1)


def _caches(planted: Set[str], call: Prolog) -> tuple[torch.Tensor | None, ...]:
    down, slots = _down(planted, call, call.key_down, call.key_down_scale), _slots(planted, call)
    epsilon = call.query_epsilon if "prolog-epsilon-of-query-for-key" in planted else call.key_epsilon
    latent = _normalised(planted, down, call.key_gamma, epsilon) * call.key_factor
    rope = _rotated(planted, down[:, None, LATENT:], call)[:, 0]
    if "prolog-factor-on-rotated-key" in planted:
        rope = rope * call.key_factor

    def holding(cache: Operand, rows: torch.Tensor) -> torch.Tensor:
        shape = call.blocks, call.block_size, cache.shape[-1]
        by_block = Operand(Tensor(shape, cache.dtype), cache.array.reshape(shape))
        return store(planted, by_block, rows, slots, call.block_size, "nz" if "NZ" in call.mode else "plain")

    if call.is_packed:
        return holding(call.latent_cache, _packed(planted, latent, rope)), None
    return (
        holding(call.latent_cache, _coded(planted, latent, call.latent_scale)),
        holding(call.rope_cache, _coded(planted, rope, call.rope_scale)),
    )


def prolog(planted: Set[str], operands: tuple[Any, ...]) -> tuple[torch.Tensor | None, ...] | None:
    call = Prolog(*operands)
    if not call.tokens:
        return None
    return *(_caches(planted, call) if call.latent_cache.numel else (None, None)), *_queries(planted, call)
