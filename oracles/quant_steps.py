"""The steps of quantisation in float32, as a device takes them, for the kernels of any family.

Each step commits the faults that it finds in `planted`. A spec lists those that its calls can show.
"""

import math
from collections.abc import Sequence, Set
from functools import cache

import torch

from aclnn_cts.compare import integer_range, rounded

VECTOR, TILE = 64, 2048  # elements of one instruction, and of one buffer
_EMAX = {"FLOAT4_E2M1": 2, "FLOAT4_E1M2": 0, "FLOAT8_E4M3FN": 8, "FLOAT8_E5M2": 15}


@cache
def _ladder(dtype: str) -> torch.Tensor:
    """The finite values of a small float from 0 up, so that their places are even where their codes are."""
    held = rounded(torch.exp2(torch.arange(-30 * 16, 17 * 16, dtype=torch.float64) / 16), dtype)
    return held[held.isfinite()].unique().float()


def _ends(dtype: str, packs: bool = True) -> tuple[float, float]:
    if "FLOAT" in dtype:
        return -float(_ladder(dtype)[-1]), float(_ladder(dtype)[-1])
    return integer_range("INT4" if dtype == "INT32" and packs else dtype)


def _rounded(numbers: torch.Tensor, dtype: str, mode: str) -> torch.Tensor:
    sizes, is_negative = numbers.abs(), numbers < 0
    if "FLOAT" in dtype:
        ladder = _ladder(dtype)
        place = torch.bucketize(sizes.contiguous(), ladder, right=True).clamp(max=len(ladder) - 1) - 1
        below, above, is_odd = ladder[place], ladder[place + 1], place % 2 == 1
    else:
        below = sizes.floor()
        above, is_odd = below + 1, below % 2 == 1
    excess, gap = sizes - below, above - below
    if mode in ("floor", "ceil", "trunc"):
        outwards = (is_negative == (mode == "floor")) & (mode != "trunc")
        goes_out = (excess >= gap) | ((excess > 0) & outwards)
    else:
        at_a_tie = {"rint": is_odd, "half-up": ~is_negative}.get(mode, True)
        goes_out = (2 * excess > gap) | ((2 * excess == gap) & at_a_tie)
    return torch.where(goes_out, above, below).copysign(numbers)


