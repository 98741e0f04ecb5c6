"""Where the sequences of a Lightning indexer's call lie, and which keys each query sees."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import pairwise
from typing import NamedTuple, ParamSpec, TypeVar

import torch

from aclnn_cts.compare import Operand, Undefined, Unsafe, ceil_div

CAUSAL = 3
_MOST_PRODUCTS = 1 << 20  # of queries and keys, that are held at once

Lengths = Operand | Sequence[int] | None
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class NoResultError(Exception):
    def __init__(self, answer: Undefined) -> None:
        self.answer = answer


def or_undefined(oracle: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result | Undefined]:
    @wraps(oracle)
    def guarded(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result | Undefined:
        try:
            return oracle(*arguments, **keywords)
        except NoResultError as error:
            return error.answer

    return guarded


def demand(condition: object, mistake: str) -> None:
    if not condition:
        raise NoResultError(Unsafe(mistake))


def listed(lengths: Lengths) -> list[int] | None:
    """An empty tensor stands for none."""
    found = lengths.wide.flatten().tolist() if isinstance(lengths, Operand) else lengths
    return list(found) if found else None


class Run(NamedTuple):
    """Queries of one sequence. Queries and keys are numbered over all axes before the heads."""

    sequence: int
    rows: torch.Tensor
    keys: torch.Tensor
    visible: torch.Tensor  # how many of the keys each query sees

    @property
    def seen(self) -> torch.Tensor:
        return torch.arange(len(self.keys)) < self.visible[:, None]


def _spans(shape: Sequence[int], ends: list[int] | None, from_zero: bool) -> list[range]:
    if ends is None:
        return [range(place * shape[1], (place + 1) * shape[1]) for place in range(shape[0])]
    edges = ends if from_zero else [0, *ends]
    demand(
        edges[0] == 0 and edges == sorted(edges) and edges[-1] <= shape[0], "the running totals do not fit"
    )
    return [range(*pair) for pair in pairwise(edges)]


def _cut(spans: list[range], used: list[int] | None) -> list[range]:
    if used is None:
        return spans
    demand(all(0 <= count <= len(span) for span, count in zip(spans, used)), "a length exceeds its sequence")
    return [span[:count] for span, count in zip(spans, used)]


class Indexer(NamedTuple):
    """A spec's `call`. Running totals start with 0 if `from_zero`."""

    query: Operand
    key: Operand
    weights: Operand
    ends_q: Lengths
    ends_k: Lengths
    used_q: Operand | None
    used_k: Operand | None
    residual: Operand | None
    table: Operand | None
    from_zero: bool
    mask: int
    ratio: int

    @property
    def row_count(self) -> int:
        return math.prod(self.query.shape[:-2])

    def tensors(self) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """(queries, heads, D), (keys, D) and (queries, heads)."""
        query = self.query.wide.double().flatten(0, -3)
        return query, self.key.wide.double().flatten(0, -2), self.weights.wide.flatten(0, -2)

    def _keys(self) -> list[torch.Tensor]:
        used = listed(self.used_k)
        if self.table is None:
            spans = _cut(_spans(self.key.shape, listed(self.ends_k), self.from_zero), used)
            return [torch.arange(span.start, span.stop) for span in spans]
        (blocks, size), found = self.key.shape[:2], []
        for row, count in zip(self.table.wide, used or ()):
            demand(0 <= count <= len(row) * size, "a length exceeds its row of the block table")
            own = row[: ceil_div(count, size)]
            demand(((own >= 0) & (own < blocks)).all(), "a block is outside the cache")
            found.append((own[:, None] * size + torch.arange(size)).flatten()[:count])
        return found

    def sequences(self) -> Iterator[Run]:
        """Under the mask, the last query stands at the last token before compression, and a compressed key
        is seen once all its tokens are."""
        spans = _cut(_spans(self.query.shape, listed(self.ends_q), self.from_zero), listed(self.used_q))
        residuals = listed(self.residual) or [0] * len(spans)
        demand(all(0 <= one < self.ratio for one in residuals), "a residual is not below the ratio")
        for number, (span, keys, residual) in enumerate(zip(spans, self._keys(), residuals)):
            visible = torch.full((len(span),), len(keys))
            if self.mask == CAUSAL:
                tokens = len(keys) * self.ratio + residual + torch.arange(1 - len(span), 1)
                visible = tokens.clamp(min=0) // self.ratio
            yield Run(number, torch.arange(span.start, span.stop), keys, visible)

    def runs(self, heads: int = 1) -> Iterator[Run]:
        """The queries that see a key, a few at a time."""
        for whole in self.sequences():
            step = max(_MOST_PRODUCTS // max(len(whole.keys) * max(self.query.shape[-2], heads), 1), 1)
            for start in range(int((whole.visible == 0).sum()), len(whole.rows), step):
                part = slice(start, start + step)
                yield whole._replace(rows=whole.rows[part], visible=whole.visible[part])


def by_query(statistic: torch.Tensor) -> torch.Tensor:
    """(queries, heads), from (B, N2, S1, G) or (N2, T1, G)."""
    return statistic.transpose(-3, -2).flatten(-2).flatten(0, -2)
