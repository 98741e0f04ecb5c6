"""From what the worker saw to a case's outcome. What a target answered is for the case's check to judge."""

from contextlib import suppress

import numpy as np

from aclnn_cts.acl.messages import Stage, StepResult
from aclnn_cts.acl.process import WorkerLostError
from aclnn_cts.acl.statuses import OUT_OF_MEMORY, TIMED_OUT, lacks_kernel
from aclnn_cts.cases.case import Case
from aclnn_cts.checks.answer import Answer, DeviationError, promise
from aclnn_cts.checks.asserts import assert_conforms
from aclnn_cts.checks.registry import find_check
from aclnn_cts.checks.review import Review
from aclnn_cts.errors import CtsError
from aclnn_cts.run.attempt import Attempt
from aclnn_cts.run.outcomes import Deviated, NotRun, Observed, Outcome, Passed, RefusedLate, Skipped
from aclnn_cts.run.target import Obstacle
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.spec.statuses import describe_status

_MAX_MESSAGE = 2000
_STAGES = {
    Stage.SETUP: "while setting up",
    Stage.FIRST_PHASE: "in the first phase",
    Stage.LAUNCH: "in the launch",
}
_MANNERS = {"two-streams": ["on two streams at once"], "one-executor": ["through a repeatable executor"]}
_OF_A_LAUNCH = {"status", "writes", "result"}


def is_owed(case: Case) -> bool:
    """A run that could not try it is incomplete, and a library that dies of it deviates."""
    return case.verdict.call != "open" or case.verdict.must_survive


def of_obstacle(case: Case, obstacle: Obstacle) -> Outcome:
    if obstacle.kind is None:
        return NotRun(f"its library may be one that does not load: {obstacle.actual}")
    if case.verdict.call != "open":
        return Deviated(obstacle.kind, obstacle.expected, obstacle.actual)
    return Observed(obstacle.actual) if obstacle.kind == "missing-symbol" else Skipped(obstacle.actual)


def of_attempt(preparer: Preparer, trial: Trial, attempt: Attempt) -> Outcome:
    """Taking what happened for the operator's doing."""
    if isinstance(attempt.ending, WorkerLostError):
        return _of_lost_worker(trial.case, attempt.ending)
    last = attempt.ending[-1]
    if last.blunder:
        return NotRun(f"the suite's own driver failed with {last.blunder:.300}")
    if last.outputs is not None:
        outcome = _of_launches(preparer, trial, attempt.ending)
    else:
        outcome = _of_failure(trial.case, last) or _of_first_phase(preparer, trial, last.status or 0)
        if last.message and not isinstance(outcome, Passed | Observed):
            outcome.library_message = last.message[:_MAX_MESSAGE]
    if last.declined and isinstance(outcome, Passed) and last.outputs is not None:
        outcome = Observed(
            f"right, but not launched as asked, since {last.declined}", measures=outcome.measures
        )
    elif isinstance(outcome, Deviated) and not last.declined:
        outcome.actual += _circumstances(trial.case)
    outcome.status = last.status if outcome.status is None else outcome.status
    return outcome


def _circumstances(case: Case) -> str:
    said = [*_MANNERS.get(case.manner, ()), *["under the deterministic switch"] * case.deterministic]
    return f", {' and '.join(said)}" if said else ""


def _of_lost_worker(case: Case, lost: WorkerLostError) -> Outcome:
    if lost.kind == "killed":
        return NotRun(f"its worker was killed from outside: {lost.how}")
    actual, output = f"{lost.how} {_STAGES[lost.stage]}", lost.output or None
    if lost.stage != Stage.LAUNCH and not is_owed(case):
        return Observed(warning=actual, kind=lost.kind, library_message=output)
    return Deviated(lost.kind, promise(case), actual, library_message=output)


