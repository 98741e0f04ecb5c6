"""The overlap and suppression of boxes in float32, with the mistakes of their kernels."""

import math
from collections.abc import Set

import torch
from torch import Tensor

from aclnn_cts.compare import Operand


def _as_corners(boxes: Tensor, centred: bool) -> Tensor:
    points, sizes = boxes.tensor_split(2, -1)
    return torch.cat([points - sizes / 2, points + sizes / 2], -1) if centred else boxes


def _ratio(planted: Set[str], box: Tensor, truth: Tensor, mode: str, eps: float = 0) -> Tensor:
    eps = 0 if "box-eps-ignored" in planted else eps
    sides = box[..., 2:].minimum(truth[..., 2:]) - box[..., :2].maximum(truth[..., :2]) + eps
    shared = sides.prod(-1).relu() if "area-limited-instead-of-sides" in planted else sides.relu().prod(-1)
    own, other = ((one[..., 2:] - one[..., :2] + eps).prod(-1) for one in (box, truth))
    if "areas-in-float16" in planted:
        own, other = own.half().float(), other.half().float()
    foreground = own if "iof-over-the-prediction" in planted else other
    return shared / (foreground if mode == "iof" else own + other - shared)


def iou(planted: Set[str], boxes: Operand, truths: Operand, mode: str, eps: float, aligned: bool) -> Tensor:
    return _ratio(
        planted, boxes.wide.float()[:, None], truths.wide.float().unsqueeze(int(aligned)), mode, eps
    )


def complete_iou(
    planted: Set[str], boxes: Operand, truths: Operand, has_sizes: bool, mode: str
) -> tuple[Tensor, Tensor]:
    box, truth = (_as_corners(one.wide.float().T[None], has_sizes) for one in (boxes, truths))
    ratio = _ratio(planted, box, truth, mode)
    apart = (box[..., :2] + box[..., 2:]) / 2 - (truth[..., :2] + truth[..., 2:]) / 2
    hull = box[..., 2:].maximum(truth[..., 2:]) - box[..., :2].minimum(truth[..., :2])
    own, other = (torch.atan2(*(one[..., 2:] - one[..., :2]).unbind(-1)) for one in (box, truth))
    v = (2 / math.pi * (other - own)) ** 2
    aspect = 0 if "aspect-term-dropped" in planted else v / (1 - ratio + v) * v
    return ratio - apart.square().sum(-1) / hull.square().sum(-1) - aspect, other - own


def selected(
    planted: Set[str], boxes: Operand, scores: Operand, most: int, overlap: float, least: float, centred: int
) -> Tensor:
    """Each class has `most` rows, and of equal scores the last box comes first."""
    corners = _as_corners(boxes.wide.float(), bool(centred) and "centres-taken-for-corners" not in planted)
    result = torch.full((*scores.shape[:2], most, 3), -1)
    for image, classes in enumerate(scores.wide.float()):
        own = corners[0 if "boxes-of-first-image" in planted else image]
        for kind, marks in enumerate(classes):
            order = marks.argsort(stable=True).flip(0)
            order = order[marks[order] > least]
            for row in range(most):
                if not len(order):
                    break
                result[image, kind, row] = torch.tensor([image, kind, order[0]])
                ratios = _ratio(planted, own[order[1:]], own[order[0]], "iou")
                order = order[1:][
                    ratios < overlap if "equal-overlap-suppresses" in planted else ratios <= overlap
                ]
    return result.reshape(-1, 3)
