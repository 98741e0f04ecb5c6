"""Whether tensors are equal, close, or hold a number, and data on which either answer is likely."""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    EachOf,
    Exact,
    Expected,
    Operand,
    Scalar,
    fits,
    floated,
    is_float,
    is_floating,
    rounded,
    roundoff,
)

from .promoted import Reading, by_any_reading, reading

# Distances from the other element, in allowances.
_DISTANCES = (0, 0, 0.5, 0.9, 0.999, 1, 1.001, 1.1, 1.5, 3)


def equal(x: Operand, y: Operand, dtype: str) -> Exact:
    if x.shape != y.shape:
        return Exact(torch.tensor(False))
    r = reading(dtype, x, y)
    return Exact(torch.eq(*r.values).all(), free=r.lost.any(), arithmetic=True)


def _one_place(rng: np.random.Generator, count: int) -> int:
    """Often at an end, where a kernel has its odd tile."""
    return int(rng.choice([0, count - 1, count - 1, *rng.integers(count, size=2)]))


def nearly_equal(rng: np.random.Generator, x: Operand, y: Operand) -> dict[str, torch.Tensor]:
    """The same elements in both, of which one may then differ in its last bit."""
    if x.numel != y.numel or not x.numel:
        return {}
    shared = x.wide
    if x.dtype != y.dtype:
        both = rounded(rounded(shared, y.dtype), x.dtype)
        is_held = (rounded(both, y.dtype) == both) & (both.isfinite() == shared.isfinite())
        shared = torch.where(is_held | shared.isnan(), both, torch.ones_like(both))
    elements = y.holding(shared).array.copy()
    if rng.random() < 0.5:
        elements.reshape(-1).view(f"u{elements.itemsize}")[_one_place(rng, y.numel)] ^= 1
    return {"self": shared, "other": Operand(y, elements).wide}


def is_close(x: Operand, y: Operand, rtol: float, atol: float, equal_nan: bool) -> Expected:
    """The tolerances are real, so integers are compared as FLOAT."""
    r = reading(floated(x), x, y)
    left, right = torch.broadcast_tensors(x.wide.double(), y.wide.double())
    distance, share = (left - right).abs(), rtol * right.abs()
    limit = atol + share
    # Each step may round to the promoted dtype, and each tolerance to float32 on its way to the kernel.
    doubt = (3.01 * r.unit + roundoff("FLOAT")) * limit + r.unit * distance + 3 * r.tiny
    doubt = doubt + (r.values[0] - left).abs().nan_to_num(0) + (r.values[1] - right).abs().nan_to_num(0) * 2
    given = torch.tensor([rtol, atol], dtype=torch.float64)
    if 0 < rtol < r.tiny:
        doubt = doubt + share
    if torch.equal(rounded(rounded(given, "FLOAT"), r.dtype), given):
        # A tie that no step rounds is within the tolerance.
        steps = torch.stack([left, right, distance, share, limit])
        is_exact = (rounded(steps, r.dtype) == steps) & ((steps == 0) | (steps.abs() >= r.tiny))
        doubt = doubt.masked_fill(is_exact.all(0), 0)
    is_finite = left.isfinite() & right.isfinite()
    alike = (x.wide == y.wide) | (left.isnan() & right.isnan() & equal_nan)
    free = is_finite & ~alike & r.overflows(limit)
    return EachOf(
        *(
            Exact(alike | (is_finite & (distance <= limit + side * doubt)), free=free, arithmetic=True)
            for side in (0, -1, 1)
        )
    )


def about_the_limit(
    rng: np.random.Generator, x: Operand, y: Operand, rtol: float, atol: float
) -> dict[str, torch.Tensor]:
    """Two elements in three of `x` lie near the edge of what is close to `y`, or equal it."""
    if x.shape != torch.broadcast_shapes(x.shape, y.shape):
        return {}
    centre = y.wide.expand(x.shape)
    times = torch.from_numpy(np.array(rng.choice(_DISTANCES, x.shape) * rng.choice([-1.0, 1.0], x.shape)))
    moved = centre.double() + times * (atol + rtol * centre.double().abs())
    near = x.holding(moved if is_float(x) else moved.round().clamp(-(2.0**62), 2.0**62).long()).wide
    near = torch.where(near.isfinite() & (times != 0), near, centre)
    return {"self": torch.where(torch.from_numpy(np.array(rng.random(x.shape) < 2 / 3)), near, x.wide)}


def is_among(number: Scalar, x: Operand, invert: bool, dtypes: Sequence[str]) -> Expected:
    def expect(r: Reading) -> Expected:
        return Exact(torch.eq(*r.values).any() ^ invert, free=r.lost.any(), arithmetic=True)

    return by_any_reading(dtypes, (x, number), expect)


def at_most_once(rng: np.random.Generator, number: Scalar, x: Operand) -> dict[str, torch.Tensor]:
    """Elements among which the number comes once or never."""
    if not x.numel or not fits(number.value, x):
        return {}
    elements = x.wide.reshape(-1)
    value = number.value if is_floating(x) else int(number.value.real)
    sought = rounded(torch.from_numpy(np.array(value)), x.dtype)
    elements[elements == sought] = not number.value
    if rng.random() < 0.6:
        elements[_one_place(rng, x.numel)] = sought
    return {"testElements": elements.reshape(x.shape)}
