"""The p-norms of lines, and of all the elements of a tensor."""

import math

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    EachOf,
    Expected,
    Operand,
    Tensor,
    Undefined,
    counted,
    float_limits,
    grain_of,
    sum_bound,
)

from .estimate import UNIT
from .reduce import Dims, as_rows
from .transcendental import ROUNDOFFS

_ONCE = torch.ones((), dtype=torch.int64)
_FUNCTION_ROUNDOFFS = 8  # four ulp for each library function


def _power_error(logarithm: torch.Tensor, roundoffs: int) -> torch.Tensor:
    """Relative. As exp(y log x), a power errs in proportion to its own logarithm."""
    return roundoffs * UNIT * (1 + logarithm.abs().nan_to_num(0, 0))


def _root(total: torch.Tensor, error: torch.Tensor, order: float) -> tuple[torch.Tensor, torch.Tensor]:
    """The root of a sum, and how far the sum's error moves it."""
    value, low, high = (one ** (1 / order) for one in (total, (total - error).clamp(min=0), total + error))
    return value, torch.maximum((low - value).abs(), (high - value).abs())


def _root_of_powers(sizes: torch.Tensor, order: float, times: torch.Tensor) -> Close:
    """The sum lies in an interval, and so does its root. Adding a zero is exact, and a term may be flushed.

    The page's formula scales nothing, so a line whose sum may overflow float32 is free.
    """
    powers = sizes**order
    total, terms = (powers * times).sum(-1), ((powers != 0) * times).sum(-1)
    of_powers = (powers * _power_error(powers.log(), _FUNCTION_ROUNDOFFS) * times).sum(-1)
    error = of_powers + total * UNIT * (counted(terms) + 2) + terms * FLOAT32_TINY
    value, bound = _root(total, error, order)
    bound += value * _power_error(value.log(), _FUNCTION_ROUNDOFFS)
    # An infinity or a NaN among the elements, or a 0 under a negative order, decides the result.
    decided = (sizes == (0 if order < 0 else math.inf)).any(-1) | sizes.isnan().any(-1) | (terms == 0)
    decided &= (terms > 0) | (sizes == (math.inf if order < 0 else 0)).all(-1)
    free = ~decided & ~((total + error < FLOAT32_MAX) & (terms > 0))
    return Close(value, bound.masked_fill(decided, 0).nan_to_num(math.inf, math.inf), free=free)


def _of_sizes(sizes: torch.Tensor, order: float, times: torch.Tensor) -> Close:
    if math.isinf(order):
        return Close(sizes.amax(-1) if order > 0 else sizes.amin(-1), 0.0)
    if order == 0:
        count = ((sizes != 0) * times).sum(-1)
        # No formula says whether a NaN counts or spreads.
        return Close(count.double(), sum_bound(count.double(), count, "FLOAT", 1), free=sizes.isnan().any(-1))
    return _root_of_powers(sizes, order, times)


def of_lines(x: Operand, order: float, dims: Dims, out: Tensor, times: torch.Tensor = _ONCE) -> Expected:
    """`times` says how often each element of a line comes. The page may mean them to be converted first."""
    readings = [x.wide.abs()]
    if out.dtype not in (x.dtype, "FLOAT"):
        converted = x.to(out.dtype).abs()
        readings += [converted, converted.masked_fill(converted < float_limits(out.dtype).smallest_normal, 0)]
    return EachOf(*(_of_sizes(as_rows(sizes, dims), order, times) for sizes in readings))


def of_repeated(x: Operand, order: float, times: torch.Tensor) -> Close:
    """Of all elements, for an order above 0. Orders 1 and 2 need no exp or log, so coarse sums are exact."""
    sizes = x.wide.abs().reshape(-1)
    if order == math.inf:
        return _of_sizes(sizes, order, times)
    is_plain = order in (1, 2)
    terms = sizes**order * times
    total, count = terms.sum(), ((sizes != 0) * times).sum()
    error = sum_bound(total, count + 1, "FLOAT", grain_of(sizes) ** order if is_plain else 0)
    if not is_plain:
        error += (terms * _power_error(sizes.log() * order, ROUNDOFFS)).sum()
    value, bound = _root(total, error, order)
    bound += (
        value * (4 * UNIT if is_plain else _power_error(total.log() * (1 / order), ROUNDOFFS)) + FLOAT32_TINY
    )
    return Close(value, bound, free=~bound.isfinite() & sizes.isfinite().all())


def of_all(x: Operand, order: float) -> Close | Undefined:
    if order == math.inf and not x.numel:
        return Undefined("an empty tensor has no greatest element")
    return of_repeated(x, order, _ONCE)
