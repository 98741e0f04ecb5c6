"""Views: the ways in which a tensor's elements can lie in its storage."""

import math

from aclnn_cts.cases.chooser import Chooser
from aclnn_cts.tensor.descriptors import Tensor, dense_strides
from aclnn_cts.tensor.dtypes import DTYPES

OUTPUT_LAYOUTS = ("offset", "stepped", "permuted")
INPUT_LAYOUTS = (*OUTPUT_LAYOUTS, "stride0")
# Views that keep the whole storage of a much larger parent, as a framework's do. The first needs no support
# for views: it is contiguous, and has no offset.
PARENT_OUTPUT_LAYOUTS = ("head", "rows", "chunk", "transposed")
PARENT_INPUT_LAYOUTS = (*PARENT_OUTPUT_LAYOUTS, "expanded")
ANY_PARENT = "any-parent"
_LEAST_PARENT = 128  # elements
_LARGE = 1 << 14  # elements of a view whose parent is only a few times as large


def laid_out(tensor: Tensor, layout: str, chooser: Chooser) -> Tensor:
    """The tensor as a view of that kind, or unchanged if its shape allows none."""
    shape = tensor.shape
    long_axes = [axis for axis, size in enumerate(shape) if size > 1]
    if 0 in shape or (layout != "offset" and len(long_axes) < (2 if layout == "permuted" else 1)):
        return tensor
    offset, strides = 0, list(dense_strides(shape))
    if layout == "offset":
        offset = chooser.pick((1, 3, 8, 33))
    elif layout == "stepped":
        # Every second or third element of one axis, or a slice that leaves a gap after it.
        axis = chooser.pick(long_axes)
        step = chooser.integer(1 if axis > long_axes[0] else 2, 3)
        whole = (*shape[:axis], shape[axis] * step + chooser.integer(step == 1, 2), *shape[axis + 1 :])
        strides = list(dense_strides(whole))
        strides[axis] *= step
        offset = chooser.pick((0, 0, 5))
    elif layout == "permuted":
        order = list(chooser.shuffled(range(len(shape))))
        if [axis for axis in order if axis in long_axes] == long_axes:
            order.reverse()
        for axis, stride in zip(order, dense_strides(tuple(shape[axis] for axis in order))):
            strides[axis] = stride
    else:
        shared = {chooser.pick(long_axes), chooser.pick(long_axes)}
        stored = dense_strides(tuple(1 if axis in shared else size for axis, size in enumerate(shape)))
        strides = [0 if axis in shared else stride for axis, stride in enumerate(stored)]
    if DTYPES[tensor.dtype].bits == 4:
        offset *= 2  # no document says where a view lies that starts inside a byte
    view = Tensor(shape, tensor.dtype, tensor.format, tuple(strides), offset)
    view.storage = (view.extent + chooser.pick((0, 0, 7)),)
    return view


def in_a_parent(tensor: Tensor, layout: str, chooser: Chooser) -> Tensor:
    """The tensor as a view of that kind, or unchanged if its shape allows none.

    The parent is a stack of blocks, and the view lies in one of them: `head` is the first, `rows` a later
    one, `chunk` one of several that are fused along an axis, `transposed` such a chunk with two axes swapped,
    and `expanded` has stride 0 on some axes.
    """
    shape = list(tensor.shape)
    long_axes = [axis for axis, size in enumerate(shape) if size > 1]
    if 0 in shape or len(long_axes) < {"head": 0, "rows": 0, "transposed": 2}.get(layout, 1):
        return tensor
    order, shared, fused, parts = list(range(len(shape))), set(), 0, 1
    if layout == "transposed":
        first, second = chooser.pick((long_axes[-2:], chooser.shuffled(long_axes)[:2]))
        order[first], order[second] = second, first
    elif layout == "expanded":
        shared = {chooser.pick(long_axes), chooser.pick(long_axes)}
    if layout == "chunk" or (layout == "transposed" and chooser.chance(0.5)):
        fused, parts = chooser.pick((order[-1], chooser.pick(long_axes[1:] or order))), chooser.pick((2, 3))
    block = [
        1 if axis in shared else size * (parts if axis == fused else 1) for axis, size in enumerate(shape)
    ]
    steps = dict(zip(order, dense_strides(tuple(block[axis] for axis in order))))
    strides = tuple(0 if axis in shared else steps[axis] for axis in range(len(shape)))
    size = math.prod(block)
    blocks = 3 if size > _LARGE else max(chooser.pick((3, 4, 16)), -(-_LEAST_PARENT // size))
    offset = size * (0 if layout == "head" else chooser.integer(layout == "rows", blocks - 1))
    if parts > 1:
        offset += chooser.integer(0, parts - 1) * shape[fused] * steps[fused]
    if DTYPES[tensor.dtype].bits == 4:
        offset -= offset % 2  # no document says where a view lies that starts inside a byte
    return Tensor(tensor.shape, tensor.dtype, tensor.format, strides, offset, (size * blocks,))
