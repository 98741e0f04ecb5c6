"""Draws of each distribution, made from float32 numbers as a device makes them."""

from collections.abc import Set

import numpy as np
import torch

from aclnn_cts.compare import Operand, Scalar, Tensor, is_bool, is_float

from .sampling import largest_whole
from .stream_kernel import Stream, coarse, uniforms

_TILE = 4096
_HALF_A_STEP = 2.0**-25  # of the generator, which keeps a logarithm off 0


def _own(x: Operand) -> torch.Tensor:
    return x.wide if x.dtype == "DOUBLE" else x.wide.float()


def uniform(planted: Set[str], x: Tensor, low: float, high: float, stream: Stream) -> torch.Tensor | None:
    if not is_float(x):
        return None
    draws = uniforms(planted, x.numel, stream)
    return low + (high - low) * (draws.double() if x.dtype == "DOUBLE" else draws)


def whole_numbers(
    planted: Set[str], x: Tensor, stream: Stream, low: int = 0, end: int | None = None
) -> torch.Tensor:
    end = largest_whole(x.dtype) + 1 if end is None else end
    if "bounds-through-float32" in planted:
        low, end = (min(int(np.float32(one)), 2**63 - 1) for one in (low, end))
    width = end - low + ("end-is-drawn" in planted) - ("last-value-never-drawn" in planted)
    scaled = uniforms(planted, x.numel, stream).double().numpy() * float(width)
    if "negative-draws-truncated" in planted:
        return torch.from_numpy(low + scaled).long()
    if "draws-rounded-to-nearest" in planted:  # which halves the chance of either end
        scaled = np.rint(scaled * ((width - 1) / width))
    return torch.from_numpy(scaled.astype(np.uint64).view(np.int64) + np.int64(low))


def permutation(planted: Set[str], length: int, stream: Stream) -> torch.Tensor:
    keys = uniforms(planted, length, stream)
    if "keys-of-8-bits" in planted:
        keys = coarse(keys, 8)
    if "tiles-shuffled-apart" in planted:
        keys = keys + torch.arange(length) // _TILE
    order = keys.argsort(stable=True)
    if "tail-repeats-an-index" in planted and length > _TILE:
        order[-1] = order[_TILE - 1]
    return order.float().long() if "indices-through-float32" in planted else order


def bernoulli(planted: Set[str], x: Tensor, prob: Scalar | Operand, stream: Stream) -> torch.Tensor:
    draws = uniforms(planted, x.numel, stream)
    chance = prob.wide.reshape(-1)[: x.numel] if isinstance(prob, Operand) else torch.tensor(prob.value.real)
    chance = chance.float()
    if "first-tile-of-chances-reused" in planted:
        chance = chance[torch.arange(x.numel) % _TILE]
    if "chance-in-256ths" in planted:
        chance = coarse(chance, 8)
    if "chance-of-0-comes-true" in planted:
        return coarse(draws, 16) <= chance
    if "chance-of-1-fails" in planted:
        return 1 - coarse(draws, 16) < chance
    return draws < chance


def multinomial(
    planted: Set[str], x: Operand, samples: int, replacement: bool, stream: Stream
) -> torch.Tensor:
    weights = _own(x).reshape(-1, x.shape[-1])
    count = samples if replacement else x.shape[-1]
    draws = uniforms(planted, len(weights) * count, stream).reshape(-1, count)
    if "rows-share-their-draws" in planted:
        draws = draws[:1].expand_as(draws)
    if replacement:
        totals = weights.cumsum(1)
        return torch.searchsorted(totals, draws * totals[:, -1:], right=True)
    keys = weights * draws if "keys-are-uniform" in planted else weights / -draws.clamp(_HALF_A_STEP).log()
    return keys.topk(samples).indices


def normal(
    planted: Set[str], out: Tensor, mean: Operand | float, deviation: Operand | float, stream: Stream
) -> torch.Tensor:
    """By Box and Muller, which makes two draws of two."""
    first, second = uniforms(planted, out.numel + out.numel % 2, stream).reshape(-1, 2).T
    first = coarse(first, 16) if "logarithm-of-0" in planted else 1 - first
    radius, angle = (-2 * first.log()).sqrt(), 2 * torch.pi * second
    other = angle.cos() if "pairs-are-equal" in planted else angle.sin()
    draws = torch.stack([radius * angle.cos(), radius * other], 1).reshape(-1)[: out.numel].reshape(out.shape)
    if "tails-cut-at-3" in planted:
        draws = draws.clamp(-3, 3)
    location, scale = (_own(one) if isinstance(one, Operand) else one for one in (mean, deviation))
    if "deviation-taken-for-variance" in planted:
        scale = scale**0.5
    draws = location + scale * (draws.double() if out.dtype == "DOUBLE" else draws)
    return draws != 0 if is_bool(out) else draws


def exponential(planted: Set[str], x: Tensor, rate: float, stream: Stream) -> torch.Tensor:
    draws = uniforms(planted, x.numel, stream)
    if "logarithm-of-1" in planted:
        draws = 1 - coarse(draws, 20)
    else:
        draws = coarse(draws, 20) if "logarithm-of-0" in planted else draws.clamp(_HALF_A_STEP)
    return -draws.log() * (rate if "rate-taken-for-mean" in planted else 1 / rate)
