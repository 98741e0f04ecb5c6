"""Adam in its first form, with an average of the weights, on lists, and with moments of eight bits."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Expected, OneOf, Operand, Question, Satisfies, Undefined

from . import sgd
from .adam import STEPS, Settings, beta_power, fitted_to_step, greater, moving_average, near_the_update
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

BLOCK = 256

_OUTSIDE = Undefined("a beta is outside [0, 1), a second moment is negative, or the step is not above 0")
_MOMENTS = Question("the moments", ["are updated", "stay"])
_MAXIMUM = Question("the maximum is of", ["the second moment", "the corrected second moment"])
# A correction may have a root of its own, and there may be a division for each step.
_REARRANGED = Estimate(exact(1).value, exact(8 * UNIT).value)


def _setting(number: float) -> Estimate:
    """A double, which may be rounded to float32."""
    return Estimate(exact(number).value, exact(abs(float(np.float32(number)) - number)).value)


def _is_defined(settings: Settings, v: torch.Tensor, step: float = 1) -> bool:
    has_betas = 0 <= settings.beta1 < 1 and 0 <= settings.beta2 < 1
    return has_betas and all(map(math.isfinite, settings)) and step > 0 and not (v < 0).any()


def _average(old: Estimate, new: Estimate, beta: float) -> Estimate:
    value, error = moving_average(old.value, new.value, beta)
    inherited = (
        abs(beta) * old.error + abs(1 - beta) * new.error + _setting(beta).error * (old.most + new.most)
    )
    return Estimate(value, error + inherited * (1 + 8 * UNIT))


def _moments(m: Estimate, v: Estimate, slope: Estimate, settings: Settings) -> tuple[Estimate, Estimate]:
    return _average(m, slope, settings.beta1), _average(v, times(slope, slope), settings.beta2)


def _corrections(settings: Settings, step: float) -> list[Estimate]:
    return [inverse(plus(exact(1), negated(beta_power(beta, step)))) for beta in settings[1:3]]


def _weight(
    var: Operand, first: Estimate, second: Estimate, factor: Estimate, settings: Settings
) -> Estimate:
    """After a step of `first` times `factor` over the root of `second`, and decoupled decay."""
    rate = negated(_setting(settings.rate))
    update = times(
        first, times(rate, factor, _REARRANGED), inverse(plus(root(second), _setting(settings.eps)))
    )
    weight = plus(times(exact(var.wide), plus(exact(1), times(rate, _setting(settings.decay)))), update)
    return unknown_where(weight, ~update.error.isfinite() & ~first.value.isnan() & ~second.value.isnan())


def original(
    tensors: Sequence[Operand], numbers: Sequence[Operand], powers: Sequence[Operand], nesterov: bool
) -> tuple[Expected, ...] | Undefined:
    """Both corrections go into the rate, so eps meets the second moment as it is."""
    var, m, v, grad = tensors
    rate, beta1, beta2, eps = (one.wide.item() for one in numbers)
    settings, slope = Settings(rate, beta1, beta2, 0, eps), exact(grad.wide)
    if not _is_defined(settings, v.wide) or not all(0 <= one.wide.item() < 1 for one in powers):
        return _OUTSIDE
    first, second = _moments(exact(m.wide), exact(v.wide), slope, settings)
    left1, left2 = (plus(exact(1), exact(-one.wide.item())) for one in powers)
    direction = _average(first, slope, beta1) if nesterov else first
    weight = _weight(var, direction, second, times(root(left2), inverse(left1)), settings)
    saved = [
        OneOf([in_any_arrangement(new, var.shape), Bits(old.bits)], _MOMENTS)
        for new, old in ((first, m), (second, v))
    ]
    return in_any_arrangement(weight, var.shape), *saved


def fitted_original(rng: np.random.Generator, var: Operand) -> dict[str, torch.Tensor]:
    """Those of real training, and larger ones under which every term shows."""
    rate, beta1, beta2, eps, step = (
        torch.tensor(rng.choice(choices))
        for choices in (
            [1e-3, 1e-5, 0.1, 0.5],
            [0.9, 0.9, 0.5, 0],
            [0.999, 0.95, 0.6],
            [1e-8, 1e-3, 0.1],
            STEPS,
        )
    )
    numbers = {"lr": rate, "beta1": beta1, "beta2": beta2, "epsilon": eps}
    return (
        near_the_update(rng, var, float(rate))
        | numbers
        | {"beta1Power": beta1**step, "beta2Power": beta2**step}
    )


def with_average(
    tensors: Sequence[Operand],
    step: Operand,
    numbers: Sequence[float],
    ema_decay: float,
    is_decoupled: bool,
    is_corrected: bool,
) -> tuple[Expected, ...] | Undefined:
    var, m, v, average, grad = tensors
    settings, slope, count = Settings(*numbers), exact(grad.wide), step.wide.item() if is_corrected else 1
    if not _is_defined(settings, v.wide, count):
        return _OUTSIDE
    if not is_decoupled:
        slope, settings = sgd.decayed(slope, var, _setting(settings.decay)), settings._replace(decay=0)
    first, second = _moments(exact(m.wide), exact(v.wide), slope, settings)
    unbias1, unbias2 = _corrections(settings, count) if is_corrected else (exact(1), exact(1))
    weight = _weight(var, first, times(second, unbias2), unbias1, settings)
    results = weight, first, second, _average(exact(average.wide), weight, ema_decay)
    return tuple(in_any_arrangement(one, var.shape) for one in results)


def fitted_average(
    rng: np.random.Generator, var: Operand, average: Operand, rate: float
) -> dict[str, torch.Tensor]:
    """The average is about as large as the weights, or they would not show in it."""
    fitted = fitted_to_step(rng, var, rate)
    if "varRef" in fitted and (size := var.wide.abs().max()) > 0:
        fitted["sRef"] = average.wide * (fitted["varRef"].abs().max() / size)
    return fitted


def of_member(
    tensors: Sequence[Operand],
    greatest: Operand | None,
    step: Operand,
    scale: Operand | None,
    found: Operand | None,
    numbers: Sequence[float],
    amsgrad: bool,
    maximize: bool,
) -> tuple[Expected, ...] | Undefined:
    """The weight, the gradient, both moments and their maximum."""
    var, grad, m, v = tensors
    kept = [Bits(one.bits) for one in (*tensors, greatest or v)]
    if found is not None and found.wide.item() != 0:
        if found.wide.item() != 1:
            return Undefined("foundInf is neither 0 nor 1")
        question = Question("a skipped step's gradients", ["stay", "are cleared"])
        return kept[0], OneOf([kept[1], Exact(torch.zeros_like(grad.wide))], question), *kept[2:]
    settings, count = Settings(*numbers), step.wide.item()
    if not _is_defined(settings, v.wide, count):
        return _OUTSIDE

    def expected(one: Estimate) -> Expected:
        return in_any_arrangement(one, var.shape)

    plain = sgd.unscaled(grad, scale)
    first, second = _moments(exact(m.wide), exact(v.wide), negated(plain) if maximize else plain, settings)
    unbias1, unbias2 = _corrections(settings, count)
    saved: Expected = kept[1]
    if scale is not None:
        saved = OneOf([saved, expected(plain)], Question("scaled gradients", ["stay", "are unscaled"]))
    if greatest is None or not amsgrad:
        weight = expected(_weight(var, first, times(second, unbias2), unbias1, settings))
        unused = [] if greatest is None else [expected(greater(second, greatest))]
        return weight, saved, expected(first), expected(second), OneOf([kept[4], *unused])
    maxima = greater(second, greatest), greater(times(second, unbias2), greatest)
    weights = (
        expected(_weight(var, first, one, unbias1, settings))
        for one in (times(maxima[0], unbias2), maxima[1])
    )
    return (
        OneOf(weights, _MAXIMUM),
        saved,
        expected(first),
        expected(second),
        OneOf(map(expected, maxima), _MAXIMUM),
    )


def fitted_members(
    rng: np.random.Generator,
    weights: Sequence[Operand],
    scale: Operand | None,
    found: Operand | None,
    rate: float,
) -> dict[str, Any]:
    """Each member is at a step of its own."""
    each = [fitted_to_step(rng, one, rate) for one in weights]
    # A skipped step computes nothing, so no long list is spent on it.
    skips = len(weights) <= 8 and rng.integers(3) == 0
    flag = {} if found is None else {"foundInfOptional": torch.tensor(float(skips))}
    return {
        "paramsRef": [fitted.get("varRef", one.wide) for fitted, one in zip(each, weights)],
        "stateSteps": [fitted["step"] for fitted in each],
        **sgd.some_scale(rng, scale),
        **flag,
    }


def _by_element(of_blocks: torch.Tensor, like: Operand) -> torch.Tensor:
    return of_blocks.repeat_interleave(BLOCK)[: like.numel].reshape(like.shape)


def _block_maxima(values: torch.Tensor) -> torch.Tensor:
    return (
        torch.nn.functional.pad(values.reshape(-1), (0, -values.numel() % BLOCK)).reshape(-1, BLOCK).amax(-1)
    )


def _requantised(moment: Estimate, codes: Operand, table: torch.Tensor) -> tuple[Expected, Expected]:
    """The codes and each block's greatest size. The page's binary search may end on either neighbour."""
    greatest = Estimate(_block_maxima(moment.value.abs()), _block_maxima(moment.error))
    greatest = unknown_where(greatest, ~greatest.most.isfinite())
    share = times(moment, inverse(Estimate(*(_by_element(one, codes) for one in greatest))))
    unknown = ~share.most.isfinite()
    value, error = unknown_where(share, unknown)
    below = (torch.searchsorted(table, (value - error).contiguous(), right=True) - 1).clamp(min=0)
    above = torch.searchsorted(table, (value + error).contiguous()).clamp(max=len(table) - 1)
    nearest = torch.searchsorted((table[1:] + table[:-1]) / 2, value.contiguous())

    def is_neighbour(got: torch.Tensor) -> torch.Tensor:
        return (table[got] >= table[below]) & (table[got] <= table[above])

    return Satisfies(Exact(nearest, free=unknown), is_neighbour), greatest.expected()


def of_eight_bits(
    var: Operand,
    grad: Operand,
    states: Sequence[Sequence[Operand]],
    step: Operand,
    numbers: Sequence[float],
    grad_scale: float,
) -> tuple[Expected, ...] | Undefined:
    """`states` has the codes, the table and the blocks' maxima of each moment."""
    if not all((table.wide.diff() >= 0).all() for _, table, _ in states):
        return Undefined("a table does not ascend")
    m, v = (
        times(exact(table.wide[codes.wide]), exact(_by_element(maxima.wide, var)))
        for codes, table, maxima in states
    )
    settings, count = Settings(*numbers), step.wide.item()
    if not _is_defined(settings, v.value, count):
        return _OUTSIDE
    first, second = _moments(m, v, times(exact(grad.wide), _setting(grad_scale)), settings)
    unbias1, unbias2 = _corrections(settings, count)
    weight = _weight(var, first, times(second, unbias2), unbias1, settings)
    codes, maxima = zip(
        *(_requantised(new, old[0], old[1].wide) for new, old in zip((first, second), states))
    )
    return in_any_arrangement(weight, var.shape), *codes, *maxima


def fitted_eight_bits(rng: np.random.Generator, var: Operand, rate: float) -> dict[str, torch.Tensor]:
    """Tables that are even or crowd towards 0, every code, and blocks of unlike sizes."""
    power, blocks = int(rng.choice([1, 3, 3])), -(-var.numel // BLOCK)
    return fitted_to_step(rng, var, rate) | {
        "qmapM": torch.linspace(-1, 1, 256, dtype=torch.float64) ** power,
        "qmapV": torch.linspace(0, 1, 256, dtype=torch.float64) ** power,
        **{name: torch.as_tensor(rng.integers(256, size=var.shape)) for name in ("mRef", "vRef")},
        **{name: torch.as_tensor(2 ** rng.uniform(-3, 3, blocks)) for name in ("absmaxMRef", "absmaxVRef")},
    }
