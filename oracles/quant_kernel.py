"""The operators that only quantise, computed from the steps in `quant_steps`."""

import math
from collections.abc import Sequence, Set

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps
from .flat_quant import LARGEST_INT4, tokens_in_groups
from .quant import along, block_of

_FRACTAL = 16


def _channels(planted: Set[str], factors: Operand, axis: int, x: Operand) -> torch.Tensor:
    if "channels-along-last-axis" in planted and factors.numel == x.shape[-1]:
        axis = -1
    return steps.by_channel(planted, along(factors.wide, axis, x.rank))


def _shifted(planted: Set[str], scaled: torch.Tensor, offset: torch.Tensor) -> torch.Tensor:
    if "offset-of-first-channel" in planted and offset.numel():
        offset = offset.flatten()[0]
    return (scaled.round() if "offset-after-rounding" in planted else scaled) + offset


def multiplied(
    planted: Set[str],
    x: Operand,
    scale: Operand,
    offset: Operand | None,
    twice: bool,
    mode: str,
    axis: int,
    dtype: str,
) -> torch.Tensor:
    factors = _channels(planted, scale, axis, x)
    scaled = x.wide.float() * factors
    if twice and not ("single-scale-not-squared" in planted and scale.numel == 1):
        scaled = scaled * factors
    if offset is not None:
        scaled = _shifted(planted, scaled, _channels(planted, offset, axis, x))
    return steps.converted(planted, scaled, dtype, "nearest" if mode == "round" else mode)


def divided(
    planted: Set[str], x: Operand, scales: Operand, zero_points: Operand | None, axis: int, dtype: str
) -> torch.Tensor:
    divisors, values = _channels(planted, scales, axis, x), x.wide.float()
    scaled = values * (1 / divisors) if "reciprocal-multiply" in planted else values / divisors
    if zero_points is not None:
        scaled = _shifted(planted, scaled, _channels(planted, zero_points, axis, x))
    return steps.converted(planted, scaled, dtype, packs=False)


def dynamic(
    planted: Set[str],
    x: Operand,
    smooth: Operand | None,
    dtype: str,
    groups: Operand | None = None,
    is_symmetric: bool = True,
    mode: str = "pertoken",
    most: float = 0,
) -> tuple[torch.Tensor, ...] | None:
    if not x.numel:
        return None
    factors = None if smooth is None else smooth.wide[:, None] if mode == "perchannel" else smooth.wide
    values = steps.smoothed(planted, x.wide, factors, None if groups is None else groups.wide)
    quantised = steps.symmetric if is_symmetric else steps.asymmetric
    return quantised(planted, values, dtype, block_of(mode, x.rank), most=most)


def in_blocks(
    planted: Set[str],
    x: Operand,
    min_scale: float,
    mode: str,
    block: Sequence[int],
    dtype: str,
    most: float = 0,
) -> tuple[torch.Tensor, torch.Tensor]:
    limits = (0, 1 / min_scale if min_scale else math.inf)
    return steps.symmetric(planted, x.wide, dtype, block, mode, most, limits)


def microscaled(
    planted: Set[str],
    x: Operand,
    axis: int,
    mode: str,
    blocksize: int,
    algorithm: int,
    dtype: str,
    most: float = 0,
    least_size: float = 0,
) -> tuple[torch.Tensor, torch.Tensor]:
    return steps.mx(planted, x.wide, dtype, axis, blocksize, mode, algorithm, most, least_size)


def packed_parameters(planted: Set[str], scale: Operand, offset: Operand | None) -> torch.Tensor:
    """As two halves of 32 bits."""
    bits = scale.bits.long().flatten()
    low = (bits + 0x1000 * ("scale-rounded-not-cut" in planted)) >> 13 << 13
    high = torch.tensor(1 << 14)
    if offset is not None:
        shift = offset.wide.float().flatten()
        if "offset-of-first-channel" in planted:
            shift = shift[:1].expand_as(shift)
        whole = steps.converted(planted, shift, "INT32", packs=False)
        whole = whole if "offset-not-limited" in planted else whole.clamp(-256, 255)
        high = high + (whole if "offset-sign-extended" in planted else whole % 512) * 32
    return high * 2**32 + (low if "scale-sign-extended" in planted else low % 2**32)


def flat(
    planted: Set[str],
    x: Operand,
    left: Operand,
    right: Operand,
    clip_ratio: float,
    dtype: str,
    most: float = 0,
) -> tuple[torch.Tensor, torch.Tensor]:
    def on_the_cube(rows: torch.Tensor, columns: torch.Tensor) -> torch.Tensor:
        depth = rows.shape[-1]
        if "product-drops-short-fractal" in planted and depth > _FRACTAL:
            depth -= depth % _FRACTAL
        product = rows[..., :depth].float() @ columns[..., :depth, :].float()
        return product.to(torch.bfloat16 if x.dtype == "BF16" else torch.float16)

    values = x.wide
    if right.numel:
        values = on_the_cube(values, right.wide)
    values = on_the_cube(left.wide.T if "left-factor-transposed" in planted else left.wide, values).flatten(1)
    if dtype == "FLOAT4_E2M1":
        return steps.mx(planted, values, dtype, algorithm=2 if most else 0, most=most)
    return steps.symmetric(planted, values, dtype, most=LARGEST_INT4 / clip_ratio)


def flat_in_groups(
    planted: Set[str],
    x: Operand,
    left: Operand,
    right: Operand,
    groups: Operand | None,
    kind: int,
    clip_ratio: float,
    dtype: str,
    most: float,
) -> tuple[torch.Tensor, torch.Tensor]:
    codes, scales = flat(planted, x, left, right, clip_ratio, dtype, most)
    if groups is not None:
        sizes = tokens_in_groups(groups, 0 if kind == 1 and "groups-read-as-ends" in planted else kind)
        used = int(sizes[: 256 if "later-groups-dropped" in planted else None].sum())
        codes[used:], scales[used:] = 0, 0
    return codes, scales


def rotated(
    planted: Set[str],
    x: Operand,
    rotation: Operand,
    alpha: Operand | None,
    mode: str,
    algorithm: int,
    most: float,
    dtype: str,
) -> tuple[torch.Tensor, torch.Tensor]:
    side = rotation.shape[-1]
    matrices = rotation.wide.float().reshape(-1, side, side)
    if "rotation-transposed" in planted:
        matrices = matrices.mT
    if "rotation-of-first-stretch" in planted:
        matrices = matrices[:1]
    stretches = x.wide.float().reshape(-1, x.shape[-1] // side, side).transpose(0, 1)
    y = steps.handed_over(planted, (stretches @ matrices).transpose(0, 1).reshape(x.shape), x.dtype)
    share = 1.0 if alpha is None else float(alpha.wide)
    if 0 < share < 1 or ("any-alpha-limits" in planted and share <= 0):
        limits = steps.of_own_block(planted, y, (0 if "limit-of-whole-row" in planted else 32,)) * share
        y = y.clamp(-limits, limits)
    if dtype.startswith("INT"):
        return steps.symmetric(planted, y, dtype, rounding=mode)
    return steps.mx(planted, y, dtype, -1, 32, mode, algorithm, most)
