"""torch_npu's kernels that are short programs of other operators.

Each gets the device, the result if that is known, and ATen's arguments, all as twins. It returns
`NotImplemented` to leave the call to the table.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from aclnn_cts.sources.tracing.attention import attention
from aclnn_cts.sources.tracing.derivatives import Cast, Derived, Dropout, Matmul, Repeated
from aclnn_cts.sources.tracing.recurrences import recurrence

if TYPE_CHECKING:
    from aclnn_cts.sources.tracing.device import Device

aten = torch.ops.aten
_MASKS = (torch.bool, torch.uint8)
_FILLED_BY_MASK = (torch.float, torch.half, torch.bfloat16, torch.int, torch.long, torch.int8, torch.bool)

KERNELS: dict[str, Callable[..., Any]] = {
    "scaled_dot_product_attention": attention,
    "lstm": partial(recurrence, "lstm"),
    "gru": partial(recurrence, "gru"),
}


def _kernel(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        KERNELS.update(dict.fromkeys(names, function))
        return function

    return register


@_kernel("matmul")
def _matmul(npu: "Device", _: Any, left: Tensor, right: Tensor, *out: Tensor) -> Any:
    return Matmul.apply(npu, left, right)


@_kernel("dropout")
def _dropout(npu: "Device", _: Any, x: Tensor, p: float, train: bool) -> Any:
    if p == 0 or not train or not x.numel():
        return x
    return x * x.new_zeros(x.shape) if p == 1 else Dropout.apply(npu, x, p)


@_kernel("dropout_")
def _dropout_in_place(npu: "Device", _: Any, x: Tensor, p: float, train: bool) -> Any:
    return x if (dropped := _dropout(npu, None, x, p, train)) is x else x.detach().copy_(dropped)


@_kernel("native_dropout")
def _native_dropout(npu: "Device", _: Any, x: Tensor, p: float, train: bool | None) -> Any:
    return _dropout(npu, None, x, p, train is not False), x.new_empty(x.shape, dtype=torch.bool)


@_kernel("native_dropout_backward")
def _native_dropout_backward(npu: "Device", _: Any, grad: Tensor, mask: Tensor, scale: float) -> Tensor:
    return Dropout.masked(npu, grad, 1 - 1 / scale if scale else 1.0)


@_kernel("softmax")
def _softmax(npu: "Device", out: Tensor | None, x: Tensor, dim: int, dtype: torch.dtype | None) -> Any:
    return aten._softmax(x if dtype in (None, x.dtype) else Cast.apply(npu, x, dtype), dim, False)


@_kernel("one_hot")
def _one_hot(npu: "Device", out: Tensor | None, x: Tensor, classes: int) -> Tensor:
    if classes < 0:
        x.max()
    out = x.new_empty(*x.shape, classes) if out is None else out
    npu.launch("one_hot_of_values", out, self=x, on=x.new_empty(1).fill_(1), off=x.new_empty(1).fill_(0))
    return out


@_kernel("repeat_interleave")
def _repeat_interleave(npu: "Device", out: Tensor | None, x: Tensor, *rest: Any) -> Any:
    if len(rest) == 1:  # the overload that gives the positions
        return NotImplemented
    repeats, dim, _ = rest
    if out is None:
        shape = [x.numel()] if dim is None else list(x.shape)
        shape[dim or 0] *= int(repeats)
        out = x.new_empty(shape)
    return Repeated.apply(npu, x, repeats, dim, out.shape)


@_kernel("linalg_solve_triangular")
def _solve(npu: "Device", _: Any, a: Tensor, b: Tensor, upper: bool, left: bool, has_ones: bool) -> Tensor:
    a, b = (a, b) if left else (a.mT, b.mT)
    batch = torch.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    a, b = (one.expand(*batch, -1, -1) for one in (a, b))
    settings = {"upper": upper == left, "transpose": False, "unitriangular": has_ones}
    npu.launch("triangular_solve", x := b.new_empty(b.shape), a.clone(), self=b, A=a, **settings)
    return (x if left else x.mT).clone(memory_format=torch.contiguous_format)


@_kernel("clone")
def _clone(npu: "Device", _: Any, x: Tensor, memory_format: Any) -> Tensor:
    keeps = memory_format in (None, torch.preserve_format)
    return (torch.empty_like(x) if keeps else x.new_empty(x.shape)).copy_(x)


@_kernel("_to_copy")
def _to_copy(npu: "Device", _: Any, x: Tensor, dtype: Any, non_blocking: bool, memory_format: Any) -> Tensor:
    if dtype == torch.double != x.dtype:
        npu.assumed.append("the cast is to DOUBLE, though torch_npu would give FLOAT instead")
    return torch.empty_like(x, dtype=dtype, memory_format=memory_format or torch.preserve_format).copy_(x)


@_kernel("copy_")
def _copy(npu: "Device", _: Any, x: Tensor, source: Any, non_blocking: bool) -> Any:
    """A number comes from the host by a plain copy of memory."""
    return NotImplemented if x.numel() and isinstance(source, Tensor) and source.is_meta else x


@_kernel("cat")
def _cat(npu: "Device", out: Tensor | None, tensors: list[Tensor], dim: int) -> Any:
    return tensors[0].new_empty(0) if all(one.shape == (0,) for one in tensors) else NotImplemented


@_kernel("isnan")
def _isnan(npu: "Device", _: Any, x: Tensor) -> Tensor:
    return x != x


@_kernel("count_nonzero")
def _count_nonzero(npu: "Device", _: Any, x: Tensor, dim: Any) -> Tensor:
    return (x != 0).sum(dim, dtype=torch.long)


@_kernel("argmax")
def _argmax(npu: "Device", _: Any, x: Tensor, dim: int | None, keepdim: bool) -> Any:
    return x.reshape(-1).argmax(0, keepdim) if dim is None else NotImplemented


@_kernel("argmin")
def _argmin(npu: "Device", _: Any, x: Tensor, dim: int | None, keepdim: bool) -> Any:
    return x.reshape(-1).argmin(0, keepdim) if dim is None else NotImplemented


@_kernel("isin")
def _isin(npu: "Device", out: Tensor | None, x: Any, among: Any, unique: bool, invert: bool) -> Any:
    if not (isinstance(x, Tensor) and isinstance(among, Tensor)) or among.numel() >= 10 * x.numel() ** 0.145:
        return NotImplemented
    out = x.new_empty(x.shape, dtype=torch.bool).fill_(invert)
    x, among = x.unsqueeze(-1), among.reshape(*[1] * x.dim(), -1)
    return out.copy_((x != among).all(-1) if invert else (x == among).any(-1))


@_kernel("exponential_")
def _exponential(npu: "Device", _: Any, x: Tensor, rate: float) -> Any:
    if npu.setting("only_aclnn"):
        return NotImplemented
    most = 1 - torch.finfo(x.dtype).eps / 2
    x.uniform_().neg_().add_(1.0)
    return x.masked_fill_(x >= most, most).log_().mul_(-1 / rate)


@_kernel("bernoulli")
def _bernoulli(npu: "Device", _: Any, x: Tensor, p: Any = None) -> Tensor:
    return x.new_empty(x.shape).bernoulli_(x if p is None else p)


@_kernel("index_add", "index_add_")
def _index_add(npu: "Device", out: Tensor | None, x: Tensor, dim: int, *rest: Any) -> Tensor:
    out = x if out is x else (x.new_empty(x.shape) if out is None else out).copy_(x)
    npu.launch("index_add_to_out", out, dim=dim, **dict(zip(("index", "source", "alpha"), rest)))
    return out


@_kernel("scatter_add")
def _scatter_add(npu: "Device", _: Any, x: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    return x.clone(memory_format=torch.contiguous_format).scatter_add_(dim, index, source)


def _as_positions(npu: "Device", x: Tensor, indices: list[Tensor | None]) -> list[Tensor]:
    """A mask becomes one index for each of its axes, and an axis without an index gets an empty tensor."""
    found = []
    has_long = any(one is not None and one.dtype != torch.int for one in indices)
    for index in indices:
        if index is None:
            found.append(x.new_empty(0))
        elif index.dtype in _MASKS:
            rank, count = index.dim(), getattr(index, "selected", None)
            if count is None:
                npu.assumed.append("a mask on the meta device selects every element")
                count = index.numel()
            positions = index.new_empty(rank, index.numel(), dtype=torch.long)
            npu.launch("nonzero_by_axis", positions, self=index)
            found += positions.as_strided((rank, count), (count, 1)).unbind()
        else:
            found.append(index.to("meta", torch.long if has_long else index.dtype))
    return found


@_kernel("index", "_unsafe_index")
def _index(npu: "Device", out: Tensor | None, x: Tensor, indices: list[Tensor | None]) -> Tensor:
    if out is None:
        with torch._C._DisableTorchDispatch():
            out = x.new_empty(aten.index(x, indices).shape)
    npu.launch("index_by_positions", out, self=x, indices=_as_positions(npu, x, indices))
    return out


@_kernel("index_put", "_unsafe_index_put")
def _index_put(npu: "Device", _: Any, x: Tensor, *rest: Any) -> Tensor:
    return _index_put_in_place(npu, None, x.clone(memory_format=torch.contiguous_format), *rest)


@_kernel("index_put_", "_index_put_impl_")
def _index_put_in_place(
    npu: "Device", _: Any, x: Tensor, indices: list[Any], values: Tensor, adds: bool, unsafe: bool = False
) -> Tensor:
    given = [one for one in indices if one is not None]
    fills = values.numel() == 1 and not adds and {x.dtype, values.dtype} <= {*_FILLED_BY_MASK}
    if fills and len(given) == 1 and given[0].dtype in _MASKS:
        if values.is_meta:
            npu.assumed.append("the value that is put under a mask is 0")
        later = x.dim() - len(indices) + 1 - given[0].dim()
        return x.masked_fill_(given[0][(..., *[None] * later)], 0 if values.is_meta else values.item())
    positions = _as_positions(npu, x, indices)
    if x.numel() and values.numel():
        npu.launch("put_by_positions", x, indices=positions, values=values, accumulate=adds, unsafe=unsafe)
    return x


@_kernel("nll_loss_forward")
def _nll_loss(npu: "Device", _: Any, x: Tensor, target: Tensor, weight: Tensor | None, *rest: Any) -> Any:
    if weight is not None:
        return NotImplemented
    return aten.nll_loss_forward(x, target, torch.ones(x.shape[-1], dtype=x.dtype, device="meta"), *rest)


@_kernel("nll_loss_backward")
def _nll_loss_backward(npu: "Device", _: Any, grad: Tensor, x: Tensor, target: Tensor, *rest: Any) -> Any:
    if rest[0] is not None:
        return NotImplemented
    weight = torch.ones(x.shape[-1], dtype=x.dtype, device="meta")
    return aten.nll_loss_backward(grad, x, target, weight, *rest[1:])


@_kernel("nll_loss2d_forward")
def _nll_loss2d(npu: "Device", _: Any, x: Tensor, target: Tensor, weight: Tensor | None, *rest: Any) -> Any:
    if weight is not None:
        return NotImplemented
    return aten.nll_loss2d_forward(x, target, torch.ones(x.shape[1], dtype=x.dtype, device="meta"), *rest)


@_kernel("nll_loss2d_backward")
def _nll_loss2d_backward(npu: "Device", _: Any, grad: Tensor, x: Tensor, target: Tensor, *rest: Any) -> Any:
    if rest[0] is not None:
        return NotImplemented
    weight = torch.ones(x.shape[1], dtype=x.dtype, device="meta")
    return aten.nll_loss2d_backward(grad, x, target, weight, *rest[1:])


def _launched(npu: "Device", name: str, like: Tensor, shape: Any, /, **values: Any) -> Tensor:
    npu.launch(name, out := like.new_empty(shape), **values)
    return out


def _loss(npu: "Device", name: str, of_target: Any, x: Tensor, target: Tensor, **settings: Any) -> Any:
    """`of_target` gets a function that launches an entry with the gradient and the forward's arguments."""
    values = {"self": x, "target": target, **settings}
    whole = torch.broadcast_shapes(x.shape, target.shape)

    def derivative(wanted: tuple[bool, bool], grad: Tensor) -> Any:
        def launched(entry: str) -> Tensor:
            return _launched(npu, entry, x, whole, grad=grad, **values)

        of_x = launched(f"{name}_backward") if wanted[0] else None
        return of_x, of_target(launched) if wanted[1] else None

    shape = () if settings["reduction"] else whole
    like = x.new_empty(0, dtype=torch.promote_types(x.dtype, target.dtype))
    return Derived.apply(partial(_launched, npu, name, like, shape, **values), derivative, x, target)


