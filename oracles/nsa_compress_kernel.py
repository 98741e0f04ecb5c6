"""Native sparse attention's compression as a device computes it, a token at a time, and its mistakes."""

from collections.abc import Iterator, Sequence, Set

import torch

from aclnn_cts.compare import Operand

from .attention_kernel import narrowed


def _firsts(planted: Set[str], ends: Sequence[int], block: int, stride: int) -> Iterator[int]:
    start = own = 0
    for end in ends:
        for step in range(max((end - start - block) // stride + 1, 0)):
            yield (own if "sequence-starts-after-last-window" in planted else start) + step * stride
        own += max(end - start, 0) // stride * stride
        start = end


def _weights(planted: Set[str], weight: Operand) -> torch.Tensor:
    weights = weight.wide.float()[..., None]
    return weights[:, :1].expand_as(weights) if "weight-of-first-head" in planted else weights


def _summed(planted: Set[str], rows: Iterator[torch.Tensor], weight: Operand) -> torch.Tensor:
    total = torch.zeros(())
    for row, factor in zip(rows, _weights(planted, weight)):
        total = total + row * factor
        if "window-summed-in-16-bits" in planted:
            total = narrowed(total, weight.dtype)
    return total


def forward(planted: Set[str], x: Operand, weight: Operand, ends: Sequence[int], stride: int) -> torch.Tensor:
    values, block = x.wide.float(), weight.shape[0]
    firsts = torch.tensor([*_firsts(planted, ends, block, stride)])
    return _summed(planted, (values[firsts + step] for step in range(block)), weight)


def backward(
    planted: Set[str], gradient: Operand, x: Operand, weight: Operand, ends: Sequence[int], stride: int
) -> tuple[torch.Tensor, torch.Tensor]:
    changes, values, block = gradient.wide.float(), x.wide.float(), weight.shape[0]
    firsts = torch.tensor([*_firsts(planted, ends, block, stride)])
    of_input, of_weight = torch.zeros(x.shape), torch.zeros(weight.shape)
    for step, factor in enumerate(_weights(planted, weight)):
        kept = 0 if "overlapping-windows-overwrite" in planted else of_input[firsts + step]
        of_input[firsts + step] = kept + changes * factor
        of_weight[step] = (changes * values[firsts + step]).sum((0, 2))
    return of_input, of_weight


def into_cache(
    planted: Set[str],
    x: Operand,
    weight: Operand,
    slots: Operand,
    lengths: Sequence[int],
    table: Operand | None,
    stride: int,
    cache: Operand,
) -> torch.Tensor | None:
    if table is None:
        return None
    values, result, (block, page) = x.wide.float(), cache.wide, (weight.shape[0], x.shape[1])
    sizes = torch.tensor(lengths)
    due = ((sizes >= block) & ((sizes - block) % stride == 0)).nonzero()[:, 0]
    pages, firsts = table.wide[due], sizes[due] - block

    def row(step: int) -> torch.Tensor:
        entries = (firsts + (0 if "window-stays-in-its-first-page" in planted else step)) // page
        return values[pages[torch.arange(len(due)), entries], (firsts + step) % page]

    result[slots.wide[due]] = _summed(planted, map(row, range(block)), weight).double()
    return result
