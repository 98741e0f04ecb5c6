"""Checks of a training run's health: whether two tensors agree, and whether a gradient's norm has leapt."""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Expected, OneOf, Operand, Question, Undefined, Unsafe, float_limits

_DIFFERENT = 503
_NO_CODES = Undefined("the page gives no codes for the result")
_RESTARTS = Unsafe("a fault of the first level would interrupt the device")
_PRINTING = Question("a check that prints its value", ["updates its state", "leaves its state"])


def compared(golden: Operand, real: Operand) -> Expected:
    """The page does not say whether bits or values are compared."""
    by_value, by_bits = torch.equal(golden.wide, real.wide), torch.equal(golden.bits, real.bits)
    options = (
        Exact(torch.tensor(0 if same else _DIFFERENT), arithmetic=True) for same in (by_value, by_bits)
    )
    return OneOf(options, Question("what is compared", ["values", "bits"]))


def nearly_alike(rng: np.random.Generator, golden: Operand) -> dict[str, torch.Tensor]:
    """A copy, in which mostly one element differs: the first, the last or any."""
    values = golden.wide.flatten()
    if golden.numel and rng.random() < 0.6:
        place = int(rng.choice([0, -1, int(rng.integers(golden.numel))]))
        nudged = values[place] * (1 + 2 * float_limits(golden.dtype).epsilon)
        values[place] = nudged if rng.random() < 0.3 else float(values[place] != 1)
    return {"realdata": values}


def _updated(new: Exact, old: Operand, level: int) -> Expected:
    return OneOf([new, Bits(old.bits)], _PRINTING) if level == 3 else new


def silent_check(
    value: Operand, grad: Operand, history: Operand, step: Operand, limit: float, level: int
) -> tuple[Any, ...]:
    """The history is the last, the least and the greatest value. The first step may start it anew."""
    now, (_, least, most) = value.wide.reshape(()), history.wide
    if level != 1 and not now.abs() <= limit:
        return (_RESTARTS,) * 4
    is_open = torch.tensor([False, True, True]) & (step.wide == 0) | ~now.isfinite()
    new = Exact(torch.stack([now, least.minimum(now), most.maximum(now)]), free=is_open)
    return (
        Bits(grad.bits),
        _updated(new, history, level),
        _updated(Exact(step.wide + 1), step, level),
        _NO_CODES,
    )


def silent_check_v2(
    value: Operand, mean: Operand, grad: Operand, step: Operand, limit: float, level: int
) -> tuple[Any, ...]:
    if level != 1 and not value.wide.abs() <= mean.wide * limit:
        return (_RESTARTS,) * 4
    counted = _updated(Exact(step.wide + 1), step, level)
    return Undefined("the page gives no formula for the mean"), Bits(grad.bits), counted, _NO_CODES


def _alarming(rng: np.random.Generator) -> torch.Tensor:
    return torch.tensor(rng.choice([0.5, 3, 40, 3e4, 3e4, 3e6]))


def calm_history(rng: np.random.Generator, level: int) -> dict[str, torch.Tensor]:
    """Only a check that merely logs gets a value that may be a fault."""
    least, last, most = rng.uniform((1, 4, 7), (3, 6, 9))
    value = _alarming(rng) if level == 1 else torch.tensor(rng.uniform(0.5, 12))
    return {"val": value, "sfdaRef": torch.tensor([last, least, most])}


def calm_mean(rng: np.random.Generator, level: int) -> dict[str, torch.Tensor]:
    value = _alarming(rng) if level == 1 else torch.tensor(rng.uniform(0.5, 12))
    return {"val": value, "max": value, "avgRef": torch.tensor(rng.uniform(1, 9))}
