"""The conversion to FRACTAL_NZ, as a device's copies make it."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand


def in_place(planted: Set[str], weight: Operand) -> torch.Tensor:
    """Strip by strip, into the buffer that the matrix had."""
    values, (rows, columns) = weight.wide, weight.shape[-2:]
    width = 32 if weight.dtype == "INT8" and "int8-strips-16-wide" not in planted else 16
    places = torch.arange(rows * columns)
    row, column = places // width % rows, places // (rows * width) * width + places % width
    if "tiles-stored-by-rows" in planted:
        tile, across = places // (16 * width), columns // width
        row, column = tile // across * 16 + places // width % 16, tile % across * width + places % width
    sources = row * columns + column
    if "last-strip-not-moved" in planted and columns > 2 * width:
        sources[-rows * width :] = places[-rows * width :]
    return values.flatten(-2)[..., sources]
