"""Data for grouped products: uneven groups, and scales under which one of another expert shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from . import quant_storage as stored
from . import scaled_product_draws as draws
from .grouped_call import (
    CUMULATIVE,
    PAIRS,
    Arguments,
    Members,
    Span,
    bare_sides,
    code_dtype,
    part,
    scaled_weights,
)
from .nibble_product import shift_correction
from .scaled_product import INTEGER_CODES

Fitted = dict[str, list[torch.Tensor]]  # by the field of `Arguments`
_SAMPLED_LINES = 8
_WEIGHT_SCALES = (2.0**-11, 4.0)  # under which FLOAT16 holds every weight as a normal number


def _uneven(rng: np.random.Generator, count: int, length: int, may_fall_short: bool) -> list[int]:
    """Some groups are empty, but seldom the last."""
    if may_fall_short and length > 1 and rng.random() < 0.4:
        length -= int(rng.integers(1, length // 4 + 2))
    shares = (rng.random(count) + 0.1) ** 3 * (rng.random(count) > rng.choice([0, 0.3, 0.5]))
    shares[rng.integers(count)] += 0.2
    sizes = rng.multinomial(max(length - 1, 0), shares / shares.sum())
    sizes[-1 if rng.random() < 0.8 else sizes.argmax()] += length > 0
    return list(map(int, sizes))


def group_list(rng: np.random.Generator, call: Arguments, may_fall_short: bool) -> torch.Tensor:
    assert isinstance(call.group_list, Operand)
    sizes = torch.tensor(
        call.sizes_by_shape or _uneven(rng, call.group_list.shape[0], call.length, may_fall_short)
    )
    if call.list_kind != PAIRS:
        return sizes.cumsum(0) if call.list_kind == CUMULATIVE else sizes
    order = (sizes == 0).long().argsort(stable=True)
    return torch.stack([order, sizes[order]], 1)


def _summable(operand: Operand, depth_axis: int, thinned: bool) -> Operand:
    dtype = code_dtype(operand)
    if (
        operand.shape[depth_axis] < draws.LONG_SUM
        or (dtype in INTEGER_CODES and not thinned)
        or dtype == "INT4"
    ):
        return operand
    lines = draws.exactly_summable(operand.wide.movedim(depth_axis, -1), dtype, thinned)
    return operand.holding(lines.movedim(-1, depth_axis))


def _typical_sum(call: Arguments) -> float:
    x, weight = next(((x, w) for x, w in zip(call.x, call.weight) if x.numel and w.numel), (None, None))
    if x is None or weight is None:
        return 1.0
    rows = stored.codes(part(x, (*[0] * (x.rank - 2), slice(_SAMPLED_LINES))))
    columns = stored.codes(part(weight, (*[0] * (weight.rank - 2), slice(None), slice(_SAMPLED_LINES))))
    return draws.typical_sum(rows, columns.mT)


def _of_weights_alone(
    rng: np.random.Generator, call: Arguments, size: float, symmetric_groups: bool
) -> Fitted:
    """In long sums no weight is rounded: the offsets are whole, and the scales are powers of two."""
    assert call.scale
    is_long = max(one.shape[-1] for one in call.x) >= draws.LONG_SUM
    scales = [draws.varied_scales(rng, one, float(np.clip(size, *_WEIGHT_SCALES))) for one in call.scale]
    fitted = {"scale": [one.abs().log2().round().exp2().copysign(one) if is_long else one for one in scales]}
    if call.offset:
        has_groups = call.scale[0].rank == call.weight[0].rank
        most = 0 if has_groups and symmetric_groups else 40 if call.weight[0].dtype == "INT8" else 4
        offsets = [torch.from_numpy(rng.uniform(-most, most, one.shape)) for one in call.offset]
        fitted["offset"] = [one.round() if is_long else one for one in offsets]
    return fitted


def _scales(rng: np.random.Generator, call: Arguments, typical: float) -> Fitted:
    assert call.scale
    if call.out[0].dtype == "INT32":
        return {"scale": [stored.packed_scales(torch.ones(one.shape)) for one in call.scale]}
    size = (40 if call.out[0].dtype == "INT8" else 2) / typical
    first, *others = call.scale
    tokens, scale = draws.paired_scales(rng, call.token_scale[0] if call.token_scale else None, first, size)
    own_size = draws.typical_size(stored.scales(first.holding(scale)))
    fitted = {"scale": [scale, *(draws.varied_scales(rng, one, own_size) for one in others)]}
    if call.offset:
        fitted["offset"] = [torch.from_numpy(rng.uniform(-3, 3, one.shape)) * own_size for one in call.offset]
    return fitted if tokens is None else fitted | {"token_scale": [tokens]}


def _corrections(call: Arguments, scales: list[torch.Tensor]) -> list[torch.Tensor]:
    assert call.scale
    call = call._replace(scale=[one.holding(values) for one, values in zip(call.scale, scales)])
    is_stacked = call.scene == "stacked"
    each = [
        shift_correction(scaled_weights(call, expert, bare_sides(call, Span(expert, 0, 0))[1]))
        for expert in range(call.weight[0].shape[0] if is_stacked else len(call.weight))
    ]
    return [torch.stack(each)] if is_stacked else each


def _operands(rng: np.random.Generator, members: Members, depth_axis: int, thinned: bool) -> list[Operand]:
    drawn = [stored.with_random_words(rng, one) if one.dtype == "INT32" else one for one in members]
    return [
        one.holding(one.native) if one.dtype == "INT32" else _summable(one, depth_axis, thinned)
        for one in drawn
    ]


def fitted(rng: np.random.Generator, given: Arguments, symmetric_groups: bool = False) -> Fitted:
    """All but the group list. The results come near the size of a floating bias."""
    call = given._replace(x=_operands(rng, given.x, -1, True), weight=_operands(rng, given.weight, -2, False))
    found = {
        name: [one.native for one in new]
        for name, new, old in (("x", call.x, given.x), ("weight", call.weight, given.weight))
        if any(one is not other for one, other in zip(new, old))
    }
    if call.mode == "float":
        return found
    typical = _typical_sum(call)
    if call.mode == "A16":
        return found | _of_weights_alone(rng, call, 2 / typical, symmetric_groups)
    found |= _scales(rng, call, typical) if call.scale else {}
    if call.mode == "A8W4":
        found["bias"] = _corrections(call, found["scale"])
    elif call.bias and call.bias[0].dtype == "INT32":  # an INT32 result gets more digits than float32 has
        size = 2.0**26 if call.out[0].dtype == "INT32" else typical
        found["bias"] = [draws.bias_like(rng, one, size) for one in call.bias]
    return found


def data(
    rng: np.random.Generator, arguments: Sequence[Any], may_fall_short: bool, symmetric_groups: bool
) -> dict[str, Any]:
    call = Arguments(*arguments)
    names = {"bias": "biasOptional", "token_scale": "perTokenScaleOptional"}
    if call.mode in ("A16", "MxA8W4"):
        names |= {"scale": "antiquantScaleOptional", "offset": "antiquantOffsetOptional"}
    else:
        names |= {"scale": "scaleOptional", "offset": "offsetOptional"}
    found: dict[str, Any] = {
        names.get(field, field): values for field, values in fitted(rng, call, symmetric_groups).items()
    }
    if isinstance(call.group_list, Operand):
        found["groupListOptional"] = group_list(rng, call, may_fall_short)
    return found
