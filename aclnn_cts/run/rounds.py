"""Launching a case again and again, to hunt a race. Only the first round's outputs are kept."""

from aclnn_cts.acl.messages import Job, StepResult
from aclnn_cts.checks.asserts import SAME_BITS
from aclnn_cts.run import judging
from aclnn_cts.run.outcomes import Deviated
from aclnn_cts.run.trial import Preparer, Trial


def in_round(job: Job, number: int) -> Job:
    """Each round has other poison and other addresses than the one before."""
    return job._replace(steps=[step._replace(poison=step.poison + number) for step in job.steps])


def is_the_same(trial: Trial, first: list[StepResult], later: list[StepResult]) -> bool:
    """Then it has the verdict of the first round. The outputs of a piecewise call are not at hand."""
    return not trial.is_piecewise and all(
        one._replace(outputs=None) == other._replace(outputs=None)
        and all(
            bytes(mine) == bytes(theirs)
            for name, members in (one.outputs or {}).items()
            for mine, theirs in zip(members, (other.outputs or {})[name])
        )
        for one, other in zip(first, later)
    )


def disagreement(
    preparer: Preparer, trial: Trial, first: list[StepResult], later: list[StepResult]
) -> Deviated | None:
    """Of two rounds that are both right."""
    if trial.is_piecewise or not trial.case.must_agree(preparer.contract, not later[-1].declined):
        return None
    one, other = (judging.review_of(preparer, trial, results) for results in (first, later))
    for launch in range(len(first)):
        if name := one.first_difference(launch, launch, other):
            return Deviated("nondeterministic", SAME_BITS, f"{name} differs from that of round 1", status=0)
    return None
