"""Sinkhorn's scaling of rows and columns, in turn, until the scales of the columns settle."""

from collections.abc import Iterator

import torch

from aclnn_cts.compare import Close, OneOf, Operand, Undefined

from .estimate import UNIT

EPSILON = 1e-8
MOST_ROUNDS = 40  # with costs in [0, 1], each round leaves less than a quarter of the distance to the limit


def _rounds(weights: torch.Tensor, tolerance: float) -> Iterator[Close]:
    """The results of the rounds at which rounding may let the change meet the tolerance.

    A round errs by its two sums and a dozen roundings around each. Older errors shrink, so all of them
    come to less than twice that in each of the two scales.
    """
    rows, columns = weights.shape
    share = 2 * (rows + columns + 24) * UNIT
    of_columns = torch.ones(columns, dtype=torch.float64)
    for left in reversed(range(MOST_ROUNDS)):
        of_rows = 1 / (rows * (weights @ of_columns + EPSILON))
        old, of_columns = of_columns, 1 / (columns * (of_rows @ weights + EPSILON))
        change, doubt = float((old - of_columns).abs().mean()), 2 * share * float(of_columns.mean())
        if change <= tolerance + doubt or not left:
            plan = of_columns * weights * of_rows[:, None]
            yield Close(plan, 2 * share * plan)
        if change <= max(tolerance - doubt, UNIT):
            return


def transport(cost: Operand, tolerance: float) -> OneOf | Undefined:
    costs = cost.wide
    if not (cost.numel and ((costs >= 0) & (costs <= 1)).all()):
        return Undefined("the costs are not in [0, 1]")
    return OneOf(_rounds(costs.exp(), tolerance))
