import argparse
import json
from functools import cache
from pathlib import Path

from aclnn_cts.cases.case import Group
from aclnn_cts.cases.data import why_unsafe
from aclnn_cts.cases.given import written_case
from aclnn_cts.cli.common import add_spec_options, catalog_of
from aclnn_cts.errors import EXIT_OK, suggest
from aclnn_cts.spec.callfile import read_call_lines
from aclnn_cts.spec.contract import LEFT_OUT, Contract, Verdict
from aclnn_cts.spec.products import find_product
from aclnn_cts.spec.rules import Rule
from aclnn_cts.spec.scope import out_of_scope
from aclnn_cts.spec.statuses import describe_status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("calls", type=Path, metavar="CALLS.jsonl", help="one call on each line")
    parser.add_argument("--product", required=True, help="a product's key, marketing name or SoC name")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each call")
    add_spec_options(parser)


def main(args: argparse.Namespace) -> int:
    catalog, product = catalog_of(args), find_product(args.product)
    contract_of = cache(lambda op: Contract(catalog.source(op), product))
    for place, fields in read_call_lines(args.calls):
        op = catalog.find(fields["op"])
        if op is None:
            answer: dict[str, object] = {"call": "unknown", "statuses": [], "rules": []}
            text = f"{place}: unknown: no spec for {fields['op']!r}.{suggest(fields['op'], catalog.names())}"
            if excluded := out_of_scope(fields["op"]):
                answer["out_of_scope"], text = excluded.why, f"{place}: unknown: {excluded}"
        else:
            case = written_case(contract := contract_of(op), Group(op, "", ""), "", fields["args"], place)
            call, verdict = case.call, case.verdict
            if why := why_unsafe(contract.on(verdict.elsewhere or product), case):
                rule = Rule("index-in-range", f"{why}, so the call is never launched", bool)
                verdict = Verdict("invalid" if verdict.statuses else "open", (*verdict.broken, rule))
            answer = {
                "call": verdict.call,
                "statuses": verdict.statuses,
                "rules": [r.id for r in verdict.broken],
            }
            text = f"{place}: {call}\n{_in_words(verdict, contract)}"
        print(json.dumps(answer) if args.json else text)
    return EXIT_OK


def _in_words(verdict: Verdict, contract: Contract) -> str:
    promise = {
        "valid": "it must return 0 and the right result",
        "invalid": f"the first phase must return {' or '.join(map(describe_status, verdict.statuses))}",
        "open": "the page promises no status"
        + (", but if accepted it must be right" if verdict.has_result else ""),
    }
    spec, release = contract.spec, contract.source.release
    by = f" (CANN {release}{'' if spec.products else ' has no page for it'})" if spec.is_vendors else ""
    lines = [f"  {verdict.call} on {contract.product}: {promise[verdict.call]}{by}"]
    return "\n".join([*lines, *map(_reason, verdict.broken)])


def _reason(rule: Rule) -> str:
    if rule.id.startswith(LEFT_OUT):
        return f"  {rule.id}: {rule.says}"
    return f"  breaks {rule.id} ({rule.status or 'no status'}): {rule.says}"
