"""Takes one operator's cases through the worker, in batches, and computes while the worker does."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator

from aclnn_cts.acl.messages import Job
from aclnn_cts.cases.case import Case
from aclnn_cts.errors import CtsError
from aclnn_cts.results.model import Record
from aclnn_cts.run import judging, rounds
from aclnn_cts.run.attempt import Trouble, awaited
from aclnn_cts.run.blame import Inquiry, Ruling
from aclnn_cts.run.cards import Cards
from aclnn_cts.run.holdback import HoldBack
from aclnn_cts.run.outcomes import Deviated, NotRun, Outcome, Passed, Skipped, dtype_of, record_of
from aclnn_cts.run.pairs import PairInquiry
from aclnn_cts.run.predecessors import Predecessors
from aclnn_cts.run.release import on_another_page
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
        # Further rounds need the worker to themselves, and so end a batch.
        if len(batch) == _BATCH_CASES or size > _BATCH_ELEMENTS or trial.rounds > 1:
            del trial
            yield batch
            batch, size = deque(), 0
    if batch:
        yield batch


def _job_of(trial: Trial) -> Job:
    assert trial.job
    return trial.job._replace(extra_seconds=trial.size // _ELEMENTS_PER_EXTRA_SECOND)


class Runner:
    def __init__(self, target: Target, preparer: Preparer, cards: Cards, predecessors: Predecessors) -> None:
        self.worker, self.preparer, self.contract = target.worker, preparer, preparer.contract
        self.obstacle = target.obstacle(self.contract.spec)
        self._borrows = target.release.borrows(self.contract.source)
        self._cards, self._inquiry = cards, Inquiry(cards, preparer.options.timeout)
        self._predecessors = predecessors
        self.forget()

    def forget(self) -> None:
        """What earlier cases showed no longer spares later ones anything."""
        self.hold_back = HoldBack()
        self._pairs = PairInquiry(self._cards, self._predecessors, self.preparer)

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
        return record_of(self.contract, case, self._held_to(outcome), device, self.preparer.options.seed)

    def _held_to(self, outcome: Outcome) -> Outcome:
        return on_another_page(outcome) if self._borrows else outcome

    def _submit(self, batch: deque[Trial]) -> Iterator[Record]:
        """Yields the records of those that are not to be run, and takes them out of the batch."""
        for _ in range(len(batch) if self.hold_back else 0):
            trial = batch.popleft()
            if trial.job and (held := self.hold_back.held(trial, dtype_of(self.contract, trial.case))):
                yield self._record(trial.case, held)
            else:
                batch.append(trial)
        if not any(trial.job for trial in batch):
            return
        if halted := self._cards.prepare():
            while batch:
                yield self._record(batch.popleft().case, NotRun(halted))
            return
        for number, trial in enumerate(list(batch)):
            if trial.job and trial.inputs and trial.case.after:
                before = self._predecessors.job(trial.case.after, trial.seed)
                if isinstance(before, str):
                    batch[number] = Trial(trial.case, skipped_because=before)
                else:
                    trial.before = before
        if jobs := [job for trial in batch if trial.job for job in (trial.before, _job_of(trial)) if job]:
            self.worker.submit(jobs)

    def _consult_oracle(self, batch: deque[Trial]) -> None:
        for trial in batch:
            if trial.inputs and trial.case.verdict.call == "valid":
                self.preparer.consult_ahead(trial)

    def _finish(self, trial: Trial) -> Iterator[Record]:
        if trial.job is None:
            yield self._record(trial.case, (NotRun if trial.is_owed else Skipped)(trial.skipped_because))
            return
        job, trial.fetch = _job_of(trial), self.worker.ask
        unled = self._predecessors.awaited(trial.before) if trial.before else None
        if unled and not self.worker.unanswered:
            yield self._record(trial.case, Skipped(unled))
            return
        ruling = yield from self._settled(trial, job)
        outcome = self._ruled(trial, ruling)
        if trial.rounds > 1 and not isinstance(outcome, Deviated | NotRun):
            outcome, ruling = yield from self._further_rounds(trial, job, outcome, ruling)
        attempt = ruling.attempt
        if outcome.kind in _OF_BAD_MEMORY_OR_CORES:
            attempt = self._inquiry.compare_cards(
                job, attempt, lambda other: isinstance(self._ruled(trial, Ruling(other)), Deviated)
            )
            outcome = outcome if attempt is ruling.attempt else self._ruled(trial, Ruling(attempt))
        if trial.before and isinstance(outcome, Deviated):
            self._pairs.explain(trial, job, outcome, lambda other: self._ruled(trial, Ruling(other)))
        elif unled and isinstance(outcome, Passed):
            outcome = Skipped(unled)
        outcome.rounds = trial.rounds if trial.rounds > 1 else None
        if not ruling.excuse and (self.hold_back or outcome.kind):
            self.hold_back.note(trial, dtype_of(self.contract, trial.case), outcome)
        yield self._record(trial.case, outcome, attempt.device)

    def _settled(self, trial: Trial, job: Job) -> Generator[Record, None, Ruling]:
        """Of the next job that was submitted. A record comes only if the run is being stopped."""
        first = awaited(self.worker, self.preparer.options.timeout + job.extra_seconds)
        try:
            return self._inquiry.settle(job, first) if first.trouble else Ruling(first)
        except (KeyboardInterrupt, CtsError):
            if first.trouble is Trouble.CRASH:  # it is not lost with the run
                yield self._record(trial.case, self._ruled(trial, Ruling(first)), first.device)
            raise

    def _further_rounds(
        self, trial: Trial, job: Job, outcome: Outcome, ruling: Ruling
    ) -> Generator[Record, None, tuple[Outcome, Ruling]]:
        """Those of the first round, unless a later one is worse."""
        if not (first := ruling.attempt.launches):
            return outcome, ruling
        for number in range(1, trial.rounds):
            if halted := self._cards.prepare():
                return NotRun(halted), ruling
            again = rounds.in_round(job, number)
            self.worker.submit([*filter(None, [trial.before]), again])
            if trial.before and (unled := self._predecessors.awaited(trial.before)):
                self.worker.abandon()
                return Skipped(unled), ruling
            later = yield from self._settled(trial, again)
            launches = later.attempt.launches
            if launches and rounds.is_the_same(trial, first, launches):
                continue
            found = self._ruled(trial, later)
            if launches and not isinstance(found, Deviated | NotRun):
                found = rounds.disagreement(self.preparer, trial, first, launches) or found
            if isinstance(found, Deviated):
                found.actual += f" (in round {number + 1} of {trial.rounds})"
            if isinstance(found, Deviated | NotRun | Skipped):
                return found, later
        return outcome, ruling

    def _ruled(self, trial: Trial, ruling: Ruling) -> Outcome:
        if ruling.excuse:
            return NotRun(ruling.excuse)
        outcome = self._held_to(judging.of_attempt(self.preparer, trial, ruling.attempt))
        if ruling.intermittent and outcome.kind:
            outcome.intermittent = True
        return outcome