@_kernel("l1_loss")
def _l1_loss(npu: "Device", _: Any, x: Tensor, target: Tensor, reduction: int) -> Any:
    return _loss(npu, "l1_loss", lambda run: run("l1_loss_backward") * -1, x, target, reduction=reduction)


@_kernel("kl_div")
def _kl_div(npu: "Device", _: Any, x: Tensor, target: Tensor, reduction: int, is_log: bool) -> Any:
    settings = {"reduction": reduction, "log_target": is_log}
    return _loss(npu, "kl_div", lambda run: run("kl_div_target_backward"), x, target, **settings)


@_kernel("binary_cross_entropy_with_logits")
def _loss_of_logits(npu: "Device", _: Any, x: Tensor, target: Tensor, *rest: Any) -> Any:
    settings = dict(zip(("weight", "pos_weight", "reduction"), rest))
    return _loss(npu, "binary_cross_entropy_with_logits", lambda _: None, x, target, **settings)


@_kernel("inverse")
def _inverse(npu: "Device", _: Any, x: Tensor) -> Any:
    def derivative(_: Any, grad: Tensor) -> list[Tensor]:
        transposed = x.new_empty(x.shape).mT
        return [-Matmul.apply(npu, transposed, Matmul.apply(npu, grad, transposed))]

    return Derived.apply(partial(_launched, npu, "inverse", x, x.shape, self=x), derivative, x)


