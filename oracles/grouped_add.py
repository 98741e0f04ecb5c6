"""Products of groups along k, each added to its matrix of a FLOAT tensor."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Tensor, Undefined

from . import grouped_data
from .cube import Estimate
from .grouped_call import Arguments, as_product
from .grouped_matmul import OutsideThePageError, of_floats, spans
from .scaled_product import estimate


def _transposed(matrix: Operand) -> Operand:
    return Operand(Tensor(matrix.shape[::-1], matrix.dtype), matrix.array.T)


def as_grouped(arguments: Sequence[Any]) -> tuple[Arguments, Operand]:
    """With the tensor that is added to. Without scales x is (k, m), and with them a view (m, k)."""
    x, weight, group_list, list_kind, target, *scales = arguments
    x = x if scales else _transposed(x)
    out = Tensor((group_list.shape[0], x.shape[0], weight.shape[1]), "FLOAT")
    mode = "float" if not scales else "F8" if scales[0].dtype == "FLOAT" else "MX"
    factors = None, scales[1:], None, scales[:1]
    return Arguments(mode, "depth", [x], [weight], *factors, group_list, list_kind, 0, [out]), target


def added(arguments: Sequence[Any]) -> Expected | Undefined:
    """The old element is one more term of each sum, and an empty group leaves it as it is."""
    call, target = as_grouped(arguments)
    values = target.wide.double().reshape(call.out[0].shape).clone()
    bound = torch.zeros_like(values)
    try:
        groups = spans(call)
    except OutsideThePageError as error:
        return error.answer
    for span in groups:
        if span.end > span.start:
            product = as_product(call, span)._replace(outer_bias=values[span.expert])
            values[span.expert], bound[span.expert] = (of_floats if call.mode == "float" else estimate)(
                product
            )
    return Estimate(values.reshape(target.shape), bound.reshape(target.shape)).expected(None)


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call, _ = as_grouped(arguments)
    found = {name: one for name, (one,) in grouped_data.fitted(rng, call).items()}
    if call.scale:
        names = {"x": "x1", "weight": "x2", "token_scale": "scale1Optional", "scale": "scale2"}
        found = {names[name]: one for name, one in found.items()}
    elif "x" in found:
        found["x"] = found["x"].mT
    return found | {"groupList": grouped_data.group_list(rng, call, may_fall_short=True)}
