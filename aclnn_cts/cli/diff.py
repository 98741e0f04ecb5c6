import argparse
from pathlib import Path

from aclnn_cts.cli.common import add_specs_option
from aclnn_cts.results.diff import Diff
from aclnn_cts.results.diff_views import VIEWS
from aclnn_cts.results.store import StoredRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the folder of the earlier run")
    parser.add_argument("new", type=Path, metavar="NEW", help="the folder of the later run")
    parser.add_argument("--format", type=str.lower, choices=VIEWS, default="text", help="default: text")
    parser.add_argument("--json", action="store_const", const="json", dest="format", help="--format json")
    add_specs_option(parser)
    parser.epilog = "Exit status: 0 no regression, 1 regression, 2 bad usage or file, 3 NEW lacks cases."


def main(args: argparse.Namespace) -> int:
    diff = Diff(StoredRun(args.old), StoredRun(args.new), args.specs)
    print(VIEWS[args.format](diff))
    return diff.exit_status
