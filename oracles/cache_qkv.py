"""Fused queries, keys and values that are split, rotated, perhaps quantised, and stored in caches.

The results are (tokens, heads, head size) until they take the shape of their output.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from aclnn_cts.compare import Bits, Close, Exact, Expected, OneOf, Operand, Question, Undefined, Unsafe

from .cache_latent import before_quantisation, rearranged
from .cache_slots import are_distinct_below, drawn_slots, nz_run, some_skipped, stored
from .estimate import UNIT, Estimate
from .norm import by_root_mean_square
from .quant_codes import codes, over, plus, times
from .rotation import alternating_sections, rotated, rotated_estimate

_Quantisation = tuple[Operand | None, Operand | None]  # a scale and an offset
_Rows = Close | torch.Tensor  # computed, or taken from an input

_BAD_SLOT = Unsafe("a slot repeats, or lies outside the cache")
_SCALE = Question("the cache's scale", ["divides", "multiplies"])
_BIAS = Question("the bias", ["is added before the scales", "is added after the scales"])


def _uniform(
    rng: np.random.Generator, low: float, high: float, **tensors: Operand | None
) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(rng.uniform(low, high, one.shape)) for name, one in tensors.items() if one}


def telling_tiled(
    rng: np.random.Generator, count: int, cache: Operand, quantisations: Sequence[_Quantisation]
) -> dict[str, torch.Tensor]:
    """Scales and offsets that spread the codes and saturate a few."""
    (key_scale, key_offset), (value_scale, value_offset) = quantisations
    return {
        "index": some_skipped(rng, drawn_slots(rng, count, cache.shape[0], cache.shape[2])),
        **_uniform(rng, 0.02, 0.2, kScaleOptional=key_scale, vScaleOptional=value_scale),
        **_uniform(rng, -20, 20, kOffsetOptional=key_offset, vOffsetOptional=value_offset),
    }


def _flat(rows: _Rows, chosen: torch.Tensor | slice = slice(None)) -> _Rows:
    if isinstance(rows, Close):
        return rearranged(lambda one: one.flatten(1)[chosen], rows)
    return rows.flatten(1)[chosen]


def _kept(rows: _Rows, shape: Sequence[int] | None = None) -> Expected:
    if isinstance(rows, Close):
        return rearranged(lambda one: one.reshape(shape or one.shape), rows)
    return Exact(rows.reshape(shape or rows.shape), signed_zeros=True)


def _codes(rows: _Rows, quantisation: _Quantisation, dtype: str, divides: bool = True) -> Expected:
    scale, offset = (None if one is None else one.wide.flatten() for one in quantisation)
    if scale is None:
        return _kept(rows)
    return codes(plus((over if divides else times)(before_quantisation(rows, dtype), scale), offset), "INT8")


def into_tiles(
    qkv: Operand,
    gammas: Sequence[Operand],
    cos: Operand,
    sin: Operand,
    index: Operand,
    caches: Sequence[Operand],
    quantisations: Sequence[_Quantisation],
    heads: Sequence[int],
    epsilon: float,
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The queries and two NZ caches. The results before quantisation are not given."""
    blocks, _, block_size, _ = caches[0].shape
    chosen = index.wide != -1
    if not are_distinct_below(slots := index.wide[chosen], blocks * block_size):
        return _BAD_SLOT
    *parts, values = qkv.wide.unflatten(1, (sum(heads), -1)).split(list(heads), 1)
    tables = cos.wide[:, None], sin.wide[:, None], "half", qkv.dtype
    queries, keys = (
        rotated_estimate(by_root_mean_square(part, gamma.wide, epsilon, qkv.dtype)[0], *tables)
        for part, gamma in zip(parts, gammas)
    )
    width = values.shape[1:].numel()
    written = (
        stored(
            cache, slots, block_size, width, nz_run(cache.dtype), _codes(_flat(rows, chosen), pair, qkv.dtype)
        )
        for rows, cache, pair in zip((keys, values), caches, quantisations)
    )
    return _kept(_flat(queries)), *written, *[Undefined("the page supports no call that gives it")] * 3


def telling_order(rng: np.random.Generator, count: int, cache: Operand) -> dict[str, torch.Tensor]:
    order = rng.permutation(count) if rng.random() < 0.7 else rng.integers(0, count, count)
    return {
        "slotMapping": drawn_slots(rng, count, *cache.shape[:2]),
        "catIndicesOptional": torch.from_numpy(order),
    }


