"""What a softmax in 16 bits, between products and rescaling in float32, adds to the errors of attention."""

import torch

from aclnn_cts.compare import float_limits

from .attention import finite, score_errors, scores_of, with_finite_operands
from .attention_batch import Batch, Piece
from .cube import Estimate

_SCORE_ROUNDINGS = 3  # the product, the scale, and their product
_EXP_ROUNDINGS = 2
_MOST_SUM_ROUNDINGS = 9  # of a tile's weights, added in pairs
_LSE_ROUNDINGS = 3  # the total, its logarithm, and the sum with the maximum


def _further(batch: Batch, piece: Piece, unseen: torch.Tensor, weights_in: str) -> tuple[torch.Tensor, ...]:
    """For the output and the log-sum-exp.

    Weights w that are off by e in the total too move the output o by sum(w * e * |v - o|), and the
    inequality of Cauchy and Schwarz bounds that with products. They may then be narrowed for the matrix
    unit, before or after the total is taken.
    """
    (largest, normal, epsilon), narrowest = float_limits(batch.dtype), float_limits(weights_in)
    unit, value, scores = epsilon / 2, piece.of_keys(batch.value), scores_of(batch, piece, unseen)
    top, sizes = finite(scores.amax(-1, keepdim=True)), finite(scores).abs()
    shares = (scores - top).exp()
    total = shares.sum(-1, keepdim=True).clamp(min=1)
    weights, count = shares / total, (~unseen).sum(-1, keepdim=True)
    slips = (_SCORE_ROUNDINGS * sizes + finite(top - scores) + _EXP_ROUNDINGS) * unit
    slips += score_errors(batch, piece, unseen) + normal * (abs(batch.scale) + 1)
    if abs(batch.scale) < normal:
        slips += sizes
    top_slip = slips.amax(-1, keepdim=True)
    off = weights * slips.expm1()
    lost = torch.where(shares < narrowest.smallest_normal * (2 * top_slip).exp(), weights + off, 0)
    output = weights @ value

    def spread(by: torch.Tensor) -> torch.Tensor:
        mass = by.sum(-1, keepdim=True)
        squares = by @ value.square() - 2 * output * (by @ value) + output.square() * mass
        return (squares.clamp(min=0) * mass).sqrt()

    summing = (count.clamp(min=1).log2().ceil() + 1).clamp(max=_MOST_SUM_ROUNDINGS) * unit
    narrowing = 0 if weights_in == batch.dtype else narrowest.epsilon / 2
    most, total_off = weights + off, (off + lost).sum(-1, keepdim=True)
    bound = spread(off) + lost @ value.abs() + (lost.sum(-1, keepdim=True) + summing) * output.abs()
    if narrowing:
        bound += narrowing * torch.maximum(most @ value.abs(), spread(most) / (1 - narrowing))
    least = (1 - total_off - summing).clamp(min=0)
    of_logarithm = narrowing - least.log() + _LSE_ROUNDINGS * unit * (top.abs() + total.log() + 1)
    overflows = sizes.amax(-1, keepdim=True) > largest / 2 * min(abs(batch.scale), 1)
    return tuple(one.masked_fill(overflows, torch.inf) for one in (bound / least, of_logarithm))


def widened(batch: Batch, estimates: list[Estimate], weights_in: str) -> list[Estimate]:
    """The output and the log-sum-exp of a softmax in float32, for one in the batch's dtype."""
    tame, further = with_finite_operands(batch), [torch.zeros_like(one.bound) for one in estimates]
    for piece, unseen in batch.pieces():
        for whole, part in zip(further, _further(tame, piece, unseen, weights_in)):
            piece.put(whole, part.nan_to_num(torch.inf, torch.inf))
    return [Estimate(one.values, one.bound + more) for one, more in zip(estimates, further)]
