"""The gated delta rule, a token at a time, on a pool of states. A sequence carries its state in float32."""

from itertools import product

import numpy as np
import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Partly, Question, Undefined, Unsafe

from .estimate import Estimate, exact, exponential, negated, plus, summed, times

MOST_STEPS = 8


def in_range(
    rng: np.random.Generator,
    query: Operand,
    key: Operand,
    beta: Operand,
    state: Operand,
    lengths: Operand,
    g: Operand | None,
    gk: Operand | None,
) -> dict[str, torch.Tensor]:
    """What the page leaves to the caller. Keys are no longer than 1, so that the state does not grow."""
    tokens, batch = query.shape[0], lengths.numel
    spare = rng.permutation(batch * (MOST_STEPS - 1))[: max(tokens - batch, 0)]
    counts = 1 + np.bincount(spare // (MOST_STEPS - 1), minlength=batch)
    made = {
        "actualSeqLengths": torch.from_numpy(counts),
        "numAcceptedTokens": torch.from_numpy(rng.integers(1, counts + 1)),
        "ssmStateIndices": torch.from_numpy(np.resize(rng.permutation(state.shape[0]), tokens)),
        "beta": torch.from_numpy(rng.uniform(0.01, 0.99, beta.shape)),
        "key": key.wide / key.wide.norm(dim=-1, keepdim=True).clamp(min=1),
    }
    for name, gate in ("g", g), ("gk", gk):
        if gate is not None:
            made[name] = torch.from_numpy(-np.exp(rng.uniform(-5, 1, gate.shape)))
    return made


def key_sharing(heads: int, key_heads: int) -> dict[str, torch.Tensor]:
    """The key of each head, by each reading."""
    sharing = {"neighbours share a key": torch.arange(heads) // (heads // key_heads)}
    if 1 < key_heads < heads:
        sharing["keys repeat in turn"] = torch.arange(heads) % key_heads
    return sharing


def _column(x: Estimate) -> Estimate:
    return Estimate(x.value[..., None], x.error[..., None])


def recurrent(
    query: Operand,
    key: Operand,
    value: Operand,
    beta: Operand,
    state: Operand,
    lengths: Operand,
    slots: Operand,
    g: Operand | None,
    gk: Operand | None,
    accepted: Operand,
    scale: float,
) -> tuple[Expected | Undefined | Unsafe, ...]:
    counts, places, taken = lengths.wide, slots.wide, accepted.wide
    fits = (taken >= 1) & (taken <= counts) & (counts <= MOST_STEPS)
    if not (fits.all() and counts.sum() == len(places) and ((places >= 0) & (places < state.shape[0])).all()):
        unsafe = Unsafe("a length, a count of accepted tokens or a state's index is out of range")
        return unsafe, unsafe
    if len(places.unique()) < len(places):
        shared = Undefined("two tokens share a state")
        return shared, shared
    starts = counts.cumsum(0) - counts
    heads, key_heads = value.shape[1], key.shape[1]
    gates = [one.wide.reshape(len(places), heads, 1, -1) for one in (g, gk) if one is not None]

    def run(first: torch.Tensor, head_of: torch.Tensor) -> tuple[Expected, Expected]:
        queries, keys = (one.wide[:, head_of, None] for one in (query, key))
        states = torch.zeros(2, len(places), *state.shape[1:], dtype=torch.float64)
        for step in range(int(counts.max())):
            now = starts[counts > step] + step
            held = Estimate(*states[:, now - 1]) if step else exact(state.wide[places[first]])
            if gates:
                held = times(held, *(exponential(exact(gate[now])) for gate in gates))
            recalled = summed(times(held, exact(keys[now])), -1)
            strength = exact(beta.wide[now, :, None])
            # The strength may be applied before or after the subtraction.
            before = plus(times(exact(value.wide[now]), strength), negated(times(recalled, strength)))
            after = times(plus(exact(value.wide[now]), negated(recalled)), strength)
            change = Estimate(after.value, torch.maximum(before.error, after.error))
            states[:, now] = torch.stack(plus(held, times(_column(change), exact(keys[now]))))
        out = summed(times(Estimate(*states), exact(queries), exact(scale)), -1)
        size = states[0, 0].numel()
        written = (places[:, None] * size + torch.arange(size)).reshape(states.shape[1:])
        return Partly(state.bits, written, Estimate(*states).expected()), out.expected()

    # The page says neither which state a sequence starts from, nor which heads share a key.
    firsts = {"the last accepted token's state": starts + taken - 1}
    if (taken > 1).any():
        firsts["the first token's state"] = starts
    sharing = key_sharing(heads, key_heads)
    readings = list(product(firsts, sharing))
    made: dict[tuple[str, str], tuple[Expected, Expected]] = {}

    def under(reading: tuple[str, str]) -> tuple[Expected, Expected]:
        if reading not in made:
            made[reading] = run(firsts[reading[0]], sharing[reading[1]])
        return made[reading]

    answers = [first if len(firsts) > 1 else None for first, _ in readings]
    question = Question("Which state does a sequence start from?", answers)
    return (
        OneOf(under(reading)[0] for reading in readings),
        OneOf((under(reading)[1] for reading in readings), question),
    )
