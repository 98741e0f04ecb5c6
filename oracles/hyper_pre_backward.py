"""The gradients of a hyper-connection's projection, from what the forward call saved."""

import numpy as np
import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined

from .estimate import Estimate, contracted, exact, held_in, negated, plus, reshaped, summed, times


def saved(
    rng: np.random.Generator, x: Operand, phi: Operand, alpha: Operand, gamma: Operand | None, epsilon: float
) -> dict[str, torch.Tensor]:
    """What a forward call gives, under weights that keep its gates from saturating."""
    n, flat = x.shape[-2], x.wide.flatten(-2)
    weights = phi.holding(phi.wide / (4 * flat.shape[-1] ** 0.5)).wide
    product = (flat if gamma is None else flat * gamma.wide.flatten()) @ weights.T
    inverse_rms = (flat.square().mean(-1) + 1e-6).rsqrt()
    logits = (product * inverse_rms[..., None])[..., : 2 * n] * alpha.wide[:2].repeat_interleave(n)
    gates = (logits + torch.from_numpy(rng.uniform(-1, 1, 2 * n))).sigmoid()
    return {
        "phi": weights,
        "invRms": inverse_rms,
        "hMix": product,
        "hPre": gates[..., :n] + epsilon,
        "hPost": 2 * gates[..., n:],
    }


def _joined(parts: list[Estimate]) -> Estimate:
    errors = [part.error.expand_as(part.value) for part in parts]
    return Estimate(torch.cat([part.value for part in parts], -1), torch.cat(errors, -1))


def gradients(
    x: Operand,
    phi: Operand,
    alpha: Operand,
    of_input: Operand,
    of_post: Operand,
    of_mixing: Operand | Estimate,
    inverse_rms: Operand,
    product: Operand,
    pre: Operand,
    post: Operand | Estimate,
    gamma: Operand | None,
    carried: Operand | None,
    epsilon: float,
) -> tuple[Expected | Undefined, ...]:
    n, hidden = x.shape[-2:]
    tokens = inverse_rms.numel

    def rows(one: Operand | Estimate) -> Estimate:
        return reshaped(one, tokens, -1) if isinstance(one, Estimate) else exact(one.wide.reshape(tokens, -1))

    flat, r, mixed, gates, gains = map(rows, (x, inverse_rms, product, pre, post))
    incoming = reshaped(rows(of_input), tokens, 1, hidden)
    weights = exact(1.0 if gamma is None else gamma.wide.flatten())
    open_share = plus(gates, exact(-epsilon))
    of_gates = summed(times(incoming, reshaped(flat, tokens, n, hidden)), -1)
    of_logits = _joined(
        [
            times(of_gates, open_share, plus(exact(1.0), negated(open_share))),
            times(rows(of_post), gains, plus(exact(1.0), Estimate(-gains.value / 2, gains.error / 2))),
            rows(of_mixing),
        ]
    )
    sizes = [n, n, n * n]
    whole = times(of_logits, mixed, r)
    parts = zip(whole.value.split(sizes, 1), whole.error.split(sizes, 1))
    of_alpha = _joined([reshaped(summed(reshaped(Estimate(*part), -1), 0), 1) for part in parts])

    of_scaled = times(of_logits, exact(alpha.wide.repeat_interleave(torch.tensor(sizes))))
    of_product = times(of_scaled, r)
    of_weighted = contracted(of_product, phi.wide)
    of_phi = times(contracted(Estimate(of_product.value.T, of_product.error.T), flat.value), weights)
    of_rms = reshaped(summed(times(of_scaled, mixed), -1), tokens, 1)
    slope = times(of_rms, r, r, r, held_in(exact(-1 / (n * hidden)), "FLOAT"))
    direct = reshaped(times(incoming, reshaped(gates, tokens, n, 1)), tokens, -1)

    def of_x(measured: Estimate) -> Expected:
        terms = [direct, times(of_weighted, weights), times(slope, measured)]
        terms += [] if carried is None else [rows(carried)]
        return summed(_joined([reshaped(term, *x.shape, 1) for term in terms]), -1).expected()

    first, last = of_x(flat), Undefined("gamma is null")
    others = of_phi.expected(), of_alpha.expected(), summed(of_logits, 0).expected()
    if gamma is None:
        return first, *others, last
    question = Question("What does the gradient through the RMS multiply?", ["x", "x * gamma"])
    of_gamma = reshaped(summed(times(flat, of_weighted), 0), n, hidden)
    return OneOf([first, of_x(times(flat, weights))], question), *others, of_gamma.expected()
