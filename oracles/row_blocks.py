"""Computing an oracle a block of rows at a time, so that its many temporaries stay in cache."""

from collections.abc import Callable, Iterator, Sequence

import torch

from aclnn_cts.compare import Operand, Tensor

from .estimate import Estimate

_ELEMENTS = 1 << 16


def row_blocks(rows: int, *operands: Operand) -> Iterator[tuple[slice, list[Operand]]]:
    """Each operand is seen as [rows, columns]. Without rows, there is one empty block."""
    arrays = [one.array.reshape(rows, one.numel // max(rows, 1)) for one in operands]
    step = max(_ELEMENTS // max(arrays[0].shape[1], 1), 1)
    for start in range(0, max(rows, 1), step):
        part = slice(start, start + step)
        yield part, [Operand(Tensor(a[part].shape, one.dtype), a[part]) for a, one in zip(arrays, operands)]


def by_rows(function: Callable[..., Sequence[Estimate]], rows: int, *operands: Operand) -> list[Estimate]:
    """`function` gets the slice of the rows and each operand's block. Its results are joined."""
    wholes: list[Estimate] = []
    for part, blocks in row_blocks(rows, *operands):
        results = function(part, *blocks)
        wholes = wholes or [
            Estimate(*torch.empty((2, rows, *one.value.shape[1:]), dtype=torch.float64)) for one in results
        ]
        for whole, one in zip(wholes, results):
            whole.value[part], whole.error[part] = one
    return wholes
