"""Sums of rows into their tokens, and the gradients of such sums, where some slots may have no row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Bits,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    Unsafe,
    item_size,
    rounded,
    sum_bound,
)

from . import estimate
from .moe_dispatch import Routing, copies, strays
from .not_finite import or_not_finite
from .readings import in_rows

Results = tuple[Expected | Undefined, ...] | Undefined
NO_WEIGHTS = Undefined("there are no weights")
_FIRST_ROW = Question("the weighted gradients of a range", ["start at row 0", "start where the range does"])


class Links(NamedTuple):
    """The token and the row of each slot. A slot whose row is -1 is skipped."""

    tokens: torch.Tensor
    rows: torch.Tensor

    @classmethod
    def of(cls, places: Operand, k: int, span: Sequence[int]) -> "Links":
        """Each token has k slots in a run, and only the rows in `span` are here."""
        rows = places.wide
        is_here = (rows >= span[0]) & (rows < span[1])
        return cls(torch.arange(len(rows)) // k, (rows - span[0]).where(is_here, -1))

    @property
    def used(self) -> torch.Tensor:
        return self.rows >= 0

    def repeat_a_row(self) -> bool:
        return len(self.rows[self.used].unique()) < int(self.used.sum())


def outside(places: Operand, start: int, end: int) -> Undefined | None:
    ids = places.wide
    return (
        Unsafe(f"an index is outside [{start}, {end - 1}]") if ((ids < start) | (ids >= end)).any() else None
    )


def token_sums(
    rows: Operand, links: Links, weights: torch.Tensor | None, tokens: int, rounds_terms: bool = False
) -> Expected:
    """With `rounds_terms`, the weighted rows may be held in their own dtype. The sum never is."""
    owners, used = links.tokens[links.used], links.used

    def total(terms: torch.Tensor, by: torch.Tensor = owners) -> torch.Tensor:
        return terms.new_zeros((tokens, terms.shape[1])).index_add_(0, by, terms)

    every = torch.ones(len(used), 1, dtype=torch.float64) if weights is None else weights.reshape(-1, 1)
    factors = every[used]
    terms = rows.wide.flatten(0, -2)[links.rows[used]] * factors
    counts = total(torch.ones_like(factors)).long()
    bound = sum_bound(total(terms.abs().nan_to_num(0, 0, 0)), 2 * counts, "FLOAT")
    bound += total(factors.abs().nan_to_num(0, 0, 0)) * FLOAT32_TINY
    bound.masked_fill_(counts == 0, 0)
    may_clash = bound.isinf() | (total(factors.isinf().double()) > 0)
    # The weight of a skipped slot may have been multiplied by 0.
    free = total((~every[~used].isfinite()).double(), links.tokens[~used]) > 0

    def readings() -> Iterator[Expected]:
        for is_rounded in (False, True)[: 1 + (rounds_terms and item_size(rows.dtype) == 2)]:
            values = total(rounded(terms.float().double(), rows.dtype) if is_rounded else terms)
            yield or_not_finite(Close(values, bound, free=free), values.isinf() & may_clash)

    return OneOf(readings())


def rows_gradient(grad: Operand, links: Links, weights: torch.Tensor | None, out: Operand) -> Expected:
    """Each row gets its token's gradient, times its weight. A row without a slot gets 0."""
    used, count = links.used, int(np.prod(out.shape[:-1]))

    def placed(values: torch.Tensor) -> torch.Tensor:
        return values.new_zeros(count, out.shape[-1]).index_copy_(0, links.rows[used], values).view(out.shape)

    own = grad.wide[links.tokens[used]]
    if weights is None:
        return Exact(placed(own), arithmetic=True)
    product = estimate.times(estimate.exact(own), estimate.exact(weights.reshape(-1, 1)[used]))
    return estimate.in_any_arrangement(estimate.Estimate(*map(placed, product)), out.shape)


