"""The compressor and its gradient in float32, a token or a group at a time."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand, rounded

from .compressor_call import RING, Batch


def compressed(
    planted: Set[str],
    operands: Sequence[Any],
    cache: Operand,
    ape: Operand,
    table: Operand,
    mode: int,
    exports: bool | None,
    descales: Sequence[Operand] = (),
) -> tuple[torch.Tensor, ...]:
    batch = Batch(*operands)
    ratio, head, block_size = batch.ratio, batch.head, cache.shape[1]
    x, pool, bias = batch.x.wide.float().flatten(0, -2), cache.wide.float(), ape.wide.float()
    kv, gates = (x @ one.wide.float().T for one in (batch.wkv, batch.wgate))
    if descales:
        of_x, of_kv, of_gate = (one.wide.float() for one in descales)
        kv, gates = (
            kv * (of_x * of_kv),
            gates * (of_x * (of_kv if "gate-takes-value-scale" in planted else of_gate)),
        )
    shares, weighed = torch.zeros(2, *batch.group_axes, batch.parts * ratio, head).flatten(1, -3)
    for span, blocks in zip(batch.spans() or [], table.wide.tolist()):
        if span.start == span.end:
            continue
        slots = {
            place: (blocks if mode == RING else blocks[place // block_size], place % block_size)
            for place in range(batch.first_needed(span.start), span.end)
        }
        held = {place: pool[slot].clone() for place, slot in slots.items() if place < span.start}
        if "history-read-as-zeros" in planted:
            held = {place: torch.zeros_like(state) for place, state in held.items()}
        row = span.row
        for token, place in enumerate(range(span.start, span.end), span.first):
            turn = place - span.start if "ape-ignores-start" in planted else place
            held[place] = torch.cat([kv[token], gates[token] + bias[turn % ratio]])
            if slots[place][0] or "block-0-written" in planted:
                pool[slots[place]] = held[place]
            if (place + 1) % ratio:
                continue
            members = range(max(place + 1 - batch.parts * ratio, 0), place + 1)
            states = torch.stack([held[one] for one in members]).view(len(members), 2, batch.parts, head)
            earlier = -1 if "overlap-takes-own-half" in planted else 0
            group = torch.cat([states[:-ratio, :, earlier], states[-ratio:, :, -1]])
            shares[row, -len(members) :] = weights = group[:, 1].softmax(0)
            weighed[row, -len(members) :] = weights * group[:, 0]
            row += 1
    outputs = (one.reshape(*batch.group_axes, *one.shape[1:]) for one in (weighed.sum(1), shares, weighed))
    return (pool, *outputs)[: 2 if exports is None else 4]


def gradients(
    planted: Set[str], operands: Sequence[Any], grad: Operand, shares: Operand, kv: Operand
) -> tuple[torch.Tensor, ...]:
    batch = Batch(*operands)
    ratio, head, x = batch.ratio, batch.head, batch.x.wide.float().flatten(0, -2)
    upstream, weights, values = (
        grad.wide.float().flatten(0, -2),
        *(one.wide.float().flatten(0, -3) for one in (shares, kv)),
    )
    new, of_ape = torch.zeros(2, len(x), batch.parts, head), torch.zeros(ratio, batch.parts, head)
    for span in batch.spans() or []:
        for row, group in enumerate(span.groups, span.row):
            of_shares = upstream[row] * values[row]
            mean = 0 if "softmax-mean-not-subtracted" in planted else (weights[row] * of_shares).sum(0)
            both = torch.stack([upstream[row] * weights[row], weights[row] * (of_shares - mean)])
            for part in range(batch.parts):
                if part < batch.parts - 1 and "overlap-gets-no-gradient" in planted:
                    continue
                offset = (group + 1 - batch.parts + part) * ratio - span.start
                if (skipped := max(-offset, 0)) < ratio:
                    own = both[:, part * ratio + skipped : (part + 1) * ratio]
                    new[:, span.first + offset + skipped : span.first + offset + ratio, part] = own
                    of_ape[skipped:, part] += own[1]
    of_kv, of_gates = rounded(new.flatten(2).double(), batch.x.dtype).float()
    of_x = of_kv @ batch.wkv.wide.float() + of_gates @ batch.wgate.wide.float()
    return of_x.reshape(batch.x.shape), of_kv.T @ x, of_gates.T @ x, of_ape.flatten(1)
