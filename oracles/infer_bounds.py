"""What a softmax in FLOAT16, an INT8 cache and a sink add to the errors of attention."""

from functools import partial

import torch

from aclnn_cts.compare import ceil_div, float_limits

from .attention import UNIT, Attended, attend, finite
from .attention_batch import Batch, Piece
from .cube import Estimate
from .infer_call import Part, Scaling
from .quant_codes import is_power_of_two

_HALF = float_limits("FLOAT16")
_HALF_UNIT = _HALF.epsilon / 2
_SCORE_ROUNDINGS = 5  # the product, the scale, their product, the bias, and taking off the maximum
_EXP_ROUNDINGS = 4
_SUM_ROUNDINGS = 8  # of a tile's weights, added in pairs, and the division
_TILE = 128  # the fewest keys after which a device rescales and rounds what it has summed
# To multiply by codes on the integer unit, a row is cut into two INT8 digits of its largest element.
_FIXED_POINT = 2.0**-14
_LARGEST_CODE = 128
_LIBRARY = 16 * UNIT  # for a logarithm or an exponential, and the sum after it


def _fast_score_errors(batch: Batch, piece: Piece) -> torch.Tensor:
    products = (piece.of_queries(batch.query) @ piece.of_keys(batch.key).mT).abs_()
    sizes = products * abs(batch.scale)
    if batch.bias is not None:
        sizes += piece.of_scores(batch.bias.expand(batch.scores_shape)).abs() * max(batch.bias_scale, 1)
    errors = (_SCORE_ROUNDINGS * sizes + _EXP_ROUNDINGS) * _HALF_UNIT
    errors += _HALF.smallest_normal * (abs(batch.scale) + products * (batch.scale < _HALF.smallest_normal))
    return errors.masked_fill_(products.maximum(sizes) > _HALF.largest / 2, torch.inf)


def _reach(values: torch.Tensor, scaling: Scaling, dtype: str) -> torch.Tensor:
    """The size of the code's and the offset's shares, which a device may multiply apart."""
    reach = (scaling.codes(values).abs() + scaling.offset.abs()) * scaling.scale.abs()
    return reach.masked_fill_(reach > float_limits(dtype).largest, torch.inf)


def _key_errors(batch: Batch, scaling: Scaling) -> torch.Tensor:
    """Of each element, and last of all for the query's largest element. Whole offsets add no rounding."""
    (scale, offset), (_, normal, epsilon) = scaling, float_limits(batch.dtype)
    is_exact = is_power_of_two(scale) & (scale.abs() >= normal) & (offset == offset.round())
    is_exact &= offset.abs() <= _LARGEST_CODE
    rounded = _reach(batch.key, scaling, batch.dtype) * (~is_exact * 1.5 * epsilon) + ~is_exact * normal
    cut = scaling.codes(batch.key).abs().sum(-1, keepdim=True) * scale.abs().amax(-1, keepdim=True)
    return torch.cat([rounded, cut * _FIXED_POINT], -1)


def _further_errors(
    is_fast: bool, key_errors: torch.Tensor | None, batch: Batch, piece: Piece
) -> torch.Tensor:
    errors = _fast_score_errors(batch, piece) if is_fast else torch.zeros((), dtype=torch.float64)
    if key_errors is None:
        return errors
    sizes = piece.of_queries(batch.query).abs() * abs(batch.scale)
    return errors + torch.cat([sizes, sizes.amax(-1, keepdim=True)], -1) @ piece.of_keys(key_errors).mT


def _logarithm(attended: Attended, share_off: float) -> Estimate:
    """log(total) + maximum. `share_off` is a further relative error of the total."""
    _, maximum, total = attended
    logarithm = total.values.clamp(min=1).log()
    share = (total.bound / total.values + share_off).clamp(max=1)
    bound = maximum.bound - (-share).log1p() + _LIBRARY * (1 + logarithm + maximum.values.abs())
    return Estimate(logarithm + maximum.values, bound.nan_to_num(torch.inf, torch.inf))


