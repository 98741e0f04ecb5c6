"""Masked softmaxes and their gradient in float32, with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import added, stored, without_tail

_TILE = 1024


def _row_sums(planted: Set[str], terms: torch.Tensor) -> torch.Tensor:
    return added(planted, without_tail(terms, -1, _TILE) if "sum-misses-last-tile" in planted else terms, -1)


def _softmax(planted: Set[str], scores: torch.Tensor, dtype: str) -> torch.Tensor:
    if "scores-in-16-bits" in planted:
        scores = stored(scores, "FLOAT16" if dtype == "FLOAT" else dtype)
    powers = (scores if "maximum-not-taken-off" in planted else scores - scores.amax(-1, keepdim=True)).exp()
    return powers / _row_sums(planted, powers)


def _hidden(planted: Set[str], mask: Operand) -> torch.Tensor:
    hidden = mask.wide[:1] if "mask-of-first-batch" in planted else mask.wide
    hidden = hidden[:, :1] if "mask-of-first-head" in planted else hidden
    return ~hidden if "mask-inverted" in planted else hidden


def scaled(planted: Set[str], x: Operand, mask: Operand, scale: float) -> torch.Tensor | None:
    if not x.numel:
        return None
    scores, hidden = x.wide.float(), _hidden(planted, mask)
    if "scaled-after-masking" in planted:
        return _softmax(planted, scores.masked_fill(hidden, -10000) * scale, x.dtype)
    return _softmax(planted, (scores * scale).masked_fill(hidden, -10000), x.dtype)


def scaled_gradient(
    planted: Set[str], grad: Operand, y: Operand, mask: Operand, scale: float
) -> torch.Tensor:
    incoming, shares, hidden = grad.wide.float(), y.wide.float(), _hidden(planted, mask)
    terms = incoming * shares
    total = _row_sums(planted, terms.masked_fill(hidden, 0) if "masked-before-the-sum" in planted else terms)
    return ((incoming - total) * shares * scale).masked_fill(hidden, 0)


def with_position_bias(
    planted: Set[str], x: Operand, mask: Operand | None, bias: Operand, scale: float
) -> torch.Tensor | None:
    if not x.numel:
        return None
    scores, positions = x.wide.float().reshape(-1, *x.shape[-3:]), bias.wide.float().reshape(x.shape[-3:])
    scores = (scores + positions) * scale if "bias-scaled" in planted else scores * scale + positions
    if mask is not None:
        windows, places = mask.wide.float().reshape(-1, 1, *x.shape[-2:]), torch.arange(len(scores))
        is_by_batch = "mask-by-batch" in planted
        scores += windows[places // (len(scores) // len(windows)) if is_by_batch else places % len(windows)]
    return _softmax(planted, scores, x.dtype)
