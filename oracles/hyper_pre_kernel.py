"""A hyper-connection's gates and its mixing matrix in float32."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

_TILE = 96


def _iterated(
    planted: Set[str], logits: torch.Tensor, epsilon: float, rounds: int
) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
    epsilon = 0 if "sinkhorn-epsilon-ignored" in planted else epsilon
    powers = (logits - logits.amax(-1, keepdim=True)).exp()
    sums = [powers.sum(-1, keepdim=True)]
    matrices = [powers / sums[0] + epsilon]
    axes = ([-2, -1] * rounds)[:-1]
    for axis in [-3 - axis for axis in axes] if "rows-and-columns-swapped" in planted else axes:
        sums.append(matrices[-1].sum(axis, keepdim=True) + epsilon)
        matrices.append(matrices[-1] * sums[-1].reciprocal())
    return matrices, [one.flatten(-2) for one in sums]


def doubly_stochastic(
    planted: Set[str], x: Operand, epsilon: float, rounds: int
) -> tuple[torch.Tensor, None, None]:
    return _iterated(planted, x.wide.float(), epsilon, rounds)[0][-1], None, None


def pre(
    planted: Set[str],
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    gamma: Operand | None,
    norm_epsilon: float,
    gate_epsilon: float,
    in_hf32: bool,
) -> tuple[torch.Tensor, ...]:
    streams, weights, scales, shifts = (one.wide.float() for one in (x, phi, alpha, bias))
    n = x.shape[-2]
    measured = streams[..., :1, :] if "rms-of-first-stream" in planted else streams
    inverse_rms = (measured.square().mean((-2, -1)) + norm_epsilon).rsqrt()
    left = (streams if gamma is None else streams * gamma.wide.float()).flatten(-2)
    if in_hf32 or "product-always-in-hf32" in planted:
        left, weights = (
            (one.contiguous().view(torch.int32) & -8192).view(torch.float32) for one in (left, weights)
        )
    if "product-misses-tail" in planted and left.shape[-1] > _TILE:
        left = left * (torch.arange(left.shape[-1]) < left.shape[-1] // _TILE * _TILE)
    product = torch.nn.functional.linear(left, weights)
    scaled = product * inverse_rms[..., None]
    gates = (scaled[..., :n] * scales[0] + shifts[:n]).sigmoid()
    gates += 0 if "gate-epsilon-ignored" in planted else gate_epsilon
    gains = 2 * (scaled[..., n : 2 * n] * scales[1] + shifts[n : 2 * n]).sigmoid()
    if len(scales) == 2:
        gains, mixing = gains + gate_epsilon, torch.zeros(*gains.shape, n)
    else:
        mixing = (scaled[..., 2 * n :] * scales[2] + shifts[2 * n :]).unflatten(-1, (n, n))
    return (gates[..., None] * streams).sum(-2), gains, mixing, inverse_rms, product, gates


def pre_sinkhorn(
    planted: Set[str],
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    rounds: int,
    gate_epsilon: float,
    norm_epsilon: float,
    saves: bool,
) -> tuple[torch.Tensor | None, ...]:
    layer_input, gains, logits, inverse_rms, product, gates = pre(
        planted, x, phi, alpha, bias, None, norm_epsilon, gate_epsilon, False
    )
    matrices, sums = _iterated(planted, logits, gate_epsilon, rounds)
    saved = gates, product, inverse_rms[..., None], torch.stack(sums), torch.stack(matrices)
    return layer_input, gains, matrices[-1].flatten(-2), *(saved if saves else [None] * 5)
