"""Whose doing it is when a case ends in trouble: the operator's, or the machine's."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from aclnn_cts.acl.client import StartError
from aclnn_cts.acl.messages import Job
from aclnn_cts.acl.statuses import CARD_BROKEN
from aclnn_cts.run.attempt import FAULTS, Attempt, Trouble, attempted
from aclnn_cts.run.cards import Cards

# Of passing on another card and failing on its own. A fault that strikes at random seldom keeps that up.
_ROUNDS_AGAINST_A_CARD = 4


class Ruling(NamedTuple):
    attempt: Attempt  # the one that stands
    intermittent: bool = False
    excuse: str | None = None  # why the case counts as not run


class Inquiry:
    """For one operator."""

    def __init__(self, cards: Cards, seconds: float) -> None:
        self._cards, self._worker, self._seconds = cards, cards.worker, seconds
        self._kernels_polled = False
        self._fails_on_any_card = False

    def settle(self, job: Job, attempt: Attempt) -> Ruling:
        if attempt.trouble in (Trouble.KILLED, Trouble.OUT_OF_MEMORY):
            if attempt.trouble is Trouble.KILLED:
                self._worker.incidents.note(f"A worker was killed from outside, and replaced: {attempt}.")
            self._worker.kill()
            if halted := self._cards.prepare():
                return Ruling(attempt, excuse=halted)
            attempt = self._again(job)
        ruling = self._of_fault(job, attempt) if attempt.trouble in FAULTS else Ruling(attempt)
        if ruling.attempt.trouble is Trouble.KILLED:
            advice = "Look for the out-of-memory killer, or a scheduler's limit."
            self._worker.incidents.fault(
                f"Workers keep being killed from outside: {ruling.attempt}. {advice}"
            )
        elif ruling.attempt.trouble is Trouble.NO_KERNEL and not self._kernels_polled:
            self._kernels_polled = True
            return ruling._replace(excuse=self._cards.poll_kernels())
        return ruling

    def _again(self, job: Job) -> Attempt:
        return attempted(self._worker, job, self._seconds)

    def _of_fault(self, job: Job, first: Attempt) -> Ruling:
        if first.status in CARD_BROKEN:
            self._worker.put_aside(f"device {first.device} is broken: {first}")
            return self._elsewhere(job, first)
        if ruling := self._restart(job, first):
            return ruling
        second = self._again(job)  # alone, in case an earlier call left the damage
        if second.trouble not in FAULTS:
            if second.trouble in (Trouble.KILLED, Trouble.OUT_OF_MEMORY):
                return Ruling(first)
            self._fails_on_any_card = True
            return Ruling(first, intermittent=True)
        if ruling := self._restart(job, second):
            return ruling
        # A canary that has never worked here has nothing new to tell.
        if self._cards.is_proven and (health := self._cards.examine()).state == "bad":
            return self._elsewhere(job, second, stands=_outlives(second, health.trouble))
        if second.trouble is Trouble.DEVICE_ERROR or not self._cards.is_proven:
            return Ruling(self.compare_cards(job, second, lambda attempt: attempt.trouble in FAULTS))
        return Ruling(second)

    def _restart(self, job: Job, fault: Attempt) -> Ruling | None:
        """A ruling if the card does not start again. A crash is recorded before anything is waited for."""
        crashed = fault.trouble is Trouble.CRASH
        self._worker.kill()
        try:
            self._worker.start_here(wait=not crashed)
        except StartError as error:
            if crashed and error.may_pass:
                self._cards.doubt()
            else:
                self._worker.put_aside(str(error))
            # A busy card is what a process that died leaves behind, and so excuses nothing.
            return Ruling(fault) if crashed or error.may_pass else self._elsewhere(job, fault)
        return None

    def _elsewhere(self, job: Job, fault: Attempt, stands: bool = False) -> Ruling:
        """After its card was set aside. The fault `stands` if no other card can say better."""
        if halted := self._cards.prepare():
            return Ruling(fault, excuse=None if stands else halted)
        # This card has just passed the canary, so a fault that follows the case here is the operator's.
        other = self._again(job)
        if other.trouble in FAULTS:
            self._cards.doubt()
        return Ruling(other)

    def compare_cards(self, job: Job, failure: Attempt, fails: Callable[[Attempt], bool]) -> Attempt:
        """The attempt that stands. A card with one bad core may run the canary, and fail other work."""
        worker = self._worker
        if self._fails_on_any_card or len(worker.devices) == 1:
            return failure
        worker.abandon()
        own, other = worker.devices[:2]
        with suppress(StartError):
            for _ in range(_ROUNDS_AGAINST_A_CARD):
                passed = self._visit(job, other)
                if passed.trouble or fails(passed) or not fails(self._visit(job, own)):
                    break
            else:
                worker.put_aside(f"device {own} keeps failing a call of {job.op} that device {other} runs")
                return passed
        self._fails_on_any_card = True
        worker.move_to(own)
        return failure

    def _visit(self, job: Job, device: int) -> Attempt:
        self._worker.move_to(device)
        self._worker.start_here(wait=False)
        return self._again(job)


def _outlives(fault: Attempt, of_the_card: Trouble | None) -> bool:
    """A card explains a crash only if the canary crashes on it too."""
    return fault.trouble is Trouble.CRASH and of_the_card is not Trouble.CRASH
