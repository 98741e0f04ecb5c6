"""aclnnFFN: two products with an activation between them, for each expert's rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import torch

from aclnn_cts.compare import Expected, Operand, Question, Tensor, Undefined, Unsafe, float_limits

from . import estimate as carried
from . import quant_storage as stored
from .activation import tanh_gate
from .cube import Estimate
from .grouped_call import CUMULATIVE, Arguments, Span, as_product, part
from .grouped_matmul import STEEPEST_GATED, of_floats
from .scaled_product import ScaledProduct, Side, any_reading, estimate
from .transcendental import ROUNDOFFS

GATED = {"geglu": "gelu", "swiglu": "silu", "reglu": "relu"}
_GATES = {
    "erf": torch.special.ndtr,
    "tanh": tanh_gate,
    "fastgelu": lambda x: (1.702 * x).sigmoid(),
    "silu": torch.sigmoid,
}
_STEPS_IN_HALF = 4  # roundings of an activation in FLOAT16: exponent, power, sum and quotient
_LARGEST_CODE = 127


class Call(NamedTuple):
    """The lists have a member for each of the two layers. The mode is float, A16 or A8W8."""

    mode: str
    x: Operand
    weights: Sequence[Operand]
    biases: Sequence[Operand | None]
    scales: Sequence[Operand | None]
    offsets: Sequence[Operand | None]
    code_scale: Operand | None
    code_offset: Operand | None
    tokens: Operand | Sequence[int] | None
    lists_ends: bool
    activation: str
    precise: bool
    dtype: str  # of the result

    @property
    def rows(self) -> torch.Tensor:
        return self.x.wide.double().flatten(0, -2)

    @property
    def counts(self) -> list[int]:
        if self.tokens is None:
            return [self.x.numel // self.x.shape[-1]]
        listed = self.tokens.wide.tolist() if isinstance(self.tokens, Operand) else list(self.tokens)
        return [end - start for start, end in pairwise([0, *listed])] if self.lists_ends else listed

    def of_expert(self, operand: Operand, expert: int) -> Operand:
        return operand if self.tokens is None else part(operand, expert)

    def layer(self, index: int, expert: int, rows: torch.Tensor) -> ScaledProduct:
        members = (one[index] for one in (self.weights, self.biases, self.scales, self.offsets))
        weight, bias, scale, offset = ([self.of_expert(one, expert)] if one else [] for one in members)
        first_row, out = part(self.x, (*[0] * (self.x.rank - 2), slice(1))), Tensor((), self.dtype)
        call = Arguments(
            self.mode, "apart", [first_row], weight, bias, scale, offset, None, None, CUMULATIVE, 0, [out]
        )
        found = as_product(call, Span(0, 0, 1))
        # Any scale of an integer sum may be applied by the cube unit.
        is_cut = self.mode == "A8W8" and stored.is_cut_short(stored.scales(scale[0]))
        return found._replace(left=Side(rows, self.x.dtype), short_scales=is_cut)

    def code_factors(self, expert: int) -> tuple[torch.Tensor, torch.Tensor]:
        assert self.code_scale and self.code_offset
        return self.of_expert(self.code_scale, expert).wide, self.of_expert(self.code_offset, expert).wide


def _estimated(call: Call, layer: ScaledProduct) -> Estimate:
    return of_floats(layer) if call.mode == "float" else estimate(layer)


def _activated(x: carried.Estimate, form: str, in_half: bool) -> carried.Estimate:
    """A gate may be 1 plus a function that nears -1, so its error is absolute."""
    if form == "relu":
        return carried.Estimate(x.value.clamp(min=0), x.error.masked_fill(x.value + x.error < 0, 0))
    unit = _STEPS_IN_HALF * float_limits("FLOAT16").epsilon / 2 if in_half else 2 * ROUNDOFFS * carried.UNIT
    return carried.Estimate(x.value * _GATES[form](x.value), x.error * STEEPEST_GATED + x.most * unit)


def _hidden(call: Call, first: Estimate, form: str, gate_half: int) -> carried.Estimate:
    """The product may be held in 16 bits, unless innerPrecise asks for float32."""
    x = carried.Estimate(*first)
    x = x if call.precise else carried.held_in(x, call.dtype)
    in_half = call.dtype == "FLOAT16" and not call.precise
    if call.activation not in GATED:
        return carried.held_in(_activated(x, form, in_half), call.dtype)
    halves = [carried.Estimate(*pair) for pair in zip(x.value.chunk(2, -1), x.error.chunk(2, -1))]
    gated = carried.times(_activated(halves[gate_half], form, in_half), halves[1 - gate_half])
    return carried.held_in(gated, call.dtype)


def _as_codes(call: Call, expert: int, hidden: carried.Estimate) -> carried.Estimate:
    """The factors and each step may be FLOAT16. The page does not say that codes saturate."""
    scale, offset = (carried.held_in(carried.exact(one), "FLOAT16") for one in call.code_factors(expert))
    scaled = carried.held_in(carried.times(hidden, scale), "FLOAT16")
    value, error = carried.held_in(carried.plus(scaled, offset), "FLOAT16")
    codes, low, high = value.round(), (value - error - 0.5).ceil(), (value + error + 0.5).floor()
    is_known = (low >= -_LARGEST_CODE - 1) & (high <= _LARGEST_CODE)
    return carried.unknown_where(carried.Estimate(codes, torch.maximum(high - codes, codes - low)), ~is_known)


def _second(call: Call, expert: int, hidden: carried.Estimate) -> Estimate:
    hidden = _as_codes(call, expert, hidden) if call.mode == "A8W8" else hidden
    is_known = hidden.most.isfinite()
    layer = call.layer(1, expert, hidden.value.where(is_known, 0))
    (values, bound), right = _estimated(call, layer), layer.right
    weights = right.codes if right.offset is None else right.codes + right.spread(right.offset)
    weights = weights if right.scale is None else weights * right.spread(right.scale)
    # What is inherited passes through the roundings of the weights and of the sum too.
    inherited = (
        hidden.error.where(is_known, 0) @ weights.abs().mT * (1 + 2 * float_limits(call.dtype).epsilon)
    )
    return Estimate(values, (bound + inherited).masked_fill(~is_known.all(-1, keepdim=True), torch.inf))


def _readings(call: Call) -> Iterator[tuple[str, int]]:
    """The page gives neither the form of GELU nor the half that is the gate."""
    name = GATED.get(call.activation, call.activation)
    return product(("tanh", "erf") if name == "gelu" else (name,), range(1 + (call.activation in GATED)))


def forward(arguments: Sequence[Any]) -> Expected | Undefined:
    call = Call(*arguments)
    rows, counts = call.rows, call.counts
    if min(counts) < 0 or sum(counts) != len(rows):
        return Unsafe("the experts' tokens do not make up the rows of x")
    firsts = {
        expert: _estimated(call, call.layer(0, expert, own))
        for expert, own in enumerate(rows.split(counts))
        if len(own)
    }
    results, names = [], []
    for form, half in _readings(call):
        each = [_second(call, expert, _hidden(call, first, form, half)) for expert, first in firsts.items()]
        results.append(Estimate(*(torch.cat(one).reshape(call.x.shape) for one in zip(*each))).expected(None))
        names.append(f"by {form}" + f", of the {('first', 'second')[half]} half" * (call.activation in GATED))
    return any_reading(results, Question(f"how a feed-forward layer takes {call.activation}", names))
