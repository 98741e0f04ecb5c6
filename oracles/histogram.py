"""Counting elements by value."""

import math

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    Operand,
    Satisfies,
    Undefined,
    float_limits,
    grain_of,
    integer_range,
    is_float,
    is_integer,
    rounded,
    roundoff,
    sum_bound,
)

from .accumulate import finite_size, whole


def bincount(x: Operand, weights: Operand | None, least: int, out: Operand) -> Expected | Undefined:
    if out.numel != max(least, int(x.wide.max()) + 1 if x.numel else 0):
        return Undefined("out does not have the length that the elements ask for")

    def by_bin(terms: torch.Tensor) -> torch.Tensor:
        return terms.new_zeros(out.numel).index_add_(0, x.wide, terms)

    terms = torch.ones_like(x.wide) if weights is None else weights.wide
    numbers = terms.double()
    if is_integer(out):
        return whole(by_bin(terms.long()), by_bin(numbers), out.dtype, torch.tensor(False))
    working = "DOUBLE" if weights is not None and weights.dtype == out.dtype == "DOUBLE" else "FLOAT"
    counts = by_bin(torch.ones_like(numbers))
    bound = sum_bound(by_bin(finite_size(numbers)), counts, working, grain_of(numbers))
    return Close(by_bin(numbers), bound.masked_fill(counts == 0, 0), free=bound.isinf())


def reaching_last_bin(
    rng: np.random.Generator, x: Operand, least: int, out: Operand
) -> dict[str, torch.Tensor]:
    """Unless minlength gives the length of out, the greatest element does."""
    if least >= out.numel or not x.numel:
        return {}
    values = x.wide.clone()
    values.view(-1)[int(rng.integers(x.numel))] = out.numel - 1
    return {"self": values}


def _is_power_of_two(number: float) -> bool:
    return math.frexp(number)[0] == 0.5


def _bins_of(values: torch.Tensor, low: float, high: float, slack: float, bins: int) -> list[torch.Tensor]:
    """Each element's bin, and the first and last that float32 may give with limits off by `slack`."""
    if (span := high - low) == 0:  # the page gives a range of no width no bins
        return [torch.full(values.shape, one) for one in (bins // 2, 0, bins - 1)]
    offsets = values - low
    # By the element's position in the range, or by comparing it with edges that are computed.
    error = torch.full_like(
        values, 8 * roundoff("FLOAT") * (abs(low) + abs(high)) + 2 * slack + 2 * FLOAT32_TINY
    )
    if not slack and _is_power_of_two(span) and _is_power_of_two(bins):
        # No way rounds then, so an element on an edge opens the next bin.
        held = [rounded(one, "FLOAT") == one for one in (values, offsets)]
        error.masked_fill_(held[0] & held[1] & ((offsets * bins / span).frac() == 0), 0)
    return [((offsets + off) * bins / span).floor().clamp(0, bins - 1).long() for off in (0, -error, error)]


def histc(x: Operand, bins: int, low: float, high: float, out: Operand) -> Expected | Undefined:
    values = x.wide.double().reshape(-1)
    if low == high and x.numel:
        low, high = float(values.min()), float(values.max())
    if not (abs(low) + abs(high)) * bins < FLOAT32_MAX or 0 < high - low < bins * FLOAT32_TINY:
        return Undefined("float32 cannot divide the range into bins")
    limits = torch.tensor([low, high], dtype=torch.float64)
    # The limits may be converted to FLOAT, or to the dtype of the elements.
    slack = max(
        float((rounded(limits, one) - limits).abs().max()) for one in {"FLOAT", x.dtype} if is_float(one)
    )
    values = values[(values >= low - slack) & (values <= high + slack)]
    is_inside = (values >= low) & (values <= high)
    is_sure = (values >= low + slack) & (values <= high - slack)
    own, first, last = _bins_of(values, low, high, slack, bins)
    counts = own[is_inside].bincount(minlength=bins)
    # How many elements lie in the bins up to each one, at least and at most.
    fewest, most = (one.bincount(minlength=bins).cumsum(0) for one in (last[is_sure], first))
    doubtful = most - fewest
    room = doubtful + torch.cat([doubtful.new_zeros(1), doubtful[:-1]])
    exact_up_to = integer_range(out.dtype)[1] if is_integer(out) else 2 / float_limits(out.dtype).epsilon
    is_large = (counts + room).double() > exact_up_to
    if is_large.any():
        return Close(
            counts.double(), room.double(), free=is_large & (is_integer(out) or out.dtype == "FLOAT")
        )

    def adds_up(got: torch.Tensor) -> torch.Tensor:
        so_far = got.double().cumsum(0)
        return (got >= 0) & (got == got.floor()) & (so_far >= fewest) & (so_far <= most)

    return Satisfies(Exact(counts, arithmetic=True), adds_up)


def across_the_bins(
    rng: np.random.Generator, x: Operand, bins: int, low: float, high: float
) -> dict[str, torch.Tensor]:
    """Most elements are spread over the range and a little beyond it, and some lie on its edges."""
    if not low < high or not rng.integers(8):
        return {}
    on_edges = rng.integers(0, bins + 1, x.shape) / bins
    shares = np.where(rng.random(x.shape) < 0.1, on_edges, rng.uniform(-0.1, 1.1, x.shape))
    spread = torch.as_tensor(low + shares * (high - low))
    if is_integer(x):
        spread = spread.round().clamp(*map(float, integer_range(x.dtype))).long()
    return {"self": torch.where(torch.as_tensor(rng.random(x.shape) < 0.9), spread, x.wide)}
