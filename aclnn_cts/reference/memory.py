"""Device memory, at addresses that the host cannot read."""

from bisect import bisect_right

import numpy as np

from aclnn_cts.tensor.codecs import Array

CAPACITY = 32 << 30
_FIRST_ADDRESS = 0x00F0_0000_0000_0000  # mapped in no process, on x86-64 or aarch64
_GAP = 1 << 20

INVALID_ARGUMENT = 100000
NULL_POINTER = 161001
INVALID_PARAMETER = 161002
INTERNAL_ERROR = 561000  # which no page promises
OUT_OF_MEMORY = 207001
CORE_EXCEPTION = 507035


class DeviceError(Exception):
    """Becomes the status of the C function that is running, and its recent error message."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Memory:
    def __init__(self, spare_bytes: int) -> None:
        self.spare_bytes = spare_bytes
        self.blocks: dict[int, Array] = {}
        self._starts: list[int] = []
        self._next = _FIRST_ADDRESS

    @property
    def free_bytes(self) -> int:
        return CAPACITY - sum(block.size for block in self.blocks.values())

    def padded(self, size: int) -> int:
        return (size + 31) // 32 * 32 + self.spare_bytes

    def allocate(self, size: int) -> int:
        if size == 0:
            raise DeviceError(INVALID_ARGUMENT, "cannot allocate 0 bytes")
        if size > self.free_bytes:
            raise DeviceError(OUT_OF_MEMORY, f"cannot allocate {size} bytes")
        address = self._next
        self._next += (size // _GAP + 2) * _GAP
        self.blocks[address] = np.full(self.padded(size), 0xCD, np.uint8)
        self._starts.append(address)
        return address

    def free(self, address: int) -> None:
        if self.blocks.pop(address, None) is None:
            raise DeviceError(INVALID_ARGUMENT, "that address is no allocation")
        self._starts.remove(address)

    def span(self, address: int, size: int, status: int = CORE_EXCEPTION) -> Array:
        """The bytes at an address, which must lie within one allocation."""
        if index := bisect_right(self._starts, address):
            start = self._starts[index - 1]
            if (found := self.blocks[start][address - start : address - start + size]).size == size:
                return found
        raise DeviceError(status, f"{size} bytes at {address:#x} are outside device memory")
