"""Paged caches as a device fills and reads them, block by block, and with its usual mistakes."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand, ceil_div, item_size

from .quant_steps import converted
from .rotary_kernel import rotate, single

_CORES = 40
_BLOCK_BYTES, _BUFFER_BYTES = 32, 1 << 15
_VECTOR = 64  # elements of one instruction

_Quantisation = tuple[Operand | None, Operand | None]


def _blocks(planted: Set[str], cache: torch.Tensor, block_size: int, run: int, layout: str) -> torch.Tensor:
    """A view with the axes: block, row, run, element."""
    if layout == "plain" or f"cache-{layout}-as-plain" in planted:
        return cache.view(len(cache), block_size, 1, cache[0].numel() // block_size)
    if "cache-nz-run-of-16" in planted and layout == "nz" and cache[0].numel() % (16 * block_size) == 0:
        run = 16
    return cache.view(len(cache), cache[0].numel() // (block_size * run), block_size, run).transpose(1, 2)


def _address(
    planted: Set[str], slots: torch.Tensor, blocks: int, block_size: int
) -> tuple[torch.Tensor, ...]:
    if "cache-slot-in-16-bits" in planted:
        slots = slots % (1 << 16)
    if "cache-block-and-offset-swapped" in planted:
        return slots % blocks, slots // blocks
    if "cache-offset-by-mask" in planted:  # right only for a power of two
        return slots // block_size, slots & (block_size - 1)
    return slots // block_size, slots % block_size


def _copied(planted: Set[str], new: torch.Tensor, old: torch.Tensor, dtype: str) -> torch.Tensor:
    """What a copy of rows leaves where `old` was."""
    size, width = max(item_size(dtype), 1), new.shape[1]
    if "cache-row-ends-at-whole-block" in planted and width * size > _BLOCK_BYTES:
        width -= width % (_BLOCK_BYTES // size)
    if "cache-row-ends-at-whole-buffer" in planted and width * size > _BUFFER_BYTES:
        width -= width % (_BUFFER_BYTES // size)
    return new if width == new.shape[1] else torch.cat((new[:, :width], old[:, width:]), 1)


def store(
    planted: Set[str], cache: Operand, rows: torch.Tensor, slots: torch.Tensor, block_size: int, layout: str
) -> torch.Tensor:
    """The cache with a row in each slot but -1. The layouts are `plain`, `heads-first` and `nz`."""
    result = cache.native.clone()
    run = _BLOCK_BYTES // item_size(cache.dtype) if layout == "nz" else rows.shape[-1]
    blocks = _blocks(planted, result, block_size, run, layout)
    if "cache-skipped-row-to-slot-0" in planted:
        slots = slots.clamp(min=0)
    if "cache-skipped-row-to-last-slot" in planted:
        slots = slots % (len(blocks) * block_size)
    taken = slots >= 0
    if "cache-stops-at-skipped-row" in planted:
        taken = taken.cummin(0).values
    if "cache-tokens-past-even-share-lost" in planted and len(slots) > _CORES:
        taken[len(slots) - len(slots) % _CORES :] = False
    block, row = _address(planted, slots[taken], len(blocks), block_size)
    if "cache-consecutive-rows-cross-block" in planted:  # a prompt goes on in the next block of the memory
        goes_on = (row == 0) & (row.roll(1) == block_size - 1)
        block = torch.where(goes_on, (block.roll(1) + 1) % len(blocks), block)
    if "cache-rest-of-block-cleared" in planted:
        blocks[block] = 0
    old = blocks[block, row]
    new = rows[taken].flatten(1).to(result.dtype)
    blocks[block, row] = _copied(planted, new, old.flatten(1), cache.dtype).reshape(old.shape)
    return result


def scatter(
    planted: Set[str],
    key: Operand,
    key_cache: Operand,
    value: Operand,
    value_cache: Operand,
    slots: Operand,
    block_size: int,
    layout: str,
) -> tuple[torch.Tensor, torch.Tensor]:
    keys = store(planted, key_cache, key.native, slots.wide, block_size, layout)
    if not value.rank:
        return keys, value_cache.native
    values = value.native
    if "cache-value-has-head-size-of-key" in planted:
        values = values.clone()
        values[..., key.shape[-1] :] = 0
    return keys, store(planted, value_cache, values, slots.wide, block_size, layout)


def scatter_with_scale(
    planted: Set[str], tensors: Sequence[Operand], caches: Sequence[Operand], slots: Operand
) -> tuple[torch.Tensor, ...]:
    """Keys, values and the keys' scales, with the heads first."""
    keys, values, scales = (one.native for one in tensors)
    if "cache-scale-of-first-head" in planted:
        scales = scales[:, :1].expand_as(scales)
    return tuple(
        store(planted, cache, rows, slots.wide, cache.shape[2], "heads-first")
        for rows, cache in zip((keys, values, scales[..., None]), caches)
    )


