"""x * (1 + scale) + shift, where each sequence has one row of scales and one of shifts."""

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined

from .estimate import UNIT, Estimate, exact, held_in, in_any_arrangement, plus, summed, times

_STEPS = Question("the steps are held", ["in float32", "in 16 bits"])
_FACTOR = Question("the input's gradient is scaled by", ["1 + scale", "scale"])


def per_sequence(row: Operand, x: torch.Tensor) -> torch.Tensor:
    return row.wide.reshape(*x.shape[:-2], 1, x.shape[-1])


def gain(scale: Operand, x: torch.Tensor, dtype: str = "FLOAT") -> Estimate:
    """1 + scale, which covers x + x * scale too."""
    factor = per_sequence(scale, x)
    return held_in(Estimate(1 + factor, factor.abs() * UNIT), dtype)


def scaled(x: Estimate, scale: Operand | None, dtype: str) -> Estimate:
    """With the steps held in `dtype`."""
    return x if scale is None else held_in(times(x, gain(scale, x.value, dtype)), dtype)


def modulated(x: Estimate, scale: Operand | None, shift: Operand | None, dtype: str) -> Estimate:
    product = scaled(x, scale, dtype)
    return product if shift is None else plus(product, exact(per_sequence(shift, x.value)))


def modulate(x: Operand, scale: Operand | None, shift: Operand | None) -> Expected:
    dtypes = dict.fromkeys(("FLOAT", x.dtype))
    return OneOf((modulated(exact(x.wide), scale, shift, dtype).expected() for dtype in dtypes), _STEPS)


def gradients(
    grad: Operand, x: Operand, scale: Operand | None, shift: Operand | None
) -> tuple[Expected | Undefined, ...]:
    """The page's formula multiplies by the scale, and the forward operator by 1 more."""
    incoming, absent, shape = exact(grad.wide), Undefined("its input is absent"), (x.shape[0], x.shape[2])
    of_shift = absent if shift is None else in_any_arrangement(summed(incoming, 1), shape)
    if scale is None:
        return incoming.expected(), absent, of_shift
    by_formula = times(incoming, exact(per_sequence(scale, incoming.value)))
    return (
        OneOf([scaled(incoming, scale, x.dtype).expected(), by_formula.expected()], _FACTOR),
        in_any_arrangement(summed(times(incoming, exact(x.wide)), 1), shape),
        of_shift,
    )
