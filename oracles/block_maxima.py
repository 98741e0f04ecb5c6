"""MsaIndexScore: each query's largest score in each block of keys, and the blocks that are forced."""

from collections.abc import Sequence, Set
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import (
    FLOAT32_MAX,
    Chooser,
    Expected,
    Filled,
    NoDataError,
    Operand,
    Undefined,
    Unsafe,
    ceil_div,
    float_limits,
    sum_bound,
)

from .attention import UNIT, finite
from .attention_batch import compressed_mask
from .attention_data import scramble_ramp
from .cube import Estimate
from .sparse_data import any_lengths, any_split, any_table, demanded, sizes
from .token_rows import Result, as_tokens, consecutive, groups, paged, taken, tame_outside

_BLOCK = 128
_ALIGNED = 16
_FIRST, _LOCAL = 1e30, 1e29
_MOST_SCORES = 1 << 23


class _Call(NamedTuple):
    """The spec's `call`."""

    query: Operand
    key: Operand
    table: Operand | None
    scale: Operand | None
    mask: Operand | None
    query_starts: Operand
    key_lengths: Operand  # where the keys are packed, their starts
    own_blocks: Operand
    layout: str
    first: int
    local: int
    width: int

    def lengths(self) -> tuple[torch.Tensor, torch.Tensor]:
        keys = self.key_lengths.wide
        return self.query_starts.wide.diff(), keys.diff() if self.table is None else keys

    def rows(self) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
        queries, keys = (one.tolist() for one in self.lengths())
        return consecutive(queries), consecutive(keys) if self.table is None else paged(
            keys, self.table.wide, _BLOCK
        )

    @property
    def order(self) -> str:
        return "BNSD" if self.layout == "BNBD" else "BSND"

    def key_tokens(self) -> tuple[torch.Tensor, torch.Tensor]:
        """The keys and their scales."""
        key = self.key.wide
        scale = (
            torch.ones_like(key[..., :1])
            if self.scale is None
            else self.scale.wide.reshape(*key.shape[:-1], 1)
        )
        return as_tokens(key, self.order), as_tokens(scale, self.order)

    def is_safe(self) -> bool:
        queries, keys = self.lengths()
        blocks = self.width if self.table is None else min(self.width, self.table.shape[1])
        packed = [(self.query_starts, self.query), (self.key_lengths, self.key)][
            : 2 - (self.table is not None)
        ]
        if any(starts.wide[0] != 0 or starts.wide[-1] > whole.shape[0] for starts, whole in packed):
            return False
        if min(queries.min(), keys.min()) < 0 or keys.max() > blocks * _BLOCK:
            return False
        places = torch.cat(self.rows()[1])
        return self.table is None or bool(((places >= 0) & (places < self.key.shape[0] * _BLOCK)).all())


def _by_block(values: torch.Tensor, width: int) -> torch.Tensor:
    whole = pad(values, (0, -values.shape[-1] % _BLOCK), value=-torch.inf)
    maxima = whole.unflatten(-1, (-1, _BLOCK)).amax(-1)
    return pad(maxima, (0, width - maxima.shape[-1]), value=-torch.inf)