def _with_sink(output: Estimate, logarithm: Estimate, sink: torch.Tensor) -> tuple[Estimate, Estimate]:
    """The sink is one more score, which has no value."""
    off = logarithm.bound + _LIBRARY * (1 + (logarithm.values - sink).abs())
    kept, most = ((logarithm.values + step - sink).sigmoid() for step in (0, off))
    least = (logarithm.values - off - sink).sigmoid()
    bound = output.bound * most + output.values.abs() * torch.maximum(most - kept, kept - least)
    joint = logarithm.values.logaddexp(sink)
    is_wild = ~(sink.abs() < _HALF.largest) | (sink - logarithm.values > 80)  # its weight may overflow
    return (
        Estimate(output.values * finite(kept), bound.masked_fill(is_wild, torch.inf)),
        Estimate(finite(joint), (off + _LIBRARY * joint.abs()).masked_fill(is_wild, torch.inf)),
    )


def attend_part(part: Part, is_fast: bool, sink: torch.Tensor | None) -> list[Estimate]:
    """The output and the log-sum-exp; with a sink, also the log-sum-exp that does not count it."""
    batch, scalings = part.batch, part.scalings
    if not (is_fast or scalings or sink is not None):
        attended = attend(batch)
        return [attended.output, _logarithm(attended, 0)]
    size, keys = batch.value.shape[-1], batch.key.shape[2]
    sizes = _reach(batch.value, scalings[1], batch.dtype) if scalings else batch.value.abs()
    further = partial(_further_errors, is_fast, _key_errors(batch, scalings[0]) if scalings else None)
    attended = attend(batch._replace(value=torch.cat([batch.value, sizes], -1)), further)
    values, bound = (one[..., :size] for one in attended.output)
    mean_size = finite(attended.output.values + attended.output.bound)[..., size:]
    bound = bound.masked_fill(attended.output.bound[..., size:].isinf(), torch.inf)
    all_sizes, limits = batch.for_each_head(sizes.sum(2, keepdim=True)), float_limits(batch.dtype)

    share_off = (_SUM_ROUNDINGS + 2 * ceil_div(keys, _TILE)) * _HALF_UNIT if is_fast else 0
    logarithm = _logarithm(attended, share_off)
    if is_fast:
        bound += share_off * (mean_size + finite(values).abs()) + _HALF.smallest_normal * ceil_div(
            keys, _TILE
        )
        overflows = (mean_size + 1) * attended.total.values > _HALF.largest / 2
        bound.masked_fill_(overflows, torch.inf)
        rounding = 3 * _HALF_UNIT * (logarithm.values.abs() + attended.maximum.values.abs())
        logarithm.bound.add_(rounding).masked_fill_(attended.total.values > _HALF.largest / 2, torch.inf)
    if scalings:
        scale, offset = scalings[1]
        span = ((_LARGEST_CODE + offset.abs()) * scale.abs()).amax(2, keepdim=True)
        first, end = batch.span()
        cut = _FIXED_POINT * (end - first) * batch.for_each_head(span.expand(-1, batch.key.shape[1], -1, -1))
        bound += (
            limits.epsilon * mean_size + limits.smallest_normal + cut / attended.total.values.clamp(min=1)
        )
    results = [Estimate(values, bound), logarithm]
    if sink is not None:
        output, joint = _with_sink(results[0], logarithm, sink)
        # A sink that is taken for the maximum pushes the weights towards underflow.
        lost = torch.minimum(
            mean_size * (logarithm.values - joint.values).exp(), all_sizes * limits.smallest_normal
        )
        output.bound.add_(lost * (sink > attended.maximum.values))
        results = [output, joint, logarithm]
    return [Estimate(one.values, one.bound.nan_to_num(torch.inf, torch.inf)) for one in results]
