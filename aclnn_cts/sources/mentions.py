"""The specs that may have a word under a key, by their text. Loading them all would take seconds."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from aclnn_cts.paths import SPECS
from aclnn_cts.spec.catalog import Catalog

_PARENT = re.compile(r"^(?:extends|in_place_of): *['\"]?(\w+)", re.MULTILINE)


def squeezed(name: str) -> str:
    return name.replace("_", "").lower()


@cache
def _texts() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in SPECS.rglob("*.yaml")}


@cache
def _words(name: str, key: str) -> frozenset[str]:
    """With those of the files that it builds on."""
    text = _texts().get(name, "")
    blocks = " ".join(re.findall(rf"{key}:(.*(?:\n+[ #-].*)*)", text))
    words = frozenset(re.findall(r"\w+", squeezed(blocks)))
    if not (parent := _PARENT.search(text)):
        return words
    return words | _words(f"_{parent[1]}" if f"_{parent[1]}" in _texts() else parent[1], key)


@cache
def _files_by_word(key: str) -> dict[str, list[str]]:
    files = defaultdict(list)
    for name in sorted(_texts()):
        for word in _words(name, key):
            files[word].append(name)
    return dict(files)


@lru_cache(maxsize=1)
def _own_names(catalog: Catalog) -> list[str]:
    return catalog.own_names()


def may_mention(catalog: Catalog, key: str, word: str) -> list[str]:
    """More than do, so look at each. Users' operators are always among them, and come last."""
    own = _own_names(catalog)
    found = _files_by_word(key).get(squeezed(word), [])
    return [name for name in found if name not in own and catalog.find(name) == name] + own
