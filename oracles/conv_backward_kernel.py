"""Gradients of a convolution in float32, one tap of the kernel at a time, with the mistakes of kernels."""

from collections.abc import Set
from itertools import product

import torch
import torch.nn.functional as F

from aclnn_cts.compare import Operand, Shape

from .summing_kernel import over_cores, without_tail

_BLOCK = 16
_POSITIONS = 4096  # of all samples, that one pass over the weight's gradient takes


def _by_group(values: torch.Tensor, groups: int) -> torch.Tensor:
    """[batch, channels, ...] as [groups, channels of a group, positions of all samples]."""
    return values.transpose(0, 1).reshape(groups, values.shape[1] // groups, -1)


def gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    weight: Operand,
    stride: Shape,
    sides: tuple[Shape, ...],
    dilation: Shape,
    groups: int,
    transposed: bool,
    mask: Shape,
) -> tuple[torch.Tensor, ...] | None:
    """The kernel slides over the `fine` tensor, and gives one position of the `coarse` one at each step."""
    if not x.numel:
        return None
    incoming, filters = grad.wide.float(), weight.wide.float()
    fine, coarse = (incoming, x.wide.float()) if transposed else (x.wide.float(), incoming)
    amounts = [amount for pair in reversed(sides) for amount in pair]
    fine, steps = F.pad(fine, amounts), _by_group(coarse, groups)
    if "kernel-flipped" in planted:
        filters = filters.flip(-1)
    if "last-channels-missed" in planted:
        filters[len(without_tail(filters, 0, _BLOCK)) :] = 0
    if "first-group-for-all" in planted:
        filters = torch.cat([filters[: len(filters) // groups]] * groups)
    kept = without_tail(steps, 2, _POSITIONS).shape[2] if "last-positions-missed" in planted else None
    if "last-sample-missed" in planted and len(coarse) > 1:
        kept = -coarse[0, 0].numel()
    of_input, of_weight = torch.zeros_like(steps if transposed else fine), torch.zeros(weight.shape)
    for number, tap in enumerate(product(*map(range, weight.shape[2:]))):
        gaps = [1] * len(tap) if "taps-not-dilated" in planted else dilation
        places = zip(tap, gaps, stride, coarse.shape[2:])
        spans = [slice(at * gap, at * gap + (n - 1) * step + 1, step) for at, gap, step, n in places]
        window = (slice(None), slice(None), *spans)
        seen, matrix = (
            _by_group(fine[window], groups),
            filters.flatten(2)[..., number].unflatten(0, (groups, -1)),
        )
        of_weight.flatten(2)[..., number] = (steps[..., :kept] @ seen[..., :kept].mT).flatten(0, 1)
        if transposed:
            of_input += matrix @ seen
            continue
        share = (matrix.mT @ steps).reshape(-1, len(coarse), *coarse.shape[2:]).transpose(0, 1)
        of_input[window] = share if "overlaps-overwritten" in planted else of_input[window] + share
    if transposed:
        of_input = of_input.reshape(-1, len(coarse), *coarse.shape[2:]).transpose(0, 1)
    else:
        of_input = F.pad(of_input, [-amount for amount in amounts])
    summed = incoming[:1] if "bias-of-first-sample" in planted else incoming
    of_bias = over_cores(planted, summed.movedim(1, -1).flatten(0, -2))
    if "bias-gradient-needs-weights" in planted and not mask[1]:
        of_bias.zero_()
    return of_input, of_weight, of_bias
