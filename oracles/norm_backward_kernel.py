"""Gradients of norms in float32, with the rows shared among cores, and the mistakes of their kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, Shape, ceil_div

from .summing_kernel import added, over_cores, without_tail

_TILE = 4096  # elements of a row that the buffer holds at once
_BLOCK = 16


def _mean(planted: Set[str], terms: torch.Tensor) -> torch.Tensor:
    count = terms.shape[1]
    if "mean-misses-last-tile" in planted:
        terms = without_tail(terms, 1, _TILE)
    return added(planted, terms, 1) / (
        ceil_div(count, _BLOCK) * _BLOCK if "mean-counts-padding" in planted else count
    )


def gradients(
    planted: Set[str],
    grad: Operand,
    x: Operand,
    mean: Operand | None,
    rstd: Operand,
    weight: Operand | None,
    mask: Shape = (True, True, True),
) -> tuple[torch.Tensor, ...] | None:
    """Of the input, the weight and the bias. Without a mean it is the RMS norm."""
    if not x.numel:
        return None
    incoming, rows, scale = (one.wide.float().reshape(rstd.numel, -1) for one in (grad, x, rstd))
    centred = rows if mean is None else rows - mean.wide.float().reshape(-1, 1)
    normalised = centred * scale
    weighted = incoming if weight is None else incoming * weight.wide.float().reshape(-1)
    averaged = incoming if "means-without-weight" in planted else weighted
    of_input = weighted - normalised * _mean(planted, averaged * normalised)
    if "variance-term-left-out" in planted:
        of_input = weighted
    if mean is not None and "mean-term-left-out" not in planted:
        of_input = of_input - _mean(planted, averaged)
    of_weight = over_cores(
        planted, incoming * (centred if "weight-gradient-unscaled" in planted else normalised)
    )
    of_bias = over_cores(planted, weighted if "bias-gradient-weighted" in planted else incoming)
    if "bias-gradient-needs-weights" in planted and not mask[1]:
        of_bias = torch.zeros_like(of_bias)
    return of_input * scale, of_weight, of_bias
