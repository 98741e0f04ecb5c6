"""Rows that are quantised on their way into a paged cache, with the scales apart or in the same bytes."""

from collections.abc import Callable, Mapping
from functools import cache as memoised

import numpy as np
import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Bits,
    EachOf,
    Exact,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Partly,
    Question,
    Satisfies,
    Tensor,
    Undefined,
    Unsafe,
    ceil_div,
    rounded,
)

from . import cache_slots
from .cube import Estimate, exactly
from .quant_codes import TWO_DIVISIONS, code_range, codes, over, times
from .quant_scales import by_own_maximum, symmetric
from .readings import only_where

ROPE, MX_GROUP = 64, 32
_POWERS: dict[str, Callable[[torch.Tensor, float], torch.Tensor]] = {
    "up": lambda scale, _: scale.log2().ceil().exp2(),
    "down": lambda scale, _: scale.log2().floor().exp2(),
    "to the nearest": lambda scale, _: (scale / 0.75).log2().floor().exp2(),
    "by the exponents, as in MX": lambda scale, most: (
        (scale * most).log2().floor() - np.floor(np.log2(most))
    ).exp2(),
}
_ORDERS = {"rope, codes, scales": (0, 1, 2), "codes, rope, scales": (1, 0, 2)}
_Results = tuple[Expected | Undefined, ...]


def slots(rng: np.random.Generator, cache: Operand, mapping: Operand) -> dict[str, torch.Tensor]:
    drawn = cache_slots.drawn_slots(rng, mapping.numel, *cache.shape[:2])
    return {"slotMapping": cache_slots.some_skipped(rng, drawn)}


def _problem(cache: Operand, mapping: torch.Tensor) -> Undefined | None:
    if ((mapping < -1) | (mapping >= cache.shape[0] * cache.shape[1])).any():
        return Unsafe("a slot is out of range")
    live = mapping[mapping >= 0]
    return Undefined("two tokens share a slot") if len(live.unique()) < len(live) else None


def _places(cache: Operand, mapping: torch.Tensor, width: int) -> torch.Tensor:
    return mapping[mapping >= 0, None] * cache.shape[-1] + torch.arange(width)


def _outside(cache: Operand, places: torch.Tensor) -> torch.Tensor:
    return (
        torch.ones(cache.numel, dtype=torch.bool).index_fill(0, places.flatten(), False).reshape(cache.shape)
    )


