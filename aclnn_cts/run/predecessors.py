"""The calls of other operators that come before a case. Nothing that befalls one counts against the case."""

import time
from collections.abc import Callable
from dataclasses import replace

from aclnn_cts.acl.messages import Job
from aclnn_cts.cases.case import Case
from aclnn_cts.cases.small import built_in_builder
from aclnn_cts.errors import BadInputError
from aclnn_cts.run.attempt import awaited
from aclnn_cts.run.target import Target
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

_SECONDS = 10.0  # for one small call, with the loading of its library
_MOST_LOST_SECONDS = 60.0  # in all, on calls that end their worker
_ABSENT = "the operator that should come before it cannot be called on this target"
_GIVEN_UP = "too much time was lost on the operators that should come before others"


class Predecessors:
    """For all the operators of a process, so that one which fails is suffered once."""

    def __init__(
        self, target: Target, catalog: Catalog, preparer_of: Callable[[Contract], Preparer], timeout: float
    ) -> None:
        self._target, self._catalog, self._preparer_of = target, catalog, preparer_of
        self._seconds, self._lost_seconds = min(timeout, _SECONDS), 0.0
        self._unusable: dict[str, str | None] = {}  # why, by operator
        self._trials: dict[tuple[str, int], Trial] = {}

    def _contract(self, op: str) -> Contract:
        return built_in_builder(op, self._target.product, self._catalog.release).contract

    def trial(self, case: Case, seed: int) -> Trial:
        if (key := (case.id, seed)) not in self._trials:
            preparer = self._preparer_of(self._contract(case.group.op))
            preparer.options = replace(preparer.options, seed=seed)
            self._trials[key] = preparer.prepare(case)
        return self._trials[key]

    def job(self, case: Case, seed: int) -> Job | str:
        """Or why there is none. It may ask the worker, which must be idle."""
        if (op := case.group.op) not in self._unusable:
            self._unusable[op] = None if self._is_callable(op) else _ABSENT
        if why := self._unusable[op] or (self._lost_seconds > _MOST_LOST_SECONDS and _GIVEN_UP):
            return why
        trial = self.trial(case, seed)
        return trial.job if trial.job and trial.inputs else f"{op}, which should come before it, has no data"

    def _is_callable(self, op: str) -> bool:
        spec = self._contract(op).spec
        try:  # a user's spec may say that the operator is another here
            is_the_same = self._catalog.spec(op).prototype == spec.prototype
        except BadInputError:  # which is reported where it is selected
            return False
        return is_the_same and not self._target.obstacle(spec)

    def awaited(self, job: Job) -> str | None:
        """Of the next job that was submitted: why it was no launch. It may have ended the worker."""
        worker, start = self._target.worker, time.monotonic()
        attempt = awaited(worker, self._seconds)
        if attempt.launches:
            return None
        why = f"{job.op}, which should come before it, did not run: {attempt}"
        if not worker.unanswered:
            self._unusable[job.op] = why
            self._lost_seconds += time.monotonic() - start
        return why
