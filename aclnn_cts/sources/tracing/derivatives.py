"""Operators that PyTorch composes of others, and for which torch_npu has a kernel and a derivative."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor
from torch.autograd import Function

if TYPE_CHECKING:
    from aclnn_cts.sources.tracing.device import Device


def mask_of_bits(elements: int) -> Tensor:
    return torch.empty(-(-elements // 128) * 16, dtype=torch.uint8, device="meta")


def _product(npu: "Device", left: Tensor, right: Tensor) -> Tensor:
    batch = torch.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    out = left.new_empty((*batch, *left.shape[-2:-1], *right.shape[-1:] * (right.dim() > 1)))
    npu.launch("matmul", out, self=left, other=right)
    return out


def _without_leading_ones(tensor: Tensor) -> Tensor:
    while tensor.dim() > 2 and tensor.shape[0] == 1:
        tensor = tensor.squeeze(0)
    return tensor


def _as_matrices(left: Tensor, right: Tensor, grad: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    if right.dim() == 1:
        right, grad = right.unsqueeze(-1), grad.unsqueeze(-1)
    if left.dim() == 1:
        left, grad = left.unsqueeze(0), grad.unsqueeze(-2)
    return left, right, grad


def _left_gradient(npu: "Device", left: Tensor, right: Tensor, grad: Tensor) -> Tensor:
    matrix, right, grad = _as_matrices(_without_leading_ones(left), right, grad)
    if matrix.dim() == 2 < right.dim():
        stacked = right.mT.flatten(0, -2)
        return _product(npu, grad.movedim(-2, 0).contiguous().flatten(1), stacked).reshape(left.shape)
    return _product(npu, grad, right.mT)


def _right_gradient(npu: "Device", left: Tensor, right: Tensor, grad: Tensor) -> Tensor:
    left, matrix, grad = _as_matrices(left, _without_leading_ones(right), grad)
    if matrix.dim() == 2 < left.dim():
        return _product(npu, left.flatten(0, -2).mT, grad.flatten(0, -2)).reshape(right.shape)
    product = _product(npu, left.mT, grad)
    return product.squeeze(-1) if right.dim() == 1 else product


class Matmul(Function):
    """The operands go to the library as they are, where the CPU folds or expands them first."""

    @staticmethod
    def forward(ctx: Any, npu: "Device", left: Tensor, right: Tensor) -> Tensor:
        ctx.given = npu, left, right
        return _product(npu, left, right)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Any:
        _, wants_left, wants_right = ctx.needs_input_grad
        npu, left, right = ctx.given
        of_right = _right_gradient(npu, left, right, grad) if wants_right else None
        return None, _left_gradient(npu, left, right, grad) if wants_left else None, of_right


class Cast(Function):
    @staticmethod
    def forward(ctx: Any, npu: "Device", x: Tensor, dtype: torch.dtype) -> Tensor:
        ctx.npu, ctx.dtype = npu, x.dtype
        npu.launch("npu_dtype_cast", out := x.new_empty(x.shape, dtype=dtype), self=x)
        return out

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Any:
        return None, Cast.apply(ctx.npu, grad, ctx.dtype), None


class Dropout(Function):
    @staticmethod
    def masked(npu: "Device", x: Tensor, p: float) -> Tensor:
        npu.launch("dropout_by_mask", out := x.new_empty(x.shape), self=x, mask=mask_of_bits(x.numel()), p=p)
        return out

    @staticmethod
    def forward(ctx: Any, npu: "Device", x: Tensor, p: float) -> Tensor:
        ctx.npu, ctx.p, mask = npu, p, mask_of_bits(x.numel())
        if npu.setting("only_aclnn"):
            npu.launch("dropout_with_mask", out := x.new_empty(x.shape), mask, self=x, p=p)
            return out
        npu.launch("dropout_mask", mask, shape=x.shape, p=p, dtype=x.dtype)
        return Dropout.masked(npu, x, p)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Any:
        return None, Dropout.masked(ctx.npu, grad, ctx.p), None


class Repeated(Function):
    @staticmethod
    def forward(ctx: Any, npu: "Device", x: Tensor, repeats: Any, dim: int | None, shape: Any) -> Tensor:
        ctx.given = npu, x, repeats, dim
        npu.launch("repeat_interleave", out := x.new_empty(shape), self=x, repeats=repeats, dim=dim)
        return out

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Any:
        npu, x, repeats, dim = ctx.given
        if isinstance(repeats, Tensor) and repeats.numel() > 1:
            out = x.new_empty(x.shape)
            npu.launch("repeat_interleave_backward", out, grad=grad, repeats=repeats, dim=dim or 0)
        else:
            axis = (dim or 0) % grad.dim()
            size = x.numel() if dim is None else x.shape[dim]
            out = grad.unflatten(axis, (size, grad.shape[axis] // max(size, 1))).sum(axis + 1)
        return None, out.view(x.shape), None, None, None


class Derived(Function):
    """`derivative` gets which of the inputs want a gradient, and then the gradient of each result."""

    @staticmethod
    def forward(ctx: Any, run: Callable[[], Any], derivative: Callable[..., Any], *inputs: Tensor) -> Any:
        ctx.derivative = derivative
        return run()

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        return None, None, *ctx.derivative(ctx.needs_input_grad[2:], *grads)
