"""Unpooling and its gradient."""

import math
from typing import Any

import torch
import torch.nn.functional as F

from aclnn_cts.compare import Bits, Chooser, Expected, Operand, Satisfies, Shape

from .moving import moved
from .reduce import moved_whole


def scattered(x: Operand, indices: torch.Tensor, shape: Shape, axes: int) -> Satisfies:
    """Into the last axes of `shape`. An index just past them is dropped."""
    planes, places = math.prod(shape[:-axes]), math.prod(shape[-axes:])
    index = indices.reshape(planes, math.prod(x.shape[-axes:]))
    usual = x.bits.new_zeros(planes, places + 1).scatter_(1, index, x.bits.reshape(index.shape))

    def any_candidate_won(result: torch.Tensor) -> torch.Tensor:
        got, values = F.pad(result.reshape(planes, places), (0, 1)), x.wide.reshape(index.shape)
        won = moved_whole(got.gather(1, index), values)
        # A place that no index names keeps the first operand: whether it is zero.
        good = (got == 0).long().scatter_reduce(1, index, won.long(), "amax", include_self=False)
        return good[:, :places].bool().reshape(result.shape)

    return Satisfies(Bits(usual[:, :places].reshape(shape)), any_candidate_won)


def max_unpool(x: Operand, indices: Operand, output_size: Shape) -> Satisfies:
    return scattered(x, indices.wide, x.shape[: -len(output_size)] + output_size, len(output_size))


def gradient(grad: Operand, indices: Operand, axes: int, dtype: str) -> Expected:
    places = indices.wide.flatten(-axes)

    def gathered(parts: list[torch.Tensor]) -> torch.Tensor:
        return parts[0].flatten(-axes).gather(-1, places).reshape(indices.shape)

    return moved(gathered, [grad], grad.dtype, dtype)


def sample(choose: Chooser, sizes: Shape) -> dict[str, Any]:
    """An outputSize with a place for each element. Only its product is limited, not its axes."""
    match choose.pick(("own", "own", "own", "multiple", "multiple", "shuffled", "flat")):
        case "own":
            output_size = [choose.naming("outputSize").size(least=size) for size in sizes]
        case "multiple":
            output_size = [size * choose.between(1, 3) + choose.between(0, 2) for size in sizes]
        case "shuffled":
            output_size = list(choose.shuffled(sizes))
        case _:
            output_size = [1] * (len(sizes) - 1) + [math.prod(sizes) + choose.between(0, 3)]
    return {"outputSize": output_size}
