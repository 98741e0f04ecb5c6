"""Gradients of the batch norm and the group norm, from the statistics that the call gives."""

import math
from collections.abc import Iterator

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Array,
    Expected,
    Operand,
    Question,
    Shape,
    Tensor,
    Undefined,
    sum_bound,
)

from .estimate import (
    UNIT,
    Estimate,
    exact,
    in_any_arrangement,
    inverse,
    reshaped,
    root,
    summed,
    times,
    unknown_where,
)
from .norm_backward import Rows
from .pointwise_loss import expected
from .readings import Results, by_any
from .row_blocks import by_rows

_EMPTY = Undefined("the page does not say what an empty input gives")
_UNWANTED = Undefined("the mask leaves it out")
_MOST_CANCELLING = 512


def _operand(array: Array, dtype: str) -> Operand:
    return Operand(Tensor(array.shape, dtype), array)


def _by_channel(x: Operand, axis: int) -> Operand:
    """[channels, the rest]."""
    return _operand(np.moveaxis(x.array, axis, 0).reshape(x.shape[axis], -1), x.dtype)


def _restored(rows: Estimate, shape: Shape, axis: int) -> Estimate:
    moved = reshaped(rows, shape[axis], *np.delete(shape, axis).tolist())
    return Estimate(*(part.movedim(0, axis) for part in moved))


def _correlation(grad: torch.Tensor, x: torch.Tensor, mean: torch.Tensor, rstd: Estimate) -> Estimate:
    """The sum of grad (x - mean) rstd along the last axis. The mean and rstd may be taken out of it."""
    sizes, span, count = grad.abs(), x.abs() + mean.abs(), grad.count_nonzero(-1)
    magnitude = (sizes * span * rstd.most).sum(-1)
    error = sum_bound(magnitude, count + 4, "FLOAT") + (sizes * span * rstd.error).sum(-1)
    reach = math.prod(one.amax(-1).clamp(min=1) for one in (sizes, span, rstd.most.expand_as(mean)))
    error += (count + 1) * FLOAT32_TINY * reach
    error.masked_fill_(~(reach * count.clamp(min=1) < FLOAT32_MAX / 2), torch.inf)
    return Estimate((grad * (x - mean) * rstd.value).sum(-1), error)


def _inverse_deviation(variance: Operand, eps: float) -> Estimate:
    total = variance.wide[:, None] + eps
    return inverse(root(Estimate(total, total.nan_to_num(0, 0) * (2 * UNIT) + FLOAT32_TINY)))


def _masked(mask: Shape, *results: Expected) -> Results:
    return tuple(one if wanted else _UNWANTED for wanted, one in zip(mask, results))


def batch(
    grad: Operand,
    x: Operand,
    axis: int,
    weight: Operand | None,
    statistics: tuple[Operand, Operand],
    training: bool,
    eps: float,
    mask: Shape,
    may_be_variance: bool,
) -> Results | Undefined:
    """`statistics` are the saved ones in training, and otherwise the running mean and variance."""
    if not x.numel:
        return _EMPTY
    incoming, rows, (mean, spread) = _by_channel(grad, axis), _by_channel(x, axis), statistics
    gains = torch.ones(mean.numel, 1, dtype=torch.float64) if weight is None else weight.wide[:, None]

    def of_input(rstd: Estimate) -> Estimate:
        if not training:
            return times(exact(incoming.wide), rstd, exact(gains))
        operands = incoming, rows, _operand(rstd.value.numpy(), "DOUBLE"), mean
        (result,) = by_rows(
            lambda part, *block: [Rows(*block).of_input(gains[part], "FLOAT")], mean.numel, *operands
        )
        # Its bound is of 12 roundoffs or more, and rstd is a factor up to three times.
        slip = (rstd.error / rstd.value).nan_to_num(0, torch.inf)
        return Estimate(result.value, result.error * (1 + slip / (4 * UNIT)))

    def reading(rstd: Estimate) -> Results:
        results = (
            in_any_arrangement(_restored(of_input(rstd), x.shape, axis), x.shape),
            in_any_arrangement(_correlation(incoming.wide, rows.wide, mean.wide[:, None], rstd), (-1,)),
            in_any_arrangement(summed(exact(incoming.wide), 1), (-1,)),
        )
        return _masked(mask, *results)

    def readings() -> Iterator[Results]:
        if training:
            yield reading(exact(spread.wide[:, None]))
        if may_be_variance or not training:
            yield reading(_inverse_deviation(spread, eps))

    return by_any(readings(), Question("saveInvstd holds", ["the inverse deviation", "the variance"]))


