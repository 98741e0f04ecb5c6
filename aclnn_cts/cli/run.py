import argparse
import contextlib
import io
import os
import signal
import sys

import pytest
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from aclnn_cts.plugin.controller import Controller
from aclnn_cts.plugin.seats import require_room, workers_for_auto
from aclnn_cts.run.options import Options, add_options

_UNUSED_PLUGINS = (
    "cacheprovider",
    "logging",
    "faulthandler",
    "warnings",
    "unraisableexception",
    "threadexception",
    "tmpdir",
    "unittest",
    "junitxml",
)


def _worker_count(text: str) -> int | str:
    if not text.isdecimal() and text.lower() != "auto":
        raise argparse.ArgumentTypeError(f"`{text}` is neither a number of workers nor `auto`")
    return int(text) if text.isdecimal() else "auto"


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-n",
        type=_worker_count,
        dest="workers",
        help="a number or `auto` (default: one for each of --devices)",
    )
    parser.add_argument(
        "--tx",
        action="append",
        default=[],
        metavar="SPEC",
        help="a remote worker, as pytest-xdist names it; may be repeated",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ops", nargs="*", metavar="OP", help="operators to run (default: all)")
    add_options(parser.add_argument)
    add_worker_options(parser)


def _pytest_arguments(args: argparse.Namespace, options: Options) -> list[str]:
    words = ["-p", "aclnn_cts.plugin", "-p", "xdist", "--aclnn-suites", f"-c{os.devnull}", "--noconftest"]
    words += [
        "--import-mode=importlib",
        "--assert=plain",
        "--capture=no",
        "--tb=short",
        "-qq",
        "--no-summary",
    ]
    words += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    local = (0 if args.tx else len(options.devices)) if args.workers is None else args.workers
    if local == "auto":
        local = workers_for_auto(options, len(os.sched_getaffinity(0)))
    require_room(options, local + sum(spec.startswith("popen") for spec in args.tx))
    if args.tx or local > 1:
        words += ["--dist=worksteal", *(f"--tx={spec}" for spec in ["popen"] * local + args.tx)]
    return words


def _progress(controller: Controller) -> Progress:
    console = Console(stderr=True)
    columns = (BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), TextColumn("{task.description}"))
    progress = Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    )
    task = progress.add_task("collecting", total=len(controller.pending))
    totals = [0, 0]

    def advance(cases: int, deviated: int) -> None:
        totals[:] = totals[0] + cases, totals[1] + deviated
        progress.update(task, advance=1, description=f"{totals[0]:,} cases, {totals[1]:,} deviated")

    controller.on_group = advance
    return progress


def main(args: argparse.Namespace) -> int:
    options = Options.parsed(args)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a scheduler's stop is like Ctrl-C
    arguments = _pytest_arguments(args, options)
    controller = Controller(options)
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
    with _progress(controller), contextlib.redirect_stdout(io.StringIO()):
        pytest.main(arguments, plugins=[controller])
    status = controller.finish()
    print("\n".join(controller.closing_lines()))
    if controller.error:
        print(f"aclnn-cts: {controller.error[0]}", file=sys.stderr)
    return status
