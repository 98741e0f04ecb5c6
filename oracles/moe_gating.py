"""The router of a mixture of experts: each token's best experts, and their weights."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    Close,
    Exact,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Undefined,
    Unsafe,
    rounded,
    roundoff,
)

from .moe_dispatch import strays
from .softmax import softmax

SOFTMAX, SIGMOID, ROOT_OF_SOFTPLUS = range(3)
_UNIT = roundoff("FLOAT")
# Roundoffs allowed to an exp and to the division or logarithm after it: four ulps each.
_LIBRARY = 16
_WEIGHTS = {
    "chosen": "over the sum of the chosen scores",
    "all": "over the sum of all scores",
    "biased": "with the bias, over the sum of the chosen",
}


class _Scores(NamedTuple):
    values: torch.Tensor
    errors: torch.Tensor

    def limits(self) -> tuple[torch.Tensor, torch.Tensor]:
        return self.values - self.errors, self.values + self.errors

    def at(self, experts: torch.Tensor) -> "_Scores":
        return _Scores(self.values.gather(-1, experts), self.errors.gather(-1, experts))

    def plus(self, bias: Operand | None) -> "_Scores":
        if bias is None:
            return self
        values = self.values + bias.wide
        return _Scores(values, self.errors + values.abs() * _UNIT + FLOAT32_TINY)

    def shown(self) -> Close:
        return Close(self.values, self.errors.nan_to_num(0, 0, 0))

    def spoilt_rows(self) -> torch.Tensor:
        """No page says how a NaN ranks, and two scores that are added must not overflow."""
        return ~(self.values.abs() < FLOAT32_MAX / 2).all(-1, keepdim=True)


class Groups(NamedTuple):
    """Experts lie in `number` groups, of which the `kept` best compete. Its `summed` best rank a group."""

    number: int = 1
    kept: int = 1
    summed: int = 1

    def split(self, scores: torch.Tensor) -> torch.Tensor:
        return scores.unflatten(-1, (self.number, scores.shape[-1] // self.number))

    def merit(self, scores: torch.Tensor) -> torch.Tensor:
        return self.split(scores).topk(self.summed).values.sum(-1)


_UNGROUPED = Groups()


def _normalised(x: Operand, norm: int) -> _Scores:
    if norm == SOFTMAX:
        shares = softmax(x, -1)
        return _Scores(shares.values, shares.bound + torch.zeros_like(shares.values))
    logits = x.wide
    # The argument of exp is rounded if it is scaled for exp2, which matters only where the result is small.
    share = (_LIBRARY - 2 * logits.clamp(-750, 0)) * _UNIT
    if norm == SIGMOID:
        values = logits.sigmoid()
        return _Scores(values, values * share + FLOAT32_TINY)
    # As ln(1 + exp(x)), softplus has the absolute error of that sum.
    softplus = torch.logaddexp(logits, torch.zeros_like(logits))
    drift, values = softplus * share + 2 * _UNIT, softplus.sqrt()
    return _Scores(values, drift / ((softplus + drift).sqrt() + values) * 2 + values * _LIBRARY * _UNIT)


def _best(scores: torch.Tensor, k: int) -> torch.Tensor:
    return scores.argsort(dim=-1, descending=True, stable=True)[..., :k]


def _usual_choice(scores: torch.Tensor, k: int, groups: Groups = _UNGROUPED) -> torch.Tensor:
    merit = groups.merit(scores)
    kept = torch.zeros_like(merit, dtype=torch.bool).scatter_(-1, _best(merit, groups.kept), True)
    return _best(groups.split(scores).masked_fill(~kept[..., None], -torch.inf).flatten(-2), k)


def _may_be_best(
    got: torch.Tensor, low: torch.Tensor, high: torch.Tensor, groups: Groups = _UNGROUPED
) -> torch.Tensor:
    """For each row, whether some scores between `low` and `high` make `got` its best experts, in order.

    A group is barred if it has an expert that was passed over, and surely beats a chosen one. Then some
    threshold must part the kept groups, with all that were used and none that is barred, from the others.
    The highest that leaves enough groups is the one to try.
    """
    experts = got.clamp(0, low.shape[-1] - 1)
    chosen = torch.zeros_like(low, dtype=torch.bool).scatter_(-1, experts, True)
    ceilings = high.gather(-1, experts).cummin(-1).values
    in_order = ((got == experts) & (low.gather(-1, experts) <= ceilings)).all(-1)

    used = groups.split(chosen).any(-1)
    barred = groups.split(~chosen & (low > ceilings[..., -1:])).any(-1)
    least, most = groups.merit(low), groups.merit(high)
    least, most = least - least.abs() * _UNIT, most + most.abs() * _UNIT
    eligible = most.masked_fill(barred, -torch.inf)
    threshold = torch.minimum(
        eligible.topk(groups.kept).values[..., -1], eligible.masked_fill(~used, torch.inf).amin(-1)
    )
    needed = used | (least > threshold[..., None])
    parted = (needed.sum(-1) <= groups.kept) & ~(needed & barred).any(-1)
    return (in_order & parted & (chosen.sum(-1) == got.shape[-1]))[..., None]


def _weights(chosen: _Scores, summed: _Scores | None, factor: float, eps: float, free: torch.Tensor) -> Close:
    """factor * chosen / (sum + eps). Nothing is demanded where that denominator may be 0."""
    values, errors = chosen
    if summed is not None:
        total = summed.values.sum(-1, keepdim=True) + eps
        roundings = (summed.values.abs().sum(-1, keepdim=True) + abs(eps)) * (summed.values.shape[-1] + 2)
        drift = summed.errors.sum(-1, keepdim=True) + roundings * _UNIT + FLOAT32_TINY
        values = values / total
        errors = (errors + values.abs() * drift) / (total.abs() - drift)
        free = free | ~(total.abs() > 2 * drift)
    bound = (errors + values.abs() * _LIBRARY * _UNIT + FLOAT32_TINY) * abs(factor) + FLOAT32_TINY
    return Close(values * factor, bound, free=free | (max(abs(factor), abs(eps)) > FLOAT32_MAX))


def grouped_top(
    x: Operand,
    bias: Operand | None,
    k: int,
    grouping: tuple[int, int, int],
    norm: int,
    renormalises: bool,
    gives_scores: bool,
    factor: float,
    eps: float,
    readings: Sequence[str],
    keys: Operand | None = None,
    table: Operand | None = None,
) -> tuple[Expected, Expected, Expected | Undefined] | Undefined:
    """The bias only steers the choice. `readings` are the keys of `_WEIGHTS` that the page allows.

    With `keys` and a `table`, a token's experts are looked up.
    """
    if not x.numel:
        return Undefined("there is no token")
    groups, plain = Groups(*grouping), _normalised(x, norm)
    if keys and table:
        if undefined := strays(table, x.shape[-1]):
            return undefined
        if keys.wide.min() < 0 or keys.wide.max() >= table.shape[0]:
            return Unsafe("a key is outside the table")
        listed = table.wide[keys.wide]
        found = plain.at(listed)
        return (
            _weights(found, found if renormalises else None, factor, eps, found.spoilt_rows()),
            Exact(listed),
            plain.shown() if gives_scores else Undefined("outFlag is false"),
        )
    biased = plain.plus(bias)
    usual, free = _usual_choice(biased.values, k, groups), biased.spoilt_rows()

    def weights_of(experts: torch.Tensor) -> Expected:
        def each_reading() -> Iterator[Close]:
            for reading in readings:
                chosen = (biased if reading == "biased" else plain).at(experts)
                summed = plain if reading == "all" else chosen
                yield _weights(chosen, summed if renormalises else None, factor, eps, free)

        return OneOf(each_reading(), Question("a renormalised weight", [_WEIGHTS[one] for one in readings]))

    def of_its_own_choice(outputs: Mapping[str, torch.Tensor]) -> Expected:
        return weights_of(outputs["expertIdxOut"].clamp(0, x.shape[-1] - 1))

    shown = (plain, biased) if "biased" in readings else (plain,)
    scores = OneOf(one.shown() for one in shown)
    return (
        Jointly(weights_of(usual), of_its_own_choice),
        Satisfies(Exact(usual, free=free), lambda got: free | _may_be_best(got, *biased.limits(), groups)),
        scores if gives_scores else Undefined("outFlag is false"),
    )


def softmax_top(
    x: Operand, finished: Operand | None, k: int, numbers_rows: bool
) -> tuple[Expected, Expected, Expected] | Undefined:
    """Shares may be rounded to the dtype of x before they are ranked, so those that round alike are tied."""
    if not x.numel or not k:
        return Undefined("no expert is chosen")
    shares = _normalised(x, SOFTMAX)
    usual, spoilt = _usual_choice(shares.values, k), shares.spoilt_rows()
    done = torch.zeros_like(spoilt) if finished is None else finished.wide[..., None]

    def is_right(got: torch.Tensor) -> torch.Tensor:
        low, high = (rounded(limit, x.dtype) for limit in shares.limits())
        return torch.where(done, got == x.shape[-1], spoilt | _may_be_best(got, low, high))

    by_slot = torch.arange(usual.numel()).view(k, -1).T.reshape(usual.shape)
    return (
        Close(*shares.at(usual), free=spoilt),
        Satisfies(Exact(usual.masked_fill(done, x.shape[-1]), free=spoilt & ~done), is_right),
        Exact(by_slot * numbers_rows),
    )


def softmax_either_side(
    x: Operand, finished: Operand | None, k: int, renorm: bool, gives_shares: bool, out: Operand
) -> tuple[Expected, Expected, Expected | Undefined] | Undefined:
    """With `renorm`, the logits themselves are ranked, and the softmax is over the chosen."""
    unasked = Undefined("the softmax of all experts is not asked for, or not computed")
    if not renorm or not x.numel or not k:
        first = softmax_top(x, finished, k, False)
        if isinstance(first, Undefined):
            return first
        return first[0], first[1], _normalised(x, SOFTMAX).shown() if gives_shares else unasked
    logits = x.wide
    usual, spoilt = _best(logits, k), logits.isnan().any(-1, keepdim=True)
    shares = _normalised(Operand(out, np.take_along_axis(x.array, usual.numpy(), -1)), SOFTMAX)
    done = torch.zeros_like(spoilt) if finished is None else finished.wide[..., None]
    # Subnormal logits may be ranked as 0.
    ranked = logits.masked_fill(logits.abs() < FLOAT32_TINY, 0)

    def is_right(got: torch.Tensor) -> torch.Tensor:
        known = got.clamp(0, x.shape[-1] - 1)
        fits = (got == known) & (ranked.gather(-1, known) == ranked.gather(-1, usual))
        differ = (got.sort().values.diff() != 0).all(-1, keepdim=True)
        return torch.where(done, got == x.shape[-1], spoilt | (fits & differ))

    return (
        Close(*shares, free=spoilt | shares.spoilt_rows()),
        Satisfies(Exact(usual.masked_fill(done, x.shape[-1]), free=spoilt & ~done), is_right),
        unasked,
    )


def telling_logits(
    rng: np.random.Generator, x: Operand, bias: Operand | None = None, norm: int = SOFTMAX
) -> dict[str, torch.Tensor]:
    """The first token keeps a defined choice, and a bias mostly steers without deciding alone.

    Some biases make every score negative, which shows a lost group that is filled with 0.
    """
    if not x.numel:
        return {}
    logits = x.wide
    first = logits.view(-1, x.shape[-1])[0]
    first.nan_to_num_(0, 1, -torch.inf if first.isfinite().any() else -1)
    if bias is None:
        return {"x": logits}
    usual_score = 2.0 ** -x.shape[-1].bit_length() if norm == SOFTMAX else 0.125
    scale, shift = ((usual_score, 0), (usual_score, 0), (1, 0), (0.125, -2))[rng.integers(4)]
    return {"x": logits, "biasOptional": bias.wide * scale + shift}
