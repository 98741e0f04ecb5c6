"""The assertions that several checks make."""

from aclnn_cts.checks.answer import Answer, DeviationError, promise
from aclnn_cts.results.kinds import Kind
from aclnn_cts.spec.statuses import describe_status

SAME_BITS = "the same bits from every launch, as the page promises"


def assert_status(answer: Answer) -> None:
    """0 for a valid call, and the status of one broken rule for an invalid one. An open call may get any."""
    answer.asserted.add("status")
    verdict, status = answer.case.verdict, answer.status
    if verdict.call == "open" or status in (verdict.statuses or [0]) or verdict.may_explain(status):
        return
    actual = f"the first phase returned {describe_status(status)}"
    if "result" in answer.asserted and answer.review and not answer.review.unchecked_because():
        actual += f", and the result is right, as on {verdict.elsewhere}"
    kind: Kind = (
        "rejects-valid" if verdict.call == "valid" else "wrong-status" if status else "accepts-invalid"
    )
    raise DeviationError(kind, promise(answer.case), actual)


def assert_no_stray_write(answer: Answer) -> None:
    """Inputs, the gaps of views and the guards are as they were."""
    answer.asserted.add("writes")
    for launch in answer.launches:
        if launch.stray:
            raise DeviationError("stray-write", "only the outputs' elements change", launch.stray)


def assert_right_result(answer: Answer) -> None:
    """Every output of every launch is one that the oracle allows."""
    answer.asserted.add("result")
    if answer.review and (mistake := answer.review.mistake()):
        raise mistake


def assert_same_bits(answer: Answer) -> None:
    """Of the launches of one call, where the page promises that. If all are wrong, that says more."""
    review, case = answer.review, answer.case
    if not review or case.repeats == 1 or review.is_always_wrong:
        return
    if not case.must_agree(answer.contract, not answer.launches[-1].declined):
        return
    for number in range(1, len(answer.launches)):
        first = number - number % case.repeats
        if name := review.first_difference(first, number):
            actual = f"{name} of launch {number + 1} differs from that of launch {first + 1}"
            raise DeviationError("nondeterministic", SAME_BITS, actual)


def assert_conforms(answer: Answer) -> None:
    """For a call that belongs to no check, such as one from a file. The gravest kind comes first."""
    assert_no_stray_write(answer)
    assert_same_bits(answer)
    assert_right_result(answer)
    assert_status(answer)
