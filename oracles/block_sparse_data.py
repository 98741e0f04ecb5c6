"""Calls of block-sparse attention, and data on which a wrong block changes the result."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Operand, ceil_div

from .attention import finite
from .attention_data import LARGEST_SCORES, scramble_ramp, sharpen, shrink, temper
from .attention_layout import shape_in
from .block_sparse_call import Call
from .block_sparse_kernel import attended
from .selected_attention import UNUSED
from .sparse_data import demanded, drawn_lengths, for_gradients, sizes, telling_gradient
from .token_rows import as_tokens, groups, in_layout, put, taken, tame_outside

_MOST_SCORES = 1 << 22
_FEW, _MANY = 16, 128  # sequences times heads, beyond which the queries are few, and then the keys
_MOST_LENGTHS = 1024  # more would make a call too long to write down
_NARROW_SCORES = 8  # of which a softmax in BF16 keeps enough digits
_NAMES = "query", "key", "value"


def draw(
    choose: Chooser,
    layouts: Sequence[str],
    head_size: int | None,
    block: Sequence[int],
    groups_of: Sequence[int] | None,
    lengths: str,
    fixed: Sequence[tuple[str, int]],
) -> dict[str, Any]:
    """`groups_of` limits the heads that share a key. Beside padding, `lengths` are `given`, `optional` or
    `whole`. Lengths keep the number of blocks that the padded shape has.
    """
    drawn, layout = sizes(choose, fixed), choose.pick(layouts)
    batch, key_heads = drawn("batch", 1, _MOST_LENGTHS), drawn("heads")
    is_grouped = groups_of is None or "group" in dict(fixed)
    group = drawn("group") if is_grouped else choose.pick(groups_of or ())
    size = demanded(choose, head_size) if head_size else drawn("head_size", choose.pick((16, 64, 128, 128)))
    least_queries = choose.pick((1, 1, min(block[0], 128) + 2))
    least_keys = choose.pick((1, block[1] + 3, block[1] + 40, min(2 * block[1], 512) + 9))
    if choose.plan.sizes and (rows := batch * key_heads * group) > _FEW:
        least_queries, least_keys = 1, block[1] + 3 if rows <= _MANY else 1
    queries, keys = drawn("queries", least_queries), drawn("keys", least_keys)
    if not choose.plan.sizes and not fixed and queries * keys > 4096:
        batch, key_heads, group = min(batch, 2), min(key_heads, 2), min(group, 2)
    if batch * key_heads * group * queries * keys > _MOST_SCORES:
        raise ValueError("too many scores")
    is_packed = layout == "TND"
    has_lengths = is_packed or lengths == "given" or choose.maybe(True)
    own = [[queries] * batch, [keys] * batch]
    if is_packed or (has_lengths and lengths != "whole"):
        least = (queries - 1) // block[0] * block[0] + 1 if lengths == "given" and not is_packed else 1
        own = [drawn_lengths(choose, batch, queries, least), drawn_lengths(choose, batch, keys)]
    held = [sum(one) for one in own] if is_packed else [queries, keys]
    return {
        "query": shape_in(layout, batch, key_heads * group, held[0], size),
        "key": shape_in(layout, batch, key_heads, held[1], size),
        "actualSeqLengthsOptional": own[0] if has_lengths else None,
        "actualSeqLengthsKvOptional": own[1] if has_lengths else None,
        "qInputLayout": layout,
        "kvInputLayout": layout,
        "numKeyValueHeads": key_heads,
        "scaleValue": choose.pick((1, 1, 1, 0.5, 1.7)) / max(size, 1) ** 0.5,
    }


def _any_blocks(rng: np.random.Generator, call: Call, shape: Sequence[int]) -> torch.Tensor:
    """Each block of queries has one at least, since no page defines a softmax of nothing."""
    rows, columns = (torch.tensor(call.blocks(side)).view(-1, 1, 1, 1) for side in (0, 1))
    places, ranks = torch.arange(shape[3]), torch.from_numpy(rng.random(tuple(shape)))
    ranks.masked_fill_(places >= columns, 2)
    chosen = (ranks < rng.choice((0.1, 0.5, 0.5, 0.8))) | (ranks == ranks.amin(-1, keepdim=True))
    return chosen & (torch.arange(shape[2])[:, None] < rows)


def _selection(rng: np.random.Generator, call: Call) -> dict[str, torch.Tensor]:
    """By the fields of the call."""
    if call.selection is None:
        return {}
    if call.counts is None:
        return {"selection": _any_blocks(rng, call, call.selection.shape).long()}
    _, heads, width = call.selection.shape
    chosen = _any_blocks(rng, call, (len(call.query_lengths), heads, max(call.blocks(0)), width))
    listed = torch.cat([one.transpose(0, 1)[:rows] for one, rows in zip(chosen, call.blocks(0))])
    lists = torch.where(listed, torch.arange(width), width).sort(-1).values
    return {"selection": lists.masked_fill(lists == width, UNUSED), "counts": listed.sum(-1)}


def _without_cancelling(rng: np.random.Generator, call: Call, value: torch.Tensor) -> None:
    """One sign for each column, or coarse weights would leave nothing to judge. Blocks differ in size."""
    signs = torch.from_numpy(rng.choice((-1.0, 1.0), value.shape[1:]))
    steps = torch.from_numpy(
        2.0 ** rng.integers(-2, 1, (ceil_div(len(value), call.block[1]), *value.shape[1:]))
    )
    value.copy_(value.abs() * signs * steps[torch.arange(len(value)) // call.block[1]])


def _holding(call: Call, made: dict[str, torch.Tensor]) -> Call:
    return call._replace(**{field: getattr(call, field).holding(values) for field, values in made.items()})


def _operands(rng: np.random.Generator, call: Call, tokens: list[torch.Tensor], most: float) -> None:
    query_rows, key_rows = call.rows()
    for one, rows in zip(tokens, (query_rows, key_rows, key_rows)):
        tame_outside(scramble_ramp(rng, one), rows)
    if call.is_narrow:
        _without_cancelling(rng, call, tokens[2])
    for group, batch in () if call.scales else call.batches(tokens):
        if call.is_narrow and call.dtype == "BF16":
            temper(batch, _NARROW_SCORES)
        else:
            sharpen(rng, batch, min(most, LARGEST_SCORES[0]) if call.precision else most)
        put(tokens[0], group.queries, batch.query)
        put(tokens[1], group.keys, batch.key)


def _scales(rng: np.random.Generator, call: Call, tokens: list[torch.Tensor]) -> dict[str, torch.Tensor]:
    """They bring the scores so close together that no weight underflows FLOAT8."""
    scales = [torch.from_numpy(rng.uniform(0.25, 1, one.shape)) for one in call.scales]
    for group in groups(*call.rows()):
        query, key = (finite(taken(*one)).norm(dim=-1).amax((1, 2)) for one in zip(tokens, group[1:]))
        own = scales[0][group.members]
        shrink(own, (query * key * abs(call.scale)).view(-1, 1, 1, 1), _NARROW_SCORES)
        scales[0][group.members] = own
    return {f"{letter}DequantScaleOptional": scale for letter, scale in zip("qkv", scales)}


def _laid_out(call: Call, tokens: list[torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name: in_layout(one, call.layout, getattr(call, name).shape) for name, one in zip(_NAMES, tokens)}


def _by_parameter(call: Call, made: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    names = {"selection": "blockSparseMaskOptional" if call.counts is None else "selectIdx"}
    return {(names | {"counts": "selectNumIdx"}).get(field, field): one for field, one in made.items()}


def forward(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call = Call(*arguments)
    made, tokens = _selection(rng, call), call.tokens()
    _operands(rng, call, tokens, rng.choice(LARGEST_SCORES))
    return _by_parameter(call, made | _laid_out(call, tokens)) | (
        _scales(rng, call, tokens) if call.scales else {}
    )


def backward(rng: np.random.Generator, arguments: Sequence[Any], dout: Operand) -> dict[str, torch.Tensor]:
    """The saved output and log-sum-exp are those of the forward kernel, on the very elements of this call."""
    call = Call(*arguments)
    made, tokens = _selection(rng, call), call.tokens()
    for one in tokens:
        for_gradients(one, call.dtype)
    _operands(rng, call, tokens, rng.choice(LARGEST_SCORES[:-1]))
    for one in tokens:
        for_gradients(one, call.dtype)
    made |= _laid_out(call, tokens)
    gradient = telling_gradient(rng, as_tokens(dout.wide, call.layout), tokens[2], call.scale)
    saved = zip(
        ("dout", "attentionOut", "softmaxLse"), (gradient, *attended(frozenset(), _holding(call, made)))
    )
    return _by_parameter(call, made) | {name: in_layout(one, call.layout, dout.shape) for name, one in saved}
