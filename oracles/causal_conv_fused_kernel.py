"""The fused causal convolution by PyTorch's grouped convolution in float32, a sequence at a time."""

from collections.abc import Sequence, Set
from typing import Any

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

from .causal_conv_fused import by_name


def fused(
    planted: Set[str], operands: Sequence[Any], in_place: bool = False
) -> tuple[torch.Tensor, torch.Tensor]:
    call = by_name(operands)
    given = {name: one.wide for name, one in call.items() if isinstance(one, Operand)}
    x, pool, taps = given["x"].float(), given["convStates"].float(), given["weight"].float().T[:, None]
    sequences = x.unbind() if x.ndim == 3 else x.split(given["queryStartLoc"].diff().tolist())
    table, is_paged = given.get("cacheIndices"), "initialStateIdx" in given
    done = []
    for one, new in enumerate(sequences):
        if table is None:
            read = write = one
        elif is_paged:
            read, write = (
                int(table[one, given[n][one]]) for n in ("initialStateIdx", "blockIdxLastScheduledToken")
            )
        else:
            read = write = int(table[one])
        if table is not None and read == call["padSlotId"]:
            done.append(new)
            continue
        history = pool[one if "cache-indices-ignored" in planted else read]
        computed = int(given["numComputedTokens"][one]) if "numComputedTokens" in given else None
        if computed == 0:
            history = history[:2] if "stale-history-used" in planted else torch.zeros_like(history[:2])
        elif "numAcceptedTokens" in given and "accepted-ignored" not in planted:
            history = history[: max(int(given["numAcceptedTokens"][one]), 1) + 1]
        joined = torch.cat([history, new])
        out = functional.conv1d(joined[len(history) - 2 :].T[None], taps, groups=len(taps))[0].T
        if call["convMode"] == 1 and computed is not None and "first-outputs-not-reset" not in planted:
            out[: max(2 - computed, 0)] = 0
        done.append(out + new if call["residualConnection"] else out)
        if len(new) >= 2 or "short-sequence-not-stored" not in planted:
            stored = joined[-pool.shape[1] :]
            pool[write, -len(stored) :] = stored
        if (
            table is not None
            and is_paged
            and computed is not None
            and "prefix-blocks-not-filled" not in planted
        ):
            block = call["blockSize"]
            for token in range(block - computed % block, len(new), block):
                line = table[one, (computed + token) // block - 1]
                pool[line, -2:] = joined[: len(history) + token][-2:]
    out = torch.cat(done).reshape(x.shape)
    return (out, pool) if in_place else (pool, out)
