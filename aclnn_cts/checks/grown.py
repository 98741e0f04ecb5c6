"""How a check takes large calls."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, label_of
from aclnn_cts.cases.chooser import Integers, seeded
from aclnn_cts.cases.growing import Growth, grown_calls
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.checks.takes import TOO_DEAR, Drawn, Listed, Takes

if TYPE_CHECKING:
    from aclnn_cts.checks.generator import Generator

_ROUNDS = {"standard": 1, "full": 3}


@dataclass
class Grown(Takes):
    """Large valid calls, in a group for each leading dtype. The smoke tier has none but `huge` ones."""

    growths: Callable[[CallBuilder, str, Integers], Iterable[Growth]]
    dtypes: Callable[["Generator"], list[str]] = lambda generator: generator.dtypes
    # The cases that a drawn one stands for.
    varied: Callable[[CallBuilder, Growth, Case, Integers], Iterable[Case]] = lambda _, __, case, ___: [case]
    huge: bool = False
    turn = 5

    def keys(self, generator: "Generator") -> list[str]:
        return self.dtypes(generator) if self.huge or generator.tier.name in _ROUNDS else []

    def drawn(self, generator: "Generator", group: Group) -> Drawn:
        builder, seed = generator.builder, generator.seed
        cases: dict[str, Case] = {}
        undrawn, seen = [], Counter[str]()
        reached: list[dict[str, int]] = []
        for turn in range(1 if self.huge else _ROUNDS[generator.tier.name]):
            for growth in self.growths(builder, group.key, seeded(group, turn, seed)):
                if growth.unless and any(map(growth.unless, reached)):
                    continue
                seen[aim := str(growth)] += 1
                if generator.most_launched and len(cases) >= generator.most_launched:
                    undrawn.append(Undrawn(aim, TOO_DEAR))
                    continue
                integer = seeded(group, aim, seen[aim], seed)
                if not (calls := grown_calls(builder, growth, integer)):
                    undrawn.append(Undrawn(aim, builder.why_no_call))
                for call in [builder.described(one, growth.plan) for one in calls]:
                    verdict = builder.contract.judge(call)
                    reached.append(builder.dimensions.of(call))
                    case = Case(
                        group, label_of(aim, call), (call,), verdict, growth.plan.data, may_not_fit=self.huge
                    )
                    cases |= {one.label: one for one in self.varied(builder, growth, case, integer)}
        return Drawn(list(cases.values()), undrawn)

    restore = Listed.restore