def as_bytes(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """Along the last axis, the low byte or the low nibble first."""
    bits = Operand(Tensor(tuple(values.shape), dtype), None).holding(values.double()).bits.long()
    if dtype == "BF16":
        return torch.stack([bits & 255, bits >> 8 & 255], -1).flatten(-2)
    return bits[..., ::2] & 15 | (bits[..., 1::2] & 15) << 4 if dtype == "FLOAT4_E2M1" else bits & 255


@memoised
def _meanings(dtype: str) -> torch.Tensor:
    count = {"BF16": 1 << 16, "FLOAT4_E2M1": 16}.get(dtype, 256)
    zeros = Operand(Tensor((count,), dtype), None).holding(torch.zeros(count, dtype=torch.float64))
    return Operand(zeros, np.arange(count).astype(f"u{zeros.array.itemsize}").view(zeros.array.dtype)).wide


def _from_bytes(raw: torch.Tensor, dtype: str) -> torch.Tensor:
    if dtype == "BF16":
        raw = raw[..., ::2] | raw[..., 1::2] << 8
    elif dtype == "FLOAT4_E2M1":
        raw = torch.stack([raw & 15, raw >> 4], -1).flatten(-2)
    return _meanings(dtype)[raw]


def _reach(quotients: Estimate, dtype: str) -> tuple[torch.Tensor, Callable[[torch.Tensor], torch.Tensor]]:
    """The usual codes, and a test of any."""
    expected = codes(quotients, dtype)
    assert isinstance(expected, Satisfies) and isinstance(expected.usual, Exact)
    return expected.usual.values, expected.test


class _Groups:
    """Rows in groups, each with the scale max|x| / the largest code. A group of zeros is free."""

    def __init__(self, rows: torch.Tensor, size: int, dtype: str) -> None:
        self.rows, self.size, self.dtype, self.most = rows, size, dtype, code_range(dtype)[1]
        self.unrounded, (self.scale, _) = by_own_maximum(exactly(rows), self.most, (size,))
        self.free = ~(self.scale.isfinite() & (self.scale > 4 * FLOAT32_TINY))

    def each(self, by_group: torch.Tensor) -> torch.Tensor:
        return by_group.repeat_interleave(self.size, -1)

    def powers(self, rule: str) -> list[torch.Tensor]:
        """The usual one, and those of a quotient that is a little low or high."""
        scale = self.scale.masked_fill(self.free, 1)
        return [_POWERS[rule](scale * (1 + side * TWO_DIVISIONS), self.most) for side in (0, -1, 1)]

    def quotients(self, scale: torch.Tensor) -> Estimate:
        values, bound = over(exactly(self.rows), self.each(scale))
        return Estimate(values, bound.masked_fill(self.each(self.free), torch.inf))


def _by_powers(groups: _Groups, may_be_unrounded: bool, name: str) -> tuple[Expected, Expected]:
    """The page does not say which power of two a scale becomes, so any one rule passes."""

    def fitting(scale: torch.Tensor) -> Expected:
        readings = [groups.quotients(scale), groups.unrounded][: 1 + may_be_unrounded]
        return OneOf(codes(one, groups.dtype) for one in readings)

    usual = groups.powers("up")[0]

    def to_its_own(outputs: Mapping[str, torch.Tensor]) -> Expected:
        is_near = (outputs[name] <= 2 * usual) & (outputs[name] >= usual / 4)
        return fitting(torch.where(is_near, outputs[name], usual))

    scales = (EachOf(*(Exact(one, free=groups.free) for one in groups.powers(rule))) for rule in _POWERS)
    return Jointly(fitting(usual), to_its_own), OneOf(
        scales, Question("How is a scale rounded?", list(_POWERS))
    )


def _hifloat8(
    rows: torch.Tensor, factor: float
) -> tuple[torch.Tensor, Callable[[torch.Tensor], torch.Tensor]]:
    """The usual bytes, and a test of any. The page does not say that the conversion saturates."""
    values, bound = times(exactly(rows), torch.tensor(factor, dtype=torch.float64))
    usual, test = _reach(
        Estimate(values, bound.masked_fill(values.abs() > code_range("HIFLOAT8")[1], torch.inf)), "HIFLOAT8"
    )
    return as_bytes(usual, "HIFLOAT8"), lambda raw: test(_from_bytes(raw, "HIFLOAT8"))


def indexer(
    cache: Operand, scales: Operand, x: Operand, mapping: Operand, mode: int, rounds: bool, factor: float
) -> _Results:
    if problem := _problem(cache, mapping.wide):
        return problem, problem
    rows, width = x.wide[mapping.wide >= 0], x.shape[-1]
    places = _places(cache, mapping.wide, width)
    scale_places = _places(scales, mapping.wide, 1 if mode in (1, 2) else width // MX_GROUP)
    if mode == 2:  # the page gives the scale of a static quantisation no content
        usual, test = _hifloat8(rows, factor)
        kept = only_where(Bits(scales.bits), _outside(scales, scale_places))
        return Partly(cache.bits, places, Satisfies(Exact(usual), test)), kept
    if mode == 1:
        stored, scale = symmetric(exactly(rows), cache.dtype, "scale")
    else:
        stored, scale = _by_powers(_Groups(rows, MX_GROUP, cache.dtype), mode == 0 and not rounds, "scale")
    assert isinstance(stored, Jointly)
    given = stored.given

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        return Partly(cache.bits, places, given({"scale": outputs["cacheScaleRef"].flatten()[scale_places]}))

    return Jointly(Partly(cache.bits, places, stored.usual), fitting), Partly(
        scales.bits, scale_places, scale
    )


def _scale_range(groups: _Groups, storage: str, rounds: bool) -> list[torch.Tensor]:
    """The usual stored scale, the least and the greatest. Unless it `rounds`, either neighbour passes."""
    usual, low, high = groups.powers("up")
    if rounds:
        return [usual, low, high]
    if storage == "FLOAT8_E8M0":
        return [usual, groups.powers("down")[1], high]
    scale = groups.scale.masked_fill(groups.free, 1)
    step = groups.powers("down")[0] * 2.0**-7
    low, high = (scale * (1 + side * TWO_DIVISIONS) / step for side in (-1, 1))
    return [rounded(scale, storage), low.floor() * step, high.ceil() * step]


def latent(
    cache: Operand, x: Operand, mapping: Operand, size: int, mode: int, rounds: bool, factor: float
) -> Expected | Undefined:
    if problem := _problem(cache, mapping.wide):
        return problem
    rows, rounds = x.wide[mapping.wide >= 0], rounds and mode != 2
    code, storage = "FLOAT4_E2M1" if mode == 2 else "FLOAT8_E4M3FN", "FLOAT8_E8M0" if mode == 1 else "BF16"
    groups = _Groups(rows[:, :-ROPE], size, code)
    scale, low, high = _scale_range(groups, storage, rounds)
    moved = as_bytes(rows[:, -ROPE:], "BF16")
    rope, is_rope = _hifloat8(rows[:, -ROPE:], factor) if mode == 2 else (moved, moved.eq)
    usual = [rope, as_bytes(_reach(groups.quotients(scale), code)[0], code), as_bytes(scale, storage)]

    def by_byte(by_group: torch.Tensor, part: int) -> torch.Tensor:
        return by_group.repeat_interleave(usual[part].shape[1] // by_group.shape[1], 1)

    free = [torch.zeros_like(rope, dtype=torch.bool), by_byte(groups.free, 1), by_byte(groups.free, 2)]

    def laid_out(order: tuple[int, ...]) -> Expected:
        def test(got: torch.Tensor) -> torch.Tensor:
            parts = dict(zip(order, got.split([usual[part].shape[1] for part in order], 1)))
            own, have = _from_bytes(parts[2], storage), _from_bytes(parts[1], code)
            is_right = (low <= own) & (own <= high)
            # The formula divides by the scale before it is stored.
            readings = [groups.quotients(torch.where(is_right, own, scale)), groups.unrounded][: 2 - rounds]
            fit = torch.stack(
                [_reach(one, code)[1](have).unflatten(1, (-1, size)).all(-1) for one in readings]
            ).any(0)
            good = [is_rope(parts[0]), by_byte(fit, 1), by_byte(is_right, 2)]
            return torch.cat([good[part] | free[part] for part in order], 1)

        joined, is_free = (torch.cat([each[part] for part in order], 1) for each in (usual, free))
        return Satisfies(Exact(joined, free=is_free), test)

    orders = list(_ORDERS)[: 1 if mode == 2 else 2]
    options = (laid_out(_ORDERS[one]) for one in orders)
    width, aligned = sum(part.shape[1] for part in usual), (32, 1, 128)[mode]
    places = _places(cache, mapping.wide, min(ceil_div(width, aligned) * aligned, cache.shape[-1]))
    written = Partly(
        cache.bits, places[:, :width], OneOf(options, Question("How is a row laid out?", orders))
    )
    return only_where(written, _outside(cache, places[:, width:]))
