"""The prolog of latent attention with static quantisation before each of its first two products.

The page neither orders the parts of the first product nor says whether a scale multiplies, so each reading
passes. A code is known only within its neighbours, so the bound is tight only where the weights are sparse.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any

import torch

from aclnn_cts.compare import Bits, Expected, OneOf, Operand, Question, Undefined, Unsafe

from . import cube
from .cache_slots import are_distinct_below, nz_run, stored
from .estimate import (
    UNIT,
    Estimate,
    contracted,
    exact,
    held_in,
    inverse,
    plus,
    reshaped,
    root,
    summed,
    times,
    unknown_where,
)
from .preprocess_call import BLOCK_SIZE, CODED, JOINED, Preprocess, Stage, call_of
from .prolog_call import LATENT, ROPE
from .quant_codes import codes
from .quant_storage import SHORT_SCALE_ERROR, is_cut_short, scales
from .rotation import rotated_estimate

_Answer = Expected | Undefined
_ROWS = 512  # of a weight, which are widened at once
_READINGS = list(product((True, False), repeat=2))  # whether the key comes first, and whether a scale divides
_HOW = "The first product and the scales of the norms have"
_ANSWERS = [
    f"the {'key' if key_first else 'query'} first, and {'divide' if divides else 'multiply'}"
    for key_first, divides in _READINGS
]


def _known(x: Estimate) -> Estimate:
    """The page says nothing of what is not finite."""
    return unknown_where(x, ~(x.value + x.error).isfinite())


def _columns(x: Estimate, start: int, stop: int | None) -> Estimate:
    return Estimate(x.value[..., start:stop], x.error[..., start:stop])


def _joined(left: Estimate, right: Estimate) -> Estimate:
    return Estimate(*(torch.cat(pair, -1) for pair in zip(left, right)))


def _normalised(x: Estimate, gamma: Operand, epsilon: float) -> Estimate:
    mean = plus(times(reshaped(summed(times(x, x), -1), -1, 1), exact(1 / gamma.numel)), exact(epsilon))
    return _known(times(x, inverse(root(mean)), exact(gamma.wide)))


def _scaled(x: Estimate, factor: torch.Tensor, divides: bool) -> Estimate:
    return times(x, inverse(exact(factor)) if divides else exact(factor))


def _projected(x: Estimate, stage: Stage, dtype: str, divides: bool) -> Estimate:
    """A device converts to INT8 through FLOAT16. The codes stand at the middle of those that it may get."""
    quotient = plus(_scaled(held_in(x, dtype), stage.scale.wide, divides), exact(stage.offset.wide))
    quotient = _known(held_in(Estimate(quotient.value.clamp(-2e4, 2e4), quotient.error), "FLOAT16"))
    low = (quotient.value - quotient.error - 0.5).ceil().clamp(-128, 127)
    high = (quotient.value + quotient.error + 0.5).floor().clamp(-128, 127)
    middle, spread = (high + low) / 2, (high - low) / 2
    parts = [
        (middle @ (wide := rows.double().T), spread @ wide.abs()) for rows in stage.weight.bits.split(_ROWS)
    ]
    total, error = (torch.cat(one, -1) for one in zip(*parts))
    total = total + stage.bias.wide if stage.bias.numel else total
    error = error.masked_fill(~quotient.error.isfinite().all(-1, keepdim=True), torch.inf)
    descale = scales(stage.descale)
    share = SHORT_SCALE_ERROR if stage.descale.dtype == "INT64" and is_cut_short(descale) else 0
    sums = Estimate(total, error + total.abs() * 2 * UNIT)
    return _known(held_in(times(sums, Estimate(descale, descale.abs() * share)), dtype))


def _rotated(x: Estimate, call: Preprocess) -> Estimate:
    """x has the axes token, head and element."""
    if call.cos is None or call.sin is None:
        return x
    result = rotated_estimate(x, call.cos.wide[:, None], call.sin.wide[:, None], "half", call.x.dtype)
    assert result.free is not None
    return _known(Estimate(result.values, torch.as_tensor(result.bound).masked_fill(result.free, torch.inf)))


class _Steps:
    """Each reading's results, which are worked out when they are first asked for."""

    def __init__(self, call: Preprocess) -> None:
        self.call, self.dtype = call, call.x.dtype
        self.down, self.heads = cache(self._down), cache(self._heads)

    def _down(self, divides: bool) -> Estimate:
        call, tokens = self.call, self.call.x.wide
        x = _known(Estimate(tokens, torch.zeros_like(tokens)))
        if call.normalises:
            x = plus(_normalised(x, call.down.gamma, call.epsilon), exact(call.down.beta.wide))
        return _projected(x, call.down, self.dtype, divides)

    def parts(self, key_first: bool, divides: bool) -> tuple[Estimate, Estimate, Estimate]:
        """The key's latent, its rope, and the query's latent."""
        down, rank = self.down(divides), self.call.up.gamma.numel
        key, query = (0, LATENT + ROPE) if key_first else (rank, 0)
        spans = (key, LATENT), (key + LATENT, ROPE), (query, rank)
        latent, rope, of_query = (_columns(down, start, start + size) for start, size in spans)
        return latent, rope, of_query

    def query_latents(self, key_first: bool, divides: bool) -> tuple[Estimate, Estimate, Estimate]:
        """After the norm and its beta, after the norm alone, and before it."""
        plain, stage = self.parts(key_first, divides)[2], self.call.up
        normalised = _normalised(plain, stage.gamma, self.call.epsilon)
        return _known(plus(normalised, exact(stage.beta.wide))), normalised, plain

    def _heads(self, key_first: bool, divides: bool) -> tuple[Estimate, Estimate]:
        call, (heads, size, _) = self.call, self.call.key_up.shape
        up = _projected(self.query_latents(key_first, divides)[0], call.up, self.dtype, divides)
        up = reshaped(up, -1, heads, size + ROPE)
        absorbed = contracted(Estimate(*(one[..., :size].transpose(0, 1) for one in up)), call.key_up.wide)
        return _known(Estimate(*(one.transpose(0, 1) for one in absorbed))), _rotated(
            _columns(up, size, None), call
        )

    def key(self, key_first: bool, divides: bool) -> tuple[Estimate, Estimate]:
        latent, rope, _ = self.parts(key_first, divides)
        rotated = reshaped(_rotated(reshaped(rope, -1, 1, ROPE), self.call), -1, ROPE)
        return _normalised(latent, self.call.key_gamma, self.call.epsilon), rotated


