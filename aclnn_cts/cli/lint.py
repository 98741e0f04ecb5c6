import argparse

from aclnn_cts.cli.common import add_spec_options
from aclnn_cts.errors import EXIT_BAD_INPUT, EXIT_OK, BadInputError
from aclnn_cts.run.host import require_working_torch
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.products import find_product
from aclnn_cts.spec.releases import releases


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ops", nargs="*", metavar="OP", help="default: those under --specs, or else all")
    parser.add_argument("--product", help="only this product, or the nearest documented one (default: each)")
    parser.add_argument("--quick", action="store_true", help="try only the example and a few plain calls")
    add_spec_options(parser, "only this release (default: each)")


def main(args: argparse.Namespace) -> int:
    catalog = Catalog(args.specs, args.release)
    ops = catalog.select(args.ops or catalog.own_names())
    checked = [catalog.release] if args.release else releases()
    product = find_product(args.product) if args.product else None
    require_working_torch()
    from aclnn_cts.run.lint import problems_in  # only now that torch is known to load

    count = 0
    for op in ops:
        try:
            found = list(dict.fromkeys(problems_in(checked, catalog.source(op), product, args.quick)))
        except BadInputError as error:
            found = [str(error)]
        for problem in found:
            print(problem)
        count += len(found)
    print(f"Specs checked: {len(ops)}. Problems: {count}.")
    return EXIT_BAD_INPUT if count else EXIT_OK
