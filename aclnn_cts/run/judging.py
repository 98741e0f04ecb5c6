"""From a launch's outputs to the fields of its record."""

from zlib import crc32

import numpy as np

from aclnn_cts.acl.messages import StepResult
from aclnn_cts.cases.arrays import NUMPY_TYPES, widen
from aclnn_cts.cases.case import Case
from aclnn_cts.compare.oracle import Output
from aclnn_cts.errors import CtsError
from aclnn_cts.run.fields import Fields, deviation
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.spec.call import tensors_in

_PRINTED_TOLERANCE = 1e-3  # pages print six digits or fewer


def of_outputs(preparer: Preparer, trial: Trial, results: list[StepResult]) -> Fields:
    case = trial.case
    if stray := next((result.stray for result in results if result.stray), None):
        return deviation("stray-write", "only the outputs' elements change", stray)
    try:
        expectations = preparer.expectations(trial)
        checks = [
            expectations[n // case.repeats].check(r.outputs or {}, preparer.policy)
            for n, r in enumerate(results)
        ]
    except CtsError:
        raise
    except Exception as error:  # an oracle is anyone's code, and its failure says nothing of the target
        return {
            "outcome": "not_run",
            "reason": f"the oracle of {case.call.op} failed: {type(error).__name__}: {error}",
        }
    fields: Fields = {"launched": True, "outcome": "passed"}
    if errors := [worst for _, worst in checks if worst]:
        dtype, worst = max(errors, key=lambda pair: pair[1].ulp)
        fields["error"] = {"dtype": dtype, "abs": worst.abs, "rel": worst.rel, "ulp": worst.ulp}
    wrong = [(number, mismatch) for number, (mismatch, _) in enumerate(checks) if mismatch]
    must_agree = case.repeats > 1 and preparer.contract.deterministic and len(wrong) < len(results)
    if must_agree and (odd := _first_to_differ(results, expectations[0].outputs)):
        return fields | deviation(
            "nondeterministic", "the same bits from every launch, as the page promises", odd
        )
    if wrong:
        number, mismatch = wrong[0]
        with np.errstate(all="ignore"):  # garbage may hold a signalling NaN
            expected, actual = mismatch.describe()
        step = (
            f" (call {number + 1} of the sequence: {case.calls[number]})"
            if number and len(case.calls) > 1
            else ""
        )
        fields["wrong_crc"] = crc32(mismatch.got.tobytes())
        return fields | deviation("wrong-result", expected, actual + step)
    return (
        fields | _against_the_page(case, results[0], preparer.policy.saturating) if case.printed else fields
    )


def _first_to_differ(results: list[StepResult], defined: list[Output]) -> str | None:
    """An output with no defined content may keep its poison, which differs from launch to launch."""
    first, *later = (result.outputs or {} for result in results)
    for number, outputs in enumerate(later, start=2):
        for name, member, _, _ in defined:
            if bytes(outputs[name][member]) != bytes(first[name][member]):
                return f"{name} of launch {number} differs from that of launch 1"
    return None


def _against_the_page(case: Case, result: StepResult, saturating: bool) -> Fields:
    for (name, member), printed in case.printed.items():
        dtype = tensors_in(case.call.args[name])[member].dtype
        got = widen(np.frombuffer((result.outputs or {})[name][member], NUMPY_TYPES[dtype]), dtype)
        wanted = widen(printed, dtype).reshape(-1)
        close = np.isclose(got, wanted, _PRINTED_TOLERANCE, _PRINTED_TOLERANCE, equal_nan=True)
        if not (close | (saturating & ~np.isfinite(wanted))).all():
            return deviation(
                "wrong-result", f"{name} = {wanted.tolist()}, the example's result", f"{got.tolist()}"
            )
    return {}
