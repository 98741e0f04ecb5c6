import argparse
import json

from aclnn_cts.cli.common import add_spec_options, catalog_of
from aclnn_cts.errors import EXIT_OK
from aclnn_cts.spec.products import find_product


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON array")
    parser.add_argument("--product", help="only the operators that this product supports")
    add_spec_options(parser)


def main(args: argparse.Namespace) -> int:
    catalog = catalog_of(args)
    product = find_product(args.product) if args.product else None
    sources = [catalog.source(name) for name in catalog.names()]
    rows = [
        {
            "op": spec.op,
            "family": source.path.parent.name,
            "products": spec.products,
            "page": spec.page,
            "results": "unchecked" if spec.undefined else "checked",
        }
        for source in sources
        if (spec := source.spec).products and product in (None, *spec.products)
    ]
    if args.json:
        print(json.dumps(rows, indent=1))
    else:
        op, family = (max((len(row[column]) for row in rows), default=0) for column in ("op", "family"))
        for row in rows:
            remark = "  (results unchecked)" if row["results"] == "unchecked" else ""
            print(f"{row['op']:<{op}}  {row['family']:<{family}}  {' '.join(row['products'])}{remark}")
    return EXIT_OK
