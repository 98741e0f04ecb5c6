"""SparseFlashAttention and its gradient on the tiled kernels, and the mistakes in gathering keys."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import attention_gradient_kernel
from .attention_batch import Batch, causal
from .attention_gradient import Saved
from .attention_kernel import TILE, attend
from .sparse_flash import saved_tokens
from .sparse_flash_call import Call, tokens_of
from .token_rows import Group, groups, put, taken


def _hidden(planted: Set[str], call: Call, indices: torch.Tensor, keys: int) -> torch.Tensor:
    if "indices-of-first-query" in planted:
        indices = indices[:, :, :1].expand(indices.shape)
    if "indices-past-one-tile-dropped" in planted:
        indices = indices[..., :TILE]
    if "unused-index-read-as-zero" in planted:
        indices = indices.clamp(min=0)
    if "index-in-8-bits" in planted:
        indices = indices.where(indices < 0, indices % 256)
    block = 1 if "block-taken-for-one-key" in planted else call.block
    seen = torch.zeros(*indices.shape[:3], keys + block, dtype=torch.bool)
    sequences, _, queries, _ = places = (indices >= 0).nonzero(as_tuple=True)
    seen[sequences[:, None], 0, queries[:, None], indices[places][:, None] * block + torch.arange(block)] = (
        True
    )
    return ~seen[..., :keys] & ("selection-ignored" not in planted)


def _batches(planted: Set[str], call: Call, tokens: list[torch.Tensor]) -> Iterator[tuple[Group, Batch]]:
    if call.table is not None and "block-table-ignored" in planted:
        in_order = torch.arange(call.table.numel).view(call.table.shape) % call.key.shape[0]
        call = call._replace(table=call.table.holding(in_order))
    if call.table is not None and "block-table-of-next-sequence" in planted:
        call = call._replace(table=call.table.holding(call.table.wide.roll(-1, 0)))
    indices = tokens_of(call.indices)
    sink = None if call.sinks is None or "sink-ignored" in planted else call.sinks.wide.view(1, -1, 1, 1)
    for group in groups(*call.rows()):
        query, key, value = map(taken, tokens, (group.queries, group.keys, group.keys))
        if "rope-ignored" in planted:
            key[..., value.shape[-1] :] = 0
        hidden = _hidden(planted, call, taken(indices, group.queries), key.shape[2])
        band = causal(from_end=True) if call.is_causal and "causal-mask-ignored" not in planted else None
        yield group, Batch(query, key, value, call.scale, call.query.dtype, hidden, band=band, sink=sink)


def attended(planted: Set[str], call: Call) -> list[torch.Tensor]:
    """The output, the maximum and the sum, as tokens."""
    tokens = [one.float() for one in call.tokens()]
    results = [torch.zeros(*tokens[0].shape[:2], size) for size in (call.query.shape[-1], 1, 1)]
    for group, batch in _batches(planted, call, tokens):
        for whole, part in zip(results, attend(planted, batch)):
            put(whole, group.queries, part)
    return results


def forward(
    planted: Set[str], arguments: Sequence[Any], maximum: Operand | None
) -> tuple[torch.Tensor | None, ...]:
    """`maximum` is that output, if the call asks for it."""
    call = Call(*arguments)
    output, *statistics = attended(planted, call)
    if "statistics-by-head" in planted:
        statistics = [one.transpose(0, 1) for one in statistics]
    stored = [None if maximum is None else one.reshape(maximum.shape) for one in statistics]
    return output.view(call.query.shape), *stored


def backward(
    planted: Set[str], arguments: Sequence[Any], given: Sequence[Operand]
) -> tuple[torch.Tensor | None, ...]:
    call = Call(*arguments)
    tokens, saved, size = (
        [one.float() for one in call.tokens()],
        saved_tokens(call, given),
        call.query.shape[-1],
    )
    dq, dk, dv = results = list(map(torch.zeros_like, tokens))
    for group, batch in _batches(planted, call, tokens):
        own = Saved(*(taken(one, group.queries) for one in saved))
        parts = attention_gradient_kernel.gradients(planted, batch, own)
        for whole, rows, part in zip(results, (group.queries, group.keys, group.keys), parts):
            put(whole, rows, part)
    if call.value is None and "merged-gradient-lacks-dv" not in planted:
        dk[..., :size] += dv
    parts = dq[..., :size], dk[..., :size], dv, dq[..., size:], dk[..., size:]
    inputs = call.query, call.key, call.value, call.query_rope, call.key_rope
    return tuple(None if one is None else part.reshape(one.shape) for part, one in zip(parts, inputs))
