"""Attention over original and compressed keys as a device runs it, query by query, and its usual mistakes."""

from collections.abc import Iterator, Set
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Operand, rounded

from .attention_kernel import narrowed
from .mla_call import BAND, CAUSAL, CODED, GROUP, ROPE, WIDTH, Call, Side, call_of

_TILE = 128
_CORES = 32


class _Query(NamedTuple):
    token: int
    rows: list[torch.Tensor]  # of each side
    columns: torch.Tensor  # of the last side's rows, among its indices or in its sequence


def _extent(whole: Operand, ends: Operand | None, used: Operand | None, number: int) -> tuple[int, int]:
    start, end = (
        ends.array[number : number + 2] if ends else (number * whole.shape[1], (number + 1) * whole.shape[1])
    )
    return int(start), int(used.array[number] if used else end - start)


def _places(
    planted: Set[str], side: Side, token: int, low: int, high: int
) -> tuple[torch.Tensor, torch.Tensor]:
    """In the sequence, and the columns in which they stand."""
    if not side.indices:
        return (torch.arange(low, max(high, low)),) * 2
    lines = side.indices.bits.reshape(-1, side.indices.shape[-1])
    line = lines[token // 2 * 2 if "mla-indices-shared-by-pairs" in planted else token].long()
    if side.selected and "mla-topk-length-ignored" not in planted:
        line = line[: int(side.selected.array.flat[token])]
    columns = ((line >= low) & (line < high)).nonzero()[:, 0]
    return (columns if "mla-first-keys-for-indices" in planted else line[columns]), columns


def _rows(planted: Set[str], side: Side, number: int, start: int, places: torch.Tensor) -> torch.Tensor:
    if not side.table:
        return start + places
    table, size = (
        side.table.bits[0 if "mla-table-of-first-sequence" in planted else number],
        side.keys.shape[1],
    )
    return table[places // size].long() * size + (
        places & (size - 1) if "mla-offset-by-mask" in planted else places % size
    )


def _limits(
    planted: Set[str], call: Call, side: Side, length: int, behind: int, residual: int
) -> tuple[int, int]:
    """For the query that has so many others `behind` it."""
    if side is call.compressed:
        through = length * call.ratio + (0 if "mla-residual-ignored" in planted else residual) - behind
        through += call.ratio - 1 if "mla-open-group-seen" in planted else 0
        return 0, min(through // call.ratio, length) if side.mask == CAUSAL else length
    left, right = call.window if side.mask == BAND else (-1, 0 if side.mask == CAUSAL else -1)
    low = 0 if left < 0 else length - behind - 1 - left + ("mla-window-starts-one-late" in planted)
    high = length if right < 0 else length - behind + right + ("mla-window-ends-one-late" in planted)
    return max(low, 0), min(high, length)


def _queries(planted: Set[str], call: Call) -> Iterator[_Query]:
    for number in range(call.batch):
        first, queries = _extent(call.query, call.ends, call.used, number)
        extents = [_extent(side.keys, side.ends, side.used, number) for side in call.sides]
        residual = int(call.residual.array[number]) if call.residual else 0
        if (side := call.compressed) and side.table and not side.used:
            length, residual = divmod(extents[0][1], call.ratio)
            extents[1] = 0, length
        for step in range(queries):
            rows = []
            for side, (start, length) in zip(call.sides, extents):
                limits = _limits(planted, call, side, length, queries - 1 - step, residual)
                places, columns = _places(planted, side, first + step, *limits)
                rows.append(_rows(planted, side, number, start, places).clamp(0, side.rows - 1))
            yield _Query(first + step, rows, columns)


def _dequantised(planted: Set[str], call: Call, keys: Operand) -> torch.Tensor:
    size, groups = keys.shape[-1], torch.arange(CODED) // (GROUP * (1 + ("mla-groups-of-128" in planted)))
    raw, row = keys.bits.view(torch.uint8).flatten(), torch.arange(keys.numel // size)[:, None]
    if call.packing == 1:
        rope = row * size
        codes, scales = rope + 2 * ROPE, rope + 2 * ROPE + CODED
        factors = raw[scales + torch.arange(2 * CODED // GROUP)].view(torch.bfloat16).float()
    else:
        block, within, body = (
            row // keys.shape[1] * keys.shape[1] * size,
            row % keys.shape[1],
            CODED + 2 * ROPE,
        )
        codes, scales = block + within * body, block + keys.shape[1] * body + within * (size - body)
        rope = codes + CODED
        factors = (raw[scales + torch.arange(CODED // GROUP)].int() << 23).view(torch.float32)
    parts = [
        raw[codes + torch.arange(CODED)].view(torch.float8_e4m3fn).float() * factors[:, groups],
        raw[rope + torch.arange(2 * ROPE)].view(torch.bfloat16).float(),
    ]
    return narrowed(torch.cat(parts[::-1] if "mla-rope-first" in planted else parts, 1), "BF16")


def _loaded(planted: Set[str], call: Call) -> tuple[torch.Tensor, list[torch.Tensor]]:
    query, keys = call.query.wide.float().reshape(-1, call.heads, WIDTH), []
    for side in call.sides:
        rows = _dequantised(planted, call, side.keys) if call.packing else side.keys.wide.float()
        descale = (call.sides[0] if "mla-one-descale-for-both" in planted else side).descale
        keys.append(rows.reshape(-1, WIDTH) * (descale.wide.float() if descale else 1))
    return query * (call.descale.wide.float() if call.descale else 1), keys


def _sinks(planted: Set[str], call: Call) -> torch.Tensor:
    sinks = call.sinks.wide.float()[:, None] if call.sinks else torch.full((call.heads, 1), -1e30)
    sinks = sinks[:1].expand_as(sinks) if "sink-of-first-head" in planted else sinks
    return sinks * call.scale if "sink-scaled" in planted else sinks


def forward(planted: Set[str], operands: tuple[Any, ...], gives_lse: bool) -> tuple[torch.Tensor | None, ...]:
    call = call_of(operands)
    (query, keys), sinks = _loaded(planted, call), _sinks(planted, call)
    output, lse = torch.zeros_like(query), torch.zeros(call.tokens, call.heads, 1)
    for token, rows, _ in _queries(planted, call):
        maximum, total = sinks, torch.ones_like(sinks)
        for side, own in zip(keys, rows):
            if "last-key-tile-dropped" in planted and len(own) > _TILE:
                own = own[: len(own) // _TILE * _TILE]
            for tile in side[own].split(_TILE) if len(own) else ():
                scores = query[token] @ tile.T
                scores = (
                    narrowed(scores, call.query.dtype) if "scores-in-16-bits" in planted else scores
                ) * call.scale
                new = maximum.maximum(scores.amax(1, keepdim=True))
                weights, fade, maximum = (scores - new).exp(), (maximum - new).exp(), new
                total = total * fade + weights.sum(1, keepdim=True)
                kept = output[token] * (1 if "output-not-rescaled" in planted else fade)
                output[token] = kept + rounded(weights.double(), call.query.dtype).float() @ tile
        output[token] /= total
        lse[token] = total.log() + (0 if "mla-lse-without-maximum" in planted else maximum)
    return output, lse if gives_lse else None


def _mean(planted: Set[str], weights: torch.Tensor) -> torch.Tensor:
    if "mla-weights-of-first-64-heads" in planted:
        weights = weights[:64]
    return weights.sum(0) / (1 if "mla-weights-summed" in planted else len(weights))


def mean_weights(
    planted: Set[str], operands: tuple[Any, ...], lse: Operand, out: Operand
) -> torch.Tensor | None:
    call = call_of(operands)
    if not call.query.numel:
        return None
    (query, (keys,)), logarithms = _loaded(planted, call), lse.wide.float().reshape(call.tokens, -1, 1)
    result = torch.zeros(call.tokens, out.shape[-1])
    for token, (rows,), columns in _queries(planted, call):
        result[token, columns] = _mean(
            planted, (query[token] @ keys[rows].T * call.scale - logarithms[token]).exp()
        )
    return result


def backward(
    planted: Set[str], operands: tuple[Any, ...], gradient: Operand, output: Operand, lse: Operand
) -> tuple[torch.Tensor | None, ...] | None:
    call = call_of(operands)
    if not call.query.numel:
        return None
    (query, keys), sinks, dtype = _loaded(planted, call), _sinks(planted, call), call.query.dtype
    dy, y, logarithms = (
        one.wide.float().reshape(call.tokens, call.heads, -1) for one in (gradient, output, lse)
    )
    dq, dkeys, dsinks = torch.zeros_like(query), list(map(torch.zeros_like, keys)), torch.zeros_like(sinks)
    indices = call.compressed and call.compressed.indices
    means = torch.zeros(call.tokens, indices.shape[-1]) if indices else None
    for token, rows, columns in _queries(planted, call):
        mean = (dy[token] * y[token]).sum(1, keepdim=True)
        dsinks = (
            dsinks * ("mla-sink-gradient-of-last-query" not in planted)
            - (sinks - logarithms[token]).exp() * mean
        )
        for side, dside, own in zip(keys, dkeys, rows):
            weights = (query[token] @ side[own].T * call.scale - logarithms[token]).exp()
            slopes = narrowed(weights * (dy[token] @ side[own].T - mean), dtype)
            dq[token] += slopes @ side[own] * call.scale
            as_key = slopes.T @ query[token] * (1 if "mla-key-gradient-unscaled" in planted else call.scale)
            as_value = narrowed(weights, dtype).T @ dy[token] * ("mla-value-gradient-lost" not in planted)
            if "mla-scattered-gradient-overwrites" in planted and indices and side is keys[-1]:
                dside[own] = 0
            dside.index_add_(0, own, as_key + as_value)
        if means is not None:
            means[token, columns] = _mean(planted, weights)
    return dq, dkeys[0], dkeys[1] if call.compressed else None, dsinks if call.sinks else None, None, means


def strided_split(
    planted: Set[str], ends: Operand | None, used: Operand | None, unpacked: int
) -> torch.Tensor:
    total = int(ends.array[-1]) if ends else unpacked
    if used and used.numel and "mla-split-counts-padding" not in planted:
        total = int(used.array.sum())
    shares = [len(range(core, total, _CORES)) for core in range(max(min(total, _CORES), 1))]
    short = sum(share < shares[0] for share in shares)
    short = total % len(shares) if "mla-split-counts-long-cores" in planted else short
    return torch.tensor([total, shares[0], shares[-1], short, len(shares)] + [0] * 59)
