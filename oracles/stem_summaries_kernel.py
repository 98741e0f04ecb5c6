"""Stem's summaries as a device computes them, a stride of tokens at a time, and its mistakes."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from .stem_summaries import EPSILON, Cache


def _add_strides(
    planted: Set[str], out: torch.Tensor, codes: torch.Tensor, scales: torch.Tensor, block: int, flips: bool
) -> None:
    """`out` is N, blocks, stride * D, and the tokens are N, T, D."""
    sums = out.unflatten(2, (-1, codes.shape[2]))
    stride, length = sums.shape[2], codes.shape[1]
    scales = scales[:1] if "scale-of-first-head" in planted else scales
    for start in range(0, length - (length % stride if "short-stride-dropped" in planted else 0), stride):
        own = codes[:, start : start + stride] * scales[:, start : start + stride]
        sums[:, start // block, : own.shape[1]] += own
        if "sums-in-16-bits" in planted:
            sums[:, start // block] = sums[:, start // block].bfloat16().float()
    if flips != ("flipped-the-other-way" in planted):
        sums.copy_(sums.flip(2))


def queries(
    planted: Set[str], q: Operand, lengths: Sequence[int], starts: Sequence[int], scale: Operand, out: Operand
) -> torch.Tensor:
    result, codes, scales = (
        torch.zeros(out.shape),
        q.wide.float().transpose(0, 1),
        scale.wide.float().T[..., None],
    )
    for own, start, length in zip(result, starts, lengths):
        if not length and "empty-sequence-not-cleared" in planted:
            own += 1
        first = 0 if "scales-of-first-sequence" in planted else start
        _add_strides(
            planted, own, codes[:, start : start + length], scales[:, first : first + length], 128, False
        )
    return result


def _bias(planted: Set[str], cache: Cache, values: torch.Tensor, blocks: int) -> torch.Tensor:
    norms = torch.zeros(len(values), blocks * cache.block)
    norms[:, : values.shape[1]] = values.square().sum(-1).sqrt()
    groups = norms.unflatten(1, (-1, cache.stride))
    logarithms = ((groups.mean(-1) if "norms-averaged" in planted else groups.amax(-1)) + EPSILON).log()
    correction = int(logarithms.shape[1] > 1 and "deviation-biased" not in planted)
    centred = logarithms - logarithms.mean(1, keepdim=True)
    standard = centred / (logarithms.std(1, correction=correction, keepdim=True) + EPSILON)
    kept = standard if "negative-bias-kept" in planted else standard.clamp(min=0)
    return (kept * cache.weight).unflatten(1, (blocks, -1)).mean(-1)


def keys_and_values(
    planted: Set[str], arguments: Sequence[Any], flat: Operand, bias: Operand
) -> tuple[torch.Tensor, torch.Tensor]:
    cache, sums, biases = Cache(*arguments), torch.zeros(flat.shape), torch.zeros(bias.shape)
    caches, page = [one.wide.float() for one in (cache.key, cache.key_scale, cache.value)], cache.key.shape[2]
    for member, (pages, length) in enumerate(zip(cache.table.wide, cache.lengths)):
        blocks, pages = -(-length // cache.block), pages[: -(-length // page)]
        if "block-table-ignored" in planted:
            pages = torch.arange(len(pages)) % cache.key.shape[0]
        end = blocks * cache.block if "last-page-read-whole" in planted else length
        key, scales, value = (one[pages].transpose(0, 1).flatten(1, 2)[:, :end] for one in caches)
        _add_strides(planted, sums[member], key, scales, cache.block, True)
        value = value * cache.value_scale.wide.float()[:, None, None]
        biases[member, :, :blocks] = _bias(planted, cache, value, blocks)
    return sums, biases
