"""Small valid calls of whichever operators a target has, which tell a broken machine from a broken operator.

Any one of those operators may be at fault itself, so no finding rests on one if the target has more.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cache
from itertools import chain, islice
from typing import Literal, NamedTuple
from zlib import crc32

from aclnn_cts.acl.client import Worker
from aclnn_cts.acl.install import is_custom
from aclnn_cts.acl.messages import Job, Step
from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.cases.small import CORE_DTYPES
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.text import counted
from aclnn_cts.run.attempt import FAULTS, Attempt, Trouble, attempted
from aclnn_cts.run.target import Target, symbols_of
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.spec.contract import VALID
from aclnn_cts.tensor.codecs import narrow

_MOST_OPERATORS = 8
_MOST_CALLS = 8  # on one card, since each that fails costs a process
_MOST_HANGS = 4
_MOST_ELEMENTS = 4096
_DRAWS = 4
_ENOUGH_SECONDS = 20.0
# Some operators need no kernel, so a package is missing where so many lack one for each that does not.
_LACKING_FOR_EACH_WORKING = 3
_OPERATORS_THAT_CONVICT = 3


class _Standing(IntEnum):
    BUILT_IN = 0
    CUSTOM = 1  # it brings its own kernels
    UNDOCUMENTED = 2  # for this product, so it is owed no kernel


class Probe(NamedTuple):
    """One call of the canary."""

    preparer: Preparer
    trial: Trial
    job: Job

    @property
    def op(self) -> str:
        return self.job.op

    @property
    def first_phase(self) -> Job:
        return self.job._replace(steps=[Step(self.trial.case.call.args, None, 0)])

    def copies(self, outputs: list[bytes]) -> bool:
        """Such a result needs no kernel and no core."""
        inputs = {array.tobytes() for arrays in self.trial.inputs[0].values() for array in arrays}
        return inputs.issuperset(outputs)

    def is_a_copy(self) -> bool:
        with suppress(Exception):  # an oracle is anyone's code
            outputs = self.preparer.answer_keys(self.trial)[0].outputs
            answers = [narrow(one.expected.one_answer(one.tensor), one.tensor.dtype) for one in outputs]
            return self.copies([answer.tobytes() for answer in answers])
        return False


class Health(NamedTuple):
    """Of a card. It is `unknown` if no call worked, and the operators may be why."""

    state: Literal["good", "unknown", "bad"]
    detail: str = ""  # of the calls that failed
    met_no_kernel: bool = False
    trouble: Trouble | None = None  # how it fails


def small_trial(builder: CallBuilder, preparer: Preparer, dtype: str) -> Trial | None:
    """An ordinary call with its data. No tensor is empty, since that needs no kernel."""
    group = Group(builder.contract.op, "canary", dtype)
    for label in map(str, range(_DRAWS)):
        call = builder.valid(Plan(dtype, rest="plain"), seeded(group, label))
        if not (call and all(0 < tensor.numel <= _MOST_ELEMENTS for tensor in call.tensors())):
            continue
        if (trial := preparer.prepare(Case(group, label, (call,), VALID))).inputs:
            return trial
    return None


def _convict_the_card(failures: list[tuple[Probe, Attempt]], worked_before: bool, copies: bool) -> bool:
    """When no call that computes has worked."""
    if not (failures := [pair for pair in failures if not pair[1].crashed_on_the_host]):
        return False
    ops = {probe.op for probe, _ in failures}
    troubles = {attempt.trouble for _, attempt in failures}
    if worked_before or len(ops) >= _OPERATORS_THAT_CONVICT:
        return True
    # A card fails all calls alike. A lone operator that crashes or hangs needs no card to explain it.
    return not copies and len(troubles) == 1 and (len(ops) > 1 or Trouble.DEVICE_ERROR in troubles)


def _told(failures: list[tuple[Probe, Attempt]]) -> str:
    if not failures:
        return ""
    ops = ", ".join(sorted({probe.op for probe, _ in failures}))
    return f"{counted(len(failures), 'small call')} of {ops} failed; in the first, {failures[0][1]}"


class Canary:
    def __init__(
        self,
        target: Target,
        selected: list[str],
        known: list[str],
        tools_of: Callable[[str], tuple[CallBuilder, Preparer]],
        launches: bool,
    ) -> None:
        self._target, self._launches = target, launches
        # One selected operator, which is loaded anyway. The rest may have been selected because they fail.
        # The order is not alphabetical, which would take them all from one family.
        others = sorted(known, key=lambda op: (op in selected, crc32(op.encode())))
        self._candidates = list(dict.fromkeys([*selected[:1], *others]))
        self._tools = cache(tools_of)
        self._probe = cache(self._make_probe)
        self._proven: dict[int, Probe] = {}  # by device, a call that has worked there
        seconds = target.worker.target.case_seconds
        self._seconds = max(min(seconds, _ENOUGH_SECONDS), seconds / 3)

    def _operators(self) -> Iterator[tuple[str, _Standing]]:
        """The best witnesses first. Lazily, since looking for an operator loads libraries."""
        others = []
        for op in self._candidates:
            if not (library := self._target.locate([op])[symbols_of(op)[0]]):
                continue
            try:
                contract = self._tools(op)[1].contract
            except BadInputError:  # a spec's fault is reported where it is selected
                continue
            if self._target.obstacle(contract.spec):
                continue
            if not contract.supported:
                others.append((op, _Standing.UNDOCUMENTED))
            elif is_custom(library):
                others.append((op, _Standing.CUSTOM))
            else:
                yield op, _Standing.BUILT_IN
        yield from sorted(others, key=lambda pair: pair[1])

    def _owed_kernels(self) -> list[str]:
        """Custom operators speak for the install only where it has no others."""
        found = list(islice(self._operators(), _MOST_OPERATORS))
        return [op for op, standing in found if standing == found[0][1] != _Standing.UNDOCUMENTED]

    def _dtypes(self, op: str) -> list[str]:
        builder = self._tools(op)[0]
        own = builder.dtypes[builder.lead]
        return [dtype for dtype in CORE_DTYPES if dtype in own] + [d for d in own if d not in CORE_DTYPES]

    def _make_probe(self, op: str, dtype: str) -> Probe | None:
        builder, preparer = self._tools(op)
        with suppress(BadInputError):
            if (trial := small_trial(builder, preparer, dtype)) and trial.job:
                return Probe(preparer, trial, trial.job)
        return None

    def _probes(self) -> Iterator[Probe]:
        """Each differs from the one before in both its operator and its dtype, where it can."""
        waiting: list[tuple[str, list[str]]] = []
        for number, (op, _) in enumerate(islice(self._operators(), _MOST_OPERATORS)):
            dtypes = self._dtypes(op)
            turn = number % 2
            waiting.append((op, dtypes[turn:] + dtypes[:turn]))
            yield from self._next_of(waiting[-1:])
        while any(dtypes for _, dtypes in waiting):
            yield from self._next_of(waiting)

    def _next_of(self, waiting: list[tuple[str, list[str]]]) -> Iterator[Probe]:
        for op, dtypes in waiting:
            if dtypes and (probe := self._probe(op, dtypes.pop(0))):
                yield probe

    def _try(self, worker: Worker, job: Job) -> Attempt:
        attempt = attempted(worker, job, self._seconds)
        if attempt.trouble is Trouble.KILLED:
            attempt = attempted(worker, job, self._seconds)
        worker.start_here()  # before anything else does, and moves on to another card
        return attempt

    def health(self, worker: Worker) -> Health:
        """Of the card in use. Raises StartError if it does not start."""
        proven = self._proven.get(worker.device)
        failures: list[tuple[Probe, Attempt]] = []
        refusals: list[tuple[Probe, Attempt]] = []
        copied = met_no_kernel = False
        for probe in islice(chain(filter(None, [proven]), self._probes()), _MOST_CALLS):
            attempt = self._try(worker, probe.job if self._launches else probe.first_phase)
            met_no_kernel |= attempt.trouble is Trouble.NO_KERNEL
            if attempt.trouble in FAULTS:
                failures.append((probe, attempt))
                if sum(one.trouble is Trouble.HANG for _, one in failures) == _MOST_HANGS:
                    break
            elif attempt.status:
                refusals += [(probe, attempt)] if probe.preparer.contract.supported else []
            elif isinstance(attempt.ending, list) and not attempt.ending[-1].failed:
                result = attempt.ending[-1]
                if result.stray:
                    worker.close()  # so that no case meets the damage
                    worker.start_here()
                outputs = [bytes(one) for members in (result.outputs or {}).values() for one in members]
                if self._launches and probe.copies(outputs):
                    copied = True
                    continue
                self._proven[worker.device] = probe
                return Health("good", _told(failures), met_no_kernel)
        if _convict_the_card(failures, proven is not None, copied):
            detail = f"device {worker.device} fails every call of the canary: {_told(failures)}"
            return Health("bad", detail, trouble=failures[0][1].trouble)
        if copied:
            return Health("good", _told(failures), met_no_kernel)
        return Health("unknown", _told(failures or refusals), met_no_kernel)

    def missing_kernels(self, worker: Worker) -> str | None:
        """Why the install seems to have no kernel package. Raises StartError if the card does not start."""
        lacking: dict[str, Attempt] = {}
        accepted: list[Probe] = []
        for op in self._owed_kernels():
            dtypes = self._dtypes(op)
            chosen = [dtype for dtype in dtypes if dtype in CORE_DTYPES] or dtypes[:2]
            for probe in filter(None, (self._probe(op, dtype) for dtype in chosen)):
                attempt = self._try(worker, probe.first_phase)
                if attempt.trouble is Trouble.NO_KERNEL:
                    lacking.setdefault(op, attempt)
                elif attempt.trouble:
                    break
                elif not attempt.status:
                    accepted.append(probe)
        working = {probe.op for probe in accepted if lacking and not probe.is_a_copy()}
        names = sorted(lacking.keys() - working)
        if not names or len(names) < _LACKING_FOR_EACH_WORKING * len(working):
            return None
        return (
            f"The install has no kernels for {self._target.product}: for ordinary calls of "
            f"{', '.join(names)}, {lacking[names[0]]}. "
            "Install the product's kernel package, and check ASCEND_OPP_PATH."
        )
