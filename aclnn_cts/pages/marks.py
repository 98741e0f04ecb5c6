"""What a draft leaves to a person."""

from aclnn_cts.pages.words import is_blank
from aclnn_cts.spec.catalog import DRAFT_MARK


def mark(task: str, wording: str = "") -> str:
    said = "" if is_blank(wording) else f" | page: {' '.join(wording.split())}"
    return f"{DRAFT_MARK} {task}{said}"


def is_mark(value: object) -> bool:
    return isinstance(value, str) and value.startswith(DRAFT_MARK)
