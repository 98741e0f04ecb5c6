"""Data for recurrent networks: weights under which errors fade, batch sizes, and what training saves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .recurrent_call import Network
from .recurrent_kernel import unrolled


def _tamed(rng: np.random.Generator, weight: Operand) -> torch.Tensor:
    """Each row and column gets a large entry among small ones.

    Under dense weights a bound grows by the root of the width at each step, and soon judges nothing.
    """
    values = weight.wide
    if not weight.numel:
        return values
    values = values / values.nan_to_num(0, 0, 0).square().mean().sqrt().clamp(min=1)
    if weight.rank == 1:
        return values / 2
    rows, columns = weight.shape
    places = np.arange(max(rows, columns))
    scales = torch.full(weight.shape, 0.25 / columns, dtype=torch.float64)
    large = rng.permutation(rows)[places % rows], rng.permutation(columns)[places % columns]
    scales[large] = 0.6 * min(1, rows / columns) ** 0.5
    return values * scales


def _batch_sizes(rng: np.random.Generator, net: Network) -> torch.Tensor:
    """They fall from the whole batch to no less than 1, and add up to the rows of a compact input."""
    sizes = rng.integers(min(1, net.batch), net.batch + 1, net.steps - 1)
    if net.layout == "compact":
        spare = net.sequence.shape[0] - net.batch - len(sizes)
        sizes = (
            1 + rng.multivariate_hypergeometric([net.batch - 1] * len(sizes), spare) if spare else sizes**0
        )
    return torch.tensor([net.batch, *sorted(sizes.tolist(), reverse=True)])


def _fitted(rng: np.random.Generator, net: Network) -> Network:
    net = net._replace(weights=[one.holding(_tamed(rng, one)) for one in net.weights])
    if net.batch_sizes is None:
        return net
    return net._replace(batch_sizes=net.batch_sizes.holding(_batch_sizes(rng, net)))


def _named(
    net: Network, weights: str | Sequence[str], sizes: str, padded: dict[str, Operand]
) -> dict[str, Any]:
    """The page does not say that padding is never read, so it is finite."""
    values = [one.wide for one in net.weights]
    named: dict[str, Any] = {weights: values} if isinstance(weights, str) else dict(zip(weights, values))
    if net.batch_sizes is not None:
        named[sizes] = net.batch_sizes.wide
        if net.layout != "compact":
            named |= {name: net.by_step(one.wide) for name, one in padded.items()}
    return named


def forward(
    rng: np.random.Generator,
    network: Sequence[Any],
    sequence: str,
    weights: str | Sequence[str],
    sizes: str = "",
) -> dict[str, Any]:
    """The further arguments are the names of parameters."""
    net = _fitted(rng, Network(*network))
    return _named(net, weights, sizes, {sequence: net.sequence})


def backward(
    rng: np.random.Generator, network: Sequence[Any], dy: Operand, saved: Sequence[str], sizes: str = ""
) -> dict[str, Any]:
    net = _fitted(rng, Network(*network))
    _, lists = unrolled(frozenset(), net, len(saved) == 7)
    named = _named(net, "params", sizes, {"input": net.sequence, "dy": dy})
    return named | {name: [one.double() for one in kind] for name, kind in zip(saved, lists)}


def activated(_: np.random.Generator, storage: Operand) -> dict[str, torch.Tensor]:
    """Gates in the ranges of their activations."""
    i, f, g, o = storage.wide.tensor_split(4, -1)
    return {"storage": torch.cat([i.sigmoid(), f.sigmoid(), g.tanh(), o.sigmoid()], -1)}
