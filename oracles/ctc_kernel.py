"""PyTorch's CTC kernels in the layouts and dtypes of the pages, with the mistakes of a device's."""

from collections.abc import Set
from itertools import accumulate

import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand, Shape


def _working(tensor: Operand) -> torch.Tensor:
    return tensor.wide if tensor.dtype == "DOUBLE" else tensor.wide.float()


def _problem(
    planted: Set[str], logs: Operand, targets: Operand, frames: Shape, lengths: Shape
) -> tuple[torch.Tensor, torch.Tensor, Shape, Shape]:
    labels, longest = targets.wide.long().reshape(-1), max(lengths)
    starts = [0, *accumulate(lengths[:-1])]
    if targets.rank == 2:
        step = longest if "padding-of-targets-ignored" in planted else targets.shape[1]
        starts = [sample * step for sample in range(len(lengths))]
    elif "joined-targets-taken-as-padded" in planted:
        starts = [sample * longest for sample in range(len(lengths))]
    rows = labels[(torch.tensor(starts)[:, None] + torch.arange(longest)) % len(labels)]
    if "all-frames-taken" in planted:
        frames = (logs.shape[0],) * len(frames)
    return _working(logs).reshape(logs.shape[0], len(frames), -1), rows, frames, lengths


def loss(
    planted: Set[str],
    logs: Operand,
    targets: Operand,
    frames: Shape,
    lengths: Shape,
    blank: int,
    zeroes: bool,
    width: int,
) -> tuple[torch.Tensor, torch.Tensor]:
    problem = _problem(planted, logs, targets, frames, lengths)
    losses, table = torch.ops.aten._ctc_loss(*problem, 0 if "blank-is-class-0" in planted else blank)
    if zeroes and "infinity-kept" not in planted:
        losses = losses.masked_fill(losses.isinf(), 0)
    return losses, F.pad(table, (0, width - table.shape[2]))


def gradient(
    planted: Set[str],
    grad: Operand,
    logs: Operand,
    targets: Operand,
    frames: Shape,
    lengths: Shape,
    losses: Operand,
    forward: Operand,
    blank: int,
    zeroes: bool,
) -> torch.Tensor:
    incoming = _working(grad)
    result: torch.Tensor = torch.ops.aten._ctc_loss_backward(
        incoming[:1].repeat(len(frames)) if "first-gradient-for-all" in planted else incoming,
        *_problem(planted, logs, targets, frames, lengths),
        _working(losses),
        _working(forward)[..., : 2 * max(lengths) + 1].contiguous(),
        0 if "blank-is-class-0" in planted else blank,
        zeroes and "infinity-kept" not in planted,
    )
    return result
