"""Inputs on which a wrong quantisation shows: codes over their whole range and past it, ties, and groups."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .quant import along
from .quant_codes import code_dtype, code_range
from .quant_scales import Block, block_maxima, for_each_element

Inputs = dict[str, torch.Tensor]
_ORDINARY = 2.0**12  # FLOAT16 holds this and its reciprocal


def _is_ordinary(values: torch.Tensor) -> torch.Tensor:
    """Special values stay as they were drawn."""
    return (values.abs() >= 1 / _ORDINARY) & (values.abs() <= _ORDINARY)


def _on_a_grid(values: torch.Tensor, step: torch.Tensor | float) -> torch.Tensor:
    return torch.where(_is_ordinary(values), (values / step).round() * step, values)


def static(
    rng: np.random.Generator,
    x: Operand,
    scale: Operand,
    offset: Operand | None,
    axis: int,
    code: str,
    power: int,
    names: tuple[str, str],
) -> Inputs:
    return for_scales(rng, x, scale, offset, lambda one: along(one, axis, x.rank), code, power, ("x", *names))


def for_scales(
    rng: np.random.Generator,
    x: Operand,
    scale: Operand,
    offset: Operand | None,
    spread: Callable[[torch.Tensor], torch.Tensor],
    code: str,
    power: int,
    names: Sequence[str],
) -> Inputs:
    """For x * spread(scale)^power + offset, of which a tenth saturates. A third of the calls has ties."""
    values, way = x.wide, rng.integers(6)
    ordinary = values[_is_ordinary(values)].abs()
    if way == 0 or not ordinary.numel():
        return {}
    reach = min(code_range(code)[1], 448)
    factors = torch.from_numpy(rng.uniform(0.2, 0.6, scale.shape)) * reach / ordinary.median()
    scales = factors.clamp(1 / _ORDINARY, _ORDINARY) ** (1 / power)
    fitted, has_ties = {}, way < 3
    if has_ties:
        scales = torch.exp2(scales.log2().round())
        fitted[names[0]] = _on_a_grid(values, 0.5 / spread(scales) ** power)
    fitted[names[1]] = torch.where(_is_ordinary(scale.wide), scales.copysign(scale.wide), scale.wide)
    if offset is not None and offset.wide.is_floating_point():
        shifts = torch.where(offset.wide.abs() < 4, offset.wide * reach / 8, offset.wide / 256)
        fitted[names[2]] = _on_a_grid(shifts, 1) if has_ties else shifts
    return fitted


def group_ends(rng: np.random.Generator, rows: int, experts: int) -> torch.Tensor:
    """In half the calls a third of the experts get no row, as when few tokens are routed."""
    shares = rng.uniform(0.1, 1, experts) * (rng.random(experts) >= rng.choice([0, 1 / 3]))
    shares[rng.integers(experts)] = 1
    return torch.from_numpy(rng.multinomial(rows, shares / shares.sum()).cumsum())


def rising_ends(rng: np.random.Generator, rows: int, groups: int) -> torch.Tensor:
    """No group is empty."""
    return group_ends(rng, rows - groups, groups) + torch.arange(1, groups + 1)


def grouped(rng: np.random.Generator, x: Operand, groups: Operand | None) -> Inputs:
    if groups is None or not groups.numel:
        return {}
    return {
        "groupIndexOptional": group_ends(rng, math.prod(x.shape[:-1]), groups.numel).reshape(groups.shape)
    }


def unlike(rng: np.random.Generator, values: torch.Tensor, block: Block) -> torch.Tensor:
    """Each block of ordinary data at a magnitude of its own, so that no scale would do for its neighbour."""
    sizes = block_maxima(values.abs(), block)
    factors = torch.from_numpy(np.exp2(rng.integers(-4, 5, sizes.shape)))
    return values * for_each_element(factors.masked_fill(~_is_ordinary(sizes * 4), 1), block, values.shape)


def in_blocks(
    rng: np.random.Generator, x: Operand, block: Sequence[int], dtype: str, most: float = 0
) -> Inputs:
    """In a third of the calls ordinary blocks have a power of two for a scale, and values on ties."""
    values, way = x.wide, rng.integers(3)
    if way == 0 or not x.numel or min(block) < 1 or x.rank < len(block):
        return {}
    if way == 1:
        top = 8 * math.frexp(most or code_range(code_dtype(dtype))[1])[0]
        values = _on_a_grid(values, 1 / 32)
        values[..., :: block[0], :: block[1]] = top
    return {"x": unlike(rng, values, block)}


def microscaled(rng: np.random.Generator, x: Operand, axis: int, blocksize: int) -> Inputs:
    if rng.integers(3) == 0 or not x.numel:
        return {}
    return {"x": unlike(rng, x.wide, (blocksize, *[1] * (x.rank - 1 - axis % x.rank)))}


def in_tiles(rng: np.random.Generator, x: Operand) -> Inputs:
    """For blocks along both of the last axes: lines and tiles of unlike magnitudes, and some ties."""
    values, way = x.wide, rng.integers(4)
    if way == 0 or not x.numel:
        return {}
    if way == 1:
        values = _on_a_grid(values.clamp(-3, 3).where(_is_ordinary(values), values), 1 / 32)
        values[..., ::32, ::32] = float(rng.choice([3, 3.5]))  # the largest codes, times a power of two
    return {"x": unlike(rng, values, (32, 32))}


def _shrinking(values: torch.Tensor, most: float) -> float:
    """The power of two that takes them down to `most`; 1 for special values."""
    top = float(values.abs().max()) if values.numel() else 0
    return 2.0 ** -math.ceil(math.log2(top / most)) if most < top < math.inf else 1


def flat(_: np.random.Generator, x: Operand, left: Operand, right: Operand) -> Inputs:
    """So that neither product overflows FLOAT16."""
    values, first, second = x.wide * _shrinking(x.wide, 16), right.wide, left.wide
    half_way = values @ first if right.numel else values
    shrinking = _shrinking(half_way, 256)
    return {
        "x": values,
        "kroneckerP2": first * shrinking,
        "kroneckerP1": second * _shrinking(second @ half_way * shrinking, _ORDINARY),
    }


def flat_in_groups(
    rng: np.random.Generator, x: Operand, left: Operand, right: Operand, groups: Operand | None, kind: int
) -> Inputs:
    """Half the lists leave some tokens out. In one of pairs the empty groups come last."""
    if groups is None:
        return flat(rng, x, left, right)
    ends = group_ends(rng, x.shape[0] - int(rng.integers(2) * rng.integers(x.shape[0])), groups.shape[0])
    sizes = ends.diff(prepend=ends.new_zeros(1))
    order = (sizes == 0).argsort(stable=True)
    listed = (ends, sizes, torch.stack([order, sizes[order]], 1))[kind]
    return flat(rng, x, left, right) | {"groupListOptional": listed}


def offsets_past_nine_bits(rng: np.random.Generator, offset: Operand | None) -> Inputs:
    if offset is None or rng.integers(4) == 0:
        return {}
    return {
        "offset": torch.where(_is_ordinary(offset.wide), _on_a_grid(offset.wide * 160, 0.25), offset.wide)
    }
