"""The nearest triangle at each pixel. A pixel is free where rounding decides which that is."""

import numpy as np
import torch

from aclnn_cts.compare import Close, Exact, Expected, OneOf, Operand, Question

from .box_overlap import minus
from .estimate import Estimate, exact, inverse, plus, times
from .readings import only_where

_NUMBERING = Question("the number of the first face", ["0", "1"])
_BACKDROP = np.array([(-1.2, -1.2, 0.8), (2.2, -1.2, 0.8), (-1.2, 2.2, 0.8)])
_MOST_PAIRS = 1 << 16  # of a face and a pixel, at once


def _total(terms: list[Estimate]) -> Estimate:
    return plus(plus(terms[0], terms[1]), terms[2])


def _on_screen(vertices: torch.Tensor, width: int, height: int) -> list[Estimate]:
    """x, y, the depth and 1 / w."""
    scale, half = inverse(exact(vertices[:, 3])), exact(0.5)
    x, y, z = (times(exact(one), scale) for one in vertices.T[:3])
    placed = [times(plus(times(one, half), half), exact(size - 1)) for one, size in ((x, width), (y, height))]
    return [*(plus(one, half) for one in (*placed, times(z, exact(0.49999)))), scale]


def _shares(corners: list[list[Estimate]], pixel: list[Estimate]) -> list[Estimate]:
    def area(second: list[Estimate], third: list[Estimate]) -> Estimate:
        (x1, y1), (x2, y2) = (map(minus, one[:2], corners[0]) for one in (second, third))
        return minus(times(x2, y1), times(x1, y2))

    whole = inverse(area(corners[1], corners[2]))
    beta, gamma = times(area(pixel, corners[2]), whole), times(area(corners[1], pixel), whole)
    return [minus(minus(exact(1), beta), gamma), beta, gamma]


def _in_pixels(screen: list[Estimate], faces: torch.Tensor, pixel: list[Estimate]) -> list[torch.Tensor]:
    """The nearest face, whether it surely covers and whether it is surely the nearest, and its shares."""

    def corners_of(chosen: torch.Tensor) -> list[list[Estimate]]:
        return [[Estimate(one.value[at], one.error[at]) for one in screen] for at in chosen.unbind(-1)]

    corners = corners_of(faces[:, None])
    shares = _shares(corners, pixel)
    depth = _total([times(share, corner[2]) for share, corner in zip(shares, corners)])
    inside = torch.stack([one.value >= one.error for one in shares]).all(0)
    outside = torch.stack([one.value < -one.error for one in shares]).any(0)
    farthest, nearest = (depth.value + depth.error).where(inside, torch.inf).min(0)
    rivals = (depth.value - depth.error).nan_to_num(-torch.inf).masked_fill(outside, torch.inf)
    is_clear = farthest < rivals.scatter(0, nearest[None], torch.inf).amin(0)
    corners = corners_of(faces[nearest])
    weights = [times(share, corner[3]) for share, corner in zip(_shares(corners, pixel), corners)]
    scale = inverse(_total(weights))
    corrected = (torch.stack(part, -1) for part in zip(*(times(weight, scale) for weight in weights)))
    return [nearest, inside.any(0), is_clear, *corrected]


def rasterised(vertices: Operand, faces: Operand, width: int, height: int) -> tuple[Expected, Expected]:
    # The first of equal faces wins, and one with a repeated vertex has no area.
    numbers = torch.from_numpy(np.unique(faces.array, axis=0, return_index=True)[1])
    has_area = faces.wide[numbers].sort(1).values.diff(dim=1).all(1)
    numbers = numbers[has_area] if has_area.any() else numbers[:1]
    screen, kept = _on_screen(vertices.wide, width, height), faces.wide[numbers]
    parts = [
        _in_pixels(screen, kept, [exact(one.double() + 0.5) for one in (places % width, places // width)])
        for places in torch.arange(height * width).split(max(1, _MOST_PAIRS // len(kept)))
    ]
    nearest, covered, is_clear, value, error = (
        torch.cat(kind).unflatten(0, (height, width)) for kind in zip(*parts)
    )
    indices = OneOf((Exact(numbers[nearest] + first, free=~is_clear) for first in (0, 1)), _NUMBERING)
    free = ~is_clear[..., None] | ~(value + error).isfinite()
    shares = Close(value.nan_to_num(), error, free=free)
    return only_where(indices, covered), only_where(shares, covered[..., None])


def scene(rng: np.random.Generator, vertices: Operand, faces: Operand) -> dict[str, torch.Tensor]:
    """Vertices in and around the screen. One face, given twice, lies far back and fills most of it."""
    points = rng.uniform((-1.3, -1.3, -0.8, 1), (1.3, 1.3, 0.8, 1), vertices.shape)
    if len(points) < 3:
        return {"v": torch.from_numpy(points)}
    points[:3, :3] = rng.uniform(-0.1, 0.1, (3, 3)) + _BACKDROP
    corners = faces.wide
    corners[rng.integers(0, len(corners), 2)] = torch.from_numpy(rng.permutation(3))
    # The same triangle in another order would tie at every pixel, but for rounding.
    _, first, kinds = np.unique(np.sort(corners.numpy()), axis=0, return_index=True, return_inverse=True)
    corners = corners[first[kinds.reshape(-1)]]
    return {"v": torch.from_numpy(points * rng.uniform(0.5, 4, (len(points), 1))), "f": corners}
