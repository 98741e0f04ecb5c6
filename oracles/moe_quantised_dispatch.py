"""Dispatching tokens to a range of experts, and quantising the copies on the way."""

from collections.abc import Iterator, Mapping
from enum import IntEnum

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import (
    Bits,
    EachOf,
    Exact,
    Expected,
    Filled,
    Jointly,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Undefined,
    Unsafe,
    rounded,
)

from . import quant_mx
from .cube import Estimate, exactly
from .moe_dispatch import (
    Routing,
    assignments,
    copies,
    either_counts,
    numbered_routing,
    permute,
    strays,
    telling_experts,
)
from .quant_codes import codes, over, plus, times
from .quant_scales import block_maxima, for_each_element, symmetric
from .readings import in_rows


class Mode(IntEnum):
    NONE = -1
    STATIC = 0
    HIFLOAT8_CAST = 6
    HIFLOAT8_STATIC = 7


# The modes with a scale for each block of a row, and its size.
BLOCKS = {2: 32, 3: 32, 9: 32, 11: 128, 12: 128}
MXFP8 = 2
CUMULATIVE, KEYS_AND_VALUES = 0, 2
_SCALES = "expandedScaleOut"


def _counts(
    counts: torch.Tensor, kind: int, active: range, out: Operand, has_tokens: bool
) -> Expected | Undefined:
    if kind != KEYS_AND_VALUES:
        return Exact(counts.cumsum(0) if kind == CUMULATIVE else counts)
    (busy,) = counts.nonzero(as_tuple=True)
    if has_tokens and not len(busy):
        return Undefined("no active expert has a token")
    pairs = pad(torch.stack([busy + active.start, counts[busy]], 1), (0, 0, 0, out.shape[0] - len(busy)))
    return Filled(Exact(pairs), (pairs[:, 1:] > 0) | (not has_tokens))


def _padded(expected: Expected, is_padding: torch.Tensor, out: Operand) -> Expected:
    """Codes of rows, for an output with an axis of experts. Padding is the code 0, whatever the offset."""
    if out.rank == 2:
        return expected
    if isinstance(expected, Jointly):
        given = expected.given
        return Jointly(
            _padded(expected.usual, is_padding, out), lambda outputs: _padded(given(outputs), is_padding, out)
        )
    assert isinstance(expected, Satisfies)
    usual = expected.usual
    assert isinstance(usual, Exact) and usual.free is not None
    zeros, test = is_padding.view(*out.shape[:2], 1), expected.test
    values, free = usual.values.reshape(out.shape), usual.free.reshape(out.shape)
    return Satisfies(
        Exact(values.masked_fill(zeros, 0), free=free & ~zeros, arithmetic=True),
        lambda got: torch.where(zeros, got == 0, test(got).reshape(out.shape)),
    )


def _static(
    rows: Estimate, scale: torch.Tensor, offset: torch.Tensor, is_missing: torch.Tensor, out: Operand
) -> Expected:
    """The page names no precision, and the vendor's own models of it compute in float32 or in FLOAT16."""

    def in_halves() -> Estimate:
        x, factor, shift = (rounded(one, "FLOAT16") for one in (rows.values, scale, offset))
        return Estimate(
            rounded(rounded(x * factor, "FLOAT16") + shift, "FLOAT16").clamp(-256, 256), rows.bound
        )

    readings = (lambda: plus(times(rows, scale), offset), in_halves)
    return OneOf(_padded(codes(one(), "INT8"), is_missing, out) for one in readings)


def _in_blocks(rows: Estimate, size: int, dtype: str, scales_out: Operand) -> tuple[Expected, Expected]:
    """The page names no rule for a power of two. It is that of OCP, or the least that saturates nothing."""
    tops = block_maxima(rows.values.abs(), (size,))
    count, room = tops.shape[1], scales_out.numel // len(tops)
    known = exactly(pad(tops, (0, room - count)).reshape(scales_out.shape))
    if scales_out.dtype == "FLOAT":
        scales = symmetric(known, dtype, _SCALES, (1,))[1]
    else:
        scales = EachOf(
            *(
                quant_mx.quantised(known, dtype, _SCALES, -1, 1, algorithm=one, paired=False)[1]
                for one in (0, 1)
            )
        )

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        own = outputs[_SCALES].reshape(-1, room)[:, :count]
        return codes(over(rows, for_each_element(own, (size,), rows.values.shape)), dtype)

    is_a_block = (torch.arange(room) < count).view(scales_out.shape[1:])
    usual = rounded(torch.from_numpy(scales.one_answer(scales_out)), scales_out.dtype)
    return Jointly(fitting({_SCALES: usual}), fitting), Filled(scales, is_a_block)


