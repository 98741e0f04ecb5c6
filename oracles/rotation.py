"""Rotary position embedding of the last axis: which elements pair up, and how far a result may be off.

The modes are `half`, `interleave`, `quarter` and `interleave-half`. Tensors are wide, and broadcast.
"""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import Close, Expected, Operand, Partly, float_limits, roundoff

from .estimate import Estimate, held_in

_UNIT = roundoff("FLOAT")


def _pairs(size: int, mode: str) -> tuple[torch.Tensor, torch.Tensor]:
    """For each place of the result: the element under the cosine, and the one under the sine, which is ~i
    for element i negated.
    """
    places = torch.arange(size)
    if mode == "interleave-half":
        even, odd = places[::2], places[1::2]
        return torch.cat((even, odd)), torch.cat((~odd, even))
    apart = max({"half": size // 2, "quarter": size // 4, "interleave": 1}[mode], 1)
    return places, torch.where(places // apart % 2 == 0, ~(places + apart), places - apart)


def _signed(places: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.where(places < 0, ~places, places), torch.where(places < 0, -1, 1)


def factors(x: torch.Tensor, mode: str) -> tuple[torch.Tensor, torch.Tensor]:
    """What the cosine multiplies, and what the sine does."""
    straight, crossed = _pairs(x.shape[-1], mode)
    partners, signs = _signed(crossed)
    return x[..., straight], x[..., partners] * signs


def sum_of_two(first: torch.Tensor, second: torch.Tensor, dtype: str) -> Close:
    """Of two products. The pages write tensor expressions, so each may be rounded to `dtype`, or flushed."""
    largest, normal, epsilon = float_limits(dtype)
    one, other = first.abs(), second.abs()
    bound = (one + other) * (epsilon / 2 + _UNIT) + one.clamp(max=normal) + other.clamp(max=normal)
    overflows = ((one > largest) & one.isfinite()) | ((other > largest) & other.isfinite())
    return Close(first + second, bound, free=overflows)


def rotated(x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, mode: str, dtype: str) -> Close:
    straight, crossed = factors(x, mode)
    return sum_of_two(straight * cos, crossed * sin, dtype)


def rotated_estimate(x: Estimate, cos: torch.Tensor, sin: torch.Tensor, mode: str, dtype: str) -> Close:
    """Of what an earlier step computed, and may have rounded to `dtype`."""
    errors = held_in(x, dtype).error.masked_fill(x.value.isnan(), 0)
    result = rotated(x.value.masked_fill(~errors.isfinite(), 0), cos, sin, mode, dtype)
    straight, crossed = factors(errors, mode)
    carried = (straight * cos.abs() + (crossed * sin).abs()) * (1 + float_limits(dtype).epsilon)
    assert result.free is not None
    return Close(result.values, result.bound + carried, free=result.free | ~carried.isfinite())


def rotated_back(dy: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, mode: str, dtype: str) -> Close:
    """The gradient of x: each product returns to the element that it was made of."""
    straight, crossed = _pairs(dy.shape[-1], mode)
    partners, signs = _signed(crossed)
    return sum_of_two(
        (dy * cos)[..., straight.argsort()], (dy * (sin * signs))[..., partners.argsort()], dtype
    )


def alternating_sections(pairs: int, sections: Sequence[int]) -> torch.Tensor:
    """The section of each pair where the three take turns. The first has all that the others leave."""
    places = torch.arange(pairs)
    return torch.where(places // 3 < torch.tensor(sections)[places % 3], places % 3, 0)


def heads_rotated(
    x: Operand, heads: tuple[int, ...], cos: torch.Tensor, sin: torch.Tensor, mode: str
) -> Expected:
    """x is viewed in the shape `heads`. Past the length of the tables, a head keeps its bits."""
    size = cos.shape[-1]
    result = rotated(x.wide.reshape(heads)[..., :size], cos, sin, mode, x.dtype)
    if size < heads[-1]:
        return Partly(x.bits, torch.arange(x.numel).reshape(heads)[..., :size], result)
    assert isinstance(result.bound, torch.Tensor)
    assert result.free is not None
    return Close(
        result.values.reshape(x.shape), result.bound.reshape(x.shape), free=result.free.reshape(x.shape)
    )
