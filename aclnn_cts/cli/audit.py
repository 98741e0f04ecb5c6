import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from aclnn_cts.cli.common import add_spec_options
from aclnn_cts.errors import EXIT_DEVIATES, EXIT_OK, BadInputError, CannotRunError
from aclnn_cts.pages.audit import Audit, audit
from aclnn_cts.pages.block_text import write_block, written_blocks
from aclnn_cts.pages.blocks import block_for
from aclnn_cts.pages.checkout import Checkout, find_checkout
from aclnn_cts.pages.wording import reworded
from aclnn_cts.results.text import printable
from aclnn_cts.spec.catalog import DRAFT_MARK, Catalog, Source
from aclnn_cts.spec.releases import age, branches, nearest, release_of, releases
from aclnn_cts.spec.scope import out_of_scope


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "checkouts",
        type=Path,
        nargs="+",
        metavar="CHECKOUT",
        help="a repository, or a folder that holds some",
    )
    parser.add_argument("--op", action="append", default=[], help="only this operator; may be repeated")
    parser.add_argument("--branch", metavar="REF", help="read this branch, tag or commit of each clone")
    parser.add_argument(
        "--against",
        metavar="R|REF|DIR",
        help="show where the error rows, constraints and notes of these other pages read differently",
    )
    parser.add_argument("--write", action="store_true", help="put the differences into the release's blocks")
    parser.add_argument("--missing", action="store_true", help="name the APIs that have no spec")
    parser.add_argument(
        "--verbose", action="store_true", help="also list explained differences and unread facts"
    )
    parser.add_argument("--json", action="store_true", help="print everything as one JSON object")
    add_spec_options(parser, "the pages' release, whose branch is read from a clone (default: as they stand)")


def _possible_releases(checkout: Checkout, asked: str | None) -> list[str]:
    """A version file only tells the oldest that they can be."""
    repositories = checkout.repositories.values()
    if known := [asked] if asked else [one.release for one in repositories if one.release]:
        return [max(known, key=age)]
    stated = [nearest(release) for one in repositories if (release := release_of(one.version))]
    return releases()[max(map(releases().index, stated), default=0) :]


def _audits(sources: list[Source], checkout: Checkout, release: str) -> list[Audit]:
    """Each repository is held to its own branch's release, and one that has none to `release`."""
    audits, given, documented = [], checkout.repositories, checkout.documented
    for source in sources:
        own = given.get(source.stated.repository)
        spec = source.at(nearest((own and own.release) or release)).spec
        if spec.repository in given or spec.op in documented:
            audits.append(audit(spec, checkout))
    return audits


def _pages_at(name: str, args: argparse.Namespace, names: set[str]) -> Checkout:
    """Of a release, a folder or a branch."""
    if name not in releases() and Path(name).is_dir():
        return find_checkout([Path(name)], names)
    return find_checkout(args.checkouts, names, branch=branches().get(name, name))


def _later_pages(args: argparse.Namespace, names: set[str], other: Checkout | None) -> Checkout | None:
    """Those of the next release's branches, or else of a folder that `--against` names."""
    with suppress(BadInputError, IndexError):
        return _pages_at(releases()[releases().index(args.release) + 1], args, names)
    return other if other and age(_possible_releases(other, None)[-1]) > age(args.release) else None


def _write(
    sources: list[Source], checkout: Checkout, release: str, later: Checkout | None
) -> Iterator[tuple[Path, bool]]:
    """Each file that it changed, and whether that has marks. A spec's own release has no block."""
    for source in sources:
        own = release_of(source.stated.release)
        if own and age(release) < age(own):
            written = written_blocks(source.files[0]).get(release, {})
            if (block := block_for(source, release, written, checkout, later)) != written:
                write_block(source.path, release, block)
                yield source.path, DRAFT_MARK in str(block)


def _wording(audits: list[Audit], checkout: Checkout, other: Checkout) -> Iterator[dict[str, Any]]:
    for spec in (one.spec for one in audits):
        here, there = (pages.reading(spec.op, spec.page) for pages in (checkout, other))
        if here and there:
            yield from ({"op": spec.op, **change._asdict()} for change in reworded(here, there))


