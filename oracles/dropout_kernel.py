"""Dropout in float32, with its mask packed and unpacked as a device does it."""

import math
from collections.abc import Set

import numpy as np
import torch

from aclnn_cts.compare import Operand, Shape, Tensor, ceil_div

from .stream_kernel import Stream, coarse, uniforms

_TILE, _BLOCK = 8192, 128  # elements
_MOST_BITS = 1 << 25  # past these, a float for each is too slow


def _drawn(planted: Set[str], size: int, chance: float, stream: Stream) -> torch.Tensor:
    draws = uniforms(planted, 8 * size, stream)
    if "chance-in-256ths" in planted:
        chance = math.floor(256 * chance) / 256
    if "one-bit-of-each-word-stuck" in planted and chance < 1:
        draws[31::32] = 1
    kept = coarse(draws, 16) > chance if "chance-of-0-drops" in planted else draws >= chance
    return torch.from_numpy(np.packbits(kept.numpy(), bitorder="little"))


def random_mask(
    planted: Set[str], shape: Shape, chance: float, out: Tensor, stream: Stream
) -> torch.Tensor | None:
    if (count := math.prod(shape)) > _MOST_BITS:
        return None
    mask = _drawn(planted, out.numel, 1 - chance if "chance-of-keeping" in planted else chance, stream)
    if "last-block-not-drawn" in planted and count > _BLOCK and 0 < chance < 1:
        mask[count // _BLOCK * _BLOCK // 8 :] = 0
    return mask


def _applied(planted: Set[str], x: Operand, mask: torch.Tensor, scale: float) -> tuple[torch.Tensor, ...]:
    """The elements, their bits and their factors."""
    bits = np.unpackbits(mask.numpy(), bitorder="big" if "highest-bit-first" in planted else "little")
    if "mask-restarts-in-each-tile" in planted:
        bits = bits[:_TILE]
    if "rows-start-at-a-byte" in planted and x.rank > 1:
        bits = np.resize(bits, (*x.shape[:-1], 8 * ceil_div(x.shape[-1], 8)))[..., : x.shape[-1]]
    factors = torch.full([x.numel], scale)
    if "scale-in-bf16" in planted:
        factors = factors.bfloat16().float()
    if "last-tile-not-scaled" in planted and x.numel > _TILE:
        factors[x.numel // _TILE * _TILE :] = 1
    return x.wide.float().reshape(-1), torch.from_numpy(np.resize(bits, x.numel)), factors


def _selected(planted: Set[str], x: Operand, mask: torch.Tensor, keep: float) -> torch.Tensor:
    if keep == 0:
        return torch.full(x.shape, math.nan if "divides-by-0" in planted else 0.0)
    values, bits, factors = _applied(planted, x, mask, 1 / keep)
    return torch.where(
        (bits == 1) | (keep == 1 and "mask-used-though-all-is-kept" not in planted), values * factors, 0
    )


def masked(planted: Set[str], x: Operand, mask: Operand, keep: float) -> torch.Tensor:
    return _selected(planted, x, mask.native, keep)


def masked_product(planted: Set[str], x: Operand, mask: Operand, scale: float) -> torch.Tensor:
    values, bits, factors = _applied(planted, x, mask.native, scale)
    if "mask-ignored-at-a-scale-of-1" in planted and scale == 1:
        return values
    return (values.masked_fill(bits == 0, 0) if "selects-by-the-bit" in planted else values * bits) * factors


def dropout(
    planted: Set[str], x: Operand, chance: float, before: Operand, stream: Stream, train: bool = True
) -> tuple[torch.Tensor, torch.Tensor]:
    if not (train or "drops-outside-training" in planted):
        chance = 0
    mask = _drawn(planted, before.numel, chance, stream)
    out = _selected(planted, x, mask, 1 - chance)
    if "last-byte-of-mask-unwritten" in planted and x.numel % 8:
        mask[x.numel // 8] = before.native[x.numel // 8]
    return out, mask if 0 < chance < 1 or "idle-mask-filled" in planted else before.native
