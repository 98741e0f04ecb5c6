"""The variables of `set_env.sh`, made to name one install whichever was sourced."""

import os
from collections.abc import Mapping
from pathlib import Path

# Each with the folder of an install that it names.
_FOLDERS = {
    "ASCEND_HOME_PATH": "",
    "ASCEND_TOOLKIT_HOME": "",
    "ASCEND_AICPU_PATH": "",
    "ASCEND_OPP_PATH": "opp",
    "TOOLCHAIN_HOME": "toolkit",
}
_SEARCH_PATHS = ("LD_LIBRARY_PATH", "PATH", "PYTHONPATH", "CMAKE_PREFIX_PATH")
_CUSTOM_PACKAGES = "ASCEND_CUSTOM_OPP_PATH"  # the user's own choice, wherever they lie


def pointed_at(root: Path, inherited: Mapping[str, str]) -> dict[str, str]:
    """What must change so that no variable leads into another install."""
    others = _other_installs(root, inherited)
    changed = {
        name: ":".join(_moved(entry, others, root) for entry in value.split(":"))
        for name, value in inherited.items()
        if name in _SEARCH_PATHS or (name.startswith("ASCEND_") and name != _CUSTOM_PACKAGES)
    }
    changed = {name: value for name, value in changed.items() if value != inherited[name]}
    return changed | {name: str(root / folder) for name, folder in _FOLDERS.items()}


def _other_installs(root: Path, inherited: Mapping[str, str]) -> list[Path]:
    """As they are spelled and as they resolve, the innermost first."""
    named = []
    for name, folder in _FOLDERS.items():
        path = Path(inherited.get(name, ""))
        if path.is_absolute() and folder in ("", path.name):
            named.append(path.parent if folder else path)
    # A folder that holds this install is no other install.
    others = {
        spelling
        for path in named
        if not root.is_relative_to(os.path.realpath(path))
        for spelling in (path, Path(os.path.realpath(path)))
    }
    return sorted(others, key=lambda path: -len(path.parts))


def _moved(entry: str, others: list[Path], root: Path) -> str:
    for path in (Path(entry), Path(os.path.realpath(entry))) if os.path.isabs(entry) else ():
        for other in others:
            if path.is_relative_to(other) and not path.is_relative_to(other / "driver"):
                return str(root / path.relative_to(other))
    return entry
