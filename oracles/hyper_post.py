"""The step of a hyper-connection that mixes the residual streams and adds a layer's output to each."""

import torch

from aclnn_cts.compare import Close, Expected, Operand, grain_of, sum_bound

from .estimate import Estimate, in_any_arrangement


def _product(left: torch.Tensor, right: torch.Tensor) -> Estimate:
    grain = grain_of(left) * grain_of(right)
    error = sum_bound(left.abs() @ right.abs(), left.shape[-1], "FLOAT", grain)
    return Estimate(left @ right, error)


def _expected(x: Estimate, *shape: int) -> Expected:
    return in_any_arrangement(x, shape or tuple(x.value.shape))


def post(x: Operand, mixing: Operand | None, layer: Operand, gains: Operand) -> Expected:
    if mixing is None:
        added = gains.wide[..., None] * layer.wide[..., None, :]
        return _expected(Estimate(x.wide + added, sum_bound(x.wide.abs() + added.abs(), 2, "FLOAT")))
    # The layer's output is one more stream, and the gains are its row of the matrix.
    weights = torch.cat([mixing.wide, gains.wide[..., None, :]], -2)
    return _expected(_product(weights.mT, torch.cat([x.wide, layer.wide[..., None, :]], -2)))


def post_backward(
    grad: Operand, x: Operand, mixing: Operand | None, layer: Operand, gains: Operand
) -> tuple[Expected, ...]:
    return (
        Close(grad.wide, 0) if mixing is None else _expected(_product(mixing.wide, grad.wide)),
        _expected(_product(x.wide, grad.wide.mT)),
        _expected(_product(gains.wide[..., None, :], grad.wide), *layer.shape),
        _expected(_product(grad.wide, layer.wide[..., None]), *gains.shape),
    )
