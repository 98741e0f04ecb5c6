"""Convolutions, forward and transposed."""

import math
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F

from aclnn_cts.compare import (
    Chooser,
    Close,
    EachOf,
    Expected,
    OneOf,
    Operand,
    Question,
    Undefined,
    ceil_div,
    promote,
)

from .cube import Bilinear, contraction, exactly, largest_operand, result_dtype, scaled_and_added

Sizes = tuple[int, ...]


def convolver(
    stride: Sizes, sides: tuple[Sizes, ...], dilation: Sizes, groups: int, extra: Sizes | None
) -> Bilinear:
    amounts = [amount for pair in reversed(sides) for amount in pair]
    zeros = [0] * len(stride)

    def forward(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
        return torch.convolution(F.pad(x, amounts), w, None, stride, zeros, dilation, False, zeros, groups)

    def transposed(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
        whole = torch.convolution(x, w, None, stride, zeros, dilation, True, extra or zeros, groups)
        return F.pad(whole, [-amount for amount in amounts])

    return forward if extra is None else transposed


def _convolved(
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Sizes,
    sides: tuple[Sizes, ...],
    dilation: Sizes,
    groups: int,
    extra: Sizes | None,
    precision: str,
    extra_may_be_zero: bool,
    bias_in_float: bool = False,
) -> Expected:
    """`extra` is the output padding of a transposed call, and None for a forward one."""
    apply = convolver(stride, sides, dilation, groups, extra)
    terms = x.shape[1] // groups * math.prod(weight.shape[2:])
    per_channel = (-1, *[1] * len(stride))
    addend = None if bias is None else bias.wide.reshape(per_channel)
    estimate = contraction(apply, x, weight, terms, precision, addend)
    if addend is not None:
        summands = [(1.0, estimate), (1.0, exactly(addend))]
        estimate = scaled_and_added(summands, ["FLOAT" if bias_in_float else result_dtype(precision)])
    values, bound = estimate

    # A device may or may not multiply infinity by the zeros that stand for padding, gaps and other groups.
    largest = largest_operand(precision)
    unsafe = ~(weight.wide.abs() <= largest)
    if extra is not None:
        unsafe = unsafe.unflatten(0, (groups, -1)).transpose(1, 2).flatten(0, 1)
    bound.masked_fill_(unsafe.flatten(1).any(1).reshape(per_channel), torch.inf)
    if groups > 1 or extra is not None or max(dilation) > 1:
        samples = ~(x.wide.abs() <= largest).flatten(1).all(1)
        bound.masked_fill_(samples.reshape(-1, 1, *per_channel[1:]) & ~values.isnan(), torch.inf)
    if precision == "FLOAT8_E4M3FN":  # it has no infinity to overflow to
        bound.masked_fill_(values.abs() + bound > largest, torch.inf)
    usual = estimate.expected(result_dtype(precision))
    if not (extra_may_be_zero and any(extra or ())):
        return usual
    padded = torch.zeros(values.shape, dtype=torch.bool)
    for axis, count in enumerate(extra or (), start=2):
        padded.movedim(axis, 0)[max(padded.shape[axis] - count, 0) :] = True
    # The page does not say whether the bias is added to those zeros.
    fills = [values.new_zeros(()), *([] if addend is None else [addend])]
    return EachOf(
        usual, *(Close(torch.where(padded, fill, values), bound, usual.via, usual.free) for fill in fills)
    )


def convolve(
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Sizes,
    readings: tuple[tuple[Sizes, ...], ...],
    *rest: Any,
) -> OneOf | Undefined:
    """Each reading of the padding gives the amounts before and after each axis."""
    if not x.numel:
        return Undefined("the input is empty")
    options = (_convolved(x, weight, bias, stride, sides, *rest) for sides in readings)
    return OneOf(options, Question("four amounts of padding", ["start with H", "start with W"]))


class _Room(NamedTuple):
    """What the attributes of one spatial axis are drawn from."""

    strides: Sizes
    dilations: Sizes
    most_padding: int
    taps: Sizes


# The axes of a large call get less room, and its short ones none, which bounds the work and the output.
_AMPLE = _Room((1, 1, 2, 2, 3, 4), (1, 1, 1, 2, 3), 3, (1, 2, 3, 3, 4, 5, 7))
_TIGHT = _Room((1, 1, 2), (1, 1, 1, 2, 3), 1, (1, 2, 3))
_NO_ROOM = _Room((1,), (1,), 0, (1,))
_LARGE_CALL = 3000  # elements of the input, times the filters that each meets
_LONGEST_KERNEL = 255  # that every product takes
_MOST_UNFOLDED = 2**25  # elements of the input, times the taps of a long kernel; the oracle holds them all


def _sample_sizes(choose: Chooser, spatial_axes: int, groups: int) -> tuple[int, int, int, list[int]]:
    """The batch, the input and output channels of one group, and the spatial sizes."""
    batch = choose.naming("batch").size()
    inputs, outputs = choose.naming("group_inputs").size(), choose.naming("group_outputs").size()
    depth = [choose.naming("depth").size()] if spatial_axes == 3 else []
    space = [*depth, *choose.naming("plane").shape(min(spatial_axes, 2))]
    # Some small calls grow until their channels span blocks of 16.
    small = 1 < max(batch, groups * inputs, outputs) < 7 and math.prod(space) < 100
    widening = choose.pick([1, 1, 8, 11]) if small else 1
    return batch, inputs * widening, outputs * widening, space


def _sample_padding(choose: Chooser, rooms: list[_Room], transposed: bool) -> tuple[list[int], list[int]]:
    """The argument, and what it adds to each axis in all."""
    amounts = [choose.between(0, room.most_padding) for room in rooms]
    if len(rooms) == 1 and not transposed and choose.chance(0.5):
        sides = [*amounts, choose.between(0, rooms[0].most_padding)]
        return sides, [sum(sides)]
    if len(rooms) == 2 and _NO_ROOM not in rooms and choose.chance(0.3):
        return amounts + amounts[::-1], [sum(amounts)] * 2  # one shape, in whatever order it is read
    return amounts, [2 * amount for amount in amounts]


def _fitted(taps: int, size: int, padding: int, stride: int, dilation: int, transposed: bool) -> int:
    """Forward, the kernel must fit the padded input. Transposed, it must outlast the padding."""
    if transposed:
        return max(taps, ceil_div(padding - (size - 1) * stride, dilation) + 1)
    return min(taps, (size + padding - 1) // dilation + 1)


def _sample_bias(choose: Chooser, channels: int) -> dict[str, Any]:
    dtype = choose.dtype_of("input")
    possible = dtype != "FLOAT8_E4M3FN" and dtype == choose.dtype_of("weight")
    return {
        "bias": choose.maybe([channels]) if possible else None,
        "bias.dtype": dtype,
        "bias.format": "ND",
    }


def _sample_math_type(choose: Chooser, product: str) -> int:
    promoted = promote(choose.dtype_of("input"), choose.dtype_of("weight"))
    refused = {0: promoted == "FLOAT" and product != "950", 2: promoted == "BF16", 3: product == "310p"}
    return int(choose.pick([mode for mode in (0, 0, 1, 2, 3) if not refused.get(mode)]))


def sample(
    choose: Chooser, tensor_format: str, product: str, groups: int, transposed: bool
) -> dict[str, Any]:
    spatial_axes = {"NCL": 1, "NCHW": 2}.get(tensor_format, 3)
    batch, inputs, outputs, space = _sample_sizes(choose, spatial_axes, groups)
    elements = batch * groups * inputs * math.prod(space)
    large = elements * outputs >= _LARGE_CALL
    rooms = [_AMPLE if not large else _TIGHT if size > 6 else _NO_ROOM for size in space]
    stride = [choose.pick(room.strides) for room in rooms]
    dilation = [choose.pick(room.dilations) for room in rooms]
    padding, padded_by = _sample_padding(choose, rooms, transposed)
    taps = [choose.pick(room.taps[: 8 - spatial_axes]) for room in rooms]  # more axes, shorter kernels
    is_usual, side, step = choose.chance(0.4), choose.pick((3, 3, 3, 1, 5, 7)), choose.pick((1, 1, 2))
    if is_usual:  # as networks have it: one kernel size and one stride, and padding that keeps the size
        if min(space) > 6 and elements * side**spatial_axes <= _MOST_UNFOLDED:
            taps, stride, dilation, padding, padded_by = (
                [one] * spatial_axes for one in (side, step, 1, side // 2, side - 1)
            )
    elif space[-1] and choose.chance(0.65):  # the width of the kernel can be aimed, and the input makes room
        longest = min(_LONGEST_KERNEL, ceil_div(_MOST_UNFOLDED, max(elements, 1)))
        taps[-1] = min(choose.naming("kernel").size(), longest)
        if not transposed:
            space[-1] = max(space[-1], dilation[-1] * (taps[-1] - 1) + 1 - padded_by[-1])
    kernel = [_fitted(*axis, transposed) for axis in zip(taps, space, padded_by, stride, dilation)]
    filters = [groups * inputs, outputs] if transposed else [groups * outputs, inputs]
    return {
        "input": [batch, groups * inputs, *space],
        "weight": filters + kernel,
        "stride": stride,
        "padding": padding,
        "dilation": dilation,
        # A forward call ignores it, whatever it holds.
        "outputPadding": [
            choose.between(0, max(steps) - 1) if transposed else choose.pick([0, 0, 0, 5])
            for steps in zip(stride, dilation)
        ],
        "cubeMathType": _sample_math_type(choose, product),
        **_sample_bias(choose, groups * outputs),
    }
