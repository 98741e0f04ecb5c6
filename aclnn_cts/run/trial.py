"""A case made ready for the worker: its data, its job, and what it must produce."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from zlib import crc32

import psutil

from aclnn_cts.acl.guards import has_room, lay_out
from aclnn_cts.acl.messages import Fetch, Job, Step
from aclnn_cts.acl.streaming import can_stream
from aclnn_cts.cases.case import Case
from aclnn_cts.cases.data import Inputs, NoDataError, data_source, make_inputs
from aclnn_cts.checks.launches import Key, PiecewiseKey, SlicedKey
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.run.options import Options
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products
from aclnn_cts.spec.slicing import Slicing, slicing_of
from aclnn_cts.tensor.codecs import Payload, payload_of
from aclnn_cts.tensor.periodic import Periodic
from aclnn_cts.tensor.storage import why_unplaced

_ALWAYS_FITS = 1 << 24  # elements of storage
_COPIES_OF_STORAGE = 3  # the worker's image, its read-back, and a software device's own
_COPIES_IF_STREAMED = 1.2  # a software device's own, and the slices that differ
_ORACLE_BYTES_PER_ELEMENT = 24
_PIECEWISE_BYTES = 2 << 30


@dataclass(slots=True)
class Trial:
    case: Case
    job: Job | None = None  # None if the case is skipped
    skipped_because: str = ""
    is_owed: bool = False  # although it is skipped, so that the run is incomplete
    unlaunched_because: str = ""  # although the call has a known result
    inputs: list[Inputs] = field(default_factory=list)  # for each call; empty if nothing is launched
    answer_keys: list[AnswerKey] | None = None
    size: int = 0  # elements of storage, over all its calls
    slicings: list[Slicing | None] = field(default_factory=list)  # for each call; `inputs` are its block's
    fetch: Callable[[Fetch], Payload | None] = lambda wanted: None  # from the worker that launched it
    rounds: int = 1
    seed: int = 0  # of its data
    before: Job | None = None  # of the case that it comes after, once the target is known to have that

    @property
    def is_piecewise(self) -> bool:
        return any(slicing and slicing.piecewise for slicing in self.slicings)

    @property
    def computed(self) -> Case:
        """The case as its data and its oracle see it."""
        if not any(self.slicings):
            return self.case
        pairs = zip(self.case.calls, self.slicings)
        return replace(self.case, calls=tuple(slicing.block if slicing else call for call, slicing in pairs))


class Preparer:
    """For one operator."""

    def __init__(self, contract: Contract, options: Options, policy: Policy) -> None:
        self.contract, self.options, self.policy = contract, options, policy
        self.oracle = Oracle(contract)
        self._params = tuple((name, param.type, param.is_written) for name, param in contract.params.items())
        self._in_place = tuple(name for name, param in contract.params.items() if param.inout)
        self._spare_bytes = products()[contract.product].spare_bytes

    def prepare(self, case: Case) -> Trial:
        limit, tensors = self.options.max_elements, case.call.tensors()
        if limit and case.call.elements > limit:
            return Trial(case, skipped_because=f"larger than --max-elements {limit}")
        trial = Trial(case, seed=self.options.seed)
        if case.verdict.has_result:
            trial.unlaunched_because = self._why_not_launch(case)
        if case.verdict.has_result and not trial.unlaunched_because:
            trial.size = sum([tensor.extent + tensor.numel for tensor in tensors]) * len(case.calls)
            trial.size += sum([max(tensor.storage or (0,)) for tensor in tensors])
            trial.slicings = [
                None if case.given else slicing_of(self._contract_of(case), call) for call in case.calls
            ]
            if trial.size > _ALWAYS_FITS and (shortage := _memory_shortage(trial)):
                return Trial(
                    case, skipped_because=shortage, is_owed=case.verdict.must_survive and not case.may_not_fit
                )
            try:
                trial.inputs = [self._inputs(trial, step) for step in range(len(case.calls))]
            except NoDataError as error:
                if case.given:
                    return Trial(case, skipped_because=f"not safe to launch: {error}")
                trial.unlaunched_because = f"not launched, since {error}"
            # Where one input's range depends on another's elements, only the oracle knows it.
            for key in self.consult_ahead(trial) if case.given else ():
                if key.unsafe_because:
                    return Trial(case, skipped_because=f"not safe to launch: {key.unsafe_because}")
        if self.contract.spec.computes_in_first_phase and not trial.inputs and not has_room(tensors):
            return Trial(case, skipped_because="its first phase may touch tensors that get no room")
        trial.job = Job(
            self.contract.op,
            self._params,
            self._spare_bytes,
            self._steps(trial),
            self.contract.reshaped,
            manner=case.manner,
            deterministic=case.deterministic,
            in_place=self._in_place,
        )
        trial.rounds = max(case.rounds, self.options.repeat) if trial.inputs else 1
        return trial

    def _inputs(self, trial: Trial, step: int) -> Inputs:
        case = trial.computed
        if step and case.given_later:
            case = replace(case, given=case.given_later[step - 1])
        contract, rng = self._contract_of(case), data_source(case, step, self.options.seed)
        whole = trial.case.calls[step] if trial.is_piecewise else None
        inputs = make_inputs(contract, case, step, rng, self.policy.saturating, whole)
        fitted = self.oracle.fitted(contract, case.calls[step], inputs, rng)
        return fitted | {name: inputs[name] for name in case.given}

    def _why_not_launch(self, case: Case) -> str:
        if why := self.contract.spec.unlaunched:
            return f"not launched, since {why}"
        if self.options.first_phase_only:
            return "not launched (--first-phase-only)"
        if not case.may_launch:
            return "not launched, since it only probes a limit on size"
        passed = map(self._contract_of(case).as_passed, case.calls)
        for tensor in (tensor for call in passed for tensor in call.tensors()):
            if why := why_unplaced(tensor):
                return f"not launched, since {why}"
        for call in case.calls if self.contract.producers else ():
            if why := self.contract.why_unproduced(call):
                return f"not launched, since {why}"
        return ""

    def _steps(self, trial: Trial) -> list[Step]:
        case = trial.case
        calls = list(map(self._contract_of(case).as_passed, case.calls))
        if not trial.inputs:
            return [Step(call.args, None, 0, aliases=self._aliases(call)) for call in calls]
        # A helper may rightly refuse what is not valid, so the arguments of such a call are made directly.
        prepares = self.contract.recipes and case.verdict.must_survive and not case.verdict.elsewhere
        launches = [one for one in zip(calls, trial.inputs, trial.slicings) for _ in range(case.repeats)]
        del launches[1 if trial.is_piecewise else len(launches) :]  # the next would overwrite its outputs
        return [
            Step(
                call.args,
                {name: list(map(payload_of, arrays)) for name, arrays in inputs.items()},
                poison,
                self.contract.preparations(call) if prepares else {},
                slicing,
                self.contract.productions(call) if self.contract.producers else {},
                self._aliases(call),
            )
            for poison, (call, inputs, slicing) in enumerate(
                launches, start=crc32((case.data_key or case.id).encode()) % 8
            )
        ]

    def _aliases(self, call: Call) -> dict[str, str]:
        args, declared = call.args, self.contract.aliases
        return {name: first for name, first in declared.items() if args[name] and args[name] == args[first]}

    def answer_keys(self, trial: Trial) -> list[AnswerKey]:
        """Of a sliced call, its block's; a piecewise one has none. May raise whatever the oracle does."""
        if trial.answer_keys is None:
            trial.answer_keys = self._consulted(self._contract_of(trial.case), trial)
        return trial.answer_keys

    def consult_ahead(self, trial: Trial) -> list[AnswerKey]:
        """An oracle that fails here fails again, and is reported, if the result is needed."""
        with suppress(Exception):
            return self.answer_keys(trial)
        return []

    def _consulted(self, contract: Contract, trial: Trial) -> list[AnswerKey]:
        pairs = () if trial.is_piecewise else zip(trial.computed.calls, trial.inputs)
        return [AnswerKey(contract, self.oracle, call, inputs) for call, inputs in pairs]

    def keys(self, trial: Trial, under: Contract | None = None) -> list[Key]:
        """What each call's launches are held against, by the case's own contract or by another."""
        case = trial.case
        if (slicing := trial.slicings[0]) and slicing.piecewise:
            inputs = {
                (name, number): Periodic(array, slicing.periods((name, number)))
                for name, arrays in trial.inputs[0].items()
                for number, array in enumerate(arrays)
            }
            return [PiecewiseKey(under or self._contract_of(case), case.call, inputs, trial.fetch)]
        keys = self._consulted(under, trial) if under else self.answer_keys(trial)
        return [
            SlicedKey(call, slicing, key) if slicing else key
            for call, slicing, key in zip(case.calls, trial.slicings, keys)
        ]

    def _contract_of(self, case: Case) -> Contract:
        return self.contract.on(case.verdict.elsewhere or self.contract.product)


def _memory_shortage(trial: Trial) -> str | None:
    regions = lay_out([("", tensor, False) for tensor in trial.case.call.tensors()], 0)
    needed = regions[-1].end * (_COPIES_IF_STREAMED if can_stream(regions) else _COPIES_OF_STORAGE)
    elements = sum(tensor.numel for tensor in trial.computed.call.tensors())
    needed *= 1 if trial.case.manner == "alone" or trial.is_piecewise else 2
    needed += _PIECEWISE_BYTES if trial.is_piecewise else _ORACLE_BYTES_PER_ELEMENT * elements
    if needed > psutil.virtual_memory().available:
        return f"the host lacks the {needed / 2**30:.0f} GiB of memory that it needs"
    return None
