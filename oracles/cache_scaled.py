"""Queries and keys that are normalised, rotated, mixed by a matrix and quantised, and caches with scales.

Tensors are (tokens, heads, head size) within, and the caches have their heads first.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch

from aclnn_cts.compare import Expected, Jointly, Operand, Partly, Undefined, Unsafe

from . import cube
from .cache_latent import before_quantisation
from .cache_moves import telling_slots, unequal_shares
from .cache_qkv import angles_at
from .cache_slots import are_distinct_below, places
from .estimate import Estimate, as_stored, contracted
from .norm import by_root_mean_square
from .quant_codes import codes, times
from .quant_scales import symmetric
from .rotation import rotated_estimate


def telling_inputs(
    rng: np.random.Generator,
    tokens: int,
    cache: Operand,
    table: Operand,
    lengths: Operand | None,
    scale: Operand,
) -> dict[str, torch.Tensor]:
    given = telling_slots(rng, tokens, cache.shape[0], cache.shape[2])
    given["vScaleOptional"] = torch.from_numpy(rng.uniform(0.5, 40, scale.shape))
    if lengths is not None:
        counts = unequal_shares(rng, tokens, lengths.numel, table.shape[0])
        given["queryStartLocOptional"] = torch.cat((counts.new_zeros(1), counts.cumsum(0)))
        given["seqLensOptional"] = torch.from_numpy(rng.integers(counts.numpy(), table.shape[0] + 1))
    return given


def _positions(tokens: int, where: Sequence[Operand | None]) -> torch.Tensor | None:
    starts, lengths, listed = where
    if listed is not None:
        return listed.wide.T
    assert starts is not None
    assert lengths is not None
    counts = starts.wide.diff()
    if starts.wide[0] or starts.wide[-1] != tokens or (counts < 0).any():
        return None
    return (torch.arange(tokens) + (lengths.wide - starts.wide[1:]).repeat_interleave(counts)).expand(3, -1)


def store(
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
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The three caches, the queries and their scales. `heads_first` is for qkv and for the queries."""
    blocks, _, block_size, size = caches[0].shape
    if not are_distinct_below(slots.wide, blocks * block_size):
        return Unsafe("a slot repeats, or lies outside the cache")
    positions = _positions(slots.numel, where)
    if positions is None or ((positions < 0) | (positions >= table.shape[0])).any():
        return Unsafe("the sequences do not cover the tokens, or a position lies outside the table")
    cos, sin = angles_at(positions, table, sections)
    *parts, values = (qkv.wide.transpose(0, 1) if heads_first[0] else qkv.wide).split(list(heads), 1)

    def mixed(x: torch.Tensor, gamma: Operand) -> cube.Estimate:
        turned = rotated_estimate(
            by_root_mean_square(x, gamma.wide, epsilon, "FLOAT")[0], cos, sin, "half", "FLOAT"
        )
        assert turned.free is not None
        bound = torch.as_tensor(turned.bound).masked_fill(turned.free, torch.inf)
        value, error = contracted(as_stored(Estimate(turned.values, bound), "BF16"), matrix.wide)
        unknown = ~(value + error).isfinite()
        return cube.Estimate(value.masked_fill(unknown, 0), error.masked_fill(unknown, torch.inf))

    queries, keys = map(mixed, parts, gammas)
    if heads_first[1]:
        queries = cube.Estimate(*(one.transpose(0, 1) for one in queries))
    rows = places(slots.wide, block_size, heads[1] * size, size).reshape(values.shape)
    scale_places = places(slots.wide, block_size, heads[1], 1)
    key_codes, key_scales = symmetric(keys, caches[0].dtype, "own")
    assert isinstance(key_codes, Jointly)

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        own = outputs["kScaleCacheRef"].flatten()[scale_places]
        return Partly(caches[0].bits, rows, key_codes.given({"own": own}))

    scaled = times(before_quantisation(values, qkv.dtype), value_scale.wide.reshape(heads[2], -1))
    return (
        Jointly(Partly(caches[0].bits, rows, key_codes.usual), fitting),
        Partly(caches[1].bits, rows, codes(scaled, caches[1].dtype, may_overflow=True)),
        Partly(caches[2].bits, scale_places, key_scales),
        *(
            (queries.expected(None), Undefined("the queries are not quantised"))
            if sections
            else symmetric(queries, "FLOAT8_E4M3FN", "qScaleOptional")
        ),
    )
