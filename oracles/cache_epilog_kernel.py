"""Quantising rows into a paged cache, in float32."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from . import quant_steps
from .cache_epilog import ROPE, as_bytes


def _scattered(planted: Set[str], cache: Operand, mapping: Operand, rows: torch.Tensor) -> torch.Tensor:
    pool, slots = cache.wide.flatten(0, 2), mapping.wide
    is_live = (slots >= 0) | ("skipped-token-stored" in planted)
    pool[slots[is_live], : rows.shape[1]] = rows[is_live].to(pool.dtype)
    return pool.reshape(cache.shape)


def _hifloat8(planted: Set[str], x: torch.Tensor, factor: float) -> torch.Tensor:
    scaled = x if "static-scale-ignored" in planted else x * factor
    return as_bytes(quant_steps.converted(planted, scaled, "HIFLOAT8"), "HIFLOAT8")


def indexer(
    planted: Set[str], cache: Operand, scales: Operand, x: Operand, mapping: Operand, mode: int, factor: float
) -> tuple[torch.Tensor, torch.Tensor]:
    rows = x.wide.float()
    if mode == 2:
        codes, scale = _hifloat8(planted, rows, factor), torch.full((len(rows), 1), factor)
    elif mode == 1:
        codes, scale = quant_steps.symmetric(planted, rows, cache.dtype)
    else:
        codes, scale = quant_steps.mx(planted, rows, cache.dtype, algorithm=int(mode == 0), paired=False)
    return _scattered(planted, cache, mapping, codes), _scattered(planted, scales, mapping, scale)


def latent(
    planted: Set[str],
    cache: Operand,
    x: Operand,
    mapping: Operand,
    size: int,
    mode: int,
    rounds: bool,
    factor: float,
) -> torch.Tensor:
    plain, rope = x.wide.float().split([x.shape[1] - ROPE, ROPE], 1)
    code = "FLOAT4_E2M1" if mode == 2 else "FLOAT8_E4M3FN"
    if rounds and mode != 2 and "round-scale-ignored" not in planted:
        codes, scale = quant_steps.mx(planted, plain, code, blocksize=size, algorithm=1, paired=False)
    else:
        codes, scale = quant_steps.symmetric(planted, plain, code, (size,))
    exponents = scale.float().view(torch.int32).long() >> 23 & 255
    parts = [
        _hifloat8(planted, rope, factor) if mode == 2 else as_bytes(rope, "BF16"),
        as_bytes(codes, code),
        exponents if mode == 1 else as_bytes(scale, "BF16"),
    ]
    return _scattered(planted, cache, mapping, torch.cat(parts, 1))
