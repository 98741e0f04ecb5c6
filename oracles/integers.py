"""Shifts and common divisors."""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import Expected, Operand, integer_range, item_size, rounded

from .promoted import Input, Reading, by_any_reading, exact, reading


def _unpromised(r: Reading, x: Operand) -> torch.Tensor:
    """No page says what a shift by the whole width gives."""
    bits = r.values[1]
    return (bits >= 8 * item_size(x)) | ((bits < 0) & (r.dtype == "UINT64"))


def shift_left(x: Operand, bits: Input, dtypes: Sequence[str], out: Operand) -> Expected:
    def expect(r: Reading) -> Expected:
        values, by = r.values
        # Bits that leave the promoted dtype are lost: a shift does not saturate.
        shifted = rounded(values * 2 ** by.clamp(0, 63), r.dtype)
        return exact(r, shifted, out, _unpromised(r, x), by < 0)

    return by_any_reading(dtypes, (x, bits), expect)


def shift_right(x: Operand, bits: Operand, dtype: str, out: Operand) -> Expected:
    """A negative amount counts as 0."""
    r = reading(dtype, x, bits)
    values, by = r.values[0].numpy(), r.values[1].clamp(0, 63).numpy()
    kind = np.uint64 if dtype == "UINT64" else np.int64
    shifted = np.array(values.astype(kind) >> by.astype(kind)).astype(np.int64)
    return exact(r, torch.from_numpy(shifted), out, _unpromised(r, x))


def gcd(x: Operand, y: Operand, dtype: str, out: Operand) -> Expected:
    r = reading(dtype, x, y)
    # Unsigned, since the lowest integer has no absolute value in its own dtype. Nor can that be a result.
    divisors = np.array(np.gcd(*(one.abs().numpy().astype(np.uint64) for one in r.values)))
    too_large = torch.from_numpy(np.array(divisors > integer_range(dtype)[1]))
    return exact(r, torch.from_numpy(divisors.astype(np.int64)), out, too_large)
