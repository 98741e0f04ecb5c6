"""A hyper-connection's mixing matrix: a softmax, whose columns and rows are then normalised in turn."""

import torch

from aclnn_cts.compare import FLOAT32_TINY, Close, Operand, Undefined

from .estimate import UNIT, Estimate

_SMALLEST = 2.0**-100  # below it, what float32 flushes may count in a sum
_LINEAR = 0.05  # the largest error of a logit that is carried to first order


def iterated(logits: torch.Tensor, epsilon: float, rounds: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The matrix after each step, and what the step divided by. The first has no divisor."""
    matrices, sums = [logits.softmax(-1) + epsilon], [torch.ones(logits.shape[:-1], dtype=torch.float64)]
    for step in range(1, 2 * rounds):
        axis = -2 if step % 2 else -1
        sums.append(matrices[-1].sum(axis) + epsilon)
        matrices.append(matrices[-1] / sums[-1].unsqueeze(axis))
    return torch.stack(matrices), torch.stack(sums)


def normalised(logits: Estimate, epsilon: float, rounds: int) -> tuple[Estimate, Estimate]:
    """Every step's matrix and divisors, for logits of the shape [tokens, n, n].

    In logarithms, an error is a part of the element's own, a part of its row and a part of its column.
    A division adds to the first. A step replaces the part of a row by a mean of the other two, plus the
    error of the sum, so these parts grow by addition and do not compound.
    """
    value, n = logits.value, logits.value.shape[-1]
    matrices, sums = iterated(value, epsilon, rounds)
    spread = (value.amax(-1) - value.amin(-1)).amax(-1).clamp(max=100)
    step = torch.arange(1, 2 * rounds + 1, dtype=torch.float64)[:, None]
    own = (6 * spread + n + 20 + 4 * step) * UNIT
    share = (own + 2 * (own + (n + 1) * UNIT).cumsum(0)).expm1()
    unknown = ~(matrices.amin((0, 2, 3)) > _SMALLEST) | ~value.isfinite().flatten(1).all(1)
    moved = [torch.zeros_like(matrices), torch.zeros_like(sums)]
    if logits.error.any():
        # What the logits inherit is carried one at a time. Twice the total covers the higher orders.
        unknown |= ~(logits.error.amax((1, 2)) < _LINEAR)
        for place in torch.eye(n * n, dtype=torch.float64).reshape(-1, n, n):
            others = iterated(value + logits.error * place, epsilon, rounds)
            for total, other, usual in zip(moved, others, (matrices, sums)):
                total += 2 * (other - usual).abs()
    share = share.masked_fill(unknown, torch.inf)
    return (
        Estimate(matrices, moved[0] + matrices * share[..., None, None] + FLOAT32_TINY),
        Estimate(sums, moved[1] + sums * share[..., None]),
    )


def doubly_stochastic(x: Operand, epsilon: float, rounds: int) -> tuple[Close, Undefined, Undefined]:
    logits = x.wide.flatten(0, -3)
    (value, error), _ = normalised(Estimate(logits, torch.zeros_like(logits)), epsilon, rounds)
    saved = Undefined("the page gives the size of the saved steps, and not their order or padding")
    return Estimate(value[-1].reshape(x.shape), error[-1].reshape(x.shape)).expected(), saved, saved
