"""The grid of an affine map."""

import torch

from aclnn_cts.compare import Expected, OneOf, Operand, Question, Shape, roundoff

from .stencil import Spots, Stencil

_LONE = {"lies at 0": 0.0, "lies at -1": -1.0}
# A coordinate is -1 plus a multiple of a rounded step, which reaches 2, and may then be scaled.
_ROUNDINGS = 8


def grid(theta: Operand, plane: Shape, corners: bool) -> OneOf:
    def line(size: int, lone: float) -> torch.Tensor:
        if size == 1:
            return torch.full((1,), lone, dtype=torch.float64)
        return (2 * torch.arange(size, dtype=torch.float64) + 1 - size) / (size - corners)

    def by(lone: float) -> Expected:
        """Each point reads the columns of theta, with its coordinates and 1 as the weights."""
        coordinates = torch.meshgrid([line(size, lone) for size in plane], indexing="ij")[::-1]
        weights = torch.stack([*coordinates, torch.ones_like(coordinates[0])]).flatten(1).unsqueeze(0)
        columns = torch.arange(len(plane) + 1).unsqueeze(1).expand(weights.shape)
        spots = Spots(columns, weights, torch.full_like(weights, _ROUNDINGS * roundoff(theta.dtype)))
        rows = theta.wide.flatten(0, 1).unsqueeze(0)

        def arranged(flat: torch.Tensor) -> torch.Tensor:
            return flat.reshape(*theta.shape[:2], *plane).movedim(1, -1)

        return Stencil([spots], *rows.shape[1:]).expected(
            rows, theta.dtype, False, torch.tensor(False), arranged
        )

    lones = _LONE.values() if corners and 1 in plane else [0.0]
    return OneOf(map(by, lones), Question("the one element of an aligned axis", list(_LONE)))
