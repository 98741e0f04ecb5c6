"""What became of a case, and the record that stores it."""

from dataclasses import dataclass, field
from typing import ClassVar

from aclnn_cts.cases.case import Case
from aclnn_cts.results import model
from aclnn_cts.results.kinds import Kind
from aclnn_cts.results.model import Measures, Record, WrongElementField
from aclnn_cts.spec.contract import Contract


@dataclass(kw_only=True)
class Outcome:
    """Every field is stored under its name, unless it is None."""

    word: ClassVar[model.Outcome]
    status: int | None = None  # of the first phase, if it returned
    kind: Kind | None = None  # of a deviation, or of the fault that is only a warning or held the case back
    intermittent: bool | None = None
    library_message: str | None = None
    stray_bytes: int | None = None
    rounds: int | None = None
    measures: Measures = field(default_factory=Measures)


@dataclass
class Passed(Outcome):
    word = "passed"


@dataclass
class Deviated(Outcome):
    word = "deviated"
    kind: Kind = field()
    expected: str
    actual: str
    wrong_crc: int | None = None
    wrong_element: WrongElementField | None = None


class RefusedLate(Deviated):
    """Only its launch found that the library has no kernel for it."""


@dataclass
class Differed(Outcome):
    """It would be a deviation, but that the page is of another release."""

    word = "observed"
    kind: Kind = field()
    expected: str
    actual: str


@dataclass
class Observed(Outcome):
    """The page promises nothing, or, with a `reason`, what it promises went unchecked."""

    word = "observed"
    reason: str | None = None
    warning: str | None = None


@dataclass
class Skipped(Outcome):
    """Nobody is owed the case."""

    word = "skipped"
    reason: str


@dataclass
class NotRun(Outcome):
    """It leaves the run incomplete."""

    word = "not_run"
    reason: str


def dtype_of(contract: Contract, case: Case) -> str | None:
    """Of the argument whose dtype breaks the rule, or else of the leading tensor."""
    args, rule = case.call.args, case.verdict.rule
    subject = args[contract.spec.lead_name]
    if rule and rule.endswith("-dtype"):
        subject = args.get(rule.partition("-")[0], subject)
    subject = subject[0] if isinstance(subject, tuple) and subject else subject
    return subject if isinstance(subject, str) else getattr(subject, "dtype", None)


def record_of(contract: Contract, case: Case, outcome: Outcome, device: int, seed: int) -> Record:
    call, group = case.call, str(case.group)
    lead = call.args[contract.spec.lead_name]
    stated = {name: value for name, value in vars(outcome).items() if value is not None}
    del stated["measures"]
    stated |= {"seed": seed} if seed else {}
    stated |= {"after": case.after.group.op} if case.after else {}
    return {
        "id": f"{group}/{case.label}",
        "op": call.op,
        "group": group,
        "call": case.verdict.call,
        "dtype": dtype_of(contract, case),
        "tensor_format": getattr(lead[0] if isinstance(lead, tuple) and lead else lead, "format", None),
        "rule": case.verdict.rule,
        "elements": call.elements,
        "device": device,
        **outcome.measures,
        "outcome": outcome.word,
        **stated,  # type: ignore[typeddict-item]
        "args": call.json_args(),
    }
