"""Where the sequences and heads of attention lie in a tensor. Everything else sees the axes B, N, S and D."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch

from aclnn_cts.compare import Shape


def shape_in(layout: str, batch: int, heads: int, length: int, size: int) -> Shape:
    """For a layout with T, `length` is that of all the sequences."""
    sizes = {"B": batch, "N": heads, "S": length, "T": length, "D": size, "H": heads * size}
    return tuple(sizes[letter] for letter in layout)


def by_head(whole: torch.Tensor, layout: str, heads: int) -> torch.Tensor:
    """A view of the axes B, N, S and D. Packed sequences count as one."""
    if layout.endswith("H"):
        whole, layout = whole.unflatten(-1, (heads, -1)), layout.replace("H", "ND")
    if "T" in layout:
        whole, layout = whole[None], "B" + layout.replace("T", "S")
    return whole.permute([layout.index(letter) for letter in "BNSD"])


class Place(NamedTuple):
    """Of some sequences of one length: a part of the batch, or (B, S) indices of packed tokens."""

    layout: str
    heads: int
    within: slice | torch.Tensor = slice(None)

    def take(self, whole: torch.Tensor) -> torch.Tensor:
        """A view, unless the sequences are packed."""
        view = by_head(whole, self.layout, self.heads)
        return (
            view[self.within] if isinstance(self.within, slice) else view[0][:, self.within].transpose(0, 1)
        )

    def put(self, whole: torch.Tensor, part: torch.Tensor) -> None:
        view = by_head(whole, self.layout, self.heads)
        if isinstance(self.within, slice):
            view[self.within] = part
        else:
            view[0][:, self.within] = part.transpose(0, 1)


def lengths_of(ends: Sequence[int]) -> list[int]:
    """From their running sum. Zeros at the end stand for sequences that take no part."""
    return [max(end - start, 0) for start, end in pairwise((0, *ends))]


def packed_tokens(lengths: Sequence[int], members: Sequence[int]) -> torch.Tensor:
    """B, S: where the tokens of some sequences of one length are."""
    starts = torch.tensor([0, *lengths]).cumsum(0)[list(members)]
    return starts[:, None] + torch.arange(lengths[members[0]])


def alike(kinds: Iterable[object]) -> list[list[int]]:
    """The numbers of the sequences of each kind, which can be computed as one batch."""
    members = defaultdict(list)
    for number, kind in enumerate(kinds):
        members[kind].append(number)
    return list(members.values())