def weights_gradient(
    grad: Operand, links: Links, rows: Operand, offsets: torch.Tensor | None = None
) -> estimate.Estimate:
    """For each slot, the dot product of its token's gradient with its row, which is 0 if it is skipped."""
    own, skipped = grad.wide[links.tokens], ~links.used
    row = estimate.exact(rows.wide.flatten(0, -2)[links.rows].masked_fill_(skipped[:, None], 0))
    if offsets is not None:
        row = estimate.plus(row, estimate.exact(offsets))
    dots = estimate.summed(estimate.times(row, estimate.exact(own)), 1)
    dots.error.masked_fill_(skipped & ~row.value.any(1), 0)
    return estimate.unknown_where(dots, skipped & ~own.isfinite().all(1))


def summed(
    rows: Operand,
    places: Operand,
    weights: Operand | None,
    k: int,
    span: Sequence[int],
    limits: Sequence[int],
) -> Expected | Undefined:
    """`limits` bound the indices that the page allows."""
    return outside(places, *limits) or token_sums(
        rows, Links.of(places, k, span), weights.wide if weights else None, places.numel // k
    )


def permute_range(
    tokens: Operand, experts: Operand, weights: Operand | None, end: int, start: int, out: Operand
) -> Results:
    if undefined := strays(experts, end):
        return undefined
    routing = Routing.of(experts.wide)
    slots = routing.slots[start : start + out.shape[0]]
    return (
        Bits(copies(tokens.bits, slots, experts)),
        Exact(routing.row_of_each_slot(experts.numel)),
        Bits(weights.bits.flatten()[slots]) if weights else NO_WEIGHTS,
    )


def permute_range_backward(
    rows: Operand, places: Operand, weights: Operand | None, k: int, span: Sequence[int]
) -> Results:
    if undefined := outside(places, 0, places.numel):
        return undefined
    links = Links.of(places, k, span)
    sums = token_sums(rows, links, None, places.numel // k)
    if not weights:
        return sums, NO_WEIGHTS
    return sums, Exact(weights.wide[links.rows].where(links.used, 0).view(-1, k), arithmetic=True)


def combine_backward(
    grad: Operand,
    places: Operand,
    rows: Operand | None,
    weights: Operand | None,
    span: Sequence[int],
    limits: Sequence[int],
    out: Operand,
    bias: Operand | None = None,
    experts: Operand | None = None,
) -> Results:
    """The gradients of the rows and the weights. Only as many rows as `span` has have a content."""
    if undefined := outside(places, *limits):
        return undefined
    links = Links.of(places, places.numel // grad.shape[0], span)
    if links.repeat_a_row():
        return Undefined("two slots have the same row")

    def starting_at(first: int) -> Expected:
        moved = links._replace(rows=links.rows.where(~links.used, links.rows + first))
        found = rows_gradient(grad, moved, weights.wide if weights else None, out)
        numbers = torch.arange(out.shape[0]) - first
        return in_rows(found, (numbers >= 0) & (numbers < span[1] - span[0]), 2) if out.rank == 2 else found

    of_rows = starting_at(0)
    if weights and span[0] and span[1] <= out.shape[0]:
        of_rows = OneOf([of_rows, starting_at(span[0])], _FIRST_ROW)
    if not weights or not rows:
        return of_rows, NO_WEIGHTS
    if not bias or not experts:
        return of_rows, estimate.in_any_arrangement(weights_gradient(grad, links, rows), weights.shape)
    if undefined := strays(experts, bias.shape[0]):
        return undefined
    offsets = bias.wide[experts.wide.flatten()]
    ways = [offsets] if links.used.all() else [offsets, offsets.where(links.used[:, None], 0)]
    readings = (
        estimate.in_any_arrangement(weights_gradient(grad, links, rows, one), weights.shape) for one in ways
    )
    return of_rows, OneOf(readings, Question("a dropped slot", ["keeps its bias", "gives 0"][: len(ways)]))


def padded_places(rng: np.random.Generator, places: Operand, rows: int | None) -> dict[str, torch.Tensor]:
    """Distinct rows of `rows` padded ones, and -1 for the other slots."""
    if not rows or not places.numel:
        return {}
    most = min(rows, places.numel)
    kept = int(rng.choice((most, most - most // 8, most - most // 3)))
    ids = np.concatenate([rng.permutation(rows)[:kept], np.full(places.numel - kept, -1)])
    return {"expandedRowIdx": torch.from_numpy(rng.permutation(ids))}
