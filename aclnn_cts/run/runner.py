"""Takes one operator's cases through the worker, in batches, and computes while the worker does."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from aclnn_cts.acl.client import WorkerLostError
from aclnn_cts.acl.statuses import OUT_OF_MEMORY
from aclnn_cts.cases.case import Case
from aclnn_cts.results.model import Record
from aclnn_cts.run import outcome
from aclnn_cts.run.fields import Fields
from aclnn_cts.run.holdback import HoldBack
from aclnn_cts.run.target import Target
from aclnn_cts.run.trial import Preparer, Trial

_BATCH_CASES = 64
_BATCH_ELEMENTS = 1 << 19
_ELEMENTS_PER_EXTRA_SECOND = 1e6
_WORTH_A_FRESH_WORKER = ("crash", "hang", "device-error")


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


class Runner:
    def __init__(self, target: Target, preparer: Preparer) -> None:
        self.worker, self.preparer, self.contract = target.worker, preparer, preparer.contract
        self.obstacle = target.obstacle(self.contract.spec)
        self.hold_back = HoldBack()

    def run(self, cases: Iterable[Case]) -> Iterator[Record]:
        if self.obstacle:
            return (self._record(case, outcome.of_obstacle(case, self.obstacle)) for case in cases)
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
                    yield self._finish(batch.popleft())
            batch = following if ahead else next(batches, None)

    def _record(self, case: Case, fields: Fields) -> Record:
        return outcome.record_of(self.contract, case, fields)

    def _submit(self, batch: deque[Trial]) -> Iterator[Record]:
        """Yields the records of those that are held back, and takes them out of the batch."""
        for _ in range(len(batch) if self.hold_back else 0):
            trial = batch.popleft()
            if trial.job and (
                held := self.hold_back.verdict(self._record(trial.case, {}), bool(trial.inputs))
            ):
                yield self._record(trial.case, held)
            else:
                batch.append(trial)
        if jobs := [trial.job for trial in batch if trial.job]:
            self.worker.submit(jobs)

    def _consult_oracle(self, batch: deque[Trial]) -> None:
        for trial in batch:
            if trial.inputs and trial.case.verdict.call == "valid":
                with suppress(Exception):  # it fails again, and is reported, if the result is needed
                    self.preparer.expectations(trial)

    def _finish(self, trial: Trial) -> Record:
        if trial.job is None:
            return self._record(trial.case, {"outcome": "skipped", "reason": trial.skipped_because})
        fields = self._await(trial)
        out_of_memory = fields.get("status") in OUT_OF_MEMORY and fields["outcome"] == "not_run"
        if out_of_memory or fields.get("kind") in _WORTH_A_FRESH_WORKER:
            # Alone, in case an earlier call left the damage.
            self.worker.kill()
            self.worker.submit([trial.job])
            again = self._await(trial)
            fields = (
                again
                if out_of_memory or again.get("kind") in _WORTH_A_FRESH_WORKER
                else fields | {"intermittent": True}
            )
        record = self._record(trial.case, fields)
        if self.hold_back or "kind" in fields:
            self.hold_back.note(record, bool(trial.inputs))
        return record

    def _await(self, trial: Trial) -> Fields:
        try:
            results = self.worker.result(
                self.preparer.options.timeout + trial.size // _ELEMENTS_PER_EXTRA_SECOND
            )
        except WorkerLostError as lost:
            return outcome.of_lost_worker(trial.case, lost)
        return outcome.of_results(self.preparer, trial, results)
