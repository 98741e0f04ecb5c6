"""One step of gradient descent with momentum."""

import numpy as np
import torch

from aclnn_cts.compare import Bits, Expected, Operand, Undefined

from .estimate import Estimate, exact, in_any_arrangement, inverse, negated, plus, times, unknown_where


def unscaled(grad: Operand, scale: Operand | None) -> Estimate:
    return exact(grad.wide) if scale is None else times(exact(grad.wide), inverse(exact(scale.wide.item())))


def decayed(slope: Estimate, var: Operand, decay: Estimate) -> Estimate:
    """With L2 regularisation. A decay of 0 may be skipped, which shows on a weight that is not finite."""
    total = plus(slope, times(exact(var.wide), decay))
    return unknown_where(total, ~var.wide.isfinite() & (decay.value == 0))


def step(
    var: Operand,
    grad: Operand,
    buffer: Operand | None,
    scale: Operand | None,
    settings: tuple[float, ...],
    nesterov: bool,
    maximize: bool,
    is_first: bool,
) -> tuple[Expected, ...] | Undefined:
    if scale is not None and scale.wide.item() == 0:
        return Undefined("the scale is 0")
    decay, momentum, rate, dampening = (exact(float(np.float32(one))) for one in settings)
    plain = unscaled(grad, scale)
    slope = velocity = decayed(negated(plain) if maximize else plain, var, decay)
    if buffer is not None and not is_first:
        velocity = plus(times(exact(buffer.wide), momentum), times(slope, plus(exact(1), negated(dampening))))
        velocity = unknown_where(velocity, ~buffer.wide.isfinite() & (momentum.value == 0))
    final = plus(slope, times(velocity, momentum)) if nesterov else velocity
    weight = plus(exact(var.wide), negated(times(final, rate)))
    new_var, new_grad, new_buffer = (in_any_arrangement(one, var.shape) for one in (weight, plain, velocity))
    return new_var, Bits(grad.bits) if scale is None else new_grad, new_buffer


def some_scale(rng: np.random.Generator, scale: Operand | None) -> dict[str, torch.Tensor]:
    if scale is None:
        return {}
    return {"gradScaleOptional": torch.full(scale.shape, float(rng.choice([1, 2, 3, 0.5, 128])))}
