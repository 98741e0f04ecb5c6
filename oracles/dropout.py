"""Dropout, and its masks of one bit for each element: the lowest of a byte first, and 1 to keep."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import (
    BitMask,
    Bits,
    Chooser,
    Close,
    EachOf,
    Expected,
    Jointly,
    Operand,
    Shape,
    Tensor,
    ceil_div,
    float_limits,
    rounded,
    roundoff,
)

from .sampling import ENOUGH_DRAWS, chance_slack

_CHANCES = (0.1, 0.1, 0.5, 0.05, 0.2, 0.3, 0.9, 0.01, 0.1, 0.5, 0, 1)
_FEWEST_BITS = 128  # of which anything can be demanded, unless they are certain


def _kept(mask: torch.Tensor, x: Tensor) -> torch.Tensor:
    bits = np.unpackbits(mask.numpy().astype(np.uint8).reshape(-1), count=x.numel, bitorder="little")
    return torch.from_numpy(bits.view(bool)).reshape(x.shape)


def _unchanged(x: Operand) -> Close:
    return Close(x.wide, 0.0, via=x.dtype)


def _zeros(x: Operand) -> Close:
    return Close(torch.zeros(x.shape, dtype=torch.float64), 0.0)


def _scale_error(keep: float, dtype: str) -> float:
    """The chance of keeping, its inverse or both may be rounded to the input's dtype."""
    chance = torch.tensor(keep, dtype=torch.float64)
    inverse = 1 / rounded(chance, dtype)
    factors = torch.stack([inverse, rounded(inverse, dtype), rounded(1 / chance, dtype)])
    # A float32 chance of dropping errs by a roundoff of 1, which weighs more in a small `keep`.
    return (4 + 1 / keep) * roundoff("FLOAT") + float((factors * keep - 1).abs().max())


def _thinning(x: Operand, keep: float) -> Callable[[torch.Tensor], Expected]:
    """What each mask makes of the input."""
    scaled, error = x.wide.div_(keep), _scale_error(keep, x.dtype)
    sizes = scaled.abs()
    may_overflow = ~(sizes <= float_limits(x.dtype).largest / (1 + error))
    bound = sizes.mul_(error)

    def thinned(mask: torch.Tensor) -> Expected:
        kept = _kept(mask, x)
        selected = Close(scaled.where(kept, 0), bound.where(kept, 0), via=x.dtype)
        # A kernel that multiplies by the bit, as PyTorch does, makes NaN of what is not finite.
        if not (spoilt := may_overflow & ~kept).any():
            return selected
        return EachOf(selected, Close(selected.values.masked_fill(spoilt, math.nan), selected.bound, x.dtype))

    return thinned


def masked(x: Operand, mask: Operand, keep: float) -> Expected:
    """Where all or nothing is kept, the mask has no say."""
    if keep in (0, 1):
        return _unchanged(x) if keep else _zeros(x)
    return _thinning(x, keep)(mask.native)


def masked_product(x: Operand, mask: Operand, scale: float) -> Expected:
    """The bit is a factor, so that what is not finite becomes NaN where it is dropped."""
    values = x.wide * _kept(mask.native, x) * scale
    # The scale may be rounded to the input's dtype.
    factor = torch.tensor(scale, dtype=torch.float64)
    error = 2 * roundoff("FLOAT") + (float(abs(rounded(factor, x.dtype) / factor - 1)) if scale else 0)
    return Close(values, values.abs() * error, via=x.dtype)


def dropout(x: Operand, chance: float, mask: Operand, train: bool = True) -> tuple[Expected, Expected]:
    """The output must follow the mask that the target itself gave. Where nothing is drawn, that stays."""
    if not train or chance == 0:
        return _unchanged(x), Bits(mask.bits)
    if chance == 1:
        return EachOf(_zeros(x), Close(x.wide * 0, 0.0)), Bits(mask.bits)
    keep = 1 - chance
    usual, thinned = BitMask.drawn(mask.numel, keep), _thinning(x, keep)
    out = Jointly(thinned(usual), lambda given: thinned(given["maskOut"]))
    return out, BitMask(x.numel, keep, chance_slack(x.dtype), usual)


def random_mask(shape: Shape, chance: float, dtype: str = "FLOAT") -> Expected:
    return BitMask(math.prod(shape), 1 - chance, chance_slack(dtype))


def mask_request(choose: Chooser) -> dict[str, Any]:
    """An ordinary call gets enough bits to show their distribution, and a very short one certain bits."""
    plan = choose.plan
    rank = max([choose.pick((1, 2, 2, 3, 3, 4, 4, 8)), *(-slot.position for slot in plan.sizes)])
    shape = choose.naming("shape").shape(rank)
    if plan.rest in ("small", "plain") and not plan.sizes:
        shape = (shape[0] + ceil_div(ENOUGH_DRAWS, math.prod(shape[1:])), *shape[1:])
    return {"shape": shape, "prob": choose.pick((0, 1) if math.prod(shape) < _FEWEST_BITS else _CHANCES)}


def mask_bits(rng: np.random.Generator, mask: Operand) -> dict[str, torch.Tensor]:
    """Bytes of every value, with a run of full ones and one of empty ones."""
    drawn = rng.integers(0, 256, mask.numel, np.uint8)
    for value in (0, 255) if mask.numel > 64 else ():
        drawn[rng.integers(mask.numel) :][:32] = value
    return {"mask": torch.from_numpy(drawn)}
