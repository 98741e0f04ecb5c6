"""Elementwise comparisons, selections and bit operations, all of them exact."""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import Exact, Expected, Operand

from .promoted import Input, Reading, by_any_reading, exact, reading

_TOP_BIT = -(2**63)


def compare(relation: str, x: Operand, y: Input, dtypes: Sequence[str]) -> Expected:
    def expect(r: Reading) -> Expected:
        # UINT64 is held in int64, where flipping the top bit restores its order.
        left, right = (one ^ _TOP_BIT if r.dtype == "UINT64" else one for one in r.values)
        # A device may compare by subtracting, and so read subnormal numbers as zero.
        return Exact(getattr(torch, relation)(left, right), free=r.lost, arithmetic=True)

    return by_any_reading(dtypes, (x, y), expect)


def logical(connective: str, x: Operand, y: Operand) -> Exact:
    return Exact(getattr(torch, f"logical_{connective}")(x.wide != 0, y.wide != 0), arithmetic=True)


def bitwise(connective: str, x: Operand, y: Input, dtype: str, out: Operand) -> Exact:
    r = reading(dtype, x, y)
    return exact(r, getattr(torch, f"bitwise_{connective}")(*r.values), out)


def extreme(which: str, x: Operand, y: Operand, dtype: str, out: Operand) -> Exact:
    r = reading(dtype, x, y)
    return exact(r, getattr(torch, which)(*r.values), out)


def heaviside(x: Operand, at_zero: Operand) -> Exact:
    """The page's three cases leave out NaN."""
    elements = x.wide
    values = torch.where(elements == 0, at_zero.wide, (elements > 0).double())
    return Exact(values, free=elements.isnan(), arithmetic=True)


def clamp(x: Operand, low: Input | None, high: Input | None, dtype: str, out: Operand) -> Expected:
    """In the order of the page's formula, so the lower bound wins where the two cross."""
    sides = ((torch.minimum, high), (torch.maximum, low))
    limits = [(pick, bound) for pick, bound in sides if bound is not None]

    def expect(r: Reading) -> Expected:
        values, *bounds = r.values
        for (pick, _), bound in zip(limits, bounds):
            values = pick(values, bound)
        return exact(r, values, out)

    return by_any_reading([dtype], (x, *(bound for _, bound in limits)), expect)