def scores(arguments: Sequence[Any]) -> Expected | Undefined | Unsafe:
    """A block of which a query sees no key has no content. An INT8 key may be dequantised to 16 bits."""
    call = _Call(*arguments)
    if not call.is_safe():
        return Unsafe("the lengths or the block table do not fit the tensors")
    if call.mask is not None and not call.mask.bits.equal(compressed_mask().to(torch.int8)):
        return Undefined(
            "the mask is not the causal triangle, and the page does not say how another is tiled"
        )
    tokens, (codes, scales), limits = call.query.wide, call.key_tokens(), float_limits(call.query.dtype)
    result, filled = (
        Result((*tokens.shape[:2], call.width)),
        torch.zeros(len(tokens), call.width, dtype=torch.bool),
    )
    blocks, dequantised = torch.arange(call.width), codes * scales
    for group in groups(*call.rows()):
        query, key = taken(tokens, group.queries), taken(dequantised, group.keys)
        (count, heads, queries, size), keys = query.shape, key.shape[2]
        query = query.reshape(count, key.shape[1], -1, size)
        values, reach = (
            (left @ right.mT).view(count, heads, queries, keys)
            for left, right in ((query, key), (query.abs(), key.abs()))
        )
        bound = sum_bound(reach, size + 2, "FLOAT").masked_fill(~(reach < FLOAT32_MAX / 2), torch.inf)
        if call.scale is not None:
            lost = key.abs() * torch.where(key.abs() < limits.smallest_normal, 1, limits.epsilon)
            bound += (query.abs() @ lost.masked_fill(key.abs() > limits.largest, torch.inf).mT).view(
                bound.shape
            )
        last = (
            torch.arange(queries)[:, None] + keys - queries
            if call.mask is not None
            else torch.tensor([[keys - 1]])
        )
        seen = blocks * _BLOCK <= last
        maxima = _by_block(finite(values).masked_fill(torch.arange(keys) > last, -torch.inf), call.width)
        bound = _by_block(bound.nan_to_num(torch.inf, torch.inf), call.width).clamp(min=0)
        own = call.own_blocks.wide[group.members].view(-1, 1, 1, 1)
        for forced, value in (
            (blocks < call.first, _FIRST),
            ((blocks <= own) & (blocks > own - call.local), _LOCAL),
        ):
            # The text writes the value, and the formula adds it.
            bound = torch.where(
                forced, bound + finite(maxima).abs() * (maxima != _FIRST) + UNIT * value, bound
            )
            maxima = maxima.masked_fill(forced, value)
        result.put(group.queries, Estimate(finite(maxima), bound))
        filled[group.queries] = seen
    by_head = Estimate(*(one.transpose(0, 1) for one in result.estimate))
    return Filled(by_head.expected(None), filled)


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = _Call(*arguments)
    if call.table is not None and "block-table-ignored" in planted:
        call = call._replace(table=call.table.holding(torch.arange(call.table.numel) % call.key.shape[0]))
    tokens, (codes, scales) = call.query.wide.float(), (one.float() for one in call.key_tokens())
    heads = torch.arange(tokens.shape[1])
    shared = (
        heads % codes.shape[1]
        if "heads-share-keys-in-turn" in planted
        else heads * codes.shape[1] // len(heads)
    )
    out = torch.full((len(heads), len(tokens), call.width), -torch.inf)
    for rows, keys, own in zip(*call.rows(), call.own_blocks.wide.tolist()):
        query, ahead = (
            tokens[rows].transpose(0, 1),
            0 if "causal-from-the-other-corner" in planted else len(keys) - len(rows),
        )
        for block, places in enumerate(keys.split(_BLOCK) if len(keys) else ()):
            scale = scales[places[:1] if "scale-of-first-key" in planted else places][:, shared]
            tile = query @ codes[places][:, shared].permute(1, 2, 0) * scale.permute(1, 2, 0)
            if "scores-in-16-bits" in planted:
                tile = tile.bfloat16().float()
            if call.mask is not None and "causal-mask-ignored" not in planted:
                late = torch.ones(tile.shape[1:], dtype=torch.bool).triu(ahead - block * _BLOCK + 1)
                tile = tile.masked_fill(late, -torch.inf)
            out[:, rows, block] = (tile[..., :64] if "maximum-of-half-a-block" in planted else tile).amax(-1)
        out[:, rows, max(own + 1 - call.local - ("window-one-long" in planted), 0) : own + 1] = _LOCAL
        for block in range(call.first):
            if block > own or block <= own - call.local or "first-blocks-over-window" in planted:
                out[:, rows, block] = _FIRST
    return out


