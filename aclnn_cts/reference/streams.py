"""Streams: work waits in its own until that is synchronised."""

from itertools import count

import numpy as np

from aclnn_cts.reference.helpers import Served
from aclnn_cts.reference.launch import Launch
from aclnn_cts.reference.memory import INVALID_ARGUMENT, DeviceError
from aclnn_cts.reference.operator import Operator

_Queue = list[tuple[Operator | Served, Launch]]


class Streams:
    def __init__(self) -> None:
        self._queues: dict[int, _Queue] = {}
        self._handles = count(0x57EA, 16)
        self._previous: str | None = None
        self._ever_launched: set[str] = set()

    def create(self) -> int:
        self._queues[handle := next(self._handles)] = []
        return handle

    def destroy(self, stream: int) -> None:
        self.synchronise(stream)
        del self._queues[stream]

    def queue(self, stream: int) -> _Queue:
        if stream not in self._queues:
            raise DeviceError(INVALID_ARGUMENT, "no such stream")
        return self._queues[stream]

    def synchronise(self, stream: int) -> None:
        queue, self._queues[stream] = self.queue(stream), []
        beside = next((other[0][1] for other in self._queues.values() if other), None)
        with np.errstate(all="ignore"):
            for operator, launch in queue:
                launch.beside, launch.previous = beside, self._previous
                launch.ever_launched = self._ever_launched
                operator.run(launch)
                self._previous = launch.call.op
                self._ever_launched.add(launch.call.op)