@_kernel("cdist")
def _cdist(npu: "Device", _: Any, x1: Tensor, x2: Tensor, p: float, mode: int | None) -> Any:
    batch = torch.broadcast_shapes(x1.shape[:-2], x2.shape[:-2])
    shape = (*batch, x1.shape[-2], x2.shape[-2])

    def gradient(grad: Tensor, own: Tensor, other: Tensor, out: Tensor) -> Tensor:
        own, other = (one.expand(*batch, -1, -1).contiguous() for one in (own, other))
        values = {"grad": grad.contiguous(), "x1": own, "x2": other, "p": p, "cdist": out.contiguous()}
        return _launched(npu, "_cdist_backward", own, own.shape, **values)

    def derivative(wanted: tuple[bool, bool], grad: Tensor) -> Any:
        out = x1.new_empty(shape)
        of_x1 = gradient(grad, x1, x2, out) if wanted[0] else None
        return of_x1, gradient(grad.mT, x2, x1, out.mT) if wanted[1] else None

    run = partial(_launched, npu, "_cdist_forward", x1, shape, x1=x1, x2=x2, p=p, compute_mode=mode)
    return Derived.apply(run, derivative, x1, x2)


@_kernel("fill_diagonal_")
def _fill_diagonal(npu: "Device", _: Any, x: Tensor, value: Any, wraps: bool) -> Tensor:
    npu.launch("fill_diagonal_", x, self=x, value=value, wrap=wraps)
    return x


