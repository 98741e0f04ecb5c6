"""The suite's power: how many planted faults a tier catches."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from aclnn_cts.cases.case import Group
from aclnn_cts.checks.generator import takes_of
from aclnn_cts.checks.grown import Grown
from aclnn_cts.checks.registry import all_checks
from aclnn_cts.checks.takes import Changed
from aclnn_cts.errors import CannotRunError
from aclnn_cts.reference.faults import Fault, FaultClass, faults_of
from aclnn_cts.reference.kernels import Kernels
from aclnn_cts.results.model import Record
from aclnn_cts.run.evidence import Evidence, Examiner, of_rule
from aclnn_cts.run.options import Options
from aclnn_cts.run.probe import Probe
from aclnn_cts.run.session import Session
from aclnn_cts.run.trial import Trial
from aclnn_cts.spec.contract import Contract

_KEPT_ELEMENTS = 1 << 13  # larger cases are prepared anew for each trial, to bound memory


class Score(NamedTuple):
    op: str
    fault: str
    fault_class: str
    caught_by: str | None = None  # a case id
    inert: str | None = None  # why it cannot change behaviour, in which case it is not scored
    without_effect: int = 0  # how often it acted and changed nothing, if that is why it is inert
    survived: str | None = None  # what is known of one that is neither


class Share(NamedTuple):
    """Faults of one operator, to be taken in turn until `wanted` of them are scored."""

    op: str
    fault_ids: list[str]
    wanted: int


def _why_inert(fault: Fault, contract: Contract, probe: Probe) -> str | None:
    """By the spec alone."""
    promised = contract.deterministic or contract.deterministic_on_request or contract.spec.random
    if fault.kinds == ("nondeterministic",) and not promised:
        return "the page does not promise determinism"
    if contract.spec.undefined and set(fault.kinds) <= {"wrong-result", "imprecise"}:
        return "the page defines no result"
    for patterns, allowance in contract.spec.allows.items():
        is_named = any(fnmatchcase(fault.id, pattern) for pattern in patterns.split())
        if is_named and contract.product in (allowance.products or [contract.product]):
            return allowance.says
    return fault.inert or next((need.otherwise for need in fault.needs if not need.is_met(probe)), None)


def _chosen(contract: Contract, share: Share, score: Callable[[Fault], Score]) -> list[Score]:
    faults, probe = {fault.id: fault for fault in faults_of(contract)}, Probe(contract)
    scores: list[Score] = []
    for fault in map(faults.__getitem__, share.fault_ids):
        if sum(not one.inert for one in scores) == share.wanted:
            break
        inert = _why_inert(fault, contract, probe)
        scores.append(
            Score(share.op, fault.id, fault.fault_class.value, inert=inert) if inert else score(fault)
        )
    return scores


def list_operator(contract: Contract, share: Share) -> list[Score]:
    """Nothing is run, so a fault is inert only where the spec says so."""
    return _chosen(contract, share, lambda fault: Score(share.op, fault.id, fault.fault_class.value))


def score_operator(options: Options, share: Share) -> list[Score]:
    session = Session(replace(options, ops=[share.op]))
    try:
        return _chosen(session.contract(share.op), share, _Bench(session, share.op).score)
    finally:
        session.close()


def _by_class_in_turn(op: str, faults: list[Fault], seed: int) -> list[str]:
    shuffle = random.Random(f"{op}|{seed}").sample
    shuffled, classes = shuffle(faults, len(faults)), shuffle(list(FaultClass), len(FaultClass))
    by_class = [[fault.id for fault in shuffled if fault.fault_class is one] for one in classes]
    return list(filter(None, chain(*zip_longest(*by_class))))


def sample(
    faults: dict[str, list[Fault]],
    count: int | None,
    seed: int,
    score_all: Callable[[list[Share]], Iterable[list[Score]]],
) -> Iterator[Score]:
    """A sample takes from each operator in turn, and from each class in turn, until `count` are not inert."""
    if count is None:
        shares = [Share(op, [fault.id for fault in own], len(own)) for op, own in faults.items() if own]
        yield from chain.from_iterable(score_all(shares))
        return
    ops = random.Random(seed).sample(list(faults), len(faults))
    left = {op: _by_class_in_turn(op, faults[op], seed) for op in ops}
    while count and any(left.values()):
        turns = filter(None, chain(*zip_longest(*[[op] * len(ids) for op, ids in left.items()])))
        counts = sorted(Counter(islice(turns, count)).items())
        for score in chain.from_iterable(score_all([Share(op, left[op].copy(), n) for op, n in counts])):
            left[score.op].remove(score.fault)
            count -= not score.inert
            yield score


class _Bench:
    """The suite's side is the same in every trial: only the device is told of the fault."""

    def __init__(self, session: Session, op: str) -> None:
        self.op, self.generator, self.runner = op, session.generator(op), session.runner(op)
        self._session, self._contract = session, session.contract(op)
        self._prepared: dict[Group, list[Trial]] = {}
        self._examiner = Examiner(self._contract, Kernels(session.catalog).compute)

    def _trials(self, group: Group, fault: Fault) -> Iterator[Trial]:
        if group not in self._prepared:
            self._prepared[group] = [Trial(case) for case in self.generator.cases(group)]
        kept = self._prepared[group]
        for number, trial in enumerate(kept):
            case = trial.case
            if fault.when and not (case.verdict.must_survive and any(map(fault.when, case.calls))):
                continue
            if trial.job is None:
                trial = self.runner.preparer.prepare(trial.case)
                if trial.size <= _KEPT_ELEMENTS:
                    kept[number] = trial
            yield trial

    def _in_order(self, fault: Fault) -> Iterator[Trial]:
        """The order changes how soon a trial ends, never how."""
        first = [check.name for check in all_checks() if fault.fault_class.value in check.finds]
        groups = self.generator.groups()
        if fault.fault_class is FaultClass.VALIDATION:  # no other call can show its kinds of deviation
            groups = [group for group in groups if group.check in first]
            first_part = [group for group in groups if group.key == fault.rule]
        else:
            first_part = [group for group in groups if group.check in first]
        large = [group for group in groups if isinstance(takes_of(group), Grown)]
        rest = [group for group in groups if group not in first_part + large]
        for part in (large, first_part, rest) if fault.when else (first_part, rest, large):
            yield from filter(
                None, chain.from_iterable(zip_longest(*[self._trials(one, fault) for one in part]))
            )

    def _evidence(self, fault: Fault) -> Evidence | None:
        """None for a fault that has an effect whenever it acts."""
        if fault.rule:
            thorough = self._session.generator(self.op, "full")
            # A call that breaks several rules is in the group of only one.
            changed = (group for group in thorough.groups() if isinstance(takes_of(group), Changed))
            further = chain.from_iterable(map(thorough.cases, changed))
            return of_rule(fault, chain((trial.case for trial in self._in_order(fault)), further))
        if fault.stage in ("describe", "load", "result"):
            return self._examiner.examine(fault, self._in_order(fault))
        return None

    def score(self, fault: Fault) -> Score:
        score = Score(self.op, fault.id, fault.fault_class.value)
        if case := self._first_catch(fault):
            return score._replace(caught_by=case)
        if (evidence := self._evidence(fault)) is None:
            return score._replace(survived="no case showed it")
        if evidence.changed:
            what = "a call of the full tier shows it" if fault.rule else "it changed an output, which passed"
            return score._replace(survived=what)
        if not evidence.shows_no_effect:
            times = f"it acted too seldom to tell: {evidence.acted} in all, to no effect"
            return score._replace(survived=times if evidence.acted else "it was never triggered")
        if evidence.behind:
            others = " or ".join(sorted(evidence.behind))
            reason = f"each of the {evidence.acted} calls that break the rule is refused for {others}"
        else:
            reason = f"it acted in {evidence.acted} launches, and each gave the bits of the clean device"
        return score._replace(inert=reason, without_effect=evidence.acted)

    def _plant(self, *planted: str) -> None:
        worker = self.runner.worker
        worker.switch(replace(worker.target, planted=planted))
        self.runner.forget()

    def _first_catch(self, fault: Fault) -> str | None:
        self._plant(f"{self.op}:{fault.id}")
        trials = self._in_order(fault)
        if fault.rounds > 1:
            trials = (replace(trial, rounds=fault.rounds) for trial in trials)
        for record in self.runner.run_trials(trials):
            if record["outcome"] == "deviated" and record["kind"] in fault.kinds:
                self._require_clean_without_fault(fault, record)
                return record["id"]
        return None

    def _require_clean_without_fault(self, fault: Fault, caught: Record) -> None:
        """Otherwise one false alarm would pass for a catch of every fault."""
        self._plant(*fault.control)
        trials = self._prepared[Group.named(caught["group"])]
        (record,) = self.runner.run(trial.case for trial in trials if trial.case.id == caught["id"])
        if record["outcome"] == "deviated":
            raise CannotRunError(f"{record['id']} deviates with no fault planted: {record['actual']}")
