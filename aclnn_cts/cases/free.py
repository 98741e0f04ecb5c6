"""Cases beyond the fixed list, in which every factor is a choice. The choices are the case's label."""

from collections.abc import Iterator
from dataclasses import replace

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group
from aclnn_cts.cases.changes import Changer
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.framework import as_a_framework_passes
from aclnn_cts.cases.layouts import INPUT_LAYOUTS, OUTPUT_LAYOUTS
from aclnn_cts.cases.patterns import classes_for
from aclnn_cts.cases.plan import Plan
from aclnn_cts.cases.witnesses import MAX_LAUNCHED_ELEMENTS
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import UNJUDGED, VALID

MAX_FREE_ELEMENTS = 4 * MAX_LAUNCHED_ELEMENTS
_LONGEST_AXES = (40, 300, 5000, 70000)


def free_case(builder: CallBuilder, group: Group, source: Integers) -> Case | None:
    """None if the choices lead to no call. Lower choices give simpler cases."""
    choices: list[int] = []

    def integer(low: int, high: int) -> int:
        if low == high and len(choices) > 1:  # a label always starts with the dtype and the data
            return low
        choices.append(source(low, high) - low)
        return low + choices[-1]

    def pick(options: list[str]) -> str:
        return options[integer(0, len(options) - 1)]

    contract, dtype = builder.contract, pick(builder.dtypes[builder.lead])
    plan = Plan(dtype, data=pick(classes_for(contract, dtype)))
    plan.input_layout = pick(["contiguous", "any", *INPUT_LAYOUTS])
    plan.output_layout = pick(["contiguous", "any", *OUTPUT_LAYOUTS])
    data_key = f"{group}/{integer(0, 255)}"
    for longest in (_LONGEST_AXES[integer(0, 3)], _LONGEST_AXES[0]):
        slot, size = integer(0, len(builder.slots)), integer(0, longest)
        if slot:
            plan.sizes[builder.slots[-slot]] = size
    if (call := builder.valid(plan, integer, attempts=3)) is None:
        return None
    verdict = VALID
    if integer(0, 3) == 3:
        name = pick(list(contract.params))
        if changes := list(Changer(contract, call).changes(name)):
            change = changes[integer(0, len(changes) - 1)]
            args = call.args | {name: change.value}
            call = Call(call.op, builder.rederived(args, keep=name) if integer(0, 1) else args)
            verdict = contract.judge(call)
            if UNJUDGED in verdict.broken or (change.kind == "far" and verdict.has_result):
                return None
    # The last choice, and in the label only if it is made, so that an id from an earlier release holds.
    if verdict is VALID and (descriptors := source(0, 2)):
        choices.append(descriptors)
        call = as_a_framework_passes(contract, call, tagged=descriptors == 2)
        verdict = contract.judge(call)
    label = ".".join(map(str, choices))
    small = contract.size_of(call) <= MAX_FREE_ELEMENTS
    return Case(group, label, (call,), verdict, plan.data, may_launch=small, data_key=data_key)


def with_other_data(builder: CallBuilder, case: Case) -> Iterator[Case]:
    """The same call with each other class of data."""
    dtype, own, rest = case.label.split(".", 2)
    names = classes_for(builder.contract, builder.dtypes[builder.lead][int(dtype)])
    for number, name in enumerate(names):
        if number != int(own):
            yield replace(case, label=f"{dtype}.{number}.{rest}", data=name)


def free_case_of(builder: CallBuilder, group: Group, label: str) -> Case | None:
    if not all(choice.isdecimal() for choice in label.split(".")):
        return None
    choices = map(int, label.split("."))
    case = free_case(builder, group, lambda low, high: min(low + next(choices, 0), high))
    return case if case and case.label == label else None
