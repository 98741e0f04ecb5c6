"""Softmax attention of one batch, with its statistics, and how far a device may be from them."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch.nn.functional import pad

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, counted, float_limits, roundoff, sum_bound

from .attention_batch import Batch, Piece
from .cube import Estimate

UNIT = roundoff("FLOAT")
_LIBRARY = 8  # roundoffs allowed to one exp or division: four ulps
_SCALING = 4  # roundoffs for the scale itself and its products, which may be with query and key apart

FurtherErrors = Callable[[Batch, Piece], torch.Tensor]  # of the scores, in a mode that is less exact


class Attended(NamedTuple):
    """B, N, Sq and then Dv or 1. Nothing is demanded of a query that sees no key."""

    output: Estimate
    maximum: Estimate  # of the scores, scaled and biased
    total: Estimate  # of exp(score - maximum)


def finite(values: torch.Tensor) -> torch.Tensor:
    return values.nan_to_num(0, 0, 0)


def with_finite_operands(batch: Batch) -> Batch:
    bias = None if batch.bias is None else finite(batch.bias)
    sink = None if batch.sink is None else finite(batch.sink)
    return batch._replace(
        query=finite(batch.query), key=finite(batch.key), value=finite(batch.value), bias=bias, sink=sink
    )


def sink_of(batch: Batch, piece: Piece) -> torch.Tensor | None:
    return None if batch.sink is None else piece.of_queries(batch.sink.expand(*batch.query.shape[:3], 1))


def scores_of(batch: Batch, piece: Piece, unseen: torch.Tensor) -> torch.Tensor:
    scores = (piece.of_queries(batch.query) * batch.scale) @ piece.of_keys(batch.key).mT
    if batch.bias is not None:
        scores += piece.of_scores(batch.bias.expand(batch.scores_shape)) * batch.bias_scale
    return scores.masked_fill_(unseen, -torch.inf)


def score_errors(batch: Batch, piece: Piece, unseen: torch.Tensor) -> torch.Tensor:
    """Those of a sum in float32, which may start from the bias."""
    magnitude = (piece.of_queries(batch.query) * batch.scale).abs() @ piece.of_keys(batch.key).abs().mT
    if batch.bias is not None:
        magnitude += (piece.of_scores(batch.bias.expand(batch.scores_shape)) * batch.bias_scale).abs()
    terms = batch.query.shape[-1] + _SCALING
    flushed = sum_bound(torch.zeros((), dtype=torch.float64), terms, batch.dtype) * abs(batch.scale)
    return sum_bound(magnitude, terms, batch.dtype).add_(flushed).masked_fill_(unseen, 0)


def softmax_drift(depth: torch.Tensor) -> torch.Tensor:
    """The relative error that float32 adds to the weight of a score so far below the largest.

    Taking the largest off rounds by the size of the difference. A tiled kernel rescales what it has summed,
    and with the sums themselves that makes at most two roundoffs a key.
    """
    return finite(depth).mul_(3 * UNIT).add_((2 * counted(depth.shape[-1]) + 4 * _LIBRARY) * UNIT)


def spoilt_scores(batch: Batch) -> torch.Tensor:
    """B, N, Sq, 1: the queries of which some score may not be finite in float32.

    A kernel may hide a key by adding to its score, so this can come from any key.
    """
    largest = batch.for_each_head(batch.key.abs().amax(2, keepdim=True))
    reach = (batch.query.abs() * largest).sum(-1, keepdim=True) + batch.query.abs().amax(-1, keepdim=True)
    if batch.bias is not None:
        reach = reach + batch.bias.abs().amax(-1, keepdim=True)
    if batch.sink is not None:
        reach = reach + batch.sink.abs()
    return ~(reach * max(abs(batch.scale), abs(batch.bias_scale), 1) < FLOAT32_MAX / 2)


def _attend(
    batch: Batch, piece: Piece, unseen: torch.Tensor, further: FurtherErrors | None
) -> tuple[tuple[torch.Tensor, ...], ...]:
    """The values and the bound of each result.

    Only differences of scores matter, so the largest is taken as exact, and the others bear its error. A
    weight is rounded to the dtype for the matrix unit. Before it is normalised it may be flushed there, and
    afterwards it underflows gradually. Weights that are off by e move the output by at most
    sum(e * (|v| + |output|)) over their sum.
    """
    _, normal, epsilon = float_limits(batch.dtype)
    scores, errors = scores_of(batch, piece, unseen), score_errors(batch, piece, unseen)
    if further:
        errors.add_(further(batch, piece)).masked_fill_(unseen, 0)
    value = piece.of_keys(batch.value)
    if (sink := sink_of(batch, piece)) is not None:
        scores = torch.cat([scores, sink.masked_fill(unseen.all(-1, keepdim=True), -torch.inf)], -1)
        errors, value = pad(errors, (0, 1)), pad(value, (0, 0, 0, 1))
    top, place = scores.max(-1, keepdim=True)
    top_error = errors.amax(-1, keepdim=True)
    depth = top - scores
    drift = (
        (errors + errors.gather(-1, place))
        .scatter_(-1, place, 0)
        .add_(softmax_drift(depth))
        .add_(epsilon / 2)
    )
    shares, most, least = depth.neg().exp_(), (drift - depth).exp_(), (drift + depth).neg_().exp_()
    total = shares.sum(-1, keepdim=True)
    underflow = torch.where(most < normal, most, most.minimum(total * (normal * epsilon / 2)))
    off = (most - shares).add_(underflow)
    total_off = off.sum(-1, keepdim=True)

    output = shares @ value / total
    bound = (off @ value.abs() + total_off * output.abs()) / (least - underflow).clamp_(min=0).sum(-1, True)
    # The total is relative to the device's own maximum, which may belong to another key.
    total_bound = total_off + (total + total_off) * (2 * top_error).expm1()
    return (output, bound + (value.shape[2] + 2) * FLOAT32_TINY), (top, top_error), (total, total_bound)


def _nan_outputs(batch: Batch, piece: Piece, unseen: torch.Tensor) -> torch.Tensor:
    in_scores = piece.of_queries(batch.query).isnan().any(-1, keepdim=True)
    in_scores = in_scores | piece.of_keys(batch.key).isnan().any(-1)[:, :, None]
    if batch.bias is not None:
        in_scores |= piece.of_scores(batch.bias.expand(batch.scores_shape)).isnan()
    in_values = (~unseen).float() @ piece.of_keys(batch.value).isnan().float() > 0
    return (in_scores & ~unseen).any(-1, keepdim=True) | in_values


def unknown(shape: tuple[int, ...]) -> Estimate:
    """Nothing is demanded of it, until parts are put in."""
    return Estimate(
        torch.zeros(shape, dtype=torch.float64), torch.full(shape, torch.inf, dtype=torch.float64)
    )


def settled(estimate: Estimate, spoilt: torch.Tensor, is_nan: torch.Tensor | None = None) -> Estimate:
    """Free where it is spoilt or has no bound, unless it must be NaN."""
    values = finite(estimate.values)
    bound = estimate.bound.masked_fill(spoilt | estimate.bound.isnan(), torch.inf)
    if is_nan is None:
        return Estimate(values, bound)
    return Estimate(values.masked_fill(is_nan, torch.nan), bound.masked_fill(is_nan, 0))


def attend(batch: Batch, further: FurtherErrors | None = None) -> Attended:
    """A kernel may multiply a hidden value by 0, so an infinity, or a sum that overflows, spoils an output
    from any place. Only a NaN that is attended to must come out.
    """
    rows, tame = batch.query.shape[:3], with_finite_operands(batch)
    output, maximum, total = results = [unknown((*rows, size)) for size in (batch.value.shape[-1], 1, 1)]
    spoilt = spoilt_scores(batch)
    spoilt_output = spoilt | batch.for_each_head(~(batch.value.abs().sum(2, keepdim=True) < FLOAT32_MAX / 2))
    is_nan, may_be_nan = torch.zeros_like(spoilt_output), bool(spoilt_output.any())
    for piece, unseen in batch.pieces():
        for estimate, (values, bound) in zip(results, _attend(tame, piece, unseen, further)):
            piece.put(estimate.values, values)
            piece.put(estimate.bound, bound)
        if may_be_nan:
            piece.put(is_nan, _nan_outputs(batch, piece, unseen))
    blind = maximum.values.isinf()
    return Attended(
        settled(output, spoilt_output | blind, is_nan),
        *(settled(one, spoilt | blind) for one in (maximum, total)),
    )
