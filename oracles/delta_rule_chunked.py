"""The gated delta rule over whole sequences in chunks, with a gate for each head or each key channel."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from aclnn_cts.compare import Array, Expected, Operand, Question, Undefined, Unsafe

from .delta_chunks import Chunk, State, chunk
from .delta_rule import key_sharing
from .estimate import UNIT, Estimate, exact, exponential, negated, plus, reshaped, times
from .hyper_pre import sigmoid
from .readings import Results, by_any, only_where

_PAPERS_CHUNK = 64
_SHARING = "Which heads share a key?"


class Kda(NamedTuple):
    q: Operand
    k: Operand
    v: Operand
    g: Operand
    beta: Operand
    a_log: Operand | None
    dt_bias: Operand | None
    initial: Operand | None
    edges: Sequence[int] | None
    heads_first: bool
    scale: float
    chunk_size: int
    is_safe: bool
    lower_bound: float
    activates: bool
    values_first: bool

    def packed(self, x: Operand) -> torch.Tensor:
        """As [tokens, heads, size]."""
        values = x.wide if x.rank == self.q.rank else x.wide[..., None]
        return (values.transpose(-3, -2) if self.heads_first else values).flatten(0, -3)

    @property
    def batch(self) -> tuple[int, ...]:
        return tuple(self.q.shape[:-3])

    @property
    def lengths(self) -> torch.Tensor:
        if self.edges is not None:
            return torch.tensor(self.edges).diff()
        return torch.full(self.batch or (1,), self.q.shape[-2 if self.heads_first else -3])


def _telling(
    rng: np.random.Generator, query: Operand, key: Operand, value: Operand, signed: bool
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    """Queries, keys, values and the sign of each value channel.

    Unit keys with a few large channels hardly overlap, and a channel keeps its sign, so sums do not cancel.
    """
    signs = rng.choice([-1, 1] if signed else [1], query.shape[-1])
    queries, keys = (torch.from_numpy((rng.random(query.shape) ** power + 0.02) * signs) for power in (4, 12))
    sides = torch.from_numpy(rng.choice([-1.0, 1.0], value.shape[-1]))
    queries, keys = query.holding(queries).wide, key.holding(keys).wide  # a view may repeat a channel
    queries, keys = (one / one.norm(dim=-1, keepdim=True) * 0.99 for one in (queries, keys))
    return (
        queries,
        keys,
        (value.wide.abs().clamp(max=8) + 0.1) * sides,
        sides * torch.from_numpy(signs)[:, None],
    )


def _strengths(rng: np.random.Generator, beta: Operand, window: Array | int, dtype: str) -> torch.Tensor:
    """Those of a `window` of tokens add up to a few, or a chunk's inverse would be all cancellation."""
    most = np.minimum((5 if dtype == "BF16" else 20) / window, 0.99)
    return torch.from_numpy(rng.uniform(0.3, 1, beta.shape) * most)


def in_range(
    rng: np.random.Generator,
    query: Operand,
    key: Operand,
    value: Operand,
    beta: Operand,
    state: Operand,
    lengths: Operand,
    g: Operand | None,
    signed: bool,
) -> dict[str, torch.Tensor]:
    queries, keys, values, sides = _telling(rng, query, key, value, signed)
    counts = 1 + rng.multinomial(query.shape[0] - lengths.numel, rng.dirichlet(np.ones(lengths.numel)))
    if 0 in (lengths.strides or ()):
        counts[:] = query.shape[0] // lengths.numel
    rates = rng.choice([0.03, 0.2, 1], beta.shape[1])
    window = np.minimum(min(counts.max(), _PAPERS_CHUNK), np.inf if g is None else 4 / rates)
    made = {
        "query": queries,
        "key": keys,
        "value": values,
        "beta": _strengths(rng, beta, window, query.dtype),
        "initialState": state.wide.abs().clamp(max=8) * sides.T / query.shape[-1] ** 0.5,
        "actualSeqLengths": torch.from_numpy(counts),
    }
    if g is not None:
        made["gOptional"] = torch.from_numpy(-rng.uniform(0.01, 1, g.shape) * rates)
    return made


def stable(rng: np.random.Generator, operands: Sequence[Any]) -> dict[str, torch.Tensor]:
    """Most channels fade slowly, so that FLOAT16 holds them. In a few, exp(-gate) overflows float32."""
    call = Kda(*operands)
    queries, keys, values, sides = _telling(rng, call.q, call.k, call.v, True)
    size = call.g.shape[-1]
    rates = np.where(rng.random(size) < 0.03, 4, 0.015) * rng.uniform(0.1, 1, call.g.shape)
    made = {"q": queries, "k": keys, "v": values, "g": torch.from_numpy(-rates)}
    made["beta"] = _strengths(rng, call.beta, min(int(call.lengths.max()), call.chunk_size), call.q.dtype)
    if call.activates:
        shares = np.minimum(rates / -call.lower_bound, 0.9)
        made["g"] = torch.from_numpy(np.log(shares / (1 - shares) if call.is_safe else np.expm1(rates)))
    for name, one in ("aLogOptional", call.a_log), ("dtBiasOptional", call.dt_bias):
        if one is not None:
            made[name] = torch.from_numpy(rng.uniform(-0.2, 0.3, one.shape))
    if call.initial is not None:
        sides = sides.T if call.values_first else sides
        made["initialStateOptional"] = call.initial.wide.abs().clamp(max=8) * sides / size**0.5
    return made


