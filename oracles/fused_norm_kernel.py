"""Fused layer and group norms, modulation and their gradients in float32, with their kernels' mistakes."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, Tensor

from . import norm_backward_kernel
from .add_norm_kernel import inverse_root
from .gated_kernel import swish
from .summing_kernel import added, over_cores, stored, without_tail

_TILE = 4096  # elements of a row that the buffer holds at once

Outputs = tuple[torch.Tensor | None, ...] | None


def _floats(x: Operand, *shape: int) -> torch.Tensor:
    return x.wide.float().reshape(shape or x.shape)


def _operand(values: torch.Tensor) -> Operand:
    return Operand(Tensor(tuple(values.shape), "FLOAT"), values.contiguous().numpy())


def _centred(
    planted: Set[str], rows: torch.Tensor, eps: float, dtype: str
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """In two passes: the normalised rows, the mean and the inverse deviation."""
    terms, count = without_tail(rows, 1, _TILE) if "mean-misses-last-tile" in planted else rows, rows.shape[1]
    mean = added(planted, terms, 1) / count
    spread = rows if "variance-about-zero" in planted else rows - mean
    if "variance-unbiased" in planted and count > 1:
        spread = spread * (count / (count - 1)) ** 0.5
    rstd = inverse_root(planted, spread, eps, dtype)
    return (rows - mean) * rstd, mean, rstd


def _weighted(
    planted: Set[str], x: torch.Tensor, weight: Operand | None, bias: Operand | None, *shape: int
) -> torch.Tensor:
    gain = 1 if weight is None else _floats(weight, *shape)
    offset = 0 if bias is None else _floats(bias, *shape)
    return (x + offset) * gain if "beta-before-gamma" in planted else x * gain + offset


def add_layer(
    planted: Set[str], terms: list[Operand | None], gamma: Operand, beta: Operand, eps: float, dtype: str
) -> Outputs:
    first, second, *bias = (_floats(one, -1, gamma.numel) for one in terms if one is not None)
    total = saved = first + second
    if bias:
        total = total + (bias[0][:1] if "bias-of-first-row" in planted else bias[0])
        saved = saved if "sum-saved-without-bias" in planted else total
    rows, mean, rstd = _centred(
        planted, stored(total, dtype) if "other-winner" in planted else total, eps, dtype
    )
    return _weighted(planted, rows, gamma, beta, -1), mean, rstd, saved


def _deep_sum(planted: Set[str], x: Operand, gx: Operand, alpha: float) -> torch.Tensor:
    if "alpha-scales-the-sum" in planted:
        return (_floats(x) + _floats(gx)) * alpha
    return _floats(x) * alpha + _floats(gx)


def deep(
    planted: Set[str], x: Operand, gx: Operand, beta: Operand, gamma: Operand, alpha: float, eps: float
) -> Outputs:
    if not x.numel:
        return None
    rows, mean, rstd = _centred(planted, _deep_sum(planted, x, gx, alpha).view(-1, gamma.numel), eps, x.dtype)
    return mean, rstd, _weighted(planted, rows, gamma, beta, -1)


def _modulated(
    planted: Set[str], x: torch.Tensor, scale: Operand | None, shift: Operand | None
) -> torch.Tensor:
    """Of [sequences, rows, columns]."""
    gain, offset = (0 if one is None else _floats(one, len(x), 1, x.shape[2]) for one in (scale, shift))
    if isinstance(gain, torch.Tensor) and "scale-of-first-sequence" in planted:
        gain = gain[:1]
    return (x + offset) * (1 + gain) if "shift-before-scale" in planted else x * (1 + gain) + offset


def modulate(
    planted: Set[str], x: Operand, scale: Operand | None, shift: Operand | None
) -> torch.Tensor | None:
    if "shift-needs-scale" in planted and scale is None:
        shift = None
    return _modulated(planted, _floats(x), scale, shift) if x.numel else None


def _over_sequence(planted: Set[str], terms: torch.Tensor) -> torch.Tensor:
    return over_cores(planted, terms.transpose(0, 1))


def modulate_gradients(planted: Set[str], grad: Operand, x: Operand, scale: Operand | None) -> Outputs:
    if not x.numel:
        return None
    incoming = _floats(grad)
    of_input = _modulated(planted, incoming, scale, None)
    return of_input, _over_sequence(planted, incoming * _floats(x)), _over_sequence(planted, incoming)


def adaptive(
    planted: Set[str],
    x: Operand,
    scale: Operand,
    shift: Operand,
    weight: Operand | None,
    bias: Operand | None,
    eps: float,
    outputs: int,
) -> Outputs:
    rows, mean, rstd = _centred(planted, _floats(x, -1, x.shape[-1]), eps, x.dtype)
    if "bias-needs-weight" in planted and weight is None:
        bias = None
    sequences = _weighted(planted, rows, weight, bias, -1).view(-1, *x.shape[-2:])
    return (_modulated(planted, sequences, scale, shift), mean, rstd)[:outputs]


def group_swish(
    planted: Set[str],
    x: Operand,
    groups: int,
    gamma: Operand | None,
    beta: Operand | None,
    eps: float,
    scale: float | None,
) -> Outputs:
    if not x.numel:
        return None
    rows, mean, rstd = _centred(planted, _floats(x, x.shape[0] * groups, -1), eps, x.dtype)
    result = _weighted(planted, rows.view(*x.shape[:2], -1), gamma, beta, -1, 1)
    if "always-activated" in planted or ("swish-scale-ignored" in planted and scale is not None):
        scale = 1.0
    return result if scale is None else swish(planted, result, scale), mean, rstd


def _gradients(
    planted: Set[str],
    grad: torch.Tensor,
    x: torch.Tensor,
    mean: Operand,
    rstd: Operand,
    weight: Operand | None,
) -> tuple[torch.Tensor, ...]:
    found = norm_backward_kernel.gradients(planted, _operand(grad), _operand(x), mean, rstd, weight)
    assert found is not None
    return found


def add_layer_gradients(
    planted: Set[str],
    dy: Operand,
    x1: Operand,
    x2: Operand,
    rstd: Operand,
    mean: Operand,
    gamma: Operand,
    dsum: Operand | None,
) -> Outputs:
    if not dy.numel:
        return None
    total = _floats(x1) if "first-input-normalised" in planted else _floats(x1) + _floats(x2)
    of_input, *others = _gradients(planted, _floats(dy), total, mean, rstd, gamma)
    if dsum is not None and "dsum-left-out" not in planted:
        of_input = of_input + _floats(dsum, *of_input.shape)
    return of_input, *others


def deep_gradients(
    planted: Set[str],
    dy: Operand,
    x: Operand,
    gx: Operand,
    gamma: Operand,
    mean: Operand,
    rstd: Operand,
    alpha: float,
) -> Outputs:
    if not dy.numel:
        return None
    total = _deep_sum(planted, x, gx, alpha)
    of_gx, of_gamma, of_beta = _gradients(planted, _floats(dy), total, mean, rstd, gamma)
    return of_gx if "gradient-lacks-alpha" in planted else of_gx * alpha, of_gx, of_beta, of_gamma


def _normalised(x: Operand, mean: Operand, rstd: Operand) -> torch.Tensor:
    return (_floats(x, mean.numel, -1) - _floats(mean, -1, 1)) * _floats(rstd, -1, 1)


def adaptive_gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    rstd: Operand,
    mean: Operand,
    scale: Operand,
    weight: Operand | None,
    bias: Operand | None,
) -> Outputs:
    incoming = _floats(grad, -1, *x.shape[-2:])
    scaled = _modulated(planted, incoming, scale, None)
    of_input, *of_affine = _gradients(planted, scaled, _floats(x), mean, rstd, weight)
    bias = None if "scale-gradient-without-bias" in planted else bias
    result = _weighted(planted, _normalised(x, mean, rstd), weight, bias, -1).view_as(incoming)
    return of_input, _over_sequence(planted, incoming * result), _over_sequence(planted, incoming), *of_affine


def group_swish_gradients(
    planted: Set[str],
    dy: Operand,
    mean: Operand,
    rstd: Operand,
    x: Operand,
    gamma: Operand,
    beta: Operand,
    scale: float,
) -> Outputs:
    """The slope is the page's."""
    normalised = _normalised(x, mean, rstd).view(*x.shape[:2], -1)
    power = _weighted(planted, normalised, gamma, beta, -1, 1) * (
        1 if "swish-scale-ignored" in planted else scale
    )
    divisor = torch.exp(-power) + 1
    grad = (power - power / divisor + 1) / divisor * _floats(dy, *power.shape)
    of_input = _gradients(planted, grad * _floats(gamma, -1, 1), _floats(x), mean, rstd, None)[0]
    return of_input, *(over_cores(planted, added(planted, one, 2)) for one in (grad * normalised, grad))
