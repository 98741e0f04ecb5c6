"""The quantised prolog of latent attention as a device runs it, and its usual mistakes."""

from collections.abc import Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, Tensor

from .attention_kernel import narrowed
from .cache_kernel import store
from .preprocess_call import BLOCK_SIZE, CODED, JOINED, Preprocess, Stage, call_of
from .prolog_call import LATENT, ROPE
from .quant_steps import converted
from .rotary_kernel import rotate, single

_DEPTH = 256  # columns of a weight in one tile, whose sum float32 has exactly
_STEP = 128  # tokens in one round
_CORES = 24


def _normalised(planted: Set[str], x: torch.Tensor, gamma: Operand, epsilon: float) -> torch.Tensor:
    mean = x.square().mean(-1, keepdim=True)
    root = mean.sqrt() + epsilon if "prolog-epsilon-outside-root" in planted else (mean + epsilon).sqrt()
    return x / root * single(gamma)


def _shifted(planted: Set[str], x: torch.Tensor, stage: Stage, epsilon: float) -> torch.Tensor:
    beta = 0 if "preprocess-beta-ignored" in planted else single(stage.beta)
    return _normalised(planted, x, stage.gamma, epsilon) + beta


def _product(planted: Set[str], x: torch.Tensor, stage: Stage, dtype: str) -> torch.Tensor:
    offset = 0 if "preprocess-offset-ignored" in planted else single(stage.offset)
    coded = converted(planted, (x / single(stage.scale) + offset).clamp(-6e4, 6e4).half(), "INT8").float()
    tiles = list(zip(coded.split(_DEPTH, 1), stage.weight.bits.split(_DEPTH, 1)))
    if "preprocess-short-tile-dropped" in planted and len(tiles) > 1:
        del tiles[coded.shape[1] // _DEPTH :]
    total = torch.stack([(left @ right.float().T).int() for left, right in tiles]).sum(0)
    descale = stage.descale.bits.view(torch.float32)[:: 2 if stage.descale.dtype == "INT64" else 1]
    if stage.bias.numel and "preprocess-bias-ignored" not in planted:
        total += stage.bias.bits
    return narrowed(total * descale, dtype)


def _rotated(planted: Set[str], x: torch.Tensor, call: Preprocess) -> torch.Tensor:
    if call.cos is None or call.sin is None:
        return x
    mode = "interleave" if "preprocess-neighbours-rotated" in planted else "half"
    return rotate(planted, x, single(call.cos)[:, None], single(call.sin)[:, None], mode, call.x.dtype)


def _stored(planted: Set[str], call: Preprocess, cache: Operand, rows: torch.Tensor) -> torch.Tensor:
    shape = cache.shape[0], BLOCK_SIZE, rows.shape[-1]
    by_block = Operand(Tensor(shape, cache.dtype), cache.array.reshape(shape))
    return store(
        planted, by_block, rows, call.slots.wide, BLOCK_SIZE, "nz" if call.mode >= CODED else "plain"
    )


def preprocess(
    planted: Set[str], operands: tuple[Any, ...], outputs: int
) -> tuple[torch.Tensor | None, ...] | None:
    call = call_of(operands)
    if not call.x.numel:
        return None
    x, dtype, (heads, size, _) = single(call.x), call.x.dtype, call.key_up.shape
    if call.normalises or "preprocess-always-normalises" in planted:
        x = _shifted(planted, x, call.down, call.epsilon)
    key, key_rope, latent = _product(planted, x, call.down, dtype).tensor_split((LATENT, LATENT + ROPE), 1)
    key, key_rope = (
        _normalised(planted, key, call.key_gamma, call.epsilon),
        _rotated(planted, key_rope[:, None], call)[:, 0],
    )
    latent = _shifted(planted, latent, call.up, call.epsilon)
    absorbed, rope = (
        _product(planted, latent, call.up, dtype).unflatten(1, (heads, -1)).split((size, ROPE), -1)
    )
    query, rope = torch.einsum("thd,hdc->thc", absorbed, single(call.key_up)), _rotated(planted, rope, call)
    if "prolog-heads-past-even-share-lost" in planted and heads > _CORES:
        query[:, heads - heads % _CORES :] = 0
    if "prolog-last-short-round-lost" in planted and len(x) > _STEP:
        query[len(x) - len(x) % _STEP :] = 0
    if call.mode == JOINED:
        key, query = torch.cat([key, key_rope], -1), torch.cat([query, rope], -1)
    if call.mode == CODED and call.latent_scale and call.query_scale:
        by_head = single(call.query_scale)[: 1 if "preprocess-scale-of-first-head" in planted else None, None]
        key = converted(planted, key / single(call.latent_scale), "INT8")
        query = converted(planted, narrowed(query, dtype) * by_head, "INT8")
    return (
        _stored(planted, call, call.latent_cache, key),
        _stored(planted, call, call.rope_cache, key_rope) if call.rope_cache else None,
        query,
        None if call.mode == JOINED else rope,
        latent if call.gives_latent else None,
    )[:outputs]
