"""What FusedInferAttentionScore, and the older APIs for prompts and for decoding, must give."""

from collections.abc import Sequence
from typing import Any

import torch

from aclnn_cts.compare import Exact, Expected, Filled, OneOf, Operand, Question, Undefined

from .attention import unknown
from .attention_batch import Batch
from .infer_bounds import attend_part
from .infer_call import Call

_BIAS = Question("when the position bias is added", ("after the scale", "before the scale"))
_SINK = Question("whether the log-sum-exp counts the sink", ("it does", "it does not"))


def _with_infinities_hidden(batch: Batch) -> Batch:
    """A bias of -inf is how ggml hides a key."""
    if batch.bias is None or not (hidden := batch.bias.isneginf()).any():
        return batch
    return batch._replace(
        bias=batch.bias.masked_fill(hidden, 0),
        hidden=hidden if batch.hidden is None else hidden | batch.hidden,
    )


def _sees_a_key(batch: Batch) -> torch.Tensor:
    sees = torch.zeros(*batch.query.shape[:3], 1, dtype=torch.bool)
    for piece, unseen in batch.pieces():
        piece.put(sees, ~unseen.all(-1, keepdim=True))
    return sees


def _expected(call: Call, out: Operand, bias_scale: float) -> list[Expected]:
    """As `attend_part` lists them. Padding, and a query that sees no key, have no content."""
    tokens = call.of_output(torch.empty(out.shape, device="meta")).shape[:2]
    rows = (tokens[1], call.heads, 1) if call.is_packed else (tokens[0], call.heads, tokens[1], 1)
    shapes = out.shape, *[rows] * (1 if call.sink is None else 2)
    views = call.of_output, call.of_statistic, call.of_statistic
    results = [(unknown(shape), torch.zeros(shape, dtype=torch.bool)) for shape in shapes]
    sink = None if call.sink is None else call.sink.wide.view(1, -1, 1, 1)
    for part in call.parts(call.tensors()):
        batch = _with_infinities_hidden(part.batch._replace(bias_scale=bias_scale))
        sees, estimates = _sees_a_key(batch), attend_part(part._replace(batch=batch), call.is_fast, sink)
        for (whole, filled), view, own in zip(results, views, estimates):
            for into, one in zip((*whole, filled), (*own, sees.expand(own.values.shape))):
                part.queries.put(view(into), one)
    return [Filled(whole.expected(None), filled) for whole, filled in results]


def _without_keys(out: Operand) -> Expected:
    return Exact(torch.zeros(out.shape, dtype=torch.float64))


def fused(
    arguments: Sequence[Any], out: Operand, statistic: Operand | None, empty_gives_infinity: bool
) -> tuple[Expected | Undefined, ...] | Undefined:
    """`statistic` is softmaxLse, if the call asks for it."""
    call, unused = Call(*arguments), Undefined("the page gives softmaxLse no content in this call")
    if not (out.numel and call.key[0].numel):
        if statistic is None or not empty_gives_infinity:
            return _without_keys(out), unused
        return _without_keys(out), Exact(torch.full(statistic.shape, torch.inf, dtype=torch.float64))
    if why := call.why_undefined():
        return Undefined(why)
    output, *logarithms = _expected(call, out, bias_scale=1)
    if statistic is None:
        return output, unused
    return output, OneOf(logarithms, _SINK) if logarithms[1:] else logarithms[0]


def with_either_bias(arguments: Sequence[Any], out: Operand) -> Expected | Undefined:
    """For the older APIs, whose design notes scale the bias with the scores."""
    call = Call(*arguments)
    if not (out.numel and call.key[0].numel):
        return _without_keys(out)
    if why := call.why_undefined():
        return Undefined(why)
    options = (_expected(call, out, bias_scale)[0] for bias_scale in (1, call.scale))
    return next(options) if call.bias is None else OneOf(options, _BIAS)
