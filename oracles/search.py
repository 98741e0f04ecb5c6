"""Finding elements."""

from collections.abc import Sequence

import numpy as np
import torch

from aclnn_cts.compare import (
    EachOf,
    Exact,
    Expected,
    Operand,
    Scalar,
    Shaped,
    Tensor,
    Undefined,
    fits,
    float_limits,
    integer_range,
    is_float,
    rounded,
)


def nonzero(x: Operand, as_columns: bool = False) -> Shaped:
    """NaN is not zero, and -0 is. A device that flushes subnormal numbers finds none of them."""
    positions = (x.wide != 0).nonzero()
    positions = positions.T if as_columns else positions
    return Shaped(positions.shape, Exact(positions, arithmetic=True))


def _is_sorted(lines: torch.Tensor) -> bool:
    return not (lines.isnan().any() or (lines[..., 1:] < lines[..., :-1]).any())


def _with_hits(rng: np.random.Generator, x: Operand, lines: torch.Tensor) -> torch.Tensor:
    """A third of the elements become members of their line, on which the two sides differ."""
    own = x.wide.reshape(*lines.shape[:-1], -1)
    members = lines.gather(-1, torch.from_numpy(rng.integers(lines.shape[-1], size=own.shape)))
    held = rounded(members, x.dtype)
    return torch.where(torch.from_numpy(rng.random(own.shape) < 1 / 3) & (held == members), held, own)


def in_order(
    rng: np.random.Generator, sequence: Operand, x: Operand | Scalar, sorter: Operand | None
) -> dict[str, torch.Tensor]:
    """Lines without NaN that are sorted, or that the sorter sorts. Half the calls have runs of equals."""
    if not sequence.numel:
        return {}
    lines = sequence.wide.masked_fill(sequence.wide.isnan(), 0)
    if isinstance(x, Scalar) and rng.random() < 0.5 and fits(x.value, sequence) and not np.isnan(x.value):
        lines[int(rng.integers(len(lines)))] = x.value
    if rng.random() < 0.5:
        lines = lines.gather(-1, torch.from_numpy(rng.integers(lines.shape[-1], size=lines.shape)))
    lines = sequence.holding(lines.sort().values if sorter is None else lines).wide
    fitted = {} if sorter is None else {"sorter": sorter.holding(lines.argsort()).wide}
    if not _is_sorted(lines.gather(-1, fitted["sorter"]) if fitted else lines):
        lines = lines.flatten()[0].repeat(lines.shape)  # a view that overlaps itself has undone the order
    fitted["sortedSequence"] = lines
    if isinstance(x, Operand) and x.numel:
        fitted["self"] = _with_hits(rng, x, lines)
    return fitted


def rising(rng: np.random.Generator, boundaries: Operand, x: Operand) -> dict[str, torch.Tensor]:
    """The distinct ones among those drawn, and further numbers of the dtype for the rest."""
    count, dtype, drawn = boundaries.numel, boundaries.dtype, boundaries.wide
    if is_float(dtype):
        # Each is an ulp or two above the last.
        limits = float_limits(dtype)
        sizes = (1 + limits.epsilon) ** torch.arange(count, dtype=torch.float64) / 64
        sizes = rounded(sizes[sizes < limits.largest], dtype)
        spare = torch.cat([sizes, -sizes])
        drawn = drawn[drawn.abs() >= limits.smallest_normal]
    else:
        low, high = integer_range(dtype)
        spare = torch.arange(max(low, -count), min(high, count) + 1)
    drawn, spare = drawn.unique(), spare.unique()
    spare = spare[~torch.isin(spare, drawn)]
    ordered = (
        torch.cat([drawn, spare[rng.choice(len(spare), count - len(drawn), replace=False)]]).sort().values
    )
    return {"boundaries": ordered, **({"self": _with_hits(rng, x, ordered)} if x.numel else {})}


def insertion_points(
    sequence: Operand, x: Operand | Scalar, right: bool, sorter: Operand | None, dtypes: Sequence[str]
) -> Expected | Undefined:
    """In a promoted dtype, or exactly. No member is as large as a NaN, so that goes last."""
    if isinstance(x, Scalar):
        x = Operand(Tensor((1,), x.dtype), None).holding(torch.from_numpy(np.array([x.value])))

    def arranged(lines: torch.Tensor) -> torch.Tensor:
        return lines if sorter is None else lines.gather(-1, sorter.wide)

    lines = arranged(sequence.wide)
    if not _is_sorted(lines):
        return Undefined("the sequence is not sorted")

    def compared_in(dtype: str) -> Exact:
        members, sought = arranged(sequence.to(dtype)), x.to(dtype)
        places = torch.searchsorted(members, sought, right=right).masked_fill(sought.isnan(), lines.shape[-1])
        # A conversion that overflows gives infinity or the largest number, by device.
        return Exact(places, free=sought.isinf() & x.wide.isfinite(), arithmetic=True)

    if sequence.dtype == x.dtype:
        return compared_in(x.dtype)
    return EachOf(*map(compared_in, (*dtypes, "DOUBLE" if is_float(x) or is_float(sequence) else "INT64")))