def converted(
    planted: Set[str], quotients: torch.Tensor, dtype: str, rounding: str = "nearest", packs: bool = True
) -> torch.Tensor:
    """Rounded and saturated, and eight to an INT32 if it `packs`. The modes are those of `quant_codes`."""
    numbers, (first, last) = quotients.float().nan_to_num(0), _ends(dtype, packs)
    natural = "round" if dtype == "HIFLOAT8" else "rint"
    mode = natural if rounding == "nearest" or "codes-ignore-round-mode" in planted else rounding
    if "codes-tie-the-other-way" in planted:
        mode = {"rint": "round", "round": "rint"}.get(mode, mode)
    if "codes-tie-upwards" in planted and mode in ("rint", "round"):
        mode = "half-up"
    if "codes-through-float16" in planted:
        numbers = numbers.half().float().nan_to_num(0)
    codes = _rounded(numbers, dtype, "trunc" if "codes-truncated" in planted else mode)
    if "codes-truncated-in-tail" in planted and (start := numbers.shape[-1] // VECTOR * VECTOR):
        codes[..., start:] = _rounded(numbers[..., start:], dtype, "trunc")
    if "FLOAT" in dtype:
        if "codes-not-saturated" in planted:
            codes = torch.where(numbers.abs() > last, rounded(numbers.double(), dtype).float(), codes)
    elif "codes-not-saturated" in planted:
        codes = (codes.double().clamp(-(2**40), 2**40).long() - int(first)) % int(last - first + 1) + int(
            first
        )
    else:
        codes = codes.double().clamp(max(first, -last) if "codes-lack-the-lowest" in planted else first, last)
        codes = codes.long()
    is_packed = dtype == "INT32" and packs
    if "codes-nibbles-swapped" in planted and (is_packed or dtype == "INT4" or dtype.startswith("FLOAT4")):
        codes = codes.reshape(-1, 2).flip(-1).reshape(codes.shape)
    if is_packed:
        return torch.stack([(codes[..., place::8] & 15) * 16**place for place in range(8)]).sum(0)
    return codes


def by_channel(planted: Set[str], factors: torch.Tensor) -> torch.Tensor:
    """Scales, offsets or smoothing, as they are loaded beside each tile of a row."""
    if "channels-of-first-tile" in planted and factors.ndim:
        return factors.float()[..., torch.arange(factors.shape[-1]) % TILE]
    return factors.float()


def smoothed(
    planted: Set[str], x: torch.Tensor, smooth: torch.Tensor | None, group_ends: torch.Tensor | None = None
) -> torch.Tensor:
    """With `group_ends`, each expert has a row of `smooth`, for the rows of x up to its end."""
    if smooth is None:
        return x.float()
    factors = by_channel(planted, smooth)
    if group_ends is not None:
        ends = group_ends.long()
        if "smoothing-stops-at-empty-expert" in planted:
            ends = ends.unique()
        if "smoothing-switches-a-row-late" in planted:
            ends = ends + 1
        counts = ends.diff(prepend=ends.new_zeros(1))
        experts = torch.arange(len(ends)).repeat_interleave(counts)[: math.prod(x.shape[:-1])]
        if "smoothing-of-expert-mod-256" in planted:
            experts = experts % 256
        factors = factors[experts].reshape(x.shape)
    product = x.float() * factors
    return product.bfloat16().float() if "smoothing-in-16-bits" in planted else product


def _maxima(planted: Set[str], values: torch.Tensor, block: Sequence[int]) -> torch.Tensor:
    """A size of 0 is the whole axis, which is taken tile by tile."""
    for axis, size in reversed(list(enumerate(block, values.ndim - len(block)))):
        if size == 1:
            continue
        length = values.shape[axis]
        if size:
            count, short = divmod(length, size)
            found = [values.narrow(axis, 0, count * size).unflatten(axis, (count, size)).amax(axis + 1)]
            if short:
                read = size if count and "short-block-keeps-stale-values" in planted else short
                found.append(values.narrow(axis, length - read, read).amax(axis, keepdim=True))
            values = torch.cat(found, axis)
        else:
            missed = length % VECTOR if length > TILE and "maximum-misses-tail" in planted else 0
            tiles = values.narrow(axis, 0, length - missed).split(TILE, axis)
            tiles = tiles[-1:] if "maximum-of-last-tile" in planted else tiles
            values = torch.stack([tile.amax(axis, keepdim=True) for tile in tiles]).amax(0)
    return values


def _sizes(planted: Set[str], x: torch.Tensor, block: Sequence[int]) -> torch.Tensor:
    if "maximum-without-abs" in planted:
        return _maxima(planted, x, block).abs()
    return _maxima(planted, x.abs(), block)


def _applied(
    planted: Set[str], by_block: torch.Tensor, block: Sequence[int], shape: Sequence[int]
) -> torch.Tensor:
    """What each element is given of its block."""
    if "last-block-takes-previous-scale" in planted and by_block.numel() > 2:
        each = by_block.flatten()
        by_block = torch.cat([each[:-1], each[-2:-1]]).reshape(by_block.shape)
    for axis, size in enumerate(block, -len(block)):
        if size > 1:
            by_block = by_block.index_select(axis, torch.arange(shape[axis]) // size)
    return by_block


def _stored(planted: Set[str], scale: torch.Tensor) -> torch.Tensor:
    if "scales-stored-a-place-late" in planted and scale.numel() > VECTOR:
        each = scale.flatten()
        return torch.cat([each[:VECTOR], each[VECTOR - 1 : -1]]).reshape(scale.shape)
    return scale


def of_own_block(planted: Set[str], x: torch.Tensor, block: Sequence[int]) -> torch.Tensor:
    """For each element, the largest size in its block."""
    return _applied(planted, _sizes(planted, x.float(), block), block, x.shape).expand_as(x)


def handed_over(planted: Set[str], x: torch.Tensor, dtype: str) -> torch.Tensor:
    """Products differ in whether they round what a fused step gives to its quantiser."""
    return rounded(x.double(), dtype).float() if "other-winner" in planted else x


def shifted(
    planted: Set[str], x: torch.Tensor, scale: torch.Tensor, offset: torch.Tensor | None, divides: bool
) -> torch.Tensor:
    """By a given scale and offset, which broadcast."""
    factors = by_channel(planted, scale)
    if divides or "div-mode-ignored" in planted:
        scaled = x * (1 / factors) if "reciprocal-multiply" in planted else x / factors
    else:
        scaled = x * factors
    if offset is None:
        return scaled
    shift = by_channel(planted, offset)
    shift = shift.flatten()[:1] if "offset-of-first-channel" in planted else shift
    return (scaled.round() if "offset-after-rounding" in planted else scaled) + shift


def symmetric(
    planted: Set[str],
    x: torch.Tensor,
    dtype: str,
    block: Sequence[int] = (0,),
    rounding: str = "nearest",
    most: float = 0,
    scale_limits: tuple[float, float] = (0, math.inf),
) -> tuple[torch.Tensor, torch.Tensor]:
    """The codes and the scales. The arguments are those of `quant_scales.symmetric`."""
    x = x.float()
    most = most if most and "largest-code-ignored" not in planted else _ends(dtype)[1]
    scale = _sizes(planted, x, block) / (most + ("scale-for-one-more-code" in planted))
    if "scale-limit-ignored" not in planted:
        scale = scale.clamp(*scale_limits)
    divisor = _applied(planted, scale, block, x.shape)
    quotients = x * (1 / divisor) if "reciprocal-multiply" in planted else x / divisor
    return converted(planted, quotients, dtype, rounding), _stored(planted, scale)


def asymmetric(
    planted: Set[str],
    x: torch.Tensor,
    dtype: str,
    block: Sequence[int] = (0,),
    rounding: str = "nearest",
    most: float = 0,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """The codes, the scales and the offsets."""
    x = x.float()
    first, last = (-most, most) if most and "largest-code-ignored" not in planted else _ends(dtype)
    top, bottom = _maxima(planted, x, block), -_maxima(planted, -x, block)
    if "minimum-starts-at-zero" in planted:
        bottom = bottom.clamp(max=0)
    scale = (top - bottom) * (1 / (last - first + ("scale-for-one-more-code" in planted)))
    offset = last - top / scale
    shift = offset.round() if "offset-rounded-for-codes" in planted else offset
    quotients = x / _applied(planted, scale, block, x.shape) + _applied(planted, shift, block, x.shape)
    return converted(planted, quotients, dtype, rounding), _stored(planted, scale), offset


def _biased_exponents(
    planted: Set[str], size: torch.Tensor, dtype: str, algorithm: int, most: float
) -> torch.Tensor:
    """From the bits of a float32."""
    if algorithm == 0 or "mx-algorithm-ignored" in planted:
        bits = (size.bfloat16().float() if "mx-maximum-rounded-to-bf16" in planted else size).view(
            torch.int32
        )
        biased = (bits >> 23) - _EMAX[dtype]
    else:
        most = most if most and "largest-code-ignored" not in planted else _ends(dtype)[1]
        bits = (size / most).view(torch.int32)
        biased, fraction = bits >> 23, bits & 0x7FFFFF
        goes_up = (fraction > 0) | ("mx-power-of-two-rounded-up" in planted)
        biased = biased + torch.where(biased > 0, goes_up, (fraction > 1 << 22) & (algorithm == 1))
    biased = biased + (("mx-exponent-one-high" in planted) - ("mx-exponent-one-low" in planted))
    return biased % 256 if "mx-exponent-wraps" in planted else biased.clamp(0, 254)


def mx(
    planted: Set[str],
    x: torch.Tensor,
    dtype: str,
    axis: int = -1,
    blocksize: int = 32,
    rounding: str = "rint",
    algorithm: int = 0,
    most: float = 0,
    least_size: float = 0,
    paired: bool = True,
    sizes: torch.Tensor | None = None,
) -> tuple[torch.Tensor, torch.Tensor]:
    """The codes and the scales. The arguments are those of `quant_mx.quantised`."""
    x, axis = x.float(), axis % x.ndim
    block = (blocksize, *[1] * (x.ndim - 1 - axis))
    size = _sizes(planted, x if sizes is None else sizes, block)
    size = size.clamp(min=0 if "mx-low-bound-ignored" in planted else least_size)
    exponents = _biased_exponents(planted, size, dtype, algorithm, most) - 127
    scale = _stored(planted, torch.exp2(exponents.double()).masked_fill(~size.isfinite(), math.nan))
    factors = _applied(planted, torch.exp2(-exponents.double()).float(), block, x.shape)
    codes = converted(planted, x * factors, dtype, rounding)
    if not paired:
        return codes, scale
    if scale.shape[axis] % 2:
        last = scale.narrow(axis, -1, 1)
        padding = torch.full_like(last, 1 if "mx-padded-with-one" in planted else 2.0**-127)
        scale = torch.cat([scale, padding], axis)
    pairs = scale.unflatten(axis, (scale.shape[axis] // 2, 2))
    return codes, pairs if "mx-scales-not-interleaved" in planted else torch.stack(pairs.unbind(axis + 1), -1)
