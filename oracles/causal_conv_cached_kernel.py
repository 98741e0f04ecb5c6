"""The cached causal convolution by PyTorch's grouped convolution in float32, a sequence at a time."""

from collections.abc import Set

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand


def cached(
    planted: Set[str],
    x: Operand,
    weight: Operand,
    cache: Operand,
    bias: Operand | None,
    starts: Operand | None,
    lines: Operand | None,
    continues: Operand | bool,
    accepted: Operand | None,
    activation: str,
    skip: int,
) -> tuple[torch.Tensor, torch.Tensor]:
    values, pool, past = x.wide.float(), cache.wide.float(), weight.shape[0] - 1
    taps, shift = weight.wide.float().T[:, None], None if bias is None else bias.wide.float()
    sequences = (
        values.unbind() if starts is None else values.flatten(0, -2).split(starts.wide.diff().tolist())
    )
    done = []
    for one, new in enumerate(sequences):
        line = one if lines is None else int(lines.wide[one])
        if not len(new) or (lines is not None and line == skip):
            done.append(torch.zeros_like(new))
            continue
        line = one if "cache-indices-ignored" in planted else line
        offset = (
            0 if accepted is None or "accepted-ignored" in planted else max(int(accepted.wide[one]) - 1, 0)
        )
        history = pool[line, offset : offset + past]
        resumes = continues if isinstance(continues, bool) else continues.wide[one]
        if not resumes and "stale-history-used" not in planted:
            history = torch.zeros_like(history)
        joined = torch.cat([history, new])
        out = functional.conv1d(joined.T[None], taps, shift, groups=len(taps))[0].T
        done.append(functional.silu(out) if activation == "silu" else out)
        stored = joined[len(new) if accepted is None else 1 :][: cache.shape[1]]
        if len(new) >= past or "short-sequence-not-stored" not in planted:
            pool[line, : len(stored)] = stored
    return pool, torch.cat(done).reshape(x.shape)
