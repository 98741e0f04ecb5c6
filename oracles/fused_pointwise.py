"""Two or three elementwise steps in one operator."""

import math

import numpy as np
import torch

from aclnn_cts.compare import Close, EachOf, Exact, Expected, Operand, Scalar, Undefined

from . import gated
from .binary import scaled_sum
from .estimate import UNIT, Estimate, exact, held_in, plus, times
from .promoted import by_any_reading


def _rectified(total: Expected) -> Expected:
    if isinstance(total, EachOf):
        return EachOf(*map(_rectified, total.options), question=total.question)
    if isinstance(total, Exact):
        return Exact(total.values.clamp(min=0), total.via, total.free, total.arithmetic)
    assert isinstance(total, Close)
    bound = torch.where(total.values + total.bound < 0, 0, total.bound)
    return Close(total.values.clamp(min=0), bound, total.via, total.free)


def add_relu(x: Operand, y: Operand, alpha: Scalar, dtype: str, out: Operand) -> Expected:
    return by_any_reading([dtype], (x, y, alpha), lambda r: _rectified(scaled_sum(r, 1, out)))


def gelu_mul(x: Operand, approximate: bool) -> Close:
    return gated.geglu(x, -1, approximate, activates_left=True)[0]


def fatrelu_mul(x: Operand, threshold: Operand) -> Expected | Undefined:
    """The threshold itself passes. NaN is neither below it nor above, so it may pass or give 0."""
    (gate, linear), limit = gated.halves(x.wide, -1), threshold.wide.reshape(())
    if not limit.isfinite():
        return Undefined("the threshold is not finite")
    gates = torch.where(gate < limit, 0, gate), torch.where(gate >= limit, gate, 0)
    return EachOf(*(Close(one * linear, (one * linear).abs().nan_to_num(0, 0) * UNIT) for one in gates))


def threshold_among_gates(
    rng: np.random.Generator, x: Operand, threshold: Operand
) -> dict[str, torch.Tensor]:
    """Often it is the first gate, which shows a comparison that is strict."""
    first = float(x.wide.flatten()[0]) if x.numel else 0.0
    limit = rng.choice([first if math.isfinite(first) else 0, 0.01, 0, -0.5], p=[0.5, 0.3, 0.1, 0.1])
    return {"threshold": torch.full(threshold.shape, limit, dtype=torch.float64)}


def split_heads(qkv: Operand, bias: Operand, heads: int) -> tuple[Close, ...]:
    """The query's sum may be rounded to its dtype before it is scaled."""
    width = bias.numel // (3 * heads)
    total = plus(exact(qkv.wide), exact(bias.wide))
    values, errors = (part.unflatten(2, (3, heads, width)).permute(2, 0, 3, 1, 4) for part in total)
    query, key, value = map(Estimate, values, errors)
    factor = exact(width**-0.5).value
    scaled = times(held_in(query, qkv.dtype), Estimate(factor, factor * (8 * UNIT)))
    return tuple(one.expected() for one in (scaled, key, value))
