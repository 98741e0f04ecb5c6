"""Block-sparse attention on the tiled kernels, and the mistakes in reading its blocks."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import attention_gradient_kernel
from .attention_batch import Batch
from .attention_gradient import Saved
from .attention_kernel import TILE, attend
from .block_sparse_call import Call
from .token_rows import Group, as_tokens, groups, in_layout, put, taken

_LARGEST_CODE = 448


def _from_lists(planted: Set[str], call: Call, lists: torch.Tensor, counts: torch.Tensor) -> torch.Tensor:
    chosen = torch.zeros(len(call.query_lengths), lists.shape[1], max(call.blocks(0)), lists.shape[2] + 1)
    places, start = torch.arange(lists.shape[2]).expand(lists.shape), 0
    counts = (counts - 1).clamp(min=1) if "last-listed-block-dropped" in planted else counts
    lists = places if "first-blocks-for-listed" in planted else lists
    lists = lists.masked_fill(places >= counts[..., None], lists.shape[2])
    for member, rows in enumerate(call.blocks(0)):
        chosen[member, :, :rows].scatter_(-1, lists[start : start + rows].transpose(0, 1), 1)
        start += 0 if "blocks-of-first-sequence" in planted else rows
    return chosen[..., :-1] != 0


def _chosen(planted: Set[str], call: Call) -> torch.Tensor:
    if call.selection is None:
        return call.chosen()
    if call.counts is not None:
        chosen = _from_lists(planted, call, call.selection.wide, call.counts.wide)
    else:
        chosen = call.selection.wide != 0
        chosen = chosen[:1].expand_as(chosen) if "blocks-of-first-sequence" in planted else chosen
    chosen = chosen[:, :, :1].expand_as(chosen) if "blocks-of-first-queries" in planted else chosen
    return torch.ones_like(chosen) if "selection-ignored" in planted else chosen


def _spread(by_block: torch.Tensor, size: int, length: int, axis: int) -> torch.Tensor:
    times = min(size, length)
    needed = by_block.narrow(axis, 0, min(-(-length // times), by_block.shape[axis]))
    spread = needed.repeat_interleave(times, axis)
    return spread.index_select(axis, torch.arange(length).clamp(max=spread.shape[axis] - 1))


def _batches(planted: Set[str], call: Call, tokens: list[torch.Tensor]) -> Iterator[tuple[Group, Batch]]:
    chosen, scales = _chosen(planted, call), [one.wide.float() for one in call.scales]
    high, wide = (TILE, TILE) if "blocks-always-128" in planted else call.block
    if scales and "value-takes-scale-of-key" in planted:
        scales[2] = scales[1]
    if "scale-of-first-block" in planted:
        scales = [one[:, :, :1] for one in scales]
    for group in groups(*call.rows()):
        query, key, value = map(taken, tokens, (group.queries, group.keys, group.keys))
        for operand, scale, size in zip((query, key, value), scales, (high, wide, wide)):
            operand *= _spread(scale[group.members], size, operand.shape[2], 2)
        hidden = ~_spread(_spread(chosen[group.members], high, query.shape[2], 2), wide, key.shape[2], 3)
        if "short-block-dropped" in planted and key.shape[2] > wide:
            hidden[..., key.shape[2] // wide * wide :] = True
        yield group, Batch(query, key, value, call.scale, call.dtype, hidden)


def _in_mixed_precision(batch: Batch, has_codes: bool) -> torch.Tensor:
    """The output of a softmax in 16 bits over one tile, whose weights may become FLOAT8."""
    assert batch.hidden is not None
    half = torch.float16 if batch.dtype == "FLOAT16" else torch.bfloat16
    key, value = map(batch.for_each_head, (batch.key, batch.value))
    scores = ((batch.query @ key.mT).to(half) * batch.scale).masked_fill(batch.hidden, -torch.inf)
    weights = (scores - scores.amax(-1, keepdim=True)).float().exp().to(half).float()
    total = weights.sum(-1, keepdim=True).to(half).float()
    if has_codes:
        weights = (weights * _LARGEST_CODE).to(torch.float8_e4m3fn).float() / _LARGEST_CODE
    return weights @ value / total


def attended(planted: Set[str], call: Call) -> tuple[torch.Tensor, torch.Tensor]:
    """As tokens."""
    tokens = [one.float() for one in call.tokens()]
    output, logarithm = torch.zeros(tokens[0].shape), torch.zeros(*tokens[0].shape[:2], 1)
    switches = {*planted, "scores-in-16-bits"} if call.precision else planted
    for group, batch in _batches(planted, call, tokens):
        own, maximum, total = attend(switches, batch)
        if call.is_narrow and batch.key.shape[2] <= TILE and not planted & {"scale-from-head-size"}:
            own = _in_mixed_precision(batch, bool(call.scales))
        put(output, group.queries, own)
        put(
            logarithm,
            group.queries,
            total.log() + (0 if "log-sum-exp-without-maximum" in planted else maximum),
        )
    return output, logarithm


def forward(planted: Set[str], arguments: Sequence[Any], gives_lse: bool) -> tuple[torch.Tensor | None, ...]:
    call = Call(*arguments)
    output, logarithm = (in_layout(one, call.layout, call.query.shape) for one in attended(planted, call))
    if "log-sum-exp-in-other-order" in planted:
        logarithm = logarithm.transpose(-2, -3).reshape(logarithm.shape)
    return output, logarithm if gives_lse else None


def backward(
    planted: Set[str], arguments: Sequence[Any], given: Sequence[Operand]
) -> tuple[torch.Tensor, ...]:
    call = Call(*arguments)
    tokens, saved = (
        [one.float() for one in call.tokens()],
        [as_tokens(one.wide, call.layout) for one in given],
    )
    results = list(map(torch.zeros_like, tokens))
    for group, batch in _batches(planted, call, tokens):
        gradient, output, logarithm = (taken(one, group.queries) for one in saved)
        own = Saved(gradient, output, logarithm, torch.ones_like(logarithm))
        parts = attention_gradient_kernel.gradients(planted, batch, own)
        for whole, rows, part in zip(results, (group.queries, group.keys, group.keys), parts):
            put(whole, rows, part)
    shapes = call.query.shape, call.key.shape, call.value.shape
    return tuple(in_layout(whole, call.layout, shape) for whole, shape in zip(results, shapes))
