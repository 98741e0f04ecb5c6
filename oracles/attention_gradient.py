"""The gradients of attention for one batch, and how far a device may be from them."""

import math
from typing import NamedTuple

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, counted, float_limits, sum_bound

from .attention import (
    UNIT,
    finite,
    score_errors,
    scores_of,
    settled,
    sink_of,
    softmax_drift,
    spoilt_scores,
    with_finite_operands,
)
from .attention_batch import Batch, Piece
from .cube import Estimate

_SAME_FORWARD = 2.0**-6  # how far the logarithm of a saved total may be off, beyond the errors of the scores


class Saved(NamedTuple):
    """The gradient of the output, and what the forward gave: B, N, Sq and then Dv or 1."""

    gradient: torch.Tensor
    output: torch.Tensor
    maximum: torch.Tensor
    total: torch.Tensor


class OtherForwardError(Exception):
    """The saved statistics are not those of these queries and keys."""


def _for_the_matrix_unit(
    size: torch.Tensor, error: torch.Tensor, dtype: str, scale: float = 1
) -> torch.Tensor:
    """The error of values of this size, once they are rounded to the dtype, before or after `scale`."""
    _, normal, epsilon = float_limits(dtype)
    most = size + error
    underflow = (normal * epsilon / 2 + FLOAT32_TINY) / min(abs(scale) or 1, 1)
    return most.clamp(max=underflow).add_(most, alpha=epsilon / 2 + 4 * UNIT).add_(error)


def _terms(
    batch: Batch, saved: Saved, piece: Piece, unseen: torch.Tensor, spoilt: torch.Tensor, as_given: bool
) -> tuple[Estimate, Estimate, Estimate | None]:
    """The weights p, and the scores' gradient p * (dp - mean), each as it may reach the matrix unit; and what
    each query adds to the gradient of a sink, whose dp is 0.

    A device may take the weights from the saved statistics and the mean of dp from the saved output, or
    compute them again, so the distance between the two ways counts as an error.
    """
    gradient, output, maximum, total = map(piece.of_queries, saved)
    value, scores = piece.of_keys(batch.value), scores_of(batch, piece, unseen)
    errors = score_errors(batch, piece, unseen)
    top_error, top = errors.amax(-1, keepdim=True), scores.amax(-1, keepdim=True)
    blind = top.isinf()
    if (sink := sink_of(batch, piece)) is not None:
        sink = sink.masked_fill(blind, -torch.inf)
        scores, top = torch.cat([scores, sink], -1), top.maximum(sink)
        errors, value = pad(errors, (0, 1)), pad(value, (0, 0, 0, 1))
    depth = (maximum if as_given else finite(top)) - scores
    shares = depth.neg().exp_()
    own_total = total if as_given else shares.sum(-1, keepdim=True).masked_fill(blind, 1)
    mismatch = (maximum - top + (total / own_total).log()).abs().masked_fill(blind | spoilt | as_given, 0)
    if not (mismatch <= _SAME_FORWARD + 2 * top_error).all():
        raise OtherForwardError
    weights = shares.div_(own_total)
    drift = softmax_drift(depth).add_(errors).add_(top_error + mismatch + 2 * UNIT * finite(top).abs())
    weight_errors = (drift - depth).exp_().div_(own_total).sub_(weights).abs_()

    changes = gradient @ value.mT
    change_errors = sum_bound(gradient.abs() @ value.abs().mT, value.shape[-1], batch.dtype)
    saved_mean = (gradient * output).sum(-1, keepdim=True)
    mean = saved_mean if as_given else (weights * changes).sum(-1, keepdim=True)
    mean_error = torch.maximum(
        (saved_mean - mean).abs()
        + sum_bound((gradient * output).abs().sum(-1, True), value.shape[-1], batch.dtype),
        (weight_errors * changes.abs()).addcmul_(weights, change_errors).sum(-1, keepdim=True),
    )
    of_sink = None
    if sink is not None:
        # The pages sum p * dp anew for it, and by then p may be rounded.
        rounded = _for_the_matrix_unit(weights, torch.zeros_like(weights), batch.dtype)
        off = mean_error + (rounded * changes.abs()).sum(-1, keepdim=True)
        share, share_error = weights[..., -1:], weight_errors[..., -1:] + FLOAT32_TINY
        size = share * (weights * changes.abs()).sum(-1, keepdim=True)
        summing = sum_bound(size, math.prod(batch.scores_shape[::2]) + scores.shape[-1], batch.dtype)
        of_sink = Estimate(-share * mean, share_error * mean.abs() + (share + share_error) * off + summing)
    weight_errors = _for_the_matrix_unit(weights, weight_errors, batch.dtype)
    slopes = changes.sub_(mean)
    errors = (weight_errors * slopes.abs()).addcmul_(weights + weight_errors, change_errors.add_(mean_error))
    slopes *= weights
    errors = _for_the_matrix_unit(slopes.abs(), errors, batch.dtype, batch.scale)
    keys = slice(unseen.shape[-1])
    return (
        Estimate(weights[..., keys], weight_errors[..., keys]),
        Estimate(slopes[..., keys], errors[..., keys]),
        of_sink,
    )