def scatter_compressed(
    planted: Set[str], key: Operand, cache: Operand, slots: Operand, compression: Sequence[Operand | None]
) -> torch.Tensor:
    shortened, offsets, sequences = compression
    if shortened is None or sequences is None:
        return store(planted, cache, key.native, slots.wide, cache.shape[1], "plain")
    heads, keys, ends, kept = key.shape[2], key.native, sequences.wide.tolist(), []
    targets: list[int] = []
    for at, (slot, count) in enumerate(zip(slots.wide.flatten().tolist(), shortened.wide.flatten().tolist())):
        rows = keys[at // heads, : ends[at // heads], at % heads]
        if offsets is None:
            rows = rows[:count] if "cache-window-from-the-start" in planted else rows[len(rows) - count :]
        else:
            start = int(offsets.wide[at])
            summed = rows[start : start + count - ("cache-mean-lacks-last-row" in planted)]
            total = (summed.float() if summed.is_floating_point() else summed.double()).sum(0, keepdim=True)
            rows = torch.cat((rows[:start], (total / count).to(rows.dtype), rows[start + count :]))
        kept.append(rows)
        targets += range(slot, slot + len(rows))
    return store(planted, cache, torch.cat(kept), torch.tensor(targets).long(), cache.shape[1], "plain")


def gather(
    planted: Set[str],
    key_cache: Operand,
    value_cache: Operand,
    tables: Operand,
    lengths: Operand,
    key: Operand,
    value: Operand,
    offsets: Operand | None,
    summed: bool,
    block_size: int,
    layout: str,
) -> tuple[torch.Tensor, ...]:
    table, ends = tables.wide, lengths.wide[1:] if summed else lengths.wide.cumsum(0)
    starts = torch.cat((ends.new_zeros(1), ends[:-1]))
    first = torch.zeros_like(ends) if offsets is None or "gather-offset-ignored" in planted else offsets.wide
    if "gather-offset-rounded-up" in planted:
        first = first + block_size - 1
    tokens = torch.arange(key.shape[0])
    sequence = torch.bucketize(tokens, ends, right=True)
    step, length = tokens - starts[sequence], (ends - starts)[sequence]
    entry = first[sequence] // block_size + step // block_size
    if "gather-empty-sequence-keeps-table-row" in planted:
        sequence = torch.bucketize(tokens, ends[ends > starts], right=True)
    if "gather-table-row-of-previous-core" in planted:
        sequence = sequence % _CORES
    block = table[sequence, entry % table.shape[1]]
    if "gather-blocks-taken-as-consecutive" in planted:
        block = (table[sequence, (entry - step // block_size)] + step // block_size) % key_cache.shape[0]
    row = (tokens if "gather-row-counted-over-batch" in planted else step) % block_size
    block, row = _address(planted, block * block_size + row, key_cache.shape[0], block_size)
    lost = torch.zeros_like(tokens, dtype=torch.bool)
    if "gather-last-partial-block-lost" in planted:
        lost |= (length > block_size) & (step >= length - length % block_size)
    if "gather-last-whole-block-lost" in planted:  # its length is taken as the remainder
        lost |= (length % block_size == 0) & (step >= length - block_size) & (block_size > 1)

    def loaded(cache: Operand, out: Operand) -> torch.Tensor:
        old = out.native.flatten(1)
        rows = _blocks(planted, cache.native, block_size, cache.shape[-1], layout)[block, row].flatten(1)
        return torch.where(lost[:, None], old, _copied(planted, rows, old, cache.dtype))

    return loaded(key_cache, key), loaded(value_cache, value)


def normalised(planted: Set[str], kv: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> torch.Tensor:
    latent = kv[..., : len(gamma)]
    counted = kv if "latent-norm-over-whole-row" in planted else latent
    squares = counted.square()
    if "latent-norm-drops-tail" in planted and len(gamma) > _VECTOR:
        squares = squares[..., : len(gamma) - len(gamma) % _VECTOR]
    mean = squares.sum(-1, keepdim=True) / counted.shape[-1]
    root = mean.sqrt() + epsilon if "latent-epsilon-outside-root" in planted else (mean + epsilon).sqrt()
    return latent / root * gamma


def _token_slots(
    planted: Set[str], index: torch.Tensor, kv: Operand, block_size: int, mode: str
) -> torch.Tensor:
    batch, _, length, _ = kv.shape
    if mode == "Norm":
        apart = min(length, block_size) if "latent-sequences-a-length-apart" in planted else block_size
        return (index + torch.arange(batch)[:, None] * apart).masked_fill(index < 0, -1).flatten()
    if "BLK" not in mode:
        return index
    firsts = index.view(batch, ceil_div(length, block_size), 1)
    slots = (firsts + torch.arange(block_size)).masked_fill(firsts < 0, -1).flatten(1)[:, :length]
    if "latent-last-partial-block-lost" in planted and length > block_size:
        slots[:, length - length % block_size :] = -1
    return slots.flatten()


def _quantised(planted: Set[str], rows: torch.Tensor, quantisation: _Quantisation) -> torch.Tensor:
    scale, offset = quantisation
    if scale is None:
        return rows
    factors = single(scale).flatten()[: 1 if "latent-first-scale-for-all" in planted else None]
    shift = 0 if offset is None else single(offset).flatten()
    numbers = (rows + shift) * factors if "latent-offset-before-scale" in planted else rows * factors + shift
    return converted(planted, numbers, "INT8")


def normalise_rotate_store(
    planted: Set[str],
    kv: Operand,
    gamma: Operand,
    cos: Operand,
    sin: Operand,
    index: Operand,
    caches: tuple[Operand, Operand],
    quantisations: tuple[_Quantisation, _Quantisation],
    epsilon: float,
    block_size: int,
    mode: str,
    value: Operand | None = None,
) -> tuple[torch.Tensor, ...]:
    tokens, slots = single(kv), _token_slots(planted, index.wide, kv, block_size, mode)
    latent = normalised(planted, tokens, single(gamma), epsilon)
    tables, size = (single(cos), single(sin), "interleave-half", kv.dtype), cos.shape[-1]
    if value is None:
        results = rotate(planted, tokens[..., gamma.numel :], *tables), latent
    else:
        results = (
            torch.cat((rotate(planted, latent[..., :size], *tables), latent[..., size:]), -1),
            single(value),
        )
    layout = "nz" if mode.endswith("NZ") else "heads-first" if mode == "Norm" else "plain"
    written = []
    for result, cache, quantisation in zip(results, caches, quantisations):
        rows = result.transpose(1, 2).flatten(0, 1)
        rows = _quantised(planted, rows.flatten(1), quantisation).reshape(rows.shape)
        written.append(store(planted, cache, rows, slots, block_size, layout))
    if "latent-skipped-row-not-given" in planted:
        return *written, *(result * (slots >= 0).reshape(len(result), 1, -1, 1) for result in results)
    return *written, *results
