"""A rasteriser in float32 with a depth buffer, and the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

_TILE = 64  # faces


def rasterised(
    planted: Set[str], vertices: Operand, faces: Operand, width: int, height: int
) -> tuple[torch.Tensor, torch.Tensor]:
    x, y, z, w = vertices.wide.float().T
    x, y = ((one / w + 1) / 2 * (size - 1) + 0.5 for one, size in ((x, width), (y, height)))
    centre = 0 if "pixel-at-its-corner" in planted else 0.5
    down, across = torch.meshgrid(torch.arange(height) + centre, torch.arange(width) + centre, indexing="ij")
    buffer, nearest = torch.full((height, width), torch.inf), torch.full((height, width), -1)
    result = torch.zeros(height, width, 3)
    for number, tile in enumerate(faces.wide.split(_TILE)):
        xs, ys, zs, ws = (one[tile][:, None, None] for one in (x, y, z / w * 0.49999 + 0.5, w))
        dx, dy = xs[..., 1:] - xs[..., :1], ys[..., 1:] - ys[..., :1]
        px, py = across - xs[..., 0], down - ys[..., 0]
        area = dx[..., 1] * dy[..., 0] - dx[..., 0] * dy[..., 1]
        beta, gamma = (dx[..., 1] * py - px * dy[..., 1]) / area, (px * dy[..., 0] - dx[..., 0] * py) / area
        shares = torch.stack([1 - beta - gamma, beta, gamma], -1)
        inside = (shares >= 0).all(-1) & (area > 0 if "back-faces-culled" in planted else area != 0)
        depth, best = (shares * zs).sum(-1).where(inside, torch.inf).min(0)
        weights = shares if "perspective-not-corrected" in planted else shares / ws
        weights = weights.take_along_dim(best[None, ..., None], 0)[0]
        wins = depth.isfinite() if "depth-forgotten-between-tiles" in planted else depth < buffer
        buffer, nearest = depth.where(wins, buffer), (best + number * _TILE).where(wins, nearest)
        result = (weights / weights.sum(-1, keepdim=True)).where(wins[..., None], result)
    return nearest, result
