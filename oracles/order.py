"""Sorting and the top k. A NaN is the greatest, as in PyTorch."""

import numpy as np
import torch

from aclnn_cts.compare import Exact, Expected, Operand, Satisfies

from .reduce import delivered, equal_or_nan


def keys_of(x: Operand) -> torch.Tensor:
    """Flipping the sign bit puts the top half of UINT64 back on top."""
    return torch.atleast_1d(x.wide ^ -(2**63) if x.dtype == "UINT64" else x.native)


def _any_order_of_ties(keys: torch.Tensor, usual: torch.Tensor, dim: int) -> Satisfies:
    """Indices are right if they pick the same values as `usual` and none comes twice."""

    def picks_alike(got: torch.Tensor) -> torch.Tensor:
        got = got.reshape(usual.shape)
        inside = got.clamp(0, keys.shape[dim] - 1)
        uses = torch.zeros(keys.shape, dtype=torch.int64).scatter_add_(dim, inside, torch.ones_like(inside))
        alike = equal_or_nan(keys.gather(dim, inside), keys.gather(dim, usual))
        return (got == inside) & (uses.gather(dim, inside) == 1) & alike

    return Satisfies(Exact(usual), picks_alike)


def _stable(keys: torch.Tensor, usual: torch.Tensor, dim: int, descending: bool) -> Satisfies:
    """Ties keep their order. A sort that puts -0 below +0, as a radix sort does, is stable too."""

    def orders_zeros(got: torch.Tensor) -> torch.Tensor:
        by_sign = (~keys.signbit()).to(torch.int8).masked_fill(keys != 0, 0)
        first = by_sign.argsort(dim=dim, descending=descending, stable=True)
        order = first.gather(
            dim, keys.gather(dim, first).argsort(dim=dim, descending=descending, stable=True)
        )
        return got.reshape(usual.shape) == (order if (got == order).all() else usual)

    return Satisfies(Exact(usual), orders_zeros)


def sort(x: Operand, stable: bool, dim: int, descending: bool, out: Operand) -> tuple[Expected, Expected]:
    keys = keys_of(x)
    order = keys.argsort(dim=dim, descending=descending, stable=True)
    values = delivered(torch.atleast_1d(x.wide).gather(dim, order), x.dtype, out.dtype)
    return values, _stable(keys, order, dim, descending) if stable else _any_order_of_ties(keys, order, dim)


def argsort(x: Operand, dim: int, descending: bool) -> Expected:
    keys = keys_of(x)
    return _any_order_of_ties(keys, keys.argsort(dim=dim, descending=descending, stable=True), dim)


def top(x: Operand, k: int, dim: int, largest: bool) -> tuple[Expected, Expected]:
    keys = keys_of(x)
    order = keys.topk(k, dim, largest).indices
    return Exact(x.wide.gather(dim, order)), _any_order_of_ties(keys, order, dim)


def kth(x: Operand, k: int, dim: int) -> tuple[Expected, Expected]:
    keys = keys_of(x)
    place = keys.argsort(dim=dim, stable=True).narrow(dim, k - 1, 1)
    return Exact(torch.atleast_1d(x.wide).gather(dim, place)), _any_order_of_ties(keys, place, dim)


def running_extreme(x: Operand, dim: int, largest: bool, dtype: str) -> tuple[Expected, Expected]:
    """A NaN is the least too. The position of any equal extreme so far is right."""
    keys = torch.atleast_1d(x.wide)
    extremes = torch.from_numpy((np.maximum if largest else np.minimum).accumulate(keys.numpy(), dim))
    own = torch.ones(keys.shape, dtype=torch.int64).cumsum(dim) - 1
    latest = np.maximum.accumulate(own.where(equal_or_nan(keys, extremes), 0).numpy(), dim)

    def holds_extreme(got: torch.Tensor) -> torch.Tensor:
        got = got.reshape(keys.shape)
        inside = got.clamp(min=0).minimum(own)
        return (got == inside) & equal_or_nan(keys.gather(dim, inside), extremes)

    return delivered(extremes, x.dtype, dtype), Satisfies(Exact(torch.from_numpy(latest)), holds_extreme)
