"""Non-maximum suppression. A selection is right if each pick is one that the greedy rule may make."""

from typing import NamedTuple

import torch

from aclnn_cts.compare import Exact, Expected, Operand, Satisfies, Undefined, float_limits, rounded


class _Candidates(NamedTuple):
    """Of one class of one image."""

    corners: torch.Tensor
    slips: torch.Tensor  # how far a box's corners move when the dtype holds them
    scores: torch.Tensor
    share: float  # of the two areas, above which an intersection suppresses
    epsilon: float

    def suppressed_by(self, pick: int, side: int) -> torch.Tensor:
        """Surely for the side -1, possibly for 1, and in exact arithmetic for 0."""
        lows, highs = self.corners[:, :2], self.corners[:, 2:]
        shared = highs.minimum(highs[pick]) - lows.maximum(lows[pick])
        slips = 2 * side * self.slips[:, None]
        overlap = shared + slips.maximum(slips[pick]) if side > 0 else shared + slips.minimum(slips[pick])
        areas = (highs - lows - slips).prod(1)
        limit = (areas + areas[pick]) * self.share
        hit = overlap.clamp(min=0).prod(1) * (1 + side * 8 * self.epsilon) > limit
        hit[pick] = True
        return hit

    def greedy(self, alive: torch.Tensor, most: int) -> list[int]:
        picks: list[int] = []
        while len(picks) < most and alive.any():
            picks.append(int(self.scores.masked_fill(~alive, -torch.inf).argmax()))
            alive = alive & ~self.suppressed_by(picks[-1], 0)
        return picks

    def allows(self, picks: list[int], sure: torch.Tensor, possible: torch.Tensor, most: int) -> bool:
        for pick in picks:
            if pick >= len(sure) or not possible[pick] or (self.scores[sure] > self.scores[pick]).any():
                return False
            sure, possible = sure & ~self.suppressed_by(pick, 1), possible & ~self.suppressed_by(pick, -1)
        return len(picks) == most or (len(picks) < most and not sure.any())


def selected(
    boxes: Operand, scores: Operand, most: int, overlap: float, least: float, centred: int, is_strict: bool
) -> Expected | Undefined:
    """Unless `is_strict`, a score of just `least` may stay. The page does not place the unused rows."""
    given, marks, dtype = boxes.wide, scores.wide, boxes.dtype
    points, sizes = given[..., :2], given[..., 2:]
    corners = torch.cat([points - sizes / 2, points + sizes / 2], -1) if centred else given
    if not (corners.isfinite().all() and (corners[..., 2:] > corners[..., :2]).all()) or marks.isnan().any():
        return Undefined("a box has no area, or a score is NaN")
    slips = (rounded(corners, dtype) - corners).abs().amax(-1)
    share, epsilon = overlap / (1 + overlap), float_limits(dtype).epsilon
    groups = {
        (image, kind): _Candidates(corners[image], slips[image], marks[image, kind], share, epsilon)
        for image in range(marks.shape[0])
        for kind in range(marks.shape[1])
    }
    rows = [[*key, pick] for key, one in groups.items() for pick in one.greedy(one.scores > least, most)]
    usual = torch.tensor(rows + [[-1] * 3] * (len(groups) * most - len(rows)), dtype=torch.int64)
    low, high = sorted((least, float(rounded(torch.tensor(least, dtype=torch.float64), dtype))))

    def is_right(got: torch.Tensor) -> torch.Tensor:
        good = got[:, 2] == -1
        for (image, kind), one in groups.items():
            own = (got[:, 0] == image) & (got[:, 1] == kind) & (got[:, 2] >= 0)
            possible = one.scores > low if is_strict else one.scores >= low
            if not one.allows(got[own, 2].tolist(), one.scores > high, possible, most):
                return got == usual
            good |= own
        return good[:, None]

    return Satisfies(Exact(usual.reshape(-1, 3)), is_right)
