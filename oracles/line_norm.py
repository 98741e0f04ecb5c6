"""The p-norms of lines."""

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
    counted,
    float_limits,
    roundoff,
    sum_bound,
)

from .reduce import Dims, as_rows

_UNIT = roundoff("FLOAT")
_FUNCTION_ROUNDOFFS = 8  # four ulp for each library function


def _power_error(result: torch.Tensor) -> torch.Tensor:
    """Relative. As exp(y log x), a power errs in proportion to its own logarithm."""
    return _FUNCTION_ROUNDOFFS * _UNIT * (1 + result.log().abs().nan_to_num(0, 0))


def _root_of_powers(sizes: torch.Tensor, order: float, times: torch.Tensor) -> Close:
    """The sum lies in an interval, and so does its root. Adding a zero is exact, and a term may be flushed.

    The page's formula scales nothing, so a line whose sum may overflow float32 is free.
    """
    powers = sizes**order
    total, terms = (powers * times).sum(-1), ((powers != 0) * times).sum(-1)
    of_powers = (powers * _power_error(powers) * times).sum(-1)
    error = of_powers + total * _UNIT * (counted(terms) + 2) + terms * FLOAT32_TINY
    value, low, high = (one ** (1 / order) for one in (total, (total - error).clamp(min=0), total + error))
    bound = torch.maximum((low - value).abs(), (high - value).abs()) + value * _power_error(value)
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


def norm(x: Operand, order: float, dims: Dims, out: Tensor, times: torch.Tensor | None = None) -> Expected:
    """`times` says how often each element of a line comes. The page may mean them to be converted first."""
    weights = torch.ones((), dtype=torch.int64) if times is None else times
    readings = [x.wide.abs()]
    if out.dtype not in (x.dtype, "FLOAT"):
        converted = x.to(out.dtype).abs()
        readings += [converted, converted.masked_fill(converted < float_limits(out.dtype).smallest_normal, 0)]
    return EachOf(*(_of_sizes(as_rows(sizes, dims), order, weights) for sizes in readings))
