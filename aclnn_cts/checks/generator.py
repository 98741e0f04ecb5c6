"""One operator's groups, and the cases of each."""

from functools import cached_property

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, Tier
from aclnn_cts.cases.ledger import Ledger
from aclnn_cts.cases.witnesses import Witnesses
from aclnn_cts.checks.registry import all_checks, find_check
from aclnn_cts.checks.takes import Drawn, Takes
from aclnn_cts.spec.contract import Contract


def takes_of(group: Group) -> Takes:
    """For a group of no check, such as the calls of a file, one that takes nothing."""
    check = find_check(group.check)
    return check.takes if check else Takes()


class Generator:
    """A case depends on its id, the product and the seed alone."""

    def __init__(self, contract: Contract, tier: Tier, seed: int) -> None:
        self.contract, self.tier, self.seed = contract, tier, seed
        self.op = contract.op

    @cached_property
    def builder(self) -> CallBuilder:
        """Of the nearest documented product, if the page leaves this one out."""
        return CallBuilder(self.contract.on(self.contract.documented[0]))

    @property
    def dtypes(self) -> list[str]:
        """Of the leading tensor."""
        return self.builder.dtypes[self.builder.lead]

    @property
    def most_launched(self) -> int | None:
        """Of one group's cases, if the operator is dear."""
        return self.tier.dear_cases if self.contract.spec.is_dear else None

    @cached_property
    def witnesses(self) -> Witnesses:
        return Witnesses(self.builder, self.tier, self.seed)

    def groups(self, huge: bool = False) -> list[Group]:
        """Cheap: no case is made."""
        checks = [check for check in all_checks() if huge or not check.takes.huge]
        return [Group(self.op, check.name, key) for check in checks for key in check.takes.keys(self)]

    def drawn(self, group: Group) -> Drawn:
        drawn = takes_of(group).drawn(self, group)
        drawn = drawn._replace(cases=list(map(self.on_product, drawn.cases)))
        return drawn.launching_at_most(self.most_launched) if self.most_launched else drawn

    def cases(self, group: Group) -> list[Case]:
        return self.drawn(group).cases

    def on_product(self, case: Case) -> Case:
        """An operator that is not documented for the product takes the calls of the nearest one."""
        if not self.contract.supported:
            case.verdict = self.contract.judge(case.call)
        return case

    def ledger(self, huge: bool = False) -> Ledger:
        ledger = Ledger(self.contract)
        for group in self.groups(huge):
            cases, undrawn = self.drawn(group)
            for case in cases:
                ledger.add(case)
            for plan in undrawn:
                ledger.add_undrawn(group, plan)
        return ledger
