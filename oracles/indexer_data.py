"""Data for the Lightning indexers: lengths that fit, and scores in which every key counts."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import NoDataError, Operand, float_limits, is_float

from .attention_data import scramble_ramp
from .indexer_layout import Indexer, Lengths
from .indexer_scores import softmax
from .indexer_training import Attention, attention_scores, steps

Inputs = dict[str, torch.Tensor]
_LARGEST_ORDINARY = 1024
_SPREAD, _PEAK = (
    2,
    200,
)  # of scores: their deviation over the keys, and their size, which may pass exp's range
_SAMPLED = 32


def _normal(rng: np.random.Generator, shape: Sequence[int]) -> torch.Tensor:
    return torch.from_numpy(rng.standard_normal(tuple(shape)))


def _below(rng: np.random.Generator, end: int, shape: Sequence[int]) -> torch.Tensor:
    return torch.from_numpy(rng.integers(0, end, tuple(shape)))


def _halvings(excess: float) -> float:
    return float(2.0 ** -math.ceil(math.log2(max(excess, 1))))


def _tame(rng: np.random.Generator, operand: Operand) -> Operand:
    """Finite, and of about the size of ordinary data."""
    values = operand.wide
    if not operand.numel:
        return operand
    if (wild := ~(values.abs() <= _LARGEST_ORDINARY)).any():
        values[wild] = _normal(rng, [int(wild.sum())])
    scramble_ramp(rng, values)
    return _scaled(operand, values, _halvings(float(values.square().mean().sqrt()) / 1.5))


def _scaled(operand: Operand, values: torch.Tensor, factor: float) -> Operand:
    """Without subnormal numbers, since saved statistics would depend on whether they are flushed."""
    values = values * factor
    return operand.holding(values.masked_fill_(values.abs() < float_limits(operand.dtype).smallest_normal, 0))


def _split(
    rng: np.random.Generator, total: int, count: int, least: int, most: int, reached: bool
) -> list[int]:
    """Lengths that add up to `total`. If `reached`, one of them is `most`."""
    lengths = [most] if reached else []
    total, count = total - sum(lengths), count - len(lengths)
    if not count * least <= total <= count * most:
        raise NoDataError("the tokens cannot be split into such sequences")
    for others in reversed(range(count)):
        low, high = max(least, total - most * others), min(most, total - least * others)
        lengths.append(int(rng.integers(low, max(low, min(high, 2 * total // (others + 1))), endpoint=True)))
        total -= lengths[-1]
    return [int(one) for one in rng.permutation(lengths)]


def _used(rng: np.random.Generator, held: Sequence[int], least: int) -> torch.Tensor:
    """Often all, and never none in every sequence."""
    ends = np.array(held)
    used = np.where(rng.random(len(ends)) < 0.3, ends, rng.integers(np.minimum(ends, least), ends + 1))
    if not used.any():
        used = ends
    return torch.from_numpy(used)


def _is_given(lengths: Lengths) -> bool:
    return isinstance(lengths, Operand) and lengths.numel > 0


def _with_lengths(rng: np.random.Generator, call: Indexer, limits: Sequence[Sequence[Any]]) -> Indexer:
    """`limits` has, for queries and for keys: the least length, the most, whether that is reached, and the
    least that is used."""
    new: dict[str, Any] = {}
    for side, tensor, (least, most, reached, least_used) in zip("qk", (call.query, call.key), limits):
        ends, used = getattr(call, f"ends_{side}"), getattr(call, f"used_{side}")
        held = [tensor.shape[1]] * tensor.shape[0]
        if side == "k" and call.table is not None:
            (batch, width), blocks = call.table.shape, tensor.shape[0]
            new["table"] = torch.from_numpy(np.resize(rng.permutation(blocks), (batch, width)))
            held = [width * tensor.shape[1]] * batch
        elif _is_given(ends):
            total = tensor.shape[0]
            held = _split(rng, total, ends.numel - call.from_zero, least, most or total, reached)
            new[f"ends_{side}"] = torch.tensor([0] * call.from_zero + held).cumsum(0)
        if _is_given(used):
            new[f"used_{side}"] = _used(rng, held, least_used)
    if call.residual is not None:
        new["residual"] = _below(rng, call.ratio, call.residual.shape)
    return call._replace(**{role: getattr(call, role).holding(values) for role, values in new.items()})


def _tempered(rng: np.random.Generator, call: Indexer, spread: float = _SPREAD, gain: int = 1) -> Indexer:
    """Shrinks the keys until no single one takes the whole softmax. A `gain` on the weights keeps the
    gradient of an unlikely key a normal FLOAT16."""
    call = call._replace(
        query=_tame(rng, call.query), key=_tame(rng, call.key), weights=_tame(rng, call.weights)
    )
    call = call._replace(weights=call.weights.holding(call.weights.wide * gain))
    query, key, weights = (one[:_SAMPLED] for one in call.tensors())
    if not len(query) or not len(key):
        return call
    scores = (weights[:, None] @ (query @ key.T).relu())[:, 0]
    deviation = float((scores - scores.mean(-1, keepdim=True)).square().mean().sqrt())
    factor = _halvings(max(deviation / spread, float(scores.abs().max()) / _PEAK))
    return call._replace(key=_scaled(call.key, call.key.wide, factor))


def _named(call: Indexer, names: Sequence[str | None]) -> Inputs:
    return {name: one.wide for name, one in zip(names, call) if name and isinstance(one, Operand)}


def _codes(rng: np.random.Generator, operand: Operand) -> Operand:
    """Random codes of a float would span its whole range, and one product would outweigh all others."""
    if operand.dtype == "INT8":
        return operand
    return operand.holding((_normal(rng, operand.shape) * 2).clamp(-6, 6))


def _scales(rng: np.random.Generator, scale: Operand, typical: float) -> torch.Tensor:
    powers = (_below(rng, 3, scale.shape) - 1).double().exp2() * typical
    return powers * torch.from_numpy(rng.uniform(0.7, 1.4, scale.shape)) if is_float(scale.dtype) else powers


def for_top(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    names: Sequence[str | None],
    longest: int = -1,
    scales: Sequence[Operand] = (),
    offset: Operand | None = None,
) -> Inputs:
    limits = (0, max(longest, 0), longest > 0, 0), (0, 0, False, 0)
    call, further = _with_lengths(rng, Indexer(*arguments), limits), {}
    if scales:
        call = call._replace(query=_codes(rng, call.query), key=_codes(rng, call.key))
        call = call._replace(weights=_tame(rng, call.weights))
        typical = 2.0**-10 if call.key.dtype == "INT8" else 2.0**-3
        further["queryDequantScale"] = _scales(rng, scales[0], 0.5)
        further["keyDequantScale"] = _scales(rng, scales[1], typical)
    else:
        call = _tempered(rng, call, _PEAK)
    if offset is not None:
        further["outputIdxOffsetOptional"] = (
            _below(rng, int(rng.choice([9, 5000, 1 << 30])), offset.shape) + 1
        )
    return _named(call, names) | further


def for_statistics(
    rng: np.random.Generator, arguments: Sequence[Any], names: Sequence[str | None], most: int
) -> Inputs:
    call = _with_lengths(rng, Indexer(*arguments), [(0, most, False, 1)] * 2)
    return _named(_tempered(rng, call, float(rng.choice([_SPREAD, _SPREAD, _PEAK]))), names)


def _indices(rng: np.random.Generator, call: Indexer, indices: Operand) -> Operand:
    """As an indexer gives them: as many different keys as the query sees and K holds, and then -1."""
    found = torch.full((call.row_count, indices.shape[-1]), -1)
    for run in call.runs():
        order = torch.from_numpy(rng.random(tuple(run.seen.shape))).masked_fill(~run.seen, 2).argsort(-1)
        order = order.masked_fill(~run.seen, -1)[:, : indices.shape[-1]]
        found[run.rows, : order.shape[-1]] = order
    return indices.holding(found)


def for_gradients(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    names: Sequence[str | None],
    indices: Operand,
    dy: Operand,
    most: int,
) -> Inputs:
    limits = (1, most, False, 1), (indices.shape[-1], most, False, 1)
    call = _tempered(rng, _with_lengths(rng, Indexer(*arguments), limits), 4 * _SPREAD)
    constant = torch.full(dy.shape, float(rng.choice([-1, 1]) * rng.uniform(0.1, 0.5)))
    given = _tame(rng, dy).wide if dy.shape == indices.shape else constant
    return _named(call, names) | {"sparseIndices": _indices(rng, call, indices).wide, "dy": given}


def for_target(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    names: Sequence[str | None],
    limits: Sequence[Sequence[Any]],
    target: Operand,
    indices: Operand | None = None,
) -> Inputs:
    call = _tempered(rng, _with_lengths(rng, Indexer(*arguments), limits), gain=8)
    indices = indices and _indices(rng, call, indices)
    wanted = torch.zeros(call.row_count, target.shape[-1], dtype=torch.float64)
    totals = torch.zeros(call.row_count, dtype=torch.float64)
    for step in steps(call, indices):
        logits = (_normal(rng, step.seen.shape) * 1.5).masked_fill(~step.seen, -torch.inf)
        shares = step.by_slot(logits.softmax(-1))
        wanted[step.run.rows, : shares.shape[-1]] = shares
        totals[step.run.rows] = softmax(step.scores, step.seen).total[:, 0]
    further = {"sparseIndices": indices.wide} if indices else {"softmaxLse": totals}
    return _named(call, names) | further | {"attnSoftmaxL1Norm": wanted}


def _saved(scores: torch.Tensor, seen: torch.Tensor) -> torch.Tensor:
    """The maximum and the sum of a softmax, on a new first axis."""
    scores = scores.masked_fill(~seen, -torch.inf)
    top = scores.amax(-1, keepdim=True).float().double()
    return torch.stack([top[..., 0], (scores - top).exp().sum(-1)])


def for_attention(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    names: Sequence[str | None],
    attention: Sequence[Any],
    indices: Operand | None = None,
) -> Inputs:
    call = _tempered(rng, Indexer(*arguments))
    indices = indices and _indices(rng, call, indices)
    main = Attention._make([*(_tame(rng, one) for one in attention[:4]), *attention[4:]])
    (query, key), heads = main.tensors(), main.query.shape[-2]
    of_main, own = (torch.ones(2, call.row_count, *more, dtype=torch.float64) for more in ([heads], []))
    for step in steps(call, indices, heads):
        scores = attention_scores(query[step.run.rows], key[step.run.keys], main.scale).value
        of_main[:, step.run.rows] = _saved(scores, step.seen[:, None])
        own[:, step.run.rows] = _saved(step.scores.value, step.seen)
    of_main = of_main.view(2, *main.query.shape[:-2], main.key.shape[-2], -1).transpose(-3, -2)
    further = {name: one.wide for name, one in zip(("query", "key", "queryRope", "keyRope"), main[:4])}
    further |= {"softmaxMax": of_main[0], "softmaxSum": of_main[1]}
    further |= (
        {"sparseIndices": indices.wide} if indices else {"softmaxMaxIndex": own[0], "softmaxSumIndex": own[1]}
    )
    return _named(call, names) | further


def for_divergence(rng: np.random.Generator, target: Operand, student: Operand) -> Inputs:
    """Scores with zeros among them, whose loss FLOAT16 holds, and probabilities of which some vanish."""
    scores = _tame(rng, target).wide.abs() * torch.from_numpy(rng.random(target.shape) > 0.1)
    shares = (_tame(rng, student).wide * 2).softmax(-1) * torch.from_numpy(rng.random(student.shape) > 0.02)
    return {"targetScore": scores * _halvings(float(scores.sum()) / 2048), "indexProbs": shares}


def for_metadata(
    rng: np.random.Generator,
    lengths: Sequence[Operand | None],
    names: Sequence[str],
    longest: Sequence[int],
    ratio: int,
) -> Inputs:
    """`lengths` are the running totals of queries and keys, the used lengths of both, and the residuals."""
    found: Inputs = {}
    given = {place: one for place, one in enumerate(lengths) if one is not None and one.numel}
    for side, most in enumerate(longest):
        ends, used = given.get(side), given.get(side + 2)
        if batch := ends.numel - 1 if ends else used.numel if used else 0:
            most = most if most > 0 else int(rng.choice([5, 300, 5000]))
            held = rng.integers(1, most, batch, endpoint=True) if ends else np.full(batch, most)
            held[rng.integers(batch)] = most
            if ends:
                found[names[side]] = torch.tensor([0, *held]).cumsum(0)
            if used:
                found[names[side + 2]] = _used(rng, held.tolist(), 1)
    if 4 in given:
        found[names[4]] = _below(rng, max(ratio, 1), given[4].shape)
    return found
