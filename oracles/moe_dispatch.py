"""Before the experts: each token is copied for each of its slots, and the copies are sorted by expert.

A slot is a place in the flattened table of experts. The sort is stable, so an expert gets its tokens in their
order, and a capacity drops the last.
"""

from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Expected, Operand, Undefined, Unsafe

CUMULATIVE = 1
_MOST_EXPERTS = 2**24 - 1  # that are drawn, where a call does not say how many there are


class Routing(NamedTuple):
    slots: torch.Tensor  # those of the active experts, sorted
    experts: torch.Tensor  # of each of those, counted from the first active one
    rows: torch.Tensor  # where each of those goes, or -1 past its expert's capacity

    @classmethod
    def of(cls, experts: torch.Tensor, active: range | None = None, capacity: int | None = None) -> "Routing":
        ids, slots = experts.flatten().sort(stable=True)
        if active is not None:
            is_active = (ids >= active.start) & (ids < active.stop)
            ids, slots = ids[is_active] - active.start, slots[is_active]
        rows = torch.arange(len(ids))
        if capacity is not None:
            turns = rows - torch.searchsorted(ids, ids)
            rows = torch.where(turns < capacity, ids * capacity + turns, -1)
        return cls(slots, ids, rows)

    def row_of_each_slot(self, slots: int) -> torch.Tensor:
        return torch.full((slots,), -1).index_copy_(0, self.slots, self.rows)

    def slot_of_each_row(self, rows: int) -> torch.Tensor:
        """-1 where a row has none."""
        fits = (self.rows >= 0) & (self.rows < rows)
        return torch.full((rows,), -1).index_copy_(0, self.rows[fits], self.slots[fits])

    def counts(self, experts: int) -> torch.Tensor:
        """Before any is dropped."""
        return self.experts.bincount(minlength=experts)


