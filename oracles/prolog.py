"""The prolog of latent attention: three projections, two norms, two rotations, and the update of two caches.

The result of each step may be held in BF16. The bound adds up the worst of every step, so it is tight only
where the weights after the first norm are sparse, as those of `prolog_data` are.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import torch

from aclnn_cts.compare import (
    FLOAT32_TINY,
    Bits,
    Exact,
    Expected,
    Jointly,
    OneOf,
    Operand,
    Question,
    Satisfies,
    Undefined,
    Unsafe,
    float_limits,
)

from . import cube
from .cache_slots import are_distinct_below, nz_run, stored
from .estimate import UNIT, Estimate, exact, held_in, inverse, plus, root, summed, times, unknown_where
from .prolog_call import LATENT, ROPE, TILE, Prolog
from .quant_codes import TWO_DIVISIONS, codes
from .quant_scales import ROWS, largest, symmetric
from .rotation import factors, rotated

_PAIRS = "interleave-half"
_COLUMNS = 256  # of a weight, which are widened at once
_LARGEST_CODE = 127
_HALF_A_CODE = 0.5 + _LARGEST_CODE * TWO_DIVISIONS
_LEAST_TILE = 2.0**-20  # below it, a device may keep the scale of a packed row from reaching 0
_ROPE_UNITS = Question(
    "Beside a quantised query, the rotated query is",
    ("times the cache's scale, over the query's", "unscaled"),
)
_NOT_QUANTISED = Undefined("this mode does not quantise what it would scale")
_UNEQUAL_SCALES = Undefined("the scales of a cache that is quantised as a whole differ")

_Answer = Expected | Undefined


def _known(x: Estimate) -> Estimate:
    """The page says nothing of what is not finite."""
    return unknown_where(x, ~(x.value + x.error).isfinite())


def _part(x: Estimate, index: Any) -> Estimate:
    return Estimate(x.value[index], x.error[index])


def _shaped(x: Estimate, *shape: int) -> Estimate:
    return Estimate(x.value.reshape(shape), x.error.reshape(shape))


def _by(x: Estimate, *scales: Operand | None) -> Estimate:
    given = [exact(one.wide) for one in scales if one]
    return times(x, *given) if given else x


def _product(x: Estimate, weight: Operand) -> Estimate:
    """Summed in float32, in any order. Codes are summed exactly, and then converted."""
    is_coded, sizes = weight.dtype == "INT8", x.most
    matrix = weight.bits if is_coded else weight.bits.view(torch.bfloat16)
    share = UNIT * 4 if is_coded else UNIT * (weight.shape[-2] + 2)
    spread, values, errors = x.error + sizes * share, [], []
    for columns in matrix.split(_COLUMNS, -1):
        wide = columns.double()
        values.append(x.value @ wide)
        errors.append(spread @ wide.abs_())
    value, error = torch.cat(values, -1), torch.cat(errors, -1)
    may_overflow = (error / share).float().isinf()  # the error is at least that share of the terms' sizes
    return Estimate(value, error.add_(weight.shape[-2] * FLOAT32_TINY).masked_fill_(may_overflow, torch.inf))


def _projected(x: Estimate, weight: Operand, *scales: Operand | None) -> Estimate:
    return _known(held_in(_by(_product(x, weight), *scales), "BF16"))


def _normalised(x: Estimate, gamma: Operand, epsilon: float, factor: float) -> Estimate:
    squares = _shaped(summed(times(x, x), -1), -1, 1)
    mean = plus(times(squares, exact(1 / gamma.numel)), exact(epsilon))
    result = held_in(times(x, inverse(root(mean)), exact(gamma.wide)), "BF16")
    return _known(result if factor == 1 else held_in(times(result, exact(factor)), "BF16"))


def _rotated(x: Estimate, call: Prolog) -> Estimate:
    """x has the axes token, head and element."""
    if call.cos is None or call.sin is None:
        return x
    cos, sin = (one.wide.reshape(-1, 1, ROPE) for one in (call.cos, call.sin))
    own, (straight, crossed) = rotated(x.value, cos, sin, _PAIRS, "BF16"), factors(x.error, _PAIRS)
    assert own.free is not None
    carried = ((straight * cos).abs() + (crossed * sin).abs()) * (1 + float_limits("BF16").epsilon)
    return _known(Estimate(own.values, (carried + own.bound).masked_fill(own.free, torch.inf)))


def _row_scales(x: Estimate) -> Estimate:
    """Of dynamic quantisation along the last axis."""
    top, error = largest(cube.Estimate(x.value.abs(), x.error), ROWS)
    return Estimate(top / _LARGEST_CODE, (error + top * TWO_DIVISIONS) / _LARGEST_CODE)


def _quantised(x: Estimate, scale_name: str, scale_shape: tuple[int, ...]) -> tuple[Expected, Expected]:
    """The codes, and their scales, which have one axis for all the tokens."""
    coded, _ = symmetric(cube.Estimate(*x), "INT8", scale_name)
    return coded, _known(_shaped(_row_scales(x), *scale_shape)).expected()


def _rope_beside_codes(rope: Estimate, scale: Estimate, cache_scale: float, name: str) -> Expected:
    """The page leaves it unscaled. Attention on codes needs it in their units, and models get it so."""
    rope = held_in(rope, "BF16")

    def readings(divisor: Estimate) -> Expected:
        scaled = _known(times(rope, exact(cache_scale), inverse(divisor)))
        return OneOf([scaled.expected(), rope.expected()], _ROPE_UNITS)

    def given(outputs: Mapping[str, torch.Tensor]) -> Expected:
        own = outputs[name].reshape(scale.value.shape)
        is_right = (own - scale.value).abs() <= scale.error
        return readings(Estimate(own.where(is_right, scale.value), scale.error.masked_fill(is_right, 0)))

    return Jointly(readings(scale), given)


def _one_scale(scale: Operand) -> float | None:
    """For a whole tensor, although it may be repeated for each column."""
    values = scale.wide.unique()
    return float(values[0]) if len(values) == 1 else None


def _queries(call: Prolog, x: Estimate) -> Iterator[_Answer]:
    """The absorbed query, the rotated one and the former's scale; then the query's latent and its scale."""
    down = _projected(x, call.query_down, call.x_scale, call.query_down_scale)
    latent = _normalised(down, call.query_gamma, call.query_epsilon, call.query_factor)
    axes, (heads, size, _) = call.x.shape[:-1], call.key_up.shape
    of_latent: tuple[_Answer, _Answer] = _shaped(latent, *axes, -1).expected(), _NOT_QUANTISED
    if call.query_up_scale:
        latent = _known(_by(latent, call.smoothing))
        of_latent = _quantised(_shaped(latent, *axes, -1), "dequantScaleQNormOutOptional", (-1, 1))
        latent = Estimate(latent.value, latent.error + _row_scales(latent).most * _HALF_A_CODE)
    up = _shaped(_projected(latent, call.query_up, call.query_up_scale), -1, heads, size + ROPE)
    by_head = _product(Estimate(*(one[..., :size].transpose(0, 1) for one in up)), call.key_up)
    query = _shaped(_known(Estimate(*(one.transpose(0, 1) for one in by_head))), *axes, heads, LATENT)
    rope = _shaped(_rotated(_part(up, (..., slice(size, None))), call), *axes, heads, ROPE)
    if call.quantises_query:
        assert call.latent_scale
        query, name = held_in(query, "BF16"), "dequantScaleQNopeOutOptional"
        coded, scale = _quantised(query, name, (-1, heads, 1))
        yield coded
        if (cache_scale := _one_scale(call.latent_scale)) is None:
            yield _UNEQUAL_SCALES
        else:
            yield _rope_beside_codes(rope, _row_scales(query), cache_scale, name)
        yield scale
    else:
        yield from (query.expected(), rope.expected(), _NOT_QUANTISED)
    yield from of_latent


def _slots(call: Prolog) -> torch.Tensor | Undefined:
    """Of each token."""
    if not call.slots:
        return torch.arange(call.tokens)
    index, size = call.slots.wide.flatten(), call.block_size
    if not are_distinct_below(index, call.blocks * (1 if "BLK" in call.mode else size)):
        return Unsafe("an index repeats, or lies outside the cache")
    if "BLK" not in call.mode:
        return index
    ends = call.ends.wide if call.ends else torch.arange(1, call.x.shape[0] + 1) * call.x.shape[1]
    lengths = ends.diff(prepend=ends.new_zeros(1))
    counts = (lengths + size - 1) // size
    if (lengths < 0).any() or lengths.sum() != call.tokens or counts.sum() != len(index):
        return Unsafe("the lengths of the sequences do not fit the tokens and the index")
    steps = torch.arange(call.tokens) - (ends - lengths).repeat_interleave(lengths)
    return index[(counts.cumsum(0) - counts).repeat_interleave(lengths) + steps // size] * size + steps % size


def _rows(x: Estimate, scale: Operand | None) -> Expected:
    return codes(cube.Estimate(*_by(held_in(x, "BF16"), scale)), "INT8") if scale else x.expected()


def _packed_rows(latent: Estimate, rope: Estimate) -> Expected:
    """A code must fit the scale in its own row."""
    tiles, rope = _shaped(latent, -1, LATENT // TILE, TILE), held_in(rope, "BF16")
    scales = _row_scales(tiles)
    is_free = ~scales.error.isfinite() | (scales.value * _LARGEST_CODE < _LEAST_TILE)
    usual = (tiles.value / scales.value).nan_to_num(0).round().to(torch.int8), rope.value.bfloat16()
    packed = torch.cat([one.flatten(1).view(torch.int8) for one in (*usual, scales.value.float())], 1)

    def is_right(got: torch.Tensor) -> torch.Tensor:
        own_codes, own_rope, own_scales = got.to(torch.int8).tensor_split((LATENT, LATENT + 2 * ROPE), 1)
        scale = own_scales.contiguous().view(torch.float32).double()[..., None]
        missed = (own_codes.reshape(tiles.value.shape) * scale - tiles.value).abs()
        rope_missed = (own_rope.contiguous().view(torch.bfloat16).double() - rope.value).abs()
        parts = (
            ((missed <= tiles.error + scale * _HALF_A_CODE) | is_free, 1),
            ((rope_missed <= rope.error) | ~rope.error.isfinite(), 2),
            (((scale - scales.value).abs() <= scales.error) | is_free, 4),
        )
        return torch.cat([good.flatten(1).repeat_interleave(size, 1) for good, size in parts], 1)

    return Satisfies(Exact(packed.long(), arithmetic=True), is_right)


def _caches(call: Prolog, x: Estimate) -> tuple[_Answer, _Answer]:
    if isinstance(slots := _slots(call), Undefined):
        return slots, slots
    down = _projected(x, call.key_down, call.x_scale, call.key_down_scale)
    latent = _normalised(_part(down, (..., slice(LATENT))), call.key_gamma, call.key_epsilon, call.key_factor)
    rope = _shaped(_rotated(_part(down, (slice(None), None, slice(LATENT, None))), call), -1, ROPE)

    def holding(cache: Operand, rows: Expected) -> Expected:
        width = cache.shape[-1]
        run = nz_run(cache.dtype) if call.mode.endswith("NZ") else width
        return stored(cache, slots, call.block_size, width, run, rows)

    if call.is_packed:
        if call.clip and call.clip.wide.item() != 1:
            return (Undefined("the page has no formula for clipping"),) * 2
        return holding(call.latent_cache, _packed_rows(latent, rope)), Bits(call.rope_cache.bits)
    ropes = holding(call.rope_cache, _rows(rope, call.rope_scale))
    if call.quantises_query and call.latent_scale and _one_scale(call.latent_scale) is None:
        return _UNEQUAL_SCALES, ropes
    return holding(call.latent_cache, _rows(latent, call.latent_scale)), ropes


def prolog(operands: tuple[Any, ...], outputs: int) -> tuple[_Answer, ...]:
    """The two caches, and then what `_queries` gives, as far as the operator has such outputs."""
    call = Prolog(*operands)
    kept = Bits(call.latent_cache.bits), Bits(call.rope_cache.bits)
    if not call.tokens:
        return *kept, *[Undefined("there is no token")] * (outputs - 2)
    tokens = call.x.wide.double().reshape(call.tokens, -1)
    x = _known(Estimate(tokens, torch.zeros_like(tokens)))
    return (*(_caches(call, x) if call.latent_cache.numel else kept), *_queries(call, x))[:outputs]