def angles_at(
    positions: torch.Tensor, table: Operand, sections: Sequence[int] | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """The cosines and sines for all heads of each token, of which `positions` has a row for each section."""
    pairs = torch.arange(table.shape[1] // 2).repeat(2)
    rows = positions[alternating_sections(len(pairs) // 2, sections or [0, 0, 0])[pairs]].T[:, None]
    cos, sin = table.wide.chunk(2, -1)
    return cos[rows, pairs], sin[rows, pairs]


def of_two_stages(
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
) -> tuple[Expected, ...] | Undefined:
    """Two plain caches and the queries, all computed in float32. Each stage has its own two gammas."""
    blocks, block_size, *_ = caches[0].shape
    if not are_distinct_below(slots.wide, blocks * block_size):
        return _BAD_SLOT
    if any(
        ((one < 0) | (one >= end)).any()
        for one, end in ((positions.wide, table.shape[0]), (order.wide, order.numel))
    ):
        return Unsafe("a position or a token lies outside its tensor")
    cos, sin = angles_at(positions.wide, table, sections)

    def result(part: int) -> Close:
        each = (
            by_root_mean_square(stage.wide.split(list(heads), 1)[part], own[part].wide, epsilon, "FLOAT")[0]
            for stage, own in zip(stages, gammas)
        )
        joined = Estimate(*(torch.cat(two)[order.wide] for two in zip(*each)))
        return rotated_estimate(joined, cos, sin, "half", "FLOAT")

    values = torch.cat([stage.bits[:, -heads[2] :] for stage in stages])[order.wide].flatten(1)
    width = values.shape[1]
    rows = _kept(_flat(result(1))), Bits(values)
    return *(
        stored(cache, slots.wide, block_size, width, width, one) for cache, one in zip(caches, rows)
    ), result(0)


def telling_dequantised(
    rng: np.random.Generator,
    x: Operand,
    cache: Operand,
    paged: bool,
    quantisations: Sequence[_Quantisation],
    factors: Sequence[Operand | None],
) -> dict[str, torch.Tensor]:
    """Scales near 1 for the caches, since they may multiply or divide, and so rows that span the codes."""
    (key_scale, key_offset), (value_scale, value_offset) = quantisations
    (blocks, block_size, *_), (weight, activation, bias) = cache.shape, factors
    tokens = x.numel // x.shape[-1]
    starts = (
        torch.from_numpy(rng.integers(0, block_size - tokens // x.shape[0] + 1, x.shape[0]))
        if not paged
        else None
    )
    given = {
        "indices": drawn_slots(rng, tokens, blocks, block_size) if starts is None else starts,
        **_uniform(rng, 0.3, 3, scaleK=key_scale, scaleV=value_scale),
        **_uniform(rng, -20, 20, offsetKOptional=key_offset, offsetVOptional=value_offset),
        **_uniform(rng, 0.005, 0.02, weightScaleOptional=weight),
        **_uniform(rng, 0.5, 2, activationScaleOptional=activation),
        **_uniform(rng, -50, 50, biasOptional=bias),
    }
    if x.dtype == "INT32":
        return given | {"x": torch.from_numpy(rng.integers(-4000, 4000, x.shape))}
    is_ordinary = bool((x.wide.abs() < 16).all())
    return given | {"x": x.wide * 16} if is_ordinary else given


def _dequantised(x: Operand, factors: Sequence[Operand | None]) -> Iterator[Estimate]:
    weight, activation, bias = factors
    assert weight is not None
    values = x.wide.double().flatten(0, -2)
    scale = weight.wide * (1 if activation is None else activation.wide[:, None])
    for shift in [torch.zeros(())] if bias is None else [bias.wide * scale, bias.wide.double()]:
        # Two conversions, two products and a sum.
        yield Estimate(values * scale + shift, 5 * UNIT * ((values * scale).abs() + shift.abs()))


def dequantised(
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
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The caches, then queries, keys and values. The page defines neither Dequant nor Quant."""
    blocks, block_size, _, size = caches[0].shape
    slots, dtype = indices.wide, cos.dtype
    if not paged:
        steps = slots[:, None] + torch.arange(x.shape[1] if x.rank == 3 else 1)
        if ((steps < 0) | (steps >= block_size)).any():
            return _BAD_SLOT
        slots = (steps + torch.arange(len(steps))[:, None] * block_size).flatten()
    if not are_distinct_below(slots, blocks * block_size):
        return _BAD_SLOT
    tables = cos.wide.reshape(-1, 1, size), sin.wide.reshape(-1, 1, size), "half", dtype

    def split(tokens: torch.Tensor) -> list[torch.Tensor]:
        return [one.unflatten(1, (-1, size)) for one in tokens.split(list(splits), 1)]

    readings: list[tuple[_Rows, _Rows, _Rows]] = []
    if x.dtype == "INT32":
        for reading in _dequantised(x, factors):
            query, key, value = map(Estimate, *map(split, reading))
            readings.append(
                (rotated_estimate(query, *tables), rotated_estimate(key, *tables), value.expected())
            )
    else:
        queries, keys, values = split(x.wide.flatten(0, -2))
        readings.append((rotated(queries, *tables), rotated(keys, *tables), values))

    def either(options: list[Expected]) -> Expected:
        return options[0] if len(options) == 1 else OneOf(options, _BIAS)

    def cached(part: int, cache: Operand, pair: _Quantisation) -> Expected:
        ways = [
            either([_codes(_flat(one[part]), pair, dtype, way) for one in readings]) for way in (True, False)
        ]
        return stored(cache, slots, block_size, splits[part], splits[part], OneOf(ways, _SCALE))

    results = [
        either([_kept(one[part], (*x.shape[:-1], -1, size)) for one in readings])
        if gives_all or not part
        else Undefined("kvOutput is false")
        for part in range(3)
    ]
    return *map(cached, (1, 2), caches, quantisations), *results