def _quantised(
    rows: Estimate,
    mode: int,
    factors: torch.Tensor | None,
    is_missing: torch.Tensor,
    out: Operand,
    scales_out: Operand,
    name: str,
) -> tuple[Expected, Expected | None]:
    if mode in BLOCKS:
        return _in_blocks(rows, BLOCKS[mode], out.dtype, scales_out)
    rows = rows if factors is None else times(rows, factors)
    if mode in (Mode.HIFLOAT8_CAST, Mode.HIFLOAT8_STATIC):
        return codes(rows, out.dtype, may_overflow=True), None
    quantised, scales = symmetric(rows, out.dtype, name)
    return _padded(quantised, is_missing, out), scales


def init_routing(
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    expert_count: int,
    limits: tuple[int, int],
    capacity: int | None,
    kind_of_counts: int | None,
    mode: int,
    scatters: bool,
    outputs: tuple[Operand, Operand, Operand],
) -> tuple[Expected | Undefined, ...] | Undefined:
    """The copies, the indices, the counts and the scales. Rows past those of the active experts are free."""
    if undefined := strays(experts, expert_count):
        return undefined
    if not all(one.wide.isfinite().all() for one in (x, scale, offset) if one):
        return Undefined("an input is not finite")
    (out, counts_out, scales_out), active = outputs, range(*limits)
    routing = Routing.of(experts.wide, active, capacity)
    slots = routing.slot_of_each_row(int(np.prod(out.shape[:-1])))
    unused = experts.numel - len(routing.slots)

    indices: Expected | Undefined = Exact(routing.row_of_each_slot(experts.numel))
    if scatters:
        listed = pad(routing.slots, (0, unused), value=-1)
        indices = Filled(Exact(listed), listed >= 0) if len(routing.slots) else Undefined("no slot is active")
    counts: Expected | Undefined = Undefined("the counts are not asked for")
    if kind_of_counts is not None:
        counts = _counts(routing.counts(len(active)), kind_of_counts, active, counts_out, experts.numel > 0)

    expanded, scales = _copied(x, experts, slots, scale, offset, mode, active.start, out, scales_out, _SCALES)
    return expanded, indices, counts, scales


def _copied(
    x: Operand,
    experts: Operand,
    slots: torch.Tensor,
    scale: Operand | None,
    offset: Operand | None,
    mode: int,
    first_expert: int,
    out: Operand,
    scales_out: Operand,
    name: str,
) -> tuple[Expected | Undefined, Expected | Undefined]:
    """The copies for `slots`, and their scales in the output `name`."""
    is_missing = slots < 0
    if is_missing.all() or not x.numel:
        nothing = Undefined("no active expert has a token")
        return nothing, nothing
    scales: Expected | None = None
    if mode == Mode.NONE:
        expanded: Expected = Bits(copies(x.bits, slots, experts).reshape(out.shape))
        scales = Bits(copies(scale.bits, slots, experts).reshape(scales_out.shape)) if scale else None
    elif mode == Mode.STATIC and scale and offset:
        expanded = _static(exactly(copies(x.wide, slots, experts)), scale.wide, offset.wide, is_missing, out)
    else:
        factors = scale.wide if scale else None
        if factors is not None and len(factors) > 1:
            factors = factors[(experts.wide.flatten()[slots] - first_expert).masked_fill(is_missing, 0)]
        rows = exactly(copies(x.wide, slots, experts))
        expanded, scales = _quantised(rows, mode, factors, is_missing, out, scales_out, name)
    return (
        in_rows(expanded, ~is_missing, out.rank) if out.rank == 2 else expanded,
        in_rows(scales, ~is_missing, scales_out.rank) if scales else Undefined("this mode gives no scales"),
    )


def with_weights(
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    expert_count: int,
    limits: tuple[int, int],
    capacity: int | None,
    kind_of_counts: int | None,
    mode: int,
    scatters: bool,
    outputs: tuple[Operand, Operand, Operand],
    most_rows: Operand | None,
    weights: Operand | None,
) -> tuple[Expected | Undefined, ...] | Undefined:
    """As `init_routing`, and each row's weight."""
    rows, asked = int(np.prod(outputs[0].shape[:-1])), int(most_rows.wide) if most_rows else 0
    if capacity is None and rows != min(asked or experts.numel, experts.numel):
        return Unsafe("activeNumOptional does not fit the rows of expandedXOut")
    routed = init_routing(
        x, experts, scale, offset, expert_count, limits, capacity, kind_of_counts, mode, scatters, outputs
    )
    if isinstance(routed, Undefined):
        return routed
    slots = Routing.of(experts.wide, range(*limits), capacity).slot_of_each_row(rows)
    if not weights or (slots < 0).all():
        return *routed, Undefined("there is no weight to move")
    moved = Bits(pad(weights.bits.flatten(), (0, 1))[slots, None])
    return *routed, in_rows(moved, slots >= 0, 2) if capacity is None else moved


