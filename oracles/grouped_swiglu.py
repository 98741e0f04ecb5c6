"""A grouped product of INT8 rows, then SwiGLU, then a scale and INT8 codes for each row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Chooser, Expected, Jointly, Operand, Tensor, Undefined

from . import grouped_data, quant_scales
from .cube import Estimate
from .estimate import Estimate as Carried
from .estimate import times
from .gated import swish
from .grouped_call import CUMULATIVE, Arguments
from .grouped_matmul import STEEPEST_GATED, OutsideThePageError, estimates, in_first_rows
from .scaled_product_draws import MOST_CODES_IN_WORDS, aligned

_TILE_ROWS, _MOST_COLUMNS, _MOST_GROUPS = 16, 10240, 1024


def as_matrices(weight: Operand) -> Operand:
    """A view of four or five axes is that of the tiles themselves."""
    if weight.rank <= 3:
        return weight
    *experts, across, down, rows, width = weight.shape
    array = np.moveaxis(weight.array, -4, -2).reshape(*experts, down * rows, across * width)
    return Operand(Tensor(array.shape, weight.dtype), array)


def laid_as(weight: Operand, matrices: torch.Tensor) -> torch.Tensor:
    """Undoes `as_matrices`."""
    if weight.rank <= 3:
        return matrices
    return matrices.unflatten(-1, (-1, weight.shape[-1])).transpose(-3, -2).reshape(weight.shape)


def as_grouped(arguments: Sequence[Any]) -> Arguments:
    x, weight, bias, scale, token_scale, group_list = arguments
    mode, out = "A8W8" if weight.dtype == "INT8" else "A8W4", Tensor((x.shape[0], scale.shape[-1]), "FLOAT")
    factors = [bias] if bias else None, [scale], None, [token_scale]
    return Arguments(mode, "stacked", [x], [as_matrices(weight)], *factors, group_list, CUMULATIVE, 0, [out])


def gated(product: Estimate) -> Estimate:
    (gate, linear), (gate_error, linear_error) = (one.chunk(2, -1) for one in product)
    value, error = swish(gate)
    return Estimate(
        *times(Carried(value, error + gate_error * STEEPEST_GATED), Carried(linear, linear_error))
    )


def quantised(
    arguments: Sequence[Any], out: Operand, out_scale: Operand
) -> tuple[Expected | Undefined, ...] | Undefined:
    try:
        (product,), used = estimates(as_grouped(arguments))
    except OutsideThePageError as error:
        return error.answer
    listed = gated(Estimate(*(one[:used] for one in product)))
    codes, scales = quant_scales.symmetric(listed, "INT8", "outputScale")
    assert isinstance(codes, Jointly)

    def fitting(outputs: Mapping[str, torch.Tensor]) -> Expected:
        return in_first_rows(out, used, codes.given({"outputScale": outputs["outputScale"][:used]}))

    return (
        Jointly(in_first_rows(out, used, codes.usual), fitting),
        in_first_rows(out_scale, used, scales),
        Undefined("the parameter is reserved"),
    )


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call, weight = as_grouped(arguments), arguments[1]
    names = {"scale": "weightScale", "token_scale": "xScale"}
    found = {names.get(field, field): one for field, (one,) in grouped_data.fitted(rng, call).items()}
    if "weight" in found:
        found["weight"] = laid_as(weight, found["weight"])
    return found | {"groupList": grouped_data.group_list(rng, call, may_fall_short=True)}


def sample(choose: Chooser, weights: Sequence[str], as_tiles: bool, is_plain: bool = False) -> dict[str, Any]:
    """A plain weight is in ND, and need not fill tiles."""
    dtype = choose.pick(weights)
    is_int8 = dtype == "INT8"
    group = 0 if is_int8 else choose.pick((0, 0, 32, 128, 256))
    k_step, width = group or _TILE_ROWS, 32 if is_int8 else 64
    if is_plain and choose.chance(0.5):
        k_step, width = group or 2, 8
    grown = (
        choose.pick((0, 17, 40, 70)),
        choose.pick((1, 2, 3, 18 if k_step == _TILE_ROWS else 2)),
        choose.pick((1, 2)),
    )
    longest = 65535 if is_int8 else 19999
    experts, m = choose.naming("groups").size(choose.pick((1, 2, 2)), _MOST_GROUPS), choose.naming("m").size()
    k, n = choose.naming("k").size(k_step, longest), choose.naming("n").size(width, _MOST_COLUMNS)
    if max(experts, m) < 10 and (k, n) == (k_step, width):
        m, k, n = m and max(m, grown[0]), k * grown[1], n * grown[2]
    k, n = aligned(k, k_step, longest), aligned(n, width, _MOST_COLUMNS)
    if dtype == "INT32" and experts * k * n > MOST_CODES_IN_WORDS:
        raise ValueError("the oracle cannot afford so many words")
    each = 8 if dtype == "INT32" else 1
    tiles = (experts, n // width, k // _TILE_ROWS, _TILE_ROWS, width // each)
    return {
        "x": (m, k),
        "weight": tiles if as_tiles else (experts, k, n // each),
        "weight.dtype": dtype,
        "bias": None if is_int8 else (experts, n),
        "weightScale": (experts, k // group, n) if group else (experts, n),
    }
