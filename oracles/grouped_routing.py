"""A grouped product of quantised rows, each of which is weighted and added to the row of its token.

A model's weight is dear to multiply, so its columns are drawn to repeat, with their scales and biases.
Where they do, one period is multiplied.
"""

from collections.abc import Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Close, Expected, Operand, Tensor, Undefined, ceil_div, sum_bound

from . import grouped_data, grouped_kernel
from .cube import Estimate, finite_sizes
from .grouped_call import BLOCK_DEPTHS, Arguments, part
from .grouped_matmul import OutsideThePageError, estimates
from .grouped_sample import transposed_strides

_FURTHER_ROUNDINGS = 2  # of a term: its factor, and the product with that
_PERIOD = 8 * 19  # whole words, and no whole number of tiles or vectors
_MOST_APERIODIC = 1 << 18  # elements of a weight
_BY_COLUMN = ("weight", "scale", "bias", "offset")


class Names(NamedTuple):
    """Of the parameters."""

    x: str = "x1"
    weight: str = "x2"
    scale: str = "scale"
    bias: str = "bias"
    offset: str = ""
    token_scale: str = "pertokenScaleOptional"
    group_list: str = "groupList"
    shared: str = "sharedInput"
    logits: str = "logit"
    row_index: str = "rowIndex"
    out: str = "out"


def _swapped(operand: Operand) -> Operand:
    """The transposed view of (experts, n, k, ...)."""
    array = operand.array.swapaxes(1, 2)
    strides = transposed_strides(array.shape, operand.rank - 3)
    return Operand(Tensor(array.shape, operand.dtype, strides=strides), array)


class Call(NamedTuple):
    x: Operand
    weight: Operand
    scale: Operand
    token_scale: Operand | None
    group_list: Operand
    list_kind: int
    shared: Operand | None
    shared_weight: float
    shared_offset: int
    logits: Operand | None
    row_index: Operand
    out: Tensor
    mode: str = "A8W8"
    bias: Operand | None = None
    offset: Operand | None = None
    transposed: bool = False

    @property
    def swapped(self) -> tuple[str, ...]:
        """The fields that have n before k."""
        return ("weight", "scale")[: self.transposed * (1 + (self.mode in BLOCK_DEPTHS))]

    @property
    def grouped(self) -> Arguments:
        views: dict[str, Any] = {field: _swapped(getattr(self, field)) for field in self.swapped}
        own = self._replace(**views)
        tensors = own.x, own.weight, own.bias, own.scale, own.offset, own.token_scale
        x, weight, *factors = ([one] if one else None for one in tensors)
        rows = Tensor((self.x.shape[0], self.out.shape[1]), "FLOAT")
        return Arguments._make([self.mode, "stacked", x, weight, *factors, *self[4:6], 0, [rows]])


def _is_wide(call: Arguments) -> bool:
    is_large = call.weight[0].numel > _MOST_APERIODIC and call.out[0].shape[1] > _PERIOD
    return is_large and call.mode not in BLOCK_DEPTHS


