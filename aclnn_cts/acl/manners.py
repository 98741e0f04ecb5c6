"""The ways of launching a job's steps: one by one, on two streams at once, or through one executor."""

from collections.abc import Callable, Iterator
from zlib import crc32

import numpy as np

from aclnn_cts.acl.flight import EndedError, Flight, Ground, Lane
from aclnn_cts.acl.guards import Stray
from aclnn_cts.acl.messages import Job, Stage, Step, StepResult
from aclnn_cts.acl.numbering import numbered_tensors
from aclnn_cts.acl.runtime import AclError
from aclnn_cts.acl.statuses import OUT_OF_MEMORY
from aclnn_cts.errors import CannotRunError

_CHUNK = 1 << 24
_FOR_REUSE = ("aclSetAclOpExecutorRepeatable", "aclSetTensorAddr", "aclDestroyAclOpExecutor")


class _DeclinedError(Exception):
    """The runtime does not serve the job's manner, as it need not."""


class Pilot:
    """For one job. It stops at the first step that does not run to its end, whose result comes last."""

    def __init__(self, ground: Ground, job: Job) -> None:
        self._ground, self._runtime, self._job = ground, ground.runtime, job
        self._flights: list[Flight] = []  # whose descriptors are alive
        self._results: list[StepResult] = []

    def run(self) -> list[StepResult]:
        if self._job.manner == "alone" or self._job.steps[0].inputs is None:
            return self._flown(self._alone)
        try:
            return self._flown(self._on_two_streams if self._job.manner == "two-streams" else self._reusing)
        except _DeclinedError as error:
            # The calls are still owed their results.
            self._land()
            *earlier, last = self._flown(self._alone)
            return [*earlier, last._replace(declined=str(error))]

    def _flown(self, manner: Callable[[], None]) -> list[StepResult]:
        try:
            manner()
        except EndedError as ended:
            self._results.append(ended.result)
        except AclError as error:
            retire = error.status != 0 and error.status not in OUT_OF_MEMORY
            self._fail((error.function, error.status), self._runtime.recent_error(), retire)
        except MemoryError:
            self._fail(("the worker's host memory", OUT_OF_MEMORY[0]), "", retire=True)
        except (_DeclinedError, CannotRunError, ConnectionError, EOFError):
            raise
        except Exception as error:  # a worker that died of it would pass for the target's crash
            self._results.append(StepResult(retire=True, blunder=f"{type(error).__name__}: {error}"))
        if not self._results[-1].retire and self._land():
            self._results[-1] = self._results[-1]._replace(retire=True)
        return self._results

    def _fail(self, failed: tuple[str, int], message: str, retire: bool) -> None:
        self._results.append(StepResult(self._flights[-1].status, failed, message, retire=retire))

    def _land(self) -> bool:
        """Frees what the flights hold. True if the worker must be replaced."""
        spent = False
        while self._flights:
            flight = self._flights.pop()
            spent |= self._ground.discard(flight.executor, flight.repeatable)
            flight.arguments.destroy()
        return spent

    def _set_up(self, step: Step, lane: Lane) -> Flight:
        self._flights.append(flight := Flight(self._ground, self._job, step, lane))
        flight.set_up()
        return flight

    def _alone(self) -> None:
        """The steps that have no result yet."""
        for step in self._job.steps[len(self._results) :]:
            self._land()
            flight = self._set_up(step, self._ground.lanes[0])
            flight.first_phase()
            flight.launch()
            self._results.append(flight.result())

    def _on_two_streams(self) -> None:
        """Each step of the first half meets its like in the second."""
        steps, (own, other) = self._job.steps, self._ground.lanes
        if not (half := len(steps) // 2):
            raise _DeclinedError("a call of this size is launched once")
        try:
            lanes = own, other._replace(stream=self._runtime.second_stream())
        except AclError as error:
            raise _DeclinedError(f"{error.function} returned {error.status} for a second stream") from None
        later = []
        for pair in zip(steps[:half], steps[half:]):
            self._land()
            flights = [self._set_up(step, lane) for step, lane in zip(pair, lanes)]
            # Nothing comes between the two launches, so that they overlap if they can.
            for stage in (Flight.first_phase, Flight.guard_workspace, Flight.enqueue, Flight.wait):
                for flight in flights:
                    stage(flight)
            self._results.append(flights[0].result())
            later.append(flights[1].result())
        self._results += later
        self._alone()

    def _reusing(self) -> None:
        steps, lanes = self._job.steps, self._ground.lanes
        if len(steps) < 2:
            raise _DeclinedError("a call of this size is launched once")
        if absent := [name for name in _FOR_REUSE if name not in self._runtime.functions]:
            raise _DeclinedError(f"the runtime lacks {absent[0]}")
        owner = last = self._set_up(steps[0], lanes[0])
        owner.first_phase()
        refusal = self._runtime.optional("aclSetAclOpExecutorRepeatable", owner.executor)
        owner.repeatable = not refusal
        owner.launch()
        self._results.append(owner.result())
        if refusal:
            raise _DeclinedError(f"aclSetAclOpExecutorRepeatable returned {refusal}")
        for number, step in enumerate(steps[1:], start=1):
            left_behind = self._checksum(last)
            flight = self._set_up(step, lanes[number % 2])
            flight.take_executor(last)
            self._move(owner, flight)
            flight.launch()
            if self._checksum(last) != left_behind:
                flight.strays.append(Stray("a write to the buffers of the executor's previous launch", 1))
            self._results.append(flight.result())
            last = flight

    def _move(self, owner: Flight, flight: Flight) -> None:
        """Points the executor, and the descriptors from which it was made, to another flight's buffers."""
        assert flight.memory
        self._ground.whereabouts.stage = Stage.LAUNCH
        for index, name, member, is_owed in numbered_tensors(self._job):
            handle = owner.arguments.members.get(owner.values[name], [owner.values[name]])[member]
            start = [region.start for region in flight.memory.regions if region.name == name][member]
            address = flight.memory.address + start
            status = self._runtime.optional("aclSetTensorAddr", flight.executor, index, handle, address)
            if status and is_owed:
                raise _DeclinedError(f"aclSetTensorAddr returned {status} for {name}")

    def _checksum(self, flight: Flight) -> int:
        total = 0
        for address, size in _stretches(flight):
            held = np.empty(size, np.uint8)
            self._runtime.download(held.ctypes.data, address, size)
            total = crc32(held.data, total)
        return total


def _stretches(flight: Flight) -> Iterator[tuple[int, int]]:
    """The address and size of each piece of a flight's device memory."""
    assert flight.memory
    spans = [(flight.memory.address, flight.memory.regions[-1].end)]
    spans += [(flight.workspace.address, flight.workspace.size)] if flight.workspace else []
    for address, size in spans:
        for start in range(0, size, _CHUNK):
            yield address + start, min(size - start, _CHUNK)
