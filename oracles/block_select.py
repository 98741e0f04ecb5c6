"""BSASelectBlockMask: the blocks whose mean query and mean key weigh most, for each head."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, chain, product
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import (
    FLOAT32_MAX,
    Chooser,
    Exact,
    Expected,
    Filled,
    OneOf,
    Operand,
    Question,
    Satisfies,
    ceil_div,
    float_limits,
    sum_bound,
)

from .attention import UNIT, finite
from .attention_data import scramble_ramp, shrink
from .attention_layout import shape_in
from .sparse_data import demanded, drawn_lengths, sizes
from .token_rows import as_tokens, consecutive, in_layout, tame_outside

_LARGEST_SCORE = 48  # so that no weight underflows
_UNDERFLOW = -87  # the logarithm of a weight that float32 may give as 0
_MOST_BLOCKS = 2048  # more would make a call too long to write down
_FEW = 8  # sequences times heads, beyond which they are short
_MOST_TOKENS = 1 << 17
_READINGS = list(product((True, False), repeat=3))
_QUESTION = Question(
    "how it treats short blocks, short sequences and empty blocks of keys",
    [
        f"divides by {'the tokens' if by_tokens else 'the block size'}, counts "
        f"{'its own' if by_own else 'all'} blocks, and leaves them "
        f"{'in' if in_softmax else 'out of'} the softmax"
        for by_tokens, by_own, in_softmax in _READINGS
    ],
)


class _Side(NamedTuple):
    """The spec's `query_side` or `key_side`."""

    operand: Operand
    lengths: Sequence[int]
    block: int
    used: Sequence[int] | None  # the first tokens of each block that its mean takes
    layout: str

    def rows(self) -> list[torch.Tensor]:
        return consecutive(self.lengths, None if self.layout == "TND" else self.operand.shape[2])

    def counts(self) -> list[torch.Tensor]:
        """The tokens that are averaged, by sequence and block."""
        held = [
            (length - torch.arange(0, length, self.block)).clamp(max=self.block) for length in self.lengths
        ]
        if self.used is None:
            return held
        stride = len(self.used) // len(held)
        starts = accumulate((len(one) if self.layout == "TND" else stride for one in held), initial=0)
        return [torch.tensor(self.used[start : start + len(one)]) for start, one in zip(starts, held)]

    def sums(self) -> Iterator[tuple[torch.Tensor, ...]]:
        """For each sequence: N, blocks, D; those of the elements' sizes; the counts."""
        tokens = as_tokens(self.operand.wide, self.layout)
        for rows, counts in zip(self.rows(), self.counts()):
            side = min(self.block, len(rows))
            own = pad(tokens[rows[0] : rows[-1] + 1], (0, 0, 0, 0, 0, -len(rows) % side)).unflatten(
                0, (-1, side)
            )
            if self.used is not None:
                own = own * (torch.arange(side) < counts[:, None])[..., None, None]
            yield own.sum(1).transpose(0, 1), own.norm(1, dim=1).transpose(0, 1), counts

    def means(self, sums: tuple[torch.Tensor, ...], by_tokens: bool) -> tuple[torch.Tensor, ...]:
        """With their errors, which count a rounding for the matrix unit, and the counts."""
        (total, reach, counts), (_, normal, epsilon) = sums, float_limits(self.operand.dtype)
        divisor = counts.clamp(min=1)[:, None] if by_tokens or self.used is not None else self.block
        mean = total / divisor
        narrowing = mean.abs() * torch.where(mean.abs() < normal, 1, epsilon / 2)
        return mean, sum_bound(reach, self.block, "FLOAT") / divisor + narrowing, counts


