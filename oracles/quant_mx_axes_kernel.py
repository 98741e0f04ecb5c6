"""MX quantisation along two axes, in tiles and in two levels, from the steps in `quant_steps`."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, rounded

from . import quant_steps as steps
from .dequant_kernel import loaded_codes
from .quant_groups_kernel import down_columns

Outputs = tuple[torch.Tensor, ...]
_MAX_OFFSET = {
    ("FLOAT4_E2M1", "FLOAT8_E5M2"): 13,
    ("FLOAT4_E1M2", "FLOAT8_E5M2"): 15,
    ("FLOAT4_E2M1", "FLOAT8_E4M3FN"): 6,
    ("FLOAT4_E1M2", "FLOAT8_E4M3FN"): 8,
}


def of_both_axes(
    planted: Set[str],
    x: torch.Tensor,
    ends: Operand | None,
    dtype: str,
    mode: str,
    algorithm: int,
    most: float = 0,
) -> Outputs:
    first = steps.mx(planted, x, dtype, -1, 32, mode, algorithm, most)
    algorithm = 0 if "second-axis-ignores-algorithm" in planted else algorithm
    codes, scales = down_columns(planted, x, ends, dtype, mode, algorithm, most)
    return *first, first[0] if "second-codes-copy-the-first" in planted else codes, scales


def both_axes(
    planted: Set[str],
    x: Operand,
    ends: Operand | None,
    dtype: str,
    mode: str,
    algorithm: int,
    most: float = 0,
) -> Outputs | None:
    return of_both_axes(planted, x.wide, ends, dtype, mode, algorithm, most) if x.numel else None


def in_tiles(planted: Set[str], x: Operand, dtype: str, mode: str, algorithm: int, most: float) -> Outputs:
    tops = steps.of_own_block(planted, x.wide, (1 if "maximum-of-one-row" in planted else 32, 32))
    by_rows, by_columns = (
        steps.mx(planted, x.wide, dtype, axis, 32, mode, algorithm, most, sizes=tops) for axis in (-1, -2)
    )
    return *by_rows, by_columns[1]


def widened(planted: Set[str], x: Operand, scales: Operand, dtype: str) -> Outputs:
    """On the biased exponents. The rows are whole pairs of tiles."""
    blocks, columns = torch.arange(2 * scales.shape[-2]), torch.arange(x.shape[-1]) // 32
    given = (scales.bits.long() % 256).reshape(-1, 32, len(blocks))
    spare = _MAX_OFFSET["FLOAT4_E2M1" if "offset-of-e2m1" in planted else x.dtype, dtype]
    tops = given[:, :1] if "maximum-of-one-row" in planted else given.amax(1, keepdim=True)
    tiles = (tops - spare).clamp(min=0)
    shifts = (given - tiles)[..., columns].reshape(x.shape)
    codes = steps.converted(planted, torch.ldexp(loaded_codes(planted, x), shifts.clamp(-100, 100)), dtype)
    of_rows = tiles.expand_as(given)
    of_columns = tiles[..., columns].reshape(-1, 2, len(columns))
    if "mx-scales-not-interleaved" not in planted:
        of_columns = of_columns.transpose(1, 2)
    return codes, torch.exp2(of_rows.double() - 127), torch.exp2(of_columns.double() - 127)


def in_two_levels(
    planted: Set[str], x: Operand, smooth: Operand | None, mode: str, outer: int, inner: int
) -> Outputs:
    given = None if smooth is None or "smoothing-left-out" in planted else smooth.wide
    values = steps.handed_over(planted, steps.smoothed(planted, x.wide, given), x.dtype)
    scales = steps.of_own_block(planted, values, (outer,)) / (6 + ("scale-for-one-more-code" in planted))
    middle = values * (1 / scales) if "reciprocal-multiply" in planted else values / scales
    if "first-level-not-rounded" not in planted:
        middle = rounded(middle.double(), x.dtype)
    codes, inner_scales = steps.mx(planted, middle, "FLOAT4_E2M1", -1, inner, mode)
    return codes, scales[..., ::outer], inner_scales
