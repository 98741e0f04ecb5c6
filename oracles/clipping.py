"""Elements that are kept or replaced, by how they compare with a scalar."""

from collections.abc import Sequence

import torch

from aclnn_cts.compare import Exact, Expected, OneOf, Operand, Scalar, is_floating

from .logic import clamp
from .promoted import Reading, by_any_reading, exact


def one_side(
    x: Operand, low: Scalar | None, high: Scalar | None, dtypes: Sequence[str], out: Operand
) -> OneOf:
    return OneOf(clamp(x, low, high, dtype, out) for dtype in dtypes)


def threshold(
    x: Operand, limit: Scalar, value: Scalar, dtypes: Sequence[str], out: Operand, exact_up_to: int | None
) -> Expected:
    def expect(r: Reading) -> Expected:
        elements, bar, other = r.values

        def keeping(kept: torch.Tensor) -> Exact:
            values = torch.where(kept, elements, other)
            inexact = [one.abs() > exact_up_to for one in (values, bar) if exact_up_to]
            expected = exact(r, values, out, *inexact)
            # A device may compare by subtracting, and so read subnormal numbers as zero.
            expected.arithmetic = is_floating(r.dtype)
            return expected

        if not elements.isnan().any():
            return keeping(elements > bar)
        return OneOf(map(keeping, (elements > bar, ~(elements <= bar))))

    return by_any_reading(dtypes, (x, limit, value), expect)
