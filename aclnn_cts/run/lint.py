"""Checks a spec by using it: its generator and its oracle run, with no device."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from aclnn_cts.cases.case import TIERS, Case
from aclnn_cts.checks.circumstances import Following
from aclnn_cts.checks.generator import Generator, takes_of
from aclnn_cts.checks.takes import Planned
from aclnn_cts.compare.answer_key import AnswerKey, Finding
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import CtsError
from aclnn_cts.run.mapping_check import KernelCheck, MappingCheck
from aclnn_cts.run.options import Options
from aclnn_cts.run.slicing_check import SlicingCheck
from aclnn_cts.run.strength import Strength
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.contract import Contract, nearest_to
from aclnn_cts.spec.releases import age
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.storage import why_unplaced

_POLICY, _STRICT = Policy("standard", saturating=False), Policy("strict", saturating=False)
_AS_PRINTED = Policy("vendor", saturating=False)  # a page prints few digits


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


class _Linter:
    """What one product or release has shown is not tried again for the next."""

    def __init__(self, quick: bool) -> None:
        self._quick = quick
        self._ways: set[object] = set()
        self._codes: set[str] = set()

    def problems(self, source: Source, chosen: list[Contract], every: list[Contract]) -> Iterator[str]:
        fresh = [contract for contract in chosen if _way(contract) not in self._ways]
        self._ways.update(map(_way, fresh))
        generators = [Generator(contract, TIERS["smoke"], seed=0) for contract in fresh]
        for generator in generators:
            yield from self._of_contract(generator)
        unbroken = {rule.id for contract in fresh for rule in contract.rules if not rule.untestable}
        # Another product may break a rule, and the standard tier searches further.
        further = (Generator(one, TIERS["standard"], seed=0) for one in every if unbroken)
        for generator in chain(generators, further):
            if unbroken and generator.dtypes:
                unbroken -= {rule.id for mutant in generator.witnesses.mutants for rule in mutant.broken}
        advice = "give it a `witness`, or a reason under `untestable`"
        for name in sorted(unbroken):
            yield str(source.error(("rules", name), f"no generated call breaks the rule {name}; {advice}"))

    def _of_contract(self, generator: Generator) -> Iterator[str]:
        contract, source = generator.contract, generator.contract.source
        if not generator.dtypes:
            yield str(source.error(("params",), f"no dtype is left on {contract.product}"))
            return
        preparer = Preparer(contract, Options(), _POLICY)
        is_new = _code(contract) not in self._codes
        self._codes.add(_code(contract))
        dimensions = generator.builder.dimensions.names if is_new else ()
        # The basic calls are so few that they may all convert to a dtype in which little is defined.
        if (is_new and not self._quick) or any(_exercise(generator, preparer, False, dimensions)):
            yield from _exercise(generator, preparer, True, dimensions)
        if call := generator.witnesses.unjudged:
            yield str(
                source.error(("rules",), f"a rule cannot be evaluated, and no other is broken, for {call}")
            )


def _exercise(
    generator: Generator, preparer: Preparer, thorough: bool, dimensions: Iterable[str] = ()
) -> Iterator[str]:
    """Unless `thorough`, of the planned checks only the basic ones. Some call must have each dimension."""
    source, product = generator.contract.source, generator.contract.product
    strength, mapping = Strength(_POLICY, bool(source.spec.random)), MappingCheck(generator.contract, _POLICY)
    slicing, unmeasured = SlicingCheck(generator.contract, _POLICY), set(dimensions)
    kernel = KernelCheck(generator.contract, _POLICY)
    for group in generator.groups():
        takes = takes_of(group)
        is_basic = isinstance(takes, Planned) and takes.basic
        if isinstance(takes, Following) or (isinstance(takes, Planned) and not (is_basic or thorough)):
            continue
        cases = generator.cases(group)
        if is_basic and not cases:
            why = generator.builder.why_no_call
            yield str(source.error(("draw",), f"no valid {group.key} call is drawn on {product}: {why}"))
        for case in cases:
            if unmeasured and case.verdict.call == "valid":
                unmeasured -= generator.builder.dimensions.of(case.call).keys()
            if problem := _oracle_problem(preparer, case, is_basic, strength, (mapping, kernel), slicing):
                yield str(source.error(("oracle",), f"{problem}, for {case.call}"))
                return
    advice = "tighten the bound, or limit the data under `values`"
    yield from (str(source.error(("oracle",), f"{problem}; {advice}")) for problem in strength.problems())
    yield from (str(source.error(("aten",), problem)) for problem in mapping.problems())
    yield from (str(source.error(("kernel",), problem)) for problem in kernel.problems())
    yield from (str(source.error((key,), problem)) for key, problem in slicing.problems.items())
    yield from (
        str(source.error(("dims", name), f"no valid call has `{name}`")) for name in sorted(unmeasured)
    )


def _oracle_problem(
    preparer: Preparer,
    case: Case,
    is_basic: bool,
    strength: Strength,
    second_opinions: Iterable[MappingCheck | KernelCheck],
    slicing: SlicingCheck,
) -> str | None:
    if not case.verdict.has_result or case.verdict.elsewhere:
        return None
    trial = preparer.prepare(replace(case, calls=case.calls[:1]))
    if not trial.inputs:
        storable = not any(map(why_unplaced, case.call.tensors()))
        return "no data meets `values`" if is_basic and storable else None
    try:
        with np.errstate(all="ignore"):
            key = preparer.answer_keys(trial)[0]
            for opinion in second_opinions:
                opinion.add(case, trial.inputs[0], key)
            if case.data == "random" and case.verdict.call == "valid":
                slicing.add(case.call, trial.inputs[0], key)
            return _tested(case, key, strength)
    except CtsError:
        raise
    except Exception as error:  # an oracle is anyone's code
        return f"the oracle fails with {type(error).__name__}: {error}"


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
