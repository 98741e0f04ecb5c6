"""Draws the cases of OpInfo in another process.

PyTorch's test package freezes flags, patches classes, loads a profile of Hypothesis and sets seeds, none of
which can be undone. A sample may also crash a build of PyTorch.
"""

import atexit
import os
import pickle
import subprocess
import sys
import warnings
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from aclnn_cts.acl.lifetime import child_command, die_with_parent
from aclnn_cts.cases.case import Case, Group
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.errors import CtsError
from aclnn_cts.spec.catalog import Source
from aclnn_cts.spec.contract import VALID, Contract, Verdict


class _Order(NamedTuple):
    source: Source
    product: str
    group: Group
    seed: int


class _Reply(NamedTuple):
    cases: list[Case]
    undrawn: list[Undrawn]
    error: CtsError | None = None  # of the spec


class Sampler:
    """Its process starts when it is first needed, and again after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def _started(self) -> "subprocess.Popen[bytes]":
        # PyTorch's own switches would choose other samples, and so might the order of a set.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTORCH_")}
        self._process = self._process or subprocess.Popen(
            child_command(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | {"PYTHONHASHSEED": "0", "CUDA_VISIBLE_DEVICES": ""},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        return self._process

    def cases(self, contract: Contract, group: Group, seed: int) -> tuple[list[Case], list[Undrawn]]:
        process = self._started()
        assert process.stdin and process.stdout
        try:
            pickle.dump(_Order(contract.source, contract.product, group, seed), process.stdin)
            process.stdin.flush()
            reply: _Reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            return [], [
                Undrawn("all", f"the process that runs OpInfo ended with status {process.returncode}")
            ]
        except BaseException:
            self.close()  # or the next order would get this one's reply
            raise
        if reply.error:
            raise reply.error
        for case in reply.cases:
            case.verdict = VALID if case.verdict == VALID else contract.judge(case.call)
        return reply.cases, reply.undrawn

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
            process.wait()


@cache
def shared_sampler() -> Sampler:
    """One for all operators, since loading OpInfo takes seconds."""
    sampler = Sampler()
    atexit.register(sampler.close)
    return sampler


def _reply(order: _Order) -> _Reply:
    try:
        from aclnn_cts.sources.opinfo_cases import cases_of  # which imports torch

        cases, undrawn = cases_of(Contract(order.source, order.product), order.group, order.seed)
    except CtsError as error:
        return _Reply([], [], error)
    except Exception as error:  # this leans on parts of PyTorch that any release may change
        return _Reply([], [Undrawn("all", f"reading OpInfo fails with {type(error).__name__}: {error}")])
    for case in cases:
        if case.verdict is not VALID:  # its rules are compiled, and cannot be sent
            case.verdict = Verdict("open")
    return _Reply(cases, undrawn)


def main() -> None:
    die_with_parent()
    warnings.simplefilter("ignore")
    with os.fdopen(os.dup(1), "wb") as replies, suppress(EOFError):
        os.dup2(2, 1)  # what PyTorch prints must not pass for a reply
        while True:
            pickle.dump(_reply(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
