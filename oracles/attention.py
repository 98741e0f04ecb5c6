"""Attention of one new token over a cache of keys and values: calls, their data, and their results."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Chooser,
    Close,
    Operand,
    Shape,
    counted,
    float_limits,
    roundoff,
    sum_bound,
)

_UNIT = roundoff("FLOAT")
_LIBRARY = 8  # roundoffs allowed to one exp or division: four ulps
_SCALING = 4  # roundoffs for the scale itself and its products, which may be with query and key apart
_MOST_MEMBERS = 256
_MOST_LENGTHS = 1024  # more would make a call too long to write down
_MOST_SCORES = 1 << 23  # that sharing a key may make; the oracle holds some 150 bytes for each
_LONG_CACHE = 64  # from here on, one key among equals nears the bound of BF16
# Some cases reach past 88, where exp overflows unless the maximum is taken off, and some keep their data.
_LARGEST_SCORES = (32, 32, 256, math.inf)


def _shape(layout: str, batch: int, heads: int, length: int, size: int) -> Shape:
    sizes = {"B": batch, "N": heads, "S": length, "D": size, "H": heads * size}
    return tuple(sizes[letter] for letter in layout)


def decoding_step(
    choose: Chooser, rank: int, large: bool, fixed: Sequence[tuple[str, int]]
) -> dict[str, Any]:
    """`large` is for a product with grouped heads, batches past 256 and caches past 65,536."""
    given = dict(fixed)

    def drawn(name: str, least: int, most: int | None) -> int:
        return given.get(name) or choose.naming(name).size(least, most)

    layout = "BSH" if rank == 3 else choose.pick(("BNSD", "BSND"))
    batch = drawn("batch", 1, 65536 if large else 256)
    key_heads = drawn("heads", 1, 256)
    group = drawn("group", 1, 64) if "group" in given or (large and choose.chance(0.6)) else 1
    size = drawn("head_size", choose.pick((1, 1, 1, 16, 64, 128)), 512)
    longest = drawn("length", choose.pick((1, 1, 1, 17, 130)), None if large else 65536)
    group = given.get("group") or min(group, max(_MOST_SCORES // (batch * key_heads * longest), 1))
    heads, held = key_heads * group, [longest] * batch
    if "members" in given or (1 < batch <= _MOST_MEMBERS and choose.chance(0.3)):
        held = list(choose.shuffled([longest, *(choose.between(1, longest) for _ in range(batch - 1))]))
        key = [_shape(layout, 1, key_heads, length, size) for length in held]
    else:
        key = [_shape(layout, batch, key_heads, longest, size)]
    mask = choose.pick(((batch, 1), (batch, 1), (batch, heads), (1, heads)))
    has_lengths = batch <= _MOST_LENGTHS and choose.maybe(True)
    return {
        "query": _shape(layout, batch, heads, 1, size),
        "key": key,
        "pseShift": choose.maybe(choose.maybe((1, heads, 1, longest))),
        "attenMask": choose.maybe((*mask, 1, longest)),
        "actualSeqLengths": [choose.between(1, length) for length in held] if has_lengths else None,
        "numHeads": heads,
        "scaleValue": choose.pick((1, 1, 1, 0.5, 1.7)) / math.sqrt(size),
        "inputLayout": layout,
        "numKeyValueHeads": key_heads if group > 1 or (large and choose.chance(0.5)) else 0,
    }


def _by_head(values: torch.Tensor, layout: str, size: int) -> torch.Tensor:
    """A view of the axes B, N, S and D."""
    if layout == "BSH":
        values = values.unflatten(-1, (-1, size))
    return values if layout == "BNSD" else values.transpose(1, 2)


class _Part(NamedTuple):
    """The sequences of one member of the list of keys. N counts its heads, and G those that share one."""

    rows: slice  # of the batch
    query: torch.Tensor  # a view: B, N, G, D
    key: torch.Tensor  # a view: B, N, S, D
    lengths: torch.Tensor  # B

    def seen(self, hidden: torch.Tensor | None) -> torch.Tensor:
        """B, N, G, S: the keys that each head attends to."""
        (batch, heads, group, _), length = self.query.shape, self.key.shape[2]
        seen = (torch.arange(length) < self.lengths[:, None, None]).expand(batch, heads * group, length)
        if hidden is not None:
            seen = seen & ~hidden[self.rows if len(hidden) > 1 else slice(None), :, 0, :length]
        return seen.unflatten(1, (heads, group))


def _parts(
    query: torch.Tensor, keys: Sequence[torch.Tensor], lengths: Sequence[int] | None, heads: int, layout: str
) -> Iterator[_Part]:
    size = query.shape[-1] // (heads if layout == "BSH" else 1)
    for member, key in enumerate(_by_head(one, layout, size) for one in keys):
        batch, key_heads, length, _ = key.shape
        rows = slice(member, member + batch)
        own = query[rows].view(batch, key_heads, -1, size)  # one token lies alike in every layout
        yield _Part(rows, own, key, torch.tensor([length] * batch if lengths is None else lengths[rows]))


def _hidden(mask: Operand | None) -> torch.Tensor | None:
    return mask.wide != 0 if mask is not None and mask.numel else None


def _finite(values: torch.Tensor) -> torch.Tensor:
    return values.nan_to_num(0, 0, 0)


def _temper(part: _Part, scale: float, most: float) -> None:
    """Shrinks each query by a power of two. Far larger scores give one key all the weight."""
    reach = (_finite(part.query).abs() @ _finite(part.key).abs().mT).amax(-1, keepdim=True) * scale
    part.query.mul_((reach / most).clamp(min=1).log2().ceil().neg().exp2())


def _plant_needles(rng: np.random.Generator, part: _Part, scale: float, largest: float) -> None:
    """Gives a few keys of a long cache the weight of all the others, so that losing or adding one shows.

    They lie at both ends, just past the actual length, and anywhere. Each answers one head of its group.
    """
    (batch, _, group, _), length = part.query.shape, part.key.shape[2]
    query, sequences = _finite(part.query), torch.arange(batch)
    totals = (query @ _finite(part.key).mT * scale).logsumexp(-1, keepdim=True)
    needles = query * totals / (scale * query.square().sum(-1, keepdim=True))
    anywhere = torch.from_numpy(rng.integers(0, part.lengths.numpy(), (3, batch)))
    ends = part.lengths * 0, part.lengths.clamp(max=length - 1), part.lengths - 1
    for turn, places in enumerate((*anywhere, *ends), start=int(rng.integers(group))):
        needle = needles[:, :, turn % group]
        fits = (needle.abs() <= largest).all(-1, keepdim=True)
        part.key[sequences, :, places] = torch.where(fits, needle, part.key[sequences, :, places])


def _uncover(rng: np.random.Generator, part: _Part, hidden: torch.Tensor) -> None:
    """Leaves each head a key to attend to, since the page defines no softmax of nothing."""
    sequences, heads = (~part.seen(hidden).any(-1).flatten(1)).nonzero(as_tuple=True)
    places = torch.from_numpy(rng.integers(0, part.lengths[sequences].numpy()))
    hidden[(sequences + part.rows.start) % len(hidden), heads % hidden.shape[1], 0, places] = False


def telling_inputs(
    rng: np.random.Generator,
    query: Operand,
    key: Sequence[Operand],
    mask: Operand | None,
    lengths: Sequence[int] | None,
    heads: int,
    scale: float,
    layout: str,
) -> dict[str, Any]:
    """A query, keys and a mask on which a wrong weight changes the result."""
    queries, keys, hidden = query.wide, [one.wide for one in key], _hidden(mask)
    most = rng.choice(_LARGEST_SCORES)
    for part in _parts(queries, keys, lengths, heads, layout):
        _temper(part, scale, most)
        if part.key.shape[2] >= _LONG_CACHE:
            _plant_needles(rng, part, scale, float_limits(query.dtype).largest)
        if hidden is not None:
            _uncover(rng, part, hidden)
    return {"query": queries, "key": keys} | ({} if hidden is None else {"attenMask": hidden})


def _weight_errors(
    scores: torch.Tensor, score_errors: torch.Tensor, dtype: str
) -> tuple[torch.Tensor, torch.Tensor]:
    """How far each weight may be off, and the least that they add up to. A hidden key scores -inf.

    Only differences of scores matter, so the largest is taken as exact, and the others bear its error.
    Taking it off rounds by the size of the difference. A tiled kernel rescales what it has summed, and with
    the sums themselves that makes at most two roundoffs a key. Then the weight is rounded to `dtype` for the
    matrix unit. Before it is normalised it may be flushed there, and afterwards it underflows gradually.
    """
    _, normal, epsilon = float_limits(dtype)
    top, place = scores.max(-1, keepdim=True)
    depth, logs = top - scores, scores.log_softmax(-1)
    drift = (score_errors + score_errors.gather(-1, place)).scatter(-1, place, 0)
    drift += _finite(depth) * 3 * _UNIT + (2 * counted(scores.shape[-1]) + 4 * _LIBRARY) * _UNIT + epsilon / 2
    weights, most, least = logs.exp(), (logs + drift).exp(), (logs - drift).exp()
    lost = torch.where((drift - depth).exp() < normal, most, 0)
    underflow = torch.maximum(lost, most.clamp(max=normal * epsilon / 2))
    return most - weights + underflow, (least - underflow).clamp(min=0).sum(-1, keepdim=True)


def _attend(
    part: _Part, value: torch.Tensor, seen: torch.Tensor, scale: float, dtype: str
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Values, their bound, and where they are free.

    Weights that are off by e move the result by at most sum(e * (|v| + |result|)) over their sum.
    """
    query, key, finite_values = _finite(part.query), _finite(part.key), _finite(value)
    magnitude = query.abs() @ key.abs().mT
    score_errors = sum_bound(magnitude, query.shape[-1] + _SCALING, dtype) * scale
    scores = (query @ key.mT * scale).masked_fill(~seen, -torch.inf)
    values, sizes = scores.softmax(-1) @ finite_values, finite_values.abs()
    errors, total = _weight_errors(scores, score_errors.masked_fill(~seen, 0), dtype)
    bound = (errors @ sizes + errors.sum(-1, keepdim=True) * values.abs()) / total
    bound += (key.shape[2] + 2) * FLOAT32_TINY

    # A kernel may hide a key by adding to its score, and multiply its value by 0. So an infinity, or a sum
    # that overflows, spoils a result from any place. Only a NaN that is attended to must come out.
    spoilt = ~(part.query.abs() @ part.key.abs().mT * max(scale, 1) < FLOAT32_MAX / 2).all(-1, keepdim=True)
    spoilt = spoilt | ~seen.any(-1, keepdim=True) | ~(value.abs().sum(2, keepdim=True) < FLOAT32_MAX / 2)
    nan_scores = part.query.isnan().any(-1, keepdim=True) | part.key.isnan().any(-1)[:, :, None]
    is_nan = (nan_scores & seen).any(-1, keepdim=True) | (seen.double() @ value.isnan().double() > 0)
    free = (spoilt | ~bound.isfinite()) & ~is_nan
    return _finite(values).masked_fill(is_nan, torch.nan), _finite(bound), free


def decode(
    query: Operand,
    key: Sequence[Operand],
    value: Sequence[Operand],
    mask: Operand | None,
    lengths: Sequence[int] | None,
    heads: int,
    scale: float,
    layout: str,
) -> Close:
    """softmax(scale * query . key) . value, over the keys within `lengths` that `mask` does not hide."""
    hidden, results = _hidden(mask), []
    for part, own in zip(_parts(query.wide, [one.wide for one in key], lengths, heads, layout), value):
        by_head = _by_head(own.wide, layout, part.key.shape[-1])
        results.append(_attend(part, by_head, part.seen(hidden), scale, query.dtype))
    values, bound, free = (torch.cat(each).reshape(query.shape) for each in zip(*results))
    return Close(values, bound, free=free)
