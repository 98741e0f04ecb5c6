"""The step of a hyper-connection that projects the normalised streams to gates, and makes a layer's input."""

import math
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Expected,
    Filled,
    OneOf,
    Operand,
    Question,
    Undefined,
    sum_bound,
)

from .estimate import UNIT, Estimate, exact, held_in, inverse, plus, root, summed, times
from .hyper_sinkhorn import normalised

_TERMS = 256
_HF32_PRODUCT = (1 + 2.0**-10) ** 2 - 1  # both operands keep ten or more fraction bits


class _Projection(NamedTuple):
    """Each has a row for each token."""

    inverse_rms: Estimate
    product: Estimate
    pre: Estimate
    post: Estimate
    mixing: Estimate | None
    layer_input: Estimate


def moderate(rng: np.random.Generator, phi: Operand) -> dict[str, torch.Tensor]:
    """Small weights keep the gates from saturating, and few of them keep a long sum's bound low."""
    depth = max(phi.shape[-1], 1)
    kept = torch.from_numpy(rng.random(phi.shape) * depth < _TERMS)
    return {"phi": torch.where(kept, phi.wide * 2.0 ** -math.ceil(math.log2(min(depth, _TERMS)) / 2 + 1), 0)}


def sigmoid(x: Estimate) -> Estimate:
    """It rises, so the ends of the interval bound it. An exponential, a sum and a quotient round."""
    slip = x.error + x.value.abs().clamp(max=200) * (2 * UNIT)
    value, low, high = (one.sigmoid() for one in (x.value, x.value - slip, x.value + slip))
    error = torch.maximum(high - value, value - low) + high * (14 * UNIT) + FLOAT32_TINY
    return Estimate(value, error.masked_fill_(~slip.isfinite(), torch.inf))


def _constant(value: float) -> Estimate:
    return held_in(exact(value), "FLOAT")


def _projected(
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    gamma: Operand | None,
    norm_epsilon: float,
    gate_epsilon: float,
    in_hf32: bool = False,
) -> _Projection:
    streams = x.wide.flatten(0, -3)
    n, flat, weights = x.shape[-2], streams.flatten(1), phi.wide.T
    squares = flat.square().sum(1, keepdim=True)
    total = Estimate(squares, sum_bound(squares, flat.shape[1], "FLOAT"))
    inverse_rms = inverse(root(plus(times(total, _constant(1 / flat.shape[1])), _constant(norm_epsilon))))

    left = flat if gamma is None else flat * gamma.wide.flatten()
    sizes = left.abs() @ weights.abs()
    # Two more roundings: by gamma, and of streams that are normalised first. Any operand may be flushed.
    error = sum_bound(sizes, weights.count_nonzero(0) + 2, "FLOAT")
    error += FLOAT32_TINY * (weights.abs().sum(0) + left.abs().sum(1, keepdim=True))
    error.masked_fill_((left.abs() > FLOAT32_MAX).any(1, keepdim=True), torch.inf)
    product = Estimate(left @ weights, error + sizes * _HF32_PRODUCT if in_hf32 else error)

    scales = alpha.wide.repeat_interleave(torch.tensor([n, n, n * n][: alpha.numel]))
    logits = plus(times(product, inverse_rms, exact(scales)), exact(bias.wide))
    before, after, mixing = (
        Estimate(logits.value[:, part], logits.error[:, part])
        for part in (slice(n), slice(n, 2 * n), slice(2 * n, None))
    )
    pre, post = plus(sigmoid(before), _constant(gate_epsilon)), times(sigmoid(after), exact(2.0))
    if alpha.numel == 2:
        post = plus(post, _constant(gate_epsilon))
    gated = times(Estimate(pre.value[..., None], pre.error[..., None]), exact(streams))
    return _Projection(
        inverse_rms, product, pre, post, mixing if alpha.numel == 3 else None, summed(gated, 1)
    )


def _close(x: Estimate, *shape: int) -> Close:
    """The pages do not say what becomes of a token that is not finite."""
    value, error = x.value.reshape(shape), x.error.reshape(shape)
    return Close(value, error, free=~(value + error).isfinite())


def pre(
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    gamma: Operand | None,
    norm_epsilon: float,
    gate_epsilon: float,
    in_hf32: bool,
) -> tuple[Close, ...]:
    *tokens, n, hidden = x.shape
    found = _projected(x, phi, alpha, bias, gamma, norm_epsilon, gate_epsilon, in_hf32)
    zeros = torch.zeros(*tokens, n, n, dtype=torch.float64)
    return (
        _close(found.layer_input, *tokens, hidden),
        _close(found.post, *tokens, n),
        _close(found.mixing or Estimate(zeros, zeros), *tokens, n, n),
        _close(found.inverse_rms, *tokens),
        _close(found.product, *tokens, phi.shape[0]),
        _close(found.pre, *tokens, n),
    )


def pre_sinkhorn(
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    rounds: int,
    gate_epsilon: float,
    norm_epsilon: float,
    saves: bool,
) -> tuple[Expected | Undefined, ...]:
    *tokens, n, hidden = x.shape
    found = _projected(x, phi, alpha, bias, None, norm_epsilon, gate_epsilon)
    assert found.mixing is not None
    logits = Estimate(*(one.reshape(-1, n, n) for one in found.mixing))
    readings = [
        normalised(logits, epsilon, rounds) for epsilon in dict.fromkeys((gate_epsilon, norm_epsilon))
    ]
    question = Question("Which epsilon do Sinkhorn's steps add?", ["hcEps", "normEps"])
    last = [_close(Estimate(value[-1], error[-1]), *tokens, n * n) for (value, error), _ in readings]
    results = (
        _close(found.layer_input, *tokens, hidden),
        _close(found.post, *tokens, n),
        OneOf(last, question if len(last) > 1 else None),
    )
    if not saves:
        return *results, *[Undefined("needBackward is false")] * 5
    steps = 2 * rounds, *tokens, n
    divides = (torch.arange(2 * rounds) > 0).reshape(-1, 1, 1, 1).expand(steps)
    return (
        *results,
        _close(found.pre, *tokens, n),
        _close(found.product, *tokens, phi.shape[0]),
        _close(found.inverse_rms, *tokens, 1),
        Filled(OneOf([_close(sums, *steps) for _, sums in readings]), divides),
        OneOf([_close(matrices, *steps, n) for matrices, _ in readings]),
    )
