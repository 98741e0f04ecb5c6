import argparse
import os
import sys
from pathlib import Path

from aclnn_cts.atomic import replace_file
from aclnn_cts.cli.common import add_release_option
from aclnn_cts.errors import EXIT_OK, BadInputError, suggest
from aclnn_cts.pages.checkout import repository_of
from aclnn_cts.pages.draft import draft, to_yaml
from aclnn_cts.pages.reader import Page
from aclnn_cts.spec.catalog import DRAFT_MARK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "page", type=Path, metavar="PAGE", help="an operator's Markdown page, Chinese or English"
    )
    parser.add_argument("--op", help="the API to draft, if the page describes several; the first by default")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write a new file instead of printing"
    )
    add_release_option(parser, "the page's (default: that of its branch)")


def _choose(page: Page, typed: str | None) -> str:
    if not page.apis:
        raise BadInputError(f"{page.path}: declares no `aclnnStatus aclnn...GetWorkspaceSize(...)`")
    if typed is None:
        if len(page.apis) > 1:
            others = ", ".join(page.apis[1:])
            print(f"aclnn-cts: drafting {page.apis[0]}; --op chooses {others}", file=sys.stderr)
        return page.apis[0]
    name = typed.strip().lower().removesuffix("getworkspacesize")
    for op in page.apis:
        if op.lower() in (name, f"aclnn{name}"):
            return op
    raise BadInputError(
        f"{page.path}: describes {', '.join(page.apis)}, not `{typed}`.{suggest(typed, page.apis)}"
    )


def _write_new(path: Path, text: str) -> None:
    if os.path.lexists(path):
        raise BadInputError(f"{path}: already exists; remove it or choose another name")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise BadInputError(f"{path}: cannot write it: {error.strerror}") from None


def main(args: argparse.Namespace) -> int:
    page = Page(args.page)
    op = _choose(page, args.op)
    if found := repository_of(args.page.resolve()):
        repository, path = found
        reading = repository.reading(op, path)
        release = args.release or repository.release or repository.version
        text = to_yaml(draft(reading.facts, reading.name, release))
    else:
        text = to_yaml(draft(page.facts(op), None, args.release))
    if args.output:
        _write_new(args.output, text)
        print(f"{args.output}: a draft of {op}; settle each {DRAFT_MARK} mark, then run `aclnn-cts lint`")
    else:
        print(text, end="")
    return EXIT_OK
