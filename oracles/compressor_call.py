"""What the compressors share: where each sequence lies, which tokens a group has, and inputs that fit.

Group g of a sequence ends before position (g + 1) * ratio. With two parts, the first half of a projection
serves the next group and the second half the token's own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Operand, ceil_div

from .sequence_lengths import edges_of, with_longest

RING = 2


class Span(NamedTuple):
    """`length` rows of x from `first` on, of which the used ones hold the positions `start` to `end`."""

    first: int
    length: int
    start: int
    end: int
    groups: range
    row: int  # of its first group, in the output


class Batch(NamedTuple):
    x: Operand
    wkv: Operand
    wgate: Operand
    edges: Operand | None
    used: Operand | None
    starts: Operand | None
    ratio: int
    parts: int

    @property
    def sequences(self) -> int:
        return self.x.shape[0] if self.edges is None else self.edges.numel - 1

    @property
    def head(self) -> int:
        return self.wkv.shape[0] // self.parts

    @property
    def tokens(self) -> int:
        return self.x.numel // self.x.shape[-1]

    @property
    def group_axes(self) -> tuple[int, ...]:
        if self.edges is None:
            return self.sequences, ceil_div(self.x.shape[1], self.ratio)
        return (min(self.tokens, self.tokens // self.ratio + self.sequences),)

    def spans(self) -> list[Span] | None:
        """None if a length or a position is out of range."""
        edges = torch.arange(self.sequences + 1) * self.x.shape[1] if self.edges is None else self.edges.wide
        lengths = edges.diff()
        used = lengths if self.used is None else self.used.wide
        starts = torch.zeros_like(lengths) if self.starts is None else self.starts.wide
        if edges[0] != 0 or edges[-1] != self.tokens or ((used < 0) | (used > lengths) | (starts < 0)).any():
            return None
        spans, row = [], 0
        for first, length, start, end in zip(
            *(one.tolist() for one in (edges, lengths, starts, starts + used))
        ):
            groups = range(start // self.ratio, end // self.ratio)
            spans.append(Span(first, length, start, end, groups, row))
            row += self.group_axes[1] if self.edges is None else len(groups)
        return spans

    def positions(self, span: Span) -> torch.Tensor:
        """[groups, parts * ratio]. Those before a sequence's first token are negative."""
        ends = (torch.arange(span.groups.start, span.groups.stop) + 1) * self.ratio
        return ends[:, None] + torch.arange(-self.parts * self.ratio, 0)

    def first_needed(self, position: int) -> int:
        """The first position of the group that `position` goes to."""
        return max((position // self.ratio + 1 - self.parts) * self.ratio, 0)


def drawn_lengths(
    rng: np.random.Generator, batch: Batch, least: int, most: int, reach: range | None
) -> dict[str, torch.Tensor]:
    """The longest sequence has `least` to `most` tokens. With the last start, that is in `reach`."""
    count, tokens = batch.sequences, batch.tokens
    if batch.edges is None or not count:
        lengths = np.full(count, batch.x.shape[1])
    else:
        least = max(least, ceil_div(tokens, count), min(batch.ratio, most, tokens))
        lengths = with_longest(
            rng, tokens, count, int(rng.integers(least, max(min(most, tokens), least) + 1)), 0
        )
    longest = int(lengths.max(initial=0))
    latest = int(rng.integers(3 * batch.ratio)) if reach is None else max(int(rng.choice(reach)) - longest, 0)
    starts = rng.integers(0, latest + 1, count)
    # Many start on a group's boundary, or so that they end on one.
    ending = np.maximum(starts - (starts + lengths) % batch.ratio, 0)
    starts = np.choose(rng.integers(0, 3, count), [starts, starts - starts % batch.ratio, ending])
    order = np.argsort(-lengths)
    starts[order[-1:]] = latest
    used = np.where(rng.random(count) < 0.6, lengths, rng.integers(0, lengths + 1))
    if count > 1 or not latest:  # the longest finishes a group, if it can
        own = order[:1]
        used[own] = longest
        if longest < batch.ratio <= latest + longest:
            starts[own] = batch.ratio - longest
    made = {
        "cuSeqlensOptional": (batch.edges, edges_of(lengths)),
        "sequsedOptional": (batch.used, used),
        "startPosOptional": (batch.starts, starts),
    }
    return {name: torch.from_numpy(values) for name, (given, values) in made.items() if given is not None}


def holding(batch: Batch, made: dict[str, torch.Tensor]) -> Batch:
    """With the lengths that `drawn_lengths` made."""
    given = zip(("cuSeqlensOptional", "sequsedOptional", "startPosOptional"), batch[3:6])
    edges, used, starts = (None if one is None else one.holding(made[name]) for name, one in given)
    return batch._replace(edges=edges, used=used, starts=starts)


def normal(rng: np.random.Generator, shape: Sequence[int], deviation: float = 1) -> torch.Tensor:
    return torch.from_numpy(rng.standard_normal(shape, np.float32)).double() * deviation


def consistent(
    rng: np.random.Generator,
    operands: Sequence[Any],
    cache: Operand,
    table: Operand,
    mode: int,
    descales: Sequence[Operand] = (),
) -> dict[str, torch.Tensor]:
    """Scores of a few units, so that the softmax is neither flat nor one spike, and blocks in any order."""
    batch, (blocks, block_size, _) = Batch(*operands), cache.shape
    if mode == RING:
        made = drawn_lengths(rng, batch, 0, block_size - batch.parts * batch.ratio + 1, None)
    else:
        room = table.shape[1] * block_size
        reach = range(max(room - block_size + 1, 0), room + 1)
        made = drawn_lengths(rng, batch, reach.start if batch.starts is None else 0, room, reach)
    own = torch.from_numpy(np.resize(1 + rng.permutation(blocks - 1), table.shape))
    if mode != RING:
        for row, span in zip(own, holding(batch, made).spans() or []):
            unread = torch.arange(len(row)) >= ceil_div(span.start, block_size)
            row[unread & torch.from_numpy(rng.random(len(row)) < 0.15)] = 0
    spread = batch.x.shape[-1] ** -0.5
    made |= {
        "stateBlockTableOptional": own,
        "x": normal(rng, batch.x.shape),
        "stateCacheRef": normal(rng, cache.shape),
    }
    made |= {name: normal(rng, batch.wkv.shape, 1 if descales else spread) for name in ("wkv", "wgate")}
    made["ape"] = normal(rng, (batch.ratio, batch.wkv.shape[0]))
    for name, one, size in zip(("x", "wkv", "wgate"), descales, (0.5, 2 * spread, 2 * spread)):
        made[f"{name}DescaleOptional"] = torch.from_numpy(rng.uniform(0.5, 1.5, one.shape) * size)
    return made
