"""Moving a batch of decoded sequences on by one token."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Exact, Expected, OneOf, Operand, Unsafe

from .readings import only_where


def _slots(lengths: torch.Tensor, tables: torch.Tensor, block: int) -> Iterator[torch.Tensor]:
    """The slot of a paged cache, and then each way to read the formula, which takes a row for a number."""
    rows, flat, blocks = torch.arange(len(lengths)), tables.flatten(), lengths // block
    starts = rows * tables.shape[1]
    yield flat[starts + blocks] * block + lengths % block
    for places, grown in product((starts + blocks, blocks, starts, rows), (0, 1)):
        yield (flat[places] + starts) * block + (lengths + grown) % block


def advanced(columns: Sequence[Operand], sampled: Operand, tables: Operand, block: int) -> tuple[Any, ...]:
    """`columns` are the tokens, positions, lengths and slots. Those beyond the queries have no content."""
    lengths = columns[2]
    count, total = sampled.numel, lengths.numel
    old = lengths.wide.flatten()[:count]
    if (old < 0).any() or (torch.arange(count) * tables.shape[1] + old // block >= tables.numel).any():
        return (Unsafe("a sequence is longer than its table"),) * 4

    def padded(values: torch.Tensor) -> Exact:
        return Exact(torch.cat([values, values.new_zeros(total - count)]))

    def of_queries(column: Operand, expected: Expected) -> Expected:
        return only_where(expected, (torch.arange(total) < count).reshape(total, *[1] * (column.rank - 1)))

    slots = OneOf(map(padded, _slots(old, tables.wide, block)))
    return tuple(
        map(of_queries, columns, (padded(sampled.wide.flatten()), padded(old), padded(old + 1), slots))
    )


def within_tables(
    rng: np.random.Generator, lengths: Operand, width: int, block: int
) -> dict[str, torch.Tensor]:
    """Positive, often at either end of a block, and with room for one more token."""
    drawn = rng.integers(0, width * block, lengths.shape)
    ends = drawn // block * block + rng.choice([0, block - 1], lengths.shape)
    mixed = np.where(rng.random(lengths.shape) < 0.4, ends, drawn)
    return {"seqLens": torch.from_numpy(mixed.clip(1, max(1, width * block - 2)))}
