"""A list whose items are all commented out must not come to mean every item, none, or the default."""

import re
from collections.abc import Iterator
from typing import Any

from aclnn_cts.files import SPEC_LIMITS, KeyPath, YamlFile, read_text

_TOP_LISTS = ("products", "deterministic", "deterministic_on_request")
_SECTION_LISTS = {"params": ("dtypes", "formats", "choices"), "rules": ("products",)}


def _entries(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _lists(document: Any) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    """Each list's keys, and the mapping that holds it."""
    top = _entries(document)
    yield from (((key,), top) for key in _TOP_LISTS if key in top)
    for section, keys in _SECTION_LISTS.items():
        for name, entry in _entries(top.get(section)).items():
            fields = _entries(entry)
            yield from (((section, name, key), fields) for key in keys if key in fields)


def refuse_empty_lists(file: YamlFile) -> None:
    lines: list[str] = []
    for keys, holder in _lists(file.data):
        key = str(keys[-1])
        if holder[key] is None:
            # YAML reads a key with nothing after it as null, so only the text tells whether null is meant.
            lines = lines or read_text(file.path, SPEC_LIMITS.size).split("\n")
            line = lines[file.lines.get(keys, 1) - 1]
            is_empty = bool(re.search(rf"\b{key}[\"']?\s*:\s*(?:$|[#,}}])", line, re.IGNORECASE))
        else:
            # Beside `like` and `dtype`, it says that the rule on `dtype` stands in for the other's list.
            is_empty = holder[key] == [] and not (key == "dtypes" and {"like", "dtype"} <= holder.keys())
        if is_empty:
            advice = "list its items, remove the key, or write `null` to delete an inherited one"
            raise file.error(keys, f"`{key}` is empty; {advice}")
