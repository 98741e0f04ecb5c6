"""A run of consecutive slices for each batch, written from an offset on, as into a cache of keys."""

import torch

from aclnn_cts.compare import Bits, Operand, Undefined


def _written(target: torch.Tensor, axis: int, offset: int, run: torch.Tensor) -> torch.Tensor:
    return target.slice_scatter(run, axis, offset, offset + run.shape[axis])


def into_batches(x: Operand, offsets: Operand, updates: Operand, axis: int) -> Bits:
    """The batches of x that updates lacks stay as they are."""
    result, runs = x.bits.movedim(axis, 1).clone(), updates.bits.movedim(axis, 1)
    batches = torch.arange(len(runs))[:, None]
    result[batches, offsets.wide.reshape(-1, 1) + torch.arange(runs.shape[1])] = runs
    return Bits(result.movedim(1, axis))


def into_members(
    members: tuple[Operand, ...], offsets: Operand, updates: Operand, mask: Operand | None, axis: int
) -> list[Bits] | Undefined:
    """`axis` is one of updates, whose first axis numbers the members."""
    wanted = [1] * len(members) if mask is None else mask.wide.tolist()
    if max(wanted) > 1:
        return Undefined("the mask holds more than 0 and 1")
    return [
        Bits(_written(member.bits, axis - 1, offset, run) if is_wanted else member.bits)
        for member, offset, run, is_wanted in zip(members, offsets.wide.tolist(), updates.bits, wanted)
    ]
