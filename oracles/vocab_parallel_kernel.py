"""A cross entropy over a divided vocabulary in float32, with the mistakes of its kernels."""

from collections.abc import Set

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Operand

from .fused_product_kernel import multiplied
from .summing_kernel import added, stored, without_tail

_TILE = 1024  # words
_BITS = 1 << torch.arange(8)

Outputs = tuple[torch.Tensor | None, ...] | None


def _located(planted: Set[str], target: Operand, start: int, last: int) -> tuple[torch.Tensor, torch.Tensor]:
    places = target.wide - start
    is_here = (places >= 0) & (places <= last - start - ("last-word-masked" in planted))
    return is_here, places * is_here


def _picked(
    planted: Set[str], shifted: torch.Tensor, is_here: torch.Tensor, places: torch.Tensor
) -> torch.Tensor:
    picked = shifted.take_along_dim(places[..., None], -1)[..., 0]
    return picked if "masked-logit-kept" in planted else picked.where(is_here, 0)


def sums_and_logit(
    planted: Set[str], logits: Operand, target: Operand, maxima: Operand, start: int, stop: int
) -> Outputs:
    shifted = logits.wide.float() - maxima.wide.float()[..., None]
    shifted = stored(shifted, logits.dtype) if "difference-in-16-bits" in planted else shifted
    (is_here, places), powers = _located(planted, target, start, stop - 1), shifted.exp()
    sums = added(
        planted, without_tail(powers, -1, _TILE) if "sum-misses-last-tile" in planted else powers, -1
    )
    return _picked(planted, shifted, is_here, places), sums, powers, places, (~is_here).long()


def _shares(planted: Set[str], logits: torch.Tensor, maxima: Operand, sums: Operand) -> torch.Tensor:
    most = logits.amax(-1, keepdim=True) if "local-maximum-used" in planted else maxima.wide.float()[:, None]
    return (logits - most).exp() / sums.wide.float()[:, None]


def loss(
    planted: Set[str], maxima: Operand, sums: Operand, predicted: Operand, logits: Operand | None
) -> Outputs:
    losses = sums.wide.float().log() - predicted.wide.float()
    if "maximum-added-to-loss" in planted:
        losses += maxima.wide.float()
    has_logits = logits is not None and logits.numel
    return losses, _shares(
        planted, logits.wide.float(), maxima, sums
    ) if logits is not None and has_logits else None


def _logits(planted: Set[str], x: Operand, weight: Operand) -> torch.Tensor:
    logits = multiplied(planted, x.wide.float(), weight.wide.float().mT)
    return logits if "other-winner" in planted else stored(logits, x.dtype)


def linear_statistics(
    planted: Set[str], x: Operand, weight: Operand, target: Operand, start: int, last: int
) -> Outputs:
    """The maximum and the sum are kept up tile by tile."""
    if not target.numel:
        return None
    logits, (is_here, places) = _logits(planted, x, weight), _located(planted, target, start, last)
    most, sums = torch.full((len(logits), 1), -torch.inf), torch.zeros(len(logits), 1)
    for tile in logits.split(_TILE, 1):
        before, most = most, torch.maximum(most, tile.amax(1, keepdim=True))
        sums = sums if "sum-not-rescaled" in planted else sums * (before - most).exp()
        sums = sums + added(planted, (tile - most).exp(), 1)
    flags = pad(~is_here, (0, -len(is_here) % 8), value="mask-padded-with-zeros" not in planted)
    mask = (flags.view(-1, 8) * _BITS).sum(1)
    return most, sums, _picked(planted, logits - most, is_here, places), mask, places, logits


def linear_gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    weight: Operand,
    mask: Operand,
    places: Operand,
    maxima: Operand | None,
    sums: Operand | None,
    softmax: Operand | None,
) -> Outputs:
    if softmax is not None:
        shares = softmax.wide.float()
    else:
        assert maxima is not None and sums is not None
        shares = _shares(planted, _logits(planted, x, weight), maxima, sums)
    rows = torch.arange(grad.numel)
    flags = mask.wide[rows % 1 if "mask-of-first-byte" in planted else rows // 8] & _BITS[rows % 8]
    shares[rows, places.wide] -= 1 if "mask-ignored" in planted else (flags == 0).float()
    terms = stored(shares * grad.wide.float()[:, None], x.dtype)
    return multiplied(planted, terms, weight.wide.float()), multiplied(planted, terms.mT, x.wide.float())