def _steps(
    inputs: Sequence[torch.Tensor],
    gate: Estimate,
    state: State,
    lengths: torch.Tensor,
    size: int,
    scale: float,
    dtype: str,
) -> Iterator[tuple[torch.Tensor, torch.Tensor, Estimate, Chunk]]:
    """For chunks of one place and width: tokens, numbers, first states and results. It updates `state`."""
    starts, counts = lengths.cumsum(0) - lengths, (lengths + size - 1) // size
    for place in range(int(counts.max())):
        widths = (lengths - place * size).clamp(0, size)
        for width in widths[widths > 0].unique().tolist():
            (own,) = (widths == width).nonzero(as_tuple=True)
            tokens = starts[own, None] + place * size + torch.arange(width)
            q, k, v, beta, *gates = (one[tokens].transpose(1, 2) for one in (*inputs, *gate))
            before = State(*(part[own] for part in state))
            results, after = chunk(q, k, v, Estimate(*gates), beta, before, scale, dtype)
            for part, new in zip(state, after):
                part[own] = new
            yield tokens, (counts.cumsum(0) - counts)[own] + place, Estimate(*before[:2]), results


def _first_state(values: torch.Tensor) -> State:
    return State(values.clone(), torch.zeros_like(values), torch.zeros_like(values[..., :1, :]))


def _zeros(*shape: int) -> Estimate:
    return Estimate(*torch.zeros(2, *shape, dtype=torch.float64))


def _store(whole: Estimate, tokens: torch.Tensor, part: Estimate) -> None:
    for into, new in zip(whole, part):
        into[tokens, :, : new.shape[-1]] = new.transpose(1, 2)


def by_head(
    query: Operand,
    key: Operand,
    value: Operand,
    beta: Operand,
    initial: Operand,
    lengths: Operand,
    g: Operand | None,
    scale: float,
) -> Results:
    counts = lengths.wide
    if counts.min() < 1 or counts.sum() != query.shape[0]:
        return (Unsafe("the lengths are not positive, or do not add up to the tokens"),) * 2
    gates = (torch.zeros(beta.shape, dtype=torch.float64) if g is None else g.wide)[..., None]

    def under(head_of: torch.Tensor) -> Results:
        inputs = query.wide[:, head_of], key.wide[:, head_of], value.wide, beta.wide[..., None]
        state, out = _first_state(initial.wide.mT), _zeros(*value.shape)
        gate = Estimate(gates, torch.zeros_like(gates))
        for tokens, _, _, results in _steps(inputs, gate, state, counts, _PAPERS_CHUNK, scale, query.dtype):
            _store(out, tokens, results.out)
        return out.expected(), Estimate(state.value.mT, state.error.mT).expected()

    sharing = key_sharing(value.shape[1], key.shape[1])
    return by_any(map(under, sharing.values()), Question(_SHARING, list(sharing)))


def _softplus(x: Estimate) -> Estimate:
    """Its slope is below 1. The sum 1 + exp(x) may be rounded, which leaves an absolute error."""
    value = functional.softplus(x.value, threshold=50)
    return Estimate(value, x.error + (value + 1) * (16 * UNIT))


def _gate(call: Kda) -> Estimate:
    raw = call.packed(call.g)
    if not call.activates or call.a_log is None:
        return Estimate(raw, torch.zeros_like(raw))
    shifted = plus(exact(raw), exact(0 if call.dt_bias is None else call.dt_bias.wide.reshape(raw.shape[1:])))
    rate = exponential(exact(call.a_log.wide[:, None]))
    if call.is_safe:
        return times(exact(call.lower_bound), sigmoid(times(rate, shifted)))
    return negated(times(rate, _softplus(shifted)))


def by_channel(operands: Sequence[Any]) -> tuple[Expected | Undefined, ...]:
    call = Kda(*operands)
    q, k, v, beta = map(call.packed, (call.q, call.k, call.v, call.beta))
    (count, heads, dv), dk, size, lengths, gate = (
        v.shape,
        q.shape[-1],
        call.chunk_size,
        call.lengths,
        _gate(call),
    )
    batch = call.batch

    def turned(states: torch.Tensor) -> torch.Tensor:
        return states.mT if call.values_first else states

    def heads_first(x: torch.Tensor) -> torch.Tensor:
        return x.reshape(*batch, -1, *x.shape[1:]).transpose(-3, -2)

    def under(head_of: torch.Tensor) -> Results:
        state = _first_state(
            v.new_zeros(len(lengths), heads, dk, dv) if call.initial is None else turned(call.initial.wide)
        )
        wholes = [_zeros(count, heads, width) for width in (dv, dk, size, size, dk, dv, dk, dk, dv)]
        starts = _zeros(int(((lengths + size - 1) // size).sum()), heads, dk, dv)
        inputs = q[:, head_of], k[:, head_of], v, beta
        for tokens, numbers, before, results in _steps(
            inputs, gate, state, lengths, size, call.scale, call.q.dtype
        ):
            for whole, part in zip(wholes, results):
                _store(whole, tokens, part)
            starts.value[numbers], starts.error[numbers] = before
        starts = reshaped(starts, *batch, -1, heads, dk, dv)
        return (
            reshaped(wholes[0], *batch, -1, heads, dv).expected(),
            Estimate(*map(turned, state[:2])).expected(),
            *(Estimate(*map(heads_first, whole)).expected() for whole in wholes[1:]),
            Estimate(*map(turned, starts)).expected(),
        )

    sharing = key_sharing(heads, q.shape[1])
    results = list(by_any(map(under, sharing.values()), Question(_SHARING, list(sharing))))
    widths = torch.tensor([min(size, n - start) for n in lengths.tolist() for start in range(0, n, size)])
    has_token = heads_first(torch.arange(size) < widths.repeat_interleave(widths)[:, None, None])
    results[3:5] = (only_where(one, has_token) for one in results[3:5] if isinstance(one, Expected))
    return tuple(results)
