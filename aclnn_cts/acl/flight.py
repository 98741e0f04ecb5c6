"""One step on its way through both phases, in stages that a caller may interleave with another's."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_int32, c_uint64, c_void_p
from dataclasses import replace
from typing import Any, NamedTuple

from aclnn_cts.acl.arguments import Arguments
from aclnn_cts.acl.guards import (
    Block,
    GuardedTensors,
    GuardedWorkspace,
    Stray,
    poison_of,
    unlaunched_addresses,
)
from aclnn_cts.acl.messages import Job, Stage, Step, StepResult, Whereabouts
from aclnn_cts.acl.placing import Placed, held_outputs, place, read_back
from aclnn_cts.acl.preparing import Helpers, source_name, to_place
from aclnn_cts.acl.runtime import AclError, Runtime
from aclnn_cts.acl.statuses import spoils_the_process
from aclnn_cts.acl.symbols import Symbols
from aclnn_cts.errors import CannotRunError
from aclnn_cts.spec.preparation import Preparation, Role
from aclnn_cts.spec.production import Production
from aclnn_cts.spec.slicing import Member
from aclnn_cts.tensor.c_types import c_type
from aclnn_cts.tensor.periodic import Reader

# Where unlaunched executors cannot be freed, the worker is replaced after this many.
MAX_LEAKED_EXECUTORS = 2000

_SECOND_PHASE_TYPES = [c_void_p, c_uint64, c_void_p, c_void_p]
_SECOND_PHASE = CFUNCTYPE(c_int32, *_SECOND_PHASE_TYPES)


class Lane(NamedTuple):
    """What a launch needs to itself."""

    tensors: Block
    workspace: Block
    stream: c_void_p


class EndedError(Exception):
    """A step will have no outputs."""

    def __init__(self, result: StepResult) -> None:
        self.result = result


class Ground:
    """What the flights of one worker share."""

    def __init__(
        self, symbols: Symbols, runtime: Runtime, whereabouts: Whereabouts, frees_executors: bool
    ) -> None:
        self.runtime, self.whereabouts = runtime, whereabouts
        self.helpers = Helpers(symbols, runtime, whereabouts)
        self.lanes = [Lane(Block(runtime), Block(runtime), runtime.stream) for _ in range(2)]
        self.held: dict[Member, Reader] = {}  # the outputs that the last launch left on the device
        self.leaked_executors = 0
        self._symbols, self._frees_executors = symbols, frees_executors
        self._phases: dict[str, tuple[Callable[..., int], Callable[..., int]]] = {}

    def phases_of(self, job: Job) -> tuple[Callable[..., int], Callable[..., int]]:
        if job.op not in self._phases:
            first, second = (self._symbols.of_operator(job.op + end) for end in ("GetWorkspaceSize", ""))
            if first is None or second is None:
                raise CannotRunError(f"{job.op} is no longer exported")
            prototype = CFUNCTYPE(c_int32, *[c_type(kind) for _, kind, _ in job.params], c_void_p, c_void_p)
            self._phases[job.op] = prototype(first.address), _SECOND_PHASE(second.address)
        return self._phases[job.op]

    def discard(self, executor: c_void_p, repeatable: bool) -> bool:
        """Free an executor that will not be launched. True when too many have leaked to go on."""
        may_free = repeatable or self._frees_executors
        if executor.value and not (
            may_free and self.runtime.optional("aclDestroyAclOpExecutor", executor) == 0
        ):
            self.leaked_executors += 1
        executor.value = None
        return self.leaked_executors >= MAX_LEAKED_EXECUTORS


class Flight:
    """Its stages raise EndedError, AclError or MemoryError."""

    def __init__(self, ground: Ground, job: Job, step: Step, lane: Lane) -> None:
        self._ground, self._runtime, self.job, self.step, self._lane = ground, ground.runtime, job, step, lane
        self._first_phase, self._second_phase = ground.phases_of(job)
        self.arguments = Arguments(ground.runtime)
        self.values: dict[str, Any] = {}  # as they are passed
        self.status: int | None = None
        self.executor, self._size = c_void_p(), c_uint64()
        self.repeatable = False  # the executor outlives its launches
        self.memory: Placed | None = None
        self.workspace: GuardedWorkspace | None = None
        self.strays: list[Stray] = []
        self._launch_status = 0

    def set_up(self) -> None:
        """The memory and the descriptors."""
        ground, job, step = self._ground, self.job, self.step
        ground.whereabouts.stage, ground.held = Stage.SETUP, {}
        self._runtime.recent_error()  # unread messages add up, so each call starts with none
        preparations = {name: self._answered(one) for name, one in step.preparations.items()}
        self._place(preparations)
        made = {name: self._convert(name, one) for name, one in preparations.items()}
        own = {
            name: made.get(name) or self.arguments.convert(kind, step.args[name])
            for name, kind, _ in job.params
            if name not in step.aliases
        }
        self.values = {name: own[step.aliases.get(name, name)] for name, _, _ in job.params}
        for name, production in step.productions.items():
            self._produce(name, production)

    def first_phase(self) -> None:
        size = None if "workspaceSize" in self.step.args else byref(self._size)
        executor = None if "executor" in self.step.args else byref(self.executor)
        self._runtime.recent_error()
        self._ground.whereabouts.stage = Stage.FIRST_PHASE
        self.status = status = self._first_phase(*self.values.values(), size, executor)
        if status:
            self.executor.value = None
            message = self._runtime.recent_error() + "".join(f" After {x.first}." for x in self.strays[:1])
            raise EndedError(StepResult(status, None, message, retire=spoils_the_process(status)))
        if not self.memory:
            raise EndedError(StepResult(0))

    def take_executor(self, earlier: "Flight") -> None:
        """In place of a first phase, from a flight whose executor is repeatable."""
        self.status, self._size, self.repeatable = 0, earlier._size, True
        self.executor.value, earlier.executor.value = earlier.executor.value, None

    def guard_workspace(self) -> None:
        assert self.memory
        self._ground.whereabouts.stage = Stage.LAUNCH
        self.workspace = self._guarded_workspace(self._size.value)
        self._runtime.recent_error()

    def enqueue(self) -> None:
        self._launch_status = self._enqueue(self._second_phase, self.workspace)

    def wait(self) -> None:
        if failed := self._wait(self.job.op, self._launch_status):
            raise EndedError(StepResult(0, failed, self._runtime.recent_error(), retire=True))

    def launch(self) -> None:
        self.guard_workspace()
        self.enqueue()
        self.wait()

    def result(self) -> StepResult:
        assert self.memory
        job, slicing = self.job, self.step.slicing
        outputs, folded, stray = read_back(self.memory, slicing, job.spare_bytes)
        if slicing and slicing.piecewise:
            self._ground.held = held_outputs(self.memory)
        found = (*self.strays, stray, self.workspace.stray() if self.workspace else None)
        strays = [one for one in found if one]
        first, size = strays[0].first if strays else None, sum(one.size for one in strays)
        shapes = {name: self._runtime.view_shape(self.values[name]) for name in job.reshaped}
        return StepResult(0, None, "", outputs, first, stray_bytes=size, shapes=shapes, folded=folded)

    def _answered(self, preparation: Preparation) -> Preparation:
        (address,) = unlaunched_addresses(self._lane.tensors, [preparation.source])
        return self._ground.helpers.answered(self.job.op, preparation, self.arguments, address)

    def _place(self, preparations: dict[str, Preparation]) -> None:
        """Only a call that is to be launched gets memory. The arguments learn their addresses."""
        if self.step.inputs is None:
            tensors = [one for _, one, _ in to_place(self.job, self.step, preparations)[0]]
            self.arguments.addresses = iter(unlaunched_addresses(self._lane.tensors, tensors))
            return
        self.memory = memory = place(self._lane.tensors, self.job, self.step, preparations)
        self.arguments.addresses = (
            memory.address + region.start for region in memory.regions if region.name not in preparations
        )

    def _convert(self, name: str, preparation: Preparation) -> int:
        """The argument's descriptor. The conversion's first phase may write too."""
        job, memory, arguments, helpers = self.job, self.memory, self.arguments, self._ground.helpers
        assert isinstance(memory, GuardedTensors)
        helper, size = preparation.conversion, c_uint64()
        addresses = {region.name: memory.address + region.start for region in memory.regions}
        handle = arguments.tensor(
            preparation.source if helper.in_place else preparation.made, addresses[name]
        )
        given = {Role.MADE: [handle]}
        if not helper.in_place:
            given[Role.SOURCE] = [arguments.tensor(preparation.source, addresses[source_name(name)])]
        second_phase = helpers.function(job.op, helper.name, _SECOND_PHASE_TYPES)
        helpers.call(job.op, helper, preparation.made, arguments, given, byref(size), byref(self.executor))
        self._launch_helper(helper.name, second_phase, size.value, name)
        if preparation.transposes:
            made = preparation.made
            view = replace(self.step.args[name], format=made.format, storage=made.storage_shape)
            handle = arguments.tensor(view, addresses[name])
        return handle

    def _produce(self, name: str, production: Production) -> None:
        """With descriptors of its own, since a first phase may change those that it sees."""
        assert self.memory
        job, helpers, size = self.job, self._ground.helpers, c_uint64()
        addresses = {region.name: self.memory.address + region.start for region in self.memory.regions}
        values = []
        for kind, value in production.args.values():
            if kind != "tensor":
                values.append(self.arguments.convert(kind, value))
            else:
                tensor = self.step.args[value] if value else None
                values.append(self.arguments.tensor(tensor, addresses[value]) if tensor else None)
        c_types = [*(c_type(kind) for kind, _ in production.args.values()), c_void_p, c_void_p]
        first_phase = helpers.function(job.op, symbol := f"{production.op}GetWorkspaceSize", c_types)
        second_phase = helpers.function(job.op, production.op, _SECOND_PHASE_TYPES)
        if status := first_phase(*values, byref(size), byref(self.executor)):
            raise AclError(symbol, status)
        self._launch_helper(production.op, second_phase, size.value, name)

    def _launch_helper(self, helper: str, second_phase: Callable[..., int], size: int, writes: str) -> None:
        assert isinstance(self.memory, GuardedTensors)
        workspace = self._guarded_workspace(size)
        self._runtime.recent_error()
        if failed := self._wait(helper, self._enqueue(second_phase, workspace)):
            function, status = failed
            raise AclError(function if function == helper else f"{function} after {helper}", status)
        found = (
            self.memory.take_over(writes, self.job.spare_bytes),
            workspace.stray() if workspace else None,
        )
        self.strays += [Stray(f"{one.first}, by {helper}", one.size) for one in found if one]

    def _guarded_workspace(self, size: int) -> GuardedWorkspace | None:
        assert self.memory
        poison = poison_of(self.step.poison, len(self.memory.regions))
        return GuardedWorkspace(self._lane.workspace, size, self.job.spare_bytes, poison) if size else None

    def _enqueue(self, second_phase: Callable[..., int], workspace: GuardedWorkspace | None) -> int:
        handle = self.executor.value
        if not self.repeatable:  # the second phase frees it, even when it fails
            self.executor.value = None
        address, size = (workspace.address, workspace.size) if workspace else (None, 0)
        return second_phase(address, size, handle, self._lane.stream)

    def _wait(self, name: str, status: int) -> tuple[str, int] | None:
        """The function that failed, with its status."""
        synchronised = self._runtime.functions["aclrtSynchronizeStream"](self._lane.stream)
        return (
            (name, status) if status else ("aclrtSynchronizeStream", synchronised) if synchronised else None
        )
