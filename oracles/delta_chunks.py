"""One chunk of the gated delta rule. Each operand of a matrix product may be held in 16 bits.

Tensors are [..., tokens, size], a state is [..., key size, value size], and a gate has the keys' size or 1.
"""

from typing import NamedTuple

import torch

from aclnn_cts.compare import float_limits, sum_bound

from .estimate import UNIT, Estimate, exact, exponential, held_in, negated, plus, times

_WIDEST_EXPONENT = 300  # of which float64 holds a product of two exponentials
# Roundings to 16 bits where an inverse is merged from blocks: two inverses, the block between, one product.
_MERGING = 4


class State(NamedTuple):
    """`length` bounds the error's norm over each column, which the rule never lets grow."""

    value: torch.Tensor
    error: torch.Tensor
    length: torch.Tensor


class Chunk(NamedTuple):
    out: Estimate
    gk: Estimate
    aqk: Estimate
    akk: Estimate
    w: Estimate
    u: Estimate
    qg: Estimate
    kg: Estimate
    v_new: Estimate


def _product(left: Estimate, right: Estimate, dtype: str) -> Estimate:
    left, right = held_in(left, dtype), held_in(right, dtype)
    most = left.most @ right.most
    error = most - left.value.abs() @ right.value.abs() + sum_bound(most, left.value.shape[-1], "FLOAT")
    return Estimate(left.value @ right.value, error)


def _decayed_products(rows: torch.Tensor, keys: torch.Tensor, totals: torch.Tensor) -> torch.Tensor:
    """The lower triangle of the sums of rows[i] * keys[j] * exp(totals[i] - totals[j])."""
    if totals.abs().max() < _WIDEST_EXPONENT:
        return ((rows * totals.exp()) @ (keys * (-totals).exp()).mT).tril()
    count = rows.shape[-2]
    found = rows.new_zeros(*rows.shape[:-1], count)
    for row in range(count):
        decay = (totals[..., row, None, :] - totals[..., : row + 1, :]).exp()
        found[..., row, : row + 1] = (rows[..., row, None, :] * keys[..., : row + 1, :] * decay).sum(-1)
    return found


def _scores(rows: torch.Tensor, keys: torch.Tensor, totals: Estimate, dtype: str) -> Estimate:
    """The decay may be split between the two factors at any token, and each then be rounded or flushed."""
    _, normal, epsilon = float_limits(dtype)
    slip = (totals.error + totals.value.abs() * (4 * UNIT)).amax(-2, keepdim=True)
    share = (4 * slip).exp() * (1 + epsilon / 2) ** 2 * (1 + (keys.shape[-1] + 20) * UNIT) - 1
    flushed = (rows.abs().sum(-1)[..., None] + keys.abs().sum(-1)[..., None, :]).tril() * normal
    error = _decayed_products(rows.abs() * share, keys.abs(), totals.value) + flushed
    return Estimate(_decayed_products(rows, keys, totals.value), error)


def _inverse(lower: Estimate, dtype: str) -> Estimate:
    """Of I + `lower`. With A for it, a change D moves it by at most (I - |A||D|)^-1 |A||D||A|."""
    identity = torch.eye(lower.value.shape[-1], dtype=torch.float64).expand_as(lower.value)

    def solved(below: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return torch.linalg.solve_triangular(below, right, upper=False, unitriangular=True)

    value = solved(lower.value, identity)
    share = _MERGING * float_limits(dtype).epsilon / 2 + (identity.shape[-1] + 2) * UNIT
    moved = value.abs() @ (lower.error + lower.most * share).tril(-1)
    return Estimate(value, solved(-moved, moved @ value.abs()))


def _transposed(x: Estimate) -> Estimate:
    return Estimate(x.value.mT, x.error.mT)


def chunk(
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor,
    gate: Estimate,
    beta: torch.Tensor,
    state: State,
    scale: float,
    dtype: str,
) -> tuple[Chunk, State]:
    counts = torch.arange(1, q.shape[-2] + 1)[:, None]
    totals = Estimate(
        gate.value.cumsum(-2), gate.error.cumsum(-2) + sum_bound(gate.most.cumsum(-2), counts + 2, "FLOAT")
    )
    last = Estimate(*(part[..., -1:, :] for part in totals))
    decay, strength = exponential(totals), exact(beta)
    qg, kg = times(exact(q), decay), times(exact(k), exponential(plus(last, negated(totals))))
    aqk = times(held_in(_scores(q, k, totals, dtype), dtype), exact(scale))
    lower = held_in(times(held_in(_scores(k, k, totals, dtype), dtype), strength), dtype)
    akk = _inverse(Estimate(*(part.tril(-1) for part in lower)), dtype)
    w = _product(akk, times(held_in(times(exact(k), decay), dtype), strength), dtype)
    u = _product(akk, times(exact(v), strength), dtype)

    # First what this chunk adds to the error, from a state that is taken as right.
    start, fade = exact(state.value), _transposed(exponential(last))
    v_new = plus(held_in(u, dtype), negated(held_in(_product(w, start, dtype), dtype)))
    recalled = _product(times(held_in(qg, dtype), exact(scale)), start, dtype)
    out = plus(held_in(recalled, dtype), held_in(_product(aqk, v_new, dtype), dtype))
    faded = held_in(times(held_in(start, dtype), fade), dtype)
    value, error = plus(faded, held_in(_product(_transposed(kg), v_new, dtype), dtype))
    length = error.norm(dim=-2, keepdim=True)
    if state.length.any():
        # Then the state's own, through the exact linear maps, in which signs cancel.
        def carried(by: torch.Tensor) -> torch.Tensor:
            return torch.minimum(by.abs() @ state.error, by.norm(dim=-1, keepdim=True) * state.length)

        v_new = Estimate(v_new.value, v_new.error + carried(w.value))
        out = Estimate(out.value, out.error + carried(qg.value * scale - aqk.value @ w.value))
        onward = torch.eye(k.shape[-1], dtype=torch.float64) * fade.value - kg.value.mT @ w.value
        stretch = (1 - beta * k.square().sum(-1, keepdim=True)).abs().clamp(min=1)
        length = length + state.length * (stretch * gate.value.amax(-1, keepdim=True).exp()).prod(
            -2, keepdim=True
        )
        error = torch.minimum(error + carried(onward), length)
    gk = times(totals, held_in(exact(1 / torch.tensor(2, dtype=torch.float64).log()), "FLOAT"))
    return Chunk(out, gk, aqk, akk, w, u, qg, kg, v_new), State(value, error, length)
