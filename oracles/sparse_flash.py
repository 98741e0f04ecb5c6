"""What SparseFlashAttention and its gradient must give. Padding and queries without keys have no content."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined, Unsafe

from .attention import attend
from .attention_batch import Batch
from .attention_gradient import OtherForwardError, Saved, gradients
from .cube import Estimate
from .sparse_flash_call import Call, tokens_of
from .token_rows import Result, taken

_VALUE = Question("what the absorbed mode takes for the values", ("value", "key"))
_SINK = Question("whether the softmax's maximum and sum count the sink", ("they do", "they do not"))

Results = tuple[Expected | Undefined, ...] | Undefined | Unsafe


def _sees_a_key(batch: Batch) -> torch.Tensor:
    assert batch.hidden is not None
    return (~batch.hidden & (torch.arange(batch.key.shape[2]) < batch.span()[1])).any(-1, keepdim=True)


def _attended(call: Call) -> list[Expected]:
    """The output, the maximum and the sum. With one key head, those lie as the queries' heads do."""
    tokens = call.tokens()
    rows = tokens[0].shape[:2]
    results = [Result((*rows, size)) for size in (call.query.shape[-1], 1, 1)]
    for group, batch in call.batches(tokens):
        for result, estimate in zip(results, attend(batch)):
            result.put(group.queries, estimate, _sees_a_key(batch))
    *batch_axis, queries, heads, _ = call.query.shape
    shapes = call.query.shape, *[(*batch_axis, 1, queries, heads)] * 2
    return [result.shaped(shape) for result, shape in zip(results, shapes)]


def forward(arguments: Sequence[Any], gives_statistics: bool) -> Results:
    call = Call(*arguments)
    if refusal := call.refusal():
        return refusal
    output, *statistics = _attended(call)

    def outputs() -> Iterator[Expected]:
        yield output
        yield _attended(call._replace(value=None))[0]

    assert call.value is not None
    either = output if call.value.bits.equal(call.key.bits) else OneOf(outputs(), _VALUE)
    if not gives_statistics:
        return either, *[Undefined("the call does not ask for the softmax's statistics")] * 2
    if call.sinks is None:
        return either, *statistics
    return either, *(OneOf(two, _SINK) for two in zip(statistics, _attended(call._replace(sinks=None))[1:]))


def saved_tokens(call: Call, given: Sequence[Operand]) -> list[torch.Tensor]:
    """Of dOut, out, softmaxMax and softmaxSum."""
    return [*map(tokens_of, given[:2]), *(one.wide.reshape(-1, call.query.shape[-2], 1) for one in given[2:])]


def backward(arguments: Sequence[Any], given: Sequence[Operand]) -> Results:
    call = Call(*arguments)
    if refusal := call.refusal():
        return refusal
    if call.value is not None and not call.value.bits.equal(call.key.bits):
        return Undefined("the page supports only a value that equals the key")
    tokens, saved, size = call.tokens(), saved_tokens(call, given), call.query.shape[-1]
    dq, dk, dv = (Result(one.shape) for one in tokens)
    for group, batch in call.batches(tokens):
        try:
            of_query, of_key, of_value = gradients(
                batch, Saved(*(taken(one, group.queries) for one in saved))
            )
        except OtherForwardError:
            return Undefined("the softmax's statistics are not those of these queries and keys")
        if call.value is None:  # each bound covers the roundings of a sum, and so one more
            of_key = Estimate(
                *(
                    torch.cat([one[..., :size] + other, one[..., size:]], -1)
                    for one, other in zip(of_key, of_value)
                )
            )
        dq.put(group.queries, of_query, _sees_a_key(batch))
        dk.put(group.keys, of_key)
        dv.put(group.keys, of_value)
    parts = (
        (dq, call.query, slice(size)),
        (dk, call.key, slice(size)),
        (dv, call.value, slice(size)),
        (dq, call.query_rope, slice(size, None)),
        (dk, call.key_rope, slice(size, None)),
    )
    absent = Undefined("the call lacks the input of this gradient")
    return tuple(
        absent if one is None else result.shaped(one.shape, columns) for result, one, columns in parts
    )
