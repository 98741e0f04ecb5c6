"""Grouped products as a device makes them, group after group, and the mistakes of such kernels."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand, ceil_div

from . import grouped_swiglu, quant_steps
from .grouped_call import BLOCK_DEPTHS, COUNTS, PAIRS, Arguments, Members, Span, as_product, part
from .grouped_matmul import FAST_GELU, GELU, RELU
from .scaled_product import ScaledProduct
from .scaled_product_kernel import computed

_ROW_TILE = 16
_GROUPS_IN_BUFFER = 128


def _entries(planted: Set[str], call: Arguments) -> Iterator[tuple[int, int]]:
    """Each group's expert and end."""
    sizes, end = call.sizes_by_shape, 0
    kind = call.list_kind if sizes is None else COUNTS
    entries: list[Any] = call.entries if sizes is None else sizes
    for place, entry in enumerate(entries):
        expert, number = entry if kind == PAIRS else (place, entry)
        is_count = kind == PAIRS or (
            kind == COUNTS and not (sizes is None and "counts-read-as-cumulative" in planted)
        )
        end = end + number if is_count else max(number, end)
        yield (place if "pairs-name-no-expert" in planted else expert), end


def _spans(planted: Set[str], call: Arguments) -> list[Span]:
    spans, start, entries = list[Span](), 0, list(_entries(planted, call))
    for place, (expert, end) in enumerate(entries):
        if call.sizes_by_shape is None:
            if place < len(entries) - 1 and end > start:
                end += "boundary-one-late" in planted
                end = ceil_div(end, _ROW_TILE) * _ROW_TILE if "boundary-rounded-to-tile" in planted else end
            elif place == len(entries) - 1 and "last-group-takes-the-rest" in planted:
                end = call.length
            end = min(max(end, start), call.length)
            if "empty-group-keeps-expert" in planted and call.list_kind != PAIRS:
                expert = sum(one.end > one.start for one in spans)
        spans.append(Span(expert, start, end))
        start = end
    if "last-group-unwritten" in planted and len(spans) > 1:
        spans.pop()
    return spans[:_GROUPS_IN_BUFFER] if "groups-past-the-buffer-lost" in planted else spans


def _of_previous_expert(members: Members | None) -> Members | None:
    if members and len(members) == 1:
        return [part(members[0], (torch.arange(members[0].shape[0]) - 1).clamp(min=0).numpy())]
    return members and [
        one if old.shape != one.shape else old for old, one in zip([members[0], *members], members)
    ]


def _misread(weight: Operand) -> Operand:
    """As if its last two axes lay in their own order."""
    return (
        weight if weight.contiguous else Operand(weight, weight.array.swapaxes(-1, -2).reshape(weight.shape))
    )


def _misplaced(planted: Set[str], call: Arguments) -> Arguments:
    if "scale-of-previous-expert" in planted and not (call.along_depth and call.mode in BLOCK_DEPTHS):
        call = call._replace(scale=_of_previous_expert(call.scale))
    if "bias-of-previous-expert" in planted:
        call = call._replace(bias=_of_previous_expert(call.bias))
    if "offset-of-previous-expert" in planted:
        call = call._replace(offset=_of_previous_expert(call.offset))
    if "weight-transposition-ignored" in planted:
        call = call._replace(weight=list(map(_misread, call.weight)))
    return call


def _product(planted: Set[str], call: Arguments, span: Span) -> ScaledProduct:
    product = as_product(call, span)
    if "token-scales-restart-in-group" in planted and call.token_scale and not call.along_depth:
        first = as_product(call, Span(span.expert, 0, span.end - span.start))
        product = product._replace(left=product.left._replace(scale=first.left.scale))
    if "depth-scales-not-spaced" in planted and call.along_depth and call.mode in BLOCK_DEPTHS:
        product = as_product(call, span._replace(expert=0))
    if "shift-correction-lost" in planted and call.mode == "A8W4":
        product = product._replace(inner_bias=None)
    return product


def _activated(planted: Set[str], values: torch.Tensor, activation: int) -> torch.Tensor:
    if "gelu-forms-swapped" in planted:
        activation = {GELU: FAST_GELU, FAST_GELU: GELU}.get(activation, activation)
    if activation == RELU:
        return values.relu()
    if activation == GELU:
        return functional.gelu(values, approximate="tanh")
    return values / (1 + (values * (-1.702 if activation == FAST_GELU else -1)).exp())


def _of_group(planted: Set[str], call: Arguments, span: Span) -> torch.Tensor:
    product = _product(planted, call, span)
    if not call.activation:
        return computed(planted, product)
    if "activation-before-token-scale" in planted and (tokens := product.left.scale) is not None:
        unscaled = computed(planted, product._replace(left=product.left._replace(scale=None)))
        return _activated(planted, unscaled, call.activation) * tokens.float()
    return _activated(planted, computed(planted, product), call.activation)


def _results(planted: Set[str], call: Arguments) -> list[torch.Tensor]:
    """What no group writes holds 1."""
    dtype = torch.int64 if call.out[0].dtype == "INT32" else torch.float32
    results, call = [torch.ones(one.shape, dtype=dtype) for one in call.out], _misplaced(planted, call)
    for place, span in enumerate(_spans(planted, call)):
        if call.scene in ("apart", "split", "depths"):
            target = results[place].view(-1, results[place].shape[-1])
        else:
            target = results[0][span.expert if call.along_depth else slice(span.start, span.end)]
        if span.end > span.start:
            values = _of_group(planted, call, span)[: len(target), : target.shape[-1]]
            target[: len(values), : values.shape[-1]] = values
        elif "empty-depth-group-unwritten" not in planted:
            target.zero_()
    return results


def listed_rows(planted: Set[str], call: Arguments) -> int:
    return max(span.end for span in _spans(planted, call))


def beside_the_rest(planted: Set[str], call: Arguments, result: torch.Tensor, out: Operand) -> torch.Tensor:
    """The rows past the group list are those that `out` had."""
    used, whole = listed_rows(planted, call), out.wide
    whole[:used] = result[:used]
    if "rows-past-list-cleared" in planted:
        whole[used:] = 0
    if "last-tile-written-whole" in planted:
        whole[used : used + -used % 16] = result[used : used + -used % 16]
    return whole


def products(planted: Set[str], arguments: Sequence[Any], keeps_rest: bool = False) -> list[torch.Tensor]:
    call = Arguments(*arguments)
    results, out = _results(planted, call), call.out[0]
    if out.dtype == "INT8":
        results = [quant_steps.converted(planted, one, "INT8") for one in results]
    if keeps_rest and call.scene in ("stacked", "weights") and isinstance(out, Operand):
        return [beside_the_rest(planted, call, results[0], out)]
    return results


def gated(planted: Set[str], product: torch.Tensor) -> torch.Tensor:
    product = product.bfloat16().float() if "product-in-bfloat16" in planted else product
    gate, linear = (
        (product[:, ::2], product[:, 1::2]) if "halves-interleaved" in planted else product.chunk(2, -1)
    )
    if "halves-swapped" in planted:
        gate, linear = linear, gate
    return functional.silu(gate) * linear


def swiglu(planted: Set[str], arguments: Sequence[Any], *outputs: Operand) -> tuple[torch.Tensor, ...]:
    (product,) = _results(planted, call := grouped_swiglu.as_grouped(arguments))
    results = quant_steps.symmetric(planted, gated(planted, product), "INT8")
    return tuple(
        beside_the_rest(planted, call, result.reshape(out.shape), out)
        for result, out in zip(results, outputs)
    )
