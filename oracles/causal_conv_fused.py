"""A causal convolution of three taps whose cache also keeps speculated tokens and the ends of blocks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Bits, Expected, Undefined, Unsafe

from .estimate import exact, held_in, plus, reshaped, summed
from .readings import only_where
from .sequence_lengths import edges_of, with_longest

_PAST, _MOST_DECODED = 2, 8
_BLOCK_INDICES = ("initialStateIdx", "blockIdxFirstScheduledToken", "blockIdxLastScheduledToken")
_OPERANDS = (
    *("x", "weight", "convStates", "queryStartLoc", "cacheIndices", "numAcceptedTokens", "numComputedTokens"),
    *_BLOCK_INDICES,
    *("padSlotId", "maxQueryLen", "residualConnection", "blockSize", "convMode"),
)


def by_name(operands: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(_OPERANDS, operands, strict=True))


def consistent(rng: np.random.Generator, operands: Sequence[Any], in_prefill: int) -> dict[str, torch.Tensor]:
    """`in_prefill` is the count of accepted tokens that a long sequence has."""
    call = by_name(operands)
    x, table, (line_count, rows, _) = call["x"], call["cacheIndices"], call["convStates"].shape
    if x.rank == 3:
        lengths = np.full(x.shape[0], x.shape[1])
    else:
        lengths = with_longest(rng, x.shape[0], call["queryStartLoc"].numel - 1, call["maxQueryLen"])
    batch, is_long = len(lengths), lengths > _MOST_DECODED
    computed = rng.choice([0, 1, 2, 3, 1000], batch)
    made = {"queryStartLoc": edges_of(lengths)}
    if table is not None:
        made["cacheIndices"] = lines = np.resize(rng.permutation(line_count), table.shape)
        if table.rank == 2:
            room = table.shape[1] * call["blockSize"] - lengths
            computed = np.where(rng.random(batch) < 0.3, np.minimum(computed, room), rng.integers(room + 1))
        elif x.rank == 2 and batch > 2:
            lines[[end for end in (0, -1) if rng.random() < 0.25]] = call["padSlotId"]
    accepted = rng.integers(1, np.clip(lengths - 1, 1, rows - 1) + 1)
    if call["numAcceptedTokens"] is not None and call["numComputedTokens"] is not None and not in_prefill:
        accepted[is_long] = computed[is_long] = 0
    places = (np.maximum(computed - 1, 0), computed, computed + lengths - 1)
    made |= {name: place // max(call["blockSize"], 1) for name, place in zip(_BLOCK_INDICES, places)}
    made |= {"numAcceptedTokens": accepted, "numComputedTokens": computed}
    return {name: torch.from_numpy(values) for name, values in made.items() if call[name] is not None}


def _block_ends(length: int, computed: int, block: int, count: int) -> range:
    """How many tokens lie before the end of each of the last `count` blocks that the sequence passes."""
    last = length - ((length + computed) % block or block)
    return range(last - (count - 1) * block, last + 1, block)


def fused(operands: Sequence[Any], in_place: bool = False) -> tuple[Expected | Undefined, ...]:
    call = by_name(operands)
    x, cache = call["x"], call["convStates"]
    line_count, rows, channels = cache.shape
    tokens = x.numel // channels

    def listed(name: str) -> Any:
        return None if call[name] is None else call[name].wide.tolist()

    edges = listed("queryStartLoc") or list(range(0, tokens + 1, x.shape[1]))
    table = listed("cacheIndices") or list(range(len(edges) - 1))
    accepted, computed = listed("numAcceptedTokens"), listed("numComputedTokens")
    initial, first, last = map(listed, _BLOCK_INDICES)
    unsafe = (Unsafe("a start, an index or a count of tokens is out of range"),) * 2
    if (edges[0], edges[-1]) != (0, tokens) or any(start >= end for start, end in pairwise(edges)):
        return unsafe

    # Rows are numbered through x, then the cache, and then one row of zeros.
    zero = tokens + line_count * rows
    windows = torch.full((_PAST + 1, tokens), zero)
    sources = torch.arange(tokens, zero).reshape(line_count, rows)
    live = torch.zeros(tokens, 1, dtype=torch.bool)
    used: list[int] = []
    for one, (start, end) in enumerate(pairwise(edges)):
        if initial is None:
            read, written, ends = table[one], [table[one]], range(0)
        elif min(initial[one], first[one]) >= 0 and max(initial[one], first[one]) <= last[one] < len(
            table[one]
        ):
            read, written = table[one][initial[one]], table[one][first[one] : last[one] + 1]
            ends = _block_ends(end - start, computed[one], call["blockSize"], len(written) - 1)
        else:
            return unsafe
        if call["cacheIndices"] is not None and read == call["padSlotId"]:
            continue
        is_fresh = computed is not None and computed[one] == 0
        kept = _PAST if is_fresh or rows == _PAST else accepted[one] - 1 + _PAST if accepted else rows
        if not (
            _PAST <= kept <= rows and ends.start >= 0 and all(0 <= n < line_count for n in (read, *written))
        ):
            return unsafe
        used += {read, *written}
        history = torch.full((kept,), zero) if is_fresh else tokens + read * rows + torch.arange(kept)
        joined = torch.cat([history, torch.arange(start, end)])
        sources[written[-1], -len(joined) :] = joined[-rows:]
        joined = joined[kept - _PAST :]
        for line, place in zip(written, ends):
            sources[line, -_PAST:] = joined[place : place + _PAST]
        windows[:, start:end], live[start:end] = joined.unfold(0, _PAST + 1, 1).T, True
        if call["convMode"] == 1:
            windows[:, start : min(start + max(_PAST - computed[one], 0), end)] = zero
    if len(set(used)) < len(used):
        return (Undefined("two sequences share a line of the cache"),) * 2

    def numbered(of_x: torch.Tensor, of_cache: torch.Tensor) -> torch.Tensor:
        return torch.cat([of_x.flatten(0, -2), of_cache.flatten(0, 1), of_x.new_zeros(1, channels)])

    total = summed(exact(numbered(x.wide, cache.wide)[windows] * call["weight"].wide[:, None]), 0)
    total = reshaped(total, *x.shape)
    if call["residualConnection"]:  # the page has the intermediate results in the tensors' dtype
        total = plus(held_in(total, x.dtype), exact(x.wide))
    out = only_where(total.expected(), live.reshape(*x.shape[:-1], 1))
    states = Bits(numbered(x.bits, cache.bits)[sources])
    return (out, states) if in_place else (states, out)
