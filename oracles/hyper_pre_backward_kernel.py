"""The gradients of a hyper-connection's projection by autograd in float32, at the values that were saved."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def _single(one: Operand | torch.Tensor) -> torch.Tensor:
    return one if isinstance(one, torch.Tensor) else one.wide.float()


def _change(value: torch.Tensor) -> torch.Tensor:
    """Zero, with the gradient of `value`."""
    return value - value.detach()


def gradients(
    planted: Set[str],
    x: Operand,
    phi: Operand,
    alpha: Operand,
    of_input: Operand,
    of_post: Operand,
    of_mixing: Operand | torch.Tensor,
    inverse_rms: Operand,
    product: Operand,
    pre: Operand,
    post: Operand | torch.Tensor,
    gamma: Operand | None,
    carried: Operand | None,
    epsilon: float,
) -> tuple[torch.Tensor | None, ...]:
    n = x.shape[-2]
    given = x.wide, phi.wide, alpha.wide, torch.zeros(phi.shape[0])
    inputs = [
        one.float().requires_grad_() for one in (*given, gamma.wide if gamma else torch.ones(x.shape[-2:]))
    ]
    streams, weights, scales, shifts, factors = inputs
    r, mixed, gates, gains = map(_single, (inverse_rms, product, pre, post))
    r = r.reshape(x.shape[:-2])
    share = gates - (0 if "gate-epsilon-ignored" in planted else epsilon)
    with torch.enable_grad():
        if "rms-taken-for-constant" not in planted:
            r = r * (1 + r * r * _change((streams * streams).mean((-2, -1)))).rsqrt()
        scaled = (mixed + _change((streams * factors).flatten(-2) @ weights.T)) * r[..., None]
        parts = zip(scaled.split([n, n, n * n], -1), scales, shifts.split([n, n, n * n]))
        before, after, mixing = (_change(part * scale + shift) for part, scale, shift in parts)
        layer_input = ((gates + share * (1 - share) * before)[..., None] * streams).sum(-2)
        outputs = layer_input, gains * (1 - gains / 2) * after, mixing.reshape(of_mixing.shape)
        incoming = [_single(one) for one in (of_input, of_post, of_mixing)]
        of_x, *others, of_gamma = torch.autograd.grad(outputs, inputs, incoming)
    if carried is not None and "carried-gradient-lost" not in planted:
        of_x = of_x + carried.wide.float()
    return of_x, *others, None if gamma is None else of_gamma


def through_sinkhorn(
    planted: Set[str],
    of_input: Operand,
    of_post: Operand,
    of_mixing: Operand,
    x: Operand,
    phi: Operand,
    alpha: Operand,
    bias: Operand,
    pre: Operand,
    product: Operand,
    inverse_rms: Operand,
    sums: Operand,
    matrices: Operand,
    epsilon: float,
) -> tuple[torch.Tensor | None, ...]:
    n, norms, divisors = x.shape[-2], matrices.wide.float(), sums.wide.float()
    grad = of_mixing.wide.float().reshape(norms.shape[1:])
    for step in range(len(norms) - 1, 1 if "first-column-step-skipped" in planted else 0, -1):
        if step % 2:
            dots = torch.einsum("...ij,...ij->...j", grad, norms[step])
            grad = (grad - dots[..., None, :]) / divisors[step][..., None, :]
        else:
            dots = torch.einsum("...ij,...ij->...i", grad, norms[step])
            grad = (grad - dots[..., None]) / divisors[step][..., None]
    grad = torch.ops.aten._softmax_backward_data(grad, norms[0], -1, torch.float32)
    logits = product.wide.float() * inverse_rms.wide.float() * float(alpha.wide[1]) + bias.wide.float()
    post = 2 * logits[..., n : 2 * n].sigmoid()
    return gradients(
        planted,
        x,
        phi,
        alpha,
        of_input,
        of_post,
        grad,
        inverse_rms,
        product,
        pre,
        post,
        None,
        None,
        epsilon,
    )[:4]
