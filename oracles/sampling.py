"""Operators that draw evenly, or by given chances."""

import math
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    PART_OF_COMPLEX,
    Categorical,
    Chooser,
    Continuous,
    Discrete,
    Exact,
    Expected,
    OneOf,
    Operand,
    Permutation,
    Question,
    Scalar,
    Tensor,
    Undefined,
    ceil_div,
    fits,
    float_limits,
    integer_range,
    is_complex,
    is_float,
    is_floating,
    roundoff,
)

ENOUGH_DRAWS = 4096  # for an ordinary call to show its distribution
_BELOW_ZERO = Question(
    "How are integers below 0 drawn?", ("each with the same chance", "by truncating a real number")
)
_Intervals = list[tuple[float, float]]
# Away from 0 and narrow, so that even one draw tells.
_NARROW: _Intervals = [(8, 9), (16, 18), (40, 45), (100, 112), (-72, -64), (-1100, -1000), (2.4, 2.7)]
_NARROW += [(0.001, 0.0011), (2**24 + 1, 2**24 + 9), (2**40, 2**40 + 2**37)]
_ANY: _Intervals = [(0, 1), (0, 1), (-1, 1), (0, 2), (0, 10), (3, 100), (-5, 0), (-50, 60), (0, 255), (7, 7)]
_ANY += [(0, 2**24), (0, 2**40), (-0.05, 0.05), (2.4, 4.4), (-3.3, 0.1), (0, 1e-3), (0, 1e-30)]
_ANY += [(-3e4, 3e4), (-1e30, 1e30)]
_NARROW_WHOLE = [(8, 9), (1, 2), (16, 18), (40, 45), (100, 112), (120, 128), (-72, -64), (-1100, -1000)]
_NARROW_WHOLE += [(2**24 + 1, 2**24 + 9), (2**40 + 1, 2**40 + 4), (2**62 + 1, 2**62 + 8), (0, 1)]
_ANY_WHOLE = [(0, 2), (0, 2), (0, 3), (0, 10), (3, 100), (-5, 0), (-5, 5), (-128, 127), (0, 255), (0, 1000)]
_ANY_WHOLE += [(0, 32000), (0, 151936), (0, 2**24), (0, 2**31 - 1), (-(2**31), 2**31 - 1), (0, 2**40)]
_ANY_WHOLE += [(0, 2**63 - 1), (-(2**63), 2**63 - 1), (0, 1)]
_ONE_IN_BF16 = 0.9981  # so that a chance which is held in too few bits never fails
_CHANCES = (0.5, 0.1, 0.9, 0.15, 0.3, 0.8, 0.97, 0.003, 0, 1)
_HONEST_WEIGHT = 2.0**60  # it and its inverse are far from float32's limits


def uniform(x: Operand, low: float, high: float) -> Expected | Undefined:
    width = high - low
    if is_float(x):
        if math.isinf(width) or (x.dtype != "DOUBLE" and width > FLOAT32_MAX):
            return Undefined("to - from overflows")
        return Continuous(lambda z: z.clamp(0, 1), lambda level: level, low, width, low, high)
    if not width:
        return Exact(torch.full(x.shape, int(low)))
    # The header converts a real number, which float32 may have rounded up to `high` once in a long while.
    slack = 8 * roundoff("FLOAT") * max(abs(low), abs(high)) / width
    even = Discrete(
        lambda n: ((n + 1 - low) / width).clamp(max=1),
        lambda level: low + (level * width).floor(),
        low,
        high,
        slack=slack,
    )
    truncated = Discrete(
        lambda n: ((n + (n >= 0) - low) / width).clamp(max=1),
        lambda level: (low + level * width).trunc(),
        low,
        high,
        slack=slack,
    )
    return even if low >= 0 else OneOf([even, truncated], _BELOW_ZERO)