def _log_weights(
    queries: tuple[torch.Tensor, ...], keys: tuple[torch.Tensor, ...], scale: float, in_softmax: bool
) -> tuple[torch.Tensor, ...]:
    """N, X, Y: with the least and the most. A weight is least at its least score and the others' most."""
    (query, query_error, _), (key, key_error, counts) = queries, keys
    scores, reach = query @ key.mT * scale, (query.abs() + query_error) @ (key.abs() + key_error).mT
    error = (reach - query.abs() @ key.abs().mT + sum_bound(reach, query.shape[-1] + 4, "FLOAT")) * scale
    if not in_softmax:
        scores = scores.masked_fill(counts == 0, -torch.inf)
    weights = scores.log_softmax(-1)
    drift = (4 * finite(weights).abs() + 2 * key.shape[1] + 32) * UNIT
    ends = []
    for step in (-error, error):
        others = (weights - step).exp()
        rest = (others.sum(-1, keepdim=True) - others).clamp(min=0)
        ends.append(weights + step - ((weights + step).exp() + rest).log())
    least = (ends[0] - drift).masked_fill(ends[0] < _UNDERFLOW, -torch.inf)
    is_wild = ~(reach * max(scale, 1) < FLOAT32_MAX / 2).flatten(1).all(1)[:, None, None]
    most = (ends[1] + drift).clamp(min=_UNDERFLOW).nan_to_num(torch.inf).masked_fill(is_wild, torch.inf)
    return weights, least.nan_to_num(-torch.inf, neginf=-torch.inf), most, is_wild


def _reading(
    means: Sequence[Any], scale: float, sparsity: float, out: Operand, by_own: bool, in_softmax: bool
) -> Filled:
    weights, least, most = torch.full((3, *out.shape), -torch.inf, dtype=torch.float64)
    is_eligible, has_content = torch.zeros(2, *out.shape, dtype=torch.bool)
    wanted = torch.zeros(2, out.shape[0], 1, 1, dtype=torch.long)
    for member, (queries, keys) in enumerate(means):
        own = member, slice(None), slice(len(queries[2])), slice(len(keys[2]))
        weights[own], least[own], most[own], is_wild = _log_weights(queries, keys, scale, in_softmax)
        is_eligible[own], has_content[own] = (queries[2][:, None] > 0) & (keys[2] > 0), ~is_wild
        share = sparsity * (len(queries[2]) * len(keys[2]) if by_own else math.prod(out.shape[2:]))
        wanted[:, member, 0, 0] = torch.tensor(
            [math.ceil(share * (1 - 4 * UNIT) - 0.5), int(share * (1 + 4 * UNIT) + 0.5)]
        )
    weights, least, most, is_eligible = (one.flatten(2) for one in (weights, least, most, is_eligible))
    wanted = wanted.minimum(is_eligible.sum(-1, keepdim=True))
    order = (
        finite(weights).masked_fill(~is_eligible, -torch.inf).argsort(dim=-1, descending=True, stable=True)
    )
    usual = order.argsort(dim=-1) < wanted[1]

    def test(result: torch.Tensor) -> torch.Tensor:
        marks = result.flatten(2)
        chosen = (marks == 1) & is_eligible
        count = chosen.sum(-1, keepdim=True)
        bar = least.masked_fill(chosen | ~is_eligible, -torch.inf).amax(-1, keepdim=True)
        good = torch.where(chosen, most >= bar, marks == 0) & (count >= wanted[0]) & (count <= wanted[1])
        return good.view(out.shape) | ~has_content

    return Filled(Satisfies(Exact(usual.view(out.shape).long()), test), has_content)


def select(arguments: Sequence[Any], scale: float, sparsity: float, out: Operand) -> Expected:
    """A near tie may go either way. Blocks past a sequence's end have no content."""
    sides = [_Side(*one) for one in arguments]
    sums = list(zip(*(side.sums() for side in sides)))
    means = {
        how: [[side.means(one, how) for side, one in zip(sides, two)] for two in sums]
        for how in (True, False)
    }
    readings = (_reading(means[by_tokens], scale, sparsity, out, *rest) for by_tokens, *rest in _READINGS)
    first = next(readings)
    return Filled(OneOf(chain([first], readings), _QUESTION), first.where)


def _pooled(planted: Set[str], side: _Side) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    tokens = as_tokens(side.operand.wide.float(), side.layout)
    as_read = side._replace(used=None) if "block-lengths-ignored" in planted else side
    for rows, counts in zip(side.rows(), as_read.counts()):
        taken = counts.clamp(max=64) if "mean-of-first-tile" in planted else counts
        blocks = zip(tokens[rows].split(side.block), taken.tolist())
        yield torch.stack([one[:count].sum(0) / max(count, 1) for one, count in blocks], 1), counts > 0


