"""Calls of SparseFlashAttention and its gradient, and lengths, tables and selections that fit them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Chooser, NoDataError, Operand, ceil_div

from .attention import finite
from .attention_data import LARGEST_SCORES, scramble_ramp, sharpen
from .selected_attention import UNUSED, any_indices
from .sparse_data import any_lengths, any_split, any_table, demanded, for_gradients, sizes, telling_gradient
from .sparse_flash_call import PAGED, Call, tokens_of
from .sparse_flash_kernel import attended
from .token_rows import groups, put, tame_outside

_SIZE = 512
_MOST_SCORES = 1 << 21
_FEW = 16  # sequences, beyond which they are short
_MOST_ROWS = 256  # of queries, or of 64 keys, times heads; beyond it an aimed call gets fewer heads
_MOST_SEQUENCES = 1024
_LARGEST_SINK = 80  # whose exponential fits float32
_PARAMETERS = {
    "indices": "sparseIndices",
    "table": "blockTableOptional",
    "query_lengths": "actualSeqLengthsQueryOptional",
    "key_lengths": "actualSeqLengthsKvOptional",
    "query_rope": "queryRopeOptional",
    "key_rope": "keyRopeOptional",
    "sinks": "sinksOptional",
}

Made = dict[str, torch.Tensor]  # by the fields of the call


def draw(
    choose: Chooser,
    layouts: Sequence[str],
    heads: int,
    block: int,
    selected: int | None,
    fixed: Sequence[tuple[str, int]],
) -> dict[str, Any]:
    """`selected` is for the gradient, whose page fixes the width of the indices."""
    drawn, is_packed, size = sizes(choose, fixed), layouts[0] == "TND", dict(fixed).get("head_size", _SIZE)
    batch, queries = drawn("batch", 1, 256 if selected else _MOST_SEQUENCES), drawn("queries")
    keys = drawn("keys", choose.pick((1, 1, 17, min(2 * block, 128) + 3, 131)) if batch <= _FEW else 1)
    if not choose.plan.sizes and not fixed and max(keys, heads) > 16:
        batch, queries = min(batch, 2), min(queries, 4)
    while choose.plan.sizes and heads > 1 and batch * heads * max(queries, keys // 64) > _MOST_ROWS:
        heads //= 2
    demanded(choose, size * heads)
    if batch * heads * queries * keys > _MOST_SCORES:
        raise ValueError("too many scores")
    blocks, key_heads = ceil_div(keys, block), dict(fixed).get("key_heads", 1)
    width = selected or choose.pick((ceil_div(blocks, 2), blocks, blocks + 3, choose.between(1, blocks)))
    rows = (batch * queries,) if is_packed else (batch, queries)
    held = (batch * keys,) if is_packed else (batch, keys)
    table = None
    if layouts[1] == PAGED:
        page = dict(fixed).get("page") or max(block, 16) * choose.pick((1, 1, 2, 3))
        table = batch, ceil_div(keys, page)
        held = table[0] * table[1] + choose.between(0, 1), page
        demanded(choose, ceil_div(page, keys))
    has_lengths = [is_packed or (not selected and choose.maybe(True)) for _ in range(2)]
    given = {
        "query": (*rows, heads, size),
        "key": (*held, key_heads, size),
        "sparseIndices": (*rows, key_heads, width),
        "actualSeqLengthsQueryOptional": (batch,) if has_lengths[0] else None,
        "actualSeqLengthsKvOptional": (batch,) if has_lengths[1] or table else None,
        "scaleValue": choose.pick((45, 45, 43, 24, 64)) / 1024,  # exact in FLOAT16, which one table names
    }
    return given if selected else given | {"blockTableOptional": table}


def _lengths(rng: np.random.Generator, call: Call, may_idle: bool, ends_early: bool) -> Made:
    """Where it can, a sequence has as many keys as queries, or a causal mask would leave some none."""
    made, queries = {}, [call.most_queries] * call.query.shape[0]
    if call.query_lengths is not None:
        count, is_packed = call.query_lengths.numel, call.query.rank == 3
        total = call.most_queries - int(ends_early and call.most_queries > count)
        queries = any_split(rng, total, [1] * count) if is_packed else any_lengths(rng, count, total)
        if may_idle and count > 2 and rng.random() < 0.2:
            queries[1:3] = 0, queries[2] + queries[1] * is_packed
        made["query_lengths"] = torch.tensor(list(accumulate(queries)) if is_packed else queries)
    if call.key_lengths is not None and call.key.rank == 3:
        total = call.most_keys - int(ends_early and call.most_keys > len(queries))
        made["key_lengths"] = torch.tensor(any_split(rng, total, [max(one, 1) for one in queries])).cumsum(0)
    elif call.key_lengths is not None:
        most = call.most_keys - (0 if call.table is None else int(rng.integers(call.key.shape[1])))
        made["key_lengths"] = torch.tensor(any_lengths(rng, len(queries), most, max(*queries, 1)))
    if call.table is not None:
        made["table"] = any_table(rng, call.table.shape, call.key.shape[0])
    return made


def _indices(rng: np.random.Generator, call: Call, is_forward: bool) -> torch.Tensor:
    """Blocks that a causal mask hides come after all that it shows, where the page has invalid ones."""
    width = call.indices.shape[-1]
    indices = torch.full((call.indices.numel // width, width), UNUSED)
    is_full = not is_forward or rng.random() < 0.7
    for group in groups(*call.rows()):
        (count, queries), keys = group.queries.shape, group.keys.shape[1]
        seen = (
            (torch.arange(queries) + keys - queries + 1).clamp(min=0)
            if call.is_causal
            else torch.tensor(keys)
        )
        available = (-(-seen // call.block)).expand(count, queries)
        own, places = any_indices(rng, available, width, is_full), torch.arange(width)
        if is_forward and is_full and rng.random() < 0.5:
            own = torch.where((own == UNUSED) & (places * call.block < keys), places, own)
        indices[group.queries] = own
    return indices.view(call.indices.shape)


def _holding(call: Call, made: Made) -> Call:
    return call._replace(**{field: getattr(call, field).holding(values) for field, values in made.items()})


def _made(rng: np.random.Generator, call: Call, is_forward: bool, ends_early: bool = False) -> Made:
    made = _lengths(rng, call, is_forward, ends_early)
    made["indices"] = _indices(rng, _holding(call, made), is_forward)
    call, size = _holding(call, made), call.query.shape[-1]
    if not any(groups(*(rows := call.rows()))):
        raise NoDataError
    query, key, value = tokens = call.tokens()
    for one, own in zip(tokens, (*rows, rows[1])):
        for part in one.split(size, -1):
            scramble_ramp(rng, part)
        tame_outside(one, own if is_forward else [torch.zeros(0, dtype=torch.long)])
    most = rng.choice(LARGEST_SCORES if is_forward else LARGEST_SCORES[:-1])
    for group, batch in call.batches(tokens):
        sharpen(rng, batch, most)
        put(query, group.queries, batch.query)
        put(key, group.keys, batch.key)
    for one in () if is_forward else (query, key):
        for_gradients(one, call.query.dtype)
    parts = {
        "query": query[..., :size],
        "key": key[..., :size],
        "value": value if is_forward and rng.random() < 0.25 else key[..., :size],
        "query_rope": query[..., size:],
        "key_rope": key[..., size:],
    }
    given = {field: getattr(call, field) for field in parts}
    return made | {field: parts[field].reshape(one.shape) for field, one in given.items() if one is not None}


def _by_parameter(made: Made) -> dict[str, torch.Tensor]:
    return {_PARAMETERS.get(field, field): values for field, values in made.items()}


def forward(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    """A sink is about as heavy as all the keys of its lightest query, so that it shows and drowns none."""
    call = Call(*arguments)
    made = _made(rng, call, is_forward=True)
    if call.sinks is not None:
        _, maximum, total = attended(frozenset(), _holding(call, made)._replace(sinks=None))
        light = finite((maximum + total.log()).nan_to_num(*[torch.inf] * 3).amin((0, 2))).clamp(
            max=_LARGEST_SINK
        )
        made["sinks"] = light + torch.from_numpy(rng.uniform(-1.5, 1.5, len(light)))
    return _by_parameter(made)


def backward(
    rng: np.random.Generator, arguments: Sequence[Any], given: Sequence[Operand], may_end_early: bool
) -> dict[str, torch.Tensor]:
    """The saved output and statistics are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    made = _made(rng, call, False, may_end_early and rng.random() < 0.2)
    call = _holding(call, made)
    output, maximum, total = attended(frozenset(), call)
    # A query that sees no key gets statistics that keep its weights finite, and passes nothing back.
    blind = total == 0
    gradient = telling_gradient(rng, tokens_of(given[0]), tokens_of(call.key), call.scale)
    saved = gradient.masked_fill(blind, 0), output, maximum.masked_fill(blind, 0), total.masked_fill(blind, 1)
    names = "dOut", "out", "softmaxMax", "softmaxSum"
    return _by_parameter(made) | {name: one.reshape(to.shape) for name, one, to in zip(names, saved, given)}
