"""One tensor from a list of them, element by element."""

from collections.abc import Sequence
from functools import reduce

import torch

from aclnn_cts.compare import Expected, Operand, grain_of, is_floating, sum_bound

from .promoted import close, exact, integer_result, reading


def extreme(which: str, members: Sequence[Operand], out: Operand) -> Expected:
    r = reading(out.dtype, *members)
    return exact(r, reduce(getattr(torch, which), r.values), out)


def total(members: Sequence[Operand], out: Operand, one_by_one: bool = False) -> Expected:
    """Where the page adds them `one_by_one`, each partial sum may be rounded to their dtype."""
    r = reading(out.dtype, *members)
    if not is_floating(out):
        return integer_result(r, lambda step, *each: reduce(lambda a, b: step(a) + b, each), out)
    terms = torch.stack(list(r.values))
    bound, free = sum_bound(terms.abs().sum(0), len(members), out.dtype, grain_of(terms)), []
    if one_by_one and out.dtype != "FLOAT" and len(members) > 2:
        partial = terms.cumsum(0)[1:-1].abs()
        # Each error enters the later partial sums too.
        bound = bound + (r.unit * partial + r.tiny).sum(0) * (1 + r.unit) ** len(members)
        free.append(r.overflows(partial.nan_to_num(0, 0).amax(0) + bound.nan_to_num(0, 0)))
    return close(r, terms.sum(0), bound, out, *free)
