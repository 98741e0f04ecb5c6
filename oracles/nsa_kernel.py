"""Native sparse attention as a device computes it, and its mistakes in selecting and ranking blocks."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, Shape

from . import attention_gradient_kernel
from .attention_batch import Batch
from .attention_kernel import Computed, attend, narrowed, tiles
from .nsa_call import LANES, Blocks, Call, Part
from .nsa_importance import corner, masked
from .nsa_selected import indices_of, saved_of, selecting


def _as_read(planted: Set[str], call: Call) -> Call:
    if call.table is None or "pages-taken-in-order" not in planted:
        return call
    table = call.table.wide
    in_order = (table[:, :1] + torch.arange(table.shape[1])) % call.key.shape[0]
    return call._replace(table=call.table.holding(in_order))


def _selected(planted: Set[str], call: Call, indices: Operand, block: int) -> Iterator[Part]:
    for part in _as_read(planted, call).parts():
        own = indices_of(call, part, indices)
        if "blocks-of-first-head" in planted:
            own = own[:, :1].expand_as(own)
        if "blocks-of-first-query" in planted:
            own = own[:, :, :1].expand_as(own)
        if "odd-last-block-dropped" in planted and own.shape[-1] > 1:
            own = own[..., : own.shape[-1] // 2 * 2]
        if "unused-index-reads-first-block" in planted:
            own = own.clamp(min=0)
        yield selecting(part, own, block)


def _joined(call: Call, results: Iterable[tuple[Part, Computed]]) -> tuple[torch.Tensor, ...]:
    """The maximum, the total and the output."""
    shape = call.output_shape()
    output, maximum, total = wholes = [torch.zeros(*shape[:2], size) for size in (shape[2], LANES, LANES)]
    for part, computed in results:
        for whole, own in zip(wholes, computed):
            part.queries.put(whole, own)
    return maximum, total, output


def selected(
    planted: Set[str], arguments: Sequence[Any], indices: Operand, block: int
) -> tuple[torch.Tensor, ...]:
    call = Call(*arguments)
    return _joined(
        call, ((part, attend(planted, part.batch)) for part in _selected(planted, call, indices, block))
    )


def selected_step(
    planted: Set[str], arguments: Sequence[Any], indices: Operand, block: int, shape: Shape
) -> torch.Tensor:
    return selected(planted, arguments, indices, block)[2].view(shape)


def selected_gradients(
    planted: Set[str], arguments: Sequence[Any], indices: Operand, block: int, saved: Sequence[Operand]
) -> tuple[torch.Tensor, ...]:
    call, given = Call(*arguments), [one.wide for one in saved]
    results = tuple(torch.zeros(one.shape) for one in call[:3])
    for part in _selected(planted, call, indices, block):
        found = attention_gradient_kernel.gradients(planted, part.batch, saved_of(part, given))
        for whole, place, own in zip(results, (part.queries, part.keys, part.keys), found):
            place.put(whole, own)
    return results


def _importance(
    planted: Set[str], batch: Batch, computed: Computed, blocks: Blocks, count: int
) -> torch.Tensor:
    weights = torch.zeros(batch.scores_shape)
    for rows, keys, _, _, scores in tiles(planted, batch):
        total = 1 if "importance-not-normalised" in planted else computed.total[:, :, rows]
        weights[:, :, rows, keys] = narrowed(
            (scores - computed.maximum[:, :, rows]).exp() / total, batch.dtype
        )
    by_head = weights.unflatten(1, (-1, batch.group))
    weights = by_head[:, :, 0] if "importance-of-first-head" in planted else by_head.sum(2)
    step, sums = blocks.size // blocks.stride, torch.zeros(*weights.shape[:3], count)
    for back in range(step):
        for further in range(
            1 if "importance-without-overlap" in planted else blocks.window // blocks.stride
        ):
            places = torch.arange(count) * step - back - further
            inside = (places >= 0) & (places < weights.shape[-1])
            sums[..., inside] += weights[..., places[inside]]
    return sums.nan_to_num(0)


def compressed(
    planted: Set[str],
    arguments: Sequence[Any],
    sizes: Sequence[int],
    mask: Operand | None,
    block_mask: Operand | None,
) -> tuple[torch.Tensor, ...]:
    call, blocks = _as_read(planted, Call(*arguments)), Blocks(*sizes)
    indices, results = torch.zeros(call.tokens, call.key_heads, blocks.chosen, dtype=torch.int64), []
    for part in call.parts():
        batch = masked(part, mask)
        results.append((part, computed := attend(planted, batch)))
        if call.table is None:
            counts = (part.lengths - 1) // (blocks.size // blocks.stride) + 1
        else:
            counts = ((part.lengths - 1) * blocks.stride + blocks.window - 1) // blocks.size + 1
        sums = _importance(planted, batch, computed, blocks, int(counts.max()))
        sums.masked_fill_(torch.arange(sums.shape[-1]) >= counts, -2)
        if block_mask is not None and "block-mask-ignored" not in planted:
            sums.masked_fill_(corner(block_mask, *sums.shape[2:]), -1)
        part.selections.put(indices, sums.topk(blocks.chosen).indices)
    return *_joined(call, results), indices


def compressed_step(
    planted: Set[str], arguments: Sequence[Any], sizes: Sequence[int], shapes: Sequence[Shape]
) -> tuple[torch.Tensor, ...]:
    results = compressed(planted, arguments, sizes, None, None)[2:]
    return tuple(one.view(shape) for one, shape in zip(results, shapes))