def _by_reading(options_of: Callable[[bool, bool], Iterable[Expected]], each: int = 1) -> Expected:
    options = (option for reading in _READINGS for option in options_of(*reading))
    return OneOf(options, Question(_HOW, [answer for answer in _ANSWERS for _ in range(each)]))


def _main_part(
    call: Preprocess, parts: Callable[[bool, bool], tuple[Estimate, Estimate]], scale: Operand | None
) -> Expected:
    """The absorbed query, or the rows of the first cache."""

    def options(key_first: bool, divides: bool) -> Iterator[Expected]:
        main, rope = parts(key_first, divides)
        if call.mode != CODED:
            yield (_joined(main, rope) if call.mode == JOINED else main).expected()
            return
        assert scale
        for scale_divides in (main.value.dim() == 2, main.value.dim() != 2):
            scaled = _scaled(held_in(main, call.x.dtype), scale.wide[:, None], scale_divides)
            yield codes(cube.Estimate(*_known(held_in(scaled, "FLOAT16"))), "INT8")

    return _by_reading(options, 1 + (call.mode == CODED))


def preprocess(operands: tuple[Any, ...], outputs: int) -> tuple[_Answer, ...]:
    """Both caches, the absorbed query, the rotated one, and the query's latent."""
    call, unused = call_of(operands), Undefined("this mode has no such output")
    steps, slots = _Steps(call), call.slots.wide
    if not call.x.numel:
        kept = (Bits(one.bits) if one else unused for one in (call.latent_cache, call.rope_cache))
        return *kept, *[Undefined("there is no token")] * (outputs - 2)
    if not are_distinct_below(slots, call.latent_cache.shape[0] * BLOCK_SIZE):
        return (Unsafe("a slot repeats, or lies outside the cache"),) * outputs

    def holding(held: Operand, rows: Expected) -> Expected:
        width = held.numel // (held.shape[0] * BLOCK_SIZE)
        return stored(
            held, slots, BLOCK_SIZE, width, nz_run(held.dtype) if call.mode >= CODED else width, rows
        )

    def ropes(parts: Callable[[bool, bool], tuple[Estimate, Estimate]]) -> Expected:
        return _by_reading(lambda *reading: [parts(*reading)[1].expected()])

    def latents(*reading: bool) -> Iterator[Expected]:
        return (one.expected() for one in steps.query_latents(*reading))

    return (
        holding(call.latent_cache, _main_part(call, steps.key, call.latent_scale)),
        holding(call.rope_cache, ropes(steps.key)) if call.rope_cache else unused,
        _main_part(call, steps.heads, call.query_scale),
        unused if call.mode == JOINED else ropes(steps.heads),
        _by_reading(latents, 3) if call.gives_latent else unused,
    )[:outputs]
