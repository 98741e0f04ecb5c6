"""Variants of the RMS norm in float32, row by row, with the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, ceil_div

from .summing_kernel import added, stored, without_tail

_TILE = 4096  # elements of a row that the buffer holds at once
_BLOCK = 16


def inverse_root(planted: Set[str], rows: torch.Tensor, eps: float, dtype: str) -> torch.Tensor:
    """Of each row's mean square, as a column."""
    squares, count = rows * rows, rows.shape[1]
    if "squares-in-16-bits" in planted:
        squares = stored(squares, dtype)
    if "squares-miss-last-tile" in planted:
        squares = without_tail(squares, 1, _TILE)
    if "mean-counts-padding" in planted:
        count = ceil_div(count, _BLOCK) * _BLOCK
    mean = added(planted, squares, 1) * (1 / count)
    if "epsilon-outside-root" in planted:
        return 1 / (mean.sqrt() + eps)
    return 1 / (mean + (1e-6 if "epsilon-fixed" in planted else eps)).sqrt()


def normalised(
    planted: Set[str], rows: torch.Tensor, weight: torch.Tensor, eps: float, dtype: str
) -> tuple[torch.Tensor, torch.Tensor]:
    """Of [rows, columns] and a flat weight: the result and the inverse root."""
    rstd = inverse_root(planted, rows, eps, dtype)
    if "weight-of-first-tile" in planted:
        weight = weight[torch.arange(len(weight)) % _TILE]
    return rows * rstd * weight, 1 / rstd if "saves-root" in planted else rstd


def residual_sum(planted: Set[str], x1: Operand, x2: Operand, columns: int) -> torch.Tensor:
    """As [rows, columns]. Products differ in whether they round it before the norm."""
    left, right = (one.wide.float().reshape(-1, columns) for one in (x1, x2))
    if "last-row-not-added" in planted and len(right) > 64:
        right[-1] = 0
    return stored(left + right, x1.dtype) if "other-winner" not in planted else left + right


def add_rms(
    planted: Set[str], x1: Operand, x2: Operand, gamma: Operand, eps: float, has_rstd: bool
) -> tuple[torch.Tensor, ...] | None:
    if not x1.numel:
        return None
    total, first = residual_sum(planted, x1, x2, gamma.numel), x1.wide.float().reshape(-1, gamma.numel)
    skips_sum = "first-input-normalised" in planted or ("no-sum-without-rstd" in planted and not has_rstd)
    result, rstd = normalised(
        planted, first if skips_sum else total, gamma.wide.float().reshape(-1), eps, x1.dtype
    )
    return result, rstd, first if "sum-not-saved" in planted else total


def add_rms_in_place(
    planted: Set[str], x1: Operand, x2: Operand, gamma: Operand, eps: float
) -> tuple[torch.Tensor, ...] | None:
    outputs = add_rms(planted, x1, x2, gamma, eps, True)
    return outputs and (outputs[0], outputs[2], outputs[1])


def add_rms_cast(
    planted: Set[str], x1: Operand, x2: Operand, gamma: Operand, eps: float, widens: bool
) -> tuple[torch.Tensor, ...] | None:
    narrows_sum = widens or "sum-in-16-bits" in planted
    outputs = add_rms(planted if narrows_sum else {*planted, "other-winner"}, x1, x2, gamma, eps, True)
    if outputs is None:
        return None
    is_narrow = widens != ("cast-the-other-way" in planted)
    return stored(outputs[0], x1.dtype) if is_narrow else outputs[0], *outputs


def gemma(planted: Set[str], x: Operand, gamma: Operand, eps: float) -> tuple[torch.Tensor, ...] | None:
    if not x.numel:
        return None
    weight = gamma.wide.float().reshape(-1)
    weight[: _TILE if "one-added-in-first-tile" in planted else None] += "one-not-added" not in planted
    return normalised(planted, x.wide.float().reshape(-1, gamma.numel), weight, eps, x.dtype)