def _by_column(call: Arguments) -> dict[str, tuple[Operand, int]]:
    """Each tensor whose last axis has the columns, and its period there."""
    tensors = {field: members[0] for field in _BY_COLUMN if (members := getattr(call, field))}
    return {field: (one, _PERIOD // 8 if one.dtype == "INT32" else _PERIOD) for field, one in tensors.items()}


def _first_period(call: Arguments) -> Arguments:
    cut: dict[str, Any] = {
        field: [part(one, (..., slice(period)))] for field, (one, period) in _by_column(call).items()
    }
    return call._replace(out=[Tensor((call.length, _PERIOD), "FLOAT")], **cut)


def _distinct(call: Arguments) -> Arguments:
    repeats = _is_wide(call) and all(
        torch.equal(one.bits[..., period:], one.bits[..., :-period])
        for one, period in _by_column(call).values()
    )
    return _first_period(call) if repeats else call


def _repeated(period: torch.Tensor, columns: int) -> torch.Tensor:
    return period.tile(ceil_div(columns, period.shape[-1]))[..., :columns]


def combined(arguments: Sequence[Any]) -> Expected | Undefined:
    """The terms of a row are added in any order. A row past the group list has no expert, and no term."""
    call = Call(*arguments)
    if not call.out.numel:
        return Close(torch.zeros(call.out.shape, dtype=torch.float64), 0.0)
    try:
        (product,), used = estimates(_distinct(call.grouped))
    except OutsideThePageError as error:
        return error.answer
    (batch, columns), places = call.out.shape, call.row_index.wide.long()[:used]
    terms, errors = (one[:used] for one in product)
    if call.logits:
        logits = call.logits.wide[:used, None]
        terms, errors = terms * logits, (errors * logits.abs()).nan_to_num(torch.inf, torch.inf)
    values, sizes, bound = (
        _repeated(one.new_zeros(batch, one.shape[1]).index_add_(0, places, one), columns)
        for one in (terms, finite_sizes(terms), errors)
    )
    counts = places.bincount(minlength=batch)[:, None] + _FURTHER_ROUNDINGS
    if call.shared:
        shared = call.shared.wide * call.shared_weight
        rows = slice(call.shared_offset, call.shared_offset + len(shared))
        for total, term in ((values, shared), (sizes, finite_sizes(shared)), (counts, 1)):
            total[rows] += term
    return Estimate(values, bound + sum_bound(sizes, counts, "FLOAT")).expected(None)


def kernel(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call = Call(*arguments)
    result = torch.zeros(call.out.shape)
    if not result.numel():
        return result
    (rows,) = grouped_kernel.products(planted, grouped := _distinct(call.grouped))
    if call.shared:
        start = 0 if "shared-offset-ignored" in planted else call.shared_offset
        weight = 1 if "shared-weight-ignored" in planted else call.shared_weight
        result[start : start + call.shared.shape[0]] = call.shared.wide.float() * weight
    if call.logits and "logits-ignored" not in planted:
        rows = rows * call.logits.wide.float()[:, None]
    rows = _repeated(rows[: grouped_kernel.listed_rows(planted, grouped)], result.shape[1])
    for place, row in zip(call.row_index.wide.tolist(), rows):
        result[place] = row if "target-overwritten" in planted else result[place] + row
    return result


def _with_codes(rng: np.random.Generator, weight: Operand) -> Operand:
    """A bulky input comes with no elements of its own. Words are drawn with the other data."""
    if weight.dtype == "INT32":
        return weight
    most = {"INT8": 128, "INT4": 8}.get(weight.dtype)
    codes = rng.integers(-most, most, weight.shape) if most else rng.standard_normal(weight.shape) * 2
    return weight.holding(torch.from_numpy(codes))


def data(
    rng: np.random.Generator,
    arguments: Sequence[Any],
    names: Sequence[str] = (),
    may_fall_short: bool = False,
) -> dict[str, torch.Tensor]:
    call, called = Call(*arguments), Names(*names)
    whole = call.grouped
    found = {"group_list": grouped_data.group_list(rng, whole, may_fall_short)}
    if call.out.numel:
        own = _first_period(whole) if _is_wide(whole) else whole
        own = own._replace(weight=[_with_codes(rng, own.weight[0])])
        found["weight"] = own.weight[0].native
        found |= {field: one for field, (one,) in grouped_data.fitted(rng, own).items()}
        if call.weight.dtype == "INT4":
            found["weight"] = found["weight"].to(torch.int8)
        for field, (one, period) in _by_column(whole).items() if _is_wide(whole) else ():
            first = found[field] if field in found else one.wide[..., :period]
            found[field] = _repeated(first, one.shape[-1])
        found |= {field: found[field].transpose(1, 2) for field in call.swapped}
    return {getattr(called, field): one for field, one in found.items()}
