"""Axes and shapes."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from aclnn_cts.tensor.descriptors import Shape, Tensor

_CHANNELS_LAST = ("NHWC", "NDHWC")


def _listed(dims: int | Sequence[int]) -> Sequence[int]:
    return (dims,) if isinstance(dims, int) else dims


def in_range(dims: int | Sequence[int], rank: int) -> bool:
    """The axis, or every axis of a list, lies in [-rank, rank). A 0-d tensor counts as having one."""
    dims, rank = _listed(dims), rank or 1
    return len(dims) == 0 or (-rank <= min(dims) and max(dims) < rank)


def wrapped(dims: int | Sequence[int], rank: int) -> Any:
    """The axis, or the axes of a list, counted from the front."""
    if not in_range(dims, rank):
        raise IndexError(f"axis {dims} is out of range for rank {rank}")
    rank = rank or 1
    return dims % rank if isinstance(dims, int) else tuple([dim % rank for dim in dims])


def reduced_axes(rank: int, dims: int | Sequence[int] | None) -> Shape:
    """The axes that a reduction removes, in order. No dims means all."""
    chosen = range(rank) if dims is None or dims == () else wrapped(_listed(dims), rank)
    return tuple(sorted(set(chosen))) if rank else ()


def axes_of(tensor: Tensor) -> Shape:
    """Counted from the end, as broadcasting aligns them."""
    return tuple(range(-tensor.rank, 0))


def other_axes(tensor: Tensor, dims: int | Sequence[int] | None) -> Shape:
    """Counted from the end. No dims means all, which leaves none."""
    named = reduced_axes(tensor.rank, dims)
    return tuple([axis - tensor.rank for axis in range(tensor.rank) if axis not in named])


def plane_axes(tensor: Tensor, count: int) -> Shape:
    """Those that are not among the `count` spatial ones."""
    return other_axes(tensor, tuple(range(tensor.rank)[_spatial_slice(tensor, count)]))


def reduced(shape: Shape, dims: int | Sequence[int] | None, keep: bool) -> Shape:
    axes = reduced_axes(len(shape), dims)
    return tuple([1 if axis in axes else size for axis, size in enumerate(shape) if keep or axis not in axes])


def replaced(shape: Shape, axis: int, size: int) -> Shape:
    axis = wrapped(axis, len(shape))
    return (*shape[:axis], size, *shape[axis + 1 :]) if shape else ()


def removed(shape: Shape, axis: int) -> Shape:
    axis = wrapped(axis, len(shape))
    return shape[:axis] + shape[axis + 1 :]


def inserted(shape: Shape, axis: int, size: int) -> Shape:
    axis = wrapped(axis, len(shape) + 1)
    return (*shape[:axis], size, *shape[axis:])


def padded(shape: Shape, padding: Sequence[int]) -> Shape:
    """Padding comes in pairs, from the last axis backwards."""
    sizes = list(shape)
    for position, amount in enumerate(padding):
        sizes[-1 - position // 2] += amount
    return tuple(sizes)


def _spatial_slice(tensor: Tensor, count: int) -> slice:
    end = tensor.rank - (tensor.format in _CHANNELS_LAST)
    if count > end:
        raise IndexError(f"rank {tensor.rank} has no {count} spatial axes")
    return slice(end - count, end)


def spatial(tensor: Tensor, count: int) -> Shape:
    """The sizes of the spatial axes, wherever the format puts them."""
    return tensor.shape[_spatial_slice(tensor, count)]


def with_spatial(tensor: Tensor, sizes: Shape) -> Shape:
    """The tensor's shape with other spatial sizes."""
    axes = _spatial_slice(tensor, len(sizes))
    return tensor.shape[: axes.start] + sizes + tensor.shape[axes.stop :]


def _aligned(shapes: Sequence[Shape]) -> list[tuple[int, ...]]:
    return list(zip_longest(*(shape[::-1] for shape in shapes), fillvalue=1))[::-1]


def broadcasts(*shapes: Shape) -> bool:
    return all(len(set(sizes) - {1}) <= 1 for sizes in _aligned(shapes))


def broadcast(*shapes: Shape) -> Shape:
    if shapes.count(shapes[0]) == len(shapes):
        return shapes[0]
    if not broadcasts(*shapes):
        raise ValueError(f"{shapes} do not broadcast")
    return tuple(0 if 0 in sizes else max(sizes) for sizes in _aligned(shapes))


def merged_rank(*shapes: Shape) -> int:
    """The axes left when neighbours that broadcast alike in every shape are merged."""
    whole = broadcast(*shapes)
    stretched = ([own != size for own, size in _aligned([shape, whole])] for shape in shapes)
    return len(list(groupby(zip(*stretched))))
