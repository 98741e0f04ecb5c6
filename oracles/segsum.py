"""The decay matrix of a state-space model, exp(x[j + 1] + ... + x[i]) at [i, j], and its gradient."""

import numpy as np
import torch

from aclnn_cts.compare import Close, Expected, Operand, sum_bound

from .estimate import Estimate, exact, exponential, in_any_arrangement, times

_SHORT = 8


def decays(x: Operand) -> Close:
    terms = x.wide[..., None].expand(*x.shape, x.shape[-1]).tril(-1)
    sums, places = terms.cumsum(-2), torch.arange(x.shape[-1])
    bound = sum_bound(terms.abs().nan_to_num(0, 0, 0).cumsum(-2), (places[:, None] - places).abs(), "FLOAT")
    value, error = exponential(Estimate(sums, bound))
    error.masked_fill_(sums.isposinf() & bound.isfinite(), 0)
    return Estimate(value.tril(), error.tril()).expected()


def slow_decay(rng: np.random.Generator, x: Operand) -> dict[str, torch.Tensor]:
    """Otherwise most results of a long row overflow or underflow."""
    return {"self": x.wide * (_SHORT / x.shape[-1]) ** 0.5 / 2} if x.shape[-1] > _SHORT else {}


def gradient(grad: Operand, decay: Operand) -> Expected:
    """A term meets the additions of its column, and then those of a row."""

    def below_and_left(terms: torch.Tensor) -> torch.Tensor:
        return terms.tril(-1).flip(-2).cumsum(-2).flip(-2).tril(-1).sum(-1)

    terms = times(exact(grad.wide), exact(decay.wide))
    error = sum_bound(below_and_left(terms.most), grad.shape[-1], "FLOAT") + below_and_left(terms.error)
    return in_any_arrangement(Estimate(below_and_left(terms.value), error), grad.shape[:-1])
