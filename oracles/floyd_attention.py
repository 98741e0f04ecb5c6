"""Floyd attention: the pair (n, m) attends to each k, through the pairs (n, k) and (k, m).

Scores have the axes B, H, N, M and K.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Operand,
    Undefined,
    counted,
    float_limits,
    sum_bound,
)

from .attention import UNIT, finite, settled
from .attention_weights import Weights, softmax
from .cube import Estimate

LANES = 8
_SCALING = 4  # roundoffs for the scale and its products
_SAME_FORWARD = 2.0**-6  # how far the logarithm of a saved total may be off, beyond the errors of the scores

Pair = Sequence[torch.Tensor]  # B, H, N, K, D and B, H, K, M, D


class Call(NamedTuple):
    query: Operand
    key1: Operand
    value1: Operand
    key2: Operand
    value2: Operand
    mask: Operand | None
    scale: float


def _sizes(pair: Pair) -> Pair:
    return [one.abs() for one in pair]


def _against(rows: torch.Tensor, pair: Pair) -> torch.Tensor:
    return rows @ pair[0].mT + torch.einsum("bhnmd,bhkmd->bhnmk", rows, pair[1])


def _mixed(weights: torch.Tensor, pair: Pair) -> torch.Tensor:
    return weights @ pair[0] + torch.einsum("bhnmk,bhkmd->bhnmd", weights, pair[1])


def _spread(weights: torch.Tensor, rows: torch.Tensor) -> Pair:
    return weights.mT @ rows, torch.einsum("bhnmk,bhnmd->bhkmd", weights, rows)


def _largest(pair: Pair) -> torch.Tensor:
    """B, H, N, M, D: over the keys."""
    return pair[0].abs().amax(3, keepdim=True) + pair[1].abs().amax(2, keepdim=True)


def _weights(call: Call, query: torch.Tensor, keys: Pair, dtype: str) -> Weights:
    scaled = query * call.scale
    scores, terms = _against(scaled, keys), 2 * query.shape[-1] + _SCALING
    errors = sum_bound(_against(scaled.abs(), _sizes(keys)), terms, "FLOAT")
    errors += terms * FLOAT32_TINY * abs(call.scale)
    if call.mask is not None:
        scores.masked_fill_(hidden := call.mask.wide != 0, -torch.inf)
        errors.masked_fill_(hidden, 0)
    return softmax(scores, errors, dtype)


def _spoilt_scores(call: Call, query: torch.Tensor, keys: Pair) -> torch.Tensor:
    reach = (query.abs() * (_largest(keys) + 1)).sum(-1, keepdim=True)
    return ~(reach * max(abs(call.scale), 1) < FLOAT32_MAX / 2)


def forward(arguments: Sequence[Any]) -> tuple[Close, ...]:
    """A hidden key may be multiplied by 0, so what is not finite spoils an output from any place."""
    call = Call(*arguments)
    query, *others = (one.wide for one in call[:5])
    keys, values = others[0::2], others[1::2]
    weights = _weights(call, finite(query), [*map(finite, keys)], call.query.dtype)
    spoilt, count = _spoilt_scores(call, query, keys) | weights.maximum.values.isinf(), keys[0].shape[3]
    overflows = ~(_largest(values) * count < FLOAT32_MAX / 2)
    output = _mixed(weights.values, values := [*map(finite, values)])
    # The second product doubles the terms of the sum.
    off = weights.off.add(weights.values, alpha=counted(count) * UNIT)
    bound = _mixed(off, _sizes(values)) + weights.spread * output.abs() + (2 * count + 2) * FLOAT32_TINY
    is_nan = query.isnan().any(-1, keepdim=True) & weights.maximum.values.isfinite()
    statistics = (
        Estimate(*(part.expand(*query.shape[:4], LANES) for part in settled(one, spoilt)))
        for one in (weights.maximum, weights.total)
    )
    results = *statistics, settled(Estimate(output, bound), spoilt | overflows, is_nan)
    return tuple(one.expected(None) for one in results)


def backward(arguments: Sequence[Any], saved: Sequence[Operand]) -> tuple[Close, ...] | Undefined:
    """Those of query, key1, value1, key2 and value2.

    A device may take the weights and the mean of their gradient from what was saved, or compute them again,
    so the distance between the two ways counts as an error. Weights and the scores' gradient may be rounded
    to the dtype, the latter before or after the scale.
    """
    call = Call(*arguments)
    query, *others = (one.wide for one in call[:5])
    keys, values, (gradient, output, maximum, total) = others[0::2], others[1::2], (one.wide for one in saved)
    largest, normal, epsilon = float_limits(call.query.dtype)
    weights = _weights(call, query, keys, "FLOAT")
    top, top_error = weights.maximum
    if not all(one.isfinite().all() for one in (top, gradient, output, *others)):
        return Undefined("a query sees no key, or an operand is not finite")
    mismatch = (maximum[..., :1] - top + (total[..., :1] / weights.total.values).log()).abs()
    if not (mismatch <= _SAME_FORWARD + 2 * top_error).all():
        return Undefined("the saved statistics are not those of this query and key")
    shares, terms = weights.values, 2 * query.shape[-1]
    off = weights.bound.addcmul_(shares, (mismatch + top_error + 2 * UNIT * top.abs()).expm1())

    changes = _against(gradient, values)
    change_errors = sum_bound(_against(gradient.abs(), _sizes(values)), terms, "FLOAT")
    mean, products = (shares * changes).sum(-1, keepdim=True), gradient * output
    mean_error = torch.maximum(
        (products.sum(-1, True) - mean).abs() + sum_bound(products.abs().sum(-1, True), terms, "FLOAT"),
        (off * changes.abs()).addcmul_(shares, change_errors).sum(-1, keepdim=True),
    )
    underflow = normal * epsilon / 2 + FLOAT32_TINY
    off += (shares + off).clamp_(max=underflow).add_(shares + off, alpha=epsilon / 2)
    errors = (off * changes.sub_(mean).abs()).addcmul_(shares + off, change_errors.add_(mean_error))
    slopes = changes.mul_(shares)
    most, scale = slopes.abs() + errors, abs(call.scale)
    errors += most.clamp(max=underflow / min(scale or 1, 1))
    summed = counted(2 * max(shares.shape[2:]))
    errors.add_(most, alpha=epsilon / 2 + (summed + 2 * _SCALING) * UNIT)
    off.add_(shares, alpha=(summed + _SCALING) * UNIT)

    dq = _mixed(slopes * call.scale, keys), _mixed(errors * scale, _sizes(keys))
    dk1, dk2 = zip(_spread(slopes * call.scale, query), _spread(errors * scale, query.abs()))
    dv1, dv2 = zip(_spread(shares, gradient), _spread(off, gradient.abs()))
    overflows = ~(most.amax((2, 3, 4), keepdim=True) * max(scale, 1) < largest)
    flushed = (summed + 2) * FLOAT32_TINY * max(scale, 1)
    return tuple(
        settled(Estimate(one, bound + flushed), overflows).expected(None)
        for one, bound in (dq, dk1, dv1, dk2, dv2)
    )
