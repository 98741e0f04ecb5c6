"""Attention over parts of the keys, merged by the statistics of each part's softmax."""

from collections.abc import Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Exact, Expected, OneOf, Operand, Question, Undefined

from .attention import UNIT, finite, settled
from .attention_layout import lengths_of
from .cube import Estimate
from .flash_call import LANES, statistic_places

_STEPS = 32  # roundoffs for two exps, a log or a division, and the products
_LEVELS = (0, 0, 8, 120)  # of the statistics. Past 88, exp overflows unless the maximum is taken off
_ORDER = "the order of the statistics of packed sequences"


def _weighted(parts: torch.Tensor, shares: torch.Tensor, drift: torch.Tensor) -> Estimate:
    """The sum over the first axis, with shares that are off by the factor exp(drift), or flushed."""
    sizes = parts.abs()
    errors = shares * (drift + len(parts) * UNIT).expm1() + FLOAT32_TINY
    bound = (errors * sizes + FLOAT32_TINY).sum(0)
    spoilt = ~(sizes.sum(0) < FLOAT32_MAX / 2)
    is_nan = (parts.isnan() & (shares > 0)).any(0)
    return settled(Estimate((shares * parts).sum(0), bound), spoilt, is_nan)


def _spread(rng: np.random.Generator, *shape: int) -> torch.Tensor:
    """Statistics of parts that mostly weigh alike."""
    level = rng.choice(_LEVELS) * rng.uniform(-1, 1, shape[1:])
    return torch.from_numpy(level + rng.standard_normal(shape) * rng.choice((1, 1, 4)))


def telling_logarithms(rng: np.random.Generator, lse: Sequence[Operand]) -> dict[str, Any]:
    made = _spread(rng, len(lse), *lse[0].shape)
    if rng.random() < 0.15:  # some parts have no keys
        made[(made < made.amax(0)) & torch.from_numpy(rng.random(made.shape) < 0.3)] = -torch.inf
    return {"lse": list(made)}


def by_logarithms(lse: Sequence[Operand], parts: Sequence[Operand]) -> tuple[Expected, Expected]:
    """The shares are taken from the merged logarithm, and so bear its rounding."""
    own = torch.stack([one.wide for one in lse])
    merged = own.logsumexp(0)
    shares, depth = (own - merged).exp(), finite(merged - own)
    error = UNIT * (merged.abs() + 2 * (shares * depth).sum(0) + 2 * len(lse) + _STEPS)
    spoilt, drift = ~merged.isfinite(), error + UNIT * (2 * depth + _STEPS)
    output = _weighted(torch.stack([one.wide for one in parts]), shares[..., None], drift[..., None])
    output.bound.masked_fill_(spoilt[..., None], torch.inf)
    return output.expected(None), settled(Estimate(merged, error), spoilt).expected(None)


def logarithms_kernel(
    planted: Set[str], lse: Sequence[Operand], parts: Sequence[Operand]
) -> tuple[torch.Tensor, torch.Tensor]:
    count = len(lse) - ("last-odd-part-dropped" in planted and len(lse) > 1 and len(lse) % 2)
    count = min(count, 16) if "only-16-parts" in planted else count
    own = [one.wide.float() for one in lse[:count]]
    top = torch.stack(own).amax(0) * ("maximum-not-taken-off" not in planted)
    merged = top + torch.stack([(one - top).exp() for one in own]).sum(0).log()
    output = torch.zeros(parts[0].shape)
    for one, part in zip(own, parts):
        share = (one - merged).exp()
        share = share.bfloat16().float() if "shares-in-16-bits" in planted else share
        output += part.wide.float() * share[:, None]
    return output, merged - top if "log-sum-exp-without-maximum" in planted else merged


class _Ring(NamedTuple):
    """The specs' `call`. Each of the first three holds the previous part's and the current one's."""

    outputs: Sequence[Operand]
    maxima: Sequence[Operand]
    totals: Sequence[Operand]
    ends: Operand | None  # of packed sequences, after a 0
    orders: Sequence[str]  # in which the page lets their statistics lie

    def stacked(self) -> list[torch.Tensor]:
        return [torch.stack([one.wide for one in pair]) for pair in (self.outputs, self.maxima, self.totals)]

    def for_outputs(self, statistics: torch.Tensor, order: str) -> torch.Tensor:
        """A pair of statistics, at each element of a pair of outputs."""
        lane, shape = statistics[..., 0], self.outputs[0].shape
        if self.ends is None:
            return lane.permute(0, 3, 1, 2).repeat_interleave(shape[2] // lane.shape[2], -1)
        lengths = lengths_of(self.ends.wide[1:].tolist())
        return lane.flatten(1)[:, statistic_places(lengths, shape[1], order), None]


def telling_statistics(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, Any]:
    ring = _Ring(*arguments)
    rows = 2, *ring.maxima[0].shape[:-1], 1
    maxima, totals = _spread(rng, *rows).abs() + 2.0**-4, torch.from_numpy(2 ** rng.uniform(0, 6, rows))
    made = {
        f"{part}Softmax{name}": one.repeat_interleave(LANES, -1)
        for name, pair in (("Max", maxima), ("Sum", totals))
        for part, one in zip(("prev", "cur"), pair)
    }
    if ring.ends is not None:
        tokens = ring.outputs[0].shape[0]
        cuts = np.sort(rng.choice(tokens - 1, ring.ends.numel - 2, replace=False)) + 1
        made["actualSeqQlenOptional"] = torch.tensor([0, *cuts.tolist(), tokens])
    return made


def by_statistics(arguments: Sequence[Any]) -> tuple[Expected, ...] | Undefined:
    ring = _Ring(*arguments)
    outputs, maxima, totals = ring.stacked()
    if not all(((one > 0) & one.isfinite() & (one == one[..., :1])).all() for one in (maxima, totals)):
        return Undefined("the statistics are not positive, or their lanes differ")
    if ring.ends is not None:
        ends = ring.ends.wide
        if ends[0] != 0 or ends[-1] != outputs.shape[1] or (ends.diff() <= 0).any():
            return Undefined("the lengths do not rise from 0 to T")
    top = maxima.amax(0)
    weights, drift = totals * (maxima - top).exp(), UNIT * (2 * (top - maxima) + _STEPS)
    total = weights.sum(0)
    error = (weights * drift + (totals + 1) * FLOAT32_TINY).sum(0)
    shares, drift = weights / total, drift + error / total
    options = (
        _weighted(outputs, *(ring.for_outputs(one, order) for one in (shares, drift))).expected(None)
        for order in ring.orders
    )
    output = OneOf(options, Question(_ORDER, ring.orders)) if ring.orders[1:] else next(options)
    return output, Exact(top), settled(Estimate(total, error), total > FLOAT32_MAX / 2).expected(None)


def statistics_kernel(planted: Set[str], arguments: Sequence[Any]) -> tuple[torch.Tensor, ...]:
    ring = _Ring(*arguments)
    outputs, maxima, totals = (one.float() for one in ring.stacked())
    top = maxima[1] if "maximum-of-current-part" in planted else torch.maximum(*maxima)
    weights = totals if "totals-not-rescaled" in planted else (maxima - top).exp() * totals
    total = weights[0] + weights[1]
    order = "TN" if "statistics-always-by-token" in planted else ring.orders[0]
    shares = ring.for_outputs(weights / total, order)
    shares = shares.bfloat16().float() if "shares-in-16-bits" in planted else shares
    output = outputs[0] * shares[0] + outputs[1] * shares[1]
    if "total-in-first-lane-only" in planted:
        total[..., 1:] = 0
    return output, top, total
