"""Guarded device memory for large tensors, of which the host holds no image."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from aclnn_cts.acl.guards import GUARD_BYTES, Block, Region, Stray, describe_write, lent_size, poison_of
from aclnn_cts.acl.runtime import Runtime
from aclnn_cts.spec.slicing import SLICED_FROM
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.fractal import has_tiles
from aclnn_cts.tensor.periodic import Periodic, Reader, along, same_bits

_MOST_SCATTERED = 1 << 12  # elements in views with gaps, each of which takes a copy of its own
_CHUNK, _IN_CACHE = 1 << 24, 1 << 20
_SHORT_ROW = 1 << 15  # bytes, which are copied as soon as a part of them is


def can_stream(regions: list[Region]) -> bool:
    """Every piecewise call can."""
    if regions[-1].end < SLICED_FROM:
        return False
    tensors = [region.tensor for region in regions]
    is_plain = all(DTYPES[tensor.dtype].size and not has_tiles(tensor) for tensor in tensors)
    return is_plain and sum(tensor.numel for tensor in tensors if not tensor.contiguous) <= _MOST_SCATTERED


class _OnDevice:
    """One tensor. Offsets count bytes from the start of its storage."""

    def __init__(self, runtime: Runtime, address: int, tensor: Tensor) -> None:
        self._runtime, self._address, self._tensor = runtime, address, tensor
        self._type, self.shape = NUMPY_TYPES[tensor.dtype], tensor.shape or (1,)

    def runs(self, axis: int, part: slice) -> tuple[Array, int]:
        """The offset of each run of neighbouring elements in a stretch of an axis, and its bytes."""
        tensor, shape, size = self._tensor, self.shape, self._type.itemsize
        if not tensor.contiguous:
            places = sum(map(np.multiply, np.indices(shape, sparse=True), tensor.strides or ()))
            return (np.asarray(places)[along(axis, part)].reshape(-1) + tensor.offset) * size, size
        inner = math.prod(shape[axis + 1 :])
        starts = (np.arange(math.prod(shape[:axis])) * shape[axis] + part.start) * inner + tensor.offset
        return starts * size, (part.stop - part.start) * inner * size

    def _copies(self, axis: int, part: slice, array: Array) -> Iterator[tuple[int, int, int]]:
        starts, size = self.runs(axis, part)
        for start, host in zip(starts.tolist() if size else (), count(array.ctypes.data, size)):
            yield self._address + start, host, size

    def write(self, axis: int, part: slice, elements: Array) -> None:
        elements = np.ascontiguousarray(elements)
        for device, host, size in self._copies(axis, part, elements):
            self._runtime.upload(device, host, size)

    def read(self, axis: int, part: slice) -> Array:
        array = np.empty((*self.shape[:axis], part.stop - part.start, *self.shape[axis + 1 :]), self._type)
        rows, row = math.prod(self.shape[:axis]), math.prod(self.shape[axis:]) * self._type.itemsize
        if rows > 1 and row <= _SHORT_ROW and self._tensor.contiguous:
            as_rows = replace(self._tensor, shape=(rows, *self.shape[axis:]), strides=None)
            whole, step = _OnDevice(self._runtime, self._address, as_rows), _IN_CACHE // row
            for start in range(0, rows, step):
                own = slice(start, min(start + step, rows))
                array.reshape(rows, -1, *self.shape[axis + 1 :])[own] = whole.read(0, own)[:, part]
        else:
            for device, host, size in self._copies(axis, part, array):
                self._runtime.download(host, device, size)
        return array

    def gaps(self, end: int) -> Iterator[tuple[int, int]]:
        """The stretches of its storage that hold no element."""
        starts, size = self.runs(0, slice(0, self.shape[0]))
        starts = np.unique(starts).tolist()
        return zip([0, *(start + size for start in starts)], [*starts, end])


class StreamedTensors:
    """As `GuardedTensors`, without conversions. `inputs` has an entry for each region."""

    def __init__(
        self, block: Block, regions: list[Region], inputs: list[Periodic | None], poison: int
    ) -> None:
        self.runtime, self.regions, self._inputs = block.runtime, regions, inputs
        self._poisons = [poison_of(poison, number) for number in range(len(regions))]
        self.address = block.moving(regions[-1].end, poison)
        self._tensors = [_OnDevice(self.runtime, self.address + one.start, one.tensor) for one in regions]
        for region, tensor, elements, byte in zip(regions, self._tensors, inputs, self._poisons):
            for start, end in self._guarded(region, tensor, None) if elements else [self._whole(region)]:
                for chunk in range(start, end, _CHUNK):
                    self.runtime.fill(self.address + region.start + chunk, byte, min(end - chunk, _CHUNK))
            for piece in elements.pieces() if elements else ():
                tensor.write(*piece)

    @staticmethod
    def _whole(region: Region) -> tuple[int, int]:
        return -GUARD_BYTES, region.end - region.start

    def _guarded(self, region: Region, tensor: _OnDevice, spare_bytes: int | None) -> list[tuple[int, int]]:
        """With `spare_bytes`, less the padding that a kernel may write."""
        first, last = self._whole(region)
        past = region.size if spare_bytes is None else lent_size(region.size, spare_bytes)
        return [(first, 0), *tensor.gaps(region.size), (past, last)]

    def readers(self, flat: bool = False) -> list[Reader]:
        """One for each output. If `flat`, each is contiguous, and is read as one axis."""
        outputs = [(one.start, one.tensor) for one in self.regions if one.written]
        if flat:
            outputs = [(start, Tensor((one.numel,), one.dtype, offset=one.offset)) for start, one in outputs]
        return [_OnDevice(self.runtime, self.address + start, tensor).read for start, tensor in outputs]

    def stray(self, spare_bytes: int) -> Stray | None:
        first, size = "", 0
        for number, region in enumerate(self.regions):
            for offset, changed in self._changes(number, spare_bytes):
                first, size = first or describe_write(region, offset), size + changed
        return Stray(first, size) if size else None

    def _changes(self, number: int, spare_bytes: int) -> Iterator[tuple[int, int]]:
        """In each piece that has any, the offset of the first byte that changed, and how many did."""
        region, tensor, elements = self.regions[number], self._tensors[number], self._inputs[number]
        for axis, part, sent in elements.pieces() if elements and not region.written else ():
            if not same_bits(sent, held := tensor.read(axis, part)):
                changed = np.frombuffer(sent.tobytes(), np.uint8) != np.frombuffer(held.tobytes(), np.uint8)
                starts, run = tensor.runs(axis, part)
                which, within = divmod(int(changed.argmax()), run)
                yield int(starts[which]) + within, int(np.count_nonzero(changed))
        for start, end in self._guarded(region, tensor, spare_bytes):
            for chunk in range(start, end, _CHUNK):
                held = np.empty(min(end - chunk, _CHUNK), np.uint8)
                self.runtime.download(held.ctypes.data, self.address + region.start + chunk, held.size)
                if (changed := held != self._poisons[number]).any():
                    yield chunk + int(changed.argmax()), int(np.count_nonzero(changed))
