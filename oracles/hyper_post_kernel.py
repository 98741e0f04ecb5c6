"""A hyper-connection's last step in float32, a stream at a time, and its gradients by autograd."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def _mixed(
    planted: Set[str], x: torch.Tensor, mixing: torch.Tensor | None, layer: torch.Tensor, gains: torch.Tensor
) -> torch.Tensor:
    out = gains[..., None] * layer[..., None, :]
    if mixing is None:
        return out + x
    if "mixing-transposed" in planted:
        mixing = mixing.mT
    if "mixing-of-first-token" in planted:
        mixing = mixing.flatten(0, -3)[0]
    if "mixing-in-bf16" in planted:
        mixing = mixing.bfloat16().float()
    for stream, row in zip(x.unbind(-2), mixing.unbind(-2)):
        out = out + row[..., None] * stream[..., None, :]
    return out


def post(
    planted: Set[str], x: Operand, mixing: Operand | None, layer: Operand, gains: Operand
) -> torch.Tensor:
    matrix = None if mixing is None else mixing.wide.float()
    return _mixed(planted, x.wide.float(), matrix, layer.wide.float(), gains.wide.float())


def post_backward(
    planted: Set[str], grad: Operand, x: Operand, mixing: Operand | None, layer: Operand, gains: Operand
) -> tuple[torch.Tensor, ...]:
    matrix = torch.diag_embed(torch.ones(gains.shape)) if mixing is None else mixing.wide
    with torch.enable_grad():
        inputs = [one.float().requires_grad_() for one in (x.wide, matrix, layer.wide, gains.wide)]
        of_x, *others = torch.autograd.grad(_mixed(planted, *inputs), inputs, grad.wide.float())
    return grad.wide.float() if mixing is None else of_x, *others
