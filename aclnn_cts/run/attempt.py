"""One go at a trial on one card, and whether the machine may have had a hand in how it ended."""

from enum import Enum, auto
from typing import NamedTuple

from aclnn_cts.acl.client import Worker
from aclnn_cts.acl.messages import Job, Stage, StepResult
from aclnn_cts.acl.process import WorkerLostError
from aclnn_cts.acl.statuses import OUT_OF_MEMORY, TIMED_OUT, lacks_kernel, spoils_the_process
from aclnn_cts.spec.statuses import describe_status


class Trouble(Enum):
    KILLED = auto()
    OUT_OF_MEMORY = auto()
    NO_KERNEL = auto()
    CRASH = auto()
    HANG = auto()
    DEVICE_ERROR = auto()


# Either a kernel or its card can cause these.
FAULTS = (Trouble.CRASH, Trouble.HANG, Trouble.DEVICE_ERROR)

_OF_LOSS = {"killed": Trouble.KILLED, "crash": Trouble.CRASH, "hang": Trouble.HANG}


class Attempt(NamedTuple):
    device: int
    ending: list[StepResult] | WorkerLostError

    @property
    def status(self) -> int:
        """Of the function that failed; 0 if none did, or none returned."""
        if isinstance(self.ending, WorkerLostError):
            return 0
        last = self.ending[-1]
        return last.failed[1] if last.failed else last.status or 0

    @property
    def launches(self) -> list[StepResult] | None:
        """None unless every call was launched."""
        ending = self.ending
        return ending if isinstance(ending, list) and ending[-1].outputs is not None else None

    @property
    def trouble(self) -> Trouble | None:
        if isinstance(self.ending, WorkerLostError):
            return _OF_LOSS[self.ending.kind]
        last = self.ending[-1]
        if not (status := self.status):
            return None
        if status in OUT_OF_MEMORY:
            return Trouble.OUT_OF_MEMORY
        if lacks_kernel(status, last.message):
            return Trouble.NO_KERNEL
        if status in TIMED_OUT:
            return Trouble.HANG
        return Trouble.DEVICE_ERROR if last.failed or spoils_the_process(status) else None

    @property
    def crashed_on_the_host(self) -> bool:
        """In a first phase, which gives the card no work."""
        lost = self.ending
        return isinstance(lost, WorkerLostError) and (lost.kind, lost.stage) == ("crash", Stage.FIRST_PHASE)

    def __str__(self) -> str:
        if isinstance(self.ending, WorkerLostError):
            return self.ending.how
        last = self.ending[-1]
        function = last.failed[0] if last.failed else "the first phase"
        message = f" ({' '.join(last.message.split()):.300})" if last.message else ""
        return f"{function} returned {describe_status(self.status)}{message}"


def awaited(worker: Worker, seconds: float) -> Attempt:
    """Of the next job that was submitted."""
    try:
        return Attempt(worker.device, worker.result(seconds))
    except WorkerLostError as lost:
        return Attempt(worker.device, lost)


def attempted(worker: Worker, job: Job, seconds: float) -> Attempt:
    """On the card in use. Raises StartError if that does not start."""
    worker.start_here()
    worker.submit([job])
    return awaited(worker, seconds + job.extra_seconds)
