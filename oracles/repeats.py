"""Slices that are each repeated as often as a tensor of counts says, and the gradient of that."""

import numpy as np
import torch

from aclnn_cts.compare import Bits, Close, Exact, NoDataError, Operand, Shape, Undefined, Unsafe

from .accumulate import summed_at
from .indexing import overlaps_itself

_MISCOUNTED = Unsafe("repeats does not add up to the size that the call gives")


def adding_up(rng: np.random.Generator, repeats: Operand, slices: int, total: int) -> dict[str, torch.Tensor]:
    """Counts that are about equal, that vary with zeros among them, or that a few slices take."""
    if repeats.numel < 2 or overlaps_itself(repeats):
        if slices and total % slices:
            raise NoDataError("counts that share their address cannot add up to this size")
        return {"repeats": torch.full(repeats.shape, total // slices if slices else 2)}
    shares = rng.dirichlet(np.full(slices, rng.choice([100, 1, 1, 0.2])))
    counts = np.floor(shares * total).astype(np.int64)
    return {"repeats": torch.from_numpy(counts + rng.multinomial(total - counts.sum(), shares))}


def _sources(repeats: Operand, slices: int, total: int) -> torch.Tensor | None:
    """For each place of the result, the slice that it repeats."""
    counts = repeats.wide.reshape(-1).expand(slices)
    if (counts < 0).any() or (counts > total).any() or counts.sum() != total:
        return None
    return torch.searchsorted(counts.cumsum(0), torch.arange(total), right=True)


def interleave(x: Operand, repeats: Operand, dim: int | None, total: int) -> Bits | Undefined:
    """Without `dim`, the slices are the elements."""
    bits, axis = (x.bits.reshape(-1), 0) if dim is None else (x.bits, dim)
    sources = _sources(repeats, bits.shape[axis], total)
    return _MISCOUNTED if sources is None else Bits(bits.index_select(axis, sources))


def interleave_evenly(x: Operand, repeats: int) -> Bits:
    return Bits(x.bits.reshape(-1, 1).expand(-1, repeats).reshape(-1))


def numbers(repeats: Operand, total: int) -> Exact | Undefined:
    sources = _sources(repeats, repeats.numel, total)
    return _MISCOUNTED if sources is None else Exact(sources)


def backward(gradient: Operand, repeats: Operand, axis: int, slices: int, shape: Shape) -> Close | Undefined:
    sources = _sources(repeats, slices, gradient.shape[axis])
    return _MISCOUNTED if sources is None else summed_at(gradient.wide, axis, sources, slices, shape)
