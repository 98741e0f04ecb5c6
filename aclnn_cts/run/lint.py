"""Checks a spec by using it: its generator and its oracle run, with no device."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aclnn_cts.cases.arrays import NUMPY_TYPES, narrow
from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.cases.generator import Generator
from aclnn_cts.compare.tolerance import Policy
from aclnn_cts.errors import CtsError
from aclnn_cts.run.options import Options
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.contract import Contract

_POLICY = Policy("vendor", saturating=False)
_ORACLE_CHECKS = ("example", "layout", "dtypes", "mixed", "boundary", "open")


def distinct_contracts(source: Source) -> list[Contract]:
    """One for each way in which the operator's products differ."""
    found: dict[object, Contract] = {}
    for product in source.spec.products:
        contract = Contract(source, product)
        found.setdefault(tuple((rule.id, rule.says) for rule in contract.rules), contract)
    return list(found.values())


def problems(source: Source, oracle_folders: Sequence[Path]) -> Iterator[str]:
    """Each names its file and line. Raises BadInputError for one that stops the checking."""
    witnessed: set[str] = set()
    testable: dict[str, None] = {}
    for contract in distinct_contracts(source):
        generator = Generator(contract, TIERS["smoke"], seed=0)
        if not generator.builder.dtypes[generator.builder.lead]:
            yield str(source.error(("params",), f"no dtype is left on {contract.product}"))
            continue
        yield from _exercise(generator, Preparer(contract, oracle_folders, Options(), _POLICY))
        witnessed |= {rule.id for mutant in generator.witnesses.mutants for rule in mutant.broken}
        testable |= dict.fromkeys(rule.id for rule in contract.rules if not rule.untestable)
        if call := generator.witnesses.unjudged:
            yield str(
                source.error(("rules",), f"a rule cannot be evaluated, and no other is broken, for {call}")
            )
    if testable.keys() - witnessed:  # the standard tier searches further
        for contract in distinct_contracts(source):
            mutants = Generator(contract, TIERS["standard"], seed=0).witnesses.mutants
            witnessed |= {rule.id for mutant in mutants for rule in mutant.broken}
    for rule_id in [rule_id for rule_id in testable if rule_id not in witnessed]:
        advice = "give it a `witness`, or a reason under `untestable`"
        yield str(source.error(("rules", rule_id), f"no generated call breaks the rule {rule_id}; {advice}"))


def _exercise(generator: Generator, preparer: Preparer) -> Iterator[str]:
    source, product = generator.contract.source, generator.contract.product
    for group in generator.groups():
        cases = generator.cases(group) if group.check in _ORACLE_CHECKS else []
        if group.check == "layout" and not cases:
            why = generator.builder.last_failure
            yield str(source.error(("draw",), f"no valid {group.key} call is drawn on {product}: {why}"))
        for case in cases:
            if problem := _oracle_problem(preparer, group, case):
                yield str(source.error(("oracle",), f"{problem}, for {case.call}"))
                return


def _oracle_problem(preparer: Preparer, group: Group, case: Case) -> str | None:
    trial = preparer.prepare(case)
    if not trial.inputs:
        storable = all(tensor.dtype in NUMPY_TYPES for tensor in case.call.tensors())
        return "no data meets `values`" if group.check == "layout" and storable else None
    try:
        expectation = preparer.expectations(trial)[0]
        results: dict[str, list[bytes]] = {}
        for name, member, tensor, expected in expectation.outputs:
            answer = case.printed.get((name, member), narrow(expected.one_answer(tensor), tensor.dtype))
            results.setdefault(name, []).append(answer.tobytes())
        mismatch, _ = expectation.check(results, _POLICY) if case.printed else (None, None)
    except CtsError:
        raise
    except Exception as error:  # an oracle is anyone's code
        return f"the oracle fails with {type(error).__name__}: {error}"
    return f"the oracle gives {mismatch.describe()[0]}, unlike the example" if mismatch else None
