"""Attention for inference on the tiled kernel, with long keys split between cores, and its own mistakes."""

import math
from collections.abc import Iterator, Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, ceil_div

from .attention_batch import Batch, causal
from .attention_kernel import TILE, Computed, attend, narrowed
from .infer_call import TREE, Call, Scaling, Tensors

_MOST_SPLITS = 3
_MANY_HEADS = 8
_FEW_QUERIES = 16  # with more, the cores share the queries and not the keys


def _table_as_read(planted: Set[str], call: Call, table: torch.Tensor) -> torch.Tensor:
    blocks, size, columns = call.key[0].shape[0], call.block_size, torch.arange(table.shape[1])
    if "block-table-ignored" in planted:
        return torch.arange(table.numel()).view(table.shape) % blocks
    if "block-table-of-next-sequence" in planted:
        return table.roll(-1, 0)
    if "block-table-as-wide-as-needed" in planted:
        return table.as_strided(table.shape, (ceil_div(max(call.key_lengths), size), 1))
    if "blocks-of-a-tile-taken-as-adjacent" in planted:
        within = columns % max(TILE // size, 1)
        return (table[:, columns - within] + within) % blocks
    return table % 256 if "block-number-in-8-bits" in planted else table


def _scalings_as_read(planted: Set[str], scalings: tuple[Scaling, ...]) -> Iterator[Scaling]:
    for scale, offset in scalings[:1] * 2 if "value-takes-scale-of-key" in planted else scalings:
        scale = scale[:, :1] if "cache-scale-of-first-head" in planted else scale
        scale = scale[:1] if "cache-scale-of-first-sequence" in planted else scale
        yield Scaling(scale, -offset if "cache-offset-subtracted" in planted else offset)


def _without_padding(whole: torch.Tensor, columns: int) -> torch.Tensor:
    """Its rows are taken to be as long as the keys."""
    _, heads, rows, _ = whole.shape
    columns = min(columns, whole.shape[3])
    return whole.as_strided(whole.shape, (heads * rows * columns, rows * columns, columns, 1))


def _as_read(planted: Set[str], call: Call) -> Tensors:
    tensors = call.tensors()
    changed: dict[str, Any] = {"scalings": tuple(_scalings_as_read(planted, tensors.scalings))}
    if tensors.table is not None:
        changed["table"] = _table_as_read(planted, call, tensors.table)
    elif "row-padding-ignored" in planted and call.mode != TREE:
        for name in ("bias", "hidden"):
            if (whole := getattr(tensors, name)) is not None:
                changed[name] = _without_padding(whole, call.of_keys(tensors.key).shape[1])
    if tensors.key_rope is not None and "rope-ignored" in planted:
        changed["key_rope"] = torch.zeros_like(tensors.key_rope)
    if tensors.key_rope is not None and "rope-of-neighbouring-block" in planted:
        changed["key_rope"] = tensors.key_rope.roll(int(tensors.table is not None), 0)
    return tensors._replace(**changed)


def _as_computed(planted: Set[str], call: Call, batch: Batch) -> Batch:
    assert batch.lengths is not None
    if call.table is not None and "last-block-read-whole" in planted:
        batch = batch._replace(lengths=-(-batch.lengths // call.block_size) * call.block_size)
    if call.mode == TREE and "tree-taken-as-chain" in planted:
        batch = batch._replace(hidden=None, band=causal(from_end=True))
    if batch.bias is not None and "infinite-bias-read-as-zero" in planted:
        batch = batch._replace(bias=batch.bias.nan_to_num(torch.nan, torch.inf, 0))
    return batch._replace(key=narrowed(batch.key, batch.dtype), value=narrowed(batch.value, batch.dtype))


def _with_heads_as_rows(batch: Batch) -> Batch:
    """So a device fills its matrix unit, where many heads share a key."""
    (first, end), places = batch.span(), torch.arange(batch.key.shape[2])
    hidden = (places < first) | (places >= end) if batch.band else None
    if batch.hidden is not None:
        hidden = batch.hidden if hidden is None else hidden | batch.hidden
    query = batch.query.unflatten(1, (-1, batch.group)).flatten(2, 3)
    hidden = None if hidden is None else hidden.repeat(1, 1, batch.group, 1)
    return batch._replace(query=query, hidden=hidden, band=None)


def _splits(batch: Batch) -> Iterator[Batch]:
    assert batch.lengths is not None
    held = batch.key.shape[2]
    if batch.band is not None:
        yield batch
        return
    width = max(ceil_div(held, _MOST_SPLITS * TILE), 2) * TILE
    for start in range(0, held, width):
        keys = slice(start, start + width)
        hidden, bias = (None if one is None else one[..., keys] for one in (batch.hidden, batch.bias))
        key, value, lengths = batch.key[:, :, keys], batch.value[:, :, keys], batch.lengths - start
        yield batch._replace(key=key, value=value, hidden=hidden, bias=bias, lengths=lengths)


def _merged(planted: Set[str], splits: list[Computed], sink: torch.Tensor | None) -> Computed:
    if "last-split-dropped" in planted:
        splits = splits[:-1] or splits
    outputs, maxima, totals = map(torch.stack, zip(*splits))
    maximum = maxima.amax(0)
    shares = totals if "splits-not-rescaled" in planted else totals * (maxima - maximum).exp()
    total = shares.sum(0)
    if sink is not None and "sink-ignored" not in planted:
        sink = sink[:, :1] if "sink-of-first-head" in planted else sink
        total += (sink - maximum).exp() * (len(splits) if "sink-in-every-split" in planted else 1)
    output = (outputs * shares).sum(0) / total.masked_fill(total == 0, 1)
    if "log-sum-exp-of-first-split" in planted:
        return Computed(output, maxima[0], totals[0])
    return Computed(output, maximum, total)


def _logarithm(planted: Set[str], computed: Computed, dtype: str) -> torch.Tensor:
    logarithm = computed.total.log() / (math.log(2) if "log-sum-exp-in-base-2" in planted else 1)
    logarithm += 0 if "log-sum-exp-without-maximum" in planted else computed.maximum
    logarithm = narrowed(logarithm, dtype) if "log-sum-exp-in-16-bits" in planted else logarithm
    return logarithm.masked_fill(computed.total == 0, torch.inf)


def kernel(
    planted: Set[str], arguments: Sequence[Any], out: Operand, statistic: Operand | None = None
) -> tuple[torch.Tensor | None, ...]:
    call, output = Call(*arguments), torch.zeros(out.shape)
    logarithm = None if statistic is None else torch.full(statistic.shape, torch.inf)
    if not (out.numel and call.key[0].numel):
        return output, logarithm
    if "query-lengths-ignored" in planted and not call.is_packed:
        call = call._replace(query_lengths=[call.query.shape[call.source.index("S")]])
    if "key-lengths-of-next-sequence" in planted and call.table is None and len(call.key) == 1:
        call = call._replace(key_lengths=[*call.key_lengths[1:], call.key_lengths[0]])
    sink = None if call.sink is None else call.sink.wide.float().view(1, -1, 1, 1)
    switches = {*planted, "scores-in-16-bits"} if call.is_fast else planted
    for part in call.parts(_as_read(planted, call)):
        batch, rows = _as_computed(planted, call, part.batch), part.batch.query.shape[:3]
        has_few_queries = rows[2] <= _FEW_QUERIES
        if batch.bias is None and (batch.group >= _MANY_HEADS or (has_few_queries and sink is not None)):
            batch = _with_heads_as_rows(batch)
        splits = [
            Computed(*(one.reshape(*rows, -1) for one in attend(switches, split)))
            for split in (_splits(batch) if has_few_queries else [batch])
        ]
        computed = _merged(planted, splits, sink)
        part.queries.put(call.of_output(output), computed.output)
        if logarithm is not None:
            part.queries.put(call.of_statistic(logarithm), _logarithm(planted, computed, call.query.dtype))
    if "output-in-layout-of-query" in planted and call.source != call.target:
        by_token = call.of_output(output)
        output = (by_token.transpose(1, 2) if call.source in ("BNSD", "NTD") else by_token).contiguous()
    if logarithm is not None and "log-sum-exp-in-other-order" in planted:
        logarithm = logarithm.transpose(-2, -3).contiguous()
    return output, logarithm
