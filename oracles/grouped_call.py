"""A call of a grouped product, and the product of one of its groups.

The modes are float, A16 (only the weights are quantised), A8W8, A8W4, A4W4, F8 (8-bit floats with a scale
for each line at most), MX, MxA8W4 and G-B. A scene says how the groups lie in the lists:

| Scene | Groups along | x | weight | out |
|---|---|---|---|---|
| apart | nothing | many | many | many |
| stacked | m | one | one, with an axis of groups | one |
| weights | m | one | many | one |
| joined | m | many | many | one |
| split | m | one | many | many |
| depth | k | one | one | one, with an axis of groups |
| depths | k | one | many | many |
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from aclnn_cts.compare import Operand, Tensor, ceil_div

from . import quant_storage as stored
from .nibble_product import NIBBLE_SHIFT
from .scaled_product import ScaledProduct, Side

CUMULATIVE, COUNTS, PAIRS = range(3)  # the kinds of group list
ALONG_DEPTH, WITH_GROUP_AXIS = ("depth", "depths"), ("stacked", "depth")
# Places along k that one row of scales serves. In MX that row holds pairs.
BLOCK_DEPTHS = {"MX": 64, "MxA8W4": 64, "G-B": 128}

Members = Sequence[Operand]


class Span(NamedTuple):
    """The places of a group along the axis that is grouped."""

    expert: int
    start: int
    end: int


class Arguments(NamedTuple):
    """The scales and offsets are those of the weights, whichever parameter has them."""

    mode: str
    scene: str
    x: Members
    weight: Members
    bias: Members | None
    scale: Members | None
    offset: Members | None
    token_scale: Members | None
    group_list: Operand | Sequence[int] | None
    list_kind: int
    activation: int
    out: Sequence[Tensor]

    @property
    def along_depth(self) -> bool:
        return self.scene in ALONG_DEPTH

    @property
    def length(self) -> int:
        """Of the axis that is grouped, where x is one tensor."""
        return self.x[0].shape[self.along_depth]

    @property
    def entries(self) -> list[Any]:
        listed = self.group_list
        return listed.wide.tolist() if isinstance(listed, Operand) else list(listed or ())

    @property
    def sizes_by_shape(self) -> list[int] | None:
        """Of the groups, where each has a tensor that tells."""
        if self.scene in ("apart", "joined"):
            return [int(np.prod(one.shape[:-1])) for one in self.x]
        return [one.shape[0] for one in self.weight] if self.scene == "depths" else None


def part(operand: Operand, index: Any) -> Operand:
    array = np.atleast_1d(operand.array[index])
    return Operand(Tensor(array.shape, operand.dtype), array)


def of_expert(call: Arguments, members: Members, expert: int) -> Operand:
    return part(members[0], expert) if call.scene in WITH_GROUP_AXIS else members[expert]


def codes(operand: Operand) -> torch.Tensor:
    """A FLOAT is a number here, and no word."""
    return operand.wide if operand.dtype == "FLOAT" else stored.codes(operand)


def code_dtype(operand: Operand) -> str:
    return "INT4" if operand.dtype == "INT32" else operand.dtype


def bare_sides(call: Arguments, span: Span) -> tuple[Side, Side]:
    places = slice(span.start, span.end)
    if call.scene in ("apart", "joined"):
        x = call.x[span.expert]
    else:
        x = part(call.x[0], (slice(None), places) if call.along_depth else places)
    weight = (
        part(call.weight[0], places) if call.scene == "depth" else of_expert(call, call.weight, span.expert)
    )
    return (
        Side(codes(x).flatten(0, -2), code_dtype(x)),
        Side(
            codes(weight).mT,
            code_dtype(weight),
            word_axis=-2 if weight.dtype == "INT32" else None,
        ),
    )


def _in_blocks(call: Arguments, span: Span, left: Side, right: Side) -> tuple[Side, Side]:
    """Along k, each group starts a block of its own, and may waste one."""
    assert call.scale and call.token_scale
    depth = BLOCK_DEPTHS[call.mode]
    if call.along_depth:
        first = span.start // depth + span.expert
        blocks = slice(first, first + ceil_div(span.end - span.start, depth))
        of_x, of_weight = part(call.token_scale[0], (slice(None), blocks)), part(call.scale[0], blocks)
    else:
        of_x = part(call.token_scale[0], slice(span.start, span.end))
        of_weight = of_expert(call, call.scale, span.expert)
    if call.mode == "G-B":
        return (
            left._replace(scale=of_x.wide, group=depth),
            right._replace(scale=of_weight.wide.mT, block=depth, group=depth),
        )
    return (
        left._replace(scale=stored.mx_scales(of_x, depth_first=False), group=depth // 2),
        right._replace(scale=stored.mx_scales(of_weight, depth_first=True), group=depth // 2),
    )


def _by_column(factors: Operand) -> torch.Tensor:
    """(columns or 1, groups along k)"""
    return stored.scales(factors).reshape(-1, factors.shape[-1]).mT


def scaled_weights(call: Arguments, expert: int, right: Side) -> Side:
    """In the modes without blocks."""
    if not call.scale or call.out[0].dtype == "INT32":
        return right
    scale = _by_column(of_expert(call, call.scale, expert))
    in_groups = scale.shape[-1] > 1 or call.mode in ("A8W4", "A4W4")
    right = right._replace(scale=scale, group=right.codes.shape[-1] // scale.shape[-1] * in_groups)
    if call.mode != "A16":
        return right
    offset = _by_column(of_expert(call, call.offset, expert)) if call.offset else None
    return right._replace(offset=offset, held_in=call.x[0].dtype)


def _scaled_rows(call: Arguments, span: Span, left: Side) -> Side:
    if not call.token_scale:
        return left
    tokens = call.token_scale[0]
    has_each_row = not call.along_depth and tokens.shape == (call.length,)
    own = part(tokens, slice(span.start, span.end) if has_each_row else span.expert)
    return left._replace(scale=own.wide.reshape(-1, 1))


def _has_short_scales(call: Arguments, left: Side, right: Side) -> bool:
    """The cube unit applies packed scales itself, and may do so with one for a whole group."""
    if not call.scale or right.scale is None:
        return False
    if call.scale[0].dtype in stored.PACKED_SCALES:
        return not right.group and stored.is_cut_short(right.scale)
    scales = [one.scale for one in (left, right) if one.scale is not None]
    return call.mode in ("A8W8", "F8") and all(one.numel() == 1 for one in scales)


def as_product(call: Arguments, span: Span) -> ScaledProduct:
    """Of a group that is not empty."""
    left, right = bare_sides(call, span)
    if call.mode in BLOCK_DEPTHS:
        left, right = _in_blocks(call, span, left, right)
    else:
        left, right = _scaled_rows(call, span, left), scaled_weights(call, span.expert, right)
    bias = of_expert(call, call.bias, span.expert).wide.double() if call.bias else None
    if call.mode == "A8W4":  # the offset has been scaled already
        assert left.scale is not None
        offset = of_expert(call, call.offset, span.expert).wide if call.offset else None
        added = None if offset is None else left.codes.sum(-1, keepdim=True) * offset * left.scale
        return ScaledProduct(left._replace(codes=left.codes - NIBBLE_SHIFT), right, bias, outer_bias=added)
    is_inner = bool(call.bias and call.bias[0].dtype == "INT32")
    return ScaledProduct(
        left,
        right,
        inner_bias=bias if is_inner else None,
        outer_bias=None if is_inner else bias,
        short_scales=_has_short_scales(call, left, right),
        sum_held_in=right.held_in,
    )
