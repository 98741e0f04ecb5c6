"""Operators of several tensors that have no mapping to ATen, as a kernel computes them."""

from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand, is_float

from .summing_kernel import stored

_GROUP = 16  # the tensors that one launch takes


def _working(x: Operand) -> torch.Tensor:
    return x.wide.float() if is_float(x) else x.wide


def folded(planted: Set[str], how: str, members: Sequence[Operand], out: Operand) -> torch.Tensor:
    """By `add`, `maximum` or `minimum`."""
    if "last-group-missed" in planted:
        members = members[: len(members) // _GROUP * _GROUP or None]
    if "odd-member-missed" in planted:
        members = members[: len(members) // 2 * 2 or None]
    result = _working(members[0]).expand(out.shape)
    for member in members[1:]:
        result = getattr(torch, how)(result, _working(member))
        if "partial-sums-in-16-bits" in planted and is_float(out):
            result = stored(result, out.dtype)
    return result


def masked_scale(planted: Set[str], x: Operand, mask: Operand, scale: float) -> torch.Tensor:
    factors, by = mask.wide.float(), torch.tensor(scale, dtype=torch.float32)
    if "mask-as-truth" in planted:
        factors = (factors != 0).float()
    if "unsigned-mask-as-signed" in planted and mask.dtype == "UINT8":
        factors = mask.bits.float()
    if "scale-in-16-bits" in planted:
        by = by.half().float()
    return _working(x) * factors * by


def along_axes(
    planted: Set[str], x: Operand, scale: Operand, bias: Operand | None, axis: int
) -> torch.Tensor:
    before = torch.Size(x.shape[:axis]).numel()
    blocks = _working(x).reshape(before, scale.numel, x.numel // max(before * scale.numel, 1))
    factors = _working(scale).reshape(-1, 1)
    if "factors-along-last-axes" in planted:
        factors = factors.reshape(-1).repeat(blocks.shape[2]).reshape(blocks.shape[1:])
    if bias is None:
        return (blocks * factors).reshape(x.shape)
    shift = _working(bias).reshape(-1, 1)
    return (
        (blocks + shift) * factors if "bias-before-scale" in planted else blocks * factors + shift
    ).reshape(x.shape)


def equal(planted: Set[str], x: Operand, y: Operand, dtype: str) -> torch.Tensor:
    left, right = x.to(dtype), y.to(dtype)
    if "shapes-by-count" in planted:
        left, right = left.reshape(-1), right.reshape(-1)
    if "last-element-not-compared" in planted and left.shape == right.shape and x.numel > _GROUP:
        left, right = left.reshape(-1)[:-1], right.reshape(-1)[:-1]
    return torch.tensor([torch.equal(left, right)])
