"""FlashAttentionScore and its relatives on the tiled kernels, with the mistakes that only they can make."""

from collections.abc import Sequence, Set
from itertools import accumulate
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import attention_gradient_kernel, attention_kernel
from .attention_layout import lengths_of
from .flash import with_saved
from .flash_call import CUT_LEFT_UP, CUT_RIGHT_DOWN, LANES, LEFT_UP, RIGHT_DOWN, Call


def _as_understood(planted: Set[str], call: Call) -> Call:
    if "lengths-of-next-sequence" in planted and call.is_packed:
        lengths = lengths_of(call.query_ends), lengths_of(call.key_ends)
        query_ends, key_ends = (list(accumulate([*own[1:], own[0]])) for own in lengths)
        call = call._replace(query_ends=query_ends, key_ends=key_ends)
    if "cut-sequence-taken-as-whole" in planted:
        call = call._replace(
            mode={CUT_RIGHT_DOWN: RIGHT_DOWN, CUT_LEFT_UP: LEFT_UP}.get(call.mode, call.mode)
        )
    if "statistics-always-by-token" in planted:
        call = call._replace(orders=["TN"])
    if "statistics-never-by-token" in planted:
        call = call._replace(orders=["NT in each sequence"])
    if "sink-ignored" in planted and call.sink is not None:
        call = call._replace(sink=call.sink.holding(torch.full(call.sink.shape, -torch.inf)))
    if "rotary-part-ignored" in planted and call.key_rope is not None:
        call = call._replace(key_rope=call.key_rope.holding(torch.zeros(call.key_rope.shape)))
    return call


def attended(planted: Set[str], call: Call) -> attention_kernel.Computed:
    """The statistics have the call's `statistics_shape`."""
    shapes = call.output_shape, call.statistics_shape, call.statistics_shape
    results = attention_kernel.Computed(*map(torch.zeros, shapes))
    for part in call.parts(call.tensors()):
        places = part.queries, part.statistics, part.statistics
        for whole, place, own in zip(results, places, attention_kernel.attend(planted, part.batch)):
            place.put(whole, own)
    return results


def forward(planted: Set[str], arguments: Sequence[Any]) -> tuple[torch.Tensor | None, ...]:
    call = _as_understood(planted, Call(*arguments))
    output, maximum, total = attended(planted, call)
    if "maximum-saved-unscaled" in planted:
        maximum = maximum / call.scale
    maximum, total = (call.stored(one, call.orders[0]) for one in (maximum, total))
    if "total-in-first-lane-only" in planted:
        total.view(-1, LANES)[:, 1:] = 0
    return maximum, total, None, output


def backward(
    planted: Set[str], arguments: Sequence[Any], saved: Sequence[Operand], fields: Sequence[str]
) -> tuple[torch.Tensor | None, ...]:
    call = _as_understood(planted, Call(*arguments))
    results = call.zero_gradients(torch.float32)
    if "keys-without-queries-not-cleared" in planted:
        results[2] += 1
    for part, own in with_saved(call, saved, call.orders[0]):
        computed = attention_gradient_kernel.gradients(planted, part.batch, own)
        for whole, place, one in zip(results, (part.queries, part.keys, part.keys), computed):
            place.put(whole, one)
        for whole, one in zip(results[3:], computed[3:]):
            whole += one
    return tuple(map(call.by_field(results).get, fields))
