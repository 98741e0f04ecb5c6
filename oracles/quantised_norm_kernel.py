"""An RMS norm and its quantisation in float32, on [rows, columns], with the mistakes of fusing them."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps
from .add_norm_kernel import normalised, residual_sum
from .quantised_norm import Norm

Outputs = tuple[torch.Tensor | None, ...] | None


def _flat(factors: Operand, norm: Norm) -> torch.Tensor:
    return factors.wide.expand(norm.gamma.shape).flatten()


def _normalised(
    planted: Set[str], norm: Norm
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, list[torch.Tensor]]:
    """With beta and without, the inverse root, and the sum if there is one."""
    gamma = norm.gamma.wide.float().flatten()
    first = norm.x1.wide.float().reshape(-1, len(gamma))
    total = first if norm.x2 is None else residual_sum(planted, norm.x1, norm.x2, len(gamma))
    rows = first if "first-input-normalised" in planted else total
    plain, rstd = normalised(planted, rows, gamma, norm.eps, norm.x1.dtype)
    shifted = plain
    if norm.beta is not None and "beta-left-out" not in planted:
        beta = steps.by_channel(planted, norm.beta.wide.flatten())
        if "beta-misses-last-tile" in planted and len(beta) > steps.TILE:
            beta[len(beta) // steps.TILE * steps.TILE :] = 0
        shifted = plain + (beta * gamma if "beta-before-gamma" in planted else beta)
    return shifted, plain, rstd, [] if norm.x2 is None else [first if "sum-not-saved" in planted else total]


def static(
    planted: Set[str],
    arguments: Sequence[Any],
    scales: Sequence[Operand | None],
    zero_points: Sequence[Operand | None],
    divides: bool,
    dtype: str,
) -> Outputs:
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return None
    y, plain, _, total = _normalised(planted, norm)

    def path(number: int) -> torch.Tensor | None:
        scale = scales[0 if "second-output-takes-first-scale" in planted else number]
        zero_point = zero_points[0 if "second-output-takes-first-zero-point" in planted else number]
        if scale is None or scales[number] is None:
            return None
        shift = None if zero_point is None else _flat(zero_point, norm)
        return steps.converted(planted, steps.shifted(planted, y, _flat(scale, norm), shift, divides), dtype)

    return path(0), path(1), *total, y if "norm-saved-with-beta" in planted else plain


def single(
    planted: Set[str],
    arguments: Sequence[Any],
    scale: Operand,
    offset: Operand | None,
    divides: bool,
    dtype: str,
) -> Outputs:
    y, _, rstd, _ = _normalised(planted, Norm(*arguments))
    scaled = steps.shifted(planted, y, scale.wide, None if offset is None else offset.wide, divides)
    if "nan-code-not-zeroed" in planted:
        scaled = scaled.masked_fill(scaled.isnan(), torch.inf)
    return steps.converted(planted, scaled, dtype), rstd


def dynamic(
    planted: Set[str],
    arguments: Sequence[Any],
    smooths: Sequence[Operand | None],
    dtypes: Sequence[str | None],
) -> Outputs:
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return None
    y, _, _, total = _normalised(planted, norm)
    codes: list[torch.Tensor | None] = [None] * len(smooths)
    scales = list(codes)
    for number, dtype in enumerate(dtypes):
        if not dtype:
            continue
        smooth = smooths[0 if "second-output-takes-first-smoothing" in planted else number]
        values = steps.smoothed(planted, y, None if smooth is None else smooth.wide)
        if "smoothing-in-place" in planted:
            y = values
        codes[number], scales[number] = steps.symmetric(planted, values, dtype)
        if number and scales[0] is not None and "second-output-takes-first-scale" in planted:
            codes[number] = steps.converted(planted, values / scales[0], dtype)
    return *codes, *total, *scales


def microscaled(
    planted: Set[str], arguments: Sequence[Any], algorithm: int, rounding: str, dtype: str, gives_rstd: bool
) -> Outputs:
    norm = Norm(*arguments)
    if not norm.x1.numel:
        return None
    y, _, rstd, total = _normalised(planted, norm)
    codes, scales = steps.mx(planted, y, dtype, -1, 32, rounding, algorithm)
    codes = codes.masked_fill(scales.flatten(1).isnan().repeat_interleave(32, 1)[:, : y.shape[1]], 0)
    if "spoilt-block-not-marked" in planted:
        scales = scales.nan_to_num(2.0**127)
    return codes, *total, scales, rstd if gives_rstd else None
