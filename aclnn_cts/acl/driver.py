"""Both phases of one call."""

from collections.abc import Callable
from contextlib import suppress
from ctypes import CFUNCTYPE, byref, c_int32, c_uint64, c_void_p
from dataclasses import replace

import numpy as np

from aclnn_cts.acl.arguments import Arguments
from aclnn_cts.acl.guards import (
    Block,
    GuardedTensors,
    GuardedWorkspace,
    Stray,
    poison_of,
    unlaunched_addresses,
)
from aclnn_cts.acl.messages import (
    Channel,
    Closed,
    Fetch,
    Job,
    Opened,
    Stage,
    Step,
    StepResult,
    TargetSpec,
    Whereabouts,
)
from aclnn_cts.acl.placing import Placed, held_outputs, place, read_back
from aclnn_cts.acl.preparing import Helpers, source_name, to_place
from aclnn_cts.acl.runtime import AclError, Runtime
from aclnn_cts.acl.statuses import OUT_OF_MEMORY, spoils_the_process
from aclnn_cts.acl.symbols import open_symbols
from aclnn_cts.errors import CannotRunError
from aclnn_cts.spec.preparation import Preparation, Role
from aclnn_cts.spec.slicing import Member
from aclnn_cts.tensor.c_types import c_type
from aclnn_cts.tensor.codecs import Payload, payload_of
from aclnn_cts.tensor.periodic import Reader

# Where unlaunched executors cannot be freed, the worker is replaced after this many.
MAX_LEAKED_EXECUTORS = 2000
# Of a case's time. A card that ends a kernel itself recovers sooner than one whose process is killed.
_KERNEL_SHARE = 0.8

_SECOND_PHASE_TYPES = [c_void_p, c_uint64, c_void_p, c_void_p]
_SECOND_PHASE = CFUNCTYPE(c_int32, *_SECOND_PHASE_TYPES)


