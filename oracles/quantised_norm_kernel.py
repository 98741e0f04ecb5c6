"""An RMS norm and its quantisation in float32, on [rows, columns], with the mistakes of fusing them."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps
from .add_norm_kernel import normalised, residual_sum
from .quantised_norm import Norm

Outputs = tuple[torch.Tensor | None, ...] | None


def _channels(planted: Set[str], factors: Operand, norm: Norm) -> torch.Tensor:
    return steps.by_channel(planted, factors.wide.expand(norm.gamma.shape).flatten())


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
        beta = _channels(planted, norm.beta, norm)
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
        factors = _channels(planted, scale, norm)
        if divides or "div-mode-ignored" in planted:
            scaled = y * (1 / factors) if "reciprocal-multiply" in planted else y / factors
        else:
            scaled = y * factors
        if zero_point is not None:
            shift = _channels(planted, zero_point, norm)
            shift = shift[0] if "offset-of-first-channel" in planted else shift
            scaled = (scaled.round() if "offset-after-rounding" in planted else scaled) + shift
        return steps.converted(planted, scaled, dtype)

    return path(0), path(1), *total, y if "norm-saved-with-beta" in planted else plain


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