def init_quantised(
    x: Operand,
    experts: Operand,
    scale: Operand | None,
    offset: Operand | None,
    end: int,
    capacity: int | None,
    kind_of_counts: int,
    counts_before_capacity: bool,
    mode: int,
    out: Operand,
    scales_out: Operand | None,
) -> tuple[Expected | Undefined, ...] | Undefined:
    """As `moe_dispatch.init_routing`, with codes for the copies, and their scales last."""
    if undefined := strays(experts, end):
        return undefined
    if not all(one.wide.isfinite().all() for one in (x, scale, offset) if one):
        return Undefined("an input is not finite")
    routing = Routing.of(experts.wide, capacity=capacity)
    slots, name = routing.slot_of_each_row(int(np.prod(out.shape[:-1]))), "dynamicQuantScaleOutOptional"
    expanded, scales = _copied(x, experts, slots, scale, offset, mode, 0, out, scales_out or out, name)
    counts = either_counts(routing, end, capacity, kind_of_counts, counts_before_capacity)
    return expanded, Exact(routing.row_of_each_slot(experts.numel)), *counts, scales


def init_numbered(
    x: Operand, numbers: Operand, experts: Operand, scale: float, offset: float, out: Operand
) -> tuple[Expected, ...] | Undefined:
    """The page has no formula for a code. Its usual scale would divide, and that of V2 multiplies."""
    routed = numbered_routing(x, numbers, experts, out)
    if isinstance(routed, Undefined):
        return routed
    if not x.wide.isfinite().all():
        return Undefined("an input is not finite")
    rows = exactly(x.wide[routed[0]])
    factor, shift = torch.tensor([[scale], [offset]], dtype=torch.float32).double()

    def readings() -> Iterator[Expected]:
        yield _static(rows, factor, shift, routed[0] < 0, out)
        yield codes(plus(over(rows, factor), shift), "INT8")

    return OneOf(readings(), Question("the scale", ["multiplies", "divides"])), *routed[1:]


def permute_in_blocks(
    tokens: Operand, experts: Operand, end: int, is_quantised: bool, out: Operand, scales_out: Operand
) -> tuple[Expected | Undefined, ...] | Undefined:
    if not is_quantised:
        plain = permute(tokens, experts, end, out)
        return plain if isinstance(plain, Undefined) else (*plain, Undefined("this mode gives no scales"))
    if undefined := strays(experts, end):
        return undefined
    if not tokens.wide.isfinite().all():
        return Undefined("an input is not finite")
    routing = Routing.of(experts.wide)
    slots = routing.slots[: out.shape[0]]
    expanded, scales = _copied(tokens, experts, slots, None, None, MXFP8, 0, out, scales_out, _SCALES)
    return expanded, Exact(routing.row_of_each_slot(experts.numel)), scales


def telling_inputs(
    rng: np.random.Generator,
    x: Operand,
    experts: Operand,
    expert_count: int,
    limits: tuple[int, int],
    mode: int,
    most_rows: Operand | None = None,
    rows: int = 0,
) -> dict[str, torch.Tensor]:
    """Slots fall inside the active range, at its ends, and anywhere. A static scale uses all the codes."""
    limit = {}
    if most_rows:
        asked = rows if rows < experts.numel else int(rng.choice((0, rows, rows + 3)))
        limit["activeNumOptional"] = torch.full(most_rows.shape, asked)
    if not experts.numel:
        return limit
    start, end = limits
    inside = assignments(rng, experts.shape, end - start).numpy() + start
    beside = rng.choice((start - 1, start, end - 1, end), experts.shape).clip(0, expert_count - 1)
    outside = np.where(rng.random(experts.shape) < 0.3, beside, rng.integers(0, expert_count, experts.shape))
    share = rng.choice((0, 0.2, 0.2, 0.5, 1)) if end - start < expert_count else 0
    ids = np.where(rng.random(experts.shape) < share, outside, inside)
    return {"expertIdx": torch.from_numpy(ids), **limit, **_telling_scale(rng, x, mode)}


def telling_quantised(
    rng: np.random.Generator, x: Operand, experts: Operand, end: int, is_counted: bool, mode: int
) -> dict[str, torch.Tensor]:
    return telling_experts(rng, "expertIdx", experts, end, is_counted) | _telling_scale(rng, x, mode)


def _telling_scale(rng: np.random.Generator, x: Operand, mode: int) -> dict[str, torch.Tensor]:
    drawn = {}
    if mode in (Mode.STATIC, Mode.HIFLOAT8_STATIC) and x.numel:
        usual = float(x.wide.abs().mean().nan_to_num(1, 1).clamp(2.0**-9, 2.0**40))
        drawn["scaleOptional"] = np.array([rng.uniform(10, 60) / usual])
    if mode == Mode.STATIC:
        drawn["offsetOptional"] = np.array([rng.choice((0, rng.uniform(-20, 20), rng.uniform(-20, 20)))])
    return {name: torch.from_numpy(one) for name, one in drawn.items()}
