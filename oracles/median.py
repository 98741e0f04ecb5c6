"""Medians. Of an even count, it is the lower of the middle two."""

from collections.abc import Mapping

import torch

from aclnn_cts.compare import EachOf, Exact, Expected, Jointly, Operand, Question

from .reduce import Dims, any_position_of, as_rows

_NAN = Question("a NaN", ["is the median", "sorts as the greatest"])


def _medians(rows: torch.Tensor, skips_nan: bool) -> tuple[Expected, torch.Tensor, torch.Tensor]:
    """What passes, and the usual value with a position of it."""
    ordered, order = rows.sort(dim=-1, stable=True)
    length, nans = rows.shape[-1], rows.isnan().sum(-1, keepdim=True)
    middle = (length - 1) // 2
    place = (
        ((length - nans - 1) // 2).clamp(min=0) if skips_nan else torch.where(nans > 0, length - 1, middle)
    )
    values, positions = (one.gather(-1, place)[..., 0] for one in (ordered, order))
    if skips_nan or not nans.any():
        return Exact(values), values, positions
    # The page takes the middle of the sorted elements, and PyTorch lets any NaN through.
    return EachOf(Exact(values), Exact(ordered[..., middle]), question=_NAN), values, positions


def of_all(x: Operand, skips_nan: bool) -> Expected:
    return _medians(x.wide.reshape(-1), skips_nan)[0]


def on_axis(x: Operand, dims: Dims, skips_nan: bool) -> tuple[Expected, Expected]:
    """Any position that holds the target's own median is right."""
    rows = as_rows(x.wide, dims)
    expected, values, positions = _medians(rows, skips_nan)

    def given(outputs: Mapping[str, torch.Tensor]) -> Expected:
        theirs = outputs["valuesOut"].reshape(values.shape)
        return any_position_of(torch.where(values.isnan(), theirs, values), rows, positions)

    usual = any_position_of(values, rows, positions)
    return expected, Jointly(usual, given) if isinstance(expected, EachOf) else usual
