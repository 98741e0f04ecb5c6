"""Operators that draw from the normal and the exponential distribution."""

import math
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Chooser,
    Continuous,
    Discrete,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Tensor,
    Undefined,
    fits,
    float_limits,
    is_bool,
    is_float,
    roundoff,
)

from .sampling import outside_interval, wants_narrow

# In deviations, and in means. Of 2^32 right draws, one lies further out less than once in 10^13 times.
_NORMAL_REACH, _EXPONENTIAL_REACH = 10, 64
_LEAST_UNIFORM = 2.0**-64  # above 0, of a generator of 64 bits
_ENOUGH_DRAWS = 1 << 14  # to show a deviation that is 10% off
_NARROW = [(20, 0.25), (100, 0.25), (-40, 0.125), (17.5, 0.02), (64, 0), (30.3, 0)]
_ANY = [(0, 1), (0, 1), (0, 0.02), (0, 0.02), (0, 0.006), (2, 1), (-1, 3), (1.2, 2.5), (0.5, 0.25), (60, 5)]
_ANY += [(0, 1000)]
_MOST_MEAN, _MOST_DEVIATION = 100, 8
_TO_WHOLE = Question("How does a normal draw become an integer?", ("it is truncated", "it is rounded"))


def _of_each(parameter: Operand | float, out: Tensor) -> torch.Tensor:
    if isinstance(parameter, Operand):
        return parameter.wide.expand(out.shape).contiguous()
    return torch.tensor(parameter, dtype=torch.float64)


def normal(out: Tensor, mean: Operand | float, deviation: Operand | float) -> Expected | Undefined:
    location, scale = _of_each(mean, out), _of_each(deviation, out)
    if not ((scale >= 0) & (location.abs() + _NORMAL_REACH * scale < FLOAT32_MAX)).all():
        return Undefined("a deviation is negative, or a draw may overflow")
    if not is_float(out):
        return _whole_normal(out, float(location), float(scale))
    scale = scale.abs()  # it may be -0
    reach, ndtr, ndtri = _NORMAL_REACH * scale, torch.special.ndtr, torch.special.ndtri
    return Continuous(ndtr, ndtri, location, scale, location - reach, location + reach)


def _whole_normal(out: Tensor, mean: float, deviation: float) -> Expected | Undefined:
    """The page calls it discrete, and does not say how it is made so."""
    error = 8 * roundoff("FLOAT") * (abs(mean) + _NORMAL_REACH * deviation)
    reach = _NORMAL_REACH * deviation + error
    if is_bool(out):
        return Exact(torch.ones(out.shape)) if abs(mean) - reach >= 1 else Undefined("a draw may count as 0")
    low, high = math.floor(mean - reach), math.ceil(mean + reach)
    if not (fits(low, out) and fits(high, out)):
        return Undefined("the dtype may not hold a draw")
    if not deviation:
        return OneOf([Exact(torch.full(out.shape, whole(mean))) for whole in (int, round)], _TO_WHOLE)

    def made_whole(whole: Any, upper_end: Any) -> Discrete:
        return Discrete(
            lambda n: torch.special.ndtr((upper_end(n) - mean) / deviation),
            lambda level: whole(mean + deviation * torch.special.ndtri(level)),
            low,
            high,
            slack=error / deviation,
        )

    truncated = made_whole(torch.trunc, lambda n: n + (n >= 0))
    return OneOf([truncated, made_whole(torch.round, lambda n: n + 0.5)], _TO_WHOLE)


def normal_numbers(choose: Chooser, out: Tensor, names: tuple[str, ...] = ("mean", "std")) -> dict[str, Any]:
    """Those of the mean and the deviation that are no tensors."""
    pool = _NARROW if is_bool(out) or wants_narrow(choose, out, _ENOUGH_DRAWS) else _ANY
    held = [
        {"mean": mean, "std": deviation}
        for mean, deviation in pool
        if is_bool(out)
        or all(fits(int(mean + side * _NORMAL_REACH * (deviation + 0.2)), out) for side in (-1, 1))
    ]
    chosen = choose.pick(held)
    return {name: chosen[name] for name in names}


def normal_tensors(
    _: np.random.Generator, out: Tensor, mean: Operand | float, deviation: Operand | float
) -> dict[str, torch.Tensor]:
    """Few draws get means far from 0 and small deviations. Many get deviations that 16 bits resolve."""
    is_few, fitted = out.numel < _ENOUGH_DRAWS, {}
    if isinstance(mean, Operand):
        means = mean.wide.clamp(-_MOST_MEAN, _MOST_MEAN)
        if is_few:
            means = 4 * means + torch.tensor(20.0).copysign(means)
        elif not isinstance(deviation, Operand):
            means = means * min(deviation or 1, 1) / 2
        fitted["mean"] = means
    if isinstance(deviation, Operand):
        deviations = deviation.wide.clamp(max=_MOST_DEVIATION)
        fitted["std"] = deviations / 32 if is_few else deviations + 1
    return fitted


def outside_normal(
    rng: np.random.Generator, x: Operand, mean: float, deviation: float
) -> dict[str, torch.Tensor]:
    reach = _NORMAL_REACH * deviation
    if is_bool(x):
        return {"selfRef": torch.zeros(x.shape)}
    return outside_interval(rng, x, *np.trunc([mean - reach, mean + reach]).tolist())


def exponential(x: Tensor, rate: float) -> Expected | Undefined:
    """Samplers divide by a draw, so it is never 0 unless it may underflow."""
    if not FLOAT32_TINY * _EXPONENTIAL_REACH < rate < 1 / FLOAT32_TINY:
        return Undefined("lambda or a draw leaves the range of float32")
    return Continuous(
        lambda z: -torch.expm1(-z.clamp(min=0)),
        lambda level: -torch.log1p(-level),
        scale=1 / rate,
        low=0.0,
        high=_EXPONENTIAL_REACH / rate,
        nonzero=_LEAST_UNIFORM / rate > float_limits(x.dtype).smallest_normal,
    )
