"""From what the worker saw to a case's record."""

from aclnn_cts.acl.client import WorkerLostError
from aclnn_cts.acl.messages import Stage, StepResult
from aclnn_cts.acl.statuses import NO_KERNELS, OUT_OF_MEMORY
from aclnn_cts.cases.case import Case
from aclnn_cts.results.kinds import Kind
from aclnn_cts.results.model import Record
from aclnn_cts.run.fields import Fields, deviation, promise
from aclnn_cts.run.judging import of_outputs
from aclnn_cts.run.target import Obstacle
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.enums import describe_status

_STAGES = {
    Stage.SETUP: "while setting up",
    Stage.FIRST_PHASE: "in the first phase",
    Stage.LAUNCH: "in the launch",
}


def record_of(contract: Contract, case: Case, fields: Fields) -> Record:
    call, rule = case.call, case.verdict.rule
    lead = subject = call.args[contract.spec.lead_name]
    if rule and rule.endswith("-dtype"):
        subject = call.args.get(rule.partition("-")[0], lead)
    lead, subject = (one[0] if isinstance(one, tuple) and one else one for one in (lead, subject))
    group = str(case.group)
    return {
        "id": f"{group}/{case.label}",
        "op": call.op,
        "group": group,
        "call": case.verdict.call,
        "dtype": subject if isinstance(subject, str) else getattr(subject, "dtype", None),
        "tensor_format": getattr(lead, "format", None),
        "rule": rule,
        "elements": call.elements,
        **fields,  # type: ignore[typeddict-item]
        "args": call.json_args(),
    }


def of_obstacle(case: Case, obstacle: Obstacle) -> Fields:
    if case.verdict.call != "open":
        return deviation(*obstacle)
    return {
        "outcome": "observed" if obstacle.kind == "missing-symbol" else "skipped",
        "reason": obstacle.actual,
    }


def of_lost_worker(case: Case, lost: WorkerLostError) -> Fields:
    actual = f"{lost.how} {_STAGES[lost.stage]}"
    fields: Fields = {"library_message": lost.output} if lost.output else {}
    if case.verdict.call == "open" and lost.stage != Stage.LAUNCH and not case.verdict.valid_elsewhere:
        return fields | {"outcome": "observed", "kind": lost.kind, "warning": actual}
    return fields | deviation(lost.kind, promise(case), actual)


def of_results(preparer: Preparer, trial: Trial, results: list[StepResult]) -> Fields:
    last = results[-1]
    fields: Fields = {} if last.status is None else {"status": last.status}
    if last.outputs is not None:
        return fields | of_outputs(preparer, trial, results)
    fields |= _of_statuses(trial, last)
    if last.message and fields["outcome"] not in ("passed", "observed"):
        fields["library_message"] = last.message
    return fields


def _of_statuses(trial: Trial, result: StepResult) -> Fields:
    case = trial.case
    function, status = result.failed or ("the first phase", result.status or 0)
    actual = f"{function} returned {describe_status(status)}"
    if status in OUT_OF_MEMORY:
        # A call that is too large to launch proves nothing by being too large.
        unneeded = not case.may_launch or case.group.check == "huge" or case.verdict.call == "open"
        return {"outcome": "skipped" if unneeded else "not_run", "reason": f"out of memory: {actual}"}
    if status in NO_KERNELS and case.verdict.call == "valid":
        return {"outcome": "not_run", "reason": f"the install has no kernels: {actual}"}
    if result.failed and status == 0:
        outcome = "not_run" if case.verdict.call == "valid" else "skipped"
        return {"outcome": outcome, "reason": f"{function} is absent, or refused to describe an argument"}
    if result.failed:
        return deviation("device-error", promise(case), actual)
    if status == 0 and case.verdict.call != "invalid" and trial.unlaunched_because:
        return {"outcome": "observed", "reason": trial.unlaunched_because}
    if case.verdict.call == "open":
        return {"outcome": "observed"}
    if status in (case.verdict.statuses or [0]):
        return {"outcome": "passed"}
    if status in NO_KERNELS:  # it got past the checks, as far as looking for a kernel
        return {"outcome": "not_run", "reason": f"the install has no kernels: {actual}"}
    kind: Kind = (
        "rejects-valid" if case.verdict.call == "valid" else "wrong-status" if status else "accepts-invalid"
    )
    return deviation(kind, promise(case), actual)
