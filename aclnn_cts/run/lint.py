"""Checks a spec by using it: its generator and its oracle run, with no device."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.cases.data import Inputs
from aclnn_cts.cases.witnesses import Witnesses
from aclnn_cts.checks.circumstances import Following
from aclnn_cts.checks.generator import Generator, takes_of
from aclnn_cts.checks.takes import Listed, Planned, Takes
from aclnn_cts.compare.answer_key import AnswerKey, Finding
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import BadInputError, CtsError
from aclnn_cts.run.mapping_check import KernelCheck, MappingCheck
from aclnn_cts.run.options import Options
from aclnn_cts.run.slicing_check import SlicingCheck
from aclnn_cts.run.strength import Strength
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.contract import Contract, nearest_to
from aclnn_cts.spec.releases import age
from aclnn_cts.spec.rules import IMPLIED_KINDS
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.storage import why_unplaced

_POLICY, _STRICT = Policy("standard", saturating=False), Policy("strict", saturating=False)
_AS_PRINTED = Policy("vendor", saturating=False)  # a page prints few digits
_QUICK_CASES = 3  # of each group


def _code(contract: Contract) -> str:
    return contract.spec.model_dump_json(
        include={"draw", "sample", "data", "oracle", "aten", "kernel", "example"}
    )


def _way(contract: Contract) -> object:
    """What of a contract can make its generator or its oracle fail."""
    named = contract.spec.model_dump_json(include={"let", "left_out"})
    return _code(contract), named, *((rule.id, rule.says) for rule in contract.rules)


def distinct_contracts(source: Source) -> list[Contract]:
    """One for each way in which the operator's products differ."""
    found: dict[object, Contract] = {}
    for product in source.spec.products:
        contract = Contract(source, product)
        found.setdefault(_way(contract), contract)
    return list(found.values())


def problems_in(
    releases: Iterable[str], source: Source, product: str | None = None, quick: bool = False
) -> Iterator[str]:
    """The newest first, each with its file and line. Raises BadInputError for one that stops the check."""
    linter = _Linter(quick)
    for number, release in enumerate(sorted(releases, key=age, reverse=True)):
        earlier, where = source.at(release), f" (in release {release})" if number else ""
        chosen = every = distinct_contracts(earlier)
        if product and every:
            chosen = [every[0].on(next(key for key in nearest_to(product) if key in earlier.spec.products))]
        yield from (problem + where for problem in linter.problems(earlier, chosen, every))


def _missed_by_patterns(contract: Contract) -> Iterator[str]:
    """`*-positive` reads as if it took `kernel-positive`, but its star stands for a parameter."""
    spec = contract.spec
    restated = [pattern for pattern, _ in spec.restated]
    unlisted = [one.id for one in contract.rules if not one.status and one.id not in restated]
    for status, patterns in spec.errors.items():
        for pattern in patterns:
            if pattern.startswith("*-") and pattern[2:] not in IMPLIED_KINDS:
                for name in (name for name in unlisted if name.endswith(pattern[1:])):
                    problem = f"`{pattern}` takes only the rules of parameters, and not {name}; name each"
                    yield str(contract.source.error(("errors", str(status)), problem))


def _seeking(rule_ids: set[str], generator: Generator) -> Witnesses:
    return Witnesses(generator.builder, generator.tier, generator.seed, only=rule_ids)


def _broken_by(witnesses: Witnesses) -> set[str]:
    return {rule.id for mutant in witnesses.mutants for rule in mutant.broken}


class _Linter:
    """What one product or release has shown is not tried again for the next."""

    def __init__(self, quick: bool) -> None:
        self._quick = quick
        self._ways: set[object] = set()
        self._codes: set[str] = set()

    def problems(self, source: Source, chosen: list[Contract], every: list[Contract]) -> Iterator[str]:
        fresh = [contract for contract in chosen if _way(contract) not in self._ways]
        self._ways.update(map(_way, fresh))
        yield from dict.fromkeys(problem for contract in fresh for problem in _missed_by_patterns(contract))
        unbroken = {rule.id for contract in fresh for rule in contract.rules if not rule.untestable}
        for generator in (Generator(contract, TIERS["smoke"], seed=0) for contract in fresh):
            if not generator.dtypes:
                yield str(source.error(("params",), f"no dtype is left on {generator.contract.product}"))
                continue
            yield from self._of_oracle(generator)
            witnesses = _seeking(unbroken, generator) if self._quick else generator.witnesses
            unbroken -= _broken_by(witnesses)
            if call := witnesses.unjudged:
                problem = f"a rule cannot be evaluated, and no other is broken, for {call}"
                yield str(source.error(("rules",), problem))
        # Another product may break a rule, and the standard tier searches further.
        for generator in (Generator(contract, TIERS["standard"], seed=0) for contract in every):
            if unbroken and generator.dtypes:
                unbroken -= _broken_by(_seeking(unbroken, generator))
        advice = "give it a `witness`, or a reason under `untestable`"
        for name in sorted(unbroken):
            yield str(source.error(("rules", name), f"no generated call breaks the rule {name}; {advice}"))

    def _of_oracle(self, generator: Generator) -> Iterator[str]:
        is_new = _code(generator.contract) not in self._codes
        self._codes.add(_code(generator.contract))
        exercise = _Exercise(generator, generator.builder.dimensions.names if is_new else ())
        groups = [group for group in generator.groups() if not isinstance(takes_of(group), Following)]
        needed = [group for group in groups if self._needs(takes_of(group), is_new)]
        for group in needed:
            exercise.add(group, _QUICK_CASES if self._quick else None)
        # Those calls may be so few that they all convert to a dtype in which little is defined.
        for group in groups:
            if any(exercise.problems()):
                exercise.add(group)
        return exercise.problems()

    def _needs(self, takes: Takes, is_new: bool) -> bool:
        if isinstance(takes, Planned):
            return takes.basic or (is_new and not self._quick)
        return isinstance(takes, Listed) or not self._quick


