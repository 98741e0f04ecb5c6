"""Convolutions of [time, batch, channels] with [taps, inputs, outputs], by way of the usual order."""

from typing import cast

from aclnn_cts.compare import Close, OneOf, Operand, Shape, Tensor, Undefined

from . import conv, conv_backward

# Where each axis of the usual order comes from, and the way back.
_OF_SERIES, _TO_SERIES, _KERNEL = (1, 2, 0), (2, 0, 1), (2, 1, 0)


def _reordered(x: Operand, order: Shape) -> Operand:
    array = x.array.transpose(order).copy()
    return Operand(Tensor(array.shape, x.dtype), array)


def _restored(expected: object, order: Shape) -> Close:
    """With one amount of padding there is one reading."""
    close = cast(Close, next(expected.options) if isinstance(expected, OneOf) else expected)
    values = close.values
    bound = close.bound if isinstance(close.bound, float) else close.bound.expand_as(values).permute(order)
    free = None if close.free is None else close.free.expand_as(values).permute(order)
    return Close(values.permute(order), bound, close.via, free)


def convolve(x: Operand, weight: Operand, bias: Operand, pad: int, precision: str) -> Close | Undefined:
    operands = _reordered(x, _OF_SERIES), _reordered(weight, _KERNEL), bias
    expected = conv.convolve(*operands, (1,), (((pad, pad),),), (1,), 1, None, precision, False)
    return expected if isinstance(expected, Undefined) else _restored(expected, _TO_SERIES)


def gradients(grad: Operand, x: Operand, weight: Operand, pad: int, precision: str) -> tuple[object, ...]:
    operands = _reordered(grad, _OF_SERIES), _reordered(x, _OF_SERIES), _reordered(weight, _KERNEL)
    of_input, of_weight, of_bias = conv_backward.gradients(
        *operands, (1,), (((pad, pad),),), (1,), 1, None, (1, 1, 1), precision, False
    )
    return _restored(of_input, _TO_SERIES), _restored(of_weight, _KERNEL), of_bias
