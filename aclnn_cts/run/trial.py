"""A case made ready for the worker: its data, its job, and what it must produce."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zlib import crc32

import psutil

from aclnn_cts.acl.messages import Job, Step, payload_of
from aclnn_cts.cases.arrays import NUMPY_TYPES
from aclnn_cts.cases.case import Case
from aclnn_cts.cases.data import Inputs, NoDataError, make_inputs
from aclnn_cts.compare.oracle import Expectation, OracleFunction, load_oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.run.options import Options
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products

_ALWAYS_FITS = 1 << 24  # elements of storage
_COPIES_OF_STORAGE = 3  # the worker's image, its read-back, and a software device's own
_ORACLE_BYTES_PER_ELEMENT = 24


@dataclass(slots=True)
class Trial:
    case: Case
    job: Job | None = None  # None if the case is skipped
    skipped_because: str = ""
    unlaunched_because: str = ""  # although the call has a known result
    inputs: list[Inputs] = field(default_factory=list)  # for each call; empty if nothing is launched
    expectations: list[Expectation] | None = None
    size: int = 0  # elements of storage, over all its calls


class Preparer:
    """For one operator."""

    def __init__(
        self, contract: Contract, oracle_folders: Sequence[Path], options: Options, policy: Policy
    ) -> None:
        self.contract, self.options, self.policy = contract, options, policy
        self._oracle_folders = oracle_folders
        self._params = tuple((name, param.type, param.is_written) for name, param in contract.params.items())
        self._spare_bytes = products()[contract.product].spare_bytes

    @cached_property
    def oracle(self) -> OracleFunction:
        return load_oracle(self.contract, self._oracle_folders)

    def prepare(self, case: Case) -> Trial:
        limit, tensors = self.options.max_elements, case.call.tensors()
        if limit and case.call.elements > limit:
            return Trial(case, skipped_because=f"larger than --max-elements {limit}")
        trial = Trial(case)
        if case.verdict.has_result:
            trial.unlaunched_because = self._why_not_launch(case)
        if case.verdict.has_result and not trial.unlaunched_because:
            trial.size = sum([tensor.extent + tensor.numel for tensor in tensors]) * len(case.calls)
            trial.size += sum([max(tensor.storage or (0,)) for tensor in tensors])
            if trial.size > _ALWAYS_FITS and (shortage := _memory_shortage(case)):
                return Trial(case, skipped_because=shortage)
            try:
                contract, seed, finite = self._contract_of(case), self.options.seed, self.policy.saturating
                trial.inputs = [make_inputs(contract, case, n, seed, finite) for n in range(len(case.calls))]
            except NoDataError as error:
                if case.given:
                    return Trial(case, skipped_because=f"not safe to launch: {error}")
                trial.unlaunched_because = f"not launched, since {error}"
        trial.job = Job(self.contract.op, self._params, self._spare_bytes, self._steps(trial))
        return trial

    def _why_not_launch(self, case: Case) -> str:
        if self.options.first_phase_only:
            return "not launched (--first-phase-only)"
        if not case.may_launch:
            return "not launched, since it only probes a limit on size"
        if packed := sorted({tensor.dtype for tensor in case.call.tensors()} - NUMPY_TYPES.keys()):
            return f"not launched, since the suite cannot hold elements of {' or '.join(packed)}"
        return ""

    def _steps(self, trial: Trial) -> list[Step]:
        case = trial.case
        if not trial.inputs:
            return [Step(call.args, None, 0) for call in case.calls]
        launches = [pair for pair in zip(case.calls, trial.inputs) for _ in range(case.repeats)]
        return [
            Step(call.args, {name: list(map(payload_of, arrays)) for name, arrays in inputs.items()}, poison)
            for poison, (call, inputs) in enumerate(
                launches, start=crc32((case.data_key or case.id).encode()) % 8
            )
        ]

    def expectations(self, trial: Trial) -> list[Expectation]:
        """May raise whatever the oracle does."""
        if trial.expectations is None:
            trial.expectations = self.expectations_under(self._contract_of(trial.case), trial)
        return trial.expectations

    def expectations_under(self, contract: Contract, trial: Trial) -> list[Expectation]:
        pairs = zip(trial.case.calls, trial.inputs)
        return [Expectation(contract, self.oracle, call, inputs) for call, inputs in pairs]

    def _contract_of(self, case: Case) -> Contract:
        return self.contract.on(case.verdict.elsewhere or self.contract.product)


def _memory_shortage(case: Case) -> str | None:
    needed = 0
    for tensor in case.call.tensors():
        storage = NUMPY_TYPES[tensor.dtype].itemsize
        for length in tensor.storage_shape:
            storage *= length
        needed += _COPIES_OF_STORAGE * storage + _ORACLE_BYTES_PER_ELEMENT * tensor.numel
    if needed > psutil.virtual_memory().available:
        return f"the host lacks the {needed / 2**30:.0f} GiB of memory that it needs"
    return None
