"""Native sparse attention's compression: a weighted sum over each window of tokens, by head."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import torch

from aclnn_cts.compare import Close, Expected, OneOf, Operand, Question, Unsafe

from . import cache_slots
from .attention_layout import lengths_of
from .cube import contraction

_BETWEEN_STRIDES = Question(
    "a sequence that ends between two strides", ("is skipped", "gives its last window")
)


def _windows(ends: Sequence[int], block: int, stride: int) -> torch.Tensor:
    """Windows, block: their tokens."""
    spans = zip((0, *ends), lengths_of(ends))
    firsts = [first for start, length in spans for first in range(start, start + length - block + 1, stride)]
    return torch.tensor(firsts, dtype=torch.int64)[:, None] + torch.arange(block)


def _compressed(x: Operand, weight: Operand, tokens: torch.Tensor) -> Close:
    def weighted(values: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        return torch.einsum("wjnd,jn->wnd", values.flatten(0, -3)[tokens], weights)

    return contraction(weighted, x, weight, weight.shape[0], "FLOAT").expected(None)


def forward(x: Operand, weight: Operand, ends: Sequence[int], stride: int) -> Close:
    return _compressed(x, weight, _windows(ends, weight.shape[0], stride))


def backward(
    gradient: Operand, x: Operand, weight: Operand, ends: Sequence[int], stride: int
) -> tuple[Close, Close]:
    block = weight.shape[0]
    tokens = _windows(ends, block, stride)

    def to_input(changes: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        terms = changes[:, None] * weights[..., None]
        return changes.new_zeros(x.shape).index_add_(0, tokens.flatten(), terms.flatten(0, 1))

    def to_weight(changes: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        return torch.einsum("wnd,wjnd->jn", changes, values[tokens])

    return (
        contraction(to_input, gradient, weight, block // stride + 1, "FLOAT").expected(None),
        contraction(to_weight, gradient, x, len(tokens) * x.shape[2], "FLOAT").expected(None),
    )


def into_cache(
    x: Operand,
    weight: Operand,
    slots: Operand,
    lengths: Sequence[int],
    table: Operand | None,
    stride: int,
    cache: Operand,
) -> Expected | Unsafe:
    block, width, sizes = weight.shape[0], cache.shape[1] * cache.shape[2], torch.tensor(lengths)
    is_long = sizes >= block
    tokens = ((sizes - block) // stride * stride)[:, None] + torch.arange(block)
    if table is None:
        tokens += torch.tensor([0, *accumulate(lengths)][:-1])[:, None]
    else:
        pages = table.wide.gather(1, tokens.clamp_(min=0).div(x.shape[1], rounding_mode="floor"))
        if ((pages < 0) | (pages >= x.shape[0]))[is_long].any():
            return Unsafe("the table names a page outside the input")
        tokens = pages * x.shape[1] + tokens % x.shape[1]
    if not cache_slots.are_distinct_below(slots.wide[is_long], cache.shape[0]):
        return Unsafe("a slot lies outside the cache, or comes twice")

    def readings() -> Iterator[Expected]:
        for is_due in (is_long & ((sizes - block) % stride == 0), is_long):
            rows = _compressed(x, weight, tokens[is_due])
            flat = Close(rows.values.flatten(1), torch.as_tensor(rows.bound).flatten(1))
            yield cache_slots.stored(cache, slots.wide[is_due], 1, width, width, flat)

    return OneOf(readings(), _BETWEEN_STRIDES)
