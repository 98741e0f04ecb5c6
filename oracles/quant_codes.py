"""The right codes for a quotient that is known within a bound, and the float32 steps that lead to it."""

from collections.abc import Callable, Iterator

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Satisfies,
    Undefined,
    float_limits,
    integer_range,
    is_float,
    rounded,
    roundoff,
)

from .cube import Estimate

# A kernel may divide by the maximum, and take the reciprocal for the scale: four ulps for each.
TWO_DIVISIONS = 16 * roundoff("FLOAT")

# The largest value, the exponent of the smallest normal one, and the most fraction bits.
_FLOATS = {
    "FLOAT8_E4M3FN": (448.0, -6, 3),
    "FLOAT8_E5M2": (57344.0, -14, 2),
    "HIFLOAT8": (32768.0, -22, 3),
    "FLOAT4_E2M1": (6.0, 0, 1),
    "FLOAT4_E1M2": (1.75, 0, 2),
}
_NIBBLE_SHIFTS = torch.arange(0, 32, 4)

_Whole = Callable[[torch.Tensor], torch.Tensor]


def _ties_away(steps: torch.Tensor) -> torch.Tensor:
    return (steps.abs() + 0.5).floor().copysign(steps)


# How each mode finds a whole number of steps: the usual one, the least and the greatest that is right.
_ROUNDINGS: dict[str, tuple[_Whole, _Whole, _Whole]] = {
    "rint": (torch.round,) * 3,
    "round": (_ties_away,) * 3,
    "floor": (torch.floor,) * 3,
    "ceil": (torch.ceil,) * 3,
    "trunc": (torch.trunc,) * 3,
    # For a page that names no rule for ties.
    "nearest": (torch.round, lambda steps: (steps - 0.5).ceil(), lambda steps: (steps + 0.5).floor()),
    # No page says when this goes up.
    "hybrid": (_ties_away, torch.floor, torch.ceil),
}


def code_dtype(dtype: str) -> str:
    """An INT32 holds eight codes, the first in its lowest bits."""
    return "INT4" if dtype == "INT32" else dtype


def code_range(code: str) -> tuple[float, float]:
    return (-_FLOATS[code][0], _FLOATS[code][0]) if code in _FLOATS else integer_range(code)


def is_power_of_two(numbers: torch.Tensor) -> torch.Tensor:
    return torch.frexp(numbers).mantissa.abs() == 0.5


def _in_float32(values: torch.Tensor, carried: torch.Tensor) -> Estimate:
    """After one more operation. That adds no error to an exact result which float32 holds, so ties stay."""
    sizes, carried = values.abs(), carried.nan_to_num(torch.inf, torch.inf)
    is_exact = (carried == 0) & (values.float() == values)
    bound = carried + ((sizes + carried) * roundoff("FLOAT")).masked_fill_(is_exact | ~sizes.isfinite(), 0)
    bound = torch.where(sizes < FLOAT32_TINY, bound.maximum(sizes), bound)
    return Estimate(values, bound.masked_fill_(sizes.isfinite() & (sizes > FLOAT32_MAX), torch.inf))


def times(x: Estimate, factor: torch.Tensor) -> Estimate:
    return _in_float32(x.values * factor, torch.where(x.bound == 0, 0, x.bound * factor.abs()))


def plus(x: Estimate, term: torch.Tensor | None) -> Estimate:
    return x if term is None else _in_float32(x.values + term, x.bound)


def over(x: Estimate, scale: torch.Tensor, is_exact: torch.Tensor | None = None) -> Estimate:
    """By a division or a reciprocal, which both are exact for a power of two, unless `is_exact` denies it.

    The bound is infinite where the scale or its reciprocal is no normal number.
    """
    quotients, size = x.values / scale, scale.abs()
    is_exact = is_power_of_two(scale) if is_exact is None else is_exact & is_power_of_two(scale)
    share = torch.where(is_exact, 0, TWO_DIVISIONS)
    share = torch.where(x.values.abs() < FLOAT32_TINY, 1, share)
    is_normal = (size >= FLOAT32_TINY) & (size <= 1 / FLOAT32_TINY)
    return _in_float32(
        quotients,
        torch.where(is_normal, x.bound / size + quotients.abs().nan_to_num_(0, 0) * share, torch.inf),
    )


