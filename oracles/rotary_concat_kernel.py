"""Two streams that are normalised, joined and rotated in float32, and the gradients, with usual mistakes."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand

from .rotary_kernel import rotate, single

_Some = Sequence[Operand | None]


def _joined(planted: Set[str], parts: Sequence[torch.Tensor | None], order: int) -> torch.Tensor:
    given = [one.transpose(1, 2) for one in parts if one is not None]
    return torch.cat(given[::-1] if order and "concat-order-ignored" not in planted else given, 2)


def _rotated(
    planted: Set[str], x: torch.Tensor, cos: Operand | None, sin: Operand | None, rope: int
) -> torch.Tensor:
    if not (rope and cos and sin):
        return x
    rows, rest = x[:, :, : cos.shape[0]], x[:, :, cos.shape[0] :]
    turned = rotate(planted, rows, single(cos), single(sin), "half" if rope == 2 else "interleave", "FLOAT")
    return torch.cat((turned, rest * 0 if "concat-rows-past-table-cleared" in planted else rest), 2)


def forward(
    planted: Set[str],
    inputs: _Some,
    values: _Some,
    weights: _Some,
    biases: _Some,
    kinds: Sequence[int],
    cos: Operand | None,
    sin: Operand | None,
    rope: int,
    order: int,
    eps: float,
) -> tuple[torch.Tensor | None, ...]:
    if "concat-encoder-has-first-weights" in planted:
        weights = [weights[at % 2] or own for at, own in enumerate(weights)]
    results: list[torch.Tensor | None] = []
    for x, kind, weight, bias in zip(inputs, kinds, weights, biases):
        if not (x and kind):
            results.append(single(x) if x else None)
            continue
        rows = single(x) - single(x).mean(-1, keepdim=True) if kind < 3 else single(x)
        rows = rows * (rows.square().mean(-1, keepdim=True) + eps).rsqrt()
        rows = rows * single(weight) if weight and kind in (2, 4) else rows
        results.append(rows + single(bias) if bias and kind == 2 else rows)
    turned = (_rotated(planted, _joined(planted, results[part::2], order), cos, sin, rope) for part in (0, 1))
    return *turned, _joined(planted, [single(one) for one in values if one], order), *[None] * 8


@torch.inference_mode(False)
@torch.enable_grad()
def backward(
    planted: Set[str],
    upstream: Sequence[Operand],
    inputs: _Some,
    saved: Sequence[_Some],
    kinds: Sequence[int],
    cos: Operand | None,
    sin: Operand | None,
    rope: int,
    order: int,
) -> tuple[torch.Tensor | None, ...]:
    """Joining and rotating are linear, so autograd gives their gradient at 0."""
    leaves = [torch.zeros(one.shape, requires_grad=True) if one else None for one in (*inputs, *inputs[1::2])]
    for part, dy in enumerate(upstream):
        joined = _joined(planted, leaves[part:4:2] if part < 2 else leaves[4:], order)
        _rotated(planted, joined, cos, sin, rope if part < 2 else 0).backward(single(dy))
    dx = [None if one is None else one.grad for one in leaves]
    affine: list[torch.Tensor | None] = [None] * 8
    for at, (x, kind, (weight, mean, rstd), grad) in enumerate(zip(inputs, kinds, saved, dx)):
        if x and kind and mean and rstd and grad is not None:
            normal = (single(x) - single(mean)) * single(rstd)
            if kind == 2 and weight:
                affine[2 * at : 2 * at + 2] = (grad * normal).sum((0, 1, 2)), grad.sum((0, 1, 2))
                grad = grad * single(weight)
            shift = 0 if "concat-gradient-not-centred" in planted else grad.mean(-1, keepdim=True)
            dx[at] = (grad - shift - normal * (grad * normal).mean(-1, keepdim=True)) * single(rstd)
    return dx[0], dx[1], dx[4], dx[2], dx[3], dx[5], *affine
