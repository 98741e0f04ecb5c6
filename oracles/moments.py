"""The mean and the sum of squared deviations, for variances and normalisation."""

from typing import NamedTuple

import torch

from aclnn_cts.compare import (
    FLOAT32_MAX,
    FLOAT32_TINY,
    counted,
    roundoff,
    sum_bound,
)

from .accumulate import finite_size


class Moments(NamedTuple):
    mean: torch.Tensor
    mean_bound: torch.Tensor
    squares: torch.Tensor
    below: torch.Tensor  # how far the squares may fall short
    above: torch.Tensor  # and how far they may exceed; infinite if they may overflow


def moments(x: torch.Tensor, axes: tuple[int, ...]) -> Moments:
    """By any method that is stable, which E[x^2] - E[x]^2 is not. The axes are kept.

    Twice a sum's bound covers a running mean too. Two passes add n times the square of the mean's error.
    Welford's single pass errs by up to n roundoffs of sqrt(squares * sum(x^2)), which also covers adding
    the squares (Chan, Golub and LeVeque, 1983).
    """
    count = torch.Size(x.shape[axis] for axis in axes).numel()
    mean = x.mean(axes, keepdim=True)
    mean_bound = 2 * sum_bound(finite_size(x).sum(axes, keepdim=True), count, "FLOAT") / max(count, 1)
    squares = (x - mean).square().sum(axes, keepdim=True)
    scale = (squares * x.square().sum(axes, keepdim=True)).sqrt()
    below = (counted(count) + 6) * (scale * roundoff("FLOAT") + FLOAT32_TINY)
    above = below + count * mean_bound**2
    return Moments(
        mean, mean_bound, squares, below, above.masked_fill(2 * (squares + above) >= FLOAT32_MAX, torch.inf)
    )
