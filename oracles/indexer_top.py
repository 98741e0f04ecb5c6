"""The Lightning indexers: for each query, the keys with the best scores."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import (
    Close,
    Exact,
    Expected,
    Filled,
    Jointly,
    Operand,
    Satisfies,
    Undefined,
    float_limits,
    integer_range,
    rounded,
)

from .attention import finite
from .estimate import Estimate, exact, held_in, times
from .indexer_layout import Indexer, Run, demand, or_undefined
from .indexer_scores import products, rectified, weighed

_MX_GROUP = 32
Scales = tuple[Operand, Operand]


class Factors(NamedTuple):
    """The operands with any MX scales applied, and the scales that are left for each head and key."""

    query: torch.Tensor
    key: torch.Tensor
    weights: torch.Tensor
    of_heads: torch.Tensor
    of_keys: torch.Tensor


def factors(call: Indexer, scales: Scales | None) -> Factors:
    query, key, weights = call.tensors()
    of_heads, of_keys = torch.ones_like(weights), torch.ones_like(key[:, 0])
    if scales and scales[0].dtype == "FLOAT8_E8M0":
        query, key = (
            codes * scale.wide.flatten().repeat_interleave(_MX_GROUP).view_as(codes)
            for codes, scale in zip((query, key), scales)
        )
    elif scales:
        of_heads = (of_heads.flatten() * scales[0].wide.flatten()).view_as(weights)
        of_keys = of_keys * scales[1].wide.flatten()
    return Factors(query, key, weights, of_heads, of_keys)


def _scores(of: Factors, run: Run, step: str | None) -> Estimate:
    """With a `step`, each head's product and its scaled weight may be rounded to that dtype."""
    weights, key = exact(of.weights[run.rows]), of.key[run.keys]
    if step is None:
        return weighed(weights, rectified(products(of.query[run.rows], key)))
    of_heads, of_keys = of.of_heads[run.rows], of.of_keys[run.keys]
    terms = rectified(
        products(of.query[run.rows] * of_heads.sign()[..., None], key * of_keys.sign()[:, None])
    )
    terms = Estimate(terms.value, terms.error + terms.most * float_limits(step).epsilon / 2)
    return times(weighed(held_in(times(weights, exact(of_heads.abs())), step), terms), exact(of_keys.abs()))


class _Contest(NamedTuple):
    """Of one run. Scores may be rounded to `dtype` before they are ranked, so those that round alike tie."""

    run: Run
    scores: Estimate
    dtype: str

    def _ranked(self, side: int) -> torch.Tensor:
        limit = rounded(self.scores.value + side * self.scores.error, self.dtype)
        return limit.masked_fill(limit.abs() <= float_limits(self.dtype).smallest_normal, 0)

    def spoilt(self) -> torch.Tensor:
        """No page says how a NaN ranks."""
        return (self.run.seen & ~(self.scores.most < float_limits(self.dtype).largest)).any(-1)

    def best(self, k: int) -> torch.Tensor:
        values = self.scores.value.masked_fill(~self.run.seen, -torch.inf)
        return values.argsort(dim=-1, descending=True, stable=True)[:, :k]

    def may_be_best(self, got: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        """For each query: its `wanted` places name different keys in sight, and none is surely beaten."""
        count, seen = len(self.run.keys), self.run.seen
        places = torch.where(wanted & (got >= 0) & (got < count), got, count)
        chosen = torch.zeros(len(got), count + 1, dtype=torch.bool).scatter_(-1, places, True)[:, :-1] & seen
        worst = self._ranked(1).masked_fill(~chosen, torch.inf).amin(-1)
        rival = self._ranked(-1).masked_fill(chosen | ~seen, -torch.inf).amax(-1)
        return (chosen.sum(-1) == wanted.sum(-1)) & (rival <= worst)


def shifts(call: Indexer, offset: Operand | None) -> torch.Tensor:
    """(queries, 1), from an offset for each sequence or for each query."""
    if offset is not None and offset.rank > 1:
        return offset.wide.reshape(-1, 1)
    found = torch.zeros(call.row_count, 1, dtype=torch.int64)
    for run in call.sequences() if offset is not None else ():
        found[run.rows] = offset.wide[run.sequence]  # type: ignore[union-attr]
    return found


@or_undefined
def top(
    arguments: Sequence[Any],
    k: int,
    ranked_in: str,
    indices: str | None = None,
    fills: bool = False,
    scales: Scales | None = None,
    offset: Operand | None = None,
    alone: bool = False,
) -> tuple[Expected, Expected | Undefined] | Expected:
    """The keys in any order, and then -1. `indices` names that output if their scores are asked for too.

    With `fills`, padding queries get -1 as well, and each -1 has the score -inf. `alone` is for an API
    without an output for scores.
    """
    call = Indexer(*arguments)
    of, shape, shift = factors(call, scales), (*call.query.shape[:-2], 1, k), shifts(call, offset)
    step = None if scales is None else "FLOAT16" if call.query.dtype == "INT8" else "BF16"
    contests = [_Contest(run, _scores(of, run, step), ranked_in) for run in call.runs()]
    usual, counts = torch.zeros(call.row_count, k, dtype=torch.int64), torch.zeros_like(shift)
    free, live = torch.zeros_like(shift, dtype=torch.bool), torch.full(shift.shape, fills)
    for run in call.sequences():
        live[run.rows] = True
    for one in contests:
        rows, best = one.run.rows, one.best(k)
        usual[rows, : best.shape[-1]], counts[rows, 0], free[rows, 0] = best, one.run.visible, one.spoilt()
    demand(
        (shift >= 0).all() and (counts + shift - 1).max() <= integer_range("INT32")[1], "an offset is unfit"
    )
    wanted = torch.arange(k) < counts
    usual, free = torch.where(wanted, usual + shift, -1), free.expand(-1, k).reshape(shape)

    def is_right(result: torch.Tensor) -> torch.Tensor:
        got = result.reshape(-1, k)
        right = torch.ones_like(live)
        for one in contests:
            rows = one.run.rows
            right[rows, 0] = one.may_be_best(got[rows] - shift[rows], wanted[rows])
        return torch.where(wanted, right, got == -1).reshape(shape) | free

    def scores_of(result: torch.Tensor) -> Expected:
        places = result.reshape(-1, k) - shift
        values, errors = torch.zeros(2, *places.shape, dtype=torch.float64)
        for run, scores, _ in contests:
            own = places[run.rows].clamp(0, len(run.keys) - 1)
            values[run.rows], errors[run.rows] = (finite(one).gather(-1, own) for one in scores)
        values, errors = values.masked_fill(~wanted, -torch.inf), errors.masked_fill(~wanted, 0)
        expected = Close(values.reshape(shape), errors.reshape(shape), free=free)
        return expected if fills else Filled(expected, wanted.reshape(shape))

    def of_its_own_choice(outputs: Mapping[str, torch.Tensor]) -> Expected:
        return scores_of(outputs[str(indices)])

    chosen: Expected = Satisfies(Exact(usual.reshape(shape), free=free, arithmetic=True), is_right)
    if not live.all():
        chosen = Filled(chosen, live.expand(-1, k).reshape(shape))
    if alone:
        return chosen
    return chosen, Jointly(scores_of(usual), of_its_own_choice) if indices else Undefined(
        "it is not asked for"
    )
