"""The gated delta rule in float32, a sequence at a time, by matrix products."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def recurrent(
    planted: Set[str],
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
) -> tuple[torch.Tensor, torch.Tensor]:
    group = value.shape[1] // key.shape[1]
    queries, keys = (one.wide.float().repeat_interleave(group, 1)[..., None] for one in (query, key))
    values, strengths = value.wide.float()[..., None], beta.wide.float()[..., None, None]
    decay = torch.ones(keys.mT.shape)
    if g is not None:
        decay *= g.wide.float().exp()[..., None, None]
    if gk is not None and "key-gate-ignored" not in planted:
        decay *= gk.wide.float().exp()[..., None, :]
    pool, out, places, start = state.wide.float(), torch.zeros(value.shape), slots.wide.tolist(), 0
    for count, taken in zip(lengths.wide.tolist(), accepted.wide.tolist()):
        held = pool[places[start + taken - 1]].clone()
        for token in range(start, start + count):
            decayed = held * decay[token]
            recalled = (held if "recalled-before-decay" in planted else decayed) @ keys[token]
            held = decayed + (strengths[token] * (values[token] - recalled)) @ keys[token].mT
            read = decayed if "read-before-update" in planted else held
            out[token] = (read @ (queries[token] * scale))[..., 0]
            if token == start + count - 1 or "only-last-state-stored" not in planted:
                pool[places[token]] = held
        start += count
    return pool, out
