"""Options that several commands share."""

import argparse

from aclnn_cts.run.options import add_options, release_option
from aclnn_cts.spec.catalog import Catalog


def add_spec_options(parser: argparse.ArgumentParser, of_release: str = "") -> None:
    add_options(parser.add_argument, ["specs"])
    parser.set_defaults(specs=[])
    parser.add_argument(
        "--release",
        help=of_release or "the CANN release whose pages count (default: the newest)",
        **release_option(),
    )


def catalog_of(args: argparse.Namespace) -> Catalog:
    return Catalog(args.specs, args.release)
