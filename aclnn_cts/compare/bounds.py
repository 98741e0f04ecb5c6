"""Error bounds that several oracles share."""

from typing import TypeVar

import torch

from aclnn_cts.cases.ordinary import MOST_ROUNDED_TERMS
from aclnn_cts.tensor.codecs import float_limits

FLOAT32_MAX = float_limits("FLOAT").largest
FLOAT32_TINY = float_limits("FLOAT").smallest_normal
_FINEST_GRAIN = 0.25

Count = TypeVar("Count", int, torch.Tensor)


def _is_double(dtype: str) -> bool:
    return dtype in ("DOUBLE", "COMPLEX128")


def roundoff(dtype: str) -> float:
    """The relative error of one operation. Everything narrower than DOUBLE may be computed in float32.

    DOUBLE gets twice its unit roundoff, since the oracle rounds as much as the target does.
    """
    return 2.0**-52 if _is_double(dtype) else 2.0**-24


def grain_of(values: torch.Tensor) -> float:
    """A power of two of which every element is a whole multiple; 0 if they are not that coarse."""
    parts = torch.view_as_real(values.resolve_conj()) if values.is_complex() else values
    for grain in (1.0, _FINEST_GRAIN):
        if not (parts.reshape(-1)[:16] % grain).any() and not (parts % grain).any():
            return grain
    return 0.0


def counted(terms: Count) -> Count:
    """The terms whose roundings a bound allows for. A float32 sum that is 3% off is wrong in any order."""
    return (
        terms.clamp(max=MOST_ROUNDED_TERMS)
        if isinstance(terms, torch.Tensor)
        else min(terms, MOST_ROUNDED_TERMS)
    )


def sum_bound(
    magnitude: torch.Tensor, terms: torch.Tensor | int, dtype: str, grain: float = 0.0
) -> torch.Tensor:
    """How far a sum of `terms` values may be off, where `magnitude` is the sum of their absolute values.

    Each addition, in any order, errs by at most a roundoff of the partial sum, which is below
    `magnitude`; two more cover a scaling. Each term may also be flushed to zero. Tighter bounds, in
    log(n) or sqrt(n), reject a correct sequential sum. A sum that may overflow on the way is free.
    If the terms are multiples of `grain`, no addition errs while the dtype holds that many grains.
    """
    limits = float_limits("DOUBLE" if _is_double(dtype) else "FLOAT")
    each = magnitude * roundoff(dtype) + limits.smallest_normal
    bound = each * (counted(torch.as_tensor(terms)) + 2)
    if grain:
        bound = torch.where(each < grain, 2 * each, bound)
    return bound.masked_fill(magnitude + bound >= limits.largest, torch.inf)
