"""The gradient of the squared distances between two sets of points and their nearest partners."""

import torch

from aclnn_cts.compare import FLOAT32_MAX, FLOAT32_TINY, Expected, Operand, sum_bound

from .estimate import Estimate
from .pointwise_loss import expected


def _pulls(points: torch.Tensor, others: torch.Tensor, nearest: torch.Tensor, grad: Operand) -> torch.Tensor:
    """Each point's term, its size, a count of 1, and what flushing a factor may cost."""
    gaps, gains = points - others.gather(1, nearest), 2 * grad.wide[..., None]
    terms = gains * gaps
    sizes = terms.abs().masked_fill_(torch.maximum(2 * gaps.abs(), gains.abs()) >= FLOAT32_MAX, torch.inf)
    return torch.stack([terms, sizes, (terms != 0).double(), (gaps.abs() + gains.abs()) * (2 * FLOAT32_TINY)])


def gradients(
    first: Operand,
    second: Operand,
    first_nearest: Operand,
    second_nearest: Operand,
    first_grad: Operand,
    second_grad: Operand,
    via: str,
) -> tuple[Expected, ...]:
    """A point is pulled by its own partner, and by each point whose partner it is, in any order."""
    points = first.wide, second.wide
    nearest = [one.wide[..., None].expand(-1, -1, 2) for one in (first_nearest, second_nearest)]
    pulls = [
        _pulls(points[side], points[1 - side], nearest[side], grad)
        for side, grad in enumerate((first_grad, second_grad))
    ]

    def of(own: torch.Tensor, other: torch.Tensor, places: torch.Tensor) -> Expected:
        opposed = torch.cat([-other[:1], other[1:]])
        total, magnitude, count, flushed = own.scatter_add(2, places.expand_as(opposed), opposed)
        return expected(Estimate(total, sum_bound(magnitude, count + 1, "FLOAT") + flushed), via)

    return tuple(of(pulls[side], pulls[1 - side], nearest[1 - side]) for side in range(2))
