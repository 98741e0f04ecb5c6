"""Softmaxes of scaled attention scores under a mask or a bias, and the gradient of the first."""

from functools import reduce

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_MAX, Close, Expected, OneOf, Operand, Question

from .estimate import UNIT, Estimate, exact, in_any_arrangement, negated, plus, summed, times, unknown_where
from .softmax import of_estimate

_MASK = Question("the mask", ["hides the scores where it is true", "multiplies the scores"])
_ABOVE_FILL = -5000  # well above the -10000 with which a hidden score is commonly filled


def _factor(scale: float) -> Estimate:
    return Estimate(exact(scale).value, exact(abs(scale) * UNIT).value)


def scaled(x: Operand, mask: Operand, scale: float) -> Expected:
    """The formula multiplies by the mask, and the gradient's page hides where it is true.

    Neither says what a hidden score becomes, so a row is free unless some other score is well above it.
    """
    if not x.numel:
        return Close(x.wide, 0.0)
    (scores, errors), marked = times(exact(x.wide), _factor(scale)), mask.wide

    def reading(hides: bool) -> Close:
        if not hides:
            return of_estimate(Estimate(scores * marked, errors.where(marked | errors.isinf(), 0))).expected()
        shown = Estimate(scores.masked_fill(marked, -torch.inf), errors.masked_fill(marked, 0))
        return unknown_where(of_estimate(shown), shown.value.amax(-1, keepdim=True) < _ABOVE_FILL).expected()

    return OneOf(map(reading, (True, False)), _MASK)


def some_shown(rng: np.random.Generator, mask: Operand) -> dict[str, torch.Tensor]:
    """Causal, padded or scattered, and with a score left in every row."""
    if not mask.numel:
        return {}
    rows, columns = mask.shape[-2:]
    places = torch.arange(columns)
    lengths = torch.from_numpy(rng.integers(1, columns + 1, (*mask.shape[:-2], 1, 1)))
    hidden = (mask.wide, places > torch.arange(rows)[:, None], places >= lengths)[rng.choice([0, 0, 1, 2])]
    hidden = hidden.expand(mask.shape).clone()
    hidden[..., -1] &= ~hidden.all(-1)
    return {"mask": hidden}


def scaled_gradient(grad: Operand, y: Operand, mask: Operand, scale: float) -> Expected:
    incoming, shares, factor = exact(grad.wide), exact(y.wide), _factor(scale)
    total = Estimate(*(part[..., None] for part in summed(times(incoming, shares), -1)))
    result = plus(times(incoming, shares, factor), negated(times(total, shares, factor)))
    # The difference may be taken before either product, or between them.
    reach = (incoming.most + total.most) * shares.most.clamp(min=1) * max(abs(scale), 1)
    error = result.error.masked_fill(reach >= FLOAT32_MAX * (1 - 2.0**-20), torch.inf)
    return in_any_arrangement(
        Estimate(result.value.masked_fill(mask.wide, 0), error.masked_fill(mask.wide, 0)), y.shape
    )


def with_position_bias(x: Operand, mask: Operand | None, bias: Operand, scale: float) -> Close:
    """The scores are [batch, windows, heads, queries, keys], and the three terms meet in any order."""
    if not x.numel:
        return Close(x.wide, 0.0)
    heads, plane = x.shape[-3], x.shape[-2:]
    offsets = torch.zeros(1, 1, 1, 1).double() if mask is None else mask.wide.reshape(-1, 1, *plane)
    scores = times(exact(x.wide.reshape(-1, len(offsets), heads, *plane)), _factor(scale))
    positions = bias.wide.reshape(heads, *plane)
    sizes = reduce(torch.add, (one.nan_to_num(0, 0, 0).abs() for one in (scores.value, offsets, positions)))
    error = torch.where(sizes < FLOAT32_MAX / 2, scores.error + sizes * (3 * UNIT), torch.inf)
    shares = of_estimate(Estimate(scores.value + offsets + positions, error))
    return Estimate(*(part.reshape(x.shape) for part in shares)).expected()
