"""The vendor's APIs for which the suite means to have no spec."""

from functools import cache
from typing import NamedTuple

from aclnn_cts.files import read_yaml
from aclnn_cts.paths import SPECS

SCOPE_TABLE = SPECS / "out_of_scope.yaml"


class Excluded(NamedTuple):
    op: str
    why: str

    def __str__(self) -> str:
        return f"{self.op} is out of scope: {self.why}."


@cache
def _table() -> dict[str, Excluded]:
    groups = read_yaml(SCOPE_TABLE).data["groups"]
    return {op.lower(): Excluded(op, group["why"]) for group in groups for op in group["apis"]}


def out_of_scope(name: str) -> Excluded | None:
    """Of a name as it may be typed."""
    return _table().get(typed_name(name)) or _table().get(f"aclnn{typed_name(name)}")


def typed_name(name: str) -> str:
    return name.strip().lower().removesuffix("getworkspacesize")
