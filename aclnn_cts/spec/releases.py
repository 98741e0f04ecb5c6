"""The CANN releases whose pages the specs hold, and which of them stands for any other."""

import re
import unicodedata
from functools import cache
from typing import Any

from aclnn_cts.files import read_yaml
from aclnn_cts.paths import SPECS

RELEASE_TABLE = SPECS / "releases.yaml"

_VERSION = re.compile(r"(?:cann[ _-]?)?v?([0-9]{1,3})\.([0-9]{1,3})(?:[._-][\w.+-]*|rc[\w.]*)?", re.I | re.A)


@cache
def _table() -> dict[str, Any]:
    return dict(read_yaml(RELEASE_TABLE).data)


def branches() -> dict[str, str]:
    """By release, the oldest first."""
    return dict(_table()["releases"])


def vendor_repositories() -> list[str]:
    return list(_table()["repositories"])


def releases() -> list[str]:
    return list(_table()["releases"])


def newest() -> str:
    return releases()[-1]


def release_of(version: str | None) -> str | None:
    """8.2 for `8.2.RC1.alpha003`, whether or not the specs hold it. None if the text is no version."""
    text = unicodedata.normalize("NFKC", version or "").strip(" \t\"'")
    if match := _VERSION.fullmatch(text):
        return f"{int(match[1])}.{int(match[2])}"
    return next((release for release, branch in branches().items() if branch == text.lower()), None)


def age(release: str) -> tuple[int, ...]:
    """Sorts the oldest first."""
    return tuple(map(int, release.split(".")))


def nearest(release: str) -> str:
    """The last that the specs hold up to this one, or else their first."""
    return next((held for held in reversed(releases()) if age(held) <= age(release)), releases()[0])


def typed_release(text: object) -> str:
    """Raises ValueError."""
    if release := release_of(str(text)):
        return release
    raise ValueError(f"`{text!s:.80}` is no CANN release; the specs hold {', '.join(releases())}")


def held_release(text: object) -> str:
    """Raises ValueError."""
    if (release := typed_release(text)) not in releases():
        raise ValueError(f"the specs hold no release {release}, only {', '.join(releases())}")
    return release
