"""Reductions that select or test elements. A NaN is both the greatest and the least, as in PyTorch."""

import math

import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    Exact,
    Expected,
    Operand,
    Satisfies,
    integer_range,
    is_floating,
    reduced_axes,
    roundoff,
)

Dims = tuple[int, ...]


def as_rows(values: torch.Tensor, dims: Dims | None) -> torch.Tensor:
    """The kept axes, and then one that holds all the reduced ones."""
    axes = reduced_axes(values.ndim, dims)
    kept = [axis for axis in range(values.ndim) if axis not in axes]
    length = math.prod(values.shape[axis] for axis in axes)
    return values.permute([*kept, *axes]).reshape([*(values.shape[axis] for axis in kept), length])


def out_of_range(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """Where an integer dtype cannot hold a value. No page says whether it then wraps or saturates."""
    low, high = integer_range(dtype)
    if values.is_floating_point():
        return ~((values >= float(low)) & (values < float(high + 1)))
    return (values.long() < low) | (values.long() > min(high, 2**63 - 1))


def delivered(values: torch.Tensor, source: str, target: str) -> Expected:
    """Exact wide values of one dtype, written to an output of another."""
    if source == target:
        return Exact(values)
    top_half = values < 0 if source == "UINT64" else torch.tensor(False)
    if not is_floating(target):
        return Exact(values, free=out_of_range(values, target) | top_half)
    numbers = torch.where(top_half, values.double() + 2.0**64, values.double())
    # A conversion may round to float32 on the way.
    return Close(numbers, numbers.abs() * roundoff(target))


def equal_or_nan(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    return (left == right) | (left.isnan() & right.isnan())


def moved_whole(got: torch.Tensor, source: torch.Tensor) -> torch.Tensor:
    """A real zero keeps its sign too."""
    same = equal_or_nan(got, source)
    return same & (got.isnan() | (got.signbit() == source.signbit())) if got.is_floating_point() else same


def amax(x: Operand, dims: Dims) -> Exact:
    return Exact(as_rows(x.native, dims).amax(-1))


def amax_or_same(x: Operand, dims: Dims, unchanged: bool) -> Expected:
    return Bits(x.bits) if unchanged else amax(x, dims)


def amin(x: Operand, dims: Dims) -> Exact:
    return Exact(as_rows(x.native, dims).amin(-1))


def aminmax(x: Operand, dims: Dims) -> tuple[Exact, Exact]:
    return amin(x, dims), amax(x, dims)


def greatest(x: Operand, out: Operand) -> Expected:
    return delivered(x.wide.max(), x.dtype, out.dtype)


def all_true(x: Operand, dims: Dims) -> Exact:
    """Like the logical operators, this and `any_true` may read a subnormal number as zero."""
    return Exact(as_rows(x.wide != 0, dims).all(-1), arithmetic=True)


def any_true(x: Operand, dims: Dims) -> Exact:
    return Exact(as_rows(x.wide != 0, dims).any(-1), arithmetic=True)


def any_position_of(values: torch.Tensor, rows: torch.Tensor, usual: torch.Tensor) -> Satisfies:
    def holds_value(got: torch.Tensor) -> torch.Tensor:
        got = got.reshape(usual.shape)
        inside = got.clamp(0, rows.shape[-1] - 1)
        return (got == inside) & equal_or_nan(rows.gather(-1, inside[..., None])[..., 0], values)

    return Satisfies(Exact(usual), holds_value)


def extreme_and_position(x: Operand, dim: int, largest: bool) -> tuple[Exact, Satisfies]:
    """The position of any of several equal extremes is right."""
    rows = as_rows(x.native, (dim,))
    extreme, first = rows.max(-1) if largest else rows.min(-1)
    return Exact(extreme), any_position_of(extreme, rows, first)


def position(x: Operand, dim: int, largest: bool) -> Satisfies:
    return extreme_and_position(x, dim, largest)[1]