@_kernel("bincount")
def _bincount(npu: "Device", _: Any, x: Tensor, *rest: Any) -> Any:
    if x.numel():
        x.min()
        x.max()
    return NotImplemented


@_kernel("embedding_renorm_")
def _embedding_renorm(npu: "Device", _: Any, x: Tensor, indices: Tensor, most: float, p: float) -> Tensor:
    flat = indices.clone().as_strided([indices.numel()], [1])
    npu.launch("renorm_of_rows", x, self=x, indices=flat, max_norm=most, norm_type=p)
    return x


@_kernel("scatter_reduce")
def _scatter_reduce(npu: "Device", _: Any, x: Tensor, dim: int, index: Tensor, *rest: Any) -> Any:
    source, reduce, includes = rest
    if reduce != "sum" or not includes or x.dtype != torch.float or npu.setting("only_aclnn"):
        return NotImplemented
    out = x.clone(memory_format=torch.contiguous_format)
    npu.launch("scatter_sum_to_out", out, dim=dim, index=index, src=source)
    return out


@_kernel("native_layer_norm_backward")
def _layer_norm_backward(npu: "Device", _: Any, grad: Tensor, x: Tensor, shape: list[int], *rest: Any) -> Any:
    mean, rstd, weight, bias, wanted = rest
    if weight is not None and bias is not None:
        return NotImplemented
    weight = torch.ones(shape, dtype=x.dtype, device="meta") if weight is None else weight
    bias = x.new_zeros(shape) if bias is None else bias
    return aten.native_layer_norm_backward(grad, x, shape, mean, rstd, weight, bias, wanted)


@_kernel("_fused_adamw_")
def _fused_adamw(npu: "Device", _: Any, *arguments: Any) -> None:
    params, grads, means, squares, largest, steps, *settings = arguments
    for one in zip(params, means, squares, largest or [None] * len(params), grads, steps):
        npu.launch("adamw_step", tensors=[*one[:-1], one[-1].to("meta") - 1], settings=settings[:7])
