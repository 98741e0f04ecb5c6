"""Device memory for a launch: poison, guards, and finding what was written where it must not be."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from aclnn_cts.acl.runtime import AclError, Runtime
from aclnn_cts.acl.statuses import OUT_OF_MEMORY
from aclnn_cts.tensor import storage
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, Payload
from aclnn_cts.tensor.descriptors import Tensor

GUARD_BYTES = 512

# Each is finite and huge in every float type, so that no tolerance hides it, and the signs alternate,
# so that a stale accumulator shows in both a maximum and a minimum. Neighbouring buffers get different
# ones; otherwise a kernel that copied one guard onto another would go unseen.
POISONS = (0x7B, 0xF6, 0x79, 0xF4, 0x77, 0xF2, 0x75, 0xF8)

_SMALLEST_BLOCK = 1 << 16
_LARGEST_KEPT_BLOCK = 256 << 20
_CHUNK = 1 << 20
_ONLY_GUARDS = ("no tensor", Tensor((0,), "UINT8"), False)  # the memory of a call that has none
_MOST_UNLAUNCHED_BYTES = 64 << 20  # for one call's tensors, which a first phase never reads


def _round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def lent_size(size: int, spare_bytes: int) -> int:
    """A buffer with the padding that the platform lets a kernel write."""
    return _round_up(size, 32) + spare_bytes


class Block:
    """A device allocation that is reused from call to call."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.address = self.size = 0

    def reserve(self, size: int) -> int:
        if not size <= self.size <= max(size, _LARGEST_KEPT_BLOCK) or not self.address:
            self.free()
            wanted = _round_up(size + 1, _SMALLEST_BLOCK) - 1 if size <= _LARGEST_KEPT_BLOCK else size
            self.address, self.size = self.runtime.allocate(wanted), wanted
        return self.address

    def moving(self, size: int, poison: int) -> int:
        """Addresses move with the poison, so that a cached executor with stale ones shows."""
        shift = GUARD_BYTES * (poison % 4)
        return self.reserve(shift + size) + shift

    def free(self) -> None:
        if self.address:
            address, self.address, self.size = self.address, 0, 0
            self.runtime.check("aclrtFree", address)


def has_room(tensors: list[Tensor]) -> bool:
    """Each has memory of its own even in a call that is not launched."""
    return sum(max(tensor.storage_bytes, 0) for tensor in tensors) <= _MOST_UNLAUNCHED_BYTES


def unlaunched_addresses(block: Block, tensors: list[Tensor]) -> list[int]:
    """One for each tensor, since the vendor takes in-place paths where two are equal."""
    sizes = [tensor.storage_bytes for tensor in tensors]
    try:
        return _spread(block, sizes, _MOST_UNLAUNCHED_BYTES)
    except AclError as error:
        if error.status not in OUT_OF_MEMORY:
            raise
        return _spread(block, sizes, 0)


def _spread(block: Block, sizes: list[int], budget: int) -> list[int]:
    """Small ones first, each with all its room while the budget lasts, so that only huge ones overlap."""
    order = sorted(range(len(sizes)), key=sizes.__getitem__)
    rooms = [GUARD_BYTES]
    for number in order:
        size = max(sizes[number], 0)
        budget -= size
        rooms.append(_round_up(size if budget >= 0 else 0, GUARD_BYTES) + GUARD_BYTES)
    base = block.reserve(sum(rooms))
    return [base + start for _, start in sorted(zip(order, accumulate(rooms)))]


class Stray(NamedTuple):
    first: str  # a description of the first write
    size: int  # how many bytes changed


class Region(NamedTuple):
    """One tensor's storage within the image. Guards fill the rest of [begin, end)."""

    name: str
    tensor: Tensor
    written: bool
    begin: int
    start: int
    size: int
    end: int

    def within(self, image: Array) -> Array:
        return image[self.start : self.start + self.size]


def lay_out(tensors: list[tuple[str, Tensor, bool]], spare_bytes: int) -> list[Region]:
    """Tensors end to end, each aligned like an allocation of its own and between its own guards."""
    regions, begin = [], 0
    for name, tensor, written in tensors or [_ONLY_GUARDS]:
        size = tensor.storage_bytes
        end = begin + 2 * GUARD_BYTES + _round_up(lent_size(size, spare_bytes), GUARD_BYTES)
        regions.append(Region(name, tensor, written, begin, begin + GUARD_BYTES, size, end))
        begin = end
    return regions


