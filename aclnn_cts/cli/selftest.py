import argparse
import json
import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from aclnn_cts.acl.lifetime import die_with_parent
from aclnn_cts.errors import EXIT_DEVIATES, EXIT_OK, CannotRunError
from aclnn_cts.reference.faults import faults_of
from aclnn_cts.reference.variations import PROFILES, VARIATIONS
from aclnn_cts.results.model import NOT_HARDWARE
from aclnn_cts.run.options import Options, add_options, positive
from aclnn_cts.run.selftest import Score, Share, list_operator, sample, score_operator
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import DEFAULT_PRODUCT, find_product


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ops", nargs="*", metavar="OP", help="default: those of --specs, or else all")
    add_options(parser.add_argument, ("product", "tier", "seed", "accuracy", "specs", "release"))
    parser.add_argument("--sample", type=positive(int), metavar="N", help="plant a seeded sample of N faults")
    parser.add_argument(
        "--fault", action="append", metavar="ID", help="plant only this fault; may be repeated"
    )
    parser.add_argument(
        "--list", action="store_true", help="list the faults and legal variations, and run nothing"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON line for each fault")
    parser.add_argument("-n", type=positive(int), dest="workers", default=1, help="processes (default 1)")


def _list(scores: Iterable[Score]) -> None:
    for name, meaning in (VARIATIONS | {name: " + ".join(parts) for name, parts in PROFILES.items()}).items():
        print(f"{name:<58}legal: {meaning}")
    for score in scores:
        remark = f" (inert: {score.inert})" if score.inert else ""
        print(f"{f'{score.op}:{score.fault}':<57} {score.fault_class}{remark}")


def _print_json(score: Score) -> None:
    print(json.dumps(score._asdict() | {"hardware": False}), flush=True)


def _table(title: str, planted: list[Score], key: Callable[[Score], str]) -> None:
    totals, caught = Counter(map(key, planted)), Counter(key(score) for score in planted if score.caught_by)
    width = max(map(len, [title, *totals])) + 2
    print(f"\n{title:<{width}}caught  planted")
    for name, total in sorted(totals.items()):
        print(f"{name:<{width}}{caught[name]:>6}{total:>9}")


def _report(scores: list[Score], options: Options) -> None:
    planted = [score for score in scores if not score.inert]
    _table("Operator", planted, lambda score: score.op)
    _table("Class", planted, lambda score: score.fault_class)
    print()
    by_spec = [score for score in scores if score.inert and not score.without_effect]
    by_evidence = [score for score in scores if score.without_effect]
    for title, inert in (("Not planted", by_spec), ("Without effect", by_evidence)):
        for score in inert:
            print(f"{title}: {score.op}:{score.fault}, since {score.inert}")
    for score in planted:
        if not score.caught_by:
            print(f"SURVIVED: {score.op}:{score.fault} ({score.fault_class}): {score.survived}")
    if by_spec or by_evidence:
        print(f"Not scored: {len(by_spec)} that the specs make inert, and {len(by_evidence)} without effect.")
    caught = sum(score.caught_by is not None for score in planted)
    print(f"The {options.tier} tier caught {caught} of {len(planted)} planted faults. {NOT_HARDWARE}")


def _in_turn(score: Callable[[Share], list[Score]], shares: list[Share]) -> Iterable[list[Score]]:
    """Unlike `map`, it does not take a StopIteration out of `score` for the end."""
    return (score(share) for share in shares)


def main(args: argparse.Namespace) -> int:
    options = Options.parsed(args)
    options.target, options.product = "reference", find_product(args.product or DEFAULT_PRODUCT)
    catalog = Catalog(options.specs, options.release)
    ops = catalog.select(args.ops or catalog.own_names())
    contracts = {op: Contract(catalog.source(op), options.product) for op in ops}
    faults = {
        op: [fault for fault in faults_of(contract) if fault.id in (args.fault or [fault.id])]
        for op, contract in contracts.items()
    }
    sampled = partial(sample, faults, args.sample, options.seed)
    if args.list:
        listed = sampled(lambda shares: (list_operator(contracts[share.op], share) for share in shares))
        if args.json:
            for score in listed:
                _print_json(score)
        else:
            _list(listed)
        return EXIT_OK
    if not any(faults.values()):
        raise CannotRunError(f"there is no such fault to plant on {options.product}; see --list")
    scores: list[Score] = []
    with ProcessPoolExecutor(args.workers, multiprocessing.get_context("spawn"), die_with_parent) as pool:
        each: Callable[..., Iterable[list[Score]]] = pool.map if args.workers > 1 else _in_turn
        for score in sampled(partial(each, partial(score_operator, options))):
            scores.append(score)
            if args.json:
                _print_json(score)
    if not args.json:
        _report(scores, options)
    return EXIT_OK if all(score.caught_by or score.inert for score in scores) else EXIT_DEVIATES