def batch_sums(
    grad: Operand, x: Operand, mean: Operand, rstd: Operand, mask: Shape, via: str
) -> Results | Undefined:
    """Of the gradient and of its product with x - mean, then the gradients of the weight and the bias."""
    if not x.numel:
        return _EMPTY
    incoming, rows, centre = _by_channel(grad, 1).wide, _by_channel(x, 1).wide, mean.wide[:, None]
    total = summed(exact(incoming), 1)
    plain, scaled = (_correlation(incoming, rows, centre, exact(one)) for one in (1, rstd.wide[:, None]))
    return _masked((mask[0], *mask), *(expected(one, via) for one in (total, plain, scaled, total)))


def batch_from_sums(
    grad: Operand,
    x: Operand,
    mean: Operand,
    rstd: Operand,
    weight: Operand | None,
    sums: tuple[Operand, Operand],
    counter: Operand,
) -> Results | Undefined:
    """PyTorch adds up the counts of the devices. By the formula, C of them may be one for each channel."""
    if not x.numel:
        return _EMPTY
    incoming, values = (one.wide.reshape(*x.shape[:2], -1) for one in (grad, x))
    centre, scale, total, product = (one.wide[:, None] for one in (mean, rstd, *sums))
    gains = torch.ones_like(scale) if weight is None else weight.wide[:, None]
    counts, span = counter.wide.double(), values.abs() + centre.abs()
    factors = incoming.abs() + total.abs() + product.abs(), span, scale, scale, scale, gains
    reach = math.prod(one.abs().clamp(min=1) for one in factors)

    def reading(count: Estimate) -> Results:
        share = inverse(count)
        value = (incoming - (total + (values - centre) * scale**2 * product) * share.value) * scale * gains
        shared = total.abs() + span * scale**2 * product.abs()
        error = (incoming.abs() + shared * share.most) * (14 * UNIT) + shared * share.error
        error = error * (scale * gains).abs() + reach * (8 * FLOAT32_TINY)
        overflows = value.isfinite() & ~(reach * share.most.clamp(min=1) < FLOAT32_MAX / 4)
        return (expected(reshaped(unknown_where(Estimate(value, error), overflows), *x.shape), x.dtype),)

    readings = [summed(exact(counts.reshape(-1)), 0)]
    if counter.shape == mean.shape:
        readings.append(exact(counts[:, None]))
    return by_any(map(reading, readings), Question("C counts", ["are added up", "are those of the channels"]))


def group(
    grad: Operand, x: Operand, mean: Operand, rstd: Operand, weight: Operand | None, sizes: Shape, mask: Shape
) -> Results | Undefined:
    """`sizes` are the samples, the channels, the places of a channel and the groups."""
    if not x.numel:
        return _EMPTY
    samples, channels, places, groups = sizes
    gains = (torch.ones(channels, dtype=torch.float64) if weight is None else weight.wide).reshape(groups, -1)
    group_of = torch.arange(mean.numel) % groups

    def of_block(part: slice, *block: Operand) -> list[Estimate]:
        return [Rows(*block).of_input(gains[group_of[part]].repeat_interleave(places, 1), "FLOAT")]

    def by_channel(one: Operand, *inner: int) -> torch.Tensor:
        """[groups, channels of a group, the rest], to which a statistic is stretched."""
        values = one.wide.reshape(samples, groups, *inner)
        return values.expand(-1, -1, -1, places).movedim(0, 2).flatten(2)

    incoming, values = (by_channel(one, -1, places) for one in (grad, x))
    centre, scale = (by_channel(one, 1, 1) for one in (mean, rstd))
    shape = (channels,) if weight is None else weight.shape
    return _masked(
        mask,
        in_any_arrangement(by_rows(of_block, mean.numel, grad, x, rstd, mean)[0], x.shape),
        in_any_arrangement(_correlation(incoming, values, centre, exact(scale)), shape),
        in_any_arrangement(summed(exact(incoming), 2), shape),
    )


def thinned(rng: np.random.Generator, name: str, terms: Operand, axis: int = 1) -> dict[str, torch.Tensor]:
    """A long sum of either sign is lost in its bound, so a few hundred terms stay, with both ends."""
    count, values = terms.numel // max(terms.shape[axis], 1) if terms.rank > 1 else 0, terms.wide
    if count <= _MOST_CANCELLING or not values.min() < 0 < values.max():
        return {}
    rest = np.delete(terms.shape, axis).tolist()
    kept = torch.from_numpy(rng.random(count) < _MOST_CANCELLING / count)
    kept[0] = kept[-1] = True
    # Larger terms keep the means above FLOAT16's subnormal numbers.
    gain = min(2.0 ** (count // _MOST_CANCELLING).bit_length() / 2, 16) if values.abs().max() < 8 else 1
    return {name: (values * gain).where(kept.reshape(rest).unsqueeze(axis), 0)}