def _product(left: Estimate, right: torch.Tensor, terms: int, scale: float = 1) -> Estimate:
    """Part of a sum of so many `terms` in float32."""
    errors = left.bound.add(left.values.abs(), alpha=(counted(terms) + 4) * UNIT)
    flushed = (right.shape[-2] + 2) * FLOAT32_TINY * max(abs(scale), 1)
    return Estimate(left.values @ right * scale, errors @ right.abs() * abs(scale) + flushed)


def _spoilt_heads(batch: Batch, saved: Saved) -> torch.Tensor:
    """B, Nkv, 1, 1: where something is not finite, or may overflow. Hidden terms are multiplied by 0."""
    gradient, output, key, value, query = (
        one.abs().reshape(*batch.key.shape[:2], -1).amax(-1)
        for one in (saved.gradient, saved.output, batch.key, batch.value, batch.query)
    )
    slope = 2 * gradient * value.maximum(output) * batch.value.shape[-1] * max(abs(batch.scale), 1)
    reach = (slope * (key + query + 1) + gradient) * batch.group * batch.query.shape[2]
    in_scores = spoilt_scores(batch).reshape(*batch.key.shape[:2], -1).any(-1)
    return (~(reach < FLOAT32_MAX / 2) | in_scores)[..., None, None]


def gradients(batch: Batch, saved: Saved, as_given: bool = False) -> tuple[Estimate, ...]:
    """Those of query, key, value and any sink. `as_given` takes statistics that need not be the right ones.

    A query that sees no key has no softmax, and so spoils its keys' gradients unless its own is 0.
    """
    tame, tame_saved = with_finite_operands(batch), Saved(*map(finite, saved))
    operands = tame.query, tame.key, tame.value
    dq, dk, dv = results = [Estimate(*torch.zeros(2, *one.shape, dtype=torch.float64)) for one in operands]
    spoilt, blind = _spoilt_heads(batch, saved), torch.ones_like(saved.total, dtype=torch.bool)
    dq_nan, dk_nan, dv_nan = (torch.zeros(one.shape, dtype=torch.bool) for one in operands)
    nan_rows = saved.gradient.isnan() | batch.query.isnan().any(-1, keepdim=True)
    has_nan, sharing = bool(nan_rows.any()), batch.group * batch.query.shape[2]
    too_large = float_limits(batch.dtype).largest / max(abs(batch.scale), 1)
    overflows = torch.zeros_like(spoilt)
    by_query = Estimate(*torch.zeros(2, *saved.total.shape, dtype=torch.float64))
    for piece, unseen in batch.pieces():
        heads = piece.sequences, piece.key_heads
        weights, slopes, of_sink = _terms(tame, tame_saved, piece, unseen, spoilt[heads], as_given)
        for whole, part in zip(by_query, of_sink or ()):
            piece.put(whole, part)
        for one in (weights, slopes):
            overflows[heads] |= ~((one.values.abs() + one.bound).amax((2, 3), keepdim=True) < too_large)
        for whole, part in zip(
            dq, _product(slopes, piece.of_keys(tame.key), batch.key.shape[2], batch.scale)
        ):
            piece.put(whole, part)
        for sums, left, right, scale in (
            (dk, slopes, tame.query, batch.scale),
            (dv, weights, tame_saved.gradient, 1),
        ):
            turned = Estimate(left.values.mT, left.bound.mT)
            for whole, part in zip(sums, _product(turned, piece.of_queries(right), sharing, scale)):
                piece.of_keys(whole).add_(part)
        piece.put(blind, unseen.all(-1, keepdim=True))
        if has_nan:
            reached = (~unseen).mT.float() @ piece.of_queries(nan_rows).float() > 0
            piece.of_keys(dv_nan).logical_or_(reached)
            piece.of_keys(dk_nan).logical_or_(reached.any(-1, keepdim=True))
    dq_nan |= nan_rows.any(-1, keepdim=True) & ~blind
    leaks = (blind & (saved.gradient != 0)).reshape(*batch.key.shape[:2], -1).any(-1)[..., None, None]
    spoilt = spoilt | overflows
    free = batch.for_each_head(spoilt) | blind, spoilt | leaks, spoilt | leaks
    of_operands = tuple(map(settled, results, free, (dq_nan, dk_nan, dv_nan)))
    if batch.sink is None:
        return of_operands
    dsink = Estimate(*(one.sum((0, 2, 3)) for one in by_query))
    return *of_operands, settled(dsink, batch.for_each_head(spoilt | leaks).any(0).flatten())
