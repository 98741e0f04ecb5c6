"""The options that choose the specs, apart from a run's others so that offline commands start fast."""

import argparse
from typing import Any

from aclnn_cts.spec.releases import releases, typed_release


def _release(text: str) -> str:
    try:
        return typed_release(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


RELEASE: tuple[str, dict[str, Any]] = (
    "the CANN release whose pages count (default: the install's; with no install, the newest)",
    {"type": _release, "metavar": "|".join(releases())},
)
SPECS: tuple[str, dict[str, Any]] = (
    "a folder of your own specs and oracles; may be repeated",
    {"action": "append", "metavar": "DIR"},
)
