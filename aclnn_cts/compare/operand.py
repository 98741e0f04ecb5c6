"""A tensor argument as an oracle sees it."""

from collections.abc import Callable
from itertools import chain, repeat, starmap
from typing import NamedTuple

import numpy as np
import torch

from aclnn_cts.cases.data import as_stored
from aclnn_cts.tensor.codecs import Array, narrow, widen
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.periodic import Periodic

_SAME_WIDTH = {1: np.int8, 2: np.int16, 4: np.int32, 8: np.int64, 16: np.complex128}


class Operand(Tensor):
    """A descriptor with its elements. An output has none."""

    __slots__ = ("_array",)

    def __init__(self, tensor: Tensor, array: Array | None) -> None:
        super().__init__(
            tensor.shape, tensor.dtype, tensor.format, tensor.strides, tensor.offset, tensor.storage
        )
        self._array = array

    @property
    def array(self) -> Array:
        if self._array is None:
            raise ValueError("an output has no elements to read")
        return self._array

    @property
    def wide(self) -> torch.Tensor:
        """A copy in float64, complex128, int64 or bool. UINT64 keeps its bits, and may read negative."""
        return torch.from_numpy(widen(self.array, self.dtype))

    @property
    def bits(self) -> torch.Tensor:
        """The bits as integers of the same width, for moving elements. Do not write to it."""
        return torch.from_numpy(self.array.view(_SAME_WIDTH[self.array.itemsize]))

    @property
    def native(self) -> torch.Tensor:
        """In its own type where PyTorch can select in it, and wide otherwise. Do not write to it."""
        is_native = self.dtype in ("FLOAT", "DOUBLE", "INT8", "INT16", "INT32", "INT64", "UINT8")
        return torch.from_numpy(self.array) if is_native else self.wide

    def holding(self, values: torch.Tensor) -> "Operand":
        """With other elements, as its dtype and its view would hold them."""
        return Operand(self, as_stored(self, narrow(values.numpy(), self.dtype).reshape(self.shape)))

    def to(self, dtype: str) -> torch.Tensor:
        """Converted to another dtype, as promotion does it, and then made wide."""
        holds_bits = self.dtype == "COMPLEX32" or DTYPES[self.dtype].kind == "coded"
        source = widen(self.array, self.dtype) if holds_bits else self.array
        return torch.from_numpy(widen(narrow(source, dtype), dtype))


class Distinct(NamedTuple):
    places: Array
    times: Array  # how often each comes
    step: int  # from one time to the next
    among: Callable[[Array], Array]  # for any places of the axis, which of these they repeat


class LongOperand(Tensor):
    """A tensor argument of a `piecewise` oracle, which never has all its elements at once."""

    __slots__ = ("_elements",)

    def __init__(self, tensor: Tensor, elements: Periodic | None) -> None:
        super().__init__(tensor.shape, tensor.dtype, tensor.format)
        self._elements = elements

    @property
    def _periodic(self) -> Periodic:
        if self._elements is None:
            raise ValueError("an output has no elements to read")
        return self._elements

    def distinct(self, axis: int) -> Distinct:
        """The places of an axis at which something new comes."""
        if not (period := self._periodic.periods.get(axis % self.rank)):
            return Distinct(np.arange(self.shape[axis]), np.ones(self.shape[axis], np.int64), 0, np.asarray)
        places = np.arange(period.kept)
        is_tail = places >= period.length
        places[is_tail] += period.size - period.kept
        return Distinct(places, np.where(is_tail, 1, period.repeats), period.length, period.sources)

    def at(self, *places: Array) -> Operand:
        """One element for each item of the places, which has an array for each axis."""
        array = np.asarray(self._periodic.block[tuple(starmap(self._periodic.in_block, enumerate(places)))])
        return Operand(Tensor(array.shape, self.dtype), array)

    def taken(self, *places: Array | slice) -> Operand:
        """The elements at some places of each axis, crossed. Further axes are taken whole."""
        array = self._periodic.block
        given = zip(self.shape, chain(places, repeat(slice(None))))
        listed = [np.arange(*one.indices(size)) if isinstance(one, slice) else one for size, one in given]
        wanted = list(starmap(self._periodic.in_block, enumerate(listed)))
        for axis in sorted(range(self.rank), key=lambda axis: len(wanted[axis]) / array.shape[axis]):
            array = array.take(wanted[axis], axis)
        return Operand(Tensor(array.shape, self.dtype, self.format), array)


def rounded(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """Wide values as a dtype would hold them, wide again."""
    return torch.from_numpy(widen(narrow(values.resolve_conj().numpy(), dtype), dtype))


def bits_of(number: complex, dtype: str) -> torch.Tensor:
    """One element of a dtype, as `Operand.bits` has it."""
    return Operand(Tensor((), dtype), narrow(np.array(number), dtype)).bits
