"""Convolutions of quantised operands, with a scale and a bias for each output channel."""

import math
from collections.abc import Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import pad

from aclnn_cts.compare import Chooser, Expected, Operand, Question, Shape, ceil_div, sum_bound

from . import conv, quant_codes, quant_steps
from . import quant_storage as stored
from . import scaled_product_draws as draws
from .cube import Estimate, contraction, finite_sizes
from .scaled_product import ScaledProduct, Side, any_reading
from .scaled_product_kernel import computed

_BIAS_PLACE = Question("where a bias is added beside a packed scale", ["before the scale", "after it"])
_FURTHER_ROUNDINGS = 3  # the sum is converted, scaled and shifted


class Arguments(NamedTuple):
    x: Operand
    weight: Operand
    bias: Operand
    scale: Operand
    stride: Shape
    padding: Shape
    dilation: Shape
    groups: int
    dtype: str

    @property
    def is_packed(self) -> bool:
        return self.scale.dtype in stored.PACKED_SCALES

    @property
    def terms(self) -> int:
        return math.prod(self.weight.shape[1:])

    @property
    def has_codes(self) -> bool:
        return self.dtype in ("FLOAT8_E4M3FN", "HIFLOAT8")


def convolved(arguments: Sequence[Any]) -> Expected:
    """Beside a packed scale the products add the bias first, and this page's formula adds it last."""
    call = Arguments(*arguments)
    apply = conv.convolver(
        call.stride, tuple((one, one) for one in call.padding), call.dilation, call.groups, None
    )
    per_channel = (-1, *[1] * len(call.stride))
    scale, bias = (one.reshape(per_channel) for one in (stored.scales(call.scale), call.bias.wide.double()))
    if call.x.dtype == "INT8":
        x, weight = call.x.wide.double(), call.weight.wide.double()
        sums = apply(x, weight)
        errors = torch.zeros_like(sums)
        if call.terms * 2**14 + bias.abs().max() >= 2**31:
            errors[apply(x.abs(), weight.abs()) + bias.abs() * call.is_packed >= 2**31] = torch.inf
    else:
        sums, errors = contraction(apply, call.x, call.weight, call.terms, "FLOAT", bias)
        errors[~sums.isfinite()] = torch.inf  # a device need not multiply the padding, or may other groups
    cut = stored.SHORT_SCALE_ERROR * (call.is_packed and stored.is_cut_short(scale))

    def reading(addend: torch.Tensor) -> Expected:
        magnitude = finite_sizes(sums * scale) + finite_sizes(addend)
        bound = errors * scale.abs() + sum_bound(magnitude, _FURTHER_ROUNDINGS, "FLOAT") + magnitude * cut
        result = Estimate(sums * scale + addend, bound)
        if call.has_codes:
            return quant_codes.codes(result, call.dtype, may_overflow=True)
        return result.expected(None)

    return any_reading([reading(one) for one in [bias * scale] * call.is_packed + [bias]], _BIAS_PLACE)


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    """A product of each group's filters with the unfolded input."""
    call = Arguments(*arguments)
    axes, amounts = len(call.stride), [amount for one in reversed(call.padding) for amount in (one, one)]
    windows = pad(call.x.wide.float(), amounts, value=float("padded-with-one" in planted))
    for axis, (taps, step, gap) in enumerate(zip(call.weight.shape[2:], call.stride, call.dilation), start=2):
        windows = windows.unfold(axis, gap * (taps - 1) + 1, step)
        windows = windows[..., :taps] if "dilation-ignored" in planted else windows[..., ::gap]
    places = windows.shape[2 : 2 + axes]
    rows = windows.unflatten(1, (call.groups, -1)).movedim(2, 2 + axes).flatten(2 + axes).flatten(2, 1 + axes)
    filters = call.weight.wide.reshape(call.groups, -1, call.terms)
    scale, bias = (
        stored.scales(call.scale).reshape(call.groups, -1, 1),
        call.bias.wide.reshape(call.groups, 1, -1),
    )
    product = ScaledProduct(Side(rows, call.x.dtype), Side(filters, call.weight.dtype, scale))
    product = product._replace(inner_bias=bias) if call.is_packed else product._replace(outer_bias=bias)
    result = computed(planted, product).mT.reshape(len(rows), -1, *places)
    return quant_steps.converted(planted, result, call.dtype) if call.has_codes else result


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call = Arguments(*arguments)
    x, weight = call.x.wide.double(), call.weight.wide.double()
    if call.x.dtype != "INT8":
        x, weight = ((one * 4).round() / 4 if call.terms >= draws.LONG_SUM else one for one in (x, weight))
    spread = draws.typical_size(x) * draws.typical_size(weight) * math.sqrt(call.terms)
    typical = max(
        spread, abs(float(x.nan_to_num(0, 0, 0).mean() * weight.nan_to_num(0, 0, 0).mean())) * call.terms
    )
    fitted = {"input": x, "weight": weight, "scale": draws.varied_scales(rng, call.scale, 2 / typical)}
    return fitted | ({"bias": draws.bias_like(rng, call.bias, typical)} if call.is_packed else {})


def sample(choose: Chooser, tensor_format: str, product: str, groups: int) -> dict[str, Any]:
    """Those of a plain convolution, with one amount of padding for both sides of an axis."""
    drawn = conv.sample(choose, tensor_format, product, groups, transposed=False)
    if len(drawn["padding"]) > len(drawn["stride"]):
        drawn["padding"] = [ceil_div(sum(drawn["padding"][:2]), 2)] * 2
    channels = drawn["weight"][:1]
    kept = {name: drawn[name] for name in ("input", "weight", "stride", "padding", "dilation")}
    return kept | {"bias": channels, "scale": channels}
