"""One step of AdamW."""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Bits,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    float_limits,
    rounded,
)

from .estimate import (
    UNIT,
    Estimate,
    exact,
    in_any_arrangement,
    inverse,
    negated,
    plus,
    root,
    times,
    unknown_where,
)
from .row_blocks import by_rows
from .transcendental import ROUNDOFFS

STEPS = (1, 1, 2, 3, 10, 100, 1000, 100000)


class Settings(NamedTuple):
    rate: float
    beta1: float
    beta2: float
    decay: float
    eps: float


def moving_average(old: torch.Tensor, new: torch.Tensor, beta: float) -> Estimate:
    """As the page writes it, or as a step from the old towards the new."""
    error = (old.abs() + (1 - beta) * new.abs()) * (5 * UNIT) + 4 * FLOAT32_TINY
    error.masked_fill_(old.abs() + new.abs() >= FLOAT32_MAX * (1 - 8 * UNIT), torch.inf)
    return Estimate(beta * old + (1 - beta) * new, error)


def greater(v: Estimate, greatest: Operand) -> Estimate:
    """The pages do not say whether a maximum keeps NaN."""
    value = torch.maximum(v.value, greatest.wide)
    return unknown_where(Estimate(value, v.error), value.isnan())


def _stepped(
    var: Operand,
    m: Operand,
    v: Operand,
    greatest: Operand | None,
    grad: Operand,
    maximize: bool,
    settings: Settings,
    powers: list[Estimate],
) -> list[Expected] | Undefined:
    """The weight, both moments, and the second moment that scales the step: under AMSGrad, the greater."""
    if not (0 <= settings.beta1 < 1 and 0 <= settings.beta2 < 1 and all(map(math.isfinite, settings))):
        return Undefined("a beta is outside [0, 1), or a setting is not finite")
    if (v.array < 0).any():
        return Undefined("a second moment is negative")
    unbias1, unbias2 = (inverse(plus(exact(1), negated(power))) for power in powers)
    # The second correction may have a root of its own, and there may be a division for each step.
    scale = times(exact(-settings.rate), unbias1, Estimate(exact(1).value, exact(8 * UNIT).value))
    kept = plus(exact(1), times(exact(-settings.rate), exact(settings.decay)))

    def of_block(
        _: slice, var: Operand, m: Operand, v: Operand, grad: Operand, *greatest: Operand
    ) -> list[Estimate]:
        slope = -grad.wide if maximize else grad.wide
        first = moving_average(m.wide, slope, settings.beta1)
        seconds = [moving_average(v.wide, slope * slope, settings.beta2)]
        seconds += [greater(seconds[0], one) for one in greatest]
        update = times(first, scale, inverse(plus(root(times(seconds[-1], unbias2)), exact(settings.eps))))
        weight = plus(times(exact(var.wide), kept), update)
        is_lost = ~update.error.isfinite() & ~first.value.isnan() & ~seconds[0].value.isnan()
        return [unknown_where(weight, is_lost), first, *seconds]

    operands = [one for one in (var, m, v, grad, greatest) if one is not None]
    has_infinity = any(np.isinf(one.array).any() for one in operands)
    results = [
        in_any_arrangement(one, var.shape, has_infinity) for one in by_rows(of_block, var.numel, *operands)
    ]
    return [*results[:3], results[-1]]


def by_powers(
    var: Operand,
    m: Operand,
    v: Operand,
    greatest: Operand | None,
    grad: Operand,
    maximize: bool,
    settings: tuple[Operand, ...],
    powers: tuple[Operand, ...],
) -> tuple[Expected, ...] | Undefined:
    """`powers` are those of the betas at the step before. The greater second moment replaces `v`."""
    numbers = Settings(*(one.wide.item() for one in settings))
    now = [
        times(exact(one.wide.item()), exact(beta))
        for one, beta in zip(powers, (numbers.beta1, numbers.beta2))
    ]
    results = _stepped(var, m, v, greatest, grad, maximize, numbers, now)
    return results if isinstance(results, Undefined) else (*results[:2], results[3])


def beta_power(beta: float, step: float) -> Estimate:
    """By exp(step * log(beta)), where the logarithm of a number near 1 may err by a roundoff of 1."""
    value = beta**step if beta > 0 else 0.0
    roundoffs = ROUNDOFFS * (1 - math.log(value)) + step if 0 < value < 1 else 0
    return Estimate(exact(value).value, exact(value * roundoffs * UNIT).value)


def by_step(
    var: Operand,
    m: Operand,
    v: Operand,
    greatest: Operand | None,
    grad: Operand,
    maximize: bool,
    settings: tuple[float, ...],
    step: Operand,
    amsgrad: bool,
) -> tuple[Expected | Undefined, ...] | Undefined:
    if not (count := step.wide.item()) > 0:
        return Undefined("the step is not above 0")
    numbers = Settings(*(float(np.float32(one)) for one in settings))
    powers = [beta_power(min(beta, 1), count) for beta in (numbers.beta1, numbers.beta2)]

    def stepped(greatest: Operand | None) -> list[Expected] | Undefined:
        return _stepped(var, m, v, greatest, grad, maximize, numbers, powers)

    results = stepped(greatest if amsgrad else None)
    if isinstance(results, Undefined) or amsgrad or greatest is None:
        return results if isinstance(results, Undefined) else tuple(results)

    def readings() -> Iterator[Expected]:
        yield Bits(greatest.bits)
        yield cast(list[Expected], stepped(greatest))[3]

    return *results[:3], OneOf(readings(), Question("without amsgrad, the maximum", ["stays", "is updated"]))


def near_the_update(rng: np.random.Generator, var: Operand, rate: float) -> dict[str, torch.Tensor]:
    """An update is about as large as the rate, and would vanish in the rounding of an ordinary weight."""
    greatest = float(var.wide.abs().max()) if var.numel else 0
    if not 0 < greatest < 2**24 or not rng.integers(4):
        return {}
    # FLOAT16 has no normal numbers much below this.
    return {"varRef": var.wide * (8 * max(abs(rate), 2**-9 if var.dtype == "FLOAT16" else 0) / greatest)}


def fitted_to_step(rng: np.random.Generator, var: Operand, rate: float) -> dict[str, torch.Tensor]:
    return near_the_update(rng, var, rate) | {"step": torch.tensor(int(rng.choice(STEPS)))}


def fitted_settings(rng: np.random.Generator, var: Operand) -> dict[str, torch.Tensor]:
    """Those of real training that the dtype holds, and larger ones under which every term shows."""

    def pick(*choices: float) -> torch.Tensor:
        held = rounded(torch.tensor(choices, dtype=torch.float64), var.dtype)
        held = held[
            (held < 1) & ((held >= float_limits(var.dtype).smallest_normal) | (torch.tensor(choices) == 0))
        ]
        return held[int(rng.integers(len(held)))]

    rate, beta1, beta2 = (
        pick(1e-3, 1e-3, 1e-5, 0.1, 0.5),
        pick(0.9, 0.9, 0.5, 0),
        pick(0.999, 0.95, 0.99, 0.6),
    )
    done = int(rng.choice(STEPS)) - 1
    return near_the_update(rng, var, float(rate)) | {
        "lr": rate,
        "beta1": beta1,
        "beta2": beta2,
        "beta1Power": beta1**done,
        "beta2Power": beta2**done,
        "weightDecay": pick(0.01, 0.1, 0.7, 0),
        "eps": pick(1e-8, 1e-8, 1e-6, 1e-3, 0.1),
    }
