import argparse
import json

import yaml

from aclnn_cts.cli.common import add_spec_options, catalog_of
from aclnn_cts.errors import EXIT_OK
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import find_product
from aclnn_cts.spec.resolved import resolved


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", metavar="OP")
    parser.add_argument("--product", help="only what holds on this product")
    parser.add_argument("--json", action="store_true", help="print a JSON object, and not YAML")
    add_spec_options(parser)


def main(args: argparse.Namespace) -> int:
    source = catalog_of(args).source(args.op)
    product = (
        find_product(args.product) if args.product else (source.spec.products or source.stated.products)[0]
    )
    fields = resolved(Contract(source, product), all_products=not args.product)
    if args.json:
        print(json.dumps(fields, indent=1))
        return EXIT_OK
    print(*(f"# {line}" for line in fields.pop("prototype")), sep="\n")
    plain = json.loads(json.dumps(fields)) | {"errors": fields["errors"]}  # so that no list becomes an alias
    print(
        yaml.safe_dump(plain, sort_keys=False, default_flow_style=None, width=1 << 16, allow_unicode=True),
        end="",
    )
    return EXIT_OK
