"""What trains a Lightning indexer: the statistics of its softmax, its KL loss and its gradients."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Undefined, sum_bound

from .attention import finite, softmax_drift
from .estimate import UNIT, Estimate, exact
from .indexer_layout import Indexer, NoResultError, Run, by_query, demand, or_undefined
from .indexer_scores import Shares, blank, in_16_bits, products, put, rectified, softmax, weighed, within

_SAME_FORWARD = 2.0**-6  # how far the logarithm of a saved total may be off, beyond the errors of the scores
_LIBRARY = 8 * UNIT  # four ulps, of a logarithm or a quotient


class Step(NamedTuple):
    """The forward pass of a run. With indices, `slots` holds them, and `seen` marks their keys."""

    run: Run
    seen: torch.Tensor
    slots: torch.Tensor | None
    products: Estimate
    scores: Estimate

    def by_key(self, by_slot: torch.Tensor) -> torch.Tensor:
        count = len(self.run.keys)
        if self.slots is None:
            return by_slot[:, :count].masked_fill(~self.seen, 0)
        spread = by_slot.new_zeros(len(by_slot), count + 1)
        return spread.scatter_(-1, self.slots.masked_fill(self.slots < 0, count), by_slot)[:, :-1]

    def by_slot(self, by_key: torch.Tensor) -> torch.Tensor:
        if self.slots is None:
            return by_key
        return by_key.gather(-1, self.slots.clamp(min=0)).masked_fill(self.slots < 0, 0)


def steps(call: Indexer, indices: Operand | None = None, heads: int = 1) -> Iterator[Step]:
    query, key, weights = call.tensors()
    listed = None if indices is None else indices.wide.flatten(0, -2)
    for whole in call.sequences() if listed is not None else ():
        own = listed[whole.rows]  # type: ignore[index]
        demand(((own >= -1) & (own < len(whole.keys))).all(), "an index is outside its sequence")
        if (own >= whole.visible[:, None]).any() or ((own < 0).all(-1) & (whole.visible > 0)).any():
            raise NoResultError(Undefined("the indices disagree with the mask"))
    for run in call.runs(heads):
        raw = products(query[run.rows], key[run.keys])
        step = Step(run, run.seen, None, raw, weighed(exact(weights[run.rows]), rectified(raw)))
        if listed is not None:
            step = step._replace(slots=(slots := listed[run.rows]))
            step = step._replace(seen=step.by_key(slots >= 0))
            if step.seen.sum() != (slots >= 0).sum():
                raise NoResultError(Undefined("a query names a key twice, as no top-k does"))
        yield step


@or_undefined
def statistics(arguments: Sequence[Any], out: Operand, joined: bool) -> tuple[Expected, ...]:
    """The largest score and the sum of exponentials below it, or if `joined` the log-sum-exp."""
    call = Indexer(*arguments)
    largest, total, both = (blank(call.row_count) for _ in range(3))
    live = torch.zeros(call.row_count, dtype=torch.bool)
    for run, seen, _, _, scores in steps(call):
        values, error = (
            scores.value.masked_fill(~seen, -torch.inf),
            scores.error.masked_fill(~seen, 0).amax(-1),
        )
        top = values.amax(-1)
        depth = top[:, None] - values
        terms = depth.neg().exp()
        summed = terms.sum(-1)
        rounding = (terms * softmax_drift(depth)).sum(-1) / summed
        put(largest, run.rows, Estimate(top, error))
        put(total, run.rows, Estimate(summed, summed * (2 * error + rounding).expm1()))
        put(both, run.rows, Estimate(top + summed.log(), error + rounding + summed.log() * _LIBRARY))
        live[run.rows] = True
    return tuple(within(one, out.shape, live) for one in ((both,) if joined else (largest, total)))


def _as_saved(shares: Shares, saved: torch.Tensor) -> Shares:
    """A device may use the saved logarithm of the total, or compute it again."""
    mismatch = (saved - shares.total).abs()
    if (mismatch > _SAME_FORWARD + shares.drift.amax(-1, keepdim=True)).any():
        raise NoResultError(Undefined("the saved statistics are not those of these queries and keys"))
    return shares._replace(drift=shares.drift + mismatch)


class _Gradients:
    """Those of query, key and weights, added up from the gradient of each run's scores.

    The factors of each matrix product may be rounded to 16 bits. A product that may be on either side
    of 0 may pass the ReLU or not.
    """

    def __init__(self, call: Indexer) -> None:
        self._call, self._operands = call, call.tensors()
        self._query, self._key, self._weights = (blank(*one.shape) for one in self._operands)
        self._live = torch.zeros(call.row_count, dtype=torch.bool)

    def add(self, step: Step, of_scores: Estimate) -> None:
        (query, key, weights), (rows, keys), dtype = self._operands, step.run[1:3], self._call.query.dtype
        raw, own = step.products, weights[rows][..., None]
        slopes = of_scores.value[:, None] * own
        passes, unsure = raw.value > 0, ~(raw.value.abs() > raw.error)
        error = in_16_bits(Estimate(slopes, of_scores.error[:, None] * own.abs()), dtype).error
        error = (error + slopes.abs() * unsure) * (passes | unsure)
        slopes = slopes * passes
        most = slopes.abs() + error

        sizes, terms = key[keys].abs(), int(step.seen.sum(-1).max())
        bound = error @ sizes + sum_bound(most @ sizes, terms, "FLOAT")
        put(self._query, rows, Estimate(slopes @ key[keys], bound))

        lines, terms = query[rows].flatten(0, 1), self._call.query.shape[-3] * query.shape[1]
        slopes, error, most = (one.flatten(0, 1).T for one in (slopes, error, most))
        self._key.value[keys] += slopes @ lines
        self._key.error[keys] += error @ lines.abs() + sum_bound(most @ lines.abs(), terms, "FLOAT")

        kept = in_16_bits(rectified(raw), dtype)
        put(
            self._weights, rows, weighed(in_16_bits(of_scores, dtype), Estimate(kept.value.mT, kept.error.mT))
        )
        self._live[rows] = True

    def expected(self) -> tuple[Expected, ...]:
        """Padding, and a query that sees no key, have no content."""
        call, held = self._call, torch.zeros(len(self._key.value), dtype=torch.bool)
        for run in call.sequences():
            held[run.keys] = True
        return (
            within(self._query, call.query.shape, self._live),
            within(self._key, call.key.shape, held),
            within(self._weights, call.weights.shape, self._live),
        )


def _difference(student: Estimate, target: Estimate) -> Estimate:
    value = student.value - target.value
    return Estimate(value, student.error + target.error + value.abs() * UNIT)


@or_undefined
def gradients(arguments: Sequence[Any], indices: Operand, dy: Operand) -> tuple[Expected, ...]:
    """`dy` has an element for each index. In any other shape it has a meaning only if all are equal."""
    call, given = Indexer(*arguments), dy.wide
    if dy.shape != indices.shape:
        if (given != given.flatten()[0]).any():
            raise NoResultError(Undefined("the page does not say which element of dy belongs to an index"))
        given = given.flatten()[0].expand(indices.shape)
    sums, given = _Gradients(call), given.flatten(0, -2)
    for step in steps(call, indices):
        of_scores = step.by_key(given[step.run.rows])
        sums.add(step, Estimate(of_scores, torch.zeros_like(of_scores)))
    return sums.expected()


@or_undefined
def towards_target(
    arguments: Sequence[Any], target: Operand, indices: Operand | None = None, saved: Operand | None = None
) -> tuple[Expected, ...]:
    """The gradients of the KL loss from a given distribution, and the indexer's softmax."""
    call, wanted = Indexer(*arguments), target.wide.flatten(0, -2)
    sums, shown, filled = _Gradients(call), blank(*wanted.shape), torch.zeros_like(wanted, dtype=torch.bool)
    for step in steps(call, indices):
        rows, shares = step.run.rows, softmax(step.scores, step.seen)
        demand(indices or len(step.run.keys) <= wanted.shape[-1], "a sequence has more keys than the target")
        if saved is not None:
            shares = _as_saved(shares, saved.wide.reshape(-1, 1)[rows])
        student, own = shares.estimate(), step.by_key(wanted[rows])
        # The page's gradient is that of its loss only as far as the target adds up to 1.
        lacking = (own.sum(-1, keepdim=True) - 1).abs()
        sums.add(step, _difference(student, Estimate(own, student.value * lacking)))
        part = Estimate(*map(step.by_slot, student))
        places = rows, slice(part.value.shape[-1])
        put(shown, places, part)
        filled[places] = step.by_slot(step.seen)
    return *sums.expected(), within(shown, target.shape, filled)