def wants_narrow(choose: Chooser, x: Tensor, enough: int = ENOUGH_DRAWS) -> bool:
    """An ordinary call with too few draws to show its distribution gets a narrow one."""
    return (choose.plan.data == "random" and x.numel < enough) or choose.chance(0.15)


def uniform_interval(choose: Chooser, x: Tensor) -> dict[str, Any]:
    pool = _NARROW if wants_narrow(choose, x) else _ANY
    held = [pair for pair in pool if all(fits(end, x) for end in pair)]
    low, high = choose.pick([pair for pair in held if not is_float(x) or _has_room(*pair, x.dtype)])
    return {"from": low, "to": high}


def _has_room(low: float, high: float, dtype: str) -> bool:
    _, normal, epsilon = float_limits(dtype)
    return low == high or high - low > max(normal, 4 * epsilon * abs(high))


def outside_interval(_: np.random.Generator, x: Operand, low: float, high: float) -> dict[str, torch.Tensor]:
    """What the tensor holds before, so that an element which is left unwritten does not pass for a draw."""
    beyond = [
        one for one in (high + abs(high) + 3, low - abs(low) - 3) if math.isfinite(one) and fits(one, x)
    ]
    before = x.wide.real.double()
    return {"selfRef": before.masked_fill(before.isfinite(), float(beyond[0]))} if beyond else {}


def largest_whole(dtype: str) -> int:
    """Up to which a dtype holds every whole number."""
    if is_floating(dtype):
        return int(2 / float_limits(PART_OF_COMPLEX.get(dtype, dtype)).epsilon)
    return integer_range(dtype)[1]


def whole_numbers(x: Tensor, low: int = 0, end: int | None = None) -> Expected | Undefined:
    """Below `end`; by default, all that the dtype holds from 0 on."""
    end = largest_whole(x.dtype) + 1 if end is None else end
    width = end - low
    if is_floating(x.dtype) and max(-low, end - 1) > largest_whole(x.dtype):
        if is_complex(x):
            return Undefined("the page does not say how a complex draw is rounded")
        return Continuous(lambda z: z.clamp(0, 1), lambda level: level, low, float(width), low, end - 1)
    # The remainder of a random word favours the first values, by this much in all.
    words = 2**32 if width <= 2**32 else 2**64
    favoured = words % width
    origin = low if width < 2**53 else 0
    first, count = float(low - origin), float(width)
    return Discrete(
        lambda n: ((n + 1 - first) / count).clamp(max=1),
        lambda level: first + (level * count).floor(),
        first,
        first + count - 1,
        slack=favoured * (width - favoured) / (width * words),
        origin=origin,
    )


def whole_interval(choose: Chooser, x: Tensor) -> dict[str, Any]:
    def is_held(low: int, end: int) -> bool:
        is_exact = not is_floating(x.dtype) or max(-low, end - 1) <= largest_whole(x.dtype)
        return fits(low, x) and fits(end - 1, x) and (is_exact or (is_float(x) and low == 0))

    pool = _NARROW_WHOLE if wants_narrow(choose, x) else _ANY_WHOLE
    low, end = choose.pick([pair for pair in pool if is_held(*pair)])
    return {"from": low, "to": end}


def permutation() -> Expected:
    return Permutation()


def permutation_length(choose: Chooser, dtype: str) -> dict[str, Any]:
    most = min(largest_whole(dtype) + 1, 2**31 - 1)
    length = choose.naming("n").size(1, most)
    if choose.plan.rest in ("small", "plain") and not choose.plan.sizes and choose.chance(0.6):
        length = min(length + choose.between(100, ENOUGH_DRAWS), most)
    return {"n": length}


def chance_slack(*dtypes: str) -> float:
    """A chance, and the number that it is compared with, may be rounded to any float of the call."""
    return max(float_limits(dtype).epsilon for dtype in dtypes if is_float(dtype))


