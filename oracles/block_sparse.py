"""What BlockSparseAttention, its gradient and RainFusionAttention must give."""

from collections.abc import Sequence
from typing import Any

import torch

from aclnn_cts.compare import Expected, Operand, Undefined, Unsafe

from .attention_gradient import OtherForwardError, Saved, gradients
from .block_sparse_call import FLOAT16_SOFTMAX, Call
from .infer_bounds import attend_part
from .infer_call import Part
from .narrow_softmax import widened
from .selected_attention import UNUSED, repeats
from .token_rows import Result, as_tokens, taken


def _refusal(call: Call) -> Undefined | Unsafe | None:
    if call.selection is None:
        return None
    given = call.selection.wide
    if call.counts is None:
        is_mask = ((given == 0) | (given == 1)).all()
        return None if is_mask else Undefined("the mask of blocks holds other values than 0 and 1")
    available = torch.tensor(call.blocks(1)).repeat_interleave(torch.tensor(call.blocks(0)))[:, None, None]
    counts = call.counts.wide[..., None]
    is_used = torch.arange(given.shape[-1]) < counts
    if ((counts < 0) | (counts > given.shape[-1])).any() or (
        is_used & ((given < 0) | (given >= available))
    ).any():
        return Unsafe("a selected block lies outside the keys")
    if (
        (given[~is_used] != UNUSED).any()
        or repeats(given).any()
        or (is_used[..., 1:] & (given.diff() < 0)).any()
    ):
        return Undefined("a list of blocks does not ascend, or is not filled up with -1")
    return None


def forward(
    arguments: Sequence[Any], gives_lse: bool
) -> tuple[Expected | Undefined, ...] | Undefined | Unsafe:
    """Padding, and a query that has no block, have no content."""
    call = Call(*arguments)
    if refusal := _refusal(call):
        return refusal
    tokens = call.tokens()
    results = Result(tokens[0].shape), Result((*tokens[0].shape[:2], 1))
    for group, batch in call.batches(tokens):
        assert batch.hidden is not None
        whole = Part(batch, None, None, None, ())  # type: ignore[arg-type]
        estimates = attend_part(whole, call.precision == FLOAT16_SOFTMAX, None)
        if call.is_narrow:
            estimates = widened(batch, estimates, call.query.dtype)
        for result, estimate in zip(results, estimates):
            result.put(group.queries, estimate, ~batch.hidden.all(-1, keepdim=True))
    output, logarithm = (one.expected(call.layout, call.query.shape) for one in results)
    return output, logarithm if gives_lse else Undefined("the call does not ask for softmaxLse")


def backward(arguments: Sequence[Any], given: Sequence[Operand]) -> tuple[Expected, ...] | Undefined | Unsafe:
    """`given` are dout, attentionOut and softmaxLse, which stands for a maximum whose total is 1."""
    call = Call(*arguments)
    if refusal := _refusal(call):
        return refusal
    tokens, saved = call.tokens(), [as_tokens(one.wide, call.layout) for one in given]
    results = [Result(one.shape) for one in tokens]
    for group, batch in call.batches(tokens):
        gradient, output, logarithm = (taken(one, group.queries) for one in saved)
        try:
            estimates = gradients(batch, Saved(gradient, output, logarithm, torch.ones_like(logarithm)))
        except OtherForwardError:
            return Undefined("softmaxLse is not that of these queries and keys")
        for result, rows, estimate in zip(results, (group.queries, group.keys, group.keys), estimates):
            result.put(rows, estimate)
    shapes = call.query.shape, call.key.shape, call.value.shape
    return tuple(result.expected(call.layout, shape) for result, shape in zip(results, shapes))
