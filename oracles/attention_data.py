"""Data for attention on which a wrong weight changes the result. The functions work in place."""

import math

import numpy as np
import torch

from aclnn_cts.compare import float_limits

from .attention import finite
from .attention_batch import Batch

# Some cases reach past 88, where exp overflows unless the maximum is taken off, and some keep their data.
LARGEST_SCORES = (32, 32, 256, math.inf)
_LONG = 64  # keys. From here on, one among equals nears the bound of BF16
_LONGEST_STEP = 8  # times the data's own size, so that a needle for one query does not blind the others


def scramble_ramp(rng: np.random.Generator, values: torch.Tensor) -> torch.Tensor:
    """Elements that count their places make neighbouring keys, or values, so alike that no weight matters."""
    if (least := values.min()) >= 1 and values.max() > 2 * least and values.equal(values.round()):
        values.copy_(torch.from_numpy(rng.standard_normal(tuple(values.shape))))
    return values


def shrink(values: torch.Tensor, reach: torch.Tensor, most: float) -> None:
    """By powers of two, until what grows with the values reaches no further than `most`."""
    values.mul_((reach / most).clamp(min=1).log2().ceil().neg().exp2())


def longest_row(values: torch.Tensor) -> torch.Tensor:
    """B, N, 1, 1."""
    return finite(values).norm(dim=-1, keepdim=True).amax(2, keepdim=True)


def temper(batch: Batch, most: float) -> None:
    """Shrinks each query until its scores are within `most`. Far larger ones give one key all the weight."""
    reach = finite(batch.query).norm(dim=-1, keepdim=True) * batch.for_each_head(longest_row(batch.key))
    shrink(batch.query, reach * abs(batch.scale), most)


def temper_bias(bias: torch.Tensor, scale: float, most: float) -> None:
    """Makes it count beside the scores, though it is multiplied by `scale`, and keeps it within `most`."""
    if scale and finite(bias).abs().max() < _LONGEST_STEP:
        bias.mul_(2 ** min(max(round(-math.log2(abs(scale))), 0), 4))
    shrink(bias, finite(bias).abs().max() * abs(scale), most)


def _below(rng: np.random.Generator, ends: torch.Tensor) -> torch.Tensor:
    return (torch.from_numpy(rng.random(tuple(ends.shape))) * ends).long()


def _edges(rng: np.random.Generator, batch: Batch) -> torch.Tensor:
    """6, B, 1, Sq, 1: two keys anywhere in each query's span, and those on both sides of its ends."""
    first, end = batch.span()
    anywhere = [first + _below(rng, end - first) for _ in range(2)]
    return torch.stack([*anywhere, first - 1, first, end, end - 1]).clamp(0, batch.key.shape[2] - 1)


def _may_replace(new: torch.Tensor, old: torch.Tensor, dtype: str) -> torch.Tensor:
    most = min(float(finite(old).abs().max()) * _LONGEST_STEP, float_limits(dtype).largest)
    return (new.abs() <= most).all(-1, keepdim=True)


def _plant_needles(rng: np.random.Generator, batch: Batch) -> None:
    """Gives a few keys the weight of all the others, each for one query of one head of its group."""
    count, _, queries, _ = batch.scores_shape
    row, sequences = int(rng.integers(queries)), torch.arange(count)
    query = finite(batch.query[:, :, row]).unflatten(1, (-1, batch.group))
    totals = (query @ finite(batch.key).mT * batch.scale).logsumexp(-1, keepdim=True)
    needles = query * totals / (batch.scale * query.square().sum(-1, keepdim=True))
    fits = _may_replace(needles, batch.key, batch.dtype)
    for turn, places in enumerate(_edges(rng, batch)[:, :, 0, row, 0], start=int(rng.integers(batch.group))):
        head, old = turn % batch.group, batch.key[sequences, :, places]
        batch.key[sequences, :, places] = torch.where(fits[:, :, head], needles[:, :, head], old)


def _steer_queries(rng: np.random.Generator, batch: Batch) -> None:
    """Turns half the queries towards one key each, until it weighs about as much as all the others."""
    (count, heads, queries, _), (first, end) = batch.scores_shape, batch.span()
    edges = _edges(rng, batch).expand(-1, -1, heads, -1, -1)
    turn = torch.from_numpy(rng.integers(0, 2 * len(edges), (count, heads, queries, 1)))
    places = edges.gather(0, turn[None] % len(edges))[0, ..., 0]
    key = batch.key[torch.arange(count)[:, None, None], torch.arange(heads)[:, None] // batch.group, places]
    lacking = ((end - first).clamp(min=1).log() + 0.5) / batch.scale - (batch.query * key).sum(
        -1, keepdim=True
    )
    steered = batch.query + key * lacking / key.square().sum(-1, keepdim=True)
    chosen = (turn < len(edges)) & _may_replace(steered, batch.query, batch.dtype)
    batch.query.copy_(torch.where(chosen, steered, batch.query))


def sharpen(rng: np.random.Generator, batch: Batch, most: float) -> None:
    """Tempers the scores. Among many keys, losing or adding one at an edge then shows all the same."""
    temper(batch, most)
    if batch.key.shape[2] >= _LONG and batch.scale:
        (_steer_queries if batch.query.shape[2] >= _LONG // 4 else _plant_needles)(rng, batch)
        temper(batch, 8 * most)


def any_mask(rng: np.random.Generator, shape: tuple[int, ...]) -> torch.Tensor:
    """Scattered, causal, or padding on either side. On the left it hides whole tiles before any key."""
    keys, rows = np.arange(shape[-1]), np.arange(shape[-2])[:, None]
    edge = rng.integers(0, shape[-1], (*shape[:-2], 1, 1))
    if (kind := rng.integers(6)) < 3:
        return torch.from_numpy(rng.random(shape, np.float32) < (0.1, 0.5, 0.9)[kind])
    return torch.from_numpy((keys > rows + edge, keys < edge, keys > edge)[kind - 3]).expand(shape).clone()


def uncover(rng: np.random.Generator, batch: Batch) -> None:
    """Leaves each query a key within its span, since no page defines a softmax of nothing."""
    if (hidden := batch.hidden) is None:
        return
    (first, end), places = batch.span(), torch.arange(batch.key.shape[2])
    blind = (hidden | (places < first) | (places >= end)).all(-1) & (first < end)[..., 0]
    sequences, heads, rows = blind.nonzero(as_tuple=True)
    keys = (first + _below(rng, end - first))[sequences, 0, rows, 0]
    hidden[sequences % hidden.shape[0], heads, rows % hidden.shape[2], keys] = False
