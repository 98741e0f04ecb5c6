"""Activations that ATen lacks, or defines otherwise, in float32 and with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

_LANES = 64  # float32 elements of one vector instruction


def squared_relu(planted: Set[str], x: Operand) -> torch.Tensor:
    values = x.wide.float()
    if "squared-before-relu" in planted:
        return (values * values).relu()
    return values * (values > 0) * values if "relu-by-a-mask" in planted else values.relu().square()


def shrink(planted: Set[str], x: Operand, limit: float, bias: float) -> torch.Tensor:
    values, step = x.wide.float(), limit if "limit-taken-for-bias" in planted else bias
    if "limit-counts-as-outside" in planted:
        return torch.where(values >= limit, values - step, torch.where(values <= -limit, values + step, 0))
    return torch.where(values > limit, values - step, torch.where(values < -limit, values + step, 0))


def hardswish_gradient(planted: Set[str], grad: Operand, x: Operand, ends_on_ramp: bool) -> torch.Tensor:
    values = x.wide.float()
    if ends_on_ramp != ("ends-of-the-other-version" in planted):
        below, above = values < -3, values > 3
    else:
        below, above = values <= -3, values >= 3
    return grad.wide.float() * (values * (1 / 3) + 0.5).masked_fill(below, 0).masked_fill(above, 1)


def log_sigmoid_gradient(planted: Set[str], grad: Operand, x: Operand, buffer: Operand) -> torch.Tensor:
    values = x.wide.float()
    small = buffer.wide.float() if "buffer-used" in planted else (-values.abs()).exp()
    return grad.wide.float() * (torch.where(values < 0, 1, small) / (1 + small))


def prelu_gradients(
    planted: Set[str], grad: Operand, x: Operand, weight: Operand
) -> tuple[torch.Tensor, torch.Tensor]:
    """By ATen's kernel, which leaves the products to be summed."""
    rows = x.shape[0] if x.rank > 1 else 1
    shape = (rows, weight.numel, x.numel // max(rows * weight.numel, 1))
    values, incoming = (one.wide.float().expand(x.shape).reshape(shape) for one in (x, grad))
    slopes = weight.wide.float().reshape(-1, 1)
    of_input, products = torch.ops.aten._prelu_kernel_backward(incoming, values, slopes)
    if "zero-on-the-linear-side" in planted:
        of_input = torch.where(values == 0, incoming, of_input)
    if "sum-misses-tail" in planted and shape[2] > _LANES:
        products = products[..., : shape[2] // _LANES * _LANES]
    return of_input, (products[:1] if "sum-of-first-row" in planted else products).sum((0, 2))
