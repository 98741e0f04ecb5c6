"""Rows of a table, reduced in bags of consecutive indices."""

import numpy as np
import torch

from aclnn_cts.compare import (
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Tensor,
    Undefined,
    Unsafe,
    grain_of,
    sum_bound,
)

from .accumulate import finite_size
from .readings import Results, by_any, in_rows
from .reduce import equal_or_nan

_SUM, _MEAN = 0, 1


def fitted(
    rng: np.random.Generator, indices: Operand, offsets: Operand, has_end: bool, padding: int
) -> dict[str, torch.Tensor]:
    """Bags of one length, or of any with empty ones among them. The padding index comes often."""
    count, bags = indices.numel, offsets.numel - has_end
    starts = np.arange(bags) * count // max(bags, 1)
    if rng.random() < 0.7:
        starts[1:] = np.sort(rng.integers(0, count, len(starts[1:]), endpoint=True))
    rows = indices.wide
    if padding >= 0:
        rows = rows.masked_fill(torch.from_numpy(np.asarray(rng.random(indices.shape) < 0.15)), padding)
    return {"offsets": torch.from_numpy(np.append(starts, count) if has_end else starts), "indices": rows}


def _sums(terms: torch.Tensor, bag_of: torch.Tensor, sizes: torch.Tensor, mean: bool) -> Close:
    def totals(values: torch.Tensor) -> torch.Tensor:
        return values.new_zeros(len(sizes), values.shape[1]).index_add_(0, bag_of, values)

    counts = sizes[:, None]
    bound = sum_bound(totals(finite_size(terms)), counts, "FLOAT", 0 if mean else grain_of(terms))
    divisor = counts.clamp(min=1) if mean else 1
    return Close(totals(terms) / divisor, bound / divisor, free=bound.isinf())


def _maxima(
    table: torch.Tensor, rows: torch.Tensor, bag_of: torch.Tensor, sizes: torch.Tensor
) -> tuple[Expected, Expected]:
    """A NaN may win or lose. Any row of the bag that holds the maximum is right."""
    terms = table[rows]

    def greatest(values: torch.Tensor) -> torch.Tensor:
        start = values.new_zeros(len(sizes), values.shape[1])
        return start.scatter_reduce(
            0, bag_of[:, None].expand(values.shape), values, "amax", include_self=False
        )

    winning, losing = greatest(terms), greatest(terms.masked_fill(terms.isnan(), -torch.inf))
    losing = losing.where(greatest((~terms.isnan()).long()) > 0, winning)

    def holds_maximum(got: torch.Tensor) -> torch.Tensor:
        inside = got.clamp(0, len(table) - 1)
        in_bag = torch.isin(
            torch.arange(len(sizes))[:, None] * len(table) + inside, bag_of * len(table) + rows
        )
        held = table.gather(0, inside)
        return (got == inside) & in_bag & (equal_or_nan(held, winning) | (held == losing)) | (sizes == 0)[
            :, None
        ]

    usual = greatest(torch.where(equal_or_nan(terms, winning[bag_of]), rows[:, None], 0))
    return EachOf(Exact(winning), Exact(losing)), Satisfies(Exact(usual), holds_maximum)


def bags(
    weight: Operand,
    indices: Operand,
    offsets: Operand,
    mode: int,
    factors: Operand | None,
    has_end: bool,
    padding: int,
    bag_size: Tensor,
) -> Results | Undefined:
    """An empty bag gives zeros, and a mean does not count the padding, as in PyTorch."""
    table, rows, edges = weight.wide, indices.wide.reshape(-1), offsets.wide.reshape(-1)
    edges = edges if has_end else torch.cat([edges, torch.tensor([len(rows)])])
    lengths = edges.diff()
    if (lengths < 0).any() or edges[0] < 0 or edges[-1] > len(rows):
        return Unsafe("the offsets do not rise within indices")
    if edges[0] or edges[-1] < len(rows):
        return Undefined("some indices are in no bag")
    numbers = torch.repeat_interleave(lengths)
    owners = OneOf(
        (Exact(numbers), Exact(edges[numbers])),
        Question("offset2bag holds", ["the number of the bag", "the offset of the bag"]),
    )

    def without(skipped: int) -> Results:
        kept = rows != skipped
        bag_of = numbers[kept]
        sizes = bag_of.bincount(minlength=len(lengths))
        each = (torch.nn.functional.pad(one, (0, bag_size.numel - len(one))) for one in (sizes, lengths))
        counts = OneOf(map(Exact, each))
        if mode not in (_SUM, _MEAN):
            values, places = _maxima(table, rows[kept], bag_of, sizes)
            return values, owners, counts, places
        terms = table[rows[kept]] * (1 if factors is None else factors.wide.reshape(-1, 1)[kept])
        return _sums(terms, bag_of, sizes, mode == _MEAN), owners, counts, Undefined("the mode is not max")

    wrapped = padding + len(table) if padding < 0 else padding
    if padding < 0 and (rows == wrapped).any():
        question = Question("a negative paddingIdx", ["names no row", "counts from the end"])
        values, owner, counts, places = by_any(map(without, (padding, wrapped)), question)
    else:
        values, owner, counts, places = without(padding)
    if isinstance(places, Expected):
        has_rows = numbers[rows != wrapped].bincount(minlength=len(lengths)) > 0
        places = in_rows(places, has_rows, 2) if has_rows.any() else Undefined("every bag is empty")
    assert isinstance(counts, Expected)
    return values, owner, in_rows(counts, torch.arange(bag_size.numel) < len(lengths), 1), places
