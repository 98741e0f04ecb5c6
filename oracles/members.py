"""What the operators on tensor lists do otherwise than those on one tensor."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    EachOf,
    Exact,
    Expected,
    OneOf,
    Operand,
    Question,
    Scalar,
    is_integer,
    rounded,
)

from . import binary, cast, division, transcendental, unary


def _by_member(
    oracle: Callable[..., Expected],
    lists: Sequence[Sequence[Operand]],
    scalars: Operand,
    outs: Sequence[Operand],
) -> list[Expected]:
    numbers = [Scalar(one, scalars.dtype) for one in scalars.wide.flatten().tolist()]
    return [oracle(*inputs, out.dtype, out) for *inputs, out in zip(*lists, numbers, outs, strict=True)]


def add_products(
    lists: Sequence[Sequence[Operand]], scalars: Operand, outs: Sequence[Operand]
) -> list[Expected]:
    return _by_member(binary.add_product, lists, scalars, outs)


def add_quotients(
    lists: Sequence[Sequence[Operand]], scalars: Operand, outs: Sequence[Operand]
) -> list[Expected]:
    return _by_member(division.add_quotient, lists, scalars, outs)


def asin(x: Operand) -> Expected:
    """Unlike aclnnAsin's, this page does not let BF16 go through FLOAT16."""
    angle = x.wide.asin()
    return transcendental.within(angle, angle.abs(), x.dtype)


def copy(x: Operand, out: Operand) -> Expected:
    return Bits(x.bits) if out.dtype == x.dtype else cast.converted(x.wide, out.dtype, torch.tensor(False))


def negative(x: Operand, out: Operand, wraps: bool) -> Expected:
    return Exact(rounded(-x.wide, x.dtype)) if wraps and is_integer(x) else unary.negative(x, out)


def exponential(name: str, x: Operand, out: Operand) -> Expected:
    """`exp` or `expm1`. No page says how a result becomes an integer, or what one that is too large gives."""
    if not is_integer(x):
        of_floats: Callable[..., Expected] = getattr(transcendental, name)
        return of_floats(x, out)
    values = getattr(torch, name)(x.wide.double())
    options = (
        Exact(whole.clamp(max=2**31).long(), free=cast.outside(whole, out.dtype))
        for whole in (values.trunc(), values.round())
    )
    return EachOf(
        *options, question=Question("a result becomes an integer", ["by truncation", "by rounding"])
    )


def _half_away(x: torch.Tensor) -> torch.Tensor:
    return torch.where(x.frac().abs() == 0.5, x.trunc() + x.sign(), x.round())


def _inexact_to_odd(x: torch.Tensor) -> torch.Tensor:
    return torch.where(x.floor() % 2 == 1, x.floor(), x.ceil())


def _tie_to_odd(x: torch.Tensor) -> torch.Tensor:
    return torch.where(x.frac().abs() == 0.5, _inexact_to_odd(x), x.round())


_Roundings = dict[str, Callable[[torch.Tensor], torch.Tensor]]
_ROUNDINGS: dict[int, _Roundings] = {
    1: {"to even": torch.round},
    2: {"down": torch.floor},
    3: {"up": torch.ceil},
    4: {"away from zero": _half_away},
    5: {"towards zero": torch.trunc},
    6: {"every fraction to odd": _inexact_to_odd, "ties to odd": _tie_to_odd},
}
# The page rounds "if precision is lost", which a whole number does to a fraction and the same dtype does not.
_OTHER_MODES: _Roundings = {"to even": torch.round, "not at all": torch.clone}


def round_by_mode(x: Operand, mode: Scalar) -> Expected:
    if is_integer(x):
        return Bits(x.bits)
    number = int(mode.value.real)
    ways = _ROUNDINGS.get(number, _OTHER_MODES)
    options = [Exact(function(x.wide), arithmetic=True) for function in ways.values()]
    subject = f"mode {number}" if number in _ROUNDINGS else "an unnamed mode"
    return OneOf(options, Question(f"{subject} rounds", list(ways))) if options[1:] else options[0]


def some_mode(rng: np.random.Generator) -> dict[str, torch.Tensor]:
    return {"roundMode": torch.tensor(int(rng.choice([*_ROUNDINGS, *_ROUNDINGS, 0, 7])))}
