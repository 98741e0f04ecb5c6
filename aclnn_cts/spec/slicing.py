"""How a large call falls apart into slices, by its spec's `independent`.

Its inputs repeat along those axes, so the oracle computes one small call, and each slice of an output is held
against that. The periods are prime, so that no tile, core or power of two steps from an element to its like.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, zip_longest
from operator import index
from typing import Any, NamedTuple

import numpy as np

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import NOT_APPLICABLE
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Payload
from aclnn_cts.tensor.descriptors import Shape, Tensor, is_sound_view, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.fractal import has_tiles
from aclnn_cts.tensor.periodic import Period, Periodic, Periods

SLICED_FROM = 1 << 22  # elements of the largest tensor
MOST_AT_ONCE = 18 << 20  # elements, in a generated call that can be neither sliced nor judged piecewise
_BLOCK = 1 << 18  # elements, to which the tensors are cut down if they can be
_SHORTEST_PERIOD, _LAST_RESORT = 11, 3

Member = tuple[str, int]  # a parameter, and a place in its list


class Cut(NamedTuple):
    period: Period
    axes: dict[Member, int]


class Slicing(NamedTuple):
    """If `piecewise`, the cuts only make the inputs repeat, and the oracle is asked for each window."""

    cuts: list[Cut]
    block: Call
    piecewise: bool = False

    def periods(self, member: Member) -> Periods:
        return {cut.axes[member]: cut.period for cut in self.cuts if member in cut.axes}

    def periodic(self, member: Member, elements: Payload) -> Periodic:
        """From the elements of the tensor in the block."""
        tensor = tensors_in(self.block.args[member[0]])[member[1]]
        block = np.frombuffer(elements, NUMPY_TYPES[tensor.dtype]).reshape(tensor.shape)
        return Periodic(block, self.periods(member))


def _shapes(argument: Any) -> list[Shape]:
    """An integer, or a list of them, may say again how large an axis is."""
    if tensors := tensors_in(argument):
        return [tensor.shape for tensor in tensors]
    return [] if argument is None else [argument if isinstance(argument, tuple) else (argument,)]


def independent_axes(contract: Contract, call: Call) -> Iterator[tuple[int, dict[Member, int]]]:
    """Each with its size. What has the size 1 there, or lacks the axis, serves every slice alike."""
    scope = contract.scope(call.args)
    shapes = {name: _shapes(call.args[name]) for way in contract.independent for name in way}
    outputs = {(name, n) for name in contract.outputs for n in range(len(tensors_in(call.args[name])))}
    for way in contract.independent:
        try:
            stated = [expression.evaluate(scope) for expression in way.values()]
            lists = [[index(one)] if isinstance(one, int) else list(map(index, one)) for one in stated]
        except NOT_APPLICABLE:
            continue
        for axes in reversed(list(zip_longest(*map(reversed, lists)))):
            found = {
                (name, member): (axis % len(shape), shape[axis])
                for name, axis in zip(way, axes)
                for member, shape in enumerate(shapes[name])
                if axis is not None and -len(shape) <= axis < len(shape) and shape[axis] != 1
            }
            if len(sizes := {size for _, size in found.values()}) == 1 and outputs <= found.keys():
                yield sizes.pop(), {member: axis for member, (axis, _) in found.items()}


def with_size(call: Call, axes: dict[Member, int], size: int) -> Call:
    """The call with another size on some axes. Those tensors become dense."""
    args = dict(call.args)
    for (name, member), axis in axes.items():
        shape = _shapes(argument := args[name])[member]
        shape = (*shape[:axis], size, *shape[axis + 1 :])
        if tensors := tensors_in(argument):
            dense = replace(tensors[member], shape=shape, strides=None, offset=0, storage=None)
            listed = (*tensors[:member], dense, *tensors[member + 1 :])
            args[name] = dense if isinstance(argument, Tensor) else listed
        else:
            args[name] = shape if isinstance(argument, tuple) else size
    return Call(call.op, args)


def _prime_from(least: int) -> int:
    return next(n for n in count(least) if all(n % factor for factor in range(2, math.isqrt(n) + 1)))


def _period(block: Call, size: int, axes: dict[Member, int]) -> Period | None:
    """None where a cut would gain nothing."""
    tensors = [one for name, member in axes for one in tensors_in(block.args[name])[member : member + 1]]
    each = max(tensor.numel for tensor in tensors) // size
    length = _prime_from(max(_BLOCK // (2 * each), _SHORTEST_PERIOD))
    if each * min(size, length) > SLICED_FROM // 2:
        length = _LAST_RESORT
    return Period(size, length) if size > 2 * length else None


def _cut_down(call: Call, candidates: Iterator[tuple[int, dict[Member, int]]]) -> Slicing:
    """The longest axes first, which leaves the short ones whole."""
    cuts: list[Cut] = []
    for size, axes in sorted(candidates, key=lambda pair: -pair[0]):
        is_new = all(cut.axes.items().isdisjoint(axes.items()) for cut in cuts)
        if is_new and (period := _period(call, size, axes)):
            cuts.append(Cut(period, axes))
            call = with_size(call, axes, period.kept)
    return Slicing(cuts, call)


def may_be_piecewise(contract: Contract, call: Call) -> bool:
    is_plain = all(one.contiguous and DTYPES[one.dtype].size and not has_tiles(one) for one in call.tensors())
    return (
        is_plain
        and not (contract.recipes or contract.producers)
        and bool(contract.is_piecewise.evaluate(contract.scope(call.args)))
    )


def slicing_of(contract: Contract, call: Call) -> Slicing | None:
    """None for a call that is judged whole. It depends on the shapes alone."""
    if call.elements <= SLICED_FROM:
        return None
    if not all(tensor.numel and is_sound_view(tensor, written=True) for tensor in call.tensors()):
        return None
    if contract.reshaped:
        return None
    slicing = _cut_down(call, independent_axes(contract, call))
    is_cut_down = slicing.block.elements <= max(SLICED_FROM, min(MOST_AT_ONCE, call.elements // 8))
    if is_cut_down or not may_be_piecewise(contract, call):
        return slicing if slicing.cuts else None
    every_axis = (
        (size, {(name, member): axis})
        for name, param in contract.params.items()
        for member, tensor in enumerate(tensors_in(call.args[name]) if param.is_read else ())
        for axis, size in enumerate(tensor.shape)
    )
    return _cut_down(call, every_axis)._replace(piecewise=True)
