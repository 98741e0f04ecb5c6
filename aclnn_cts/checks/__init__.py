"""What a file in suites/ needs: to declare a check, to say which cases it takes, and to assert."""

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, label_of
from aclnn_cts.cases.plan import Plan, Slot
from aclnn_cts.checks.answer import Answer, DeviationError
from aclnn_cts.checks.asserts import (
    assert_no_stray_write,
    assert_right_result,
    assert_same_bits,
    assert_status,
)
from aclnn_cts.checks.circumstances import Following, Launched
from aclnn_cts.checks.generator import Generator
from aclnn_cts.checks.registry import check
from aclnn_cts.checks.takes import Changed, Listed, Planned, Searched

__all__ = [
    "Answer",
    "CallBuilder",
    "Case",
    "Changed",
    "DeviationError",
    "Following",
    "Generator",
    "Group",
    "Launched",
    "Listed",
    "Plan",
    "Planned",
    "Searched",
    "Slot",
    "assert_no_stray_write",
    "assert_right_result",
    "assert_same_bits",
    "assert_status",
    "check",
    "label_of",
]