def _report(args: argparse.Namespace) -> dict[str, Any]:
    catalog = Catalog(args.specs)
    sources = [catalog.source(name) for name in catalog.select(args.op)]
    names = {source.stated.repository for source in sources}
    checkout = find_checkout(args.checkouts, names, args.release, args.branch)
    other = _pages_at(args.against, args, names) if args.against else None
    tried = {one: _audits(sources, checkout, one) for one in _possible_releases(checkout, args.release)}
    release = min(reversed(tried), key=lambda key: sum(len(one.unexplained) for one in tried[key]))
    if not (audits := tried[release]):
        given = ", ".join(checkout.repositories)
        raise CannotRunError(
            f"nothing to audit: the specs follow pages in {', '.join(sorted(names))}, not in {given}"
        )
    audited, written = [one.spec.op for one in audits], []
    if args.write:
        if release != args.release or release not in releases():
            raise BadInputError(f"--write needs the pages' release; give --release {'|'.join(releases())}")
        written = list(
            _write(list(map(catalog.source, audited)), checkout, release, _later_pages(args, names, other))
        )
        if not any(has_marks for _, has_marks in written):  # a spec with marks does not load
            audits = _audits(list(map(Catalog(args.specs).source, audited)), checkout, release)
    return {
        "format": 1,
        "release": release,
        "release_is_guessed": len(tried) > 1,
        "repositories": {name: one.version for name, one in checkout.repositories.items()},
        "read_from": {
            name: f"{one.release or release}: {one.tree}" for name, one in checkout.repositories.items()
        },
        "spec_releases": sorted({one.spec.release for one in audits}),
        "audited": audited,
        "not_audited": [source.spec.op for source in sources if source.spec.op not in audited],
        "agreed": sum(one.agreed for one in audits),
        "differences": [
            {key: getattr(difference, key) for key in ("op", "fact", "detail", "erratum")}
            for one in audits
            for difference in one.differences
        ],
        "unread": [{"op": one.spec.op, "fact": fact} for one in audits for fact in one.unread],
        "no_spec": (no_spec := sorted(checkout.documented - set(catalog.names()))),
        "out_of_scope": list(filter(out_of_scope, no_spec)),
        "reworded": list(_wording(audits, checkout, other)) if other else [],
        "written": [f"{path}, with {DRAFT_MARK} marks" if marks else str(path) for path, marks in written],
    }


def _lines(report: dict[str, Any], unexplained: int, args: argparse.Namespace) -> Iterator[str]:
    for row in report["reworded"]:
        yield f"{row['op']} {row['part']}:"
        yield from (f"- only in {report['release']}: {line}" for line in row["only_here"])
        yield from (f"+ only in {args.against}: {line}" for line in row["only_there"])
    for row in report["differences"]:
        if row["erratum"] is None:
            yield f"{row['op']} {row['fact']}: {row['detail']}"
        elif args.verbose:
            yield f"{row['op']} {row['fact']}: {row['detail']} (explained: {row['erratum']})"
    yield from (f"{row['op']} {row['fact']}: unread" for row in report["unread"] if args.verbose)
    if args.missing:
        yield from (str(out_of_scope(op) or f"{op}: no spec") for op in report["no_spec"])
    yield from (f"Wrote {path}" for path in report["written"])
    pages = ", ".join(f"{name} ({tree})" for name, tree in report["read_from"].items())
    yield f"Specs audited: {len(report['audited'])}, against {pages}"
    if report["release_is_guessed"]:
        yield "No branch names the release, so it is the one that fits the pages best; --release chooses."
    if report["not_audited"]:
        yield f"Specs whose repository was not given, or lacks the release: {len(report['not_audited'])}"
    explained = len(report["differences"]) - unexplained
    differ = f"{unexplained} differ unexplained, {explained} explained by errata"
    yield f"Facts: {report['agreed']} agree, {differ}, {len(report['unread'])} unread"
    excluded = f", of which {len(report['out_of_scope'])} are out of scope" if report["out_of_scope"] else ""
    yield f"APIs with no spec: {len(report['no_spec'])}{excluded}"


def main(args: argparse.Namespace) -> int:
    report = _report(args)
    unexplained = sum(row["erratum"] is None for row in report["differences"])
    if args.json:
        print(json.dumps(report, indent=1))
    else:
        print(*map(printable, _lines(report, unexplained, args)), sep="\n")
    return EXIT_DEVIATES if unexplained else EXIT_OK
