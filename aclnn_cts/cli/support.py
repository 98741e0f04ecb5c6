import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aclnn_cts.cli.common import add_spec_options, catalog_of
from aclnn_cts.errors import EXIT_OK, BadInputError
from aclnn_cts.results.capability import Feature
from aclnn_cts.results.model import RESULTS_FORMAT
from aclnn_cts.results.store import StoredRun
from aclnn_cts.results.support import Support
from aclnn_cts.spec.products import find_product, products
from aclnn_cts.spec.scope import out_of_scope
from aclnn_cts.tensor.dtypes import dtype_name
from aclnn_cts.tensor.formats import format_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", metavar="OP")
    # With nargs="*", argparse would take no folder that follows an option.
    parser.add_argument(
        "runs",
        nargs="+",
        default=[],
        type=Path,
        metavar="RUN_DIR",
        help="runs to take observations from, if any",
    ).required = False
    parser.add_argument("--dtype", help="a dtype of the leading tensor, such as bf16")
    parser.add_argument(
        "--tensor-format", metavar="FORMAT", help="a format of the leading tensor, such as NCHW"
    )
    parser.add_argument("--product", help="a product's key, marketing name or SoC name")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_spec_options(parser)
    parser.usage = "%(prog)s OP [--dtype DTYPE] [--product PRODUCT] [options] [RUN_DIR ...]"


def _asked_features(args: argparse.Namespace) -> list[Feature]:
    asked = (("dtype", dtype_name, args.dtype), ("format", format_name, args.tensor_format))
    try:
        return [Feature(aspect, name_of(text)) for aspect, name_of, text in asked if text is not None]
    except ValueError as error:
        raise BadInputError(str(error)) from None


def main(args: argparse.Namespace) -> int:
    catalog = catalog_of(args)
    if not catalog.find(args.op) and (excluded := out_of_scope(args.op)):
        fields = {"op": excluded.op, "out_of_scope": excluded.why, "answers": [], "notes": []}
        print(json.dumps({"format": RESULTS_FORMAT, **fields}, indent=1) if args.json else excluded)
        return EXIT_OK
    source = catalog.source(args.op)
    spec = source.spec
    keys = [find_product(args.product)] if args.product else list(products())
    support = Support(source, keys, _asked_features(args), [StoredRun(folder) for folder in args.runs])
    if args.json:
        about = {"format": RESULTS_FORMAT, "op": spec.op, "tensor": spec.lead_name, "release": spec.release}
        answers, left_out = (list(map(asdict, each)) for each in (support.answers, support.left_out))
        print(
            json.dumps(about | {"answers": answers, "left_out": left_out, "notes": support.notes}, indent=1)
        )
    else:
        print(*support.lines(), sep="\n")
    return EXIT_OK