def bernoulli(x: Tensor, prob: Scalar | Operand) -> Expected:
    """The elements of a tensor of chances go with those of the output in flat order, as far as they reach."""
    if isinstance(prob, Scalar):
        chance = torch.tensor(float(prob.value.real), dtype=torch.float64)
    else:
        given = prob.wide.reshape(-1)[: x.numel]
        chance = torch.cat([given, given.new_full([x.numel - len(given)], math.nan)]).reshape(x.shape)
    free = ~((chance >= 0) & (chance <= 1))
    chance = chance.masked_fill(free, 0)
    return Discrete(
        lambda n, p: 1 - p * (n < 1),
        lambda level, p: level >= 1 - p,
        chance == 1,
        chance > 0,
        [chance],
        chance_slack(x.dtype, prob.dtype),
        free if free.any() else None,
    )


def bernoulli_chance(choose: Chooser, x: Tensor) -> dict[str, Any]:
    is_certain = wants_narrow(choose, x) and choose.chance(0.6)
    return {"prob": choose.pick((1, 1, 0) if is_certain else _CHANCES)}


def telling_chances(
    rng: np.random.Generator, x: Operand, prob: Operand, in_place: bool = False
) -> dict[str, torch.Tensor]:
    """Of too few draws to show a distribution, nearly all are made certain."""
    fitted = outside_interval(rng, x, 0, 1) if in_place else {}
    if x.numel < ENOUGH_DRAWS:
        chances = prob.wide
        fitted["prob"] = chances.where(torch.as_tensor(rng.random(prob.shape) < 1 / 16), chances.round())
    elif rng.random() < 1 / 3:  # one chance for all, as in masking tokens, shows a repeated stream
        fitted["prob"] = torch.full(prob.shape, float(rng.choice([0.15, 0.5, 0.8, _ONE_IN_BF16])))
    return fitted


def multinomial(weights: Operand, replacement: bool) -> Expected:
    return Categorical(weights.wide, replacement, weights.dtype)


def multinomial_sizes(choose: Chooser, rank: int) -> dict[str, Any]:
    """An ordinary call gets enough draws to show its distribution, by more samples or by more rows."""
    shape, replacement = choose.naming("self").shape(rank), choose.chance(0.5)
    categories, plan = math.prod(shape[-1:]), choose.plan
    samples = choose.naming("numsamples").size(1, None if replacement else categories)
    is_aimed = any(slot.variable == "numsamples" for slot in plan.sizes)
    # The late draws of a long row say little in 16 bits, so ordinary data leaves them to the other classes.
    if not (replacement or is_aimed) and (categories < 20 or plan.data != "random") and choose.chance(0.3):
        samples = categories
    if plan.data == "random" and plan.rest == "small" and not plan.sizes:
        if replacement or rank < 2:
            replacement, samples = True, samples + ceil_div(ENOUGH_DRAWS, math.prod(shape[:-1]))
        else:
            shape = (shape[0] + ceil_div(ENOUGH_DRAWS, samples), *shape[1:])
    return {"self": shape, "numsamples": samples, "replacement": replacement}


def drawable_weights(
    rng: np.random.Generator, x: Operand, samples: int, replacement: bool
) -> dict[str, torch.Tensor]:
    """Every row gets as many weights above 0 as its draws need. A device may flush a subnormal one."""
    if not x.numel or not x.rank:
        return {}
    weights = x.wide.numpy()
    normal = float_limits(x.dtype).smallest_normal
    weights = np.where(weights < normal, 0, weights.clip(1 / _HONEST_WEIGHT, _HONEST_WEIGHT))
    # Where a stride of 0 repeats one element, any of them may be the one.
    needed = x.shape[-1] if 0 in (x.strides or ()) else 1 if replacement else samples
    first = ((weights == 0) + rng.random(x.shape)).argsort(axis=-1).argsort(axis=-1) < needed
    return {"self": torch.from_numpy(np.where(first & (weights == 0), 1, weights))}
