"""What the parent and its worker say to each other, and the socket that carries it."""

import mmap
import os
import pickle
import socket
import struct
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from aclnn_cts.cases.manner import Manner
from aclnn_cts.spec.preparation import Preparation
from aclnn_cts.spec.production import Production
from aclnn_cts.spec.slicing import Member, Slicing
from aclnn_cts.tensor.codecs import Array, Payload


@dataclass(frozen=True)
class TargetSpec:
    """What a worker opens: the reference if `runtime_libraries` is empty."""

    product: str | None
    planted: tuple[str, ...] = ()
    specs: tuple[str, ...] = ()  # the user's folders, for the reference
    runtime_libraries: tuple[str, ...] = ()
    operator_libraries: tuple[str, ...] = ()
    frees_unlaunched_executors: bool = True
    environment: dict[str, str] = field(default_factory=dict)
    case_seconds: float = 60.0  # how long the parent waits for a small case
    release: str | None = None  # whose pages the reference follows


class Open(NamedTuple):
    """A request to open a device, in place of any that is open. The reply is `Opened`."""

    target: TargetSpec
    device: int


class Opened(NamedTuple):
    soc: str | None
    device_count: int | None
    overflow_mode: str | None
    stand_in: bool
    free_bytes: int | None
    runtime_files: dict[str, str]


class Locate(NamedTuple):
    """A request for the file that supplies each symbol. The reply is a dictionary, or `Unloadable`."""

    symbols: tuple[str, ...]


class Unloadable(NamedTuple):
    library: str
    reason: str


class RoundTrip(NamedTuple):
    """A request to copy bytes to the device and back. The reply says whether they survived."""

    size: int


class Fetch(NamedTuple):
    """A request for elements of an output that the last launch left on the device. None if it is gone."""

    member: Member
    part: slice  # in row-major order


class Refused(NamedTuple):
    """The reply to any of those when it cannot be met."""

    reason: str
    status: int | None = None  # of the runtime function that failed, if one did


class Closed(NamedTuple):
    """The reply to None, which asks the worker to finalise ACL and exit."""

    failures: list[tuple[str, int]]  # functions, with their statuses
    leaked_executors: int


class Step(NamedTuple):
    args: dict[str, Any]
    inputs: dict[str, list[Payload]] | None  # None: the first phase alone
    poison: int
    preparations: dict[str, Preparation] = {}  # by argument  # noqa: RUF012 (never changed)
    slicing: Slicing | None = None  # the inputs are then those of its block
    productions: dict[str, Production] = {}  # noqa: RUF012
    aliases: dict[str, str] = {}  # arguments that pass another's tensor again  # noqa: RUF012


class Job(NamedTuple):
    """One case. A request is a list of them, and each gets a list of `StepResult`s."""

    op: str
    params: tuple[tuple[str, str, bool], ...]  # name, type, and whether it is written
    spare_bytes: int
    steps: list[Step]
    reshaped: tuple[str, ...] = ()  # the outputs whose shape the launch decides
    extra_seconds: int = 0  # the allowance for its size
    manner: Manner = "alone"
    deterministic: bool = False  # under the runtime's switch
    in_place: tuple[str, ...] = ()  # the parameters that are both read and written


class OddSlice(NamedTuple):
    """Slices of the outputs that have the same bits as each other, and others than those in the block."""

    places: list[tuple[int, ...]]  # of each, its number along every cut
    elements: dict[Member, bytes]


class Folded(NamedTuple):
    odd: list[OddSlice]
    dropped: int  # further odd slices, for which there was no room


class StepResult(NamedTuple):
    status: int | None = None  # of the first phase, if it was reached
    failed: tuple[str, int] | None = None  # any other function that failed, with its status
    message: str = ""  # the library's own error text
    outputs: dict[str, list[Payload]] | None = None
    stray: str | None = None
    retire: bool = False  # the worker must not be used again
    stray_bytes: int = 0  # how many changed that must not
    shapes: dict[str, tuple[int, ...]] = {}  # of the reshaped outputs  # noqa: RUF012 (never changed)
    folded: Folded | None = None  # of a sliced call, whose `outputs` are those of its block
    declined: str | None = None  # on a job's last: why it ran without its manner or its switch
    blunder: str | None = None  # an error of the driver itself, which says nothing of the target


class Stage(IntEnum):
    SETUP = 0
    FIRST_PHASE = 1
    LAUNCH = 2


class Whereabouts:
    """Where the worker is, kept in shared memory so that it shows in a hang and outlives a crash."""

    SIZE = 1024

    def __init__(self, descriptor: int) -> None:
        self._shared = mmap.mmap(descriptor, self.SIZE)

    @property
    def stage(self) -> Stage:
        return Stage(self._shared[0])

    @stage.setter
    def stage(self, stage: Stage) -> None:
        self._shared[0] = stage

    @property
    def step(self) -> str:
        """The last runtime function that it called, or the like."""
        return os.fsdecode(self._shared[1:].partition(b"\0")[0])

    @step.setter
    def step(self, step: str) -> None:
        text = os.fsencode(step)[: self.SIZE - 2] + b"\0"
        self._shared[1 : 1 + len(text)] = text

    def close(self) -> None:
        self._shared.close()


class Channel:
    _SIZE = struct.Struct("Q")

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self._reader = connection.makefile("rb")

    def send(self, message: object) -> None:
        apart: list[pickle.PickleBuffer] = []
        body = pickle.dumps(message, protocol=5, buffer_callback=apart.append)
        sizes = [len(body), *(buffer.raw().nbytes for buffer in apart)]
        self.connection.sendall(struct.pack(f"{len(sizes) + 1}Q", len(sizes), *sizes) + body)
        for buffer in apart:
            self.connection.sendall(buffer.raw())

    def receive(self) -> Any:
        """Raises EOFError when the other side is gone."""
        (count,) = self._SIZE.unpack(self._read(8))
        body, *apart = struct.unpack(f"{count}Q", self._read(8 * count))
        return pickle.loads(self._read(body), buffers=[self._read_array(size) for size in apart])

    def _read(self, size: int) -> bytes:
        data = self._reader.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def _read_array(self, size: int) -> Array:
        array = np.empty(size, np.uint8)
        if self._reader.readinto(array.data) < size:
            raise EOFError
        return array

    def close(self) -> None:
        self._reader.close()
        self.connection.close()