class Driver:
    def __init__(self, target: TargetSpec, device: int, whereabouts: Whereabouts, companion: Channel) -> None:
        self.symbols = open_symbols(target, whereabouts, companion)
        self.runtime = Runtime(self.symbols, device, whereabouts)
        self._whereabouts = whereabouts
        self._helpers = Helpers(self.symbols, self.runtime, whereabouts)
        self._kernel_seconds = max(int(target.case_seconds * _KERNEL_SHARE), 1)
        self.runtime.limit_kernels(self._kernel_seconds)
        self._tensors, self._workspace = Block(self.runtime), Block(self.runtime)
        self._phases: dict[str, tuple[Callable[..., int], Callable[..., int]]] = {}
        self._frees_executors = target.frees_unlaunched_executors
        self._leaked_executors = 0
        self._held: dict[Member, Reader] = {}

    def describe(self) -> Opened:
        runtime = self.runtime
        stand_in = self.symbols.of_runtime("aclnnCtsStandIn") is not None
        facts = (
            runtime.soc_name(),
            runtime.device_count(),
            runtime.overflow_mode(),
            stand_in,
            runtime.free_bytes(),
        )
        return Opened(*facts, runtime.files)

    def round_trip(self, size: int) -> bool:
        sent = np.random.default_rng(0).integers(0, 256, size, np.uint8)
        received = np.zeros_like(sent)
        try:
            address = self._tensors.reserve(size)
            self.runtime.upload(address, sent.ctypes.data, size)
            self.runtime.download(received.ctypes.data, address, size)
        except AclError as error:
            raise CannotRunError(
                f"{error.function} returned {error.status}. {self.runtime.recent_error():.500}"
            ) from None
        return bool((sent == received).all())

    def run(self, job: Job) -> list[StepResult]:
        """Stops at the first step that does not run to its end."""
        self.runtime.limit_kernels(self._kernel_seconds + job.extra_seconds)
        results = []
        for step in job.steps:
            results.append(result := self._step(job, step))
            if result.outputs is None:
                break
        return results

    def fetch(self, wanted: Fetch) -> Payload | None:
        with suppress(AclError, KeyError):
            return payload_of(self._held[wanted.member](0, wanted.part))
        return None

    def close(self) -> Closed:
        failures = []
        for block in (self._tensors, self._workspace):
            try:
                block.free()
            except AclError as error:
                failures.append((error.function, error.status))
        return Closed(failures + self.runtime.close(), self._leaked_executors)

    def _phases_of(self, job: Job) -> tuple[Callable[..., int], Callable[..., int]]:
        if job.op not in self._phases:
            first, second = (self.symbols.of_operator(job.op + suffix) for suffix in ("GetWorkspaceSize", ""))
            if first is None or second is None:
                raise CannotRunError(f"{job.op} is no longer exported")
            prototype = CFUNCTYPE(c_int32, *[c_type(kind) for _, kind, _ in job.params], c_void_p, c_void_p)
            self._phases[job.op] = prototype(first.address), _SECOND_PHASE(second.address)
        return self._phases[job.op]

    def _step(self, job: Job, step: Step) -> StepResult:
        first_phase, second_phase = self._phases_of(job)
        self._whereabouts.stage, self._held = Stage.SETUP, {}
        status, arguments = None, Arguments(self.runtime)
        size, executor = c_uint64(), c_void_p()
        try:
            self.runtime.recent_error()  # unread messages add up, so each call starts with none
            preparations = {
                name: self._answered(job, one, arguments) for name, one in step.preparations.items()
            }
            memory = self._place(job, step, preparations, arguments)
            made: dict[str, int] = {}
            strays: list[Stray] = []
            for name, preparation in preparations.items():
                assert isinstance(memory, GuardedTensors)
                made[name], found = self._convert(job, step, name, preparation, memory, arguments, executor)
                strays += found
            values = [
                made.get(name) or arguments.convert(kind, step.args[name]) for name, kind, _ in job.params
            ]
            size_pointer = None if "workspaceSize" in step.args else byref(size)
            self.runtime.recent_error()
            self._whereabouts.stage = Stage.FIRST_PHASE
            status = first_phase(*values, size_pointer, None if "executor" in step.args else byref(executor))
            if status:
                message = self.runtime.recent_error() + "".join(f" After {one.first}." for one in strays[:1])
                result = StepResult(status, None, message, retire=spoils_the_process(status))
            elif memory:
                self._whereabouts.stage = Stage.LAUNCH
                workspace = self._guarded_workspace(job, step, memory, size.value)
                if failed := self._execute(job.op, second_phase, workspace, executor):
                    result = StepResult(0, failed, self.runtime.recent_error(), retire=True)
                else:
                    result = self._read_back(job, step, memory, workspace, strays)
                if job.reshaped and result.outputs is not None:
                    handles = {name: value for (name, _, _), value in zip(job.params, values)}
                    shapes = {name: self.runtime.view_shape(handles[name]) for name in job.reshaped}
                    result = result._replace(shapes=shapes)
            else:
                result = StepResult(0, retire=self._discard(executor))
        except AclError as error:
            message = self.runtime.recent_error()
            retire = error.status != 0 and error.status not in OUT_OF_MEMORY
            if not retire:
                retire = self._discard(executor)
            result = StepResult(status, (error.function, error.status), message, retire=retire)
        except MemoryError:
            result = StepResult(status, ("the worker's host memory", OUT_OF_MEMORY[0]), retire=True)
        if not result.retire:
            arguments.destroy()
        return result

    def _answered(self, job: Job, preparation: Preparation, arguments: Arguments) -> Preparation:
        (address,) = unlaunched_addresses(self._tensors, [preparation.source])
        return self._helpers.answered(job.op, preparation, arguments, address)

    def _place(
        self, job: Job, step: Step, preparations: dict[str, Preparation], arguments: Arguments
    ) -> Placed | None:
        """The memory of a call that is to be launched. `arguments` learns the addresses."""
        if step.inputs is None:
            tensors = [one for _, one, _ in to_place(job, step, preparations)[0]]
            arguments.addresses = iter(unlaunched_addresses(self._tensors, tensors))
            return None
        memory = place(self._tensors, job, step, preparations)
        arguments.addresses = (
            memory.address + region.start for region in memory.regions if region.name not in preparations
        )
        return memory

    def _convert(
        self,
        job: Job,
        step: Step,
        name: str,
        preparation: Preparation,
        memory: GuardedTensors,
        arguments: Arguments,
        executor: c_void_p,
    ) -> tuple[int, list[Stray]]:
        """The argument's descriptor, and what the conversion wrote besides. Its first phase may write too."""
        helper, size = preparation.conversion, c_uint64()
        addresses = {region.name: memory.address + region.start for region in memory.regions}
        handle = arguments.tensor(
            preparation.source if helper.in_place else preparation.made, addresses[name]
        )
        given = {Role.MADE: [handle]}
        if not helper.in_place:
            given[Role.SOURCE] = [arguments.tensor(preparation.source, addresses[source_name(name)])]
        second_phase = self._helpers.function(job.op, helper.name, _SECOND_PHASE_TYPES)
        self._helpers.call(job.op, helper, preparation.made, arguments, given, byref(size), byref(executor))
        workspace = self._guarded_workspace(job, step, memory, size.value)
        if failed := self._execute(helper.name, second_phase, workspace, executor):
            function, status = failed
            raise AclError(function if function == helper.name else f"{function} after {helper.name}", status)
        found = (memory.take_over(name, job.spare_bytes), workspace.stray() if workspace else None)
        if preparation.transposes:
            view = replace(
                step.args[name], format=preparation.made.format, storage=preparation.made.storage_shape
            )
            handle = arguments.tensor(view, addresses[name])
        return handle, [Stray(f"{one.first}, by {helper.name}", one.size) for one in found if one]

    def _guarded_workspace(self, job: Job, step: Step, memory: Placed, size: int) -> GuardedWorkspace | None:
        poison = poison_of(step.poison, len(memory.regions))
        return GuardedWorkspace(self._workspace, size, job.spare_bytes, poison) if size else None

    def _execute(
        self,
        name: str,
        second_phase: Callable[..., int],
        workspace: GuardedWorkspace | None,
        executor: c_void_p,
    ) -> tuple[str, int] | None:
        """The function that failed, with its status."""
        runtime = self.runtime
        # The second phase frees the executor, even when it fails.
        handle, executor.value = executor.value, None
        runtime.recent_error()
        address, size = (workspace.address, workspace.size) if workspace else (None, 0)
        status = second_phase(address, size, handle, runtime.stream)
        synchronised = runtime.functions["aclrtSynchronizeStream"](runtime.stream)
        return (
            (name, status) if status else ("aclrtSynchronizeStream", synchronised) if synchronised else None
        )

    def _read_back(
        self, job: Job, step: Step, memory: Placed, workspace: GuardedWorkspace | None, earlier: list[Stray]
    ) -> StepResult:
        outputs, folded, stray = read_back(memory, step.slicing, job.spare_bytes)
        if step.slicing and step.slicing.piecewise:
            self._held = held_outputs(memory)
        strays = [one for one in (*earlier, stray, workspace.stray() if workspace else None) if one]
        first, size = strays[0].first if strays else None, sum(one.size for one in strays)
        return StepResult(0, None, "", outputs, first, stray_bytes=size, folded=folded)

    def _discard(self, executor: c_void_p) -> bool:
        """Free an executor that will not be launched. True when too many have leaked to go on."""
        if executor.value and not (
            self._frees_executors and self.runtime.optional("aclDestroyAclOpExecutor", executor) == 0
        ):
            self._leaked_executors += 1
        return self._leaked_executors >= MAX_LEAKED_EXECUTORS
