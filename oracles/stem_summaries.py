"""The summaries of blocks of queries, keys and values from which Stem scores them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import (
    FLOAT32_MAX,
    Expected,
    Filled,
    OneOf,
    Operand,
    Question,
    Unsafe,
    ceil_div,
    sum_bound,
)

from .attention import UNIT, finite, unknown
from .cube import Estimate
from .sparse_data import any_table
from .token_rows import as_tokens, paged

EPSILON = 1e-6
_GROUPS = Question(
    "which groups of values the mean and the deviation take", ("those of whole blocks", "those with a token")
)


class Cache(NamedTuple):
    """The spec's `cache`."""

    key: Operand
    value: Operand
    table: Operand
    lengths: Sequence[int]
    key_scale: Operand
    value_scale: Operand
    weight: float
    block: int
    stride: int


def _by_place(tokens: torch.Tensor, block: int, stride: int) -> torch.Tensor:
    """T, N, D to N, blocks, R, stride, D, filled up with zeros."""
    whole = pad(tokens.transpose(0, 1), (0, 0, 0, -len(tokens) % block))
    return whole.unflatten(1, (-1, block // stride, stride))


def _sums(tokens: torch.Tensor, block: int, stride: int) -> Estimate:
    """N, blocks, stride, D: of the scaled tokens that lie `stride` apart."""
    terms = _by_place(tokens, block, stride)
    reach = terms.abs().sum(2)
    bound = sum_bound(reach, block // stride + 1, "FLOAT").masked_fill(~(reach < FLOAT32_MAX / 2), torch.inf)
    return Estimate(finite(terms.sum(2)), bound)


def _stacked(parts: Iterator[Estimate | None], out: Operand) -> Filled:
    """Blocks past a sequence's end have no content, but an empty sequence, which is None, gives zeros."""
    whole, filled = unknown(out.shape), torch.zeros(out.shape, dtype=torch.bool)
    for member, part in enumerate(parts):
        own = member, slice(None), slice(None if part is None else part.values.shape[1])
        filled[own] = True
        for into, one in zip(whole, part or (None, None)):
            into[own] = 0 if one is None else one.reshape(into[own].shape)
    return Filled(whole.expected(None), filled)


def queries(
    q: Operand, lengths: Sequence[int], starts: Sequence[int], scale: Operand, out: Operand
) -> Expected:
    tokens, block, stride = q.wide * scale.wide[..., None], 128, 16
    own = (tokens[start : start + length] for start, length in zip(starts, lengths))
    return _stacked((_sums(one, block, stride) if len(one) else None for one in own), out)


def _bias(values: torch.Tensor, cache: Cache, of_whole_blocks: bool) -> Estimate:
    """N, blocks. Centring is a projection, so errors move the deviation by no more than their own norm."""
    norms = _by_place(values, cache.block, cache.stride).norm(dim=-1).amax(-1)
    logarithms = (norms + EPSILON).log().flatten(1)
    count = logarithms.shape[1] if of_whole_blocks else ceil_div(len(values), cache.stride)
    errors = (values.shape[-1] / 2 + 16 + 8 * logarithms.abs()) * UNIT
    counted, their_errors = logarithms[:, :count], errors[:, :count]
    centred = logarithms - counted.mean(1, keepdim=True)
    mean_error = (
        their_errors.sum(1, keepdim=True) + sum_bound(counted.abs().sum(1, True), count + 1, "FLOAT")
    ) / count
    errors = errors + mean_error + UNIT * centred.abs()
    deviation, deviation_error = (
        one[:, :count].norm(dim=1, keepdim=True) / max(count - 1, 1) ** 0.5 for one in (centred, errors)
    )
    deviation_error += deviation * (count / 2 + 16) * UNIT
    exact = (centred / (deviation + EPSILON)).relu()
    most = ((centred + errors) / ((deviation - deviation_error).clamp(min=0) + EPSILON)).relu()
    least = ((centred - errors) / (deviation + deviation_error + EPSILON)).relu()
    off = torch.maximum(most - exact, exact - least) + most * (norms.shape[2] + 8) * UNIT
    bias, bound = (one.view(norms.shape).mean(-1) * cache.weight for one in (exact, off))
    is_wild = ~(norms.amax((1, 2)) < FLOAT32_MAX**0.5 / 2)[:, None]
    return Estimate(finite(bias), bound.masked_fill(is_wild, torch.inf))


def keys_and_values(
    arguments: Sequence[Any], flat: Operand, bias: Operand
) -> tuple[Expected, Expected] | Unsafe:
    cache = Cache(*arguments)
    rows = paged(cache.lengths, cache.table.wide, cache.key.shape[2])
    key = as_tokens(cache.key.wide * cache.key_scale.wide, "BNSD")
    if (places := torch.cat(rows)).min() < 0 or places.max() >= len(key):
        return Unsafe("kvIndices points outside the cache")
    value = as_tokens(cache.value.wide, "BNSD") * cache.value_scale.wide[:, None]
    sums = (Estimate(*(one.flip(2) for one in _sums(key[own], cache.block, cache.stride))) for own in rows)
    biases = (_stacked((_bias(value[own], cache, whole) for own in rows), bias) for whole in (True, False))
    first = next(biases)
    return _stacked(sums, flat), Filled(OneOf(chain([first], biases), _GROUPS), first.where)


def _scales(rng: np.random.Generator, scale: Operand) -> torch.Tensor:
    return torch.from_numpy(2.0 ** rng.uniform(-5, 1, scale.shape))


def query_scales(rng: np.random.Generator, scale: Operand) -> dict[str, torch.Tensor]:
    return {"qScale": _scales(rng, scale)}


def cache_inputs(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    """Groups of values differ in size, or their deviation would be lost in its rounding."""
    cache = Cache(*arguments)
    pages, heads, page, size = cache.value.shape
    steps = (2.0 ** rng.uniform(-4, 4, (pages, heads, ceil_div(page, cache.stride), 1))).repeat(
        cache.stride, 2
    )
    return {
        "vCache": torch.from_numpy(
            rng.standard_normal((pages, heads, page, size), np.float32) * steps[:, :, :page]
        ),
        "kvIndices": any_table(rng, cache.table.shape, pages),
        "kScaleCacheOptional": _scales(rng, cache.key_scale),
        "vScaleOptional": _scales(rng, cache.value_scale),
    }