class _Exercise:
    """One contract's oracle, and its second opinions, on the cases that are added."""

    def __init__(self, generator: Generator, dimensions: Iterable[str]) -> None:
        """Some call must have each of the dimensions."""
        self._generator, contract = generator, generator.contract
        self._error, self._preparer = contract.source.error, Preparer(contract, Options(), _POLICY)
        self._strength = Strength(_POLICY, bool(contract.spec.random))
        self._mapping, self._kernel = MappingCheck(contract, _POLICY), KernelCheck(contract, _POLICY)
        self._slicing, self._unmeasured = SlicingCheck(contract, _POLICY), set(dimensions)
        self._untried: dict[Group, Iterator[Case]] = {}
        self._undrawn: list[BadInputError] = []
        self._failure: BadInputError | None = None

    def add(self, group: Group, most: int | None = None) -> None:
        if self._failure:
            return
        builder, takes = self._generator.builder, takes_of(group)
        is_basic = isinstance(takes, Planned) and takes.basic
        if group not in self._untried:
            self._untried[group] = iter(cases := self._generator.cases(group))
            if is_basic and not cases:
                where = f"no valid {group.key} call is drawn on {self._generator.contract.product}"
                self._undrawn.append(self._error(("draw",), f"{where}: {builder.why_no_call}"))
        for case in islice(self._untried[group], most):
            if self._unmeasured and case.verdict.call == "valid":
                self._unmeasured -= builder.dimensions.of(case.call).keys()
            if case.verdict.call == "valid" and (why := builder.contract.why_unproduced(case.call)):
                self._failure = self._error(("params",), f"{why}, for {case.call}")
                return
            if problem := self._oracle_problem(case, is_basic):
                self._failure = self._error(("oracle",), f"{problem}, for {case.call}")
                return

    def problems(self) -> Iterator[str]:
        return map(str, chain(self._undrawn, [self._failure] if self._failure else self._shortcomings()))

    def _shortcomings(self) -> Iterator[BadInputError]:
        error, advice = self._error, "tighten the bound, or limit the data under `values`"
        yield from (error(("oracle",), f"{problem}; {advice}") for problem in self._strength.problems())
        yield from (error(("aten",), problem) for problem in self._mapping.problems())
        yield from (error(("kernel",), problem) for problem in self._kernel.problems())
        yield from (error((key,), problem) for key, problem in self._slicing.problems.items())
        yield from (error(("dims", name), f"no valid call has `{name}`") for name in sorted(self._unmeasured))

    def _oracle_problem(self, case: Case, is_basic: bool) -> str | None:
        if not case.verdict.has_result or case.verdict.elsewhere:
            return None
        trial = self._preparer.prepare(replace(case, calls=case.calls[:1]))
        if not trial.inputs:
            has_data = not self._generator.contract.spec.unlaunched
            storable = not any(map(why_unplaced, case.call.tensors()))
            return "no data meets `values`" if is_basic and has_data and storable else None
        if is_basic and (name := _unfilled(self._generator.contract, trial.inputs[0])):
            return f"`data` leaves the bulky input {name} all zeros"
        try:
            with np.errstate(all="ignore"):
                key = self._preparer.answer_keys(trial)[0]
                self._mapping.add(case, trial.inputs[0], key)
                self._kernel.add(case, trial.inputs[0], key)
                if case.data == "random" and case.verdict.call == "valid":
                    self._slicing.add(case.call, trial.inputs[0], key)
                return _tested(case, key, self._strength)
        except CtsError:
            raise
        except Exception as error:  # an oracle is anyone's code
            return f"the oracle fails with {type(error).__name__}: {error}"


def _unfilled(contract: Contract, inputs: Inputs) -> str | None:
    """A product with zeros is right whatever a kernel does with the other factor."""
    bulky = [(name, arrays[0]) for name, arrays in inputs.items() if contract.params[name].bulky]
    return next((name for name, array in bulky if array.size and not np.count_nonzero(array)), None)


def _tested(case: Case, answer_key: AnswerKey, strength: Strength) -> str | None:
    answers = [
        narrow(output.expected.one_answer(output.tensor), output.tensor.dtype)
        for output in answer_key.outputs
    ]
    for number, (output, answer) in enumerate(zip(answer_key.outputs, answers)):
        printed = case.printed.get((output.name, output.member))
        result, policy = answer, _STRICT
        if printed is not None:  # a page may print 0 for -0
            result, policy = np.where(printed.reshape(-1) == answer, answer, printed.reshape(-1)), _AS_PRINTED
        if (judgement := answer_key.judge(number, result, policy)).wrong is not None:
            wanted = Finding(output, result, judgement).describe()[0]
            if printed is None:
                return f"the oracle refuses its own correctly rounded result, {wanted}"
            return f"the oracle gives {wanted}, unlike the example"
    if isinstance(takes_of(case.group), Planned) and case.data == "random":
        strength.add(case, answer_key, answers)
    return None
