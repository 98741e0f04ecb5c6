"""The gradient of a router that normalises the sigmoids of its chosen experts."""

import torch

from aclnn_cts.compare import Expected, Operand, Undefined

from .estimate import (
    Estimate,
    exact,
    held_in,
    in_any_arrangement,
    inverse,
    negated,
    plus,
    reshaped,
    summed,
    times,
)
from .moe_dispatch import strays


def sigmoid_router(
    scores: Operand, grad: Operand, experts: Operand, factor: float, eps: float
) -> Expected | Undefined:
    if undefined := strays(experts, scores.shape[1]):
        return undefined
    places, chosen = experts.wide, exact(scores.wide.gather(1, experts.wide))
    scaled = times(exact(grad.wide), held_in(exact(factor), "FLOAT"))
    share = inverse(plus(reshaped(summed(chosen, 1), -1, 1), held_in(exact(eps), "FLOAT")))
    mean = reshaped(summed(times(chosen, share, scaled), 1), -1, 1)
    terms = times(plus(scaled, negated(mean)), share, chosen, plus(exact(1), negated(chosen)))

    def scattered(values: torch.Tensor) -> torch.Tensor:
        return values.new_zeros(scores.shape).scatter_add_(1, places, values)

    # An expert that is listed again adds a rounding for each time.
    repeats = (scattered(torch.ones_like(terms.value)) - 1).clamp(min=0).gather(1, places)
    errors = terms.error + (held_in(terms, "FLOAT").error - terms.error) * repeats
    return in_any_arrangement(Estimate(scattered(terms.value), scattered(errors)), scores.shape)
