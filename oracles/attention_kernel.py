"""Attention as a device computes it: an online softmax over tiles of keys, in float32, and its mistakes."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import torch

from .attention_batch import COMPRESSED_SIDE, Batch

TILE = 128
_MOST_TILES = 32  # longer keys get larger tiles, to save time
_HALVES = {"FLOAT16": torch.float16, "BF16": torch.bfloat16}
_LOWEST = torch.finfo(torch.float32).min


class Computed(NamedTuple):
    output: torch.Tensor
    maximum: torch.Tensor
    total: torch.Tensor


class Tile(NamedTuple):
    """`key` and `value` have a head for each of the query's."""

    rows: slice  # the queries from the first that sees one of these keys
    keys: slice
    key: torch.Tensor
    value: torch.Tensor
    scores: torch.Tensor  # -inf for a hidden key


def narrowed(values: torch.Tensor, dtype: str) -> torch.Tensor:
    return values.to(_HALVES.get(dtype, torch.float32)).float()


def key_head_of(planted: Set[str], batch: Batch) -> torch.Tensor:
    heads = torch.arange(batch.query.shape[1])
    return heads % batch.key.shape[1] if "heads-share-keys-in-turn" in planted else heads // batch.group


def scale_of(planted: Set[str], batch: Batch) -> float:
    return float(batch.query.shape[-1] ** -0.5) if "scale-from-head-size" in planted else batch.scale


def _outside(planted: Set[str], batch: Batch, keys: torch.Tensor) -> torch.Tensor:
    """B, 1, Sq or 1, and the keys: those beyond the length or the band."""
    count, _, queries, held = batch.scores_shape
    lengths = torch.full((count,), held) if batch.lengths is None else batch.lengths
    if "lengths-of-next-sequence" in planted:
        lengths = lengths.roll(-1)
    lengths = lengths[:, None, None, None]
    past = keys >= (lengths + 15) // 16 * 16 if "length-rounded-up" in planted else keys >= lengths
    if batch.band is None:
        return past
    before, after, from_end = batch.band
    if f"{'band' if after else 'causal'}-from-the-other-corner" in planted:
        from_end = not from_end
    ahead = keys - torch.arange(queries)[:, None] - (lengths - queries if from_end else 0 * lengths)
    late = ahead > after + ("band-ends-one-late" in planted and after != 0)
    if "diagonal-hidden-past-one-tile" in planted:
        late |= (ahead == after) & (keys >= TILE)
    if "compressed-mask-read-as-whole" in planted:
        late &= keys < COMPRESSED_SIDE
    if batch.prefix is not None:
        prefix = batch.prefix[:1] if "prefix-of-first-sequence" in planted else batch.prefix
        late &= keys >= prefix[:, None, None, None] - int("prefix-one-short" in planted)
    return past | late | (-ahead > before - ("band-starts-one-late" in planted))


def _as_read(planted: Set[str], name: str, whole: torch.Tensor) -> torch.Tensor:
    whole = whole[:1] if f"{name}-of-first-sequence" in planted else whole
    return whole[:, :1] if f"{name}-of-first-head" in planted else whole


def tiles(planted: Set[str], batch: Batch) -> Iterator[Tile]:
    held, shared, scale = batch.key.shape[2], key_head_of(planted, batch), scale_of(planted, batch)
    query, width = batch.query.float(), TILE * (held // (TILE * _MOST_TILES) + 1)
    for start in range(0, held, width):
        keys = slice(start, min(start + width, held))
        is_tail = 0 < start > held - width
        if is_tail and "last-key-tile-dropped" in planted:
            return
        unseen = _outside(planted, batch, torch.arange(start, keys.stop))
        if batch.hidden is not None and not (is_tail and "mask-ignored-on-last-tile" in planted):
            unseen = unseen | _as_read(planted, "mask", batch.hidden)[..., keys]
        if not len(seeing := (~unseen).any(-1).flatten(0, 1).any(0).nonzero()):
            continue
        rows = slice(int(seeing[0]), None)
        key, value = (one[:, shared, keys].float() for one in (batch.key, batch.value))
        scores = query[:, :, rows] @ key.mT
        scores = (narrowed(scores, batch.dtype) if "scores-in-16-bits" in planted else scores) * scale
        if batch.bias is not None:
            bias = _as_read(planted, "bias", batch.bias).expand(batch.scores_shape)[:, :, rows, keys].float()
            other = 1 if batch.bias_scale == batch.scale else batch.scale
            scores += bias * (other if "bias-on-the-wrong-side-of-scale" in planted else batch.bias_scale)
        yield Tile(rows, keys, key, value, scores.masked_fill_(unseen[:, :, rows], -torch.inf))


def attend(planted: Set[str], batch: Batch) -> Computed:
    """A query that sees no key gets zeros."""
    shape = batch.query.shape[:3]
    maximum, total = torch.full((*shape, 1), _LOWEST), torch.zeros(*shape, 1)
    output = torch.zeros(*shape, batch.value.shape[-1])
    for rows, _, _, value, scores in tiles(planted, batch):
        old = maximum[:, :, rows]
        new = torch.maximum(old, scores.amax(-1, keepdim=True))
        if "maximum-not-taken-off" in planted:
            new = torch.zeros_like(new)
        weights, fade = (scores - new).exp_(), (old - new).exp_()
        if "softmax-not-rescaled" in planted:
            fade = torch.ones_like(fade)
        total[:, :, rows] = total[:, :, rows] * fade + weights.sum(-1, keepdim=True)
        kept = output[:, :, rows] * (1 if "output-not-rescaled" in planted else fade)
        output[:, :, rows] = kept + narrowed(weights, batch.dtype) @ value
        maximum[:, :, rows] = new
    if batch.sink is not None:
        sink, sees = batch.sink.float(), total != 0
        sink = sink[:, :1] if "sink-of-first-head" in planted else sink
        sink = sink * batch.scale if "sink-scaled" in planted else sink
        new = maximum if "maximum-without-sink" in planted else maximum.maximum(sink).where(sees, maximum)
        fade = (maximum - new).exp()
        output, total, maximum = output * fade, (total * fade + (sink - new).exp()).where(sees, 0), new
    return Computed(output / total.masked_fill(total == 0, 1), maximum, total)