class Attention(NamedTuple):
    """A spec's `attention`, whose weights the indexer is to imitate."""

    query: Operand
    key: Operand
    query_rope: Operand
    key_rope: Operand
    maximum: Operand
    total: Operand
    scale: float

    def tensors(self) -> tuple[torch.Tensor, torch.Tensor]:
        """(queries, N1, D) and (keys, N2, D), each with its rotary part."""
        query = torch.cat([self.query.wide, self.query_rope.wide], -1)
        return query.flatten(0, -3), torch.cat([self.key.wide, self.key_rope.wide], -1).flatten(0, -3)


def attention_scores(query: torch.Tensor, key: torch.Tensor, scale: float) -> Estimate:
    """(queries, N1, keys). There is one key head for all, or one for each."""
    if key.shape[1] == 1:
        value, error = products(query, key[:, 0])
    else:
        value, error = (one.transpose(0, 1) for one in products(query.transpose(0, 1), key.transpose(0, 1)))
    return Estimate(value * scale, error * abs(scale))


@or_undefined
def towards_attention(
    arguments: Sequence[Any],
    attention: Sequence[Any],
    indices: Operand | None = None,
    saved: Sequence[Operand] = (),
) -> tuple[Expected, ...]:
    """The KL loss from the mean of the attention's heads, after its gradients."""
    call, main = Indexer(*arguments), Attention(*attention)
    (query, key), heads = main.tensors(), main.query.shape[-2]
    totals = by_query(main.maximum.wide + main.total.wide.log())[..., None]
    sums, (loss, error, size), terms = _Gradients(call), torch.zeros(3, dtype=torch.float64), 0
    for step in steps(call, indices, heads):
        rows, shares = step.run.rows, softmax(step.scores, step.seen)
        if saved:
            shares = _as_saved(shares, (saved[0].wide + saved[1].wide.log()).reshape(-1, 1)[rows])
        scores = attention_scores(query[rows], key[step.run.keys], main.scale)
        each = _as_saved(softmax(scores, step.seen[:, None]), totals[rows]).estimate()
        target, slack = (one.mean(1) for one in each)
        # The sum over heads, and then the division by the sum over keys.
        slack += target * (slack.sum(-1, keepdim=True) + (heads + len(step.run.keys)) * UNIT + _LIBRARY)
        sums.add(step, _difference(shares.estimate(), Estimate(target, slack)))

        own, most = finite(shares.logarithms), target + slack
        logarithm = finite(target.log())
        ratio = (logarithm - own).abs()
        rounding = shares.drift + (logarithm.abs() + own.abs() + 1) * _LIBRARY
        # The slope of p ln(p / y) is ln(p / y) + 1, and its mean within the slack is at most 1 further.
        error = error + (slack * (ratio + 2) + most * rounding).sum()
        loss, size = loss + (target * (logarithm - own)).sum(), size + (most * ratio).sum()
        terms += int(step.seen.sum())
    return *sums.expected(), within(Estimate(loss, error + sum_bound(size, terms, "FLOAT")), (1,))


def divergence(target: Operand, student: Operand, eps: float, weighed_by: str) -> Expected | Undefined:
    """The formula has `eps` in the denominator of the outer weight, and the table does not."""
    scores, others = target.wide, student.wide
    if (scores < 0).any() or (others < 0).any():
        return Undefined("a score or a probability is negative")
    total, drift = scores.sum(-1, keepdim=True), (target.shape[-1] + 2) * UNIT + _LIBRARY
    own, other = (scores / (total + eps)).clamp(min=eps).log(), (others + eps).log()
    slip = drift + (own.abs() + other.abs() + 1) * _LIBRARY

    def loss(weights: torch.Tensor, relative: float) -> Expected:
        terms = weights * (own - other)
        size = terms.abs().sum()
        error = (weights * slip).sum() + size * relative + sum_bound(size, target.numel, "FLOAT")
        return within(Estimate(terms.sum(), error), (1,))

    if weighed_by == "logits":
        return loss(scores, 0)
    readings = loss(scores / (total + eps), drift), loss(finite(scores / total), drift)
    return OneOf(readings, Question("the outer weight's denominator", ["the sum and eps", "the sum"]))
