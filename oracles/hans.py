"""A lossless compression whose streams are private. Only its statistics can be judged."""

from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Bits, Exact, Operand, Satisfies, Undefined, item_size

_PRIVATE = Undefined("the page does not define the compressed streams")


def _counts(x: Operand) -> torch.Tensor:
    """Of the highest byte, which holds the exponent or most of it."""
    return torch.bincount((x.bits.flatten().long() >> (8 * item_size(x) - 8)) & 255, minlength=256)[None]


def encoded(x: Operand, density: Operand, counts_anew: bool) -> tuple[Any, ...]:
    """The page does not say to what the density adds up."""
    counts = _counts(x)

    def is_in_proportion(got: torch.Tensor) -> torch.Tensor:
        return ((got - counts * (got.sum() / x.numel)).abs() <= 1 + 256 * counts / x.numel) & (
            got.sum() >= 256
        )

    expected = Satisfies(Exact(counts), is_in_proportion) if counts_anew else Bits(density.bits)
    return expected, _PRIVATE, _PRIVATE, _PRIVATE


def density_of(_: np.random.Generator, x: Operand, counts_anew: bool) -> dict[str, torch.Tensor]:
    """Zeros to count into, as in the example, or a density that fits the input."""
    return {"pdfRef": _counts(x) * (not counts_anew)}
