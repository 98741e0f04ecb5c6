"""Native sparse attention over compressed keys, whose weights also choose the most important blocks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import (
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Shape,
    Unsafe,
    ceil_div,
    float_limits,
)

from .attention import attend, score_errors, scores_of, spoilt_scores, with_finite_operands
from .attention_batch import Batch
from .attention_weights import softmax
from .nsa_call import Blocks, Call, Part
from .nsa_selected import STRAY_PAGE, joined, padded_output
from .readings import only_where

_WEIGHTS = Question("blocks are ranked by the softmax", ("of the attention", "without its scale and mask"))
_MARKED = Question("a block that topkMask marks", ("is hidden", "is always chosen"))


class Ranked(NamedTuple):
    """B, Nkv, Sq, blocks: the importance, and the least and most that a device may find.

    A block that need not take part has the least -inf.
    """

    values: torch.Tensor
    low: torch.Tensor
    high: torch.Tensor
    free: torch.Tensor  # B, Nkv, Sq, 1


def _by_block(weights: torch.Tensor, step: int, overlap: int, count: int) -> torch.Tensor:
    """Block j sums the weight of key step * j - m - n, for each m below `step` and n below `overlap`."""
    reach = step + overlap - 1
    times = torch.tensor([min(place + 1, reach - place, step, overlap) for place in range(reach)])
    return pad(weights, (reach - 1, step * count)).unfold(-1, reach, step)[..., :count, :] @ times.double()


def _ranked(batch: Batch, blocks: Blocks, count: int) -> Ranked:
    """A weight, a head's sum and the group's may each be held in 16 bits. Where the stride does not divide
    the window, their ratio may be rounded either way.
    """
    (_, normal, epsilon), tame = float_limits(batch.dtype), with_finite_operands(batch)
    shape = (*batch.key.shape[:2], batch.query.shape[2])
    values, low, high = sums = torch.zeros(3, *shape, batch.key.shape[2], dtype=torch.float64)
    for piece, unseen in tame.pieces():
        weights = softmax(scores_of(tame, piece, unseen), score_errors(tame, piece, unseen), batch.dtype)
        bound = weights.bound.add_(weights.values.clamp(max=normal) * (weights.values < 2 * normal))
        for whole, own in zip(
            sums, (weights.values, (weights.values - bound).clamp(0), weights.values + bound)
        ):
            whole[piece[:4]] = own.unflatten(2, (batch.group, -1)).sum(2)
    is_blind = ~high.isfinite().all(-1, keepdim=True) | (values.sum(-1, keepdim=True) == 0)
    free = is_blind | spoilt_scores(batch).unflatten(1, (-1, batch.group)).any(2)
    sums.masked_fill_(free, 0)
    step, overlap = blocks.size // blocks.stride, blocks.window // blocks.stride
    return Ranked(
        _by_block(values, step, overlap, count),
        _by_block(low, step, overlap, count) * (1 - epsilon),
        _by_block(high, step, ceil_div(blocks.window, blocks.stride), count) * (1 + epsilon),
        free,
    )


def _are_best(ranked: Ranked, got: torch.Tensor) -> torch.Tensor:
    """In any order. Where too few blocks take part, the places that are left over may hold anything."""
    count = ranked.low.shape[-1]
    places = got.masked_fill((got < 0) | (got >= count), count)
    taken = torch.zeros(*got.shape[:-1], count + 1, dtype=torch.bool).scatter_(-1, places, True)[..., :-1]
    best_left = ranked.low.masked_fill(taken, -torch.inf).amax(-1, keepdim=True)
    has_enough = (ranked.low >= 0).sum(-1, keepdim=True) >= got.shape[-1]
    are_distinct = taken.sum(-1, keepdim=True) == got.shape[-1]
    is_complete = are_distinct | (~has_enough & (best_left <= 0))
    return ranked.free | (is_complete & (pad(ranked.high, (0, 1)).gather(-1, places) >= best_left))


def _top(call: Call, rankings: Sequence[tuple[Part, Ranked]], chosen: int, shape: Shape) -> Expected:
    size = call.tokens, call.key_heads, chosen
    usual, free = torch.zeros(size, dtype=torch.int64), torch.ones(size, dtype=torch.bool)
    for part, ranked in rankings:
        part.selections.put(usual, ranked.values.topk(chosen).indices)
        part.selections.put(free, ranked.free)

    def test(got: torch.Tensor) -> torch.Tensor:
        good = torch.ones(size, dtype=torch.bool)
        for part, ranked in rankings:
            part.selections.put(good, _are_best(ranked, part.selections.take(got.reshape(size))))
        return good.view(shape)

    return Satisfies(Exact(usual.view(shape), free=free.view(shape), arithmetic=True), test, always=True)


def corner(mask: Operand, rows: int, columns: int) -> torch.Tensor:
    return mask.wide[None, None, :rows, :columns] != 0


def masked(part: Part, mask: Operand | None) -> Batch:
    return part.batch._replace(hidden=None if mask is None else corner(mask, *part.batch.scores_shape[2:]))


def _marked(ranked: Ranked, mask: Operand | None, forces: bool) -> Ranked:
    if mask is None:
        return ranked
    marks = corner(mask, *ranked.low.shape[2:])
    fills = (torch.inf,) * 3 if forces else (-torch.inf, -torch.inf, 0)
    values, low, high = (one.masked_fill(marks, fill) for one, fill in zip(ranked, fills))
    return Ranked(values, low, high, ranked.free)


def forward(
    arguments: Sequence[Any], sizes: Sequence[int], mask: Operand | None, block_mask: Operand | None
) -> tuple[Expected, ...]:
    call, blocks = Call(*arguments), Blocks(*sizes)
    parts, shape = list(call.parts()), (call.tokens, call.key_heads, blocks.chosen)
    output, maximum, total = joined(call, ((part, attend(masked(part, mask))) for part in parts))

    def reading(is_plain: bool) -> Expected:
        rankings = []
        for part in parts:
            batch = part.batch._replace(scale=1) if is_plain else masked(part, mask)
            rankings.append(
                _ranked(batch, blocks, ceil_div(batch.key.shape[2], blocks.size // blocks.stride))
            )
        marked = (
            [(part, _marked(one, block_mask, forces)) for part, one in zip(parts, rankings)]
            for forces in ((False,) if block_mask is None else (False, True))
        )
        return OneOf((_top(call, one, blocks.chosen, shape) for one in marked), _MARKED)

    indices = OneOf(map(reading, (False, True)), _WEIGHTS)
    return maximum.expected(None), total.expected(None), output.expected(None), indices


def decode(
    arguments: Sequence[Any], sizes: Sequence[int], whole: Sequence[int] | None, shapes: Sequence[Shape]
) -> tuple[Expected, Expected] | Unsafe:
    """`whole` has the lengths before compression. A last block that is short may take part or not."""
    call, blocks = Call(*arguments), Blocks(*sizes)
    if call.has_stray_pages:
        return STRAY_PAGE
    parts, manners = list(call.parts()), (False, True)[: max(call.query_lengths)]

    def seen(part: Part, is_causal: bool) -> torch.Tensor:
        """B, 1, Sq or 1, 1: how many keys."""
        if whole is None or not is_causal:
            return part.lengths
        later = torch.arange(part.batch.query.shape[2]).flip(0)[:, None]
        tokens = torch.tensor(whole)[part.members].view(-1, 1, 1, 1) - later
        return (tokens - blocks.window) // blocks.stride + 1

    def batch_of(part: Part, is_causal: bool) -> Batch:
        return part.batch._replace(hidden=torch.arange(part.batch.key.shape[2]) >= seen(part, is_causal))

    def ranked(part: Part, is_causal: bool) -> tuple[Part, Ranked]:
        longest = part.lengths * blocks.stride + blocks.window - 1
        places = torch.arange(ceil_div(int(longest.max()), blocks.size)) * blocks.size
        found = _ranked(batch_of(part, is_causal), blocks, len(places))
        is_short = places + blocks.size > (seen(part, is_causal) - 1) * blocks.stride + blocks.window
        values, low = (one.masked_fill(is_short, -torch.inf) for one in found[:2])
        return part, Ranked(values, low, found.high.masked_fill(places >= longest, -1), found.free)

    outputs = (
        joined(call, ((part, attend(batch_of(part, one))) for part in parts)).output for one in manners
    )
    indices = (_top(call, [ranked(part, one) for part in parts], blocks.chosen, shapes[1]) for one in manners)
    in_use = call.in_use().expand(-1, call.key_heads, blocks.chosen).reshape(shapes[1])
    return padded_output(call, outputs, shapes[0]), only_where(OneOf(indices), in_use)
