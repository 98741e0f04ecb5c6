"""Sequences of any layout as rows of one table of tokens, T, N, D, and those that are computed together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch

from aclnn_cts.compare import Expected, Shape

from .attention import finite, unknown
from .attention_layout import alike
from .cube import Estimate
from .readings import only_where

TAME = 2.0**30  # of which three factors, and their sums, fit float32


def as_tokens(whole: torch.Tensor, layout: str) -> torch.Tensor:
    return (whole.transpose(1, 2) if layout == "BNSD" else whole).flatten(0, -3).contiguous()


def in_layout(tokens: torch.Tensor, layout: str, like: Shape) -> torch.Tensor:
    """The reverse of `as_tokens`, for a tensor that differs from `like` in its last axis at most."""
    if layout == "BNSD":
        return tokens.unflatten(0, (like[0], like[2])).transpose(1, 2).contiguous()
    return tokens.unflatten(0, like[:-2])


def consecutive(lengths: Sequence[int], stride: int | None = None) -> list[torch.Tensor]:
    """The rows of each sequence. They start `stride` apart, or are packed."""
    if stride is None:
        return list(torch.arange(sum(lengths)).split(list(lengths)))
    return [torch.arange(length) + member * stride for member, length in enumerate(lengths)]


def paged(lengths: Sequence[int], table: torch.Tensor, size: int) -> list[torch.Tensor]:
    return [
        pages[places // size] * size + places % size for pages, places in zip(table, consecutive(lengths, 0))
    ]


class Group(NamedTuple):
    """Sequences with as many queries, and as many keys."""

    members: list[int]
    queries: torch.Tensor  # B, Sq
    keys: torch.Tensor  # B, Skv


def groups(queries: Sequence[torch.Tensor], keys: Sequence[torch.Tensor]) -> Iterator[Group]:
    """Without the sequences that lack either."""
    for members in alike(zip(map(len, queries), map(len, keys))):
        if len(queries[members[0]]) and len(keys[members[0]]):
            yield Group(members, *(torch.stack([side[one] for one in members]) for side in (queries, keys)))


def taken(tokens: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    """B, N, S, D: a copy."""
    return tokens[rows].transpose(1, 2)


def put(tokens: torch.Tensor, rows: torch.Tensor, part: torch.Tensor) -> None:
    tokens[rows] = part.transpose(1, 2)


def tame_outside(tokens: torch.Tensor, rows: Sequence[torch.Tensor]) -> None:
    """A device may load padding and multiply it by 0, so that must be an ordinary number."""
    is_wild = ~(tokens.abs() <= TAME)
    if is_wild.any():
        is_wild[torch.cat(list(rows))] = False
        tokens.copy_(torch.where(is_wild, finite(tokens.sign()), tokens))


class Result:
    """An output that is put together from groups. What none of them fills has no content."""

    def __init__(self, shape: Shape) -> None:
        self.estimate, self.filled = unknown(shape), torch.zeros(*shape[:-1], 1, dtype=torch.bool)

    def put(self, rows: torch.Tensor, part: Estimate, where: torch.Tensor | None = None) -> None:
        for whole, one in zip(self.estimate, part):
            put(whole, rows, one)
        put(self.filled, rows, torch.ones(1, 1, 1, 1, dtype=torch.bool) if where is None else where)

    def expected(self, layout: str, like: Shape) -> Expected:
        whole = Estimate(*(in_layout(one, layout, like) for one in self.estimate))
        return only_where(whole.expected(None), in_layout(self.filled, layout, like))

    def shaped(self, shape: Shape, columns: slice = slice(None)) -> Expected:
        """For an output in which the tokens keep their order."""
        values, bound = (one[..., columns] for one in self.estimate)
        whole = Estimate(values.reshape(shape), bound.reshape(shape))
        return only_where(whole.expected(None), self.filled.expand(values.shape).reshape(shape))
