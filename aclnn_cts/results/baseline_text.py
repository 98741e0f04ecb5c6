"""Changing a baseline's text in place, so that its comments and reviewed entries stay as they are."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from aclnn_cts.errors import BadInputError
from aclnn_cts.files import parse_yaml, read_text
from aclnn_cts.results.baseline import BASELINE_FORMAT, BASELINE_LIMITS, Waiver, waivers_in
from aclnn_cts.results.store import write_named

_TITLE = "# Known deviations, for `aclnn-cts run --baseline`. Anything else fails the run.\n"
_HEAD = f"format: {BASELINE_FORMAT}\nwaivers:\n"

_Edit = tuple[int, int, str]  # from where, to where, and the new text


def _dumped(value: Any, flow: bool | None) -> str:
    options: Any = {"sort_keys": False, "allow_unicode": True, "default_flow_style": flow, "width": 1 << 30}
    return str(yaml.dump(value, Dumper=yaml.CSafeDumper, **options))


def _pinned_block(pins: Sequence[str], indent: int) -> str:
    return textwrap.indent("pinned:\n" + textwrap.indent(_dumped(list(pins), False), "  "), " " * indent)


def _entry(waiver: Waiver) -> str:
    fields = waiver.model_dump(mode="json", exclude_none=True, exclude={"pinned"})
    # PyYAML writes a mapping of scalars on one line if it may do so with lists.
    return _dumped([fields], None if "dtypes" in fields else False) + _pinned_block(waiver.pinned or (), 2)


def _end_of(node: Any) -> int:
    """A block's own end lies beyond the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return int(node.end_mark.index)
    return _end_of(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])


def _pinning(text: str, entry: Any, pins: Sequence[str]) -> _Edit:
    end, column = _end_of(entry.value[-1][1]), entry.start_mark.column
    if entry.flow_style:
        lines = (f"\n{' ' * (column + 2)}{json.dumps(pin, ensure_ascii=False)}" for pin in pins)
        return end, end, f", pinned: [{','.join(lines)}]"
    end = text.index("\n", end - 1) + 1
    return end, end, _pinned_block(pins, entry.value[0][0].start_mark.column)


def _edited(path: Path, text: str, added: Sequence[Waiver], pins: Mapping[int, Sequence[str]]) -> str:
    document: Any = yaml.compose(text, Loader=yaml.CBaseLoader)
    nodes = {key.value.lower(): value for key, value in document.value}
    entries, version = nodes["waivers"], nodes["format"]
    edits = [(version.start_mark.index, version.end_mark.index, str(BASELINE_FORMAT))]
    edits += [_pinning(text, entries.value[number], lines) for number, lines in pins.items()]
    if added:
        if entries.flow_style:
            raise BadInputError(f"{path}: cannot add to it unless `waivers` is a list with dashes")
        end = entries.end_mark.index - entries.end_mark.column
        edits.append(
            (end, end, textwrap.indent("".join(map(_entry, added)), " " * entries.start_mark.column))
        )
    parts, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def holds_text(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def update_baseline(
    path: Path, known: Sequence[Waiver], added: Sequence[Waiver], pins: Mapping[int, list[str]]
) -> None:
    """`known` is what the file holds now, and `pins` are for those of it that have none, by place."""
    text, newline = _TITLE, "\n"
    if holds_text(path):
        if not (added or pins):
            return
        text = read_text(path, BASELINE_LIMITS.size).removesuffix("\n") + "\n"
        newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
    if known:
        text = _edited(path, text, added, pins)
    else:
        comments = "".join(re.findall(r"(?:^|(?<=\s))#.*\n", text, flags=re.MULTILINE))
        text = comments + _HEAD + textwrap.indent("".join(map(_entry, added)), "  ")
    wanted = [one.model_copy(update={"pinned": pins.get(n, one.pinned)}) for n, one in enumerate(known)]
    _require_meaning(path, text, [*wanted, *added])
    write_named(path, text.replace("\n", newline))


def _require_meaning(path: Path, text: str, wanted: list[Waiver]) -> None:
    try:
        if waivers_in(parse_yaml(path, text, BASELINE_LIMITS)) == wanted:
            return
        problem = f"{path}: its entries share text through aliases"
    except BadInputError as error:
        problem = str(error)
    raise BadInputError(f"{path} is left as it was, since the new one would not read back: {problem}")
