"""The steps of a cross entropy whose vocabulary is divided among cards, as one card takes them."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_TINY, Exact, OneOf, Operand, Question, Undefined, Unsafe, float_limits

from .estimate import (
    UNIT,
    Estimate,
    as_stored,
    contracted,
    exact,
    exponential,
    in_any_arrangement,
    inverse,
    negated,
    plus,
    summed,
    times,
    unknown_where,
)
from .fused_product import product
from .readings import Results, by_any

_BIT_ORDERS: tuple[Literal["little", "big"], ...] = ("little", "big")
_FIRST_BIT = Question("the first row's bit of the mask is", ["the lowest", "the highest"])
_LOGITS = Question("the logits are used", ["as they are stored", "in float32"])
Fitted = dict[str, torch.Tensor]


def _column(x: Operand) -> Estimate:
    return exact(x.wide[..., None])


def _less(x: Estimate, other: Estimate) -> Estimate:
    return plus(x, negated(other))


def _local(target: Operand, start: int, stop: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Which targets are on other cards, and the places of the others on this one."""
    elsewhere = (target.wide < start) | (target.wide >= stop)
    return elsewhere, (target.wide - start).masked_fill(elsewhere, 0)


def _predicted(shifted: Estimate, elsewhere: torch.Tensor, places: torch.Tensor) -> Estimate:
    return Estimate(
        *(part.gather(-1, places[..., None])[..., 0].masked_fill(elsewhere, 0) for part in shifted)
    )


def sums_and_logit(logits: Operand, target: Operand, maxima: Operand, start: int, stop: int) -> Results:
    shifted, (elsewhere, places) = _less(exact(logits.wide), _column(maxima)), _local(target, start, stop)
    powers = exponential(shifted)
    floats = _predicted(shifted, elsewhere, places), summed(powers, -1), powers
    return *(one.expected() for one in floats), Exact(places), Exact(elsewhere.long())


def _shares(logits: Estimate, maxima: Operand, sums: Operand) -> Estimate:
    return times(exponential(_less(logits, _column(maxima))), inverse(_column(sums)))


def loss(maxima: Operand, sums: Operand, predicted: Operand, logits: Operand | None) -> Results:
    logs = sums.wide.log()
    own = Estimate(logs, logs.abs().nan_to_num(0, 0) * (8 * UNIT) + FLOAT32_TINY)
    losses = _less(own, exact(predicted.wide)).expected()
    if logits is None:
        return losses, Undefined("there are no logits")
    return losses, in_any_arrangement(_shares(exact(logits.wide), maxima, sums), logits.shape)


def _logits(x: Operand, weight: Operand) -> Iterator[Estimate]:
    whole = product(x, weight, x.dtype, transposed=True)
    yield as_stored(whole, x.dtype)
    yield whole


def linear_statistics(x: Operand, weight: Operand, target: Operand, start: int, last: int) -> Results:
    elsewhere, places = _local(target, start, last + 1)

    def reading(logits: Estimate) -> Results:
        most = logits.value.amax(-1, keepdim=True)
        high, low = ((logits.value + side * logits.error).amax(-1, keepdim=True) for side in (1, -1))
        unknown = ~(logits.value + logits.error).isfinite().all(-1, keepdim=True)
        greatest = unknown_where(Estimate(most, torch.maximum(high - most, most - low)), unknown)
        shifted = unknown_where(_less(logits, greatest), unknown)
        floats = greatest, summed(exponential(shifted), -1), _predicted(shifted, elsewhere, places)
        return tuple(one.expected() for one in floats)

    bits = np.pad(elsewhere.numpy(), (0, -len(elsewhere) % 8), constant_values=True)
    masks = (Exact(torch.from_numpy(np.packbits(bits, bitorder=order)).long()) for order in _BIT_ORDERS)
    return (
        *by_any(map(reading, _logits(x, weight)), _LOGITS),
        OneOf(masks, _FIRST_BIT),
        Exact(places),
        product(x, weight, x.dtype, transposed=True).expected(),
    )


def _on_cube(x: Estimate, dtype: str) -> Estimate:
    """As `held_in`, but an element that is flushed loses no more than itself."""
    (largest, normal, epsilon), most = float_limits(dtype), x.most
    error = (
        x.error
        + torch.where(x.value.abs() - x.error < normal, most.clamp(max=normal), 0)
        + most * (epsilon / 2)
    )
    return Estimate(x.value, error.masked_fill_(most > largest, torch.inf))


