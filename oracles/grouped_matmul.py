"""aclnnGroupedMatmul: a product for each group of rows, or of places along k."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import torch

from aclnn_cts.compare import Expected, Filled, Operand, Partly, Tensor, Undefined, Unsafe, roundoff

from . import quant_codes
from . import quant_storage as stored
from .activation import tanh_gate
from .cube import Estimate, contraction
from .grouped_call import CUMULATIVE, PAIRS, Arguments, Span, as_product
from .nibble_product import correction_miss, nibble_error
from .scaled_product import ScaledProduct, estimate, whole_sums
from .transcendental import ROUNDOFFS

RELU, GELU, FAST_GELU, SILU = 1, 2, 4, 5
_GATES = {GELU: tanh_gate, FAST_GELU: lambda x: (1.702 * x).sigmoid(), SILU: torch.sigmoid}
STEEPEST_GATED = 1.13  # the greatest slope of x times one of those gates


class OutsideThePageError(Exception):
    """Some tensor holds what the page rules out."""

    def __init__(self, why: str, kind: type[Undefined] = Undefined) -> None:
        self.answer = kind(why)


def _listed(call: Arguments) -> list[tuple[int, int]]:
    """Each group's expert and size, in the order in which the groups lie."""
    entries = call.entries
    if call.list_kind == CUMULATIVE:
        return list(enumerate(end - start for start, end in zip([0, *entries], entries)))
    if call.list_kind != PAIRS:
        return list(enumerate(entries))
    if sorted(expert for expert, _ in entries) != list(range(len(entries))):
        raise OutsideThePageError("the group list does not name each group once", Unsafe)
    if any(size and not before for (_, before), (_, size) in pairwise(entries)):
        raise OutsideThePageError("the group list has an empty group before one that is not")
    return [(expert, size) for expert, size in entries]


def spans(call: Arguments) -> list[Span]:
    groups = _listed(call)
    if (sizes := call.sizes_by_shape) is not None:
        if groups and groups != list(enumerate(sizes)):
            raise OutsideThePageError("the group list does not agree with the shapes", Unsafe)
        groups = list(enumerate(sizes))
    elif any(size < 0 for _, size in groups) or sum(size for _, size in groups) > call.length:
        raise OutsideThePageError("a group has a negative size, or the groups do not fit into x", Unsafe)
    ends = accumulate(size for _, size in groups)
    return [Span(expert, end - size, end) for (expert, size), end in zip(groups, ends)]


def of_floats(product: ScaledProduct) -> Estimate:
    x, y = (
        Operand(Tensor(tuple(side.codes.shape), "DOUBLE"), side.codes.numpy())
        for side in (product.left, product.right)
    )
    bias = product.outer_bias
    values, bound = contraction(lambda a, b: a @ b.mT, x, y, x.shape[-1] + 1, "FLOAT", bias)
    return Estimate(values if bias is None else values + bias, bound)


def _of_nibbles(product: ScaledProduct) -> Estimate:
    values, bound = estimate(product)
    bound, left, right = bound + nibble_error(product), product.left, product.right
    assert right.scale is not None
    if stored.is_cut_short(right.scale):
        bound = bound + 2 * nibble_error(product)  # no more than a rounding to FLOAT16 and another
    if product.inner_bias is None:
        return Estimate(values, bound)
    if (miss := correction_miss(product.inner_bias, right)) is None:
        raise OutsideThePageError("the bias is not 8 times the sum of each column of weight * scale")
    assert left.scale is not None
    return Estimate(values, bound + miss * left.scale.abs())  # a device that does not shift x needs none


def _activated(result: Estimate, activation: int) -> Estimate:
    values, bound = result
    if activation == RELU:
        return Estimate(values.clamp(min=0), bound.masked_fill(values + bound < 0, 0))
    gated = values * _GATES[activation](values)
    # A gate may be 1 plus a function that nears -1, so its error is absolute.
    own = (gated.abs() + values.abs()) * (ROUNDOFFS * roundoff("FLOAT"))
    return Estimate(gated, (bound * STEEPEST_GATED + own).masked_fill(~values.isfinite(), torch.inf))


def _of_group(call: Arguments, span: Span) -> Estimate:
    product = as_product(call, span)
    if call.mode in ("A8W4", "A4W4"):
        return _of_nibbles(product)
    result = of_floats(product) if call.mode == "float" else estimate(product)
    return _activated(result, call.activation) if call.activation else result


def estimates(call: Arguments) -> tuple[list[Estimate], int]:
    """For each output, and the rows that have content if there is one. An empty sum is 0."""
    results = [Estimate(*torch.zeros(2, *one.shape, dtype=torch.float64)) for one in call.out]
    groups = spans(call)
    for span in groups:
        if span.end == span.start:
            continue
        own = _of_group(call, span)
        for whole, values in zip(results[span.expert if len(results) > 1 else 0], own):
            if call.scene == "depth":
                whole[span.expert] = values
            elif call.scene in ("apart", "split", "depths"):
                whole.view(values.shape)[:] = values
            else:
                whole[span.start : span.end] = values
    return results, groups[-1].end


def _expected(call: Arguments, result: Estimate) -> Expected:
    dtype = call.out[0].dtype
    if dtype == "INT32":
        if any((stored.scales(one) != 1).any() for one in call.scale or ()):
            raise OutsideThePageError("the page does not say what a scale does to an INT32 result")
        return whole_sums(result)
    if dtype != "INT8":
        return result.expected(None)
    if not all(
        stored.gives_signed_codes(one) and not stored.packed_offsets(one).any() for one in call.scale or ()
    ):
        raise OutsideThePageError("the scale is not one that aclnnTransQuantParam makes with no offset")
    return quant_codes.codes(result, "INT8")


def in_first_rows(out: Operand, rows: int, computed: Expected) -> Partly:
    """The other rows keep what the caller put there."""
    return Partly(out.bits, torch.arange(out.numel).reshape(out.shape)[:rows], computed)


def products(arguments: Sequence[Any], keeps_rest: bool = False) -> list[Expected] | Undefined:
    """`keeps_rest` is for a page which says that rows past the group list are not written."""
    call = Arguments(*arguments)
    try:
        results, used = estimates(call)
        if call.scene not in ("stacked", "weights") or used >= call.length:
            return [_expected(call, one) for one in results]
        if not keeps_rest:
            return [Filled(_expected(call, results[0]), torch.arange(call.length)[:, None] < used)]
        (out,) = call.out
        assert isinstance(out, Operand)
        return [in_first_rows(out, used, _expected(call, Estimate(*(one[:used] for one in results[0]))))]
    except OutsideThePageError as error:
        return error.answer


def products_beside_reserved(
    arguments: Sequence[Any], keeps_rest: bool = False
) -> tuple[list[Expected] | Undefined, ...]:
    reserved = Undefined("the parameter is reserved")
    return products(arguments, keeps_rest), reserved, reserved
