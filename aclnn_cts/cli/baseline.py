import argparse
from pathlib import Path

from pydantic import ValidationError

from aclnn_cts.errors import EXIT_OK, BadInputError
from aclnn_cts.results.baseline import Waiver, in_force, read_baseline
from aclnn_cts.results.baseline_text import holds_text, update_baseline
from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.results.store import StoredRun
from aclnn_cts.results.text import counted, printable
from aclnn_cts.results.waiving import Additions

_FIELDS = {
    "reason": ("TEXT", "why the deviations are waived (default: what was seen)"),
    "link": ("URL", "where they are tracked"),
    "cann": ("RANGE", "the CANN versions on which they are waived, such as '>=8.1.RC1, <9.1'"),
    "expires": ("YYYY-MM-DD", "the last day on which they are waived"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN_DIR")
    parser.add_argument(
        "-o",
        "--out",
        required=True,
        type=Path,
        metavar="FILE",
        help="the baseline; one that exists is added to",
    )
    parser.add_argument(
        "--pin",
        action="store_true",
        help="narrow the file's waivers of whole causes to the cases that they cover in these runs",
    )
    for name, (metavar, summary) in _FIELDS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=summary)


def _given_fields(args: argparse.Namespace) -> dict[str, str]:
    given = {name: printable(text) for name in _FIELDS if (text := getattr(args, name)) is not None}
    try:
        Waiver.model_validate({"product": "a2", "op": "-", "kind": "crash", "reason": "-", **given})
    except ValidationError as error:
        problem = error.errors()[0]
        raise BadInputError(
            f"--{problem['loc'][0]}: {problem['msg'].removeprefix('Value error, ')}"
        ) from None
    return given


def main(args: argparse.Namespace) -> int:
    given = _given_fields(args)
    known = read_baseline(args.out) if holds_text(args.out) else []
    additions, remarks = Additions(known, given), []
    for folder in args.runs:
        summary = additions.take(StoredRun(folder))
        info = summary.info
        remarks += in_force(additions.waivers, info.product, info.target.cann_version)[1]
        remarks += [f"{folder} is incomplete. {reason}" for reason in summary.incomplete_because]
        remarks += [f"{folder} is {summary.narrowing}."] if summary.narrowing else []
        remarks += [] if info.target.hardware else [NOT_HARDWARE]
    added, pins = additions.waivers, additions.pins if args.pin else {}
    update_baseline(args.out, known, added, pins)
    if whole := sum(waiver.pinned is None for waiver in known) - len(pins):
        advice = (
            "these runs have no case to pin there" if args.pin else "--pin narrows those that these runs meet"
        )
        remarks.append(f"The file has {counted(whole, 'waiver')} of a whole cause; {advice}.")
    changed = [*((known[n], lines) for n, lines in pins.items()), *((one, one.pinned or []) for one in added)]
    for waiver, lines in changed:
        print(printable(f"{waiver.product}: {waiver} ({counted(len(lines), 'case')} pinned)"))
    for remark in dict.fromkeys(remarks):
        print(printable(remark))
    pinned = f", {len(pins):,} of them now pinned" if args.pin else ""
    print(f"{args.out}: {counted(len(added), 'waiver')} added, {len(known):,} kept{pinned}")
    return EXIT_OK
