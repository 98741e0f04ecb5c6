"""Choosing a token: top-k, top-p and min-p keep the likeliest, and the greatest of share / q wins."""

from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Close, EachOf, Exact, Expected, Operand, Satisfies, Undefined, Unsafe

from .estimate import UNIT
from .readings import Results, only_where
from .top_p import error_of_sums

_MOST_K = 1024
_DEEPEST = 87  # below the greatest logit, past which a share underflows
_SLACK = 32 * UNIT  # of the ratio of two shares, beside what their depth adds
_NOT_ASKED = Undefined("it is not asked for")


class Request(NamedTuple):
    logits: Operand
    k: Operand
    p: Operand
    q: Operand | None
    eps: float
    gives_logits: bool
    is_v2: bool = False
    min_p: Operand | None = None
    most_k: int = _MOST_K
    are_logits: bool = True
    gives_shares: bool = False


def _count(mask: torch.Tensor) -> torch.Tensor:
    return mask.sum(-1, keepdim=True)


class _Ranking:
    """Each row in descending order, of which between `fewest` and `most` stay, as rounding has it."""

    def __init__(self, r: Request) -> None:
        self.given, size, k, p = r.logits.wide, r.logits.shape[1], r.k.wide[:, None], r.p.wide[:, None]
        self.levels = self.given if r.are_logits else self.given.log().clamp(min=-1000)
        self.ranked, self.order = self.levels.sort(descending=True, stable=True)
        self.places, depth = torch.arange(size), self.ranked[:, :1] - self.ranked
        self.slack = _SLACK + 6 * UNIT * depth[:, -1:] * r.are_logits
        self.has_k = (k >= 1) & (k <= min(size, r.most_k))
        self.is_sorted, within = self.has_k | (p < 1), self.places < torch.where(self.has_k, k, size)
        self.shares = (
            self.ranked.masked_fill(~within, -torch.inf).softmax(-1)
            if r.are_logits
            else self.ranked.exp() * within
        )
        self.error = error_of_sums(self.shares, depth * r.are_logits)
        self.free = ~(depth.amax(-1, keepdim=True) <= (_DEEPEST if r.are_logits else 1000)) | p.isnan()
        self.free |= self.ranked[:, -1:] < -_DEEPEST if r.are_logits else self.ranked[:, :1] > 0
        # The page rounds the greatest k up to a multiple of 8 in one place, and not in another.
        self.free |= (k > r.most_k) & (k <= min(size, -(-r.most_k // 8) * 8))
        sums = self.shares.cumsum(-1)
        # The table keeps the token that crosses p. The later page's formula drops it after a top-k.
        passed = torch.where(self.has_k & r.is_v2, sums, sums - self.shares)
        surely, possibly = passed < p - self.error, sums - self.shares <= p + self.error
        masks = [
            within & ((p >= 1) | (mask & (p > 0))) for mask in (surely, possibly, sums - self.shares < p)
        ]
        if r.min_p is not None:
            least = r.min_p.wide[:, None]
            self.free |= least.isnan()
            for mask, side in zip(masks, (-1, 1, 0)):
                mask &= (least <= 0) | ((least < 1) & (depth <= side * self.slack - least.log()))
        self.fewest, self.most, self.usual = (_count(mask).clamp(min=1) for mask in masks)

    def first(self, count: torch.Tensor) -> torch.Tensor:
        """Which tokens are among the first so many."""
        return torch.zeros_like(self.order, dtype=torch.bool).scatter_(-1, self.order, self.places < count)


def _chosen(r: Request, ranking: _Ranking) -> Expected:
    """q follows the tokens that stay: in descending order if they were sorted, and else in their own."""
    ranked, slack, free = ranking.ranked, ranking.slack, ranking.free
    costs = torch.zeros_like(ranked)
    if r.q is not None:
        divisors = r.q.wide + r.eps
        own_places = (ranking.first(ranking.usual).cumsum(-1) - 1).clamp(min=0).gather(-1, ranking.order)
        costs = divisors.gather(-1, torch.where(ranking.is_sorted, ranking.places, own_places)).log()
        free = free | ~((r.q.wide >= 0) & (divisors > 1e-30) & (divisors < 1e30)).all(-1, keepdim=True)
        free |= ~ranking.is_sorted & (ranking.fewest != ranking.most)
    scores = ranked - costs
    best = scores.cummax(-1).values
    rivals = best.gather(-1, torch.maximum(ranking.places, ranking.fewest - 1))
    may_win = (ranking.places < ranking.most) & (scores >= rivals - 3 * slack)
    usual = ranking.order.gather(
        -1, scores.masked_fill(ranking.places >= ranking.usual, -torch.inf).argmax(-1, True)
    )

    def is_right(got: torch.Tensor) -> torch.Tensor:
        """Equal logits may be sorted in any order."""
        token = got[:, None].clamp(0, len(ranking.places) - 1)
        is_tied = (ranked - ranking.levels.gather(-1, token)).abs() <= slack
        is_there = torch.where(ranking.is_sorted | (ranking.most == 1), is_tied, ranking.order == token)
        return free[:, 0] | ((token[:, 0] == got) & (may_win & is_there).any(-1))

    return Satisfies(Exact(usual[:, 0], free=free[:, 0]), is_right)


def _kept(r: Request, ranking: _Ranking) -> Expected:
    filler = -torch.inf if r.are_logits else 0.0
    usual = ranking.given.where(ranking.first(ranking.usual), filler)

    def is_right(got: torch.Tensor) -> torch.Tensor:
        """Enough stay and not too many, and none stays in place of a greater."""
        stays, goes = got == ranking.given, got == filler
        fits = (_count(stays) >= ranking.fewest) & (_count(stays & ~goes) <= ranking.most)
        least = ranking.levels.masked_fill(goes, torch.inf).amin(-1, keepdim=True)
        fits &= (stays | (ranking.levels <= least + ranking.slack)).all(-1, keepdim=True)
        return ranking.free | ((stays | goes) & fits)

    return Satisfies(Exact(usual, free=ranking.free.expand_as(usual)), is_right)


def _sorted(ranking: _Ranking) -> Results:
    """The tokens that stay and their shares, which the page gives only after a top-k."""
    free, sure = (ranking.free | ~ranking.has_k).expand_as(ranking.order), ranking.places < ranking.fewest

    def is_right(got: torch.Tensor) -> torch.Tensor:
        tokens = got.clamp(0, len(ranking.places) - 1)
        is_tied = (ranking.levels.gather(-1, tokens) - ranking.ranked).abs() <= ranking.slack
        uses = torch.zeros_like(tokens).scatter_add_(-1, tokens, sure.long()).gather(-1, tokens)
        return free | ~sure | ((tokens == got) & is_tied & (uses == 1))

    bound = ranking.shares * (ranking.error + 2 * ranking.slack)
    shares = (
        Close(ranking.shares.where(stays, filler), bound.where(stays, 0), free=free)
        for filler in (0.0, -torch.inf)
        for stays in (ranking.places < count for count in (ranking.usual, ranking.fewest, ranking.most))
    )
    return only_where(Satisfies(Exact(ranking.order, free=free), is_right), sure), EachOf(*shares)


def sample(arguments: list[Any]) -> Results | Unsafe:
    r = Request(*arguments)
    if not r.is_v2 and not ((r.k.wide > 0) & (r.p.wide > 0)).all():
        return Unsafe("a k or a p is not above 0")
    ranking = _Ranking(r)
    outputs = (
        Undefined("the shares are given instead") if r.gives_shares else _chosen(r, ranking),
        _kept(r, ranking) if r.gives_logits else _NOT_ASKED,
    )
    if not r.is_v2:
        return outputs
    return *outputs, *(_sorted(ranking) if r.gives_shares else (_NOT_ASKED, _NOT_ASKED))


def requests(rng: np.random.Generator, arguments: list[Any]) -> dict[str, torch.Tensor]:
    """Each row has thresholds of its own, some of which skip their step, and q is exponential."""
    r = Request(*arguments)
    (rows, size), most = r.logits.shape, min(r.logits.shape[1], r.most_k)

    def mixed(special: list[float], ordinary: np.ndarray) -> np.ndarray:
        return np.where(rng.random(rows) < 0.5, rng.choice(special, rows), ordinary)

    logits = (r.logits.wide.nan_to_num(0) * rng.choice([1, 2, 4])).clamp(-40, 40)
    skipping = [] if r.gives_shares else [size + 1, _MOST_K + 1, _MOST_K + 1, *([0, -1] if r.is_v2 else [])]
    skipping = [k for k in skipping if not r.most_k < k <= r.most_k + 7 or k > min(size, _MOST_K)]
    drawn = {
        "logits": (logits if r.are_logits else logits.softmax(-1).clamp(min=2.0**-14)).numpy(),
        "topK": mixed([1, most, min(most, 50), *skipping], rng.integers(1, most + 1, rows)),
        "topP": mixed([0.5, 0.9, 0.95, 1, 1, 1, 2, *([0] if r.is_v2 else [])], rng.uniform(0.01, 1, rows)),
    }
    if r.q is not None:
        drawn["q"] = rng.exponential(size=r.q.shape) + 1e-6
    if r.min_p is not None:
        drawn["minPs"] = mixed([0, 0, -1, 0.05, 0.1, 1], rng.random(rows) ** 3)
    return {name: torch.from_numpy(one) for name, one in drawn.items()}