def poison_of(poison: int, buffer_number: int) -> int:
    return POISONS[(poison + buffer_number) % len(POISONS)]


class GuardedTensors:
    """All of a call's tensors in one image, which one copy takes to the device."""

    def __init__(
        self, block: Block, regions: list[Region], inputs: dict[str, list[Payload]], poison: int
    ) -> None:
        self.runtime, self.regions = block.runtime, regions
        self.image = np.empty(regions[-1].end, np.uint8)
        for number, region in enumerate(regions):
            self.image[region.begin : region.end] = poison_of(poison, number)
            if payloads := inputs.get(region.name):
                elements = np.frombuffer(payloads.pop(0), NUMPY_TYPES[region.tensor.dtype])
                storage.write(region.within(self.image), region.tensor, elements)
        self.address = block.moving(self.image.size, poison)
        self.runtime.upload(self.address, self.image.ctypes.data, self.image.size)

    def read_back(self, spare_bytes: int) -> tuple[list[Array], Stray | None]:
        """The outputs' elements, and what else was written."""
        after, outputs = self._downloaded(), []
        for region in self.regions:
            if region.written:
                own = region.within(self.image)
                storage.copy_writable(own, region.within(after), region.tensor)
                outputs.append(storage.read(own, region.tensor))
        if after.size <= _CHUNK and after.tobytes() == self.image.tobytes():
            return outputs, None
        return outputs, self._stray(after, spare_bytes)

    def take_over(self, name: str, spare_bytes: int) -> Stray | None:
        """After a conversion, which may write that one buffer. What the device now holds must stay."""
        after = self._downloaded()
        region = next(region for region in self.regions if region.name == name)
        region.within(self.image)[:] = region.within(after)
        stray, self.image = self._stray(after, spare_bytes), after
        return stray

    def _downloaded(self) -> Array:
        after = np.empty_like(self.image)
        self.runtime.download(after.ctypes.data, self.address, after.size)
        return after

    def _stray(self, after: Array, spare_bytes: int) -> Stray | None:
        for region in self.regions:
            lent = slice(region.start + region.size, region.start + lent_size(region.size, spare_bytes))
            self.image[lent] = after[lent]
        first, size = "", 0
        for chunk in range(0, after.size, _CHUNK):
            changed = after[chunk : chunk + _CHUNK] != self.image[chunk : chunk + _CHUNK]
            size += int(np.count_nonzero(changed))
            if size and not first:
                place = chunk + int(changed.argmax())
                region = next(region for region in self.regions if place < region.end)
                first = describe_write(region, place - region.start)
        return Stray(first, size) if size else None


def describe_write(region: Region, offset: int) -> str:
    inside = f"a gap in the view of {region.name}" if region.written else f"the input {region.name}"
    return _describe(region.name, inside, offset, region.size)


def _describe(name: str, inside: str, offset: int, size: int) -> str:
    if offset < 0:
        return f"a write {-offset} bytes before the storage of {name}"
    if offset >= size:
        return f"a write {offset - size} bytes past the end of the {size} bytes of {name}"
    return f"a write to {inside}, at byte {offset} of its storage"


class GuardedWorkspace:
    """It may be many megabytes, so it is filled on the device, and only its guards are read."""

    def __init__(self, block: Block, size: int, spare_bytes: int, poison: int) -> None:
        self.runtime, self.size, self.lent, self.poison = (
            block.runtime,
            size,
            lent_size(size, spare_bytes),
            poison,
        )
        self.address = block.reserve(self.lent + 2 * GUARD_BYTES) + GUARD_BYTES
        self.runtime.fill(self.address - GUARD_BYTES, poison, self.lent + 2 * GUARD_BYTES)

    def stray(self) -> Stray | None:
        guard = np.empty(GUARD_BYTES, np.uint8)
        first, size = "", 0
        for offset in (-GUARD_BYTES, self.lent):
            self.runtime.download(guard.ctypes.data, self.address + offset, GUARD_BYTES)
            size += GUARD_BYTES - guard.tobytes().count(self.poison)
            if size and not first:
                first = _describe(
                    "the workspace", "", offset + int((guard != self.poison).argmax()), self.size
                )
        return Stray(first, size) if size else None
