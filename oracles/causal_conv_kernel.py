"""The masked causal convolution by PyTorch's convolution in float32, and its gradients by autograd."""

from collections.abc import Set

import torch
from torch.nn import functional

from aclnn_cts.compare import Operand

_TILE = 16


def _convolved(
    planted: Set[str], x: torch.Tensor, weight: torch.Tensor, mask: Operand | None
) -> torch.Tensor:
    width, channels = weight.shape
    taps = (weight.flip(0) if "taps-reversed" in planted else weight).T[:, None]
    lines = x.permute(1, 2, 0)
    if "window-crosses-batches" in planted:
        lines = torch.cat(lines.unbind(), -1)[None]
    tiles = lines.split(_TILE, -1) if "history-lost-between-tiles" in planted else [lines]
    done = [functional.conv1d(functional.pad(one, (width - 1, 0)), taps, groups=channels) for one in tiles]
    out = torch.cat(done, -1).transpose(1, 2).reshape(x.shape[1], x.shape[0], channels)
    if mask is not None:
        keep = mask.wide.reshape(x.shape[:2]).T if "mask-not-transposed" in planted else mask.wide
        out = out * keep[..., None]
    return out.transpose(0, 1)


def masked(planted: Set[str], x: Operand, weight: Operand, mask: Operand | None) -> torch.Tensor:
    return _convolved(planted, x.wide.float(), weight.wide.float(), mask)


def masked_backward(
    planted: Set[str], grad: Operand, x: Operand, weight: Operand, mask: Operand | None
) -> tuple[torch.Tensor, ...]:
    with torch.enable_grad():
        values, taps = (one.wide.float().requires_grad_() for one in (x, weight))
        return torch.autograd.grad(_convolved(planted, values, taps, mask), (values, taps), grad.wide.float())
