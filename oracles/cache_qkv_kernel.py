"""Fused queries, keys and values as a device splits, rotates and stores them, with its usual mistakes."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand, rounded

from .cache_kernel import normalised, store
from .quant_steps import converted, symmetric
from .rotary_kernel import alternating, rotate, single

_Quantisation = tuple[Operand | None, Operand | None]


def _quantised(planted: Set[str], rows: torch.Tensor, quantisation: _Quantisation) -> torch.Tensor:
    scale, offset = quantisation
    if scale is None:
        return rows
    divisors = single(scale).reshape(rows.shape[1:])[: 1 if "qkv-scale-of-first-head" in planted else None]
    shift = 0 if offset is None else single(offset).reshape(rows.shape[1:])
    numbers = (
        (rows + shift) / divisors if "latent-offset-before-scale" in planted else rows / divisors + shift
    )
    return converted(planted, numbers, "INT8")


def into_tiles(
    planted: Set[str],
    qkv: Operand,
    gammas: Sequence[Operand],
    cos: Operand,
    sin: Operand,
    index: Operand,
    caches: Sequence[Operand],
    quantisations: Sequence[_Quantisation],
    heads: Sequence[int],
    epsilon: float,
) -> tuple[torch.Tensor | None, ...]:
    *parts, values = single(qkv).reshape(qkv.shape[0], -1, cos.shape[1]).split(list(heads), 1)
    tables = single(cos)[:, None], single(sin)[:, None], "half", qkv.dtype
    queries, keys = (
        rotate(planted, normalised(planted, part, single(gamma), epsilon), *tables)
        for part, gamma in zip(parts, [gammas[0]] * 2 if "qkv-key-has-gamma-of-query" in planted else gammas)
    )
    written = (
        store(planted, cache, _quantised(planted, rows, pair), index.wide, cache.shape[2], "nz")
        for rows, cache, pair in zip((keys, values), caches, quantisations)
    )
    return queries.flatten(1), *written, None, None, None


def of_two_stages(
    planted: Set[str],
    stages: Sequence[Operand],
    gammas: Sequence[Sequence[Operand]],
    table: Operand,
    caches: Sequence[Operand],
    slots: Operand,
    positions: Operand,
    order: Operand,
    heads: Sequence[int],
    epsilon: float,
    sections: Sequence[int] | None,
) -> tuple[torch.Tensor, ...]:
    *parts, values = torch.cat([single(one) for one in stages])[order.wide].split(list(heads), 1)
    source = torch.arange(order.numel) if "qkv-gamma-by-place-in-output" in planted else order.wide
    angles = alternating(planted, positions.wide, table, sections or [0, 0, 0])
    cos, sin = angles.repeat(1, 1, 2).split(1, 1)
    results = []
    for part, rows in enumerate(parts):
        weights = torch.stack(
            [single(own[0 if "qkv-key-has-gamma-of-query" in planted else part]) for own in gammas]
        )
        rows = normalised(planted, rows, torch.ones(rows.shape[-1]), epsilon)
        rows = rows * weights[(source >= stages[0].shape[0]).long(), None]
        if "qkv-norm-in-16-bits" in planted:
            rows = rows.bfloat16().float()
        results.append(rotate(planted, rows, cos, sin, "half", "FLOAT"))
    written = (
        store(planted, cache, rows, slots.wide, cache.shape[1], "plain")
        for cache, rows in zip(caches, (results[1], values))
    )
    return *written, results[0]


def dequantised(
    planted: Set[str],
    x: Operand,
    cos: Operand,
    sin: Operand,
    caches: Sequence[Operand],
    indices: Operand,
    quantisations: Sequence[_Quantisation],
    factors: Sequence[Operand | None],
    splits: Sequence[int],
    paged: bool,
    gives_all: bool,
) -> tuple[torch.Tensor | None, ...]:
    (weight, activation, bias), (_, block_size, _, size) = factors, caches[0].shape
    tokens, slots = single(x).reshape(-1, x.shape[-1]), indices.wide
    if x.dtype == "INT32" and weight is not None:
        tokens = (tokens if bias is None else tokens + single(bias)) * single(weight)
        if activation is not None:
            tokens = (
                tokens * single(activation)[: 1 if "qkv-activation-of-first-token" in planted else None, None]
            )
        tokens = rounded(tokens, cos.dtype).float()
    if not paged:
        length, at = len(tokens) // len(slots), torch.arange(len(tokens))
        slots = at // length * block_size + slots[at // length] + at % length
    *parts, values = tokens.reshape(len(tokens), -1, size).split([one // size for one in splits], 1)
    tables = (single(one).reshape(-1, 1, size) for one in (cos, sin))
    cosines, sines = tables
    queries, keys = (rotate(planted, one, cosines, sines, "half", cos.dtype) for one in parts)
    written = (
        store(planted, cache, _quantised(planted, rows, pair), slots, block_size, "plain")
        for rows, cache, pair in zip((keys, values), caches, quantisations)
    )
    return *written, queries, *((keys, values) if gives_all else (None, None))


def with_scales(
    planted: Set[str],
    qkv: Operand,
    gammas: Sequence[Operand],
    table: Operand,
    slots: Operand,
    caches: Sequence[Operand],
    where: Sequence[Operand | None],
    matrix: Operand,
    value_scale: Operand,
    heads: Sequence[int],
    heads_first: Sequence[bool],
    epsilon: float,
    sections: Sequence[int] | None,
) -> tuple[torch.Tensor | None, ...]:
    starts, lengths, listed = where
    if starts and lengths:
        ends = starts.wide.diff() if "qkv-positions-start-at-0" in planted else lengths.wide
        steps = [
            torch.arange(end - count, end) for end, count in zip(ends.tolist(), starts.wide.diff().tolist())
        ]
        angles = single(table)[torch.cat(steps)].unflatten(1, (2, -1))
    else:
        assert listed
        angles = alternating(planted, listed.wide.T, table, sections or [])
    cos, sin = angles.repeat(1, 1, 2).split(1, 1)
    *parts, values = single(qkv).movedim(0, int(heads_first[0])).split(list(heads), 1)
    weights = single(matrix).T if "rotary-matrix-transposed" in planted else single(matrix)
    queries, keys = (
        rotate(planted, normalised(planted, part, single(gamma), epsilon), cos, sin, "half", "FLOAT")
        .bfloat16()
        .float()
        @ weights
        for part, gamma in zip(parts, [gammas[0]] * 2 if "qkv-key-has-gamma-of-query" in planted else gammas)
    )
    key_codes, key_scales = symmetric(planted, keys, caches[0].dtype)
    factors = single(value_scale).reshape(heads[2], -1)[: 1 if "qkv-scale-of-first-head" in planted else None]
    stored = (
        key_codes,
        converted(planted, values * factors, caches[1].dtype),
        key_scales.reshape(len(keys), -1, 1),
    )
    written = (
        store(planted, cache, rows, slots.wide, cache.shape[2], "heads-first")
        for cache, rows in zip(caches, stored)
    )
    queries = queries.movedim(0, int(heads_first[1]))
    return *written, *((queries, None) if sections else symmetric(planted, queries, "FLOAT8_E4M3FN"))
