"""Boxes that have an area and often overlap."""

import numpy as np
import torch

from aclnn_cts.compare import Operand, Shape


def _boxes(rng: np.random.Generator, shape: Shape, has_sizes: bool, on_grid: bool, room: int) -> torch.Tensor:
    """On a grid, boxes also touch, nest and coincide."""
    points, sizes = rng.uniform(-2, room, (*shape, 2)), rng.uniform(1, 9, (*shape, 2))
    if on_grid:
        points, sizes = points.round(), sizes.round()
    return torch.from_numpy(np.concatenate([points, sizes if has_sizes else points + sizes], -1))


def pairs(
    rng: np.random.Generator, boxes: Operand, truths: Operand, axis: int, has_sizes: bool
) -> dict[str, torch.Tensor]:
    """`axis` has the coordinates. At the largest scale, areas overflow FLOAT16."""
    scale, on_grid = float(rng.choice([1, 1, 1 / 16, 64])), rng.random() < 0.3
    return {
        name: _boxes(rng, (one.shape[1 - axis],), has_sizes, on_grid, 4).movedim(1, axis) * scale
        for name, one in (("bBoxes", boxes), ("gtBoxes", truths))
    }


def detections(
    rng: np.random.Generator, boxes: Operand, scores: Operand, least: float, centred: int
) -> dict[str, torch.Tensor]:
    """Scores lie between 0 and 1, keep their ties, and are now and then the threshold itself."""
    marks = scores.wide.nan_to_num().sigmoid()
    return {
        "boxes": _boxes(rng, boxes.shape[:2], bool(centred), rng.random() < 0.5, int(rng.choice([2, 8, 40]))),
        "scores": marks.masked_fill(torch.from_numpy(rng.random(scores.shape) < 0.1), least),
    }
