"""Quantisers that walk through groups of rows in float32, with the mistakes of that walk."""

import math
from collections.abc import Callable, Sequence, Set

import torch

from aclnn_cts.compare import Operand

from . import quant_steps as steps

Pair = tuple[torch.Tensor, torch.Tensor]


def _spans(planted: Set[str], ends: torch.Tensor) -> list[tuple[int, int]]:
    stops = ends.tolist()
    if "group-switches-a-row-late" in planted:
        stops = [min(stop + 1, stops[-1]) for stop in stops]
    spans = list(zip([0, *stops], stops))
    return [
        (start, stop) for start, stop in spans if stop > start or "empty-group-not-counted" not in planted
    ]


def _by_groups(
    planted: Set[str],
    x: torch.Tensor,
    ends: torch.Tensor,
    size: int,
    quantised: Callable[[torch.Tensor], Pair],
) -> Pair:
    """Along the first axis of x, of which a line of scales serves `size` rows."""
    codes, lines = [], []
    for number, (start, stop) in enumerate(_spans(planted, ends)):
        if stop > start:
            part, scales = quantised(x[start:stop])
            codes.append(part)
            lines.append((start // size + number, scales))
    whole = lines[0][1].new_ones(len(x) // size + len(ends), *lines[0][1].shape[1:])
    for place, scales in lines:
        whole[place : place + len(scales)] = scales
    return torch.cat(codes), whole


def multiplied(
    planted: Set[str], x: Operand, scale: Operand, ends: Operand, offset: Operand | None, dtype: str
) -> torch.Tensor | None:
    if not x.numel:
        return None
    scaled = steps.smoothed(planted, x.wide, scale.wide, ends.wide)
    if offset is not None:
        scaled = (scaled.round() if "offset-after-rounding" in planted else scaled) + offset.wide.float()
    return steps.converted(planted, scaled, dtype)


def with_maxima(
    planted: Set[str], x: Operand, scale: Operand, ends: Operand | None, mode: str, dtype: str
) -> Pair | None:
    if not x.numel:
        return None
    values, factors, tops = x.wide.float(), scale.wide.float(), torch.zeros(scale.numel)
    scaled = torch.empty_like(values)
    for number, (start, stop) in enumerate(
        [(0, len(values))] if ends is None else _spans(planted, ends.wide)
    ):
        scaled[start:stop] = values[start:stop] * factors[0 if "scale-of-first-group" in planted else number]
        if stop > start:
            seen = (scaled if "maximum-after-scaling" in planted else values)[start:stop].flatten()
            tops[number] = steps.of_own_block(planted, seen, (0,))[0]
    if "maximum-kept-from-last-group" in planted:
        tops = tops.cummax(0).values
    return steps.converted(planted, scaled, dtype, mode), tops


def in_blocks(
    planted: Set[str],
    x: Operand,
    ends: Operand,
    min_scale: float,
    mode: str,
    block: Sequence[int],
    dtype: str,
    most: float,
) -> Pair | None:
    if not x.numel:
        return None
    limits = (0, 1 / min_scale if min_scale else math.inf)

    def quantised(rows: torch.Tensor) -> Pair:
        codes, scales = steps.symmetric(planted, rows.movedim(0, -2), dtype, block, mode, most, limits)
        return codes.movedim(-2, 0), scales.movedim(-2, 0)

    codes, scales = _by_groups(planted, x.wide.movedim(-2, 0), ends.wide, block[0], quantised)
    return codes.movedim(0, -2), scales.movedim(0, -2)


def down_columns(
    planted: Set[str],
    x: torch.Tensor,
    ends: Operand | None,
    dtype: str,
    mode: str,
    algorithm: int,
    most: float = 0,
) -> Pair:
    def quantised(rows: torch.Tensor) -> Pair:
        codes, scales = steps.mx(planted, rows, dtype, -2, 32, mode, algorithm, most)
        return codes, scales.reshape(*rows.shape[:-2], -1, rows.shape[-1], 2)

    return quantised(x) if ends is None else _by_groups(planted, x, ends.wide, 64, quantised)


def microscaled(
    planted: Set[str], x: Operand, ends: Operand, mode: str, algorithm: int, dtype: str, most: float = 0
) -> Pair | None:
    return down_columns(planted, x.wide, ends, dtype, mode, algorithm, most) if x.numel else None
