"""Takes one operator's cases through the worker, in batches, and computes while the worker does."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from aclnn_cts.acl.messages import Job
from aclnn_cts.cases.case import Case
from aclnn_cts.errors import CtsError
from aclnn_cts.results.model import Record
from aclnn_cts.run import judging
from aclnn_cts.run.attempt import Trouble, awaited
from aclnn_cts.run.blame import Inquiry, Ruling
from aclnn_cts.run.cards import Cards
from aclnn_cts.run.holdback import HoldBack
from aclnn_cts.run.outcomes import Deviated, NotRun, Outcome, Skipped, dtype_of, record_of
from aclnn_cts.run.target import Target
from aclnn_cts.run.trial import Preparer, Trial

_BATCH_CASES = 64
_BATCH_ELEMENTS = 1 << 19
_ELEMENTS_PER_EXTRA_SECOND = 1_000_000
_OF_BAD_MEMORY_OR_CORES = ("wrong-result", "stray-write")  # which a card can cause with no error


def _batches(trials: Iterable[Trial]) -> Iterator[deque[Trial]]:
    batch: deque[Trial] = deque()
    size = 0
    for trial in trials:
        batch.append(trial)
        size += trial.size
        if len(batch) == _BATCH_CASES or size > _BATCH_ELEMENTS:
            del trial
            yield batch
            batch, size = deque(), 0
    if batch:
        yield batch


def _job_of(trial: Trial) -> Job:
    assert trial.job
    return trial.job._replace(extra_seconds=trial.size // _ELEMENTS_PER_EXTRA_SECOND)


class Runner:
    def __init__(self, target: Target, preparer: Preparer, cards: Cards) -> None:
        self.worker, self.preparer, self.contract = target.worker, preparer, preparer.contract
        self.obstacle = target.obstacle(self.contract.spec)
        self.hold_back = HoldBack()
        self._cards, self._inquiry = cards, Inquiry(cards, preparer.options.timeout)

    def run(self, cases: Iterable[Case]) -> Iterator[Record]:
        if self.obstacle:
            return (self._record(case, judging.of_obstacle(case, self.obstacle)) for case in cases)
        return self.run_trials(map(self.preparer.prepare, cases))

    def run_trials(self, trials: Iterable[Trial]) -> Iterator[Record]:
        self.worker.abandon()
        batches = _batches(trials)
        batch = next(batches, None)
        while batch:
            yield from self._submit(batch)
            # Preparing ahead would hold two large cases in memory at once.
            ahead = sum(trial.size for trial in batch) < 16 * _BATCH_ELEMENTS
            following = next(batches, None) if ahead else None
            self._consult_oracle(batch)
            while batch:
                if batch[0].job and not self.worker.unanswered:
                    yield from self._submit(batch)  # the worker was lost, and the rest of the batch with it
                if batch:
                    yield from self._finish(batch.popleft())
            batch = following if ahead else next(batches, None)

    def _record(self, case: Case, outcome: Outcome, device: int | None = None) -> Record:
        device = self.worker.device if device is None else device
        return record_of(self.contract, case, outcome, device, self.preparer.options.seed)

    def _submit(self, batch: deque[Trial]) -> Iterator[Record]:
        """Yields the records of those that are not to be run, and takes them out of the batch."""
        for _ in range(len(batch) if self.hold_back else 0):
            trial = batch.popleft()
            if trial.job and (held := self.hold_back.held(trial, dtype_of(self.contract, trial.case))):
                yield self._record(trial.case, held)
            else:
                batch.append(trial)
        if not (jobs := [_job_of(trial) for trial in batch if trial.job]):
            return
        if halted := self._cards.prepare():
            while batch:
                yield self._record(batch.popleft().case, NotRun(halted))
        else:
            self.worker.submit(jobs)

    def _consult_oracle(self, batch: deque[Trial]) -> None:
        for trial in batch:
            if trial.inputs and trial.case.verdict.call == "valid":
                with suppress(Exception):  # it fails again, and is reported, if the result is needed
                    self.preparer.answer_keys(trial)

    def _finish(self, trial: Trial) -> Iterator[Record]:
        if trial.job is None:
            yield self._record(trial.case, Skipped(trial.skipped_because))
            return
        job, trial.fetch = _job_of(trial), self.worker.ask
        first = awaited(self.worker, self.preparer.options.timeout + job.extra_seconds)
        try:
            ruling = self._inquiry.settle(job, first) if first.trouble else Ruling(first)
        except (KeyboardInterrupt, CtsError):
            if first.trouble is Trouble.CRASH:  # it is not lost with the run
                yield self._record(trial.case, self._ruled(trial, Ruling(first)), first.device)
            raise
        outcome, attempt = self._ruled(trial, ruling), ruling.attempt
        if outcome.kind in _OF_BAD_MEMORY_OR_CORES:
            attempt = self._inquiry.compare_cards(
                job, attempt, lambda other: isinstance(self._ruled(trial, Ruling(other)), Deviated)
            )
            outcome = outcome if attempt is ruling.attempt else self._ruled(trial, Ruling(attempt))
        if not ruling.excuse and (self.hold_back or outcome.kind):
            self.hold_back.note(trial, dtype_of(self.contract, trial.case), outcome)
        yield self._record(trial.case, outcome, attempt.device)

    def _ruled(self, trial: Trial, ruling: Ruling) -> Outcome:
        if ruling.excuse:
            return NotRun(ruling.excuse)
        outcome = judging.of_attempt(self.preparer, trial, ruling.attempt)
        if ruling.intermittent and outcome.kind:
            outcome.intermittent = True
        return outcome
