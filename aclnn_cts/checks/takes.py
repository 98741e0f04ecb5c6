"""The ways in which a check says which cases it takes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from aclnn_cts.cases.aiming import aimed_call
from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, aim_of, label_of
from aclnn_cts.cases.chooser import Integers, seeded
from aclnn_cts.cases.data import ONLY_FOR
from aclnn_cts.cases.free import MAX_FREE_ELEMENTS, free_case, free_case_of
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.cases.patterns import PATTERNS
from aclnn_cts.cases.plan import Plan
from aclnn_cts.cases.witnesses import MAX_LAUNCHED_ELEMENTS
from aclnn_cts.results.failure import SEARCH_KEY
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID

if TYPE_CHECKING:
    from aclnn_cts.checks.generator import Generator

Plans = Callable[[CallBuilder, str], Iterable[Plan]]
WHOLE_SEARCH = "search"  # the label of the simplest case of a search that found nothing
TOO_DEAR = "left out, since even the smallest valid call of the operator is large"
_UNKNOWN_DATA = "this release does not know the data that its id names"


def _data_named_by(label: str) -> str | None:
    name = aim_of(label).rpartition(",")[2]
    return name if name.partition(ONLY_FOR)[0] in PATTERNS else None


class Drawn(NamedTuple):
    cases: list[Case]
    undrawn: Sequence[Undrawn] = ()

    def launching_at_most(self, count: int) -> "Drawn":
        """A call that ends at its first phase costs nothing, and stays."""
        launched = [case.id for case in self.cases if case.may_launch and case.verdict.has_result]
        surplus = set(sorted(launched, key=lambda name: crc32(name.encode()))[count:])
        left_out = [Undrawn(aim_of(case.label), TOO_DEAR) for case in self.cases if case.id in surplus]
        return Drawn([case for case in self.cases if case.id not in surplus], [*self.undrawn, *left_out])


class Takes:
    turn = 0  # checks run in this order, and then by name
    huge = False  # only with --huge

    def keys(self, generator: "Generator") -> list[str]:
        """One for each group: the third part of a case id."""
        return []

    def drawn(self, generator: "Generator", group: Group) -> Drawn:
        return Drawn([])

    def restore(self, generator: "Generator", case: Case) -> str:
        """Completes a case of which only the id and the first call are known. Says what stays lost."""
        case.may_launch = generator.contract.size_of(case.call) <= MAX_LAUNCHED_ELEMENTS
        return ""


@dataclass
class Planned(Takes):
    """Valid calls, one for each plan, in a group for each leading dtype. A plan's tags may make one open."""

    plans: Plans
    smoke: int | None  # how many of an operator's the smoke tier keeps; None for all
    applies: Callable[[CallBuilder], object] = lambda builder: True
    in_full_tier: Plans = lambda builder, dtype: ()  # further plans
    repeats: int = 1  # launches of each call
    then: Callable[[CallBuilder, Plan, Call, Integers], Iterable[Call]] | None = None  # the calls that follow
    basic: bool = False  # a spec that draws none of them in some dtype is wrong
    beyond_smoke: Plans = lambda builder, dtype: ()  # further plans, which take no place in its sample

    @property
    def turn(self) -> int:  # type: ignore[override]
        return 1 if self.basic else 2

    def keys(self, generator: "Generator") -> list[str]:
        return generator.dtypes if self.applies(generator.builder) else []

    def _seeded_plans(self, generator: "Generator", group: Group) -> list[tuple[str, Plan]]:
        """A plan that comes again gets other choices. No length is aimed past its draw's own limit."""
        plans = list(self.plans(generator.builder, group.key))
        plans += () if generator.tier.sampled else self.beyond_smoke(generator.builder, group.key)
        plans *= generator.tier.draws
        plans += self.in_full_tier(generator.builder, group.key) if generator.tier.name == "full" else ()
        seen: Counter[str] = Counter()
        keyed, longest = [], generator.builder.longest
        for plan in plans:
            if not longest.keys().isdisjoint(plan.sizes):
                plan = replace(
                    plan, sizes={s: min(size, longest.get(s, size)) for s, size in plan.sizes.items()}
                )
            seen[label := plan.label] += 1
            keyed.append((f"{label}~{seen[label]}", plan))
        return keyed

    def drawn(self, generator: "Generator", group: Group) -> Drawn:
        builder, plans = generator.builder, self._seeded_plans(generator, group)
        is_sample = generator.tier.sampled and self.smoke is not None
        wanted = -(-(self.smoke or 0) // len(generator.dtypes)) if is_sample else len(plans)
        if is_sample or generator.most_launched:
            plans.sort(key=lambda pair: crc32(f"{group}/{pair[0]}".encode()))
        cases: dict[str, Case] = {}
        undrawn = []
        for number, (key, plan) in enumerate(plans):
            if len(cases) == generator.most_launched:
                rest = plans[number:][: wanted - len(cases)]
                undrawn += [Undrawn(aim_of(one), TOO_DEAR) for one, _ in rest]
                break
            integer, aim = seeded(group, key, generator.seed), aim_of(key)
            if call := aimed_call(builder, plan, integer) if plan.dims else builder.valid(plan, integer):
                calls = (call, *self.then(builder, plan, call, integer)) if self.then else (call,)
                calls = tuple(builder.described(one, plan) for one in calls)
                verdict = builder.contract.judge(calls[0]) if plan.descriptors == "tagged" else VALID
                label = label_of(aim, *calls)
                cases[label] = Case(group, label, calls, verdict, plan.data, self.repeats)
                if len(cases) == wanted:
                    break
            else:
                undrawn.append(Undrawn(aim, builder.why_no_call))
        return Drawn(list(cases.values()), undrawn)

    def restore(self, generator: "Generator", case: Case) -> str:
        case.repeats = self.repeats
        if (data := _data_named_by(case.label)) is not None:
            case.data = data
        if self.then:
            case.calls *= 2
            return "its id names no sequence of this release, and the line holds only the first call"
        return "" if data else _UNKNOWN_DATA


@dataclass
class Changed(Takes):
    """Valid calls with one change. `rules` gives each group's key and the rule that its calls break."""

    rules: Callable[["Generator"], Mapping[str, str | None]]
    turn = 3

    def keys(self, generator: "Generator") -> list[str]:
        return list(self.rules(generator))

    def drawn(self, generator: "Generator", group: Group) -> Drawn:
        return Drawn(generator.witnesses.cases(group, self.rules(generator)[group.key]))


@dataclass
class Listed(Takes):
    """Cases that a function makes, in one group."""

    key: str
    cases: Callable[["Generator", Group], Iterable[Case]]
    applies: Callable[["Generator"], object] = lambda generator: True
    huge: bool = False

    @property
    def turn(self) -> int:  # type: ignore[override]
        return 5 if self.huge else 0

    def keys(self, generator: "Generator") -> list[str]:
        return [self.key] if self.applies(generator) else []

    def drawn(self, generator: "Generator", group: Group) -> Drawn:
        return Drawn([replace(case, may_not_fit=self.huge) for case in self.cases(generator, group)])

    def restore(self, generator: "Generator", case: Case) -> str:
        case.may_not_fit = self.huge
        if (data := _data_named_by(case.label)) is not None:
            case.data = data
        return "" if data or self.huge else _UNKNOWN_DATA


@dataclass
class Searched(Takes):
    """Calls that Hypothesis chooses as it goes, so many in each tier. The search leaves one record."""

    examples: Mapping[str, int]
    turn = 4

    def keys(self, generator: "Generator") -> list[str]:
        return [SEARCH_KEY] if generator.tier.name in self.examples else []

    def case(self, generator: "Generator", group: Group, label: str) -> Case | None:
        if label == WHOLE_SEARCH:
            case = free_case(generator.builder, group, lambda low, high: low)
        else:
            case = free_case_of(generator.builder, group, label)
        return self.on_product(generator, case and replace(case, label=label))

    @staticmethod
    def on_product(generator: "Generator", case: Case | None) -> Case | None:
        """Of another product's calls, only the valid ones say anything here."""
        tells = case and (generator.contract.supported or case.verdict.must_survive)
        return generator.on_product(case) if case and tells else None

    def restore(self, generator: "Generator", case: Case) -> str:
        """The first choices of a label choose the data, whatever the others now lead to."""
        case.may_launch, words = (
            generator.contract.size_of(case.call) <= MAX_FREE_ELEMENTS,
            case.label.split("."),
        )
        if not all(word.isdecimal() and len(word) < 20 for word in words):
            return _UNKNOWN_DATA
        choices = map(int, words[:5])
        if not (
            like := free_case(
                generator.builder, case.group, lambda low, high: min(low + next(choices, 0), high)
            )
        ):
            return _UNKNOWN_DATA
        case.data, case.data_key = like.data, like.data_key
        return ""
