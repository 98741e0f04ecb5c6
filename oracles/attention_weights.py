"""The softmax of scores that are known within a bound, for attention that is no plain pair of products."""

from typing import NamedTuple

import torch

from aclnn_cts.compare import float_limits

from .attention import softmax_drift
from .cube import Estimate


class Weights(NamedTuple):
    """A device's weight is off by `off`, and besides by the factor `spread`, which a whole row shares."""

    values: torch.Tensor
    off: torch.Tensor
    spread: torch.Tensor
    maximum: Estimate
    total: Estimate

    @property
    def bound(self) -> torch.Tensor:
        return self.off.addcmul(self.values, self.spread)


def softmax(scores: torch.Tensor, errors: torch.Tensor, dtype: str) -> Weights:
    """A hidden key has the score -inf and no error, and a row that has no other gets NaN.

    As in `attention.attend`, the others bear the error of the largest score, and a weight may be rounded to
    the dtype, or flushed there before it is normalised.
    """
    _, normal, epsilon = float_limits(dtype)
    top, place = scores.max(-1, keepdim=True)
    depth, top_error = top - scores, errors.amax(-1, keepdim=True)
    drift = (
        (errors + errors.gather(-1, place)).scatter_(-1, place, 0).add_(softmax_drift(depth) + epsilon / 2)
    )
    shares, most = depth.neg().exp_(), drift.sub_(depth).exp_()
    total = shares.sum(-1, keepdim=True)
    off = torch.where(most < normal, most, most.minimum(total * (normal * epsilon / 2))).add_(most - shares)
    total_off = off.sum(-1, keepdim=True)
    off /= (total - total_off).clamp_(min=0)
    return Weights(
        shares.div_(total),
        off,
        off.sum(-1, keepdim=True),
        Estimate(top, top_error),
        Estimate(total, total_off + (total + total_off) * (2 * top_error).expm1()),
    )
