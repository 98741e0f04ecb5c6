"""What a worker does with the target that it has opened."""

from contextlib import suppress

import numpy as np

from aclnn_cts.acl.flight import Ground
from aclnn_cts.acl.manners import Pilot
from aclnn_cts.acl.messages import (
    Channel,
    Closed,
    Fetch,
    Job,
    Opened,
    Stage,
    StepResult,
    TargetSpec,
    Whereabouts,
)
from aclnn_cts.acl.runtime import AclError, Runtime
from aclnn_cts.acl.symbols import open_symbols
from aclnn_cts.errors import CannotRunError
from aclnn_cts.tensor.codecs import Payload, payload_of

# Of a case's time. A card that ends a kernel itself recovers sooner than one whose process is killed.
_KERNEL_SHARE = 0.8


class Driver:
    def __init__(self, target: TargetSpec, device: int, whereabouts: Whereabouts, companion: Channel) -> None:
        self.symbols = open_symbols(target, whereabouts, companion)
        self.runtime = Runtime(self.symbols, device, whereabouts)
        self._kernel_seconds = max(int(target.case_seconds * _KERNEL_SHARE), 1)
        self.runtime.limit_kernels(self._kernel_seconds)
        self._ground = Ground(self.symbols, self.runtime, whereabouts, target.frees_unlaunched_executors)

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
            address = self._ground.lanes[0].tensors.reserve(size)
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
        if not job.deterministic:
            return Pilot(self._ground, job).run()
        self._ground.whereabouts.stage = Stage.SETUP
        declined = self.runtime.ask_for_determinism(True)
        *earlier, last = Pilot(self._ground, job).run()
        # A process in which the switch may have stayed on would run other kernels for every later case.
        retire = last.retire or self.runtime.ask_for_determinism(False) not in (None, declined)
        return [*earlier, last._replace(declined=declined or last.declined, retire=retire)]

    def fetch(self, wanted: Fetch) -> Payload | None:
        with suppress(AclError, KeyError):
            return payload_of(self._ground.held[wanted.member](0, wanted.part))
        return None

    def close(self) -> Closed:
        failures = []
        for block in (one for lane in self._ground.lanes for one in (lane.tensors, lane.workspace)):
            try:
                block.free()
            except AclError as error:
                failures.append((error.function, error.status))
        return Closed(failures + self.runtime.close(), self._ground.leaked_executors)