def kernel(
    planted: Set[str], arguments: Sequence[Any], scale: float, sparsity: float, out: Operand
) -> torch.Tensor:
    mask = torch.zeros(out.shape, dtype=torch.long)
    for whole, (query, rows), (key, columns) in zip(
        mask, *(_pooled(planted, _Side(*one)) for one in arguments)
    ):
        scores = query @ key.mT * (1 if "scale-ignored" in planted else scale)
        weights = scores if "ranked-by-score" in planted else scores.softmax(-1)
        is_eligible = (rows[:, None] & columns) | ("empty-blocks-selected" in planted)
        share = (1 - sparsity if "sparsity-is-what-is-dropped" in planted else sparsity) * is_eligible.numel()
        count = min(int(share + 0.5 * ("count-truncated" not in planted)), int(is_eligible.sum()))
        best = weights.masked_fill(~is_eligible, -torch.inf).flatten(1).topk(count).indices
        own = torch.zeros(len(weights), is_eligible.numel(), dtype=torch.long).scatter_(1, best, 1)
        whole[:, : len(rows), : len(columns)] = own.view(weights.shape)
    return mask


def draw(
    choose: Chooser, layout: str, size: int, block: Sequence[int], fixed: Sequence[tuple[str, int]]
) -> dict[str, Any]:
    drawn = sizes(choose, fixed)
    batch, heads = drawn("batch", 1, 256), drawn("heads")
    demanded(choose, size)
    least = [choose.pick((1, one + 1, 2 * one, 3 * one - 7, 4 * one)) for one in block]
    if choose.plan.sizes and batch * heads > _FEW:
        least = [1, block[1] + 1]
    longest = [drawn("queries", least[0]), drawn("keys", least[1])]
    if choose.plan.sizes and batch * heads * max(longest) > _MOST_TOKENS:
        raise ValueError("too many tokens")
    if not choose.plan.sizes:
        batch, heads = min(batch, 2), min(heads, 2)
    given: dict[str, Any] = {"qInputLayout": layout, "kvInputLayout": layout, "numKeyValueHeads": heads}
    names = (
        ("query", "actualSeqLengths", "actualBlockLenQuery"),
        ("key", "actualSeqLengthsKV", "actualBlockLenKey"),
    )
    for (operand, of_lengths, of_used), most, one in zip(names, longest, block):
        has_lengths = layout == "TND" or choose.chance(0.5)
        lengths = drawn_lengths(choose, batch, most) if has_lengths else [most] * batch
        given[operand] = shape_in(layout, batch, heads, sum(lengths) if layout == "TND" else most, size)
        given[of_lengths], given[of_used] = lengths if has_lengths else None, None
        if batch * ceil_div(most, one) <= _MOST_BLOCKS and choose.chance(0.4):
            held = (
                length - at for length in lengths for at in range(0, length if layout == "TND" else most, one)
            )
            given[of_used] = [choose.between(0, min(max(count, 0), one)) for count in held]
    return given | {"scaleValue": choose.pick((1, 1, 0.5, 1.7)) / size**0.5}


def telling_inputs(
    rng: np.random.Generator, arguments: Sequence[Any], scale: float
) -> dict[str, torch.Tensor]:
    """Each half of a block gets its own direction, or all means would be near 0 and all weights alike."""
    sides = [_Side(*one) for one in arguments]
    tokens = [scramble_ramp(rng, as_tokens(side.operand.wide, side.layout)) for side in sides]
    for side, whole in zip(sides, tokens):
        tame_outside(whole, side.rows())
        shrink(whole, finite(whole).abs().amax(-1, keepdim=True), 4)
        directions = torch.from_numpy(
            rng.normal(0, 1.5, (ceil_div(len(whole), side.block // 2), *whole.shape[1:]))
        )
        whole += directions[torch.arange(len(whole)) // (side.block // 2)]
    shrink(tokens[0], torch.tensor(scale * tokens[0].shape[-1] ** 0.5 * 16), _LARGEST_SCORE)
    laid_out = (in_layout(whole, side.layout, side.operand.shape) for side, whole in zip(sides, tokens))
    return dict(zip(("query", "key"), laid_out))
