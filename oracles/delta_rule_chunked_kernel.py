"""The chunked delta rule in float32, with 16-bit operands in its matrix products, a chunk at a time."""

import math
from collections.abc import Sequence, Set
from typing import Any

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

from .delta_rule_chunked import Kda

_HALVES = {"FLOAT16": torch.float16, "BF16": torch.bfloat16}


def _chunk(
    planted: Set[str], inputs: Sequence[torch.Tensor], state: torch.Tensor, scale: float, dtype: str
) -> tuple[list[torch.Tensor], torch.Tensor]:
    """The inputs are [heads, tokens, size]. The results come in the order of aclnnChunkKdaFwd's outputs."""

    def held(x: torch.Tensor) -> torch.Tensor:
        return x.to(_HALVES[dtype]).float()

    q, k, v, gate, beta = inputs
    heads, count, _ = q.shape
    gk = gate.cumsum(1) / math.log(2)
    aqk, akk = torch.zeros(heads, count, count), torch.eye(count).repeat(heads, 1, 1)
    for row in range(count):
        earlier = held(k[:, : row + 1] * (gk[:, row, None] - gk[:, : row + 1]).exp2()).mT
        aqk[:, row, : row + 1] = (q[:, row, None] @ earlier)[:, 0] * scale
        lower = (k[:, row, None] @ earlier[..., :row]) * beta[:, row, None]
        akk[:, row, :row] = -(lower if "inverse-of-first-order" in planted else lower @ akk[:, :row, :row])[
            :, 0
        ]
    aqk, akk = held(aqk.tril(-1) if "read-before-update" in planted else aqk), held(akk)
    qg, kg = held(q * gk.exp2()), held(k * (gk[:, -1:] - gk).exp2())
    w, u = held(akk @ held(k * beta * gk.exp2())), held(akk @ held(v * beta))
    v_new = held(u - w @ held(state))
    out = (qg @ held(state)) * scale + aqk @ v_new
    faded = state if "state-not-decayed" in planted else state * gk[:, -1:].exp2().mT
    return [out, gk, aqk, akk, w, u, qg, kg, v_new], faded + kg.mT @ v_new


def _sequences(
    planted: Set[str],
    inputs: Sequence[torch.Tensor],
    states: torch.Tensor,
    lengths: list[int],
    size: int,
    scale: float,
    dtype: str,
) -> tuple[list[list[torch.Tensor]], torch.Tensor]:
    """The results of each chunk and its first state. `states` becomes the last ones."""
    q, k, *others = (one.float().transpose(0, 1) for one in inputs)
    group = len(others[0]) // len(q)
    whole = [q.repeat_interleave(group, 0), k.repeat_interleave(group, 0), *others]
    done, starts, first = [], [], 0
    for one, length in enumerate(lengths):
        for start in range(first, first + length, size):
            end = min(start + size, first + length)
            starts.append(states[one].clone())
            results, state = _chunk(
                planted, [part[:, start:end] for part in whole], states[one], scale, dtype
            )
            done.append(results)
            if end - start == size or "short-chunk-not-stored" not in planted:
                states[one] = state
        first += length
    return done, torch.stack(starts)


def by_head(
    planted: Set[str],
    query: Operand,
    key: Operand,
    value: Operand,
    beta: Operand,
    initial: Operand,
    lengths: Operand,
    g: Operand | None,
    scale: float,
) -> tuple[torch.Tensor, torch.Tensor]:
    gate = torch.zeros(beta.shape) if g is None else g.wide
    inputs = query.wide, key.wide, value.wide, gate[..., None], beta.wide[..., None]
    states = initial.wide.float()
    done, _ = _sequences(planted, inputs, states.mT, lengths.wide.tolist(), 64, scale, query.dtype)
    return torch.cat([results[0] for results in done], 1).transpose(0, 1), states


def by_channel(planted: Set[str], operands: Sequence[Any]) -> tuple[torch.Tensor, ...]:
    call = Kda(*operands)
    q, k, v, gate, beta = (call.packed(one).float() for one in call[:5])
    if call.activates and call.a_log is not None:
        if call.dt_bias is not None and "gate-bias-ignored" not in planted:
            gate = gate + call.dt_bias.wide.float().view(gate.shape[1:])
        rate = call.a_log.wide.float().exp()[:, None]
        gate = (
            call.lower_bound * (rate * gate).sigmoid() if call.is_safe else -rate * functional.softplus(gate)
        )
    lengths, size = call.lengths.tolist(), call.chunk_size
    states = torch.zeros(len(lengths), v.shape[1], q.shape[2], v.shape[2])
    if call.initial is not None:
        states += call.initial.wide.mT if call.values_first else call.initial.wide
    done, starts = _sequences(planted, (q, k, v, gate, beta), states, lengths, size, call.scale, call.q.dtype)
    for results in done:
        results[2:4] = (functional.pad(one, (0, size - one.shape[-1])) for one in results[2:4])
    out, *others = (
        torch.cat(parts, 1).unflatten(1, (*call.batch, -1)).movedim(0, -3) for parts in zip(*done)
    )
    states, starts = (one.mT if call.values_first else one for one in (states, starts))
    return out.transpose(-3, -2), states, *others, starts.unflatten(0, (*call.batch, -1))
