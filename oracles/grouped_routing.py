"""A grouped product of INT8 rows, each of which is weighted and added to the row of its token."""

from collections.abc import Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, Tensor, Undefined, sum_bound

from . import grouped_data, grouped_kernel
from .cube import Estimate
from .grouped_call import Arguments
from .grouped_matmul import OutsideThePageError, estimates

_FURTHER_ROUNDINGS = 2  # of a term: its factor, and the product with that


class Call(NamedTuple):
    x: Operand
    weight: Operand
    scale: Operand
    token_scale: Operand
    group_list: Operand
    list_kind: int
    shared: Operand | None
    shared_weight: float
    shared_offset: int
    logits: Operand | None
    row_index: Operand
    out: Tensor

    @property
    def grouped(self) -> Arguments:
        rows = Tensor((self.x.shape[0], self.out.shape[1]), "FLOAT")
        tensors = [self.x], [self.weight], None, [self.scale], None, [self.token_scale]
        return Arguments("A8W8", "stacked", *tensors, self.group_list, self.list_kind, 0, [rows])


def combined(arguments: Sequence[Any]) -> Expected | Undefined:
    """The terms of a row are added in any order."""
    call = Call(*arguments)
    try:
        ((terms, errors),), used = estimates(call.grouped)
    except OutsideThePageError as error:
        return error.answer
    if used < len(terms):
        return Undefined("the page does not say what rows past the group list add")
    places = call.row_index.wide.long()
    if call.logits:
        terms, errors = terms * call.logits.wide[:, None], errors * call.logits.wide.abs()[:, None]
    if call.shared:
        shared = call.shared.wide * call.shared_weight
        terms, errors = torch.cat([terms, shared]), torch.cat([errors, torch.zeros_like(shared)])
        places = torch.cat([places, torch.arange(len(shared)) + call.shared_offset])
    values, sizes, bound = (
        one.new_zeros(call.out.shape).index_add_(0, places, one) for one in (terms, terms.abs(), errors)
    )
    counts = places.bincount(minlength=len(values))[:, None] + _FURTHER_ROUNDINGS
    return Estimate(values, bound + sum_bound(sizes, counts, "FLOAT")).expected(None)


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = Call(*arguments)
    result, (rows,) = torch.zeros(call.out.shape), grouped_kernel.products(planted, call.grouped)
    if call.shared:
        start = 0 if "shared-offset-ignored" in planted else call.shared_offset
        result[start : start + call.shared.shape[0]] = call.shared.wide.float() * call.shared_weight
    if call.logits and "logits-ignored" not in planted:
        rows = rows * call.logits.wide.float()[:, None]
    for place, row in zip(call.row_index.wide.tolist(), rows):
        result[place] = row if "target-overwritten" in planted else result[place] + row
    return result


def data(rng: np.random.Generator, arguments: Sequence[Any]) -> dict[str, torch.Tensor]:
    call = Call(*arguments).grouped
    names = {"x": "x1", "weight": "x2", "scale": "scale", "token_scale": "pertokenScaleOptional"}
    found = {names[field]: one for field, (one,) in grouped_data.fitted(rng, call).items()}
    return found | {"groupList": grouped_data.group_list(rng, call, may_fall_short=False)}
