"""The page's own call gives the result that the page prints."""

import numpy as np

from aclnn_cts.cases.given import example_case
from aclnn_cts.checks import (
    Answer,
    Case,
    DeviationError,
    Generator,
    Group,
    Listed,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.tensor.codecs import widen

_PRINTED_TOLERANCE = 1e-3  # pages print six digits or fewer


def cases(generator: Generator, group: Group) -> list[Case]:
    return [example_case(generator.contract, group)]


def assert_as_printed(answer: Answer) -> None:
    if not (review := answer.review):
        return
    for (name, member, tensor, _), got, *_ in review.of_launch(0):
        if (printed := answer.case.printed.get((name, member))) is not None:
            have, wanted = widen(got, tensor.dtype), widen(printed, tensor.dtype).reshape(-1)
            close = np.isclose(have, wanted, _PRINTED_TOLERANCE, _PRINTED_TOLERANCE, equal_nan=True)
            if not (close | (review.policy.saturating & ~np.isfinite(wanted))).all():
                expected = f"{name} = {wanted.tolist()}, the example's result"
                raise DeviationError("wrong-result", expected, f"{have.tolist()}")


@check("example", Listed("page", cases, applies=lambda generator: generator.contract.spec.example))
def test_example_of_the_page(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
    assert_as_printed(answer)
