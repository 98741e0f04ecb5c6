"""Finds, for each cause, cases that fail in a fresh worker, since a fault may depend on earlier calls."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from aclnn_cts.cases.case import Group
from aclnn_cts.cases.free import with_other_data
from aclnn_cts.errors import CannotRunError
from aclnn_cts.results.causes import Cause, size_of
from aclnn_cts.results.failure import is_search
from aclnn_cts.results.kinds import FATAL
from aclnn_cts.results.model import Offer, Record
from aclnn_cts.run.rerun import FindRerun, Rerun
from aclnn_cts.run.session import Session

SECONDS = 120.0
_ATTEMPTS_PER_CAUSE = 64
_OTHER_CASES = 6
_HISTORY = 1024  # earlier cases; their ids must fit on a command line
NEEDS_NO_CALL = ("missing-symbol", "wrong-signature")

# Of one operator or of all, in the order in which they ran.
RecordsOf = Callable[[str | None], Iterable[Record]]
# Yields cases to run in a fresh worker, and is told whether the last of them failed as the cause does.
_Attempts = Generator[list[Rerun], bool, bool]


@dataclass
class Exhibit:
    """The best that is known for one cause."""

    cause: Cause
    reruns: list[Rerun]  # the last one deviates
    record: Record  # of that
    confirmed: bool

    @property
    def offer(self) -> Offer:
        *after, case = (rerun.id for rerun in self.reruns)
        return Offer(case=case, after=after, confirmed=self.confirmed)


def first_exhibit(cause: Cause, find: FindRerun) -> Exhibit | None:
    if not (rerun := find(cause.smallest["id"])):
        return None
    known = cause.kind in ("hang", *NEEDS_NO_CALL)  # the run tried a hang again, alone
    return Exhibit(cause, [rerun], cause.smallest, known and not cause.smallest.get("intermittent"))


def _fails_as(record: Record, cause: Cause) -> bool:
    """The crash of an open call is only a warning."""
    return (record["outcome"] == "deviated" or "warning" in record) and record["kind"] == cause.kind


def _descriptors(record: Record) -> list[Any]:
    members = (one for arg in record["args"].values() for one in (arg if isinstance(arg, list) else [arg]))
    return [(one["shape"], one["dtype"]) for one in members if isinstance(one, dict) and "shape" in one]


def _shrunk(before: list[Rerun], last: Rerun) -> _Attempts:
    """Leaves out ever smaller parts of what came before. False if the whole of it is not enough."""
    if not before or not (yield [*before, last]):
        return False
    size = len(before)
    while size > 1 and len(before) > 1:
        size, start = (size + 1) // 2, 0
        while start < len(before):
            fewer = before[:start] + before[start + size :]
            if fewer and (yield [*fewer, last]):
                before = fewer
            else:
                start += size
    return True


class Confirmer:
    def __init__(self, session: Session, find: FindRerun, records_of: RecordsOf) -> None:
        self._session, self._find, self._records_of = session, find, records_of
        self._deadline = time.monotonic() + SECONDS

    def confirm(self, exhibits: Iterable[Exhibit]) -> None:
        """Improves them in place, so that whatever stops it keeps what was found."""
        worker, incidents = self._session.target.worker, self._session.incidents
        doubtful = [one for one in exhibits if not one.confirmed and one.cause.kind != "hang"]
        notes, faults = [*incidents.notes], [*incidents.faults]
        try:
            self._search(one for one in doubtful if one.cause.kind not in FATAL)
            worker.patient = False  # each of the rest may leave the card busy for a minute
            self._search(one for one in doubtful if one.cause.kind in FATAL)
            worker.close()
        finally:
            # What befalls the machine now says nothing about the run's cases.
            incidents.notes[:], incidents.faults[:] = notes, faults

    def _search(self, exhibits: Iterable[Exhibit]) -> None:
        searches = [(one, self._attempts(one)) for one in exhibits]
        waiting = [(exhibit, attempts, next(attempts), 1) for exhibit, attempts in searches]
        while waiting and time.monotonic() < self._deadline:
            self._session.target.worker.close()
            called: set[str] = set()  # in this worker
            deferred, tried = [], []
            for exhibit, attempts, reruns, number in waiting:
                if time.monotonic() >= self._deadline:
                    return
                ops = {rerun.case.group.op for rerun in reruns}
                if ops & called:
                    deferred.append((exhibit, attempts, reruns, number))
                    continue
                called |= ops
                if not (record := self._last_record(reruns)):
                    continue
                if fails := _fails_as(record, exhibit.cause):
                    exhibit.reruns, exhibit.record, exhibit.confirmed = reruns, record, True
                try:
                    if number < _ATTEMPTS_PER_CAUSE:
                        tried.append((exhibit, attempts, attempts.send(fails), number + 1))
                except StopIteration:
                    pass
            waiting = deferred + tried

    def _last_record(self, reruns: list[Rerun]) -> Record | None:
        """None if the search must end, for a hang or for lack of time."""
        for rerun in reruns:
            if time.monotonic() >= self._deadline:
                return None
            self._session.runner(rerun.case.group.op).forget()
            (record,), _ = rerun.run(self._session)
            if self._session.cards.halted:
                raise CannotRunError(self._session.cards.halted)
            if record.get("kind") == "hang":
                return None
        return record | {"id": rerun.id}

    def _attempts(self, exhibit: Exhibit) -> _Attempts:
        (smallest,), record = exhibit.reruns, exhibit.record
        if (yield [smallest]):
            return True
        for other in self._other_cases(exhibit.cause):
            if (yield [other]):
                return True
        for before in self._histories(smallest, record):
            if (yield from _shrunk(before, smallest)):
                return True
        return False

    def _other_cases(self, cause: Cause) -> list[Rerun]:
        """The smallest two of each check. Those with more than one launch bring their own history."""
        by_check: dict[str, list[Record]] = {}
        for record in self._records_of(cause.op):
            passed_alone = record.get("intermittent") or record["id"] == cause.smallest["id"]
            if _fails_as(record, cause) and record["rule"] == cause.rule and not passed_alone:
                check = Group.named(record["group"]).check
                by_check[check] = sorted([*by_check.get(check, []), record], key=size_of)[:2]
        reruns = self._reruns(sorted((one for two in by_check.values() for one in two), key=size_of))
        reruns.sort(key=lambda one: (not one.case.after, len(one.case.calls) * one.case.repeats == 1))
        return reruns[:_OTHER_CASES]

    def _histories(self, last: Rerun, record: Record) -> Iterator[list[Rerun]]:
        """What may have left the state behind, the likeliest and shortest first."""
        own = self._earlier(record, record["op"])
        yield self._reruns(one for one in own if _descriptors(one) == _descriptors(record))
        if is_search(record) and last.id == last.case.id:  # the search left no records
            others = with_other_data(self._session.generator(record["op"]).builder, last.case)
            yield [Rerun(case.id, case, last.seed) for case in others]
        if len(own) > 8:
            yield self._reruns(own[-8:])
        yield self._reruns(own)
        if (every := self._earlier(record, None)) != own:
            yield self._reruns(every)

    def _earlier(self, record: Record, op: str | None) -> list[Record]:
        earlier: deque[Record] = deque(maxlen=_HISTORY)
        for one in self._records_of(op):
            if (one["id"], one["outcome"]) == (record["id"], record["outcome"]):
                break
            if "status" in one and one.get("kind") not in FATAL:
                earlier.append(one)
        return list(earlier)

    def _reruns(self, records: Iterable[Record]) -> list[Rerun]:
        return [rerun for record in records if (rerun := self._find(record["id"]))]
