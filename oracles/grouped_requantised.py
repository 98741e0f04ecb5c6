"""A grouped product of quantised rows, then SwiGLU or GELU, then codes with a scale for each row or block."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from aclnn_cts.compare import Bits, Expected, Jointly, Operand, Question, Tensor, Undefined

from . import estimate, grouped_data, grouped_kernel, quant_codes, quant_mx, quant_scales, quant_steps
from .cube import Estimate
from .grouped_call import Arguments, Members
from .grouped_matmul import GELU, OutsideThePageError, estimates, in_first_rows, spans
from .grouped_swiglu import as_matrices, gated, laid_as
from .readings import Results, by_any
from .scaled_product_draws import varied_scales

_STORED_BLOCK = 64  # elements under a pair of MX scales
_WHICH_MX = "how a block's scale is found"


class Call(NamedTuple):
    mode: str
    x: Operand
    weight: Members
    scale: Members
    token_scale: Operand
    group_list: Operand
    list_kind: int
    out: Operand
    out_scale: Operand
    is_gated: bool
    algorithm: int = 0  # scaleAlg
    correction: Members | None = None
    smooth: Operand | None = None
    held_in: str | None = None  # the product, and what is made of it

    @property
    def grouped(self) -> Arguments:
        weight = list(map(as_matrices, self.weight))
        rows = Tensor((self.x.shape[0], self.out.shape[1] * (1 + self.is_gated)), "FLOAT")
        tensors = [self.x], weight, self.correction, self.scale, None, [self.token_scale]
        scene, activation = "stacked" if weight[0].rank == 3 else "weights", 0 if self.is_gated else GELU
        return Arguments(self.mode, scene, *tensors, self.group_list, self.list_kind, activation, [rows])

    @property
    def in_blocks(self) -> bool:
        return self.out_scale.dtype == "FLOAT8_E8M0"

    @property
    def scale_name(self) -> str:
        return "outputScale" if self.is_gated else "yScale"

    @property
    def rounding(self) -> str:
        return "nearest" if self.is_gated else "rint"


def _held(x: Estimate, dtype: str | None) -> Estimate:
    return Estimate(*estimate.held_in(estimate.Estimate(*x), dtype)) if dtype else x


def _activated(call: Call) -> Estimate:
    """The rows that the group list covers."""
    (whole,), used = estimates(grouped := call.grouped)
    result = Estimate(*(one[:used] for one in whole))
    if call.is_gated and used:
        result = _held(gated(_held(result, call.held_in)), call.held_in)
    if call.smooth:
        counts = torch.tensor([span.end - span.start for span in spans(grouped)])
        factors = call.smooth.wide.reshape(len(counts), -1).repeat_interleave(counts, 0)
        result = quant_codes.times(result, factors)
    return result


def _size_readings(call: Call) -> dict[str, tuple[float, int]]:
    """For each, a factor of the maximum and the elements that it spans, if not those of one block."""
    if not call.is_gated:
        return {"by 32 elements": (1, 0)} | ({"by 64": (1, _STORED_BLOCK)} if call.algorithm else {})
    readings = {"rounded down": (1.0, 0), "rounded to the nearest": (math.sqrt(2), 0)}
    if call.out.dtype != "FLOAT4_E1M2":
        return readings
    return readings | {f"{how} with an emax of 1": (factor / 2, 0) for how, (factor, _) in readings.items()}


def _sizes(x: Estimate, factor: float, span: int) -> Estimate:
    sizes = Estimate(x.values.abs() * factor, x.bound * factor)
    if not span:
        return sizes
    tops = quant_scales.largest(sizes, (span,))
    spread = (quant_scales.for_each_element(one, (span,), x.values.shape) for one in tops)
    return Estimate(*(one.expand_as(x.values) for one in spread))


def _in_blocks(call: Call, x: Estimate) -> Results:
    """No page says in which dtype the MX quantiser gets its values, and by itself it takes 16 bits."""
    readings = _size_readings(call)

    def each() -> Iterator[Results]:
        for how in readings.values():
            for given in quant_codes.stored_or_not(x, "BF16"):
                yield quant_mx.quantised(
                    given,
                    call.out.dtype,
                    call.scale_name,
                    rounding=call.rounding,
                    algorithm=call.algorithm,
                    sizes=_sizes(given, *how),
                )

    answers = [f"{how}, from {dtype}" for how, dtype in product(readings, ("FLOAT", "BF16"))]
    return by_any(each(), Question(_WHICH_MX, answers))


def quantised(arguments: Sequence[Any]) -> tuple[Expected, Expected] | Undefined:
    """Rows past the group list keep their content."""
    call = Call(*arguments)
    try:
        x = _activated(call) if call.out.numel else None
    except OutsideThePageError as error:
        return error.answer
    if x is None or not (used := len(x.values)):
        return Bits(call.out.bits), Bits(call.out_scale.bits)
    codes, scales = (
        _in_blocks(call, x) if call.in_blocks else quant_scales.symmetric(x, call.out.dtype, call.scale_name)
    )
    assert isinstance(codes, Jointly) and isinstance(scales, Expected)

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        own = outputs[call.scale_name].reshape(call.out_scale.shape)[:used]
        return in_first_rows(call.out, used, codes.given({call.scale_name: own}))

    all_scales: Expected = in_first_rows(call.out_scale, used, scales)
    if call.in_blocks:
        all_scales = quant_mx.unpadded(all_scales, call.out.shape[1])
    return Jointly(in_first_rows(call.out, used, codes.usual), fitting), all_scales


def _smoothed(planted: Set[str], call: Call, x: torch.Tensor) -> torch.Tensor:
    if not call.smooth or "smoothing-ignored" in planted:
        return x
    ends = call.group_list.wide.cumsum(0) if call.list_kind else call.group_list.wide
    experts = torch.bucketize(torch.arange(len(x)), ends, right=True).clamp(max=len(ends) - 1)
    return x * call.smooth.wide.float().reshape(len(ends), -1)[experts]


def kernel(planted: Set[str], arguments: Sequence[Any]) -> tuple[torch.Tensor, ...] | None:
    call = Call(*arguments)
    if not call.out.numel:
        return None
    (x,) = grouped_kernel.products(planted, grouped := call.grouped._replace(activation=0))
    if call.is_gated:
        x = grouped_kernel.gated(planted, quant_steps.handed_over(planted, x, call.held_in or "FLOAT"))
        x = _smoothed(planted, call, x)
    elif "gelu-forms-swapped" in planted:
        x = x * torch.sigmoid(1.702 * x)
    else:
        x = functional.gelu(x, approximate="tanh")
    if call.in_blocks:
        x = quant_steps.handed_over(planted, x, "BF16")
        results = quant_steps.mx(planted, x, call.out.dtype, algorithm=call.algorithm)
    else:
        results = quant_steps.symmetric(planted, x, call.out.dtype)
    return tuple(
        grouped_kernel.beside_the_rest(planted, grouped, result.reshape(out.shape), out)
        for result, out in zip(results, (call.out, call.out_scale))
    )


def data(rng: np.random.Generator, arguments: Sequence[Any], token_scale: str = "xScale") -> dict[str, Any]:
    call = Call(*arguments)
    if not call.group_list.numel:
        return {}
    found: dict[str, Any] = {"groupList": grouped_data.group_list(rng, call.grouped, may_fall_short=True)}
    if not call.out.numel:
        return found
    fitted = grouped_data.fitted(rng, call.grouped)
    if "weight" in fitted:
        fitted["weight"] = list(map(laid_as, call.weight, fitted["weight"]))
    lists = {"weight": "weight", "scale": "weightScale", "bias": "weightAssistMatrix"}
    found |= {name: fitted[field] for field, name in lists.items() if field in fitted}
    found |= {
        name: fitted[one][0] for one, name in (("x", "x"), ("token_scale", token_scale)) if one in fitted
    }
    return found | ({"smoothScale": varied_scales(rng, call.smooth, 1)} if call.smooth else {})