def linear_gradients(
    grad: Operand,
    x: Operand,
    weight: Operand,
    mask: Operand,
    places: Operand,
    maxima: Operand | None,
    sums: Operand | None,
    softmax: Operand | None,
) -> Results | Unsafe:
    """The gradient of the logits may be rounded to the dtype of the products' other operands."""
    if ((places.wide < 0) | (places.wide >= weight.shape[0])).any():
        return Unsafe("a target is outside this card's vocabulary")

    def readings() -> Iterator[Results]:
        if softmax is not None:
            every = iter([exact(softmax.wide)])
        else:
            assert maxima is not None and sums is not None
            every = (_shares(logits, maxima, sums) for logits in _logits(x, weight))
        for shares in every:
            for order in _BIT_ORDERS:
                here = 1.0 - np.unpackbits(mask.array, bitorder=order)[: grad.numel, None]
                hits = torch.zeros_like(shares.value).scatter_(
                    1, places.wide[:, None], torch.from_numpy(here)
                )
                # The gradient may scale the share and the hit apart.
                terms = _less(times(shares, _column(grad)), exact(hits * grad.wide[:, None]))
                terms = _on_cube(terms, x.dtype)
                both = (
                    contracted(terms, weight.wide),
                    contracted(Estimate(*(one.mT for one in terms)), x.wide),
                )
                yield tuple(unknown_where(one, ~one.error.isfinite()).expected() for one in both)

    return by_any(readings())


def _targets(rng: np.random.Generator, target: Operand, start: int, stop: int) -> torch.Tensor:
    """Most are on this card, and many at its ends or just past them."""
    ends = rng.choice([max(start - 1, 0), start, stop - 1, stop, 0, 2 * stop], target.shape)
    return torch.from_numpy(
        np.where(rng.random(target.shape) < 0.4, ends, rng.integers(start, stop, target.shape))
    )


def _statistics(rng: np.random.Generator, logits: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The maximum and the sum over all cards. Some rows have their maximum on another."""
    finite, rows = logits.nan_to_num(0, 0, -1e30), logits.shape[:-1]
    maxima = finite.amax(-1) + torch.from_numpy(rng.choice([0, 0, 0.5, 2], rows))
    return maxima, (finite - maxima[..., None]).exp().sum(-1) + torch.from_numpy(rng.random(rows))


def with_maxima(rng: np.random.Generator, logits: Operand, target: Operand, start: int, stop: int) -> Fitted:
    return {"target": _targets(rng, target, start, stop), "globalLogitsMax": _statistics(rng, logits.wide)[0]}


def with_statistics(rng: np.random.Generator, sums: Operand, logits: Operand | None) -> Fitted:
    if logits is None or not logits.numel:
        return {"sumExpLogits": sums.wide.abs()}
    return dict(zip(("logitsMax", "sumExpLogits"), _statistics(rng, logits.wide)))


def _for_unit_logits(weight: Operand) -> Operand:
    """So that no one word takes a whole row. A power of two keeps coarse data exact."""
    return weight.holding(weight.wide / 2 ** (max(weight.shape[1], 1).bit_length() // 2))


def with_targets(rng: np.random.Generator, weight: Operand, target: Operand, start: int, last: int) -> Fitted:
    targets = _targets(rng, target, start, last + 1)
    if target.numel > 1:
        targets[rng.integers(target.numel)] = last + 1  # the page wants the range to end below some target
    return {"weight": _for_unit_logits(weight).wide, "target": targets}


def of_forward_pass(
    rng: np.random.Generator, grad: Operand, x: Operand, weight: Operand, **wanted: Operand | None
) -> Fitted:
    """The gradient grows with the vocabulary, or its shares would be subnormal in FLOAT16."""
    weights = _for_unit_logits(weight).wide
    logits = (x.wide @ weights.mT).nan_to_num(0, 0, 0)
    maxima, sums = _statistics(rng, logits)
    found = dict(zip(wanted, (maxima, sums, (logits - maxima[:, None]).exp() / sums[:, None])))
    fitted = {name: values for name, values in found.items() if wanted[name] is not None}
    return fitted | {"weight": weights, "grad": grad.wide * min(len(weights) // 8, 1024)}
