"""Matrix products with a step after them: an elementwise one, or the second product of a low-rank update."""

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Partly, Question, Tensor, Unsafe, rounded

from . import cube
from .activation import tanh_gate
from .estimate import UNIT, Estimate, contracted, exact, held_in, plus, times, unknown_where
from .transcendental import ROUNDOFFS

_WIDENED = Question("a product that is widened", ["keeps float32", "has been rounded to 16 bits"])
_STEEPEST_GELU = 1.13


def product(
    left: Operand, right: Operand, precision: str, bias: torch.Tensor | None = None, transposed: bool = False
) -> Estimate:
    """`transposed` is said of the right operand."""
    values, bound = cube.contraction(
        lambda x, y: x @ (y.mT if transposed else y), left, right, left.shape[-1], precision, bias
    )
    return unknown_where(Estimate(values if bias is None else values + bias, bound), ~bound.isfinite())


def gelu_of(x: Estimate, approximate: bool) -> Estimate:
    """The gate may be 1 plus a function that nears -1, so its error is absolute.

    The two forms' slopes differ by less than 0.002, and change by less than 1 for each unit of x.
    """
    slope = torch.special.ndtr(x.value) + x.value.abs() * (x.value.square() / -2).exp() * 0.4 + 0.002
    value = x.value * (tanh_gate(x.value) if approximate else torch.special.ndtr(x.value))
    error = x.error * (slope + x.error).clamp_(max=_STEEPEST_GELU) + (value.abs() + x.value.abs()) * (
        ROUNDOFFS * UNIT
    )
    return unknown_where(Estimate(value, error), x.value.isinf() | x.error.isinf())


def with_epilogue(
    x1: Operand,
    x2: Operand,
    bias: Operand | None,
    x3: Operand | None,
    step: str,
    precision: str,
    keeps_float32: bool,
) -> Expected:
    """Unless it `keeps_float32`, the cube unit may hand the product over in the operands' dtype."""
    whole = product(x1, x2, precision, None if bias is None else bias.wide.reshape(-1))
    if step == "16cast32":
        return OneOf([whole.expected(), whole.expected(x1.dtype)], _WIDENED)
    if not step:
        return whole.expected()
    if step == "relu":
        return Estimate(
            whole.value.clamp(min=0), whole.error.where(~(whole.value + whole.error < 0), 0)
        ).expected()
    held = whole if keeps_float32 else held_in(whole, x1.dtype)
    if step.startswith("gelu"):
        return gelu_of(held, step == "gelu_tanh").expected()
    assert x3 is not None
    if step == "mul":
        return unknown_where(times(held, exact(x3.wide)), held.error.isinf()).expected()
    # The sum may start from x3.
    value, error = plus(held, exact(x3.wide))
    error += x3.wide.abs().nan_to_num(0, 0, 0) * (x1.shape[-1] * UNIT)
    return unknown_where(Estimate(value, error), held.error.isinf()).expected()


def _part(x: Operand, *places: torch.Tensor | int) -> Operand:
    array = x.array[tuple(one if isinstance(one, int) else one.numpy() for one in places)]
    return Operand(Tensor(array.shape, x.dtype), array)


def add_lora(
    y: Operand,
    x: Operand,
    up: Operand,
    indices: Operand,
    down: Operand | None,
    layer: int,
    scale: float,
    at: int,
) -> Expected | Unsafe:
    """The page names each product, so either may be held in the dtype, and so may the scale."""
    adapters, width = indices.wide, up.shape[2]
    if ((adapters < 0) | (adapters >= up.shape[0])).any():
        return Unsafe("an index names no adapter")
    update = Estimate(*torch.empty(2, len(adapters), width, dtype=torch.float64))
    for adapter in adapters.unique().tolist():
        rows = (adapters == adapter).nonzero()[:, 0]
        low = exact(_part(x, rows).wide)
        if down is not None:
            low = held_in(
                product(_part(x, rows), _part(down, adapter, layer), x.dtype, transposed=True), x.dtype
            )
        value, error = contracted(low, _part(up, adapter, layer).wide.mT)
        update.value[rows], update.error[rows] = unknown_where(Estimate(value, error), ~error.isfinite())
    given = exact(scale).value
    factor = Estimate(given, (rounded(given, x.dtype) - given).abs())
    scaled = held_in(times(held_in(update, x.dtype), factor), x.dtype)
    value, error = unknown_where(plus(scaled, exact(y.wide[:, at : at + width])), scaled.error.isinf())
    places = torch.arange(y.numel).reshape(y.shape)[:, at : at + width].flatten()
    computed = Estimate(value.flatten(), error.flatten()).expected()
    return Partly(y.bits, places, computed)