def _of_failure(case: Case, result: StepResult) -> Outcome | None:
    """None if the first phase's status is all that happened."""
    function, status = result.failed or ("the first phase", result.status or 0)
    actual = f"{function} returned {describe_status(status)}"
    never_ran = status in OUT_OF_MEMORY or lacks_kernel(status, result.message)
    if never_ran and result.status == 0 and case.verdict.call == "invalid":
        return None
    if status in OUT_OF_MEMORY:
        # A call that is too large to launch proves nothing by being too large.
        unneeded = not case.may_launch or case.may_not_fit or not is_owed(case)
        return (Skipped if unneeded else NotRun)(f"out of memory: {actual}")
    if not result.failed:
        return None
    if status == 0:
        owed = case.verdict.must_survive
        return (NotRun if owed else Skipped)(f"{function} is absent, or refused to describe an argument")
    if never_ran and case.verdict.call == "open" and case.verdict.must_survive:
        return Observed(status=status)  # a refusal, if a late one
    if status in TIMED_OUT:
        return Deviated("hang", promise(case), f"the card ended a kernel that ran too long: {actual}")
    return (RefusedLate if never_ran else Deviated)("device-error", promise(case), actual)


def _tested(answer: Answer, needed: set[str]) -> Outcome | None:
    """None if the check finds nothing amiss, having asserted all that is `needed`."""
    check = find_check(name := answer.case.group.check)
    test = check.test if check else assert_conforms
    try:
        test(answer)
    except DeviationError as found:
        return Deviated(found.kind, found.expected, found.actual, found.wrong_crc, found.wrong_element)
    except AssertionError as failed:
        return Deviated("wrong-result", f"{test.__name__} passes", str(failed) or "an assertion of it fails")
    except CtsError:
        raise
    except Exception as error:  # a check is anyone's code, and its failure says nothing of the target
        return NotRun(f"the check `{name}` failed: {type(error).__name__}: {error}")
    if missing := sorted(needed.difference(answer.asserted)):
        return Observed(f"the check `{name}` asserts nothing of its {' or '.join(missing)}")
    return None


def _of_first_phase(preparer: Preparer, trial: Trial, status: int) -> Outcome:
    if outcome := _tested(Answer(trial.case, preparer.contract, status, [], None), {"status"}):
        return outcome
    if status == 0 and trial.unlaunched_because:
        return Observed(trial.unlaunched_because)
    verdict = trial.case.verdict
    return Observed() if verdict.call == "open" or verdict.may_explain(status) else Passed()


def review_of(preparer: Preparer, trial: Trial, results: list[StepResult]) -> Review:
    review = Review(trial.case, preparer.keys(trial), results, preparer.policy)
    if review.is_wrong and trial.case.verdict.elsewhere:
        # The page may give this product habits of its own, such as a narrower matrix unit.
        with suppress(Exception):  # but it need not have an answer here
            own = preparer.keys(trial, under=preparer.contract)
            second = Review(trial.case, own, results, preparer.policy)
            if not second.is_wrong and not second.unchecked_because():
                return second
    return review


def _of_launches(preparer: Preparer, trial: Trial, results: list[StepResult]) -> Outcome:
    """The check names the deviation, and the measures of a lesser one stay beside it."""
    review: Review | None
    otherwise: Outcome
    with np.errstate(all="ignore"):  # garbage may hold a signalling NaN
        try:
            review = review_of(preparer, trial, results)
            measures, unchecked = review.measures(), review.unchecked_because()
            otherwise = Observed(unchecked) if unchecked else Passed()
        except CtsError:
            raise
        except Exception as error:  # an oracle is anyone's code, and its failure says nothing of the target
            review, measures = None, {}
            otherwise = NotRun(f"the oracle of {trial.case.call.op} failed: {type(error).__name__}: {error}")
        outcome = (
            _tested(Answer(trial.case, preparer.contract, 0, results, review), _OF_A_LAUNCH) or otherwise
        )
    if outcome.kind == "accepts-invalid" and not isinstance(otherwise, Passed):
        measures["judged_elements"] = 0
    outcome.measures = measures
    if any(result.stray for result in results):
        outcome.stray_bytes = sum(result.stray_bytes for result in results)
    return outcome
