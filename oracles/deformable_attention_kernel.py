"""Deformable attention in float32 by `grid_sample`, and its gradients by autograd, with planted mistakes."""

from collections.abc import Set

import torch
from torch.nn.functional import grid_sample

from aclnn_cts.compare import Operand

_POINTS_AT_ONCE = 8


def _attended(
    planted: Set[str],
    value: torch.Tensor,
    locations: torch.Tensor,
    weights: torch.Tensor,
    shapes: Operand,
    starts: Operand,
) -> torch.Tensor:
    batch, _, heads, channels = value.shape
    grids, gains = (one.transpose(1, 2).flatten(0, 1) for one in (2 * locations - 1, weights))
    points = slice(_POINTS_AT_ONCE if "later-points-dropped" in planted else None)
    total = value.new_zeros(())
    for level, ((height, width), start) in enumerate(zip(shapes.wide.tolist(), starts.wide.tolist())):
        start = 0 if "level-start-ignored" in planted else start
        height, width = (width, height) if "height-and-width-swapped" in planted else (height, width)
        plane = (
            value[:, start : start + height * width].permute(0, 2, 3, 1).reshape(-1, channels, height, width)
        )
        samples = grid_sample(plane, grids[:, :, level, points], align_corners="corners-aligned" in planted)
        total = total + (samples * gains[:, None, :, level, points]).sum(-1)
    return total.view(batch, heads * channels, -1).mT


def attend(
    planted: Set[str], value: Operand, shapes: Operand, starts: Operand, locations: Operand, weights: Operand
) -> torch.Tensor:
    return _attended(
        planted, value.wide.float(), locations.wide.float(), weights.wide.float(), shapes, starts
    )


def gradients(
    planted: Set[str],
    grad: Operand,
    value: Operand,
    shapes: Operand,
    starts: Operand,
    locations: Operand,
    weights: Operand,
) -> tuple[torch.Tensor, ...]:
    values, places, gains = leaves = [
        one.wide.float().requires_grad_() for one in (value, locations, weights)
    ]
    with torch.enable_grad():
        result = _attended(planted, values, places, gains, shapes, starts)
    of_values, of_places, of_gains = torch.autograd.grad(result, leaves, grad.wide.float())
    if "slope-per-pixel" in planted:
        of_places = of_places / shapes.wide.flip(-1)[:, None]
    return of_values, of_places, of_gains
