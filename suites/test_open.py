"""A call for which the page names no status may be refused. If it is accepted, it must be right."""

from aclnn_cts.checks import (
    Answer,
    Changed,
    Generator,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.spec.contract import FRAMEWORK_TAG, NULL_TRAILING, TAG_IN_DOUBT


def rules(generator: Generator) -> dict[str, str]:
    general = (*NULL_TRAILING.values(), FRAMEWORK_TAG, TAG_IN_DOUBT)
    every = (*generator.contract.rules, *general) if generator.contract.supported else ()
    return {rule.id: rule.id for rule in every if not rule.status and not rule.untestable}


@check("open", Changed(rules))
def test_open_call_is_refused_or_right(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