def copies(tokens: torch.Tensor, slots: torch.Tensor, experts: Operand) -> torch.Tensor:
    """The token of each slot, or zeros for -1."""
    k = experts.shape[1] if experts.rank == 2 else 1
    padded = torch.cat([tokens, tokens.new_zeros((1, *tokens.shape[1:]))])
    return padded[slots // max(k, 1)]


def strays(experts: Operand, end: int) -> Undefined | None:
    ids = experts.wide
    return Unsafe(f"an expert is outside [0, {end - 1}]") if ((ids < 0) | (ids >= end)).any() else None


def permute(
    tokens: Operand, experts: Operand, end: int, out: Operand
) -> tuple[Expected, Expected] | Undefined:
    if undefined := strays(experts, end):
        return undefined
    routing = Routing.of(experts.wide)
    moved = copies(tokens.bits, routing.slots[: out.shape[0]], experts)
    return Bits(moved.reshape(out.shape)), Exact(routing.row_of_each_slot(experts.numel))


def init_routing(
    x: Operand,
    experts: Operand,
    end: int,
    capacity: int | None,
    kind_of_counts: int,
    counts_before_capacity: bool,
    out: Operand,
) -> tuple[Expected | Undefined, ...] | Undefined:
    """`end` is the number of experts, wherever they are counted or padded."""
    if undefined := strays(experts, end):
        return undefined
    routing = Routing.of(experts.wide, capacity=capacity)
    moved = copies(x.bits, routing.slot_of_each_row(int(np.prod(out.shape[:-1]))), experts)
    counts = either_counts(routing, end, capacity, kind_of_counts, counts_before_capacity)
    return Bits(moved.reshape(out.shape)), Exact(routing.row_of_each_slot(experts.numel)), *counts


def either_counts(
    routing: Routing, end: int, capacity: int | None, kind_of_counts: int, counts_before_capacity: bool
) -> tuple[Expected | Undefined, Expected | Undefined]:
    """Those of a call without padding, and those of a call with it."""
    dropless: Expected | Undefined = Undefined("these counts are not asked for, or not given in this mode")
    padded = dropless
    if capacity is None and kind_of_counts:
        counts = routing.counts(end)
        dropless = Exact(counts.cumsum(0) if kind_of_counts == CUMULATIVE else counts)
    elif capacity is not None and counts_before_capacity:
        padded = Exact(routing.counts(end))
    return dropless, padded


def numbered_routing(
    x: Operand, numbers: Operand, experts: Operand, out: Operand
) -> tuple[torch.Tensor, Expected, Expected] | Undefined:
    """The token of each row, the row of each number, and the sorted experts. The caller numbers the slots."""
    if not torch.equal(numbers.wide.flatten().sort().values, torch.arange(numbers.numel)):
        return Unsafe("rowIdx is no permutation")
    if (experts.wide.abs() > 2**24).any():
        return Undefined("an expert is too large to be sorted exactly")
    routing = Routing.of(experts.wide)
    order = numbers.wide.flatten()[routing.slots]
    return order[: out.shape[0]] % max(x.shape[0], 1), Exact(order.argsort()), Exact(routing.experts)


def init_numbered(
    x: Operand, numbers: Operand, experts: Operand, out: Operand
) -> tuple[Expected, ...] | Undefined:
    routed = numbered_routing(x, numbers, experts, out)
    return routed if isinstance(routed, Undefined) else (Bits(x.bits[routed[0]]), *routed[1:])


def ends_of_experts(experts: Operand, count: int) -> Expected | Undefined:
    if (experts.wide.diff() < 0).any():
        return Undefined("the experts are not sorted")
    return strays(experts, count) or Exact(experts.wide.bincount(minlength=count).cumsum(0))


def assignments(rng: np.random.Generator, shape: tuple[int, ...], end: int) -> torch.Tensor:
    """Even loads, skewed ones, or a few busy experts among empty ones."""
    end, style = min(end, _MOST_EXPERTS), rng.integers(6)
    if style == 0:
        ids = rng.integers(0, end, shape)
    elif style == 1:
        ids = rng.choice((0, max(end - 2, 0), end - 1, *rng.integers(0, end, 2)), shape)
    elif style == 2:
        ids = (rng.integers(end) + rng.integers(0, rng.integers(1, 6), shape)) % end
    else:  # as from a router, where the experts of a token differ while there are enough
        k = shape[1] if len(shape) == 2 else 1
        firsts = rng.random((shape[0], 1)) ** (1 if style == 3 else 4) * end + rng.integers(end)
        steps = rng.integers(1, max(end // max(k, 1), 1) + 1, (shape[0], k)).cumsum(1)
        ids = rng.permuted((firsts.astype(np.int64) + steps) % end, axis=1).reshape(shape)
    return torch.from_numpy(ids)


def telling_experts(
    rng: np.random.Generator, name: str, experts: Operand, end: int, is_counted: bool = False
) -> dict[str, torch.Tensor]:
    """Where no count bounds them, there are mostly as few experts as in a model."""
    if not experts.numel:
        return {}
    end = end if is_counted else min(end, int(rng.choice((2, 8, 64, 256, 4099, end))))
    return {name: assignments(rng, experts.shape, end)}


def sorted_experts(rng: np.random.Generator, experts: Operand, end: int) -> dict[str, torch.Tensor]:
    return {"sortedExperts": assignments(rng, experts.shape, end).sort().values} if experts.numel else {}


def numbered_slots(
    rng: np.random.Generator, experts: Operand, may_be_negative: bool
) -> dict[str, torch.Tensor]:
    """Slots are numbered down the columns, as MoeGatingTopKSoftmax does it."""
    if not experts.numel:
        return {}
    ids = telling_experts(rng, "expertIdx", experts, _MOST_EXPERTS)["expertIdx"]
    if may_be_negative and rng.random() < 0.25:
        ids = ids - ids.max() // 2 - 1
    return {"expertIdx": ids, "rowIdx": torch.arange(experts.numel).view(experts.shape[::-1]).T.contiguous()}
