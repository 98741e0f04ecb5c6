"""Putting a block into a spec's file, with every other line left as it is."""

import re
import textwrap
from pathlib import Path
from typing import Any

import yaml

from aclnn_cts.atomic import write_through
from aclnn_cts.errors import BadInputError
from aclnn_cts.files import SPEC_LIMITS, KeyPath, YamlFile, lower_keys, parse_yaml, read_text
from aclnn_cts.spec.inherit import Document
from aclnn_cts.spec.releases import age, release_of

_WIDTH = 110
# A product or a status that is a whole value, and no part of an expression.
_PLAIN_NUMBER = re.compile(r"(?:^|(?<=[\[{])|(?<=[,:] ))'([0-9]{1,6})'(?=[],:}]|$)")


def written_blocks(file: YamlFile) -> dict[str, Document]:
    earlier = lower_keys(file.data).get("earlier") or {}
    return {str(release_of(key)): block for key, block in earlier.items()}


def write_block(path: Path, release: str, block: Document) -> None:
    text = read_text(path, SPEC_LIMITS.size)
    file, lines = parse_yaml(path, text, SPEC_LIMITS), text.splitlines()
    section = _span(file, ("earlier",), lines)
    spans = {
        str(release_of(str(keys[1]))): _span(file, keys, lines)
        for keys in file.lines
        if len(keys) == 2 and keys[0] == "earlier"
    }
    wanted = written_blocks(file) | {release: block}
    blocks, new = {key: wanted[key] for key in sorted(wanted, key=age, reverse=True)}, ["earlier:"]
    for key in blocks:
        old = lines[spans[key]] if key in spans else []
        is_kept = key != release and old and re.match(r"  \S", old[0]) and spans[key].start > section.start
        head, *body = _entry(f'"{key}"', blocks[key], "  ")
        new += old if is_kept else [head, *(f"  {comment}" for comment in _comments(old)), *body]
    unowned = [
        lines[number]
        for number in range(section.start, section.stop)
        if not any(span.start <= number < span.stop for span in spans.values())
    ]
    lines[section] = [new[0], *_comments(unowned), *new[1:]]
    _save(file, "\n".join([*lines, ""]), blocks)


def _span(file: YamlFile, keys: KeyPath, lines: list[str]) -> slice:
    """The lines of a key, without the comments on the next; the file's end if it has no such key."""
    if keys not in file.lines:
        return slice(len(lines), len(lines))
    first = file.lines[keys]
    later = [line for other, line in file.lines.items() if len(other) <= len(keys) and line > first]
    end = min(later, default=len(lines) + 1) - 1
    while len(keys) == 1 and end > first and not lines[end - 1].partition("#")[0].strip():
        end -= 1
    return slice(first - 1, end)


def _comments(lines: list[str]) -> list[str]:
    return [f"  {found[1]}" for line in lines if (found := re.search(r"(?:^|\s)(#.*)", line))]


def _flow(value: Any) -> str:
    text = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 20
    )
    return _PLAIN_NUMBER.sub(r"\1", text.strip()[1:-1])


def _entry(key: str, value: Any, indent: str) -> list[str]:
    line = f"{indent}{key}: {_flow(value)}"
    if isinstance(value, list) and not any(" " in str(item) for item in value):
        return textwrap.wrap(
            line, _WIDTH, subsequent_indent=f"{indent}  ", break_on_hyphens=False, break_long_words=False
        )
    if not (isinstance(value, dict) and value) or (
        len(line) <= _WIDTH and (len(indent) > 4 or len(value) == 1)
    ):
        return [line]
    inner = [line for name, item in value.items() for line in _entry(_flow(name), item, f"{indent}  ")]
    return [f"{indent}{key}:", *inner]


def _save(file: YamlFile, text: str, blocks: dict[str, Document]) -> None:
    path = file.path
    try:
        changed = parse_yaml(path, text, SPEC_LIMITS)
    except BadInputError:
        changed = file
    rest = [{**lower_keys(one.data), "earlier": None} for one in (file, changed)]
    if rest[0] != rest[1] or _flow(written_blocks(changed)) != _flow(blocks):
        raise BadInputError(f"{path}: its layout takes no block; add this by hand: earlier: {_flow(blocks)}")
    try:
        old = path.read_bytes()
        encoding = "utf-8-sig" if old.startswith(b"\xef\xbb\xbf") else "utf-8"
        write_through(path, text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(encoding))
    except OSError as error:
        raise BadInputError(f"{path}: cannot write it: {error.strerror}") from None
