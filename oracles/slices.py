"""Slices of several axes at once. NumPy's clamp their bounds as the pages' formulas do."""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Bits, Chooser, Operand, Shape

_Bounds = tuple[int, int, int]


def _key(rank: int, axes: Shape, starts: Shape, ends: Shape, steps: Shape) -> tuple[slice, ...]:
    key = [slice(None)] * rank
    for axis, *bounds in zip(axes, starts, ends, steps):
        key[axis] = slice(*bounds)
    return tuple(key)


def read(x: Operand, axes: Shape, starts: Shape, ends: Shape, steps: Shape) -> Bits:
    return Bits(torch.from_numpy(x.bits.numpy()[_key(x.rank, axes, starts, ends, steps)].copy()))


def write(x: Operand, source: Operand, axes: Shape, starts: Shape, ends: Shape, steps: Shape) -> Bits:
    result = x.bits.numpy().copy()
    result[_key(x.rank, axes, starts, ends, steps)] = source.bits.numpy()
    return Bits(torch.from_numpy(result))


def masked(x: Operand, starts: Shape, ends: Shape, steps: Shape, masks: Shape) -> Bits:
    """The masks are those of TensorFlow's strided_slice, in its order."""

    def entry(place: int, start: int, end: int, step: int) -> Any:
        no_start, no_end, is_ellipsis, is_new, is_shrunk = (mask >> place & 1 for mask in masks)
        if is_ellipsis or is_new:
            return ... if is_ellipsis else None
        return start if is_shrunk else slice(None if no_start else start, None if no_end else end, step)

    key = tuple(map(entry, range(len(starts)), starts, ends, steps))
    return Bits(torch.from_numpy(np.array(x.bits.numpy()[key], order="C")))


def _bounds(choose: Chooser, size: int, may_cross: bool) -> _Bounds:
    """Mostly much of the axis, counted from either end. Now and then a bound lies beyond it."""
    low = choose.pick([0, 0, min(1, size // 2), choose.between(0, size // 2)])
    high = choose.pick([size, size, choose.between(min(low + 1, size), size)])
    start = choose.pick([low, low, low - size, low or choose.pick([-size - 1, -(2**31)])])
    end = choose.pick([high, high - size if high < size else choose.pick([size + 3, 2**31 - 1, 2**63 - 1])])
    if may_cross and choose.chance(0.03):
        start, end = choose.pick([(high, low), (size + 3, high)])
    return start, end, choose.pick([1, 1, 1, 1, 2, 2, 3, choose.between(1, size + 1)])


def sample_read(choose: Chooser, shape: Shape, axes: Shape) -> dict[str, Any]:
    return dict(zip(("starts", "ends", "steps"), zip(*(_bounds(choose, shape[axis], True) for axis in axes))))


def sample_write(choose: Chooser, shape: Shape, axes: Shape) -> dict[str, Any]:
    starts, ends, steps = zip(*(_bounds(choose, shape[axis], False) for axis in axes))
    strides = [1 if axis % len(shape) == len(shape) - 1 else step for axis, step in zip(axes, steps)]
    return {"begin": starts, "end": ends, "strides": strides}


def sample_masked(choose: Chooser, shape: Shape, has_masks: bool) -> dict[str, Any]:
    entries = [("slice", _bounds(choose, size, True)) for size in shape]
    unread = (choose.between(0, 1), choose.between(0, 1), 1)
    if has_masks and choose.chance(0.35):
        first = choose.between(0, len(shape))
        entries[first : choose.between(first, len(shape))] = [("ellipsisMask", unread)]
    for _ in range(min(choose.pick([0, 0, 0, 1, 2]) * has_masks, 8 - max(len(shape), len(entries)))):
        entries.insert(choose.between(0, len(entries)), ("newAxisMask", unread))
    drawn: dict[str, Any] = {"shrinkAxisMask": 0}
    for number, name in enumerate(("begin", "end", "strides")):
        drawn[name] = [bounds[number] for _, bounds in entries]
    for name in ("ellipsisMask", "newAxisMask"):
        drawn[name] = sum(1 << place for place, (kind, _) in enumerate(entries) if kind == name)
    for name in ("beginMask", "endMask"):
        drawn[name] = choose.between(0, 2 ** len(entries) - 1) if has_masks and choose.chance(0.6) else 0
    return drawn
