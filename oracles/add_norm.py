"""Variants of the RMS norm: of a residual sum, and with Gemma's weight."""

from collections.abc import Iterator

import torch

from aclnn_cts.compare import (
    Close,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Question,
    Undefined,
    float_limits,
    rounded,
)

from .estimate import inverse
from .norm import Result, by_root_mean_square, of_root_mean_square
from .readings import by_any

SUM_NORMALISED = Question("the sum is normalised", ["as it is stored", "in float32", "as it is stored"])
_STATISTIC = Question("rstdOut holds", ["the inverse root", "the root"])


def residual_sums(x1: Operand, x2: Operand) -> Iterator[torch.Tensor]:
    """What may be normalised, each exactly, in the order of the answers of `SUM_NORMALISED`.

    The last is that of a device that flushes or saturates. For values and their error, give one to
    `norm.by_root_mean_square`.
    """
    total = rounded(x1.wide + x2.wide, "FLOAT")
    stored = rounded(total, x1.dtype)
    yield stored
    if x1.dtype != "FLOAT":
        yield total
    largest, normal, _ = float_limits(x1.dtype)
    flushed = stored.masked_fill(stored.abs() < normal, 0)
    for other in (flushed, flushed.clamp(-largest, largest)):
        if ((other != stored) & ~stored.isnan()).any():
            yield other


def residual(x1: Operand, x2: Operand) -> Close:
    return Close(rounded(x1.wide + x2.wide, "FLOAT"), 0.0)


def add_rms(
    x1: Operand, x2: Operand, gamma: Operand, eps: float, axes: int, gives_rstd: bool
) -> tuple[Result, ...]:
    """`axes` counts the last axes that are normalised."""
    weight = gamma.wide.reshape(x1.shape[-axes:])
    readings = (of_root_mean_square(one, weight, eps, x1.dtype) for one in residual_sums(x1, x2))
    result, rstd = by_any(readings, SUM_NORMALISED if x1.dtype != "FLOAT" else None)
    return result, rstd if gives_rstd else Undefined("this product does not give it"), residual(x1, x2)


def add_rms_in_place(
    x1: Operand, x2: Operand, gamma: Operand, eps: float, gives_rstd: bool
) -> tuple[Result, ...]:
    """The statistic is named for the inverse root, and described as the root."""
    result, rstd, total = add_rms(x1, x2, gamma, eps, gamma.rank, gives_rstd)
    if isinstance(rstd, Expected):
        inverse_roots = (
            by_root_mean_square(one, gamma.wide, eps, "FLOAT")[1] for one in residual_sums(x1, x2)
        )
        rstd = OneOf([rstd, OneOf(inverse(one).expected() for one in inverse_roots)], _STATISTIC)
    return result, total, rstd


def add_rms_cast(x1: Operand, x2: Operand, gamma: Operand, eps: float, widens: bool) -> tuple[Result, ...]:
    """The float32 result is narrowed to give the other, or else the narrow one `widens`."""
    if widens:
        result, rstd, _ = add_rms(x1, x2, gamma, eps, gamma.rank, True)
    else:
        result, rstd = of_root_mean_square(residual(x1, x2).values, gamma.wide, eps, "FLOAT")
    if not isinstance(result, Expected):
        return result, result, rstd, residual(x1, x2)
    usual = torch.from_numpy(result.one_answer(x1)).reshape(x1.shape)
    source, dtype = ("y2Out", x1.dtype) if widens else ("y1Out", "FLOAT")
    cast = Jointly(Close(rounded(usual, dtype), 0.0), lambda outputs: Close(outputs[source], 0.0))
    return *((cast, result) if widens else (result, cast)), rstd, residual(x1, x2)


def gemma(x: Operand, gamma: Operand, eps: float) -> tuple[Result, ...]:
    """1 + gamma may be formed in float32 or in gamma's dtype."""
    weights = (rounded(1 + gamma.wide, dtype) for dtype in dict.fromkeys(("FLOAT", gamma.dtype)))
    return by_any(of_root_mean_square(x.wide, weight, eps, x.dtype) for weight in weights)
