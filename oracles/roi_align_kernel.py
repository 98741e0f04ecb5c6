"""Pooling regions of interest in float32, a box at a time, and its gradient by autograd."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand, Shape

Line = tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]


def _line(planted: Set[str], ends: torch.Tensor, size: int, bins: int, ratio: int, aligned: bool) -> Line:
    """For [bins, samples]: the element before and after, the weight of the latter, and whether it counts."""
    start, end = ends - 0.5 * aligned
    length = (
        end - start if aligned and "aligned-box-at-least-one-wide" not in planted else (end - start).clamp(1)
    )
    step = length / bins
    count = ratio or int(step.floor().clamp(1) if "sample-count-rounded-down" in planted else step.ceil())
    at = start + torch.arange(bins).unsqueeze(1) * step + (torch.arange(count) + 0.5) * step / count
    counts = (at >= -1) & (at <= size - ("samples-past-last-element-lost" in planted))
    at = at.clamp(0, size - 1)
    return at.long(), (at.long() + 1).clamp(max=size - 1), at.frac(), counts


def _pooled(
    planted: Set[str],
    x: torch.Tensor,
    boxes: torch.Tensor,
    images: torch.Tensor,
    bins: Shape,
    ratio: int,
    aligned: bool,
    mode: str,
) -> torch.Tensor:
    results = [x.new_zeros(0, x.shape[1], *bins)]
    for box, image in zip(boxes, images.tolist()):
        top, bottom, down, rows_count = _line(planted, box[1::2], x.shape[2], bins[0], ratio, aligned)
        left, right, across, columns_count = _line(planted, box[::2], x.shape[3], bins[1], ratio, aligned)
        upper, lower = x[image][:, top], x[image][:, bottom]
        rows = upper * (1 - down.unsqueeze(-1)) + lower * down.unsqueeze(-1)
        samples = rows[..., left] * (1 - across) + rows[..., right] * across
        samples = torch.where(rows_count[..., None, None] & columns_count, samples, 0)
        count = max(samples.shape[2] * samples.shape[4], 1)
        results.append((samples.sum((2, 4)) / count if mode == "avg" else samples.amax((2, 4))).unsqueeze(0))
    return torch.cat(results)


def pooled(
    planted: Set[str],
    x: Operand,
    boxes: Operand,
    images: Operand | None,
    bins: Shape,
    scale: float,
    ratio: int,
    aligned: bool = False,
    mode: str = "avg",
) -> torch.Tensor:
    rows = boxes.wide.float()
    numbers = images.wide if images else rows[:, 0].long()
    return _pooled(planted, x.wide.float(), rows[:, -4:] * scale, numbers, bins, ratio, aligned, mode)


def gradient(
    planted: Set[str], grad: Operand, boxes: Operand, shape: Shape, scale: float, ratio: int, aligned: bool
) -> torch.Tensor:
    rows, x = boxes.wide.float(), torch.zeros(shape, requires_grad=True)
    with torch.enable_grad():
        result = _pooled(
            planted, x, rows[:, 1:] * scale, rows[:, 0].long(), grad.shape[2:], ratio, aligned, "avg"
        )
    return torch.autograd.grad(result, x, grad.wide.float())[0]
