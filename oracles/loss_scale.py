"""The scaling of a loss in training with mixed precision."""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    Bits,
    Close,
    Exact,
    Expected,
    OneOf,
    Operand,
    Scalar,
    float_limits,
    integer_range,
    rounded,
    roundoff,
)

from .binary import multiply


def unscaled(grads: Sequence[Operand], found: Operand, inverse: Operand) -> tuple[list[Expected], Expected]:
    factor = Scalar(inverse.wide.item(), "FLOAT")
    is_clean = all(one.wide.isfinite().all() for one in grads)
    flag = Bits(found.bits) if is_clean else Exact(torch.ones_like(found.wide))
    return [multiply(one, factor, ["FLOAT"], one) for one in grads], flag


def one_overflow(
    rng: np.random.Generator, grads: Sequence[Operand], may_overflow: bool
) -> dict[str, torch.Tensor | list[torch.Tensor]]:
    """Half of the calls get a single element that is not finite, often the last of its member."""
    members = [one.wide.clone() for one in grads]
    filled = [one for one in members if one.numel()]
    if may_overflow and filled and rng.integers(2):
        choices = [filled[-1], max(filled, key=torch.numel), filled[int(rng.integers(len(filled)))]]
        flat = choices[int(rng.integers(len(choices)))].view(-1)
        flat[-1 if rng.integers(2) else int(rng.integers(len(flat)))] = float(
            rng.choice([np.inf, -np.inf, np.nan])
        )
    inverse = rng.choice([2.0**-16, 2.0**-7, 0.5, 1, 1 / 3, 3.1])
    if grads[0].dtype == "FLOAT16":  # whose results would be subnormal
        inverse = max(inverse, 2.0**-4)
    return {
        "scaledGrads": members,
        "foundInf": torch.tensor(rng.choice([0.0, 0.0, 0.0, 1.0, -1.0])),
        "invScale": torch.tensor(inverse),
    }


def updated(
    scale: Operand, tracker: Operand, found: Operand, growth: float, backoff: float, interval: int
) -> tuple[Expected, Expected]:
    def scaled(factor: float) -> Close:
        """The factor is rounded to float32, and so is the product."""
        product = scale.wide * factor
        return Close(product, 2.01 * roundoff("FLOAT") * product.abs())

    kept, reset = Exact(scale.wide, arithmetic=True), Exact(torch.zeros_like(tracker.wide), arithmetic=True)
    if found.wide.item() != 0:
        return scaled(backoff), reset
    if (steps := tracker.wide + 1).item() != interval:
        return kept, Exact(steps, free=steps > integer_range("INT32")[1], arithmetic=True)
    grown = scaled(growth)
    margin = 4 * roundoff("FLOAT")
    fits = {bool(rounded(grown.values * (1 + off), scale.dtype).isfinite()) for off in (-margin, margin)}
    return OneOf([grown if one else kept for one in sorted(fits)]), reset


def at_a_turn(rng: np.random.Generator, scale: Operand, interval: int) -> dict[str, torch.Tensor]:
    """A count at or near the interval, and now and then a scale that cannot grow."""
    usual = [1024.0, 2.0**14, 1.0, 3.0, abs(scale.wide.item()), float_limits(scale.dtype).largest]
    counts = [interval - 1, interval - 1, interval - 1, max(interval - 2, 0), 0, min(interval, 2**31 - 2)]
    return {
        "currentScale": torch.tensor(rng.choice(usual)),
        "growthTracker": torch.tensor(rng.choice(counts)),
        "foundInf": torch.tensor(rng.choice([0.0] * 6 + [1.0, 2.0, -0.5])),
    }
