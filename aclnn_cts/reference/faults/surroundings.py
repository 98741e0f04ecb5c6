"""Faults that need more than a call: another operator, a second stream, a reused executor or the switch."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from zlib import crc32

import numpy as np

from aclnn_cts.cases.small import others
from aclnn_cts.reference.faults.fault import FLOATS, ROUNDING, Fault, Subject, corrupt
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.fault_class import FaultClass

_WRONG = ("wrong-result", "imprecise")
_RARE = 23  # launches of one call on the same data, which no check makes


def culprit_of(contract: Contract) -> str | None:
    """The operator that leaves something behind for this one."""
    return next(others(contract, "culprit"), None)


def _wrong_if(condition: Callable[[Launch], object]) -> Callable[[Launch], None]:
    def act(launch: Launch) -> None:
        for _, result in launch.results if condition(launch) else ():
            corrupt(result, slice(result.size // 2, None))

    return act


def _keeps_addresses(written: bool) -> Callable[[Launch], None]:
    def act(launch: Launch) -> None:
        for tensor, address in zip(launch.inputs + launch.outputs, launch.first_addresses or ()):
            if (tensor in launch.outputs) == written:
                tensor.address = address

    return act


def _times_run(launch: Launch, purpose: str) -> int:
    key = purpose, str(launch.call), *(crc32(tensor.raw.tobytes()) for tensor in launch.inputs)
    launch.remembered[key] = launch.remembered.get(key, 0) + 1
    return int(launch.remembered[key])


def _switch_ignored(launch: Launch) -> None:
    """The cores still add their parts in the order in which they finish."""
    if launch.deterministic and _times_run(launch, "switch") % 2 == 0:
        for tensor, result in launch.results:
            if tensor.dtype in FLOATS:
                result.view(f"u{result.itemsize}")[np.isfinite(result) & (result != 0)] ^= 1


def faults(subject: Subject) -> Iterator[Fault]:
    contract, stale, racy = subject.contract, FaultClass.STALE, FaultClass.SYNCHRONISATION
    culprit = cache(partial(culprit_of, subject.contract))
    yield Fault("wrong-right-after-another", stale, "result", _wrong_if(lambda x: x.previous == culprit()))
    yield Fault(
        "wrong-ever-after-another", stale, "result", _wrong_if(lambda x: culprit() in x.ever_launched)
    )
    if not contract.reshaped:
        kinds = (*_WRONG, "stray-write")
        yield Fault("executor-keeps-output-addresses", stale, "describe", _keeps_addresses(True), kinds)
        if subject.reads and subject.pure_inputs:
            yield Fault("executor-keeps-input-addresses", stale, "describe", _keeps_addresses(False))
        # Any other waits for its launch in the second phase, and so never meets another.
        yield Fault("streams-share-scratch", racy, "result", _wrong_if(lambda x: x.beside))
    yield Fault(
        "switch-picks-wrong-kernel", FaultClass.DISPATCH, "result", _wrong_if(lambda x: x.deterministic)
    )
    if contract.deterministic_on_request:
        yield Fault(
            "switch-ignored", racy, "result", _switch_ignored, ("nondeterministic",), needs=(ROUNDING,)
        )
    rare = _wrong_if(lambda x: _times_run(x, "race") % _RARE == 0)
    yield Fault("rare-race", racy, "result", rare, ("nondeterministic", *_WRONG), rounds=_RARE)
