"""Invalid and open calls, and valid ones at a limit, made by changing valid calls."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from zlib import crc32

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, Tier, label_of
from aclnn_cts.cases.changes import Change, Changer
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.foreign import foreign_calls
from aclnn_cts.cases.framework import with_flat_storage
from aclnn_cts.cases.plan import Plan
from aclnn_cts.cases.together import changed_together, swapped
from aclnn_cts.spec.call import TRAILING_POINTERS, Call
from aclnn_cts.spec.contract import FRAMEWORK_TAG, UNJUDGED, VALID, CostlyRuleError, Verdict
from aclnn_cts.spec.rules import Rule
from aclnn_cts.tensor.descriptors import Tensor, tensors_in

MAX_LAUNCHED_ELEMENTS = 1 << 18
_MAX_RULES_AT_ONCE = 3
_SEARCHED_BASES = 12
_BASES_FOR_AN_ARGUMENT = 128
_BASES_CHANGED_TOGETHER = 2  # of two ranks
_SHAPES_PER_FOREIGN_DTYPE = 3
_SAMPLE_PER_CAUSE = 3
_SAMPLE_OF_BOUNDARY = 12


@dataclass(frozen=True)
class _Base:
    label: str  # seeds what is drawn from it
    plan: Plan
    call: Call


@dataclass(frozen=True)
class _Mutant:
    aim: str
    param: str
    kind: str
    call: Call
    verdict: Verdict

    @cached_property
    def label(self) -> str:
        return label_of(self.aim, self.call)

    @property
    def broken(self) -> frozenset[Rule]:
        return frozenset(self.verdict.broken)


class Witnesses:
    """All of one operator's changed calls. They are made together, since each is kept for being minimal."""

    def __init__(self, builder: CallBuilder, tier: Tier, seed: int, only: Set[str] | None = None) -> None:
        """With `only`, it stops at one call for each rule of those ids, and skips the others."""
        self.builder, self.contract, self.tier, self.seed = builder, builder.contract, tier, seed
        self.mutants: list[_Mutant] = []
        # A call on which a rule could not be evaluated: a fault of the spec.
        self.unjudged: Call | None = None
        self._seen: set[tuple[Any, ...]] = set()
        self._drawn_bases: dict[int, _Base | None] = {}
        testable = (rule for rule in self.contract.rules if not rule.untestable)
        self._unbroken = {rule for rule in testable if only is None or rule.id in only}
        self._one_each = one_each = only is not None
        dtypes = builder.dtypes[builder.lead]
        self._keep(self._written() if one_each else self._with_dtypes_of_other_products())
        count = tier.bases if tier.sampled else max(tier.bases, len(builder.formats[builder.lead]))
        for number, base in enumerate(self._bases(range(count))):
            self._keep(self._mutants(base, skip=("dtype", "format") if number % 4 else ()))
        for number, base in enumerate(self._bases(range(max(count, _BASES_CHANGED_TOGETHER)))):
            self._keep(self._together(base, skip=("dtype",) if number % 4 else ()))
        if empty := self._empty_base(dtypes[0]):
            known = {rule for mutant in self.mutants for rule in mutant.broken}
            on_empty = self._mutants(empty, skip=("limit", "far"))
            self._keep(m for m in on_empty if m.verdict.call == "invalid" or not m.broken <= known)
        self._keep(self._with_dtypes_of_other_products() if one_each else self._written())
        # This spares most of the search, in which every argument changes.
        if self.contract.spec.is_dear or one_each:
            self._keep(self._of_rare_arguments())
        self._search(first=count)
        self._keep(self._of_rare_arguments())
        if not tier.sampled:
            self._keep(self._compared_in_every_dtype(dtypes))
            self._keep(self._with_flat_storage())

    @cached_property
    def _by_rule(self) -> dict[str | None, list[_Mutant]]:
        found = defaultdict(list)
        for mutant in self._sample() if self.tier.sampled else self.mutants:
            found[mutant.verdict.rule].append(mutant)
        return found

    def cases(self, group: Group, rule: str | None) -> list[Case]:
        """Those whose first broken rule this is; for None, those that stay valid."""
        return [
            Case(
                group,
                one.label,
                (one.call,),
                one.verdict,
                may_launch=self.contract.size_of(one.call) <= MAX_LAUNCHED_ELEMENTS,
            )
            for one in self._by_rule.get(rule, ())
        ]

    def _sample(self) -> Iterator[_Mutant]:
        taken: Counter[Any] = Counter()
        for mutant in sorted(self.mutants, key=lambda mutant: crc32(mutant.label.encode())):
            key: Any = mutant.broken
            quota = {0: _SAMPLE_OF_BOUNDARY, 1: _SAMPLE_PER_CAUSE}.get(len(mutant.broken), 1)
            if mutant.kind == "dtype" and mutant.param == self.builder.lead and mutant.verdict.statuses:
                # No forbidden dtype stands for another.
                key, quota = (key, *(t.dtype for t in tensors_in(mutant.call.args[mutant.param]))), 1
            elif mutant.kind.startswith("all-"):
                # Nor does one wrong format, or one rank of a tensor in it.
                lead = tensors_in(mutant.call.args[self.builder.lead])[0]
                aspects = (lead.dtype,) if mutant.kind == "all-dtype" else (lead.format, lead.rank)
                key, quota = (key, mutant.kind, *(aspects if mutant.verdict.statuses else ())), 1
            taken[key] += 1
            if taken[key] <= quota or mutant.kind == "foreign":
                yield mutant

    @property
    def _has_enough(self) -> bool:
        return self._one_each and not self._unbroken

    def _keep(self, mutants: Iterable[_Mutant]) -> None:
        for mutant in () if self._has_enough else mutants:
            if UNJUDGED in mutant.verdict.broken:
                self.unjudged = mutant.call
            elif (key := tuple(mutant.call.args.items())) not in self._seen:
                self._seen.add(key)
                self.mutants.append(mutant)
                self._unbroken.difference_update(mutant.verdict.broken)
                if self._has_enough:
                    return

    def _base(self, label: str, plan: Plan) -> _Base | None:
        call = self.builder.valid(plan, seeded(self.contract.op, label, self.seed))
        return _Base(label, plan, call) if call else None

    def _bases(self, numbers: Iterable[int]) -> Iterator[_Base]:
        for number in numbers:
            if number not in self._drawn_bases:
                self._drawn_bases[number] = self._numbered_base(number)
            if base := self._drawn_bases[number]:
                yield base

    def _numbered_base(self, n: int) -> _Base | None:
        """Ordinary calls, which turn through the dtypes, formats and ranks."""
        builder = self.builder
        dtypes, formats = builder.dtypes[builder.lead], builder.formats[builder.lead]
        ranks = sorted(builder.ranks, key=lambda rank: abs(rank - 3.1))[:4]
        dtype = dtypes[n % len(dtypes)]
        plan = Plan(dtype, formats[n % len(formats)], ranks[n % len(ranks)], rest="plain")
        relaxed = (plan, replace(plan, rank=None), replace(plan, rank=None, format=None, rest="small"))
        return next(filter(None, (self._base(f"base={dtype}~{n + 1}", one) for one in relaxed)), None)

    def _empty_base(self, dtype: str) -> _Base | None:
        """Libraries return early on empty tensors, before their checks. Open will do if none is valid."""
        plans = [Plan(dtype, sizes={slot: 0}, rest="plain") for slot in self.builder.slots]
        for plan in sorted(plans, key=lambda plan: abs(next(iter(plan.sizes)).position + 3)):
            if (base := self._base("base=empty", plan)) and not all(t.numel for t in base.call.tensors()):
                return base
        for plan in plans:
            built = self.builder.build(plan, seeded(self.contract.op, "base=empty", self.seed))
            if built and self.contract.judge(built[0]).call == "open":
                return _Base("base=empty", plan, built[0])
        return None

    def _mutants(
        self,
        base: _Base,
        skip: tuple[str, ...] = (),
        only: Iterable[str] = (),
        sought: Set[Rule] = frozenset(),
    ) -> Iterator[_Mutant]:
        """With `sought`, a change that breaks none of those rules is not worth judging in full."""
        changer = Changer(self.contract, base.call)
        sought = self._unbroken if self._one_each else sought
        for name in only or self.contract.params:
            for change in changer.changes(name):
                if change.kind not in skip:
                    with suppress(CostlyRuleError):
                        yield from self._minimal(base, name, change, sought)
        if not skip:
            for name in TRAILING_POINTERS:
                call = Call(base.call.op, base.call.args | {name: None})
                yield _Mutant(f"{name}=null", name, "null", call, self.contract.judge(call))

    def _minimal(self, base: _Base, name: str, change: Change, sought: Set[Rule]) -> Iterator[_Mutant]:
        """The ways of carrying one change through the call that break the fewest rules."""
        found: list[_Mutant] = []
        ways = list(self._ways(base, name, change))
        if sought and not any(self.contract.breaks_any(args, sought) for _, args in ways):
            return
        for way, args in ways:
            if all(args != other.call.args for other in found):
                call = Call(base.call.op, args)
                found.append(
                    _Mutant(f"{name}{change.label}{way}", name, change.kind, call, self.contract.judge(call))
                )
        causes = [mutant.broken for mutant in found]
        for number, (mutant, cause) in enumerate(zip(found, causes)):
            if cause in causes[:number] or any(other and other < cause for other in causes):
                continue
            if cause:
                if len([rule for rule in cause if rule.status]) <= _MAX_RULES_AT_ONCE:
                    yield mutant
            elif change.kind == "limit" or (
                self._is_boundary(name, change)
                and self.contract.size_of(mutant.call) <= MAX_LAUNCHED_ELEMENTS
            ):
                yield mutant

    def _is_boundary(self, name: str, change: Change) -> bool:
        """Of a change that leaves the call valid. A far int64 shows a kernel that reads 32 bits of it."""
        if change.kind == "far":
            return self.contract.params[name].type == "int64"
        return change.kind not in ("dtype", "format", "view")

    def _ways(self, base: _Base, name: str, change: Change) -> Iterator[tuple[str, dict[str, Any]]]:
        old, alone = base.call.args[name], base.call.args | {name: change.value}
        yield "", alone
        if change.kind in ("null", "view"):
            return
        yield "+derived", self.builder.rederived(alone, keep=name)
        if name != self.builder.lead or not isinstance(old, Tensor):
            return
        if change.kind in ("dtype", "format"):
            was, now = getattr(old, change.kind), getattr(change.value, change.kind)
            yield "+others", {key: swapped(value, change.kind, was, now) for key, value in alone.items()}
        elif built := self.builder.build(
            base.plan, seeded(base.label, change.label, self.seed), fixed={name: change.value}
        ):
            yield "+redrawn", built[0].args

    def _together(self, base: _Base, skip: tuple[str, ...]) -> Iterator[_Mutant]:
        """One fault on every tensor. A check that only compares them with each other lets it through."""
        for kind, label, ways in changed_together(self.builder, base.plan, base.call, self.seed):
            if kind.removeprefix("all-") not in skip:
                calls = [Call(base.call.op, args) for args in ways]
                judged = [(call, self.contract.judge(call)) for call in calls]
                call, verdict = min(judged, key=lambda pair: _side_effects(kind, pair[1]))
                if verdict.broken:
                    yield _Mutant(label, "", kind, call, verdict)

    def _with_dtypes_of_other_products(self) -> Iterator[_Mutant]:
        count = 1 if self.tier.sampled else _SHAPES_PER_FOREIGN_DTYPE
        for label, call in foreign_calls(self.builder, count, self.seed):
            yield _Mutant(label, "", "foreign", call, self.contract.judge(call))

    def _written(self) -> Iterator[_Mutant]:
        """The spec's own witnesses."""
        dtypes = self.builder.dtypes[self.builder.lead]
        for rule in self.contract.rules:
            found = []
            for n in range(max(len(dtypes), 8) if rule.witness else 0):
                label = f"witness={rule.id}"
                plan = Plan(dtypes[n % len(dtypes)], rest="plain")
                if built := self.builder.build(
                    plan, seeded(f"{label}~{n + 1}", self.seed), draws=rule.witness
                ):
                    found.append(_Mutant(label, "", "written", built[0], self.contract.judge(built[0])))
            found = [mutant for mutant in found if rule in mutant.broken]
            yield from (mutant for mutant in found if len(mutant.broken) == min(len(m.broken) for m in found))

    def _search(self, first: int) -> None:
        """Try further bases for rules that only some dtype, rank or option can break, or break alone."""
        is_lone: Callable[[_Mutant], bool] = lambda m: not any(rule.status for rule in m.verdict.broken[1:])  # noqa: E731
        witnessed = {rule for mutant in self.mutants for rule in mutant.broken}
        alone = {rule for mutant in self.mutants if is_lone(mutant) for rule in mutant.broken}
        testable = [rule for rule in self.contract.rules if not rule.untestable]
        missing = set(self._unbroken)
        if not self.tier.sampled:
            missing |= {
                rule for rule in testable if rule.status and rule.id in self.contract.spec.rules
            } - alone
        for base in self._bases(range(first, first + (4 if self.tier.sampled else _SEARCHED_BASES))):
            if not missing:
                return
            # The first bases may all have lacked an optional tensor.
            lacks_format = any(rule.id.endswith("-format") for rule in missing - witnessed)
            skip = ("null",) if lacks_format else ("format", "null")
            found = [
                mutant for mutant in self._mutants(base, skip, sought=missing) if mutant.broken & missing
            ]
            self._keep(m for m in found if is_lone(m) or not m.broken <= witnessed)
            witnessed |= {rule for mutant in found for rule in mutant.broken}
            missing -= {rule for m in found for rule in m.broken if is_lone(m) or not rule.status}

    def _of_rare_arguments(self) -> Iterator[_Mutant]:
        """An optional tensor that only one mode takes may be in none of the bases."""
        missing = set(self._unbroken)
        for name, param in self.contract.params.items():
            if param.optional and param.holds_tensors and any(r.id.startswith(f"{name}-") for r in missing):
                bases = self._bases(range(_BASES_FOR_AN_ARGUMENT))
                if base := next((one for one in bases if one.call.args[name]), None):
                    yield from (m for m in self._mutants(base, only=[name]) if m.broken & missing)

    def _with_flat_storage(self) -> Iterator[_Mutant]:
        """A check that reads the storage shape in place of the view's lets a framework's call through."""
        taken: set[frozenset[Rule]] = set()
        invalid = [m for m in self.mutants if m.verdict.call == "invalid" and not m.verdict.has_result]
        for mutant in sorted(invalid, key=lambda mutant: not mutant.call.elements):
            if mutant.broken not in taken:
                call = with_flat_storage(self.contract, mutant.call)
                if call != mutant.call:
                    taken.add(mutant.broken)
                    yield _Mutant(f"{mutant.aim},as=flat", "", "flat", call, self.contract.judge(call))

    def _compared_in_every_dtype(self, dtypes: list[str]) -> Iterator[_Mutant]:
        """An open call with a known result has kernels behind it, so it meets every dtype, and views."""
        # A framework's tags meet them in a check of their own.
        compared = [m for m in self.mutants if m.broken - {FRAMEWORK_TAG} and m.verdict.has_result]
        names = sorted({mutant.param for mutant in compared if mutant.param})
        for dtype in dtypes if names else ():
            for layout in ("contiguous", "stepped"):
                if base := self._base(
                    f"base={dtype},in={layout}", Plan(dtype, rest="plain", input_layout=layout)
                ):
                    taken: Counter[Any] = Counter()
                    for mutant in self._mutants(
                        base, skip=("dtype", "format", "null", "far", "limit"), only=names
                    ):
                        taken[mutant.broken] += 1
                        if (
                            mutant.verdict is not VALID
                            and mutant.verdict.has_result
                            and taken[mutant.broken] <= 3
                        ):
                            yield mutant


def _side_effects(kind: str, verdict: Verdict) -> tuple[bool, int]:
    """Least for a call that breaks the rules of the changed aspect, and few others."""
    aimed = [rule for rule in verdict.broken if f"-{kind.partition('-')[2]}" in rule.id]
    return not aimed, len(verdict.broken) - len(aimed)
