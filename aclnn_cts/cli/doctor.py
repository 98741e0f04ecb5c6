import argparse
from collections.abc import Iterable, Iterator

from aclnn_cts.acl.client import Worker
from aclnn_cts.acl.messages import RoundTrip
from aclnn_cts.acl.process import WorkerLostError
from aclnn_cts.errors import EXIT_DEVIATES, EXIT_INCOMPLETE, EXIT_OK, CannotRunError, CtsError
from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.results.text import counted, printable
from aclnn_cts.run.host import require_working_torch
from aclnn_cts.run.options import Options, add_options
from aclnn_cts.run.session import Session
from aclnn_cts.run.target import Target

_ROUND_TRIP_BYTES = (1 << 19) + 3

# An exit status, which is EXIT_OK for a fact or a check that passed, and a sentence.
Finding = tuple[int, str]
_NOTE = -1  # in place of a status: worth knowing, and no problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ops", nargs="*", metavar="OP", help="operators to look for (default: all)")
    add_options(parser.add_argument, ("target", "product", "release", "devices", "specs", "timeout"))


def _install(target: Target) -> Iterator[Finding]:
    opened = target.opened
    if install := target.install:
        yield EXIT_OK, f"install: {install.root}"
        versions = {
            "CANN": install.cann_version,
            "kernel package": install.kernels_version,
            "driver": install.driver_version,
        }
        yield EXIT_OK, ", ".join(f"{name} {version or 'unknown'}" for name, version in versions.items())
        target.load_all()
        for library in (*install.runtime_libraries, *target.worker.target.operator_libraries):
            yield EXIT_OK, f"library: {library}"
    yield (
        EXIT_OK,
        f"SoC {opened.soc or 'unknown'}: product {target.product}, overflow mode {target.overflow_mode}",
    )
    yield EXIT_OK, f"devices: {'unknown' if opened.device_count is None else opened.device_count}"


def _release(session: Session) -> Iterator[Finding]:
    release, pages = session.target.release, f"runs follow the pages of CANN {session.catalog.release}"
    if release.name != session.catalog.release:
        yield (
            _NOTE,
            f"{pages}, the nearest to {release.name}: a status or a refusal is then only an observation",
        )
    elif session.target.install and not (release.asked or release.installed):
        yield _NOTE, f"{pages}, since the install records no version; --release chooses others"
    elif release.installed not in (None, release.name):
        yield _NOTE, f"{pages}, although the install is of {release.installed}"
    else:
        yield EXIT_OK, pages


def _oracles(session: Session) -> Iterator[Finding]:
    """One of each module."""
    from aclnn_cts.run.canary import small_trial

    called = set()
    for op in session.ops:
        oracle = session.contract(op).oracle
        if not oracle or (module := oracle.name.partition(".")[0]) in called:
            continue
        builder, preparer = session.tools(op)
        trials = (small_trial(builder, preparer, dtype) for dtype in builder.dtypes[builder.lead])
        if trial := next(filter(None, trials), None):
            called.add(module)
            try:
                preparer.answer_keys(trial)
            except CtsError:
                raise
            except Exception as error:  # an oracle is anyone's code
                yield EXIT_INCOMPLETE, f"the oracle of {op} fails: {type(error).__name__}: {error}"
                return
    yield EXIT_OK, f"torch works with NumPy: {counted(len(called), 'oracle')} answered"


def _kernels(session: Session) -> Iterator[Finding]:
    try:
        if problem := session.canary.missing_kernels(session.target.worker):
            yield EXIT_INCOMPLETE, problem
    except CannotRunError as error:
        yield EXIT_INCOMPLETE, str(error)


def _health(session: Session, worker: Worker) -> Finding:
    state, failed, *_ = session.canary.health(worker)
    if state == "good":
        return EXIT_OK, f"device {worker.device}: runs a kernel{f', although {failed}' if failed else ''}"
    if state == "bad":
        return EXIT_INCOMPLETE, failed
    if failed:
        return EXIT_DEVIATES, f"device {worker.device}: ran no kernel: {failed}"
    return EXIT_OK, f"device {worker.device}: the target has no operator to try it with"


def _device(session: Session, device: int, with_canary: bool) -> Iterator[Finding]:
    worker = session.target.worker.another_on(device)
    try:
        worker.start_here()
        if worker.ask(RoundTrip(_ROUND_TRIP_BYTES)):
            yield EXIT_OK, f"device {device}: memory makes the round trip"
        else:
            yield EXIT_INCOMPLETE, f"device {device}: memory comes back changed"
        if with_canary:
            yield _health(session, worker)
    except (CannotRunError, WorkerLostError) as error:
        yield EXIT_INCOMPLETE, f"device {device}: {error}"
    finally:
        worker.close()
    session.incidents.add(worker.incidents.notes, worker.incidents.faults)


def _operators(session: Session) -> Iterator[Finding]:
    target = session.target
    specs = [spec for spec in map(session.catalog.spec, session.ops) if target.product in spec.products]
    sound, lost = [], 0
    for spec in specs:
        if (obstacle := target.obstacle(spec)) and obstacle.kind is None:
            lost += 1
        elif obstacle:
            yield (
                _NOTE if target.release.borrows(session.catalog.source(spec.op)) else EXIT_DEVIATES,
                f"{spec.op}: {obstacle.kind}: {obstacle.actual}; expected: {obstacle.expected}",
            )
        else:
            sound.append(spec)
    if lost:
        yield EXIT_INCOMPLETE, f"{lost} of the operators may be in a library that does not load"
    unchecked = [spec.op for spec in sound if not target.header_of(spec)]
    yield EXIT_OK, f"{len(sound)} of the {len(specs)} operators documented for {target.product} can be called"
    agreeing = len(sound) - len(unchecked)
    yield EXIT_OK, f"{agreeing} of their prototypes agree with a header; {len(unchecked)} have none to check"


def _findings(session: Session, devices: Iterable[int]) -> Iterator[Finding]:
    yield from _install(session.target)
    yield from _release(session)
    yield from _operators(session)
    try:
        require_working_torch()
    except CannotRunError as error:
        yield EXIT_INCOMPLETE, str(error)
        with_canary = False
    else:
        yield from _oracles(session)
        yield from (no_kernels := list(_kernels(session)))
        with_canary = not no_kernels
    session.target.close()
    for device in devices:
        yield from _device(session, device, with_canary)
    session.target.close()
    yield from ((EXIT_INCOMPLETE, one) for one in (*session.incidents.faults, *session.incidents.notes))


def main(args: argparse.Namespace) -> int:
    session = Session(Options.parsed(args))
    target = session.target
    try:
        findings = dict.fromkeys(_findings(session, args.devices or range(target.opened.device_count or 1)))
    finally:
        session.close()
    for status, sentence in findings:
        print(f"{'note' if status == _NOTE else 'PROBLEM' if status else 'ok':<9}{printable(sentence)}")
    if target.opened.stand_in:
        print(NOT_HARDWARE)
    return max(status for status, _ in findings)  # a broken machine comes before what it shows
