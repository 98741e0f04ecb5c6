"""A masked causal convolution of each channel along the first axis, and its gradients.

The pages speak of intermediate results in the tensors' dtype, so products may be rounded to it, and so may
the partial sums of one window. A sum over tokens is float32.
"""

import torch

from aclnn_cts.compare import Close, Operand, float_limits, rounded

from .estimate import Estimate, exact, held_in, summed


def _shifted(values: torch.Tensor, lag: int) -> torch.Tensor:
    """Each step holds that of `lag` steps before, or 0 where there is none."""
    source = torch.arange(len(values)) - lag
    inside = (source >= 0) & (source < len(values))
    return torch.where(inside[:, None, None], values.roll(lag, 0), 0)


def _masked(values: torch.Tensor, mask: Operand | None) -> torch.Tensor:
    return values if mask is None else values * mask.wide.T[..., None]


def _windows(values: torch.Tensor, weight: Operand, direction: int) -> Estimate:
    terms = [_shifted(values, direction * lag) * tap for lag, tap in enumerate(weight.wide.flip(0))]
    sizes = torch.stack(terms).abs_().sum(0)
    once = held_in(exact(sizes), weight.dtype).error
    return Estimate(torch.stack(terms).sum(0), once * len(terms))


def masked(x: Operand, weight: Operand, mask: Operand | None) -> Close:
    value, error = _windows(x.wide, weight, 1)
    return Estimate(_masked(value, mask), _masked(error, mask)).expected()


def masked_backward(grad: Operand, x: Operand, weight: Operand, mask: Operand | None) -> tuple[Close, Close]:
    kept = _masked(grad.wide, mask)
    largest, normal, _ = float_limits(x.dtype)
    values, errors = [], []
    for lag in reversed(range(weight.shape[0])):
        products = (kept * _shifted(x.wide, lag)).flatten(0, 1)
        sizes = products.abs()
        slip = torch.where(sizes < normal, sizes, (rounded(products, x.dtype) - products).abs())
        value, error = summed(exact(products), 0)
        values.append(value)
        errors.append(error + slip.masked_fill_(sizes > largest, torch.inf).sum(0))
    of_weight = Estimate(torch.stack(values), torch.stack(errors))
    return _windows(kept, weight, -1).expected(), of_weight.expected()
