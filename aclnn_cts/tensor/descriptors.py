"""Tensors and scalars as the C API describes them."""

import math
from dataclasses import dataclass, replace
from operator import mul
from typing import Any

from aclnn_cts.tensor.dtypes import DTYPES

Shape = tuple[int, ...]


def dense_strides(shape: Shape) -> Shape:
    strides = [1] * len(shape)
    for axis in range(len(shape) - 1, 0, -1):
        strides[axis - 1] = strides[axis] * (shape[axis] or 1)
    return tuple(strides)


@dataclass(slots=True, unsafe_hash=True)
class Tensor:
    """A descriptor. Strides and offset count elements; without strides the view is contiguous."""

    shape: Shape
    dtype: str
    format: str = "ND"
    strides: Shape | None = None
    offset: int = 0
    storage: Shape | None = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def numel(self) -> int:
        return math.prod(self.shape)

    @property
    def contiguous(self) -> bool:
        if self.strides is None or 0 in self.shape:
            return True
        pairs = zip(self.shape, self.strides, dense_strides(self.shape))
        return all(size == 1 or stride == dense for size, stride, dense in pairs)

    @property
    def extent(self) -> int:
        """The elements of storage that the view needs."""
        if self.strides is None or 0 in self.shape:
            return self.offset + self.numel
        return self.offset + 1 + sum(map(mul, self.shape, self.strides)) - sum(self.strides)

    @property
    def storage_shape(self) -> Shape:
        if self.storage is not None:
            return self.storage
        return self.shape if self.strides is None and not self.offset else (self.extent,)

    @property
    def storage_bytes(self) -> int:
        return DTYPES[self.dtype].bytes_of(math.prod(self.storage_shape))

    def __str__(self) -> str:
        view = f" strides={list(self.strides)}" if self.strides is not None else ""
        view += f" offset={self.offset}" if self.offset else ""
        view += f" storage={list(self.storage)}" if self.storage is not None else ""
        return f"{self.dtype}{list(self.shape)} {self.format}{view}"


@dataclass(slots=True, unsafe_hash=True)
class Scalar:
    value: Any
    dtype: str

    def __str__(self) -> str:
        return f"{self.dtype}({self.value})"


def last_two_swapped(axes: Shape) -> Shape:
    return (*axes[:-2], axes[-1], axes[-2])


def is_transposed(tensor: Tensor) -> bool:
    """It is not contiguous, but would be with its last two axes swapped."""
    if tensor.strides is None or tensor.rank < 2 or tensor.contiguous:
        return False
    swapped = Tensor(last_two_swapped(tensor.shape), tensor.dtype, strides=last_two_swapped(tensor.strides))
    return swapped.contiguous


def as_it_lies(tensor: Tensor) -> Tensor:
    """The contiguous tensor of which it is the transposed view, or else itself."""
    if not is_transposed(tensor):
        return tensor
    return replace(tensor, shape=last_two_swapped(tensor.shape), strides=None)


def is_sound_view(tensor: Tensor, written: bool) -> bool:
    """No negative size or stride, inside its storage and, for an output, no element twice."""
    if min((tensor.offset, *tensor.shape, *(tensor.strides or ()), *(tensor.storage or ()))) < 0:
        return False
    if tensor.storage is not None and tensor.numel and tensor.extent > math.prod(tensor.storage):
        return False
    reach = 0
    if written and tensor.strides is not None and tensor.numel:
        for stride, size in sorted(zip(tensor.strides, tensor.shape)):
            if size > 1 and stride <= reach:
                return False
            reach += stride * (size - 1)
    return True


def tensors_in(argument: Any) -> tuple[Tensor, ...]:
    """The tensors of one argument: itself, the members of a list, or none."""
    if isinstance(argument, Tensor):
        return (argument,)
    if isinstance(argument, tuple):
        return tuple([member for member in argument if isinstance(member, Tensor)])
    return ()