def stored(x: Estimate, dtype: str) -> Estimate:
    """Rounded to the dtype, which leaves no error unless the bound reaches a boundary. It may be flushed."""
    value, low, high = (rounded(one, dtype) for one in (x.values, x.values - x.bound, x.values + x.bound))
    bound = torch.maximum(high - value, value - low).nan_to_num_(torch.inf, torch.inf)
    is_small = value.abs() - bound < float_limits(dtype).smallest_normal
    return Estimate(value, torch.where(is_small, bound.maximum(value.abs()), bound))


def stored_or_not(x: Estimate, dtype: str) -> Iterator[Estimate]:
    """What a quantiser may get from the step that is fused to it."""
    yield x
    if dtype != "FLOAT":
        yield stored(x, dtype)


def of_close(result: Expected | Undefined) -> Estimate:
    """The first reading of another operator's oracle, before its last rounding."""
    usual = result
    while isinstance(usual, OneOf | EachOf):
        usual = next(usual.options)
    assert isinstance(usual, Close)
    bound = torch.as_tensor(usual.bound).expand_as(usual.values)
    return Estimate(usual.values, bound if usual.free is None else bound.masked_fill(usual.free, torch.inf))


def finite_only(values: torch.Tensor) -> Estimate:
    """For a page that does not say whether a maximum passes over what is not finite."""
    return Estimate(values, torch.zeros_like(values).masked_fill_(~values.isfinite(), torch.inf))


def _spacing(numbers: torch.Tensor, code: str) -> torch.Tensor:
    _, lowest, digits = _FLOATS[code]
    exponents = (torch.frexp(numbers).exponent - 1).clamp(min=lowest)
    if code == "HIFLOAT8":  # each further bit of the exponent is taken from the fraction
        exponents = exponents + sum((exponents.abs() >= first).int() for first in (4, 8, 16))
    return torch.exp2((exponents - digits).double())


def _code_of(numbers: torch.Tensor, code: str, whole: _Whole) -> torch.Tensor:
    numbers = numbers.nan_to_num(0).clamp_(*code_range(code))
    if code not in _FLOATS:
        return whole(numbers).long()
    spacing = _spacing(numbers, code)
    return whole(numbers / spacing) * spacing


def _in_eights(codes: torch.Tensor) -> torch.Tensor:
    return codes.unflatten(-1, (codes.shape[-1] // 8, 8))


def _packed(codes: torch.Tensor) -> torch.Tensor:
    return ((_in_eights(codes) & 15) << _NIBBLE_SHIFTS).sum(-1)


def _unpacked(words: torch.Tensor) -> torch.Tensor:
    return (((words[..., None] >> _NIBBLE_SHIFTS) & 15) ^ 8) - 8


def codes(
    quotients: Estimate, dtype: str, rounding: str = "nearest", packs: bool = True, may_overflow: bool = False
) -> Expected:
    """The quotients, rounded and saturated. Another code passes only if a number within the bound has it.

    `rounding` is rint (ties to even), round (ties away from 0), nearest (either), floor, ceil, trunc or
    hybrid. An INT32 is one code unless it `packs`. With `may_overflow`, an 8-bit float need not saturate.
    Nothing is demanded where a quotient is NaN, or its bound is not finite.
    """
    (values, bound), code = quotients, code_dtype(dtype) if packs else dtype
    free = values.isnan() | ~bound.isfinite()
    usually, down, up = _ROUNDINGS[rounding]

    def is_within_reach(got: torch.Tensor) -> torch.Tensor:
        have = (got if code == dtype else _unpacked(got)).reshape(values.shape)
        low, high = _code_of(values - bound, code, down), _code_of(values + bound, code, up)
        good = free | ((low <= have) & (have <= high))
        if is_float(code):
            good |= (have == 0) & (values.abs() - bound < float_limits(code).smallest_normal)
        if may_overflow and code in _FLOATS:
            overflowed = have.isnan() | (have == values.sign() * torch.inf)
            good |= overflowed & (values.abs() + bound > code_range(code)[1])
        return good if code == dtype else _in_eights(good).all(-1)

    usual = _code_of(values, code, usually)
    if code == dtype:
        return Satisfies(Exact(usual, free=free, arithmetic=True), is_within_reach)
    return Satisfies(Exact(_packed(usual), free=_in_eights(free).all(-1), arithmetic=True), is_within_reach)
