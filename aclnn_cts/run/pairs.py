"""Whether a case that deviates right after another operator's call does so because of that call."""

from collections.abc import Callable
from contextlib import suppress

from aclnn_cts.acl.client import StartError
from aclnn_cts.acl.messages import Job
from aclnn_cts.results.kinds import FATAL
from aclnn_cts.run.attempt import Attempt, attempted, awaited
from aclnn_cts.run.cards import Cards
from aclnn_cts.run.outcomes import Deviated, Outcome, dtype_of
from aclnn_cts.run.predecessors import Predecessors
from aclnn_cts.run.trial import Preparer, Trial

_MOST_INQUIRIES = 12  # each takes up to three new workers


class PairInquiry:
    """For one operator."""

    def __init__(self, cards: Cards, predecessors: Predecessors, preparer: Preparer) -> None:
        self._cards, self._worker, self._predecessors = cards, cards.worker, predecessors
        self._contract, self._seconds = preparer.contract, preparer.options.timeout
        self._fails_alone: set[str | None] = set()  # dtypes
        self._inquiries = 0

    def explain(self, trial: Trial, job: Job, found: Deviated, rule: Callable[[Attempt], Outcome]) -> None:
        """Amends the deviation. What a process may still hold from the pair is left behind with it."""
        assert trial.before and trial.case.after
        if (dtype := dtype_of(self._contract, trial.case)) in self._fails_alone:
            return
        before, needs_it = trial.case.after.call, None
        if self._inquiries < _MOST_INQUIRIES and self._worker.patient:
            self._inquiries += 1
            with suppress(StartError):
                # A fault that costs the worker has been tried alone already.
                was_tried = found.kind in FATAL
                if not found.intermittent if was_tried else self._deviates(rule, job):
                    self._fails_alone.add(dtype)
                    return
                needs_it = self._deviates(rule, job, trial.before)
        if needs_it is None:
            found.actual += f"; it came right after {before}"
        elif needs_it:
            found.actual += f"; in a fresh process it does so after {before}, and not alone"
            found.intermittent = None
            self._worker.close()
        else:
            found.actual += "; a fresh process does not show it, so any earlier call may be the cause"
            found.intermittent = True

    def _deviates(self, rule: Callable[[Attempt], Outcome], job: Job, before: Job | None = None) -> bool:
        """In a fresh process."""
        worker = self._worker
        worker.abandon()
        worker.close()
        if not before:
            return isinstance(rule(attempted(worker, job, self._seconds)), Deviated)
        worker.start_here()
        worker.submit([before, job])
        self._predecessors.awaited(before)
        return bool(worker.unanswered) and isinstance(rule(awaited(worker, self._seconds)), Deviated)