def draw(
    choose: Chooser, layout: str, is_quantised: bool, fixed: Sequence[tuple[str, int]]
) -> dict[str, Any]:
    drawn = sizes(choose, fixed)
    batch, queries, group = drawn("batch", 1, 1024), drawn("queries"), drawn("group")
    size, keys = (
        drawn("head_size", choose.pick((1, 16, 64, 128))),
        drawn("keys", choose.pick((1, 130, 300, 520))),
    )
    key_heads, page = choose.pick((1, 1, 2)), dict(fixed).get("page", _BLOCK)
    if not choose.plan.sizes:
        batch = min(batch, 2)
    if batch * key_heads * group * queries * keys > _MOST_SCORES:
        raise ValueError("too many scores")
    demanded(choose, ceil_div(page, keys))
    blocks = ceil_div(keys, _BLOCK)
    pages = batch * blocks + choose.between(0, 1)
    held = {"TND": (batch * keys, key_heads), "BNBD": (pages, key_heads, page)}.get(
        layout, (pages, page, key_heads)
    )
    is_flat = layout == "TND" and key_heads == 1 and choose.chance(0.3)
    return {
        "query": (batch * queries, key_heads * group, size),
        "key": (*held, size),
        "blockTableOptional": None if layout == "TND" else (batch, blocks),
        "scaleOptional": held[: 1 if is_flat else None] if is_quantised else None,
        "actualSeqQlenOptional": (batch + 1,),
        "actualSeqKlenOptional": (batch + (layout == "TND"),),
        "startLoc": (batch,),
        "initBlocks": choose.pick((0, 0, blocks // 2, choose.between(0, blocks))),
        "localBlocks": choose.pick((0, 0, 1, choose.between(0, blocks))),
        "score": (key_heads * group, batch * queries, ceil_div(blocks, _ALIGNED) * _ALIGNED),
    }


def _packed_lengths(rng: np.random.Generator, call: _Call, queries: list[int]) -> list[int]:
    """The longest must need the width of the output."""
    total, count, shortest = call.key.shape[0], len(queries), (call.width - _ALIGNED) * _BLOCK + 1
    uneven = any_split(rng, total, [max(one, 1) for one in queries])
    even = [total // count + (member < total % count) for member in range(count)]
    for lengths in (uneven, even, any_split(rng, total, [shortest, *[0] * (count - 1)])):
        if shortest <= max(lengths) <= call.width * _BLOCK:
            return lengths
    raise NoDataError


def fitting_inputs(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call, made = _Call(*arguments), {}
    count = call.own_blocks.numel
    queries = any_split(rng, call.query.shape[0], [1] * count)
    if call.table is None:
        keys = _packed_lengths(rng, call, queries)
    else:
        keys = any_lengths(rng, count, call.table.shape[1] * _BLOCK - int(rng.integers(_BLOCK)), max(queries))
        made["blockTableOptional"] = any_table(rng, call.table.shape, call.key.shape[0])
    made["actualSeqQlenOptional"] = torch.tensor([0, *accumulate(queries)])
    made["actualSeqKlenOptional"] = torch.tensor([0, *accumulate(keys)] if call.table is None else keys)
    made["startLoc"] = (torch.tensor(keys) - torch.from_numpy(rng.integers(1, np.add(queries, 2)))).clamp(
        min=0
    ) // _BLOCK
    made["query"] = scramble_ramp(rng, call.query.wide)
    if call.scale is not None:
        made["scaleOptional"] = torch.from_numpy(rng.uniform(2**-7, 2**-4, call.scale.shape))
    else:
        made["key"] = scramble_ramp(rng, call.key.wide)
        tokens = made["key"].view(-1, 1, call.key.shape[-1])
        tame_outside(tokens, [torch.arange(len(tokens) if call.table is None else 0)])
    return made | ({} if call.mask is None else {"attenMaskOptional": compressed_mask()})
